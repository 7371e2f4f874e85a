#include <iostream>
#include <vector>

// For each list of the input, prints a line with the answers of the pasted functions.
int main() {
    for (std::size_t count; std::cin >> count;) {
        std::vector<unsigned long long> heaps(count), next;
        for (auto& heap : heaps) std::cin >> heap;
        std::cout << WINNER(ARGUMENTS);
        std::cout << ' ' << VALUE(ARGUMENTS);
        if (!best_move(ARGUMENTS, next)) std::cout << " none";
        for (auto heap : next) std::cout << ' ' << heap;
        std::cout << '\n';
    }
}
