//! The answers of a text rule that is no subtraction game, for a position of any number of games.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::sync::Arc;

use super::dense::Question;
use super::listing::Listing;
use super::method::{Ask, Methods};
use super::template::Template;
use super::theorems::{self, Goal, Theorems};
use crate::budget::cost::{games, lang as cost};
use crate::budget::memory;
use crate::error::{ErrorKind, Result};
use crate::lang::program::Program;
use crate::model::call::{Call, Play};
use crate::model::listing::{Flow, Visit, VisitMove, completed, stop_if};
use crate::model::moves::splice;
use crate::model::rule::Rule;
use crate::prove::{self, Theorem};
use crate::search::sum;

/// A heap up to this one is taken to have few enough options to list.
const LARGEST_LISTED_HEAP: u64 = 1 << 20;

pub(super) struct Answers {
    listing: Arc<Listing>,
    pub methods: Methods,
    /// None for a game that only supplies the tables of `guess`.
    theorems: Option<Theorems>,
}

/// The independent games of a position or a state, given their width.
pub(super) fn parts(numbers: &[u64], width: Option<usize>) -> impl Iterator<Item = &[u64]> {
    let (parts, whole) = match width {
        Some(width) => (numbers.chunks(width), None),
        None => ([].chunks(1), Some(numbers)),
    };
    parts.chain(whole)
}

impl Answers {
    pub(super) fn new(listing: Arc<Listing>) -> Self {
        Self {
            methods: Methods::new(listing.clone()),
            theorems: None,
            listing,
        }
    }

    pub(super) fn with_proofs(self) -> Self {
        Self {
            theorems: Some(Theorems::new(self.listing.clone())),
            ..self
        }
    }

    fn template(&self) -> &Template {
        &self.listing.template
    }

    /// The rule that lists the moves of one game.
    fn inner(&self) -> &dyn Rule {
        self.methods.search.rule()
    }

    /// The state that a position stands for.
    pub(super) fn start<'p>(&self, position: &'p [u64], call: &Call) -> Result<Cow<'p, [u64]>> {
        if self.template().program.start().is_none() {
            return Ok(position.into());
        }
        let mut state = Vec::new();
        for part in parts(position, self.template().asked_part_width()) {
            let numbers = self.listing.start(part, &call.meter)?.unwrap_or_default();
            call.meter.reserve(&mut state, numbers.len() as u64)?;
            state.extend(numbers);
        }
        Ok(state.into())
    }

    /// The answer of `read` from a theorem, or of `plain`, which is told when its search must stop.
    fn by_theorem_or<T>(
        &self,
        position: &[u64],
        needs_grundy: bool,
        call: &Call,
        read: impl Fn(&Theorem) -> Result<Option<T>>,
        plain: impl Fn(u64) -> Result<T>,
    ) -> Result<T> {
        let template = self.template();
        let is_sum = template
            .asked_part_width()
            .is_some_and(|width| width != position.len());
        // Under misere play the winners of single games say nothing about their sum.
        let Some(theorems) = self
            .theorems
            .as_ref()
            .filter(|_| !is_sum || call.play == Play::Normal)
        else {
            return plain(u64::MAX);
        };
        let goal = Goal {
            needs_grundy: is_sum || needs_grundy,
            length: template
                .program
                .asked()
                .rest
                .as_ref()
                .map(|_| position.len()),
        };
        theorems.answer(goal, call, read, plain, |ask, state, call| {
            self.answer(ask, state, call)
        })
    }

    /// The Grundy value of a position, or the winner as 1 or 0.
    pub(super) fn solve(&self, question: Question, position: &[u64], call: &Call) -> Result<u64> {
        let (width, state) = (
            self.template().asked_part_width(),
            self.start(position, call)?,
        );
        let read = |theorem: &_| theorems::read(theorem, question, parts(position, width), call);
        let plain = |deadline| self.answer(Ask { question, deadline }, &state, call);
        self.by_theorem_or(position, question == Question::Grundy, call, read, plain)
    }

    /// As `solve`, for each heap of a heap rule that has no `start`.
    pub(super) fn solve_each<T>(
        &self,
        question: Question,
        heaps: &[u64],
        call: &Call,
        convert: impl Fn(u64) -> T,
    ) -> Result<Vec<T>> {
        let read = |theorem: &_| {
            let mut answers = memory::room_for(heaps.len())?;
            for (index, heap) in heaps.chunks(1).enumerate() {
                let answer = theorems::read(theorem, question, [heap].into_iter(), call);
                match answer.map_err(|error| error.at_index(index))? {
                    Some(answer) => answers.push(convert(answer)),
                    None => return Ok(None),
                }
            }
            Ok(Some(answers))
        };
        let plain = |deadline| self.answer_each(Ask { question, deadline }, heaps, call, &convert);
        self.by_theorem_or(&[0], question == Question::Grundy, call, read, plain)
    }

    /// The XOR of the Grundy values of a state's parts, or the winner as 1 or 0, with no theorem.
    fn answer(&self, ask: Ask, state: &[u64], call: &Call) -> Result<u64> {
        let width = self.template().part_width();
        if width.is_none_or(|width| width == state.len()) || call.play == Play::Misere {
            return self.methods.answer(ask, state, call);
        }
        let values = self.values_of_parts(state, ask.deadline, call)?;
        let total = values.iter().fold(0, |total, value| total ^ value);
        Ok(if ask.question == Question::Grundy {
            total
        } else {
            total.min(1)
        })
    }

    fn values_of_parts(&self, state: &[u64], deadline: u64, call: &Call) -> Result<Vec<u64>> {
        let ask = Ask {
            question: Question::Grundy,
            deadline,
        };
        if self.template().program.is_of_heap() {
            return self.answer_each(ask, state, call, |value| value);
        }
        let mut values = Vec::new();
        for part in parts(state, self.template().part_width()) {
            call.meter.charge_input(games::BATCH_HEAP)?;
            memory::push(&mut values, self.methods.answer(ask, part, call)?)?;
        }
        Ok(values)
    }

    /// Answers heaps of a heap rule, the largest first, since its table may hold all the others.
    fn answer_each<T>(
        &self,
        ask: Ask,
        heaps: &[u64],
        call: &Call,
        convert: impl Fn(u64) -> T,
    ) -> Result<Vec<T>> {
        let answer = |index: usize| {
            self.methods
                .answer(ask, &heaps[index..=index], call)
                .map_err(|error| error.at_index(index))
        };
        if let Some(largest) = heaps.iter().max() {
            answer(heaps.iter().position(|heap| heap == largest).unwrap_or(0))?;
        }
        let mut answers = memory::room_for(heaps.len())?;
        self.methods
            .read_each(ask.question, heaps, &mut answers, &convert);
        for index in answers.len()..heaps.len() {
            call.meter.charge_input(games::BATCH_HEAP)?;
            answers.push(convert(answer(index)?));
        }
        Ok(answers)
    }

    pub(super) fn moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        match self.template().program.is_of_heap() {
            true => sum::moves(
                position,
                |heap, visit| self.options(heap, call, visit),
                call,
                visit,
            ),
            false => self.listed_moves(position, call, visit),
        }
    }

    /// A heap's options are sorted, so even the first needs them all. If they are too many to list, a
    /// diagram gives them in order.
    fn options(&self, heap: u64, call: &Call, visit: &mut Visit) -> Flow {
        let count = || {
            self.listing
                .options(&[heap], &call.meter, &mut |_, _| Ok(()))
        };
        if heap > LARGEST_LISTED_HEAP
            && let Err(why) = completed(call.meter.within(cost::LISTING_FOR_MOVES, count))
            && why.kind() == ErrorKind::LimitExceeded
        {
            let mut goes_on = true;
            let is_listed =
                prove::each_option(&self.bound_program(), &[heap], &call.meter, &mut |parts| {
                    goes_on = completed(visit(parts))?;
                    Ok(goes_on)
                })?;
            if is_listed {
                return stop_if(!goes_on);
            }
        }
        self.inner()
            .moves(&[heap], call, &mut |_, _, parts| visit(parts))
    }

    /// The rule with the values of its parameters, as the prover takes it.
    fn bound_program(&self) -> Program {
        prove::bound(&self.template().program, &self.listing.parameters)
    }

    fn listed_moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        let Some(width @ 2..) = self.template().part_width() else {
            return self.inner().moves(position, call, visit);
        };
        position
            .chunks(width)
            .enumerate()
            .try_for_each(|(index, part)| {
                self.inner().moves(part, call, &mut |_, before, after| {
                    visit(index * width, before, after)
                })
            })
    }

    /// A listing that runs out of time is begun again, perhaps by a theorem. Each way has the same
    /// order, so the moves that were already visited are skipped by their count.
    pub(super) fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow {
        if self.solve(Question::FirstWins, position, call)? == 0 {
            return Ok(());
        }
        let (visited, visit) = (Cell::new(0_u64), RefCell::new(visit));
        let resumed = || {
            let (mut count, visited, visit) = (0, &visited, &visit);
            move |index: usize, before: &[u64], after: &[u64]| {
                count += 1;
                if count > visited.get() {
                    visit.borrow_mut()(index, before, after)?;
                    visited.set(count);
                }
                Ok(())
            }
        };
        let read = |theorem: &_| self.winning_moves_by(theorem, position, call, &mut resumed());
        let plain = |deadline: u64| {
            let list = || completed(self.listed_winning_moves(position, call, &mut resumed()));
            call.meter
                .within(deadline.saturating_sub(call.meter.done()), list)
        };
        // Only Grundy values tell which splits win.
        let may_split = self.template().program.is_of_heap() && call.play == Play::Normal;
        stop_if(!self.by_theorem_or(position, may_split, call, read, plain)?)
    }

    fn listed_winning_moves(&self, position: &[u64], call: &Call, visit: &mut VisitMove) -> Flow {
        let solve = |question, next: &[u64]| {
            call.meter
                .charging_input_too(|| self.solve(question, next, call))
        };
        let width = self.template().part_width();
        let Some(width) =
            width.filter(|&width| width != position.len() && call.play == Play::Normal)
        else {
            let mut next = Vec::new();
            return self.listed_moves(position, call, &mut |index, before, after| {
                splice(position, index, before, after, &mut next)?;
                call.meter.charge(games::MOVE + next.len() as u64)?;
                match solve(Question::FirstWins, &next)? {
                    0 => visit(index, before, after),
                    _ => Ok(()),
                }
            });
        };
        let total = self.solve(Question::Grundy, position, call)?;
        for (index, part) in position.chunks(width).enumerate() {
            let wanted = total ^ self.solve(Question::Grundy, part, call)?;
            self.inner()
                .moves(
                    part,
                    call,
                    &mut |_, before, after| match solve(Question::Grundy, after)? == wanted {
                        true => visit(index * width, before, after),
                        false => Ok(()),
                    },
                )?;
        }
        Ok(())
    }

    /// Picks the winning moves out of a theorem's diagrams, however many moves there are. Gives
    /// whether the listing ran to its end, or none if the theorem cannot list them.
    fn winning_moves_by(
        &self,
        theorem: &Theorem,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Result<Option<bool>> {
        let width = self.template().part_width();
        let Some(total) = theorems::total(theorem, parts(position, width), call)? else {
            return Ok(None);
        };
        let mut goes_on = true;
        for (index, part) in parts(position, width).enumerate() {
            let wanted = total ^ theorem.value(part).unwrap_or(0);
            let is_listed = theorem.options_worth(part, wanted, &call.meter, &mut |after| {
                goes_on = completed(visit(index * part.len(), part, after))?;
                Ok(goes_on)
            })?;
            if !is_listed || !goes_on {
                return Ok(is_listed.then_some(false));
            }
        }
        Ok(Some(true))
    }

    pub(super) fn is_move(&self, position: &[u64], next: &[u64], call: &Call) -> Result<bool> {
        match self.template().part_width() {
            None => self.is_option(position, next, call),
            Some(1) => {
                for replacement in sum::replacements(position, next, call) {
                    let (heap, parts) = replacement?;
                    if self.is_option(&[heap], &parts, call)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Some(width) => {
                let pairs = position.chunks(width).zip(next.chunks(width));
                let mut changed = pairs.filter(|(before, after)| before != after);
                match (changed.next(), changed.next()) {
                    (Some((before, after)), None) if next.len() == position.len() => {
                        self.is_option(before, after, call)
                    }
                    _ => Ok(false),
                }
            }
        }
    }

    /// Whether a move of one game leads to `next`. A long listing gives way to a diagram.
    fn is_option(&self, part: &[u64], next: &[u64], call: &Call) -> Result<bool> {
        let by_listing = || self.inner().is_move(part, next, call);
        match call.meter.within(cost::LISTING_FOR_A_MOVE, by_listing) {
            Err(why) if why.kind() == ErrorKind::LimitExceeded => {
                prove::is_option(&self.bound_program(), part, next, &call.meter)?
                    .map_or_else(by_listing, Ok)
            }
            is_move => is_move,
        }
    }
}
