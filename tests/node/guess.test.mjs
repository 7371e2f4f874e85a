// Conjectures from examples.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Conjecture, Game, guess } from "stonegames";
import { MAX } from "./support.mjs";

const heaps = Array.from({ length: 200 }, (_, n) => n);
const wins = heaps.map((n) => n % 4 !== 0);

test("booleans are winners", () => {
  const found = guess(heaps, wins);
  assert.ok(found instanceof Conjecture && Object.isFrozen(found));
  assert.match(found.text, /^Conjecture: .*mod 4/);
  assert.equal(`${found}`, found.text);
  assert.deepEqual(JSON.parse(JSON.stringify(found)), {
    text: found.text,
    formula: found.formula,
    proved: false,
    checked: 200,
  });
  assert.deepEqual([found.firstWins(MAX), found.firstWins([10n ** 18n])], [true, false]);
  assert.throws(() => found.grundy(5), { code: "UNSUPPORTED" });
  assert.throws(() => found.firstWins([1, 2]), { code: "INVALID_POSITION" });
  assert.throws(() => found.firstWins(-1), { code: "INVALID_POSITION" });
  assert.equal(guess(Int32Array.from(heaps), wins.values()).text, found.text);
  assert.throws(() => new Conjecture(), TypeError);
});

test("integers are Grundy values", () => {
  const values = heaps.map((n) => n % 4);
  for (const answers of [values, values.map(BigInt), Uint8Array.from(values), BigUint64Array.from(values, BigInt)]) {
    const found = guess(heaps, answers);
    assert.deepEqual([found.grundy(MAX), found.grundy([5, 6]), found.firstWins([5, 9])], [3n, 3n, false]);
  }
});

test("positions may be lists of any length, even one array given again and again", () => {
  const lists = [[1], [2], [3], [4], [5]];
  for (const list of lists) if (list.length < 4) lists.push(...[1, 2, 3, 4, 5].map((heap) => [...list, heap]));
  function* inOneArray(reused = []) {
    for (const list of lists) yield (reused.splice(0, Infinity, ...list), reused);
  }
  const xor = (list) => list.reduce((sum, heap) => sum ^ heap);
  const found = guess(
    inOneArray(),
    lists.map((list) => xor(list) !== 0),
  );
  assert.equal(found.checked, lists.length);
  assert.deepEqual([found.firstWins([MAX, MAX - 6n, 6]), found.firstWins([MAX, 1, 2, 3, 4])], [false, true]);
});

test("answers of 0 and 1 are XORed only if they are called Grundy values", () => {
  const parities = heaps.map((n) => n % 2);
  const found = guess(heaps, parities);
  assert.equal(found.firstWins(MAX), true);
  assert.throws(() => found.firstWins([1, 3]), { code: "INVALID_POSITION", message: /grundy/ });
  for (const answers of [parities, Uint8Array.from(parities)]) {
    assert.equal(guess(heaps, answers, { grundy: true }).firstWins([1, 3]), false);
  }
  assert.throws(() => guess(heaps, wins, { grundy: true }), TypeError);
  for (const options of [true, "grundy", { grundy: 1 }, { unordered: "yes" }, { sorted: true }]) {
    assert.throws(() => guess(heaps, parities, options), TypeError);
  }
});

test("examples in rising order say nothing of another order, unless they are called unordered", () => {
  const pairs = heaps.slice(1, 30).flatMap((b) => heaps.slice(1, b + 1).map((a) => [a, b]));
  const answers = pairs.map(([a, b]) => b % (a + 1) !== 0);
  const found = guess(pairs, answers);
  assert.equal(found.firstWins([2, 300]), false);
  assert.throws(() => found.firstWins([300, 2]), { code: "INVALID_POSITION", message: /unordered/ });
  assert.equal(guess(pairs, answers, { unordered: true }).firstWins([300, 2]), false);
});

test("examples that show nothing give null", () => {
  assert.equal(guess([3, 8], [true, false]), null);
});

test("bad examples are refused", () => {
  const invalid = (message) => ({ code: "INVALID_INPUT", message });
  assert.throws(() => guess([], []), invalid(/example/));
  assert.throws(() => guess([1, 2], [true]), invalid(/2 for positions and 1 for answers/));
  assert.throws(() => guess([7, [7]], [true, false]), invalid(/7/));
  assert.throws(() => guess([1, 2], [1, -1]), invalid(/index 1: a Grundy value/));
  assert.throws(() => guess([1, [2, 0.5]], [1, 1]), { code: "INVALID_POSITION", message: /position at index 1/ });
  assert.throws(() => guess(heaps, new Game("prime").firstWinsEach(Int32Array.from(heaps))), invalid(/Boolean/));
  for (const answers of [[true, 1], [1, true], ["Alice", "Bob"], [true, undefined], "10", undefined]) {
    assert.throws(() => guess([1, 2], answers), TypeError);
  }
  assert.throws(() => guess(5, [true]), TypeError);
});
