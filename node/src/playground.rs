//! What examples/web needs beyond the package's interface.

use stonegames::host::{self, Ending, Playthrough};

use crate::failure::Result;
use crate::game::{HeldGame, proof_fields};
use crate::guess::unpacked;
use crate::transport::{Handle, Hooks, Words, export};

/// The kind of value that says most about a position, then whether heaps are independent, and then
/// the names of a position's numbers.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn facts(held: &Handle<HeldGame>) -> Vec<String> {
    let values = match host::ending(&held.game) {
        Ending::Score => "score",
        Ending::LastMove if !host::is_misere(&held.game) => "grundy",
        _ => "outcome",
    };
    let mut fields = vec![values.into(), host::is_sum_of_heaps(&held.game).to_string()];
    fields.extend(host::position_names(&held.game));
    fields
}

/// See [`host::best_move_in_words`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn best_move_in_words(
    held: &Handle<HeldGame>,
    hooks: Hooks,
    position: Words,
) -> Result<Option<String>> {
    held.ask(hooks, |game| host::best_move_in_words(game, &position))
}

/// See [`host::reason`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn reason(held: &Handle<HeldGame>, hooks: Hooks, position: Words) -> Result<String> {
    held.ask(hooks, |game| host::reason(game, &position))
}

/// See [`host::prove_spec`].
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn prove_spec(spec: String, formula: String) -> Result<Vec<String>> {
    Ok(proof_fields(&host::prove_spec(&spec, &formula, None)?))
}

/// A [`Playthrough`]: its log, position, result and `has_more`, and then three fields for each
/// choice. Each of `turns` is led by its length.
#[cfg_attr(addon, export(catch_unwind))]
#[cfg_attr(not(addon), export)]
pub fn play(
    held: &Handle<HeldGame>,
    hooks: Hooks,
    start: Words,
    person_starts: bool,
    turns: &[u64],
) -> Result<Vec<String>> {
    let played = held.ask(hooks, |game| {
        Playthrough::new(game, &start, person_starts, unpacked(turns))
    })?;
    let text = |heaps: &[u64]| format!("{heaps:?}");
    let mut fields = vec![
        played.log.join("\n"),
        text(&played.position),
        played.result.unwrap_or_default(),
        played.has_more.to_string(),
    ];
    for (heap, words, next) in played.choices {
        fields.extend([
            heap.map_or(String::new(), |heap| heap.to_string()),
            words,
            text(&next),
        ]);
    }
    Ok(fields)
}
