//! Core's errors, on their way to JavaScript.

use stonegames::{Error, ErrorKind, host};

/// The result of an export.
pub type Result<T> = std::result::Result<T, Failure>;

/// The cause of the error of a rule that threw. node/lib/errors.js has the exception.
pub struct RuleThrew;

/// Core's error. If a rule or monitor has thrown, JavaScript gets that exception instead.
pub struct Failure(pub Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl Failure {
    /// The `code` of the error in JavaScript.
    pub fn code(&self) -> &'static str {
        match self.0.kind() {
            _ if host::failure_cause::<RuleThrew>(&self.0).is_some() => "RULE_THREW",
            ErrorKind::InvalidGame => "INVALID_GAME",
            ErrorKind::InvalidPosition => "INVALID_POSITION",
            ErrorKind::InvalidInput => "INVALID_INPUT",
            ErrorKind::Unsupported => "UNSUPPORTED",
            ErrorKind::LimitExceeded => "LIMIT_EXCEEDED",
            ErrorKind::Cancelled => "CANCELLED",
            _ => "INTERNAL",
        }
    }
}
