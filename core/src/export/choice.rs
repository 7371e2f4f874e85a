//! Chooses the plan for a subject: a formula if it has one, else a table, else its rule translated.

use std::sync::Arc;

use super::formula::{self, Needs};
use super::parameters::{Parameters, is_used_as_list};
use super::plan::{Options, Plan};
use super::request::{Request, Subject};
use super::rule;
use super::table::Wanted;
use crate::error::Error;
use crate::games::family::Family;
use crate::games::guessing::conjecture_of_rule;
use crate::games::parameter_winners::ClosedFamily;
use crate::games::written::Template;
use crate::guess::Conjecture;
use crate::lang::emit::types::{SIGNED, UNSIGNED};
use crate::lang::emit::{Emitter, Flow, Stop, Type};
use crate::lang::format::Opening;
use crate::lang::line::Part;
use crate::lang::loops::Loops;
use crate::lang::tree::{Expr, Name};
use crate::model::call::{Call, Play};
use crate::model::formula::{Demand, Formula};
use crate::model::rule::Ending;
use crate::search::Solver;

/// A spec may list thousands of amounts, and a rule thousands of numbers.
const LONGEST_SPEC: usize = 400;

pub(super) struct Chooser<'a> {
    pub request: &'a Request<'a>,
    pub call: &'a Call<'a>,
}

impl Chooser<'_> {
    pub(super) fn plan(&self, emitter: &mut Emitter, subject: Subject) -> Flow<Plan> {
        match subject {
            Subject::Game { spec, solver } if solver.rule().program().is_some() => {
                let template = Template::parse(spec)?;
                self.of_rule(emitter, &template, Some(solver))
            }
            Subject::Game { spec, solver } => self.of_game(emitter, spec, solver),
            Subject::Family(family) => self.of_family(emitter, family),
            Subject::Rule(template) => self.of_rule(emitter, template, None),
            Subject::Conjecture(conjecture) => self.of_conjecture(emitter, conjecture),
        }
    }

    fn demand(&self) -> Demand {
        Demand {
            play: self.call.play,
            is_lone: self.request.heap_count() == Some(1) && !self.request.wants(&Part::Grundy),
            is_once: (self.request.format())
                .is_some_and(|format| format.opening == Opening::OneCase),
        }
    }

    fn needs(&self, is_brief: bool) -> Needs {
        Needs {
            table: Wanted {
                is_lone: self.demand().is_lone,
                up_to: self.request.up_to,
                is_brief,
            },
            moves: self.request.judging.is_none(),
            grundy: self.request.wants(&Part::Grundy),
        }
    }

    /// The opening of the comment at the top.
    fn title(&self, spec: &str, ending: Ending) -> String {
        let ending = match (ending, self.call.play) {
            (Ending::Score, _) => "whoever has more points at the end wins",
            (_, Play::Normal) => "whoever cannot move loses",
            (_, Play::Misere) => "whoever cannot move wins (misere play)",
        };
        let cut = if spec.chars().nth(LONGEST_SPEC).is_some() {
            "..."
        } else {
            ""
        };
        format!("The game {spec:.LONGEST_SPEC$}{cut}\n\nAlice starts, and {ending}.")
    }

    /// The game's move, and its proof if the source rests on that.
    fn reason(&self, solver: &Solver, is_proved: bool) -> Flow<String> {
        // The code needs no proof, so one that is out of reach is left out.
        let proof = match is_proved.then(|| solver.rule().proof(self.call)) {
            Some(Err(error)) => error.unless_out_of_reach().map(|()| None)?,
            Some(Ok(proof)) => proof,
            None => None,
        };
        let proof = proof.map_or(String::new(), |proof| format!("\n{proof}"));
        Ok(format!(" A move: {}.{proof}", solver.rule().describe()))
    }

    fn of_game(&self, emitter: &mut Emitter, spec: &str, solver: &Solver) -> Flow<Plan> {
        let (facts, formula) = (solver.facts(), solver.rule().formula(self.demand())?);
        if facts.ending != Ending::LastMove {
            return Err(emitter.unsupported(
                "a callback with draws has no table of winners; write the rule as text",
            ));
        }
        let mut plan = Plan::new(
            self.call.play,
            Parameters::new(emitter, &[], UNSIGNED, |_| false, self.request),
            self.request.up_to,
        );
        plan.heaps.least = facts.least_heap.into();
        plan.heaps.most = plan.heaps.most.max(plan.heaps.least);
        plan.width = facts.is_sum.then_some(1);
        let formula = formula.unwrap_or_else(Formula::of_heap);
        let is_proved = formula::plan(
            emitter,
            &mut plan,
            &formula,
            Some((solver, self.call)),
            self.needs(false),
        )?;
        plan.about = self.title(spec, plan.ending) + &self.reason(solver, is_proved)?;
        plan.is_option = plan.is_option.filter(|_| is_proved);
        Ok(plan)
    }

    fn of_family(&self, emitter: &mut Emitter, family: &Family) -> Flow<Plan> {
        let names = Vec::from_iter(
            family
                .parameters
                .iter()
                .map(|parameter| Name::from(&*parameter.name)),
        );
        let parameters = Parameters::new(
            emitter,
            &names,
            UNSIGNED,
            |index| family.parameters[index].is_list,
            self.request,
        );
        let mut plan = Plan::new(self.call.play, parameters, self.request.up_to);
        plan.width = family.sample.rule.facts(plan.play).is_sum.then_some(1);
        self.add_family(
            emitter,
            &mut plan,
            &family.spec,
            &family.formula(self.demand()).unwrap_or_default(),
        )?;
        Ok(plan)
    }

    fn add_family(
        &self,
        emitter: &mut Emitter,
        plan: &mut Plan,
        spec: &str,
        formula: &Formula,
    ) -> Flow<()> {
        plan.parameters
            .requirements
            .extend_from_slice(&formula.requirements);
        plan.parameters.settle(emitter)?;
        plan.about = format!("{} {}", self.title(spec, plan.ending), formula.about);
        formula::plan(emitter, plan, formula, None, self.needs(false)).map(drop)
    }

    /// `solver` is the rule's game, unless its parameters come from the input.
    fn of_rule(
        &self,
        emitter: &mut Emitter,
        template: &Template,
        solver: Option<&Solver>,
    ) -> Flow<Plan> {
        let (program, up_to) = (&template.program, self.request.up_to);
        let is_list = |index: usize| is_used_as_list(program, &template.open[index]);
        let parameters = Parameters::new(emitter, &template.open, SIGNED, is_list, self.request);
        let mut plan = Plan::new(self.call.play, parameters, up_to);
        plan.parameters
            .add_values(emitter, program, &self.call.meter)?;
        (plan.ending, plan.start) = (template.ending(), program.start().cloned());
        (plan.asked_width, plan.width) = (template.asked_part_width(), template.part_width());
        // A header judges any move, also one that leaves `valid`.
        program
            .valid()
            .filter(|_| !emitter.is_header)
            .into_iter()
            .for_each(|valid| plan.add_valid(valid));

        if let Some(solver) = solver
            && let Some(formula) = solver.rule().formula(self.demand())?
        {
            plan.parameters.settle(emitter)?;
            match formula::plan(
                emitter,
                &mut plan,
                &formula,
                Some((solver, self.call)),
                self.needs(true),
            ) {
                Err(Stop::Error(error)) if is_refusal(&error) && !emitter.is_header => {}
                is_proved => {
                    let is_proved = is_proved?;
                    plan.about = self.title(&template.spec, plan.ending)
                        + &self.reason(solver, is_proved)?;
                    plan.is_option = plan.is_option.filter(|_| is_proved);
                    return Ok(plan);
                }
            }
        }
        if let Some(formula) =
            ClosedFamily::formula_of_rule(template, self.demand()).filter(|_| solver.is_none())
            && formula
                .amounts
                .as_ref()
                .is_none_or(|amounts| formula::can_list(amounts, up_to))
        {
            self.add_family(emitter, &mut plan, &template.spec, &formula)?;
            return Ok(plan);
        }
        if emitter.is_header {
            return Ok(plan);
        }

        let is_single = plan.asked_width.is_none() || plan.asked_width == self.request.heap_count();
        let wants_grundy = self.request.wants(&Part::Grundy);
        let mut reason = String::new();
        let found = self.guessed_formula(template, &plan)?;
        if found.as_ref().is_some_and(|found| !found.proved()) {
            plan.advice = "; guess finds a formula for this game, which is not proved, and its conjecture can be exported";
        }
        if let Some(proved) = found.filter(Conjecture::proved) {
            let may_lack_grundy = !wants_grundy || self.request.judging.is_none();
            if proved.has_grundy_values() || is_single && may_lack_grundy {
                let mut plan = self.of_conjecture(emitter, &proved)?;
                plan.about = format!(
                    "{}\n{}",
                    self.title(&template.spec, Ending::LastMove),
                    proved.text()
                );
                return Ok(plan);
            }
            // A guess narrows `valid` where the rule fails, and its proof says nothing of the rest.
            let has_same_valid = proved.program().valid() == program.valid();
            if template.open.is_empty() && plan.start.is_none() && has_same_valid {
                plan.single_wins = Some(Arc::clone(&proved.program().main));
                reason = format!("\n{}", proved.text());
            }
        }
        plan.parameters.settle(emitter)?;
        // `start` may turn one game into several.
        let starts_single = plan.start.as_ref().is_none_or(|start| match &start.body {
            Expr::List(_, numbers) => {
                Some(numbers.len()) == plan.width
                    && !numbers.iter().any(|number| matches!(number, Expr::Star(_)))
            }
            _ => false,
        });
        let options = Options::of_rule(&program.main);
        rule::plan(
            emitter,
            &mut plan,
            options,
            is_single && starts_single,
            self.needs(true),
        )?;
        plan.about = self.title(&template.spec, plan.ending) + &reason;
        if plan.single_wins.is_some() {
            plan.kind = format!(
                "a proved formula for one game, and otherwise by {}",
                plan.kind
            );
        }
        Ok(plan)
    }

    /// A bound on the heaps asks for no formula, and none is ever proved for a list, a score or a draw.
    fn guessed_formula(&self, template: &Template, plan: &Plan) -> Flow<Option<Conjecture>> {
        let asked = template.program.asked();
        let has_list = asked.rest.is_some()
            || plan
                .parameters
                .open
                .iter()
                .any(|(_, ty)| matches!(ty, Type::List(..)));
        if has_list
            || asked.arguments.is_empty()
            || plan.ending != Ending::LastMove
            || self.request.up_to.is_some()
        {
            return Ok(None);
        }
        match conjecture_of_rule(&template.program, true, self.call) {
            Err(error) if is_refusal(&error) => Ok(None),
            found => Ok(found?),
        }
    }

    fn of_conjecture(&self, emitter: &mut Emitter, conjecture: &Conjecture) -> Flow<Plan> {
        let (program, moves) = (conjecture.program(), self.request.judging.is_none());
        let parameters = Parameters::new(
            emitter,
            conjecture.parameters(),
            UNSIGNED,
            |_| false,
            self.request,
        );
        // A formula for misere play gives winners, which need no rule of play.
        let mut plan = Plan::new(Play::Normal, parameters, self.request.up_to);
        plan.parameters
            .add_values(emitter, program, &self.call.meter)?;
        program
            .valid()
            .into_iter()
            .for_each(|valid| plan.add_valid(valid));
        plan.parameters.settle(emitter)?;
        plan.limits = conjecture.limits();
        plan.width = conjecture.is_sum().then_some(program.main.arguments.len());
        plan.asked_width = plan.width;
        let (formula, has_values) = (Arc::clone(&program.main), conjecture.has_grundy_values());
        if has_values {
            plan.value = Some(plan.shared(emitter, "game_value", formula)?);
        } else {
            plan.wins = Some(if moves {
                plan.shared(emitter, "is_won", formula)?
            } else {
                formula
            });
        }
        if let Some(rule) = conjecture.rule().filter(|rule| {
            conjecture.covers_options()
                && rule.start().is_none()
                && !rule.scores()
                && !rule.settings.draws
        }) {
            let options = Options::of_rule(&rule.main);
            // The winner of one heap says nothing of a split.
            let is_known = plan.width.is_some() || !rule.is_of_heap() || !may_split(&options.loops);
            plan.options = is_known.then_some(options);
        }
        plan.is_conjecture = !conjecture.proved();
        plan.about = conjecture.text().into();
        plan.kind = if conjecture.proved() {
            "a proved formula"
        } else {
            "a conjecture, which is not proved"
        }
        .into();
        Ok(plan)
    }
}

fn may_split(loops: &Loops) -> bool {
    match loops {
        Loops::Yield(option) => matches!(option, Expr::List(..) | Expr::Comprehension(..)),
        Loops::For(_, _, body) | Loops::Let(_, body) => may_split(body),
        Loops::If(_, sides) => sides.iter().any(may_split),
        Loops::Sequence(parts) => parts.iter().any(may_split),
    }
}

/// Whether one method has given up, so that another may be tried.
pub(super) fn is_refusal(error: &Error) -> bool {
    use crate::error::ErrorKind::{LimitExceeded, Unsupported};
    matches!(error.kind(), LimitExceeded | Unsupported)
}
