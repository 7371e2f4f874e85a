//! Families of formulas that many games share, and that are too long for the enumeration to
//! reach or for a small table to pay for piece by piece.

use super::logic::Fit;
use crate::guess::formula::eval::Shape;
use crate::guess::formula::phrase::Phrase;

const MISERE_NIM_COST: u32 = 16;
const MOORE_NIM_COST: u32 = 20;
const BEATTY_COST: u32 = 26;
/// The largest constant step of Beatty pairs. A step of 1 is Wythoff's game.
const LARGEST_STEP: u64 = 8;

/// The members that could fit a table of this shape.
pub(super) fn candidates(shape: Shape) -> Vec<Fit> {
    let mut all = Vec::new();
    let mut add = |phrase, cost| all.push(Fit { phrase, cost });
    let parameters = (0..shape.leading)
        .flat_map(|index| [Phrase::Heap(index), Phrase::Heap(index).with("plus", 1)]);
    if !shape.grundy && shape.unnamed().is_none_or(|count| count > 1) {
        add(misere_nim(), MISERE_NIM_COST);
        (parameters.clone()).for_each(|modulus| add(moore_nim(modulus), MOORE_NIM_COST));
    }
    if !shape.grundy && shape.unnamed() == Some(2) {
        let steps = (1..=LARGEST_STEP).map(Phrase::Number).chain(parameters);
        steps.for_each(|step| add(beatty_pairs(shape.leading, step), BEATTY_COST));
    }
    all
}

/// Some binary column has a count of ones that is no multiple of the modulus (Moore 1910).
fn moore_nim(modulus: Phrase) -> Phrase {
    let columns = Phrase::call("column_sums", [Phrase::Heaps]);
    let residues = Phrase::Each([columns, Phrase::call("modulo", [Phrase::Item, modulus])].into());
    Phrase::call("total", [residues])
        .with("equals", 0)
        .negated()
}

fn misere_nim() -> Phrase {
    let of_heaps = |name| Phrase::call(name, [Phrase::Heaps]);
    let is_even = Phrase::call("is_odd", [of_heaps("total")]).negated();
    let wins_nim = of_heaps("nim_sum").with("equals", 0).negated();
    of_heaps("greatest")
        .with("is_less", 2)
        .choose(is_even, wins_nim)
}

/// The pairs that lose differ by `step * m`, and the smaller number is
/// `floor(m * (2 - step + sqrt(step * step + 4)) / 2)` (Fraenkel 1982).
fn beatty_pairs(first: usize, step: Phrase) -> Phrase {
    let both = |name, a: &Phrase, b: &Phrase| Phrase::call(name, [a.clone(), b.clone()]);
    let (a, b) = (Phrase::Heap(first), Phrase::Heap(first + 1));
    let gap = both("difference", &a, &b);
    if step == Phrase::Number(1) {
        let smaller = Phrase::call("times_phi", [gap]);
        return both("equals", &both("smaller", &a, &b), &smaller).negated();
    }
    let m = both("over", &gap, &step);
    let smaller = if step == Phrase::Number(2) {
        Phrase::call("times_root_2", [m])
    } else {
        let twice = both("times", &Phrase::Number(2), &m);
        let squares = both(
            "plus",
            &both("times", &gap, &gap),
            &both("times", &twice, &twice),
        );
        let sum = both("plus", &Phrase::call("square_root", [squares]), &twice);
        both("minus", &sum, &gap).with("over", 2)
    };
    let is_multiple = both("modulo", &gap, &step).with("equals", 0);
    Phrase::And(
        [
            is_multiple,
            both("equals", &both("smaller", &a, &b), &smaller),
        ]
        .into(),
    )
    .negated()
}
