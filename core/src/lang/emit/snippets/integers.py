"""The builtins on numbers. A snippet with no text only imports what it needs."""

import sys
from typing import List, NoReturn


#: refuse needs <sys> <typing.NoReturn>
def refuse(why: str) -> NoReturn:
    print(why, file=sys.stderr)
    sys.exit(2)


#: gcd needs <math.gcd>
#: isqrt needs <math.isqrt>
#: bit_length
def bit_length(n: int) -> int:
    return n.bit_length()


#: bit_count
def bit_count(n: int) -> int:
    return bin(n).count("1")


#: digits needs <typing.List>
def digits(n: int) -> List[int]:
    return [int(digit) for digit in str(n)]


#: mex needs <typing.List>
# The least number from 0 on that is not in the list.
def mex(values: List[int]) -> int:
    return min(set(range(len(values) + 1)).difference(values))


#: zeckendorf_least
# Climbs to the largest Fibonacci number in n, and takes terms away on the way down.
def zeckendorf_least(n: int) -> int:
    term, before = min(n, 1), 1
    while term + before <= n:
        term, before = term + before, term
    while term != n:
        if term < n:
            n -= term
        term, before = before, term - before
    return term
