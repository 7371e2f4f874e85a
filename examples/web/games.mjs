// The games that the page offers: their plain names, and the example that each opens with.

/**
 * @typedef {object} Offer
 * @property {string} title
 * @property {string} heaps
 * @property {string} format
 * @property {string} [hint] What a position is.
 * @property {string} [ending]
 * @property {[label: string, example: string, hint: string]} [argument]
 * @property {string} [rule]
 * @property {string} [values]
 * @property {(index: number) => string} [label] The name of each number of a position.
 */

const HEAPS = { heaps: "5 9 14", format: "T: n a[n]" };
const PAIR = { format: "T: a b", hint: "Two numbers, such as 8 4." };
const K = /** @type {const} */ (["k", "6", "A whole number, at least 1."]);

/** @type {Record<string, Offer>} */
const SOLVERS = {
  prime: { title: "Take 1 or a prime", heaps: "30", format: "T: n" },
  divisor: { title: "The divisor game", heaps: "30", format: "n", ending: "misere" },
  "one-two-k": { title: "Take 1, 2 or k", heaps: "20", format: "T: n k", argument: [...K] },
};

/** @type {Record<string, Offer>} */
const OTHERS = {
  nim: { title: "Nim", ...HEAPS },
  subtraction: {
    title: "Take from a set of amounts",
    ...HEAPS,
    heaps: "5 9",
    argument: ["Amounts", "1, 3, 4", "Numbers, ranges such as 2..9, or names such as squares."],
  },
  "divisor-nim": { title: "Divisor Nim", ...HEAPS, heaps: "12 30 7" },
  kayles: { title: "Kayles", ...HEAPS },
  "dawsons-chess": { title: "Dawson's chess", ...HEAPS },
  "dawsons-kayles": { title: "Dawson's Kayles", ...HEAPS },
  octal: { title: "Any octal game", ...HEAPS, argument: ["Code", "0.137", "Such as 0.77 or 4.07."] },
  "grundys-game": { title: "Grundy's game", ...HEAPS },
  wythoff: { title: "Wythoff's game", ...PAIR, heaps: "8 4" },
  euclid: { title: "Euclid's game", ...PAIR, heaps: "25 7" },
  "fibonacci-nim": {
    title: "Fibonacci Nim",
    heaps: "20",
    format: "T: n",
    hint: "The stones, such as 20. After the opening, add the most that may be taken: 18 4.",
    label: (index) => (index === 0 ? "Stones" : "Most to take"),
  },
  staircase: {
    title: "Staircase Nim",
    ...HEAPS,
    hint: "The stones on each step, from step 0 up.",
    label: (index) => `Step ${index}`,
  },
  moore: { title: "Moore's Nim", ...HEAPS, argument: [K[0], "2", K[2]] },
};

/** @type {Record<string, Offer>} */
const RULES = {
  "rule-prime": {
    title: "Rule: take 1 or a prime",
    rule: "lambda n: [\n  n - t\n  for t in range(1, n + 1)\n  if t == 1 or is_prime(t)\n]",
    heaps: "30",
    format: "T: n",
  },
  "rule-divisor": {
    title: "Rule: the divisor game",
    rule: "lambda n: [\n  d for d in range(2, n)\n  if n % d == 0\n]\nvalid = lambda n: n >= 1\nmisere",
    heaps: "30",
    format: "n",
  },
  "rule-k": {
    title: "Rule: take 1, 2 or k",
    rule: "lambda n: [\n  n - t for t in (1, 2, k)\n  if t <= n\n]\nvalid = lambda n: k >= 3",
    values: "k = 6",
    heaps: "20",
    format: "T: n k",
  },
  "rule-split": {
    title: "Rule: take stones or split",
    rule: "def moves(n):\n  for a in range(n):\n    yield a\n  for a in range(1, n):\n    yield a, n - a",
    ...HEAPS,
    heaps: "3 8",
  },
  "rule-pair": {
    title: "Rule: a king walks to the corner",
    rule: "def moves(a, b):\n  if a > 0:\n    yield a - 1, b\n  if b > 0:\n    yield a, b - 1\n  if a > 0 and b > 0:\n    yield a - 1, b - 1",
    heaps: "7 4",
    format: "T: a b",
  },
  "rule-score": {
    title: "Rule: take 5 or 7, for points",
    rule: "lambda n: [\n  score(t, n - t)\n  for t in (5, 7) if t <= n\n]",
    heaps: "19",
    format: "T: n",
  },
  rule: {
    title: "Your own rule",
    rule: "lambda n: [\n  n - t for t in (1, 3, 4)\n  if t <= n\n]",
    heaps: "20",
    format: "T: n",
  },
};

export const GROUPS = { "The three solvers": SOLVERS, "More games": OTHERS, "Rules to edit": RULES };

/** @type {Map<string, Offer>} */
export const OFFERS = new Map(Object.values(GROUPS).flatMap((group) => Object.entries(group)));
