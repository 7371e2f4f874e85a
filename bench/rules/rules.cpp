// Times a rule given to the library, beside a table loop into which the compiler inlines it.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <numeric>
#include <stonegames.hpp>
#include <vector>

namespace {

using values = std::vector<std::uint64_t>;

constexpr int last_heap = 300000;
constexpr int side = 50;
constexpr int positions = side * side * side;
constexpr int most_options = 4 * side;
constexpr int repeats = 7;

template <class Option>
void take_cube_plus_root(int n, Option&& option) {
    for (int t = 1; t * t * t + t <= n; ++t) option(n - t * t * t - t);
}

template <class Option>
void take_from_one_or_all(int a, int b, int c, Option option) {
    for (int t = 1; t <= a; ++t) option(a - t, b, c);
    for (int t = 1; t <= b; ++t) option(a, b - t, c);
    for (int t = 1; t <= c; ++t) option(a, b, c - t);
    for (int t = 1; t <= std::min({a, b, c}); ++t) option(a - t, b - t, c - t);
}

values heap_loop() {
    // A value is marked with the heap that saw it, so nothing needs clearing.
    std::vector<int> grundy(last_heap + 1), seen_by(last_heap + 1, -1);
    for (int n = 0; n <= last_heap; ++n) {
        take_cube_plus_root(n, [&](int left) { seen_by[grundy[left]] = n; });
        while (seen_by[grundy[n]] == n) ++grundy[n];
    }
    return {grundy.begin(), grundy.end()};
}

values heap_rule() {
    const auto rule = [](int n, stonegames::sink& option) { take_cube_plus_root(n, option); };
    values heaps(last_heap + 1);
    std::iota(heaps.begin(), heaps.end(), 0);
    return stonegames::game::from_heap_rule(rule).grundy_each(heaps);
}

values position_loop() {
    std::vector<int> grundy(positions), seen_by(most_options, -1);
    for (int at = 0; at < positions; ++at) {
        take_from_one_or_all(
            at / side / side, at / side % side, at % side,
            [&](int a, int b, int c) { seen_by[grundy[(a * side + b) * side + c]] = at; });
        while (seen_by[grundy[at]] == at) ++grundy[at];
    }
    return {static_cast<std::uint64_t>(grundy.back())};
}

values position_rule() {
    const auto rule = [](const std::vector<int>& p, stonegames::sink& option) {
        take_from_one_or_all(p[0], p[1], p[2], [&](int a, int b, int c) { option({a, b, c}); });
    };
    return {stonegames::game::from_position_rule(rule).grundy({side - 1, side - 1, side - 1})};
}

// Prints one row, from the best of interleaved repeats.
void compare(const char* work, values (*ours)(), values (*peer)(), double goal) {
    std::array<double, 2> best = {1e9, 1e9};
    std::array<values, 2> answers;
    for (int run = 0; run < 2 * repeats; ++run) {
        const std::clock_t start = std::clock();
        answers[run % 2] = run % 2 == 0 ? ours() : peer();
        const double milliseconds =
            1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        best[run % 2] = std::min(best[run % 2], milliseconds);
    }
    if (answers[0] != answers[1]) {
        std::fprintf(stderr, "%s: the answers differ\n", work);
        std::exit(1);
    }
    const double ratio = best[1] / best[0];
    std::printf("| %s | %.0f ms | %.1f ms | %.3f | %g | %s |\n", work, best[0], best[1], ratio,
                goal, ratio >= goal ? "met" : "MISSED");
}

}  // namespace

int main() {
    std::puts("| C++ rule, by processor time | stonegames | Table loop | Ratio | Goal | Result |");
    std::puts("| --- | --: | --: | --: | --: | --- |");
    compare("take t^3 + t: Grundy values to 300,000", heap_rule, heap_loop, 0.17);
    compare("three heaps of 49, take from one or equally from all: Grundy value", position_rule,
            position_loop, 0.04);
}
