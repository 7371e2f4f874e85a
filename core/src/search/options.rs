//! Lists a state's options for the search, and looks them up.
//!
//! A rule's listing cannot be paused. So the options that are known are folded into the state's
//! frame, the others are stored up to a quota, and the listing stops there. If those do not settle
//! the state, it is listed again with a larger quota.

use std::ops::Range;

use super::frame::Frame;
use super::grid::EMPTY;
use super::memo::{Memo, Question, QuestionMaps};
use super::state_map::StateMap;
use crate::budget::cost::search as cost;
use crate::budget::memory;
use crate::error::Result;
use crate::model::call::{Call, Play};
use crate::model::listing::{Flow, completed, stop_if};
use crate::model::page::{Page, Pages, list_at, push_list};
use crate::model::rule::{Facts, Rule, as_next_states};
use crate::model::winners::Winners;

/// Once so many words are stored, every state starts with a quota of 1.
const SMALL_STACK_WORDS: usize = 1 << 22;
/// The first quota of a state that needs all its options.
const LARGE_QUOTA: u32 = 1024;
const QUOTA_GROWTH: u32 = 16;
/// From this depth on, a winner's first listing reads ahead. At least every other state of a line
/// of play needs all its options, and would otherwise be listed twice.
const READ_AHEAD_DEPTH: usize = 256;
/// The copies of a state that the caller and the listing hold, outside the stacks.
const WORKING_COPIES: usize = 4;

enum Lookup {
    Known(u64),
    /// This question about this part of the state comes first.
    Needs(Question, Range<usize>),
}

/// With `adds_heaps`, a winner or a Grundy value comes from the Grundy values of the single heaps.
#[inline(always)]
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

/// What a frame waits for.
pub(super) enum Next {
    Nothing,
    /// The answer for this part of the stack of states.
    Answer(Question, Range<usize>),
    MoreOptions,
}

/// The options of the states that are being solved.
pub(super) struct Options<'a> {
    rule: &'a dyn Rule,
    memo: &'a Memo,
    call: &'a Call<'a>,
    adds_heaps: bool,
    order_may_vary: bool,
    /// The root, then the unsolved options of each frame, each as its length and its heaps.
    pub(super) states: Vec<u64>,
    /// The Grundy values of each frame's solved options.
    values: Vec<u64>,
    /// Room to work in for a mex.
    marks: Vec<bool>,
    /// The size of the memo, and the work of one look-up in it, when it was last measured.
    pub(super) memo_bytes: u64,
    look_up_cost: u64,
}

/// What is lent to the rule during a listing.
#[derive(Default)]
pub(super) struct Workspace {
    /// A copy of the state.
    state: Vec<u64>,
    page: Page,
    pub(super) winners: Winners,
}

/// One listing of a state.
struct Listing {
    to_skip: u64,
    /// How many more unsolved options it may store.
    room: u32,
    is_first: bool,
    is_settled: bool,
}

impl Listing {
    /// A page is either skipped or looked up. A Grundy value needs every option. The other questions
    /// stop at the first that wins, so they look at each at once, unless they are reading ahead.
    fn page_room(&self, frame: &Frame) -> usize {
        match frame.question {
            _ if self.to_skip > 0 => self.to_skip.try_into().unwrap_or(usize::MAX),
            Question::Grundy => self.room as usize,
            _ if self.is_first && self.room < frame.quota => self.room.min(QUOTA_GROWTH) as usize,
            _ => 1,
        }
    }
}

impl<'a> Options<'a> {
    pub(super) fn new(rule: &'a dyn Rule, facts: Facts, memo: &'a Memo, call: &'a Call) -> Self {
        Self {
            rule,
            memo,
            call,
            adds_heaps: facts.is_sum && call.play == Play::Normal,
            order_may_vary: facts.order_may_vary,
            states: Vec::new(),
            values: Vec::new(),
            marks: Vec::new(),
            memo_bytes: 0,
            look_up_cost: 0,
        }
    }

    /// Makes a position the only state, and gives its answer if that is known.
    #[inline]
    pub(super) fn set_root(&mut self, question: Question, position: &[u64]) -> Result<Option<u64>> {
        memory::copy_into(&mut self.states, position)?;
        self.rule.simplify(&mut self.states, self.call)?;
        let memo = self.memo.lock();
        let known = memo[question].get(&self.states);
        self.measure(&memo);
        drop(memo);
        self.charge_look_ups(1, self.states.len())?;
        Ok(known)
    }

    /// A frame at this depth, for a part of the stack of states.
    #[inline]
    pub(super) fn open(&self, question: Question, state: Range<usize>, depth: usize) -> Frame {
        Frame {
            question,
            state,
            options: self.states.len(),
            cursor: self.states.len(),
            values: self.values.len(),
            listed: 0,
            quota: match question {
                _ if self.states.len() >= SMALL_STACK_WORDS => 1,
                Question::FirstWins if depth < READ_AHEAD_DEPTH => 1,
                Question::FirstWins => QUOTA_GROWTH,
                _ => LARGE_QUOTA,
            },
            listed_all: false,
            best: 0,
            has_best: false,
        }
    }

    /// Lists the state of the top frame, up to its quota. Returns whether that settles it.
    /// `other_bytes` are in use besides the stacks.
    pub(super) fn list(
        &mut self,
        frame: &mut Frame,
        workspace: &mut Workspace,
        other_bytes: u64,
    ) -> Result<bool> {
        let (rule, call) = (self.rule, self.call);
        let Workspace {
            state,
            page,
            winners,
        } = workspace;
        memory::copy_into(state, &self.states[frame.state.clone()])?;
        // What an earlier listing gave is solved by now. It can be skipped by counting only if it
        // comes first again; otherwise it is looked up again, which changes no value.
        let mut listing = Listing {
            to_skip: if self.order_may_vary { 0 } else { frame.listed },
            room: frame.quota,
            is_first: frame.listed == 0,
            is_settled: false,
        };
        self.states.truncate(frame.options);
        (frame.cursor, frame.listed) = (frame.options, 0);
        page.clear(listing.page_room(frame));
        // The length of a won state is that of a winning option.
        let is_won =
            frame.question == Question::GameLength && rule.first_wins(state, call)? == Some(true);
        let pages = Pages {
            page,
            winners: (frame.question == Question::FirstWins).then_some(winners),
            read: &mut |page| {
                let flow = self.read(page, frame, &mut listing);
                call.meter.fits(self.bytes(state.len()) + other_bytes)?;
                flow
            },
        };
        let listed_all = completed(if is_won {
            let visit = &mut as_next_states(rule, state, call, pages);
            rule.winning_moves(state, call, visit).map(drop)
        } else {
            rule.next_states(state, call, pages)
        })?;
        if page.len() > 0 {
            completed(self.read(page, frame, &mut listing))?;
        }
        frame.listed_all = listed_all;
        frame.quota = frame.quota.saturating_mul(QUOTA_GROWTH);
        if let Some(are_all_won) = winners.are_all_won.take() {
            listing.is_settled |= frame.fold(are_all_won.into(), call.play, &mut self.values)?;
        }
        Ok(listing.is_settled || frame.options == self.states.len())
    }

    /// Folds the known options of a page into the frame, and stores the others.
    fn read(&mut self, page: &mut Page, frame: &mut Frame, listing: &mut Listing) -> Flow {
        let (options, heaps) = (page.len(), page.heaps().len());
        frame.listed += options as u64;
        if listing.to_skip > 0 {
            listing.to_skip -= options as u64;
            (self.call.meter).charge(cost::skipped_options(options, heaps))?;
        } else {
            let memo = self.memo.lock();
            if frame.question == Question::Grundy && (page.width() == 1 || !self.adds_heaps) {
                listing.room -= self.read_values(&memo[Question::Grundy], page)?;
            } else {
                for option in page.options() {
                    let found = look_up(&memo, self.adds_heaps, frame.question, option);
                    if let Lookup::Known(value) = found {
                        listing.is_settled |=
                            frame.fold(value, self.call.play, &mut self.values)?;
                    } else {
                        push_list(&mut self.states, option)?;
                        listing.room -= 1;
                    }
                }
            }
            drop(memo);
            self.charge_look_ups(options, heaps)?;
        }
        page.clear(listing.page_room(frame));
        stop_if(listing.is_settled || listing.room == 0)
    }

    /// The same for Grundy values that need no adding, first in a loop that only reads an array.
    /// Gives the number of options that it stored.
    fn read_values(&mut self, known: &StateMap, page: &Page) -> Result<u32> {
        let start = self.values.len();
        memory::reserve(&mut self.values, page.len())?;
        known.get_each_dense(page, &mut self.values);
        let values = &mut self.values[start..];
        if values.iter().fold(0, |all, value| all | value) != EMPTY {
            return Ok(0);
        }
        let mut kept = 0;
        for (index, option) in page.options().enumerate() {
            let value = Some(values[index]).filter(|&value| value != EMPTY);
            match value.or_else(|| known.get_hashed(option)) {
                Some(value) => (values[kept], kept) = (value, kept + 1),
                None => push_list(&mut self.states, option)?,
            }
        }
        self.values.truncate(start + kept);
        Ok((page.len() - kept) as u32)
    }

    /// Folds in the top frame's stored options, as far as they are known by now.
    #[inline]
    pub(super) fn take_up(&mut self, frame: &mut Frame) -> Result<Next> {
        while frame.cursor < self.states.len() {
            let (memo, first, mut options) = (self.memo.lock(), frame.cursor, 0);
            let mut next = None;
            while next.is_none()
                && frame.cursor < self.states.len()
                && options < LARGE_QUOTA as usize
            {
                let (start, option) = (frame.cursor + 1, list_at(&self.states, frame.cursor));
                match look_up(&memo, self.adds_heaps, frame.question, option) {
                    Lookup::Known(value) => {
                        (frame.cursor, options) = (start + option.len(), options + 1);
                        let is_settled = frame.fold(value, self.call.play, &mut self.values)?;
                        next = is_settled.then_some(Next::Nothing);
                    }
                    Lookup::Needs(question, part) => {
                        next = Some(Next::Answer(question, start + part.start..start + part.end));
                    }
                }
            }
            drop(memo);
            self.charge_look_ups(options, frame.cursor - first - options)?;
            if let Some(next) = next {
                return Ok(next);
            }
        }
        Ok(if frame.listed_all {
            Next::Nothing
        } else {
            Next::MoreOptions
        })
    }

    /// Stores the value of the top frame, which is settled, and returns it.
    #[inline]
    pub(super) fn close(&mut self, frame: &Frame, workspace: &mut Workspace) -> Result<u64> {
        let value = frame.value(self.call.play, &self.values, &mut self.marks)?;
        if let (Question::FirstWins, &[heap]) = (frame.question, &self.states[frame.state.clone()])
        {
            workspace.winners.insert(heap, value != 0)?;
        }
        let mut memo = self.memo.lock();
        memo[frame.question].insert(&self.states[frame.state.clone()], value)?;
        self.measure(&memo);
        self.states.truncate(frame.options);
        self.values.truncate(frame.values);
        Ok(value)
    }

    /// The bytes of the stacks, and of the working copies of a state of `width` heaps.
    #[inline]
    pub(super) fn bytes(&self, width: usize) -> u64 {
        8 * (self.states.len() + self.values.len() + WORKING_COPIES * width) as u64
    }

    pub(super) fn free(&mut self) {
        (self.states, self.values, self.marks) = Default::default();
    }

    #[inline]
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
}
