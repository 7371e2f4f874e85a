// Reads a judge's input.

#include <iostream>
#include <sstream>
#include <string>

#include "../../lang/emit/snippets/integers.hpp"

//: read_number needs <cstdlib> <iostream>
inline unsigned long long read_number() {
    unsigned long long n = 0;  // The peeks refuse -1 and 2.5, which >> would misread.
    if ((std::cin >> std::ws).peek() >= '0' && std::cin >> n && std::cin.peek() <= ' ') return n;
    std::cerr << "expected a number from 0 to 2^64-1\n";
    std::exit(2);
}

//: read_signed needs refuse <iostream>
inline long long read_signed() {
    long long n = 0;
    if (!(std::cin >> n) || std::cin.peek() > ' ') refuse("expected a number from -2^63 to 2^63-1");
    return n;
}

//: skip_number needs read_number
inline void skip_number() {
    if ((std::cin >> std::ws).peek() == '-') std::cin.get();
    read_number();
}

//: has_input needs <iostream>
inline bool has_input() { return (std::cin >> std::ws).good(); }

//: zeros_follow needs u64 <iostream> <sstream> <string>
// Whether `count` zeros come next, or fewer and then the end. They stay unread.
inline bool zeros_follow(u64 count) {
    static std::stringstream& input = *new std::stringstream;  // Unlike a pipe, it can be rewound.
    if (std::cin.rdbuf() != input.rdbuf()) input << std::cin.rdbuf(), std::cin.rdbuf(input.rdbuf());
    const auto start = std::cin.tellg();
    u64 zeros = 0;
    for (std::string word; zeros < count && std::cin >> word; ++zeros)
        if (word.find_first_not_of('0') != std::string::npos) break;
    const bool follow = zeros == count || (zeros > 0 && std::cin.fail());
    std::cin.clear();
    std::cin.seekg(start);
    return follow;
}

//: end
int main() {
    //: open_streams needs <iostream>
    std::cin.tie(nullptr)->sync_with_stdio(false);
    //: open_utf8
    //: run_main
    //: end
}
