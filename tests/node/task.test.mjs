// Contest problems: a game, a format and two words.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Game, Task, guess } from "stonegames";
import { detach, throwsExactly } from "./support.mjs";

const takeOne = (n) => (n > 0n ? [n - 1n] : []);
const runPython = (program, input) =>
  execFileSync("python3", ["-X", "utf8", "-c", program], { input, encoding: "utf8", stdio: "pipe" });

test("a task of a spec judges and exports", () => {
  const task = new Task("one-two-k:k", "T: n k");
  for (const text of ["2\n3 3\n3 4\n", Buffer.from("2 3 3 3 4")]) assert.equal(task.judge(text), "Alice\nBob\n");
  assert.equal(runPython(task.export("python"), "2\n3 3\n3 4\n"), "Alice\nBob\n");
  assert.match(task.export("cpp"), /int main/);
});

test("words come out as typed", () => {
  const words = ['先手 "1" \\n', "\uFEFF100%\0"];
  for (const option of [words, { words }]) {
    const task = new Task(new Game("nim"), "T: n a[n]", option);
    assert.equal(task.judge("2  2 1 2  2 3 3"), `${words[0]}\n${words[1]}\n`);
  }
});

test("a line says what to print for a case", () => {
  const task = new Task("nim", "T: a b", { words: ["A", "B", "tie"], line: "Case #{i}: {winner} {{{grundy}}}" });
  assert.equal(task.judge("2  1 2  3 3"), "Case #1: A {3}\nCase #2: B {0}\n");
  assert.throws(() => new Task("nim", "n", { line: "{loser}" }), { code: "INVALID_INPUT", message: /loser/ });
});

test("a task with no format judges nothing", () => {
  for (const task of [new Task("one-two-k:k"), new Task(new Game("nim"), null)]) {
    assert.throws(() => task.judge("3 3"), { code: "UNSUPPORTED", message: /no format/ });
  }
});

test("a task of a rule calls the rule and the monitor", () => {
  const task = new Task(Game.fromHeapRule(takeOne), "*: n", { words: ["1", "0"] });
  assert.equal(task.judge("5 6 1001"), "1\n0\n1\n");
  for (const upTo of [50, { upTo: 50n }]) assert.equal(runPython(task.export("python", upTo), "49 50"), "1\n0\n");
  assert.throws(() => task.export("python"), { code: "UNSUPPORTED" });

  const thrown = new Error("mine");
  const throwing = Game.fromHeapRule(() => {
    throw thrown;
  });
  throwsExactly(() => new Task(throwing, "n").judge("5"), thrown);
  const cancelling = new Game("subtraction:squares").withMonitor(() => false);
  assert.throws(() => new Task(cancelling, "a b").judge("500000 400000"), { code: "CANCELLED" });
});

test("a rule may spoil the bytes being judged", () => {
  const bytes = new TextEncoder().encode("3 ".repeat(100_000));
  const game = Game.fromHeapRule((n) => {
    if (bytes.length > 0) detach(bytes.fill(0));
    return takeOne(n);
  });
  assert.equal(new Task(game, "*: n").judge(bytes), "Alice\n".repeat(100_000));
});

test("a task of a conjecture says that it is one", () => {
  const heaps = Array.from({ length: 200 }, (_, n) => n);
  const task = new Task(guess(heaps, new Game("prime").firstWinsEach(heaps)), "T: n");
  assert.equal(task.judge("2 1e18 7"), "Bob\nAlice\n");
  assert.match(task.export("cpp").slice(0, 300), /Conjecture/);
});

test("a bad task is refused", () => {
  assert.throws(() => new Task("nimm", "n"), { code: "INVALID_GAME" });
  assert.throws(() => new Task("nim", "T: a[n]"), { code: "INVALID_INPUT", message: /a\[n\]/ });
  assert.throws(() => new Task(null, "n"), { name: "TypeError", message: /a Conjecture, not null/ });
  assert.throws(() => new Task("nim", { words: ["a", "b"] }), TypeError);
  for (const words of ["ab", ["a"], ["a", "b", "c", "d"], [1, 0], { line: 5 }, { word: ["a", "b"] }]) {
    assert.throws(() => new Task("nim", "n", words), TypeError);
  }
  const task = new Task("prime", "T: n");
  assert.throws(() => task.judge("2\n4\nx"), { code: "INVALID_INPUT", message: /line 3/ });
  assert.throws(() => task.export("cobol"), { code: "INVALID_INPUT" });
  assert.throws(() => task.export("cpp", { upTo: -1 }), { code: "INVALID_INPUT" });
  assert.throws(() => task.export("cpp", { up_to: 5 }), { name: "TypeError", message: /"upTo"/ });
});
