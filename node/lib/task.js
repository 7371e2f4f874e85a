// The Task class. node/stonegames.d.ts documents it.
"use strict";

const { Game, partsOfGame } = require("./game.js");
const { Conjecture, handleOfConjecture } = require("./guess.js");
const { backend } = require("./loader.js");
const { toText } = require("./results.js");
const { describe, namedOptions, toBytes, toCount, requireString } = require("./values.js");

/** @import * as api from "../stonegames.js" */

/** @param {unknown} options */
function toAnswerWords(options) {
  const words = namedOptions(options, "words")[0] ?? ["Alice", "Bob"];
  if (!Array.isArray(words) || words.length !== 2) {
    throw new TypeError(`the words must be an Array of two strings, such as ["first", "second"]`);
  }
  return /** @type {const} */ ([requireString(words[0], "a word"), requireString(words[1], "a word")]);
}

/** @implements {api.Task} */
class Task {
  #handle;
  /** @type {import("./backend.js").Hooks} */
  #hooks = [undefined, undefined];

  /**
   * @param {string | api.Game | api.Conjecture} game
   * @param {string} format
   * @param {readonly string[] | { words?: readonly string[] }} [words]
   */
  constructor(game, format, words) {
    const rest = /** @type {const} */ ([requireString(format, "the format"), ...toAnswerWords(words)]);
    if (typeof game === "string") {
      this.#handle = backend.taskOfSpec(requireString(game, "the spec"), ...rest);
    } else if (game instanceof Game) {
      const { handle, hooks } = partsOfGame(game);
      this.#handle = backend.taskOfGame(handle, ...rest);
      this.#hooks = hooks;
    } else if (game instanceof Conjecture) {
      this.#handle = backend.taskOfConjecture(handleOfConjecture(game), ...rest);
    } else {
      throw new TypeError(`the game must be a spec, a Game or a Conjecture, not ${describe(game)}`);
    }
  }

  /** @param {string | Uint8Array} text */
  judge(text) {
    // A rule or monitor could change or detach the user's bytes while the backend reads them.
    return toText(backend.taskJudge(this.#handle, this.#hooks, toBytes(text, this.#hooks.some(Boolean))));
  }

  /**
   * @param {api.Language} language
   * @param {api.Integer | { upTo?: api.Integer }} [upTo]
   */
  export(language, upTo) {
    return backend.taskExport(
      this.#handle,
      this.#hooks,
      requireString(language, "the language"),
      toCount(upTo, "upTo"),
    );
  }
}

module.exports = { Task };
