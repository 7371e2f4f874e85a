// Wraps a user's rule or monitor in the form that the backend calls.
"use strict";

const { failure, keepRuleException } = require("./errors.js");
const { backend } = require("./loader.js");
const { toBigInts } = require("./results.js");
const { describe, isList, requireFunction, toPosition } = require("./values.js");

/** @import { MonitorHook, RuleHook } from "./backend.js" */
/** @import { Role } from "./values.js" */

const HEAPS_SHOWN = 20;

/** A constructor that returns its argument lets a subclass put a private field on any object. */
class Unchanged {
  /** @param {object} object */
  constructor(object) {
    return object;
  }
}

/** Marks the iterators that any rule has been read from. A WeakSet would slow a short generator by a third. */
class UsedIterator extends Unchanged {
  #used = true;

  /** @param {object} iterator */
  static mark(iterator) {
    if (Object.isExtensible(iterator) && !UsedIterator.has(iterator)) new UsedIterator(iterator);
  }

  /** @param {object} iterator */
  static has(iterator) {
    return #used in iterator && iterator.#used;
  }
}

/** @param {bigint | bigint[]} state */
function nameState(state) {
  if (typeof state === "bigint") return `heap ${state}`;
  return `position [${state.slice(0, HEAPS_SHOWN).join(", ")}${state.length > HEAPS_SHOWN ? ", ..." : ""}]`;
}

/**
 * Whether this is a generator or another of the language's own iterators, which cannot start
 * again. Throws if it has been read before, since it would now list too little.
 * @param {any} list
 * @param {bigint | bigint[]} state
 * @returns {list is object}
 */
function isUnusedIterator(list, state) {
  if (typeof list?.next !== "function" || !/Generator|Iterator/.test(list[Symbol.toStringTag])) return false;
  if (!UsedIterator.has(list)) return true;
  throw failure(
    "INVALID_GAME",
    `the rule for ${nameState(state)} gave an iterator that it had given before, and an iterator can be read only once; ` +
      "do not cache a generator: remove the cache, or cache an Array",
  );
}

/**
 * The options of a generator. Throws if it ends with `return value`, since a loop drops that value.
 * @param {Iterable<unknown>} generator
 * @param {bigint | bigint[]} state
 * @returns {Generator<unknown>}
 */
function* refusingReturn(generator, state) {
  const returned = yield* generator;
  if (returned === undefined || returned === null || returned.length === 0) return;
  throw failure(
    "INVALID_GAME",
    `the rule for ${nameState(state)} is a generator, so JavaScript drops the value after its \`return\`; ` +
      "yield each option instead, as in `yield* [0]`, and then use a bare `return`",
  );
}

/**
 * @param {(state: any) => unknown} rule
 * @param {bigint | bigint[]} state
 */
function offerOptions(rule, state) {
  // The rule may change its array, and a message must still name the state that it was given.
  const options = rule(typeof state === "bigint" ? state : state.slice());
  if (!isList(options)) {
    throw new TypeError(`the rule must return an iterable for ${nameState(state)}, not ${describe(options)}`);
  }
  /** @type {Role} */
  const role = {
    name: { toString: () => `a heap that the rule yields for ${nameState(state)}` },
    code: "INVALID_POSITION",
  };
  // An iterator is used up only if it gives something: an empty one may be shared.
  let unused = isUnusedIterator(options, state);
  const isGenerator = unused && Reflect.get(options, Symbol.toStringTag) === "Generator";
  for (const option of isGenerator ? refusingReturn(options, state) : options) {
    if (unused) UsedIterator.mark(options);
    unused = false;
    const isIterator = typeof option === "object" && isUnusedIterator(option, state);
    const heaps = toPosition(option, role);
    if (isIterator && typeof heaps !== "bigint" && heaps.length > 0) UsedIterator.mark(option);
    if (!backend.offer(heaps)) break;
  }
}

/**
 * @param {(state: any) => unknown} rule
 * @returns {RuleHook}
 */
function ruleHook(rule) {
  requireFunction(rule, "the rule");
  return (given) => {
    try {
      offerOptions(rule, typeof given === "bigint" ? given : toBigInts(given));
      return true;
    } catch (error) {
      keepRuleException(error);
      return false;
    }
  };
}

/**
 * @param {import("../stonegames.js").Monitor} monitor
 * @returns {MonitorHook}
 */
function monitorHook(monitor) {
  requireFunction(monitor, "the monitor");
  return (counts) => monitor({ done: Number(counts[0]), total: Number(counts[1]) }) !== false;
}

module.exports = { monitorHook, ruleHook };
