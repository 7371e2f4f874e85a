// Runs the WebAssembly module through wasm-bindgen's glue. node/src/transport/wasm.rs is the other side.
"use strict";

const { backendError, failure, isStackOverflow } = require("./errors.js");

/** @import { Backend, HookList } from "./backend.js" */

/**
 * The garbage collector cannot be told of the module's memory. It does count these buffers, which are
 * as large as a game's tables and live as long as its hooks. They take no memory, as they are never touched.
 * @type {WeakMap<object, ArrayBuffer[]>}
 */
const standIns = new WeakMap();

/**
 * An exception that passes through Rust, such as a stack overflow, runs no destructor and may
 * leave a table half written. So that instance is dropped, and games are made again in a new one.
 */
class Instance {
  /** @type {{ error: unknown } | undefined} What the innermost call is to throw, once Rust has returned. */
  thrown;
  /** @type {{ error: unknown } | undefined} */
  crash;

  /**
   * @param {typeof import("../stonegames.wasm.js").newGlue} newGlue
   * @param {WebAssembly.Module} module
   */
  constructor(newGlue, module) {
    // The glue frees unused values, which in a crashed instance could trap.
    const unlessCrashed = (/** @type {(held: unknown) => void} */ free) =>
      new FinalizationRegistry((held) => this.crash ?? free(held));
    this.glue = newGlue(this, function (free) {
      return unlessCrashed(free);
    });
    this.glue.initSync({ module });
  }

  /** @type {(hooks: any, which: number, lone: boolean, numbers: HookList) => boolean | undefined} */
  callHook(hooks, which, lone, numbers) {
    try {
      const answer = hooks[which](lone ? numbers[0] : numbers);
      if (!this.crash) return answer;
      this.thrown = this.crash;
    } catch (error) {
      this.thrown = { error };
    }
  }

  /** @type {(hooks: object, bytes: number) => void} */
  reportMemory(hooks, bytes) {
    try {
      standIns.set(hooks, [...(standIns.get(hooks) ?? []), new ArrayBuffer(bytes)]);
    } catch {
      // The answer stands. A failed allocation has already run the garbage collector.
    }
  }

  /** @type {(code: string, message: string) => void} */
  fail(code, message) {
    this.thrown ??= { error: backendError(code, message) };
  }

  /** @type {(name: string, args: unknown[]) => any} */
  call(name, args) {
    const outer = this.thrown;
    let result, thrown;
    this.thrown = undefined;
    try {
      result = this.glue[name](...args);
    } catch (error) {
      if (error !== null) {
        const reported = this.thrown;
        this.crash = this.thrown ??= { error };
        // A panic has reported its own error, so a trap is Rust's abort for want of memory.
        // A RangeError is from a list that the glue could not copy.
        const name = /** @type {Error} */ (error).name;
        if (!reported && (name === "RuntimeError" || name === "RangeError") && !isStackOverflow(error)) {
          this.crash.error = failure("LIMIT_EXCEEDED", "WebAssembly ran out of memory; ask for less");
        }
      }
    } finally {
      thrown = this.thrown;
      this.thrown = outer;
    }
    if (thrown) throw thrown.error;
    return result;
  }
}

/** A value in the module's memory, which is made again in a new instance by the call that made it. */
class Handle {
  /**
   * @param {Instance} instance
   * @param {string} name
   * @param {unknown[]} args
   * @param {object} value
   */
  constructor(instance, name, args, value) {
    this.instance = instance;
    this.name = name;
    this.args = args;
    this.value = value;
  }
}

/** @type {(instance: Instance, arg: unknown) => unknown} */
function unwrap(instance, arg) {
  if (!(arg instanceof Handle)) return arg;
  if (arg.instance !== instance) {
    const args = arg.args.map((inner) => unwrap(instance, inner));
    arg.value = instance.call(arg.name, args);
    arg.instance = instance;
  }
  return arg.value;
}

/** The module's bytes and glue. The file is missing from a package that was built without them. */
function builtFile() {
  try {
    return require("../stonegames.wasm.js");
  } catch (cause) {
    const advice = "install a release's tarball, or in a clone run packaging/wasm";
    throw new Error(`stonegames: this package was built without WebAssembly; ${advice}`, { cause });
  }
}

/** @returns {Backend} */
function loadWasm() {
  if (new Uint8Array(Uint16Array.of(1).buffer)[0] !== 1) throw new Error("stonegames: this machine is big-endian");
  const { bytes, newGlue } = builtFile();
  const module = new WebAssembly.Module(bytes);
  let newest = new Instance(newGlue, module);

  /** @type {(name: string, given: unknown[]) => unknown} */
  function run(name, given) {
    if (newest.crash) newest = new Instance(newGlue, module);
    const instance = newest;
    const args = given.map((arg) => unwrap(instance, arg));
    const result = instance.call(name, args);
    // The glue gives a Rust value as an object that can be freed.
    return result?.free ? new Handle(instance, name, given, result) : result;
  }

  const camelCase = (/** @type {string} */ name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
  const entry = (/** @type {string} */ name) => [camelCase(name), (/** @type {any[]} */ ...args) => run(name, args)];
  return Object.fromEntries(Object.keys(newest.glue).map(entry));
}

module.exports = { loadWasm };
