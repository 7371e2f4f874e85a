# The builtins that are written in the language itself. The evaluator runs them, and the emitters
# translate them. Each may call the primitives, and the functions above it. The imports are only
# for Python's own tools: the parser starts after them.

from collections.abc import Iterable
from functools import reduce
from math import isqrt


def xor(v: Iterable[int]) -> int:
    return reduce(lambda total, x: total ^ x, v, 0)


# The least number from 0 on that is not in the list.
def mex(v: Iterable[int]) -> int:
    return reduce(lambda least, x: least + 1 if x == least else least, sorted(v), 0)


# Each item's distance from the one before, and the first's from 0.
def gaps(v: Iterable[int]) -> list[int]:
    s = list(v)
    return [abs(s[i] - (s[i - 1] if i > 0 else 0)) for i in range(len(s))]


# How often each value occurs, from the least value up.
def multiplicities(v: Iterable[int]) -> list[int]:
    s = sorted(v)
    return gaps([i + 1 for i in range(len(s)) if i + 1 == len(s) or s[i] != s[i + 1]])


# The number of items at the start of the list that equal x.
def count_leading(v: Iterable[int], x: int) -> int:
    s = list(v)
    return min([i for i in range(len(s)) if s[i] != x] + [len(s)])


# The number of ones in each binary column, from the lowest to the highest in use.
def column_sums(v: Iterable[int]) -> list[int]:
    s = list(v)
    return [sum((x >> bit) & 1 for x in s) for bit in range(max([*s, 1]).bit_length())]


# Whether n is 1, base, base * base, and so on.
def is_power(n: int, base: int) -> bool:
    steps = range(n.bit_length())
    return reduce(lambda m, _: m // base if base > 1 and m % base == 0 else m, steps, n) == 1


# floor(n * phi), where phi is the golden ratio, for n below 2**64.
def times_phi(n: int) -> int:
    if n < 2**62:
        return (n + isqrt(5 * n * n)) // 2
    # 5 * n * n is too large. The result is n + x, for the largest x with x * x <= n * (n - x).
    estimate = (n * 5700357409661599242) >> 63
    return n + max(x for x in range(estimate, estimate + 3) if x * x <= n * (n - x))


# floor(n * sqrt(2)), for n below 2**64.
def times_root_2(n: int) -> int:
    if n < 2**62:
        return isqrt(2 * n * n)
    # 2 * n * n may be too large. The result is n + x, for the largest x with
    # x * x <= n * (n - 2 * x).
    estimate = (n * 3820445788478006404) >> 63
    return n + max(x for x in range(estimate, estimate + 3) if x * x <= n * (n - 2 * x))


# The largest Fibonacci number up to n, and the one after it.
def fibonacci_around(n: int) -> tuple[int, int]:
    return reduce(
        lambda f, _: (f[1], f[0] + f[1]) if f[1] <= n else f,
        range(n.bit_length() * 3 // 2 + 2),
        (0, 1),
    )


# The least term, where n is written as a sum of Fibonacci numbers by taking the largest that fits
# each time.
def zeckendorf_least(n: int) -> int:
    f = fibonacci_around(n)
    # s holds what is left of n, the Fibonacci number to try, and the one after that.
    return reduce(
        lambda s, _: (
            s if s[0] == s[1] else (s[0] - s[1] if s[0] > s[1] else s[0], s[2] - s[1], s[1])
        ),
        range(n.bit_length() * 3 // 2 + 2),
        (n, f[0], f[1]),
    )[0]
