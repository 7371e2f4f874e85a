"""Times a user's own rule beside the table loops that they would write with the same rule."""

import functools
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import Any

from timing import compare, print_heading

import stonegames as sg

Rule = Callable[[int], Iterable[int]]
LAST_HEAP = 300_000


def take_a_digit(n: int) -> list[int]:
    digits = [int(digit) for digit in str(n) if digit != "0"]
    return [n - max(digits), n - min(digits)] if n else []


def take_1_4_9_or_half(n: int) -> Iterator[int]:
    for take in 1, 4, 9, n // 2:
        if 0 < take <= n:
            yield n - take


def loop_with_any(rule: Rule) -> list[bool]:
    wins = [False] * (LAST_HEAP + 1)
    for n in range(LAST_HEAP + 1):
        wins[n] = any(not wins[left] for left in rule(n))
    return wins


def loop_with_break(rule: Rule) -> list[bool]:
    wins = [False] * (LAST_HEAP + 1)
    for n in range(LAST_HEAP + 1):
        for left in rule(n):
            if not wins[left]:
                wins[n] = True
                break
    return wins


def winners(work: str, rule: Rule) -> None:
    for name, loop in ("`any`", loop_with_any), ("`break`", loop_with_break):
        table, peer = functools.partial(loop, rule), f"a table loop with {name}"
        compare(
            f"{work}: winners to 300,000",
            peer,
            lambda: sg.Game.from_heap_rule(rule).first_wins_each(range(LAST_HEAP + 1)),
            table,
            goal=1,
            repeats=7,
        )
        compare(
            f"{work}: the winner of 300,000 alone",
            peer,
            lambda: sg.Game.from_heap_rule(rule).first_wins(LAST_HEAP),
            lambda: table()[-1],  # noqa: B023 (it is called within this round)
            goal=1,
            repeats=7,
        )


def mex(seen: set[int]) -> int:
    value = 0
    while value in seen:
        value += 1
    return value


def take_a_square(n: int) -> Iterator[int]:
    return (n - root * root for root in range(1, int(n**0.5) + 1))


def squares_table() -> list[int]:
    values: list[int] = []
    for n in range(20_000):
        values.append(mex({values[left] for left in take_a_square(n)}))
    return values


def split_unequally(n: int) -> Iterator[tuple[int, int]]:
    return ((n - part, part) for part in range(1, (n + 1) // 2))


def splitting_table() -> list[int]:
    values: list[int] = []
    for n in range(2000):
        values.append(mex({values[a] ^ values[b] for a, b in split_unequally(n)}))
    return values


def wythoff(position: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    a, b = position
    yield from ((x, b) for x in range(a))
    yield from ((a, y) for y in range(b))
    yield from ((a - t, b - t) for t in range(1, min(a, b) + 1))


def wythoff_table() -> int:
    values = [[0] * 90 for _ in range(90)]
    for a, b in product(range(90), repeat=2):
        values[a][b] = mex({values[x][y] for x, y in wythoff((a, b))})
    return values[89][89]


def divide(n: int) -> list[int]:
    return [n // d for d in (2, 3, 5, 7, 11, 13)] if n else []


def divide_with_cache() -> int:
    @functools.cache
    def grundy(n: int) -> int:
        return mex({grundy(left) for left in divide(n)})

    return grundy(10**18)


def grundy_values() -> None:
    def row(work: str, peer_name: str, ours: Callable[[], Any], peer: Callable[[], Any]) -> None:
        compare(work, peer_name, ours, peer, goal=1, repeats=5)

    row(
        "take a square: Grundy values to 20,000",
        "a table loop",
        lambda: sg.Game.from_heap_rule(take_a_square).grundy_each(range(20_000)),
        squares_table,
    )
    row(
        "Grundy's game: values to 2000",
        "a table loop",
        lambda: sg.Game.from_heap_rule(split_unequally).grundy_each(range(2000)),
        splitting_table,
    )
    row(
        "Wythoff's game: the Grundy value of (89, 89)",
        "a table loop",
        lambda: sg.Game.from_position_rule(wythoff).grundy((89, 89)),
        wythoff_table,
    )
    row(
        "divide by a prime to 13: the Grundy value of 1e18",
        "`functools.cache`",
        lambda: sg.Game.from_heap_rule(divide).grundy(10**18),
        divide_with_cache,
    )


if __name__ == "__main__":
    print_heading("Own rule")
    winners("take the largest or least digit", take_a_digit)
    winners("take 1, 4, 9 or half", take_1_4_9_or_half)
    grundy_values()
