//! Scores and draws, beyond what the random rules reach.

use stonegames::{ErrorKind, Game, Outcome, Verdict};

use super::game;

const EPSTEIN: &str = "lambda n: [n - isqrt(n) ** 2, n + isqrt(n) ** 2] if n else []; draws";
const FIRST_THREE: &str = "lambda i: [score(sum(v[i:i + t]), i + t) for t in (1, 2, 3) if i + t <= len(v)]; start = lambda: 0";

#[test]
fn leetcode_1406_has_its_published_answers() {
    for (last, lead, outcome) in [
        (7, -1, Outcome::Loss),
        (-9, 15, Outcome::Win),
        (6, 0, Outcome::Draw),
    ] {
        let game = game(&format!("{FIRST_THREE}; v = (1, 2, 3, {last})"));
        assert_eq!(
            (game.score(&[]), game.outcome(&[])),
            (Ok(lead), Ok(outcome))
        );
        assert_eq!(game.first_wins(&[]).ok(), (lead != 0).then_some(lead > 0));
        assert!(
            game.best_move(&[])
                .unwrap_err()
                .to_string()
                .contains("drop `start`")
        );
    }
}

#[test]
fn the_best_move_keeps_the_lead() {
    let game = game("lambda n: [score(t, n - t) for t in (5, 7) if t <= n]");
    assert_eq!(game.score(&[19]), Ok(5));
    for heap in 5..60 {
        let next = game.best_move(&[heap]).unwrap().unwrap().after()[0];
        let lead = game.score(&[heap]).unwrap();
        assert_eq!((heap - next) as i64 - game.score(&[next]).unwrap(), lead);
        assert_eq!(
            game.check_move(&[heap], &[next]) == Ok(Verdict::Winning),
            lead > 0
        );
        assert_eq!(game.winning_move(&[heap]).unwrap().is_some(), lead > 0);
    }
}

#[test]
fn a_lead_never_wraps_around() {
    let game = game("lambda n: [score(n, 0)] if n else []");
    assert_eq!(game.score(&[i64::MAX as u64]), Ok(i64::MAX));
    assert_eq!(
        game.score(&[1 << 63]).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

#[test]
fn a_long_row_of_points_is_in_reach() {
    let ones = game(&format!("{FIRST_THREE}; v = [1] * 50000"));
    // Each player takes three, and 50,000 is 2 more than a multiple of 6.
    assert_eq!(ones.score(&[]), Ok(2));
}

#[test]
fn epsteins_game_is_answered_in_either_order_of_its_options() {
    let exchanged = EPSTEIN
        .replace("n - ", "n ~ ")
        .replace("n + ", "n - ")
        .replace('~', "+");
    let callback = |n: u64| {
        [n - n.isqrt().pow(2), n.saturating_add(n.isqrt().pow(2))]
            .into_iter()
            .filter(move |_| n > 0)
    };
    for game in [
        game(EPSTEIN),
        game(&exchanged),
        Game::from_heap_rule(callback, "draws").unwrap(),
    ] {
        // OEIS A005240 lists the lost heaps.
        for lost in [0, 5, 20, 29, 45, 80, 101, 116] {
            assert_eq!(game.outcome(&[lost]), Ok(Outcome::Loss), "{lost}");
        }
        assert_eq!(game.best_move(&[11]).unwrap().unwrap().after(), [20]);
        assert_eq!(game.outcome(&[2]), Ok(Outcome::Draw));
        assert_eq!(game.best_move(&[2]).unwrap().unwrap().after(), [3]);
        assert_eq!(game.check_move(&[2], &[3]), Ok(Verdict::Losing));
        assert_eq!(game.winning_move(&[2]), Ok(None));
        let error = game.first_wins(&[2]).unwrap_err();
        assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains("outcome"));
    }
}

#[test]
fn a_winner_who_follows_the_best_move_ends_the_game() {
    // Going up is also a winning move, but never ends the game.
    let game = game(
        "lambda n: ([n + 1, n - 1] if n < 40 else [n - 1]) if n % 2 else [n - 1] * (n > 0); draws",
    );
    assert_eq!(game.winning_moves(&[7], None).unwrap().len(), 2);
    assert_eq!(game.best_move(&[7]).unwrap().unwrap().after(), [6]);
    assert_eq!(game.winning_move(&[7]).unwrap().unwrap().after(), [6]);
}

#[test]
fn endless_growth_is_not_called_a_draw() {
    let error = game("lambda n: [2 * n]; draws").outcome(&[1]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::LimitExceeded);
    assert_eq!(
        game("lambda n: [n * 2**70, 0] if n else []; draws").outcome(&[1]),
        Ok(Outcome::Win)
    );
    assert_eq!(
        game("lambda n: range(10**18) if n else []; draws").outcome(&[1]),
        Ok(Outcome::Win)
    );
}

#[test]
fn a_win_in_one_move_needs_no_other_option() {
    for options in ["[n * 2**70, 0]", "range(10**18)"] {
        let game = game(&format!("lambda n: {options} if n else []; draws"));
        assert_eq!(game.best_move(&[1]).unwrap().unwrap().after(), [0]);
        assert_eq!(game.game_length(&[1]), Ok(1));
    }
}

#[test]
fn what_has_no_meaning_is_refused() {
    for game in [
        game(EPSTEIN),
        game("lambda n: [score(1, n - 1)] if n else []"),
    ] {
        let errors = [
            game.grundy(&[5]).err(),
            game.grundy_period().err(),
            game.outcome_period().err(),
        ];
        assert!(
            errors
                .into_iter()
                .all(|error| error.unwrap().kind() == ErrorKind::Unsupported)
        );
        assert!(
            game.outcome(&[5, 5])
                .unwrap_err()
                .to_string()
                .contains("one heap, not 2")
        );
    }
    assert_eq!(
        game("nim").score(&[1]).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    assert_eq!(game("nim").outcome(&[1, 1]), Ok(Outcome::Loss));
    let cycle = |rule| game(rule).outcome(&[4]).unwrap_err().to_string();
    assert!(cycle("lambda n: [(n + 1) % 5]").contains("add the option draws"));
    assert!(cycle("lambda n: [score(1, (n + 1) % 3)]").contains("cycle"));
}
