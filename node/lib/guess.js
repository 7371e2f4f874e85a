// `guess` and the Conjecture class. node/stonegames.d.ts documents them.
"use strict";

const { failure } = require("./errors.js");
const { Game, partsOfGame } = require("./game.js");
const { backend } = require("./loader.js");
const {
  HEAP,
  describe,
  isList,
  namedOptions,
  requireString,
  toPosition,
  toWord,
  toWords,
  typedKind,
} = require("./values.js");

/** @import * as api from "../stonegames.js" */
/** @import * as held from "./backend.js" */
/** @import { Role } from "./values.js" */

/** @type {Role} */
const GRUNDY_VALUE = { name: "a Grundy value", code: "INVALID_INPUT" };

/** Only this file can pass it to the constructor. */
const FROM_GUESS = Symbol();

/** @type {(conjecture: Conjecture) => held.Handle<held.HeldConjecture>} */
let handleOfConjecture;

/** @implements {api.Conjecture} */
class Conjecture {
  #handle;

  static {
    handleOfConjecture = (conjecture) => conjecture.#handle;
  }

  /**
   * @param {symbol} origin
   * @param {held.Handle<held.HeldConjecture>} handle
   */
  constructor(origin, handle) {
    if (origin !== FROM_GUESS) throw new TypeError("a Conjecture comes only from guess");
    const [text, formula, proved, checked] = backend.conjectureFields(handle);
    this.#handle = handle;
    this.text = text;
    this.formula = formula;
    this.proved = proved === "true";
    this.checked = Number(checked);
    Object.freeze(this);
  }

  /** @param {api.Position} position */
  firstWins(position) {
    return backend.conjectureFirstWins(this.#handle, toPosition(position));
  }

  /** @param {api.Position} position */
  grundy(position) {
    return backend.conjectureGrundy(this.#handle, toPosition(position));
  }

  toString() {
    return this.text;
  }
}

/**
 * The heaps of each position, led by their number.
 * @param {Iterable<unknown>} positions
 */
function* packed(positions) {
  let index = 0;
  /** @type {Role} */
  const role = { name: { toString: () => `a heap of the position at index ${index}` }, code: HEAP.code };
  for (const position of positions) {
    const heaps = toPosition(position, role);
    const list = typeof heaps === "bigint" ? [heaps] : heaps;
    yield list.length;
    yield* list;
    index++;
  }
}

/**
 * The answers as numbers, and whether they were booleans.
 * @param {Iterable<unknown>} answers
 * @param {boolean} grundy The user has said that they are Grundy values.
 */
function readAnswers(answers, grundy) {
  /** @type {boolean | undefined} */
  let ofWinners;
  function* numbers() {
    let index = 0;
    for (const answer of answers) {
      ofWinners ??= typeof answer === "boolean";
      if (ofWinners !== (typeof answer === "boolean")) {
        throw new TypeError(
          `index ${index}: the answers must be all booleans or all integers, not ${describe(answer)}`,
        );
      }
      yield ofWinners ? Number(answer) : toWord(answer, GRUNDY_VALUE, index);
      index++;
    }
  }
  const words = toWords(typedKind(answers) ? answers : numbers(), GRUNDY_VALUE);
  if (grundy && ofWinners) throw new TypeError("with `grundy: true` the answers must be integers, not booleans");
  // This is also how `firstWinsEach` gives the winners of a typed array.
  if (!grundy && typedKind(answers) === "Uint8Array" && words.length > 0 && words.every((word) => word < 2n)) {
    throw failure(
      "INVALID_INPUT",
      "a Uint8Array of ones and zeros may hold winners or Grundy values; " +
        "pass Array.from(answers, Boolean) for winners, or { grundy: true } for values",
    );
  }
  return { words, ofWinners: ofWinners ?? false };
}

/** @param {unknown} game */
function ofGame(game) {
  if (typeof game === "string") return backend.guessSpec(requireString(game, "the spec"));
  if (!(game instanceof Game)) {
    throw new TypeError(`guess takes a Game or a spec, or else positions and their answers, not ${describe(game)}`);
  }
  const { handle, hooks } = partsOfGame(game);
  return backend.guessGame(handle, hooks);
}

/**
 * @param {unknown} positions
 * @param {unknown} answers
 * @param {api.GuessOptions} [options]
 */
function ofExamples(positions, answers, options) {
  const [grundy = false, unordered = false] = namedOptions(options, "grundy", "unordered");
  if (typeof options === "boolean" || typeof grundy !== "boolean" || typeof unordered !== "boolean") {
    throw new TypeError("the options must be an object of booleans, such as { unordered: true }");
  }
  if (!isList(positions)) throw new TypeError(`the positions must be a list, not ${describe(positions)}`);
  if (!isList(answers)) throw new TypeError(`the answers must be a list, not ${describe(answers)}`);
  const heaps = toWords(packed(positions), HEAP);
  const { words, ofWinners } = readAnswers(answers, grundy);
  return backend.guess(heaps, words, ofWinners, grundy, unordered);
}

/**
 * @param {string | api.Game | Iterable<api.Position>} subject
 * @param {Iterable<boolean> | Iterable<api.Integer>} [answers]
 * @param {api.GuessOptions} [options]
 */
function guess(subject, answers, options) {
  const isGame = answers === undefined && options === undefined;
  const handle = isGame ? ofGame(subject) : ofExamples(subject, answers, options);
  return handle ? new Conjecture(FROM_GUESS, handle) : null;
}

module.exports = { Conjecture, guess, handleOfConjecture };
