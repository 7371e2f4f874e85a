//! The positions that a game is asked about: all the small ones, and random large ones.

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
    tried: usize,
}

#[derive(Clone)]
struct Length {
    /// The count of numbers, with the parameters.
    numbers: usize,
    /// The next level, and the valid positions below it.
    level: u64,
    listed: usize,
}

/// The values of a parameter up to this level. A heap must pass it several times to show a period.
fn parameter_values(level: u64) -> u64 {
    3 + level / 3
}

impl SmallPositions {
    pub(super) fn new(subject: &Subject) -> Self {
        let lists = if subject.names.list.is_some() {
            1..=LONGEST_SMALL
        } else {
            0..=0
        };
        let named = subject.names.numbers.len();
        let lengths = lists.map(|length| Length {
            numbers: named + length,
            level: 0,
            listed: 0,
        });
        Self {
            lengths: lengths.collect(),
            tried: 0,
        }
    }

    /// The largest heap of the highest level that has been listed.
    pub(super) fn reach(&self) -> u64 {
        self.lengths[0].level.saturating_sub(1)
    }

    /// Gives `visit` whole levels, until about `wanted` positions have been listed in all. The lengths
    /// get about equal shares. A level that an error cuts short is listed again by the next call.
    pub(super) fn list(
        &mut self,
        subject: &Subject,
        wanted: usize,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let (parameters, is_list) = (subject.names.parameters, subject.names.list.is_some());
        while self
            .lengths
            .iter()
            .map(|length| length.listed)
            .sum::<usize>()
            < wanted
        {
            let next_size = |length: &&mut Length| {
                let grow =
                    |size: u64, _| size.saturating_mul(length.level + 1) / length.level.max(1);
                (0..length.numbers).fold(100 * length.listed.max(1) as u64, grow)
            };
            let open = self
                .lengths
                .iter_mut()
                .filter(|length| !is_list || length.level <= LARGEST_IN_LIST);
            let Some(length) = open.min_by_key(next_size) else {
                break;
            };
            let (level, mut listed) = (length.level, 0);
            let values = |index: usize, level: Option<u64>| match index < parameters {
                true => level.map_or(0, parameter_values),
                false => level.map_or(0, |level| level + 1),
            };
            // `first_new` is the first number that has a value which no lower level had.
            for first_new in 0..length.numbers {
                let ranges = Vec::from_iter((0..length.numbers).map(|index| {
                    let (old, new) = (
                        values(index, level.checked_sub(1)),
                        values(index, Some(level)),
                    );
                    [0..old, old..new, 0..new][(index.cmp(&first_new) as isize + 1) as usize]
                        .clone()
                }));
                let mut numbers = Vec::from_iter(ranges.iter().map(|range| range.start));
                let mut goes_on = ranges.iter().all(|range| !range.is_empty());
                while goes_on {
                    subject.meter().charge(cost::TABLE_HEAP)?;
                    self.tried += 1;
                    if self.tried > TRIES_PER_POSITION * wanted || listed > 2 * wanted {
                        return Ok(());
                    } else if subject.is_valid(&numbers)? {
                        visit(&numbers)?;
                        listed += 1;
                    }
                    goes_on = numbers
                        .iter_mut()
                        .zip(&ranges)
                        .rev()
                        .any(|(number, range)| {
                            *number = if *number + 1 < range.end {
                                *number + 1
                            } else {
                                range.start
                            };
                            *number != range.start
                        });
                }
            }
            (length.level, length.listed) = (level + 1, length.listed + listed);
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
                (2, _) => self.up_to(1 << fewer_bits),
                (3, Some(earlier)) => earlier + self.up_to(4) / 4,
                (3, None) => 1 << bits,
                (4, _) => (plain >> fewer_bits.min(3)) << fewer_bits.min(3),
                (5, _) => (1 << (bits - self.up_to(1))) - 1 + self.up_to(2),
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
