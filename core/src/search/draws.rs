//! Games in which endless play is a draw, by retrograde analysis.
//!
//! Play may reach endlessly many states, so they are listed breadth first, in rounds of doubling
//! size. After each round, wins and losses are worked back from the ends of play. A state that is
//! not listed yet may be anything, so a state is drawn only if it would be neither won nor lost
//! whatever those turn out to be. A round takes time linear in the moves, and so do all together.

use std::ops::Range;

use super::state_map::StateMap;
use crate::budget::cost::search as cost;
use crate::budget::memory;
use crate::error::{Error, ErrorKind, Result};
use crate::model::call::{Call, Play};
use crate::model::listing::{completed, stop_if};
use crate::model::outcome::Outcome;
use crate::model::page::{list_at, one_by_one, push_list};
use crate::model::rule::Rule;

const FIRST_ROUND: usize = 16;
const NO_LENGTH: u32 = u32::MAX;

/// What perfect play does from a state.
pub(super) struct Found {
    pub outcome: Outcome,
    /// The moves played when the winner hurries and the loser stalls, if they were asked for.
    pub length: u64,
    /// The option that such play takes from a won state, or one that keeps a draw.
    pub best: Option<Vec<u64>>,
}

struct Node {
    /// Where its state starts in `words`.
    state: usize,
    options: Range<u32>,
    listing: Listing,
    /// The moves from the root, as of the last round that reached it.
    depth: u32,
    outcome: Option<Outcome>,
    may_be_won: bool,
    /// The length of a win or a loss within the listed states.
    length: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Listing {
    /// Some options may be missing.
    Open,
    Whole,
    /// The other options are out of reach.
    Blocked,
    /// Not needed, since an earlier call found its outcome.
    Known,
}

struct Graph<'a> {
    rule: &'a dyn Rule,
    call: &'a Call<'a>,
    /// The outcomes that earlier calls found. None where lengths are wanted, which need every state.
    known: Option<&'a StateMap>,
    nodes: Vec<Node>,
    words: Vec<u64>,
    indices: StateMap,
    options: Vec<u32>,
    /// Why a state is blocked.
    obstacle: Option<Error>,
}

/// Solves a state, and adds the outcomes that it finds to `known`.
pub(super) fn solve(
    rule: &dyn Rule,
    root: &[u64],
    wants_play: bool,
    known: &mut StateMap,
    call: &Call,
) -> Result<Found> {
    let mut graph = Graph {
        rule,
        call,
        known: (!wants_play).then_some(known),
        nodes: Vec::new(),
        words: Vec::new(),
        indices: StateMap::default(),
        options: Vec::new(),
        obstacle: None,
    };
    let found = graph.node(root).and_then(|_| graph.solve());
    let found = found.map_err(|error| {
        error.reached(format_args!(
            "{} positions did not settle who wins",
            graph.nodes.len()
        ))
    })?;
    let Graph {
        nodes,
        words,
        indices,
        ..
    } = graph;
    drop(indices);
    for node in nodes.iter().filter(|node| node.listing != Listing::Known) {
        if let Some(outcome) = node
            .outcome
            .filter(|_| call.meter.has_room(4 * known.bytes()))
        {
            known.insert(list_at(&words, node.state), outcome as u64)?;
        }
    }
    Ok(found)
}

impl Graph<'_> {
    fn solve(&mut self) -> Result<Found> {
        let mut quota = FIRST_ROUND;
        loop {
            let (has_grown, radius) = self.list_more(quota)?;
            self.work_back()?;
            let root = &self.nodes[0];
            // A quicker end would be two moves shorter, and lie within its own length of the root.
            let is_exact = |outcome| {
                self.known.is_some()
                    || outcome == Outcome::Draw
                    || root.length.saturating_sub(1) <= radius
            };
            match root.outcome {
                Some(outcome) if is_exact(outcome) => return self.found(outcome),
                _ if !has_grown => {
                    return Err(self.obstacle.take().unwrap_or_else(memory::out_of_memory));
                }
                _ => quota = (2 * quota).max(self.options.len()),
            }
        }
    }

    fn found(&self, outcome: Outcome) -> Result<Found> {
        let root = &self.nodes[0];
        let is_best = |option: &&Node| match outcome {
            Outcome::Win => {
                option.outcome == Some(Outcome::Loss) && option.length + 1 == root.length
            }
            Outcome::Draw => !option.may_be_won,
            Outcome::Loss => false,
        };
        let best = self
            .options_of(root)
            .iter()
            .map(|&option| &self.nodes[option as usize])
            .find(is_best);
        Ok(Found {
            outcome,
            length: root.length.into(),
            best: best
                .map(|node| memory::copy_of(list_at(&self.words, node.state)))
                .transpose()?,
        })
    }

    fn options_of(&self, node: &Node) -> &[u32] {
        &self.options[node.options.start as usize..node.options.end as usize]
    }

    /// The index of a state, which is new unless it has been met.
    fn node(&mut self, state: &[u64]) -> Result<u32> {
        let meter = &self.call.meter;
        meter.charge(
            cost::look_up(self.indices.hashed_bytes()) + cost::OPTION_HEAP * state.len() as u64,
        )?;
        if let Some(index) = self.indices.get(state) {
            return Ok(index as u32);
        }
        meter.charge(cost::state(state.len()))?;
        // Working back takes as much again for the moves, and a third as much for the states.
        let bytes = 4 * size_of_val(&self.nodes[..]) / 3
            + size_of_val(&self.words[..])
            + 2 * size_of_val(&self.options[..]);
        meter.fits(self.indices.bytes() + bytes as u64)?;
        let index = u32::try_from(self.nodes.len().max(self.options.len()))
            .map(|_| self.nodes.len() as u32);
        let index = index.map_err(|_| memory::out_of_memory())?;
        let outcome = self
            .known
            .and_then(|known| known.get(state))
            .map(|outcome| Outcome::ALL[outcome as usize]);
        let listing = if outcome.is_some() {
            Listing::Known
        } else {
            Listing::Open
        };
        memory::push(
            &mut self.nodes,
            Node {
                state: self.words.len(),
                options: 0..0,
                listing,
                depth: 0,
                outcome,
                length: NO_LENGTH,
                may_be_won: true,
            },
        )?;
        push_list(&mut self.words, state)?;
        self.indices.insert(state, index.into()).map(|()| index)
    }

    /// Lists up to `quota` more options, nearest to the root first. A state whose outcome is known
    /// needs none, unless lengths are wanted. Gives whether it listed any state, and the depth below
    /// which every state is listed whole.
    fn list_more(&mut self, quota: usize) -> Result<(bool, u32)> {
        let (mut queue, mut next, mut left) = (vec![0], 0, quota);
        let (mut has_grown, mut radius) = (false, u32::MAX);
        self.nodes
            .iter_mut()
            .skip(1)
            .for_each(|node| node.depth = 0);
        while let Some(&index) = queue.get(next) {
            next += 1;
            let node = &self.nodes[index as usize];
            if node.outcome.is_some() && self.known.is_some() {
                continue;
            }
            if node.listing == Listing::Open && left > 0 {
                // One state with endless options must not keep the others from their turn.
                let most = (quota / 4).max(2 * node.options.len());
                left = left.saturating_sub(1 + self.list(index as usize, most)?);
                has_grown = true;
            }
            let Node {
                ref options,
                listing,
                depth,
                ..
            } = self.nodes[index as usize];
            if listing != Listing::Whole {
                radius = radius.min(depth);
            }
            for place in options.clone() {
                let option = self.options[place as usize];
                if option != 0 && self.nodes[option as usize].depth == 0 {
                    self.nodes[option as usize].depth = depth + 1;
                    memory::push(&mut queue, option)?;
                }
            }
        }
        Ok((has_grown, radius))
    }

    /// Lists the first options of a state afresh, and gives their number.
    fn list(&mut self, index: usize, most: usize) -> Result<usize> {
        let (rule, call, first) = (self.rule, self.call, self.options.len());
        let state = memory::copy_of(list_at(&self.words, self.nodes[index].state))?;
        let mut own_error = None;
        let add = |option: &[u64]| {
            let added = self.node(option).and_then(|option| {
                call.meter
                    .reserve(&mut self.options, 1)
                    .map(|()| self.options.push(option))
            });
            own_error = added.err();
            stop_if(own_error.is_some() || self.options.len() - first == most)
        };
        let listed = completed(one_by_one(add, |pages| {
            rule.next_states(&state, call, pages)
        }));
        own_error.map_or(Ok(()), Err)?;
        self.nodes[index].listing = match listed {
            Ok(true) => Listing::Whole,
            Ok(false) => Listing::Open,
            Err(error) if error.kind() == ErrorKind::LimitExceeded && call.meter.left() > 0 => {
                self.obstacle = Some(error);
                Listing::Blocked
            }
            Err(error) => return Err(error),
        };
        self.nodes[index].options = first as u32..self.options.len() as u32;
        Ok(self.options.len() - first)
    }

    /// Finds the outcome of each state that the listed ones settle.
    fn work_back(&mut self) -> Result<()> {
        self.call
            .meter
            .charge(cost::RETROGRADE_STEP * (self.nodes.len() + self.options.len()) as u64)?;
        // The states with a move to state i are `sources[starts[i]..starts[i + 1]]`.
        let mut starts = memory::filled(self.nodes.len() + 1, 0_u32)?;
        let moves = || {
            (0..).zip(&self.nodes).flat_map(|(from, node)| {
                self.options_of(node)
                    .iter()
                    .map(move |&to| (from, to as usize))
            })
        };
        moves().for_each(|(_, to)| starts[to] += 1);
        (1..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut sources = memory::filled(starts[self.nodes.len()] as usize, 0_u32)?;
        moves().for_each(|(from, to)| {
            starts[to] -= 1;
            sources[starts[to] as usize] = from;
        });
        let sources_of =
            |index: usize| &sources[starts[index] as usize..starts[index + 1] as usize];
        let (sure, possible) = (
            self.spread(&sources_of, false)?,
            self.spread(&sources_of, true)?,
        );
        for ((node, sure), possible) in self.nodes.iter_mut().zip(sure).zip(possible) {
            let may = possible.map(|length| length != NO_LENGTH);
            node.may_be_won = may[0];
            (node.outcome, node.length) = match (sure, may) {
                ([length, _], _) if length != NO_LENGTH => (Some(Outcome::Win), length),
                ([_, length], _) if length != NO_LENGTH => (Some(Outcome::Loss), length),
                (_, [false, false]) => (Some(Outcome::Draw), NO_LENGTH),
                _ => (None, NO_LENGTH),
            };
        }
        Ok(())
    }

    /// The length of a win and of a loss for each state, where it has one. If `is_hopeful`, each
    /// missing option counts as whatever would give the state that outcome.
    fn spread<'s>(
        &self,
        sources_of: &impl Fn(usize) -> &'s [u32],
        is_hopeful: bool,
    ) -> Result<Vec<[u32; 2]>> {
        const WIN: usize = 0;
        const LOSS: usize = 1;
        let mut lengths = memory::filled(self.nodes.len(), [NO_LENGTH; 2])?;
        let mut queue: Vec<(u32, u8)> = memory::room_for(2 * self.nodes.len())?;
        let mut settle = |queue: &mut Vec<_>, index: u32, outcome: usize, length: u32| {
            if lengths[index as usize][outcome] == NO_LENGTH {
                lengths[index as usize][outcome] = length;
                queue.push((index, outcome as u8));
            }
        };
        // The options that are not known to be won. A missing option never is, unless one hopes.
        let is_missing = |node: &Node| u32::from(node.listing != Listing::Whole && !is_hopeful);
        let mut unwon = memory::collect(
            self.nodes
                .iter()
                .map(|node| node.options.len() as u32 + is_missing(node)),
        )?;
        for (index, node) in (0..).zip(&self.nodes) {
            let outcomes: &[usize] = match (node.listing, node.outcome, node.options.is_empty()) {
                (Listing::Known, Some(Outcome::Win), _) => &[WIN],
                (Listing::Known, Some(Outcome::Loss), _) => &[LOSS],
                (Listing::Whole, _, true) if self.call.play == Play::Misere => &[WIN],
                (Listing::Whole, _, true) => &[LOSS],
                (Listing::Open | Listing::Blocked, _, true) if is_hopeful => &[WIN, LOSS],
                (Listing::Open | Listing::Blocked, _, false) if is_hopeful => &[WIN],
                _ => &[],
            };
            outcomes
                .iter()
                .for_each(|&outcome| settle(&mut queue, index, outcome, 0));
        }
        // The queue is in order of length, so a win gets its shortest length and a loss its longest.
        let (mut next, mut level_end, mut length) = (0, 0, 0);
        while let Some(&(index, outcome)) = queue.get(next) {
            if next == level_end {
                (level_end, length) = (queue.len(), length + 1);
            }
            next += 1;
            for &source in sources_of(index as usize) {
                if usize::from(outcome) == LOSS {
                    settle(&mut queue, source, WIN, length);
                } else {
                    unwon[source as usize] -= 1;
                    if unwon[source as usize] == 0 {
                        settle(&mut queue, source, LOSS, length);
                    }
                }
            }
        }
        Ok(lengths)
    }
}
