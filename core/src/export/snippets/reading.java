// Reads a judge's input, and runs the method `solve`.

import java.io.*;
import java.nio.charset.StandardCharsets;

class Reading {
    //: streams needs <java.io.*> <java.nio.charset.StandardCharsets>
    static final InputStream IN = new BufferedInputStream(System.in);
    static final PrintWriter OUT = new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));

    // Empty at the end of the input.
    static String readWord() throws IOException {
        StringBuilder word = new StringBuilder();
        int next = IN.read();
        while (0 <= next && next <= ' ') next = IN.read();
        for (; next > ' '; next = IN.read()) word.append((char) next);
        return word.toString();
    }

    //: read_number needs streams
    static long readNumber() throws IOException {
        long n = Long.parseLong(readWord());
        if (n < 0) throw new ArithmeticException("expected a number from 0 to 2^63-1");
        return n;
    }

    //: read_signed needs streams
    static long readSigned() throws IOException {
        return Long.parseLong(readWord());
    }

    //: skip_number needs streams
    static void skipNumber() throws IOException {
        new java.math.BigInteger(readWord());
    }

    //: has_input needs streams
    static boolean hasInput() throws IOException {
        IN.mark(Integer.MAX_VALUE);
        boolean hasWord = !readWord().isEmpty();
        IN.reset();
        return hasWord;
    }

    //: zeros_follow needs streams
    // Whether `count` zeros come next, or fewer and then the end. They stay unread.
    static boolean zerosFollow(long count) throws IOException {
        IN.mark(Integer.MAX_VALUE);
        long zeros = 0;
        String word = "";
        while (zeros < count && (word = readWord()).startsWith("0") && word.matches("0+")) zeros++;
        IN.reset();
        return zeros == count || (zeros > 0 && word.isEmpty());
    }

    //: open_streams needs streams
    //: open_utf8
    //: run_main
    public static void main(String[] args) throws IOException {
        try (PrintWriter out = OUT) {
            solve();
        } catch (ArithmeticException | NumberFormatException refusal) {
            boolean isOfInput = refusal instanceof NumberFormatException;
            System.err.println(isOfInput ? "expected a number that fits in a long" : refusal.getMessage());
            System.exit(2);
        }
    }

    //: end
    static void solve() throws IOException {}
}
