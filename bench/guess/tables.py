"""Times guess on tables from the catalogue, and tests each formula at large heaps."""

import random
import resource
import time
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

import stonegames as sg

Position = tuple[int, ...]
Answer = Callable[[Position], int]

EASY_SECONDS = 1.0
MOST_SECONDS = 10.0
MOST_MEGABYTES = 500


class Case(NamedTuple):
    name: str
    positions: Sequence[Position]
    answer: Answer
    has_formula: bool = True
    goal: float = EASY_SECONDS


def grid(*ranges: range) -> list[Position]:
    return list(product(*ranges))


def lists(longest: int, heaps: range) -> list[Position]:
    return [p for length in range(1, longest + 1) for p in product(heaps, repeat=length)]


def wins(spec: str) -> Answer:
    return sg.Game(spec).first_wins


def values(spec: str) -> Answer:
    return sg.Game(spec).grundy


def one_two_k(p: Position) -> bool:
    return sg.one_two_k_first_wins(*p)


def interval(p: Position) -> bool:
    n, least, most = p
    return sg.Game(f"subtraction:{least}..{most}").first_wins(n)


def coin(p: Position) -> bool:
    return random.Random(str(p)).random() < 0.5


def cases() -> list[Case]:
    intervals = [p for p in grid(range(40), range(1, 9), range(1, 13)) if p[1] <= p[2]]
    million = grid(range(10**6))
    refused = [
        Case("take a square, values", grid(range(1000)), values("subtraction:squares")),
        Case("Grundy's game", grid(range(1000)), wins("grundys-game")),
        Case("random winners, lists", lists(4, range(1, 7)), coin),
    ]
    return [
        Case("take 1 or a prime", grid(range(400)), wins("prime")),
        Case("the divisor game", grid(range(1, 1000)), wins("divisor")),
        Case("take 1, 2 or k", grid(range(80), range(3, 28)), one_two_k, goal=MOST_SECONDS),
        Case("take L to R", intervals, interval),
        Case("Wythoff", grid(range(50), range(50)), wins("wythoff")),
        Case("misere Nim", lists(6, range(1, 8)), wins("nim misere")),
        Case("staircase", lists(5, range(5)), wins("staircase")),
        Case("Kayles, values", grid(range(300)), values("kayles")),
        Case("take 1 or a prime", million, wins("prime"), goal=MOST_SECONDS),
        *(case._replace(has_formula=False, goal=MOST_SECONDS) for case in refused),
    ]


def check(case: Case, found: sg.Conjecture, grundy: bool) -> None:
    choose = random.Random(1)
    for like in choose.choices(case.positions, k=1000):
        # Scaling keeps the order of the numbers, which L and R need.
        scale = choose.randrange(1, 10**9 // (max(like) + 1))
        position = tuple(n * scale + scale // 2 + 1 for n in like)
        answer = found.grundy(position) if grundy else found.first_wins(position)
        if answer != case.answer(position):
            raise SystemExit(f"{case.name} is wrong at {position}: {found}")


def main() -> None:
    print("| Table | Examples | Result | Processor time |\n| --- | --: | --- | --: |")
    for case in cases():
        answers = [case.answer(position) for position in case.positions]
        start = time.process_time()
        found = sg.guess(case.positions, answers)
        seconds = time.process_time() - start
        if (found is not None) != case.has_formula:
            raise SystemExit(f"{case.name} gave {found}")
        if found is not None:
            check(case, found, grundy=not isinstance(answers[0], bool))
        result = "none" if found is None else "a formula, right near 1e9"
        missed = " MISSED" if seconds > case.goal else ""
        print(f"| {case.name} | {len(answers):,} | {result} | {seconds:.3f} s{missed} |")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    missed = " MISSED" if megabytes > MOST_MEGABYTES else ""
    print(f"\nPeak memory, with Python and its tables, is {megabytes} MiB.{missed}")


if __name__ == "__main__":
    main()
