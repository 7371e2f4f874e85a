"""Tables of single heaps, which a program holds or fills from a subtraction set."""

from bisect import bisect
from itertools import accumulate
from typing import List

from integers import refuse


#: unpack needs <typing.List>
# A number is written as leading digits in base 26, which most lack, and a last one in base 64.
# The final letter turns the two numbers before it, a distance and a count, into a repeat.
def unpack(letters: str, packed: str) -> List[int]:
    numbers: List[int] = []
    leading = 0
    for letter in packed:
        digit = letters.index(letter)
        if letter == letters[-1]:
            count, distance = numbers.pop(), numbers.pop()
            for _ in range(count):
                numbers.append(numbers[-distance])
        elif digit >= 64:
            leading = leading * 26 + digit - 64
        else:
            numbers.append(leading * 64 + digit)
            leading = 0
    return numbers


#: running_sums needs <itertools.accumulate> <typing.List>
def running_sums(steps: List[int]) -> List[int]:
    return list(accumulate(steps))


#: is_listed needs <bisect.bisect> <typing.List>
def is_listed(rising: List[int], n: int) -> bool:
    return bisect(rising, n - 1) < bisect(rising, n)


#: lost_heaps needs <typing.List>
# A heap is won exactly when it has a move to a lost one. Under misere play, so is one with no move.
def lost_heaps(takes: List[int], last: int, is_misere: bool) -> List[int]:
    lost, is_won = [], bytearray(last + 1)
    for n in range(min(takes, default=last + 1) if is_misere else 0, last + 1):
        if not is_won[n]:
            lost.append(n)
            for take in takes:
                if n + take > last:
                    break
                is_won[n + take] = True
    return lost


#: grundy_values needs <typing.List>
# The Grundy value of a heap is the least number that none of its moves reaches.
def grundy_values(takes: List[int], last: int) -> List[int]:
    values = [0] * (last + 1)
    for n in range(last + 1):
        reached = {values[n - take] for take in takes if take <= n}
        while values[n] in reached:
            values[n] += 1
    return values


#: fill_until_period needs refuse <typing.List>
VALUES: List[int] = []
PERIOD = 0


# Finds the Grundy value of each heap up to `last`, or only 1 if it is won. The takes rise.
# A value depends only on a window of those before it, so once a window repeats, all that follows
# does. Each window is compared, by a rolling hash first, with one at a mark that keeps doubling.
def fill_until_period(takes: List[int], last: int, only_winners: bool) -> None:
    global PERIOD
    if not takes or takes[0] == 0:
        refuse("there must be amounts, each at least 1")
    window = max((take for take in takes if take <= last), default=0)
    modulus = 10**9 + 7
    weight = pow(1000003, window, modulus)
    digest = mark = digest_at_mark = 0
    VALUES.clear()
    for n in range(min(last, 20000000) + 1):
        value = 0
        if only_winners:
            for take in takes:
                if take > n or VALUES[-take] == 0:
                    value = int(take <= n)
                    break
        else:
            reached = {VALUES[-take] for take in takes if take <= n}
            while value in reached:
                value += 1
        VALUES.append(value)
        oldest = 0 if n < window else VALUES[n - window]
        digest = (digest * 1000003 + value - weight * oldest) % modulus
        may_repeat = n > window and digest == digest_at_mark
        if may_repeat and VALUES[n + 1 - window :] == VALUES[mark + 1 - window : mark + 1]:
            PERIOD = n - mark
            return
        if n in (window, 2 * mark):
            mark, digest_at_mark = n, digest
    if last > 20000000:
        refuse("these amounts show no period up to heap 20000000")


#: periodic_value needs fill_until_period
def periodic_value(n: int) -> int:
    return VALUES[n if n < len(VALUES) else (n - len(VALUES)) % PERIOD - PERIOD]


#: replaced needs <typing.List>
# The heaps, with `parts` in place of the `count` numbers from `index` on.
def replaced(heaps: List[int], index: int, count: int, parts: List[int]) -> List[int]:
    return [*heaps[:index], *parts, *heaps[index + count :]]
