//! Standalone source: a program to submit, or a header for a checker.
//!
//! A program is a comment with the reason, a [`solution`] that defines `first_wins`, and a `main`
//! that does the [`reading`]. A game with no formula gets a [`table`], which may be [`stored`] or
//! filled from its [`takes`], or a misere [`quotient`]. The [`header`] adds moves. The source itself
//! is in `templates/`, a file for each formula, and a [`Writer`] fills it in.

mod header;
mod pack;
mod quotient;
mod reading;
mod request;
mod solution;
mod stored;
mod table;
mod takes;
mod value;

use crate::error::{Result, error};
use crate::model::call::Play;
use crate::model::formula::Formula;
use crate::source::{Language, Writer, template};
use crate::suggest::{did_you_mean, short_lowercase};
use crate::words::quoted;
use request::check_size;
pub(crate) use request::{Request, Subject};

const LICENCE: &str = "Written by stonegames. Free to use, change and submit, with no attribution.";
/// A spec may list thousands of amounts.
const LONGEST_SPEC: usize = 80;

pub(crate) fn export(subject: &Subject, request: &Request) -> Result<String> {
    let is_new = |format: &crate::lang::format::Format| {
        format
            .pieces
            .iter()
            .flat_map(|piece| &piece.length)
            .any(|length| !matches!(length, crate::lang::tree::Expr::Name(_)))
            || format.pieces.len() < format.items.len()
            || format.items.iter().any(|item| item.is_ignored())
    };
    if request
        .format
        .map_or(matches!(subject, Subject::Family { .. }), is_new)
    {
        return Err(error!(Unsupported, "this format cannot be exported"));
    }
    let source = match &short_lowercase(request.language)[..] {
        "cpp" => program(subject, request, Language::Cpp)?,
        "python" => program(subject, request, Language::Python)?,
        "cpp-header" => cpp_header(subject, request)?,
        other => {
            let names =
                &["cpp", "python", "cpp-header"][..2 + usize::from(request.format.is_none())];
            return Err(error!(
                InvalidInput,
                "the language must be {}, not {}{}",
                crate::words::either(names),
                quoted(request.language),
                did_you_mean(other, names.iter().copied())
            ));
        }
    };
    check_size(source.len() + 1)?;
    Ok(source + "\n")
}

fn program(subject: &Subject, request: &Request, language: Language) -> Result<String> {
    let words = request.words.unwrap_or(["Alice", "Bob"]);
    check_size(words[0].len().saturating_add(words[1].len()))?;
    let writer = Writer::new(language, subject.play());
    let formula = formula_of(subject)?;
    let solution = solution::write(&writer, subject, &formula, request)?;
    let main = reading::main(&writer, subject, &formula, request, &solution, words);
    let code = writer.definitions([solution.code, main]);
    let about = format!(
        "{}\n\n{}\n{LICENCE}",
        about(subject, solution.is_proved)?,
        reading::describe(request)
    );
    let heading = format!("{}\n\n{}", writer.comment(&about), writer.imports(&code));
    Ok(writer.definitions([heading, code]))
}

fn cpp_header(subject: &Subject, request: &Request) -> Result<String> {
    let (&Subject::Game { solver, call, .. }, None, None, None) =
        (subject, request.format, request.words, request.up_to)
    else {
        return Err(error!(
            InvalidInput,
            "cpp-header is exported from a game alone, with no format, words or up_to; \
             for a program, the language is cpp or python"
        ));
    };
    let writer = Writer::new(Language::Cpp, call.play);
    let code = header::write(&writer, solver, &formula_of(subject)?, call)?;
    // The headers of two games then clash, where with one guard the second would vanish in silence.
    let hash = code.bytes().fold(0_u32, |hash, byte| {
        hash.wrapping_mul(257).wrapping_add(byte.into())
    });
    let about = format!("{}\n\n{LICENCE}", about(subject, true)?);
    Ok(writer
        .with("about", writer.comment(&about))
        .with("guard", format_args!("STONEGAMES_EXPORT_{hash:08X}"))
        .with("includes", writer.imports(&code))
        .with("code", code)
        .fill(template!("header_frame")))
}

fn formula_of(subject: &Subject) -> Result<Formula> {
    match *subject {
        Subject::Game { solver, .. } => solver.rule().formula(),
        Subject::Family { formula, .. } => Ok(formula.clone()),
        Subject::Conjecture(_) => Ok(Formula::Unknown),
    }
}

/// The rules, and the game's own proof if the program rests on that.
fn about(subject: &Subject, is_proved: bool) -> Result<String> {
    let ending = match subject.play() {
        Play::Normal => "Alice starts, and whoever cannot move loses.",
        Play::Misere => "Alice starts, and whoever cannot move wins (misere play).",
    };
    let title = |spec: &str| match spec.char_indices().nth(LONGEST_SPEC) {
        Some((end, _)) => format!("The game {}...", &spec[..end]),
        None => format!("The game {spec}"),
    };
    Ok(match *subject {
        Subject::Game { spec, solver, call } => {
            let rule = solver.rule();
            // The code needs no proof, so one that is out of reach is left out.
            let proof = match is_proved.then(|| rule.proof(call)) {
                Some(Err(error)) => error.unless_out_of_reach().map(|()| None)?,
                Some(Ok(proof)) => proof,
                None => None,
            };
            let proof = proof.map_or(String::new(), |proof| format!("\n{proof}"));
            format!(
                "{}\n\nA move: {}. {ending}{proof}",
                title(spec),
                rule.describe()
            )
        }
        Subject::Family { spec, formula, .. } => {
            let arguments = spec.split([':', ' ']).nth(1).unwrap_or_default();
            let step = match formula {
                _ if arguments.len() > LONGEST_SPEC => {
                    "take an amount of the set from one heap".into()
                }
                Formula::Moore { .. } => {
                    format!("take any positive numbers from up to {arguments} heaps")
                }
                Formula::OneTwoK { .. } if !arguments.contains(',') => {
                    format!("take 1, 2 or {arguments} from one heap")
                }
                _ => {
                    let set = arguments.replace(',', ", ").replace("..", " to ");
                    format!("take an amount in {{{set}}} from one heap")
                }
            };
            format!("{}\n\nA move: {step}. {ending}", title(spec))
        }
        Subject::Conjecture(conjecture) => conjecture.text().into(),
    })
}
