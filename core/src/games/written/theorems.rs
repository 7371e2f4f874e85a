//! Turns to a proved formula where a question is past the reach of the tables and the search.
//!
//! Nothing tells beforehand whether the search or a proof will succeed, so they take turns within
//! the call's budget. The search goes first, and a question that it settles pays for no proof.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::dense::Question;
use super::listing::Listing;
use super::method::Ask;
use crate::budget::cost::lang as cost;
use crate::error::{ErrorKind, Result, error};
use crate::guess::{self, Solve};
use crate::model::call::Call;
use crate::prove::{self, Theorem};

/// The search's turn and then the proof's, in sixtieths of the work that the call has left.
const TURNS: [(u64, u64); 2] = [(1, 8), (15, 24)];

/// What a theorem must give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Goal {
    /// Winners are not enough.
    pub needs_grundy: bool,
    /// The length of the position, if it is a list.
    pub length: Option<usize>,
}

pub(super) struct Theorems {
    listing: Arc<Listing>,
    known: Mutex<Known>,
}

#[derive(Default)]
struct Known {
    proved: Vec<Arc<Theorem>>,
    /// The most work that each goal has been given. It is `u64::MAX` if more would not help.
    tried: Vec<(Goal, u64)>,
}

impl Theorems {
    pub(super) fn new(listing: Arc<Listing>) -> Self {
        Self {
            listing,
            known: Mutex::default(),
        }
    }

    /// The first answer that `read` gets from a theorem that is already proved.
    pub(super) fn find<T>(
        &self,
        mut read: impl FnMut(&Theorem) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let proved = self.known().proved.clone();
        proved
            .iter()
            .find_map(|theorem| read(theorem).transpose())
            .transpose()
    }

    /// The answer of `read` from a theorem, or of `plain` from a table or the search. `plain` is told
    /// at which count of work the search must stop, and `solve` is its form for one state.
    pub(super) fn answer<T>(
        &self,
        goal: Goal,
        call: &Call,
        read: impl Fn(&Theorem) -> Result<Option<T>>,
        plain: impl Fn(u64) -> Result<T>,
        solve: impl Fn(Ask, &[u64], &Call) -> Result<u64>,
    ) -> Result<T> {
        if let Some(answer) = self.find(&read)? {
            return Ok(answer);
        }
        let meter = &call.meter;
        for (search, proof) in TURNS {
            if self.has_tried(goal, meter.left() / 60 * proof) {
                continue;
            }
            match plain(meter.done() + meter.left() / 60 * search) {
                Err(why) if why.kind() == ErrorKind::LimitExceeded && meter.left() > 0 => {}
                answer => return answer,
            }
            self.try_to_prove(
                goal,
                meter.left() / 60 * proof,
                call,
                &|_, state, grundy, call| {
                    let question = if grundy {
                        Question::Grundy
                    } else {
                        Question::FirstWins
                    };
                    solve(Ask::patiently(question), state, call)
                },
            )?;
            if let Some(answer) = self.find(&read)? {
                return Ok(answer);
            }
        }
        plain(u64::MAX)
    }

    /// Whether so much work is too little to be worth a first try, or another.
    fn has_tried(&self, goal: Goal, work: u64) -> bool {
        let is_enough = |&(tried, given): &(Goal, u64)| tried == goal && given >= work / 3 * 2;
        work < cost::LEAST_PROOF || self.known().tried.iter().any(is_enough)
    }

    fn try_to_prove(&self, goal: Goal, work: u64, call: &Call, solve: &Solve) -> Result<()> {
        let program = prove::bound(&self.listing.template.program, &self.listing.parameters);
        let before = call.meter.done();
        let theorem =
            guess::proved_formula(&program, goal.needs_grundy, goal.length, work, call, solve)?;
        let ran_out = theorem.is_none() && call.meter.done() - before >= work / 2;
        let mut known = self.known();
        known
            .tried
            .push((goal, if ran_out { work } else { u64::MAX }));
        known.proved.extend(theorem.map(Arc::new));
        Ok(())
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The XOR of the values that a theorem gives the parts of a position. None if it lacks one.
pub(super) fn total<'p>(
    theorem: &Theorem,
    parts: impl Iterator<Item = &'p [u64]>,
    call: &Call,
) -> Result<Option<u128>> {
    let mut total = 0;
    for (index, part) in parts.enumerate() {
        call.meter.charge_input(cost::THEOREM_VALUE)?;
        match theorem
            .value(part)
            .filter(|_| index == 0 || theorem.gives_grundy())
        {
            Some(value) => total ^= value,
            None => return Ok(None),
        }
    }
    Ok(Some(total))
}

/// The Grundy value, or 1 for a win and 0 for a loss. None if the theorem does not say.
pub(super) fn read<'p>(
    theorem: &Theorem,
    question: Question,
    parts: impl Iterator<Item = &'p [u64]>,
    call: &Call,
) -> Result<Option<u64>> {
    if question == Question::Grundy && !theorem.gives_grundy() {
        return Ok(None);
    }
    let answer = |total: u128| match question {
        Question::FirstWins => Ok(u64::from(total != 0)),
        Question::Grundy => u64::try_from(total).map_err(|_| {
            error!(
                LimitExceeded,
                "the Grundy value is {total}, which is past 2^64-1"
            )
        }),
    };
    total(theorem, parts, call)?.map(answer).transpose()
}
