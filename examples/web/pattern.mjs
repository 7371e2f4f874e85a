// Chooses which small positions to show, and asks the library for each.

/** @import { Game, Outcome, playground } from "./stonegames.mjs" */

/**
 * @typedef {ReturnType<typeof playground.facts>} Facts
 * @typedef {{ outcome: Outcome, value: bigint | null, isAsked: boolean } | null} Cell None where there is no such position.
 * @typedef {{ first: bigint, cells: Cell[] }} Row
 * @typedef {{ rows: Row[], width: number, values: string, period?: bigint, preperiod?: bigint, seemsToRepeat: boolean }} Table
 * @typedef {{ columns: Cell[][], names: string[], others: bigint[], isMarked: boolean }} Picture
 */

const USUAL_WIDTH = 10;
const WIDEST = 40;
const MOST_ROWS = 12;
/** The rows that are added for asked heaps beyond the table. */
const MOST_FAR_ROWS = 4;
const MOST_PER_SIDE = 48;
/** The time for what the table can do without: its period, or a far row. */
const MOMENT_MS = 500;

/**
 * The result of `work`, or undefined if it has none in a moment.
 * @template T
 * @param {Game} game
 * @param {(game: Game) => T} work
 */
function quickly(game, work) {
  const deadline = performance.now() + MOMENT_MS;
  try {
    return work(game.withMonitor(() => performance.now() < deadline));
  } catch (/** @type {any} */ error) {
    if (!["CANCELLED", "UNSUPPORTED", "LIMIT_EXCEEDED"].includes(error.code)) throw error;
  }
}

/**
 * @param {Game} game
 * @param {Facts["values"]} values
 * @param {bigint[]} position
 * @param {boolean} isAsked
 * @returns {Cell}
 */
function cell(game, values, position, isAsked) {
  try {
    return { outcome: game.outcome(position), value: values === "outcome" ? null : game[values](position), isAsked };
  } catch (/** @type {any} */ error) {
    // A rule of indices, such as i and j in a list, may fail at a pair that play never reaches.
    if (error.code === "INVALID_POSITION" || (error.code === "INVALID_GAME" && position.length > 1)) return null;
    throw error;
  }
}

/** @type {(length: number) => bigint[]} */
const upTo = (length) => Array.from({ length }, (_, index) => BigInt(index));

/**
 * The shortest width at which the first heaps line up, for a game that has no proved period.
 * @param {Cell[]} cells
 */
function apparentPeriod(cells) {
  const texts = cells.slice(cells.length / 3).map((shown) => `${shown?.outcome} ${shown?.value}`);
  const repeats = (/** @type {number} */ width) => texts.slice(width).every((text, at) => text === texts[at]);
  return upTo(texts.length / 3)
    .map(Number)
    .slice(1)
    .find(repeats);
}

/**
 * @param {Game} game
 * @param {Facts["values"]} values
 * @param {bigint[]} asked
 * @returns {Generator<Table>}
 */
function* table(game, values, asked) {
  /** @type {(of: Game, first: bigint, length: number) => Row} */
  const row = (of, first, length) => ({
    first,
    cells: upTo(length).map((step) => cell(of, values, [first + step], asked.includes(first + step))),
  });
  const proved = quickly(game, (of) => (values === "grundy" ? of.grundyPeriod() : of.outcomePeriod()));
  const repeat = proved ? Number(proved.period) : apparentPeriod(quickly(game, (of) => row(of, 0n, 108).cells) ?? []);
  const fits = repeat !== undefined && repeat > 1 && repeat <= WIDEST;
  const width = fits ? repeat : USUAL_WIDTH;
  const rowOf = (/** @type {bigint} */ heap) => heap / BigInt(width);
  const near = [...asked.map(rowOf), rowOf(proved?.preperiod ?? 0n) + 2n].filter((index) => index < MOST_ROWS);
  const count = Math.max(width > 20 ? 2 : 4, ...new Set(near.map(Number))) + 1;
  const rows = upTo(count).map((index) => row(game, index * BigInt(width), width));
  const result = { rows, width, values, ...proved, seemsToRepeat: fits && !proved };
  yield result;

  const far = [...new Set(asked.map(rowOf))].filter((index) => index >= count).sort((a, b) => Number(a - b));
  for (const index of far.slice(0, MOST_FAR_ROWS)) {
    const found = quickly(game, (of) => row(of, index * BigInt(width), width));
    if (!found) return;
    rows.push(found);
    yield result;
  }
}

/**
 * The first two numbers vary, and any others stay as they were asked.
 * @param {Game} game
 * @param {string[]} names
 * @param {bigint[]} asked
 * @returns {Picture}
 */
function picture(game, names, [x, y, ...others]) {
  const side = Math.min(Math.max(Number(x > y ? x : y) + 3, 24), MOST_PER_SIDE);
  const columns = upTo(side).map((a) =>
    upTo(side).map((b) => cell(game, "outcome", [a, b, ...others], a === x && b === y)),
  );
  // A number that the rule keeps small, such as whose turn it is, needs no more room than that.
  const used = columns.slice(0, columns.findLastIndex((column) => column.some(Boolean)) + 1);
  const height = Math.max(0, ...used.map((column) => column.findLastIndex(Boolean) + 1));
  return { columns: used.map((column) => column.slice(0, height)), names, others, isMarked: x < side && y < side };
}

/**
 * @param {Game} game
 * @param {Facts} facts
 * @param {bigint[]} asked
 * @returns {Iterable<Table | Picture>}
 */
export function pattern(game, { values, isSum, names }, asked) {
  if (isSum || asked.length === 1) return table(game, isSum || values === "score" ? values : "outcome", asked);
  return asked.length === 0 ? [] : [picture(game, names, asked)];
}
