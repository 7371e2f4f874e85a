//! Move stones from step `i` to step `i - 1`; from step 0 they leave the game.
//!
//! Every move changes exactly one even step, and any even step can be lowered at will. So the
//! Grundy value is the XOR of the even steps.

use super::nim::Nim;
use super::snippets::SNIPPETS;
use crate::budget::cost::games as cost;
use crate::error::{Result, error};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::listing::{Flow, VisitMove};
use crate::model::moves::Move;
use crate::model::period::{Period, Sequence};
use crate::model::rule::{Facts, Rule, Theory};
use crate::words;

pub(crate) struct Staircase;

fn even_steps(position: &[u64]) -> u64 {
    position
        .iter()
        .step_by(2)
        .fold(0, |xor, stones| xor ^ stones)
}

fn lower(position: &[u64], step: usize, stones: u64, visit: &mut VisitMove) -> Flow {
    let left = position[step] - stones;
    let Some(below) = step.checked_sub(1) else {
        return visit(0, &position[..1], &[left]);
    };
    let landed = position[below]
        .checked_add(stones)
        .ok_or_else(|| overfull(below))?;
    visit(below, &position[below..=step], &[landed, left])
}

fn overfull(step: usize) -> crate::Error {
    error!(
        Unsupported,
        "a move would put more than 2^64-1 stones on step {step}, which a position cannot hold"
    )
}

impl Theory for Staircase {
    fn describe(&self) -> String {
        "move any number of stones from one step to the step below; from step 0, the first, they leave the game".into()
    }

    /// A lone step is a Nim heap.
    fn period(&self, sequence: Sequence, call: &Call) -> Result<Period> {
        Nim.period(sequence, call)
    }

    fn proof(&self, call: &Call) -> Result<Option<String>> {
        Ok((call.play == Play::Normal).then(|| {
            "Bob wins exactly when the XOR of steps 0, 2, 4, ... is 0. That XOR is the Grundy value.\n\
             Why: every move changes exactly one of those steps, so it changes the XOR, and each of them \
             can be lowered at will, as in Nim (Bouton's theorem)."
                .into()
        }))
    }

    fn formula(&self, demand: Demand) -> Result<Option<Formula>> {
        if demand.is_lone {
            return Nim.formula(demand);
        }
        let options = "[put(put(heaps, i - 1, joined_heaps(heaps[i - 1], heaps[i] - left)) if i else heaps, i, left)
            for total in [xor(heaps[::2])] for i in range(len(heaps)) if heaps[i] and (total == 0 or i % 2 == 0)
            for left in [heaps[i] ^ total if total else heaps[i] - 1] if left < heaps[i]]";
        Ok((demand.play == Play::Normal).then(|| Formula {
            snippets: Some(&SNIPPETS),
            grundy: Some("xor(heaps[::2])".into()),
            options: Some(options.into()),
            ..Formula::default()
        }))
    }
}

impl Rule for Staircase {
    fn facts(&self, play: Play) -> Facts {
        Facts {
            cost_per_heap: (play == Play::Normal).then_some(cost::BATCH_HEAP),
            ..Facts::default()
        }
    }

    fn moves(&self, position: &[u64], _: &Call, visit: &mut VisitMove) -> Flow {
        (0..position.len()).try_for_each(|step| {
            (1..=position[step]).try_for_each(|stones| lower(position, step, stones, visit))
        })
    }

    fn describe_move(&self, lowering: &Move) -> Option<String> {
        let moved = words::stones(lowering.before().last()? - lowering.after().last()?);
        Some(match (lowering.before().len(), lowering.index()) {
            (1, _) => format!("take {moved} off step 0"),
            (_, below) => format!("move {moved} from step {} to step {below}", below + 1),
        })
    }

    fn is_move(&self, position: &[u64], next: &[u64], _: &Call) -> Result<bool> {
        let changes = position
            .iter()
            .zip(next)
            .enumerate()
            .filter(|(_, (old, new))| old != new);
        let changes: Vec<_> = changes
            .map(|(step, (&old, &new))| (step, i128::from(new) - i128::from(old)))
            .take(3)
            .collect();
        Ok(position.len() == next.len()
            && match changes[..] {
                [(0, change)] => change < 0,
                [(below, gain), (step, loss)] => step == below + 1 && gain > 0 && gain == -loss,
                _ => false,
            })
    }

    fn first_wins(&self, position: &[u64], call: &Call) -> Result<Option<bool>> {
        match (call.play, position) {
            (Play::Normal, _) => Ok(Some(even_steps(position) != 0)),
            (Play::Misere, [_]) => Nim.first_wins(position, call),
            (Play::Misere, _) => Ok(None),
        }
    }

    fn grundy(&self, position: &[u64], _: &Call) -> Result<Option<u64>> {
        Ok(Some(even_steps(position)))
    }

    fn winning_moves(
        &self,
        position: &[u64],
        call: &Call,
        visit: &mut VisitMove,
    ) -> Flow<Option<()>> {
        match (call.play, position) {
            (Play::Normal, _) => {}
            (Play::Misere, [_]) => return Nim.winning_moves(position, call, visit),
            (Play::Misere, _) => return Ok(None),
        }
        let xor = even_steps(position);
        for step in 0..position.len() {
            // A move from an even step lowers it; one from an odd step raises the even step below.
            let even = position[step & !1];
            let stones = if step % 2 == 0 {
                even.saturating_sub(even ^ xor)
            } else {
                (even ^ xor).saturating_sub(even)
            };
            if (1..=position[step]).contains(&stones) {
                lower(position, step, stones, visit)?;
            }
        }
        Ok(Some(()))
    }
}
