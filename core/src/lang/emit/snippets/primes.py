"""Primes, factors and divisors of any number below 2^64."""

from bisect import bisect
from itertools import compress
from math import gcd, isqrt
from typing import List


#: is_prime
# The Miller-Rabin test. These bases make it exact below 2^64, and the first four below 2^31.
def is_prime(n: int) -> bool:
    if n < 2:
        return False
    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    for base in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)[: 12 if n >> 31 else 4]:
        if n % base == 0:
            return n == base
        x = pow(base, odd, n)
        if x != 1 and all(pow(x, 2**i, n) != n - 1 for i in range(twos)):
            return False
    return True


#: proper_divisor needs gcd
# A proper divisor of an odd composite, by Pollard's rho. A walk that fails gets a new constant.
def proper_divisor(n: int) -> int:
    c, divisor = 0, n
    while divisor == n:
        c, slow, fast, divisor = c + 1, 2, 2, 1
        while divisor == 1:
            slow = (slow * slow + c) % n
            fast = (fast * fast + c) % n
            fast = (fast * fast + c) % n
            divisor = gcd(slow - fast, n)
    return divisor


#: prime_factors needs is_prime proper_divisor <typing.List>
# The prime factors of n >= 1 in rising order, each as often as it divides.
def prime_factors(n: int) -> List[int]:
    primes = []
    for p in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37):
        while n % p == 0:
            primes.append(p)
            n //= p
    while n > 1:
        factor = n
        while factor >= 41 * 41 and not is_prime(factor):
            factor = proper_divisor(factor)
        primes.append(factor)
        n //= factor
    return sorted(primes)


#: divisors needs prime_factors
# In rising order. 0 has none.
def divisors(n: int) -> List[int]:
    if n == 0:
        return []
    found = {1}
    for prime in prime_factors(n):
        found |= {divisor * prime for divisor in found}
    return sorted(found)


#: count_primes needs isqrt <bisect.bisect> <itertools.compress>
SIEVED_PRIMES = [2]


# The number of primes up to n: from a list that grows as needed, or past 2^24 by Lucy's sieve.
def count_primes(n: int) -> int:
    if n < 2**24:
        if n > SIEVED_PRIMES[-1]:
            # There is a prime from n to 2 * n, so the list then reaches past n.
            sieve = bytearray([0, 0]) + bytearray([1]) * (2 * n)
            for p in range(2, isqrt(len(sieve)) + 1):
                if sieve[p]:
                    sieve[p * p :: p] = bytes(len(range(p * p, len(sieve), p)))
            SIEVED_PRIMES[:] = compress(range(len(sieve)), sieve)
        return bisect(SIEVED_PRIMES, n)
    # left[x] counts what the sieve has left of 2 to x.
    root = isqrt(n)
    ends = [n // i for i in range(1, root + 1)] + list(range(n // root - 1, 0, -1))
    left = {x: x - 1 for x in ends}
    for p in range(2, root + 1):
        if left[p] > left[p - 1]:
            for x in ends:
                if x < p * p:
                    break
                left[x] -= left[x // p] - left[p - 1]
    return left[n]
