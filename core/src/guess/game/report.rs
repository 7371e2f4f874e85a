//! What is known about the formula of a game: where it holds, how it was tested, and its proof.

use super::learner::Learner;
use super::subject::{Source, Subject};
use crate::error::Result;
use crate::guess::domain::{Domain, Limit};
use crate::guess::formula::eval::Formula;
use crate::guess::formula::names::Names;
use crate::lang::program::Program;
use crate::prove::Attempt;

pub(in crate::guess) struct Report {
    /// The game, whose `valid` says where the formula may be asked.
    pub program: Program,
    pub is_written: bool,
    /// The formula as the user sees it. A conjecture leaves out exceptions that cannot be asked about.
    pub shown: Formula,
    pub names: Names,
    pub domain: Domain,
    pub is_sum: bool,
    pub covers_options: bool,
    pub proved: bool,
    pub checked: u64,
    /// The lines that follow the formula.
    pub evidence: String,
}

impl Report {
    /// `whole` is the game that the proof is about. The learner's may be narrower, as `remarks` say.
    pub(super) fn new(
        learner: &Learner,
        whole: &Subject,
        formula: &Formula,
        proof: Option<Attempt>,
        covers_options: bool,
        remarks: &[String],
    ) -> Result<Self> {
        let (proved, holds_in_play) = match &proof {
            Some(Attempt::Proved(theorem)) => (theorem.is_complete(), theorem.holds_in_play()),
            _ => (false, true),
        };
        let subject = if proved { whole } else { &learner.subject };
        let is_sum = learner.grundy && subject.has_parts();
        let domain = domain(subject, is_sum);
        let mut shown = Formula {
            exceptions: Vec::new(),
            ..formula.clone()
        };
        for exception in &formula.exceptions {
            if proved || subject.is_valid(&exception.0)? {
                shown.exceptions.push(exception.clone());
            }
        }
        // A whole proof says itself what it is about.
        let mut lines = Vec::new();
        if !proved {
            let valid = subject.program.valid();
            lines.extend(
                valid.map(|valid| format!("It is about the positions with `{}`.", valid.body)),
            );
            lines.extend_from_slice(remarks);
            lines.extend(domain.wording().lines().map(String::from));
            lines.extend(
                is_sum.then(|| "The value of several games is the XOR of their values.".into()),
            );
            lines.push(coverage(learner));
        }
        lines.push(match proof {
            Some(Attempt::Proved(theorem)) if proved => theorem.text().into(),
            Some(Attempt::Proved(theorem)) => {
                format!("{}\nFor other lengths it is a conjecture.", theorem.text())
            }
            Some(Attempt::Failed(failure)) => format!("It is not proved: {}.", failure.obstacle),
            None if subject.source == Source::Callback => {
                "It is not proved: the prover needs the rule as text.".into()
            }
            None => "It is not proved here: explain gives what the catalogue proves.".into(),
        });
        Ok(Self {
            program: subject.program.clone(),
            is_written: subject.source == Source::Text,
            names: subject.names.clone(),
            covers_options: covers_options && (holds_in_play || !proved),
            checked: learner.solved().count() as u64,
            evidence: lines.join("\n"),
            shown,
            domain,
            is_sum,
            proved,
        })
    }
}

/// The lengths of the positions that a game's formula answers.
fn domain(subject: &Subject, is_sum: bool) -> Domain {
    let named = subject.names.numbers.len() - subject.names.parameters;
    let limit = match (subject.has_parts(), &subject.names.list) {
        (true, _) if is_sum => (named > 1).then_some(Limit::PartsOf(named)),
        (true, _) => Some(Limit::OnePart(named)),
        (false, Some(_)) => Some(Limit::AtLeast(named + 1)),
        (false, None) => Some(Limit::Exactly(named)),
    };
    Domain {
        limits: Vec::from_iter(limit),
        sorts: false,
        is_of_game: true,
    }
}

/// The positions at which the formula was tested.
fn coverage(learner: &Learner) -> String {
    let (names, solved) = (&learner.subject.names, learner.solved());
    let largest = solved.clone().flatten().max().copied().unwrap_or(0);
    let reach = learner.small.reach().min(largest);
    let longest = solved
        .clone()
        .map(Vec::len)
        .max()
        .unwrap_or(0)
        .saturating_sub(names.numbers.len());
    let small = match (&names.list, names.parameters) {
        (Some(_), _) => "the smallest lists of each length".into(),
        (None, 0) => format!("all with numbers up to {reach}"),
        (None, _) => format!("all with heaps up to {reach} and small parameters"),
    };
    let others = match &names.list {
        Some(_) => format!(
            ", and others of up to {longest} heaps with numbers up to {}",
            rounded(largest)
        ),
        None if largest > reach => format!(", and others up to {}", rounded(largest)),
        None => String::new(),
    };
    let steps = match learner.stepped {
        (0, _) => String::new(),
        (count, largest) => format!(
            "\nIt agrees with the rule's moves at {count} random positions, with numbers up to {}.",
            rounded(largest)
        ),
    };
    format!(
        "It fits the {} positions that were solved: {small}{others}.{steps}",
        solved.count()
    )
}

fn rounded(number: u64) -> String {
    match number {
        ..10_000_000 => number.to_string(),
        _ => format!("about {number:.1e}"),
    }
}
