// Every documented JavaScript name, option and error code.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { test } from "node:test";
import * as imported from "stonegames";

const require = createRequire(import.meta.url);
const { Game, Move } = imported;
const [nim, prime] = [new Game("nim"), new Game("prime")];

for (const [way, sg] of Object.entries({
  import: imported,
  require: require("stonegames"),
})) {
  test(`functions, by ${way}`, () => {
    assert.equal(sg.primeFirstWins(7), true);
    assert.equal(sg.divisorFirstWins(6n), false);
    assert.equal(sg.oneTwoKFirstWins(3, 4), false);
    assert.deepEqual(sg.oneTwoKFirstWinsEach([3, 3], [3, 4]), [true, false]);
    assert.deepEqual(sg.oneTwoKFirstWinsEach(Int32Array.of(3, 3), [3, 4]), Uint8Array.of(1, 0));
    assert.equal(sg.judge("prime", "2 4 7"), "Bob\nAlice\n");
    assert.equal(sg.judge("divisor", new TextEncoder().encode("6")), "Bob\n");
    assert.equal(sg.judge("one-two-k", "1 3 4"), "Bob\n");
    const info = sg.games().find((game) => game.name === "nim");
    assert.deepEqual([info.arguments, typeof info.rule], ["", "string"]);
    assert.deepEqual([sg.Game, sg.Move], [Game, Move]);
  });
}

test("constructors", () => {
  assert.equal(new Game("subtraction", [1, 3n]).toString(), "subtraction:1,3");
  assert.equal(Game.fromHeapRule((n) => (n > 0n ? [n - 1n] : [])).firstWins(1), true);
  assert.equal(Game.fromHeapRule((n) => (n > 0n ? [[n - 1n]] : []), "misere").firstWins(1), false);
  assert.equal(Game.fromPositionRule(([n]) => (n > 0n ? [n - 1n] : [])).firstWins(1), true);
  assert.equal(Game.fromPositionRule(([n]) => (n > 0n ? [[n - 1n]] : []), "misere").firstWins(1), false);
});

test("questions", () => {
  assert.deepEqual([nim.firstWins(2), nim.grundy([1, 2n]), nim.gameLength([1, 1])], [true, 3n, 2n]);
  assert.deepEqual(nim.firstWinsEach([0, 1]), [false, true]);
  assert.deepEqual(nim.firstWinsEach(Int32Array.of(0, 1)), Uint8Array.of(0, 1));
  assert.deepEqual(nim.grundyEach([0, 1]), [0n, 1n]);
  assert.deepEqual(nim.grundyEach(Int32Array.of(0, 1)), BigUint64Array.of(0n, 1n));
  assert.deepEqual(
    [0, 1, -1].map((next) => nim.checkMove(2, next)),
    ["winning", "losing", "illegal"],
  );
  for (const { preperiod, period } of [prime.grundyPeriod(), prime.outcomePeriod()]) {
    assert.deepEqual([preperiod, period], [0n, 4n]);
  }
  for (const { text, proved } of [prime.explain(), prime.explain(10), prime.explain({ heaps: 10 })]) {
    assert.deepEqual([typeof text, proved], ["string", true]);
  }
  assert.match(prime.export("cpp"), /first_wins/);
  assert.match(prime.export("python"), /def /);
});

test("moves", () => {
  for (const method of ["moves", "winningMoves"]) {
    const counts = [nim[method]([1, 1, 1]), nim[method]([1, 1, 1], 2), nim[method]([1, 1, 1], { limit: 1 })];
    assert.deepEqual(
      counts.map((moves) => moves.length),
      [3, 2, 1],
    );
  }
  assert.equal(nim.winningMove([2, 2]), null);
  for (const move of [nim.winningMove(2), nim.bestMove(2), nim.moves(2)[1]]) {
    assert.ok(move instanceof Move);
    assert.deepEqual([move.index, move.before, move.after], [0, [2n], [0n]]);
    assert.deepEqual(move.apply([2, 5]), [0n, 5n]);
    assert.equal(move.toString(), "heap 1: 2 -> 0");
  }
});

test("error codes, and a monitor", () => {
  let seen;
  const watched = new Game("grundys-game").withMonitor((progress) => ((seen = progress), false));
  const causes = {
    INVALID_GAME: () => new Game("nmi"),
    INVALID_POSITION: () => nim.grundy(-1),
    INVALID_INPUT: () => imported.judge("prime", "x"),
    UNSUPPORTED: () => new Game("nim misere").grundy(1),
    LIMIT_EXCEEDED: () => new Game("grundys-game").grundy(10n ** 18n),
    CANCELLED: () => watched.grundy(10 ** 6),
  };
  for (const [code, cause] of Object.entries(causes)) assert.throws(cause, { code });
  assert.deepEqual([typeof seen.done, typeof seen.total], ["number", "number"]);
  assert.throws(() => nim.grundy("1"), TypeError);
});

test("tasks, conjectures and JSON", () => {
  const { Conjecture, Task, guess } = imported;
  const heaps = [...Array(100).keys()];
  const found = guess(heaps, prime.grundyEach(heaps));
  assert.ok(found instanceof Conjecture);
  assert.deepEqual([found.checked, found.firstWins(400), found.grundy([401, 402])], [100, false, 3n]);
  assert.equal(String(found), found.text);
  assert.equal(new Task("one-two-k:k", "T: n k").judge("1 3 4"), "Bob\n");
  assert.equal(new Task(prime, "n", ["A", "B"]).judge("7"), "A\n");
  const task = new Task(found, "n", { words: ["A", "B"] });
  assert.equal(task.export("cpp", 10), task.export("cpp", { upTo: 10 }));
  assert.match(prime.export("cpp-header"), /namespace stonegames_export/);
  assert.equal(JSON.stringify(nim.winningMove(2)), '{"index":0,"before":[2],"after":[0]}');
  assert.equal(JSON.stringify(prime.grundyPeriod()), '{"preperiod":0,"period":4}');
});
