// LeetCode 877, Stone Game: take the pile at either end of a row. Does Alice get more stones?

class Solution {
    // Paste here: stonegames export "lambda i, j: [score(v[i], (i + 1, j)), score(v[j - 1], (i, j - 1))] if i < j else []; start = lambda: (0, len(v))" --lang java

    public boolean stoneGame(int[] piles) {
        return outcome(java.util.Arrays.stream(piles).asLongStream().toArray()) > 0;
    }
}
