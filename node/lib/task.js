// The Task class. node/stonegames.d.ts documents it.
"use strict";

const { Game, partsOfGame } = require("./game.js");
const { Conjecture, handleOfConjecture } = require("./guess.js");
const { backend } = require("./loader.js");
const { toText } = require("./results.js");
const { describe, namedOptions, toBytes, toCount, requireString } = require("./values.js");

/** @import * as api from "../stonegames.js" */

/** @param {unknown} words */
function toAnswerWords(words) {
  if (!Array.isArray(words) || words.length < 2 || words.length > 3) {
    throw new TypeError(
      `the words must be an Array of two strings, such as ["first", "second"], or a third for a draw`,
    );
  }
  return Array.from(words, (word) => requireString(word, "a word"));
}

/** @type {(value: unknown, name: string) => string | undefined} */
const optionalString = (value, name) =>
  value === undefined || value === null ? undefined : requireString(value, name);

/** @implements {api.Task} */
class Task {
  #handle;
  /** @type {import("./backend.js").Hooks} */
  #hooks = [undefined, undefined];

  /**
   * @param {string | api.Game | api.Conjecture} game
   * @param {string | null} [format]
   * @param {readonly string[] | api.TaskOptions} [options]
   */
  constructor(game, format, options) {
    const [words, line] = namedOptions(options, "words", "line");
    const rest = /** @type {const} */ ([
      optionalString(format, "the format"),
      toAnswerWords(words ?? ["Alice", "Bob"]),
      optionalString(line, "the line"),
    ]);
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
