// Part of stonegames.hpp: parameter types that take any integer and never turn it into another.
// A value of the wrong type does not compile. One out of range is remembered, and reported by the
// function that knows what it was meant to be.

#ifndef STONEGAMES_NUMBERS_HPP
#define STONEGAMES_NUMBERS_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "error.hpp"

namespace stonegames {
namespace detail {

template <class T, class... Types>
struct is_one_of : std::false_type {};
template <class T, class First, class... Rest>
struct is_one_of<T, First, Rest...>
    : std::integral_constant<bool, std::is_same<T, First>::value || is_one_of<T, Rest...>::value> {
};

#ifdef __SIZEOF_INT128__
__extension__ using widest_signed = __int128;
__extension__ using widest_unsigned = unsigned __int128;
#else
using widest_signed = std::intmax_t;
using widest_unsigned = std::uintmax_t;
#endif

/// Unlike std::is_integral, this leaves out bool and characters, and always has 128-bit integers.
template <class T>
using is_integer =
    is_one_of<T, signed char, unsigned char, short, unsigned short, int, unsigned, long,
              unsigned long, long long, unsigned long long, widest_signed, widest_unsigned>;

template <class T>
using decayed = typename std::decay<T>::type;

template <class T>
using if_integer = typename std::enable_if<is_integer<decayed<T>>::value, int>::type;

template <class Range>
using if_integers = if_integer<decltype(*std::begin(std::declval<Range&>()))>;

/// One integer of any type.
class integer {
public:
    template <class T, if_integer<T> = 0>
    integer(T value) noexcept
        : negative_(!std::is_same<T, widest_unsigned>::value &&
                    static_cast<widest_signed>(value) < 0),
          bits_(static_cast<widest_unsigned>(+value)) {}

    /// Whether it is from 0 to 2^64-1.
    bool fits() const noexcept { return !negative_ && bits_ <= UINT64_MAX; }

    /// The value, which must fit.
    std::uint64_t value() const noexcept { return static_cast<std::uint64_t>(bits_); }

    /// Why it does not fit.
    std::string fault() const {
        std::string digits;
        for (widest_unsigned rest = negative_ ? ~bits_ + 1 : bits_; rest != 0; rest /= 10) {
            digits.insert(digits.begin(), static_cast<char>('0' + static_cast<int>(rest % 10)));
        }
        return negative_ ? "-" + digits + " is negative" : digits + " is above 2^64-1";
    }

    std::uint64_t checked(error_kind kind, const char* name) const {
        if (!fits()) throw error(kind, name + (" " + fault()));
        return value();
    }

private:
    bool negative_;
    widest_unsigned bits_;
};

/// A braced list or any range of integers. It borrows a std::vector<std::uint64_t>.
class integers {
public:
    integers(std::initializer_list<integer> values) { assign(values, std::false_type()); }

    template <class Range, if_integers<Range> = 0>
    integers(Range&& values) {
        assign(values, std::is_same<decayed<Range>, std::vector<std::uint64_t>>());
    }

    bool fits() const noexcept { return misfit_.fits(); }

    /// Why it does not fit. `name` is what one element is.
    std::string fault(const char* name) const {
        const std::string place = single_ ? "" : "index " + std::to_string(size()) + ": ";
        return place + name + " " + misfit_.fault();
    }

    const std::uint64_t* checked(error_kind kind, const char* name) const {
        if (!fits()) throw error(kind, fault(name));
        return data();
    }

    const std::uint64_t* heaps() const { return checked(error_kind::invalid_position, "heap"); }

    /// The values before the first that does not fit.
    const std::uint64_t* data() const noexcept {
        if (borrowed_ != nullptr) return borrowed_->data();
        return size_ <= short_size ? short_ : long_.data();
    }
    std::size_t size() const noexcept { return size_; }

protected:
    struct single {};
    integers(single, integer value) noexcept : size_(1), single_(true), misfit_(value) {
        short_[0] = value.value();
    }

private:
    /// A list up to this long needs no allocation, which would be most of the cost of an option.
    static const std::size_t short_size = 8;

    void assign(const std::vector<std::uint64_t>& values, std::true_type) {
        borrowed_ = &values;
        size_ = values.size();
    }

    template <class Range>
    void assign(Range& values, std::false_type) {
        for (const integer value : values) {
            if (!value.fits()) {
                misfit_ = value;
                return;
            }
            if (size_ < short_size) {
                short_[size_] = value.value();
            } else {
                push_long(value.value());
            }
            ++size_;
        }
    }

    void push_long(std::uint64_t value) {
        allocating([&] {
            if (long_.empty()) long_.assign(short_, short_ + short_size);
            long_.push_back(value);
        });
    }

    const std::vector<std::uint64_t>* borrowed_ = nullptr;
    std::uint64_t short_[short_size];
    std::vector<std::uint64_t> long_;
    std::size_t size_ = 0;
    bool single_ = false;
    integer misfit_ = 0;
};

/// As `integers`, but one integer also counts as a list of one.
class integer_or_list : public integers {
public:
    integer_or_list(std::initializer_list<integer> values) : integers(values) {}

    template <class Range, if_integers<Range> = 0>
    integer_or_list(Range&& values) : integers(values) {}

    template <class T, if_integer<T> = 0>
    integer_or_list(T value) noexcept : integers(single(), value) {}
};

/// A limit or a size of table. To C, 2^64-1 means "not given"; one less is as far out of reach.
inline std::uint64_t count(integer value, const char* name) {
    const std::uint64_t given = value.checked(error_kind::invalid_input, name);
    return given == UINT64_MAX ? given - 1 : given;
}

/// What `heaps` gives: a range over part of an array.
template <class T>
struct array_view {
    const T* begin() const noexcept { return start; }
    const T* end() const noexcept { return start + count; }

    const T* start;
    std::size_t count;
};

}  // namespace detail

/// The `count` integers at `pointer`, as a position or a batch: `game.first_wins(heaps(a + 1, n))`.
/// It is for plain and variable-length arrays, and borrows them.
template <class T, detail::if_integer<T> = 0>
detail::array_view<T> heaps(const T* pointer, detail::integer count) {
    const std::uint64_t length = count.checked(error_kind::invalid_input, "count");
    if (length > PTRDIFF_MAX / sizeof(T)) {
        throw error(error_kind::invalid_input,
                    "no array holds " + std::to_string(length) + " heaps");
    }
    if (pointer == nullptr && length > 0)
        throw error(error_kind::null_argument, "`pointer` is NULL");
    return {pointer, static_cast<std::size_t>(length)};
}

}  // namespace stonegames

#endif  // STONEGAMES_NUMBERS_HPP
