// Codeforces 150A: replace q by a divisor other than 1 and q; whoever cannot move wins.
// Prints 2 if the second player wins, else 1 and a winning move, or 0 if there is no move.

#include <iostream>

// Paste here: stonegames export "divisor" --lang cpp

int main() {
    unsigned long long q = 0;
    std::cin >> q;
    std::vector<unsigned long long> next;
    if (first_wins({q})) {
        std::cout << "1\n" << (best_move({q}, next) ? next[0] : 0) << '\n';
    } else {
        std::cout << "2\n";
    }
}
