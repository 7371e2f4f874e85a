//! A Python function as a game's rule.

use std::ptr::null_mut;
use std::sync::Arc;

use pyo3::exceptions::PyException;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use stonegames::host::{self, OptionSink, RuleKind, RuleLanguage};
use stonegames::{Error, ErrorKind};

use crate::error::{Refusal, Solved, allocating};
use crate::output::{self, Object};
use crate::{input, interrupt};

/// A user's rule. It holds one reference to the function, however many games share it.
pub(crate) struct Rule {
    pub(crate) function: Py<PyAny>,
    pub(crate) kind: RuleKind,
}

impl Rule {
    /// The library's game with this rule.
    pub(crate) fn game(self: Arc<Self>, options: &str) -> Solved<stonegames::Game> {
        let kind = self.kind;
        let rule = move |state: &[u64], sink: &mut OptionSink<'_>| {
            interrupt::callback(|py| {
                let listed = self.list_options(py, state, sink);
                listed.map_err(|why| self.failure(py, why, state))
            })
        };
        host::game_from_callback(kind, RuleLanguage::Python, rule, options)
    }

    /// The name of the class method that makes such a game.
    pub(crate) fn constructor(&self) -> &'static str {
        match self.kind {
            RuleKind::Heap => "from_heap_rule",
            RuleKind::Position => "from_position_rule",
        }
    }

    /// Under the stable ABI, PyO3's `call1` would first make a tuple of the argument.
    #[inline]
    fn call<'py>(&self, argument: &Bound<'py, PyAny>) -> Object<'py> {
        let (function, end) = (self.function.as_ptr(), null_mut::<ffi::PyObject>());
        // SAFETY: both objects are live, null ends the arguments, and the result is a new
        // reference or null with an exception.
        unsafe {
            let result = ffi::PyObject_CallFunctionObjArgs(function, argument.as_ptr(), end);
            Bound::from_owned_ptr_or_err(argument.py(), result)
        }
    }

    fn list_options(
        &self,
        py: Python<'_>,
        state: &[u64],
        sink: &mut OptionSink<'_>,
    ) -> Result<(), Refusal> {
        let argument = match (self.kind, state) {
            (RuleKind::Heap, &[heap]) => allocating(py, || output::int(py, heap))?,
            _ => output::tuple(py, state)?,
        };
        let call = || self.call(&argument);
        let options = call()?;
        // A cached iterator is refused before it is read. Core would notice its loss only within
        // this game, and the next game from the same rule would see no options. The count of
        // references is a filter, which spares all other rules the second call.
        // SAFETY: `options` is live.
        let mut may_be_cached = unsafe { ffi::Py_REFCNT(options.as_ptr()) } > 1;
        let mut refuse_if_cached = |iterable: &Bound<'_, PyAny>| {
            if may_be_cached && iterable.is_instance_of::<PyIterator>() {
                if call()?.is(&options) {
                    return Err(cached_iterator(iterable));
                }
                may_be_cached = false;
            }
            Ok(())
        };
        if !input::is_collection(&options)? {
            let expected = "a rule must yield its options or return an iterable of them";
            return Err(Refusal::wrong_type(expected, &options));
        }
        refuse_if_cached(&options)?;
        let mut heaps = Vec::new();
        let returned = input::elements(&options, |option| {
            if let Some(heap) = input::small_int(option) {
                return Ok(sink.push(&[heap]));
            }
            refuse_if_cached(option)?;
            input::read_position(option, &mut heaps)?;
            Ok(sink.push(&heaps))
        })?;
        returned.map_or(Ok(()), |value| check_returned(&options, &value))
    }

    /// The error that carries the rule's exception, or one that names the state of a bad option.
    #[cold]
    fn failure(&self, py: Python<'_>, refusal: Refusal, state: &[u64]) -> Error {
        let noun = match self.kind {
            RuleKind::Heap => "heap",
            RuleKind::Position => "position",
        };
        let state = host::describe_position(state);
        let place = format!("the rule's options for {noun} {state}");
        let exception = PyErr::from(refusal.at(place));
        match exception.is_instance_of::<PyException>(py) {
            true => host::callback_failed("the rule raised an exception", exception),
            false => host::interrupted(exception),
        }
    }
}

/// Refuses a generator that ended with `return value`, since Python drops such a value.
/// `return []` loses nothing.
#[cold]
fn check_returned(options: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> Result<(), Refusal> {
    let is_generator = options.hasattr("gi_frame")?;
    if !is_generator || value.len().is_ok_and(|length| length == 0) {
        return Ok(());
    }
    let why = "the rule is a generator, so Python drops the value after its `return`; \
               yield each option instead, as in `yield from [0]`, and then use a bare `return`";
    Err(Refusal::Fault(ErrorKind::InvalidGame, why.into()))
}

#[cold]
fn cached_iterator(iterator: &Bound<'_, PyAny>) -> Refusal {
    match iterator.get_type().name() {
        Ok(name) => Refusal::Fault(
            ErrorKind::InvalidGame,
            format!(
                "each call gives the same {name} object, which can be read only once, as when \
                 @cache is put on a generator; remove @cache, since the game remembers its \
                 results, or return lists"
            ),
        ),
        Err(error) => error.into(),
    }
}
