// What a translated rule keeps its answers in: a table, a memo, or a graph of the states with draws.
// A `key` holds the parameters of the game. What was found under another key is forgotten.

#include <map>
#include <unordered_map>

#include "../../lang/emit/snippets/integers.hpp"

//: winner_cells needs <vector>
// For each state, 1 if the player to move wins.
static std::vector<unsigned char> CELLS;

//: grundy_cells needs <vector>
// The Grundy value of each state.
static std::vector<unsigned> CELLS;

//: mark_value needs u64 <vector>
static std::vector<u64> MARKS(2);
static u64 MARK = 1;

inline void mark_value(u64 value) { MARKS[value] = MARK; }

//: least_unmarked needs mark_value
// The least value that was not marked since the last call.
inline u64 least_unmarked() {
    u64 value = 0;
    while (MARKS[value] == MARK) ++value;
    if (MARKS.size() < 2 * value + 2) MARKS.resize(4 * value);  // There is room for any XOR of values.
    ++MARK;
    return value;
}

//: set_cell needs u64
inline void set_cell(u64 index, u64 value) { CELLS[index] = static_cast<decltype(CELLS)::value_type>(value); }

//: extend_table needs u64 refuse <algorithm> <vector>
static std::vector<u64> SIDES;
static std::vector<long long> KEY;

// Makes room for all states up to this one, and gives the first row that is still to be filled.
inline u64 extend_table(const std::vector<u64>& state, const std::vector<long long>& key) {
    if (key != KEY || SIDES.empty()) SIDES.assign(state.size(), 0), KEY = key;
    u64 filled = SIDES[0];
    double cells = 1, needed = 1;
    for (u64 i = 0; i < state.size(); ++i) {
        if (i > 0 && state[i] >= SIDES[i]) SIDES[i] += SIDES[i] / 4, filled = 0;
        SIDES[i] = std::max(SIDES[i], state[i] + 1);
        cells *= SIDES[i], needed *= state[i] + 1;
    }
    if (cells > 5e7) {
        SIDES.clear();
        if (needed > 5e7) refuse("the table would have more than 50000000 states");
        return extend_table(state, key);
    }
    CELLS.resize(static_cast<u64>(cells));
    return filled;
}

//: table_side needs extend_table
inline u64 table_side(u64 index) { return SIDES[index]; }

//: memo needs u64 <climits> <unordered_map> <vector>
const long long UNKNOWN = LLONG_MIN, OPEN = LLONG_MIN + 1;

struct StateHash {
    std::size_t operator()(const std::vector<u64>& state) const {
        u64 hash = 0;
        for (u64 number : state) hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15 + number;
        return static_cast<std::size_t>(hash ^ hash >> 32);
    }
};

// States whose numbers are below the sides have a place in an array, and all others in a map.
static struct Memo {
    struct Step {
        long long* value;
        const std::vector<u64>* state;  // Null for a place in the array.
    };
    std::vector<long long> key, array;
    std::vector<u64> sides;
    std::unordered_map<std::vector<u64>, long long, StateHash> map;
    std::vector<Step> path;  // The states that were entered and not yet left.
    u64 resumed_at;
} MEMO;

//: prepare_search needs memo <algorithm>
// Makes the array hold the states up to `largest`, if they are few enough.
inline void prepare_search(const std::vector<u64>& largest, const std::vector<long long>& key) {
    if (key != MEMO.key) MEMO = Memo(), MEMO.key = key;
    MEMO.resumed_at = 0;
    std::vector<u64> sides = MEMO.sides;
    sides.resize(largest.size());
    double cells = 1;
    for (u64 i = 0; i < sides.size(); ++i) {
        if (largest[i] >= sides[i]) sides[i] = std::max(largest[i] + 1, sides[i] + sides[i] / 2);
        cells *= sides[i];
    }
    if (sides != MEMO.sides && cells <= 2e7) MEMO.sides = sides, MEMO.array.assign(static_cast<u64>(cells), UNKNOWN);
}

//: enter_state needs memo refuse <initializer_list>
// Gives the state's value, or OPEN if it is now to be searched. Past 1000 calls deep it gives
// UNKNOWN, on which every call returns, and the search resumes from the end of the path.
template <class State = std::initializer_list<u64>>
long long enter_state(const State& state) {
    u64 index = 0, inside = 0;
    for (u64 number : state) {
        if (inside == MEMO.sides.size() || number >= MEMO.sides[inside]) break;
        index = index * MEMO.sides[inside++] + number;
    }
    Memo::Step step = {nullptr, nullptr};
    if (inside > 0 && inside == state.size()) {
        step.value = &MEMO.array[index];
    } else {
        if (MEMO.map.size() > 5000000) refuse("the search needs more than 5000000 states");
        auto& entry = *MEMO.map.insert({std::vector<u64>(state), UNKNOWN}).first;
        step = {&entry.second, &entry.first};
    }
    if (*step.value == OPEN) refuse("play can return to a position");
    if (*step.value != UNKNOWN) return *step.value;
    *step.value = OPEN;
    MEMO.path.push_back(step);
    return MEMO.path.size() > MEMO.resumed_at + 1000 ? UNKNOWN : OPEN;
}

//: leave_state needs memo
inline long long leave_state(long long value) {
    *MEMO.path.back().value = value;
    MEMO.path.pop_back();
    return value;
}

//: is_unfinished needs memo
inline bool is_unfinished() { return !MEMO.path.empty(); }

//: resume_state needs leave_state
// Takes the last state off the path, to be entered again.
inline std::vector<u64> resume_state() {
    const Memo::Step step = MEMO.path.back();
    leave_state(UNKNOWN);
    MEMO.resumed_at = MEMO.path.size();
    if (step.state) return *step.state;
    std::vector<u64> state = MEMO.sides;
    for (u64 i = state.size(), index = step.value - MEMO.array.data(); i-- > 0; index /= MEMO.sides[i]) state[i] = index % MEMO.sides[i];
    return state;
}

//: analyse needs u64 refuse <algorithm> <map> <utility> <vector>
struct Node {
    const std::vector<u64>* state;
    std::vector<Node*> options, parents;
    Node* reply;  // The option that made it won.
    u64 open_options, safe_options, round;  // The options that are not won, and that cannot be.
    long long result;
    bool is_decided, may_win;
};
static std::map<std::vector<u64>, Node> NODES;
static std::vector<long long> KEY;
static u64 ROUND;

inline Node* node_of(const std::vector<u64>& state) {
    if (NODES.size() > 2000000) refuse("2000000 states do not decide this position");
    auto& entry = *NODES.insert({state, Node()}).first;
    entry.second.state = &entry.first;
    return &entry.second;
}

// Tells the parents of a decided node. One lost option wins a state, and only won ones lose it.
inline void propagate(Node* decided) {
    for (std::vector<Node*> stack = {decided}; !stack.empty();) {
        Node* node = stack.back();
        stack.pop_back();
        for (Node* parent : node->parents) {
            if (parent->is_decided || node->result == 0 || (node->result > 0 && --parent->open_options > 0)) continue;
            parent->is_decided = true, parent->result = -node->result, parent->reply = node;
            stack.push_back(parent);
        }
        node->parents.clear();
    }
}

// A state that is not listed may be won or lost. This follows both up to the parents, as
// `propagate` does, and a state that can then be neither won nor lost is a draw.
inline void find_draws(const std::vector<Node*>& nodes) {
    std::vector<std::pair<Node*, bool>> stack;  // With true where the node may be won.
    for (Node* node : nodes) {
        node->safe_options = node->open_options, node->may_win = node->options.empty();
        if (node->may_win && !node->is_decided) stack.insert(stack.end(), {{node, true}, {node, false}});
    }
    while (!stack.empty()) {
        const auto top = stack.back();
        stack.pop_back();
        for (Node* parent : top.first->parents) {
            if (parent->is_decided || parent->round != ROUND) continue;
            if (top.second ? --parent->safe_options == 0 : !parent->may_win) stack.push_back({parent, !top.second});
            parent->may_win |= !top.second;
        }
    }
    for (Node* node : nodes) node->is_decided |= !node->may_win && node->safe_options > 0;
}

// Retrograde analysis. Each round lists twice as many new states, the nearest first, through
// those that are undecided. A state past 2^62 is never listed, since its steps may overflow.
template <class Options>
long long analyse(const std::vector<u64>& state, const std::vector<long long>& key, long long at_end, Options options_of) {
    if (key != KEY) NODES.clear(), KEY = key;
    Node* root = node_of(state);
    for (u64 most = 16; !root->is_decided; most *= 2) {
        std::vector<Node*> queue = {root};
        root->round = ++ROUND;
        u64 listed = 0;
        for (u64 i = 0; i < queue.size() && !root->is_decided; ++i) {
            Node* node = queue[i];
            const bool is_small = std::all_of(node->state->begin(), node->state->end(), [](u64 n) { return n >> 62 == 0; });
            if (!node->is_decided && node->options.empty() && is_small && listed < most) {
                for (const auto& option : options_of(*node->state)) node->options.push_back(node_of(option));
                node->open_options = node->options.size(), ++listed;
                if (node->options.empty()) node->is_decided = true, node->result = at_end, propagate(node);
                for (Node* option : node->options) {
                    option->parents.push_back(node);
                    if (option->is_decided) propagate(option);
                }
            }
            for (Node* option : node->options)
                if (!node->is_decided && option->round != ROUND) option->round = ROUND, queue.push_back(option);
        }
        if (!root->is_decided) find_draws(queue);
        if (!root->is_decided && listed == 0) refuse("the states up to 2^62 do not decide this position");
    }
    return root->result;
}

//: is_best_option needs analyse
// For an analysed state. A winner's reply was decided earlier, so following it ends the game.
inline bool is_best_option(const std::vector<u64>& state, const std::vector<u64>& next) {
    const Node *node = node_of(state), *option = node_of(next);
    return node->result > 0 ? option == node->reply : option->is_decided && option->result == -node->result;
}
