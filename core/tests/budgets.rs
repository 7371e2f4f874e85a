//! Limits, monitors and threads.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use stonegames::{Error, ErrorKind, Game, Verdict};

const HUGE: u64 = 1_000_000_000_000_000_000;

fn game(spec: &str) -> Game {
    spec.parse().unwrap()
}

/// A game whose calls fail unless they end within a few milliseconds of work.
fn impatient(spec: &str) -> Game {
    game(spec).with_monitor(|_| ControlFlow::Break(()))
}

fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

#[test]
fn closed_forms_need_no_long_work() {
    let only = impatient("prime").winning_moves(&[HUGE + 2], None).unwrap();
    assert_eq!(only.iter().map(|m| m.after()).collect::<Vec<_>>(), [[HUGE]]);
    // 10^18 + 3 is the least prime above 10^18.
    assert_eq!(
        impatient("prime").check_move(&[HUGE + 7], &[4]),
        Ok(Verdict::Winning)
    );
    assert_eq!(impatient("prime").game_length(&[HUGE + 7]), Ok(3));
    assert_eq!(
        impatient("prime misere").game_length(&[HUGE + 1]),
        Ok(HUGE / 2 + 1)
    );
    assert_eq!(
        impatient("subtraction:1,primes").game_length(&[HUGE, 0]),
        Ok(HUGE / 2)
    );
    assert_eq!(
        impatient("subtraction:prime-powers")
            .winning_moves(&[HUGE + 4], None)
            .unwrap()
            .len(),
        30
    );
    assert_eq!(impatient("divisor").game_length(&[u64::MAX]), Ok(2));
    assert_eq!(
        impatient("subtraction:2,5,7,1000000000000").grundy(&[10]),
        Ok(0)
    );
    assert!(
        impatient("kayles")
            .winning_move(&[HUGE, 27])
            .unwrap()
            .is_some()
    );
}

#[test]
fn wide_ranges_and_far_amounts_are_not_walked() {
    const T: u64 = 1_000_000_000_000;
    // Normal play loses below T, and misere play from T to 2T - 1.
    for (play, heap, left) in [
        ("normal", 5 * T / 2, T - 1),
        ("misere", 7 * T / 2, 2 * T - 1),
    ] {
        let game = impatient(&format!("subtraction:1e12..2e12,5e12 {play}"));
        for position in [&[heap][..], &[heap, 0]] {
            assert_eq!(
                game.winning_move(position).unwrap().unwrap().after(),
                [left]
            );
        }
    }
    let far = impatient("subtraction:10000,1e18");
    assert_eq!(far.first_wins(&[HUGE / 10]), Ok(false));
    assert_eq!(far.grundy(&[HUGE - 1]), Ok(1));
    assert_eq!(kind(far.grundy(&[HUGE])), Some(ErrorKind::Cancelled));
}

#[test]
fn a_short_play_needs_no_table_of_lengths() {
    for (spec, heap, length) in [
        ("subtraction:1000000", 1_000_000_000, 1000),
        ("subtraction:1000000", 10_000_000_000, 10_000),
        ("subtraction:1..1000000", 1_000_000, 1),
    ] {
        assert_eq!(game(spec).game_length(&[heap]), Ok(length), "{spec}");
    }
}

#[test]
fn a_known_cost_fails_at_once_and_names_effort() {
    let errors = [
        impatient("grundys-game").grundy(&[HUGE]).unwrap_err(),
        impatient("subtraction:squares")
            .first_wins(&[HUGE])
            .unwrap_err(),
        impatient("subtraction:1,3,4")
            .game_length(&[HUGE])
            .unwrap_err(),
        impatient("subtraction:squares")
            .explain(Some(u64::MAX))
            .unwrap_err(),
    ];
    for error in errors {
        assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{error}");
        assert!(error.to_string().contains("effort=1"), "{error}");
    }
}

#[test]
fn more_effort_is_advised_only_where_it_can_help() {
    let countdown = Game::from_heap_rule(|n| n.checked_sub(1), "").unwrap();
    for error in [
        game("grundys-game").grundy(&[HUGE]).unwrap_err(),
        game("subtraction:squares").grundy(&[HUGE]).unwrap_err(),
        game("subtraction:1,3,4").game_length(&[HUGE]).unwrap_err(),
        game("wythoff").grundy(&[HUGE, HUGE]).unwrap_err(),
        countdown.first_wins(&[HUGE]).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{error}");
        assert!(!error.to_string().contains("effort=10"), "{error}");
    }
    // Play lasts at least 250 million moves, which need more than 10 budgets of stack.
    let error = game("subtraction:1,3,4")
        .game_length(&[1_000_000_000])
        .unwrap_err();
    assert!(error.to_string().contains("such as effort=100 "), "{error}");
}

#[test]
fn a_spec_of_many_bases_is_solved_without_comparing_them_all() {
    let bases: Vec<_> = (2..60_002)
        .map(|base| format!("powers-of-{base}"))
        .collect();
    let game = game(&format!("subtraction:{}", bases.join(",")));
    assert_eq!(game.check_move(&[60_001], &[0]), Ok(Verdict::Winning));
}

#[test]
fn a_million_moves_is_the_most_without_a_limit() {
    assert_eq!(
        game("nim").moves(&[1_000_000], None).unwrap().len(),
        1_000_000
    );
    assert_eq!(
        kind(game("nim").moves(&[1_000_001], None)),
        Some(ErrorKind::LimitExceeded)
    );
    assert_eq!(
        game("nim").moves(&[HUGE], Some(1_000_001)).unwrap().len(),
        1_000_001
    );
}

#[test]
fn every_kind_of_long_work_can_be_cancelled() {
    let hard = vec![4_294_967_291 * 4_294_967_279; 2000];
    let kinds = [
        kind(impatient("divisor").first_wins_each(&hard)),
        kind(impatient("divisor threads=1").first_wins(&hard)),
        kind(impatient("divisor").game_length(&hard)),
        kind(impatient("grundys-game").grundy(&[500_000])),
        kind(impatient("octal:0.6").grundy_period()),
        kind(impatient("octal:0.6").explain(None)),
        kind(impatient("dawsons-kayles misere").first_wins(&[HUGE])),
        kind(impatient("dawsons-kayles misere").explain(None)),
        kind(impatient("wythoff").grundy(&[HUGE, HUGE])),
        kind(impatient("prime").winning_moves(&[HUGE + 1], None)),
        kind(impatient("subtraction:squares").game_length(&[1_000_000])),
        kind(impatient("moore:2").moves(&[HUGE; 50], None)),
    ];
    assert_eq!(kinds, [Some(ErrorKind::Cancelled); 12]);
}

#[test]
fn a_cancelled_game_goes_on_and_its_monitor_may_call_it() {
    let plain = game("kayles misere");
    let cancelled = plain.with_monitor(|_| ControlFlow::Break(()));
    assert_eq!(
        kind(cancelled.game_length(&[34])),
        Some(ErrorKind::Cancelled)
    );
    let seen = Arc::new(Mutex::new(Vec::new()));
    let (log, inner) = (Arc::clone(&seen), plain.clone());
    let watched = plain.with_monitor(move |progress| {
        assert_eq!(inner.first_wins(&[1]), Ok(false));
        assert!(progress.done() <= progress.total());
        log.lock().unwrap().push(progress.done());
        ControlFlow::Continue(())
    });
    assert_eq!(
        watched.game_length(&[34]),
        game("kayles misere").game_length(&[34])
    );
    let seen = seen.lock().unwrap();
    assert!(seen.len() > 1 && seen.is_sorted(), "{seen:?}");
}

#[test]
fn threads_give_the_answers_of_one() {
    let mut random = fastrand::Rng::with_seed(6);
    let heaps: Vec<_> = (0..5000).map(|_| random.u64(1..1 << 48)).collect();
    let one_by_one: Vec<_> = heaps
        .iter()
        .map(|&n| stonegames::divisor_first_wins(n).unwrap())
        .collect();
    let values: Vec<_> = heaps
        .iter()
        .map(|&n| game("divisor normal").grundy(&[n]).unwrap())
        .collect();
    for threads in ["", "threads=1", "threads=3", "threads=18446744073709551615"] {
        assert_eq!(
            game(&format!("divisor {threads}"))
                .first_wins_each(&heaps)
                .as_ref(),
            Ok(&one_by_one)
        );
        assert_eq!(
            game(&format!("divisor normal {threads}"))
                .grundy_each(&heaps)
                .as_ref(),
            Ok(&values)
        );
    }
}

#[test]
fn an_error_in_a_list_names_the_index() {
    let errors = [
        game("divisor").first_wins_each(&[4, 6, 0]).unwrap_err(),
        game("divisor").first_wins(&[4, 6, 0]).unwrap_err(),
        game("grundys-game").grundy_each(&[4, 6, HUGE]).unwrap_err(),
        stonegames::one_two_k_first_wins_each(&[1, 2, 3], &[1, 2, 0]).unwrap_err(),
    ];
    for error in errors {
        assert!(error.to_string().starts_with("index 2: "), "{error}");
    }
}

/// A 32-bit product overflowed here in CGSuite (its commit ce69ccd).
#[test]
fn grundys_game_past_32_bit_products() {
    let game = game("grundys-game");
    assert_eq!(game.moves(&[92_679], None).unwrap().len(), 46_339);
    assert_eq!(game.grundy(&[92_679]), Ok(63));
}
