// Turns the backend's typed arrays into what users get.
"use strict";

const { allocating, failure } = require("./errors.js");
const { decode, heapLimit } = require("./loader.js");
const { typedKind } = require("./values.js");

/** What an Array takes for an element, and for a bigint, with the copy made while it grows. */
const SLOT_BYTES = 16;
const BIGINT_BYTES = SLOT_BYTES + 24;
/** A result smaller than this is not worth a look at the heap. */
const SMALL_BYTES = 2 ** 22;
/** V8's limit. Past it, Chromium's decoder gives an empty string and no error. */
const LONGEST_STRING = 2 ** 29 - 24;

/**
 * V8 aborts the process when its heap is full, so a result that cannot fit is refused first.
 * @param {number} bytes
 */
function requireHeap(bytes) {
  if (bytes < SMALL_BYTES || bytes < heapLimit() / 2) return;
  throw failure(
    "LIMIT_EXCEEDED",
    `the result needs about ${Math.ceil(bytes / 2 ** 20)} MiB of JavaScript's heap; ` +
      "ask for less, pass a typed array to a batch, or raise Node's --max-old-space-size",
  );
}

/** @param {ArrayLike<bigint>} words */
function toBigInts(words, start = 0, length = words.length) {
  requireHeap(length * BIGINT_BYTES);
  /** @type {bigint[]} */
  const values = new Array(length);
  for (let i = 0; i < length; i++) values[i] = words[start + i];
  return values;
}

/**
 * The winners of a batch: ones and zeros if it came as a typed array, and otherwise booleans.
 * @param {unknown} batch
 * @param {number} length
 * @param {(wins: Uint8Array) => void} fill
 * @returns {any} As the declared overloads say.
 */
function batchWinners(batch, length, fill) {
  const wins = allocating(() => new Uint8Array(length));
  fill(wins);
  if (typedKind(batch)) return wins;
  requireHeap(length * SLOT_BYTES);
  const values = new Array(length);
  for (let i = 0; i < length; i++) values[i] = wins[i] === 1;
  return values;
}

/** @param {Uint8Array} bytes */
function toText(bytes) {
  if (bytes.length > LONGEST_STRING) {
    const size = Math.ceil(bytes.length / 2 ** 20);
    throw failure("LIMIT_EXCEEDED", `the result is ${size} MiB of text, and a string holds under 512; split the input`);
  }
  requireHeap(bytes.length);
  return allocating(() => decode(bytes));
}

/**
 * A number where every reader of JSON keeps it exact, and otherwise a string of its digits.
 * @param {bigint} word
 */
function toJsonNumber(word) {
  return word <= Number.MAX_SAFE_INTEGER ? Number(word) : String(word);
}

/** @param {BigUint64Array} pair */
function toPeriod([preperiod, period]) {
  const toJSON = () => ({ preperiod: toJsonNumber(preperiod), period: toJsonNumber(period) });
  return Object.defineProperty({ preperiod, period }, "toJSON", { value: toJSON });
}

/** @param {string[]} fields The text, the result in a word, and the numbers of any counterexample. */
function toProof([text, result, ...heaps]) {
  const proved = result === "proved";
  const counterexample = result === "refuted" ? heaps.map(BigInt) : null;
  const toJSON = () => ({ text, proved, counterexample: counterexample?.map(toJsonNumber) ?? null });
  return Object.defineProperty({ text, proved, counterexample }, "toJSON", { value: toJSON });
}

module.exports = { BIGINT_BYTES, batchWinners, requireHeap, toBigInts, toJsonNumber, toPeriod, toProof, toText };
