//! The `stonegames` command, as a library so that other packages can install it too.

mod answer;
mod args;
mod describe;
mod export;
mod failure;
mod guess;
mod input;
mod json;
mod output;
mod play;
mod progress;
mod table;
mod task_flags;

use std::ffi::OsString;
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};

use clap::Parser;

use args::{Cli, Command};
use failure::{Failure, Result};
use output::Output;

/// The status of a panic, as in any Rust program.
const INTERNAL_ERROR: u8 = 101;

/// Runs the command on the process's standard streams, and returns its exit status.
///
/// `args` begin with the program's name. All output is flushed on return. This never exits the
/// process, and no panic leaves it.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let attempt = AssertUnwindSafe(|| parse_and_execute(args).map_or_else(Failure::report, |()| 0));
    panic::catch_unwind(attempt).unwrap_or(INTERNAL_ERROR)
}

fn parse_and_execute(args: impl IntoIterator<Item = OsString>) -> Result {
    let mut command = match Cli::try_parse_from(args) {
        Ok(cli) => cli.command,
        Err(usage) if usage.use_stderr() => return Err(Failure::Usage(usage)),
        Err(help) => return Ok(help.print().and_then(|()| std::io::stdout().flush())?),
    };
    command.read_game_file()?;
    let mut out = Output::open()?;
    let result = execute(command, &mut out);
    // The answers before a fault are printed ahead of its message.
    out.flush()?;
    result
}

fn execute(command: Command, out: &mut Output) -> Result {
    match command {
        Command::Judge(args) => answer::judge(&args, out),
        Command::Solve(args) => answer::solve(&args, out),
        Command::Table(args) => table::run(&args, out),
        Command::Play(args) => play::run(&args, out),
        Command::Games { json } => describe::games(json, out),
        Command::Period {
            game,
            outcome,
            json,
        } => describe::period(&game, outcome, json, out),
        Command::Explain { game, heaps, json } => describe::explain(&game, heaps, json, out),
        Command::Prove {
            game,
            formula,
            json,
        } => describe::prove(&game, &formula, json, out),
        Command::Guess(args) => guess::run(&args, out),
        Command::Export(args) => export::run(&args, out),
    }
}
