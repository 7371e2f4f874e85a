// These let a project with an older `target` compile against the declarations.
/// <reference lib="es2015.iterable" />
/// <reference lib="es2020.bigint" />

/** A whole number from 0 to 2^64-1. Past 2^53-1 it must be a bigint. */
export type Integer = number | bigint;

/** One heap, or a list of heaps. A list is always one position, never a batch. */
export type Position = Integer | Iterable<Integer>;

/** Any typed array. Every element must be an {@link Integer}. */
export type TypedArray = ArrayBufferView & Iterable<Integer>;

/** The most moves to list: `{ limit: 10 }`, or just `10`. */
export type Limit = Integer | { limit?: Integer };

/** What a move is worth to the player who made it. */
export type Verdict = "winning" | "losing" | "illegal";

/** How perfect play ends for the player to move. */
export type Outcome = "win" | "loss" | "draw";

/** The contest formats that {@link judge} reads. */
export type Problem = "prime" | "divisor" | "one-two-k";

/** The languages of an exported program. */
export type Language = "cpp" | "java" | "python";

/** The `code` of an error. A value of the wrong type is a `TypeError`, with no code. */
export type ErrorCode =
  "INVALID_GAME" | "INVALID_POSITION" | "INVALID_INPUT" | "UNSUPPORTED" | "LIMIT_EXCEEDED" | "CANCELLED";

/** Gives what a heap can become, each a heap or a list of heaps. It must be pure. */
export type HeapRule = (heap: bigint) => Iterable<Position>;

/** Gives the positions that can follow one. It must be pure, but may change its argument. */
export type PositionRule = (position: bigint[]) => Iterable<Position>;

/** Called now and then during long work. Returning exactly `false` cancels it. */
export type Monitor = (progress: Progress) => unknown;

/** How far a call has got. Only the ratio of the two numbers has a meaning. */
export interface Progress {
  readonly done: number;
  readonly total: number;
}

/** Heap `n + period` has the value of heap `n` for every `n >= preperiod`. Both are the least such. */
export interface Period {
  readonly preperiod: bigint;
  readonly period: bigint;
}

export interface Explanation {
  /** Who wins and why. */
  readonly text: string;
  /** True only if the text settles every heap. */
  readonly proved: boolean;
}

/** What {@link Game.prove} found. With neither a proof nor a counterexample, the formula is undecided. */
export interface Proof {
  readonly text: string;
  readonly proved: boolean;
  /** A position at which the formula is wrong, as small as could be found. */
  readonly counterexample: readonly bigint[] | null;
}

/** What the examples of {@link guess} cannot show. */
export interface GuessOptions {
  /** The answers are Grundy values, even if all are 0 or 1, so a list of heaps is answered by their XOR. */
  grundy?: boolean;
  /** The order of a position's numbers does not matter. */
  unordered?: boolean;
}

/** What a task prints. */
export interface TaskOptions {
  /** For a win of the first player, of the second, and perhaps for a draw. By default `Alice`, `Bob` and `Draw`. */
  words?: readonly string[];
  /** The line of a case, such as `"Case #{i}: {winner}"`. The other fields are `{grundy}` and `{score}`. */
  line?: string;
}

export interface GameInfo {
  readonly name: string;
  /** What follows the colon in a spec, or `""`. */
  readonly arguments: string;
  /** The rule, in a line. */
  readonly rule: string;
}

/** Whether the first player wins a heap of `n`, when a move takes 1 or a prime. */
export function primeFirstWins(n: Integer): boolean;

/** Whether the first player wins at `n >= 1`, when a move goes to a divisor between 1 and `n`, and whoever cannot move wins. */
export function divisorFirstWins(n: Integer): boolean;

/** Whether the first player wins a heap of `n`, when a move takes 1, 2 or `k >= 1`. */
export function oneTwoKFirstWins(n: Integer, k: Integer): boolean;

/** {@link oneTwoKFirstWins} for each pair, as ones and zeros. */
export function oneTwoKFirstWinsEach(ns: TypedArray, ks: Iterable<Integer>): Uint8Array;
/** {@link oneTwoKFirstWins} for each pair. */
export function oneTwoKFirstWinsEach(ns: Iterable<Integer>, ks: Iterable<Integer>): boolean[];

/** Answers a whole contest input, with a line `Alice` or `Bob` for each case. */
export function judge(problem: Problem, text: string | Uint8Array): string;

/** Reads the heaps of one position as a person types them, such as `"5 1e18"`. Throws `INVALID_INPUT`. */
export function readHeaps(text: string): bigint[];

/** The catalogue of games. */
export function games(): GameInfo[];

/**
 * Looks for a game's formula, tests it and tries to prove it. `null`, after about 15 s, if it finds none.
 * @param game A spec may leave parameters open. Their values then come before a position, in alphabetical order.
 */
export function guess(game: string | Game): Conjecture | null;
/**
 * Looks for a formula that fits every example, for up to about ten seconds. `null` if it finds none.
 * @param answers One for each position: all booleans, true where the first player wins, or all Grundy values.
 */
export function guess(
  positions: Iterable<Position>,
  answers: Iterable<boolean> | Iterable<Integer>,
  options?: GuessOptions,
): Conjecture | null;

/** A formula that {@link guess} found. Unless it is `proved`, it may be wrong where it was not tested. */
export class Conjecture {
  private constructor();
  /** The formula in words. */
  readonly text: string;
  /** The formula as source in the language of rules. */
  readonly formula: string;
  /** Whether it is proved for every position that it answers. */
  readonly proved: boolean;
  /** The number of examples that it fits, which is all of them. */
  readonly checked: number;
  /** Who wins by the formula. Throws `INVALID_POSITION` where the formula has no meaning, or the examples showed nothing. */
  firstWins(position: Position): boolean;
  /** The Grundy value by the formula. Throws `UNSUPPORTED` if the answers were winners. */
  grundy(position: Position): bigint;
  /** The text. */
  toString(): string;
}

/** The run of heaps starting at `index` that read `before` now reads `after`. */
export class Move {
  private constructor();
  readonly index: number;
  readonly before: readonly bigint[];
  /** An emptied heap stays, as 0. A split lists its parts largest first. */
  readonly after: readonly bigint[];
  /** The position after the move. Throws `INVALID_POSITION` if the move does not fit. */
  apply(position: Position): bigint[];
  /** Such as `heap 3: 9 -> 5`, counting heaps from 1. */
  toString(): string;
  /** What `JSON.stringify` writes. A heap past 2^53-1 is a string of digits. */
  toJSON(): { index: number; before: (number | string)[]; after: (number | string)[] };
}

/** An impartial game. It never changes, but remembers what it has worked out. */
export class Game {
  /**
   * @param spec `name[:arguments] [option ...]`, such as `"subtraction:1,3,4 misere"`, or a rule as text.
   * @param args The arguments as integers, if the spec has none.
   */
  constructor(spec: string, args?: Iterable<Integer>);

  /** A game of independent heaps under your rule. `options` is text such as `"misere"`. */
  static fromHeapRule(rule: HeapRule, options?: string): Game;
  /** A game whose heaps interact, under your rule. `options` is text such as `"misere"`. */
  static fromPositionRule(rule: PositionRule, options?: string): Game;

  /** The same game, sharing its tables, watched by `monitor` in place of any other. */
  withMonitor(monitor: Monitor): Game;

  /** How perfect play ends for the player to move. */
  outcome(position: Position): Outcome;
  /** The lead of the player to move. Throws `UNSUPPORTED` unless the rule scores. */
  score(position: Position): bigint;
  /** Whether the player to move wins. Throws `UNSUPPORTED` at a drawn position, which needs {@link outcome}. */
  firstWins(position: Position): boolean;
  /** The Grundy value. Throws `UNSUPPORTED` under misere play. */
  grundy(position: Position): bigint;
  /** The moves played when the winner hurries and the loser stalls. */
  gameLength(position: Position): bigint;

  /** The winner of each single heap, as ones and zeros. */
  firstWinsEach(heaps: TypedArray): Uint8Array;
  /** The winner of each single heap. */
  firstWinsEach(heaps: Iterable<Integer>): boolean[];
  /** The Grundy value of each single heap. */
  grundyEach(heaps: TypedArray): BigUint64Array;
  /** The Grundy value of each single heap. */
  grundyEach(heaps: Iterable<Integer>): bigint[];

  /** The legal moves, in order. Without a limit, throws `LIMIT_EXCEEDED` past a million. */
  moves(position: Position, limit?: Limit): Move[];
  /** The winning moves, in order. Without a limit, throws `LIMIT_EXCEEDED` past a million. */
  winningMoves(position: Position, limit?: Limit): Move[];
  /** The first winning move. `null` need not mean losing: under misere play, having no move wins. */
  winningMove(position: Position): Move | null;
  /** The move that keeps the best score, a win or a draw, or else the first legal one. */
  bestMove(position: Position): Move | null;
  /** Judges the move from `position` to `next`. A `next` that is out of range is illegal. */
  checkMove(position: Position, next: Position): Verdict;

  /** The proved period of the Grundy values of single heaps. */
  grundyPeriod(): Period;
  /** The proved period of who wins a single heap. */
  outcomePeriod(): Period;
  /** Who wins and why. Without a proof, it looks for a pattern in a table of `heaps` heaps, 1000 by default. */
  explain(heaps?: Integer | { heaps?: Integer }): Explanation;
  /** Proves or refutes a condition for a win, such as `"n % 4 != 0"`, or a formula for the Grundy value. */
  prove(formula: string): Proof;
  /** Functions to paste, such as `first_wins`, or with `"cpp-header"` those that a checker needs. A `Task` gives a program. */
  export(language: Language | "cpp-header"): string;

  /** The canonical spec. */
  toString(): string;
}

/** A contest problem: a game, an input format and what to print. */
export class Task {
  /**
   * @param game A spec may name items of the format, such as `"one-two-k:k"`. A game keeps its rule and monitor.
   * @param format Such as `"T: n k"` or `"T: n a[n]"`. Without one, the task only exports functions.
   * @param options What to print. An Array stands for `words`.
   */
  constructor(game: string | Game | Conjecture, format?: string | null, options?: readonly string[] | TaskOptions);

  /** Answers a whole input, with a line for each case. */
  judge(text: string | Uint8Array): string;
  /** One source file that solves the problem. `upTo` is the largest heap, for a game with no formula. */
  export(language: Language, upTo?: Integer | { upTo?: Integer }): string;
}

/** What the playground in examples/web needs beyond the above. It may change in any release. */
export const playground: {
  /** What says most about a position, whether each heap is a game of its own, and the names of a position's numbers. */
  facts(game: Game): { values: "grundy" | "outcome" | "score"; isSum: boolean; names: string[] };
  /** The best move in words. */
  bestMove(game: Game, position: Position): string | null;
  /** Why this position ends as it does, in a few lines. */
  reason(game: Game, position: Position): string;
  /** {@link Game.prove} for a spec, whose parameters may be open. */
  prove(spec: string, formula: string): Proof;
  /** Replays a game against perfect play, given each position that the person left. Its positions are text for {@link readHeaps}. */
  play(
    game: Game,
    start: Position,
    personStarts: boolean,
    turns: Integer[][],
  ): {
    log: string[];
    position: string;
    /** Who has won, or `""` while the game goes on. */
    result: string;
    choices: { heap: number | null; words: string; next: string }[];
    /** Whether there are legal moves besides the choices. */
    hasMore: boolean;
  };
};
