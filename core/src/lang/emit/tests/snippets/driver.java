// Prints what a translated function gives, or that it refused.

class Driver {
    //: driver
    static String shown(Object value) {
        if (value instanceof Boolean) return (Boolean) value ? "1" : "0";
        if (value instanceof Long) return value.toString();
        String text = "";
        for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) text += shown(java.lang.reflect.Array.get(value, i)) + " ";
        return "[" + text + "]";
    }

    public static void main(String[] arguments) throws Exception {
        java.util.List<long[]> rows = new java.util.ArrayList<>();
        for (java.util.Scanner input = new java.util.Scanner(System.in); input.hasNextLine(); ) {
            rows.add(java.util.Arrays.stream(input.nextLine().split(" ")).mapToLong(Long::parseLong).toArray());
        }
        for (int index = 0; index < Integer.parseInt(arguments[0]); index++) {
            java.lang.reflect.Method function =
                Class.forName("Main").getDeclaredMethod("f" + index, long.class, long.class, long.class, long[].class);
            for (long[] row : rows) {
                try {
                    long[] v = java.util.Arrays.copyOfRange(row, 4, row.length);
                    System.out.println(shown(function.invoke(null, row[0], row[1], row[2], v)));
                } catch (java.lang.reflect.InvocationTargetException failure) {
                    System.out.println("refused: " + ((ArithmeticException) failure.getCause()).getMessage());
                }
            }
        }
    }

    //: end
}
