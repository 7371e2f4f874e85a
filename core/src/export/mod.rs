//! Standalone source: a program to submit, functions to paste, or a header for a checker.
//!
//! [`choice`] makes a [`plan`] for the subject. That comes from its [`formula`], from a [`table`]
//! that may be [`stored`], from a misere [`quotient`], or from its [`rule`], translated as a
//! [`survey`] suggests. The public [`functions`] and [`moves`] follow the plan, and [`reading`] adds
//! a `main`.
//! All code is written by `lang::emit`, or is one of the hand-written [`snippets`].

mod choice;
mod formula;
mod functions;
mod header;
mod moves;
mod pack;
mod parameters;
mod plan;
mod quotient;
mod reading;
mod request;
mod rule;
mod snippets;
mod stored;
mod survey;
mod table;

use crate::error::{Result, error};
use crate::lang::emit::syntax::indent;
use crate::lang::emit::{Emitter, Flow, Language, Stop};
use crate::model::call::Call;
use crate::suggest::{did_you_mean, short_lowercase};
use crate::words::{either, quoted};
use choice::{Chooser, is_refusal};
use functions::{PUBLIC_NAMES, Writer};
use reading::Main;
use request::check_size;
pub(crate) use request::{Judging, Request, Subject};

const LICENCE: &str = "Written by stonegames. Free to use, change and submit, with no attribution.";
/// Luogu, CodeChef and SPOJ take no longer source.
const SMALL_LIMIT: usize = 50_000;

/// Exported source, and what a user should know of it.
pub struct Export {
    /// One file.
    pub source: String,
    /// How the source finds its answers, how far that reaches, and whether some judges find it too long.
    pub note: String,
}

pub(crate) fn export(subject: Subject, request: &Request, call: &Call) -> Result<Export> {
    let (language, is_header) = match &short_lowercase(request.language)[..] {
        "cpp" => (Language::Cpp, false),
        "java" => (Language::Java, false),
        "python" => (Language::Python, false),
        "cpp-header" => (Language::Cpp, true),
        other => {
            let names = &["cpp", "java", "python", "cpp-header"]
                [..3 + usize::from(request.judging.is_none())];
            return Err(error!(
                InvalidInput,
                "the language must be {}, not {}{}",
                either(names),
                quoted(request.language),
                did_you_mean(other, names.iter().copied())
            ));
        }
    };
    let is_game_alone = matches!(
        (subject, request.judging, request.up_to),
        (Subject::Game { .. }, None, None)
    );
    if is_header && !is_game_alone {
        return Err(error!(
            InvalidInput,
            "cpp-header is exported from a game alone, with no format, words or up_to; \
             for a program, the language is cpp, java or python"
        ));
    }
    let mut emitter = Emitter::new(language);
    emitter.reserve_names(&PUBLIC_NAMES);
    emitter.use_snippets(&snippets::TABLES);
    if is_header {
        emitter.use_snippets(&snippets::HEADER);
        (emitter.is_header, emitter.prefix) = (true, "detail::");
    } else if language == Language::Cpp && request.judging.is_none() {
        emitter.prefix = "stonegames_export::";
    }
    let (source, kind) = write(&mut emitter, subject, request, call).map_err(Stop::error)?;
    check_size(source.len())?;
    let mut note = format!("this source answers by {kind}");
    if source.len() > SMALL_LIMIT {
        note += &format!(
            "; it has {} bytes, and some judges, such as Luogu, CodeChef and SPOJ, take only 50 kB",
            source.len()
        );
    }
    Ok(Export { source, note })
}

/// Gives the source, and the words for its kind.
fn write(
    emitter: &mut Emitter,
    subject: Subject,
    request: &Request,
    call: &Call,
) -> Flow<(String, String)> {
    let plan = match (Chooser { request, call }).plan(emitter, subject) {
        Err(Stop::Error(error)) if emitter.is_header && is_refusal(&error) => {
            return Err(header::refusal(
                error.kind(),
                "this game has no proved period that fits in 60 kB",
            )
            .into());
        }
        Ok(plan) if emitter.is_header && plan.is_option.is_none() => {
            return Err(header::refusal(
                crate::error::ErrorKind::Unsupported,
                "this game is none of them",
            )
            .into());
        }
        plan => plan?,
    };
    let writer = Writer::new(&plan, request);
    let functions = writer.write(emitter, request)?;
    let mut usage = format!("This source answers by {}.", plan.kind);
    if let Some(judging) = request.judging {
        Main {
            plan: &plan,
            functions: &functions,
            judging,
        }
        .write(emitter)?;
        usage = format!("{usage} {}", reading::describe(judging.format));
    }
    usage.extend(
        request
            .up_to
            .map(|last| format!(" No heap may exceed {last}.")),
    );
    let code = match &plan.is_option {
        Some(is_option) => {
            header::check_move(emitter, &writer, is_option).map(|()| header::assemble(emitter))?
        }
        None => assemble(emitter, request.judging.is_some()),
    };
    let comment = emitter.comment(&format!("{}\n\n{usage}\n{LICENCE}", plan.about));
    Ok((format!("{comment}\n{code}\n"), plan.kind + plan.advice))
}

fn assemble(emitter: &Emitter, is_program: bool) -> String {
    let (gap, output) = (emitter.syntax.gap(), &emitter.output);
    let [mut helpers, public] = [&output.helpers, &output.public].map(|all| all.join(gap));
    if !emitter.prefix.is_empty() && !helpers.is_empty() {
        helpers = format!(
            "namespace stonegames_export {{\n\n{helpers}\n\n}}  // namespace stonegames_export"
        );
    }
    let joined = |parts: [String; 2]| {
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(gap)
    };
    let mut code = joined([helpers, public]);
    if emitter.language == Language::Java && is_program {
        code = format!("public class Main {{\n{}\n}}", indent(&code));
    }
    joined([emitter.imports().join("\n"), code])
}
