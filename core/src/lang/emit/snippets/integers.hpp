// The builtins on numbers. A template takes any integer type that holds its steps, or a Wide.

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

//: u64
typedef unsigned long long u64;

//: refuse needs <cstdio> <cstdlib>
[[noreturn]] inline void refuse(const char* why) {
    std::fprintf(stderr, "%s\n", why);
    std::exit(2);
}

//: add_exact needs refuse <climits>
inline long long add_exact(long long a, long long b) {
    if (b > 0 ? a > LLONG_MAX - b : a < LLONG_MIN - b) refuse("a sum overflows");
    return a + b;
}

//: subtract_exact needs refuse <climits>
inline long long subtract_exact(long long a, long long b) {
    if (b < 0 ? a > LLONG_MAX + b : a < LLONG_MIN + b) refuse("a difference overflows");
    return a - b;
}

//: floor_divide
// The quotient, rounded down.
template <class Number>
Number floor_divide(Number a, Number b) {
    return a % b != 0 && (a < 0) != (b < 0) ? a / b - 1 : a / b;
}

//: floor_modulo
// The remainder that has the sign of b.
template <class Number>
Number floor_modulo(Number a, Number b) {
    const Number rest = a % b;
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

//: power needs u64
template <class Number>
Number power(Number base, u64 exponent) {
    Number result = 1;
    for (; exponent != 0; exponent /= 2) {
        if (exponent % 2 == 1) result = result * base;
        if (exponent > 1) base = base * base;
    }
    return result;
}

//: gcd
template <class Number>
Number gcd(Number a, Number b) {
    while (b != 0) {
        const Number rest = a % b;
        a = b, b = rest;
    }
    return a;
}

//: bit_length needs u64
template <class Number>
u64 bit_length(Number n) {
    u64 length = 0;
    for (; n != 0; n = n / 2) ++length;
    return length;
}

//: bit_count needs u64
template <class Number>
u64 bit_count(Number n) {
    u64 count = 0;
    for (; n != 0; n = n / 2) count += n % 2 == 1;
    return count;
}

//: isqrt needs u64 <cmath>
// The square root, rounded down. Newton's steps correct the first guess, which is never too small.
template <class Number>
Number isqrt(Number n) {
    Number root = Number(static_cast<u64>(std::sqrt(static_cast<double>(n)) * (1 + 1e-15)));
    while (root != 0 && root > n / root) root = (root + n / root) / 2;
    return root;
}

//: digits needs u64 <algorithm> <vector>
template <class Number>
std::vector<u64> digits(Number n) {
    std::vector<u64> all;
    for (; n != 0 || all.empty(); n = n / 10) all.push_back(static_cast<u64>(n % 10));
    std::reverse(all.begin(), all.end());
    return all;
}

//: mex needs u64 <algorithm> <vector>
// The least number from 0 on that is not in the list.
inline u64 mex(const std::vector<u64>& values) {
    std::vector<bool> is_seen(values.size() + 1);
    for (u64 value : values)
        if (value < values.size()) is_seen[value] = true;
    return std::find(is_seen.begin(), is_seen.end(), false) - is_seen.begin();
}

//: zeckendorf_least needs u64
// Climbs to the largest Fibonacci number in n, and takes terms away on the way down.
inline u64 zeckendorf_least(u64 n) {
    if (n == 0) return 0;
    u64 term = 1, before = 1;
    for (; n - term >= before; before = term - before) term += before;
    for (; term != n; before = term - before, term -= before)
        if (term < n) n -= term;
    return term;
}
