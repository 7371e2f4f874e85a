//! Python values as numbers and lists of numbers. Each is read exactly or refused.

use std::fmt::Display;
use std::ops::{ControlFlow, Range};

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyUnicodeEncodeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::iterator::PySendResult;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFrozenSet, PyInt, PyList, PyMemoryView, PyNone, PySet,
    PyString, PyTuple,
};
use pyo3::{ffi, intern};
use stonegames::ErrorKind;
use stonegames::host::PIECE;

use crate::array::{Array, Negative};
use crate::error::{Refusal, allocating};
use crate::numpy::NumPy;
use crate::{shutdown, signals};

/// The most numbers taken from an iterable, which may be endless. They fill 800 MB.
const MOST_NUMBERS: usize = 100_000_000;

/// What a number is for: its name in a message, and the error for one outside `u64`.
#[derive(Clone, Copy)]
pub(crate) struct Role(&'static str, ErrorKind);

pub(crate) const HEAP: Role = Role("a heap", ErrorKind::InvalidPosition);
pub(crate) const K: Role = Role("k", ErrorKind::InvalidGame);
pub(crate) const ARGUMENT: Role = Role("a game's argument", ErrorKind::InvalidGame);
pub(crate) const LIMIT: Role = Role("limit", ErrorKind::InvalidInput);
pub(crate) const HEAP_COUNT: Role = Role("the number of heaps", ErrorKind::InvalidInput);
pub(crate) const UP_TO: Role = Role("up_to", ErrorKind::InvalidInput);
pub(crate) const GRUNDY_VALUE: Role = Role("a Grundy value", ErrorKind::InvalidInput);
pub(crate) const INDEX: Role = Role("a move's index", ErrorKind::InvalidInput);

impl Role {
    #[cold]
    fn out_of_range(self, value: impl Display) -> Refusal {
        let Self(name, kind) = self;
        let message = format!("{name} cannot be negative or above 2**64 - 1, but is {value}");
        Refusal::Range(kind, message)
    }
}

/// Reads an `int`, or anything else with `__index__` that is no bool and no masked value.
#[inline]
pub(crate) fn number(value: &Bound<'_, PyAny>, role: Role) -> Result<u64, Refusal> {
    match small_int(value) {
        Some(number) => Ok(number),
        None => other_number(value, role),
    }
}

/// The value of an exact `int` from 0 to 2^63 - 1.
#[inline]
pub(crate) fn small_int(value: &Bound<'_, PyAny>) -> Option<u64> {
    let int = value.cast_exact::<PyInt>().ok()?;
    let mut overflow = 0;
    // SAFETY: `int` is a live int, for which the call sets no exception. Overflow gives -1.
    let signed = unsafe { ffi::PyLong_AsLongLongAndOverflow(int.as_ptr(), &raw mut overflow) };
    u64::try_from(signed).ok()
}

fn other_number(value: &Bound<'_, PyAny>, role: Role) -> Result<u64, Refusal> {
    shutdown::protect_thread();
    let py = value.py();
    let wrong_type = || Refusal::wrong_type(format_args!("{} must be an integer", role.0), value);
    if value.is_instance_of::<PyBool>() || !has_index(value) {
        return Err(wrong_type());
    }
    if !value.is_instance_of::<PyInt>()
        && let Some(numpy) = NumPy::loaded(py)?
    {
        if numpy.is_masked(value)? {
            return Err(Refusal::Type(format!(
                "{} cannot be a masked value",
                role.0
            )));
        }
        if numpy.is_false_integer(value)? {
            return Err(wrong_type());
        }
    }
    // SAFETY: `value` is live, and the call returns a new reference or null with an exception.
    let int = unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyNumber_Index(value.as_ptr())) }?;
    int.extract().map_err(|_| match int.extract::<i128>() {
        Ok(wide) => role.out_of_range(wide),
        // Python refuses to print an int of thousands of digits.
        Err(_) => role.out_of_range("a number of over 38 digits"),
    })
}

fn has_index(value: &Bound<'_, PyAny>) -> bool {
    // SAFETY: `value` is live, and the call cannot fail.
    unsafe { ffi::PyIndex_Check(value.as_ptr()) != 0 }
}

/// Reads a count that may be left out.
pub(crate) fn optional(value: Option<&Bound<'_, PyAny>>, role: Role) -> PyResult<Option<u64>> {
    Ok(value.map(|value| number(value, role)).transpose()?)
}

fn is_list_or_tuple(value: &Bound<'_, PyAny>) -> bool {
    value.is_exact_instance_of::<PyTuple>() || value.is_exact_instance_of::<PyList>()
}

/// Whether `value` is an iterable other than text or bytes, whose elements are no heaps.
pub(crate) fn is_collection(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if is_list_or_tuple(value) {
        return Ok(true);
    }
    shutdown::protect_thread();
    if value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
    {
        return Ok(false);
    }
    if value.is_instance_of::<PyMemoryView>() {
        return value.getattr(intern!(value.py(), "format"))?.ne("B");
    }
    // SAFETY: `value` and its type are live, and neither call can fail.
    Ok(unsafe {
        !ffi::PyType_GetSlot(value.get_type_ptr(), ffi::Py_tp_iter).is_null()
            || ffi::PySequence_Check(value.as_ptr()) != 0
    })
}

/// What an array or a table says of itself; 1 for other collections, and 0 for all else.
pub(crate) fn dimensions(value: &Bound<'_, PyAny>) -> PyResult<usize> {
    if is_list_or_tuple(value) {
        return Ok(1);
    }
    if !is_collection(value)? {
        return Ok(0);
    }
    let ndim = value.getattr_opt(intern!(value.py(), "ndim"))?;
    Ok(ndim.and_then(|ndim| ndim.extract().ok()).unwrap_or(1))
}

/// Reads a flat iterable of numbers.
pub(crate) fn numbers(values: &Bound<'_, PyAny>, role: Role) -> Result<Vec<u64>, Refusal> {
    let mut numbers = Vec::new();
    match dimensions(values)? {
        0 => {
            return Err(Refusal::wrong_type(
                "a batch must be an iterable of integers",
                values,
            ));
        }
        1 => extend(&mut numbers, values, role)?,
        more => return Err(not_flat(more)),
    }
    Ok(numbers)
}

/// Reads one number or a flat iterable of numbers onto the end of `numbers`.
pub(crate) fn one_or_many(
    numbers: &mut Vec<u64>,
    value: &Bound<'_, PyAny>,
    role: Role,
) -> Result<(), Refusal> {
    match dimensions(value)? {
        0 => numbers.push(number(value, role)?),
        1 => extend(numbers, value, role)?,
        more => return Err(not_flat(more)),
    }
    Ok(())
}

/// Reads a position: one heap or a list of heaps.
pub(crate) fn position(value: &Bound<'_, PyAny>) -> Result<Vec<u64>, Refusal> {
    let mut heaps = Vec::new();
    read_position(value, &mut heaps)?;
    Ok(heaps)
}

/// Reads a position into `heaps`, in place of what they were.
#[inline]
pub(crate) fn read_position(value: &Bound<'_, PyAny>, heaps: &mut Vec<u64>) -> Result<(), Refusal> {
    heaps.clear();
    // What rules yield most is a short tuple of plain ints.
    if let Ok(tuple) = value.cast_exact::<PyTuple>()
        && let elements = tuple.iter_borrowed()
        && let length @ ..=PIECE = elements.len()
    {
        reserve(heaps, length)?;
        heaps.extend(elements.map_while(|heap| small_int(&heap)));
        if heaps.len() == length {
            return Ok(());
        }
        heaps.clear();
    }
    if drops_repeats(value) {
        let expected = "a position keeps its heaps' order and repeats, so it must be like a list";
        return Err(Refusal::wrong_type(expected, value));
    }
    one_or_many(heaps, value, HEAP)
}

/// Whether `value` is a set or a dict, such as a Counter, which yields two equal items as one.
pub(crate) fn drops_repeats(value: &Bound<'_, PyAny>) -> bool {
    !is_list_or_tuple(value)
        && (value.is_instance_of::<PyDict>()
            || value.is_instance_of::<PySet>()
            || value.is_instance_of::<PyFrozenSet>())
}

#[cold]
fn not_flat(dimensions: usize) -> Refusal {
    Refusal::Type(format!(
        "an array must have one dimension, not {dimensions}"
    ))
}

fn extend(numbers: &mut Vec<u64>, values: &Bound<'_, PyAny>, role: Role) -> Result<(), Refusal> {
    let py = values.py();
    if !is_list_or_tuple(values)
        && let Some(array) = Array::of(values)?
    {
        if !array.is_backed_by_memory() {
            check_count(array.len())?;
        }
        reserve(numbers, array.len())?;
        for start in (0..array.len()).step_by(PIECE) {
            read_piece(&array, start..array.len().min(start + PIECE), numbers, role)?;
            signals::poll(py)?;
        }
        return Ok(());
    }
    // The length is only a forecast: the elements decide.
    let length = match values.len() {
        Ok(length) => length,
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => usize::MAX,
        Err(error) if error.is_instance_of::<PyTypeError>(py) => 0,
        Err(error) => return Err(error.into()),
    };
    check_count(length)?;
    reserve(numbers, length)?;
    for_each(values, |_, value| {
        let number = number(value, role)?;
        reserve(numbers, 1).map(|()| numbers.push(number))
    })
    .map(drop)
}

/// Appends the elements in `piece` of an array.
pub(crate) fn read_piece(
    array: &Array,
    piece: Range<usize>,
    numbers: &mut Vec<u64>,
    role: Role,
) -> Result<(), Refusal> {
    reserve(numbers, piece.len())?;
    let refuse =
        |Negative(index, value)| role.out_of_range(value).at(format_args!("index {index}"));
    array.read(piece, numbers).map_err(refuse)
}

/// Calls `visit` with each element of an iterable and its index, and gives their count. It answers
/// Ctrl-C, names the index in a refusal, and stops an endless iterable.
#[inline]
pub(crate) fn for_each(
    values: &Bound<'_, PyAny>,
    mut visit: impl FnMut(usize, &Bound<'_, PyAny>) -> Result<(), Refusal>,
) -> Result<usize, Refusal> {
    let mut count = 0;
    elements(values, |element| {
        visit(count, element).map_err(|why| why.at(format_args!("index {count}")))?;
        count += 1;
        check_count(count)?;
        if count.is_multiple_of(PIECE) {
            signals::poll(values.py())?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(count)
}

/// Calls `visit` with each element of an iterable, until it breaks. Gives what a generator returned
/// at its end, unless that is `None`.
#[inline]
pub(crate) fn elements<'py>(
    values: &Bound<'py, PyAny>,
    mut visit: impl FnMut(&Bound<'py, PyAny>) -> Result<ControlFlow<()>, Refusal>,
) -> Result<Option<Bound<'py, PyAny>>, Refusal> {
    // Reading a list by index spares an iterator object, which is much of a short list's cost.
    let mut list = values.cast_exact::<PyList>().ok().map(|list| list.iter());
    let other = list.is_none().then(|| values.try_iter()).transpose()?;
    let none = PyNone::get(values.py());
    loop {
        let element = match other.as_ref().map(|other| other.send(&none)).transpose()? {
            None => list.as_mut().and_then(Iterator::next),
            Some(PySendResult::Next(element)) => Some(element),
            Some(PySendResult::Return(value)) => return Ok((!value.is_none()).then_some(value)),
        };
        match element {
            Some(element) if visit(&element)?.is_continue() => {}
            _ => return Ok(None),
        }
    }
}

#[inline]
fn check_count(count: usize) -> Result<(), Refusal> {
    if count > MOST_NUMBERS {
        let why = format!(
            "an iterable may hold at most {MOST_NUMBERS} numbers; \
             split a larger batch, or pass a contiguous NumPy array"
        );
        return Err(Refusal::Fault(ErrorKind::LimitExceeded, why));
    }
    Ok(())
}

/// Makes room without aborting the interpreter if there is none.
#[inline]
pub(crate) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), Refusal> {
    items.try_reserve(more).map_err(|_| Refusal::Memory)
}

/// Reads text without a copy. A lone surrogate becomes U+FFFD, which the library refuses by name.
pub(crate) fn text(value: &Bound<'_, PyString>) -> PyResult<PyBackedStr> {
    let py = value.py();
    allocating(py, || match value.clone().try_into() {
        Err::<_, PyErr>(error) if error.is_instance_of::<PyUnicodeEncodeError>(py) => {
            let bytes = value.call_method1("encode", ("utf-8", "surrogatepass"))?;
            PyString::from_encoded_object(&bytes, None, Some(c"replace"))?.try_into()
        }
        result => result,
    })
}

/// Keeps a rule or a monitor.
pub(crate) fn function(value: Bound<'_, PyAny>, name: &str) -> Result<Py<PyAny>, Refusal> {
    if !value.is_callable() {
        return Err(Refusal::wrong_type(
            format_args!("{name} must be callable"),
            &value,
        ));
    }
    Ok(value.unbind())
}
