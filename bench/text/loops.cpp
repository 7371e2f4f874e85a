// The table loops that a contestant would write for the rules of compare.py. Each prints its answer
// and its best time in seconds.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <vector>

namespace {

constexpr int repeats = 5;

int amounts(int last) {
    // A value is marked with the heap that saw it, so nothing needs clearing.
    std::vector<int> grundy(last + 1), seen_by(last + 1, -1);
    for (int n = 0; n <= last; ++n) {
        for (int t = 1; t * t * t + t + n % 2 <= n; ++t)
            seen_by[grundy[n - t * t * t - t - n % 2]] = n;
        while (seen_by[grundy[n]] == n) ++grundy[n];
    }
    return grundy[last];
}

int three_heaps(int last) {
    const int side = last + 1;
    const int count = side * side * side;
    const int most_options = 4 * side;
    std::vector<int> grundy(count), seen_by(most_options, -1);
    for (int at = 0; at < count; ++at) {
        const int a = at / side / side, b = at / side % side, c = at % side;
        for (int t = 1; t <= a; ++t) seen_by[grundy[at - t * side * side]] = at;
        for (int t = 1; t <= b; ++t) seen_by[grundy[at - t * side]] = at;
        for (int t = 1; t <= c; ++t) seen_by[grundy[at - t]] = at;
        for (int t = 1; t <= std::min({a, b, c}); ++t)
            seen_by[grundy[at - t * (side * side + side + 1)]] = at;
        while (seen_by[grundy[at]] == at) ++grundy[at];
    }
    return grundy.back();
}

int four_options(int last) {
    std::vector<char> wins(last + 1);
    for (int n = 0; n <= last; ++n) {
        for (const int t : {1, 4, 9, n / 2}) {
            if (0 < t && t <= n && wins[n - t] == 0) {
                wins[n] = 1;
                break;
            }
        }
    }
    return wins[last];
}

void measure(int (*loop)(int), int last) {
    double best = 1e9;
    int answer = 0;
    for (int run = 0; run < repeats; ++run) {
        // The compiler must not know the size, as it would not know a judge's input.
        const volatile int size = last;
        const std::clock_t start = std::clock();
        answer = loop(size);
        best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    std::printf("%d %f\n", answer, best);
}

}  // namespace

int main() {
    measure(amounts, 300000);
    measure(three_heaps, 49);
    measure(four_options, 3000000);
}
