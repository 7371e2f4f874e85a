// A user's own rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "stonegames";
import { MAX, detach, runProgram, throwsExactly } from "./support.mjs";

const takeOne = (n) => (n > 0n ? [n - 1n] : []);

function* kayles(n) {
  for (const left of [n - 1n, n - 2n]) {
    for (let part = 0n; 2n * part <= left; part++) yield [part, left - part].filter(Boolean);
  }
}

function* wythoff([a, b]) {
  for (let take = 1n; take <= a || take <= b; take++) {
    yield* [
      [a - take, b],
      [a, b - take],
      [a - take, b - take],
    ].filter((next) => next.every((heap) => heap >= 0n));
  }
}

test("a rule plays like the built-in game that it states", () => {
  for (const options of ["", "misere"]) {
    const [mine, builtIn] = [Game.fromHeapRule(kayles, options), new Game(`kayles ${options}`)];
    const [pair, builtInPair] = [Game.fromPositionRule(wythoff, options), new Game(`wythoff ${options}`)];
    for (let a = 0; a < 9; a++) {
      for (let b = 0; b < 9; b++) {
        assert.deepEqual(mine.moves([a, b]), builtIn.moves([a, b]));
        assert.deepEqual(mine.winningMoves([a, b]), builtIn.winningMoves([a, b]));
        assert.equal(mine.gameLength([a, b]), builtIn.gameLength([a, b]));
        assert.equal(pair.firstWins([a, b]), builtInPair.firstWins([a, b]));
        assert.equal(pair.checkMove([a, b], [1, 2]), builtInPair.checkMove([a, b], [1, 2]));
      }
    }
  }
});

test("a rule gets bigints, and gives numbers, bigints or lists in any iterable", () => {
  const options = new Set([7, 6n, [2, 3n], Uint8Array.of(4), []]);
  const game = Game.fromHeapRule((n) => (n === MAX ? options : []));
  const afters = (moves) => moves.map((move) => move.after);
  assert.deepEqual(afters(game.moves(MAX)), [[7n], [6n], [4n], [3n, 2n], [0n]]);

  const shrinking = Game.fromPositionRule((position) => (position.pop() === MAX ? [position] : []));
  assert.deepEqual(afters(shrinking.moves([5, MAX])), [[5n]]);
  assert.equal(shrinking.firstWins([MAX]), true);
  assert.equal(shrinking.firstWins([]), false);
});

test("a rule may yield one array again and again", () => {
  const game = Game.fromPositionRule(function* (position) {
    while (position[0]-- > 0n) yield position;
  });
  assert.equal(game.grundy([6]), 6n);
});

test("a bad value names the state that gave it", () => {
  for (const value of [-1, -1n, 2.5, MAX + 1n, 2 ** 53, [1, -1]]) {
    const fault = { code: "INVALID_POSITION", message: /heap 37/ };
    assert.throws(() => Game.fromHeapRule(() => [value]).firstWins(37), fault);
  }
  for (const result of [["1"], [true], [null], [[[1]]], undefined, 5n, "12", Promise.resolve([])]) {
    const game = Game.fromPositionRule((position) => (position.fill(0n), result));
    assert.throws(() => game.firstWins([3, 7]), { name: "TypeError", message: /position \[3, 7\]/ });
  }
  assert.throws(() => Game.fromHeapRule("nim"), TypeError);
  assert.throws(() => Game.fromHeapRule(takeOne, { misere: true }), TypeError);
  assert.throws(() => Game.fromHeapRule(takeOne, "misery"), { code: "INVALID_GAME" });
});

test("a rule's exception passes through, and leaves the game usable", () => {
  for (const thrown of [new RangeError("mine"), Object.create(null), Symbol("mine"), "text", 0, null, undefined]) {
    let failing = true;
    const game = Game.fromHeapRule(function* (n) {
      yield* takeOne(n);
      if (failing && n === 3n) throw thrown;
    });
    throwsExactly(() => game.grundy(9), thrown);
    throwsExactly(() => game.grundyEach([1, 9]), thrown);
    throwsExactly(() => game.explain(), thrown);
    failing = false;
    assert.equal(game.grundy(9), 1n);
  }
});

test("explain stands if a rule fails only past the table", () => {
  let failures = 0;
  const game = Game.fromHeapRule((n) => {
    if (n <= 200n) return [n - 1n, n / 2n].filter(() => n > 0n);
    failures++;
    throw new RangeError("mine");
  });
  assert.match(game.withMonitor(() => true).explain(200).text, /Conjecture/);
  assert.ok(failures > 0);
  assert.throws(() => game.firstWins(201), /mine/);
});

test("a cycle, or a call to the rule's own game, is a bad game", () => {
  assert.throws(() => Game.fromHeapRule((n) => [(n + 1n) % 3n]).firstWins(0), { code: "INVALID_GAME" });
  const game = Game.fromHeapRule((n) => (game.firstWins(n + 1n) ? [] : [0]));
  assert.throws(() => game.firstWins(1), { code: "INVALID_GAME" });
});

function memoised(rule) {
  const cache = new Map();
  return (state) => cache.get(`${state}`) ?? cache.set(`${state}`, rule(state)).get(`${state}`);
}

const takeOneThreeFour = (n) => [n - 1n, n - 3n, n - 4n].filter((left) => left >= 0n);

test("a cached iterator is refused, in its own game and in another", () => {
  const fault = { code: "INVALID_GAME", message: /heap \d+ gave an iterator that it had given before/ };
  const rules = [
    function* (n) {
      yield* takeOneThreeFour(n);
    },
    (n) => takeOneThreeFour(n).values(),
    (n) => new Set(takeOneThreeFour(n)).values(),
    (n) => takeOneThreeFour(n).map((left) => [left].values()),
  ];
  for (const rule of rules) {
    const cached = memoised(rule);
    const game = Game.fromHeapRule(cached);
    assert.equal(game.checkMove(1, 0), "winning");
    assert.throws(() => game.moves(1), fault);
    assert.throws(() => Game.fromHeapRule(cached).firstWins(1), fault);
  }
  const pairs = memoised(wythoff);
  Game.fromPositionRule(pairs).checkMove([0, 1], [0, 0]);
  assert.throws(() => Game.fromPositionRule(pairs).firstWins([0, 1]), {
    message: /position \[0, 1\] gave an iterator/,
  });
});

test("a cached Array, a shared empty iterator and one that starts again are fine", () => {
  const none = [].values();
  const restarting = {
    next: () => ({ done: restarting.left.length === 0, value: restarting.left.pop() }),
    [Symbol.iterator]: () => restarting,
  };
  const rules = [
    memoised(takeOneThreeFour),
    (n) => (n === 0n ? none : takeOneThreeFour(n)),
    (n) => Object.assign(restarting, { left: takeOneThreeFour(n) }),
  ];
  for (const rule of [...rules, ...rules]) {
    const game = Game.fromHeapRule(rule);
    for (let n = 30; n >= 0; n--) assert.equal(game.firstWins(n), n % 7 !== 0 && n % 7 !== 2);
  }
});

test("a generator may return nothing or an empty list, but no option", () => {
  const ending = (returned) =>
    function* (state) {
      if (`${state}` === "1") return returned;
      if (`${state}` === "2") yield 1;
    };
  for (const make of [Game.fromHeapRule, Game.fromPositionRule]) {
    for (const returned of [[0], [[0]], 0, 0n]) {
      assert.throws(() => make(ending(returned)).firstWins(2), { code: "INVALID_GAME", message: /1.* is a generator/ });
    }
    for (const returned of [undefined, null, []]) assert.equal(make(ending(returned)).firstWins(2), true);
  }
});

test("a position rule gets an Array, however long", () => {
  const heaps = Array.from({ length: 500 }, (_, i) => MAX - BigInt(i));
  const seen = [];
  Game.fromPositionRule((position) => (seen.push(position), [])).firstWins(heaps);
  assert.deepEqual(seen[0], heaps);
});

test("games outlast a stack overflow", () => {
  const games = [new Game("subtraction", [1, 3, 4]), Game.fromHeapRule(takeOneThreeFour).withMonitor(() => true)];
  const ask = () => assert.deepEqual(new Set(games.map((game) => game.grundy(1000))), new Set([2n]));
  // On the way back each frame asks, so the stack runs out at every depth of a call in turn.
  function dive() {
    try {
      dive();
    } catch (error) {
      if (error.name !== "RangeError") throw error;
      for (const game of games) game.bestMove(1000);
      new Game("nim");
    }
  }
  dive();
  ask();
});

test("a rule may call other games between its options", () => {
  const inner = Game.fromHeapRule(takeOne);
  const outer = Game.fromHeapRule(function* (n) {
    for (let left = 0n; left < n; left++) if (inner.firstWins(n - left)) yield left;
  });
  const odd = new Game("subtraction:1,3,5,7,9,11");
  assert.deepEqual(outer.moves(12), odd.moves(12));
  assert.equal(outer.grundy(11), odd.grundy(11));
  const bottomless = (n) => (Game.fromHeapRule(bottomless).firstWins(n) ? [] : [0]);
  assert.throws(() => bottomless(1n), RangeError);
});

test("a rule that yields without end is stopped and closed", () => {
  let [opened, closed] = [0, 0];
  const game = Game.fromHeapRule(function* (heap) {
    if (heap > 0n) return;
    opened++;
    try {
      // Long options use up the budget far sooner than short ones.
      const parts = new BigUint64Array(10_000).fill(1n);
      for (let n = 1n; ; n++) yield parts.fill(n, 0, 1);
    } finally {
      closed++;
    }
  });
  assert.throws(() => game.moves(0), { code: "LIMIT_EXCEEDED" });
  assert.throws(() => game.withMonitor(() => false).grundy(0), { code: "CANCELLED" });
  const thrown = new Error("mine");
  const throwing = game.withMonitor(() => {
    throw thrown;
  });
  throwsExactly(() => throwing.grundy(0), thrown);
  assert.ok(opened >= 3);
  assert.equal(closed, opened);
});

test("a rule may spoil the array being read", () => {
  for (const method of ["firstWinsEach", "grundy"]) {
    const heaps = BigUint64Array.from({ length: 999 }, (_, i) => BigInt(i));
    const expected = Game.fromHeapRule(takeOne)[method](heaps);
    const game = Game.fromHeapRule((n) => {
      if (heaps.length > 0) detach(heaps.fill(0n));
      return takeOne(n);
    });
    assert.deepEqual(game[method](heaps), expected);
  }
});

test("a chain a million moves deep fits in a small JavaScript heap", () => {
  runProgram(
    ["--max-old-space-size=16"],
    `assert.equal(Game.fromHeapRule(${takeOne}).firstWins(1_000_001), true);
     assert.equal(Game.fromPositionRule(([n, m]) => (n > 0n ? [[n - 1n, m]] : [])).firstWins([1_000_000, 5]), false);`,
  );
});

test("a rule and a monitor live as long as their game, even if they refer to it", () => {
  runProgram(
    ["--expose-gc"],
    `function make() {
       const rule = (n) => (game && n > 0n ? [n - 1n] : []);
       const monitor = () => game;
       const game = Game.fromHeapRule(rule).withMonitor(monitor);
       return { game, refs: [new WeakRef(rule), new WeakRef(monitor)] };
     }
     const made = make();
     const alive = async () => {
       await new Promise(setImmediate);
       gc();
       return made.refs.map((ref) => ref.deref() !== undefined);
     };
     assert.deepEqual(await alive(), [true, true]);
     assert.equal(made.game.firstWins(5), true);
     made.game = null;
     assert.deepEqual(await alive(), [false, false]);`,
  );
});
