// The card in which the user plays. It keeps only the user's moves, from which the library replays the game.
import { Card } from "./card.mjs";
import { button, drawHeap, element, hint, make, prose } from "./draw.mjs";

/** The moves of the log that stay in view, and the heaps that are drawn. */
const MOVES_SHOWN = 4;
const HEAPS_SHOWN = 8;

/**
 * @param {(names: string[], count: number) => string[]} labelsOf
 * @param {(card: Card, fault: import("./card.mjs").Fault) => void} showFault
 */
export function playCard(labelsOf, showFault) {
  let question = {};
  let personStarts = true;
  /** @type {string[]} */
  let turns = [];
  /** Whether the last move was made with a button, which the next position will replace. */
  let wantsFocus = false;
  /** Whether the last of the turns has yet to be accepted. */
  let isOnTrial = false;

  const replay = () => card.ask({ ...question, personStarts, turns });

  /** @param {string} next */
  function move(next) {
    if (card.section.ariaBusy === "true") return;
    [turns, isOnTrial] = [[...turns, next], true];
    element("turn-error").replaceChildren();
    replay();
  }

  /** @param {any} played */
  function draw({ log, heaps, facts, result, choices, hasMore }) {
    /** @param {number | null} index */
    const buttonsOf = (index) => {
      const own = choices.filter((/** @type {any} */ { heap }) => heap === index);
      const buttons = own.map((/** @type {any} */ { words, next }) =>
        button(words.replaceAll(/ stones?/g, ""), () => {
          wantsFocus = true;
          move(next);
        }),
      );
      const ariaLabel = index === null ? "Your moves" : `Your moves in heap ${index + 1}`;
      return own.length > 0 ? make("div", { className: "choices", role: "group", ariaLabel }, ...buttons) : "";
    };
    const lines = make("div", { className: "log" }, ...prose(log.slice(-MOVES_SHOWN).join("\n")));
    const state = make("p", { className: "state", tabIndex: -1 }, result || "Your move.");
    card.add(log.length > 0 ? lines : "", state);
    for (const [index, label] of labelsOf(facts.names, heaps.length).slice(0, HEAPS_SHOWN).entries()) {
      card.add(drawHeap(label, heaps[index]), buttonsOf(index));
    }
    card.add(heaps.length > HEAPS_SHOWN ? hint(`In all: ${heaps.join(" ")}`) : "", buttonsOf(null));
    card.add(hasMore ? hint("There are more moves than these.") : "");
    if (isOnTrial) element("next").value = "";
    if (wantsFocus) state.focus({ preventScroll: true });
    wantsFocus = isOnTrial = false;
    element("turn").hidden = Boolean(result);
    element("play-controls").hidden = false;
    element("undo").disabled = turns.length === 0;
  }

  const card = new Card("play", draw, (fault) => {
    if (!isOnTrial || fault.code === "STOPPED") return showFault(card, fault);
    [turns, isOnTrial] = [turns.slice(0, -1), false];
    element("turn-error").replaceChildren(...prose(fault.message));
    replay();
  });

  /** @type {(starts: boolean, kept: string[]) => void} */
  function goBack(starts, kept) {
    [personStarts, turns, isOnTrial] = [starts, kept, false];
    element("turn-error").replaceChildren();
    replay();
  }

  element("turn").addEventListener("submit", () => move(element("next").value));
  element("undo").addEventListener("click", () => goBack(personStarts, turns.slice(0, -1)));
  element("play-first").addEventListener("click", () => goBack(true, []));
  element("play-second").addEventListener("click", () => goBack(false, []));

  return {
    card,
    /** @param {object} asked */
    start(asked) {
      question = asked;
      goBack(true, []);
    },
    clear() {
      card.expect();
      element("turn").hidden = element("play-controls").hidden = true;
    },
  };
}
