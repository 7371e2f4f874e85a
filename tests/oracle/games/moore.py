"""Take any stones from at most k heaps."""

from itertools import product

import contract
import large
import small
from arithmetic import MAX
from rules import Rule, rule_for
from theory import Theory


@rule_for("moore")
class Moore(Rule):
    def __init__(self, most):
        self.most = int(most)

    def key(self, position):
        return tuple(sorted(position))

    def moves(self, position):
        planes = range(max(position, default=0).bit_length())[::-1]
        found = []
        for after in product(*(range(heap + 1) for heap in position)):
            changed = [i for i, heap in enumerate(position) if after[i] != heap]
            if 1 <= len(changed) <= self.most:
                run = slice(changed[0], changed[-1] + 1)
                rank = [heap >> plane & 1 for plane in planes for heap in after]
                found.append((rank, (run.start, position[run], after[run])))
        return [move for _, move in sorted(found, reverse=True)]


class Formula(Theory):
    def first_wins(self, position):
        if self.search.misere and max(position, default=0) <= 1:
            return sum(position) % (self.search.rule.most + 1) != 1
        return any(
            sum(n >> bit & 1 for n in position) % (self.search.rule.most + 1) for bit in range(64)
        )


def small_lines(random):
    def positions(some):
        return [random.choice([(), (1, 1, 1), (1, 0, 1)]), some(2, 4), some(3, 6), some(4, 5)]

    for most in (1, 2, 3, 9):
        yield from small.interacting_lines(random, f"moore:{most}", positions)


def large_lines(random):
    for play, most in product(large.PLAYS, (1, 2, 3)):
        game = Formula(f"moore:{most}{play}").verified(large.SMALL_LISTS)
        n = random.getrandbits(64)
        for position in [
            (MAX,) * (most + 1),
            (MAX,) * most,
            (n,) * most + (n ^ 2**40,),
            (MAX,) * most + (n, MAX - n),
        ]:
            yield from large.position_lines(game, position)


def contract_lines(_):
    with_arguments = [("moore misere", [3], "moore:3 misere")]
    yield from contract.spec_lines("moore:2", "moore moore:0", with_arguments=with_arguments)
