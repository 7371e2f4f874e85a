// The type of the file that packaging/wasm writes, which is private to node/lib.
export const bytes: BufferSource;
/** Runs wasm-bindgen's glue anew, with these values for the names `host` and `FinalizationRegistry`. */
export function newGlue(
  host: object,
  registry: (free: (held: unknown) => void) => object,
): Record<string, (...args: any[]) => any>;
