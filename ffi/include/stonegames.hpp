// stonegames: exact solvers for stone games. C++11. Licence: MIT OR Apache-2.0.
//
// A number may have any integer type. One that is negative or above 2^64-1 throws, and a bool, a
// character or a floating-point value does not compile. A position is one integer, a braced list,
// any range of integers, or heaps(pointer, count). Failures throw stonegames::error, and an
// exception from your own rule or monitor passes through unchanged. Nothing in stonegames::detail
// is part of the interface.

#ifndef STONEGAMES_HPP
#define STONEGAMES_HPP

// Contest code often redefines these, as in `#define int long long`. They are restored at the end.
#pragma push_macro("int")
#pragma push_macro("long")
#pragma push_macro("float")
#pragma push_macro("double")
#pragma push_macro("size")
#pragma push_macro("min")
#pragma push_macro("max")
#pragma push_macro("endl")
#undef int
#undef long
#undef float
#undef double
#undef size
#undef min
#undef max
#undef endl

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "stonegames.h"
#include "stonegames/callbacks.hpp"
#include "stonegames/error.hpp"
#include "stonegames/guess.hpp"
#include "stonegames/numbers.hpp"
#include "stonegames/results.hpp"

namespace stonegames {

namespace detail {

/// Calls a C batch of `size` bools.
template <class Function, class... Arguments>
std::vector<bool> get_bools(std::size_t size, Function function, Arguments... arguments) {
    const std::unique_ptr<bool[]> wins(allocating([=] { return new bool[size](); }));
    detail::call(function, arguments..., size, wins.get());
    return allocating([&] { return std::vector<bool>(wins.get(), wins.get() + size); });
}

}  // namespace detail

/// Whether the first player wins a heap of `n` when a move takes 1 stone or a prime number of
/// stones, and the last stone wins.
inline bool prime_first_wins(detail::integer n) {
    return detail::get<bool>(stonegames_prime_first_wins,
                             n.checked(error_kind::invalid_position, "heap"));
}

/// Whether the first player wins when a move replaces `n` (at least 1) by a divisor other than 1
/// and `n`, and whoever cannot move wins.
inline bool divisor_first_wins(detail::integer n) {
    return detail::get<bool>(stonegames_divisor_first_wins,
                             n.checked(error_kind::invalid_position, "heap"));
}

/// Whether the first player wins a heap of `n` when a move takes 1, 2 or `k` (at least 1) stones,
/// and the last stone wins.
inline bool one_two_k_first_wins(detail::integer n, detail::integer k) {
    const std::uint64_t heap = n.checked(error_kind::invalid_position, "heap");
    return detail::get<bool>(stonegames_one_two_k_first_wins, heap,
                             k.checked(error_kind::invalid_game, "k"));
}

/// One answer for each pair `ns[i]`, `ks[i]`.
inline std::vector<bool> one_two_k_first_wins_each(const detail::integers& ns,
                                                   const detail::integers& ks) {
    const std::uint64_t* heaps = ns.heaps();
    const std::uint64_t* takes = ks.checked(error_kind::invalid_game, "k");
    if (ns.size() != ks.size()) {
        throw error(error_kind::invalid_input, "ns has " + std::to_string(ns.size()) +
                                                   " values but ks has " +
                                                   std::to_string(ks.size()));
    }
    return detail::get_bools(ns.size(), stonegames_one_two_k_first_wins_each, heaps, takes);
}

/// Answers a whole contest input, with a line "Alice" or "Bob" for each case.
/// `problem` is "prime", "divisor" or "one-two-k".
inline std::string judge(const std::string& problem, const std::string& input) {
    return detail::get_text(stonegames_judge,
                            detail::c_string(problem, error_kind::invalid_game, "problem"),
                            input.data(), input.size());
}

/// A game. It is immutable, cheap to copy and safe to share between threads. Copies share tables.
class game {
public:
    /// From a spec, such as "subtraction:1,3,4", "nim misere" or a rule as text.
    explicit game(const std::string& spec) : game(spec, {}) {}

    /// With the spec's arguments as integers: `game("subtraction", {1, 3, 4})`.
    game(const std::string& spec, const detail::integer_or_list& arguments)
        : game(adopt(),
               detail::get<stonegames_game*>(
                   stonegames_game_new, detail::c_string(spec, error_kind::invalid_game, "spec"),
                   arguments.checked(error_kind::invalid_game, "argument"), arguments.size())) {}

    /// A game of independent heaps. `rule(n, sink&)` hands the sink what heap n can become, or
    /// `rule(n)` returns a range of that. Each option is a heap or a list of heaps.
    /// The rule must be pure. `options` is text such as "misere".
    template <class Rule>
    static game from_heap_rule(Rule rule, const std::string& options = "") {
        return from_rule<std::uint64_t>(stonegames_game_from_heap_rule, rule, options);
    }

    /// A game whose heaps interact. As `from_heap_rule`, but the rule takes a whole position, as a
    /// std::vector of integers, and each option is a next position.
    template <class Rule>
    static game from_position_rule(Rule rule, const std::string& options = "") {
        return from_rule<std::vector<std::uint64_t>>(stonegames_game_from_position_rule, rule,
                                                     options);
    }

    /// The same game, sharing its tables, whose long calls report to `monitor(const progress&)`
    /// and to no earlier monitor. If it returns false, the call throws with the kind `cancelled`.
    template <class Monitor>
    game with_monitor(Monitor monitor) const {
        return {adopt(), detail::get<stonegames_game*>(stonegames_game_with_monitor, handle_.get(),
                                                       &detail::monitor_adapter<Monitor>::run,
                                                       new Monitor(std::move(monitor)),
                                                       &detail::destroy<Monitor>)};
    }

    /// How perfect play ends for the player to move.
    stonegames::outcome outcome(const detail::integer_or_list& position) const {
        return static_cast<stonegames::outcome>(
            ask<stonegames_outcome>(stonegames_game_outcome, position));
    }

    /// The lead of the player to move under perfect play. Unsupported unless the rule scores.
    std::int64_t score(const detail::integer_or_list& position) const {
        return ask<std::int64_t>(stonegames_game_score, position);
    }

    /// Whether the player to move wins. Unsupported at a drawn position, which needs `outcome`.
    bool first_wins(const detail::integer_or_list& position) const {
        return ask<bool>(stonegames_game_first_wins, position);
    }

    /// The Grundy value. Unsupported under misere play.
    std::uint64_t grundy(const detail::integer_or_list& position) const {
        return ask<std::uint64_t>(stonegames_game_grundy, position);
    }

    /// The number of moves played when the winner hurries and the loser stalls.
    std::uint64_t game_length(const detail::integer_or_list& position) const {
        return ask<std::uint64_t>(stonegames_game_game_length, position);
    }

    /// One answer for each single-heap position.
    std::vector<bool> first_wins_each(const detail::integers& heaps) const {
        return detail::get_bools(heaps.size(), stonegames_game_first_wins_each, handle_.get(),
                                 heaps.heaps());
    }

    /// One Grundy value for each single-heap position.
    std::vector<std::uint64_t> grundy_each(const detail::integers& heaps) const {
        auto values = detail::allocating([&] { return std::vector<std::uint64_t>(heaps.size()); });
        detail::call(stonegames_game_grundy_each, handle_.get(), heaps.heaps(), heaps.size(),
                     values.data());
        return values;
    }

    /// All legal moves, in the game's order. Throws limit_exceeded past a million.
    std::vector<move> moves(const detail::integer_or_list& position) const {
        return list(stonegames_game_moves, position, STONEGAMES_NO_LIMIT);
    }

    /// The first `limit` legal moves.
    std::vector<move> moves(const detail::integer_or_list& position, detail::integer limit) const {
        return list(stonegames_game_moves, position, detail::count(limit, "limit"));
    }

    /// All winning moves, in the game's order. Throws limit_exceeded past a million.
    std::vector<move> winning_moves(const detail::integer_or_list& position) const {
        return list(stonegames_game_winning_moves, position, STONEGAMES_NO_LIMIT);
    }

    /// The first `limit` winning moves.
    std::vector<move> winning_moves(const detail::integer_or_list& position,
                                    detail::integer limit) const {
        return list(stonegames_game_winning_moves, position, detail::count(limit, "limit"));
    }

    /// The first winning move, or none. Under misere play a position can win with no move at all.
    optional_move winning_move(const detail::integer_or_list& position) const {
        return optional_move(ask<stonegames_move*>(stonegames_game_winning_move, position));
    }

    /// The move that keeps the best score, a win or a draw, else the first legal move, else none.
    optional_move best_move(const detail::integer_or_list& position) const {
        return optional_move(ask<stonegames_move*>(stonegames_game_best_move, position));
    }

    /// Judges the move from `position` to `next`. Nonsense in `next`, such as a negative heap, is
    /// an illegal move and not an error.
    verdict check_move(const detail::integer_or_list& position,
                       const detail::integer_or_list& next) const {
        if (next.fits()) {
            return static_cast<verdict>(ask<stonegames_verdict>(
                stonegames_game_check_move, position, next.data(), next.size()));
        }
        // C cannot be given such a number. Listing no moves still checks the position.
        moves(position, 0);
        return verdict::illegal;
    }

    /// The proved period of the Grundy values of single heaps.
    period grundy_period() const { return {stonegames_game_grundy_period, handle_.get()}; }

    /// The proved period of who wins a single heap.
    period outcome_period() const { return {stonegames_game_outcome_period, handle_.get()}; }

    /// Says who wins and why.
    explanation explain() const { return explain_table(STONEGAMES_DEFAULT_HEAPS); }

    /// Where it has no proof, it looks for a pattern in a table of this many heaps.
    explanation explain(detail::integer heaps) const {
        return explain_table(detail::count(heaps, "heaps"));
    }

    /// Proves or refutes a condition for a win, such as "n % 4 != 0", or a formula for the Grundy
    /// value.
    proof prove(const std::string& formula) const {
        const detail::owner<stonegames_proof> found(
            detail::get<stonegames_proof*>(
                stonegames_game_prove, handle_.get(),
                detail::c_string(formula, error_kind::invalid_input, "formula")),
            stonegames_proof_free);
        return proof(found.get());
    }

    /// Functions to paste, in "cpp", "java", "python" or "cpp-header". `export` is a
    /// keyword.
    std::string export_source(const std::string& language) const {
        return detail::get_text(stonegames_game_export, handle_.get(),
                                detail::c_string(language, error_kind::invalid_input, "language"));
    }

    /// Games are equal if their canonical specs are. One made from a rule equals only its copies.
    friend bool operator==(const game& a, const game& b) {
        return detail::get<bool>(stonegames_game_equal, a.handle_.get(), b.handle_.get());
    }
    friend bool operator!=(const game& a, const game& b) { return !(a == b); }

private:
    friend class task;
    friend std::string to_string(const game& value);
    friend optional_conjecture guess(const game& played);

    struct adopt {};
    game(adopt, stonegames_game* handle) : handle_(handle, stonegames_game_free) {}

    template <class DefaultState, class Function, class Rule>
    static game from_rule(Function make, Rule& rule, const std::string& options) {
        const char* text = detail::c_string(options, error_kind::invalid_game, "options");
        // The C side destroys the rule, even if it fails.
        return {adopt(), detail::get<stonegames_game*>(
                             make, &detail::rule_adapter<Rule, DefaultState>::run,
                             new Rule(std::move(rule)), &detail::destroy<Rule>, text)};
    }

    template <class Result, class Function, class... Arguments>
    Result ask(Function method, const detail::integers& position, Arguments... arguments) const {
        return detail::get<Result>(method, handle_.get(), position.heaps(), position.size(),
                                   arguments...);
    }

    template <class Function>
    std::vector<move> list(Function method, const detail::integers& position,
                           std::uint64_t limit) const {
        const std::shared_ptr<stonegames_move_list> found(
            ask<stonegames_move_list*>(method, position, limit), stonegames_move_list_free);
        return detail::allocating([&]() -> std::vector<move> {
            std::vector<move> result;
            result.reserve(stonegames_move_list_count(found.get()));
            while (const auto* next = stonegames_move_list_get(found.get(), result.size())) {
                result.push_back(move({found, next}));
            }
            return result;
        });
    }

    explanation explain_table(std::uint64_t heaps) const {
        const detail::owner<stonegames_explanation> found(
            detail::get<stonegames_explanation*>(stonegames_game_explain, handle_.get(), heaps),
            stonegames_explanation_free);
        return explanation(found.get());
    }

    std::shared_ptr<const stonegames_game> handle_;
};

/// The canonical spec.
inline std::string to_string(const game& value) {
    return detail::get_text(stonegames_game_to_text, value.handle_.get());
}

inline std::ostream& operator<<(std::ostream& out, const game& value) {
    return out << to_string(value);
}

/// As `guess` for a spec. The game's monitor watches the search.
inline optional_conjecture guess(const game& played) {
    return optional_conjecture(
        detail::get<stonegames_conjecture*>(stonegames_guess_game, played.handle_.get()));
}

namespace detail {

/// A task's words: a std::pair, or two or three strings in braces.
struct task_words {
    task_words(std::string first_word, std::string second_word, std::string draw_word = "Draw")
        : first(std::move(first_word)),
          second(std::move(second_word)),
          draw(std::move(draw_word)) {}

    template <class First, class Second>
    task_words(const std::pair<First, Second>& both) : task_words(both.first, both.second) {}

    std::string first, second, draw;
};

}  // namespace detail

/// A contest problem: a game, an input format such as "T: n a[n]", and the words for a win of the
/// first player, a win of the second and, if there is a third, a draw. A task is immutable and
/// cheap to copy.
class task {
public:
    /// The spec may name items of the format: `task("one-two-k:k", "T: n k")`.
    task(const std::string& spec, const std::string& format,
         const detail::task_words& words = {"Alice", "Bob"})
        : task(task(stonegames_task_new, spec_text(spec), &format).with_words(words)) {}

    /// It shares the game's tables, rule and monitor.
    task(const game& played, const std::string& format,
         const detail::task_words& words = {"Alice", "Bob"})
        : task(task(stonegames_task_from_game, played.handle_.get(), &format).with_words(words)) {}

    task(const conjecture& found, const std::string& format,
         const detail::task_words& words = {"Alice", "Bob"})
        : task(task(stonegames_task_from_conjecture, found.handle_.get(), &format)
                   .with_words(words)) {}

    /// With no format, a task only exports functions.
    explicit task(const std::string& spec) : task(stonegames_task_new, spec_text(spec), nullptr) {}
    explicit task(const game& played)
        : task(stonegames_task_from_game, played.handle_.get(), nullptr) {}
    explicit task(const conjecture& found)
        : task(stonegames_task_from_conjecture, found.handle_.get(), nullptr) {}

    /// The same task, printing `line` for each case, such as "Case #{i}: {winner}".
    task with_line(const std::string& line) const {
        return changed(stonegames_task_with_line, text(line, "line"));
    }

    /// Answers a whole input, with a line for each case.
    std::string judge(const std::string& input) const {
        return detail::get_text(stonegames_task_judge, handle_.get(), input.data(), input.size());
    }

    /// Source in "cpp", "java" or "python" that needs no library: a whole program, or functions if
    /// the task has no format.
    std::string export_source(const std::string& language) const {
        return source(language, STONEGAMES_NO_LIMIT);
    }

    /// For a game with no formula: source for heaps up to `up_to`.
    std::string export_source(const std::string& language, detail::integer up_to) const {
        return source(language, detail::count(up_to, "up_to"));
    }

private:
    template <class Game>
    task(stonegames_status (*make)(Game, const char*, stonegames_task**, stonegames_error**),
         Game played, const std::string* format)
        : handle_(detail::get<stonegames_task*>(make, played,
                                                format ? text(*format, "format") : nullptr),
                  stonegames_task_free) {}

    static const char* spec_text(const std::string& spec) {
        return detail::c_string(spec, error_kind::invalid_game, "spec");
    }

    static const char* text(const std::string& value, const char* name) {
        return detail::c_string(value, error_kind::invalid_input, name);
    }

    template <class Function, class... Texts>
    task changed(Function change, Texts... texts) const {
        task result = *this;
        result.handle_.reset(detail::get<stonegames_task*>(change, handle_.get(), texts...),
                             stonegames_task_free);
        return result;
    }

    task with_words(const detail::task_words& words) const {
        return changed(stonegames_task_with_words, text(words.first, "first word"),
                       text(words.second, "second word"))
            .changed(stonegames_task_with_draw_word, text(words.draw, "third word"));
    }

    std::string source(const std::string& language, std::uint64_t up_to) const {
        return detail::get_text(stonegames_task_export, handle_.get(), text(language, "language"),
                                up_to);
    }

    std::shared_ptr<const stonegames_task> handle_;
};

}  // namespace stonegames

namespace std {

template <>
struct hash<stonegames::game> {
    size_t operator()(const stonegames::game& value) const {
        return hash<string>()(stonegames::to_string(value));
    }
};

}  // namespace std

#pragma pop_macro("int")
#pragma pop_macro("long")
#pragma pop_macro("float")
#pragma pop_macro("double")
#pragma pop_macro("size")
#pragma pop_macro("min")
#pragma pop_macro("max")
#pragma pop_macro("endl")

#endif  // STONEGAMES_HPP
