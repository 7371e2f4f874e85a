// What examples/web needs beyond the package's interface. node/stonegames.d.ts documents it.
"use strict";

const { partsOfGame } = require("./game.js");
const { backend } = require("./loader.js");
const { toProof } = require("./results.js");
const { HEAP, requireString, toPosition, toWords } = require("./values.js");

/** @import * as api from "../stonegames.js" */

/** @type {(game: any) => [import("./backend.js").Handle<"game">, import("./backend.js").Hooks]} */
function held(game) {
  const { handle, hooks } = partsOfGame(game);
  return [handle, hooks];
}

/** @type {typeof api.playground} */
const playground = {
  facts(game) {
    const [values, isSum, ...names] = backend.facts(held(game)[0]);
    return { values: /** @type {any} */ (values), isSum: isSum === "true", names };
  },

  bestMove: (game, position) => backend.bestMoveInWords(...held(game), toPosition(position)) ?? null,

  reason: (game, position) => backend.reason(...held(game), toPosition(position)),

  prove: (spec, formula) =>
    toProof(backend.proveSpec(requireString(spec, "the spec"), requireString(formula, "the formula"))),

  play(game, start, personStarts, turns) {
    const packed = toWords(
      turns.flatMap((turn) => [turn.length, ...turn]),
      HEAP,
    );
    const [log, position, result, hasMore, ...rest] = backend.play(
      ...held(game),
      toPosition(start),
      personStarts,
      packed,
    );
    const choices = [];
    for (let at = 0; at < rest.length; at += 3) {
      choices.push({ heap: rest[at] ? Number(rest[at]) : null, words: rest[at + 1], next: rest[at + 2] });
    }
    return { log: log ? log.split("\n") : [], position, result, hasMore: hasMore === "true", choices };
  },
};

module.exports = { playground };
