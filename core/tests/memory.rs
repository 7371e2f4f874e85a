//! Under a cap on memory, every call ends in an answer or `LimitExceeded`, and the game goes on.
//!
//! An allocation that this file's allocator refuses, and that the library does not expect to fail,
//! aborts the test. The caps are small, so that each call meets them quickly.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::ControlFlow;

use stonegames::{Error, ErrorKind, Game};

/// As with a real allocator, small blocks can be had for a while after large ones cannot.
const SMALL_BLOCK: usize = 16 << 10;
const SMALL_BLOCK_SLACK: isize = 256 << 10;
const CAPS: [isize; 3] = [300 << 10, 1 << 20, 3 << 20];
const HUGE: u64 = 1_000_000_000_000_000_000;

thread_local! {
    /// The bytes that this thread may still allocate.
    static ROOM: Cell<isize> = const { Cell::new(isize::MAX / 2) };
}

struct Capped;

// SAFETY: every block comes from the system's allocator, and goes back to it.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let left = ROOM.get() - layout.size() as isize;
        if left < 0 && (layout.size() > SMALL_BLOCK || left < -SMALL_BLOCK_SLACK) {
            return std::ptr::null_mut();
        }
        ROOM.set(left);
        // SAFETY: the caller's promise about `layout` is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        ROOM.set(ROOM.get() + layout.size() as isize);
        // SAFETY: `alloc` got this block from the system, with this layout.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Capped = Capped;

fn capped<T>(cap: isize, work: impl FnOnce() -> T) -> T {
    let before = ROOM.replace(cap);
    let result = work();
    ROOM.set(before);
    result
}

type Method = fn(&Game, &[u64]) -> Result<(), Error>;

const METHODS: [(&str, Method); 11] = [
    ("first_wins", |game, p| game.first_wins(p).map(drop)),
    ("grundy", |game, p| game.grundy(p).map(drop)),
    ("first_wins_each", |game, p| {
        game.first_wins_each(p).map(drop)
    }),
    ("grundy_each", |game, p| game.grundy_each(p).map(drop)),
    ("moves", |game, p| game.moves(p, None).map(drop)),
    ("winning_moves", |game, p| {
        game.winning_moves(p, None).map(drop)
    }),
    ("best_move", |game, p| {
        game.best_move(p)?
            .map_or(Ok(()), |best| best.apply(p).map(drop))
    }),
    ("game_length", |game, p| game.game_length(p).map(drop)),
    ("check_move", |game, p| {
        game.check_move(&p[..1], p).map(drop)
    }),
    ("period", |game, _| {
        game.grundy_period().and(game.outcome_period()).map(drop)
    }),
    ("explain", |game, p| game.explain(Some(p[0])).map(drop)),
];

/// Runs each method on each position, and returns how many calls the system's memory ended.
fn sweep(new_game: impl Fn() -> Game, small: &[u64]) -> usize {
    let positions = [
        vec![200_000],
        vec![HUGE],
        vec![HUGE / 3, 100_000],
        vec![HUGE; 5],
        vec![6; 500],
        vec![12; 150_000],
    ];
    let (expected, mut refusals) = (new_game().outcome(small), 0);
    assert!(expected.is_ok(), "{expected:?}");
    let calls = METHODS
        .iter()
        .flat_map(|method| positions.iter().map(move |p| (method, p)));
    for (((name, method), position), cap) in calls.zip(CAPS.iter().chain(&CAPS[..2]).cycle()) {
        let game = new_game();
        // Work that needs little memory may be long, and is cut short.
        let hurried = game.with_monitor(|progress| match progress.done() {
            ..8_000_000 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        });
        let (result, afterwards) =
            capped(*cap, || (method(&hurried, position), game.outcome(small)));
        assert_eq!(afterwards, expected, "{game}: after {name} gave {result:?}");
        if let Err(error) = result
            && error.to_string().contains("the system has no more memory")
        {
            assert_eq!(error.kind(), ErrorKind::LimitExceeded);
            refusals += 1;
        }
    }
    refusals
}

#[test]
fn built_in_games_survive_a_cap() {
    let specs = [
        "prime",
        "divisor",
        "one-two-k:6",
        "nim",
        "subtraction:2..9",
        "subtraction:2,500,70001",
        "subtraction:squares",
        "subtraction:1e6,3e6,70000001",
        "divisor-nim",
        "octal:0.6",
        "kayles",
        "grundys-game",
        "wythoff",
        "euclid",
        "fibonacci-nim",
        "staircase",
        "moore:2",
    ];
    for spec in specs {
        for play in ["normal", "misere"] {
            let new_game = || Game::new(&format!("{spec} {play} threads=1")).unwrap();
            assert!(sweep(new_game, &[5, 3]) > 0, "{spec} {play}");
        }
    }
}

#[test]
fn own_rules_survive_a_cap() {
    for play in ["normal", "misere"] {
        let nim = || Game::from_heap_rule(|n| (0..n).rev(), play).unwrap();
        let split = || Game::from_heap_rule(|n| (1..n).map(move |a| [a, n - a]), play).unwrap();
        let wide = |p: &[u64]| (0..p[0]).rev().map(|a| [a, HUGE, HUGE]);
        let wide = || Game::from_position_rule(wide, play).unwrap();
        for new_game in [&nim as &dyn Fn() -> Game, &split, &wide] {
            assert!(sweep(new_game, &[5, 3]) > 0);
        }
    }
}

#[test]
fn text_rules_survive_a_cap() {
    let rules = [
        "lambda n: [n - t for t in (1, 4, n // 2) if 0 < t <= n]",
        "lambda n: [(a, n - a) for a in range(1, n)]; misere",
        "lambda n: [x for x, in [(x,) for x in range(n)]]",
        "lambda *a: [put(a, i, m) for i in range(len(a)) for m in reversed(range(a[i]))]",
        "lambda *a: [score(m, put(a, 0, m)) for m in range(a[0])]",
        "lambda *a: [put(a, 0, m) for m in reversed(range(a[0] + 1))]; draws",
    ];
    for rule in rules {
        assert!(sweep(|| Game::new(rule).unwrap(), &[5, 3]) > 0, "{rule}");
    }
}

#[test]
fn a_proof_survives_a_cap() {
    let game =
        Game::new("lambda n: [n - t for t in range(1, 41) if t <= n]; valid = lambda n: n > 2**60")
            .unwrap();
    let is_proved = |formula| game.prove(formula).is_ok_and(|proof| proof.proved());
    for cap in CAPS {
        assert!(!capped(cap, || is_proved("n % 41 != (n == 2**62)")));
    }
    assert!(!capped(CAPS[0], || is_proved("n % 41 != 0")));
    assert!(capped(100 << 20, || is_proved("n % 41 != 0")));
}

#[test]
fn the_lists_of_a_proof_survive_a_cap() {
    let lists = [
        format!("[{}]", "*v, ".repeat(2000)),
        format!("list(zip({}))", "v, ".repeat(2000)),
        "[w if n % 2 else w[::-1] for i in range(8)]".into(),
    ];
    for list in lists {
        let rule = format!(
            "lambda n: [0] if n > 2**40 and not {list} else []; v = [0] * 4000; w = list(range(2**126, 2**126 + 2000))"
        );
        let game = Game::new(&rule).unwrap();
        for cap in [4 << 20, 6 << 20, 8 << 20] {
            let proof = capped(cap, || game.prove("False")).unwrap();
            assert!(proof.text().starts_with("Undecided"), "{proof}");
        }
    }
}

#[test]
fn a_long_spec_survives_a_cap() {
    let amounts: Vec<u64> = (1..100_000).map(|take| 2 * take).collect();
    let spec = Game::with_arguments("subtraction", &amounts)
        .unwrap()
        .to_string();
    for cap in (1..40).map(|step| step * 200_000) {
        let made = [
            capped(cap, || Game::new(&spec)),
            capped(cap, || Game::with_arguments("subtraction", &amounts)),
        ];
        for error in made.into_iter().filter_map(Result::err) {
            assert_eq!(error.kind(), ErrorKind::LimitExceeded, "{error}");
        }
    }
}
