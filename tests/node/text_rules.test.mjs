// Rules as text, with their scores, draws, formulas and proofs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, guess } from "stonegames";
import { MAX } from "./support.mjs";

const HALF = "lambda n: [m for m in range(n // 2 + 1) if n]";

test("a rule is answered at any size once it is proved", () => {
  const game = new Game(HALF);
  assert.equal(String(game), HALF);
  assert.equal(game.grundy(MAX), 64n);
  assert.deepEqual(game.winningMove([MAX, 5]).after, [7n]);
  assert.throws(() => new Game("lambda n: [n / 2]"), { code: "INVALID_GAME", message: /\/\// });
});

test("a draw is an outcome, and no winner", () => {
  const game = new Game("lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws");
  assert.deepEqual([game.outcome(5), game.outcome(11), game.outcome(2)], ["loss", "win", "draw"]);
  assert.throws(() => game.firstWins(2), { code: "UNSUPPORTED", message: /outcome/ });
  assert.equal(Game.fromHeapRule((n) => [1n - n], "draws").outcome(0), "draw");
});

test("a score is an exact bigint", () => {
  assert.equal(new Game("lambda n: [score(1 - 2**63, n - 1)] if n else []").score(1), 1n - 2n ** 63n);
  assert.throws(() => new Game("nim").score(1), { code: "UNSUPPORTED" });
});

test("guess takes a spec or a game", () => {
  for (const found of [guess(HALF), guess(new Game(HALF))]) {
    assert.deepEqual([found.proved, found.formula, found.grundy(MAX)], [true, "n.bit_length()", 64n]);
  }
  assert.equal(guess(Game.fromHeapRule((n) => (n ? [n - 1n] : []))).proved, false);
  assert.throws(() => guess([1, 2]), { name: "TypeError", message: /positions and their answers/ });
  assert.throws(() => guess(new Game("subtraction:squares").withMonitor(() => false)), { code: "CANCELLED" });
});

test("prove gives a proof or a counterexample", () => {
  const game = new Game("subtraction:1,3,4");
  const [right, wrong] = [game.prove("n % 7 not in (0, 2)"), game.prove("n % 7 != 0")];
  assert.deepEqual([right.proved, right.counterexample], [true, null]);
  assert.deepEqual([wrong.proved, wrong.counterexample], [false, [2n]]);
  assert.deepEqual(JSON.parse(JSON.stringify(wrong)), { text: wrong.text, proved: false, counterexample: [2] });
  assert.throws(() => game.prove(4), TypeError);
});
