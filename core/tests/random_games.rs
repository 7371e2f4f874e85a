//! Seeded random games, built in and as a user's rule, against the brute force.

mod oracle;

use fastrand::Rng;
use oracle::{Oracle, in_one_heap};
use stonegames::Game;

const PLAYS: [(&str, bool); 2] = [("normal", false), ("misere", true)];

fn position(random: &mut Rng, most_heaps: usize, largest: u64) -> Vec<u64> {
    (0..random.usize(0..=most_heaps))
        .map(|_| random.u64(0..=largest))
        .collect()
}

fn check_heap_game(
    spec: &str,
    options: impl Fn(u64) -> Vec<Vec<u64>> + Clone + Send + Sync + 'static,
    sizes: [u64; 2],
    random: &mut Rng,
) {
    for (play, misere) in PLAYS {
        let mut oracle = Oracle::new(in_one_heap(options.clone()), misere);
        for game in [
            Game::new(&format!("{spec} {play}")),
            Game::from_heap_rule(options.clone(), play),
        ] {
            let game = game.unwrap();
            for _ in 0..6 {
                oracle.check(&game, &[random.u64(0..=sizes[0])], random);
                oracle.check(&game, &position(random, 3, sizes[1]), random);
            }
            let heaps: Vec<_> = (0..=sizes[0]).rev().collect();
            let winners: Vec<_> = heaps.iter().map(|&heap| oracle.solve(&[heap]).0).collect();
            assert_eq!(game.first_wins_each(&heaps), Ok(winners), "{game}");
        }
    }
}

fn family(name: &str, n: u64) -> bool {
    let primes_of =
        |n: u64| (2..=n).filter(move |&p| n.is_multiple_of(p) && (2..p).all(|d| p % d != 0));
    match name {
        "squares" => (1..=n).any(|r| r * r == n),
        "cubes" => (1..=n).any(|r| r * r * r == n),
        "primes" => primes_of(n).eq([n]),
        "prime-powers" => primes_of(n).count() <= 1,
        "powers-of-2" => n.is_power_of_two(),
        "powers-of-6" => [1, 6, 36].contains(&n),
        "fibonacci" => [1, 2, 3, 5, 8, 13, 21, 34, 55].contains(&n),
        "factorials" => [1, 2, 6, 24].contains(&n),
        _ => match name.split_once("..") {
            Some((low, high)) => (low.parse().unwrap()..=high.parse().unwrap()).contains(&n),
            None => name.parse() == Ok(n),
        },
    }
}

#[test]
fn subtraction_sets() {
    const FAMILIES: [&str; 8] = [
        "squares",
        "cubes",
        "primes",
        "prime-powers",
        "powers-of-2",
        "powers-of-6",
        "fibonacci",
        "factorials",
    ];
    let mut random = Rng::with_seed(1);
    for _ in 0..150 {
        let mut item = || match random.u8(0..6) {
            0 => FAMILIES[random.usize(..FAMILIES.len())].to_string(),
            1 => format!("1..{}", random.u64(1..9)),
            2 => format!("{}..{}", random.u64(1..6), random.u64(5..12)),
            _ => random.u64(1..16).to_string(),
        };
        let items = [item(), item(), item()][..random.usize(1..=3)].to_vec();
        let spec = format!("subtraction:{}", items.join(","));
        let takes: Vec<_> = (1..=80)
            .filter(|&n| items.iter().any(|name| family(name, n)))
            .collect();
        let options = move |n: u64| {
            takes
                .iter()
                .filter_map(|&take| Some(vec![n.checked_sub(take)?]))
                .collect()
        };
        check_heap_game(&spec, options, [80, 12], &mut random);
    }
}

fn octal_options(digits: &[u64], n: u64) -> Vec<Vec<u64>> {
    let mut options = Vec::new();
    for (take, digit) in (0..=n).zip(digits) {
        let rest = n - take;
        if digit & (if rest == 0 { 1 } else { 2 }) != 0 {
            options.push(vec![rest]);
        }
        if digit & 4 != 0 {
            options.extend((1..=rest / 2).map(|small| vec![rest - small, small]));
        }
    }
    options
}

fn octal_code(random: &mut Rng) -> Vec<u64> {
    let whole = if random.u8(0..5) == 0 { 4 } else { 0 };
    [whole]
        .into_iter()
        .chain((0..random.u8(1..5)).map(|_| random.u64(0..8)))
        .collect()
}

#[test]
fn octal_codes() {
    let mut random = Rng::with_seed(2);
    for _ in 0..80 {
        let digits = octal_code(&mut random);
        let spec = Game::with_arguments("octal", &digits).unwrap().to_string();
        check_heap_game(
            &spec,
            move |n| octal_options(&digits, n),
            [10, 4],
            &mut random,
        );
    }
}

/// Past the period the listing of winning moves may stop early, and must still miss none.
#[test]
fn octal_winning_moves_past_the_period_are_complete() {
    let mut random = Rng::with_seed(3);
    for code in [
        "0.77", "0.137", "0.07", "4.3", "0.15", "0.34", "0.536", "4.12", "0.31", "0.4",
    ] {
        let game = Game::new(&format!("octal:{code}")).unwrap();
        game.grundy_period().unwrap();
        for _ in 0..20 {
            let position = [random.u64(300..900), random.u64(0..100)];
            let mut expected = game.moves(&position, None).unwrap();
            expected.retain(|m| !game.first_wins(&m.apply(&position).unwrap()).unwrap());
            assert_eq!(
                game.winning_moves(&position, None),
                Ok(expected),
                "{game} at {position:?}"
            );
        }
    }
}

/// Large amounts are tabulated as runs, which the listing of winning moves skips.
#[test]
fn winning_moves_over_runs_are_complete() {
    let mut random = Rng::with_seed(7);
    for round in 0..40 {
        let (low, high) = (random.u64(13_000..15_000), random.u64(20_000..50_000));
        let far = ["", ",1e15"][round % 2];
        let (play, _) = PLAYS[round / 2 % 2];
        let set = format!("{low}..{},{high}..{}{far}", low + 3000, high + 500);
        let game = Game::new(&format!("subtraction:{set} {play}")).unwrap();
        for largest in [60_000, 400_000, 1 << 45] {
            let heaps = [random.u64(0..largest), random.u64(0..60_000)];
            for position in [&heaps[..1], &heaps] {
                let mut expected = game.moves(position, None).unwrap();
                expected.retain(|m| !game.first_wins(&m.apply(position).unwrap()).unwrap());
                assert!(
                    game.winning_moves(position, None) == Ok(expected),
                    "{game} at {position:?}"
                );
            }
        }
    }
}

#[test]
fn moore_in_the_order_of_bit_planes() {
    let mut random = Rng::with_seed(4);
    for k in 1..=4 {
        let next = move |position: &[u64]| {
            let mut all = vec![Vec::new()];
            for &heap in position {
                all = all
                    .iter()
                    .flat_map(|start| (0..=heap).map(move |left| [&start[..], &[left]].concat()))
                    .collect();
            }
            all.retain(|next| {
                (1..=k).contains(&next.iter().zip(position).filter(|(a, b)| a != b).count())
            });
            let planes = |next: &Vec<u64>| -> Vec<_> {
                (0..3)
                    .rev()
                    .flat_map(|bit| next.iter().map(move |h| h >> bit & 1))
                    .collect()
            };
            all.sort_by_cached_key(planes);
            all.reverse();
            all
        };
        for (play, misere) in PLAYS {
            let mut oracle = Oracle::new(next, misere);
            for game in [
                Game::new(&format!("moore:{k} {play}")),
                Game::from_position_rule(next, play),
            ] {
                let game = game.unwrap();
                for _ in 0..15 {
                    oracle.check(&game, &position(&mut random, 4, 4), &mut random);
                }
            }
        }
    }
}

/// No brute force reaches these, but a winner must have a move that checks as winning, and a loser none.
#[test]
fn huge_positions_agree_with_their_own_moves() {
    let specs = [
        "prime",
        "prime misere",
        "divisor",
        "divisor normal",
        "divisor-nim",
        "one-two-k:18446744073709551615",
        "one-two-k:999999999",
        "nim",
        "nim misere",
        "subtraction:prime-powers",
        "subtraction:powers-of-2 misere",
        "subtraction:5000000000..18446744073709551615",
        "subtraction:1000000007..9000000000 misere",
        "subtraction:1..1000000000000,primes",
        "subtraction:2,5,7 misere",
        "kayles",
        "dawsons-chess",
        "wythoff",
        "wythoff misere",
        "euclid",
        "euclid misere",
        "fibonacci-nim",
        "staircase",
        "moore:2",
        "moore:2 misere",
        "kayles misere",
    ];
    let mut random = Rng::with_seed(5);
    for spec in specs {
        let game = Game::new(spec).unwrap();
        for _ in 0..60 {
            let mut heap =
                || (u64::MAX >> random.u32(0..40)) - random.u64(0..4) * random.u64(0..1 << 20);
            let mut position = vec![heap(), heap()];
            for _ in 0..4 {
                let Some(best) = game.best_move(&position).unwrap() else {
                    break;
                };
                let next = best.apply(&position).unwrap();
                let expected = if game.first_wins(&position).unwrap() {
                    "winning"
                } else {
                    "losing"
                };
                assert_eq!(
                    game.check_move(&position, &next).unwrap().as_str(),
                    expected,
                    "{game} at {position:?}"
                );
                position = next;
            }
        }
    }
}
