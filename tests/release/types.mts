// Every released TypeScript name. Compiled by tests/node/lint and never run.
import * as sg from "stonegames";

declare const heap: number | bigint;
declare const heaps: Iterable<number | bigint>;
declare const position: typeof heap | typeof heaps;
declare const array: ArrayBufferView & typeof heaps;
declare const limit: typeof heap | { limit?: typeof heap } | undefined;
declare const problem: "prime" | "divisor" | "one-two-k";
declare const language: "cpp" | "python";
declare const code:
  "INVALID_GAME" | "INVALID_POSITION" | "INVALID_INPUT" | "UNSUPPORTED" | "LIMIT_EXCEEDED" | "CANCELLED";
declare const heapRule: (heap: bigint) => Iterable<typeof position>;
declare const positionRule: (position: bigint[]) => Iterable<typeof position>;
declare const monitor: (progress: { readonly done: number; readonly total: number }) => unknown;

[heap, position, array] satisfies [sg.Integer, sg.Position, sg.TypedArray];
[problem, language, code] satisfies [sg.Problem, sg.Language, sg.ErrorCode];
[heapRule, positionRule, monitor] satisfies [sg.HeapRule, sg.PositionRule, sg.Monitor];
limit satisfies sg.Limit | undefined;
({ done: 1, total: 2 }) satisfies sg.Progress;

[sg.primeFirstWins(heap), sg.divisorFirstWins(heap), sg.oneTwoKFirstWins(heap, heap)] satisfies boolean[];
sg.oneTwoKFirstWinsEach(array, heaps) satisfies Uint8Array;
sg.oneTwoKFirstWinsEach(heaps, heaps) satisfies boolean[];
[sg.judge(problem, ""), sg.judge(problem, new Uint8Array())] satisfies string[];
sg.games() satisfies sg.GameInfo[] satisfies { name: string; arguments: string; rule: string }[];

const game = new sg.Game("nim");
[new sg.Game("subtraction", heaps), game.withMonitor(monitor)] satisfies sg.Game[];
[sg.Game.fromHeapRule(heapRule), sg.Game.fromHeapRule(heapRule, "misere")] satisfies sg.Game[];
[sg.Game.fromPositionRule(positionRule), sg.Game.fromPositionRule(positionRule, "misere")] satisfies sg.Game[];
game.firstWins(position) satisfies boolean;
[game.grundy(position), game.gameLength(position)] satisfies bigint[];
[game.firstWinsEach(array), game.firstWinsEach(heaps)] satisfies [Uint8Array, boolean[]];
[game.grundyEach(array), game.grundyEach(heaps)] satisfies [BigUint64Array, bigint[]];
[game.moves(position, limit), game.winningMoves(position, limit), game.winningMoves(position)] satisfies sg.Move[][];
[game.winningMove(position), game.bestMove(position)] satisfies (sg.Move | null)[];
game.checkMove(position, position) satisfies sg.Verdict satisfies "winning" | "losing" | "illegal";
[game.grundyPeriod(), game.outcomePeriod()] satisfies sg.Period[] satisfies { preperiod: bigint; period: bigint }[];
game.explain() satisfies sg.Explanation satisfies { text: string; proved: boolean };
[game.explain(heap), game.explain({ heaps: heap })] satisfies sg.Explanation[];
game.export(language) satisfies string;

const [move] = game.moves(position);
move satisfies { index: number; before: readonly bigint[]; after: readonly bigint[] };
move.apply(position) satisfies bigint[];

const found = sg.guess([position], [true]) satisfies sg.Conjecture | null;
if (found) {
  found satisfies { text: string; checked: number };
  [found.firstWins(position), found.grundy(position)] satisfies [boolean, bigint];
  const task = new sg.Task(found, "n", { words: ["A", "B"] });
  [task, new sg.Task("nim", "n"), new sg.Task(game, "n", ["A", "B"])] satisfies sg.Task[];
  [task.judge(""), task.export(language), task.export(language, { upTo: heap })] satisfies string[];
}
game.export("cpp-header") satisfies string;
