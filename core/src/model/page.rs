//! Options are handed to the search a page at a time, so that it locks its memo and charges its
//! meter once for many.

use super::listing::{Flow, sort_descending};
use super::winners::Winners;
use crate::budget::memory;
use crate::error::Result;

/// A page ends at about this many heaps, whatever room it has for options. It then fits a near cache.
const MOST_HEAPS: usize = 1024;

/// Options of one length that wait to be read.
#[derive(Default)]
pub(crate) struct Page {
    /// The options, one after another, and then spare slots.
    slots: Vec<u64>,
    width: usize,
    len: usize,
    /// The options at which it is full.
    room: usize,
    /// Below this length, one more option does not fill the page.
    quick_len: usize,
}

impl Page {
    /// Adds an option, if that takes only a copy.
    #[inline]
    pub(crate) fn try_push(&mut self, option: &[u64]) -> bool {
        let start = self.len * option.len();
        let is_quick = self.len < self.quick_len && option.len() == self.width;
        match self.slots.get_mut(start..start + option.len()) {
            Some(slots) if is_quick => copy(slots, option),
            _ => return false,
        }
        self.len += 1;
        true
    }

    /// The slots for the options of this width that need only a copy.
    #[inline]
    pub(crate) fn spare_slots(&mut self) -> &mut [u64] {
        let end = self.slots.len().min(self.quick_len * self.width);
        (self.slots.get_mut(self.len * self.width..end)).unwrap_or_default()
    }

    /// Adds the options that were written to the first of the spare slots.
    #[inline]
    pub(crate) fn keep_slots(&mut self, slots: usize) {
        if slots > 0 {
            self.len += (slots as u32 / self.width as u32) as usize;
        }
    }

    /// Adds an option. `read` gets the page when it is full, or holds options of another length.
    #[inline]
    pub(crate) fn push(&mut self, option: &[u64], mut read: impl FnMut(&mut Self) -> Flow) -> Flow {
        if self.len > 0 && option.len() != self.width {
            read(self)?;
        }
        let (start, end) = (self.len * option.len(), (self.len + 1) * option.len());
        if end > self.slots.len() {
            memory::resize(&mut self.slots, end.max((4 * end).min(MOST_HEAPS)), 0)?;
        }
        copy(&mut self.slots[start..end], option);
        (self.width, self.len) = (option.len(), self.len + 1);
        if self.len >= self.room || end.max(self.len) >= MOST_HEAPS {
            return read(self);
        }
        self.quick_len = self
            .room
            .min(MOST_HEAPS >> self.width.max(1).ilog2())
            .saturating_sub(1);
        Ok(())
    }

    /// Empties the page, and gives it room for so many options.
    #[inline]
    pub(crate) fn clear(&mut self, room: usize) {
        (self.len, self.quick_len, self.room) = (0, 0, room);
    }

    /// The number of options.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The heaps of each option.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn heaps(&self) -> &[u64] {
        &self.slots[..self.len * self.width]
    }

    #[inline]
    pub(crate) fn option(&self, index: usize) -> &[u64] {
        &self.slots[index * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn options(&self) -> impl Iterator<Item = &[u64]> {
        (0..self.len).map(|index| self.option(index))
    }

    /// Puts the heaps of each option in descending order.
    #[inline]
    pub(crate) fn sort_each(&mut self) {
        if self.width > 1 {
            let options = self.slots[..self.len * self.width].chunks_exact_mut(self.width);
            options.for_each(sort_descending);
        }
    }
}

/// Where a listing puts its options. Whoever made it reads the last page, which need not be full.
pub(crate) struct Pages<'a> {
    pub(crate) page: &'a mut Page,
    /// Reads a page and clears it.
    pub(crate) read: &'a mut dyn FnMut(&mut Page) -> Flow,
    /// Where a winner is asked for: the options that these answer need not be put in a page.
    pub(crate) winners: Option<&'a mut Winners>,
}

impl Pages<'_> {
    #[inline]
    pub(crate) fn push(&mut self, option: &[u64]) -> Flow {
        match self.page.try_push(option) {
            true => Ok(()),
            false => self.page.push(option, &mut self.read),
        }
    }
}

/// Lends `list` pages that pass each option to `visit` at once.
pub(crate) fn one_by_one<T>(
    mut visit: impl FnMut(&[u64]) -> Flow,
    list: impl FnOnce(Pages) -> T,
) -> T {
    list(Pages {
        page: &mut Page::default(),
        read: &mut |page| {
            let flow = page.options().try_for_each(&mut visit);
            page.clear(1);
            flow
        },
        winners: None,
    })
}

/// The list that is stored at `start` as its length and its heaps.
#[inline]
pub(crate) fn list_at(words: &[u64], start: usize) -> &[u64] {
    &words[start + 1..][..words[start] as usize]
}

/// Appends a list as its length and its heaps.
#[inline(always)]
pub(crate) fn push_list(words: &mut Vec<u64>, list: &[u64]) -> Result<()> {
    memory::reserve(words, 1 + list.len())?;
    match *list {
        [a] => words.extend([1, a]),
        [a, b] => words.extend([2, a, b]),
        [a, b, c] => words.extend([3, a, b, c]),
        _ => {
            words.push(list.len() as u64);
            words.extend_from_slice(list);
        }
    }
    Ok(())
}

/// As `copy_from_slice`, whose call of `memcpy` would double the cost of a short list.
#[inline(always)]
fn copy(target: &mut [u64], list: &[u64]) {
    match (target, list) {
        ([x], &[a]) => *x = a,
        ([x, y], &[a, b]) => (*x, *y) = (a, b),
        ([x, y, z], &[a, b, c]) => (*x, *y, *z) = (a, b, c),
        (target, _) => target.copy_from_slice(list),
    }
}
