//! Finding a formula from a game or from examples.

use std::ffi::c_char;
use std::ptr::null_mut;

use stonegames::host::{self, Examples};
use stonegames::{Conjecture, ErrorKind};

use crate::boundary::{answer, array, handle, required, string};
use crate::error::{Result, stonegames_error, stonegames_status};
use crate::game::{borrow_game, stonegames_game};
use crate::text::stonegames_text;

/// A flag of `stonegames_guess`: an answer is 1 if the player to move wins, and 0 if not.
pub const STONEGAMES_GUESS_WINNERS: u32 = 1;
/// A flag of `stonegames_guess`: the answers are Grundy values, even if all are 0 or 1.
pub const STONEGAMES_GUESS_GRUNDY: u32 = 2;
/// A flag of `stonegames_guess`: the order of a position's numbers does not matter.
pub const STONEGAMES_GUESS_UNORDERED: u32 = 4;

/// A formula that was found. Unless it is proved, it may be wrong where it was not tested.
pub struct stonegames_conjecture {
    found: Conjecture,
    text: stonegames_text,
    formula: stonegames_text,
}

fn handle_or_null(found: Option<Conjecture>) -> *mut stonegames_conjecture {
    found.map_or(null_mut(), |found| {
        let [text, formula] = [found.text(), found.formula()].map(stonegames_text::short);
        handle(stonegames_conjecture {
            found,
            text,
            formula,
        })
    })
}

/// Borrows the argument called `conjecture`.
pub(crate) fn borrow_conjecture(conjecture: Option<&stonegames_conjecture>) -> Result<&Conjecture> {
    Ok(&required(conjecture, "conjecture")?.found)
}

/// # Safety
/// `heaps` and `lengths` are as `stonegames_guess_winners` says, with one position an answer.
unsafe fn guess<T: Copy + Into<u64>>(
    mut examples: Examples,
    heaps: *const u64,
    lengths: *const usize,
    answers: &[T],
) -> Result<*mut stonegames_conjecture> {
    let given = if lengths.is_null() { 0 } else { answers.len() };
    // SAFETY: promised by the caller.
    let lengths = unsafe { array(lengths, given, "lengths") }?;
    let lengths = (0..answers.len()).map(|index| lengths.get(index).copied().unwrap_or(1));
    let total = lengths.clone().fold(0, usize::saturating_add);
    // SAFETY: promised by the caller. A total that has saturated is refused.
    let mut heaps = unsafe { array(heaps, total, "heaps") }?;
    for (length, &answer) in lengths.zip(answers) {
        let (position, rest) = heaps.split_at(length);
        examples.push(position, answer.into())?;
        heaps = rest;
    }
    Ok(handle_or_null(examples.guess(None)?))
}

/// Looks for a game's formula, tests it and tries to prove it. It stores NULL, after about 15 s, if
/// it finds none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_guess_game(
    game: Option<&stonegames_game>,
    found: *mut *mut stonegames_conjecture,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || Ok(handle_or_null(stonegames::guess_game(borrow_game(game)?)?));
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((found, "found"), error, work) }
}

/// As `stonegames_guess_game`, for a spec that may leave parameters open. Their values then come
/// before a position, in alphabetical order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_guess_spec(
    spec: *const c_char,
    found: *mut *mut stonegames_conjecture,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((found, "found"), error, || {
            Ok(handle_or_null(stonegames::guess_game(&*string(
                spec, "spec",
            )?)?))
        })
    }
}

/// Looks for a short formula for who wins, and stores it, or NULL if it finds none. It takes up to
/// seconds. `heaps` holds `count` positions, one after another. Position i has `lengths[i]` heaps,
/// and the player to move wins it if `wins[i]`. If `lengths` is NULL, each position is one heap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_guess_winners(
    heaps: *const u64,
    lengths: *const usize,
    wins: *const bool,
    count: usize,
    found: *mut *mut stonegames_conjecture,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((found, "found"), error, || {
            let wins = array(wins, count, "wins")?;
            guess(Examples::of_winners(), heaps, lengths, wins)
        })
    }
}

/// As `stonegames_guess_winners`, where position i has the Grundy value `values[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_guess_grundy(
    heaps: *const u64,
    lengths: *const usize,
    values: *const u64,
    count: usize,
    found: *mut *mut stonegames_conjecture,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((found, "found"), error, || {
            let values = array(values, count, "values")?;
            guess(Examples::of_grundy_values(), heaps, lengths, values)
        })
    }
}

/// As `stonegames_guess_grundy`, with `STONEGAMES_GUESS_` flags joined by `|`. Where no flag says
/// what the answers are, they are Grundy values, but are not added by XOR if all are 0 or 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_guess(
    heaps: *const u64,
    lengths: *const usize,
    answers: *const u64,
    count: usize,
    flags: u32,
    found: *mut *mut stonegames_conjecture,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((found, "found"), error, || {
            let examples = match flags & !STONEGAMES_GUESS_UNORDERED {
                0 => Examples::of_integers(),
                STONEGAMES_GUESS_WINNERS => Examples::of_winners(),
                STONEGAMES_GUESS_GRUNDY => Examples::of_grundy_values(),
                _ => {
                    let why = format!("the flags {flags} are unknown, or name two kinds of answer");
                    return Err(host::error(ErrorKind::InvalidInput, why).into());
                }
            };
            let examples = examples.unordered(flags & STONEGAMES_GUESS_UNORDERED != 0);
            guess(examples, heaps, lengths, array(answers, count, "answers")?)
        })
    }
}

/// The formula in words, which say whether it is proved or a conjecture.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_conjecture_text(
    conjecture: Option<&stonegames_conjecture>,
) -> *const c_char {
    stonegames_text::data(conjecture.map(|conjecture| &conjecture.text))
}

/// The formula as source in the language of rules.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_conjecture_formula(
    conjecture: Option<&stonegames_conjecture>,
) -> *const c_char {
    stonegames_text::data(conjecture.map(|conjecture| &conjecture.formula))
}

/// Whether it is proved for every position that it answers.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_conjecture_proved(conjecture: Option<&stonegames_conjecture>) -> bool {
    conjecture.is_some_and(|conjecture| conjecture.found.proved())
}

/// The number of examples that it fits, which is all of them.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_conjecture_checked(conjecture: Option<&stonegames_conjecture>) -> u64 {
    conjecture.map_or(0, |conjecture| conjecture.found.checked())
}

/// Whether the formula says that the player to move wins the position.
/// `STONEGAMES_INVALID_POSITION` if it has no meaning there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_conjecture_first_wins(
    conjecture: Option<&stonegames_conjecture>,
    heaps: *const u64,
    count: usize,
    wins: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((wins, "wins"), error, || {
            Ok(borrow_conjecture(conjecture)?.first_wins(array(heaps, count, "heaps")?)?)
        })
    }
}

/// The Grundy value that the formula gives. Unsupported if it was found from winners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_conjecture_grundy(
    conjecture: Option<&stonegames_conjecture>,
    heaps: *const u64,
    count: usize,
    value: *mut u64,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((value, "value"), error, || {
            Ok(borrow_conjecture(conjecture)?.grundy(array(heaps, count, "heaps")?)?)
        })
    }
}

/// Frees a conjecture. A task made from it stays valid.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_conjecture_free(conjecture: Option<Box<stonegames_conjecture>>) {
    drop(conjecture);
}
