//! What an expression evaluates to.

use std::cell::Cell;
use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::integer::Int;
use crate::budget::memory::{self, out_of_memory};
use crate::error::{Result, error};

/// Lists nest no deeper, so that comparing or freeing one cannot overflow the stack.
const MOST_NESTING: u8 = 16;
/// A small list is an allocation that would abort if it were refused. So whenever the lists of a
/// thread have grown by this much, the system is asked whether it has several times as much to give.
const PROBE_BYTES: i64 = 1 << 16;

thread_local! {
    /// The bytes of the lists that this thread has made, less those of the lists that it has freed.
    static LIST_BYTES: Cell<i64> = const { Cell::new(0) };
}

/// Only the difference between two readings on one thread has a meaning.
pub(super) fn list_bytes() -> i64 {
    LIST_BYTES.get()
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    /// A number, or a truth value as 1 or 0.
    Int(Int),
    List(Arc<List>),
    Range(Arc<Range>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ListKind {
    /// A list or a tuple.
    Plain,
    /// Its items are distinct, and in rising order.
    Set,
    /// The two arguments of `score`. No operation of the language takes it as a list.
    Score,
}

#[derive(Debug)]
pub(crate) struct List {
    pub kind: ListKind,
    nesting: u8,
    items: SmallVec<[Value; 3]>,
}

impl List {
    pub(crate) fn new() -> Self {
        let list = Self {
            kind: ListKind::Plain,
            nesting: 1,
            items: SmallVec::new(),
        };
        LIST_BYTES.set(LIST_BYTES.get() + list.bytes());
        list
    }

    fn bytes(&self) -> i64 {
        (size_of::<Self>() + self.items.capacity() * size_of::<Value>()) as i64
    }

    #[inline]
    pub(crate) fn items(&self) -> &[Value] {
        &self.items
    }

    /// Lends the items to be put in another order.
    pub(super) fn items_mut(&mut self) -> &mut [Value] {
        &mut self.items
    }

    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        let before = self.bytes();
        self.items
            .try_reserve_exact(more)
            .map_err(|_| out_of_memory())?;
        LIST_BYTES.set(LIST_BYTES.get() + self.bytes() - before);
        Ok(())
    }

    #[inline]
    pub(crate) fn push(&mut self, item: Value) -> Result<()> {
        if self.items.len() == self.items.capacity() {
            self.reserve(self.items.len())?;
        }
        if let Value::List(inner) = &item {
            self.nesting = self.nesting.max(inner.nesting + 1);
            if self.nesting > MOST_NESTING {
                return Err(error!(
                    InvalidGame,
                    "lists may nest {MOST_NESTING} deep at most"
                ));
            }
        }
        self.items.push(item);
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<Value> {
        thread_local!(static PROBED_AT: Cell<i64> = const { Cell::new(0) });
        let bytes = list_bytes();
        if bytes > PROBED_AT.get() + PROBE_BYTES {
            if !memory::is_available(8 * PROBE_BYTES as u64) {
                return Err(out_of_memory());
            }
            PROBED_AT.set(bytes);
        }
        PROBED_AT.set(PROBED_AT.get().min(bytes));
        Ok(Value::List(Arc::new(self)))
    }
}

impl Drop for List {
    fn drop(&mut self) {
        LIST_BYTES.set(LIST_BYTES.get() - self.bytes());
    }
}

/// The numbers `start`, `start + step`, ..., of which there are `len`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub start: Int,
    pub step: Int,
    pub len: u128,
}

impl Range {
    /// The step is not 0.
    pub(crate) fn new(start: Int, stop: Int, step: Int) -> Self {
        let distance = if (stop > start) == (step > 0) {
            stop.abs_diff(start)
        } else {
            0
        };
        let len = if step == 1 {
            distance
        } else {
            distance.div_ceil(step.unsigned_abs())
        };
        Self { start, step, len }
    }

    /// The index is below `len`. The item lies between two integers, so wrapping cannot change it.
    #[inline]
    pub(crate) fn item(&self, index: u128) -> Int {
        self.start
            .wrapping_add((index as Int).wrapping_mul(self.step))
    }

    pub(crate) fn contains(&self, number: Int) -> bool {
        let (distance, step) = (number.abs_diff(self.start), self.step.unsigned_abs());
        let is_ahead = distance == 0 || (number > self.start) == (self.step > 0);
        is_ahead && distance.is_multiple_of(step) && distance / step < self.len
    }
}

impl Value {
    pub(crate) fn list(numbers: impl IntoIterator<Item: Into<Int>>) -> Result<Self> {
        let (mut numbers, mut list) = (numbers.into_iter(), List::new());
        list.reserve(numbers.size_hint().0)?;
        numbers.try_for_each(|number| list.push(Self::Int(number.into())))?;
        list.finish()
    }

    #[inline]
    pub(crate) fn as_int(&self) -> Option<Int> {
        match self {
            Self::Int(number) => Some(*number),
            _ => None,
        }
    }

    /// The items of a list of this kind.
    #[inline]
    pub(crate) fn as_list(&self, kind: ListKind) -> Option<&[Self]> {
        match self {
            Self::List(list) if list.kind == kind => Some(list.items()),
            _ => None,
        }
    }

    /// Whether Python counts it as true.
    #[inline]
    pub(crate) fn is_true(&self) -> bool {
        match self {
            Self::Int(number) => *number != 0,
            Self::List(list) => !list.items.is_empty(),
            Self::Range(range) => range.len > 0,
        }
    }

    /// What it is, for a message: "the number 3", "the list [1, 2]".
    pub(crate) fn described(&self) -> String {
        match self {
            Self::Int(number) => format!("the number {number}"),
            Self::Range(_) => "a range".into(),
            Self::List(list) => match list.kind {
                ListKind::Plain => format!("the list {self}"),
                ListKind::Set => "a set".into(),
                ListKind::Score => "a score".into(),
            },
        }
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Self::Int(number.into())
    }
}

/// For messages, so a long or deep list is cut short.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        match self {
            Self::Int(number) => number.fmt(f),
            Self::Range(_) => f.write_str("range(...)"),
            Self::List(list) if list.nesting > 2 => f.write_str("[...]"),
            Self::List(list) => {
                let mut shown = Vec::from_iter(list.items.iter().take(SHOWN).map(Self::to_string));
                shown.extend((list.items.len() > SHOWN).then(|| "...".into()));
                write!(f, "[{}]", shown.join(", "))
            }
        }
    }
}
