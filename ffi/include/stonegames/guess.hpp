// Part of stonegames.hpp: finding a formula from a game or from examples.

#ifndef STONEGAMES_GUESS_HPP
#define STONEGAMES_GUESS_HPP

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <ostream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "numbers.hpp"

namespace stonegames {

class game;
class task;

namespace detail {
class examples;
}  // namespace detail

/// A formula that `guess` found. Unless it is proved, it may be wrong where it was not tested.
class conjecture {
public:
    /// The formula in words, which say whether it is proved or a conjecture.
    std::string text() const { return stonegames_conjecture_text(handle_.get()); }

    /// The formula as source in the language of rules.
    std::string formula() const { return stonegames_conjecture_formula(handle_.get()); }

    /// Whether it is proved for every position that it answers.
    bool proved() const noexcept { return stonegames_conjecture_proved(handle_.get()); }

    /// The number of examples that it fits, which is all of them.
    std::uint64_t checked() const noexcept { return stonegames_conjecture_checked(handle_.get()); }

    /// Whether it says that the player to move wins. Throws invalid_position where it has no
    /// meaning.
    bool first_wins(const detail::integer_or_list& position) const {
        return detail::get<bool>(stonegames_conjecture_first_wins, handle_.get(), position.heaps(),
                                 position.size());
    }

    /// The Grundy value that it gives. Unsupported if it was found from winners.
    std::uint64_t grundy(const detail::integer_or_list& position) const {
        return detail::get<std::uint64_t>(stonegames_conjecture_grundy, handle_.get(),
                                          position.heaps(), position.size());
    }

private:
    friend class optional_conjecture;
    friend class task;
    explicit conjecture(stonegames_conjecture* found)
        : handle_(found, stonegames_conjecture_free) {}

    std::shared_ptr<const stonegames_conjecture> handle_;
};

inline std::ostream& operator<<(std::ostream& out, const conjecture& value) {
    return out << value.text();
}

/// A conjecture or none. Reading from an empty one throws std::logic_error.
class optional_conjecture {
public:
    bool has_value() const noexcept { return found_.handle_ != nullptr; }
    explicit operator bool() const noexcept { return has_value(); }

    const conjecture& value() const {
        if (!has_value()) throw std::logic_error("no formula was found");
        return found_;
    }
    const conjecture& operator*() const { return value(); }
    const conjecture* operator->() const { return &value(); }

private:
    friend class detail::examples;
    friend optional_conjecture guess(const game& played);
    friend optional_conjecture guess(const std::string& spec);
    explicit optional_conjecture(stonegames_conjecture* found) : found_(found) {}

    conjecture found_;
};

namespace detail {

/// The positions of some examples, laid out as C takes them.
class examples {
public:
    void add(const integer_or_list& position) {
        if (!position.fits()) {
            throw error(
                error_kind::invalid_position,
                "position " + std::to_string(lengths_.size()) + ": " + position.fault("heap"));
        }
        allocating([&] {
            heaps_.insert(heaps_.end(), position.data(), position.data() + position.size());
            lengths_.push_back(position.size());
        });
    }

    /// `flags` are those of stonegames_guess.
    template <class Positions, class Answers>
    static optional_conjecture guess(const Positions& positions, const Answers& answers,
                                     std::uint32_t flags) {
        using answer = typename std::iterator_traits<decltype(std::begin(answers))>::value_type;
        examples all;
        for (const auto& position : positions) all.add(position);
        return all.search(answers, flags, std::is_same<answer, bool>());
    }

private:
    template <class Winners>
    optional_conjecture search(const Winners& winners, std::uint32_t flags, std::true_type) const {
        const auto numbers = allocating(
            [&] { return std::vector<std::uint64_t>(std::begin(winners), std::end(winners)); });
        return search(numbers, flags | STONEGAMES_GUESS_WINNERS, std::false_type());
    }

    optional_conjecture search(const integers& answers, std::uint32_t flags,
                               std::false_type) const {
        const std::uint64_t* numbers = answers.checked(error_kind::invalid_input, "Grundy value");
        if (answers.size() != lengths_.size()) {
            throw error(error_kind::invalid_input, "there are " + std::to_string(lengths_.size()) +
                                                       " positions but " +
                                                       std::to_string(answers.size()) + " answers");
        }
        return optional_conjecture(detail::get<stonegames_conjecture*>(
            stonegames_guess, heaps_.data(), lengths_.data(), numbers, answers.size(), flags));
    }

    std::vector<std::uint64_t> heaps_;
    std::vector<std::size_t> lengths_;
};

}  // namespace detail

/// Looks for a game's formula, tests it and tries to prove it. Giving up takes about 15 s. The spec
/// may leave parameters open, whose values then come before a position, in alphabetical order.
inline optional_conjecture guess(const std::string& spec) {
    return optional_conjecture(detail::get<stonegames_conjecture*>(
        stonegames_guess_spec, detail::c_string(spec, error_kind::invalid_game, "spec")));
}

/// Looks for a short formula that fits every example, which takes up to seconds. `positions` is a
/// range of heaps or of lists of heaps. `answers` is a range as long: of bools, for whether the
/// player to move wins, or of integers, for Grundy values. The conjecture refuses an order, a
/// length or an XOR that the examples did not show.
template <class Positions, class Answers>
optional_conjecture guess(const Positions& positions, const Answers& answers) {
    return detail::examples::guess(positions, answers, 0);
}

/// As `guess`, where the order of a position's numbers does not matter.
template <class Positions, class Answers>
optional_conjecture guess_unordered(const Positions& positions, const Answers& answers) {
    return detail::examples::guess(positions, answers, STONEGAMES_GUESS_UNORDERED);
}

/// As `guess`, where the answers are Grundy values even if all are 0 or 1.
template <class Positions, class Values>
optional_conjecture guess_grundy(const Positions& positions, const Values& values) {
    return detail::examples::guess(positions, values, STONEGAMES_GUESS_GRUNDY);
}

}  // namespace stonegames

#endif  // STONEGAMES_GUESS_HPP
