// Checks what users pass and turns it into what the backend takes. No value ever becomes another number.
"use strict";

const { allocating, failure } = require("./errors.js");
const { encode, isAddon, isBuffer } = require("./loader.js");

/**
 * What a value is for: how a message names it, and the code of the error if it is a bad number.
 * @typedef {{ name: { toString(): string }, code: import("../stonegames.js").ErrorCode }} Role
 */

/** @type {Role} */
const HEAP = { name: "a heap", code: "INVALID_POSITION" };

const TWO_TO_64 = 2 ** 64;
/** The longest list read from an iterator, which may have no end. It takes 512 MiB. */
const MOST_ITERATED = 2 ** 26;
const POOL_WORDS = 1024;
const LONGEST_POOLED = 64;
/** Which half of a word holds its low bits on this machine. */
const LOW_HALF = new Uint32Array(BigUint64Array.of(1n).buffer).indexOf(1);

let pool = new ArrayBuffer(0);
let poolUsed = POOL_WORDS + 1;

const tagOfTypedArrays = Object.getOwnPropertyDescriptor(
  Object.getPrototypeOf(Int8Array.prototype),
  Symbol.toStringTag,
);

/**
 * The name of a typed array's kind, whatever its realm, and undefined for any other value.
 * @param {unknown} value
 * @returns {string | undefined}
 */
function typedKind(value) {
  return tagOfTypedArrays?.get?.call(value);
}

/** @param {ArrayBufferView} view */
function isShared(view) {
  return view.buffer[Symbol.toStringTag] !== "ArrayBuffer";
}

/**
 * Names a value in a message, without running any of its code.
 * @param {unknown} value
 */
function describe(value) {
  if (typeof value === "string") return `the string ${JSON.stringify(value.slice(0, 40))}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return "an array";
  if (isBuffer(value)) return "a Buffer";
  return value instanceof Promise ? "a promise" : "an object";
}

/**
 * The error for a value that `toWord` refuses. It is a RangeError only if the value is surely
 * outside 0 to 2^64-1; the number 2^64 may be a rounded heap.
 * @param {unknown} value
 * @param {Role} role
 * @param {number} [index]
 */
function refusal(value, { name, code }, index) {
  const subject = index === undefined ? `${name}` : `index ${index}: ${name}`;
  if (typeof value !== "number" && typeof value !== "bigint") {
    return new TypeError(`${subject} must be a number or a bigint, not ${describe(value)}`);
  }
  if (value < 0 || value > TWO_TO_64 || typeof value === "bigint") {
    return failure(code, `${subject} must be from 0 to 2^64-1, not ${value}`, RangeError);
  }
  if (!Number.isInteger(value)) return failure(code, `${subject} must be a whole number, not ${value}`);
  return failure(code, `${subject} is the number ${value}, which may have been rounded; past 2^53-1 pass a bigint`);
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
function isExact(value) {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
}

/**
 * @param {unknown} value
 * @param {Role} role
 * @param {number} [index] The value's place in a list.
 * @returns {bigint}
 */
function toWord(value, role, index) {
  if (isExact(value)) return BigInt(value);
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  throw refusal(value, role, index);
}

/**
 * A new array, which shares no element with any other. Short ones are cut from a pool: with an
 * ArrayBuffer each, a call on a short list and a step of a position rule take twice as long.
 * @param {number} length
 */
function newWords(length) {
  if (length > LONGEST_POOLED) return allocating(() => new BigUint64Array(length));
  if (poolUsed + length > POOL_WORDS) [pool, poolUsed] = [new ArrayBuffer(8 * POOL_WORDS), 0];
  poolUsed += length;
  return new BigUint64Array(pool, 8 * (poolUsed - length), length);
}

/**
 * Text and Buffers can be iterated, but they are not lists of numbers.
 * @param {unknown} value
 * @returns {value is Iterable<unknown>}
 */
function isList(value) {
  return typeof value === "object" && value !== null && Symbol.iterator in value && !isBuffer(value);
}

/**
 * A typed array that has lost its buffer reads as empty, which would be another position.
 * @param {Uint8Array | BigUint64Array} values
 */
function requireAttached(values) {
  if (values.length > 0) return;
  try {
    values.keys();
  } catch (cause) {
    throw new TypeError("the typed array's buffer has been detached, or has shrunk past it", { cause });
  }
}

/**
 * @param {ArrayLike<unknown>} values
 * @param {Role} role
 */
function copyIndexed(values, role) {
  const { length } = values;
  const words = newWords(length);
  // In a long list a number is stored as two halves, which is far cheaper than making a bigint of it.
  const halves = length > LONGEST_POOLED && new Uint32Array(words.buffer);
  for (let i = 0; i < length; i++) {
    const value = values[i];
    if (halves && isExact(value)) {
      halves[2 * i + LOW_HALF] = value;
      halves[2 * i + 1 - LOW_HALF] = value / 2 ** 32;
    } else {
      words[i] = toWord(value, role, i);
    }
  }
  return words;
}

/**
 * @param {Iterable<unknown>} values
 * @param {Role} role
 */
function copyIterated(values, role) {
  let words = newWords(16);
  let length = 0;
  for (const value of values) {
    if (length === MOST_ITERATED) {
      throw failure("LIMIT_EXCEEDED", `an iterator gave over ${MOST_ITERATED} numbers; pass a typed array`);
    }
    if (length === words.length) {
      const full = words;
      words = newWords(2 * length);
      words.set(full);
    }
    words[length] = toWord(value, role, length);
    length++;
  }
  return words.subarray(0, length);
}

/**
 * A copy of a list, which nothing else can change while the backend reads it.
 * @param {unknown} values
 * @param {Role} role
 * @returns {BigUint64Array}
 */
function toWords(values, role) {
  if (Array.isArray(values)) return copyIndexed(values, role);
  if (!isList(values)) throw new TypeError(`expected a list of numbers or bigints, not ${describe(values)}`);
  const kind = typedKind(values);
  if (kind === undefined) return copyIterated(values, role);
  const typed = /** @type {BigUint64Array} */ (values);
  requireAttached(typed);
  if (kind !== "BigUint64Array") return copyIndexed(typed, role);
  const words = newWords(typed.length);
  words.set(typed);
  return words;
}

/**
 * As `toWords`, but spares the copy where no other thread can reach the list. Only for a call
 * during which no code of the user's runs.
 * @param {any} values
 * @param {Role} role
 * @returns {BigUint64Array}
 */
function borrowWords(values, role) {
  const inPlace = typedKind(values) === "BigUint64Array" && values.length > 0 && !isShared(values);
  return inPlace ? values : toWords(values, role);
}

/**
 * @param {unknown} position One heap or a list of heaps.
 * @param {Role} [role]
 */
function toPosition(position, role = HEAP) {
  if (isList(position)) return toWords(position, role);
  const heap = toWord(position, role);
  // Each backend has a form for a lone heap that is quicker than a typed array.
  return isAddon ? heap : [heap];
}

/**
 * The values of an object of options, such as `{ limit: 10 }`, in the order of `names`.
 * Anything but such an object stands for the first option.
 * @param {unknown} options
 * @param {string[]} names
 * @returns {unknown[]}
 */
function namedOptions(options, ...names) {
  if (typeof options !== "object" || options === null || isList(options)) return [options];
  const unknown = Object.keys(options).find((key) => !names.includes(key));
  if (unknown !== undefined) throw new TypeError(`unknown option "${unknown}"; expected "${names.join('" or "')}"`);
  return names.map((name) => Reflect.get(options, name));
}

/**
 * @param {unknown} options
 * @param {string} name
 */
function toCount(options, name) {
  const [count] = namedOptions(options, name);
  return count === undefined || count === null ? undefined : toWord(count, { name, code: "INVALID_INPUT" });
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function requireString(value, name) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string, not ${describe(value)}`);
  return value;
}

/**
 * @param {unknown} value
 * @param {string} name
 */
function requireFunction(value, name) {
  if (typeof value !== "function") throw new TypeError(`${name} must be a function, not ${describe(value)}`);
}

/**
 * @param {any} text A string or its bytes.
 * @returns {Uint8Array}
 */
function toBytes(text, mustCopy = false) {
  if (typeof text === "string") return allocating(() => encode(text));
  if (typedKind(text) !== "Uint8Array")
    throw new TypeError(`the text must be a string or bytes, not ${describe(text)}`);
  requireAttached(text);
  return mustCopy || isShared(text) ? allocating(() => new Uint8Array(text)) : text;
}

module.exports = {
  HEAP,
  borrowWords,
  describe,
  isList,
  namedOptions,
  requireFunction,
  toBytes,
  toCount,
  toPosition,
  requireString,
  toWord,
  toWords,
  typedKind,
};
