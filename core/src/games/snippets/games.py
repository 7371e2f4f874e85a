"""The steps of the catalogue's formulas that the expression language would make long or slow."""

from math import isqrt
from typing import List

from integers import refuse
from primes import is_prime


#: count_factors needs is_prime
# Counts the prime factors. With none up to its cube root, a number has two at most.
def count_factors(n: int) -> int:
    count, p = 0, 2
    while p * p * p <= n:
        while n % p == 0:
            count, n = count + 1, n // p
        p += 1 + p % 2
    return count + (0 if n == 1 else 1 if is_prime(n) else 2)


#: below_phi
# Whether p / q < phi, the golden ratio. Floats would go wrong, so this uses phi * phi = phi + 1.
def below_phi(p: int, q: int) -> bool:
    return p <= q or p * p < p * q + q * q


#: over_phi needs isqrt
# n / phi, rounded down, where phi is the golden ratio.
def over_phi(n: int) -> int:
    return (isqrt(5 * n * n) - n) // 2


#: euclid_value
# The positions on the way to (large % small, small) count up from 0, skipping that one's value.
def euclid_value(small: int, large: int) -> int:
    if small == 0:
        return 0
    return large // small - (large // small <= euclid_value(large % small, small))


#: joined_heaps needs refuse
def joined_heaps(a: int, b: int) -> int:
    if a + b >= 2**64:
        refuse("a heap would pass 2^64-1")
    return a + b


#: primes_up_to needs <typing.List>
def primes_up_to(last: int) -> List[int]:
    primes, is_composite = [], bytearray(last + 1)
    for p in range(2, last + 1):
        if not is_composite[p]:
            primes.append(p)
            is_composite[p::p] = b"\1" * (last // p)
    return primes


#: powers_up_to needs <typing.List>
# 1, and the other powers of a base of at least 2.
def powers_up_to(base: int, last: int) -> List[int]:
    powers = [1]
    while powers[-1] * base <= last:
        powers.append(powers[-1] * base)
    return powers
