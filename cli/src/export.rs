//! `export`: a game or a task as standalone source.

use std::io::Write;

use stonegames::host::{TaskGame, export_task, usual_format};

use crate::args::Export;
use crate::failure::{Result, note};
use crate::output::Output;

pub fn run(args: &Export, out: &mut Output) -> Result {
    let task = out.bar.task(args.task.task(TaskGame::Spec(&args.game))?);
    let export = export_task(&task, &args.lang, args.up_to)?;
    out.bar.clear();
    out.write_all(export.source.as_bytes())?;
    out.flush()?;
    note(&export.note);
    if args.task.format.is_none() && !args.lang.trim().eq_ignore_ascii_case("cpp-header") {
        note_no_main(usual_format(&args.game));
    }
    Ok(())
}

/// Says that source with no format is not yet a file to submit.
pub fn note_no_main(usual_format: Option<&str>) {
    note(format_args!(
        "these are functions to paste, with no main; for a whole program pass --format, such as \"{}\"",
        usual_format.unwrap_or("T: n a[n]")
    ));
}
