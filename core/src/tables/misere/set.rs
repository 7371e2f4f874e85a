//! Sets of elements, as bits in slices of one length.

use crate::budget::memory;
use crate::error::Result;
use crate::model::quotient::Element;

/// The words of a set of the elements of a monoid of this order.
pub(super) fn words(order: usize) -> usize {
    order.div_ceil(64)
}

pub(super) fn empty(order: usize) -> Result<Vec<u64>> {
    memory::filled(words(order), 0)
}

#[inline]
pub(super) fn insert(set: &mut [u64], element: Element) {
    set[usize::from(element / 64)] |= 1 << (element % 64);
}

/// Visits the members in ascending order, and counts them.
#[inline]
pub(super) fn for_each(set: &[u64], mut visit: impl FnMut(Element)) -> u64 {
    let mut count = 0;
    for (index, mut word) in set.iter().copied().enumerate() {
        while word != 0 {
            visit((64 * index as u32 + word.trailing_zeros()) as Element);
            word &= word - 1;
            count += 1;
        }
    }
    count
}

#[inline]
pub(super) fn is_empty(set: &[u64]) -> bool {
    set.iter().all(|&word| word == 0)
}

#[inline]
pub(super) fn is_subset(part: &[u64], whole: &[u64]) -> bool {
    part.iter()
        .zip(whole)
        .all(|(part, whole)| part & !whole == 0)
}

#[inline]
pub(super) fn meet(one: &[u64], other: &[u64]) -> bool {
    one.iter().zip(other).any(|(one, other)| one & other != 0)
}
