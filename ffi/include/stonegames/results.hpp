// Part of stonegames.hpp: the values that a game returns. None of them depends on its game's life.

#ifndef STONEGAMES_RESULTS_HPP
#define STONEGAMES_RESULTS_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "numbers.hpp"

namespace stonegames {

class game;

/// The run of heaps that starts at `index()` and read `before()` now reads `after()`.
class move {
public:
    /// Counts from 0.
    std::size_t index() const noexcept { return stonegames_move_index(handle_.get()); }
    const std::vector<std::uint64_t>& before() const noexcept { return before_; }
    /// An emptied heap stays, as 0. A split lists its parts largest first.
    const std::vector<std::uint64_t>& after() const noexcept { return after_; }

    /// The next position. Throws invalid_position if the move does not fit this one.
    std::vector<std::uint64_t> apply(const detail::integer_or_list& position) const {
        const detail::owner<stonegames_position> next(
            detail::get<stonegames_position*>(stonegames_move_apply, handle_.get(),
                                              position.heaps(), position.size()),
            stonegames_position_free);
        return detail::allocating([&] {
            return copy(stonegames_position_heaps(next.get()),
                        stonegames_position_count(next.get()));
        });
    }

    friend bool operator==(const move& a, const move& b) {
        return a.index() == b.index() && a.before_ == b.before_ && a.after_ == b.after_;
    }
    friend bool operator!=(const move& a, const move& b) { return !(a == b); }

private:
    friend class game;
    friend class optional_move;
    friend std::string to_string(const move& value);

    explicit move(const std::shared_ptr<const stonegames_move>& handle)
        : handle_(handle),
          before_(copy(stonegames_move_before(handle.get()),
                       stonegames_move_before_count(handle.get()))),
          after_(copy(stonegames_move_after(handle.get()),
                      stonegames_move_after_count(handle.get()))) {}

    static std::vector<std::uint64_t> copy(const std::uint64_t* heaps, std::size_t count) {
        return {heaps, heaps + count};
    }

    std::shared_ptr<const stonegames_move> handle_;
    std::vector<std::uint64_t> before_;
    std::vector<std::uint64_t> after_;
};

/// Such as "heap 3: 9 -> 5", counting heaps from 1.
inline std::string to_string(const move& value) {
    return detail::get_text(stonegames_move_to_text, value.handle_.get());
}

inline std::ostream& operator<<(std::ostream& out, const move& value) {
    return out << to_string(value);
}

/// A move or none, as std::optional would be. Reading from an empty one throws std::logic_error.
class optional_move {
public:
    bool has_value() const noexcept { return move_.handle_ != nullptr; }
    explicit operator bool() const noexcept { return has_value(); }

    const move& value() const {
        if (!has_value()) throw std::logic_error("there is no such move");
        return move_;
    }
    const move& operator*() const { return value(); }
    const move* operator->() const { return &value(); }

private:
    friend class game;
    explicit optional_move(stonegames_move* found)
        : move_(detail::allocating([=] { return move({found, stonegames_move_free}); })) {}

    move move_;
};

/// What a proposed move is.
enum class verdict : stonegames_verdict {
    illegal = STONEGAMES_VERDICT_ILLEGAL,
    losing = STONEGAMES_VERDICT_LOSING,
    winning = STONEGAMES_VERDICT_WINNING,
};

inline std::string to_string(verdict value) {
    if (value == verdict::winning) return "winning";
    return value == verdict::losing ? "losing" : "illegal";
}

inline std::ostream& operator<<(std::ostream& out, verdict value) {
    return out << to_string(value);
}

/// How perfect play ends for the player to move.
enum class outcome : stonegames_outcome {
    loss = STONEGAMES_OUTCOME_LOSS,
    draw = STONEGAMES_OUTCOME_DRAW,
    win = STONEGAMES_OUTCOME_WIN,
};

inline std::string to_string(outcome value) {
    if (value == outcome::win) return "win";
    return value == outcome::loss ? "loss" : "draw";
}

inline std::ostream& operator<<(std::ostream& out, outcome value) {
    return out << to_string(value);
}

namespace detail {

/// Known to users as `period`, but a class cannot share its name with a method.
class proved_period {
public:
    std::uint64_t preperiod() const noexcept { return preperiod_; }
    std::uint64_t period() const noexcept { return period_; }

private:
    friend class stonegames::game;
    template <class Function>
    proved_period(Function prove, const stonegames_game* handle) {
        detail::call(prove, handle, &preperiod_, &period_);
    }

    std::uint64_t preperiod_ = 0;
    std::uint64_t period_ = 0;
};

}  // namespace detail

/// From heap `preperiod()` on, the values repeat every `period()` heaps. Both are the least.
using period = detail::proved_period;

/// Who wins a game, and why.
class explanation {
public:
    const std::string& text() const noexcept { return text_; }
    /// Whether the text settles every heap. If not, a pattern in it is a conjecture.
    bool proved() const noexcept { return proved_; }

private:
    friend class game;
    explicit explanation(const stonegames_explanation* handle)
        : text_(stonegames_explanation_text(handle)),
          proved_(stonegames_explanation_proved(handle)) {}

    std::string text_;
    bool proved_;
};

inline std::ostream& operator<<(std::ostream& out, const explanation& value) {
    return out << value.text();
}

/// Whether a formula is right. If it is neither proved nor refuted, it is undecided.
class proof {
public:
    const std::string& text() const noexcept { return text_; }
    bool proved() const noexcept { return proved_; }
    /// Whether there is a counterexample. That may be the empty position.
    bool refuted() const noexcept { return refuted_; }
    /// A position at which the formula is wrong. It is empty unless the formula is refuted.
    const std::vector<std::uint64_t>& counterexample() const noexcept { return counterexample_; }

private:
    friend class game;
    explicit proof(const stonegames_proof* handle)
        : text_(stonegames_proof_text(handle)), proved_(stonegames_proof_proved(handle)) {
        const std::uint64_t* heaps = stonegames_proof_counterexample(handle);
        refuted_ = heaps != nullptr;
        counterexample_.assign(heaps, heaps + stonegames_proof_counterexample_count(handle));
    }

    std::string text_;
    bool proved_;
    bool refuted_ = false;
    std::vector<std::uint64_t> counterexample_;
};

inline std::ostream& operator<<(std::ostream& out, const proof& value) {
    return out << value.text();
}

/// An entry of the catalogue.
class game_info {
public:
    std::string name() const { return stonegames_game_info_name(handle_); }
    /// What follows the colon in a spec, such as "K", or "" if nothing does.
    std::string arguments() const { return stonegames_game_info_arguments(handle_); }
    std::string rule() const { return stonegames_game_info_rule(handle_); }

private:
    friend std::vector<game_info> games();
    explicit game_info(const stonegames_game_info* handle) : handle_(handle) {}

    const stonegames_game_info* handle_;
};

/// The built-in games.
inline std::vector<game_info> games() {
    std::vector<game_info> entries;
    entries.reserve(stonegames_games_count());
    for (std::size_t i = 0; i < stonegames_games_count(); ++i) {
        entries.push_back(game_info(stonegames_games_get(i)));
    }
    return entries;
}

}  // namespace stonegames

namespace std {

template <>
struct hash<stonegames::move> {
    size_t operator()(const stonegames::move& value) const {
        return hash<string>()(stonegames::to_string(value));
    }
};

}  // namespace std

#endif  // STONEGAMES_RESULTS_HPP
