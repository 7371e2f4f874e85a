"""Times rules as text from Python, Node and WebAssembly, beside table loops in C++ and Python.

No rule here is a subtraction game, so none goes to the catalogue.
The argument is the compiled loops.cpp.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import count, product
from pathlib import Path

import stonegames as sg

GOAL = 0.15
REPEATS = 5

# The title, the rule, whether the Grundy value is asked, and the position.
WORK = [
    (
        "67 amounts: the Grundy value of 300,000",
        "lambda n: [n - t**3 - t - n % 2 for t in range(1, 68) if t**3 + t + n % 2 <= n]",
        True,
        [300_000],
    ),
    (
        "take from one of three heaps, or equally from all: the Grundy value of (49, 49, 49)",
        "lambda a, b, c: [(x, b, c) for x in range(a)] + [(a, x, c) for x in range(b)]"
        " + [(a, b, x) for x in range(c)]"
        " + [(a - t, b - t, c - t) for t in range(1, min(a, b, c) + 1)]",
        True,
        [49, 49, 49],
    ),
    (
        "take 1, 4, 9 or half: the winner of 3,000,000",
        "lambda n: [n - t for t in (1, 4, 9, n // 2) if 0 < t <= n]",
        False,
        [3_000_000],
    ),
]

Result = tuple[int, float]


def mex(values: set[int]) -> int:
    return next(value for value in count() if value not in values)


def amounts_loop() -> int:
    takes, grundy = [t**3 + t for t in range(1, 68)], [0] * 300_001
    for n in range(len(grundy)):
        even = n - n % 2
        grundy[n] = mex({grundy[even - t] for t in takes if t <= even})
    return grundy[-1]


def three_heaps_loop() -> int:
    grundy: list[int] = []
    for at, (a, b, c) in enumerate(product(range(50), repeat=3)):
        lines = (a, 2500), (b, 50), (c, 1), (min(a, b, c), 2551)
        grundy.append(
            mex({value for most, step in lines for value in grundy[at - most * step : at : step]})
        )
    return grundy[-1]


def four_options_loop() -> int:
    wins = [False] * 3_000_001
    for n in range(len(wins)):
        for t in (1, 4, 9, n // 2):
            if 0 < t <= n and not wins[n - t]:
                wins[n] = True
                break
    return wins[-1]


def ask(rule: str, is_grundy: bool, position: list[int]) -> int:
    game = sg.Game(rule)
    return game.grundy(position) if is_grundy else game.first_wins(position)


def timed(work: Callable[[], int], repeats: int) -> Result:
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        answer = work()
        best = min(best, time.process_time() - start)
    return answer, best


def run(*command: str) -> list[Result]:
    lines = subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True
    ).stdout.splitlines()
    return [(int(answer), float(seconds)) for answer, seconds in map(str.split, lines)]


def main() -> None:
    script = [str(Path(__file__).with_name("ask.mjs")), json.dumps([work[1:] for work in WORK])]
    columns = [
        run(sys.argv[1]),
        [timed(loop, 1) for loop in (amounts_loop, three_heaps_loop, four_options_loop)],
        [timed(partial(ask, *work[1:]), REPEATS) for work in WORK],
        run("node", *script),
        run("node", "--no-addons", *script),
    ]
    print(
        "| Work, with the speed over the C++ loop's "
        "| C++ loop | Python loop | Python | Node | WebAssembly | Goal | |"
    )
    print("| --- | --: | --: | --: | --: | --: | --: | --- |")
    for (title, *_), row in zip(WORK, zip(*columns, strict=True), strict=True):
        if len({answer for answer, _ in row}) != 1:
            sys.exit(f"{title}: the answers differ")
        peer = row[0][1]
        cells = " | ".join(
            f"{seconds * 1e3:,.0f} ms, {peer / seconds:.3f}" for _, seconds in row[1:]
        )
        verdict = "met" if all(peer / seconds >= GOAL for _, seconds in row[2:4]) else "MISSED"
        print(f"| {title} | {peer * 1e3:.1f} ms | {cells} | {GOAL} | {verdict} |")


main()
