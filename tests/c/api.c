// What the vectors cannot show of the C interface: its conventions, handles and callbacks.

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <stonegames.h>
#include <string.h>

static stonegames_error* error;

static void expect(int line, stonegames_status status, stonegames_status wanted, const char* part) {
    const char* message = stonegames_error_message(error);
    if (status != wanted || stonegames_error_status(error) != wanted || !strstr(message, part)) {
        fprintf(stderr, "api.c:%d: status %d, \"%s\"\n", line, status, message);
        exit(1);
    }
    stonegames_error_free(error);
    error = NULL;
}

#define OK(call) expect(__LINE__, call, 0, "")
// The statuses are written as numbers, which pins them.
#define FAILS(call, status, part) expect(__LINE__, call, status, part)
#define NULL_IN(call, name) FAILS(call, 7, "`" name "` is NULL")

static stonegames_game* make(const char* spec) {
    stonegames_game* game = NULL;
    OK(stonegames_game_new(spec, NULL, 0, &game, &error));
    return game;
}

static void expect_text(stonegames_text* text, const char* wanted) {
    assert(strcmp(stonegames_text_data(text), wanted) == 0);
    assert(stonegames_text_length(text) == strlen(wanted));
    stonegames_text_free(text);
}

static void failures_write_nothing(void) {
    stonegames_game *divisor = make("divisor"), *nim = make("nim"), *game = nim;
    const uint64_t heaps[] = {6, 6, 0};
    bool wins[] = {true, true, true};
    uint64_t value = 77, period = 78;
    stonegames_text* text = NULL;
    stonegames_move_list* moves = NULL;
    FAILS(stonegames_game_new("nimm", NULL, 0, &game, &error), 1, "nim");
    FAILS(stonegames_game_new("nim\xff", NULL, 0, &game, &error), 1, "nim");
    FAILS(stonegames_one_two_k_first_wins(3, 0, wins, &error), 1, "");
    FAILS(stonegames_one_two_k_first_wins_each(heaps, heaps, 3, wins, &error), 1, "index 2");
    FAILS(stonegames_divisor_first_wins(0, wins, &error), 2, "at least 1");
    FAILS(stonegames_game_first_wins_each(divisor, heaps, 3, wins, &error), 2, "index 2");
    FAILS(stonegames_judge("prime", "2 4 x", 5, &text, &error), 3, "line 1");
    FAILS(stonegames_judge("prime", "2 4 4\0z", 7, &text, &error), 3, "");
    FAILS(stonegames_game_export(nim, "cobol", &text, &error), 3, "cobol");
    FAILS(stonegames_game_first_wins(nim, heaps, (size_t)-1, wins, &error), 3, "negative");
    FAILS(stonegames_game_grundy(divisor, heaps, 1, &value, &error), 4, "normal");
    FAILS(stonegames_game_grundy_period(nim, &value, &period, &error), 4, "");
    FAILS(stonegames_game_moves(nim, &(uint64_t){1000001}, 1, STONEGAMES_NO_LIMIT, &moves, &error),
          5, "");
    assert(stonegames_divisor_first_wins(0, wins, NULL) == 2);
    assert(game == nim && wins[0] && wins[1] && wins[2] && value == 77 && period == 78);
    assert(text == NULL && moves == NULL);

    assert(stonegames_divisor_first_wins(0, wins, &error) == 2);
    FAILS(stonegames_divisor_first_wins(6, wins, &error) + 2, 2,
          "at least 1");  // Success leaves the error.
    stonegames_game_free(divisor);
    stonegames_game_free(nim);
}

static int take_one_or_two(void* user, const uint64_t* state, size_t length,
                           stonegames_sink* sink) {
    (void)user;
    assert(length == 1);
    for (uint64_t take = 1; take <= 2 && take <= *state; ++take) {
        const uint64_t rest = *state - take;
        if (stonegames_sink_push(sink, &rest, 1)) return 1;
    }
    return 0;
}

// Cancels at its third call.
static int impatient(void* calls, const stonegames_progress* progress) {
    assert(0 < stonegames_progress_done(progress));
    assert(stonegames_progress_done(progress) <= stonegames_progress_total(progress));
    return ++*(int*)calls >= 3;
}

static void null_is_refused(void) {
    stonegames_game *nim = make("nim"), *game;
    const uint64_t one = 1;
    bool wins;
    uint64_t value;
    stonegames_text* text;
    stonegames_move* move;
    stonegames_move_list* moves;
    stonegames_position* next;
    stonegames_verdict verdict;
    stonegames_explanation* explanation;
    NULL_IN(stonegames_prime_first_wins(1, NULL, &error), "wins");
    NULL_IN(stonegames_divisor_first_wins(1, NULL, &error), "wins");
    NULL_IN(stonegames_one_two_k_first_wins(1, 1, NULL, &error), "wins");
    NULL_IN(stonegames_one_two_k_first_wins_each(NULL, &one, 1, &wins, &error), "ns");
    NULL_IN(stonegames_one_two_k_first_wins_each(&one, NULL, 1, &wins, &error), "ks");
    NULL_IN(stonegames_one_two_k_first_wins_each(&one, &one, 1, NULL, &error), "wins");
    NULL_IN(stonegames_judge(NULL, "1", 1, &text, &error), "problem");
    NULL_IN(stonegames_judge("divisor", NULL, 1, &text, &error), "input");
    NULL_IN(stonegames_judge("divisor", "1", 1, NULL, &error), "answers");
    NULL_IN(stonegames_game_new(NULL, NULL, 0, &game, &error), "spec");
    NULL_IN(stonegames_game_new("moore", NULL, 1, &game, &error), "arguments");
    NULL_IN(stonegames_game_new("nim", NULL, 0, NULL, &error), "game");
    NULL_IN(stonegames_game_from_heap_rule(NULL, NULL, NULL, NULL, &game, &error), "rule");
    NULL_IN(stonegames_game_from_position_rule(NULL, NULL, NULL, NULL, &game, &error), "rule");
    NULL_IN(stonegames_game_with_monitor(NULL, impatient, NULL, NULL, &game, &error), "game");
    NULL_IN(stonegames_game_with_monitor(nim, NULL, NULL, NULL, &game, &error), "monitor");
    NULL_IN(stonegames_game_clone(NULL, &game, &error), "game");
    NULL_IN(stonegames_game_equal(nim, NULL, &wins, &error), "other");
    NULL_IN(stonegames_game_to_text(NULL, &text, &error), "game");
    NULL_IN(stonegames_game_check_move(nim, &one, 1, NULL, 1, &verdict, &error), "next");
    NULL_IN(stonegames_game_grundy_period(NULL, &value, &value, &error), "game");
    NULL_IN(stonegames_game_grundy_period(nim, NULL, &value, &error), "preperiod");
    NULL_IN(stonegames_game_outcome_period(nim, &value, NULL, &error), "period");
    NULL_IN(stonegames_game_explain(NULL, 10, &explanation, &error), "game");
    NULL_IN(stonegames_game_export(nim, NULL, &text, &error), "language");
    NULL_IN(stonegames_move_apply(NULL, &one, 1, &next, &error), "move");
    NULL_IN(stonegames_move_to_text(NULL, &text, &error), "move");

#define REFUSES_NULL(method, result, name)                           \
    NULL_IN(method(NULL, &one, 1, WITH(&(result)), &error), "game"); \
    NULL_IN(method(nim, NULL, 1, WITH(&(result)), &error), "heaps"); \
    NULL_IN(method(nim, &one, 1, WITH(NULL), &error), name)
#define WITH(result) result
    REFUSES_NULL(stonegames_game_first_wins, wins, "wins");
    REFUSES_NULL(stonegames_game_first_wins_each, wins, "wins");
    REFUSES_NULL(stonegames_game_grundy, value, "value");
    REFUSES_NULL(stonegames_game_grundy_each, value, "values");
    REFUSES_NULL(stonegames_game_game_length, value, "length");
    REFUSES_NULL(stonegames_game_winning_move, move, "found");
    REFUSES_NULL(stonegames_game_best_move, move, "found");
#undef WITH
#define WITH(result) 1, result
    REFUSES_NULL(stonegames_game_moves, moves, "moves");
    REFUSES_NULL(stonegames_game_winning_moves, moves, "moves");
    stonegames_game_free(nim);
}

static void null_is_allowed(void) {
    stonegames_game* nim = make("nim");
    bool wins = true;
    OK(stonegames_game_first_wins(nim, NULL, 0, &wins, &error));
    assert(!wins);
    OK(stonegames_game_first_wins_each(nim, NULL, 0, NULL, &error));
    OK(stonegames_game_grundy_each(nim, NULL, 0, NULL, &error));
    OK(stonegames_one_two_k_first_wins_each(NULL, NULL, 0, NULL, &error));
    stonegames_game_free(nim);

    stonegames_game_free(NULL);
    stonegames_move_free(NULL);
    stonegames_move_list_free(NULL);
    stonegames_position_free(NULL);
    stonegames_explanation_free(NULL);
    expect_text(NULL, "");
    assert(!stonegames_move_index(NULL) && !stonegames_move_before(NULL));
    assert(!stonegames_move_before_count(NULL) && !stonegames_move_after(NULL));
    assert(!stonegames_move_after_count(NULL) && !stonegames_move_list_count(NULL));
    assert(!stonegames_move_list_get(NULL, 0) && !stonegames_position_heaps(NULL));
    assert(!stonegames_position_count(NULL) && !stonegames_explanation_proved(NULL));
    assert(!*stonegames_explanation_text(NULL) && !*stonegames_game_info_name(NULL));
    assert(!*stonegames_game_info_arguments(NULL) && !*stonegames_game_info_rule(NULL));
    assert(!stonegames_progress_done(NULL) && !stonegames_progress_total(NULL));
    assert(stonegames_sink_push(NULL, NULL, 0) == 1);
}

static void moves_outlive_their_game(void) {
    stonegames_game* kayles = make("kayles");
    const uint64_t heaps[] = {0, 8}, other[] = {8, 0};
    stonegames_move_list* moves;
    OK(stonegames_game_moves(kayles, heaps, 2, 2, &moves, &error));
    stonegames_game_free(kayles);
    assert(stonegames_move_list_count(moves) == 2 && !stonegames_move_list_get(moves, 2));

    stonegames_position* next;
    stonegames_text* text;
    OK(stonegames_move_to_text(stonegames_move_list_get(moves, 0), &text, &error));
    expect_text(text, "heap 2: 8 -> 7");
    OK(stonegames_move_apply(stonegames_move_list_get(moves, 1), heaps, 2, &next, &error));
    FAILS(stonegames_move_apply(stonegames_move_list_get(moves, 1), other, 2, &next, &error), 2,
          "");
    stonegames_move_list_free(moves);
    const uint64_t* after = stonegames_position_heaps(next);
    assert(stonegames_position_count(next) == 3 && after[0] == 0 && after[1] == 6 && after[2] == 1);
    stonegames_position_free(next);
}

static void describes_games(void) {
    stonegames_game *game = make("one-two-k:6"), *same = make("ONE-TWO-K:6 normal"),
                    *nim = make("nim");
    bool equal = false;
    OK(stonegames_game_equal(game, same, &equal, &error));
    assert(equal);
    OK(stonegames_game_equal(game, nim, &equal, &error));
    assert(!equal);

    stonegames_explanation* explanation;
    OK(stonegames_game_explain(game, STONEGAMES_DEFAULT_HEAPS, &explanation, &error));
    assert(stonegames_explanation_proved(explanation));
    assert(strstr(stonegames_explanation_text(explanation), "mod 7"));
    stonegames_explanation_free(explanation);
    stonegames_text* text;
    OK(stonegames_game_export(game, "python", &text, &error));
    assert(strstr(stonegames_text_data(text), "def first_wins"));
    stonegames_text_free(text);
    OK(stonegames_judge("prime", "2 4 59", 5, &text, &error));  // Only the first five bytes count.
    expect_text(text, "Bob\nAlice\n");
    stonegames_game_free(game);
    stonegames_game_free(same);
    stonegames_game_free(nim);

    int found = 0;
    for (size_t i = 0; i < stonegames_games_count(); ++i) {
        const stonegames_game_info* info = stonegames_games_get(i);
        assert(*stonegames_game_info_rule(info));
        found += strcmp(stonegames_game_info_name(info), "moore") == 0 &&
                 strcmp(stonegames_game_info_arguments(info), "K") == 0;
    }
    assert(found == 1 && !stonegames_games_get(stonegames_games_count()));
}

static void count_call(void* calls) { ++*(int*)calls; }

static void destructors_run_once(void) {
    int calls = 0;
    stonegames_game *game, *clone, *watched;
    FAILS(stonegames_game_from_heap_rule(take_one_or_two, &calls, count_call, "odd", &game, &error),
          1, "odd");
    NULL_IN(stonegames_game_from_heap_rule(take_one_or_two, &calls, count_call, "", NULL, &error),
            "game");
    NULL_IN(stonegames_game_from_position_rule(NULL, &calls, count_call, "", &game, &error),
            "rule");
    NULL_IN(stonegames_game_with_monitor(NULL, impatient, &calls, count_call, &game, &error),
            "game");
    assert(calls == 4);

    int rule_ends = 0, monitor_ends = 0;
    OK(stonegames_game_from_heap_rule(take_one_or_two, &rule_ends, count_call, "misere", &game,
                                      &error));
    OK(stonegames_game_clone(game, &clone, &error));
    OK(stonegames_game_with_monitor(game, impatient, &monitor_ends, count_call, &watched, &error));
    stonegames_game_free(game);
    assert(monitor_ends == 0);
    stonegames_game_free(watched);
    bool wins = true;
    OK(stonegames_game_first_wins(clone, &(uint64_t){100}, 1, &wins, &error));
    assert(!wins && rule_ends == 0 && monitor_ends == 1);
    stonegames_game_free(clone);
    assert(rule_ends == 1);
}

enum fault { NONE, RETURNS_ONE, PUSHES_NULL, FAILS_AFTER_STOP, CYCLE, ENDLESS, ASKS_ITSELF };

struct faulty {
    enum fault fault;
    stonegames_game* game;
};

static int faulty_at_five(void* user, const uint64_t* state, size_t length, stonegames_sink* sink) {
    const struct faulty* self = user;
    static uint64_t parts[1000];
    const uint64_t next = 6;
    bool wins;
    switch (*state == 5 ? self->fault : NONE) {
        case RETURNS_ONE:
            return 1;
        case PUSHES_NULL:
            return stonegames_sink_push(sink, NULL, 1);
        case CYCLE:
            return stonegames_sink_push(sink, state, 1);
        case ENDLESS:
            // Long options fill the budget sooner.
            while (!stonegames_sink_push(sink, parts, 1000)) ++parts[0];
            return 0;
        case FAILS_AFTER_STOP:
            assert(stonegames_sink_push(sink, &next, 1) == 1);
            assert(stonegames_sink_push(sink, NULL, 1) == 1);
            return -1;
        case ASKS_ITSELF:
            return 100 + stonegames_game_first_wins(self->game, &next, 1, &wins, NULL);
        default:
            return take_one_or_two(NULL, state, length, sink);
    }
}

static void a_failed_rule_leaves_the_game_usable(void) {
    struct faulty user = {RETURNS_ONE, NULL};
    OK(stonegames_game_from_heap_rule(faulty_at_five, &user, NULL, NULL, &user.game, &error));
    const uint64_t five = 5;
    uint64_t value = 77;
    FAILS(stonegames_game_grundy(user.game, &five, 1, &value, &error), 8, "[5]: it returned 1");
    user.fault = PUSHES_NULL;
    FAILS(stonegames_game_grundy(user.game, &five, 1, &value, &error), 7, "[5]: `heaps` is NULL");
    user.fault = CYCLE;
    FAILS(stonegames_game_grundy(user.game, &five, 1, &value, &error), 1, "cycle");
    user.fault = ASKS_ITSELF;
    FAILS(stonegames_game_grundy(user.game, &five, 1, &value, &error), 8, "it returned 101");
    user.fault = FAILS_AFTER_STOP;
    stonegames_verdict verdict;
    FAILS(stonegames_game_check_move(user.game, &five, 1, &(uint64_t){6}, 1, &verdict, &error), 8,
          "it returned -1");
    assert(value == 77);
    user.fault = NONE;
    OK(stonegames_game_grundy(user.game, &five, 1, &value, &error));
    assert(value == 2);

    // A cancellation that follows a failed rule is not mistaken for it.
    int calls = 0;
    stonegames_game* watched;
    OK(stonegames_game_with_monitor(user.game, impatient, &calls, NULL, &watched, &error));
    FAILS(stonegames_game_grundy(watched, &(uint64_t){1000000}, 1, &value, &error), 6, "cancel");
    assert(calls == 3);
    OK(stonegames_game_grundy(user.game, &(uint64_t){1000000}, 1, &value, &error));
    assert(value == 1 && calls == 3);
    stonegames_game_free(watched);
    stonegames_game_free(user.game);
}

static void an_endless_rule_runs_out_of_budget(void) {
    struct faulty user = {ENDLESS, NULL};
    OK(stonegames_game_from_heap_rule(faulty_at_five, &user, NULL, NULL, &user.game, &error));
    uint64_t value = 77;
    stonegames_move_list* moves;
    FAILS(stonegames_game_moves(user.game, &(uint64_t){5}, 1, 1, &moves, &error), 5, "effort");
    OK(stonegames_game_grundy(user.game, &(uint64_t){4}, 1, &value, &error));
    assert(value == 1);
    // A rule that now lists fewer options for that heap is not pure.
    user.fault = NONE;
    FAILS(stonegames_game_grundy(user.game, &(uint64_t){5}, 1, &value, &error), 1, "changed");
    stonegames_game_free(user.game);
}

// Drops the last heap, or the last two.
static int drop_heaps(void* user, const uint64_t* state, size_t length, stonegames_sink* sink) {
    (void)user;
    if (length >= 1) stonegames_sink_push(sink, state, length - 1);
    if (length >= 2) stonegames_sink_push(sink, length > 2 ? state : NULL, length - 2);
    return 0;
}

static void solves_a_position_rule(void) {
    stonegames_game* game;
    OK(stonegames_game_from_position_rule(drop_heaps, NULL, NULL, NULL, &game, &error));
    const uint64_t heaps[] = {9, 8, 7, 6, 5};
    for (size_t count = 0; count <= 5; ++count) {
        uint64_t value;
        OK(stonegames_game_grundy(game, heaps, count, &value, &error));
        assert(value == count % 3);
    }
    stonegames_game_free(game);
}

static void* check_values(void* game) {
    for (uint64_t heap = 0; heap < 20000; heap += 7) {
        uint64_t value = heap;  // A result may overwrite its own input.
        const stonegames_status status = stonegames_game_grundy_each(game, &value, 1, &value, NULL);
        assert(status == STONEGAMES_OK && value == heap % 3);
    }
    return game;
}

static void threads_share_a_game(void) {
    stonegames_game* game;
    OK(stonegames_game_from_heap_rule(take_one_or_two, NULL, NULL, NULL, &game, &error));
    pthread_t threads[4];
    for (int i = 0; i < 4; ++i) OK(pthread_create(&threads[i], NULL, check_values, game));
    for (int i = 0; i < 4; ++i) OK(pthread_join(threads[i], NULL));
    stonegames_game_free(game);
}

static void tasks_outlive_their_parts(void) {
    struct faulty user = {NONE, NULL};
    stonegames_task *plain, *task;
    stonegames_text* text;
    OK(stonegames_game_from_heap_rule(faulty_at_five, &user, NULL, NULL, &user.game, &error));
    OK(stonegames_task_from_game(user.game, "T: n", &plain, &error));
    stonegames_game_free(user.game);
    FAILS(stonegames_task_with_words(plain, "\xff", "", &task, &error), 3, "`first` is not UTF-8");
    NULL_IN(stonegames_task_with_words(plain, "", NULL, &task, &error), "second");
    OK(stonegames_task_with_words(plain, "YES", "NO", &task, &error));
    stonegames_task_free(plain);

    user.fault = RETURNS_ONE;
    FAILS(stonegames_task_judge(task, "1 5", 3, &text, &error), 8, "it returned 1");
    user.fault = NONE;
    OK(stonegames_task_judge(task, "2 5 67", 5, &text, &error));
    expect_text(text, "YES\nNO\n");
    FAILS(stonegames_task_export(task, "cpp", STONEGAMES_NO_LIMIT, &text, &error), 4, "");
    OK(stonegames_task_export(task, "cpp", 10, &text, &error));
    assert(strstr(stonegames_text_data(text), "YES"));
    stonegames_text_free(text);
    stonegames_task_free(task);

    FAILS(stonegames_task_new("nimm", "n", &task, &error), 1, "nim");
    FAILS(stonegames_task_new("nim", "n\xff", &task, &error), 3, "");
    OK(stonegames_task_new("nim", NULL, &plain, &error));
    FAILS(stonegames_task_judge(plain, "1", 1, &text, &error), 4, "no format");
    FAILS(stonegames_task_with_line(plain, "{winer}", &task, &error), 3, "not a field");
    NULL_IN(stonegames_task_with_draw_word(plain, NULL, &task, &error), "draw");
    stonegames_task_free(plain);
    NULL_IN(stonegames_task_from_game(NULL, "n", &task, &error), "game");
    NULL_IN(stonegames_task_from_conjecture(NULL, "n", &task, &error), "conjecture");
    NULL_IN(stonegames_task_judge(NULL, "", 0, &text, &error), "task");
    stonegames_task_free(NULL);
}

static void examples_give_a_conjecture(void) {
    enum { COUNT = 144 };
    uint64_t heaps[COUNT], values[COUNT], pairs[COUNT][2], value = 0;
    size_t lengths[COUNT];
    bool wins[COUNT];
    for (uint64_t n = 0; n < COUNT; ++n) {
        heaps[n] = n, values[n] = n % 4;
        pairs[n][0] = n / 12, pairs[n][1] = n % 12, lengths[n] = 2, wins[n] = n / 12 != n % 12;
    }
    stonegames_conjecture* found;
    OK(stonegames_guess_grundy(heaps, NULL, values, COUNT, &found, &error));
    OK(stonegames_conjecture_grundy(found, &(uint64_t){UINT64_MAX}, 1, &value, &error));
    assert(value == 3 && stonegames_conjecture_checked(found) == COUNT);
    stonegames_conjecture_free(found);

    OK(stonegames_guess_winners((const uint64_t*)pairs, lengths, wins, COUNT, &found, &error));
    assert(strstr(stonegames_conjecture_text(found), "Conjecture"));
    OK(stonegames_conjecture_first_wins(found, heaps + 100, 2, wins, &error));
    assert(wins[0]);
    FAILS(stonegames_conjecture_first_wins(found, heaps, 3, wins, &error), 2, "");
    FAILS(stonegames_conjecture_grundy(found, heaps, 2, &value, &error), 4, "");
    stonegames_task* task;
    stonegames_text* text;
    OK(stonegames_task_from_conjecture(found, "a b", &task, &error));
    stonegames_conjecture_free(found);
    OK(stonegames_task_judge(task, "1000 1000", 9, &text, &error));
    expect_text(text, "Bob\n");
    stonegames_task_free(task);

    OK(stonegames_guess_grundy(heaps, NULL, &(uint64_t){987654321}, 1, &found, &error));
    assert(!found && !*stonegames_conjecture_text(found) && !stonegames_conjecture_checked(found));
    FAILS(stonegames_guess_winners(NULL, NULL, NULL, 0, &found, &error), 3, "example");
    NULL_IN(stonegames_guess_winners(NULL, NULL, wins, 1, &found, &error), "heaps");
    NULL_IN(stonegames_guess_grundy(heaps, NULL, NULL, 1, &found, &error), "values");
    FAILS(stonegames_guess(heaps, NULL, values, COUNT, 3, &found, &error), 3, "flags");
    lengths[0] = (size_t)-1;
    FAILS(stonegames_guess_grundy(heaps, lengths, values, 2, &found, &error), 3, "negative");
}

static void a_rule_as_text_is_solved_and_proved(void) {
    const char* rule = "lambda n: [m for m in range(n // 2 + 1) if n]";
    stonegames_game* half = make(rule);
    stonegames_game* points = make("lambda n: [score(-7, n - 1)] if n else []");
    const uint64_t one = 1, two = 2;
    stonegames_outcome outcome;
    int64_t lead;
    OK(stonegames_game_score(points, &one, 1, &lead, &error));
    OK(stonegames_game_outcome(points, &two, 1, &outcome, &error));
    assert(lead == -7 && outcome == STONEGAMES_OUTCOME_DRAW);
    FAILS(stonegames_game_score(half, &one, 1, &lead, &error), 4, "no score");

    stonegames_conjecture *of_game, *of_spec;
    OK(stonegames_guess_game(half, &of_game, &error));
    OK(stonegames_guess_spec(rule, &of_spec, &error));
    assert(stonegames_conjecture_proved(of_game) && !stonegames_conjecture_proved(NULL));
    NULL_IN(stonegames_guess_spec(NULL, &of_spec, &error), "spec");

    stonegames_proof *right, *wrong;
    OK(stonegames_game_prove(half, stonegames_conjecture_formula(of_spec), &right, &error));
    OK(stonegames_game_prove(half, "n > 1", &wrong, &error));
    assert(stonegames_proof_proved(right) && stonegames_proof_counterexample(right) == NULL);
    assert(stonegames_proof_counterexample_count(wrong) == 1);
    assert(stonegames_proof_counterexample(wrong)[0] == 1 && *stonegames_proof_text(wrong));
    NULL_IN(stonegames_game_prove(half, NULL, &right, &error), "formula");
    stonegames_proof_free(right);
    stonegames_proof_free(wrong);
    stonegames_conjecture_free(of_game);
    stonegames_conjecture_free(of_spec);
    stonegames_game_free(half);
    stonegames_game_free(points);
}

int main(void) {
    a_rule_as_text_is_solved_and_proved();
    failures_write_nothing();
    null_is_refused();
    null_is_allowed();
    moves_outlive_their_game();
    describes_games();
    destructors_run_once();
    a_failed_rule_leaves_the_game_usable();
    an_endless_rule_runs_out_of_budget();
    solves_a_position_rule();
    threads_share_a_game();
    tasks_outlive_their_parts();
    examples_give_a_conjecture();
    return 0;
}
