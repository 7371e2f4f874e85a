// What the playground is told of a position, held against the rules of its games.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, playground, readHeaps } from "../../node/lib/index.js";

/** Play empties a heap, which `valid` does not allow. */
const NIM = "lambda *a: [put(a, i, m) for i in range(len(a)) for m in range(a[i])]; valid = lambda *a: min(a) >= 1";
const POINTS = "lambda n: [score(t, n - t) for t in (5, 7) if t <= n]";

test("a move says what it does to the stones", () => {
  for (const [spec, position, words] of [
    ["nim", [3, 4, 5], "take 2 stones from heap 1: 3 → 1"],
    ["kayles", [5], "take 1 stone, leaving 2 + 2"],
    ["grundys-game", [3, 1], "split 3 in heap 1 into 2 + 1"],
    ["divisor", [8], "replace 8 by 4"],
    ["wythoff", [4, 4], "take 4 stones from each: [4, 4] → [0, 0]"],
    ["staircase", [0, 0, 2], "move 2 stones from step 2 to step 1"],
    ["staircase", [1], "take 1 stone off step 0"],
    ["lambda a, b: [(a - 1, b + 2)] * (a > 0)", [1, 0], "take 1 from a and add 2 to b: [1, 0] → [0, 2]"],
    ["lambda n: [n + 3] * (n < 2)", [1], "add 3 stones: 1 → 4"],
    [POINTS, [7], "take 7 stones, scoring 7: 7 → 0"],
    ["nim", [0], null],
  ]) {
    assert.equal(playground.bestMove(new Game(spec), position), words);
  }
});

test("a reason fits the position and its ending", () => {
  for (const [spec, position, reason] of [
    ["nim", [1, 2, 3], /1 XOR 2 XOR 3 = 0.*Bob wins.*If Alice leaves \[0, 2, 3\], Bob leaves \[0, 2, 2\]/s],
    ["nim misere", [1, 1], /1 XOR 1 = 0.*when that is 1, so Alice wins.*Alice has no move, and so wins/s],
    ["divisor", [7], /Alice has no move, so she wins/],
    ["kayles misere", [2], /^Alice leaves 1,/],
    [NIM, [3], /Alice leaves 0, where Bob has no move, and so loses/],
    [POINTS, [12], /scores 7 and leaves 5, from which Bob's lead is 5. So her lead is 2/],
    ["lambda n: [n]; draws", [1], /play never ends/],
  ]) {
    assert.match(playground.reason(new Game(spec), position), reason);
  }
});

test("perfect play wins every won game, whichever offered move the person takes", () => {
  for (const [spec, start] of [
    ["kayles", [4, 2]],
    ["nim misere", [2, 3]],
    ["wythoff", [3, 4]],
    ["fibonacci-nim", [7]],
    ["staircase", [1, 2, 1]],
    ["divisor", [24]],
    [NIM, [2, 3]],
    [POINTS, [19]],
  ]) {
    const game = new Game(spec);
    const visit = (turns) => {
      const { result, choices } = playground.play(game, start, !game.firstWins(start), turns);
      if (choices.length === 0) assert.match(result, /I win/, `${spec}: ${turns.join(" / ")}`);
      for (const { next } of choices) visit([...turns, readHeaps(next)]);
    };
    visit([]);
  }
});

test("play refuses a bad start and an illegal move", () => {
  const game = new Game("wythoff");
  assert.throws(() => playground.play(game, [1], true, []), { code: "INVALID_POSITION" });
  for (const next of [[], [3], [2, 1], [3, 4, 0]]) {
    assert.throws(() => playground.play(game, [3, 4], true, [next]), /no move leads/);
  }
});

test("a formula is checked for every value of an open parameter", () => {
  const rule = "lambda n: [n - k] * (n >= k); valid = lambda n: k >= 1";
  assert.equal(playground.prove(rule, "n >= k").counterexample.length, 2);
});
