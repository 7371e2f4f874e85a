"""Times misere queries as whole processes of the command, which is the argument."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

HUGE = 10**18
NO_ANSWER = 3
QUERIES: list[tuple[str, str, list[int], float | None]] = [
    ("Kayles, five heaps near 1e18", "kayles", [HUGE + n for n in range(5)], 50),
    ("0.644, the same", "octal:0.644", [HUGE + n for n in range(5)], None),
    ("Dawson's Kayles, each heap to 30", "dawsons-kayles", list(range(31)), None),
    ("Grundy's game, each heap to 28", "grundys-game", list(range(29)), None),
    ("Grundy's game, one heap of 40, by the search", "grundys-game", [40], None),
]


def is_answered(*arguments: object) -> bool:
    command = [sys.argv[1], *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode not in (0, NO_ANSWER):
        sys.exit(result.stderr)
    return result.returncode == 0


def milliseconds(game: str, heaps: list[int]) -> float:
    start = time.perf_counter()
    if not is_answered("solve", f"{game} misere", *heaps, "--move"):
        sys.exit(f"{game}: no answer")
    return (time.perf_counter() - start) * 1e3


def has_period(code: str) -> bool:
    return is_answered("period", f"octal:{code} misere")


if __name__ == "__main__":
    print("| Winner and winning move, best of 5 | Time | Goal | Result |")
    print("| --- | --: | --: | --- |")
    for work, game, heaps, goal in QUERIES:
        best = min(milliseconds(game, heaps) for _ in range(5))
        result = "- | -" if goal is None else f"{goal} ms | {'met' if best <= goal else 'MISSED'}"
        print(f"| {work} | {best:.1f} ms | {result} |", flush=True)

    codes = [f"0.{n:03o}" for n in range(1, 512)] + [f"4.{n:02o}" for n in range(64)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        solved = sum(pool.map(has_period, codes))
    verdict = "met" if solved >= 220 else "MISSED"
    print(f"\nOf the {len(codes)} codes 0.ddd and 4.dd, {solved} are solved. Goal 220: {verdict}.")
