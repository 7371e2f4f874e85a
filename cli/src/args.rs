//! The command line and its help.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use stonegames::Game;
use stonegames::host::{ReadOptions, decode, read_numbers};

use crate::failure::{Failure, Result};
use crate::task_flags::TaskFlags;

/// Exact solvers for stone games. Alice moves first.
#[derive(Parser)]
#[command(name = "stonegames", bin_name = "stonegames", version)]
#[command(after_help = "\
Examples:
  echo 3 4 7 9 | stonegames judge prime
  stonegames solve nim 3 4 5 --move
  stonegames table kayles 120
  stonegames explain one-two-k:6
  stonegames export prime --format \"T: n\" --lang cpp
  stonegames explain \"lambda n: [m for m in range(n // 2 + 1) if n]\"

A GAME is name[:arguments] [option ...], such as subtraction:1,3,4 or
\"nim misere\"; or your own rule, in Python's syntax; or @FILE, which holds either.

Exit status: 0 done, 1 a read or write failed, 2 bad input,
3 unsupported, over the budget, undecided, or no formula found,
4 the formula is wrong.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer a contest input, with a line Alice or Bob for each case
    #[command(after_help = "\
Inputs without --format:
  prime      T, then T values of n
  divisor    one value of n
  one-two-k  T, then T pairs n k

Examples:
  echo 3 4 7 9 | stonegames judge prime
  stonegames judge one-two-k input.txt
  stonegames judge nim --format \"T: n a[n]\" --words first,second input.txt
  stonegames judge subtraction:l..r --format \"n l r a[n]\"")]
    Judge(Judge),

    /// Say who wins a position, or each line of positions
    #[command(after_help = "\
Examples:
  stonegames solve divisor 1e12
  stonegames solve \"nim misere\" 3 4 5 --move
  stonegames solve subtraction:1,3,4 --input positions.csv --csv --json")]
    Solve(Solve),

    /// Show the values of single heaps, or of pairs: a grid on a terminal, TSV in a pipe
    #[command(after_help = "\
Examples:
  stonegames table kayles 120
  stonegames table subtraction:squares 1e6 > squares.tsv
  stonegames table grundys-game 1e4 --plot grundy.svg
  stonegames table wythoff 40")]
    Table(Table),

    /// Find and prove the least preperiod and period of the single heaps
    #[command(after_help = "\
Examples:
  stonegames period kayles
  stonegames period subtraction:2,5,7 --outcome")]
    Period {
        #[arg(help = GAME)]
        game: String,
        /// Of win and lose, not of the Grundy values (the default under misere play)
        #[arg(long)]
        outcome: bool,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },

    /// Say who wins and why
    #[command(after_help = "\
Examples:
  stonegames explain one-two-k:6
  stonegames explain subtraction:squares --heaps 1e4")]
    Explain {
        #[arg(help = GAME)]
        game: String,
        /// Without a proof, look for a pattern in this many heaps [default: 1000]
        #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
        heaps: Option<u64>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },

    /// List the games
    #[command(after_help = "\
Examples:
  stonegames games
  stonegames games --json")]
    Games {
        /// Print JSON, a game a line
        #[arg(long)]
        json: bool,
    },

    /// Play against perfect play
    #[command(after_help = "\
Examples:
  stonegames play nim 3 4 5
  stonegames play wythoff 8 13 --second")]
    Play(Play),

    /// Find a formula for a game, or for a brute force's answers
    #[command(after_help = "\
With --game it makes its own tables, and tries to prove the formula.

Otherwise the formula is a conjecture.
Each line is a position and then its answer: 1, Alice, true, yes, win, first or N if
the player to move wins, else 0, Bob, false, no, lose, second or P.
With --grundy it is a Grundy value.

Examples:
  stonegames guess --game subtraction:l..r
  ./brute | stonegames guess
  stonegames guess values.txt --grundy
  stonegames guess table.txt --lang cpp --format \"T: n a[n]\" > solution.cpp")]
    Guess(Guess),

    /// Prove your formula, or find a position where it is wrong
    #[command(after_help = "\
A condition claims that Alice wins, and a number claims the Grundy value.
Exit status: 0 proved, 4 wrong, 3 undecided.

Examples:
  stonegames prove prime \"n % 4 != 0\"
  stonegames prove nim \"a ^ b ^ c\"")]
    Prove {
        #[arg(help = GAME)]
        game: String,
        /// An expression in the rule's names. A built-in game has n for a heap, or a, b, c for several
        #[arg(allow_hyphen_values = true)]
        formula: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },

    /// Write a standalone solution, or a header for a checker
    #[command(after_help = "\
Without --format, it writes functions to paste, such as first_wins and best_move, and no main.

Examples:
  stonegames export prime --format \"T: n\" --lang cpp > solution.cpp
  stonegames export one-two-k:k --format \"T: n k\" --lang java > Main.java
  stonegames export grundys-game --format \"T: n\" --up-to 1e6 --words first,second --lang cpp
  stonegames export nim --lang cpp-header > nim.h")]
    Export(Export),
}

impl Command {
    /// Replaces a GAME of the form `@FILE` by what the file holds.
    pub fn read_game_file(&mut self) -> Result {
        let game = match self {
            Self::Judge(Judge { game, .. })
            | Self::Solve(Solve { game, .. })
            | Self::Table(Table { game, .. })
            | Self::Play(Play { game, .. })
            | Self::Export(Export { game, .. })
            | Self::Guess(Guess {
                game: Some(game), ..
            })
            | Self::Period { game, .. }
            | Self::Explain { game, .. }
            | Self::Prove { game, .. } => game,
            Self::Guess(_) | Self::Games { .. } => return Ok(()),
        };
        if let Some(path) = game.strip_prefix('@') {
            let mut bytes = Vec::new();
            File::open(path)
                .and_then(|file| file.take(LONGEST_GAME_FILE + 1).read_to_end(&mut bytes))
                .map_err(|cause| Failure::Io(format!("read {path}"), cause))?;
            if bytes.len() as u64 > LONGEST_GAME_FILE {
                return Err(Failure::invalid(format!(
                    "{path} is over 16 MiB long, so it is no game"
                )));
            }
            *game = decode(&bytes);
        }
        Ok(())
    }
}

const LONGEST_GAME_FILE: u64 = 16 << 20;
const GAME: &str = "A spec, such as nim or \"subtraction:1,3,4 misere\"; a rule; or @FILE";

#[derive(Args)]
pub struct Judge {
    /// prime, divisor or one-two-k; with --format, any spec, which may name items of the format
    pub game: String,
    /// The input [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub task: TaskFlags,
    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args)]
pub struct Solve {
    #[arg(help = GAME)]
    pub game: String,
    /// One position. With none, each line of the input is a position
    #[arg(value_name = "HEAP", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["input", "header", "no_header", "index", "no_index"])]
    pub heaps: Vec<String>,
    /// Read the positions from a file, not from standard input
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Add a move that keeps the win, the draw or the lead, where there is one
    #[arg(long = "move")]
    pub with_move: bool,
    /// Print JSON, a position a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub reading: TableReading,
}

#[derive(Args)]
pub struct Table {
    #[arg(help = GAME)]
    pub game: String,
    /// Show the heaps below this one
    #[arg(value_parser = count, allow_negative_numbers = true)]
    pub stop: u64,
    /// Draw value against heap, or the lost pairs, and print nothing
    #[arg(long, value_name = "FILE.svg", group = "format")]
    pub plot: Option<PathBuf>,
    /// Print the grid, even into a pipe
    #[arg(long, group = "format")]
    pub grid: bool,
    /// Print JSON, a position a line
    #[arg(long, group = "format")]
    pub json: bool,
}

#[derive(Args)]
pub struct Play {
    #[arg(help = GAME)]
    pub game: String,
    /// The position to start from
    #[arg(value_name = "HEAP", required = true, allow_negative_numbers = true)]
    pub heaps: Vec<String>,
    /// Let the computer move first
    #[arg(long)]
    pub second: bool,
}

#[derive(Args)]
pub struct Export {
    /// A spec, such as nim or subtraction:1,3,4. It may name items of the format, as one-two-k:k does
    pub game: String,
    /// The language: cpp, java or python, or cpp-header for a checker's functions
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: String,
    #[command(flatten)]
    pub task: TaskFlags,
    /// Let a game with no formula be exported, for heaps up to this one
    #[arg(long, value_name = "N", value_parser = count, allow_negative_numbers = true)]
    pub up_to: Option<u64>,
}

#[derive(Args)]
#[command(mut_arg("format", |arg| arg.requires("lang")))]
#[command(mut_arg("words", |arg| arg.requires("lang")))]
#[command(mut_arg("line", |arg| arg.requires("lang")))]
pub struct Guess {
    /// Guess from this game, and not from examples. It may leave parameters open
    #[arg(long)]
    #[arg(conflicts_with_all = ["file", "grundy", "unordered", "csv", "header", "no_header", "index", "no_index"])]
    pub game: Option<String>,
    /// The examples [default: standard input]
    pub file: Option<PathBuf>,
    /// The answers are Grundy values, not winners, so a list of heaps is their XOR
    #[arg(long)]
    pub grundy: bool,
    /// The order of the heaps does not matter, though every example has them in rising order
    #[arg(long)]
    pub unordered: bool,
    /// Print JSON
    #[arg(long, conflicts_with_all = ["lang", "format", "words", "line"])]
    pub json: bool,
    /// Write the formula as source: cpp, java or python
    #[arg(long, value_name = "LANGUAGE")]
    pub lang: Option<String>,
    #[command(flatten)]
    pub task: TaskFlags,
    #[command(flatten)]
    pub reading: TableReading,
}

#[derive(Args)]
pub struct Reading {
    /// Read 1,234 as two numbers
    #[arg(long)]
    csv: bool,
    /// Skip the first line, whatever it holds
    #[arg(long)]
    header: bool,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            csv: self.csv,
            header: self.header.then_some(true),
            index: None,
        }
    }
}

#[derive(Args)]
pub struct TableReading {
    #[command(flatten)]
    text: Reading,
    /// Read the first row as a position, even if it is 0, 1, 2, ... like the header of pandas
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// Skip the first column, such as the row numbers of pandas, R or nl
    #[arg(long)]
    index: bool,
    /// Read the first column as heaps, even if it looks like row numbers
    #[arg(long, conflicts_with = "index")]
    no_index: bool,
}

impl TableReading {
    pub fn options(&self) -> ReadOptions {
        let choice = |yes: bool, no: bool| (yes || no).then_some(yes);
        ReadOptions {
            csv: self.text.csv,
            header: choice(self.text.header, self.no_header),
            index: choice(self.index, self.no_index),
        }
    }
}

/// The position that the `HEAP` arguments of `spec` spell.
pub fn position(spec: &str, heaps: &[String], options: Option<ReadOptions>) -> Result<Vec<u64>> {
    for heap in heaps {
        if heap.trim().is_empty() {
            return Err(Failure::invalid("a heap's argument is empty"));
        }
        if heap.starts_with(char::is_alphabetic) && Game::new(&format!("{spec} {heap}")).is_ok() {
            return Err(Failure::invalid(format!(
                "\"{heap}\" is an option of the game; quote the two together: \"{spec} {heap}\""
            )));
        }
    }
    Ok(read_numbers(heaps.join(" ").as_bytes(), options)?)
}

/// A number that is spelled as heaps are.
fn count(text: &str) -> Result<u64, String> {
    match read_numbers(text.as_bytes(), None).as_deref() {
        Ok(&[count]) => Ok(count),
        Ok(_) => Err("one number is needed".to_owned()),
        Err(fault) => Err(fault.to_string()),
    }
}
