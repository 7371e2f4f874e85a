//! What cannot be exported is refused, with the reason and the nearest thing that can.

use stonegames::{ErrorKind, Game, Task};

#[test]
fn a_game_is_refused_with_the_way_out() {
    for (spec, language, reason) in [
        ("grundys-game misere", "cpp", "N at most 28"),
        ("staircase misere", "python", "normal play"),
        ("subtraction:squares", "cpp", "no period"),
        ("subtraction:primes", "cpp", "up_to"),
        ("subtraction:1000000000000,3000000000001", "cpp", "60 kB"),
        ("grundys-game", "cpp", "up_to"),
        ("octal:0.6 misere", "cpp-header", "no proved period"),
        ("subtraction:squares", "cpp-header", "no proved period"),
        ("wythoff", "cpp-header", "the language cpp"),
    ] {
        let error = Game::new(spec).unwrap().export(language).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{spec}");
        assert!(error.to_string().contains(reason), "{spec}: {error}");
    }
}

#[test]
fn a_misere_rule_has_no_table_for_several_heaps() {
    let game = Game::from_heap_rule(|n| 0..n, "misere").unwrap();
    let error = game.export("cpp").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(error.to_string().contains("misere Nim rule"), "{error}");
}

#[test]
fn a_task_is_refused_with_the_way_out() {
    for (spec, format, up_to, reason) in [
        (
            "subtraction:squares",
            "n",
            Some(u64::MAX),
            "20000000 at most",
        ),
        ("subtraction:1,l..r", "n l r", None, "up_to"),
        ("octal:d", "n m d[m]", Some(9), "one code"),
        ("fibonacci-nim misere", "n m", Some(9), "one heap"),
    ] {
        let error = Task::new(spec, format)
            .unwrap()
            .export("cpp", up_to)
            .unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported, "{spec}");
        assert!(error.to_string().contains(reason), "{spec}: {error}");
    }
    let task = Task::new("nim", "n").unwrap();
    for language in ["cobol", "cpp-header"] {
        assert_eq!(
            task.export(language, None).unwrap_err().kind(),
            ErrorKind::InvalidInput
        );
    }
    let wordy = task.with_words(&"é".repeat(20_000), "");
    assert_eq!(
        wordy.export("cpp", None).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

#[test]
fn a_table_that_is_too_long_names_a_bound_that_fits() {
    let noise = crate::inputs::noise(400_000);
    let rule = move |n: u64| (n > 0 && noise(n) < 128).then_some(0);
    let task = Task::from_game(&Game::from_heap_rule(rule, "").unwrap(), "T: n").unwrap();
    let error = task.export("cpp", Some(400_000)).unwrap_err().to_string();
    let (_, rest) = error.split_once("up_to=").unwrap();
    let bound = rest.split(' ').next().unwrap().parse().unwrap();
    assert!(bound > 250_000, "{error}");
    assert!(task.export("cpp", Some(bound)).unwrap().len() < 60_000);
}

#[test]
fn a_quotient_that_ends_names_a_bound_that_fits() {
    let task = Task::new("dawsons-kayles misere", "T: n a[n]").unwrap();
    let error = task.export("cpp", Some(40)).unwrap_err().to_string();
    let (_, rest) = error.split_once("N at most ").unwrap();
    let bound = rest.split(',').next().unwrap().parse().unwrap();
    assert_eq!(bound, 33, "{error}");
    assert!(task.export("cpp", Some(bound)).unwrap().len() < 60_000);
}

#[test]
fn a_table_past_the_budget_names_no_index() {
    let task = Task::new("grundys-game", "n a[n]").unwrap();
    let error = task
        .export("cpp", Some(20_000_000))
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("the export needs every heap up to 20000000: ")
            && !error.contains("index"),
        "{error}"
    );
}

#[test]
fn winners_with_a_pattern_fit_up_to_a_million() {
    let take_1_or_halve = |n: u64| {
        [n / 2, n.saturating_sub(1)]
            .into_iter()
            .filter(move |&left| left < n)
    };
    let task =
        Task::from_game(&Game::from_heap_rule(take_1_or_halve, "").unwrap(), "T: n").unwrap();
    assert!(task.export("cpp", Some(1_000_000)).unwrap().len() < 10_000);
}
