// Loads the backend in Node: the addon if one fits this machine, and otherwise WebAssembly.
// Only this file and binary.js use what browsers lack. Bundlers for them take loader.browser.js.
"use strict";

const { backendError } = require("./errors.js");
const { loadWasm } = require("./wasm.js");

/** @import { Backend } from "./backend.js" */

/** What opens the code of an error from the addon. */
const ADDON_MARK = "stonegames:";

/** @type {(text: string) => Uint8Array} */
const encode = (text) => Buffer.from(text);
/** @type {(bytes: Uint8Array) => string} */
const decode = (bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
/** @type {(value: unknown) => boolean} */
const isBuffer = Buffer.isBuffer;

/** A bundle that is an ES module cannot `require` Node's own modules. */
function heapLimit() {
  return (process.getBuiltinModule?.("node:v8") ?? require("node:v8")).getHeapStatistics().heap_size_limit;
}

/**
 * The addon's errors are of Node's main realm. Under Jest the caller is in another, where they
 * would not be instances of `Error`, so each is made again here.
 * @param {(...args: unknown[]) => unknown} call
 */
function withLocalErrors(call) {
  return (/** @type {unknown[]} */ ...args) => {
    try {
      return call(...args);
    } catch (/** @type {any} */ error) {
      if (typeof error?.code !== "string" || !error.code.startsWith(ADDON_MARK)) throw error;
      throw backendError(error.code.slice(ADDON_MARK.length), error.message);
    }
  };
}

/** @returns {Backend} */
function loadAddon() {
  // Unlike `require`, this is no import for a bundler to follow or to warn of.
  const addon = { exports: {} };
  process.dlopen(addon, require("./binary.js").BINARY);
  const calls = Object.entries(addon.exports).map(([name, call]) => [name, withLocalErrors(call)]);
  return Object.fromEntries(calls);
}

function load() {
  const causes = [];
  for (const loadBackend of [loadAddon, loadWasm]) {
    try {
      return { backend: loadBackend(), isAddon: loadBackend === loadAddon };
    } catch (cause) {
      causes.push(cause);
    }
  }
  throw new AggregateError(
    causes,
    `stonegames: neither an addon for ${process.platform}-${process.arch} nor the WebAssembly module can be loaded. ` +
      `In a bundle, mark the package "stonegames" as external. Otherwise install a release's tarball, which holds both; ` +
      `or in a clone run "npm run prepare", which --ignore-scripts skips, and then "npm install PATH_TO_THE_CLONE" in your project.`,
  );
}

module.exports = { ...load(), decode, encode, heapLimit, isBuffer };
