"""Runs rules in CPython, and prints what the library must answer, one line a question.

`python3 cpython.py PART` prints the rule, the method, the position and the answer, with tabs
between them. It shares no code with the library.
"""

import functools
import itertools
import math
import operator
import random
import sys

sys.setrecursionlimit(100_000)
rng = random.Random(20)
COUNTER = itertools.count()


def put(items, index, value):
    copy = list(items)
    copy[index] = value
    return tuple(copy)


class Score(tuple):
    pass


BUILTINS = {
    "gcd": math.gcd,
    "isqrt": math.isqrt,
    "product": itertools.product,
    "combinations": itertools.combinations,
    "reduce": functools.reduce,
    "is_prime": lambda n: n > 1 and all(n % d for d in range(2, math.isqrt(n) + 1)),
    "divisors": lambda n: [d for d in range(1, n + 1) if n % d == 0],
    "digits": lambda n: [int(digit) for digit in str(n + 0)],
    "xor": lambda items: functools.reduce(operator.xor, items, 0),
    "put": put,
    "score": lambda gain, state: Score((gain, state)),
}


def show(rule, method, position, answer):
    print(rule.replace("\n", "\\n"), method, " ".join(map(str, position)), answer, sep="\t")


def numbers(option):
    return (int(option),) if isinstance(option, int) else tuple(map(int, option))


class Rule:
    def __init__(self, text):
        self.text, names = text, dict(BUILTINS, misere=0, draws=0, independent=0)
        exec(text if text.startswith("def") else "moves = " + text, names)
        self.function, self.is_misere = names["moves"], text.endswith("misere")
        code = self.function.__code__
        self.is_of_heap = code.co_argcount == 1 and not code.co_flags & 4
        self.grundy, self.wins, self.lead = map(
            functools.cache, (self.grundy, self.wins, self.lead)
        )

    def options(self, state):
        options = [numbers(option) for option in self.function(*state)]
        if any(number < 0 for option in options for number in option):
            raise ValueError
        return options

    def grundy(self, state):
        if self.is_of_heap and len(state) != 1:
            return BUILTINS["xor"](self.grundy((heap,)) for heap in state)
        values = {self.grundy(option) for option in self.options(state)}
        return next(value for value in itertools.count() if value not in values)

    def wins(self, state):
        if not self.is_misere:
            return self.grundy(state) != 0
        options = self.options(state) if not self.is_of_heap else self.sum_options(state)
        return not options or not all(map(self.wins, options))

    def sum_options(self, state):
        parts = [(i, option) for i, heap in enumerate(state) for option in self.options((heap,))]
        return [tuple(sorted(state[:i] + option + state[i + 1 :])) for i, option in parts]

    def lead(self, state):
        return max(
            (gain - self.lead(numbers(option)) for gain, option in self.function(*state)), default=0
        )

    def solve(self, positions):
        """Asks the largest first, so that a table is built where one can be."""
        answers = [(position, self.wins(position)) for position in positions]
        for position, wins in reversed(answers):
            show(self.text, "outcome", position, "win" if wins else "loss")
        for position, _ in reversed(answers if not self.is_misere else []):
            show(self.text, "grundy", position, self.grundy(position))


def number(names, depth):
    if depth <= 0:
        return rng.choice([*names, *names, *"0123571", "12", "-2", "True"])
    a, b, c = (number(names, depth - rng.randint(1, 2)) for _ in range(3))
    forms = [
        *[lambda: f"({a} {rng.choice(['+', '-', '*', '//', '%', '&', '|'])} {b})"] * 5,
        *[lambda: f"{a} {rng.choice(['+', '-', '*', '//', '%', '&', '|'])} {b}"] * 3,
        lambda: f"(({a}) ^ {b})",
        lambda: f"({a} {rng.choice(['<<', '>>'])} ({b}) % 9)",
        lambda: f"({a}) ** (({b}) % 4)",
        lambda: f"{rng.choice('-~')}{a}",
        lambda: f"({a} if {condition(names, depth - 1)} else {b})",
        lambda: f"({a} {rng.choice(['and', 'or'])} {b})",
        lambda: f"({condition(names, depth - 1)})",
        lambda: f"{rng.choice(['min', 'max', 'gcd'])}({a}, {b}, {c})",
        lambda: f"{rng.choice(['abs', 'isqrt'])}({a})",
        lambda: f"({a}).{rng.choice(['bit_length', 'bit_count'])}()",
        lambda: f"{rng.choice(['len', 'sum', 'min', 'max', 'xor'])}({items(names, depth - 1)})",
        lambda: f"max({items(names, depth - 1)}, default={a})",
        lambda: f"({items(names, depth - 1)})[{a}]",
        lambda: f"({items(names, depth - 1)}).{rng.choice(['count', 'index'])}({a})",
        lambda: f"(lambda z: {number([*names, 'z'], depth - 1)})({a})",
        lambda: (
            f"reduce(lambda s, y: ({number([*names, 's', 'y'], depth - 1)}) % 99, "
            f"{items(names, depth - 1)}, {a})"
        ),
    ]
    return rng.choice(forms)()


def condition(names, depth):
    a, b, c = (number(names, depth - 1) for _ in range(3))
    sign = lambda: rng.choice(["<", "<=", ">", ">=", "==", "!="])  # noqa: E731
    forms = [
        lambda: f"{a} {sign()} {b}",
        lambda: f"{a} {sign()} {b} {sign()} {c}",
        lambda: f"is_prime(({a}) % 999)",
    ]
    if depth > 0:
        name = f"c{depth}"
        forms += [
            lambda: f"not {condition(names, depth - 1)}",
            lambda: (
                f"{condition(names, depth - 1)} {rng.choice(['and', 'or'])} "
                f"{condition(names, depth - 1)}"
            ),
            lambda: f"{a} {rng.choice(['in', 'not in'])} {items(names, depth - 1)}",
            lambda: f"{a} in range({b}, {c}, {rng.choice([1, 2, -3])})",
            lambda: f"{items(names, depth - 1)} {sign()} {items(names, depth - 1)}",
            lambda: (
                f"{rng.choice(['any', 'all'])}({number([*names, name], 1)} "
                f"for {name} in {items(names, depth - 1)})"
            ),
        ]
    return rng.choice(forms)()


def items(names, depth):
    a, b, c = (number(names, depth - 1) for _ in range(3))
    forms = [
        lambda: f"[{a}, {b}, {c}]",
        lambda: f"list(range(({a}) % 9 - 3, ({b}) % 11 - 3, {rng.choice([1, 1, 2, -1, -2])}))",
        lambda: f"{rng.choice(['digits', 'divisors'])}(({a}) % 500)",
    ]
    if depth > 0:
        x, y, v, w = f"x{depth}", f"y{depth}", items(names, depth - 1), items(names, depth - 1)
        end = lambda: rng.choice(["", "", a, "1", "-1", "2", "-9", "9"])  # noqa: E731
        pairs = [f"zip({v}, {w})", f"enumerate({v})", f"product({v}, {w})", f"combinations({v}, 2)"]
        pairs += [f"sorted(zip({v}, {w}))", f"product({v}, repeat=2)", f"enumerate({v}, start=3)"]
        forms += [
            lambda: f"({v} + {w})",
            lambda: f"({v} * (({a}) % 4 - 1))",
            lambda: f"[*{v}, {a}, *{w}]",
            lambda: f"{v}[{end()}:{end()}:{rng.choice(['', '2', '-1', '-2'])}]",
            lambda: rng.choice(
                [f"sorted({v})", f"list(reversed({v}))", f"sorted(set({v}), reverse=True)"]
            ),
            lambda: f"list(put({v}, {a}, {b}))",
            lambda: (
                f"[{number([*names, x], depth - 1)} for {x} in {v} "
                f"if {condition([*names, x], depth - 1)}]"
            ),
            lambda: f"[{number([*names, x, y], 1)} for {x}, {y} in {rng.choice(pairs)}]",
        ]
    return rng.choice(forms)()


def listed(rule, position):
    try:
        options = dict.fromkeys(rule.options(position))
    except (ArithmeticError, IndexError, ValueError):
        return "error"
    return ";".join(" ".join(map(str, option)) for option in options)


def expressions():
    for _ in range(1500):
        value = number(["a", "b"], 3)
        rule = Rule(f"lambda a, b: [(v % 2**64, (v >> 64) % 2**64) for v in [{value}]]")
        for position in (0, 3), (5, 2), (rng.randrange(40), rng.randrange(40)):
            show(rule.text, "moves", position, listed(rule, position))


def block(names, depth, indent, in_loop):
    lines, names = [], list(names)
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice(
            ["yield", "yield", "from", "let", "pair"] + ["if", "if", "for", "leave"] * (depth > 0)
        )
        new = f"v{next(COUNTER)}_{depth}"
        if kind == "yield":
            lines += [f"{indent}yield abs({number(names, 1)}), {depth}"]
        elif kind == "from":
            lines += [
                f"{indent}yield from ((abs({names[-1]}), 9) for {names[-1]} in {items(names, 0)})"
            ]
        elif kind == "let":
            own = [name for name in names if name.endswith(f"_{depth}") or not in_loop]
            if own and rng.random() < 0.5:
                lines += [
                    f"{indent}{rng.choice(own)} {rng.choice(['=', '+=', '*='])} {number(names, 1)}"
                ]
            else:
                lines, names = [*lines, f"{indent}{new} = {number(names, 1)}"], [*names, new]
        elif kind == "pair":
            lines += [
                f"{indent}w{new}, {new} = {rng.choice(['', 'sorted'])}"
                f"([{number(names, 1)}, {number(names, 0)}])"
            ]
            names += [new, f"w{new}"]
        elif kind == "leave":
            lines += [f"{indent}if {condition(names, 0)}: {'continue' if in_loop else 'return'}"]
        elif kind == "for":
            lines += [f"{indent}for {new}i in {items(names, 0)}:"]
            lines += block([*names, new + "i"], depth - 1, indent + "  ", True)
        else:
            for word in ["if", "elif", "else"][:: rng.choice([1, 2, 3])]:
                lines += [f"{indent}{word}{'' if word == 'else' else ' ' + condition(names, 0)}:"]
                lines += block(names, depth - 1, indent + "  ", in_loop)
    return lines


def defs():
    for _ in range(400):
        rule = Rule(
            "\n".join(["def moves(a, b):", "  yield 0, 0", *block(["a", "b"], 2, "  ", False)])
        )
        for position in (0, 3), (5, 2), (rng.randrange(40), rng.randrange(40)):
            show(rule.text, "moves", position, listed(rule, position))


PUBLISHED = {
    1: [
        "lambda n: [n - t for t in range(1, n + 1) if t == 1 or is_prime(t)]",
        "lambda n: [d for d in range(2, n) if n % d == 0]; misere",
        "lambda n: [n - d for d in range(2, n) if n % d == 0]",
        "lambda n: [n // d for d in range(3, n + 1, 2) if n % d == 0] + ([n - 1] if n > 1 else [])",
        "lambda n: [a for a in range(n)] + [(a, n - a) for a in range(1, n)]",
        "lambda n: [a for a in range(n // 2 + 1) if n]",
        "lambda n: [(a, n - t - a) for t in (1, 2) for a in range(n - t + 1)]",
        "lambda n: [n - d for d in set(digits(n)) if d]",
    ],
    2: [
        "lambda a, b: [(x, b) for x in range(a)] + [(a, y) for y in range(b)]"
        " + [(a - t, b - t) for t in range(1, min(a, b) + 1)]",
        "lambda a, b: [(x, n - x) for n in (a, b) for x in range(1, n)]",
        "lambda n, most: [(n - t, 2 * t) for t in range(1, min(n, most) + 1)]",
        "lambda n, turn: [(n - t, 1 - turn % 2) "
        "for t in ((1, 3) if turn % 2 else (1, 2)) if t <= n]",
        "lambda a, b: [(a + t, b - t) for t in (1, 3) if t <= b] + [(a - 2, b)] * (a > 1); misere",
        "lambda a, b: [(a - x, b - y) for x, y in ((1, 2), (2, 1), (3, 0)) if x <= a and y <= b]",
    ],
    3: [
        "lambda *a: [b for b in product(*[(n, n - 1) for n in a]) if min(b) >= 0 and b != a]",
        "lambda last, *a: [(i, *put(a, i, a[i] - 1)) for i in range(len(a)) if a[i] and i != last]",
        "lambda *a: [put(a, i, m) for i in range(len(a)) for m in range(a[i])]; misere",
        "lambda *a: [put(a, i, m) for i in range(len(a)) if a[i] == max(a) for m in range(a[i])]",
        "lambda *a: [(*a[1:], m) for m in range(a[0])]",
    ],
}


def published():
    for width, rules in PUBLISHED.items():
        for rule in rules:
            Rule(rule).solve(
                list(itertools.product(range({1: 250, 2: 22, 3: 5}[width]), repeat=width))
            )
    for rule in PUBLISHED[1][4], PUBLISHED[1][6] + "; misere":
        Rule(rule).solve(list(itertools.product(range(6), repeat=3)))


def solve_if_sound(text, positions):
    """Skips a rule that fails somewhere, or that has a cycle."""
    rule = Rule(text)
    try:
        if all(option < state for state in positions for option in rule.options(state)):
            rule.solve(positions)
    except (ArithmeticError, IndexError, ValueError):
        pass


def shortcuts():
    """Subtraction games and loops over divisors, and many rules that only look like them."""
    amounts = [
        "(1, 3, 4)",
        "(1, 2, k)",
        "s",
        "range(1, n + 1)",
        "range(1, n)",
        "range(2, n + 1)",
        "range(2, k)",
    ]
    amounts += [
        "range(1, min(n, k) + 1)",
        "range(1, min(n, k))",
        "range(1, isqrt(n) + 1)",
        "range(1, n + 1, 2)",
    ]
    amounts += [
        "range(max(0, n - k), n)",
        "range(n)",
        "range(n // 2, n)",
        "(1, n // 2 + 1)",
        "range(1, 70, 3)",
    ]
    options = ["n - t"] * 6 + [
        "t",
        "t",
        "n - t * t",
        "n - t ** 3",
        "n - t - 1",
        "t - 1",
        "n - 2 * t",
        "n // t - 1",
    ]
    guards = ["t <= n"] * 3 + [
        "t < n",
        "n - t >= 0",
        "not t > n",
        "t <= n + 1",
        "t * t <= n",
        "t ** 3 <= n",
        "n",
    ]
    guards += [
        "n > 1",
        "t % 2",
        "t == 1 or is_prime(t)",
        "is_prime(t) or t in (1, 4)",
        "is_prime(n)",
        "t < k",
    ]
    guards += [
        "n % t == 0",
        "not n % t",
        "n % t == 1",
        "t % n == 0",
        "(n + 1) % t == 0",
        "0 < t <= n",
        "k > 9",
    ]
    for _ in range(1500):
        guard = " and ".join(f"({guard})" for guard in rng.sample(guards, rng.randint(1, 2)))
        guard = rng.choice([f" if {guard}"] * 4 + [""])
        extra = rng.choice(
            ["", "", " + ([n - 5] if n >= 5 else [])", " + ([n - 5] if n > 5 else [])"]
        )
        rule = f"lambda n: [{rng.choice(options)} for t in {rng.choice(amounts)}{guard}]{extra}"
        solve_if_sound(
            f"{rule}; k = 6; s = (2, 7, 8){rng.choice(['', '; misere'])}", [(n,) for n in range(75)]
        )


def tables():
    # This total starts as a truth value, and its product is past 32 bits.
    total = "reduce(lambda s, x: s + x, (n, n), False)"
    Rule(f"lambda n: [n - t - {total} * 10**8 % 7 for t in (1, 2) if n > 8]").solve(
        [(n,) for n in range(1500)]
    )
    for _ in range(120):
        loop = rng.choice(
            ["range(1, 9)", "range(1, n % 13)", "range(20, 0, -3)", "(1, 2, n // 3)", "(4, 1, 9)"]
        )
        amount, guard = number(["n", "t"], 2), condition(["n", "t"], 1)
        rule = f"lambda n: [n - 1 - ({amount}) % 17 for t in {loop} if n > 16 and ({guard})]"
        solve_if_sound(rule + rng.choice(["", "; misere"]), [(n,) for n in range(400)])
    for _ in range(60):
        other, guard = number(["a", "b", "t"], 2), condition(["a", "b", "t"], 1)
        rule = f"lambda a, b: [(t, ({other}) % 14) for t in range(a) if {guard}]"
        rule += " + [(a, b - 1)] * (b > 0)"
        solve_if_sound(rule, list(itertools.product(range(20), range(14))))


def scores():
    for _ in range(60):
        gain, takes = number(["n", "t"], 1), tuple(rng.sample(range(1, 7), 3))
        rule = Rule(f"lambda n: [score({gain}, n - t) for t in {takes} if t <= n]")
        try:
            leads = [rule.lead((n,)) for n in range(30)]
        except (ArithmeticError, IndexError, ValueError):
            continue
        for n in 29, 3, 17:
            show(rule.text, "score", [n], leads[n] + 0)
    for _ in range(40):
        v = [rng.randint(-9, 20) for _ in range(rng.randint(1, 12))]
        rule = Rule(
            f"lambda i, j: [score(v[i], (i + 1, j)), score(v[j - 1], (i, j - 1))] if i < j else []"
            f"; v = {v}"
        )
        show(rule.text + "; start = lambda: (0, len(v))", "score", [], rule.lead((0, len(v))))


def draws():
    for _ in range(150):
        size = rng.randint(2, 60)
        graph = [rng.choices(range(size), k=rng.choice([0, 1, 1, 2, 2, 3])) for _ in range(size)]
        play = rng.choice(["", "; misere"])
        # Each state gets its outcome and its length in the round of that length.
        known = {n: ("win" if play else "loss", 0) for n in range(size) if not graph[n]}
        for length in range(1, size + 1):
            before = {n: outcome for n, (outcome, _) in known.items()}
            for n in set(range(size)) - set(known):
                outcomes = {before.get(option) for option in graph[n]}
                if "loss" in outcomes or outcomes == {"win"}:
                    known[n] = ("win" if "loss" in outcomes else "loss", length)
        for n in range(size):
            outcome, length = known.get(n, ("draw", "error"))
            show(f"lambda n: g[n]; g = {graph}; draws{play}", "outcome", [n], outcome)
            show(f"lambda n: g[n]; g = {graph}; draws{play}", "game_length", [n], length)


globals()[sys.argv[1]]()
