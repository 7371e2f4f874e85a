// Joins the question to the cards that answer it. All solving is in the workers.
import { Card } from "./card.mjs";
import { badge, button, drawPicture, drawTable, element, hint, make, prose, slip, winner } from "./draw.mjs";
import { playCard } from "./play.mjs";
import * as question from "./question.mjs";

/** @import { Fault } from "./card.mjs" */

/** The pause in typing after which the question is asked. */
const PAUSE_MS = 300;
const NUMBERS_SHOWN = 12;

/** @type {(heaps: string) => void} */
const choose = (heaps) => question.set("heaps", heaps);

/**
 * What to call each number of a position.
 * @param {string[]} names
 * @param {number} count
 */
function labelsOf(names, count) {
  const { label, rule } = question.offer();
  if (rule && names.length === count) return names;
  return Array.from({ length: count }, (_, index) => label?.(index) ?? (count === 1 ? "Heap" : `Heap ${index + 1}`));
}

/**
 * A fault in the page's terms: heaps count from 1, and effort has a button.
 * @param {Fault} fault
 */
function faultInWords({ message }) {
  const effort = /effort=(\d+) to allow more/.exec(message)?.[1] ?? (/a higher effort=N/.test(message) && "10");
  const text = message
    .replace(/^index (\d+):/, (_, index) => `heap ${Number(index) + 1}:`)
    .replace(/; (add an option such as effort=\d+ to allow more|a higher effort=N takes it further)/, "")
    .replace(/effort=(\d+)/, "an effort of $1");
  return [...slip(text), effort ? button(`Raise the effort to ${effort}`, () => question.set("effort", effort)) : ""];
}

/** @type {(card: Card, fault: Fault) => void} A fault of a field is shown once, at that field. */
function showFault(card, fault) {
  if (fault.field && card.result.hasChildNodes()) return;
  if (fault.field) card.add(hint("This waits for a game and a position that can be read."));
  else card.add(make("div", { className: fault.code === "STOPPED" ? "hint" : "error" }, ...faultInWords(fault)));
}

/** @type {(text: string, kind?: string) => void} */
function showVerdict(text, kind = "") {
  element("verdict").className = kind;
  element("winner").textContent = text;
  for (const id of ["position", "move", "game-error", "heaps-error"]) element(id).replaceChildren();
}

/** @param {any} part */
function showAnswer({ catalogue, outcome, heaps, score, facts, move, reason }) {
  if (catalogue) return begin(catalogue);
  if (reason) return answer.add(...prose(reason));
  if (heaps) {
    const { argument, values, ending, game } = question.read();
    const { title, argument: [label] = [] } = question.offer();
    const shown = `${heaps.slice(0, NUMBERS_SHOWN).join(" ") || "the start"}${heaps.length > NUMBERS_SHOWN ? " …" : ""}`;
    const setting = [
      title,
      label && `${label.toLowerCase()} = ${argument}`,
      values,
      game !== "rule" && ending === "misere" && "no move wins",
    ];
    showVerdict(winner(outcome) + (score ? ` by ${score < 0 ? -score : score}` : ""), outcome);
    element("position").append(`from ${shown} `, make("small", {}, `(${setting.filter(Boolean).join("; ")})`));
    return play.start(requests().answer);
  }
  const end = { win: "she wins", loss: "she loses", draw: "no one scores" }[/** @type {string} */ (outcome)];
  if (move === null) element("move").textContent = `Alice has no move, so ${end}.`;
  else if (outcome === "win") element("move").textContent = `Winning move: ${move}`;
  else if (outcome === "draw" || facts.values === "score") element("move").textContent = `Best move: ${move}`;
  else element("move").textContent = "Every move of Alice's loses.";
}

/** @param {Fault} fault */
function refuseAnswer(fault) {
  if (element("position").hasChildNodes())
    return answer.add(make("div", { className: "hint" }, ...faultInWords(fault)));
  const field = fault.field ?? { INVALID_POSITION: "heaps", INVALID_GAME: "game" }[fault.code ?? ""];
  const headline = { STOPPED: "Stopped", NOT_LOADED: "Not loaded", LIMIT_EXCEEDED: "Out of reach" }[fault.code ?? ""];
  showVerdict(headline ?? "No answer");
  if (field) {
    element("move").textContent = `See the note under the ${field === "game" ? "game" : "position"}.`;
    element(`${field}-error`).append(...faultInWords(fault), field === "heaps" ? question.exampleButton() : "");
  } else {
    element("move").textContent = fault.code === "NOT_LOADED" ? fault.message : "See “Why”.";
  }
  showFault(answer, { ...fault, field });
  play.card.result.replaceChildren(hint("This waits for the answer."));
  play.card.settle();
}

/** @param {any} part */
function showPattern(part) {
  const drawn = part.rows
    ? drawTable(part, choose)
    : drawPicture(part, labelsOf(part.names, 2 + part.others.length), choose);
  pattern.result.replaceChildren(...drawn);
}

/** @param {{ text: string, proved: boolean, title?: string, formula?: string }} part */
function showExplanation({ text, proved, title, formula }) {
  const unproved = /^Conjecture/m.test(text) ? "Conjecture, not proved" : "Not proved";
  explanation.add(make("h3", {}, proved ? badge("Proved", "good") : badge(unproved, "open"), title ?? ""));
  explanation.add(formula ? make("pre", { className: "slip" }, formula) : "", ...prose(text));
}

/** @param {{ text: string, proved: boolean, counterexample: bigint[] | null, isPosition: boolean }} part */
function showProof({ text, proved, counterexample, isPosition }) {
  const unproved = counterexample ? badge("Wrong", "bad") : badge("Undecided", "open");
  proof.add(make("h3", {}, proved ? badge("Proved", "good") : unproved), ...prose(text));
  const heaps = counterexample?.join(" ");
  if (heaps && isPosition) proof.add(button(`Look at ${heaps}`, () => choose(heaps)));
}

/** @param {string} source */
function showProgram(source) {
  const code = make("pre", { className: "source", tabIndex: 0, role: "region", ariaLabel: "The program" }, source);
  const copy = button("Copy the program", async () => {
    try {
      await navigator.clipboard.writeText(source);
      copy.textContent = "Copied";
    } catch {
      // A page that is not served securely has no clipboard.
      getSelection()?.selectAllChildren(code);
      copy.textContent = "Selected: now copy it";
    }
  });
  copy.className = "primary";
  program.add(code, copy);
}

/** @param {Fault} fault */
function refuseProgram(fault) {
  const message = fault.message
    .replaceAll(/up_to \(--up-to N\)/g, "a largest heap N")
    .replaceAll(/up_to=(\d+) \(--up-to \d+\)/g, "a largest heap of $1");
  element("output").open ||= message !== fault.message;
  showFault(program, { ...fault, message });
}

/** @type {Card} */
const answer = new Card("answer", showAnswer, refuseAnswer);
/** @type {Card} */
const pattern = new Card("pattern", showPattern, (fault) => showFault(pattern, fault));
/** @type {Card} */
const explanation = new Card("explanation", showExplanation, (fault) => showFault(explanation, fault));
/** @type {Card} */
const proof = new Card("proof", showProof, (fault) => showFault(proof, fault));
/** @type {Card} */
const program = new Card("program", showProgram, refuseProgram);
const play = playCard(labelsOf, showFault);

/** What each card depends on, so that an edit restarts no other card. */
function requests() {
  const { game, argument, rule, values, ending, effort, heaps, formula, ...output } = question.read();
  const played = { game, argument, rule, values, ending, effort };
  return {
    answer: { ...played, heaps },
    pattern: { ...played, heaps },
    explanation: played,
    proof: { ...played, formula },
    program: { ...played, ...output },
  };
}

const cards = /** @type {const} */ ([
  ["answer", answer],
  ["pattern", pattern],
  ["explanation", explanation],
  ["proof", proof],
  ["program", program],
]);
/** @type {string | undefined} The request whose winner is on show or on its way, as JSON. */
let solving;

/** Takes away at once whatever the question has outdated. */
function clearOutdated() {
  const wanted = requests();
  for (const [name, card] of cards) card.expect(wanted[name]);
  if (JSON.stringify(wanted.answer) === solving) return;
  solving = JSON.stringify(wanted.answer);
  showVerdict("Thinking…");
  play.clear();
}

function ask() {
  clearOutdated();
  const wanted = requests();
  element("formula").placeholder = question.offer().format.endsWith("a b") ? "a != b" : "n % 4 != 0";
  for (const [name, card] of cards) {
    if (card === proof && !wanted.proof.formula.trim()) card.settle();
    else card.ask(wanted[name]);
  }
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pause;

/** @param {Event} event */
function onEdit({ type, target }) {
  const field = /** @type {HTMLElement} */ (target).id;
  if (!(field in question.read())) return;
  clearTimeout(pause);
  if (type === "input" && target instanceof HTMLSelectElement) return;
  question.edited(field);
  if (type === "change") return settle();
  clearOutdated();
  pause = setTimeout(settle, PAUSE_MS, field);
}

/** @param {string} [field] The field that is still being typed in. */
function settle(field) {
  question.save(field);
  ask();
}

/** @param {import("./stonegames.mjs").GameInfo[]} catalogue */
function begin(catalogue) {
  question.offerGames(catalogue);
  element("question").inert = element("cards").inert = false;
  const follow = () => {
    clearTimeout(pause);
    question.load();
    ask();
  };
  addEventListener("input", onEdit);
  addEventListener("change", onEdit);
  addEventListener("popstate", follow);
  // The card is still at work on the catalogue, and would end its worker.
  answer.settle();
  follow();
}

addEventListener("submit", (event) => event.preventDefault());
answer.ask({}, "catalogue");
