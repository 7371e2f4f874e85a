// Tables of single heaps, which a program holds or fills from a subtraction set.

#include "../../lang/emit/snippets/integers.hpp"

//: unpack needs <string> <vector>
// A number is written as leading digits in base 26, which most lack, and a last one in base 64.
// The final letter turns the two numbers before it, a distance and a count, into a repeat.
inline std::vector<unsigned> unpack(const std::string& letters, const std::string& packed) {
    std::vector<unsigned> numbers;
    unsigned leading = 0;
    for (const char letter : packed) {
        const unsigned digit = static_cast<unsigned>(letters.find(letter));
        if (letter == letters.back()) {
            const unsigned distance = numbers[numbers.size() - 2], count = numbers.back();
            numbers.resize(numbers.size() - 2);
            for (unsigned i = 0; i < count; ++i) numbers.push_back(numbers[numbers.size() - distance]);
        } else if (digit >= 64) {
            leading = leading * 26 + digit - 64;
        } else {
            numbers.push_back(leading * 64 + digit);
            leading = 0;
        }
    }
    return numbers;
}

//: running_sums needs <numeric> <vector>
inline std::vector<unsigned> running_sums(std::vector<unsigned> steps) {
    std::partial_sum(steps.begin(), steps.end(), steps.begin());
    return steps;
}

//: is_listed needs u64 <algorithm> <vector>
inline bool is_listed(const std::vector<unsigned>& rising, u64 n) {
    return std::binary_search(rising.begin(), rising.end(), n);
}

//: lost_heaps needs u64 <vector>
// A heap is won exactly when it has a move to a lost one. Under misere play, so is one with no move.
inline std::vector<unsigned> lost_heaps(const std::vector<u64>& takes, u64 last, bool is_misere) {
    std::vector<unsigned> lost;
    std::vector<unsigned char> is_won(last + 1);
    for (u64 n = !is_misere ? 0 : takes.empty() ? last + 1 : takes[0]; n <= last; ++n) {
        if (is_won[n]) continue;
        lost.push_back(static_cast<unsigned>(n));
        for (u64 take : takes) {
            if (take > last - n) break;
            is_won[n + take] = true;
        }
    }
    return lost;
}

//: grundy_values needs u64 <vector>
// The Grundy value of a heap is the least number that none of its moves reaches.
inline std::vector<unsigned> grundy_values(const std::vector<u64>& takes, u64 last) {
    std::vector<unsigned> values(last + 1);
    std::vector<u64> reached_from(takes.size() + 1, last + 1);
    for (u64 n = 0; n <= last; ++n) {
        for (u64 take : takes) {
            if (take > n) break;
            reached_from[values[n - take]] = n;
        }
        while (reached_from[values[n]] == n) ++values[n];
    }
    return values;
}

//: fill_until_period needs u64 refuse <algorithm> <vector>
static std::vector<unsigned> VALUES;
static u64 PERIOD;

// Finds the Grundy value of each heap up to `last`, or only 1 if it is won. The takes rise.
// A value depends only on a window of those before it, so once a window repeats, all that follows
// does. Each window is compared, by a rolling hash first, with one at a mark that keeps doubling.
inline void fill_until_period(const std::vector<u64>& takes, u64 last, bool only_winners) {
    if (takes.empty() || takes[0] == 0) refuse("there must be amounts, each at least 1");
    u64 window = 0, hash = 0, weight = 1, mark = 0, hash_at_mark = 0;
    for (u64 take : takes)
        if (take <= last) window = take;
    std::vector<u64> reached_from(takes.size() + 1, ~0ULL);
    VALUES.clear(), PERIOD = 0;
    for (u64 n = 0; n <= last && PERIOD == 0; ++n) {
        if (n > 20000000) refuse("these amounts show no period up to heap 20000000");
        for (u64 take : takes) {
            if (take > n || (only_winners && reached_from[0] == n)) break;
            reached_from[VALUES[n - take]] = n;
        }
        unsigned value = 0;
        while (reached_from[value] == n && !(only_winners && value == 1)) ++value;
        VALUES.push_back(value);
        if (n < window) weight *= 1000003;
        hash = hash * 1000003 + value - (n < window ? 0 : weight * VALUES[n - window]);
        if (n > window && hash == hash_at_mark &&
            std::equal(VALUES.end() - window, VALUES.end(), VALUES.end() - window - (n - mark))) {
            PERIOD = n - mark;
        }
        if (n == window || n == 2 * mark) mark = n, hash_at_mark = hash;
    }
}

//: periodic_value needs fill_until_period
inline u64 periodic_value(u64 n) {
    const u64 size = VALUES.size();
    return VALUES[n < size ? n : size - PERIOD + (n - size) % PERIOD];
}

//: replaced needs u64 <vector>
// The heaps, with `parts` in place of the `count` numbers from `index` on.
inline std::vector<u64> replaced(std::vector<u64> heaps, u64 index, u64 count, const std::vector<u64>& parts) {
    heaps.erase(heaps.begin() + index, heaps.begin() + index + count);
    heaps.insert(heaps.begin() + index, parts.begin(), parts.end());
    return heaps;
}
