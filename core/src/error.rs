//! The one error type.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// What went wrong, for a program to act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A bad spec, argument or option, or a user's rule that is not a game.
    InvalidGame,
    /// Heaps that the game does not allow.
    InvalidPosition,
    /// Text that cannot be read, or a bad argument that is neither a game nor a position.
    InvalidInput,
    /// A question that has no answer for this game, whatever the effort.
    Unsupported,
    /// The budget of work or memory ran out.
    LimitExceeded,
    /// The monitor stopped the work.
    Cancelled,
    /// A rule or a monitor in another language failed. Only the bindings meet this kind.
    #[doc(hidden)]
    CallbackFailed,
}

/// A kind, and through [`Display`](fmt::Display) a message that names the cause.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// Boxed, so that a `Result<bool>` fits in two registers.
#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    /// The element of a list that the error is about. It is shown before the message.
    index: Option<usize>,
    message: String,
    /// A binding's own record of why its callback failed. Core never looks inside.
    callback_cause: Option<Arc<dyn Any + Send + Sync>>,
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.0, &other.0);
        (a.kind, a.index, &a.message) == (b.kind, b.index, &b.message)
    }
}

impl Eq for Error {}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            index: None,
            message: message.into(),
            callback_cause: None,
        }))
    }

    /// The failure of a binding's callback. The methods that add to a message keep its `cause`.
    #[cold]
    pub(crate) fn from_callback(
        kind: ErrorKind,
        message: String,
        cause: Arc<dyn Any + Send + Sync>,
    ) -> Self {
        let mut error = Self::new(kind, message);
        error.0.callback_cause = Some(cause);
        error
    }

    pub(crate) fn callback_cause(&self) -> Option<&(dyn Any + Send + Sync)> {
        self.0.callback_cause.as_deref()
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Opens the message with where it happened, such as `line 3`.
    #[cold]
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        (self.0.message, self.0.index) = (format!("{place}: {self}"), None);
        self
    }

    /// Names the element of a list that the error is about.
    #[cold]
    pub(crate) fn at_index(mut self, index: usize) -> Self {
        (self.0.message, self.0.index) = (self.to_string(), Some(index));
        self
    }

    /// Turns an index into a part of a list, which begins at `start`, into one into the whole.
    pub(crate) fn offset_index(mut self, start: usize) -> Self {
        self.0.index = self.0.index.map(|index| start + index);
        self
    }

    pub(crate) fn index_and_cause(&self) -> Option<(usize, &str)> {
        Some((self.0.index?, &self.0.message))
    }

    /// Opens a [`LimitExceeded`](ErrorKind::LimitExceeded) message with how far the work got.
    /// Other kinds pass unchanged.
    pub(crate) fn reached(self, how_far: impl fmt::Display) -> Self {
        match self.kind() {
            ErrorKind::LimitExceeded => self.at(how_far),
            _ => self,
        }
    }

    /// Forgives a result that is past the budget or past `u64`, where the caller can do without it.
    pub(crate) fn unless_out_of_reach(self) -> Result<()> {
        match self.kind() {
            ErrorKind::LimitExceeded | ErrorKind::Unsupported => Ok(()),
            _ => Err(self),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.0.index {
            write!(f, "index {index}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Makes an [`Error`] of the named kind with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)+))
    };
}
pub(crate) use error;
