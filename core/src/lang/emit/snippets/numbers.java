// The builtins on numbers and lists. None needs an import.

class Numbers {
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
