"""Times two contenders, and prints a row of a table."""

import sys
import time
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np


def print_heading(subject: str) -> None:
    print(f"| {subject} | Peer | Ours | Peer's | Ratio | Goal | |")
    print("| --- | --- | ---: | ---: | ---: | ---: | --- |")


def compare(
    work: str,
    peer_name: str,
    ours: Callable[[], Any],
    peer: Callable[[], Any],
    goal: float,
    repeats: int,
) -> None:
    """Print one row, from the best of interleaved repeats."""
    if not np.array_equal(ours(), peer()):
        sys.exit(f"{work}: the answers differ")
    best = [float("inf")] * 2
    for _, (side, run) in product(range(repeats), enumerate((ours, peer))):
        start = time.process_time()
        run()
        best[side] = min(best[side], time.process_time() - start)
    ratio = best[1] / best[0]
    times = " | ".join(f"{seconds * 1e3:.2f} ms" for seconds in best)
    verdict = "met" if ratio >= goal else "MISSED"
    print(f"| {work} | {peer_name} | {times} | {ratio:.2f} | {goal:g} | {verdict} |", flush=True)
