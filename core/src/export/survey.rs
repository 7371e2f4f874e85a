//! Reads from a rule's options how its translation should keep its answers.
//!
//! That each option is smaller than its state is proved, by the emitter's bounds. Whether play reaches
//! most smaller states is only judged, from whether options change each number in small steps.

use super::parameters::parameter;
use super::plan::{Options, Plan, typed_arguments, values_of};
use crate::lang::emit::{Emitter, Flow, Scope, Value};
use crate::lang::integer::{Comparison, Int, Operator};
use crate::lang::interval::Interval;
use crate::lang::linear::Linear;
use crate::lang::loops::Loops;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Expr, Name};

/// The most states of a table, as in the snippet `extend_table`.
pub(super) const MOST_CELLS: Int = 50_000_000;
/// The variables of the loops that fill a table. A state with more numbers is searched.
pub(super) const COUNTERS: [&str; 6] = ["i", "j", "x", "y", "z", "w"];
/// A number that stays this small, such as a turn, does not count as rising.
const SMALL: Int = 1;

pub(super) struct Survey {
    /// Whether a heap may become several.
    pub may_split: bool,
    /// Whether some number changes in small steps, so that play reaches many states near its start.
    pub has_steps: bool,
    pub suits_table: bool,
    /// For each number of a state, whether an option may raise it.
    rises: Vec<bool>,
}

impl Survey {
    pub(super) fn of(emitter: &mut Emitter, plan: &Plan, options: &Options) -> Flow<Self> {
        let (rule, count) = (&options.of, options.of.arguments.len());
        let mut reader = StepReader {
            state: &rule.arguments,
            has_steps: vec![false; count],
            guarded: Vec::new(),
            lists_divisors: false,
        };
        reader.read(
            &options.loops,
            &Context {
                tied: rule.arguments.clone(),
                ..Context::default()
            },
        );
        if reader.lists_divisors {
            reader.has_steps.fill(false);
        }
        let mut survey = Self {
            may_split: false,
            has_steps: reader.has_steps.contains(&true),
            suits_table: count <= COUNTERS.len()
                && !reader.has_steps.contains(&false)
                && rule.rest.is_none(),
            rises: vec![false; count],
        };
        if rule.rest.is_some() {
            return Ok(survey);
        }
        let arguments = typed_arguments(rule, Interval::new(0, MOST_CELLS));
        let signature = plan.parameters.helper_signature("survey", arguments, None);
        emitter.dry_run(|emitter| {
            emitter.function(&signature, &|_, _| String::new(), &mut |emitter, scope| {
                let (state, refusals) = (values_of(scope), emitter.output.refusals);
                let game = emitter.tuple(state.clone());
                let listed = options.each(
                    emitter,
                    game,
                    Scope::new(),
                    &mut |emitter, source, _, next| {
                        survey.add(emitter, &state, next, reader.guarded.contains(source))
                    },
                );
                // A table also evaluates states that play never reaches, so no step may fail.
                survey.suits_table &= emitter.output.refusals == refusals;
                listed
            })
        })?;
        Ok(survey)
    }

    /// Takes in one option. One that `is_guarded` is taken not to be negative.
    fn add(
        &mut self,
        emitter: &mut Emitter,
        state: &[Value],
        next: Value,
        is_guarded: bool,
    ) -> Flow<()> {
        let is_of_heap = state.len() == 1;
        let numbers = next
            .items()
            .filter(|numbers| is_of_heap || numbers.len() == state.len());
        self.may_split |= is_of_heap && numbers.is_none_or(|numbers| numbers.len() > 1);
        let Some(numbers) = numbers else {
            self.suits_table = false;
            self.rises.fill(true);
            return Ok(());
        };
        let mut falls = Vec::new();
        for (index, number) in numbers.iter().enumerate() {
            let place = index % state.len();
            let own = emitter.formula("own", &[("own", &state[place])])?;
            let mut is_sure = |comparison| {
                let holds = emitter.compare(number.clone(), comparison, own.clone())?;
                Flow::Ok(holds.range() == Interval::of(1))
            };
            let stays_below = is_sure(Comparison::AtMost)?;
            falls.push(is_sure(Comparison::Less)?);
            self.rises[place] |= !stays_below && number.range().most > SMALL;
            self.suits_table &= stays_below && (number.range().least >= 0 || is_guarded);
        }
        self.suits_table &= if is_of_heap {
            !falls.contains(&false)
        } else {
            falls.contains(&true)
        };
        Ok(())
    }

    /// The corner of the states near this one that a memo should keep in an array. It is an empty list
    /// if play is likely to reach few of them. Others cost the search only time.
    pub(super) fn largest_state(&self, emitter: &mut Emitter, state: &Value) -> Flow<Value> {
        let Some(numbers) = state.items().filter(|_| self.has_steps) else {
            return Ok(emitter.tuple(Vec::new()));
        };
        // A number that rises is most often an index into a list, or stops at another number.
        let mut bounds = numbers.to_vec();
        if self.rises.contains(&true) {
            let lists = emitter
                .parameters
                .iter()
                .filter(|(_, value)| value.is_list());
            for name in Vec::from_iter(lists.map(|(name, _)| name.clone())) {
                let list = parameter(emitter, &name)?;
                bounds.push(emitter.length(&list)?);
            }
        }
        let bounds = emitter.tuple(bounds);
        let sides = numbers
            .iter()
            .zip(&self.rises)
            .map(|(own, &rises)| match rises {
                true => emitter.formula("max(bounds)", &[("bounds", &bounds)]),
                false => emitter.formula("max(own, 1)", &[("own", own)]),
            });
        let sides = sides.collect::<Flow<_>>()?;
        Ok(emitter.tuple(sides))
    }
}

/// What is known of the variables around an option.
#[derive(Clone, Default)]
struct Context {
    /// Those whose values depend on the state in some other way than counting up to it.
    tied: Vec<Name>,
    /// Those that count through a range.
    counters: Vec<Name>,
    /// Sums that the conditions keep from being negative.
    guards: Vec<Linear>,
}

impl Context {
    /// Whether the expression can be as large as the state. A remainder cannot.
    fn is_tied(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Name(name) => self.tied.contains(name),
            Expr::Binary(Operator::Modulo, pair) => self.is_tied(&pair[1]),
            _ => expr.parts().into_iter().any(|part| self.is_tied(part)),
        }
    }
}

struct StepReader<'a> {
    state: &'a [Name],
    /// For each number of the state.
    has_steps: Vec<bool>,
    /// The options that a condition keeps from being negative.
    guarded: Vec<Expr>,
    /// To factor every smaller number would take far longer than a search.
    lists_divisors: bool,
}

impl StepReader<'_> {
    fn read(&mut self, loops: &Loops, outer: &Context) {
        let mut inner = outer.clone();
        match loops {
            Loops::Yield(Expr::Primitive(Primitive::Score, pair)) => {
                self.read_option(&pair[pair.len() - 1], outer)
            }
            Loops::Yield(option) => self.read_option(option, outer),
            Loops::Sequence(parts) => parts.iter().for_each(|part| self.read(part, outer)),
            Loops::If(condition, sides) => {
                inner.guards.extend(
                    condition
                        .conjuncts()
                        .iter()
                        .filter_map(Linear::of_inequality),
                );
                self.read(&sides[0], &inner);
                self.read(&sides[1], outer);
            }
            Loops::Let(bindings, body) => {
                let tied = bindings.iter().filter(|(_, value)| outer.is_tied(value));
                inner.tied.extend(tied.map(|(name, _)| name.clone()));
                self.read(body, &inner);
            }
            Loops::For(target, list, body) => {
                self.lists_divisors |=
                    list.any(|node| matches!(node, Expr::Primitive(Primitive::Divisors, _)));
                match list {
                    Expr::Primitive(Primitive::Range, ends)
                        if ends.len() == 1 || !outer.is_tied(&ends[0]) =>
                    {
                        inner.counters.extend(target.names());
                    }
                    Expr::List(_, items) if !items.iter().all(|item| outer.is_tied(item)) => {}
                    _ if outer.is_tied(list) => inner.tied.extend(target.names()),
                    _ => {}
                }
                self.read(body, &inner);
            }
        }
    }

    fn read_option(&mut self, option: &Expr, context: &Context) {
        let numbers = match option {
            Expr::List(_, numbers) => numbers,
            number => std::slice::from_ref(number),
        };
        for (index, number) in numbers
            .iter()
            .enumerate()
            .filter(|_| !self.state.is_empty())
        {
            let (place, sum) = (index % self.state.len(), Linear::of(number));
            let own = Linear::of(&Expr::Name(self.state[place].clone()));
            let step = sum
                .as_ref()
                .zip(own)
                .and_then(|(sum, own)| sum.plus(&own, -1))
                .map(|step| step.to_expr());
            self.has_steps[place] |= matches!(number, Expr::Name(name) if context.counters.contains(name))
                || step.is_some_and(|step| step != Expr::Int(0) && !context.is_tied(&step));
            let is_kept = |guard: &Linear| {
                sum.as_ref()
                    .and_then(|sum| sum.plus(guard, -1)?.as_constant())
                    >= Some(0)
            };
            if context.guards.iter().any(is_kept) {
                self.guarded.push(option.clone());
            }
        }
    }
}
