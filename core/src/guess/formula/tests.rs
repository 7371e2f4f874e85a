//! The kernels agree with the language's evaluator, on every operation and every kind of phrase.

use super::eval::{Formula, Scope, Shape};
use super::names::Names;
use super::operation::{CONDITION, Eval, NO_VALUE, ROWS, cell};
use super::phrase::Phrase;
use super::sequence::Sequence;
use super::translation::translate;
use super::vocabulary::OPERATIONS;
use super::wording::wording;
use crate::budget::meter::Meter;
use crate::lang::eval::Evaluator;
use crate::lang::parse;

fn positions() -> Vec<Vec<u64>> {
    let mut random = fastrand::Rng::with_seed(14);
    // A square, a pseudoprime to many bases, two 32-bit primes, a prime and a Fibonacci number.
    let hard = [
        101 * 101,
        1_299_709,
        3_825_123_056_546_413_051,
        4_294_967_291 * 4_294_967_279,
        u64::MAX - 58,
        12_200_160_415_121_876_738,
    ];
    let edges = [
        0,
        1,
        2,
        3,
        4,
        9,
        64,
        1 << 40,
        1 << 63,
        u64::MAX - 1,
        u64::MAX,
    ];
    let mut all: Vec<_> = (0..70).chain(hard).map(|n| vec![n]).collect();
    all.extend(edges.iter().flat_map(|&a| edges.map(|b| vec![a, b])));
    all.extend(edges.map(|n| vec![n]));
    all.extend((0..200).map(|_| {
        let most = [2, 5, 1000][random.usize(..3)];
        (0..random.u8(..8)).map(|_| random.u64(..=most)).collect()
    }));
    all
}

fn formula(heaps: Option<usize>, body: Phrase) -> Formula {
    Formula {
        shape: Shape {
            grundy: !body.is_condition(),
            heaps,
            leading: 0,
        },
        body,
        exceptions: Vec::new(),
    }
}

fn formulas() -> Vec<Formula> {
    let (a, b) = (Phrase::Heap(0), Phrase::Heap(1));
    let mut all = Vec::new();
    for operation in OPERATIONS {
        let term = Phrase::Apply(
            operation,
            match operation.eval {
                Eval::Unary(_) => vec![a.clone()],
                Eval::Binary(_) => vec![a.clone(), b.clone()],
                Eval::View(_) | Eval::Fold(_) => vec![Phrase::Heaps],
                Eval::Lookup(_) => vec![Phrase::Heaps, a.clone()],
            },
        );
        let bodies = match operation.eval {
            Eval::View(_) => vec![
                Phrase::call("length", [term.clone()]),
                Phrase::call("item", [term, a.clone()]),
            ],
            _ if operation.has(CONDITION) => vec![term.clone(), term.negated()],
            _ => vec![term],
        };
        all.extend(bodies.into_iter().map(|body| formula(None, body)));
    }
    let odd = Phrase::call("is_odd", [a.clone()]);
    let xor = Phrase::call("bit_xor", [a.clone(), b.clone()]);
    let ratio = Phrase::call("over", [a.clone(), b.clone()]);
    let guarded = Phrase::Or([b.clone().with("equals", 0), ratio.with("is_less", 2)].into());
    let nested = Phrase::And([odd.clone(), guarded].into());
    let pairs = [
        nested
            .clone()
            .choose(xor.clone().with("modulo", 3), Phrase::Number(u64::MAX)),
        nested.negated(),
        xor.clone().with("equals", 1).negated(),
        Phrase::call("contains", [Phrase::Numbers(vec![0, 3]), xor]).negated(),
    ];
    all.extend(pairs.map(|body| formula(Some(2), body)));
    let term = Phrase::call("modulo", [Phrase::Item, a.clone().with("plus", 1)]);
    let each = Phrase::Each([Phrase::Heaps, term].into());
    all.push(Formula {
        exceptions: vec![(vec![], 7), (vec![1], 8)],
        ..formula(None, Phrase::call("nim_sum", [each]))
    });
    for (lag, factor, adds_previous, offset, divisor) in [
        (2, 18, false, -17, 1),
        (1, 3, false, 2, 2),
        (3, 1, true, 0, 1),
    ] {
        let sequence = Sequence {
            start: vec![2, 3, 10],
            lag,
            factor,
            adds_previous,
            offset,
            divisor,
        };
        let terms = Phrase::Sequence(sequence.into(), a.clone().into());
        all.push(formula(Some(1), Phrase::call("length", [terms])));
    }
    let (half, third) = (a.clone().with("over", 2), a.clone().with("over", 3));
    for (grundy, odd_rule, even_rule) in [
        (true, Phrase::Recur(half.clone().into()), half.clone()),
        (
            true,
            Phrase::Recur(third.clone().into()).with("plus", 2),
            Phrase::Recur(half.into()),
        ),
        (
            false,
            Phrase::Number(1),
            Phrase::Recur(third.into()).negated(),
        ),
    ] {
        let mut recurrence = formula(Some(1), odd.clone().choose(odd_rule, even_rule));
        recurrence.shape.grundy = grundy;
        recurrence.exceptions = vec![(vec![0], 1), (vec![5], 0)];
        all.push(recurrence);
    }
    let twice = Phrase::call("times", [Phrase::Number(2), a.clone()]);
    let product_is_odd = Phrase::call("is_odd", [Phrase::call("times", [a.clone(), b])]);
    all.extend(
        [product_is_odd.clone(), product_is_odd.negated()].map(|body| formula(Some(2), body)),
    );
    let powers = [(a.clone(), 2), (a, 4), (twice, 4)].map(|(n, base)| n.with("is_power", base));
    all.extend(powers.map(|body| formula(Some(1), body)));
    let of_three = |name| Phrase::call(name, [Phrase::Heaps]).with("is_less", 9);
    all.extend(
        ["total", "nim_sum", "least", "median"].map(|name| formula(Some(3), of_three(name))),
    );
    all.push(formula(Some(3), Phrase::Number(7)));
    all
}

#[test]
fn a_printed_formula_has_the_value_that_its_kernels_give() {
    for formula in formulas() {
        let names = Names::of_shape(formula.shape);
        let source = translate(&formula, &names, false).unwrap().to_string();
        let function = names.function("f", parse::expression(&source, &[]).unwrap());
        let (meter, mut compared) = (Meter::new(1, None, None), 0);
        for position in positions()
            .iter()
            .filter(|position| function.takes(position.len()))
        {
            if let Some(answer) = formula.answer(position) {
                let value = Evaluator::new(&[], &meter).call_on(&function, position);
                assert_eq!(
                    value.map(|value| value.as_int()),
                    Ok(Some(answer as _)),
                    "{source} at {position:?}"
                );
                compared += 1;
            }
        }
        assert!(compared >= 20, "{source}");
    }
}

#[test]
fn columns_agree_with_single_numbers() {
    let mut pairs = positions();
    pairs.retain(|pair| pair.len() == 2 && !pair.contains(&NO_VALUE));
    let pair = |row: usize| &pairs[row % pairs.len()];
    let [first, second] = [0, 1].map(|side| std::array::from_fn(|row| pair(row)[side]));
    for operation in OPERATIONS {
        if let Eval::Unary(kernel) | Eval::Binary(kernel) = &operation.eval {
            let mut column = [0; ROWS];
            (kernel.column)(&first, &second, &mut column);
            let term = formula(
                Some(2),
                Phrase::Apply(operation, vec![Phrase::Heap(0), Phrase::Heap(1)]),
            );
            let value = |row| cell(Scope::of(pair(row), term.shape).number(&term.body));
            assert_eq!(column, std::array::from_fn(value), "{operation:?}");
        }
    }
}

#[test]
fn no_two_formulas_read_alike() {
    let text = |formula: &Formula| wording(formula, &Names::of_shape(formula.shape));
    let mut texts = Vec::from_iter(formulas().iter().map(text));
    texts.sort();
    for pair in texts.windows(2) {
        assert_ne!(pair[0], pair[1]);
    }
    assert!(
        texts
            .iter()
            .all(|text| text.is_ascii() && !text.contains(['{', '\\']))
    );
}
