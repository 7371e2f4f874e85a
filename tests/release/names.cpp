// Every released C++ name, with the type and the value of its result.
#include <array>
#include <cassert>
#include <sstream>
#include <stonegames.hpp>

#define HAS_TYPE(call, ...) static_assert(std::is_same<decltype(call), __VA_ARGS__>::value, #call)
#define GIVES(call, ...)                                                \
    HAS_TYPE(call, std::remove_reference<decltype(__VA_ARGS__)>::type); \
    assert((call) == (__VA_ARGS__))

namespace {

namespace sg = stonegames;
using std::string;
using std::uint64_t;
using bools = std::vector<bool>;
using numbers = std::vector<uint64_t>;

template <class Value>
string printed(const Value& value) {
    std::ostringstream out;
    out << value;
    return out.str();
}

void functions() {
    GIVES(sg::prime_first_wins(7), true);
    GIVES(sg::divisor_first_wins(6ULL), false);
    GIVES(sg::one_two_k_first_wins(3, 4L), false);
    GIVES(sg::one_two_k_first_wins_each({3, 3}, {3, 4}), bools{true, false});
    GIVES(sg::judge("prime", "2 4 7"), string("Bob\nAlice\n"));
    HAS_TYPE(sg::games(), std::vector<sg::game_info>);
    const sg::game_info info = sg::games().at(0);
    HAS_TYPE(info.name(), string);
    HAS_TYPE(info.arguments(), string);
    HAS_TYPE(info.rule(), string);
    assert(!info.name().empty() && !info.rule().empty());
}

void questions() {
    const sg::game nim("nim");
    const sg::game prime("prime");
    const int plain[] = {1, 2};
    const std::array<short, 2> array = {{1, 2}};
    GIVES(nim.first_wins(2), true);
    GIVES(nim.first_wins({}), false);
    GIVES(nim.grundy(plain), uint64_t{3});
    GIVES(nim.grundy(array), uint64_t{3});
    GIVES(nim.game_length({1, 1}), uint64_t{2});
    GIVES(nim.first_wins_each({0, 1}), bools{false, true});
    GIVES(nim.grundy_each(numbers{0, 1}), numbers{0, 1});
    GIVES(nim.check_move(2, 0), sg::verdict::winning);
    GIVES(nim.check_move(2, 1), sg::verdict::losing);
    GIVES(nim.check_move(2, -1), sg::verdict::illegal);
    HAS_TYPE(prime.grundy_period(), sg::period);
    HAS_TYPE(prime.outcome_period(), sg::period);
    GIVES(prime.grundy_period().preperiod(), uint64_t{0});
    GIVES(prime.outcome_period().period(), uint64_t{4});
    HAS_TYPE(prime.explain(10), sg::explanation);
    HAS_TYPE(prime.explain().text(), const string&);
    GIVES(prime.explain().proved(), true);
    assert(printed(prime.explain(10)) == prime.explain().text());
    HAS_TYPE(prime.export_source("cpp"), string);
    assert(prime.export_source("cpp") != prime.export_source("python"));

    GIVES(sg::to_string(sg::game("subtraction", {1, 3})), string("subtraction:1,3"));
    GIVES(sg::to_string(sg::verdict::losing), string("losing"));
    assert(printed(sg::game("moore", 2)) == "moore:2" && printed(sg::verdict::losing) == "losing");
    assert(nim == sg::game("NIM") && nim != prime);
    assert(std::hash<sg::game>()(nim) == std::hash<sg::game>()(sg::game("NIM")));
}

void moves() {
    const sg::game nim("nim");
    HAS_TYPE(nim.moves(2), std::vector<sg::move>);
    HAS_TYPE(nim.winning_moves(2), std::vector<sg::move>);
    assert(nim.moves(2).size() == 2 && nim.moves(2, 1) != nim.winning_moves(2));
    assert(nim.winning_moves(2, 0).empty());
    HAS_TYPE(nim.winning_move(2), sg::optional_move);
    HAS_TYPE(nim.best_move(2), sg::optional_move);
    const sg::optional_move best = nim.best_move(2);
    assert(best && best.has_value() && !nim.winning_move({2, 2}));
    const sg::move move = nim.best_move(2).value();
    assert(move == *best && move != nim.moves(2)[0]);
    GIVES(best->index(), std::size_t{0});
    HAS_TYPE(move.before(), const numbers&);
    HAS_TYPE(move.after(), const numbers&);
    assert(move.before() == numbers{2} && move.after() == numbers{0});
    GIVES(move.apply({2, 5}), numbers{0, 5});
    GIVES(sg::to_string(move), string("heap 1: 2 -> 0"));
    assert(printed(move) == "heap 1: 2 -> 0");
    assert(std::hash<sg::move>()(move) == std::hash<sg::move>()(nim.moves(2)[1]));
}

void callbacks() {
    const auto into_sink = [](int n, sg::sink& next) {
        HAS_TYPE(next(n), bool);
        if (n > 0) next(n - 1);
    };
    const auto returning = [](const numbers& heaps) {
        return heaps[0] > 0 ? numbers{heaps[0] - 1} : numbers{};
    };
    assert(sg::game::from_heap_rule(into_sink).first_wins(1));
    assert(!sg::game::from_heap_rule(into_sink, "misere").first_wins(1));
    assert(sg::game::from_position_rule(returning).first_wins(1));
    assert(!sg::game::from_position_rule(returning, "misere").first_wins(1));
    assert(sg::game("nim").with_monitor([](sg::progress) {}).first_wins(1));

    const auto stop = [](const sg::progress& progress) {
        HAS_TYPE(progress.done(), uint64_t);
        HAS_TYPE(progress.total(), uint64_t);
        return progress.done() > progress.total();
    };
    try {
        sg::game("grundys-game").with_monitor(stop).grundy(1000000);
        assert(false);
    } catch (const sg::error& error) {
        GIVES(error.kind(), sg::error_kind::cancelled);
    }
    const sg::error made(sg::error_kind::internal, "why");
    assert(static_cast<const std::runtime_error&>(made).what() == string("why"));
}

void tasks_and_conjectures() {
    const sg::game prime("prime");
    numbers heaps;
    for (uint64_t heap = 0; heap < 100; ++heap) heaps.push_back(heap);
    GIVES(prime.grundy(sg::heaps(heaps.data() + 1, 2)), uint64_t{3});
    HAS_TYPE(sg::guess(heaps, prime.first_wins_each(heaps)), sg::optional_conjecture);
    const sg::optional_conjecture found = sg::guess(heaps, prime.grundy_each(heaps));
    assert(found && found.has_value());
    const sg::conjecture& formula = found.value();
    GIVES(found->checked(), uint64_t{100});
    GIVES((*found).first_wins(400), false);
    GIVES(formula.grundy({401, 402}), uint64_t{3});
    assert(printed(formula) == formula.text());

    GIVES(sg::task("one-two-k:k", "T: n k").judge("1 3 4"), string("Bob\n"));
    GIVES(sg::task(prime, "n", {"A", "B"}).judge("7"), string("A\n"));
    const sg::task task(formula, "n");
    HAS_TYPE(task.export_source("cpp"), string);
    assert(task.export_source("cpp") != task.export_source("python", 10));
}

#define NUMBER(name, value) static_assert(static_cast<int>(sg::name) == (value), #name)
NUMBER(error_kind::invalid_game, 1);
NUMBER(error_kind::invalid_position, 2);
NUMBER(error_kind::invalid_input, 3);
NUMBER(error_kind::unsupported, 4);
NUMBER(error_kind::limit_exceeded, 5);
NUMBER(error_kind::cancelled, 6);
NUMBER(error_kind::null_argument, 7);
NUMBER(error_kind::callback_failed, 8);
NUMBER(error_kind::internal, 9);
NUMBER(verdict::illegal, 0);
NUMBER(verdict::losing, 1);
NUMBER(verdict::winning, 2);

}  // namespace

int main() {
    functions();
    questions();
    moves();
    callbacks();
    tasks_and_conjectures();
}
