// What goes in is the number that the user meant, or an error.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import {
  Game,
  divisorFirstWins,
  judge,
  oneTwoKFirstWins,
  oneTwoKFirstWinsEach,
  primeFirstWins,
  readHeaps,
} from "stonegames";
import { MAX, detach, runProgram } from "./support.mjs";

// A Nim heap's Grundy value is its size, so it shows what arrived.
const nim = new Game("nim");
const move = nim.winningMove(1);

const OUT_OF_RANGE = [-1, -0.5, -1n, -1000n, -(2n ** 64n), MAX + 1n, MAX + 6n, 2n ** 200n, 1e30, Infinity, -Infinity];
const INEXACT = [2.7, NaN, 2 ** 53, 1e18, 2 ** 64];
const WRONG_TYPE = [true, "5", "", null, undefined, {}, Symbol("5"), () => 5, Object(5), Buffer.from("12")];
const NUMBER_ARRAYS = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];
const TYPED_ARRAYS = [...NUMBER_ARRAYS, Float32Array, Float64Array, BigInt64Array, BigUint64Array];

const typed = (Kind, values) => Kind.from(values, Kind.name.startsWith("Big") ? BigInt : Number);

const POSITION_METHODS = ["firstWins", "grundy", "gameLength", "moves", "winningMoves", "winningMove", "bestMove"];
const TAKE_A_HEAP = [
  primeFirstWins,
  divisorFirstWins,
  (heap) => oneTwoKFirstWins(heap, 3),
  (heap) => oneTwoKFirstWinsEach([heap], [3]),
  (heap) => nim.firstWinsEach([heap]),
  (heap) => nim.grundyEach(new Set([heap])),
  (heap) => nim.checkMove(heap, 0),
  (heap) => nim.checkMove(heap, -1),
  (heap) => move.apply([1, heap]),
  ...POSITION_METHODS.flatMap((method) => [(heap) => nim[method](heap), (heap) => nim[method]([1, heap])]),
];

test("every heap arrives unchanged", () => {
  for (const heap of [0, -0, 0n, 1, 2 ** 31, 2 ** 32, 2 ** 53 - 1, 2n ** 53n + 1n, 2n ** 63n, MAX]) {
    assert.equal(nim.grundy(heap), BigInt(heap));
    assert.equal(nim.grundy([heap]), BigInt(heap));
    assert.deepEqual(nim.grundyEach([heap, heap]), [BigInt(heap), BigInt(heap)]);
  }
  for (const length of [0, 1, 16, 17, 64, 65, 1025]) {
    const heaps = Array.from({ length }, (_, i) => MAX - BigInt(i));
    assert.deepEqual(nim.grundyEach(heaps), heaps);
    assert.deepEqual(nim.grundyEach(heaps.values()), heaps);
    const mixed = heaps.map((heap, i) => (i % 3 ? Number(heap >> BigInt(11 + (i % 53))) : heap));
    assert.deepEqual(nim.grundyEach(mixed), mixed.map(BigInt));
  }
});

test("a bad heap is refused wherever one is taken", () => {
  for (const call of TAKE_A_HEAP) {
    for (const heap of [...OUT_OF_RANGE, ...INEXACT]) assert.throws(() => call(heap), { code: "INVALID_POSITION" });
    for (const heap of WRONG_TYPE) assert.throws(() => call(heap), TypeError);
  }
  assert.throws(() => nim.firstWins([[1, 2]]), TypeError);
  assert.throws(() => nim.firstWins(new Array(2)), TypeError);
  assert.throws(() => nim.firstWins(new DataView(new ArrayBuffer(8))), TypeError);
  for (const heaps of [5, "12", Buffer.from("12"), undefined]) assert.throws(() => nim.firstWinsEach(heaps), TypeError);
});

test("a message names the value and its place", () => {
  assert.throws(() => nim.firstWins([1, 2, -1000n]), /index 2: a heap must be from 0 to 2\^64-1, not -1000$/);
  assert.throws(() => nim.firstWins(1e18), /may have been rounded.*bigint/);
  assert.throws(() => nim.firstWins("5"), /not the string "5"/);
  assert.throws(() => new Game("divisor").firstWinsEach([6, 0]), { code: "INVALID_POSITION", message: /index 1/ });
});

test("a bad k or argument is a bad game, and a bad count is bad input", () => {
  for (const value of [...OUT_OF_RANGE, ...INEXACT]) {
    assert.throws(() => oneTwoKFirstWins(5, value), { code: "INVALID_GAME" });
    assert.throws(() => oneTwoKFirstWinsEach([5], [value]), { code: "INVALID_GAME" });
    assert.throws(() => new Game("subtraction", [1, value]), { code: "INVALID_GAME" });
    assert.throws(() => nim.moves(5, { limit: value }), { code: "INVALID_INPUT" });
    assert.throws(() => nim.explain(value), { code: "INVALID_INPUT" });
  }
  for (const limit of ["2", true, [2], { limit: "2" }, { limt: 2 }])
    assert.throws(() => nim.moves(5, limit), TypeError);
  for (const limit of [2, 2n, { limit: 2 }]) assert.equal(nim.moves(5, limit).length, 2);
  for (const limit of [undefined, null, {}, MAX]) assert.equal(nim.moves(5, limit).length, 5);
  for (const spec of [undefined, 5, ["nim"]]) assert.throws(() => new Game(spec), TypeError);
  assert.throws(() => new Game("subtraction", "134"), TypeError);
});

test("a next position out of range is illegal, but an inexact one is the caller's fault", () => {
  for (const heap of OUT_OF_RANGE) assert.equal(nim.checkMove([MAX, 5], [heap, 5]), "illegal");
  for (const heap of INEXACT) assert.throws(() => nim.checkMove(MAX, heap), { code: "INVALID_POSITION" });
  assert.throws(() => nim.checkMove(5, "0"), TypeError);
  assert.throws(() => new Game("divisor").checkMove(0, -1), { code: "INVALID_POSITION" });
  assert.throws(() => new Game("wythoff").checkMove([1], [-1]), { code: "INVALID_POSITION" });
});

test("every typed array is read by its own elements", () => {
  for (const Kind of TYPED_ARRAYS) {
    const view = typed(Kind, [99, 1, 2, 3, 0, 99]).subarray(1, 5);
    assert.equal(nim.firstWins(view), false);
    assert.deepEqual(nim.firstWinsEach(view), Uint8Array.of(1, 1, 1, 0));
    assert.deepEqual(nim.grundyEach(view), BigUint64Array.of(1n, 2n, 3n, 0n));
    assert.deepEqual(oneTwoKFirstWinsEach(view, typed(Kind, [4, 4, 4, 4])), Uint8Array.of(1, 1, 0, 0));
    assert.deepEqual(nim.firstWinsEach(new Kind(0)), new Uint8Array(0));
    assert.deepEqual(nim.grundyEach(new Kind(0)), new BigUint64Array(0));

    const shared = new Kind(new SharedArrayBuffer(32), 8, 2);
    shared.set(typed(Kind, [7, 9]));
    assert.deepEqual(nim.grundyEach(shared), BigUint64Array.of(7n, 9n));
    assert.deepEqual(nim.grundyEach(typed(runInNewContext(Kind.name), [7, 9])), BigUint64Array.of(7n, 9n));
  }
  for (const Kind of [Int8Array, Int16Array, Int32Array, Float32Array, Float64Array, BigInt64Array]) {
    assert.throws(() => nim.firstWinsEach(typed(Kind, [1, -1])), { code: "INVALID_POSITION", message: /index 1/ });
  }
  for (const heap of INEXACT) assert.throws(() => nim.firstWins(Float64Array.of(heap)), { code: "INVALID_POSITION" });
});

test("an array that has lost its buffer is not an empty position", () => {
  for (const Kind of TYPED_ARRAYS) {
    const detached = new Kind(2);
    detach(detached);
    const shrunk = new Kind(new ArrayBuffer(16, { maxByteLength: 16 }), 0, 2);
    shrunk.buffer.resize(0);
    for (const view of [detached, shrunk]) {
      assert.throws(() => nim.firstWins(view), TypeError);
      assert.throws(() => nim.firstWinsEach(view), TypeError);
      assert.throws(() => judge("prime", view), TypeError);
    }
  }
});

test("reading one argument cannot change another", () => {
  function* spoiling(view, ...values) {
    detach(view);
    nim.grundy([40, 50]);
    yield* values;
  }
  const ns = BigUint64Array.of(3n, 4n);
  assert.deepEqual(oneTwoKFirstWinsEach(ns, spoiling(ns, 4, 4)), Uint8Array.of(0, 1));
  const position = BigUint64Array.of(3n, 4n);
  assert.equal(nim.checkMove(position, spoiling(position, 3, 3)), "winning");
});

test("judge takes text or bytes", () => {
  const text = "\uFEFF2\r\n４\r\n5";
  const shared = new Uint8Array(new SharedArrayBuffer(Buffer.byteLength(text)));
  shared.set(Buffer.from(text));
  for (const input of [text, Buffer.from(text), Buffer.from(text, "utf16le"), shared]) {
    assert.equal(judge("prime", input), "Bob\nAlice\n");
  }
  assert.throws(() => judge("prime", "2\n4\n-5"), { code: "INVALID_INPUT", message: /line 3/ });
  assert.throws(() => judge("prime", ""), { code: "INVALID_INPUT" });
  assert.throws(() => judge("prime", [1, 5]), TypeError);
});

test("readHeaps reads a typed position exactly, or refuses it", () => {
  assert.deepEqual(readHeaps(" 5 1e18 18446744073709551615"), [5n, 10n ** 18n, MAX]);
  assert.deepEqual(readHeaps("[]"), []);
  for (const text of ["-1", "5 x", "1 000"]) assert.throws(() => readHeaps(text), { code: "INVALID_INPUT" });
  assert.throws(() => readHeaps(5), TypeError);
});

test("an endless iterator, or a result too large for the heap, is an error and not an abort", () => {
  const endless = { [Symbol.iterator]: () => ({ next: () => ({ value: 1n }) }) };
  assert.throws(() => nim.firstWins(endless), { code: "LIMIT_EXCEEDED" });
  runProgram(
    ["--max-old-space-size=64"],
    `assert.throws(() => new Game("nim").moves(1e9, { limit: 900000 }), { code: "LIMIT_EXCEEDED" });`,
  );
});
