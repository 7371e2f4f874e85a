// The playground of examples/web, in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, afterEach, test } from "node:test";
import { OFFERS } from "../../examples/web/games.mjs";
import sg from "../../node/lib/index.js";
import { ROOT } from "../node/support.mjs";
import { launch } from "./browser.mjs";

const server = spawn(`${ROOT}examples/web/serve`, ["0"], { stdio: ["ignore", "pipe", "ignore"] });
after(() => server.kill());
const [address] = String(await once(server.stdout, "data")).match(/http:[^)]+/);
const browser = await launch();
after(() => browser.close());

const context = await browser.newContext({
  viewport: { width: 320, height: 568 },
  permissions: ["clipboard-read", "clipboard-write"],
});
context.setDefaultTimeout(120_000);
const page = await context.newPage();
const uncaught = [];
page.on("pageerror", (error) => uncaught.push(error));
afterEach(() => assert.deepEqual(uncaught.splice(0), []));

const text = (selector) => page.locator(selector).textContent();
const texts = (selector) => page.locator(selector).allTextContents();
const result = (card) => text(`#${card} .result`);
const click = (name) => page.getByRole("button", { name, exact: true }).first().click();

/** Waits for the verdict, and for these cards. */
async function settled(...cards) {
  await page.locator("#question:not([inert])").waitFor();
  for (const card of ["answer", "play", ...cards]) await page.locator(`#${card}[aria-busy=false]`).waitFor();
}

/** Follows a link in the page that is open, which keeps its workers. */
async function open(fields, ...cards) {
  await page.goto(`${address}#${new URLSearchParams(fields)}`);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await settled(...cards);
}

async function type(field, value, ...cards) {
  await page.fill(`#${field}`, value);
  await page.press(`#${field}`, field === "rule" ? "Tab" : "Enter");
  await settled(...cards);
}

test("it opens on an answer, with the three solvers first", async () => {
  await open({}, "pattern", "explanation");
  const names = await texts("#game option");
  assert.deepEqual(names.slice(0, 3), ["Take 1 or a prime", "The divisor game", "Take 1, 2 or k"]);
  assert.match(await text("#verdict"), /Alice wins from 30 .*\s+Winning move: take 2 stones: 30 → 28/);
  assert.match(await result("explanation"), /^Proved.*mod 4/);
});

test("the module has the package's names", async () => {
  const names = await page.evaluate(async () => Object.keys(await import("./stonegames.mjs")));
  assert.deepEqual(names, [...Object.keys(sg), "default"].sort());
});

test("every game and ready rule answers its example, in view on a phone", async () => {
  const missing = sg.games().filter(({ name }) => !OFFERS.has(name));
  assert.deepEqual(missing, []);
  for (const name of OFFERS.keys()) {
    await page.selectOption("#game", name);
    await settled("pattern");
    assert.match(await text("#winner"), /wins/, name);
    assert.deepEqual(await texts(":is(#question, #answer, #pattern, #play) .error:not(:empty)"), [], name);
    assert.ok((await page.locator("#pattern :is(td, rect).asked").count()) > 0, name);
    assert.ok((await page.locator("#play .choices button").count()) > 0, name);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
    await page.locator("#heaps").scrollIntoViewIfNeeded();
    const { y, height } = await page.locator("#winner").boundingBox();
    assert.ok(y >= 0 && y + height < 568, name);
  }
});

test("the answer speaks of its position", async () => {
  await open({ game: "subtraction", heaps: "5 9" });
  assert.equal(await text("#move"), "Winning move: take 3 stones from heap 1: 5 → 2");
  assert.match(await result("answer"), /3 XOR 0 = 3/);
  await open({ game: "divisor", heaps: "7" });
  assert.equal(await text("#move"), "Alice has no move, so she wins.");
  await open({ game: "fibonacci-nim", heaps: "20" });
  assert.equal(await text("#move"), "Winning move: take 2 stones, leaving 18 and a next take of at most 4");
  await open({ game: "rule-score" });
  assert.equal(await text("#winner"), "Alice wins by 5");
  await open({ game: "rule", rule: "lambda n: [n - 1] * (n > 0); start = lambda: 4", heaps: "" });
  assert.match(await text("#verdict"), /Bob wins from the start/);
});

test("the pattern is as wide as the period, or a picture of pairs", async () => {
  await open({ game: "subtraction", heaps: "5 1e18" }, "pattern");
  assert.deepEqual(await texts("tbody tr:first-child td"), [..."0101232"]);
  const asked = await page.$$eval("td.asked", (cells) => cells.map((cell) => cell.title));
  assert.deepEqual(asked, ["5: Alice wins", "1000000000000000000: Alice wins"]);
  await open({ game: "wythoff" }, "pattern");
  const lost = (await texts("rect.loss")).map((title) => title.split(":")[0]);
  assert.deepEqual(lost.slice(0, 6), ["0 0", "1 2", "2 1", "3 5", "4 7", "5 3"]);
  await page.locator("rect.loss").nth(3).click();
  await settled();
  assert.match(await text("#verdict"), /Bob wins from 3 5/);
});

test("an edit takes the old answer away at once, and another game keeps typed heaps", async () => {
  await open({ game: "one-two-k", argument: "3", heaps: "3" });
  assert.equal(await text("#winner"), "Alice wins");
  const shown = await page.$eval("#argument", (field) => {
    field.value = "4";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return ["#winner", "#move", ".result"].flatMap((part) =>
      [...document.querySelectorAll(part)].map((e) => e.textContent),
    );
  });
  assert.equal(shown.join(""), "Thinking…");
  await settled();
  assert.match(await text("#verdict"), /Bob wins from 3 .*k = 4/);
  await page.selectOption("#game", "wythoff");
  await settled();
  assert.equal(await page.inputValue("#heaps"), "3");
  await click("Use 8 4");
  await settled();
  assert.equal(await text("#winner"), "Alice wins");
});

test("a reload, Back and Forward keep the question", async () => {
  const rule = "def moves(n):\n  if n > 1:  # 100% & more\n    yield n - 2";
  await open({ game: "rule" });
  await type("rule", rule);
  await type("heaps", "6");
  await type("heaps", "8");
  await page.reload();
  await settled();
  assert.equal(await page.inputValue("#rule"), rule);
  assert.match(await text("#verdict"), /Bob wins from 8/);
  await page.goBack();
  await page.locator("#verdict", { hasText: "Alice wins from 6" }).waitFor();
  await page.goForward();
  await page.locator("#verdict", { hasText: "Bob wins from 8" }).waitFor();
});

test("numbers are read as the library reads them", async () => {
  await open({ game: "nim" });
  for (const heaps of ["1e18 1000000000000000000", "[1, 2, 3]", "１，２，３", " 2^63 9223372036854775808 "]) {
    await type("heaps", heaps);
    assert.equal(await text("#winner"), "Bob wins", heaps);
  }
  for (const [heaps, cause] of [
    ["1,234", /one number or two/],
    ["1 000", /one number or two/],
    ["10¹⁸", /write a power with \^/],
    ["2^64", /too large/],
    ["", /no numbers/],
  ]) {
    await type("heaps", heaps);
    assert.equal(await text("#winner"), "No answer");
    assert.match(await text("#heaps-error"), cause);
  }
  for (const argument of ["1 3 4", "{1,3,4}", "[1, 3, 4]", "{1, 3..4}"]) {
    await open({ game: "subtraction", argument, heaps: "9" });
    assert.equal(await text("#winner"), "Bob wins", argument);
  }
  for (const game of ["subtraction", "one-two-k"]) {
    await open({ game, argument: " " });
    assert.match(await text("#game-error"), /is empty/);
  }
  await open({ game: "divisor", heaps: "6 0" });
  assert.match(await text("#heaps-error"), /^heap 2: /);
});

test("a slip in a rule is marked at its place", async () => {
  await open({ game: "rule", rule: "lambda n: [\n  n - t for t in (1, 2) if t = n\n]" });
  assert.match(await text("#game-error"), /line 2: write == to compare/);
  assert.match(await page.innerHTML("#game-error pre"), /if t <mark>=<\/mark> n/);
});

test("text from a link stays text", async () => {
  const markup = '<img src=x onerror="throw 1">';
  const fields = ["argument", "heaps", "formula", "format", "first", "line", "largest", "effort", "language", "values"];
  for (const game of ["subtraction", "rule", "__proto__", markup]) {
    await open(
      { game, rule: `lambda n: ${markup}`, ...Object.fromEntries(fields.map((name) => [name, markup])) },
      "program",
    );
    assert.equal(await page.locator("img").count(), 0);
  }
  await open({ game: "prime", first: markup }, "program");
  assert.match(await result("program"), /<img src=x/);
  assert.equal(await page.locator("img").count(), 0);
});

test("a formula is marked as proved or not, and the user's own is checked", async () => {
  await open({ game: "rule-divisor", method: "guess" }, "explanation", "program");
  assert.equal(await text("#explanation .badge"), "Conjecture, not proved");
  assert.match(await result("program"), /Conjecture/);
  await open({ game: "subtraction", argument: "squares" }, "explanation");
  assert.equal(await text("#explanation .badge"), "Not proved");

  await open({ game: "rule" });
  await type("formula", "n % 7 not in (0, 2)", "proof");
  assert.equal(await text("#proof .badge"), "Proved");
  await type("formula", "n % 7 != 0", "proof");
  assert.equal(await text("#proof .badge"), "Wrong");
  await click("Look at 2");
  await settled();
  assert.match(await text("#verdict"), /Bob wins from 2 /);
});

test("the copied program solves the problem, in each language", async (t) => {
  const cwd = mkdtempSync(`${tmpdir()}/stonegames-`);
  t.after(() => rmSync(cwd, { recursive: true }));
  await open({ game: "rule-k", first: "Yes", line: "#{i} {winner}" });
  for (const [language, file, command] of [
    ["cpp", "a.cpp", "g++ a.cpp && ./a.out"],
    ["java", "Main.java", "java Main.java"],
    ["python", "a.py", "python3 a.py"],
  ]) {
    await page.selectOption("#language", language);
    await settled("program");
    await click("Copy the program");
    await page.getByRole("button", { name: "Copied" }).waitFor();
    writeFileSync(`${cwd}/${file}`, await page.evaluate(() => navigator.clipboard.readText()));
    const output = execFileSync("sh", ["-c", command], { cwd, input: "2\n3 3\n3 4\n", encoding: "utf8" });
    assert.equal(output, "#1 Yes\n#2 Bob\n", language);
  }
});

test("a game can be played to its end", async () => {
  await open({ game: "prime", heaps: "6" });
  await type("next", "2");
  assert.match(await text("#turn-error"), /no move leads from 6 to 2/);
  await click("take 1");
  await settled();
  assert.match(await result("play"), /gives the win away.*I take 1 stone: 5 → 4/);
  await click("Undo");
  await settled();
  await type("next", "4");
  await click("take 3");
  await settled();
  assert.equal(await text("#play .state"), "I have no move, so you win!");
  await click("Go second");
  await settled();
  assert.match(await result("play"), /^I take 2 stones: 6 → 4/);
});

test("long work holds up no other card, and stops by keyboard", async () => {
  await page.goto(`${address}#game=grundys-game&heaps=3000000`);
  await page.locator("#answer progress[value]").waitFor();
  await page.locator("#pattern td.loss").first().waitFor();
  await page.focus("#ending");
  await page.locator("#answer .work button").waitFor();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await text("#winner"), "Stopped");
  assert.equal(await text(":focus"), "Run again");
  await type("heaps", "7");
  assert.equal(await text("#winner"), "Bob wins");
});

test("a limit offers more effort", async () => {
  await open({ game: "subtraction", argument: "squares", heaps: "3 1e9" });
  assert.equal(await text("#winner"), "Out of reach");
  assert.doesNotMatch(await result("answer"), /effort=|index/);
  await page
    .getByRole("button", { name: /Raise the effort/ })
    .first()
    .click();
  assert.ok(Number(await page.inputValue("#effort")) > 1);
  assert.ok(await page.isVisible("#effort"));
  await page.goto("about:blank");
});

test("a module that is missing or cut off is reported", async () => {
  const cut = readFileSync(`${ROOT}node/stonegames.wasm`).subarray(0, 1000);
  for (const response of [{ status: 404 }, { body: cut }]) {
    const broken = await browser.newContext();
    await broken.route("**/stonegames.wasm", (route) => route.fulfill(response));
    const tab = await broken.newPage();
    await tab.goto(address);
    await tab.locator("#move", { hasText: "The solver could not be loaded" }).waitFor();
    await broken.close();
  }
});
