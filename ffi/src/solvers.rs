//! The three solvers and the contest formats.

use std::ffi::c_char;

use crate::boundary::{answer, answer_each, array, string, text_handle};
use crate::error::{stonegames_error, stonegames_status};
use crate::text::stonegames_text;

/// Whether the first player wins a heap of `n` when a move takes 1 stone or a prime number of
/// stones, and the last stone wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_prime_first_wins(
    n: u64,
    wins: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || Ok(stonegames::prime_first_wins(n));
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((wins, "wins"), error, work) }
}

/// Whether the first player wins when a move replaces `n` (at least 1) by a divisor other than 1
/// and `n`, and whoever cannot move wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_divisor_first_wins(
    n: u64,
    wins: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || Ok(stonegames::divisor_first_wins(n)?);
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((wins, "wins"), error, work) }
}

/// Whether the first player wins a heap of `n` when a move takes 1, 2 or `k` (at least 1) stones,
/// and the last stone wins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_one_two_k_first_wins(
    n: u64,
    k: u64,
    wins: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    let work = || Ok(stonegames::one_two_k_first_wins(n, k)?);
    // SAFETY: the caller keeps the header's conventions.
    unsafe { answer((wins, "wins"), error, work) }
}

/// Sets `wins[i]` for each of the `count` pairs `ns[i]`, `ks[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_one_two_k_first_wins_each(
    ns: *const u64,
    ks: *const u64,
    count: usize,
    wins: *mut bool,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer_each((wins, "wins"), count, error, || {
            let (ns, ks) = (array(ns, count, "ns")?, array(ks, count, "ks")?);
            Ok(stonegames::one_two_k_first_wins_each(ns, ks)?)
        })
    }
}

/// Answers a whole contest input of `length` bytes, with a line "Alice" or "Bob" for each case.
/// `problem` is "prime", "divisor" or "one-two-k". `input` needs no closing NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_judge(
    problem: *const c_char,
    input: *const c_char,
    length: usize,
    answers: *mut *mut stonegames_text,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((answers, "answers"), error, || {
            let problem = string(problem, "problem")?;
            let input = array(input.cast::<u8>(), length, "input")?;
            text_handle(stonegames::judge(&problem, input)?)
        })
    }
}
