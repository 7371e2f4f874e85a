// Part of stonegames.hpp: any callable as a rule or a monitor.

#ifndef STONEGAMES_CALLBACKS_HPP
#define STONEGAMES_CALLBACKS_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "numbers.hpp"

namespace stonegames {

namespace detail {
template <class Rule, class DefaultState>
struct rule_adapter;
template <class Monitor>
struct monitor_adapter;

/// Unwinds a rule that will not stop.
struct enough_options {};
}  // namespace detail

/// Takes the options of one state, during one call of a rule.
class sink {
public:
    sink(const sink&) = delete;
    sink& operator=(const sink&) = delete;

    /// Takes one option: an integer, a braced list or a range. Returns whether more are wanted.
    /// A rule may ignore that. If it then gives a million more, an exception unwinds it, so that
    /// an endless rule ends; a noexcept rule must return by itself.
    bool operator()(const detail::integer_or_list& option) {
        if (stopped_ || !option.fits()) return refuse(option);
        return push(option.data(), option.size());
    }

    // The same, for the two usual forms, which then need no general list.
    template <class T, detail::if_integer<T> = 0>
    bool operator()(T option) {
        const detail::integer heap = option;
        if (stopped_ || !heap.fits()) return as_list(option);
        const std::uint64_t value = heap.value();
        return push(&value, 1);
    }

    template <class T, detail::if_integer<T> = 0>
    bool operator()(std::initializer_list<T> option) {
        std::uint64_t heaps[8];
        if (stopped_ || option.size() > 8) return as_list(option);
        std::size_t count = 0;
        for (const detail::integer heap : option) {
            if (!heap.fits()) return as_list(option);
            heaps[count++] = heap.value();
        }
        return push(count > 0 ? heaps : nullptr, count);
    }

private:
    template <class Rule, class DefaultState>
    friend struct detail::rule_adapter;
    explicit sink(stonegames_sink* raw) noexcept : raw_(raw) {}

    bool push(const std::uint64_t* heaps, std::size_t count) {
        if (stonegames_sink_push(raw_, heaps, count) != 0) stopped_ = true;
        return !stopped_;
    }

    template <class Option>
    bool as_list(Option option) {
        return (*this)(detail::integer_or_list(option));
    }

    bool refuse(const detail::integer_or_list& option) {
        if (!stopped_) {
            fault_ = option.fault("heap");
        } else if (may_throw_ && ++ignored_ > 1000000) {
            throw detail::enough_options();
        }
        stopped_ = true;
        return false;
    }

    stonegames_sink* raw_;
    bool may_throw_ = false;
    bool stopped_ = false;
    std::uint64_t ignored_ = 0;
    std::string fault_;
};

/// How far a long call has got. Only the ratio of the two numbers has a meaning.
class progress {
public:
    std::uint64_t done() const noexcept { return done_; }
    /// The work expected in all, or the budget where that is not known. It may change.
    std::uint64_t total() const noexcept { return total_; }

private:
    template <class Monitor>
    friend struct detail::monitor_adapter;
    explicit progress(const stonegames_progress* raw) noexcept
        : done_(stonegames_progress_done(raw)), total_(stonegames_progress_total(raw)) {}

    std::uint64_t done_;
    std::uint64_t total_;
};

namespace detail {

template <class Callable>
void destroy(void* callable) noexcept {
    delete static_cast<Callable*>(callable);
}

template <class Result, class First, class... Rest>
decayed<First> first_parameter(Result (*)(First, Rest...));
template <class Result, class Class, class First, class... Rest>
decayed<First> first_parameter(Result (Class::*)(First, Rest...));
template <class Result, class Class, class First, class... Rest>
decayed<First> first_parameter(Result (Class::*)(First, Rest...) const);

/// The type in which a rule takes its state, or `Default` for a generic or overloaded one. Knowing
/// it lets a heap be checked against `int`, which a plain call would narrow in silence.
template <class Rule, class Default>
auto state_type(int) -> decltype(detail::first_parameter(std::declval<Rule>()));
template <class Rule, class Default>
auto state_type(int) -> decltype(detail::first_parameter(&Rule::operator()));
template <class Rule, class Default>
Default state_type(...);

template <class Rule, class Default>
struct state_of {
    using type = decltype(state_type<Rule, Default>(0));
};
template <class Rule, class Default>
struct state_of<std::reference_wrapper<Rule>, Default> : state_of<decayed<Rule>, Default> {};

template <class T>
T narrow(std::uint64_t heap) {
    static_assert(is_integer<T>::value, "a rule must take each heap as an integer");
    const T narrowed = static_cast<T>(heap);
    const integer back = narrowed;
    if (!back.fits() || back.value() != heap) {
        throw error(error_kind::invalid_position,
                    "heap " + std::to_string(heap) + " does not fit the rule's parameter type");
    }
    return narrowed;
}

/// Makes the state of a heap rule.
template <class State>
State make_state(const std::uint64_t* heaps, std::size_t, std::true_type) {
    return narrow<State>(heaps[0]);
}

/// Makes the state of a position rule.
template <class State>
State make_state(const std::uint64_t* heaps, std::size_t count, std::false_type) {
    State state;
    allocating([&] { state.reserve(count); });
    for (std::size_t i = 0; i < count; ++i) {
        state.push_back(narrow<typename State::value_type>(heaps[i]));
    }
    return state;
}

/// A state for a message, cut short if it is long.
inline std::string describe(const std::uint64_t* heaps, std::size_t count) {
    const std::size_t shown = count < 12 ? count : 12;
    std::string text = "[";
    for (std::size_t i = 0; i < shown; ++i) text += (i > 0 ? ", " : "") + std::to_string(heaps[i]);
    return text + (shown < count ? ", ...]" : "]");
}

template <class Rule, class DefaultState>
struct rule_adapter {
    using state = typename state_of<Rule, DefaultState>::type;

    /// The C rule.
    static int run(void* rule, const std::uint64_t* heaps, std::size_t count,
                   stonegames_sink* raw) noexcept {
        try {
            sink options(raw);
            state current = make_state<state>(heaps, count, is_integer<DefaultState>());
            try {
                list(*static_cast<Rule*>(rule), current, options, 0);
            } catch (const enough_options&) {  // NOLINT(bugprone-empty-catch): as if it returned
            }
            if (options.fault_.empty()) return 0;
            throw error(error_kind::invalid_position,
                        "the rule failed on " + describe(heaps, count) + ": " + options.fault_);
        } catch (...) {
            return call_frame::fail();
        }
    }

    /// For a rule that takes a sink.
    template <class Pushing>
    static auto list(Pushing& rule, state& current, sink& options, int)
        -> decltype(void(rule(current, options))) {
        options.may_throw_ = !noexcept(rule(current, options));
        rule(current, options);
    }

    /// For a rule that returns a range.
    template <class Returning>
    static void list(Returning& rule, state& current, sink& options, long) {
        for (auto&& option : rule(current)) {
            if (!options(option)) return;
        }
    }
};

template <class Monitor>
struct monitor_adapter {
    using result = decltype(std::declval<Monitor&>()(std::declval<const progress&>()));
    static_assert(is_one_of<decayed<result>, void, bool>::value,
                  "a monitor must return nothing, or a bool that is false to cancel");

    /// The C monitor.
    static int run(void* monitor, const stonegames_progress* raw) noexcept {
        try {
            const progress now(raw);
            return goes_on(*static_cast<Monitor*>(monitor), now, std::is_void<result>()) ? 0 : 1;
        } catch (...) {
            return call_frame::fail();
        }
    }

    static bool goes_on(Monitor& monitor, const progress& now, std::true_type) {
        monitor(now);
        return true;
    }

    static bool goes_on(Monitor& monitor, const progress& now, std::false_type) {
        return monitor(now);
    }
};

}  // namespace detail
}  // namespace stonegames

#endif  // STONEGAMES_CALLBACKS_HPP
