//! The plan for a game that gives a [`Formula`], or that a table of single heaps settles.

use std::sync::Arc;

use super::plan::{Options, Plan, function_of};
use super::quotient;
use super::request::{GIVE_UP_TO, MOST_BYTES, check_size};
use super::table::{MOST_HEAPS, Table, Wanted};
use crate::error::error;
use crate::lang::emit::{Emitter, Flow};
use crate::lang::loops::Loops;
use crate::lang::tree::{Expr, Function};
use crate::model::call::{Call, Play};
use crate::model::formula::{Amounts, Formula};
use crate::search::Solver;

/// The expression of one of a formula's texts, with its values in place. `reach` is as in [`Formula::options`].
fn parse(emitter: &mut Emitter, formula: &Formula, text: &str, reach: u64) -> Flow<Expr> {
    let (mut expr, _) = emitter.parsed(text, &[])?;
    expr.replace_free(&mut Vec::new(), &mut |name| {
        let value = formula.values.iter().find(|(known, _)| **known == **name);
        value
            .map(|(_, value)| value.clone())
            .or((&**name == "reach").then_some(Expr::Int(reach.into())))
    });
    // A number of a set takes a few bytes at least, so this saves the work on one that is far too long.
    check_size(expr.extent().nodes.saturating_sub(MOST_BYTES / 6) * 6)?;
    Ok(expr)
}

fn function(emitter: &mut Emitter, formula: &Formula, text: &str) -> Flow<Arc<Function>> {
    Ok(function_of(
        formula.arguments,
        parse(emitter, formula, text, 0)?,
    ))
}

pub(super) fn is_closed(formula: &Formula) -> bool {
    formula.wins.is_some() || formula.grundy.is_some()
}

/// Which of the public functions the source will have.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    pub table: Wanted,
    pub moves: bool,
    pub grundy: bool,
}

/// Fills in the plan. `game` is there unless the parameters come from the input. Gives whether the
/// source rests on the game's own proof.
pub(super) fn plan(
    emitter: &mut Emitter,
    plan: &mut Plan,
    formula: &Formula,
    game: Option<(&Solver, &Call)>,
    needs: Needs,
) -> Flow<bool> {
    formula
        .snippets
        .into_iter()
        .for_each(|snippets| emitter.use_snippets(snippets));
    let (mut reach, mut is_proved) = (MOST_HEAPS, true);
    plan.kind = "a formula".into();
    match (game, &formula.amounts) {
        _ if is_closed(formula) => closed_form(emitter, plan, formula, needs)?,
        (Some((solver, call)), amounts) => {
            let fitted = match needs.table.is_lone {
                true => None,
                false => quotient::of_game(solver, needs.table.up_to, call)?,
            };
            let (last, period) = if let Some(fitted) = fitted {
                fitted.write(emitter, plan, formula.longest_take)?;
                (fitted.last, fitted.period)
            } else {
                let amounts = amounts
                    .as_ref()
                    .map(|amounts| parse(emitter, formula, &amounts.list, 0));
                let (amounts, table) =
                    (amounts.transpose()?, Table::new(solver, needs.table, call)?);
                table.write(emitter, plan, amounts.as_ref())?;
                (table.last, table.period)
            };
            is_proved = period.is_some();
            plan.kind = match is_proved {
                true => "a table of one proved period".into(),
                false => format!("a table of the heaps up to {last}"),
            };
            // An amount past a period may still be the only one that wins.
            reach = if is_proved && amounts.is_some() {
                u64::MAX
            } else {
                last + 1
            };
        }
        (None, Some(amounts)) => table_of_each_case(emitter, plan, formula, amounts, needs.table)?,
        (None, None) => {
            let why = "an octal code from the input has no formula; put one code in the spec, as in octal:0.77";
            return Err(error!(Unsupported, "{why}").into());
        }
    }
    if let Some((condition, why)) = formula.limit {
        plan.limits.push((
            (*function(emitter, formula, condition)?).clone(),
            why.into(),
        ));
    }
    if let (Some(options), true) = (&formula.options, needs.moves) {
        plan.options = Some(Options {
            of: function_of(formula.arguments, Expr::Int(0)),
            loops: Loops::of(&parse(emitter, formula, options, reach)?),
        });
    }
    if let (Some(is_option), true) = (&formula.is_option, emitter.is_header) {
        plan.is_option = Some(parse(emitter, formula, is_option, reach)?);
    }
    Ok(is_proved)
}

fn closed_form(
    emitter: &mut Emitter,
    plan: &mut Plan,
    formula: &Formula,
    needs: Needs,
) -> Flow<()> {
    if let Some(wins) = &formula.wins {
        let wins = function(emitter, formula, wins)?;
        plan.wins = Some(if needs.moves {
            plan.shared(emitter, "is_won", wins)?
        } else {
            wins
        });
    }
    if let Some(grundy) = formula
        .grundy
        .as_ref()
        .filter(|_| plan.wins.is_none() || needs.grundy)
    {
        let (grundy, name) = (
            function(emitter, formula, grundy)?,
            if plan.width.is_some() {
                "heap_value"
            } else {
                "game_value"
            },
        );
        plan.value = Some(plan.shared(emitter, name, grundy)?);
    }
    Ok(())
}

/// Whether a program can list these amounts, when they come from its input.
pub(super) fn can_list(amounts: &Amounts, up_to: Option<u64>) -> bool {
    amounts.is_short || up_to.is_some_and(|last| last <= MOST_HEAPS)
}

/// For a set from the input, the program fills a table until it finds the period.
fn table_of_each_case(
    emitter: &mut Emitter,
    plan: &mut Plan,
    formula: &Formula,
    amounts: &Amounts,
    wanted: Wanted,
) -> Flow<()> {
    if !can_list(amounts, wanted.up_to) {
        return Err(error!(
            Unsupported,
            "a set with a range or a family beside its other amounts has no formula; {GIVE_UP_TO}, with N at most {MOST_HEAPS}"
        ).into());
    }
    let only_winners = if wanted.is_lone && plan.play == Play::Normal {
        "True"
    } else {
        "False"
    };
    // The list is as long whatever the heaps are, so that an empty one is always a slip.
    let listed = if amounts.is_short {
        u64::MAX
    } else {
        wanted.up_to.unwrap_or(0)
    };
    let text = format!(
        "fill_until_period((lambda last: sorted({}))({}), max(heaps) if heaps else 0, {only_winners})",
        amounts.list,
        listed.min(MOST_HEAPS)
    );
    plan.setup = Some(parse(emitter, formula, &text, 0)?);
    plan.value = Some(function(emitter, formula, "periodic_value(n)")?);
    plan.kind =
        format!("a table that it fills for each case until it repeats, or up to heap {MOST_HEAPS}");
    Ok(())
}
