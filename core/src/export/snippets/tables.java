// Tables of single heaps, which a program holds or fills from a subtraction set.

class Tables extends Integers {
    //: unpack
    // A number is written as leading digits in base 26, which most lack, and a last one in base 64.
    // The final letter turns the two numbers before it, a distance and a count, into a repeat.
    static int[] unpack(String letters, String packed) {
        int[] numbers = new int[packed.length()];
        int size = 0, leading = 0;
        for (char letter : packed.toCharArray()) {
            int digit = letters.indexOf(letter);
            if (digit == letters.length() - 1) {
                int count = numbers[--size], distance = numbers[--size];
                int room = size + count + packed.length();
                if (room > numbers.length) numbers = java.util.Arrays.copyOf(numbers, room + room / 4);
                for (; count > 0; count--, size++) numbers[size] = numbers[size - distance];
            } else if (digit >= 64) {
                leading = leading * 26 + digit - 64;
            } else {
                numbers[size++] = leading * 64 + digit;
                leading = 0;
            }
        }
        return java.util.Arrays.copyOf(numbers, size);
    }

    //: running_sums
    static int[] runningSums(int[] steps) {
        for (int i = 1; i < steps.length; i++) steps[i] += steps[i - 1];
        return steps;
    }

    //: is_listed
    static boolean isListed(int[] rising, long n) {
        return java.util.Arrays.binarySearch(rising, (int) n) >= 0;
    }

    //: lost_heaps
    // A heap is won exactly when it has a move to a lost one. Under misere play, so is one with no move.
    static int[] lostHeaps(long[] takes, int last, boolean isMisere) {
        boolean[] isWon = new boolean[last + 1];
        for (int n = 0; n <= last; n++) {
            if (isMisere && (takes.length == 0 || n < takes[0])) isWon[n] = true;
            if (isWon[n]) continue;
            for (long take : takes) {
                if (take > last - n) break;
                isWon[n + (int) take] = true;
            }
        }
        return java.util.stream.IntStream.rangeClosed(0, last).filter(n -> !isWon[n]).toArray();
    }

    //: grundy_values
    // The Grundy value of a heap is the least number that none of its moves reaches.
    static int[] grundyValues(long[] takes, int last) {
        int[] values = new int[last + 1], reachedFrom = new int[takes.length + 1];
        for (int n = 1; n <= last; n++) {
            for (long take : takes) {
                if (take > n) break;
                reachedFrom[values[n - (int) take]] = n;
            }
            while (reachedFrom[values[n]] == n) values[n]++;
        }
        return values;
    }

    //: fill_until_period
    static int[] VALUES = new int[64];
    static int FILLED, PERIOD;

    // Finds the Grundy value of each heap up to `last`, or only 1 if it is won. The takes rise.
    // A value depends only on a window of those before it, so once a window repeats, all that follows
    // does. Each window is compared, by a rolling hash first, with one at a mark that keeps doubling.
    static void fillUntilPeriod(long[] takes, long last, boolean onlyWinners) {
        if (takes.length == 0 || takes[0] == 0) throw new ArithmeticException("there must be amounts, each at least 1");
        long window = 0, hash = 0, weight = 1, hashAtMark = 0;
        for (long take : takes) {
            if (take <= last) window = take;
        }
        int[] reachedFrom = new int[takes.length + 1];
        java.util.Arrays.fill(reachedFrom, -1);
        PERIOD = 0;
        for (int n = 0, mark = 0; n <= last && PERIOD == 0; FILLED = ++n) {
            if (n > 20000000) throw new ArithmeticException("these amounts show no period up to heap 20000000");
            for (long take : takes) {
                if (take > n || (onlyWinners && reachedFrom[0] == n)) break;
                reachedFrom[VALUES[n - (int) take]] = n;
            }
            int value = 0;
            while (reachedFrom[value] == n && !(onlyWinners && value == 1)) value++;
            if (n == VALUES.length) VALUES = java.util.Arrays.copyOf(VALUES, 2 * n);
            VALUES[n] = value;
            if (n < window) weight *= 1000003;
            hash = hash * 1000003 + value - (n < window ? 0 : weight * VALUES[n - (int) window]);
            if (n > window && hash == hashAtMark) {
                int same = 0;
                while (same < window && VALUES[n - same] == VALUES[mark - same]) same++;
                if (same == window) PERIOD = n - mark;
            }
            if (n == window || n == 2 * mark) {
                mark = n;
                hashAtMark = hash;
            }
        }
    }

    //: periodic_value needs fill_until_period
    static long periodicValue(long n) {
        return VALUES[(int) (n < FILLED ? n : FILLED - PERIOD + (n - FILLED) % PERIOD)];
    }

    //: replaced
    // The heaps, with `parts` in place of the `count` numbers from `index` on.
    static long[] replaced(long[] heaps, long index, int count, long[] parts) {
        int start = (int) index;
        long[] next = java.util.Arrays.copyOf(heaps, heaps.length - count + parts.length);
        System.arraycopy(parts, 0, next, start, parts.length);
        System.arraycopy(heaps, start + count, next, start + parts.length, heaps.length - start - count);
        return next;
    }

    //: end
}
