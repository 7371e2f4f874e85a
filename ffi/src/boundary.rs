//! The conventions of the interface, in code: checked arguments, results written only on success,
//! and no panic let through.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};

use stonegames::host;

use crate::error::{
    Result, STONEGAMES_INTERNAL, STONEGAMES_INVALID_INPUT, STONEGAMES_OK, stonegames_error,
    stonegames_status,
};
use crate::text::stonegames_text;

/// How much of a string that is not UTF-8 the parser is shown.
const QUOTED_BYTES: usize = 1000;

/// Runs `work`, and turns a panic into an error.
pub(crate) fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    host::catch_panic(work)
        .unwrap_or_else(|bug| Err(stonegames_error::new(STONEGAMES_INTERNAL, &bug)))
}

/// Runs the body of an exported function.
///
/// # Safety
/// `error` is null or writable.
pub(crate) unsafe fn guard(
    error: *mut *mut stonegames_error,
    work: impl FnOnce() -> Result<()>,
) -> stonegames_status {
    let Err(failure) = catch(work) else {
        return STONEGAMES_OK;
    };
    let status = failure.status;
    if !error.is_null() {
        // SAFETY: it is not null, so it is writable.
        unsafe { error.write(handle(failure)) };
    }
    status
}

/// Runs the body of a function with one result, and stores that in the argument called `name`.
///
/// # Safety
/// `result` and `error` are null or writable.
pub(crate) unsafe fn answer<T>(
    (result, name): (*mut T, &str),
    error: *mut *mut stonegames_error,
    work: impl FnOnce() -> Result<T>,
) -> stonegames_status {
    // SAFETY: `result` is written only if it is not null.
    unsafe {
        guard(error, || {
            check_array(result, 1, name)?;
            result.write(work()?);
            Ok(())
        })
    }
}

/// Runs the body of a batch, and copies its answers to the argument called `name`.
///
/// # Safety
/// `results` is null or has room for `count` items, and `error` is null or writable.
pub(crate) unsafe fn answer_each<T: Copy>(
    (results, name): (*mut T, &str),
    count: usize,
    error: *mut *mut stonegames_error,
    work: impl FnOnce() -> Result<Vec<T>>,
) -> stonegames_status {
    // SAFETY: `results` is written only if it is not null, and only `count` items of it.
    unsafe {
        guard(error, || {
            check_array(results, count, name)?;
            let answers = work()?;
            assert_eq!(answers.len(), count, "one answer for each heap");
            if count > 0 {
                results.copy_from_nonoverlapping(answers.as_ptr(), count);
            }
            Ok(())
        })
    }
}

/// Refuses an array that cannot exist.
pub(crate) fn check_array<T>(items: *const T, count: usize, name: &str) -> Result<()> {
    if items.is_null() && count > 0 {
        return Err(stonegames_error::null(name));
    }
    if count > isize::MAX.unsigned_abs() / size_of::<T>() {
        let message = format!("`{name}` cannot hold {count} items; was the count negative?");
        return Err(stonegames_error::new(STONEGAMES_INVALID_INPUT, &message));
    }
    Ok(())
}

/// Borrows the array argument called `name`.
///
/// # Safety
/// `items` is null or points to `count` items that stay unchanged for `'a`.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    check_array(items, count, name)?;
    if count == 0 {
        return Ok(&[]);
    }
    // SAFETY: it is not null, and its size fits an `isize`.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// Borrows the string argument called `name`. Bytes that are not UTF-8 become U+FFFD, which no
/// name holds, so they are refused by the parser that can say what it expected.
///
/// # Safety
/// `text` is null or a NUL-terminated string that stays unchanged for `'a`.
pub(crate) unsafe fn string<'a>(text: *const c_char, name: &str) -> Result<Cow<'a, str>> {
    check_array(text, 1, name)?;
    // SAFETY: it is not null, so it is a string.
    let text = unsafe { CStr::from_ptr(text) };
    Ok(match text.to_str() {
        Ok(text) => text.into(),
        // The start is enough for a refusal, and bounds the copy.
        Err(_) => {
            let start = &text.to_bytes()[..text.count_bytes().min(QUOTED_BYTES)];
            let mut shown = String::from_utf8_lossy(start).into_owned();
            if start.len() < text.count_bytes() {
                shown.push(char::REPLACEMENT_CHARACTER);
            }
            shown.into()
        }
    })
}

/// As [`string`], for text that no parser checks.
///
/// # Safety
/// As for [`string`].
pub(crate) unsafe fn exact_string<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: promised by the caller.
    let Cow::Borrowed(text) = unsafe { string(text, name) }? else {
        let message = format!("`{name}` is not UTF-8");
        return Err(stonegames_error::new(STONEGAMES_INVALID_INPUT, &message));
    };
    Ok(text)
}

/// Unwraps the handle or function pointer called `name`.
pub(crate) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| stonegames_error::null(name))
}

/// Gives a value to the caller, who frees it.
pub(crate) fn handle<T>(value: impl Into<T>) -> *mut T {
    Box::into_raw(Box::new(value.into()))
}

/// Gives the caller `text`, which holds no NUL.
pub(crate) fn text_handle(text: String) -> Result<*mut stonegames_text> {
    Ok(handle(stonegames_text::new(text)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_an_error_and_not_an_answer() {
        let (mut wins, mut error) = (true, std::ptr::null_mut());
        // SAFETY: both pointers are to locals.
        let status = unsafe { answer((&raw mut wins, "wins"), &mut error, || panic!("oops")) };
        assert_eq!((status, wins), (STONEGAMES_INTERNAL, true));
        // SAFETY: a failed call has stored a boxed error.
        let error = unsafe { Box::from_raw(error) };
        assert_eq!(error.message.as_str(), "a bug in stonegames: oops");
    }
}
