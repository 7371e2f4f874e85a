//! Looks for the winning move as a simple rule, made of the formula's own terms, and proves it.

use super::claim::{Claim, function_like};
use super::diagram::{NONE, Set};
use super::layout::{NEXT, STATE, tracks};
use super::moves::Moves;
use super::number::Number;
use super::translate::{Term, Translator};
use crate::error::Result;
use crate::lang::integer::Operator;
use crate::lang::tree::Expr;
use crate::words;

/// The limits of a table of takes, by remainder.
const MOST_REMAINDERS: usize = 12;
const MOST_TAKEN: i128 = 24;

/// The words for a move that wins each covered position that is won and has a move.
pub(super) fn find(
    t: &Translator,
    claim: &Claim,
    moves: &Moves,
    covered: Set,
    value: &Number,
) -> Result<Option<String>> {
    let (d, main) = (t.d, &claim.program.main);
    if main.rest.is_some() || claim.program.start().is_some() {
        return Ok(None);
    }
    let state = d.numbers(STATE, main.arguments.len());
    let [surely, maybe] = moves.bounds[0];
    let winning = d.and(surely, d.is(&d.in_role(NEXT, value), 0));
    let won = d.exists(tracks([NEXT]), d.and(covered, !d.is(value, 0)), moves.links);
    // Where it wins to put this number at this index, and where that may be legal but not win.
    let change = |index: usize, new: Number| {
        let mut next = state.clone();
        next[index] = new;
        let [wins, is_legal] =
            [winning, maybe].map(|moves| d.exists(tracks([NEXT]), moves, d.holds(NEXT, &next)));
        (wins, d.and(is_legal, !wins))
    };

    let formula = function_like(main, claim.formula);
    let mut terms = vec![Expr::Int(0), Expr::Int(1)];
    let mut open = vec![&formula.body];
    while let Some(term) = open.pop() {
        if !term.is_condition()
            && !terms.contains(term)
            && term
                .free_names()
                .iter()
                .all(|name| main.arguments.contains(name))
        {
            terms.push(term.clone());
        }
        open.extend(term.parts());
    }
    let scope = t.bind(main, state.iter().cloned().map(Term::Number))?;
    let mut numbers = Vec::new();
    for term in terms {
        t.faults.set(NONE);
        match t.number(&term, &scope, covered) {
            Ok(number) if t.faults.get() == NONE => numbers.push((term, number)),
            Ok(_) => {}
            Err(error) => error.unless_out_of_reach()?,
        }
    }

    let own = ["x", "heap"]
        .into_iter()
        .find(|name| {
            !scope
                .iter()
                .chain(&t.parameters)
                .any(|(other, _)| **other == **name)
        })
        .unwrap_or("_");
    for operator in [None, Some(Operator::Subtract), Some(Operator::Xor)] {
        for (term, number) in &numbers {
            let (mut wins, mut slips) = (NONE, NONE);
            for (index, old) in state.iter().enumerate() {
                let new = match operator {
                    None => number.clone(),
                    Some(Operator::Subtract) => d.subtract(old, number),
                    _ => d.bitwise(old, number, |d, a, b| d.xor(a, b)),
                };
                let (win, slip) = change(index, new);
                (wins, slips) = (d.or(wins, win), d.or(slips, slip));
            }
            let is_found = !d.meet(won, d.or(!wins, slips));
            d.check(0)?;
            if is_found && won != NONE {
                let new = |own: &str| {
                    operator.map_or(term.clone(), |operator| {
                        Expr::name(own).binary(operator, term.clone())
                    })
                };
                return Ok(Some(match (&main.arguments[..], operator) {
                    ([_], None) => format!("move to {term}"),
                    ([_], Some(Operator::Subtract)) => format!("take {term}"),
                    ([only], _) => format!("move to {}", new(only)),
                    _ => format!(
                        "change one number {own} to {}, where that is a legal move",
                        new(own)
                    ),
                }));
            }
        }
    }

    let ([heap], Some((term, remainder))) = (
        &state[..],
        numbers
            .iter()
            .find(|(term, _)| matches!(term, Expr::Binary(Operator::Modulo, _))),
    ) else {
        return Ok(None);
    };
    // The remainders that are left, and for each take in turn those of them that it wins.
    let mut rests = d
        .values(remainder, won, MOST_REMAINDERS)
        .unwrap_or_default();
    let mut cases = Vec::new();
    for take in 1..=MOST_TAKEN {
        let wins = change(0, d.subtract(heap, &Number::of(take))).0;
        let is_won = |rest: &mut i128| !d.meet(d.and(won, d.is(remainder, *rest)), !wins);
        let own = Vec::from_iter(rests.extract_if(.., is_won));
        if !own.is_empty() {
            let subject = if cases.is_empty() {
                term.to_string()
            } else {
                "it".into()
            };
            cases.push(format!("{take} if {subject} is {}", words::either(own)));
        }
    }
    d.check(0)?;
    Ok((rests.is_empty() && !cases.is_empty()).then(|| format!("take {}", cases.join("; "))))
}
