// The package's entry, documented in node/stonegames.d.ts.
// Each export is spelt out as `exports.name`, which is how `import` finds the names of a CommonJS file.
"use strict";

const { Game } = require("./game.js");
const { Conjecture, guess } = require("./guess.js");
const { backend } = require("./loader.js");
const { Move } = require("./move.js");
const { playground } = require("./playground.js");
const { batchWinners, toBigInts, toText } = require("./results.js");
const { Task } = require("./task.js");
const { HEAP, borrowWords, toBytes, requireString, toWord, toWords, typedKind } = require("./values.js");

/** @import * as api from "../stonegames.js" */

/** @type {import("./values.js").Role} */
const K = { name: "k", code: "INVALID_GAME" };

/** @param {api.Integer} n */
function primeFirstWins(n) {
  return backend.primeFirstWins(toWord(n, HEAP));
}

/** @param {api.Integer} n */
function divisorFirstWins(n) {
  return backend.divisorFirstWins(toWord(n, HEAP));
}

/**
 * @param {api.Integer} n
 * @param {api.Integer} k
 */
function oneTwoKFirstWins(n, k) {
  return backend.oneTwoKFirstWins(toWord(n, HEAP), toWord(k, K));
}

/**
 * @param {Iterable<api.Integer>} ns
 * @param {Iterable<api.Integer>} ks
 */
function oneTwoKFirstWinsEach(ns, ks) {
  // Reading any other kind of `ks` may run code that changes `ns`.
  const heaps = typedKind(ks) ? borrowWords(ns, HEAP) : toWords(ns, HEAP);
  const takes = borrowWords(ks, K);
  return batchWinners(ns, heaps.length, (wins) => backend.oneTwoKFirstWinsEach(heaps, takes, wins));
}

/**
 * @param {api.Problem} problem
 * @param {string | Uint8Array} text
 */
function judge(problem, text) {
  return toText(backend.judge(requireString(problem, "the problem"), toBytes(text)));
}

/** @param {string} text */
function readHeaps(text) {
  return toBigInts(backend.readHeaps(requireString(text, "the text")));
}

function games() {
  const rows = backend
    .games()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map(([name, args, rule]) => ({ name, arguments: args, rule }));
}

exports.Conjecture = Conjecture;
exports.Game = Game;
exports.Move = Move;
exports.Task = Task;
exports.divisorFirstWins = divisorFirstWins;
exports.games = games;
exports.guess = guess;
exports.judge = judge;
exports.oneTwoKFirstWins = oneTwoKFirstWins;
exports.oneTwoKFirstWinsEach = oneTwoKFirstWinsEach;
exports.playground = playground;
exports.primeFirstWins = primeFirstWins;
exports.readHeaps = readHeaps;
