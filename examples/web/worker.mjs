// Answers the page's questions, off its thread. Each part of an answer is sent as soon as it is known.
import { Game, games, readHeaps } from "./stonegames.mjs";

/**
 * @typedef {{ spec: string, heaps: string }} Question
 * @typedef {{ text: string, lost: boolean } | null} Cell
 * @typedef {{ caption: string, columns: string[], rows: { name: string, cells: Cell[] }[] }} Table
 */

const COLUMNS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const TENS = [0, 10, 20, 30, 40, 50];

/**
 * @param {Game} game
 * @param {bigint[]} heaps
 */
function describeMove(game, heaps) {
  const wins = game.firstWins(heaps);
  const move = game.bestMove(heaps);
  if (move === null) return "Alice has no move.";
  if (!wins) return "Every move of Alice's loses.";
  const text = move.before.length === heaps.length ? `${heaps.join(" ")} -> ${move.after.join(" ")}` : `${move}`;
  return `Winning move: ${text.replace("->", "→")}`;
}

/**
 * Single heaps by tens or, in a game that needs two heaps, pairs.
 * @param {Game} game
 * @param {boolean} misere
 * @returns {Table}
 */
function tabulate(game, misere) {
  /** @type {(position: number[]) => Cell} */
  const cell = (position) => {
    try {
      const lost = !game.firstWins(position);
      return { text: misere ? (lost ? "B" : "A") : String(game.grundy(position)), lost };
    } catch (/** @type {any} */ error) {
      if (error.code === "INVALID_POSITION") return null;
      throw error;
    }
  };
  const subject = misere ? "The winner, A or B," : "The Grundy value";
  const pairs = cell([1]) === null;
  return {
    caption: `${subject} of each ${pairs ? "pair of heaps" : "single heap"}. Bob wins the shaded ones.`,
    columns: COLUMNS.map((column) => (pairs ? `${column}` : `+${column}`)),
    rows: (pairs ? COLUMNS : TENS).map((row) => ({
      name: String(row),
      cells: COLUMNS.map((column) => cell(pairs ? [row, column] : [row + column])),
    })),
  };
}

/**
 * Sends one part of the answer or its error, and tells which.
 * @param {string} part
 * @param {() => unknown} work
 */
function send(part, work) {
  try {
    postMessage({ part, value: work() });
    return true;
  } catch (/** @type {any} */ error) {
    postMessage({ part, error: error.message });
    return false;
  }
}

let lastReport = 0;

/** @param {import("./stonegames.mjs").Progress} progress */
function report({ done, total }) {
  if (performance.now() - lastReport < 100) return;
  lastReport = performance.now();
  postMessage({ part: "progress", value: done / total || 0 });
}

/** @param {Question} question */
function answer({ spec, heaps: typed }) {
  /** @type {Game} */
  let game;
  /** @type {bigint[]} */
  let heaps;
  const solved = send("winner", () => {
    game = new Game(spec).withMonitor(report);
    heaps = readHeaps(typed);
    return game.firstWins(heaps) ? "Alice wins" : "Bob wins";
  });
  if (!solved) return;
  send("move", () => describeMove(game, heaps));
  send("table", () => tabulate(game, spec.endsWith("misere")));
  send("explanation", () => game.explain().text);
}

addEventListener("message", ({ data }) => {
  answer(data);
  postMessage({ part: "done" });
});
// A message that came while the module was being fetched would be lost, so the page waits for this.
postMessage({ part: "ready", value: games() });
