// LeetCode 1406, Stone Game III: take the first one, two or three values of a row. Who scores more?

class Solution {
    // Paste here: stonegames export "lambda i: [score(sum(v[i:i + t]), i + t) for t in (1, 2, 3) if i + t <= len(v)]; start = lambda: 0" --lang java

    public String stoneGameIII(int[] stoneValue) {
        long lead = score(java.util.Arrays.stream(stoneValue).asLongStream().toArray());
        return lead > 0 ? "Alice" : lead < 0 ? "Bob" : "Tie";
    }
}
