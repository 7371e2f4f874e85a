// A program that uses every documented C++ name.
#include <array>
#include <cassert>
#include <set>
#include <sstream>
#include <stonegames.hpp>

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
    assert(sg::prime_first_wins(7));
    assert(!sg::divisor_first_wins(6ULL));
    assert(!sg::one_two_k_first_wins(3, 4L));
    assert(sg::one_two_k_first_wins_each({3, 3}, {3, 4}) == bools({true, false}));
    assert(sg::judge("prime", "2 4 7") == "Bob\nAlice\n");
    const sg::game_info info = sg::games().at(0);
    assert(!info.name().empty() && !info.rule().empty() && info.arguments() != info.rule());
}

void questions() {
    const sg::game nim("nim");
    const sg::game prime("prime");
    const int plain[] = {1, 2};
    const std::array<short, 2> array = {{1, 2}};
    assert(nim.first_wins(2));
    assert(!nim.first_wins({}));
    assert(nim.grundy(plain) == 3);
    assert(nim.grundy(array) == 3);
    assert(nim.game_length({1, 1}) == 2);
    assert(nim.first_wins_each({0, 1}) == bools({false, true}));
    assert(nim.grundy_each(numbers{0, 1}) == numbers({0, 1}));
    assert(nim.check_move(2, 0) == sg::verdict::winning);
    assert(nim.check_move(2, 1) == sg::verdict::losing);
    assert(nim.check_move(2, -1) == sg::verdict::illegal);
    const sg::period period = prime.grundy_period();
    assert(period.preperiod() == 0);
    assert(prime.outcome_period().period() == 4);
    const sg::explanation why = prime.explain();
    assert(why.proved());
    assert(printed(prime.explain(10)) == prime.explain().text());
    assert(prime.export_source("cpp") != prime.export_source("python"));

    assert(sg::to_string(sg::game("subtraction", {1, 3})) == "subtraction:1,3");
    assert(sg::to_string(sg::verdict::losing) == "losing");
    assert(printed(sg::game("moore", 2)) == "moore:2" && printed(sg::verdict::losing) == "losing");
    assert(nim == sg::game("NIM") && nim != prime);
    assert(std::hash<sg::game>()(nim) == std::hash<sg::game>()(sg::game("NIM")));
}

void moves() {
    const sg::game nim("nim");
    assert(nim.moves(2).size() == 2 && nim.moves(2, 1) != nim.winning_moves(2));
    assert(nim.winning_moves(2, 0).empty());
    const sg::optional_move best = nim.best_move(2);
    assert(best && best.has_value() && !nim.winning_move({2, 2}));
    const sg::move move = nim.best_move(2).value();
    assert(move == *best && move != nim.moves(2)[0]);
    assert(best->index() == 0);
    assert(move.before() == numbers{2} && move.after() == numbers{0});
    assert(move.apply({2, 5}) == numbers({0, 5}));
    assert(sg::to_string(move) == "heap 1: 2 -> 0");
    assert(printed(move) == "heap 1: 2 -> 0");
    assert(std::hash<sg::move>()(move) == std::hash<sg::move>()(nim.moves(2)[1]));
}

void callbacks() {
    const auto into_sink = [](int n, sg::sink& next) {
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
        return progress.done() > progress.total();
    };
    try {
        sg::game("grundys-game").with_monitor(stop).grundy(1000000);
        assert(false);
    } catch (const sg::error& error) {
        assert(error.kind() == sg::error_kind::cancelled);
    }
}

void tasks_and_conjectures() {
    const sg::game prime("prime");
    numbers heaps;
    for (uint64_t heap = 0; heap < 100; ++heap) heaps.push_back(heap);
    assert(prime.grundy(sg::heaps(heaps.data() + 1, 2)) == 3);
    const sg::optional_conjecture found = sg::guess(heaps, prime.grundy_each(heaps));
    assert(found && found.has_value());
    const sg::conjecture& formula = found.value();
    assert(found->checked() == 100);
    assert(!(*found).first_wins(400));
    assert(formula.grundy({401, 402}) == 3);
    assert(printed(formula) == formula.text());

    assert(sg::task("one-two-k:k", "T: n k").judge("1 3 4") == "Bob\n");
    assert(sg::task(prime, "n", {"A", "B"}).judge("7") == "A\n");
    const sg::task task(formula, "n");
    assert(task.export_source("cpp") != task.export_source("python", 10));
}

// The kinds of error have the names of the C statuses.
void error_kinds() {
    using kind = sg::error_kind;
    const std::set<kind> kinds = {kind::invalid_game,  kind::invalid_position, kind::invalid_input,
                                  kind::unsupported,   kind::limit_exceeded,   kind::cancelled,
                                  kind::null_argument, kind::callback_failed,  kind::internal};
    assert(kinds.size() == 9);
}

}  // namespace

int main() {
    functions();
    questions();
    moves();
    callbacks();
    tasks_and_conjectures();
    error_kinds();
}
