// The steps of the catalogue's formulas that the expression language would make long or slow.

class Games extends Primes {
    //: count_factors needs is_prime
    // Counts the prime factors. With none up to its cube root, a number has two at most.
    static long countFactors(long n) {
        long count = 0;
        for (long p = 2; p * p <= n / p; p++) {
            for (; n % p == 0; n /= p) count++;
        }
        return count + (n == 1 ? 0 : isPrime(n) ? 1 : 2);
    }

    //: below_phi
    // Whether p / q < phi, the golden ratio. Floats would go wrong, so this uses phi - 1 = 1 / phi.
    static boolean belowPhi(long p, long q) {
        return p <= q || (p - q < q && !belowPhi(q, p - q));
    }

    //: over_phi needs below_phi
    // n / phi, rounded down, found bit by bit.
    static long overPhi(long n) {
        long quotient = 0;
        for (long bit = 1L << 62; bit != 0; bit /= 2) {
            if (!belowPhi(n, quotient + bit)) quotient += bit;
        }
        return quotient;
    }

    //: euclid_value
    // The positions on the way to (large % small, small) count up from 0, skipping that one's value.
    static long euclidValue(long small, long large) {
        if (small == 0) return 0;
        return large / small - (large / small <= euclidValue(large % small, small) ? 1 : 0);
    }

    //: joined_heaps
    static long joinedHeaps(long a, long b) {
        return Math.addExact(a, b);
    }

    //: primes_up_to needs growing_list
    static long[] primesUpTo(long last) {
        GrowingList primes = new GrowingList();
        boolean[] isComposite = new boolean[(int) last + 1];
        for (int p = 2; p <= last; p++) {
            if (isComposite[p]) continue;
            primes.add(p);
            for (long multiple = (long) p * p; multiple <= last; multiple += p) isComposite[(int) multiple] = true;
        }
        return primes.toArray();
    }

    //: powers_up_to needs growing_list
    // 1, and the other powers of a base of at least 2.
    static long[] powersUpTo(long base, long last) {
        GrowingList powers = new GrowingList();
        powers.add(1);
        for (long power = 1; power <= last / base; powers.add(power)) power *= base;
        return powers.toArray();
    }

    //: end
}
