// Primes, factors and divisors of any number below 2^64.

#include "integers.hpp"

//: mul_mod needs u64
inline u64 add_mod(u64 a, u64 b, u64 n) { return a >= n - b ? a - (n - b) : a + b; }

// a * b % n, for a and b below n.
inline u64 mul_mod(u64 a, u64 b, u64 n) {
    if (n >> 32 == 0) return a * b % n;
#ifdef __SIZEOF_INT128__
    return static_cast<u64>(static_cast<__uint128_t>(a) * b % n);
#else
    if (n >> 63 == 0 && b >> 48 == 0) {
        // A double gives a quotient below 2^48 to within one, and the rest is exact modulo 2^64.
        const u64 rest = a * b - static_cast<u64>(1.0 * a * b / n + 0.5) * n;
        return rest >> 63 == 0 ? rest : rest + n;
    }
    if (n >> 63 == 0) return add_mod(mul_mod(mul_mod(a, b >> 32, n), 1ULL << 32, n), mul_mod(a, b << 32 >> 32, n), n);
    u64 product = 0;
    for (; b != 0; b /= 2, a = add_mod(a, a, n))
        if (b % 2 == 1) product = add_mod(product, a, n);
    return product;
#endif
}

//: is_prime needs mul_mod <initializer_list>
// The Miller-Rabin test. These bases make it exact below 2^64, and the first four below 2^31.
inline bool is_prime(u64 n) {
    if (n < 2) return false;
    u64 odd = n - 1;
    while (odd % 2 == 0) odd /= 2;
    for (u64 base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (base > 7 && n >> 31 == 0) break;
        if (n % base == 0) return n == base;
        u64 x = 1;
        for (u64 e = odd; e != 0; e /= 2, base = mul_mod(base, base, n))
            if (e % 2 == 1) x = mul_mod(x, base, n);
        if (x == 1) continue;
        for (u64 e = odd; e != (n - 1) / 2 && x != n - 1; e *= 2) x = mul_mod(x, x, n);
        if (x != n - 1) return false;
    }
    return true;
}

//: proper_divisor needs mul_mod gcd
// A proper divisor of an odd composite, by Pollard's rho. A walk that fails gets a new constant.
inline u64 proper_divisor(u64 n) {
    for (u64 c = 1;; ++c) {
        u64 slow = 2, fast = 2, divisor = 1;
        while (divisor == 1) {
            // One gcd serves the product of many gaps.
            u64 product = 1;
            for (int step = 0; step < 32; ++step) {
                slow = add_mod(mul_mod(slow, slow, n), c, n);
                fast = add_mod(mul_mod(fast, fast, n), c, n);
                fast = add_mod(mul_mod(fast, fast, n), c, n);
                const u64 gap = slow > fast ? slow - fast : fast - slow, next = mul_mod(product, gap, n);
                product = next == 0 ? gap : next;
                if (next == 0) break;
            }
            divisor = gcd<u64>(n, product);
        }
        if (divisor != n) return divisor;
    }
}

//: prime_factors needs is_prime proper_divisor <algorithm> <vector>
// The prime factors of n >= 1 in rising order, each as often as it divides.
inline std::vector<u64> prime_factors(u64 n) {
    std::vector<u64> primes;
    for (u64 p = 2; p < 100 && p <= n; p += 1 + p % 2)
        for (; n % p == 0; n /= p) primes.push_back(p);
    for (; n > 1; n /= primes.back()) {
        u64 factor = n;
        while (factor >= 100 * 100 && !is_prime(factor)) factor = proper_divisor(factor);
        primes.push_back(factor);
    }
    std::sort(primes.begin(), primes.end());
    return primes;
}

//: divisors needs prime_factors
// In rising order. 0 has none.
inline std::vector<u64> divisors(u64 n) {
    if (n == 0) return {};
    std::vector<u64> all = {1};
    u64 last = 0, fresh = 0;
    for (u64 prime : prime_factors(n)) {
        // A prime that comes again multiplies only what it added the last time.
        if (prime != last) fresh = all.size(), last = prime;
        for (u64 i = 0; i < fresh; ++i) all.push_back(all[all.size() - fresh] * prime);
    }
    std::sort(all.begin(), all.end());
    return all;
}

//: count_primes needs isqrt <algorithm> <vector>
// The number of primes up to n: from a list that grows as needed, or past 2^25 by Lucy's sieve.
inline u64 count_primes(u64 n) {
    static std::vector<unsigned> primes;
    static unsigned sieved = 1;
    if (n >> 25 == 0) {
        if (n > sieved) {
            while (sieved < n) sieved *= 2;
            std::vector<bool> is_composite(sieved + 1);
            primes = {2};
            for (u64 p = 3; p <= sieved; p += 2) {
                if (is_composite[p]) continue;
                primes.push_back(static_cast<unsigned>(p));
                for (u64 multiple = p * p; multiple <= sieved; multiple += 2 * p) is_composite[multiple] = true;
            }
        }
        return std::upper_bound(primes.begin(), primes.end(), n) - primes.begin();
    }
    // low[i] and high[i] count what the sieve has left of 2 to i, and of 2 to n / i.
    const u64 root = isqrt(n);
    std::vector<u64> low(root + 1), high(root + 1);
    for (u64 i = 1; i <= root; ++i) low[i] = i - 1, high[i] = n / i - 1;
    for (u64 p = 2; p <= root; ++p) {
        const u64 below = low[p - 1];
        if (low[p] == below) continue;
        for (u64 i = 1; i <= root && i * p * p <= n; ++i) high[i] -= (i * p <= root ? high[i * p] : low[n / i / p]) - below;
        for (u64 i = root; i >= p * p; --i) low[i] -= low[i / p] - below;
    }
    return high[1];
}
