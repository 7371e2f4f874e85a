//! Every released Rust name. A changed signature or a lost trait does not compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use stonegames::{Conjecture, Task};
use stonegames::{Error, ErrorKind, Explanation, Game, GameInfo, Move, Period, Progress, Verdict};

type Answer<T> = Result<T, Error>;
type Question<T> = fn(&Game, &[u64]) -> Answer<T>;
type Listing = fn(&Game, &[u64], Option<usize>) -> Answer<Vec<Move>>;
type Batch = fn(&[u64], &[u64]) -> Answer<Vec<bool>>;

const _: fn(u64) -> bool = stonegames::prime_first_wins;
const _: fn(u64) -> Answer<bool> = stonegames::divisor_first_wins;
const _: fn(u64, u64) -> Answer<bool> = stonegames::one_two_k_first_wins;
const _: Batch = stonegames::one_two_k_first_wins_each;
const _: fn(&str, Vec<u8>) -> Answer<String> = stonegames::judge;
const _: fn(&str, &'static str) -> Answer<String> = stonegames::judge;
const _: fn() -> &'static [GameInfo] = stonegames::games;

const _: fn(&str) -> Answer<Game> = Game::new;
const _: fn(&str) -> Answer<Game> = Game::from_str;
const _: fn(&str, &[u64]) -> Answer<Game> = Game::with_arguments;
const _: Question<bool> = Game::first_wins;
const _: Question<u64> = Game::grundy;
const _: Question<u64> = Game::game_length;
const _: Question<Vec<bool>> = Game::first_wins_each;
const _: Question<Vec<u64>> = Game::grundy_each;
const _: Question<Option<Move>> = Game::winning_move;
const _: Question<Option<Move>> = Game::best_move;
const _: Listing = Game::moves;
const _: Listing = Game::winning_moves;
const _: fn(&Game, &[u64], &[u64]) -> Answer<Verdict> = Game::check_move;
const _: fn(&Game) -> Answer<Period> = Game::grundy_period;
const _: fn(&Game) -> Answer<Period> = Game::outcome_period;
const _: fn(&Game, Option<u64>) -> Answer<Explanation> = Game::explain;
const _: fn(&Game, &str) -> Answer<String> = Game::export;

const _: fn(&str, &str) -> Answer<Task> = Task::new;
const _: fn(&Game, &str) -> Answer<Task> = Task::from_game;
const _: fn(&Conjecture, &str) -> Answer<Task> = Task::from_conjecture;
const _: fn(&Task, &str, &str) -> Task = Task::with_words;
const _: fn(&Task, Vec<u8>) -> Answer<String> = Task::judge;
const _: fn(&Task, &str, Option<u64>) -> Answer<String> = Task::export;

type Guess<A> = fn(Vec<Vec<u64>>, Vec<A>) -> Answer<Option<Conjecture>>;
const _: Guess<bool> = stonegames::guess;
const _: Guess<&'static u64> = stonegames::guess;
const _: fn(&Conjecture) -> &str = Conjecture::text;
const _: fn(&Conjecture) -> u64 = Conjecture::checked;
const _: fn(&Conjecture, &[u64]) -> Answer<bool> = Conjecture::first_wins;
const _: fn(&Conjecture, &[u64]) -> Answer<u64> = Conjecture::grundy;

const _: fn(&Move) -> usize = Move::index;
const _: fn(&Move) -> &[u64] = Move::before;
const _: fn(&Move) -> &[u64] = Move::after;
const _: fn(&Move, &[u64]) -> Answer<Vec<u64>> = Move::apply;
const _: fn(&Verdict) -> &'static str = Verdict::as_str;
const _: fn(&Period) -> u64 = Period::preperiod;
const _: fn(&Period) -> u64 = Period::period;
const _: fn(&Progress) -> u64 = Progress::done;
const _: fn(&Progress) -> u64 = Progress::total;
const _: fn(&Explanation) -> &str = Explanation::text;
const _: fn(&Explanation) -> bool = Explanation::proved;
const _: fn(&GameInfo) -> &'static str = GameInfo::name;
const _: fn(&GameInfo) -> &'static str = GameInfo::arguments;
const _: fn(&GameInfo) -> &'static str = GameInfo::rule;
const _: fn(&Error) -> ErrorKind = Error::kind;

/// Each type has the traits named, and those that all released types have.
macro_rules! implements {
    ($($type:ty: $($bound:path),+;)+) => {$(
        const _: () = {
            const fn holds<T: Debug + Send + Sync + Unpin + 'static $(+ $bound)+>() {}
            holds::<$type>();
        };
    )+};
}

implements! {
    Game: Clone, Eq, Hash, Display;
    Task: Clone;
    Conjecture: Clone, PartialEq, Display;
    Move: Clone, Eq, Hash, Display, UnwindSafe, RefUnwindSafe;
    Verdict: Copy, Eq, Hash, Display, UnwindSafe, RefUnwindSafe;
    Period: Copy, Eq, Hash, UnwindSafe, RefUnwindSafe;
    Progress: Copy, Eq, UnwindSafe, RefUnwindSafe;
    Explanation: Clone, Eq, Display, UnwindSafe, RefUnwindSafe;
    GameInfo: UnwindSafe, RefUnwindSafe;
    Error: Clone, Eq, std::error::Error, UnwindSafe, RefUnwindSafe;
    ErrorKind: Copy, Eq, Hash, UnwindSafe, RefUnwindSafe;
}

#[test]
fn variants_keep_their_names_and_numbers() {
    use ErrorKind::*;
    let kinds = [
        InvalidGame,
        InvalidPosition,
        InvalidInput,
        Unsupported,
        LimitExceeded,
        Cancelled,
    ];
    assert_eq!(kinds.map(|kind| kind as u8), [0, 1, 2, 3, 4, 5]);

    // Callers may match a verdict with no wildcard, so it can gain no variant.
    for verdict in [Verdict::Winning, Verdict::Losing, Verdict::Illegal] {
        let released = match verdict {
            Verdict::Winning => (0, "winning"),
            Verdict::Losing => (1, "losing"),
            Verdict::Illegal => (2, "illegal"),
        };
        assert_eq!((verdict as u8, verdict.as_str()), released);
    }
}

#[test]
fn a_rule_gives_heaps_arrays_vectors_or_slices() -> Answer<()> {
    static HEAPS: [u64; 4] = [0, 1, 2, 3];
    let slice = |heap: u64| std::slice::from_ref(&HEAPS[heap as usize]);
    let nims = [
        Game::from_heap_rule::<std::ops::Range<u64>>(|n| 0..n, "")?,
        Game::from_heap_rule(|n| (0..n).map(|left| [left, 0]), "")?,
        Game::from_heap_rule(|n| (0..n).map(|left| vec![left]), "")?,
        Game::from_heap_rule(move |n| (0..n).map(slice), "")?,
        Game::from_position_rule::<std::ops::Range<u64>>(|heaps| 0..heaps[0], "")?,
        Game::from_position_rule(|heaps| (0..heaps[0]).map(|left| [left]), "")?,
        Game::from_position_rule(|heaps| (0..heaps[0]).map(|left| vec![left]), "")?,
        Game::from_position_rule(move |heaps| (0..heaps[0]).map(slice), "")?,
    ];
    for nim in nims {
        assert_eq!(nim.grundy(&[3])?, 3);
    }
    Ok(())
}

#[test]
fn a_monitor_cancels() -> Answer<()> {
    let game = Game::new("grundys-game")?;
    let watched: Game = Game::with_monitor(&game, |_: &Progress| ControlFlow::Break(()));
    let stopped = watched.grundy(&[1_000_000]).unwrap_err();
    assert_eq!(stopped.kind(), ErrorKind::Cancelled);
    Ok(())
}
