// The package's errors.
"use strict";

/**
 * @param {import("../stonegames.js").ErrorCode} code
 * @param {string} message
 * @param {ErrorConstructor} [kind]
 */
function failure(code, message, kind = Error) {
  return Object.assign(new kind(message), { code });
}

/** @type {unknown} What a rule threw last. */
let ruleException;

/** @param {unknown} exception */
function keepRuleException(exception) {
  ruleException = exception;
}

/**
 * What a call throws when the backend has failed.
 * @param {any} code
 * @param {string} message
 */
function backendError(code, message) {
  const error = code === "RULE_THREW" ? ruleException : failure(code, message);
  ruleException = undefined;
  return error;
}

/** Only its wording tells a stack overflow from a want of memory. @param {unknown} error */
function isStackOverflow(error) {
  const text = String(error);
  return text.includes("call stack") || text.includes("too much recursion");
}

/**
 * Runs an allocation whose size depends on the input.
 * @template T
 * @param {() => T} allocate
 */
function allocating(allocate) {
  try {
    return allocate();
  } catch (cause) {
    if (isStackOverflow(cause)) throw cause;
    const error = failure("LIMIT_EXCEEDED", "JavaScript has no memory for a list or text this long; ask for less");
    throw Object.assign(error, { cause });
  }
}

module.exports = { allocating, backendError, failure, isStackOverflow, keepRuleException };
