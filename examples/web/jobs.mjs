// What each card asks of the library. A job yields the parts of its result, the quickest first.
import { pattern } from "./pattern.mjs";
import { Game, Task, games, guess, playground, readHeaps } from "./stonegames.mjs";

/** @import { Question } from "./question.mjs" */

/**
 * Runs `work`, and marks its error as one of a field of the question.
 * @template T
 * @param {string} field
 * @param {() => T} work
 */
function inField(field, work) {
  try {
    return work();
  } catch (/** @type {any} */ error) {
    throw Object.assign(error, { field });
  }
}

/**
 * What follows the colon of a spec. A list may also be typed as heaps are, or in braces.
 * @param {Question} question
 */
function argumentOf({ game, argument }) {
  if (!games().find(({ name }) => name === game)?.arguments) return "";
  const bare = argument.trim().replace(/^[{[(](.*)[}\])]$/, "$1");
  if (!bare.trim()) throw new Error("This field is empty, and the game needs it.");
  const isPlainList = /^[^a-df-z.]*\d\s+\d[^a-df-z.]*$/i.test(bare);
  return `:${isPlainList ? readHeaps(bare).join(",") : bare}`;
}

/**
 * @param {Question} question
 * @param {boolean} isOpen Whether the parameters are left without their values.
 */
function specOf(question, isOpen = false) {
  const { game, rule, values, ending, effort } = question;
  const budget = effort.trim() && `effort=${effort}`;
  if (game !== "rule") {
    const argument = isOpen ? ":k" : inField("game", () => argumentOf(question));
    return `${game}${argument} ${ending} ${budget}`;
  }
  if (!/\b(lambda|def)\b/.test(rule)) {
    throw Object.assign(new Error("A rule starts with lambda or def, as in lambda n: [n - 1] if n else []"), {
      field: "game",
    });
  }
  const indent = /^[ \t]*(?=\S)/m.exec(rule)?.[0];
  return [rule, ...[isOpen ? "" : values.trim(), budget].filter(Boolean).map((clause) => indent + clause)].join("\n");
}

/**
 * The spec for a formula or a format. If that names a parameter, it is about all its values.
 * @param {Question} question
 * @param {string} text
 */
function specFor(question, text) {
  const hasK = games().some(({ name, arguments: taken }) => name === question.game && taken === "K");
  const names = hasK ? ["k"] : (question.values.match(/\w+(?=\s*=)/g) ?? []);
  const words = text.toLowerCase().split(/\W+/);
  return specOf(
    question,
    names.some((name) => words.includes(name.toLowerCase())),
  );
}

let lastReport = 0;

/** @param {import("./stonegames.mjs").Progress} progress */
function report({ done, total }) {
  if (performance.now() - lastReport < 100) return;
  lastReport = performance.now();
  postMessage({ progress: done / total || 0 });
}

/** @type {{ spec: string, game: Game } | undefined} A game keeps its tables, so the last one is used again. */
let last;

/** @param {Question} question */
function gameOf(question) {
  const spec = specOf(question);
  if (last?.spec !== spec) last = { spec, game: inField("game", () => new Game(spec).withMonitor(report)) };
  return last.game;
}

/**
 * The position. A rule whose `start` takes no numbers needs none.
 * @param {Question} question
 */
function heapsOf(question) {
  if (!question.heaps.trim() && playground.facts(gameOf(question)).names.length === 0) return [];
  return inField("heaps", () => readHeaps(question.heaps));
}

/**
 * Runs `work`. If it finds fault with the game, and so does the answer, that error is the game's field's.
 * @template T
 * @param {Question} question
 * @param {() => T} work
 */
function withGame(question, work) {
  try {
    return work();
  } catch (/** @type {any} */ error) {
    if (error.code === "INVALID_GAME") gameOf(question);
    throw error;
  }
}

/** @param {Question} question */
function* answer(question) {
  const [game, heaps] = [gameOf(question), heapsOf(question)];
  const facts = playground.facts(game);
  const outcome = game.outcome(heaps);
  yield { outcome, heaps, facts, score: facts.values === "score" ? game.score(heaps) : null };
  yield { outcome, facts, move: playground.bestMove(game, heaps) };
  yield { reason: playground.reason(game, heaps) };
}

/** @param {Question} question */
function* explanation(question) {
  /** @type {Game | undefined} */
  let game;
  try {
    game = gameOf(question);
    // The values that were typed come first, since all values at once take far longer.
    yield { ...game.explain(), title: question.values && `For ${question.values}` };
  } catch (/** @type {any} */ error) {
    if (error.field !== "game") throw error;
  }
  if (game && !question.values.trim()) return;
  const found = inField("game", () => guess(specOf(question, question.game === "rule")));
  if (found) yield { text: found.text, proved: found.proved, formula: found.formula, title: "For every value" };
}

/** @param {Question} question */
function* proof(question) {
  const spec = question.game === "rule" ? specFor(question, question.formula) : specOf(question);
  const { text, proved, counterexample } = withGame(question, () => playground.prove(spec, question.formula));
  yield { text, proved, counterexample, isPosition: spec === specOf(question) };
}

/** @param {Question} question */
function* program(question) {
  const { format, language, first, second, line, largest } = question;
  const options = { words: [first || "Alice", second || "Bob"], line: line || undefined };
  const spec = specFor(question, format);
  const task = withGame(question, () => {
    const subject = question.method === "guess" ? guess(spec) : spec;
    if (subject === null) throw new Error("No formula was found for this game.");
    return new Task(subject, format.trim() || null, options);
  });
  const [upTo, other] = largest.trim() ? readHeaps(largest) : [];
  if (other !== undefined) throw new Error("The largest heap is one number.");
  yield task.export(/** @type {any} */ (language), { upTo });
}

/** @param {Question & { personStarts: boolean, turns: string[] }} request */
function* play(request) {
  const game = gameOf(request);
  const turns = request.turns.map(readHeaps);
  const played = playground.play(game, heapsOf(request), request.personStarts, turns);
  yield { ...played, heaps: readHeaps(played.position), facts: playground.facts(game) };
}

/** @type {Record<string, (request: any) => Iterable<unknown>>} */
export const JOBS = {
  catalogue: () => [{ catalogue: games() }],
  answer,
  pattern: (question) => pattern(gameOf(question), playground.facts(gameOf(question)), heapsOf(question)),
  explanation,
  proof,
  program,
  play,
};
