//! What the addon needs beyond napi. The values here are valid only during their call.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_void;
use std::ops::Deref;
use std::{ptr, slice};

use napi::bindgen_prelude::{
    FromNapiRef, FromNapiValue, Function, JsError, JsObjectValue, Object, ToNapiValue, Unknown,
};
use napi::sys::{self, napi_env, napi_value};
use napi::{Env, JsValue, Status, check_status};
pub use napi_derive::napi as export;
use stonegames::host;

use crate::failure::Failure;

/// The array `[rule, monitor]` of a game.
pub type Hooks = Object<'static>;

/// An error made here is of Node's main realm, and a caller under Jest is not. So its code is
/// marked, and node/lib/loader.js throws an error of its own in its place.
impl From<Failure> for JsError<String> {
    fn from(failure: Failure) -> Self {
        napi::Error::new(format!("stonegames:{}", failure.code()), failure.0).into()
    }
}

/// A bigint that fits in a `u64`. napi's `BigInt` allocates, which slows a single call by a third.
pub struct Word(u64);

impl From<Word> for u64 {
    fn from(word: Word) -> Self {
        word.0
    }
}

/// # Safety
/// `value` must be a live handle of `env`.
unsafe fn read_word(env: napi_env, value: napi_value) -> Option<u64> {
    let (mut word, mut lossless) = (0, false);
    // SAFETY: the handle is live, and both pointers are to locals.
    let status = unsafe { sys::napi_get_value_bigint_uint64(env, value, &mut word, &mut lossless) };
    (status == sys::Status::napi_ok && lossless).then_some(word)
}

impl FromNapiValue for Word {
    unsafe fn from_napi_value(env: napi_env, value: napi_value) -> napi::Result<Self> {
        // SAFETY: the caller passes a live handle.
        let word = unsafe { read_word(env, value) }.map(Self);
        word.ok_or_else(|| napi::Error::from_reason("expected a 64-bit bigint"))
    }
}

/// A position to read.
pub enum Words {
    /// A lone bigint, which is cheaper to pass than an array.
    One(u64),
    /// A `BigUint64Array`, used in place.
    Many(&'static [u64]),
}

impl FromNapiValue for Words {
    unsafe fn from_napi_value(env: napi_env, value: napi_value) -> napi::Result<Self> {
        // SAFETY: the caller passes a live handle.
        unsafe {
            match read_word(env, value) {
                Some(word) => Ok(Self::One(word)),
                None => FromNapiValue::from_napi_value(env, value).map(Self::Many),
            }
        }
    }
}

impl Deref for Words {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Self::One(word) => slice::from_ref(word),
            Self::Many(words) => words,
        }
    }
}

/// A typed array to fill, which the JavaScript side has just made and shown to no one.
pub struct Output<T: 'static>(&'static [Cell<T>]);
/// A `Uint8Array` to fill.
pub type ByteOutput = Output<u8>;
/// A `BigUint64Array` to fill.
pub type WordOutput = Output<u64>;

impl<T> FromNapiValue for Output<T>
where
    &'static mut [T]: FromNapiValue,
{
    unsafe fn from_napi_value(env: napi_env, value: napi_value) -> napi::Result<Self> {
        // SAFETY: the caller passes a live handle, and this is the only reference to its elements.
        let elements: &mut [T] = unsafe { FromNapiValue::from_napi_value(env, value) }?;
        Ok(Self(Cell::from_mut(elements).as_slice_of_cells()))
    }
}

impl<T: Copy> Output<T> {
    /// Copies `values` to the elements from `start` on.
    pub fn set(&self, values: &[T], start: usize) {
        for (element, &value) in self.0[start..][..values.len()].iter().zip(values) {
            element.set(value);
        }
    }
}

/// A result that is copied to a typed array from JavaScript's own constructor, which throws where
/// memory is short. napi's copy would abort there, and a vector that it hands over is not freed
/// until the event loop turns.
pub struct List<T>(Vec<T>);

impl<T> From<Vec<T>> for List<T> {
    fn from(values: Vec<T>) -> Self {
        Self(values)
    }
}

/// If an array shorter than this cannot be made, the stack has overflowed, and that error stands.
const SURE_LENGTH: usize = 4096;

fn new_array<T: Copy + 'static>(env: Env, kind: &str, values: &[T]) -> napi::Result<napi_value>
where
    &'static mut [T]: FromNapiValue,
{
    let constructor: Function<f64> = env.get_global()?.get_named_property_unchecked(kind)?;
    match constructor.new_instance(values.len() as f64) {
        Ok(array) => {
            // SAFETY: the array is new, so this is the only reference to its elements.
            unsafe { array.cast::<&mut [T]>() }?.copy_from_slice(values);
            Ok(array.raw())
        }
        Err(error) if values.len() < SURE_LENGTH => Err(error),
        Err(_) => {
            // SAFETY: `env` is that of the current call.
            unsafe {
                sys::napi_get_and_clear_last_exception(env.raw(), &mut ptr::null_mut());
                JsError::from(Failure(host::out_of_memory())).throw_into(env.raw());
            }
            Err(napi::Error::from_status(Status::PendingException))
        }
    }
}

impl ToNapiValue for List<u64> {
    unsafe fn to_napi_value(env: napi_env, list: Self) -> napi::Result<napi_value> {
        new_array(env.into(), "BigUint64Array", &list.0)
    }
}

impl ToNapiValue for List<u8> {
    unsafe fn to_napi_value(env: napi_env, list: Self) -> napi::Result<napi_value> {
        new_array(env.into(), "Uint8Array", &list.0)
    }
}

/// A value that JavaScript owns, and that is dropped after the garbage collector finds it unused.
/// napi's `External` takes global locks at each use, which makes a single call 1.8 times as slow.
pub struct Handle<T>(T);

impl<T> From<T> for Handle<T> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T> Deref for Handle<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: 'static> ToNapiValue for Handle<T> {
    unsafe fn to_napi_value(env: napi_env, handle: Self) -> napi::Result<napi_value> {
        unsafe extern "C" fn free(_: napi_env, raw: *mut c_void, _: *mut c_void) {
            // SAFETY: Node calls this once, on the same thread, with the pointer given below.
            drop(unsafe { Box::from_raw(raw.cast::<Box<dyn Any>>()) });
        }
        let raw = Box::into_raw(Box::<Box<dyn Any>>::new(Box::new(handle))).cast();
        let mut value = ptr::null_mut();
        // SAFETY: the caller passes the current `env`, and `free` matches the pointer.
        check_status!(unsafe {
            sys::napi_create_external(env, raw, Some(free), ptr::null_mut(), &mut value)
        })?;
        Ok(value)
    }
}

impl<T: 'static> FromNapiRef for Handle<T> {
    unsafe fn from_napi_ref(env: napi_env, value: napi_value) -> napi::Result<&'static Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: the caller passes a live handle, and node/lib has no externals but ours.
        let held = unsafe {
            check_status!(sys::napi_get_value_external(env, value, &mut raw))?;
            &*raw.cast::<Box<dyn Any>>()
        };
        Ok(held.downcast_ref().expect("a handle of the declared type"))
    }
}

/// The memory behind a handle, as far as the garbage collector has been told of it.
#[derive(Default)]
pub struct ReportedMemory(Cell<Option<(Env, i64)>>);

impl ReportedMemory {
    /// Reports `bytes` more.
    pub fn add(&self, hooks: &Hooks, bytes: u64) {
        let (env, before) = self.0.get().unwrap_or((hooks.value().env.into(), 0));
        if env.adjust_external_memory(bytes as i64).is_ok() {
            self.0.set(Some((env, before + bytes as i64)));
        }
    }
}

impl Drop for ReportedMemory {
    /// A handle is dropped by a finalizer, which runs before its `env` is freed.
    fn drop(&mut self) {
        if let Some((env, reported)) = self.0.get() {
            let _ = env.adjust_external_memory(-reported);
        }
    }
}

/// A longer list goes to a hook as a typed array, which cannot fill JavaScript's heap.
const LONGEST_ARRAY: usize = 64;

/// Calls a hook, and tells whether it returned true. None if it threw: `apply`, unlike `call`,
/// leaves the exception pending.
pub fn call_hook(hooks: &Hooks, which: u32, lone: bool, numbers: &[u64]) -> Option<bool> {
    let env = hooks.value().env;
    let mut scope = ptr::null_mut();
    // SAFETY: the hooks are of a call on this thread's stack, and no handle outlives the scope.
    unsafe {
        // Each call frees its handles, as a search makes millions.
        check_status!(sys::napi_open_handle_scope(env, &mut scope)).ok()?;
        let argument = match numbers {
            &[number] if lone => u64::to_napi_value(env, number),
            _ if numbers.len() > LONGEST_ARRAY => new_array(env.into(), "BigUint64Array", numbers),
            _ => Vec::to_napi_value(env, numbers.to_vec()),
        };
        let answer = argument.and_then(|argument| {
            let hook: Function<Unknown, bool> = hooks.get_element(which)?;
            hook.apply((), Unknown::from_raw_unchecked(env, argument))
        });
        sys::napi_close_handle_scope(env, scope);
        answer.ok()
    }
}
