//! A rule lists moves by calling a visitor, which may end the listing early.

use crate::error::{Error, Result};

/// Why a listing ends early.
pub(crate) enum Halt {
    Enough,
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The result of a listing and of its visitor, so that `?` passes both kinds of [`Halt`] up.
pub(crate) type Flow<T = ()> = std::result::Result<T, Halt>;

/// Whether a listing ran to its end.
pub(crate) fn completed(flow: Flow) -> Result<bool> {
    match flow {
        Ok(()) => Ok(true),
        Err(Halt::Enough) => Ok(false),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// Ends the listing if `enough` holds.
#[inline]
pub(crate) fn stop_if(enough: bool) -> Flow {
    if enough { Err(Halt::Enough) } else { Ok(()) }
}

/// Puts heaps in the order that an option lists them in.
#[inline]
pub(crate) fn sort_descending(heaps: &mut [u64]) {
    heaps.sort_unstable_by(|a, b| b.cmp(a));
}

/// Receives lists of heaps.
pub(crate) type Visit<'a> = dyn FnMut(&[u64]) -> Flow + 'a;
/// Receives moves: the index, the run of heaps before, and the run after.
pub(crate) type VisitMove<'a> = dyn FnMut(usize, &[u64], &[u64]) -> Flow + 'a;
/// Receives options, each after the points that it gives the mover.
pub(crate) type VisitScored<'a> = dyn FnMut(i128, &[u64]) -> Flow + 'a;
