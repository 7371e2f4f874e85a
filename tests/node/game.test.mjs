// The shape of results, and the parts of the interface that the vectors do not reach.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { inspect } from "node:util";
import { Worker } from "node:worker_threads";
import * as sg from "stonegames";
import { ROOT, detach, throwsExactly } from "./support.mjs";

const { Game, Move } = sg;
const require = createRequire(import.meta.url);

/** A game and a heap that take long enough for a monitor to be called many times. */
const slowGame = () => new Game("subtraction:squares");
const SLOW_HEAP = 500_000;

test("import and require give the same names", () => {
  for (const [name, value] of Object.entries(require("stonegames"))) assert.equal(sg[name], value, name);
});

test("the loader says what to do when there is no addon and no WebAssembly", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "stonegames-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(`${ROOT}node/lib`, join(folder, "lib"), { recursive: true });
  assert.throws(() => require(join(folder, "lib")), /neither an addon.*external.*npm run prepare.*--ignore-scripts/);
});

test("the catalogue", () => {
  const byName = new Map(sg.games().map((game) => [game.name, game]));
  assert.equal(byName.get("nim").arguments, "");
  assert.equal(byName.get("moore").arguments, "K");
  for (const game of byName.values()) assert.match(game.rule, /\w+ \w+/);
  assert.throws(() => new Game("nimm"), { code: "INVALID_GAME", message: /did you mean.*nim/i });
});

test("a game prints as its spec", () => {
  assert.equal(`${new Game("Kayles MISERE")}`, "octal:0.77 misere");
  assert.equal(inspect(new Game("subtraction", Int8Array.of(4, 1))), 'Game("subtraction:1,4")');
  assert.equal(`${Game.fromHeapRule(() => [], "misere")}`, "<heap rule> misere");
  assert.equal(`${Game.fromPositionRule(() => [])}`, "<position rule>");
  assert.throws(() => Game.prototype.firstWins.call({}, 1), TypeError);
});

test("a move is a frozen value that can be applied", () => {
  const move = new Game("nim").winningMove([1, 4, 9]);
  assert.ok(move instanceof Move);
  assert.deepEqual({ ...move }, { index: 2, before: [9n], after: [5n] });
  assert.equal(`${move}`, "heap 3: 9 -> 5");
  assert.deepEqual(move.apply([1, 4, 9]), [1n, 4n, 5n]);
  assert.throws(() => move.apply([1, 4, 8]), { code: "INVALID_POSITION" });
  assert.throws(() => move.apply(9), { code: "INVALID_POSITION" });
  assert.throws(() => move.after.push(1n), TypeError);
  assert.throws(() => (move.index = 0), TypeError);
  assert.deepEqual(new Game("kayles").winningMove(8).apply(8), [3n, 3n]);
  assert.equal(new Game("divisor").winningMove(7), null);
});

test("JSON holds a number where it is exact, and otherwise its digits", () => {
  const json = (value) => JSON.parse(JSON.stringify(value));
  assert.deepEqual(json(new Game("kayles").winningMove([0, 8])), { index: 1, before: [8], after: [3, 3] });
  const large = new Game("nim").winningMove([2n ** 53n, 2n ** 53n - 1n]);
  assert.deepEqual(json(large), { index: 0, before: ["9007199254740992"], after: [9007199254740991] });
  assert.deepEqual(json(new Game("prime").grundyPeriod()), { preperiod: 0, period: 4 });
  assert.equal(json(new Game("subtraction:1..9007199254740992").outcomePeriod()).period, "9007199254740993");
});

test("results are bigints and booleans", () => {
  const game = new Game("subtraction:1,3,4");
  assert.deepEqual(game.grundyPeriod(), { preperiod: 0n, period: 7n });
  assert.deepEqual(game.firstWinsEach([0, 1, 2]), [false, true, false]);
  assert.equal(game.gameLength(2), 2n);
  assert.deepEqual(sg.oneTwoKFirstWinsEach([3, 3], Uint8Array.of(3, 4)), [true, false]);
});

test("a long batch agrees with single calls, and an error names its index", () => {
  const heaps = BigUint64Array.from({ length: 70_001 }, (_, i) => BigInt(1 + ((i * i) % 99_991)));
  for (const spec of ["prime", "nim misere", "one-two-k:6", "subtraction:1,3,4", "divisor"]) {
    const game = new Game(spec);
    const expected = Uint8Array.from(heaps, (heap) => game.firstWins(heap));
    assert.deepEqual(game.firstWinsEach(heaps), expected);
    assert.deepEqual(game.withMonitor(() => true).firstWinsEach(heaps), expected);
  }
  assert.deepEqual(new Game("nim").grundyEach(heaps), heaps);
  assert.throws(() => new Game("divisor").firstWinsEach(heaps.with(-1, 0n)), /index 70000/);
});

test("heap 92679 of Grundy's game, where listing splits can overflow 32 bits", () => {
  const game = new Game("grundys-game");
  assert.equal(game.moves(92679).length, 46339);
  // The value is that of CGSuite's regression test, commit ce69ccd.
  assert.equal(game.grundy(92679), 63n);
});

test("explain and export", () => {
  const { text, proved } = new Game("one-two-k:6").explain();
  assert.equal(proved, true);
  assert.match(text, /mod 7/);
  for (const heaps of [345, { heaps: 345n }]) {
    const explanation = Game.fromHeapRule((n) => (n > 0n ? [n - 1n] : [])).explain(heaps);
    assert.equal(explanation.proved, false);
    assert.match(explanation.text, /heaps 0 to 344 were checked/);
  }
  assert.match(new Game("prime").export("cpp"), /bool first_wins/);
  assert.match(new Game("prime").export("java"), /boolean firstWins/);
  assert.match(new Game("prime").export("python"), /def first_wins/);
  assert.throws(() => new Game("prime").export("cobol"), { code: "INVALID_INPUT" });
  assert.throws(() => new Game("prime").export(), TypeError);
});

test("a monitor sees progress, and only false cancels", () => {
  const expected = slowGame().grundy(SLOW_HEAP);
  for (const result of [undefined, null, 0, true]) {
    const seen = [];
    const game = slowGame().withMonitor((progress) => (seen.push(progress), result));
    assert.equal(game.grundy(SLOW_HEAP), expected);
    assert.ok(seen.length > 0 && seen.every(({ done, total }) => Number.isFinite(done) && done <= total));
  }
  const game = slowGame();
  const cancelling = game.withMonitor(() => false);
  assert.throws(() => cancelling.grundy(SLOW_HEAP), { code: "CANCELLED" });
  assert.equal(cancelling.withMonitor(() => true).grundy(SLOW_HEAP), expected);
  assert.equal(game.grundy(SLOW_HEAP), expected);
  assert.throws(() => game.withMonitor(), TypeError);
});

test("a monitor's exception passes through", () => {
  for (const thrown of [new SyntaxError("mine"), "text", undefined]) {
    const game = slowGame().withMonitor(() => {
      throw thrown;
    });
    throwsExactly(() => game.grundy(SLOW_HEAP), thrown);
  }
});

test("a monitor may use its own game, and spoil the array being read", () => {
  const game = slowGame();
  const heaps = BigUint64Array.from({ length: SLOW_HEAP }, (_, i) => BigInt(i));
  const expected = slowGame().grundyEach(heaps);
  const watched = game.withMonitor(() => {
    assert.equal(game.grundy(4), 2n);
    if (heaps.length > 0) detach(heaps.fill(0n));
  });
  assert.deepEqual(watched.grundyEach(heaps), expected);
  assert.equal(heaps.length, 0);
});

function startWorker(body) {
  const opening = `
    const { parentPort } = require("node:worker_threads");
    const { Game } = require(${JSON.stringify(ROOT)});`;
  return new Worker(opening + body, { eval: true });
}

test("workers run games and rules side by side, and can transfer a result", async () => {
  const takes = [1, 2, 3];
  const results = takes.map(async (take) => {
    const worker = startWorker(`
      const game = Game.fromHeapRule((n) => (n >= ${take} ? [n - ${take}n] : []));
      const wins = game.firstWinsEach(Uint32Array.from({ length: 50000 }, (_, i) => i));
      parentPort.postMessage(wins, [wins.buffer]);`);
    return (await once(worker, "message"))[0];
  });
  const expected = takes.map((take) => Uint8Array.from({ length: 50000 }, (_, i) => Math.floor(i / take) % 2));
  assert.deepEqual(await Promise.all(results), expected);
});

test("a worker can be terminated inside a rule or a monitor", async () => {
  const hang = "() => { parentPort.postMessage(0); for (;;); }";
  for (const game of [`Game.fromHeapRule(${hang})`, `new Game("subtraction:squares").withMonitor(${hang})`]) {
    const worker = startWorker(`${game}.grundy(${SLOW_HEAP});`);
    await once(worker, "message");
    assert.equal(await worker.terminate(), 1);
  }
  assert.equal(Game.fromHeapRule((n) => (n > 0n ? [0] : [])).firstWins(5), true);
});
