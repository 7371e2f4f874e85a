// Primes, factors and divisors of any number below 2^63.

class Primes extends Integers {
    //: mul_mod
    static long addMod(long a, long b, long n) {
        return a >= n - b ? a - (n - b) : a + b;
    }

    // a * b % n, for a and b below n.
    static long mulMod(long a, long b, long n) {
        if (b >> 48 != 0) return addMod(mulMod(mulMod(a, b >> 32, n), 1L << 32, n), mulMod(a, b << 32 >>> 32, n), n);
        // A double gives a quotient below 2^48 to within one, and the rest is exact modulo 2^64.
        long rest = a * b - (long) (1.0 * a * b / n + 0.5) * n;
        return rest >= 0 ? rest : rest + n;
    }

    //: is_prime needs mul_mod
    // The Miller-Rabin test. These bases make it exact below 2^64, and the first four below 2^31.
    static boolean isPrime(long n) {
        if (n < 2) return false;
        long odd = (n - 1) >> Long.numberOfTrailingZeros(n - 1);
        for (long base : new long[] {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
            if (base > 7 && n >> 31 == 0) break;
            if (n % base == 0) return n == base;
            long x = 1;
            for (long e = odd; e != 0; e /= 2, base = mulMod(base, base, n)) {
                if (e % 2 == 1) x = mulMod(x, base, n);
            }
            if (x == 1) continue;
            for (long e = odd; e != (n - 1) / 2 && x != n - 1; e *= 2) x = mulMod(x, x, n);
            if (x != n - 1) return false;
        }
        return true;
    }

    //: proper_divisor needs mul_mod gcd
    // A proper divisor of an odd composite, by Pollard's rho. A walk that fails gets a new constant.
    static long properDivisor(long n) {
        for (long c = 1; ; c++) {
            long slow = 2, fast = 2, divisor = 1;
            while (divisor == 1) {
                // One gcd serves the product of many gaps.
                long product = 1;
                for (int step = 0; step < 32; step++) {
                    slow = addMod(mulMod(slow, slow, n), c, n);
                    fast = addMod(mulMod(fast, fast, n), c, n);
                    fast = addMod(mulMod(fast, fast, n), c, n);
                    long gap = Math.abs(slow - fast), next = mulMod(product, gap, n);
                    product = next == 0 ? gap : next;
                    if (next == 0) break;
                }
                divisor = gcd(n, product);
            }
            if (divisor != n) return divisor;
        }
    }

    //: prime_factors needs is_prime proper_divisor
    // The prime factors of n >= 1 in rising order, each as often as it divides.
    static long[] primeFactors(long n) {
        long[] primes = new long[63];
        int count = 0;
        for (long p = 2; p < 100 && p <= n; p += 1 + p % 2) {
            for (; n % p == 0; n /= p) primes[count++] = p;
        }
        for (; n > 1; n /= primes[count++]) {
            long factor = n;
            while (factor >= 100 * 100 && !isPrime(factor)) factor = properDivisor(factor);
            primes[count] = factor;
        }
        java.util.Arrays.sort(primes, 0, count);
        return java.util.Arrays.copyOf(primes, count);
    }

    //: divisors needs prime_factors growing_list
    // In rising order. 0 has none.
    static long[] divisors(long n) {
        if (n == 0) return new long[0];
        GrowingList all = new GrowingList();
        all.add(1);
        long last = 0;
        int fresh = 0;
        for (long prime : primeFactors(n)) {
            // A prime that comes again multiplies only what it added the last time.
            if (prime != last) fresh = all.size;
            last = prime;
            for (int i = 0; i < fresh; i++) all.add(all.items[all.size - fresh] * prime);
        }
        java.util.Arrays.sort(all.items, 0, all.size);
        return all.toArray();
    }

    //: count_primes needs isqrt growing_list
    static final GrowingList SIEVED_PRIMES = new GrowingList();
    static int sievedUpTo = 1;

    // The number of primes up to n: from a list that grows as needed, or past 2^25 by Lucy's sieve.
    static long countPrimes(long n) {
        if (n >> 25 == 0) {
            if (n > sievedUpTo) {
                while (sievedUpTo < n) sievedUpTo *= 2;
                boolean[] isComposite = new boolean[sievedUpTo + 1];
                SIEVED_PRIMES.size = 0;
                for (int p = 2; p <= sievedUpTo; p++) {
                    if (isComposite[p]) continue;
                    SIEVED_PRIMES.add(p);
                    for (long multiple = (long) p * p; multiple <= sievedUpTo; multiple += p) isComposite[(int) multiple] = true;
                }
            }
            return Math.abs(java.util.Arrays.binarySearch(SIEVED_PRIMES.items, 0, SIEVED_PRIMES.size, n) + 1);
        }
        // low[i] and high[i] count what the sieve has left of 2 to i, and of 2 to n / i.
        int root = (int) isqrt(n);
        long[] low = new long[root + 1], high = new long[root + 1];
        for (int i = 1; i <= root; i++) {
            low[i] = i - 1;
            high[i] = n / i - 1;
        }
        for (int p = 2; p <= root; p++) {
            long below = low[p - 1], square = (long) p * p;
            if (low[p] == below) continue;
            for (int i = 1; i <= root && i * square <= n; i++) {
                high[i] -= (i <= root / p ? high[i * p] : low[(int) (n / i / p)]) - below;
            }
            for (int i = root; i >= square; i--) low[i] -= low[i / p] - below;
        }
        return high[1];
    }

    //: end
}
