// Every released C name. A changed type or value does not compile, and a lost symbol does not link.
#include <stonegames.h>

#define SAME(type, ...) _Static_assert(_Generic((type)0, __VA_ARGS__: 1, default: 0), #type)
#define VALUE(name, value) _Static_assert((name) == (value), #name)
#define FUNCTION(result, name, ...) result (*const released_##name)(__VA_ARGS__) = name

SAME(stonegames_status, int32_t);
SAME(stonegames_verdict, int32_t);
SAME(stonegames_rule, int (*)(void*, const uint64_t*, size_t, stonegames_sink*));
SAME(stonegames_destructor, void (*)(void*));
SAME(stonegames_monitor, int (*)(void*, const stonegames_progress*));

VALUE(STONEGAMES_NO_LIMIT, UINT64_MAX);
VALUE(STONEGAMES_DEFAULT_HEAPS, UINT64_MAX);
VALUE(STONEGAMES_VERDICT_ILLEGAL, 0);
VALUE(STONEGAMES_VERDICT_LOSING, 1);
VALUE(STONEGAMES_VERDICT_WINNING, 2);
VALUE(STONEGAMES_OK, 0);
VALUE(STONEGAMES_INVALID_GAME, 1);
VALUE(STONEGAMES_INVALID_POSITION, 2);
VALUE(STONEGAMES_INVALID_INPUT, 3);
VALUE(STONEGAMES_UNSUPPORTED, 4);
VALUE(STONEGAMES_LIMIT_EXCEEDED, 5);
VALUE(STONEGAMES_CANCELLED, 6);
VALUE(STONEGAMES_NULL_ARGUMENT, 7);
VALUE(STONEGAMES_CALLBACK_FAILED, 8);
VALUE(STONEGAMES_INTERNAL, 9);

FUNCTION(stonegames_status, stonegames_prime_first_wins, uint64_t, bool*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_divisor_first_wins, uint64_t, bool*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_one_two_k_first_wins, uint64_t, uint64_t, bool*,
         stonegames_error**);
FUNCTION(stonegames_status, stonegames_one_two_k_first_wins_each, const uint64_t*, const uint64_t*,
         size_t, bool*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_judge, const char*, const char*, size_t, stonegames_text**,
         stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_new, const char*, const uint64_t*, size_t,
         stonegames_game**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_from_heap_rule, stonegames_rule, void*,
         stonegames_destructor, const char*, stonegames_game**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_from_position_rule, stonegames_rule, void*,
         stonegames_destructor, const char*, stonegames_game**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_with_monitor, const stonegames_game*,
         stonegames_monitor, void*, stonegames_destructor, stonegames_game**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_clone, const stonegames_game*, stonegames_game**,
         stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_equal, const stonegames_game*, const stonegames_game*,
         bool*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_to_text, const stonegames_game*, stonegames_text**,
         stonegames_error**);
FUNCTION(void, stonegames_game_free, stonegames_game*);
FUNCTION(stonegames_status, stonegames_game_first_wins, const stonegames_game*, const uint64_t*,
         size_t, bool*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_grundy, const stonegames_game*, const uint64_t*, size_t,
         uint64_t*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_game_length, const stonegames_game*, const uint64_t*,
         size_t, uint64_t*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_first_wins_each, const stonegames_game*,
         const uint64_t*, size_t, bool*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_grundy_each, const stonegames_game*, const uint64_t*,
         size_t, uint64_t*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_moves, const stonegames_game*, const uint64_t*, size_t,
         uint64_t, stonegames_move_list**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_winning_moves, const stonegames_game*, const uint64_t*,
         size_t, uint64_t, stonegames_move_list**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_winning_move, const stonegames_game*, const uint64_t*,
         size_t, stonegames_move**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_best_move, const stonegames_game*, const uint64_t*,
         size_t, stonegames_move**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_check_move, const stonegames_game*, const uint64_t*,
         size_t, const uint64_t*, size_t, stonegames_verdict*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_grundy_period, const stonegames_game*, uint64_t*,
         uint64_t*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_outcome_period, const stonegames_game*, uint64_t*,
         uint64_t*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_explain, const stonegames_game*, uint64_t,
         stonegames_explanation**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_export, const stonegames_game*, const char*,
         stonegames_text**, stonegames_error**);
FUNCTION(size_t, stonegames_move_index, const stonegames_move*);
FUNCTION(const uint64_t*, stonegames_move_before, const stonegames_move*);
FUNCTION(size_t, stonegames_move_before_count, const stonegames_move*);
FUNCTION(const uint64_t*, stonegames_move_after, const stonegames_move*);
FUNCTION(size_t, stonegames_move_after_count, const stonegames_move*);
FUNCTION(stonegames_status, stonegames_move_apply, const stonegames_move*, const uint64_t*, size_t,
         stonegames_position**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_move_to_text, const stonegames_move*, stonegames_text**,
         stonegames_error**);
FUNCTION(void, stonegames_move_free, stonegames_move*);
FUNCTION(size_t, stonegames_move_list_count, const stonegames_move_list*);
FUNCTION(const stonegames_move*, stonegames_move_list_get, const stonegames_move_list*, size_t);
FUNCTION(void, stonegames_move_list_free, stonegames_move_list*);
FUNCTION(const uint64_t*, stonegames_position_heaps, const stonegames_position*);
FUNCTION(size_t, stonegames_position_count, const stonegames_position*);
FUNCTION(void, stonegames_position_free, stonegames_position*);
FUNCTION(int, stonegames_sink_push, stonegames_sink*, const uint64_t*, size_t);
FUNCTION(uint64_t, stonegames_progress_done, const stonegames_progress*);
FUNCTION(uint64_t, stonegames_progress_total, const stonegames_progress*);
FUNCTION(size_t, stonegames_games_count, void);
FUNCTION(const stonegames_game_info*, stonegames_games_get, size_t);
FUNCTION(const char*, stonegames_game_info_name, const stonegames_game_info*);
FUNCTION(const char*, stonegames_game_info_arguments, const stonegames_game_info*);
FUNCTION(const char*, stonegames_game_info_rule, const stonegames_game_info*);
FUNCTION(stonegames_status, stonegames_error_status, const stonegames_error*);
FUNCTION(const char*, stonegames_error_message, const stonegames_error*);
FUNCTION(void, stonegames_error_free, stonegames_error*);
FUNCTION(const char*, stonegames_text_data, const stonegames_text*);
FUNCTION(size_t, stonegames_text_length, const stonegames_text*);
FUNCTION(void, stonegames_text_free, stonegames_text*);
FUNCTION(const char*, stonegames_explanation_text, const stonegames_explanation*);
FUNCTION(bool, stonegames_explanation_proved, const stonegames_explanation*);
FUNCTION(void, stonegames_explanation_free, stonegames_explanation*);
FUNCTION(stonegames_status, stonegames_guess_winners, const uint64_t*, const size_t*, const bool*,
         size_t, stonegames_conjecture**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_guess_grundy, const uint64_t*, const size_t*,
         const uint64_t*, size_t, stonegames_conjecture**, stonegames_error**);
FUNCTION(const char*, stonegames_conjecture_text, const stonegames_conjecture*);
FUNCTION(uint64_t, stonegames_conjecture_checked, const stonegames_conjecture*);
FUNCTION(stonegames_status, stonegames_conjecture_first_wins, const stonegames_conjecture*,
         const uint64_t*, size_t, bool*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_conjecture_grundy, const stonegames_conjecture*,
         const uint64_t*, size_t, uint64_t*, stonegames_error**);
FUNCTION(void, stonegames_conjecture_free, stonegames_conjecture*);
FUNCTION(stonegames_status, stonegames_task_new, const char*, const char*, stonegames_task**,
         stonegames_error**);
FUNCTION(stonegames_status, stonegames_task_from_game, const stonegames_game*, const char*,
         stonegames_task**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_task_from_conjecture, const stonegames_conjecture*,
         const char*, stonegames_task**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_task_with_words, const stonegames_task*, const char*,
         const char*, stonegames_task**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_task_judge, const stonegames_task*, const char*, size_t,
         stonegames_text**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_task_export, const stonegames_task*, const char*, uint64_t,
         stonegames_text**, stonegames_error**);
FUNCTION(void, stonegames_task_free, stonegames_task*);
FUNCTION(stonegames_status, stonegames_game_outcome, const stonegames_game*, const uint64_t*,
         size_t, int32_t*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_score, const stonegames_game*, const uint64_t*, size_t,
         int64_t*, stonegames_error**);
FUNCTION(stonegames_status, stonegames_game_prove, const stonegames_game*, const char*,
         stonegames_proof**, stonegames_error**);
FUNCTION(const char*, stonegames_proof_text, const stonegames_proof*);
FUNCTION(bool, stonegames_proof_proved, const stonegames_proof*);
FUNCTION(const uint64_t*, stonegames_proof_counterexample, const stonegames_proof*);
FUNCTION(size_t, stonegames_proof_counterexample_count, const stonegames_proof*);
FUNCTION(void, stonegames_proof_free, stonegames_proof*);
FUNCTION(stonegames_status, stonegames_guess_game, const stonegames_game*, stonegames_conjecture**,
         stonegames_error**);
FUNCTION(stonegames_status, stonegames_guess_spec, const char*, stonegames_conjecture**,
         stonegames_error**);
FUNCTION(stonegames_status, stonegames_guess, const uint64_t*, const size_t*, const uint64_t*,
         size_t, uint32_t, stonegames_conjecture**, stonegames_error**);
FUNCTION(const char*, stonegames_conjecture_formula, const stonegames_conjecture*);
FUNCTION(bool, stonegames_conjecture_proved, const stonegames_conjecture*);
FUNCTION(stonegames_status, stonegames_task_with_draw_word, const stonegames_task*, const char*,
         stonegames_task**, stonegames_error**);
FUNCTION(stonegames_status, stonegames_task_with_line, const stonegames_task*, const char*,
         stonegames_task**, stonegames_error**);

int main(void) {
    bool wins = false;
    return released_stonegames_prime_first_wins(7, &wins, NULL) != STONEGAMES_OK || !wins;
}
