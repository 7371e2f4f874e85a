//! The command, run as a process.

mod answers;
mod descriptions;
mod guess;
#[cfg(target_os = "linux")]
mod memory;
mod pasting;
mod play;
mod rules;
#[cfg(target_os = "linux")]
mod streams;
mod tables;
mod tasks;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::thread;

use serde_json::Value;

/// How a run ended.
#[derive(Debug)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code().expect("no signal ends the command"),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Checks that it failed with one message, and returns what it printed before.
    #[track_caller]
    fn fails(self, status: i32, cause: &str) -> String {
        assert_eq!(self.status, status, "{self:?}");
        assert!(self.err.contains(cause), "{self:?}");
        assert_eq!(self.err.lines().count(), 1, "{self:?}");
        self.out
    }

    #[track_caller]
    fn succeeds(self) -> String {
        assert_eq!((self.status, &*self.err), (0, ""), "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> Vec<Value> {
        let parse = |line| serde_json::from_str(line).unwrap();
        self.succeeds().lines().map(parse).collect()
    }
}

/// Spaces separate the arguments, and a `~` is a space inside one.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stonegames"));
    command.args(line.split(' ').map(|word| word.replace('~', " ")));
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let stdin = child.stdin.take();
    thread::scope(|scope| {
        // A command that fails does not read all its input.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output().unwrap().into()
    })
}

fn feed(line: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(line), input.as_ref())
}

fn run(line: &str) -> Ran {
    feed(line, "")
}

fn scratch_file(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// What an exported Python program prints, with the CRLF of Windows as LF.
fn run_python(source: &str, input: &str) -> String {
    let mut command = Command::new("python3");
    command.args(["-c", source]).stdin(Stdio::piped());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    finish(&mut command, input.as_bytes())
        .succeeds()
        .replace("\r\n", "\n")
}
