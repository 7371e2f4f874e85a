//! Results as Python values.
//!
//! PyO3 panics when it cannot allocate an int, a tuple or a string. Whatever grows with a result
//! is made here instead, and ends in `LimitError`.

use std::fmt::Display;

use pyo3::buffer::PyUntypedBuffer;
use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList, PyString};
use pyo3::{ffi, intern};
use stonegames::host::{self, PIECE};
use stonegames::{Explanation, GameInfo, Outcome, Period, Progress, Proof, Verdict};

use crate::error::{allocating, guarded};
use crate::numpy::NumPy;
use crate::{classes, signals};

pub(crate) type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// Calls the class of this name in `_results.py`.
fn record<'py>(name: &Bound<'py, PyString>, fields: impl PyCallArgs<'py>) -> Object<'py> {
    allocating(name.py(), || classes::result(name)?.call1(fields))
}

pub(crate) fn verdict(py: Python<'_>, verdict: Verdict) -> Object<'_> {
    record(intern!(py, "Verdict"), (verdict.as_str(),))
}

pub(crate) fn outcome(py: Python<'_>, outcome: Outcome) -> Object<'_> {
    record(intern!(py, "Outcome"), (outcome.as_str(),))
}

pub(crate) fn proof<'py>(py: Python<'py>, proof: &Proof) -> Object<'py> {
    let wrong = proof
        .counterexample()
        .map(|heaps| list(py, heaps.to_vec(), int));
    let fields = (
        string(py, proof.text())?,
        proof.proved(),
        wrong.transpose()?,
    );
    record(intern!(py, "Proof"), fields)
}

pub(crate) fn period(py: Python<'_>, period: Period) -> Object<'_> {
    record(intern!(py, "Period"), (period.preperiod(), period.period()))
}

pub(crate) fn explanation<'py>(py: Python<'py>, why: &Explanation) -> Object<'py> {
    let fields = (string(py, why.text())?, why.proved());
    record(intern!(py, "Explanation"), fields)
}

pub(crate) fn game_info<'py>(py: Python<'py>, game: &GameInfo) -> Object<'py> {
    let fields = (game.name(), game.arguments(), game.rule());
    record(intern!(py, "GameInfo"), fields)
}

pub(crate) fn progress<'py>(py: Python<'py>, progress: &Progress) -> Object<'py> {
    let (done, total) = (int(py, progress.done())?, int(py, progress.total())?);
    record(intern!(py, "Progress"), (done, total))
}

#[inline]
pub(crate) fn int(py: Python<'_>, value: u64) -> Object<'_> {
    // SAFETY: the call gives a new reference, or null with an exception.
    unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyLong_FromUnsignedLongLong(value)) }
}

/// The `str` of some UTF-8.
pub(crate) fn string(py: Python<'_>, text: impl AsRef<[u8]>) -> Object<'_> {
    allocating(py, || {
        Ok(PyString::from_bytes(py, text.as_ref())?.into_any())
    })
}

/// The `str` of what `value` displays.
pub(crate) fn display(py: Python<'_>, value: impl Display) -> Object<'_> {
    string(py, guarded(py, || host::to_text(value))?)
}

/// `template % values`, for a `repr`.
pub(crate) fn formatted<'py>(
    py: Python<'py>,
    template: &str,
    values: impl IntoPyObject<'py>,
) -> Object<'py> {
    allocating(py, || string(py, template)?.rem(values))
}

pub(crate) fn tuple<'py>(py: Python<'py>, heaps: &[u64]) -> Object<'py> {
    // SAFETY: `PyTuple_New` gives a new reference, or null with an exception. No Python code runs
    // before the tuple is full, and each of its slots takes over one new reference.
    allocating(py, || unsafe {
        let tuple = Bound::from_owned_ptr_or_err(py, ffi::PyTuple_New(heaps.len().cast_signed()))?;
        for (index, &heap) in (0..).zip(heaps) {
            ffi::PyTuple_SetItem(tuple.as_ptr(), index, int(py, heap)?.into_ptr());
        }
        Ok(tuple)
    })
}

/// Makes a list of any length, and answers Ctrl-C meanwhile.
pub(crate) fn list<'py, T>(
    py: Python<'py>,
    items: Vec<T>,
    convert: impl Fn(Python<'py>, T) -> Object<'py>,
) -> Object<'py> {
    allocating(py, || {
        let list = py.get_type::<PyList>().call0()?.cast_into::<PyList>()?;
        for (index, item) in items.into_iter().enumerate() {
            list.append(convert(py, item)?)?;
            if (index + 1).is_multiple_of(PIECE) {
                signals::poll(py)?;
            }
        }
        Ok(list.into_any())
    })
}

/// One answer of a batch. It has the same bytes as an element of NumPy's `DTYPE`.
pub(crate) trait Answer: Copy + Send {
    const DTYPE: &str;
    fn to_python(py: Python<'_>, answer: Self) -> Object<'_>;
}

impl Answer for bool {
    const DTYPE: &str = "bool";
    fn to_python(py: Python<'_>, wins: Self) -> Object<'_> {
        Ok(PyBool::new(py, wins).to_owned().into_any())
    }
}

impl Answer for u64 {
    const DTYPE: &str = "uint64";
    fn to_python(py: Python<'_>, value: Self) -> Object<'_> {
        int(py, value)
    }
}

/// A new NumPy array, being filled from the front.
pub(crate) struct NewArray<'py, T> {
    array: Bound<'py, PyAny>,
    buffer: PyUntypedBuffer,
    filled: usize,
    element: std::marker::PhantomData<T>,
}

impl<'py, T: Answer> NewArray<'py, T> {
    pub(crate) fn new(py: Python<'py>, numpy: &NumPy, length: usize) -> PyResult<Self> {
        let array = allocating(py, || numpy.empty(py, length, T::DTYPE))?;
        let buffer = PyUntypedBuffer::get(&array)?;
        if buffer.readonly() || !buffer.is_c_contiguous() {
            return Err(PyBufferError::new_err("NumPy gave no writable array"));
        }
        Ok(Self {
            array,
            buffer,
            filled: 0,
            element: std::marker::PhantomData,
        })
    }

    pub(crate) fn extend(&mut self, answers: &[T]) -> PyResult<()> {
        let bytes = size_of_val(answers);
        assert!(bytes <= self.buffer.len_bytes() - self.filled);
        // SAFETY: the buffer is writable, contiguous and has room. No other code can reach the
        // array before `finish`, as the garbage collector does not track arrays.
        unsafe {
            let next = self.buffer.buf_ptr().byte_add(self.filled);
            next.copy_from_nonoverlapping(answers.as_ptr().cast(), bytes);
        }
        self.filled += bytes;
        signals::poll(self.array.py())
    }

    pub(crate) fn finish(self) -> Bound<'py, PyAny> {
        self.array
    }
}

/// The answers of a batch: an array if the question was one of `numpy`'s, and else a list.
pub(crate) fn answers<'py, T: Answer>(
    py: Python<'py>,
    answers: Vec<T>,
    numpy: Option<&NumPy>,
) -> Object<'py> {
    let Some(numpy) = numpy else {
        return list(py, answers, T::to_python);
    };
    let mut array = NewArray::new(py, numpy, answers.len())?;
    for piece in answers.chunks(PIECE) {
        array.extend(piece)?;
    }
    Ok(array.finish())
}
