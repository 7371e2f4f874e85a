//! Misere play of the games that split, through the public methods.

use std::ops::ControlFlow;

use fastrand::Rng;
use stonegames::{ErrorKind, Game, Verdict};

const HUGE: u64 = 1_000_000_000_000_000_000;

/// A game whose calls fail after about so many milliseconds of work.
fn hurried(spec: &str, milliseconds: u64) -> Game {
    let game = Game::new(&format!("{spec} misere")).unwrap();
    game.with_monitor(
        move |progress| match progress.done() / 1_000_000 < milliseconds {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        },
    )
}

#[test]
fn kayles_is_solved_for_every_heap_at_once() {
    let kayles = hurried("kayles", 1);
    let heaps = Vec::from_iter((0..2000).chain([HUGE, u64::MAX]));
    let winners = kayles.first_wins_each(&heaps).unwrap();
    let lost = heaps.iter().zip(winners).filter(|(_, wins)| !wins);
    assert!(lost.map(|(&heap, _)| heap).eq([1, 4, 9, 12, 20]));
    let period = kayles.outcome_period().unwrap();
    assert_eq!((period.preperiod(), period.period()), (21, 1));
    assert_eq!(kayles.first_wins(&[HUGE, HUGE]), Ok(false));

    let explanation = kayles.explain(None).unwrap();
    assert!(explanation.proved());
    for phrase in ["1, 4, 9, 12 or 20", "40 elements", "period 12 from heap 71"] {
        assert!(explanation.text().contains(phrase), "{explanation}");
    }
}

#[test]
fn a_code_that_never_splits_agrees_with_its_subtraction_game() {
    let mut random = Rng::with_seed(1);
    for (code, set) in [("0.33", "1,2"), ("0.3033", "1,3,4"), ("0.0300303", "2,5,7")] {
        let octal = hurried(&format!("octal:{code}"), 50);
        let subtraction = hurried(&format!("subtraction:{set}"), 50);
        assert_eq!(octal.outcome_period(), subtraction.outcome_period());
        for _ in 0..300 {
            let heaps =
                (0..random.u8(..5)).map(|_| random.u64(..) >> random.choice([0, 60, 62]).unwrap());
            let position = Vec::from_iter(heaps);
            assert_eq!(
                octal.first_wins(&position),
                subtraction.first_wins(&position)
            );
            assert_eq!(
                octal.winning_moves(&position, None),
                subtraction.winning_moves(&position, None)
            );
        }
    }
}

/// Past the period the listing stops early and passes over like heaps, and must still miss nothing.
#[test]
fn winning_moves_past_the_period_are_complete() {
    let mut random = Rng::with_seed(2);
    for code in [
        "0.77", "0.123", "0.15", "0.046", "0.34", "0.75", "4.56", "4.72", "0.115",
    ] {
        let game = hurried(&format!("octal:{code}"), 1000);
        let period = game.outcome_period().unwrap().period();
        for _ in 0..20 {
            let large = random.u64(600..1500);
            let mut position = vec![large, large + random.u64(..3) * 180 * period];
            position.extend((0..random.u8(..4)).map(|_| random.u64(..30)));
            position.drain(..random.usize(..2));
            random.shuffle(&mut position);
            let mut expected = game.moves(&position, None).unwrap();
            expected.retain(|m| !game.first_wins(&m.apply(&position).unwrap()).unwrap());
            assert!(
                game.winning_moves(&position, None) == Ok(expected),
                "{game} at {position:?}"
            );
        }
    }
}

#[test]
fn a_winner_of_very_many_huge_heaps_has_a_winning_move() {
    let (kayles, mut random) = (hurried("kayles", 200), Rng::with_seed(3));
    // Heaps of Grundy value 1 come first, and have no move to the value that is wanted.
    let mut position = Vec::from_iter((0..500_000).map(|_| 12 * random.u64(9..HUGE) + 1));
    position.push(12 * HUGE + 3);
    let best = kayles.best_move(&position).unwrap().unwrap();
    let next = best.apply(&position).unwrap();
    assert_eq!(kayles.check_move(&position, &next), Ok(Verdict::Winning));
    assert_eq!(kayles.winning_move(&next), Ok(None));
}

#[test]
fn a_partial_quotient_answers_any_number_of_small_heaps() {
    let mut random = Rng::with_seed(4);
    for (spec, largest) in [("dawsons-kayles", 30), ("grundys-game", 28)] {
        let game = hurried(spec, 1000);
        let mut position = Vec::from_iter((0..1000).map(|_| random.u64(..=largest)));
        for _ in 0..50 {
            let next = game
                .best_move(&position)
                .unwrap()
                .unwrap()
                .apply(&position)
                .unwrap();
            assert_ne!(game.first_wins(&position), game.first_wins(&next), "{spec}");
            position = next;
        }
    }
}

#[test]
fn a_small_query_stays_quick_where_the_quotient_is_out_of_reach() {
    // The rules alone give these lost heaps, and neither quotient reaches the largest.
    for (spec, heaps) in [("octal:0.6", 0..23), ("grundys-game", 0..34)] {
        let splits = move |n: u64| match spec {
            "grundys-game" => Vec::from_iter((1..n.div_ceil(2)).map(|a| vec![a, n - a])),
            _ => Vec::from_iter((1..n).map(|a| vec![a, n - 1 - a])),
        };
        let rules = Game::from_heap_rule(splits, "misere").unwrap();
        let heaps = Vec::from_iter(heaps);
        assert_eq!(
            hurried(spec, 60).first_wins_each(&heaps),
            rules.first_wins_each(&heaps)
        );
    }
}

#[test]
fn without_a_period_a_refusal_says_how_far_the_quotient_got() {
    let game = Game::new("dawsons-kayles misere").unwrap();
    for (error, kind) in [
        (game.outcome_period().unwrap_err(), ErrorKind::LimitExceeded),
        (game.export("cpp").unwrap_err(), ErrorKind::Unsupported),
    ] {
        assert_eq!(error.kind(), kind);
        assert!(error.to_string().contains("heaps up to 33"), "{error}");
    }
    assert!(!game.explain(Some(30)).unwrap().proved());
    let error = game.first_wins(&[HUGE]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert!(
        error.to_string().contains("quotient reached heap 33"),
        "{error}"
    );
}
