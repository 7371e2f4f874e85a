// What a translated rule keeps its answers in: a table, a memo, or a graph of the states with draws.
// A `key` holds the parameters of the game. What was found under another key is forgotten.

class Winners {
    //: winner_cells
    // For each state, 1 if the player to move wins.
    static byte[] CELLS = {};

    //: end
}

class Table {
    //: grundy_cells
    // The Grundy value of each state.
    static int[] CELLS = {};

    //: mark_value
    static long[] MARKS = new long[2];
    static long MARK = 1;

    static void markValue(long value) {
        MARKS[(int) value] = MARK;
    }

    //: least_unmarked needs mark_value
    // The least value that was not marked since the last call.
    static long leastUnmarked() {
        int value = 0;
        while (MARKS[value] == MARK) value++;
        if (MARKS.length < 2 * value + 2) MARKS = new long[4 * value];  // There is room for any XOR of values.
        MARK++;
        return value;
    }

    //: set_cell
    static void setCell(long index, long value) {
        CELLS[(int) index] += value - CELLS[(int) index];  // Unlike =, this narrows to the type of a cell.
    }

    //: extend_table
    static long[] SIDES, KEY;

    // Makes room for all states up to this one, and gives the first row that is still to be filled.
    static long extendTable(long[] state, long[] key) {
        if (!java.util.Arrays.equals(key, KEY)) SIDES = new long[state.length];
        KEY = key;
        long filled = SIDES[0];
        double cells = 1, needed = 1;
        for (int i = 0; i < state.length; i++) {
            if (i > 0 && state[i] >= SIDES[i]) {
                SIDES[i] += SIDES[i] / 4;
                filled = 0;
            }
            SIDES[i] = Math.max(SIDES[i], state[i] + 1);
            cells *= SIDES[i];
            needed *= state[i] + 1;
        }
        if (cells > 5e7) {
            KEY = null;
            if (needed > 5e7) throw new ArithmeticException("the table would have more than 50000000 states");
            return extendTable(state, key);
        }
        if (cells > CELLS.length) CELLS = java.util.Arrays.copyOf(CELLS, (int) (cells + CELLS.length / 4));
        return filled;
    }

    //: table_side needs extend_table
    static long tableSide(int index) {
        return SIDES[index];
    }

    //: end
}

class Search {
    //: memo
    static final long UNKNOWN = Long.MIN_VALUE, OPEN = Long.MIN_VALUE + 1;

    // A state, and the place of its value.
    static final class Step {
        long[] state, values;
        int index;
    }

    // States whose numbers are below the sides have a place in an array, and all others in a map.
    static final class Memo {
        long[] key, sides = {}, array;
        java.util.Map<java.nio.LongBuffer, long[]> map = new java.util.HashMap<>();
        java.util.Deque<Step> path = new java.util.ArrayDeque<>();  // Entered, and not yet left.
        int resumedAt;
    }

    static Memo MEMO = new Memo();

    //: prepare_search needs memo
    // Makes the array hold the states up to `largest`, if they are few enough.
    static void prepareSearch(long[] largest, long[] key) {
        if (!java.util.Arrays.equals(key, MEMO.key) || !MEMO.path.isEmpty()) MEMO = new Memo();
        MEMO.key = key;
        MEMO.resumedAt = 0;
        long[] sides = java.util.Arrays.copyOf(MEMO.sides, largest.length);
        double cells = 1;
        for (int i = 0; i < sides.length; i++) {
            if (largest[i] >= sides[i]) sides[i] = Math.max(Math.min(largest[i], 1 << 30) + 1, sides[i] + sides[i] / 2);
            cells *= sides[i];
        }
        if (java.util.Arrays.equals(sides, MEMO.sides) || cells > 2e7) return;
        MEMO.sides = sides;
        MEMO.array = new long[(int) cells];
        java.util.Arrays.fill(MEMO.array, UNKNOWN);
    }

    //: enter_state needs memo
    // Gives the state's value, or OPEN if it is now to be searched. Past 1000 calls deep it gives
    // UNKNOWN, on which every call returns, and the search resumes from the end of the path.
    static long enterState(long[] state) {
        Step step = new Step();
        int inside = 0;
        for (; inside < MEMO.sides.length && state[inside] < MEMO.sides[inside]; inside++) {
            step.index = (int) (step.index * MEMO.sides[inside] + state[inside]);
        }
        step.state = state;
        step.values = MEMO.array;
        if (inside == 0 || inside < state.length) {
            if (MEMO.map.size() > 5000000) throw new ArithmeticException("the search needs more than 5000000 states");
            step.values = MEMO.map.computeIfAbsent(java.nio.LongBuffer.wrap(state.clone()), key -> new long[] {UNKNOWN});
            step.index = 0;
        }
        long value = step.values[step.index];
        if (value == OPEN) throw new ArithmeticException("play can return to a position");
        if (value != UNKNOWN) return value;
        step.values[step.index] = OPEN;
        MEMO.path.push(step);
        return MEMO.path.size() > MEMO.resumedAt + 1000 ? UNKNOWN : OPEN;
    }

    //: leave_state needs memo
    static long leaveState(long value) {
        Step step = MEMO.path.pop();
        return step.values[step.index] = value;
    }

    //: is_unfinished needs memo
    static boolean isUnfinished() {
        return !MEMO.path.isEmpty();
    }

    //: resume_state needs leave_state
    // Takes the last state off the path, to be entered again.
    static long[] resumeState() {
        long[] state = MEMO.path.peek().state;
        leaveState(UNKNOWN);
        MEMO.resumedAt = MEMO.path.size();
        return state;
    }

    //: end
}

class Draws {
    //: analyse
    static final class Node {
        long[] state;
        java.util.List<Node> options = new java.util.ArrayList<>(), parents = new java.util.ArrayList<>();
        Node reply;  // The option that made it won.
        long openOptions, safeOptions;  // The options that are not won, and that cannot be.
        long round, result;
        boolean isDecided, mayWin;
    }

    static final java.util.Map<java.nio.LongBuffer, Node> NODES = new java.util.HashMap<>();
    static long[] KEY;
    static long ROUND;

    static Node nodeOf(long[] state) {
        if (NODES.size() > 2000000) throw new ArithmeticException("2000000 states do not decide this position");
        Node node = NODES.get(java.nio.LongBuffer.wrap(state));
        if (node == null) {
            node = new Node();
            node.state = state.clone();
            NODES.put(java.nio.LongBuffer.wrap(node.state), node);
        }
        return node;
    }

    // Tells the parents of a decided node. One lost option wins a state, and only won ones lose it.
    static void propagate(Node decided) {
        java.util.Deque<Node> stack = new java.util.ArrayDeque<>();
        for (Node node = decided; node != null; node = stack.poll()) {
            for (Node parent : node.parents) {
                if (parent.isDecided || node.result == 0 || (node.result > 0 && --parent.openOptions > 0)) continue;
                parent.isDecided = true;
                parent.result = -node.result;
                parent.reply = node;
                stack.push(parent);
            }
            node.parents.clear();
        }
    }

    // A state that is not listed may be won or lost. This follows both up to the parents, as
    // `propagate` does, and a state that can then be neither won nor lost is a draw.
    static void findDraws(java.util.List<Node> nodes) {
        java.util.Deque<Node> mayWin = new java.util.ArrayDeque<>(), mayLose = new java.util.ArrayDeque<>();
        for (Node node : nodes) {
            node.safeOptions = node.openOptions;
            node.mayWin = node.options.isEmpty();
            if (node.mayWin && !node.isDecided) mayWin.push(node);
        }
        mayLose.addAll(mayWin);
        while (!mayWin.isEmpty() || !mayLose.isEmpty()) {
            boolean isWon = !mayWin.isEmpty();
            for (Node parent : (isWon ? mayWin : mayLose).pop().parents) {
                if (parent.isDecided || parent.round != ROUND) continue;
                if (isWon ? --parent.safeOptions == 0 : !parent.mayWin) (isWon ? mayLose : mayWin).push(parent);
                parent.mayWin |= !isWon;
            }
        }
        for (Node node : nodes) node.isDecided |= !node.mayWin && node.safeOptions > 0;
    }

    // Retrograde analysis. Each round lists twice as many new states, the nearest first, through
    // those that are undecided. A state past 2^62 is never listed, since its steps may overflow.
    static long analyse(long[] state, long[] key, long atEnd, java.util.function.Function<long[], long[][]> optionsOf) {
        if (!java.util.Arrays.equals(key, KEY)) NODES.clear();
        KEY = null;  // It stays so if an exception leaves the nodes half made.
        Node root = nodeOf(state);
        for (long most = 16; !root.isDecided; most *= 2) {
            java.util.List<Node> queue = new java.util.ArrayList<>();
            queue.add(root);
            root.round = ++ROUND;
            long listed = 0;
            for (int i = 0; i < queue.size() && !root.isDecided; i++) {
                Node node = queue.get(i);
                boolean isWanted = !node.isDecided && node.options.isEmpty() && listed < most;
                if (isWanted && java.util.Arrays.stream(node.state).allMatch(n -> n >> 62 == 0)) {
                    for (long[] option : optionsOf.apply(node.state)) node.options.add(nodeOf(option));
                    node.openOptions = node.options.size();
                    listed++;
                    if (node.options.isEmpty()) {
                        node.isDecided = true;
                        node.result = atEnd;
                        propagate(node);
                    }
                    for (Node option : node.options) {
                        option.parents.add(node);
                        if (option.isDecided) propagate(option);
                    }
                }
                for (Node option : node.options) {
                    if (node.isDecided || option.round == ROUND) continue;
                    option.round = ROUND;
                    queue.add(option);
                }
            }
            if (!root.isDecided) findDraws(queue);
            if (!root.isDecided && listed == 0) throw new ArithmeticException("the states up to 2^62 do not decide this position");
        }
        KEY = key;
        return root.result;
    }

    //: is_best_option needs analyse
    // For an analysed state. A winner's reply was decided earlier, so following it ends the game.
    static boolean isBestOption(long[] state, long[] next) {
        Node node = nodeOf(state), option = nodeOf(next);
        return node.result > 0 ? option == node.reply : option.isDecided && option.result == -node.result;
    }

    //: end
}
