// The question: the page's fields, which the address mirrors.
import { button, element } from "./draw.mjs";
import { GROUPS, OFFERS } from "./games.mjs";

/** The fields at their usual values. A game's example fills in the others. */
const BLANK = {
  game: "prime",
  argument: "",
  rule: "",
  values: "",
  heaps: "",
  ending: "normal",
  effort: "",
  formula: "",
  format: "",
  language: "cpp",
  method: "sure",
  first: "",
  second: "",
  line: "",
  largest: "",
};

/** @typedef {typeof BLANK} Question */

const FIELDS = /** @type {(keyof Question)[]} */ (Object.keys(BLANK));

/** @type {Map<string, string>} What a move is, in each game of the catalogue. */
const moves = new Map();
/** The example that was last loaded. A field that still holds its value is not the user's own. */
let example = BLANK;
/** @type {string | undefined} The field whose further edits belong to the newest entry of the history. */
let editing;

/** The chosen game. */
export const offer = () => /** @type {import("./games.mjs").Offer} */ (OFFERS.get(element("game").value));

/** @param {string} game */
function exampleOf(game) {
  const { argument, rule = "", values = "", heaps = "", ending = "normal", format = "" } = OFFERS.get(game) ?? {};
  return { ...BLANK, game, argument: argument?.[1] ?? "", rule, values, heaps, ending, format };
}

/** @returns {Question} */
export function read() {
  const question = { ...BLANK };
  for (const field of FIELDS) question[field] = element(field).value;
  return question.game.startsWith("rule") ? { ...question, game: "rule" } : question;
}

/** @param {Question} question */
function write(question) {
  for (const field of FIELDS) {
    element(field).value = question[field];
    // A list has no such option.
    if (element(field).selectedIndex < 0) element(field).value = BLANK[field];
  }
  element("output").open ||= Boolean(question.first || question.second || question.line || question.largest);
  element("effort").parentElement.hidden = !question.effort;
  arrange();
}

/** Shows the fields and the hints of the chosen game. */
function arrange() {
  const { game, rule } = read();
  if (game === "rule") element("game").value = [...OFFERS].find(([, ready]) => ready.rule === rule)?.[0] ?? "rule";
  const { argument, hint } = offer();
  const isRule = game === "rule";
  for (const [field, isShown] of Object.entries({ argument, rule: isRule, values: isRule, ending: !isRule })) {
    element(field).parentElement.hidden = !isShown;
  }
  element("rule").rows = Math.min(Math.max(rule.split("\n").length + 1, 5), 20);
  element("argument").labels[0].textContent = argument?.[0];
  element("argument-hint").textContent = argument?.[2];
  element("game-hint").textContent = isRule
    ? "A Python function from a position to the positions that one move can leave."
    : `A move: ${moves.get(game)}.`;
  element("heaps-hint").textContent =
    hint ??
    (isRule
      ? "The rule's numbers. For a rule of one heap, any number of heaps."
      : "One or more heaps, such as 7 12 1e18.");
}

/** @param {import("./stonegames.mjs").GameInfo[]} catalogue */
export function offerGames(catalogue) {
  for (const { name, rule } of catalogue) {
    // The other fields say what the position, the ending and the amounts may be.
    const move = rule.replace(/^two \w+: /, "").replace(/[;:(].*/, "");
    moves.set(name, move.trim().replace("SET", "the set").replace("K", "k"));
  }
  for (const [label, games] of Object.entries(GROUPS)) {
    const group = Object.assign(document.createElement("optgroup"), { label });
    group.append(...Object.entries(games).map(([name, { title }]) => new Option(title, name)));
    element("game").append(group);
  }
}

/** Fills the fields from the address. */
export function load() {
  const given = new URLSearchParams(location.hash.slice(1));
  const game = given.get("game") ?? "";
  example = exampleOf(OFFERS.has(game) ? game : BLANK.game);
  const question = { ...example };
  for (const field of FIELDS) question[field] = given.get(field) ?? question[field];
  // A field that is hidden in this game must not bear on it.
  write({ ...question, game: example.game, ...(example.rule ? {} : { rule: "", values: "" }) });
  example = exampleOf(element("game").value);
  editing = undefined;
}

/**
 * Puts the question in the address. Edits of one field in a row make one entry of the history.
 * @param {string} [field] The field that is still being typed in.
 */
export function save(field) {
  const question = read();
  const usual = exampleOf(question.game);
  const isSaid = (/** @type {keyof Question} */ name) =>
    name === "game" || question[name] !== BLANK[name] || question[name] !== usual[name];
  const hash = `#${new URLSearchParams(FIELDS.filter(isSaid).map((name) => [name, question[name]]))}`;
  if (hash !== location.hash) history[editing ? "replaceState" : "pushState"](null, "", hash);
  editing = field;
}

/**
 * Follows an edit of a field. Another game brings its example, but what the user has typed stays.
 * @param {string} field
 */
export function edited(field) {
  if (field !== editing) editing = undefined;
  if (field !== "game") return field === "rule" ? arrange() : undefined;
  const [typed, old] = [read(), example];
  example = exampleOf(element("game").value);
  const question = { ...typed, ...example };
  for (const kept of /** @type {const} */ (["heaps", "format", "language", "first", "second", "line"])) {
    if (typed[kept] !== old[kept]) question[kept] = typed[kept];
  }
  write(question);
}

/**
 * Sets a field as if the user had typed it.
 * @param {keyof Question} field
 * @param {string} value
 */
export function set(field, value) {
  write({ ...read(), [field]: value });
  editing = undefined;
  element(field).dispatchEvent(new Event("change", { bubbles: true }));
}

/** A button that brings back the example's position, unless that is the one in the field. */
export function exampleButton() {
  const { heaps } = example;
  return heaps === read().heaps ? "" : button(`Use ${heaps}`, () => set("heaps", heaps));
}
