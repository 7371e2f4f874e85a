// What the types of node/src are in JavaScript. tests/node/lint generates exports.d.ts, which uses them.

export type Backend = typeof import("./exports.js");

export type Handle<T> = { readonly handle: T };
export type HeldGame = "game";
export type HeldTask = "task";
export type HeldConjecture = "conjecture";

export type Word = bigint;
/** Only the addon takes a bigint, and only WebAssembly an Array. */
export type Words = bigint | bigint[] | BigUint64Array;
export type ByteOutput = Uint8Array;
export type WordOutput = BigUint64Array;
export type List<T> = T extends bigint ? BigUint64Array : Uint8Array;

/** A list that a hook may read only until it next calls the backend or the user. */
export type HookList = bigint[] | BigUint64Array;
/** Hands each option of a state to `offer`. False if the rule threw. */
export type RuleHook = (state: bigint | HookList) => boolean;
/** Takes the work done and its total. False cancels. */
export type MonitorHook = (counts: HookList) => boolean;
export type Hooks = readonly [rule: RuleHook | undefined, monitor: MonitorHook | undefined];
