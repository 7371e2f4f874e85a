// The parts of `cpp-header` that are the same for every game.

//: save_macros
// Contest code often defines these two as macros.
#pragma push_macro("int")
#pragma push_macro("u64")
#undef int
#undef u64

//: end
#include <algorithm>
#include <stdexcept>
#include <vector>

//: header_types needs <vector>
typedef std::vector<unsigned long long> position;
enum verdict { illegal, losing, winning };

//: refuse needs <stdexcept>
[[noreturn]] inline void refuse(const char* why) { throw std::invalid_argument(why); }

//: end
namespace detail {
void check_heaps(const position& heaps);
bool is_option(unsigned long long n, const position& parts);
}  // namespace detail
bool first_wins(const position& heaps);

//: check_move needs <algorithm>
// Judges a move. `next` may be any list: the heaps keep their order, and an emptied one stays as 0.
// The two parts of a split stand in the heap's place, in either order.
inline verdict check_move(const position& heaps, const position& next) {
    detail::check_heaps(heaps);
    if (next.size() != heaps.size() && next.size() != heaps.size() + 1) return illegal;
    const std::size_t i = std::mismatch(heaps.begin(), heaps.end(), next.begin()).first - heaps.begin();
    if (i == heaps.size() || !std::equal(heaps.rbegin(), heaps.rend() - i - 1, next.rbegin())) return illegal;
    if (!detail::is_option(heaps[i], position(next.begin() + i, next.end() - (heaps.size() - i - 1)))) return illegal;
    return first_wins(next) ? losing : winning;
}

//: restore_macros
#pragma pop_macro("u64")
#pragma pop_macro("int")
