// The steps of the catalogue's formulas that the expression language would make long or slow.

#include "../../lang/emit/snippets/primes.hpp"

//: count_factors needs is_prime
// Counts the prime factors. With none up to its cube root, a number has two at most.
inline u64 count_factors(u64 n) {
    u64 count = 0;
    for (u64 p = 2; p * p <= n / p; ++p)
        for (; n % p == 0; n /= p) ++count;
    return count + (n == 1 ? 0 : is_prime(n) ? 1 : 2);
}

//: below_phi needs u64
// Whether p / q < phi, the golden ratio. Floats would go wrong, so this uses phi - 1 = 1 / phi.
inline bool below_phi(u64 p, u64 q) { return p <= q || (p - q < q && !below_phi(q, p - q)); }

//: over_phi needs below_phi
// n / phi, rounded down, found bit by bit.
inline u64 over_phi(u64 n) {
    u64 quotient = 0;
    for (u64 bit = 1ULL << 63; bit != 0; bit /= 2)
        if (!below_phi(n, quotient + bit)) quotient += bit;
    return quotient;
}

//: euclid_value needs u64
// The positions on the way to (large % small, small) count up from 0, skipping that one's value.
inline u64 euclid_value(u64 small, u64 large) {
    return small == 0 ? 0 : large / small - (large / small <= euclid_value(large % small, small));
}

//: joined_heaps needs u64 refuse
inline u64 joined_heaps(u64 a, u64 b) {
    if (a + b < a) refuse("a heap would pass 2^64-1");
    return a + b;
}

//: primes_up_to needs u64 <vector>
inline std::vector<u64> primes_up_to(u64 last) {
    std::vector<u64> primes;
    std::vector<bool> is_composite(last + 1);
    for (u64 p = 2; p <= last; ++p) {
        if (is_composite[p]) continue;
        primes.push_back(p);
        for (u64 multiple = p * p; multiple <= last; multiple += p) is_composite[multiple] = true;
    }
    return primes;
}

//: powers_up_to needs u64 <vector>
// 1, and the other powers of a base of at least 2.
inline std::vector<u64> powers_up_to(u64 base, u64 last) {
    std::vector<u64> powers = {1};
    while (powers.back() <= last / base) powers.push_back(powers.back() * base);
    return powers;
}
