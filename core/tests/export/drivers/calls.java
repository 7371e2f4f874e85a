// For each list of the input, prints a line with the answers of the pasted functions.
public static void main(String[] args) {
    for (java.util.Scanner in = new java.util.Scanner(System.in); in.hasNext(); System.out.print("\n")) {
        long[] heaps = new long[in.nextInt()], next = {};
        for (int i = 0; i < heaps.length; i++) heaps[i] = in.nextLong();
        System.out.print(WINNER(ARGUMENTS));
        System.out.print(" " + VALUE(ARGUMENTS));
        if ((next = bestMove(ARGUMENTS)) == null) System.out.print(" none");
        for (long heap : next == null ? new long[0] : next) System.out.print(" " + heap);
    }
}
