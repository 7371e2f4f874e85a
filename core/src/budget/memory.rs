//! Allocations that end in `LimitExceeded`, where the standard ones would abort the process.
//!
//! Whatever grows with the input, a search or a listing allocates through these, or through
//! [`Meter::reserve`](super::meter::Meter::reserve) where the budget bounds it too. Many small
//! items share one large allocation, so that a refusal leaves room for its own message.

use std::fmt::{self, Write};

use crate::error::{Error, Result, error};

/// The error for an allocation that the system refused.
pub(crate) fn out_of_memory() -> Error {
    error!(
        LimitExceeded,
        "the system has no more memory to give, whatever the effort"
    )
}

/// An empty vector with room for `count` items.
pub(crate) fn room_for<T>(count: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items
        .try_reserve_exact(count)
        .map_err(|_| out_of_memory())?;
    Ok(items)
}

/// Makes room for `more` items.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve(more).map_err(|_| out_of_memory())
}

#[inline]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<()> {
    reserve(items, 1).map(|()| items.push(item))
}

pub(crate) fn resize<T: Clone>(items: &mut Vec<T>, len: usize, filler: T) -> Result<()> {
    reserve(items, len.saturating_sub(items.len())).map(|()| items.resize(len, filler))
}

/// As `vec![filler; len]`.
pub(crate) fn filled<T: Clone>(len: usize, filler: T) -> Result<Vec<T>> {
    let mut items = room_for(len)?;
    items.resize(len, filler);
    Ok(items)
}

/// Replaces the items of `target` by those of `source`.
#[inline]
pub(crate) fn copy_into<T: Copy>(target: &mut Vec<T>, source: &[T]) -> Result<()> {
    target.clear();
    reserve(target, source.len())?;
    match *source {
        // One heap is the common case, and a call of `memcpy` would double its cost.
        [item] => target.push(item),
        _ => target.extend_from_slice(source),
    }
    Ok(())
}

pub(crate) fn copy_of<T: Copy>(source: &[T]) -> Result<Vec<T>> {
    let mut copy = room_for(source.len())?;
    copy.extend_from_slice(source);
    Ok(copy)
}

pub(crate) fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut items = items.into_iter();
    let mut all = room_for(items.size_hint().0)?;
    items.try_for_each(|item| push(&mut all, item))?;
    Ok(all)
}

/// As `to_string`.
pub(crate) fn to_text(value: impl fmt::Display) -> Result<String> {
    struct Text(String);
    impl Write for Text {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            self.0.try_reserve(piece.len()).map_err(|_| fmt::Error)?;
            self.0.write_str(piece)
        }
    }
    let mut text = Text(String::new());
    write!(text, "{value}").map_err(|_| out_of_memory())?;
    Ok(text.0)
}

/// Whether the system would give this many more bytes now.
pub(crate) fn is_available(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let given = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing looks at may be compiled away.
    std::hint::black_box(&probe);
    given
}
