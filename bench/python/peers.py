"""Times the package beside what a Python user would write instead."""

import platform
import random

import numpy as np
from timing import compare, print_heading

import stonegames as sg


def plain_first_wins(n: int) -> bool:
    return n % 4 != 0


def call_by_call(bits: int) -> None:
    heaps = [random.getrandbits(bits) for _ in range(100_000)]
    first_wins = sg.prime_first_wins
    compare(
        f"`prime_first_wins(n)`, 100,000 calls, {bits} bits",
        "a function returning `n % 4 != 0`",
        lambda: [first_wins(n) for n in heaps],
        lambda: [plain_first_wins(n) for n in heaps],
        goal=1,
        repeats=40,
    )


def batch() -> None:
    game, heaps = sg.Game("prime"), np.random.default_rng(1).integers(10**18, size=10**6)
    ours, peer = lambda: game.first_wins_each(heaps), lambda: heaps % 4 != 0
    compare("`prime` batch, a million int64", "NumPy's `a % 4 != 0`", ours, peer, 3, repeats=40)


if __name__ == "__main__":
    random.seed(1)
    print(f"Python {platform.python_version()}, NumPy {np.__version__}; processor time.\n")
    print_heading("Work")
    for bits in 30, 60:
        call_by_call(bits)
    batch()
