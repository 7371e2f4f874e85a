// Answers the questions that compare.py passes as JSON. Each prints its answer and its best time in seconds.
import { Game } from "stonegames";

const REPEATS = 5;

/** @type {[string, boolean, number[]][]} */
const questions = JSON.parse(process.argv[2]);
for (const [rule, isGrundy, position] of questions) {
  let [best, answer] = [Infinity, 0];
  for (let run = 0; run < REPEATS; run++) {
    const start = performance.now();
    const game = new Game(rule);
    answer = Number(isGrundy ? game.grundy(position) : game.firstWins(position));
    best = Math.min(best, (performance.now() - start) / 1000);
  }
  console.log(`${answer} ${best}`);
}
