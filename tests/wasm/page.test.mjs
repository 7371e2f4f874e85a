// The page of examples/web, in Chromium.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, test } from "node:test";
import sg from "../../node/lib/index.js";
import { ROOT } from "../node/support.mjs";
import { launch } from "./browser.mjs";

const server = spawn(`${ROOT}examples/web/serve`, ["0"], { stdio: ["ignore", "pipe", "ignore"] });
after(() => server.kill());
const [address] = String(await once(server.stdout, "data")).match(/http:[^)]+/);
const browser = await launch();
after(() => browser.close());

const page = await browser.newPage({ viewport: { width: 320, height: 640 } });
const uncaught = [];
page.on("pageerror", (error) => uncaught.push(error));
await page.goto(address);

const text = (id) => page.locator(`#${id}`).textContent();
const answered = () => page.locator("#status:empty").waitFor({ state: "attached" });
const lostCells = () =>
  page.$$eval("td", (cells) => cells.flatMap((cell, i) => (cell.className === "lost" ? [i] : [])));

async function ask(game, heaps, argument) {
  await page.selectOption("#game", game);
  if (argument !== undefined) await page.fill("#argument", argument);
  await page.fill("#heaps", heaps);
  await page.click("#solve");
}

async function winner(...question) {
  await ask(...question);
  await answered();
  return text("winner");
}

test("it opens on an answer, with the three solvers first", async () => {
  await answered();
  const names = await page.$$eval("#game option", (options) => options.map((option) => option.value));
  assert.deepEqual(names.slice(0, 3), ["prime", "divisor", "one-two-k"]);
  assert.equal(await text("winner"), "Alice wins");
  assert.match(await text("move"), /30 → 28/);
  assert.match(await text("explanation"), /mod 4/);
  assert.deepEqual(
    await lostCells(),
    Array.from({ length: 15 }, (_, i) => 4 * i),
  );
});

test("the module has the package's names", async () => {
  const names = await page.evaluate(async () => Object.keys(await import("./stonegames.mjs")));
  assert.deepEqual(names, [...Object.keys(sg), "default"].sort());
});

test("every game answers its example, and fits a phone", async () => {
  for (const { name } of sg.games()) {
    await page.selectOption("#game", name);
    await answered();
    assert.deepEqual(await page.locator(".error").allTextContents(), [], name);
    assert.ok((await lostCells()).length > 0, name);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), name);
  }
});

test("heaps are read as people type them", async () => {
  assert.equal(await winner("divisor", "18446744030759878681"), "Bob wins");
  assert.equal(await winner("one-two-k", "3", "4"), "Bob wins");
  for (const heaps of ["1e18 1000000000000000000", "[1, 2, 3]", "１，２，３", " 2^63 9223372036854775808 "]) {
    assert.equal(await winner("nim", heaps), "Bob wins", heaps);
  }
  assert.equal(await winner("wythoff", "3 5"), "Bob wins");
  assert.deepEqual(await lostCells(), [0, 12, 21, 35, 47, 53, 74]);
});

test("errors are plain text", async () => {
  assert.match(await winner("nim", "<b>5</b>"), /"<b>5<\/b>" is not a number/);
  assert.match(await winner("nim", "1,234"), /one number or two/);
  assert.match(await winner("nim", "1 000"), /one number or two/);
  for (const power of ["10¹⁸", "2⁶⁴"]) assert.match(await winner("nim", power), /write a power with \^/);
  assert.match(await winner("nim", "2^64"), /too large/);
  assert.match(await winner("nim", ""), /no numbers/);
  assert.match(await winner("subtraction", "5", "<i>"), /<i>/);
  assert.equal(await text("explanation"), "");
});

test("long work can be stopped, all by keyboard", async () => {
  await ask("grundys-game", "900000");
  await page.locator("progress[value]").waitFor();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Enter");
  assert.deepEqual([await text("status"), await text("winner")], ["Stopped.", ""]);
  await press("Shift+Tab", "Control+A", "7", "Enter");
  await answered();
  assert.equal(await text("winner"), "Bob wins");
  assert.deepEqual(uncaught, []);
});

test("a module that cannot be fetched is reported", async () => {
  const context = await browser.newContext();
  await context.route("**/stonegames.wasm", (route) => route.fulfill({ status: 404 }));
  const broken = await context.newPage();
  await broken.goto(address);
  assert.match(await broken.locator("#status.error").textContent(), /cannot be fetched|could not be loaded/);
});
