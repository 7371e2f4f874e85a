//! Exact memoised search: depth first, on a stack of its own, so any depth is fine.

use std::ops::Range;

use super::frame::Frame;
use super::memo::{Memo, Question, QuestionMaps};
use super::options::{Next, Options, Workspace};
use crate::budget::cost::search as cost;
use crate::budget::memory;
use crate::budget::meter::Meter;
use crate::error::{Error, ErrorKind, Result, error};
use crate::model::call::Call;
use crate::model::rule::{Facts, Rule};
use crate::words;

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

/// The stacks of one call. They are kept from one query to the next, but not past an error.
pub(super) struct Search<'a> {
    memo: &'a Memo,
    meter: &'a Meter<'a>,
    options: Options<'a>,
    workspace: Workspace,
    /// The states that wait for their options.
    frames: Vec<Frame>,
    /// The depth of each of those, which finds cycles.
    depths: QuestionMaps,
    solved: u64,
    /// Whether the memo holds states from before this query.
    memo_is_inherited: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(rule: &'a dyn Rule, facts: Facts, memo: &'a Memo, call: &'a Call) -> Self {
        Self {
            memo,
            meter: &call.meter,
            options: Options::new(rule, facts, memo, call),
            workspace: Workspace::default(),
            frames: Vec::new(),
            depths: QuestionMaps::default(),
            solved: 0,
            memo_is_inherited: false,
        }
    }

    pub(super) fn first_wins(&mut self, position: &[u64]) -> Result<bool> {
        Ok(self.solve(Question::FirstWins, position)? != 0)
    }

    /// Answers a question about a position. Where heaps add up, the caller does the adding.
    pub(super) fn solve(&mut self, question: Question, position: &[u64]) -> Result<u64> {
        if let Some(value) = self.options.set_root(question, position)? {
            return Ok(value);
        }
        (self.solved, self.memo_is_inherited) = (0, self.options.memo_bytes > 0);
        let meter = self.meter;
        let value = meter.charging_input_too(|| self.run(question));
        meter.set_hopeless(false);
        value.map_err(|error| self.give_up(error))
    }

    /// Frees the stacks, and the memo too if it has left the program short of memory.
    #[cold]
    fn give_up(&mut self, error: Error) -> Error {
        let (solved, depth) = (self.solved, self.frames.len());
        (self.frames, self.depths, self.workspace) = Default::default();
        self.options.free();
        if error.kind() == ErrorKind::LimitExceeded
            && !memory::is_available(self.options.memo_bytes)
        {
            self.memo.forget();
        }
        error.reached(format_args!(
            "the search solved {solved} positions and stopped at depth {depth}"
        ))
    }

    fn run(&mut self, question: Question) -> Result<u64> {
        let mut value = self.enter(question, 0..self.options.states.len())?;
        while let (frame_bytes, Some(frame)) = (self.frame_bytes(), self.frames.last_mut()) {
            let is_settled = match self.options.take_up(frame)? {
                Next::Nothing => true,
                Next::MoreOptions => self.options.list(frame, &mut self.workspace, frame_bytes)?,
                Next::Answer(question, state) => self.enter(question, state).map(|_| false)?,
            };
            if let Some(frame) = self.frames.pop_if(|_| is_settled) {
                self.depths[frame.question]
                    .remove_latest(&self.options.states[frame.state.clone()]);
                value = self.options.close(&frame, &mut self.workspace)?;
                self.solved += 1;
            }
        }
        Ok(value)
    }

    /// Lists a new state, and gives its value if known options settle it. If not, it pushes the
    /// state's frame and gives 0.
    #[inline(always)]
    fn enter(&mut self, question: Question, state: Range<usize>) -> Result<u64> {
        self.meter.charge(cost::state(state.len()))?;
        self.check_memory(state.len())?;
        let depth = self.frames.len();
        let mut frame = self.options.open(question, state, depth);
        let frame_bytes = self.frame_bytes();
        if self
            .options
            .list(&mut frame, &mut self.workspace, frame_bytes)?
        {
            self.solved += 1;
            return self.options.close(&frame, &mut self.workspace);
        }
        self.meter.charge(cost::FRAME)?;
        let heaps = &self.options.states[frame.state.clone()];
        if let Some(first) = self.depths[question].get(heaps) {
            return Err(self.cycle(first as usize));
        }
        self.depths[question].insert(heaps, depth as u64)?;
        if depth > 0 && depth.is_multiple_of(ESTIMATE_INTERVAL) {
            let is_hopeless = self.solved == 0 && self.is_descent_hopeless(heaps);
            self.meter.set_hopeless(is_hopeless);
        }
        memory::push(&mut self.frames, frame).map(|()| 0)
    }

    /// Whether stones are going so slowly that no effort would bring this line of play to its end.
    fn is_descent_hopeless(&self, deepest: &[u64]) -> bool {
        let stones = |state: &[u64]| state.iter().map(|&heap| u128::from(heap)).sum::<u128>();
        let at_root = stones(&self.options.states[self.frames[0].state.clone()]);
        let gone = at_root.saturating_sub(stones(deepest));
        let stack_bytes = u128::from(self.frame_bytes());
        let projected = at_root.checked_div(gone).unwrap_or(0);
        Meter::is_impractical_size(projected.saturating_mul(stack_bytes))
    }

    fn frame_bytes(&self) -> u64 {
        size_of_val(&self.frames[..]) as u64
    }

    /// What earlier searches left in the memo must not make this one fail, so that goes first.
    #[inline]
    fn check_memory(&mut self, width: usize) -> Result<()> {
        let stacks = self.options.bytes(width) + self.frame_bytes() + self.depths.bytes();
        let fits = self
            .meter
            .fits(stacks + self.options.memo_bytes + self.workspace.winners.bytes());
        if fits.is_ok() || !self.memo_is_inherited {
            return fits;
        }
        self.memo.forget();
        (self.memo_is_inherited, self.options.memo_bytes) = (false, 0);
        Ok(())
    }

    #[cold]
    fn cycle(&self, first: usize) -> Error {
        let states = self.frames[first..]
            .iter()
            .map(|frame| &self.options.states[frame.state.clone()]);
        cycle_error(states, "; if endless play is a draw, add the option draws")
    }
}

/// The error for states of which each has a move to the next, and the last to the first.
pub(super) fn cycle_error<'s>(
    cycle: impl ExactSizeIterator<Item = &'s [u64]>,
    advice: &str,
) -> Error {
    let count = cycle.len();
    let mut steps: Vec<_> = cycle.take(SHOWN_STATES).map(words::position).collect();
    if count > SHOWN_STATES {
        steps.push(format!("... ({count} moves in all)"));
    }
    steps.extend(steps.first().cloned());
    error!(
        InvalidGame,
        "the rule has a cycle, so play may never end: {}{advice}",
        steps.join(" -> ")
    )
}
