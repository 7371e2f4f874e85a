//! `judge` and `solve`: the commands that stream answers.

use std::io::Write;
use std::time::{Duration, Instant};

use stonegames::host::{
    Ending, JudgeStream, PositionStream, cost_per_heap, ending, least_heap, position_names,
    problem_task,
};
use stonegames::{Game, Outcome, Task};

use crate::args::{self, Judge, Solve};
use crate::failure::{Failure, Result, note};
use crate::input::Input;
use crate::json::{self, Json};
use crate::output::{Output, winner};

/// The longest that an answer waits in the buffer while slow positions follow it.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

pub fn judge(args: &Judge, out: &mut Output) -> Result {
    let task = match &args.task.format {
        Some(format) => Task::new(&args.game, format)?,
        None => problem_task(&args.game).map_err(|fault| {
            let is_game = |name| stonegames::games().iter().any(|game| game.name() == name);
            Failure::from(fault).with_hint(
                args.game.split([':', ' ']).next().is_some_and(is_game),
                "for any other game pass --format, such as \"T: n a[n]\"",
            )
        })?,
    };
    let task = out.bar.task(args.task.with_output(task)?);
    let mut stream = JudgeStream::of_task(&task, Some(args.reading.options()))?;
    let mut answers = Vec::new();
    Input::open(args.file.as_deref())?.each_chunk("the input", out, |chunk, out| {
        answers.clear();
        let read = match chunk {
            [] => stream.finish(&mut answers),
            _ => stream.feed(chunk, &mut answers),
        };
        stream.take_notes().iter().for_each(note);
        out.write_all(&answers)?;
        Ok(read?)
    })
}

pub fn solve(args: &Solve, out: &mut Output) -> Result {
    let game = out.bar.game(&args.game)?;
    let options = args.reading.options();
    if args.heaps.is_empty() && args.input.is_none() && position_names(&game).is_empty() {
        return answer(&game, &[], args, out);
    }
    if !args.heaps.is_empty() {
        let position = args::position(&args.game, &args.heaps, Some(options))?;
        return answer(&game, &position, args, out);
    }
    let stream = PositionStream::new(least_heap(&game), options);
    let may_be_slow = args.with_move || cost_per_heap(&game).is_none();
    let mut flushed = Instant::now();
    let input = Input::open(args.input.as_deref())?;
    input.each_position(stream, "one position a line", out, |position, out| {
        answer(&game, position, args, out)?;
        if may_be_slow && flushed.elapsed() > FLUSH_INTERVAL {
            out.flush()?;
            flushed = Instant::now();
        }
        Ok(())
    })
}

fn answer(game: &Game, position: &[u64], args: &Solve, out: &mut Output) -> Result {
    let outcome = game.outcome(position)?;
    let lead = (ending(game) == Ending::Score)
        .then(|| game.score(position))
        .transpose()?;
    let step = match outcome {
        _ if !args.with_move => None,
        _ if lead.is_some() => game.best_move(position)?,
        Outcome::Win => game.winning_move(position)?,
        Outcome::Draw => game.best_move(position)?,
        Outcome::Loss => None,
    };
    let winner = winner(outcome);
    if !args.json {
        return Ok(match (lead, step) {
            (None, None) => writeln!(out, "{winner}"),
            (None, Some(step)) => writeln!(out, "{winner} {step}"),
            (Some(lead), None) => writeln!(out, "{winner} {lead}"),
            (Some(lead), Some(step)) => writeln!(out, "{winner} {lead} {step}"),
        }?);
    }
    let step = step.as_ref().map(|step| {
        [
            ("index", Json::Number(step.index() as u64)),
            ("before", Json::Numbers(step.before())),
            ("after", Json::Numbers(step.after())),
        ]
    });
    let mut fields = vec![
        ("position", Json::Numbers(position)),
        ("winner", Json::Text(winner)),
    ];
    fields.extend(lead.map(|lead| ("score", Json::Signed(lead.into()))));
    if args.with_move {
        fields.push((
            "move",
            step.as_ref().map_or(Json::Null, |step| Json::Object(step)),
        ));
    }
    Ok(json::write_line(out, &fields)?)
}
