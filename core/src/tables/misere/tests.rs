//! Quotients beside published ones and the brute force, and the verifier's refusals.

use std::sync::Arc;

use foldhash::HashMap;

use super::Quotients;
use super::verifier::{Verdict, Verifier};
use crate::budget::meter::Meter;
use crate::model::quotient::{Element, IDENTITY, Monoid, Quotient};
use crate::tables::octal::Code;

fn code(text: &str) -> Code {
    let digits = text
        .bytes()
        .filter(u8::is_ascii_digit)
        .map(|digit| digit - b'0');
    Code::new(&Vec::from_iter(digits)).unwrap()
}

fn quotient(code: &Code, heap: u64) -> Arc<Quotient> {
    let meter = Meter::new(1, None, None);
    let reach = Quotients::default().reach(code, heap, meter.quotient_share(), &meter);
    reach.unwrap()
}

/// The order of the monoid, and the number of lost elements.
fn sizes(quotient: &Quotient) -> (usize, usize) {
    let lost = quotient.monoid.is_lost.iter().filter(|&&is_lost| is_lost);
    (quotient.monoid.order(), lost.count())
}

/// These figures agree with Siegel's MisereSolver.
#[test]
fn known_quotients_have_their_sizes_and_periods() {
    for (text, expected, period) in [
        ("0.123", (20, 5), (5, 5)),
        ("0.77", (40, 9), (12, 71)),
        ("0.15", (42, 12), (10, 66)),
        ("0.046", (40, 9), (36, 214)),
        ("0.644", (172, 7), (442, 3256)),
    ] {
        let quotient = quotient(&code(text), u64::MAX);
        let found = quotient.period.unwrap();
        assert_eq!(sizes(&quotient), expected, "{text}");
        assert_eq!((found.period(), found.preperiod()), period, "{text}");
    }
    let orders = [24, 26, 30].map(|heap| sizes(&quotient(&code("0.07"), heap)).0);
    assert_eq!(orders, [24, 144, 360]);
    assert_eq!(sizes(&quotient(&code("0.07"), 33)), (638, 109));
    assert_eq!(sizes(&quotient(&Code::grundys_game(), 28)).0, 48);
}

#[test]
fn the_verifier_rejects_every_change_of_one_entry() {
    let meter = Meter::new(1000, None, None);
    let mut random = fastrand::Rng::with_seed(1);
    for (code, heap) in [
        (code("0.123"), 20),
        (code("0.77"), 40),
        (Code::grundys_game(), 28),
    ] {
        let right = quotient(&code, heap);
        let (order, Monoid { products, is_lost }) = (right.monoid.order(), &*right.monoid);
        let accepts = |products: &[Element], is_lost: &[bool], elements: &[Element]| {
            let (products, is_lost) = (products.to_vec(), is_lost.to_vec());
            let monoid = Arc::new(Monoid { products, is_lost });
            let verdict = Verifier::verify(&code, &monoid, elements, &meter).unwrap();
            matches!(verdict, Verdict::Proved(_))
        };
        assert!(accepts(products, is_lost, &right.elements));
        let other = |x: Element, shift: usize| ((usize::from(x) + shift) % order) as Element;

        for x in 0..order {
            let mut changed = is_lost.clone();
            changed[x] ^= true;
            assert!(!accepts(products, &changed, &right.elements), "winner {x}");
        }
        for (heap, shift) in
            (0..right.elements.len()).flat_map(|heap| (1..order).map(move |shift| (heap, shift)))
        {
            let mut changed = right.elements.clone();
            changed[heap] = other(changed[heap], shift);
            assert!(!accepts(products, is_lost, &changed), "heap {heap}");
        }
        for (x, y) in (0..order).flat_map(|x| (0..order).map(move |y| (x, y))) {
            let mut changed = products.clone();
            changed[x * order + y] = other(changed[x * order + y], random.usize(1..order));
            assert!(
                !accepts(&changed, is_lost, &right.elements),
                "{x} times {y}"
            );
            changed[y * order + x] = changed[x * order + y];
            assert!(!accepts(&changed, is_lost, &right.elements), "{x} and {y}");
        }
    }
}

#[test]
fn the_reach_does_not_depend_on_earlier_queries() {
    const WORK: u64 = 20_000_000;
    let (code, meter) = (code("4.7"), Meter::new(1, None, None));
    let at_once = Quotients::default()
        .reach(&code, u64::MAX, WORK, &meter)
        .unwrap();
    let quotients = Quotients::default();
    for heap in 0..40 {
        quotients
            .reach(&code, heap, WORK * heap / 40, &meter)
            .unwrap();
    }
    let by_steps = quotients.reach(&code, u64::MAX, WORK, &meter).unwrap();
    assert!(at_once.period.is_none() && at_once.last_heap() > 8);
    assert_eq!(by_steps.elements, at_once.elements);

    let done = meter.done();
    quotients.reach(&code, u64::MAX, WORK, &meter).unwrap();
    assert_eq!(meter.done(), done, "a failure is not repeated");
}

/// Misere winners from the rules alone. A position is its heaps above 0, in ascending order.
struct BruteForce {
    options: Box<dyn Fn(u64) -> Vec<Vec<u64>>>,
    known: HashMap<Vec<u64>, bool>,
}

impl BruteForce {
    fn new(options: impl Fn(u64) -> Vec<Vec<u64>> + 'static) -> Self {
        let (options, known) = (Box::new(options), HashMap::default());
        Self { options, known }
    }

    fn octal(text: &str) -> Self {
        let digits = Vec::from_iter(text.chars().filter_map(|digit| digit.to_digit(8)));
        Self::new(move |heap| {
            let mut options = Vec::new();
            for (take, digit) in (0..=heap).zip(&digits) {
                let rest = heap - take;
                options.extend((digit & 1 != 0 && rest == 0).then(Vec::new));
                options.extend((digit & 2 != 0 && rest > 0).then(|| vec![rest]));
                options.extend(
                    (1..=rest / 2)
                        .filter(|_| digit & 4 != 0)
                        .map(|a| vec![a, rest - a]),
                );
            }
            options
        })
    }

    fn first_wins(&mut self, position: &[u64]) -> bool {
        if let Some(&known) = self.known.get(position) {
            return known;
        }
        let mut nexts = Vec::new();
        for (index, &heap) in position.iter().enumerate() {
            for parts in (self.options)(heap) {
                let mut next = [&position[..index], &parts, &position[index + 1..]].concat();
                next.sort_unstable();
                nexts.push(next);
            }
        }
        let first_wins = nexts.is_empty() || nexts.iter().any(|next| !self.first_wins(next));
        self.known.insert(position.to_vec(), first_wins);
        first_wins
    }

    /// Checks `position`, and each that adds covered heaps with up to `stones` in all.
    fn check(&mut self, name: &str, quotient: &Quotient, position: &mut Vec<u64>, stones: u64) {
        let is_lost = quotient.is_lost(IDENTITY, position);
        assert_eq!(
            is_lost,
            !self.first_wins(position),
            "{name} at {position:?}"
        );
        for heap in
            (position.last().map_or(1, |&last| last)..=stones).filter(|&heap| quotient.covers(heap))
        {
            position.push(heap);
            self.check(name, quotient, position, stones - heap);
            position.pop();
        }
    }
}

#[test]
fn every_short_code_agrees_with_the_brute_force_and_220_are_solved_quickly() {
    let texts = (1..512).map(|code| format!("0.{code:03o}"));
    let mut solved = 0;
    for text in texts.chain((0..64).map(|code| format!("4.{code:02o}"))) {
        let meter = Meter::new(1, None, None);
        let quotient = Quotients::default()
            .reach(&code(&text), u64::MAX, 8_000_000, &meter)
            .unwrap();
        BruteForce::octal(&text).check(&text, &quotient, &mut Vec::new(), 15);
        solved += u32::from(quotient.period.is_some());
    }
    assert!(solved >= 220, "{solved}");
}

#[test]
fn large_quotients_agree_with_the_brute_force() {
    for (text, heap, stones) in [
        ("0.77", u64::MAX, 30),
        ("0.07", 30, 36),
        ("0.123", u64::MAX, 32),
        ("4.7", 20, 26),
    ] {
        let quotient = quotient(&code(text), heap);
        assert!(quotient.covers(heap));
        BruteForce::octal(text).check(text, &quotient, &mut Vec::new(), stones);
    }
    let splits = |heap: u64| (1..heap.div_ceil(2)).map(|a| vec![a, heap - a]).collect();
    let quotient = quotient(&Code::grundys_game(), 28);
    BruteForce::new(splits).check("Grundy's game", &quotient, &mut Vec::new(), 32);
}

/// The period is proved from a table that is verified; here the verifier goes on past it.
#[test]
fn a_proved_period_passes_verification_further_on() {
    let (mut random, meter, mut solved) =
        (fastrand::Rng::with_seed(2), Meter::new(1, None, None), 0);
    for _ in 0..300 {
        let text = format!(
            "{}.{:05o}",
            random.choice([0, 0, 4]).unwrap(),
            random.u32(1..1 << 15)
        );
        let code = code(&text);
        let quotient = Quotients::default()
            .reach(&code, u64::MAX, 1_000_000, &meter)
            .unwrap();
        if quotient.period.is_some() {
            let elements =
                Vec::from_iter((0..3 * quotient.last_heap()).map(|heap| quotient.element(heap)));
            let verdict = Verifier::verify(&code, &quotient.monoid, &elements, &meter).unwrap();
            assert!(matches!(verdict, Verdict::Proved(_)), "{text}");
            solved += 1;
        }
    }
    assert!(solved >= 10, "{solved}");
}
