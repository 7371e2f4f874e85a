// The Game class. node/stonegames.d.ts documents its methods.
"use strict";

const { allocating } = require("./errors.js");
const { monitorHook, ruleHook } = require("./hooks.js");
const { backend } = require("./loader.js");
const { unpackMoves } = require("./move.js");
const { batchWinners, toBigInts, toPeriod, toProof, toText } = require("./results.js");
const { HEAP, borrowWords, toCount, toPosition, requireString, toWords, typedKind } = require("./values.js");

/** @import * as api from "../stonegames.js" */
/** @import { Handle, HeldGame, Hooks } from "./backend.js" */

/** @type {import("./values.js").Role} */
const ARGUMENT = { name: "an argument", code: "INVALID_GAME" };

/** What a game is made of. Passing one to the constructor is how this file makes its own games. */
class Parts {
  /**
   * @param {Handle<HeldGame>} handle
   * @param {Hooks} hooks
   */
  constructor(handle, hooks) {
    this.handle = handle;
    this.hooks = hooks;
  }
}

/**
 * @param {boolean} ofHeap
 * @param {(state: any) => unknown} rule
 * @param {string} options
 */
function fromRule(ofHeap, rule, options) {
  const hook = ruleHook(rule);
  return new Game(new Parts(backend.newRuleGame(ofHeap, requireString(options, "the options")), [hook, undefined]));
}

/** @type {(game: Game) => Parts} */
let partsOfGame;

/** @implements {api.Game} */
class Game {
  #handle;
  /** @type {Hooks} */
  #hooks;

  static {
    partsOfGame = (game) => new Parts(game.#handle, game.#hooks);
  }

  /**
   * @param {string | Parts} spec
   * @param {Iterable<api.Integer>} [args]
   */
  constructor(spec, args = []) {
    const made = spec instanceof Parts;
    this.#handle = made ? spec.handle : backend.newGame(requireString(spec, "the spec"), toWords(args, ARGUMENT));
    this.#hooks = made ? spec.hooks : [undefined, undefined];
  }

  /** @param {api.HeapRule} rule */
  static fromHeapRule(rule, options = "") {
    return fromRule(true, rule, options);
  }

  /** @param {api.PositionRule} rule */
  static fromPositionRule(rule, options = "") {
    return fromRule(false, rule, options);
  }

  /**
   * @param {api.Monitor} monitor
   * @returns {Game}
   */
  withMonitor(monitor) {
    return new Game(new Parts(backend.withMonitor(this.#handle), [this.#hooks[0], monitorHook(monitor)]));
  }

  /** @param {api.Position} position */
  outcome(position) {
    return /** @type {api.Outcome} */ (backend.outcome(this.#handle, this.#hooks, toPosition(position)));
  }

  /** @param {api.Position} position */
  score(position) {
    return BigInt(backend.score(this.#handle, this.#hooks, toPosition(position)));
  }

  /** @param {api.Position} position */
  firstWins(position) {
    return backend.firstWins(this.#handle, this.#hooks, toPosition(position));
  }

  /** @param {api.Position} position */
  grundy(position) {
    return backend.grundy(this.#handle, this.#hooks, toPosition(position));
  }

  /** @param {api.Position} position */
  gameLength(position) {
    return backend.gameLength(this.#handle, this.#hooks, toPosition(position));
  }

  /**
   * A rule or monitor could change or detach the user's array while the backend reads it.
   * @param {unknown} heaps
   */
  #batch(heaps) {
    return this.#hooks.some(Boolean) ? toWords(heaps, HEAP) : borrowWords(heaps, HEAP);
  }

  /** @param {Iterable<api.Integer>} heaps */
  firstWinsEach(heaps) {
    const words = this.#batch(heaps);
    return batchWinners(heaps, words.length, (wins) => backend.firstWinsEach(this.#handle, this.#hooks, words, wins));
  }

  /**
   * @param {Iterable<api.Integer>} heaps
   * @returns {any} As the declared overloads say.
   */
  grundyEach(heaps) {
    const words = this.#batch(heaps);
    const values = allocating(() => new BigUint64Array(words.length));
    backend.grundyEach(this.#handle, this.#hooks, words, values);
    return typedKind(heaps) ? values : toBigInts(values);
  }

  /**
   * @param {api.Position} position
   * @param {api.Limit} [limit]
   */
  moves(position, limit) {
    return unpackMoves(backend.moves(this.#handle, this.#hooks, toPosition(position), toCount(limit, "limit")));
  }

  /**
   * @param {api.Position} position
   * @param {api.Limit} [limit]
   */
  winningMoves(position, limit) {
    return unpackMoves(backend.winningMoves(this.#handle, this.#hooks, toPosition(position), toCount(limit, "limit")));
  }

  /** @param {api.Position} position */
  winningMove(position) {
    return unpackMoves(backend.winningMove(this.#handle, this.#hooks, toPosition(position))).at(0) ?? null;
  }

  /** @param {api.Position} position */
  bestMove(position) {
    return unpackMoves(backend.bestMove(this.#handle, this.#hooks, toPosition(position))).at(0) ?? null;
  }

  /**
   * @param {api.Position} position
   * @param {api.Position} next
   */
  checkMove(position, next) {
    const from = toPosition(position);
    let to;
    try {
      to = toPosition(next);
    } catch (error) {
      // A `next` that is out of range goes to the backend as undefined.
      if (!(error instanceof RangeError && Reflect.get(error, "code") === HEAP.code)) throw error;
    }
    return /** @type {api.Verdict} */ (backend.checkMove(this.#handle, this.#hooks, from, to));
  }

  grundyPeriod() {
    return toPeriod(backend.grundyPeriod(this.#handle, this.#hooks));
  }

  outcomePeriod() {
    return toPeriod(backend.outcomePeriod(this.#handle, this.#hooks));
  }

  /** @param {api.Integer | { heaps?: api.Integer }} [heaps] */
  explain(heaps) {
    const lines = toText(backend.explain(this.#handle, this.#hooks, toCount(heaps, "heaps")));
    return { text: lines.slice(lines.indexOf("\n") + 1), proved: lines.startsWith("true") };
  }

  /** @param {string} formula */
  prove(formula) {
    return toProof(backend.prove(this.#handle, this.#hooks, requireString(formula, "the formula")));
  }

  /** @param {api.Language | "cpp-header"} language */
  export(language) {
    return backend.exportSource(this.#handle, this.#hooks, requireString(language, "the language"));
  }

  toString() {
    return toText(backend.spec(this.#handle));
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return #handle in this ? `Game(${JSON.stringify(this.toString())})` : this;
  }
}

module.exports = { Game, partsOfGame };
