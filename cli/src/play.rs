//! `play`: the user against perfect play.
//!
//! A move is given as the position that it leads to, so no game needs any code here. The game
//! itself goes to standard output, and prompts and complaints to standard error.

use std::fmt::{self, Display};
use std::io::{self, Write};

use stonegames::host::{
    Ending, describe_position, ending, gain, illegal_reason, in_play, is_misere, out_of_memory,
    read_numbers, title,
};
use stonegames::{Game, Move, Outcome};

use crate::args::{self, Play};
use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::output::Output;

const MOVES_SHOWN: usize = 12;

pub fn run(args: &Play, out: &mut Output) -> Result {
    let game = out.bar.game(&args.game)?;
    let position = args::position(&args.game, &args.heaps, None)?;
    let mut session = Session {
        game: in_play(&game, &position)?,
        position,
        input: Input::open(None)?,
        points: [0; 2],
        out,
    };
    session.play(&title(&session.game, &args.game), !args.second)
}

struct Session<'a> {
    game: Game,
    position: Vec<u64>,
    /// What the computer and the user have gained, in a game for points.
    points: [i128; 2],
    input: Input,
    out: &'a mut Output,
}

impl Session<'_> {
    fn play(&mut self, name: &str, mut users_turn: bool) -> Result {
        // A position that is out of reach is refused before the game starts.
        let is_drawn = self.game.outcome(&self.position)? == Outcome::Draw;
        self.game.moves(&self.position, Some(1))?;
        let fate = if is_misere(&self.game) {
            "wins"
        } else {
            "loses"
        };
        let aim = match ending(&self.game) {
            Ending::LastMove => format!("Whoever cannot move {fate}."),
            Ending::LastMoveOrDraw => {
                format!("Whoever cannot move {fate}, and endless play is a draw.")
            }
            Ending::Score => "Whoever has more points at the end wins.".into(),
        };
        writeln!(self.out, "Playing {name}. {aim}")?;
        if is_drawn {
            writeln!(self.out, "Perfect play from here is a draw.")?;
        }
        let mut explained = false;
        loop {
            writeln!(self.out, "Position: {}", spell(&self.position))?;
            let Some(example) = self.game.moves(&self.position, Some(1))?.pop() else {
                return self.announce_winner(users_turn);
            };
            let next = if users_turn {
                if !std::mem::replace(&mut explained, true) {
                    self.tell(&self.instructions(&example)?)?;
                }
                match self.ask(&example)? {
                    Some(next) => next,
                    None => return Ok(writeln!(self.out, "Stopped before the end.")?),
                }
            } else {
                self.out.flush()?;
                let reply = self.game.best_move(&self.position)?.unwrap_or(example);
                writeln!(self.out, "I play {reply}")?;
                reply.apply(&self.position)?
            };
            if self.is_for_points() {
                let points = &mut self.points[usize::from(users_turn)];
                let total = points.checked_add(gain(&self.game, &self.position, &next)?);
                *points = total.ok_or_else(|| Failure::unsupported("the points are past 2^127"))?;
                writeln!(
                    self.out,
                    "Points: you {}, I {}",
                    self.points[1], self.points[0]
                )?;
            }
            (self.position, users_turn) = (next, !users_turn);
        }
    }

    fn is_for_points(&self) -> bool {
        ending(&self.game) == Ending::Score
    }

    fn announce_winner(&mut self, users_turn: bool) -> Result {
        let stuck = if users_turn { "You" } else { "I" };
        let user_wins = match self.is_for_points() {
            true => (self.points[0] != self.points[1]).then_some(self.points[1] > self.points[0]),
            false => Some(users_turn == is_misere(&self.game)),
        };
        let end = user_wins.map_or(
            "It is a draw",
            |wins| if wins { "You win" } else { "I win" },
        );
        Ok(writeln!(self.out, "{stuck} cannot move. {end}.")?)
    }

    /// Asks until the user makes a legal move, or leaves.
    fn ask(&mut self, example: &Move) -> Result<Option<Vec<u64>>> {
        loop {
            self.tell(if self.input.is_terminal {
                "Your move: "
            } else {
                ""
            })?;
            let Some(mut line) = self.input.line()? else {
                self.tell(if self.input.is_terminal { "\n" } else { "" })?;
                return Ok(None);
            };
            line.make_ascii_lowercase();
            let line = str::from_utf8(&line).unwrap_or("\u{fffd}").trim();
            let handled = match line {
                "" => Ok(()),
                "quit" | "q" | "exit" => return Ok(None),
                "help" | "?" => self.tell(&self.instructions(example)?),
                "hint" | "h" => self.hint(),
                "moves" => self.list_moves(),
                _ => match self.legal_move(line) {
                    Ok(next) => return Ok(Some(next)),
                    Err(failure) => Err(failure),
                },
            };
            match handled {
                Err(Failure::Game(why)) => self.tell(&format!(
                    "{}\nTry again, or type help.\n",
                    self.out.wrapped(&why.to_string(), 0)
                ))?,
                other => other?,
            }
        }
    }

    fn legal_move(&self, line: &str) -> Result<Vec<u64>> {
        let next = next_position(&self.position, line)?;
        match illegal_reason(&self.game, &self.position, &next)? {
            Some(reason) => Err(Failure::invalid(format!("Illegal move: {reason}"))),
            None => Ok(next),
        }
    }

    fn hint(&mut self) -> Result {
        let outcome = self.game.outcome(&self.position)?;
        let note = match outcome {
            _ if self.is_for_points() => format!(
                ", which changes your lead by {:+} in all",
                self.game.score(&self.position)?
            ),
            Outcome::Win => String::new(),
            Outcome::Draw => ", which keeps the draw".into(),
            Outcome::Loss => {
                return Ok(writeln!(
                    self.out,
                    "Hint: every move loses against perfect play."
                )?);
            }
        };
        if let Some(step) = self.game.best_move(&self.position)? {
            writeln!(self.out, "Hint: {}{note}", self.describe(&step)?)?;
        }
        Ok(())
    }

    fn list_moves(&mut self) -> Result {
        let moves = self.game.moves(&self.position, Some(MOVES_SHOWN + 1))?;
        for step in moves.iter().take(MOVES_SHOWN) {
            writeln!(self.out, "  {}", self.describe(step)?)?;
        }
        if moves.len() > MOVES_SHOWN {
            writeln!(self.out, "  and more")?;
        }
        Ok(())
    }

    fn describe(&self, step: &Move) -> Result<String> {
        let next = step.apply(&self.position)?;
        Ok(format!("{step}, leaving {}", spell(&next)))
    }

    fn instructions(&self, example: &Move) -> Result<String> {
        let next = example.apply(&self.position)?;
        let whole = spell(&next);
        let mut text = format!("Type the position that you leave, such as \"{whole}\".\n");
        if self.position.len() > 1 && example.before().len() == 1 {
            let (heap, after) = (example.index() + 1, spell(example.after()));
            text +=
                &format!("\"{heap}: {after}\" is short for that: heap {heap} becomes {after}.\n");
        }
        Ok(text + "Or type hint, moves, help or quit.\n")
    }

    /// Writes to standard error, after all that is due on standard output.
    fn tell(&mut self, text: &str) -> Result {
        self.out.bar.clear();
        self.out.flush()?;
        // The game can go on without its prompts.
        let _ = io::stderr().write_all(text.as_bytes());
        Ok(())
    }
}

/// Reads a whole position, `3: 5` for "heap 3 becomes 5", or a move as we print it.
fn next_position(position: &[u64], line: &str) -> Result<Vec<u64>> {
    let numbers = |text: &str| read_numbers(text.as_bytes(), None);
    let (place, change) = match line.split_once(':') {
        Some(halves) => halves,
        None if line.contains("->") => ("1", line),
        None => return Ok(numbers(line)?),
    };
    // Of "heaps 2-3" only the 2 matters, since the heaps before the arrow give the length.
    let first = place
        .trim_start_matches(char::is_alphabetic)
        .split('-')
        .next();
    let count = position.len();
    let index = match numbers(first.unwrap_or(place))?[..] {
        [heap] if (1..=count as u64).contains(&heap) => heap as usize - 1,
        _ => {
            return Err(Failure::invalid(format!(
                "The heaps are numbered 1 to {count}"
            )));
        }
    };
    let (before, mut after) = match change.split_once("->") {
        Some((before, after)) => (numbers(before)?, numbers(after)?),
        None => (vec![position[index]], numbers(change)?),
    };
    match position[index..].strip_prefix(&before[..]) {
        Some(rest) => {
            (after.try_reserve_exact(index + rest.len())).map_err(|_| out_of_memory())?;
            after.splice(..0, position[..index].iter().copied());
            after.extend(rest);
            Ok(after)
        }
        None => Err(Failure::invalid(format!(
            "From heap {} on, the position does not read {}",
            index + 1,
            describe_position(&before)
        ))),
    }
}

/// Heaps as the user would type them.
fn spell(heaps: &[u64]) -> impl Display {
    struct Spelled<'a>(&'a [u64]);
    impl Display for Spelled<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let Some((first, others)) = self.0.split_first() else {
                return f.write_str("[]");
            };
            write!(f, "{first}")?;
            others.iter().try_for_each(|heap| write!(f, " {heap}"))
        }
    }
    Spelled(heaps)
}
