//! Moves, lists of moves, and the positions that they lead to.

use std::ptr::null;

use stonegames::{Move, host};

use crate::boundary::{answer, array, handle, required, text_handle};
use crate::error::{stonegames_error, stonegames_status};
use crate::text::stonegames_text;

/// A move: the run of heaps that starts at its index and read "before" now reads "after".
pub struct stonegames_move(Move);

/// A list of moves, which owns them.
pub struct stonegames_move_list(Vec<stonegames_move>);

/// A list of heaps.
pub struct stonegames_position(Vec<u64>);

impl From<Move> for stonegames_move {
    fn from(inner: Move) -> Self {
        Self(inner)
    }
}

impl From<Vec<Move>> for stonegames_move_list {
    fn from(moves: Vec<Move>) -> Self {
        // The two types have one layout, so this reuses the allocation.
        Self(moves.into_iter().map(stonegames_move).collect())
    }
}

/// Where the changed run of heaps starts, counting from 0.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_index(r#move: Option<&stonegames_move>) -> usize {
    r#move.map_or(0, |it| it.0.index())
}

/// The run of heaps before the move.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_before(r#move: Option<&stonegames_move>) -> *const u64 {
    r#move.map_or(null(), |it| it.0.before().as_ptr())
}

/// The number of heaps in `stonegames_move_before`.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_before_count(r#move: Option<&stonegames_move>) -> usize {
    r#move.map_or(0, |it| it.0.before().len())
}

/// The run of heaps after the move. An emptied heap stays, as 0.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_after(r#move: Option<&stonegames_move>) -> *const u64 {
    r#move.map_or(null(), |it| it.0.after().as_ptr())
}

/// The number of heaps in `stonegames_move_after`.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_after_count(r#move: Option<&stonegames_move>) -> usize {
    r#move.map_or(0, |it| it.0.after().len())
}

/// The position after the move. `STONEGAMES_INVALID_POSITION` if the move does not fit `heaps`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_move_apply(
    r#move: Option<&stonegames_move>,
    heaps: *const u64,
    count: usize,
    next: *mut *mut stonegames_position,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((next, "next"), error, || {
            let heaps = array(heaps, count, "heaps")?;
            let moved = required(r#move, "move")?.0.apply(heaps)?;
            Ok(handle(stonegames_position(moved)))
        })
    }
}

/// The move as a person would read it, such as "heap 3: 9 -> 5", counting heaps from 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_move_to_text(
    r#move: Option<&stonegames_move>,
    text: *mut *mut stonegames_text,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || text_handle(host::to_text(&required(r#move, "move")?.0)?);
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((text, "text"), error, work) }
}

/// Frees a move that is not in a list.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_free(r#move: Option<Box<stonegames_move>>) {
    drop(r#move);
}

/// The number of moves in a list.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_list_count(moves: Option<&stonegames_move_list>) -> usize {
    moves.map_or(0, |moves| moves.0.len())
}

/// A move of a list, or NULL past its end.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_list_get(
    moves: Option<&stonegames_move_list>,
    index: usize,
) -> Option<&stonegames_move> {
    moves?.0.get(index)
}

/// Frees a list and its moves.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_move_list_free(moves: Option<Box<stonegames_move_list>>) {
    drop(moves);
}

/// The heaps of a position.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_position_heaps(position: Option<&stonegames_position>) -> *const u64 {
    position.map_or(null(), |position| position.0.as_ptr())
}

/// The number of heaps in a position.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_position_count(position: Option<&stonegames_position>) -> usize {
    position.map_or(0, |position| position.0.len())
}

/// Frees a position.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_position_free(position: Option<Box<stonegames_position>>) {
    drop(position);
}
