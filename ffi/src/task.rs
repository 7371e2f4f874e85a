//! Contest problems.

use std::ffi::c_char;

use stonegames::Task;
use stonegames::host::{self, TaskGame};

use crate::boundary::{answer, array, exact_string, handle, required, string, text_handle};
use crate::error::{Result, stonegames_error, stonegames_status};
use crate::game::{borrow_game, stonegames_game};
use crate::guess::{borrow_conjecture, stonegames_conjecture};
use crate::methods::STONEGAMES_NO_LIMIT;
use crate::text::stonegames_text;

/// A contest problem: a game, an input format, and what to print for a case.
pub struct stonegames_task(Task);

fn borrow_task(task: Option<&stonegames_task>) -> Result<&Task> {
    Ok(&required(task, "task")?.0)
}

/// # Safety
/// `format` is null or a NUL-terminated string.
unsafe fn new_task(game: TaskGame, format: *const c_char) -> Result<*mut stonegames_task> {
    // SAFETY: promised by the caller.
    let format = (!format.is_null()).then(|| unsafe { string(format, "format") });
    let made = host::new_task(game, format.transpose()?.as_deref())?;
    Ok(handle(stonegames_task(made)))
}

/// Makes a task from a spec and a format, such as "nim" and "T: n a[n]". The spec may name items of
/// the format, as "one-two-k:k" does in "T: n k". The words are "Alice", "Bob" and "Draw".
/// Here and in the next two functions `format` may be NULL, for a task that only exports functions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_new(
    spec: *const c_char,
    format: *const c_char,
    task: *mut *mut stonegames_task,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((task, "task"), error, || {
            new_task(TaskGame::Spec(&string(spec, "spec")?), format)
        })
    }
}

/// Makes a task that is one more handle to `game`: it shares its tables, rule and monitor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_from_game(
    game: Option<&stonegames_game>,
    format: *const c_char,
    task: *mut *mut stonegames_task,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((task, "task"), error, || {
            new_task(TaskGame::Game(borrow_game(game)?), format)
        })
    }
}

/// Makes a task whose answers are those of a conjecture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_from_conjecture(
    conjecture: Option<&stonegames_conjecture>,
    format: *const c_char,
    task: *mut *mut stonegames_task,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((task, "task"), error, || {
            new_task(TaskGame::Conjecture(borrow_conjecture(conjecture)?), format)
        })
    }
}

/// Makes the same task with other words: `first` where the first player wins, and else `second`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_with_words(
    task: Option<&stonegames_task>,
    first: *const c_char,
    second: *const c_char,
    worded: *mut *mut stonegames_task,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((worded, "worded"), error, || {
            let (first, second) = (
                exact_string(first, "first")?,
                exact_string(second, "second")?,
            );
            let made = host::task_with_words(borrow_task(task)?, &[first, second])?;
            Ok(handle(stonegames_task(made)))
        })
    }
}

/// Makes the same task with another word for a draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_with_draw_word(
    task: Option<&stonegames_task>,
    draw: *const c_char,
    worded: *mut *mut stonegames_task,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((worded, "worded"), error, || {
            let made = borrow_task(task)?.with_draw_word(exact_string(draw, "draw")?);
            Ok(handle(stonegames_task(made)))
        })
    }
}

/// Makes the same task, printing `line` for each case, such as "Case #{i}: {winner}". The other
/// fields are {grundy} and {score}, and {{ and }} print braces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_with_line(
    task: Option<&stonegames_task>,
    line: *const c_char,
    lined: *mut *mut stonegames_task,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((lined, "lined"), error, || {
            let made = borrow_task(task)?.with_line(exact_string(line, "line")?)?;
            Ok(handle(stonegames_task(made)))
        })
    }
}

/// Answers a whole input of `length` bytes, with a line for each case. `input` needs no closing NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_judge(
    task: Option<&stonegames_task>,
    input: *const c_char,
    length: usize,
    answers: *mut *mut stonegames_text,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((answers, "answers"), error, || {
            text_handle(borrow_task(task)?.judge(array(input.cast::<u8>(), length, "input")?)?)
        })
    }
}

/// Source in "cpp", "java" or "python" that needs no library: a whole program, or functions if the
/// task has no format. `up_to` lets a game with no formula be exported for heaps up to that size;
/// otherwise pass `STONEGAMES_NO_LIMIT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn stonegames_task_export(
    task: Option<&stonegames_task>,
    language: *const c_char,
    up_to: u64,
    source: *mut *mut stonegames_text,
    error: *mut *mut stonegames_error,
) -> stonegames_status {
    // SAFETY: the caller keeps the header's conventions.
    unsafe {
        answer((source, "source"), error, || {
            let up_to = (up_to != STONEGAMES_NO_LIMIT).then_some(up_to);
            text_handle(borrow_task(task)?.export(&string(language, "language")?, up_to)?)
        })
    }
}

/// Frees a task.
#[unsafe(no_mangle)]
pub extern "C" fn stonegames_task_free(task: Option<Box<stonegames_task>>) {
    drop(task);
}
