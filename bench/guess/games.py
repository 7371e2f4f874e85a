"""Times guess on rules, and holds each formula against the known one at large positions."""

import csv
import inspect
import random
import resource
import sys
import time
from collections.abc import Callable, Iterable
from functools import reduce
from math import gcd, isqrt
from pathlib import Path

import stonegames as sg

EASY_SECONDS = 2.0
MOST_SECONDS = 15.0
MOST_MEGABYTES = 500
FEWEST_CHECKED = 100

WITHOUT_FORMULA = {
    "take a square": "lambda n: [n - t * t for t in range(1, isqrt(n) + 1)]",
    "Grundy's game": "lambda n: [(a, n - a) for a in range(1, (n + 1) // 2)]",
    "subtraction:x,y,z": "subtraction:x,y,z",
}


def xor(numbers: Iterable[int]) -> int:
    return reduce(int.__xor__, numbers, 0)


def prime_factors(n: int) -> list[int]:
    least = next((d for d in range(2, isqrt(n) + 1) if n % d == 0), n)
    return [least, *prime_factors(n // least)] if n > 1 else []


def position(known: Callable[..., object], choose: random.Random) -> list[int]:
    arguments = inspect.getfullargspec(known)
    count = len(arguments.args) + (choose.randint(1, 10) if arguments.varargs else 0)
    pool = [choose.randrange(2 ** choose.choice([1, 2, 4, 10, 20, 30]) + 1) for _ in range(count)]
    numbers = choose.choices(pool, k=count) if choose.random() < 0.3 else pool
    return sorted(numbers) if choose.random() < 0.5 else numbers


def check(name: str, found: sg.Conjecture, known: Callable[..., object]) -> None:
    choose, checked = random.Random(1), 0
    for numbers in (position(known, choose) for _ in range(2000)):
        try:
            wins = found.first_wins(numbers)
        except sg.InvalidPositionError:
            continue
        if wins != bool(known(*numbers)):
            raise SystemExit(f"{name} is wrong at {numbers}: {found}")
        checked += 1
    if checked < FEWEST_CHECKED:
        raise SystemExit(f"{name} answered only {checked} positions: {found}")


def timed(name: str, rule: str, goal: float) -> sg.Conjecture | None:
    start = time.process_time()
    found = sg.guess(rule)
    seconds = time.process_time() - start
    result = "none" if found is None else "proved" if found.proved else "a conjecture"
    print(f"| {name} | {result} | {seconds:.2f} s{' MISSED' if seconds > goal else ''} |")
    return found


def main() -> None:
    with (Path(__file__).parent / "games.tsv").open(encoding="utf-8") as file:
        games = list(csv.reader(file, delimiter="\t"))[1:]
    helpers = {"gcd": gcd, "isqrt": isqrt, "xor": xor, "prime_factors": prime_factors}
    print("| Rule | Result | Processor time |\n| --- | --- | --: |")
    results = []
    for name, rule, known in games:
        if found := timed(name, rule, EASY_SECONDS):
            check(name, found, eval(known, helpers))
            results.append(found.proved)
    for name, rule in WITHOUT_FORMULA.items():
        if found := timed(name, rule, MOST_SECONDS):
            sys.exit(f"{name} gave {found}")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"\nOf {len(games)} formulas, {len(results)} were found and {sum(results)} proved.")
    print(f"Peak memory is {megabytes} MiB.{' MISSED' if megabytes > MOST_MEGABYTES else ''}")


if __name__ == "__main__":
    main()
