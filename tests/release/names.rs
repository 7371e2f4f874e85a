//! A program that uses every documented Rust name.

use std::ops::ControlFlow;

use stonegames::{
    Conjecture, Error, ErrorKind, Explanation, Game, GameInfo, Move, Period, Progress, Task,
    Verdict,
};

#[test]
fn functions() -> Result<(), Error> {
    assert!(stonegames::prime_first_wins(7) && !stonegames::divisor_first_wins(6)?);
    assert!(!stonegames::one_two_k_first_wins(3, 4)?);
    let wins = stonegames::one_two_k_first_wins_each(&[3, 3], &[3, 4])?;
    assert_eq!(wins, [true, false]);
    assert_eq!(stonegames::judge("prime", "1 4")?, "Bob\n");
    assert_eq!(stonegames::judge("divisor", b"6")?, "Bob\n");
    let is_nim = |game: &GameInfo| (game.name(), game.arguments()) == ("nim", "");
    let mut games = stonegames::games().iter();
    assert!(games.any(|game| is_nim(game) && !game.rule().is_empty()));
    Ok(())
}

#[test]
fn questions() -> Result<(), Error> {
    let (nim, prime): (Game, Game) = (Game::new("nim")?, "prime".parse()?);
    assert_eq!(Game::with_arguments("moore", &[2])?.to_string(), "moore:2");
    assert!(nim == nim.clone() && nim != prime && nim.first_wins(&[2])?);
    assert_eq!((nim.grundy(&[1, 2])?, nim.game_length(&[1, 1])?), (3, 2));
    assert_eq!(nim.first_wins_each(&[0, 1])?, [false, true]);
    assert_eq!(nim.grundy_each(&[0, 1])?, [0, 1]);
    let period: Period = prime.grundy_period()?;
    assert_eq!((period.preperiod(), period.period()), (0, 4));
    assert_eq!(prime.outcome_period()?, period);
    let why: Explanation = prime.explain(Some(10))?;
    assert!(why.proved() && why.text() == why.to_string());
    assert!(prime.export("cpp")?.contains("first_wins"));

    let best: Move = nim.best_move(&[2])?.unwrap();
    assert_eq!(best.index(), 0);
    assert_eq!([best.before(), best.after()], [[2], [0]]);
    assert_eq!(best.apply(&[2, 5])?, [0, 5]);
    assert_eq!(nim.winning_move(&[2])?.as_ref(), Some(&best));
    assert_eq!(nim.winning_moves(&[2], None)?, [best]);
    assert_eq!(nim.moves(&[2], Some(1))?[0].to_string(), "heap 1: 2 -> 1");
    let verdicts = [Verdict::Winning, Verdict::Losing, Verdict::Illegal];
    for (next, verdict) in (0..).zip(verdicts) {
        assert_eq!(nim.check_move(&[2], &[next])?, verdict);
    }
    assert_eq!(Verdict::Losing.as_str(), "losing");
    Ok(())
}

#[test]
fn rules() -> Result<(), Error> {
    static HEAPS: [u64; 3] = [0, 1, 2];
    for nim in [
        Game::from_heap_rule(|n| 0..n, "")?,
        Game::from_heap_rule(|n| (0..n).map(|left| [left, 0]), "")?,
        Game::from_heap_rule(|n| HEAPS[..n as usize].chunks(1), "")?,
        Game::from_position_rule(|heaps| (0..heaps[0]).map(|left| vec![left]), "")?,
    ] {
        let in_thread = std::thread::spawn(move || nim.grundy(&[3]));
        assert_eq!(in_thread.join().unwrap()?, 3);
    }
    Ok(())
}

#[test]
fn errors_and_a_monitor() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    use ErrorKind::*;
    let game = Game::new("grundys-game")?;
    let watched = game.with_monitor(|progress: &Progress| {
        assert!(progress.done() <= progress.total());
        ControlFlow::Break(())
    });
    for (error, kind) in [
        (Game::new("nmi").err(), InvalidGame),
        (stonegames::divisor_first_wins(0).err(), InvalidPosition),
        (stonegames::judge("prime", "x").err(), InvalidInput),
        (game.grundy_period().err(), Unsupported),
        (game.grundy(&[u64::MAX]).err(), LimitExceeded),
        (watched.grundy(&[1_000_000]).err(), Cancelled),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(kind));
    }
    Ok(())
}

#[test]
fn tasks_and_conjectures() -> Result<(), Error> {
    let (prime, heaps) = (Game::new("prime")?, Vec::from_iter((0..99).map(|n| [n])));
    assert!(stonegames::guess(&heaps, (0..99).map(|n| n % 4 > 0))?.is_some());
    let values = prime.grundy_each(heaps.as_flattened())?;
    let found: Conjecture = stonegames::guess(&heaps, &values)?.unwrap();
    assert_eq!((found.checked(), found.text()), (99, &*found.to_string()));
    assert!(!found.first_wins(&[400])? && found.grundy(&[401, 402])? == 3);
    for task in [
        Task::new("prime", "n")?,
        Task::from_game(&prime, "n")?,
        Task::from_conjecture(&found, "n")?,
    ] {
        assert_eq!(task.with_words("A", "B").judge("7")?, "A\n");
        assert!(task.export("cpp", None)?.contains("main"));
    }
    Ok(())
}
