//! Shows that a formula of one heap repeats, for a game whose period is proved in another way.

use super::claim::Failure;
use super::diagram::{Diagrams, NONE};
use super::layout::STATE;
use super::number::Number;
use super::translate::{Term, Translator};
use crate::budget::cost::prove as cost;
use crate::budget::meter::Meter;
use crate::error::Result;
use crate::lang::tree::{Expr, Function, Name};

/// Gives nothing if from `first` on, each heap has the same value as the one `period` further.
/// `values` defines the parameters.
pub(crate) fn repeats(
    formula: &Function,
    values: &[(Name, Expr)],
    first: u64,
    period: u64,
    meter: &Meter,
) -> Result<Option<Failure>> {
    let check = || {
        let d = &Diagrams::new(&[], cost::PERIOD, meter)?;
        let t = Translator::new(d, Vec::new(), values)?;
        let heap = d.numbers(STATE, 1).remove(0);
        let pair = [heap.clone(), d.add(&heap, &Number::of(period.into()))];
        let path = d.and(
            !d.less(&heap, &Number::of(first.into())),
            !d.is_wider(&pair, 64),
        );
        let [early, late] =
            pair.map(|heap| t.number(&formula.body, &t.bind(formula, [Term::Number(heap)])?, path));
        t.fail(path, !d.equal(&early?, &late?));
        let failing = t.faults.get();
        let least = d.least(&heap, failing).0.constant().unwrap_or(0) as u64;
        d.check(0)?;
        Ok((failing != NONE).then(|| Failure {
            suspects: vec![vec![least], vec![least + period]],
            ..Failure::new(format_args!(
                "the formula may not repeat after heap {least}"
            ))
        }))
    };
    check().or_else(|error| Failure::of_error(error).map(Some))
}
