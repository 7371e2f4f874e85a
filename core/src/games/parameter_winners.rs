//! Winners for a task whose parameters change in every case, without the cost of making a game.

use smallvec::SmallVec;

use super::moore::{self, Moore};
use super::spec::{Values, value};
use super::subtraction::{ClosedForm, formula};
use super::written::Template;
use crate::budget::meter::Meter;
use crate::lang::eval::{Evaluator, Scope};
use crate::lang::tree::Name;
use crate::lang::value::Value;
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula, Items, Number, Takes};
use crate::model::rule::Rule;
use crate::search::sum;

/// Games that have one closed form for all values of their parameters.
#[derive(Clone, Copy)]
pub(crate) enum ClosedFamily {
    OneTwoK { k: Number },
    Interval { least: Number, most: Number },
    Powers { base: Number },
    Moore { k: Number },
}

impl ClosedFamily {
    pub(crate) fn of_subtraction(set: &[Takes]) -> Option<Self> {
        let range = |least, most| Takes::Range(Number::Fixed(least), Number::Fixed(most));
        match *set {
            [Takes::Range(least, most)] => Some(Self::Interval { least, most }),
            [Takes::Powers(base)] => Some(Self::Powers { base }),
            [ref small @ .., Takes::Range(k, same)]
                if k == same && (small == [range(1, 2)] || small == [range(1, 1), range(2, 2)]) =>
            {
                Some(Self::OneTwoK { k })
            }
            _ => None,
        }
    }

    /// The closed form of a text rule that is a subtraction game. A rule with clauses that give
    /// values has none here, since those may be costly, and a game evaluates them only once.
    pub(crate) fn of_rule(template: &Template) -> Option<Self> {
        let amounts = template
            .amounts
            .as_ref()
            .filter(|_| template.program.values.is_empty())?;
        Self::of_subtraction(&amounts.parts)
    }

    /// The winner under the rule whose closed form this is. None if the parameters or a heap are
    /// unusual in any way, such as an amount of 0: the rule's game then answers, or says why not.
    pub(crate) fn first_wins_by_rule(
        self,
        template: &Template,
        parameters: &[(Name, Value)],
        heaps: &[u64],
        meter: &Meter,
    ) -> Option<bool> {
        let evaluator = Evaluator::new(parameters, meter);
        let amount = |expr| {
            let amount = evaluator.int(expr, &Scope::default()).ok()?;
            u64::try_from(amount).is_ok().then_some(amount)
        };
        let amounts = template.amounts.as_ref()?.values.iter().map(amount);
        let amounts = amounts.collect::<Option<SmallVec<[_; 2]>>>()?;
        if let Some(valid) = template.program.valid() {
            for &heap in heaps {
                evaluator
                    .call_on(valid, &[heap])
                    .ok()
                    .filter(Value::is_true)?;
            }
        }
        self.first_wins(
            &|index| &amounts[index..=index],
            heaps,
            template.options.play,
        )
    }

    pub(crate) fn formula(self, items: &Items, demand: Demand) -> Formula {
        match self {
            Self::OneTwoK { k } => formula::one_two_k(k.expr(items)),
            Self::Interval { least, most } => {
                formula::interval(least.expr(items), most.expr(items))
            }
            Self::Powers { base } => formula::powers(base.expr(items)),
            Self::Moore { k } => moore::formula(&k.expr(items), demand),
        }
    }

    /// What a text rule that is a subtraction game gives to be exported, in terms of its parameters.
    pub(crate) fn formula_of_rule(template: &Template, demand: Demand) -> Option<Formula> {
        let amounts = template.amounts.as_ref()?;
        let items = |index: usize| amounts.values[index].clone();
        Some(match Self::of_subtraction(&amounts.parts) {
            Some(form) => form.formula(&items, demand),
            None => formula::of_set(&amounts.parts, &items),
        })
    }

    /// None if the values make no game. That does not depend on the heaps.
    #[inline]
    pub(crate) fn first_wins(self, values: &Values, heaps: &[u64], play: Play) -> Option<bool> {
        let form = match self {
            Self::OneTwoK { k } => match value(k, values) {
                0 => return None,
                k => ClosedForm::OneTwoK { k },
            },
            Self::Interval { least, most } => match (value(least, values), value(most, values)) {
                (least, most) if least == 0 || least > most => return None,
                (least, most) => ClosedForm::Interval { least, most },
            },
            Self::Powers { base } => match value(base, values) {
                0 | 1 => return None,
                base if base % 2 == 1 => ClosedForm::Modular { modulus: 2 },
                base => ClosedForm::Powers { base },
            },
            Self::Moore { k } => {
                let meter = Meter::new(1, None, None);
                let game = Moore::new(value(k, values)).ok()?;
                return game.first_wins(heaps, &Call { play, meter }).ok()?;
            }
        };
        let grundy_values = heaps.iter().map(|&heap| form.grundy(heap));
        Some(sum::first_wins_by_values(grundy_values, play))
    }
}
