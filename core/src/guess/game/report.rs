//! What is known about the formula of a game: where it holds, how it was tested, and its proof.

use super::learner::Learner;
use super::subject::Subject;
use crate::guess::domain::{Domain, Limit};
use crate::guess::formula::names::Names;
use crate::lang::program::Program;
use crate::prove::Attempt;

pub(in crate::guess) struct Report {
    /// The game, whose `valid` says where the formula may be asked.
    pub program: Program,
    pub is_written: bool,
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
    /// `whole` is the game that the proof is about. The learner's may have a narrower `valid`.
    pub(super) fn new(
        learner: &Learner,
        whole: &Subject,
        proof: Option<Attempt>,
        covers_options: bool,
    ) -> Self {
        let theorem = match &proof {
            Some(Attempt::Proved(theorem)) => Some(theorem),
            _ => None,
        };
        let proved = theorem.is_some_and(|theorem| theorem.is_complete());
        let subject = if proved { whole } else { &learner.subject };
        let names = subject.names.clone();
        let (named, is_sum) = (
            names.numbers.len() - names.parameters,
            learner.grundy && subject.has_parts(),
        );
        let limit = match (subject.has_parts(), &names.list) {
            (true, _) if is_sum => (named > 1).then_some(Limit::PartsOf(named)),
            (true, _) => Some(Limit::OnePart(named)),
            (false, Some(_)) => Some(Limit::AtLeast(named + 1)),
            (false, None) => Some(Limit::Exactly(named)),
        };
        let domain = Domain {
            limits: Vec::from_iter(limit),
            sorts: false,
            is_of_game: true,
        };
        // A whole proof says itself what it is about.
        let mut lines = Vec::new();
        if !proved {
            lines.extend(
                subject
                    .program
                    .valid()
                    .map(|valid| format!("It is about the positions where `{}`.", valid.body)),
            );
            lines.extend(domain.wording().lines().map(String::from));
        }
        if is_sum {
            let parts = if named == 1 { "heaps" } else { "games" };
            lines.push(format!("Alice wins one or several {parts} exactly when the XOR of their Grundy values is not 0."));
        }
        lines.extend((!proved).then(|| coverage(learner)));
        lines.push(match &proof {
            Some(Attempt::Proved(theorem)) if proved => theorem.text().into(),
            Some(Attempt::Proved(theorem)) => format!(
                "It is proved only in part, as follows, and is a conjecture elsewhere.\n{}",
                theorem.text()
            ),
            Some(Attempt::Failed(failure)) => format!("It is not proved: {}.", failure.obstacle),
            None => "It is not proved: a proof needs the game as a rule in text.".into(),
        });
        Self {
            program: subject.program.clone(),
            is_written: subject.is_written,
            covers_options: covers_options && theorem.is_none_or(|theorem| theorem.holds_in_play()),
            checked: learner.solved().count() as u64,
            evidence: lines.join("\n"),
            names,
            domain,
            is_sum,
            proved,
        }
    }
}

fn coverage(learner: &Learner) -> String {
    let (names, solved, reach) = (
        &learner.subject.names,
        learner.solved(),
        learner.small.reach(),
    );
    let largest = solved.clone().flatten().max().copied().unwrap_or(0);
    let longest = solved.clone().map(Vec::len).max().unwrap_or(0) - names.numbers.len();
    let small = match (&names.list, names.parameters) {
        (Some(_), _) => "the smallest lists of each length".into(),
        (None, 0) => format!("all with numbers up to {reach}"),
        (None, _) => format!("all with heaps up to {reach} and parameters up to a third of that"),
    };
    let others = match &names.list {
        Some(_) => format!(", and others of up to {longest} heaps with numbers up to {largest}"),
        None if largest > reach => format!(", and others with numbers up to {largest}"),
        None => String::new(),
    };
    let steps = match learner.stepped {
        (0, _) => String::new(),
        (count, largest) => format!(
            "\nIt agrees with the rule's moves at {count} more, with numbers up to {largest}."
        ),
    };
    format!(
        "It fits the {} positions that were solved: {small}{others}.{steps}",
        solved.count()
    )
}
