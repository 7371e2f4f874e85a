//! Exact memoised search: depth first, on a stack of its own, so any depth is fine.
//!
//! A rule lists its options to a visitor and cannot be paused. So the search folds in the
//! options that it already knows, stores the others up to a quota, and stops the listing there.
//! If those do not settle the state, it lists the state again with a larger quota.

use std::ops::Range;

use super::frame::Frame;
use super::memo::{Memo, Question, QuestionMaps};
use super::state_map::{list_at, push_list};
use crate::budget::cost::search as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Error, ErrorKind, Result, error};
use crate::model::call::{Call, Play};
use crate::model::listing::{completed, stop_if};
use crate::model::rule::{Facts, Rule, as_next_states};
use crate::words;

/// While fewer words than this are stored, a state that needs all its options starts with the
/// large quota. Any other starts with a quota of 1.
const SMALL_STACK_WORDS: usize = 1 << 22;
const LARGE_QUOTA: u32 = 1024;
const QUOTA_GROWTH: u32 = 16;
/// The words of options that are gathered before they are looked up together, under one lock.
/// Only a Grundy value gathers any, since the other questions stop at the first option that wins.
const GATHERED_WORDS: usize = 1024;
/// The copies of a state that the caller and the listing hold, outside the stacks.
const WORKING_COPIES: usize = 4;
/// The states of a cycle that its message shows.
const SHOWN_STATES: usize = 12;
/// The depths between two estimates of how long the first line of play will be.
const ESTIMATE_INTERVAL: usize = 1 << 10;

/// Fails at once unless the stack has room for a play of this many moves.
pub(crate) fn require_depth(moves: u64, meter: &Meter) -> Result<()> {
    meter
        .fits(moves.saturating_mul(size_of::<Frame>() as u64))
        .map_err(|error| error.reached(format_args!("play lasts at least {moves} moves")))
}

enum Lookup {
    Known(u64),
    /// This question about this part of the state comes first.
    Needs(Question, Range<usize>),
}

/// With `adds_heaps`, a winner or a Grundy value comes from the Grundy values of the single heaps.
#[inline]
fn look_up(memo: &QuestionMaps, adds_heaps: bool, question: Question, state: &[u64]) -> Lookup {
    if state.len() == 1 || !adds_heaps || question == Question::GameLength {
        let known = memo[question].get(state);
        return known.map_or(Lookup::Needs(question, 0..state.len()), Lookup::Known);
    }
    let mut xor = 0;
    for (index, &heap) in state.iter().enumerate() {
        match memo[Question::Grundy].get(&[heap]) {
            Some(value) => xor ^= value,
            None => return Lookup::Needs(Question::Grundy, index..index + 1),
        }
    }
    Lookup::Known(match question {
        Question::FirstWins => xor.min(1),
        _ => xor,
    })
}

/// The stacks of one call. They are kept from one query to the next, but not past an error.
pub(super) struct Search<'a> {
    rule: &'a dyn Rule,
    memo: &'a Memo,
    call: &'a Call<'a>,
    adds_heaps: bool,
    order_may_vary: bool,
    frames: Vec<Frame>,
    /// The root, then the unsolved options of each frame, each as its length and its heaps.
    states: Vec<u64>,
    values: Vec<u64>,
    /// A copy of the state that is being listed.
    listed_state: Vec<u64>,
    /// The depth of each state on the stack, which finds cycles.
    depths: QuestionMaps,
    solved: u64,
    /// The size of the memo, and the work of one look-up in it, when it was last locked.
    memo_bytes: u64,
    look_up_cost: u64,
    /// Whether the memo holds states from before this query.
    memo_is_inherited: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(rule: &'a dyn Rule, facts: Facts, memo: &'a Memo, call: &'a Call) -> Self {
        Self {
            rule,
            memo,
            call,
            adds_heaps: facts.is_sum && call.play == Play::Normal,
            order_may_vary: facts.order_may_vary,
            frames: Vec::new(),
            states: Vec::new(),
            values: Vec::new(),
            listed_state: Vec::new(),
            depths: QuestionMaps::default(),
            solved: 0,
            memo_bytes: 0,
            look_up_cost: 0,
            memo_is_inherited: false,
        }
    }

    pub(super) fn first_wins(&mut self, position: &[u64]) -> Result<bool> {
        Ok(self.solve(Question::FirstWins, position)? != 0)
    }

    /// Answers a question about a position. Where heaps add up, the caller does the adding.
    pub(super) fn solve(&mut self, question: Question, position: &[u64]) -> Result<u64> {
        memory::copy_into(&mut self.states, position)?;
        self.rule.simplify(&mut self.states, self.call)?;
        let memo = self.memo.lock();
        let known = memo[question].get(&self.states);
        self.measure(&memo);
        drop(memo);
        self.charge_look_ups(1, self.states.len())?;
        if let Some(value) = known {
            return Ok(value);
        }
        (self.solved, self.memo_is_inherited) = (0, self.memo_bytes > 0);
        let meter = &self.call.meter;
        let value = meter.charging_input_too(|| self.run(question));
        meter.set_hopeless(false);
        value.map_err(|error| self.give_up(error))
    }

    /// Frees the stacks, and the memo too if it has left the program short of memory.
    #[cold]
    fn give_up(&mut self, error: Error) -> Error {
        let (solved, depth) = (self.solved, self.frames.len());
        (self.frames, self.states, self.values, self.depths) = Default::default();
        if error.kind() == ErrorKind::LimitExceeded && !memory::is_available(self.memo_bytes) {
            self.memo.forget();
        }
        error.reached(format_args!(
            "the search solved {solved} positions and stopped at depth {depth}"
        ))
    }

    fn run(&mut self, question: Question) -> Result<u64> {
        self.enter(question, 0..self.states.len())?;
        let mut value = 0;
        while let Some(frame) = self.frames.last() {
            let is_settled = if frame.cursor < self.states.len() {
                self.take_up_option()?
            } else {
                frame.listed_all || self.list()?
            };
            if is_settled {
                value = self.leave()?;
            }
        }
        Ok(value)
    }

    /// Folds in the top frame's next stored option, or starts to solve it. Returns whether that
    /// settles the frame.
    fn take_up_option(&mut self) -> Result<bool> {
        let top = self.frames.len() - 1;
        let (cursor, question) = (self.frames[top].cursor, self.frames[top].question);
        let (start, option) = (cursor + 1, list_at(&self.states, cursor));
        let found = look_up(&self.memo.lock(), self.adds_heaps, question, option);
        self.charge_look_ups(1, option.len())?;
        match found {
            Lookup::Known(value) => {
                self.frames[top].cursor = start + option.len();
                memory::reserve(&mut self.values, 1)?;
                Ok(self.frames[top].fold(value, self.call.play, &mut self.values))
            }
            Lookup::Needs(question, part) => {
                self.enter(question, start + part.start..start + part.end)?;
                Ok(false)
            }
        }
    }

    fn enter(&mut self, question: Question, state: Range<usize>) -> Result<()> {
        self.call.meter.charge(cost::state(state.len()))?;
        let (depth, heaps) = (self.frames.len(), &self.states[state.clone()]);
        if let Some(first) = self.depths[question].get(heaps) {
            return Err(self.cycle(first as usize));
        }
        self.depths[question].insert(heaps, depth as u64)?;
        if depth > 0 && depth % ESTIMATE_INTERVAL == 0 {
            let is_hopeless = self.solved == 0 && self.is_descent_hopeless(heaps);
            self.call.meter.set_hopeless(is_hopeless);
        }
        let lists_many = question != Question::FirstWins && self.states.len() < SMALL_STACK_WORDS;
        let frame = Frame {
            question,
            state,
            options: self.states.len(),
            cursor: self.states.len(),
            values: self.values.len(),
            listed: 0,
            quota: if lists_many { LARGE_QUOTA } else { 1 },
            listed_all: false,
            best: None,
        };
        memory::push(&mut self.frames, frame)?;
        self.check_memory()
    }

    /// Whether stones are going so slowly that no effort would bring this line of play to its end.
    fn is_descent_hopeless(&self, deepest: &[u64]) -> bool {
        let stones = |state: &[u64]| state.iter().map(|&heap| u128::from(heap)).sum::<u128>();
        let at_root = stones(&self.states[self.frames[0].state.clone()]);
        let gone = at_root.saturating_sub(stones(deepest));
        let stack_bytes = size_of_val(&self.frames[..]) as u128;
        let projected = at_root.checked_div(gone).unwrap_or(0);
        Meter::is_impractical_size(projected.saturating_mul(stack_bytes))
    }

    /// Lists the top frame's state, up to its quota. Returns whether a known option settled it.
    fn list(&mut self) -> Result<bool> {
        let (rule, call, top) = (self.rule, self.call, self.frames.len() - 1);
        let mut state = std::mem::take(&mut self.listed_state);
        let frame = &mut self.frames[top];
        memory::copy_into(&mut state, &self.states[frame.state.clone()])?;
        self.states.truncate(frame.options);
        frame.cursor = frame.options;
        // What an earlier listing gave is solved by now. It can be skipped by counting only if it
        // comes first again; otherwise it is looked up again, which changes no value.
        let to_skip = if self.order_may_vary { 0 } else { frame.listed };
        let (question, quota) = (frame.question, frame.quota);
        let gathers = question == Question::Grundy;
        let mut page = Page {
            start: frame.options,
            options: 0,
            room: quota,
            is_settled: false,
        };
        let mut listed = 0;
        let mut visit = |option: &[u64]| {
            listed += 1;
            if listed <= to_skip {
                return Ok(call.meter.charge(cost::skipped_option(option.len()))?);
            }
            push_list(&mut self.states, option)?;
            page.options += 1;
            let words = self.states.len() - page.start;
            if !gathers || page.options >= page.room || words >= GATHERED_WORDS {
                self.fold_known(&mut page)?;
            }
            stop_if(page.is_settled || page.room == 0)
        };
        // The length of a won state is that of a winning option.
        let is_won =
            question == Question::GameLength && rule.first_wins(&state, call)? == Some(true);
        let listed_all = completed(if is_won {
            let mut visit = as_next_states(rule, &state, call, &mut visit);
            rule.winning_moves(&state, call, &mut visit).map(drop)
        } else {
            rule.next_states(&state, call, &mut visit)
        })?;
        if page.options > 0 {
            self.fold_known(&mut page)?;
        }
        let frame = &mut self.frames[top];
        (frame.listed, frame.listed_all) = (listed, listed_all);
        frame.quota = quota.saturating_mul(QUOTA_GROWTH);
        self.listed_state = state;
        Ok(page.is_settled)
    }

    /// Folds the known options of a page into the top frame, and keeps the others.
    fn fold_known(&mut self, page: &mut Page) -> Result<()> {
        let top = self.frames.len() - 1;
        let (frame, states) = (&mut self.frames[top], &mut self.states);
        let (options, end) = (std::mem::take(&mut page.options) as usize, states.len());
        let heaps = end - page.start - options;
        memory::reserve(&mut self.values, options)?;
        let (memo, mut next) = (self.memo.lock(), page.start);
        while next < end {
            let option = list_at(states, next);
            let words = next..next + 1 + option.len();
            next = words.end;
            match look_up(&memo, self.adds_heaps, frame.question, option) {
                Lookup::Known(value) => {
                    page.is_settled |= frame.fold(value, self.call.play, &mut self.values);
                }
                Lookup::Needs(..) => {
                    states.copy_within(words.clone(), page.start);
                    page.start += words.len();
                    page.room -= 1;
                }
            }
        }
        drop(memo);
        states.truncate(page.start);
        self.charge_look_ups(options, heaps)?;
        self.call.meter.fits(self.stack_bytes())
    }

    /// Leaves the top frame, and returns its value.
    fn leave(&mut self) -> Result<u64> {
        let frame = self.frames.pop().expect("a frame was settled");
        let value = frame.value(self.call.play, &mut self.values);
        let state = &self.states[frame.state];
        self.depths[frame.question].remove_latest(state);
        let mut memo = self.memo.lock();
        memo[frame.question].insert(state, value)?;
        self.measure(&memo);
        self.states.truncate(frame.options);
        self.values.truncate(frame.values);
        self.solved += 1;
        Ok(value)
    }

    fn measure(&mut self, memo: &QuestionMaps) {
        self.memo_bytes = memo.bytes();
        self.look_up_cost = cost::look_up(memo.hashed_bytes());
    }

    #[inline]
    fn charge_look_ups(&self, states: usize, heaps: usize) -> Result<()> {
        let look_ups = if self.adds_heaps { heaps } else { states };
        let work = self.look_up_cost * look_ups as u64 + cost::OPTION_HEAP * heaps as u64;
        self.call.meter.charge(work)
    }

    /// The bytes of the stacks and of the working copies.
    fn stack_bytes(&self) -> u64 {
        let width = self.frames.last().map_or(0, |frame| frame.state.len());
        let words = (self.states.len() + self.values.len() + WORKING_COPIES * width) as u64;
        8 * words + size_of_val(&self.frames[..]) as u64
    }

    /// What earlier searches left in the memo must not make this one fail, so that goes first.
    fn check_memory(&mut self) -> Result<()> {
        let bytes = self.stack_bytes() + self.depths.bytes() + self.memo_bytes;
        let fits = self.call.meter.fits(bytes);
        if fits.is_ok() || !self.memo_is_inherited {
            return fits;
        }
        self.memo.forget();
        (self.memo_is_inherited, self.memo_bytes) = (false, 0);
        Ok(())
    }

    #[cold]
    fn cycle(&self, first: usize) -> Error {
        let cycle = &self.frames[first..];
        let name = |frame: &Frame| words::position(&self.states[frame.state.clone()]);
        let mut steps: Vec<_> = cycle.iter().take(SHOWN_STATES).map(name).collect();
        if cycle.len() > SHOWN_STATES {
            steps.push(format!("... ({} moves in all)", cycle.len()));
        }
        steps.push(name(&cycle[0]));
        error!(
            InvalidGame,
            "the rule has a cycle, so play may never end: {}",
            steps.join(" -> ")
        )
    }
}

/// The options at the top of the stack of states that are not yet looked up.
struct Page {
    start: usize,
    options: u32,
    /// How many more unsolved options the listing may store.
    room: u32,
    is_settled: bool,
}
