// Prints what a translated function gives, or that it refused.

#include "../../snippets/wide.hpp"

//: refuse needs <stdexcept>
[[noreturn]] inline void refuse(const char* why) { throw std::domain_error(why); }

//: driver needs wide_quotient <iostream> <string> <vector>
std::string shown(Wide n) {
    if (n < 0) return n > -10 ? "-" + shown(0 - n) : shown(n / 10) + shown(0 - n % 10);
    return (n < 10 ? "" : shown(n / 10)) + std::to_string((n % 10).low);
}

template <class Item>
std::string shown(const std::vector<Item>& list) {
    std::string text;
    for (const Item& item : list) text += shown(item) + " ";
    return "[" + text + "]";
}

struct Inputs {
    u64 a, b;
    long long s;
    std::vector<u64> v;
};

std::vector<Inputs> all_inputs;

template <class Function>
void check(Function function) {
    for (Inputs next; std::cin >> next.a >> next.b >> next.s; all_inputs.push_back(next)) {
        std::size_t count;
        std::cin >> count;
        next.v.resize(count);
        for (u64& item : next.v) std::cin >> item;
    }
    for (const Inputs& next : all_inputs) {
        try {
            std::cout << shown(function(next.a, next.b, next.s, next.v)) << std::endl;
        } catch (const std::domain_error& refusal) {
            std::cout << "refused: " << refusal.what() << std::endl;
        }
    }
}
