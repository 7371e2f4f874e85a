//! Checking the caller's formula.

use std::ffi::c_char;
use std::ptr::null;

use stonegames::Proof;

use crate::boundary::{answer, handle, string};
use crate::error::{stonegames_error, stonegames_status};
use crate::game::{borrow_game, stonegames_game};
use crate::text::stonegames_text;

/// Whether a formula is right. With neither a proof nor a counterexample, it is undecided.
pub struct stonegames_proof {
    found: Proof,
    text: stonegames_text,
}

/// Proves a formula, or finds a position where it is wrong, or says what was in the way. A
/// condition, such as "n % 4 != 0", claims who wins, and a number claims the Grundy value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_game_prove(
    game: Option<&stonegames_game>,
    formula: *const c_char,
    proof: *mut *mut stonegames_proof,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((proof, "proof"), error, || {
            let found = borrow_game(game)?.prove(&string(formula, "formula")?)?;
            let text = stonegames_text::short(found.text());
            Ok(handle(stonegames_proof { found, text }))
        })
    }
}

/// A few plain lines.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_proof_text(proof: Option<&stonegames_proof>) -> *const c_char {
    stonegames_text::data(proof.map(|proof| &proof.text))
}

/// Whether the formula is right at every position.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_proof_proved(proof: Option<&stonegames_proof>) -> bool {
    proof.is_some_and(|proof| proof.found.proved())
}

/// A position at which the formula is wrong, or NULL if none was found.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_proof_counterexample(proof: Option<&stonegames_proof>) -> *const u64 {
    let heaps = proof.and_then(|proof| proof.found.counterexample());
    heaps.map_or(null(), <[u64]>::as_ptr)
}

/// The number of heaps in the counterexample.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_proof_counterexample_count(proof: Option<&stonegames_proof>) -> usize {
    let heaps = proof.and_then(|proof| proof.found.counterexample());
    heaps.map_or(0, <[u64]>::len)
}

/// Frees a proof.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_proof_free(proof: Option<Box<stonegames_proof>>) {
    drop(proof);
}
