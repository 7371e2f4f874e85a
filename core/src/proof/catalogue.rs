//! The rules of the catalogue's games as text, where the prover can read them.

use crate::game::Game;
use crate::games::spec::Spec;
use crate::lang::parse;
use crate::lang::program::Program;
use crate::lang::tree::Function;
use crate::model::call::Play;

/// The options of heap `n`, if the amounts are numbers and ranges.
fn subtraction(amounts: &str) -> Option<String> {
    let list = |part: &str| {
        let (least, most) = part.split_once("..").unwrap_or((part, part));
        let (least, most) = (least.parse::<u64>().ok()?, most.parse::<u64>().ok()?);
        Some(format!(
            "[n - t for t in range({least}, {most} + 1) if t <= n]"
        ))
    };
    Some(
        amounts
            .split(',')
            .map(list)
            .collect::<Option<Vec<_>>>()?
            .join(" + "),
    )
}

/// The game's rule, on positions with the same arguments as the formula.
pub(crate) fn rule(game: &Game, formula: &Function) -> Option<Program> {
    let spec = game.to_string();
    let Spec {
        name, arguments, ..
    } = Spec::split(&spec).ok()?;
    let names = formula.argument_names();
    let of_heap = match name {
        "nim" => Some("range(n)".into()),
        "prime" => Some("[n - t for t in range(1, n + 1) if t == 1 or is_prime(t)]".into()),
        "one-two-k" => subtraction(&format!("1,2,{arguments}")),
        "subtraction" => subtraction(arguments),
        "staircase" | "moore" if names == "n" => Some("range(n)".into()),
        _ => None,
    };
    // These are the options of the list v.
    let of_list = match (&of_heap, name) {
        (Some(options), _) => format!("[put(v, i, m) for i, n in enumerate(v) for m in {options}]"),
        (_, "staircase") => "[put(put(v, i - 1, v[i - 1] + t) if i else v, i, v[i] - t) \
                              for i in range(len(v)) for t in range(1, v[i] + 1)]"
            .into(),
        (_, "moore") => format!(
            "[w for w in product(*[range(x + 1) for x in v]) if 1 <= sum(x != y for x, y in zip(v, w)) <= {arguments}]"
        ),
        _ => return None,
    };
    let options = match (of_heap, names == "n") {
        (Some(options), true) => options,
        _ => format!("(lambda v: {of_list})([{names}])"),
    };
    let play = if game.options().play == Play::Misere {
        "; misere"
    } else {
        ""
    };
    parse::program(&format!("lambda {names}: {options}{play}")).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_text_has_the_moves_of_its_game() {
        let specs = [
            "nim",
            "prime",
            "one-two-k:7",
            "subtraction:2..4,9",
            "staircase",
            "moore:2",
        ];
        let shapes: [(&str, &[u64]); 4] = [
            ("n", &[13]),
            ("a, b", &[9, 0]),
            ("a, b, c", &[2, 7, 3]),
            ("*a", &[1, 0, 2, 9]),
        ];
        for (spec, (names, position)) in specs
            .iter()
            .flat_map(|spec| shapes.map(|shape| (spec, shape)))
        {
            let formula = parse::program(&format!("lambda {names}: 0")).unwrap().main;
            let game = Game::new(spec).unwrap();
            let text = Game::new(&rule(&game, &formula).unwrap().to_string()).unwrap();
            let [own, written] = [game, text].map(|game| {
                let moves = game.moves(position, None).unwrap();
                std::collections::BTreeSet::from_iter(
                    moves.iter().map(|made| made.apply(position).unwrap()),
                )
            });
            assert!(!own.is_empty() && own == written, "{spec} at {position:?}");
        }
    }
}
