//! `games`, `period`, `explain` and `prove`: the commands that describe a game as a whole.

use std::io::Write;
use std::sync::Arc;

use stonegames::GameInfo;
use stonegames::host::{is_misere, prove_spec};

use crate::failure::{Failure, Result};
use crate::json::{self, Json};
use crate::output::Output;

pub fn games(as_json: bool, out: &mut Output) -> Result {
    let spec = |info: &GameInfo| match info.arguments() {
        "" => info.name().to_owned(),
        arguments => format!("{}:{arguments}", info.name()),
    };
    let games = stonegames::games();
    let width = games.iter().map(|info| spec(info).len()).max().unwrap_or(0);
    for info in games {
        let (name, arguments, rule) = (info.name(), info.arguments(), info.rule());
        if as_json {
            let fields = [("name", name), ("arguments", arguments), ("rule", rule)];
            json::write_line(out, &fields.map(|(key, text)| (key, Json::Text(text))))?;
        } else {
            let line = out.wrapped(&format!("{:width$}  {rule}", spec(info)), width + 2);
            writeln!(out, "{line}")?;
        }
    }
    Ok(())
}

pub fn period(spec: &str, of_outcome: bool, as_json: bool, out: &mut Output) -> Result {
    let game = out.bar.game(spec)?;
    let (of, label, found) = if of_outcome || is_misere(&game) {
        ("outcome", "Outcomes", game.outcome_period()?)
    } else {
        ("grundy", "Grundy values", game.grundy_period()?)
    };
    let (preperiod, period) = (found.preperiod(), found.period());
    if as_json {
        let spec = game.to_string();
        let object = [
            ("game", Json::Text(&spec)),
            ("of", Json::Text(of)),
            ("preperiod", Json::Number(preperiod)),
            ("period", Json::Number(period)),
        ];
        return Ok(json::write_line(out, &object)?);
    }
    Ok(writeln!(
        out,
        "{label}: preperiod {preperiod}, period {period}"
    )?)
}

pub fn explain(spec: &str, heaps: Option<u64>, as_json: bool, out: &mut Output) -> Result {
    let game = out.bar.game(spec)?;
    let explanation = game.explain(heaps)?;
    let (text, proved) = (explanation.text(), explanation.proved());
    if as_json {
        let spec = game.to_string();
        let object = [
            ("game", Json::Text(&spec)),
            ("proved", Json::Bool(proved)),
            ("text", Json::Text(text)),
        ];
        return Ok(json::write_line(out, &object)?);
    }
    let text = out.wrapped(text.trim_end(), 2);
    Ok(writeln!(out, "{text}")?)
}

pub fn prove(spec: &str, formula: &str, as_json: bool, out: &mut Output) -> Result {
    const UNDECIDED: u8 = 3;
    const REFUTED: u8 = 4;
    let proof = prove_spec(spec, formula, Some(Arc::new(out.bar.monitor())))?;
    if as_json {
        let object = [
            ("proved", Json::Bool(proof.proved())),
            (
                "counterexample",
                proof.counterexample().map_or(Json::Null, Json::Numbers),
            ),
            ("text", Json::Text(proof.text())),
        ];
        json::write_line(out, &object)?;
    } else {
        writeln!(out, "{}", out.wrapped(proof.text(), 2))?;
    }
    match (proof.proved(), proof.counterexample()) {
        (true, _) => Ok(()),
        (_, Some(_)) => Err(Failure::Status(REFUTED)),
        _ => Err(Failure::Status(UNDECIDED)),
    }
}
