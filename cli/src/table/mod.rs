//! `table`: the values of single heaps or of pairs, as TSV, JSON, a grid or a picture.

mod cells;
mod grid;
mod heaps;
mod kind;
mod pairs;
mod plot;

use std::io::Write;

use stonegames::host::{position_names, title};

use crate::args;
use crate::failure::{Failure, Result};
use crate::json::{self, Json};
use crate::output::{Output, winner};
use heaps::Table;
use kind::Kind;
use pairs::Pairs;

pub fn run(args: &args::Table, out: &mut Output) -> Result {
    let game = out.bar.game(&args.game)?;
    let (names, title) = (position_names(&game), title(&game, &args.game));
    if let Some(path) = &args.plot {
        plot::check(path, args.stop, names.len() == 2)?;
    }
    let is_grid = !args.json && (args.grid || out.is_terminal);
    match <[String; 2]>::try_from(names) {
        Err(names) if names.len() == 1 => {
            let table = Table::new(game, title, args.stop, &out.bar)?;
            match &args.plot {
                Some(path) => plot::save_heaps(&table, path),
                None if is_grid => grid::write_heaps(&table, out),
                None => {
                    let rows = Rows::start("heap", table.kind, args.json, out)?;
                    table.each(|heap, value| rows.write(&[heap], value, out))
                }
            }
        }
        Err(names) => Err(Failure::unsupported(format!(
            "a table shows positions of one number or two, and this game's have {}; solve takes any list of positions",
            names.len()
        ))),
        Ok(names) => {
            let has_numbers =
                args.plot.is_none() && (!is_grid || grid::has_room_for_numbers(args.stop, out));
            let pairs = Pairs::new(game, title, names, args.stop, has_numbers, &out.bar)?;
            match &args.plot {
                Some(path) => plot::save_pairs(&pairs, path),
                None if is_grid => grid::write_pairs(&pairs, out),
                None => {
                    let rows = Rows::start(&pairs.names.join("\t"), pairs.kind, args.json, out)?;
                    pairs.each(|pair, value| rows.write(&pair, value, out))
                }
            }
        }
    }
}

/// A line of TSV or of JSON for each position.
struct Rows {
    kind: Kind,
    as_json: bool,
}

impl Rows {
    fn start(position_columns: &str, kind: Kind, as_json: bool, out: &mut Output) -> Result<Self> {
        match kind.column() {
            _ if as_json => {}
            Some(column) => writeln!(out, "{position_columns}\t{column}\twinner")?,
            None => writeln!(out, "{position_columns}\twinner")?,
        }
        Ok(Self { kind, as_json })
    }

    fn write(&self, position: &[u64], value: i128, out: &mut Output) -> Result {
        let (column, winner) = (self.kind.column(), winner(self.kind.outcome(value)));
        if !self.as_json {
            position
                .iter()
                .try_for_each(|number| write!(out, "{number}\t"))?;
            return Ok(match column {
                Some(_) => writeln!(out, "{value}\t{winner}"),
                None => writeln!(out, "{winner}"),
            }?);
        }
        let position = match position {
            &[heap] => ("heap", Json::Number(heap)),
            pair => ("position", Json::Numbers(pair)),
        };
        let winner = ("winner", Json::Text(winner));
        Ok(match column {
            Some(column) => {
                json::write_line(out, &[position, (column, Json::Signed(value)), winner])
            }
            None => json::write_line(out, &[position, winner]),
        }?)
    }
}
