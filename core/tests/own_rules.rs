//! The promises about a user's own rule.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use stonegames::{ErrorKind, Game};

#[test]
fn a_chain_a_million_moves_deep() {
    let game = Game::from_heap_rule(|n| n.checked_sub(1), "").unwrap();
    assert_eq!(game.first_wins(&[1_000_001]), Ok(true));
    assert_eq!(game.grundy(&[1_000_000]), Ok(0));
    assert_eq!(game.game_length(&[1_000_000]), Ok(1_000_000));
}

#[test]
fn the_winner_stops_at_the_first_winning_move() {
    let yielded = Arc::new(AtomicU64::new(0));
    let count = Arc::clone(&yielded);
    let rule = move |n| {
        let count = Arc::clone(&count);
        (0..n).inspect(move |_| _ = count.fetch_add(1, Relaxed))
    };
    assert_eq!(
        Game::from_heap_rule(rule, "")
            .unwrap()
            .first_wins(&[u64::MAX]),
        Ok(true)
    );
    assert_eq!(yielded.load(Relaxed), 1);
}

#[test]
fn a_deep_query_lists_few_states_twice() {
    let calls = Arc::new(AtomicU64::new(0));
    let count = Arc::clone(&calls);
    let rule = move |n: u64| {
        count.fetch_add(1, Relaxed);
        [1, 3, 4]
            .into_iter()
            .filter_map(move |take| n.checked_sub(take))
    };
    let game = Game::from_heap_rule(rule, "").unwrap();
    assert_eq!(game.first_wins(&[70_002]), Ok(false));
    assert!(calls.load(Relaxed) < 71_000, "{calls:?}");
}

/// Options of one length share a page, which is read when it is full or the length changes.
#[test]
fn many_options_of_mixed_lengths_give_the_values_of_nim() {
    // Two equal heaps add nothing, and neither does heap 0.
    let option = |left: u64| match left / 700 % 2 * 3 + left % 900 / 450 * (left % 3) {
        _ if left == 0 => vec![],
        0 | 1 => vec![left],
        2 => vec![0, left],
        3 => vec![left / 2, left, left / 2],
        _ => vec![1, 1, left, 0, 1, 1],
    };
    let game = || Game::from_heap_rule(move |n| (0..n).rev().map(option), "").unwrap();
    assert_eq!(game().grundy(&[2200]), Ok(2200));
    let heaps = Vec::from_iter(0..1500);
    assert_eq!(game().grundy_each(&heaps), Ok(heaps));
}

#[test]
fn states_may_be_sparse() {
    let game = Game::from_heap_rule(|n| (n > 0).then_some(n / 2), "").unwrap();
    assert_eq!(game.game_length(&[u64::MAX]), Ok(64));
}

#[test]
fn an_empty_list_is_heap_0_which_may_have_moves() {
    let rule = |n| match n {
        5 => vec![vec![]],
        0 => vec![vec![9]],
        _ => vec![],
    };
    let game = Game::from_heap_rule(rule, "").unwrap();
    assert_eq!(game.moves(&[5], None).unwrap()[0].after(), [0]);
    assert_eq!(game.game_length(&[5, 0]), Ok(3));
}

#[test]
fn a_cycle_is_shown() {
    let game = Game::from_heap_rule(|n| [if n == 3 { 5 } else { n - 1 }], "").unwrap();
    for error in [
        game.first_wins(&[9]).unwrap_err(),
        game.grundy(&[9, 7]).unwrap_err(),
    ] {
        assert_eq!(error.kind(), ErrorKind::InvalidGame);
        let ending = ": 5 -> 4 -> 3 -> 5; if endless play is a draw, add the option draws";
        assert!(error.to_string().ends_with(ending), "{error}");
    }
    let swap = Game::from_position_rule(|p| [[p[1], p[0]]], "misere").unwrap();
    assert!(
        swap.first_wins(&[1, 2])
            .unwrap_err()
            .to_string()
            .contains(": [1, 2] -> [2, 1] -> [1, 2];")
    );
    let split = Game::from_heap_rule(|n| (n > 1).then_some([n, 1]), "").unwrap();
    assert_eq!(
        split.first_wins(&[4]).unwrap_err().kind(),
        ErrorKind::InvalidGame
    );
}

#[test]
fn endless_play_runs_out_of_budget_and_leaves_the_game_usable() {
    let game = Game::from_heap_rule(|n| (n > 5).then_some(n + 1), "").unwrap();
    let error = game.first_wins(&[6]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert!(
        error.to_string().contains("depth") && error.to_string().contains("effort"),
        "{error}"
    );
    assert_eq!(game.first_wins(&[5]), Ok(false));
}

#[test]
fn endless_options_run_out_of_budget_unless_a_few_will_do() {
    let game = Game::from_position_rule(
        |p| {
            (1..).take_while({
                let open = p[0] == 0;
                move |_| open
            })
        },
        "",
    )
    .unwrap();
    assert_eq!(game.moves(&[0], Some(20)).unwrap().len(), 20);
    assert_eq!(game.winning_move(&[0]).unwrap().unwrap().after(), [1]);
    let same = Game::from_heap_rule(
        |n| std::iter::repeat_n(0, if n > 0 { usize::MAX } else { 0 }),
        "",
    )
    .unwrap();
    assert_eq!(
        same.grundy(&[1]).unwrap_err().kind(),
        ErrorKind::LimitExceeded
    );
}

#[test]
fn a_panic_passes_through_and_leaves_the_game_usable() {
    let armed = AtomicBool::new(true);
    let rule = move |n: u64| {
        assert!(n != 3 || !armed.swap(false, Relaxed), "the rule's own");
        n.checked_sub(1)
    };
    let game = Game::from_heap_rule(rule, "").unwrap();
    let panic = catch_unwind(AssertUnwindSafe(|| game.first_wins(&[9]))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"the rule's own"));
    assert_eq!(game.first_wins(&[9]), Ok(true));
}

#[test]
fn a_rule_may_call_another_game_but_not_its_own() {
    static GAME: OnceLock<Game> = OnceLock::new();
    let other = Game::from_heap_rule(|n| n.checked_sub(1), "").unwrap();
    let rule = move |n: u64| {
        assert_eq!(
            GAME.get().unwrap().first_wins(&[0]).unwrap_err().kind(),
            ErrorKind::InvalidGame
        );
        other.first_wins(&[n]).unwrap().then_some(0)
    };
    let game = GAME.get_or_init(|| Game::from_heap_rule(rule, "").unwrap());
    assert_eq!(game.first_wins_each(&[2, 3]), Ok(vec![false, true]));
}

#[test]
fn a_rule_lives_as_long_as_its_game() {
    let token = Arc::new(1);
    let held = Arc::clone(&token);
    let game = Game::from_heap_rule(move |n| n.checked_sub(*held), "misere").unwrap();
    let clone = game.clone();
    assert_eq!(
        (&clone, clone.to_string().as_str()),
        (&game, "<heap rule> misere")
    );
    assert_ne!(
        game,
        Game::from_heap_rule(|n| n.checked_sub(1), "misere").unwrap()
    );
    drop(game);
    assert_eq!(Arc::strong_count(&token), 2);
    drop(clone);
    assert_eq!(Arc::strong_count(&token), 1);
}

#[test]
fn threads_share_one_game() {
    let game = Game::from_heap_rule(|n| (1..=n.min(4)).map(move |take| n - take), "").unwrap();
    std::thread::scope(|scope| {
        for heap in 20_000..20_004 {
            let game = &game;
            scope.spawn(move || assert_eq!(game.grundy(&[heap]), Ok(heap % 5)));
        }
    });
}

#[test]
fn a_rule_runs_while_its_thread_is_ending() {
    static ANSWERED: AtomicBool = AtomicBool::new(false);
    struct Last(Game);
    impl Drop for Last {
        fn drop(&mut self) {
            ANSWERED.store(self.0.first_wins(&[9]) == Ok(true), Relaxed);
        }
    }
    thread_local!(static LAST: Last = Last(Game::from_heap_rule(|n| n.checked_sub(1), "").unwrap()));
    std::thread::spawn(|| LAST.with(|last| last.0.first_wins(&[2]).unwrap()))
        .join()
        .unwrap();
    assert!(ANSWERED.load(Relaxed));
}

/// What a heap can become, with repeats, in a game with no short period.
fn digit_options(n: u64) -> Vec<u64> {
    let digits = n.to_string().into_bytes().into_iter();
    let takes = digits.map(|digit| u64::from(digit - b'0')).chain([3, 1]);
    takes
        .filter(|take| (1..=n).contains(take))
        .map(|take| n - take)
        .collect()
}

fn digit_values(count: u64) -> Vec<u64> {
    let mut values = Vec::new();
    for n in 0..count {
        let reached: Vec<_> = digit_options(n)
            .iter()
            .map(|&left| values[left as usize])
            .collect();
        values.push((0..).find(|value| !reached.contains(value)).unwrap());
    }
    values
}

/// The same rule as a game of each kind.
fn both_kinds<I: Iterator<Item = u64>, R: Fn(u64) -> I + Send + Sync + 'static>(
    new_rule: impl Fn() -> R,
) -> [Game; 2] {
    let rule = new_rule();
    [
        Game::from_heap_rule(new_rule(), ""),
        Game::from_position_rule(move |p| rule(p[0]), ""),
    ]
    .map(Result::unwrap)
}

#[test]
fn a_rule_that_shuffles_its_options_gets_the_right_answers() {
    let values = digit_values(300);
    let shuffling = || {
        let random = Mutex::new(fastrand::Rng::with_seed(3));
        move |n| {
            let mut options = digit_options(n);
            random.lock().unwrap().shuffle(&mut options);
            options.into_iter()
        }
    };
    for game in both_kinds(shuffling) {
        for (n, &value) in values.iter().enumerate().rev() {
            let heap = [n as u64];
            assert_eq!(game.first_wins(&heap), Ok(value != 0), "{n}");
            assert_eq!(game.grundy(&heap), Ok(value), "{n}");
            assert_eq!(game.game_length(&heap).unwrap() % 2 == 1, value != 0, "{n}");
            assert_eq!(
                game.winning_move(&heap).unwrap().is_some(),
                value != 0,
                "{n}"
            );
        }
    }
}

#[test]
fn a_rule_that_is_used_up_is_right_or_refused_over_many_queries() {
    let values = digit_values(120);
    // Each heap has one iterator for good, as a cached generator does.
    let cached = || {
        let cache = Arc::new(Mutex::new(HashMap::new()));
        move |n| {
            let cache = Arc::clone(&cache);
            std::iter::from_fn(move || {
                let mut cache = cache.lock().unwrap();
                cache
                    .entry(n)
                    .or_insert_with(|| digit_options(n).into_iter())
                    .next()
            })
        }
    };
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(4), 0);
    for game in (0..200).flat_map(|_| both_kinds(cached)) {
        let most = random.u64(1..120);
        for _ in 0..12 {
            let n = random.u64(..=most);
            let (value, mut options) = (values[n as usize], digit_options(n));
            options.sort_unstable();
            options.dedup();
            let is_right = match random.u8(..5) {
                0 => game.first_wins(&[n]).map(|wins| wins == (value != 0)),
                1 => game.grundy(&[n]).map(|found| found == value),
                2 => game.moves(&[n], None).map(|all| all.len() == options.len()),
                3 => game
                    .winning_move(&[n])
                    .map(|found| found.is_some() == (value != 0)),
                _ => game
                    .check_move(&[n], &[n.saturating_sub(1)])
                    .map(|verdict| (verdict == stonegames::Verdict::Illegal) == (n == 0)),
            };
            match is_right {
                Ok(is_right) => assert!(is_right, "{game} at {n}"),
                Err(error) => {
                    assert_eq!(error.kind(), ErrorKind::InvalidGame);
                    assert!(error.to_string().contains("cached generator"), "{error}");
                    refusals += 1;
                }
            }
        }
    }
    assert!(refusals > 0);
}

#[test]
fn an_option_that_is_read_but_not_needed_counts_as_used_up() {
    // The first listing ends at the split, and what is left of it opens like the first two options.
    let cached = Mutex::new(vec![vec![3], vec![0], vec![3, 2], vec![3], vec![0]].into_iter());
    let cached = Arc::new(cached);
    let rule = move |n: u64| -> Box<dyn Iterator<Item = Vec<u64>>> {
        let cached = Arc::clone(&cached);
        match n {
            9 => Box::new(std::iter::from_fn(move || cached.lock().unwrap().next())),
            _ => Box::new((0..n).map(|left| vec![left])),
        }
    };
    let game = Game::from_heap_rule(rule, "").unwrap();
    assert_eq!(
        (game.game_length(&[0]), game.game_length(&[9])),
        (Ok(0), Ok(1))
    );
    assert_eq!(
        game.grundy(&[9]).unwrap_err().kind(),
        ErrorKind::InvalidGame
    );
}

#[test]
fn a_monitor_may_call_its_own_rule_game() {
    let game = Game::from_heap_rule(|n| 0..n, "").unwrap();
    let (inner, calls) = (game.clone(), Arc::new(AtomicU64::new(0)));
    let count = Arc::clone(&calls);
    let watched = game.with_monitor(move |_| {
        assert_eq!(inner.moves(&[3], None).map(|all| all.len()), Ok(3));
        count.fetch_add(1, Relaxed);
        ControlFlow::Continue(())
    });
    assert_eq!(watched.grundy(&[1500]), Ok(1500));
    assert!(calls.load(Relaxed) > 5);
}
