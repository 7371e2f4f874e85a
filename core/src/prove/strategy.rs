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
        if let Ok(Term::Number(number)) = t.value(&term, &scope, covered)
            && t.faults.get() == NONE
        {
            numbers.push((term, number));
        }
    }

    let taken = ["x", "heap", "its_value"]
        .into_iter()
        .find(|name| main.arguments.iter().all(|other| **other != **name));
    let own = if let [only] = &main.arguments[..] {
        only
    } else {
        taken.unwrap_or("_")
    };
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
                let new = operator.map_or(term.clone(), |operator| {
                    Expr::name(own).binary(operator, term.clone())
                });
                return Ok(Some(match state.len() {
                    1 => format!("move to {new}"),
                    _ => {
                        format!("change any one number {own} to {new}, where that is a legal move")
                    }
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
    let wins = Vec::from_iter(
        (1..=MOST_TAKEN).map(|take| (take, change(0, d.subtract(heap, &Number::of(take))).0)),
    );
    let take = |&rest: &i128| {
        wins.iter()
            .find(|(_, wins)| !d.meet(d.and(won, d.is(remainder, rest)), !*wins))
            .map(|found| found.0)
    };
    let rests = d
        .values(remainder, won, MOST_REMAINDERS)
        .unwrap_or_default();
    let takes: Option<Vec<_>> = rests.iter().map(take).collect();
    d.check(0)?;
    Ok(takes.filter(|takes| !takes.is_empty()).map(|takes| {
        format!(
            "where {term} is {}, take {}, in that order",
            words::either(rests),
            words::either(takes)
        )
    }))
}
