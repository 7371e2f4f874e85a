//! Why a command failed, its message on standard error, and the exit status for it.

use std::fmt::Display;
use std::io::{self, Write};

use stonegames::host::error;
use stonegames::{Error, ErrorKind};

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    Usage(clap::Error),
    Game(Error),
    /// The output says why, and this is the exit status.
    Status(u8),
    /// What could not be done, such as `read input.txt`, and why.
    Io(String, io::Error),
}

impl Failure {
    pub fn invalid(message: impl Into<String>) -> Self {
        error(ErrorKind::InvalidInput, message).into()
    }

    pub fn unsupported(message: impl Into<String>) -> Self {
        error(ErrorKind::Unsupported, message).into()
    }

    /// Opens a game's error with the line of the input that it is about.
    pub fn at_line(self, line: u64) -> Self {
        match self {
            Self::Game(fault) => error(fault.kind(), format!("line {line}: {fault}")).into(),
            other => other,
        }
    }

    /// Ends a game's error with a way out that only the command has, if it `applies`.
    pub fn with_hint(self, applies: bool, hint: &str) -> Self {
        match self {
            Self::Game(fault) if applies => error(fault.kind(), format!("{fault}; {hint}")).into(),
            other => other,
        }
    }

    /// Tells the user, and returns the exit status.
    pub fn report(self) -> u8 {
        match self {
            Self::Usage(usage) => {
                // With standard error broken, the status is all that can be said.
                let _ = usage.print();
                2
            }
            Self::Status(status) => status,
            Self::Io(_, cause) if cause.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Io(action, cause) => {
                note(format_args!("cannot {action}: {cause}"));
                1
            }
            Self::Game(fault) => {
                note(&fault);
                match fault.kind() {
                    ErrorKind::InvalidGame
                    | ErrorKind::InvalidPosition
                    | ErrorKind::InvalidInput => 2,
                    _ => 3,
                }
            }
        }
    }
}

impl From<Error> for Failure {
    fn from(fault: Error) -> Self {
        Self::Game(fault)
    }
}

/// A bare I/O error is one of standard output. Inputs and other files name themselves.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Io("write to standard output".to_owned(), cause)
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub fn note(message: impl Display) {
    let _ = io::stderr().write_all(format!("stonegames: {message}\n").as_bytes());
}
