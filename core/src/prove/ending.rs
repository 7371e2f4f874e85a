//! Shows that play ends, by measures of which each move changes the first that it changes at all
//! in the same direction. Then no state comes twice, and there are only so many.

use super::diagram::{Diagrams, NONE, Set};
use super::layout::NEXT;
use super::moves::Moves;
use super::number::Number;
use crate::error::{Result, error};
use crate::lang::tree::Function;
use crate::words;

/// A number that moves lower. For a quantity that they raise, it is the inverse.
pub(super) struct Measure {
    pub number: Number,
    name: String,
    verb: &'static str,
    /// The links along which it rises, and those along which it stays.
    rises: Set,
    stays: Set,
}

type Formula<'a> = Box<dyn Fn(&[Number]) -> Number + 'a>;

fn candidates<'a>(
    d: &'a Diagrams<'a>,
    main: &Function,
    length: usize,
) -> Vec<(String, Formula<'a>)> {
    let name = |index: usize| match (main.arguments.get(index), &main.rest) {
        (None, Some(rest)) => format!("{rest}[{}]", index - main.arguments.len()),
        (name, _) => name.map(ToString::to_string).unwrap_or_default(),
    };
    let zero = || Number::of(0);
    // The sum, with one number counted so many times.
    let sum_with = |special: usize, times: i128| -> Formula {
        Box::new(move |all| {
            let weighted =
                |(index, number)| d.times(number, if index == special { times } else { 1 });
            d.sum(all.iter().enumerate().map(weighted))
        })
    };
    let extreme = |pick: fn(&Diagrams<'a>, &Number, &Number) -> Number| -> Formula {
        Box::new(move |all| {
            all.iter()
                .cloned()
                .reduce(|a, b| pick(d, &a, &b))
                .unwrap_or_else(zero)
        })
    };
    let mut all: Vec<(String, Formula)> = Vec::new();
    if length > 1 || main.rest.is_some() {
        all.push(("the sum".into(), sum_with(0, 1)));
        all.push((
            "the length".into(),
            Box::new(|all| Number::of(all.len() as i128)),
        ));
    }
    for index in 0..length {
        all.push((
            name(index),
            Box::new(move |all| all.get(index).cloned().unwrap_or_else(zero)),
        ));
    }
    for index in (0..main.arguments.len()).filter(|_| length > 2) {
        all.push((
            format!("the sum without {}", name(index)),
            sum_with(index, 0),
        ));
    }
    all.push(("the largest number".into(), extreme(Diagrams::max)));
    all.push(("the smallest number".into(), extreme(Diagrams::min)));
    for index in (0..length).filter(|_| (2..=3).contains(&length)) {
        all.push((format!("the sum plus {}", name(index)), sum_with(index, 2)));
    }
    all
}

/// Measures that fall in lexicographic order on each link from the domain.
pub(super) fn measures<'a>(
    d: &'a Diagrams<'a>,
    main: &Function,
    moves: &Moves,
    domain: Set,
) -> Result<Vec<Measure>> {
    let candidates = candidates(d, main, moves.lengths.iter().copied().max().unwrap_or(0));
    let all_links = d.and(domain, moves.links);
    let (mut links, mut measures) = (all_links, Vec::new());
    'measures: while links != NONE {
        for verb in ["lowers", "raises"] {
            for (name, formula) in &candidates {
                d.check(0)?;
                let number = moves.by_length(d, |numbers, _| Ok(formula(numbers)))?;
                let number = if verb == "raises" {
                    number.inverted()
                } else {
                    number
                };
                let next = d.in_role(NEXT, &number);
                let rises = d.less(&number, &next);
                if d.meet(links, rises) {
                    continue;
                }
                let stays = d.equal(&number, &next);
                if d.meet(links, !stays) {
                    links = d.and(links, stays);
                    measures.push(Measure {
                        number,
                        name: name.clone(),
                        verb,
                        rises,
                        stays,
                    });
                    continue 'measures;
                }
            }
        }
        return Err(error!(
            Unsupported,
            "no simple measure shows that play ends"
        ));
    }
    // The first is often not needed, as with the sum of a heap and a turn.
    let narrow = |links, measure: &Measure| {
        (!d.meet(links, measure.rises)).then(|| d.and(links, measure.stays))
    };
    if measures.len() > 1 && measures[1..].iter().try_fold(all_links, narrow) == Some(NONE) {
        measures.remove(0);
    }
    Ok(measures)
}

/// Why play ends, as a clause.
pub(super) fn reason(measures: &[Measure], splits: bool) -> String {
    let lowers_all = measures.iter().all(|measure| measure.verb == "lowers");
    let words = measures
        .iter()
        .map(|measure| format!("{} {}", measure.verb, measure.name));
    match measures.len() {
        0 => "there is no move".into(),
        1 if splits && lowers_all => "each move leaves only smaller heaps".into(),
        3.. if lowers_all => format!(
            "each move lowers the first of these that it changes: {}",
            words::list(measures.iter().map(|measure| &measure.name))
        ),
        _ => format!(
            "each move {}",
            Vec::from_iter(words).join(", or keeps that and ")
        ),
    }
}
