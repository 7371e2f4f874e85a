//! Each method alone, since a later one would hide its faults; and vector kernels against their twins.

use fastrand::Rng;

use super::plain::{self, primes_from, random_prime};
use crate::arith::blocks::{self, Basis, GROUP, Reducer, WORDS};
use crate::arith::lucas_parameter::lucas_parameter;
use crate::arith::modular::Modulus;
use crate::arith::primality::{BaseTwo, Lucas, passes_each};
use crate::arith::primes::{ROUGH, ROW, ROWS, Reach, UNTRIED};
use crate::arith::primorial::{LARGEST_CUBE_ROOT, PRIMES, Primorial};
use crate::arith::split::{HARD, split_by_primorial};
use crate::arith::trial;
use crate::arith::{ecm, rho};

fn is_proper_factor(divisor: u64, n: u64) -> bool {
    1 < divisor && divisor < n && n.is_multiple_of(divisor)
}

#[test]
fn montgomery_arithmetic_matches_remainders() {
    let mut rng = Rng::with_seed(5);
    for i in 0..50_000 {
        let n = if i < 500 {
            u64::MAX - i / 10
        } else {
            rng.u64(..) >> rng.u32(..62)
        }
        .max(2)
            | 1;
        let modulus = Modulus::new(n);
        let form = |x: u128| (((x % u128::from(n)) << 64) % u128::from(n)) as u64;
        let plain = [(); 3].map(|()| [0, 1, n - 1, rng.u64(..n), rng.u64(..n)][rng.usize(..5)]);
        let [a, b, c] = plain.map(|x| modulus.residue(x));
        let [x, y, z] = plain.map(u128::from);
        assert_eq!(a, form(x));
        assert_eq!(modulus.add(a, b), form(x + y));
        assert_eq!(modulus.sub(a, b), form(x + u128::from(n) - y));
        assert_eq!(modulus.mul(a, b), form(x * y));
        assert_eq!(modulus.mul_sub(a, b, c), form(x * y + u128::from(n) - z));
        assert_eq!(modulus.square_doubled_if(a, false), form(x * x));
        assert_eq!(
            modulus.square_doubled_if(a, true),
            form(x * x % u128::from(n) * 2)
        );
        let small = rng.u32(2..);
        if modulus.gcd(small.into()) == 1 {
            let product = modulus.mul(modulus.reciprocal(small), modulus.residue(small.into()));
            assert_eq!(product, modulus.one);
        }
    }
}

#[test]
fn rows_hold_the_odd_primes() {
    let primes = ROWS
        .iter()
        .flat_map(|row| row.primes)
        .map(u64::from)
        .chain([UNTRIED]);
    assert!(primes.eq(primes_from(3).take(ROWS.len() * ROW + 1)));
}

#[test]
fn trial_division_matches_its_twin_and_remainders() {
    let mut rng = Rng::with_seed(6);
    for (index, row) in ROWS.iter().enumerate() {
        for prime in row.primes.map(u64::from) {
            for top in [1 << 32, ROUGH << 32, 1 << 48, ROUGH << 48, u64::MAX] {
                let near = top.saturating_add(rng.u64(..2 * prime)) - prime;
                let multiples = [near, rng.u64(..top)].map(|n| n / prime * prime);
                for n in multiples
                    .into_iter()
                    .chain([multiples[1] ^ 1 << rng.u32(..64)])
                {
                    let divides = |&i: &usize| n.is_multiple_of(row.primes[i].into());
                    let mask: u64 = (0..ROW).filter(divides).map(|i| 1 << i).sum();
                    assert_eq!(trial::portable_mask(index, n), mask, "{n}");
                    assert_eq!(trial::first_row(n).mask, trial::portable_mask(0, n), "{n}");
                    let start = rng.usize(1..=index.max(1));
                    let reach = if rng.bool() {
                        Reach::CubeRoot
                    } else {
                        Reach::SquareRoot
                    };
                    let twin = trial::portable_scan(n, start, reach);
                    assert_eq!(trial::scan(n, start, reach), twin, "{n}");
                }
            }
        }
    }
}

fn check_reducer<const N: usize>(basis: &Basis, words: &[u64; WORDS], ns: &[u64]) {
    let moduli: Vec<Modulus> = ns.iter().map(|&n| Modulus::new(n)).collect();
    let mut reducer = Reducer::<N>::new(basis, &moduli);
    reducer.prepare();
    let block = basis.block(words);
    let scales = reducer.reduce(&basis.block(&std::array::from_fn(|i| (i == 0).into())));
    let residues = reducer.reduce(&block);
    for (i, &n) in ns.iter().enumerate() {
        let others = ns[..i].iter().chain(&ns[i + 1..]);
        let others = others.fold(1, |product, &other| plain::mul(product, other, n));
        assert_eq!(moduli[i].gcd(scales[i]), moduli[i].gcd(others), "{ns:?}");
        let divide = |rest: u128, &word: &u64| (rest << 64 | u128::from(word)) % u128::from(n);
        let remainder = words.iter().rev().fold(0, divide) as u64;
        assert_eq!(residues[i], plain::mul(remainder, scales[i], n), "{ns:?}");
    }
    assert_eq!(
        blocks::paired_sums(&block[0].pairs, &reducer.powers[0].pairs),
        blocks::portable_paired_sums(&block[0].pairs, &reducer.powers[0].pairs)
    );
}

#[test]
fn blocks_match_their_twin_and_long_division() {
    let mut rng = Rng::with_seed(7);
    let basis = Basis::new();
    for round in 0..120 {
        let words = [(); WORDS].map(|()| [0, u64::MAX, rng.u64(..)][(round / GROUP).min(2)]);
        let mut ns = [(); GROUP].map(|()| rng.u64(1 << 63..) >> rng.u32(..=round as u32 % 30) | 1);
        // The second has the prime of a lane as a factor.
        [ns[0], ns[1]] = [u64::MAX, ((1 << 29) - 3) * 1_000_003];
        rng.shuffle(&mut ns);
        check_reducer::<1>(&basis, &words, &ns[..1]);
        check_reducer::<GROUP>(&basis, &words, &ns[..=round % GROUP]);
    }
}

#[test]
fn base_two_half_is_the_strong_test() {
    let mut rng = Rng::with_seed(8);
    for small in (3..100_000).step_by(2) {
        let ns = [small, rng.u64(2..) | 1];
        let expected = ns.map(|n| plain::is_strong_probable_prime(n, 2));
        assert_eq!(passes_each::<BaseTwo, 2>(ns), expected, "{ns:?}");
    }
}

#[test]
fn lucas_half_errs_only_on_its_published_pseudoprimes() {
    // That no composite passes both halves is known only for exactly this test.
    let candidates = (ROUGH..31_000).filter(|n| [2, 3, 5, 7].iter().all(|p| n % p != 0));
    let errs = |&n: &u64| passes_each::<Lucas, 1>([n]) != [plain::is_prime(n)];
    let errors: Vec<u64> = candidates.filter(errs).collect();
    // The first extra strong Lucas pseudoprimes, OEIS A217719.
    assert_eq!(errors, [989, 3239, 5777, 10877, 27971, 29681, 30739]);
}

/// AVX2, or a notice that the test is skipped, as only the twins run on this processor.
#[cfg(target_arch = "x86_64")]
fn avx2_or_skip() -> Option<crate::arith::avx2::Avx2> {
    use std::io::{Write, stderr};

    let avx2 = crate::arith::avx2::Avx2::detect();
    if avx2.is_none() {
        let test = std::thread::current();
        let name = test.name().unwrap_or("a test");
        // The test runner would hide what `eprintln!` writes.
        writeln!(stderr(), "skipped {name}: this processor has no AVX2").unwrap();
    }
    avx2
}

#[cfg(target_arch = "x86_64")]
#[test]
fn floating_point_halves_match_their_twins() {
    use crate::arith::avx2::FLOAT_LIMIT;

    let Some(avx2) = avx2_or_skip() else { return };
    let mut rng = Rng::with_seed(12);
    let random = (0..200_000).map(|_| rng.u64(ROUGH << 10..FLOAT_LIMIT) >> rng.u32(..10));
    // Many twos in n - 1 or n + 1 make the longest tails.
    let tails = (10..41).flat_map(|s| (1..256).flat_map(move |d| [(d << s) - 1, (d << s) + 1]));
    let ns = (ROUGH..200_000)
        .chain(FLOAT_LIMIT - 100_000..FLOAT_LIMIT)
        .chain(random)
        .chain(tails);
    let ns: Vec<u64> = ns
        .filter(|n| [2, 3, 5, 7].iter().all(|p| n % p != 0))
        .collect();
    for &ns in ns.as_chunks().0 {
        assert_eq!(
            avx2.passes_base_two(ns),
            passes_each::<BaseTwo, 32>(ns),
            "{ns:?}"
        );
    }
    for &ns in ns.as_chunks().0 {
        assert_eq!(
            avx2.passes_lucas(ns),
            passes_each::<Lucas, 16>(ns),
            "{ns:?}"
        );
    }
}

#[test]
fn lucas_parameter_is_the_least() {
    for n in primes_from(ROUGH).take(1000) {
        let is_square = |a| (1..=n / 2).any(|x| x * x % n == a % n);
        assert_eq!(
            lucas_parameter(n),
            (3..).find(|p| !is_square(p * p - 4)),
            "{n}"
        );
    }
}

#[test]
fn rho_splits_every_kind_of_composite() {
    let mut rng = Rng::with_seed(9);
    let small = (9..20_000).step_by(2).filter(|&n| !plain::is_prime(n));
    let large = (10..=32).flat_map(|bits| {
        let (p, q) = (random_prime(&mut rng, bits), random_prime(&mut rng, bits));
        [Some(p * q), Some(p * p), p.checked_pow(3)]
    });
    for n in small.chain(large.flatten()).chain([352_523 * 352_817]) {
        assert!(
            is_proper_factor(rho::find_factor(Modulus::new(n)), n),
            "{n}"
        );
    }
}

#[test]
fn curves_split_without_the_fallback() {
    let mut rng = Rng::with_seed(10);
    for bits in (18..=32).cycle().take(600) {
        let n = random_prime(&mut rng, bits) * random_prime(&mut rng, bits - 1);
        assert!(
            ecm::find_factor(Modulus::new(n)).is_some_and(|d| is_proper_factor(d, n)),
            "{n}"
        );
    }
    // Two in five such primes give one of these curves an order within the bounds. Wrong curves or
    // a wrong second stage would still find a factor in the end, but at once far less often.
    let large = random_prime(&mut rng, 42);
    let mut product = || Modulus::new(large * random_prime(&mut rng, 21));
    let at_once = (0..1000).filter_map(|_| ecm::try_once(product())).count();
    assert!(at_once > 400, "{at_once}");
}

#[cfg(target_arch = "x86_64")]
#[test]
fn floating_point_curves_succeed_where_their_twins_do() {
    let Some(avx2) = avx2_or_skip() else { return };
    let mut rng = Rng::with_seed(14);
    let mut found = [0, 0];
    for _ in 0..500 {
        let modulus = Modulus::new(random_prime(&mut rng, 24) * random_prime(&mut rng, 24));
        let twins = [6, 8, 10, 12].map(|sigma| ecm::try_pair(modulus, sigma, 0));
        let divisor = ecm::try_eight(avx2, modulus, 6, 0);
        assert_eq!(divisor.is_some(), twins != [None; 4], "{}", modulus.n);
        assert!(divisor.is_none_or(|divisor| is_proper_factor(divisor, modulus.n)));
        found[usize::from(divisor.is_some())] += 1;
    }
    assert!(found.iter().all(|&count| count > 50), "{found:?}");
}

#[test]
fn primorial_holds_every_prime_up_to_the_cube_root() {
    assert!(LARGEST_CUBE_ROOT.checked_pow(3).is_some());
    assert!((LARGEST_CUBE_ROOT + 1).checked_pow(3).is_none());
    let primorial = Primorial::new().unwrap();
    let primes: Vec<u64> = primes_from(UNTRIED)
        .take_while(|&p| p <= LARGEST_CUBE_ROOT)
        .collect();
    assert_eq!(1 + ROWS.len() * ROW + primes.len(), PRIMES);
    // The product of three neighbours has the first of them just under its cube root.
    let moduli: Vec<Modulus> = primes
        .windows(3)
        .map(|three| Modulus::new(three.iter().product()))
        .collect();
    for (modulus, &least) in moduli.iter().zip(&primes).step_by(41) {
        let divisors = primorial.gcds::<1>(&[*modulus]);
        assert!(divisors[0].is_multiple_of(least), "{}", modulus.n);
        assert_eq!(primorial.portable_gcds::<1>(&[*modulus]), divisors);
    }
    // The members of a group lie three apart, so that they share no factor.
    for start in 0..3 {
        let apart: Vec<_> = moduli.iter().zip(&primes).skip(start).step_by(3).collect();
        for group in apart.chunks(GROUP) {
            let moduli: Vec<Modulus> = group.iter().map(|&(&modulus, _)| modulus).collect();
            for (divisor, (modulus, least)) in primorial.gcds::<GROUP>(&moduli).iter().zip(group) {
                assert!(divisor.is_multiple_of(**least), "{}", modulus.n);
            }
        }
    }
    for &last in &primes[primes.len() - 2..] {
        assert!(primorial.gcds::<1>(&[Modulus::new(last.pow(3))])[0] > 1);
    }
}

#[test]
fn primorial_splits_all_but_semiprimes() {
    let mut rng = Rng::with_seed(11);
    let primorial = Primorial::new().unwrap();
    for bits in (51..=64).cycle().take(700) {
        let least_bits = rng.u32(17..=bits / 3);
        let other_bits = (bits - least_bits) / 2;
        let triple = [least_bits, other_bits, other_bits].map(|b| random_prime(&mut rng, b));
        let n = triple.iter().product();
        assert!(n >= HARD);
        assert!(
            split_by_primorial(n, &primorial).is_some_and(|d| is_proper_factor(d, n)),
            "{n}"
        );
        let n = random_prime(&mut rng, bits / 2) * random_prime(&mut rng, bits / 2);
        assert!(
            split_by_primorial(n, &primorial).is_none_or(|d| is_proper_factor(d, n)),
            "{n}"
        );
    }
}
