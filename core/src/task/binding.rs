//! Decides which items of a format are a game's parameters, and which make its position.

use std::fmt::Display;

use crate::error::{Error, Result, error};
use crate::lang::format::Format;
use crate::lang::program::Program;
use crate::lang::tree::{Function, Name};
use crate::words::{self, quoted};

/// What a game asks of a format. Capitals make no difference to a name.
#[derive(Default)]
pub(super) struct Signature<'a> {
    /// In alphabetical order.
    pub(super) parameters: Vec<Name>,
    /// Each name to which the spec gives a value, and what to do to read it from the input instead.
    pub(super) fixed: Vec<(Name, String)>,
    /// For a text rule, the function whose arguments a position fills.
    pub(super) function: Option<&'a Function>,
    /// The numbers of each game, if a position is any number of independent games.
    pub(super) part_width: Option<usize>,
}

/// As [`Format::position`].
type Runs = Vec<Vec<usize>>;

impl<'a> Signature<'a> {
    /// `is_sum` says that a position is any number of single heaps.
    pub(super) fn of_rule(program: &'a Program, is_sum: bool) -> Self {
        let function = &**program.asked();
        let is_fixed = |name: &&Name| !argument_names(function).any(|argument| argument == *name);
        let fixed = program.values.iter().map(|(name, _)| name).filter(is_fixed);
        let has_parts = is_sum || program.settings.independent && function.rest.is_none();
        Self {
            parameters: program.open_parameters(),
            fixed: fixed
                .map(|name| {
                    (
                        name.clone(),
                        format!("drop the clause that gives {name} a value"),
                    )
                })
                .collect(),
            function: Some(function),
            part_width: Some(function.arguments.len()).filter(|&width| has_parts && width > 0),
        }
    }

    /// Fills in the format's `parameters` and `position`.
    pub(super) fn bind(&self, format: &mut Format) -> Result<()> {
        self.refuse_twin_names()?;
        for name in &self.parameters {
            let why = format!("it has no item for the parameter {name}");
            let item = format.find(name).ok_or_else(|| unfit(format, why))?;
            format.parameters.push(item);
        }
        let is_free = |index: &usize| {
            let item = &format.items[*index];
            !(item.is_ignored() || item.is_length || format.parameters.contains(index))
        };
        let runs = format
            .pieces
            .iter()
            .map(|piece| Vec::from_iter(piece.items.clone().filter(is_free)));
        let in_order = Runs::from_iter(runs.filter(|run| !run.is_empty()));
        let position = match self.function {
            Some(function) => self.fill_arguments(function, format, in_order),
            None if in_order.is_empty() => {
                Err("it has no heap, as every item is a parameter, a length or _".into())
            }
            None => Ok(in_order),
        };
        // A number too many is most often one that the spec has fixed, and that says more.
        format.position = position.map_err(|why| {
            self.fixed_slip(format)
                .unwrap_or_else(|| unfit(format, why))
        })?;
        Ok(())
    }

    fn refuse_twin_names(&self) -> Result<()> {
        let arguments = self.function.into_iter().flat_map(argument_names);
        let fixed = self.fixed.iter().map(|(name, _)| name);
        let mut names = Vec::from_iter(self.parameters.iter().chain(arguments).chain(fixed));
        names.sort_by_cached_key(|name| name.to_ascii_lowercase());
        let are_twins =
            |pair: &&[&Name]| pair[0] != pair[1] && pair[0].eq_ignore_ascii_case(pair[1]);
        match names.windows(2).find(are_twins) {
            None => Ok(()),
            Some(pair) => Err(error!(
                InvalidGame,
                "the rule has the names {} and {}, which a format cannot tell apart, as capitals make no difference there; rename one",
                pair[0],
                pair[1]
            )),
        }
    }

    /// Puts the `free` runs in the order of a rule's arguments, or says why they do not fill them.
    fn fill_arguments(
        &self,
        function: &Function,
        format: &Format,
        free: Runs,
    ) -> std::result::Result<Runs, String> {
        let is_list = |item: &usize| format.items[*item].is_list;
        let (count, items) = (function.arguments.len(), free.concat());
        let wanted = count + usize::from(function.rest.is_some());
        // Where the free items are too few, a length or a parameter may be an argument as well.
        let are_too_few = items.len() < count && !items.iter().any(is_list);
        let named = argument_names(function).map(|name| format.find(name));
        let by_name = named.collect::<Option<Vec<_>>>().filter(|named| {
            items.iter().all(|item| named.contains(item)) && (items.len() == wanted || are_too_few)
        });
        let mut runs = match &by_name {
            Some(named) => named.iter().map(|&item| vec![item]).collect(),
            None => free,
        };
        let items = runs.concat();
        let lists = items.iter().copied().filter(is_list).count();
        let fits = match self.part_width {
            Some(1) => !items.is_empty(),
            Some(width) if lists == 0 => !items.is_empty() && items.len().is_multiple_of(width),
            Some(width) if lists == width && items.len() == width => {
                let length = |item| {
                    let piece = format
                        .pieces
                        .iter()
                        .find(|piece| piece.items.contains(item));
                    piece.map(|piece| &piece.length)
                };
                if items.iter().any(|item| length(item) != length(&items[0])) {
                    return Err("the lists that make its games must all have one length".into());
                }
                runs = vec![items.clone()];
                true
            }
            Some(width) => {
                items.len() == 1
                    || lists == items.len() && runs.iter().all(|run| run.len() == width)
            }
            None if lists == 0 => function.takes(items.len()),
            None if by_name.is_some() => !items[..count].iter().any(is_list),
            None => function.rest.is_some() || lists == 1 && items.len() <= count,
        };
        if fits {
            return Ok(runs);
        }
        let given = match items.is_empty() {
            true => "every item is a parameter, a length or _".into(),
            false => format!("the items left for it are {}", shown(format, &items)),
        };
        let arguments = function.argument_names();
        Err(match self.part_width {
            _ if wanted == 0 => format!(
                "start takes no position, but {given}; to ignore a number, write _ in its place"
            ),
            Some(_) => format!("a position is any number of games ({arguments}), but {given}"),
            None if lists > 0 && function.rest.is_none() => format!(
                "a position is one game ({arguments}), but {given}; for a sum of such games, add the clause independent"
            ),
            None => format!("a position is ({arguments}), but {given}"),
        })
    }

    /// The refusal of a bound format that can be read, but is probably not what its writer meant.
    pub(super) fn slip(&self, format: &Format) -> Option<Error> {
        self.fixed_slip(format).or_else(|| match self.part_width {
            Some(1) => list_slip(format),
            _ => None,
        })
    }

    fn fixed_slip(&self, format: &Format) -> Option<Error> {
        let (name, way_to_read) = self
            .fixed
            .iter()
            .find(|(name, _)| format.find(name).is_some())?;
        let is_length = format.items[format.find(name)?].is_length;
        let other = if is_length {
            "only a length"
        } else {
            "one more heap"
        };
        Some(two_readings(
            format,
            format_args!(
                "{name} may be the game's own {name}, which the spec has already fixed, or {other}. \
                 To read {name} from the input, {way_to_read}; to ignore it, write _ in its place; \
                 if it is {other}, choose another name"
            ),
        ))
    }
}

/// For a game of independent heaps, whose heaps are lone numbers or one list.
fn list_slip(format: &Format) -> Option<Error> {
    let (lists, lone): (Vec<_>, Vec<_>) = format.heaps().partition(|item| item.is_list);
    let (list, other) = (&lists.first()?.name, lone.first().or(lists.get(1))?);
    let name = &other.name;
    let readings = match other.is_list {
        false => format!(
            "{name} may be a parameter, or one more heap beside the list {list}. \
             For a parameter, name it in the spec, as in subtraction:1..{name}; to ignore it, write _ in its place; \
             for a heap, lengthen the list, as in {list}[n+1]"
        ),
        true => format!(
            "{list} and {name} may be pairs, or two lists of heaps. \
             For pairs, write a rule of two numbers with the clause independent; to ignore a list, name it _; \
             for heaps, write one list, as in {list}[2*n]"
        ),
    };
    Some(two_readings(format, readings))
}

fn argument_names(function: &Function) -> impl Iterator<Item = &Name> {
    function.arguments.iter().chain(&function.rest)
}

/// `n, a[]`
fn shown(format: &Format, items: &[usize]) -> String {
    let items = items.iter().map(|&item| &format.items[item]);
    words::list(items.map(|item| format!("{}{}", item.name, if item.is_list { "[]" } else { "" })))
}

fn two_readings(format: &Format, readings: impl Display) -> Error {
    let format = quoted(&format.to_string());
    error!(
        InvalidInput,
        "the format {format} has two readings: {readings}"
    )
}

pub(super) fn unfit(format: &Format, why: impl Display) -> Error {
    let format = quoted(&format.to_string());
    error!(InvalidInput, "the format {format} does not fit: {why}")
}
