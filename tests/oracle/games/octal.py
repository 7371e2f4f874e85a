"""Take stones and perhaps split the heap, as an octal code allows."""

from functools import partial
from itertools import combinations_with_replacement

import contract
import large
import small
from arithmetic import MAX
from lines import line
from rules import Heaps, rule_for, splits
from search import least_period, search
from theory import Theory, periodic

ALIASES = {"kayles": "0.77", "dawsons-chess": "0.137", "dawsons-kayles": "0.07"}


@rule_for("octal")
def octal(code):
    """Digit t says what a take of t may leave: bit 1 nothing, bit 2 one heap, bit 4 two heaps."""
    whole, _, fraction = code.partition(".")
    digits = [int(digit) for digit in (whole or "0") + fraction]

    def options(n, reach=MAX):
        for take, digit in enumerate(digits[: n + 1]):
            left = n - take
            if digit & 1 and left == 0:
                yield (0,)
            if digit & 2 and left > 0:
                yield (left,)
            if digit & 4:
                yield from splits(left, reach)

    return Heaps(options)


for alias, code in ALIASES.items():
    rule_for(alias)(partial(octal, code))


class MisereKayles(Theory):
    """Sibert and Conway's solution: the winner of normal play, except in a few families."""

    # A family gives, for groups of heap sizes, whether their count is odd. It has no other heaps,
    # but for the one that may stand first.
    EXCEPTIONS = (
        (None, {(5,): False, (4, 1): False}),
        (None, {(17, 12, 9): False, (20, 4, 1): False}),
        (25, {(17, 12, 9): False, (20, 4, 1): True}),
        (None, {(5,): True, (4, 1): True}),
        (None, {(5,): False, (4, 1): True}),
        (None, {(9,): True, (4, 1): False}),
        (12, {(4, 1): False}),
        (None, {(17, 12, 9): False, (20, 4, 1): True}),
        (25, {(9,): True, (4, 1): True}),
    )

    def __init__(self):
        super().__init__("kayles misere")
        self.normal = periodic("kayles", 400)
        self.candidates = self.normal.candidates

    @staticmethod
    def is_in(family, position):
        single, groups = family
        counts = [sum(map(position.count, sizes)) for sizes in groups]
        others = len(position) - position.count(0) - sum(counts)
        has_single = others == 0 if single is None else others == position.count(single) == 1
        return has_single and [count % 2 == 1 for count in counts] == list(groups.values())

    def first_wins(self, position):
        is_exception = any(self.is_in(family, position) for family in self.EXCEPTIONS)
        return self.normal.first_wins(position) != is_exception


def misere_kayles_lines(random):
    sizes = (1, 4, 5, 9, 12, 17, 20, 25)
    lists = (p for count in range(5) for p in combinations_with_replacement(sizes, count))
    game = MisereKayles().verified([*large.SMALL_SUMS, *(p for p in lists if sum(p) <= 26)])
    yield from large.sum_lines(random, game, large.EDGES)
    yield line("outcome_period", game.spec, None, None, (21, 1))
    yield from large.position_lines(game, (25,) * 5)
    for single, groups in game.EXCEPTIONS:
        position = [] if single is None else [single]
        for group, is_odd in groups.items():
            position += random.choices(group, k=6 + is_odd)
        yield from large.position_lines(game, tuple(position))


def random_code(random):
    digits = [random.randint(0, 7) for _ in range(random.randint(1, 3))] + [random.randint(1, 7)]
    return f"octal:{random.choice('0004')}.{''.join(map(str, digits))}"


def small_lines(random):
    for name in (*ALIASES, "octal:4.07", "octal:.6", "octal:0.156", "octal:0.31"):
        yield from small.heap_game_lines(random, name, 20, 9, 0.5)
    for _ in range(14):
        yield from small.heap_game_lines(random, random_code(random), 17, 8, 0.3)
    yield from small.position_lines(random, search("kayles"), (8,), 1)


def large_lines(random):
    for name in (*ALIASES, "octal:4.07", "octal:0.15", "octal:0.31"):
        game = periodic(name, 400).verified(large.SMALL_SUMS)
        outcomes = [value != 0 for value in game.table]
        yield line("grundy_period", name, None, None, least_period(game.table, 0))
        yield line("outcome_period", name, None, None, least_period(outcomes, 0))
        yield line("grundy_each", name, range(60, 90), None, game.table[60:90])
        yield from large.sum_lines(random, game, large.EDGES[2:])
    yield from large.first_moves_lines("kayles")
    yield from misere_kayles_lines(random)


def contract_lines(_):
    yield from contract.spec_lines(
        "octal:0.77 octal:4.07",
        refused="kayles:1 octal octal:0.78 octal:1.7 octal:0.7.7",
        respelt={
            "kayles": "octal:0.77",
            "Dawsons-Chess misere": "octal:0.137 misere",
            "dawsons-kayles": "octal:0.07",
            "octal:.77": "octal:0.77",
            "octal:0.7700": "octal:0.77",
        },
        with_arguments=[
            ("octal", [0, 7, 7], "octal:0.77"),
            ("octal", [4, 0, 7, 0], "octal:4.07"),
            ("octal", [0, 8], "!invalid_game"),
        ],
    )
    yield from contract.no_grundy_lines("kayles misere")
