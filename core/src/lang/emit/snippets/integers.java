// The builtins on numbers and lists. None needs an import.

class Integers {
    //: power
    static long power(long base, long exponent) {
        long result = 1;
        for (; exponent != 0; exponent /= 2) {
            if (exponent % 2 == 1) result = Math.multiplyExact(result, base);
            if (exponent > 1) base = Math.multiplyExact(base, base);
        }
        return result;
    }

    //: gcd
    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    //: bit_length
    static long bitLength(long n) {
        return 64 - Long.numberOfLeadingZeros(n);
    }

    //: bit_count
    static long bitCount(long n) {
        return Long.bitCount(n);
    }

    //: isqrt
    // The square root, rounded down. The first guess may be too large by one.
    static long isqrt(long n) {
        long root = (long) Math.sqrt((double) n);
        return root * root > n ? root - 1 : root;
    }

    //: digits
    static long[] digits(long n) {
        return Long.toString(n).chars().mapToLong(digit -> digit - '0').toArray();
    }

    //: mex
    // The least number from 0 on that is not in the list.
    static long mex(long[] values) {
        java.util.BitSet seen = new java.util.BitSet();
        for (long value : values) {
            if (value < values.length) seen.set((int) value);
        }
        return seen.nextClearBit(0);
    }

    //: zeckendorf_least
    // Climbs to the largest Fibonacci number in n, and takes terms away on the way down.
    static long zeckendorfLeast(long n) {
        if (n == 0) return 0;
        long term = 1, before = 1;
        for (; n - term >= before; before = term - before) term += before;
        for (; term != n; before = term - before, term -= before) {
            if (term < n) n -= term;
        }
        return term;
    }

    //: times_fraction
    // floor(n * x), for 136 bits of an x below 1. That is exact for a square root, which no fraction
    // with a long below its line comes nearer to than 2^-129.
    static long timesFraction(long n, String bits) {
        return new java.math.BigInteger(bits, 16).multiply(java.math.BigInteger.valueOf(n)).shiftRight(136).longValue();
    }

    //: times_phi needs times_fraction
    static long timesPhi(long n) {
        return Math.addExact(n, timesFraction(n, "9e3779b97f4a7c15f39cc0605cedc83410"));
    }

    //: times_root_2 needs times_fraction
    static long timesRoot2(long n) {
        return Math.addExact(n, timesFraction(n, "6a09e667f3bcc908b2fb1366ea957d3e3a"));
    }

    //: smallest
    static long smallest(long[] items) {
        long best = items[0];
        for (long item : items) best = Math.min(best, item);
        return best;
    }

    //: largest
    static long largest(long[] items) {
        long best = items[0];
        for (long item : items) best = Math.max(best, item);
        return best;
    }

    //: growing_list
    static final class GrowingList {
        long[] items = new long[4];
        int size;

        void add(long item) {
            if (size == items.length) items = java.util.Arrays.copyOf(items, 2 * size);
            items[size++] = item;
        }

        long[] toArray() {
            return java.util.Arrays.copyOf(items, size);
        }
    }

    //: shuffle_and_sort
    // Some orders take Arrays.sort quadratic time, and a shuffle makes them unlikely.
    static void shuffleAndSort(long[] items) {
        for (int i = items.length - 1; i > 0; i--) {
            int j = java.util.concurrent.ThreadLocalRandom.current().nextInt(i + 1);
            long item = items[i];
            items[i] = items[j];
            items[j] = item;
        }
        java.util.Arrays.sort(items);
    }

    //: compare_lists
    // Orders two arrays of one type by their first difference.
    static int compareLists(Object a, Object b) {
        if (a instanceof Long) return Long.compare((Long) a, (Long) b);
        int aLength = java.lang.reflect.Array.getLength(a), bLength = java.lang.reflect.Array.getLength(b);
        for (int i = 0; i < aLength && i < bLength; i++) {
            int order = compareLists(java.lang.reflect.Array.get(a, i), java.lang.reflect.Array.get(b, i));
            if (order != 0) return order;
        }
        return aLength - bLength;
    }

    //: sort_lists needs compare_lists
    static void sortLists(Object[] lists) {
        java.util.Arrays.sort(lists, (a, b) -> compareLists(a, b));
    }

    //: end
}
