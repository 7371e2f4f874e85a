//! The positions that a game is asked about: all the small ones, and random large ones.

use std::cmp::Ordering;
use std::ops::Range;

use super::subject::Subject;
use crate::budget::cost::guess as cost;
use crate::error::Result;

/// The longest list of the table, and of the random positions.
const LONGEST_SMALL: usize = 7;
const LONGEST_RANDOM: u64 = 12;
/// The largest heap of a list in the table. Larger heaps in the shortest lists would teach little.
const LARGEST_IN_LIST: u64 = 30;
/// How many positions may be tried for each one that is wanted, since `valid` may refuse most.
const TRIES_PER_POSITION: usize = 50;

/// Lists the valid positions of each length by their largest heap, which is called their level.
#[derive(Clone)]
pub(super) struct SmallPositions {
    lengths: Vec<Length>,
}

#[derive(Clone, Default)]
struct Length {
    /// The count of numbers, with the parameters.
    numbers: usize,
    /// The next level, the valid positions below it, and all that have been tried.
    level: u64,
    listed: usize,
    tried: usize,
}

impl Length {
    /// About the positions that it will have after its next level. Invalid ones count a little, so
    /// that a length which `valid` refuses does not take every turn.
    fn next_size(&self) -> u64 {
        let grow = |size: u64, _| size.saturating_mul(self.level + 1) / self.level.max(1);
        let size = self.listed + self.tried / TRIES_PER_POSITION + 1;
        (0..self.numbers).fold(100 * size as u64, grow)
    }

    /// The positions of the next level, valid or not.
    fn next_level(&self, parameters: usize) -> impl Iterator<Item = Vec<u64>> + use<> {
        let (count, level) = (self.numbers, self.level);
        // A heap must pass a parameter several times to show a period, so parameters stay smaller.
        let values_below = move |index: usize, level: u64| match (index < parameters, level) {
            (true, 1..) => 3 + (level - 1) / 3,
            _ => level,
        };
        // `first_new` is the first number that has a value which no lower level had.
        (0..count).flat_map(move |first_new| {
            grid(Vec::from_iter((0..count).map(|index| {
                let (old, new) = (values_below(index, level), values_below(index, level + 1));
                match index.cmp(&first_new) {
                    Ordering::Less => 0..old,
                    Ordering::Equal => old..new,
                    Ordering::Greater => 0..new,
                }
            })))
        })
    }
}

/// Each list that has one number from each range.
fn grid(ranges: Vec<Range<u64>>) -> impl Iterator<Item = Vec<u64>> {
    let first = ranges.iter().map(|range| range.clone().next()).collect();
    std::iter::successors(first, move |before: &Vec<u64>| {
        let place = (0..ranges.len()).rfind(|&place| before[place] + 1 < ranges[place].end)?;
        let mut next = before[..=place].to_vec();
        next[place] += 1;
        next.extend(ranges[place + 1..].iter().map(|range| range.start));
        Some(next)
    })
}

impl SmallPositions {
    pub(super) fn new(subject: &Subject) -> Self {
        let lists = match subject.names.list {
            Some(_) => 1..=LONGEST_SMALL,
            None => 0..=0,
        };
        let lengths = lists.map(|length| Length {
            numbers: subject.names.numbers.len() + length,
            ..Length::default()
        });
        Self {
            lengths: lengths.collect(),
        }
    }

    /// The highest level that has been listed, for the shortest length.
    pub(super) fn reach(&self) -> u64 {
        self.lengths[0].level.saturating_sub(1)
    }

    /// Gives `visit` whole levels, until about `wanted` positions have been listed in all. The lengths
    /// get about equal shares. A level that is cut short is listed again by the next call.
    pub(super) fn list(
        &mut self,
        subject: &Subject,
        wanted: usize,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let most_tries = TRIES_PER_POSITION * wanted / self.lengths.len().isqrt();
        let is_open = |length: &&mut Length| {
            length.tried < most_tries
                && (subject.names.list.is_none() || length.level <= LARGEST_IN_LIST)
        };
        'levels: while self
            .lengths
            .iter()
            .map(|length| length.listed)
            .sum::<usize>()
            < wanted
        {
            let open = self.lengths.iter_mut().filter(is_open);
            let Some(length) = open.min_by_key(|length| length.next_size()) else {
                break;
            };
            let mut listed = 0;
            for numbers in length.next_level(subject.names.parameters) {
                subject.meter().charge(cost::TABLE_HEAP)?;
                length.tried += 1;
                if listed > 2 * wanted {
                    return Ok(());
                } else if length.tried > most_tries {
                    continue 'levels;
                } else if subject.is_valid(&numbers)? {
                    visit(&numbers)?;
                    listed += 1;
                }
            }
            length.level += 1;
            length.listed += listed;
        }
        Ok(())
    }
}

/// Makes positions of the kinds at which formulas differ: equal heaps, even ones, powers of 2, and so on.
#[derive(Clone, Default)]
pub(super) struct RandomPositions {
    state: u64,
}

impl RandomPositions {
    /// A number from 0 to `most`, by Steele's SplitMix.
    fn up_to(&mut self, most: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        (mixed ^ mixed >> 31) % (most + 1)
    }

    /// Numbers that need not be valid. Each has up to `bits` bits, or all together do if `are_shared`.
    pub(super) fn next(&mut self, subject: &Subject, bits: u64, are_shared: bool) -> Vec<u64> {
        let (names, style) = (&subject.names, self.up_to(7));
        let length = names
            .list
            .as_ref()
            .map_or(0, |_| 1 + self.up_to(LONGEST_RANDOM - 1));
        let heaps = (names.numbers.len() - names.parameters) as u64 + length;
        let bits = (bits / if are_shared { heaps } else { 1 }).clamp(1, 62);
        let mut numbers = Vec::new();
        for index in 0..names.parameters + heaps as usize {
            let (plain, fewer_bits) = (1 + self.up_to((1 << bits) - 1), self.up_to(bits));
            let earlier = numbers.get(self.up_to(index as u64) as usize).copied();
            let kind = if style == 7 { self.up_to(6) } else { style };
            numbers.push(match (kind, earlier) {
                _ if index < names.parameters => self.up_to(4 << fewer_bits.saturating_sub(3)),
                // Of any size.
                (2, _) => self.up_to(1 << fewer_bits),
                // Equal, or nearly.
                (3, Some(earlier)) => earlier + self.up_to(4) / 4,
                (3, None) => 1 << bits,
                // A multiple of 2, 4 or 8.
                (4, _) => (plain >> fewer_bits.min(3)) << fewer_bits.min(3),
                // Next to a power of 2.
                (5, _) => (1 << (bits - self.up_to(1))) - 1 + self.up_to(2),
                // Mostly 1.
                (6, _) if heaps > 1 => 1 + self.up_to(4) / 4,
                _ => plain,
            });
        }
        // `valid` often asks for an order.
        if self.up_to(3) == 0 {
            let (parameters, position) = numbers.split_at_mut(names.parameters);
            parameters.sort_unstable();
            position.sort_unstable();
        }
        numbers
    }
}
