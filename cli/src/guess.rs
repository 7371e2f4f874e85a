//! `guess`: a formula from a game, or from the lines that a brute force printed.

use std::io::Write;
use std::sync::Arc;

use stonegames::Conjecture;
use stonegames::host::{Examples, PositionStream, TaskGame, guess_spec, new_task};

use crate::args::Guess;
use crate::export::note_no_main;
use crate::failure::{Failure, Result, note};
use crate::input::Input;
use crate::json::{self, Json};
use crate::output::Output;

pub fn run(args: &Guess, out: &mut Output) -> Result {
    let found = match &args.game {
        Some(spec) => of_game(spec, args, out)?,
        None => of_examples(args, out)?,
    };
    out.bar.clear();
    match &args.lang {
        Some(language) => export(&found, language, args, out),
        None if args.json => {
            let object = [
                ("text", Json::Text(found.text())),
                ("checked", Json::Number(found.checked())),
                ("formula", Json::Text(found.formula())),
                ("proved", Json::Bool(found.proved())),
            ];
            Ok(json::write_line(out, &object)?)
        }
        None => Ok(writeln!(out, "{}", out.wrapped(found.text(), 2))?),
    }
}

fn of_game(spec: &str, args: &Guess, out: &mut Output) -> Result<Conjecture> {
    if let Some(language) = &args.lang {
        // A misspelt language is reported before the search has taken its time.
        new_task(TaskGame::Spec("nim"), None)?.export(language, None)?;
    }
    let found = guess_spec(spec, Some(Arc::new(out.bar.monitor())))?;
    found.ok_or_else(|| Failure::unsupported("no simple formula was found for this game"))
}

fn of_examples(args: &Guess, out: &mut Output) -> Result<Conjecture> {
    if let Some(language) = &args.lang {
        // A slip in the flags is reported before the brute force and the search have taken their time.
        // The staircase game stands in for the conjecture, as it takes any list of heaps.
        args.task
            .task(TaskGame::Spec("staircase"))?
            .export(language, None)?;
    }
    let examples = read_examples(args, out)?;
    out.bar.clear();
    examples.guess(Some(&out.bar.monitor()))?.ok_or_else(|| {
        Failure::unsupported(format!(
            "no simple formula was found for the {} examples; more of them, or Grundy values, may show one",
            examples.len()
        ))
    })
}

fn read_examples(args: &Guess, out: &mut Output) -> Result<Examples> {
    let examples = if args.grundy {
        Examples::of_grundy_values()
    } else {
        Examples::of_winners()
    };
    let mut examples = examples.unordered(args.unordered);
    let stream = PositionStream::of_examples(!args.grundy, args.reading.options());
    let wanted = "a position and its answer on each line";
    Input::open(args.file.as_deref())?.each_position(stream, wanted, out, |numbers, _| {
        let (&answer, position) = numbers.split_last().expect("an example has an answer");
        if answer > 1 && !args.grundy {
            return Err(Failure::invalid(format!(
                "the line ends with {answer}, but a winner is 1, 0, Alice or Bob; \
                 if the answers are Grundy values, pass --grundy"
            )));
        }
        Ok(examples.push(position, answer)?)
    })?;
    Ok(examples)
}

fn export(found: &Conjecture, language: &str, args: &Guess, out: &mut Output) -> Result {
    // The source usually goes into a file, and the user should still read the formula.
    note(found);
    let source = args
        .task
        .task(TaskGame::Conjecture(found))?
        .export(language, None)?;
    if args.task.format.is_none() {
        note_no_main(None);
    }
    Ok(out.write_all(source.as_bytes())?)
}
