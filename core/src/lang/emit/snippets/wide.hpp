// Integers of 128 bits, for the steps that 64 may not hold. Some judges have no __int128.

#include "integers.hpp"

//: wide needs u64 refuse
// A signed integer of 128 bits, high * 2^64 + low. A step that overflows stops the program.
struct Wide {
    long long high;
    u64 low;

    Wide() : high(0), low(0) {}
    Wide(long long upper, u64 lower) : high(upper), low(lower) {}
    template <class Integer>
    Wide(Integer n) : high(n > 0 || n == 0 ? 0 : -1), low(static_cast<u64>(n)) {}

    explicit operator u64() const { return low; }
    explicit operator double() const { return high * 18446744073709551616.0 + low; }
};

inline bool operator<(Wide a, Wide b) { return a.high != b.high ? a.high < b.high : a.low < b.low; }
inline bool operator>(Wide a, Wide b) { return b < a; }
inline bool operator<=(Wide a, Wide b) { return !(b < a); }
inline bool operator>=(Wide a, Wide b) { return !(a < b); }
inline bool operator==(Wide a, Wide b) { return a.high == b.high && a.low == b.low; }
inline bool operator!=(Wide a, Wide b) { return !(a == b); }

inline Wide operator+(Wide a, Wide b) {
    const Wide sum(static_cast<long long>(u64(a.high) + u64(b.high) + (a.low + b.low < a.low)), a.low + b.low);
    if ((sum < a) != (b.high < 0)) refuse("a step overflows 128 bits");
    return sum;
}

inline Wide operator-(Wide a, Wide b) {
    const Wide rest(static_cast<long long>(u64(a.high) - u64(b.high) - (a.low < b.low)), a.low - b.low);
    if ((rest > a) != (b.high < 0)) refuse("a step overflows 128 bits");
    return rest;
}

//: wide_product needs wide
inline Wide operator*(Wide a, Wide b) {
    if (a.high == 0 && b.high == 0 && (a.low | b.low) >> 32 == 0) return a.low * b.low;
    // Doubles and adds, from the highest bit of b, which counts as -2^127.
    Wide product = b.high < 0 ? 0 - a : Wide();
    for (int bit = b.high == 0 ? 63 : 126; bit >= 0; --bit) {
        const bool is_set = (bit < 64 ? b.low >> bit : u64(b.high) >> (bit - 64)) & 1;
        product = (is_set ? product + a : product) + product;
    }
    return product;
}

//: wide_quotient needs wide
// Long division, which rounds toward 0 as C++ does. It leaves the remainder in a.
inline Wide divide(Wide& a, Wide b) {
    if (a.high == 0 && b.high == 0) {
        const u64 quotient = a.low / b.low;
        a.low %= b.low;
        return quotient;
    }
    // Every number has an opposite below 0, so the work is done there.
    const bool is_negative = a < 0, differs = is_negative != (b < 0);
    if (!is_negative) a = 0 - a;
    if (b > 0) b = 0 - b;
    Wide quotient = 0;
    if (a <= b && a - b <= b) {
        quotient = divide(a, b + b);
        quotient = 0 - quotient - quotient;
    }
    if (a <= b) a = a - b, quotient = quotient - 1;
    if (!is_negative) a = 0 - a;
    return differs ? quotient : 0 - quotient;
}

inline Wide operator/(Wide a, Wide b) { return divide(a, b); }
inline Wide operator%(Wide a, Wide b) { return b == -1 ? Wide() : (divide(a, b), a); }

//: wide_bits needs wide
inline Wide operator&(Wide a, Wide b) { return Wide(a.high & b.high, a.low & b.low); }
inline Wide operator|(Wide a, Wide b) { return Wide(a.high | b.high, a.low | b.low); }
inline Wide operator^(Wide a, Wide b) { return Wide(a.high ^ b.high, a.low ^ b.low); }

// The count is below 128.
inline Wide operator>>(Wide a, u64 count) {
    if (count >= 64) return a.high >> (count - 64);
    return count == 0 ? a : Wide(a.high >> count, a.low >> count | u64(a.high) << (64 - count));
}
