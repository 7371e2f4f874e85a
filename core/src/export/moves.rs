//! The public function `best_move`.

use super::functions::Writer;
use super::plan::{Options, apply, each_game, xor_of};
use crate::lang::emit::types::UNSIGNED;
use crate::lang::emit::{Emitter, Flow, Scope, Type, Value};
use crate::model::call::Play;
use crate::model::rule::Ending;

impl Writer<'_> {
    /// Tries the options in turn. In a lost position the first will do.
    pub(super) fn best_move(&self, emitter: &mut Emitter, options: &Options) -> Flow<()> {
        let (plan, ty) = (self.plan, Type::numbers(UNSIGNED));
        let best = match plan.ending {
            Ending::LastMove => "a winning move where there is one, else after any move",
            Ending::LastMoveOrDraw => "a move that keeps the outcome",
            Ending::Score => "a move that keeps the lead",
        };
        let none = [
            "It goes to `next`, and false means",
            "It is null if",
            "It is None if",
        ][emitter.language as usize];
        let comment = format!("The position after {best}. {none} no move is legal.");
        let signature = self.signature(&emitter.syntax.spell("best_move"), &comment, ty.clone());
        let give = |emitter: &mut Emitter, next: Option<Value>| {
            let next = next.map(|next| emitter.convert(next, &ty)).transpose()?;
            emitter.leave(format!("return {}", emitter.syntax.optional(next)))
        };
        emitter.function(&signature, &|emitter, heading| emitter.syntax.optional_heading(heading), &mut |emitter, scope| {
            let heaps = self.enter(emitter, scope)?;
            let (own, nim_rule) = match &plan.wins {
                Some(wins) => (apply(emitter, wins, heaps.clone())?, None),
                None => self.totals(emitter, &heaps)?,
            };
            let own = emitter.named(own, if plan.ending == Ending::LastMove && (plan.wins.is_some() || nim_rule.is_some()) { "wins" } else { "best" })?;
            let no = emitter.truth(false);
            let has_move = plan.is_conjecture.then(|| emitter.mutable("has_move", &Type::Truth, no)).transpose()?;
            let try_game = &mut |emitter: &mut Emitter, index: Value, game: Value| {
                let mut known = vec![("heaps".into(), heaps.clone()), ("i".into(), index), ("own".into(), own.clone())];
                self.add_aim(emitter, &game, nim_rule.as_ref(), &mut known)?;
                let write = |emitter: &mut Emitter| options.each(emitter, game, known.clone(), &mut |emitter, _, gain, parts| {
                    let parts = emitter.checked(parts, &ty, "an option has a number that is negative or too large")?;
                    if let Some(has_move) = &has_move {
                        let yes = emitter.truth(true);
                        emitter.assign(has_move, yes)?;
                    }
                    let mut known = known.clone();
                    known.push(("parts".into(), emitter.named(parts, "left")?));
                    known.extend(gain.map(|gain| ("gain".into(), gain)));
                    let is_best = self.is_best(emitter, &known)?;
                    emitter.when(is_best, |emitter| {
                        let next = self.next(emitter, &known)?;
                        give(emitter, Some(next))
                    })
                });
                // Under normal play, some game can win by a move to a smaller value.
                let may_serve = match (&plan.wins, plan.width, plan.play) {
                    (None, Some(_), Play::Normal) => emitter.formula_in("wanted <= value", &known)?,
                    _ => emitter.truth(true),
                };
                emitter.when(may_serve, write)
            };
            match &plan.quotient {
                None => each_game(emitter, &heaps, (plan.width, true), try_game)?,
                Some(class) => {
                    let classes = emitter.formula(&format!("[{class} for n in heaps]"), &[("heaps", &heaps)])?;
                    let classes = emitter.named(classes, "classes")?;
                    let (firsts, scope) = emitter.parsed("[classes.index(x) for x in set(classes)]", &[("classes", &classes)])?;
                    emitter.each(&firsts, &scope, "i", &mut |emitter, index| {
                        let game = emitter.formula("(heaps[i],)", &[("heaps", &heaps), ("i", &index)])?;
                        try_game(emitter, index, game)
                    })?;
                }
            }
            if let Some(has_move) = has_move {
                emitter.when(has_move, |emitter| emitter.refuse("the conjecture is false here: it calls this position won, but no move wins"))?;
            }
            give(emitter, None)
        })
    }

    /// Adds what an option of one game of a sum must achieve.
    fn add_aim(
        &self,
        emitter: &mut Emitter,
        game: &Value,
        nim_rule: Option<&[Value; 2]>,
        known: &mut Scope,
    ) -> Flow<()> {
        let mut add = |emitter: &mut Emitter, name: &str, text: &str, more: &[(&str, &Value)]| {
            let scope = known.iter().cloned().chain(
                more.iter()
                    .map(|&(name, value)| (name.into(), value.clone())),
            );
            let value = emitter.formula_in(text, &scope.collect())?;
            known.push((name.into(), emitter.named(value, name)?));
            Flow::Ok(())
        };
        if self.plan.quotient.is_some() {
            let text = "reduce(lambda element, j: element if j == i else times(element, heaps[j]), range(len(heaps)), 0)";
            return add(emitter, "others", text, &[]);
        }
        if self.plan.wins.is_some() || self.plan.width.is_none() {
            return Ok(());
        }
        let value = self.value(emitter, game.clone())?;
        add(emitter, "value", "x", &[("x", &value)])?;
        match nim_rule {
            None => add(emitter, "wanted", "own ^ value", &[]),
            Some([total, count]) => {
                let text = "total ^ value ^ (1 if count == (1 if value > 1 else 0) else 0)";
                add(
                    emitter,
                    "wanted",
                    text,
                    &[("total", total), ("count", count)],
                )
            }
        }
    }

    fn next(&self, emitter: &mut Emitter, known: &Scope) -> Flow<Value> {
        match self.plan.width {
            Some(width) => {
                emitter.formula_in(&format!("replaced(heaps, i, {width}, parts)"), known)
            }
            None => emitter.formula_in("parts", known),
        }
    }

    /// Whether the option `parts` is as good as any.
    fn is_best(&self, emitter: &mut Emitter, known: &Scope) -> Flow<Value> {
        let plan = self.plan;
        let parts = emitter.formula_in("parts", known)?;
        let with = |emitter: &mut Emitter, text: &str, after: Value| {
            emitter.formula_in(
                text,
                &[known.clone(), vec![("after".into(), after)]].concat(),
            )
        };
        match plan.ending {
            Ending::LastMoveOrDraw => {
                return emitter.formula_in("own < 0 or is_best_option(heaps, parts)", known);
            }
            Ending::Score => {
                return self
                    .value(emitter, parts)
                    .and_then(|after| with(emitter, "gain - after == own", after));
            }
            Ending::LastMove => {}
        }
        let is_lost = emitter.formula_in("not own", known)?;
        emitter.choose(is_lost, &mut |emitter, is_lost| match &plan.wins {
            _ if is_lost => Ok(emitter.truth(true)),
            _ if plan.quotient.is_some() => emitter.formula_in(
                "is_lost(reduce(lambda element, n: times(element, n), parts, others))",
                known,
            ),
            Some(wins) => {
                let next = self.next(emitter, known)?;
                let after = apply(emitter, wins, next)?;
                with(emitter, "not after", after)
            }
            None => {
                let after = xor_of(emitter, &parts, plan.width, &mut |emitter, game| {
                    self.value(emitter, game)
                })?;
                with(
                    emitter,
                    if plan.width.is_some() {
                        "after == wanted"
                    } else {
                        "after == 0"
                    },
                    after,
                )
            }
        })
    }
}
