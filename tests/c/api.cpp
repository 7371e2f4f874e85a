// What the vectors cannot show of the C++ interface: conversions, lifetimes and callables.

#include <array>
#include <cassert>
#include <climits>
#include <cstdlib>
#include <iostream>
#include <set>
#include <stonegames.hpp>
#include <thread>
#include <unordered_set>

namespace {

namespace sg = stonegames;
using kind = sg::error_kind;
using list = std::vector<std::uint64_t>;
__extension__ using wide = __int128;

void expect(int line, const std::function<void()>& call, kind wanted, const std::string& part) {
    std::string message = "no error";
    try {
        call();
    } catch (const sg::error& error) {
        message = error.what();
        if (error.kind() == wanted && message.find(part) != std::string::npos) return;
    }
    std::cerr << "api.cpp:" << line << ": " << message << '\n';
    std::exit(1);
}

#define THROWS(call, wanted, part) expect(__LINE__, [&] { (void)(call); }, kind::wanted, part)

// ACCEPTS(name, call) defines name<T>(0): whether `call` compiles with a `value` of type T.
#define ACCEPTS(name, ...)                                                                    \
    template <class T>                                                                        \
    auto name##_call(const sg::game& game, T& value) -> decltype(void(game), __VA_ARGS__);    \
    template <class T, class = void>                                                          \
    struct name : std::false_type {};                                                         \
    template <class T>                                                                        \
    struct name<T, decltype(void(name##_call(std::declval<sg::game>(), std::declval<T&>())))> \
        : std::true_type {}

ACCEPTS(as_number, sg::prime_first_wins(value));
ACCEPTS(as_k, sg::one_two_k_first_wins(1, value));
ACCEPTS(as_position, game.first_wins(value));
ACCEPTS(in_braces, game.first_wins({1, value}));
ACCEPTS(as_batch, game.grundy_each(value));
ACCEPTS(as_limit, game.moves(1, value));
ACCEPTS(as_argument, sg::game("moore", value));
ACCEPTS(as_empty_braces, sg::one_two_k_first_wins(value, {}));

template <class T>
constexpr int uses() {
    return as_number<T>() + as_k<T>() + as_position<T>() + in_braces<T>() + as_limit<T>() +
           as_argument<T>() + as_position<std::vector<T>>() + as_batch<std::array<T, 2>>();
}

enum plain_enum { plain_value };
static_assert(uses<int>() == 8 && uses<std::uint8_t>() == 8 && uses<wide>() == 8, "integers");
static_assert(uses<bool>() + uses<float>() + uses<double>() + uses<char>() == 0, "no integers");
static_assert(uses<plain_enum>() + uses<const char*>() + uses<std::string>() == 0, "no integers");
static_assert(!as_batch<int>() && !as_empty_braces<int>(), "neither a list nor a number");

void numbers_keep_their_value() {
    const sg::game nim("nim");
    const wide two_to_64 = wide(1) << 64;
    THROWS(sg::prime_first_wins(-1), invalid_position, "heap -1 is negative");
    THROWS(sg::prime_first_wins(std::int8_t(-128)), invalid_position, "-128");
    THROWS(sg::divisor_first_wins(LLONG_MIN), invalid_position, "-9223372036854775808");
    THROWS(sg::divisor_first_wins(two_to_64 + 6), invalid_position,
           "18446744073709551622 is above");
    THROWS(sg::one_two_k_first_wins(-two_to_64, 3), invalid_position, "-18446744073709551616");
    THROWS(sg::one_two_k_first_wins(3, -3), invalid_game, "k -3");
    THROWS(sg::one_two_k_first_wins_each({1, 2}, {3, -3}), invalid_game, "index 1: k -3");
    THROWS(sg::one_two_k_first_wins_each({-1}, {3}), invalid_position, "index 0");
    THROWS(sg::one_two_k_first_wins_each({1, 2}, {3}), invalid_input, "2 values");
    THROWS(sg::game("subtraction", {1, -3}), invalid_game, "index 1: argument -3");
    THROWS(nim.first_wins(-1), invalid_position, "heap -1");
    THROWS(nim.grundy({1U, -2, 3L}), invalid_position, "index 1: heap -2");
    THROWS(nim.game_length(std::vector<wide>{two_to_64}), invalid_position, "index 0");
    THROWS(nim.first_wins_each({4, -2}), invalid_position, "index 1");
    THROWS(nim.grundy_each({4, -2}), invalid_position, "index 1");
    THROWS(nim.best_move(-4), invalid_position, "-4");
    THROWS(nim.best_move(4)->apply(-4), invalid_position, "-4");
    THROWS(nim.moves(3, -1), invalid_input, "limit -1");
    THROWS(nim.winning_moves(3, -1), invalid_input, "limit -1");
    THROWS(nim.explain(-1), invalid_input, "heaps -1");

    const short array[] = {1, 2, 4};
    assert(nim.grundy(two_to_64 - 1) == UINT64_MAX &&
           nim.grundy({UINT64_MAX, 1}) == UINT64_MAX - 1);
    assert(nim.grundy(array) == 7 && nim.grundy(std::set<long>{8, 1}) == 9 && nim.grundy({5}) == 5);
    assert(sg::game("nim misere").first_wins({}) && nim.grundy_each({}).empty());
    THROWS(sg::game("divisor").first_wins(0), invalid_position, "at least 1");
    assert(sg::game("divisor").first_wins({}));  // No heaps, which is not one heap of 0.
    assert(sg::game("one-two-k", 6) == sg::game("one-two-k:6"));
}

void a_plain_array_is_a_position() {
    const sg::game nim("nim");
    int a[] = {-1, 3, 5, 9};
    const std::uint64_t* const none = nullptr;
    assert(nim.grundy(sg::heaps(a + 1, 3)) == 15 && nim.grundy(sg::heaps(none, 0)) == 0);
    assert(nim.grundy_each(sg::heaps(a + 2, 2U)) == (list{5, 9}));
    assert(nim.best_move(sg::heaps(a + 1, 2))->apply(sg::heaps(a + 1, 2)) == (list{3, 3}));
    THROWS(nim.grundy(sg::heaps(a, 2)), invalid_position, "index 0: heap -1");
    THROWS(sg::heaps(a, -2), invalid_input, "count -2 is negative");
    THROWS(sg::heaps(a, SIZE_MAX), invalid_input, "no array");
    THROWS(sg::heaps(none, 1), null_argument, "NULL");
}

void nonsense_is_an_illegal_move() {
    const sg::game nim("nim");
    assert(nim.check_move({3, 2}, {2, 2}) == sg::verdict::winning);
    assert(nim.check_move({3, 2}, {2, -2}) == sg::verdict::illegal);
    assert(nim.check_move(3, {0, -1}) == sg::verdict::illegal);
    assert(nim.check_move(3, wide(1) << 64) == sg::verdict::illegal);
    THROWS(nim.check_move(-3, -1), invalid_position, "-3");
    THROWS(sg::game("divisor").check_move(0, -1), invalid_position, "at least 1");
}

void a_nul_cuts_nothing_short() {
    const std::string nul(1, '\0');
    THROWS(sg::game("nim" + nul + " misere"), invalid_game, "NUL");
    THROWS(sg::judge("prime" + nul, "1 1"), invalid_game, "NUL");
    THROWS(sg::judge("prime", "1 1" + nul + "2"), invalid_input, "");
    THROWS(sg::game("nim").export_source("cpp" + nul), invalid_input, "NUL");
}

void results_are_values() {
    const sg::move split = sg::game("kayles").moves({0, 8}, 2).at(1);
    const sg::move same = sg::game("kayles").moves({1, 8}).at(2);
    const sg::move take = *sg::game("nim").winning_move({5, 0, 9});
    assert(split == same && split != take && sg::to_string(take) == "heap 3: 9 -> 5");
    assert(split.apply({3, 8, 2}) == (list{3, 6, 1, 2}));
    THROWS(split.apply({8, 3}), invalid_position, "");
    assert((std::unordered_set<sg::move>{split, same, take}.size() == 2));
    assert((std::unordered_set<sg::game>{sg::game("kayles"), sg::game("octal:.77")}.size() == 1));

    bool refused = false;
    try {
        sg::game("nim").best_move(0)->index();
    } catch (const std::logic_error&) {
        refused = true;
    }
    assert(refused);

    const sg::game game("one-two-k:6");
    assert(game.explain().proved() && game.explain(50).text().find("mod 7") != std::string::npos);
    assert(game.export_source("cpp").find("first_wins") != std::string::npos);
    assert(game.export_source("java").find("firstWins") != std::string::npos);
    const sg::game_info first = sg::games().at(0);
    assert(first.name() == "prime" && first.arguments().empty() && !first.rule().empty());
}

// Every rule below takes one stone or two, so a heap's value is its residue mod 3.
std::vector<int> one_or_two(int n) {
    return n > 1 ? std::vector<int>{n - 1, n - 2} : std::vector<int>(n == 1);
}

struct generic_rule {
    template <class Heap>
    void operator()(Heap n, sg::sink& next) const noexcept {
        if (n > 0 && next(n - 1) && n > 1) next(list{0, n - 2});
    }
};

struct move_only_rule {
    std::unique_ptr<int> calls{new int(0)};
    std::vector<int> operator()(short n) {
        ++*calls;
        return one_or_two(n);
    }
};

void any_callable_is_a_rule() {
    std::function<std::vector<int>(int)> erased = one_or_two;
    const auto on_a_position = [](std::vector<int> heaps, sg::sink& next) {
        for (int take = 0; take < 2 && heaps[0]-- > 0; ++take) next(heaps);
    };
    const std::vector<sg::game> narrow = {
        sg::game::from_heap_rule(one_or_two), sg::game::from_heap_rule(erased),
        sg::game::from_heap_rule(std::ref(erased)), sg::game::from_heap_rule(move_only_rule()),
        sg::game::from_position_rule(on_a_position)};
    for (const sg::game& game : narrow) {
        assert(game.grundy_each({0, 1, 2, 3, 3002}) == (list{0, 1, 2, 0, 2}));
        THROWS(game.first_wins(4294967299), invalid_position, "4294967299 does not fit");
        THROWS(game.first_wins(UINT64_MAX), invalid_position, "does not fit");
    }
    assert(narrow[0] == sg::game(narrow[0]) && narrow[0] != narrow[1]);
    const sg::game misere = sg::game::from_heap_rule(generic_rule(), "misere");
    assert(!misere.first_wins(100) && sg::to_string(misere) == "<heap rule> misere");
    assert(!narrow[0].explain(100).proved());
}

// Runs of options of one length take a quick path, and each form of list has its own.
void options_of_any_length_and_form_arrive_whole() {
    for (std::size_t pairs = 0; pairs < 6; ++pairs) {
        // Nim, since two equal heaps and heap 0 add nothing.
        const sg::game nim = sg::game::from_heap_rule([pairs](int n, sg::sink& next) {
            for (int left = 0; left < n; ++left) {
                const int low = left / 2;
                std::vector<int> parts(2 * pairs, low);
                parts.push_back(left);
                const int form = left / 10 % 6;
                if (form == 0) next(left);
                if (form == 1) next({0, left});
                if (form == 2) next({low, left, low});
                if (form == 3) next({low, static_cast<long>(left), 0U, low});
                if (form == 4) next({low, low, low, low, low, low, low, low, left});
                if (form == 5) next(parts);
            }
        });
        assert(nim.grundy(200) == 200);
    }
}

void bad_rules_are_reported() {
    const sg::game negative =
        sg::game::from_heap_rule([](int n, sg::sink& next) { next({0, n - 2}); });
    THROWS(negative.grundy(1), invalid_position, "[1]: index 1: heap -1 is negative");

    const sg::game endless = sg::game::from_position_rule([](const list&, sg::sink& next) {
        for (std::uint64_t n = 1;; ++n) next(n);
    });
    THROWS(endless.moves(0), limit_exceeded, "");

    const sg::game* self = nullptr;
    const sg::game selfish =
        sg::game::from_heap_rule([&self](int n, sg::sink&) { self->first_wins(n + 1); });
    self = &selfish;
    THROWS(selfish.first_wins(1), invalid_game, "");
}

struct token {
    int value;
};

int caught(const std::function<void()>& call) {
    try {
        call();
    } catch (const token& thrown) {
        return thrown.value;
    }
    return 0;
}

void exceptions_pass_through() {
    int bad = 5;
    const sg::game inner = sg::game::from_heap_rule([&bad](int n) {
        if (n == bad) throw token{n};
        return one_or_two(n);
    });
    const sg::game outer = sg::game::from_heap_rule([&inner](int n) {
        if (n == 7) inner.grundy(9);
        // An exception that a rule handles goes no further.
        if (n == 3) assert(caught([&inner] { inner.grundy(9); }) == 5);
        return one_or_two(n);
    });
    assert(caught([&] { inner.grundy_each({1, 9}); }) == 5);
    assert(outer.grundy(4) == 1 && caught([&] { outer.winning_moves(7); }) == 5);
    std::thread([&] { assert(caught([&] { inner.grundy(9); }) == 5); }).join();
    bad = -1;
    assert(inner.grundy(8) == 2 && outer.grundy(8) == 2);

    // Also after the sink has had enough.
    const sg::game late = sg::game::from_position_rule([](const list&, sg::sink& next) {
        for (int n = 1; next(n);) ++n;
        throw token{6};
    });
    assert(caught([&] { late.moves(0, 1); }) == 6);
}

void monitors_watch_and_cancel() {
    const sg::game game = sg::game::from_heap_rule(generic_rule());
    const auto refuse = [](const sg::progress&) { return false; };
    THROWS(game.with_monitor(refuse).grundy(300000), cancelled, "");
    assert(caught([&] {
               game.with_monitor([](sg::progress) { throw token{4}; }).grundy(600000);
           }) == 4);
    int calls = 0;
    const sg::game watched =
        game.with_monitor(refuse).with_monitor([&calls](const sg::progress& now) {
            calls += now.done() > 0 && now.done() <= now.total();
        });
    assert(watched == game && watched.grundy(1000000) == 1 && calls > 0);
}

void a_rule_lives_as_long_as_its_game() {
    const auto witness = std::make_shared<int>();
    const auto rule = [witness](int n) { return one_or_two(n); };
    THROWS(sg::game::from_heap_rule(rule, "odd"), invalid_game, "odd");
    assert(witness.use_count() == 2);
    sg::game game = sg::game::from_heap_rule(rule).with_monitor([witness](sg::progress) {});
    assert(witness.use_count() == 4 && game.first_wins(4));
    game = sg::game("nim");
    assert(witness.use_count() == 2);
}

void tasks_judge_and_export() {
    assert(sg::task("one-two-k:k", "T: n k").judge("2\n3 3\n3 4\n") == "Alice\nBob\n");
    const sg::task own(sg::game::from_heap_rule(one_or_two), "*: n", {"win", "lose"});
    assert(own.judge("3 4") == "lose\nwin\n");
    assert(own.export_source("cpp", 100).find("lose") != std::string::npos);
    THROWS(own.export_source("cpp"), unsupported, "");
    THROWS(own.export_source("cpp", -1), invalid_input, "up_to -1");
    THROWS(own.judge("3\nx"), invalid_input, "line 2");
    const sg::task lined = sg::task("nim", "T: n", {"W", "L", "D"}).with_line("#{i}: {winner}");
    assert(lined.judge("2 5 0") == "#1: W\n#2: L\n");
    assert(sg::task("nim", "n", std::make_pair("W", "L")).judge("0") == "L\n");
    THROWS(sg::task("one-two-k:k").judge("1"), unsupported, "no format");
    THROWS(sg::task(sg::game("nim")).judge("1"), unsupported, "no format");
    THROWS(sg::task("nimm", "n"), invalid_game, "nim");
    THROWS(sg::task("nim", "a[n]"), invalid_input, "a[n]");
    THROWS(sg::task("nim", "n", {std::string(1, '\0'), ""}), invalid_input, "NUL");

    const sg::task failing(sg::game::from_heap_rule([](int n, sg::sink&) { throw token{n}; }), "n");
    assert(caught([&] { failing.judge("7"); }) == 7);
}

void examples_give_a_conjecture() {
    std::vector<int> heaps;
    std::vector<std::array<short, 2>> pairs;
    bool differ[144];
    for (short n = 0; n < 144; ++n) {
        heaps.push_back(n);
        pairs.push_back({{static_cast<short>(n / 12), static_cast<short>(n % 12)}});
        differ[n] = n / 12 != n % 12;
    }
    const sg::game prime("prime");
    const sg::conjecture winners = *sg::guess(heaps, prime.first_wins_each(heaps));
    assert(winners.checked() == 144 && winners.text().find("Conjecture") == 0);
    assert(winners.first_wins(1000000001) && !winners.first_wins(1000000000));
    assert(sg::task(winners, "T: n").judge("2 4 5") == "Bob\nAlice\n");
    THROWS(winners.grundy(5), unsupported, "");
    THROWS(winners.first_wins(-1), invalid_position, "-1");
    assert(sg::guess(sg::heaps(heaps.data(), 144), prime.grundy_each(heaps))->grundy({5, 6}) == 3);
    assert(!sg::guess(pairs, differ)->first_wins({1000000, 1000000}));

    list odd;
    std::vector<list> rising;
    std::vector<bool> larger_is_odd;
    for (std::uint64_t n = 0; n < heaps.size(); ++n) {
        odd.push_back(n % 2);
        rising.push_back({n % 12, (n % 12) + (n / 12)});
        larger_is_odd.push_back(rising.back()[1] % 2 == 1);
    }
    THROWS(sg::guess(heaps, odd)->grundy({1, 3}), invalid_position, "guess_grundy");
    assert(sg::guess_grundy(heaps, odd)->grundy({1, 3}) == 0);
    THROWS(sg::guess(rising, larger_is_odd)->first_wins({99, 2}), invalid_position, "unordered");
    assert(sg::guess_unordered(rising, larger_is_odd)->first_wins({99, 2}));

    assert(!sg::guess(list{1, 2}, list{1000000000000000003, 987654321}));
    THROWS(sg::guess(heaps, list{1}), invalid_input, "144 positions but 1 answers");
    THROWS(sg::guess(list{}, std::vector<bool>{}), invalid_input, "example");
    THROWS(sg::guess(list{1}, std::vector<int>{-1}), invalid_input, "Grundy value -1");
    THROWS(sg::guess(std::vector<int>{1, -1}, list{0, 0}), invalid_position, "position 1: heap -1");
}

void a_rule_as_text_is_solved_and_proved() {
    const char* rule = "lambda n: [m for m in range(n // 2 + 1) if n]";
    const sg::game half(rule), points("lambda n: [score(-7, n - 1)] if n else []");
    assert(points.score(1) == -7 && points.outcome(1) == sg::outcome::loss);
    assert(to_string(points.outcome(2)) == "draw" && to_string(half.outcome(2)) == "win");
    THROWS(points.first_wins(2), unsupported, "outcome");
    assert(sg::guess(half)->proved() && half.prove(sg::guess(rule)->formula()).proved());
    const sg::proof wrong = half.prove("n > 1");
    assert(!wrong.proved() && wrong.refuted() && wrong.counterexample() == list{1});
}

}  // namespace

int main() {
    a_rule_as_text_is_solved_and_proved();
    numbers_keep_their_value();
    a_plain_array_is_a_position();
    nonsense_is_an_illegal_move();
    a_nul_cuts_nothing_short();
    results_are_values();
    any_callable_is_a_rule();
    options_of_any_length_and_form_arrive_whole();
    bad_rules_are_reported();
    exceptions_pass_through();
    monitors_watch_and_cancel();
    a_rule_lives_as_long_as_its_game();
    tasks_judge_and_export();
    examples_give_a_conjecture();
}
