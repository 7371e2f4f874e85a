// Memory that is short is an error, and memory that is unused is freed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Game, Task } from "stonegames";
import { runProgram } from "./support.mjs";

test("the tables of dropped games are freed", () => {
  // Each game holds over a megabyte, and the loop makes too little garbage to start a collection.
  const program = `
    let [made, freed] = [0, 0];
    const registry = new FinalizationRegistry(() => freed++);
    for (; made < 150 && freed < 20; made++) {
      const game = new Game("subtraction:2,5,1400001");
      game.grundy(1_500_000);
      registry.register(game);
      await new Promise(setImmediate);
    }
    console.log(freed);`;
  assert.ok(Number(runProgram([], program)) >= 20);
});

test("answers too long for JavaScript's heap are an error", () => {
  runProgram(
    ["--max-old-space-size=16", "--max-semi-space-size=1"],
    `const input = Buffer.concat([Buffer.from("4000000\\n"), Buffer.alloc(8_000_000, "1\\n")]);
     assert.throws(() => sg.judge("prime", input), { code: "LIMIT_EXCEEDED", message: /heap/ });
     assert.equal(sg.judge("prime", "1 4"), "Bob\\n");`,
  );
});

test("answers too long for a string are an error", () => {
  const task = new Task("prime", "*: n", ["x".repeat(2 ** 20), "y"]);
  assert.throws(() => task.judge("1 ".repeat(513)), { code: "LIMIT_EXCEEDED", message: /a string holds/ });
});

const withoutAddon = /--no-addons/.test(process.env.NODE_OPTIONS);

test("a list too long for WebAssembly is an error, and games outlast it", { skip: !withoutAddon }, () => {
  const game = new Game("subtraction", [1, 3, 4]);
  const task = new Task(game, "n");
  // The lists take no memory, as they are never touched. The second one's size in bytes wraps to 0.
  for (const length of [2 ** 28, 2 ** 29]) {
    assert.throws(() => game.firstWinsEach(new BigUint64Array(length)), { code: "LIMIT_EXCEEDED" });
    assert.deepEqual([game.grundy(1000), task.judge("7")], [2n, "Bob\n"]);
  }
});

test("a list too long to copy is an error", () => {
  runProgram(
    [],
    `const long = new Proxy([], { get: (_, key) => (key === "length" ? 2 ** 50 : undefined) });
     assert.throws(() => new Game("nim").firstWinsEach(long), { code: "LIMIT_EXCEEDED" });`,
  );
});
