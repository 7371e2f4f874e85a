//! A built-in game whose spec names parameters, such as `subtraction:l..r`: a game for each case.

use super::catalogue::{self, Arguments, BuiltIn, GameInfo};
use super::parameter_winners::ClosedFamily;
use super::spec::{self, Options, POWERS_OF, Parameter, Spec, Values};
use super::subtraction::formula;
use crate::budget::memory;
use crate::error::Result;
use crate::lang::tree::Expr;
use crate::model::formula::{Demand, Formula, Number, Takes};

/// Stands in for a parameter. It is valid as an amount, a base, a K and the start of an octal code.
const SAMPLE: i128 = 4;

pub(crate) struct Family {
    /// As it was written, in the normal form of specs.
    pub(crate) spec: String,
    /// In alphabetical order.
    pub(crate) parameters: Vec<Parameter>,
    /// What stands between the commas.
    pub(crate) arguments: Vec<Takes>,
    pub(crate) options: Options,
    pub(crate) closed_form: Option<ClosedFamily>,
    /// One of the games, which shows what a position of any of them looks like.
    pub(crate) sample: BuiltIn,
    row: &'static GameInfo,
}

impl Family {
    /// None if the spec names no parameter.
    ///
    /// The parameters are those of a format's `items` that the spec names. With no format they are
    /// the names of one letter and any digits, and a name that is the whole set or code is a list.
    pub(crate) fn parse(spec: &str, items: Option<&[Parameter]>) -> Result<Option<Self>> {
        let normalised = spec::normalise(spec)?;
        let spec = Spec::split(&normalised)?;
        let row = catalogue::find(spec.name)?;
        let mut parameters: Vec<Parameter> = Vec::new();
        for word in spec.arguments.split([',', '.']) {
            let name = word.strip_prefix(POWERS_OF).unwrap_or(word);
            let is_list = match items {
                Some(items) => items
                    .iter()
                    .find(|item| item.name == name)
                    .map(|item| item.is_list),
                None => {
                    is_short_name(name).then(|| name == spec.arguments && !row.takes_one_number())
                }
            };
            let place = parameters.binary_search_by(|known| known.name.as_str().cmp(name));
            if let (Some(is_list), Err(place)) = (is_list, place) {
                if is_list && row.takes_one_number() {
                    return Err(spec::needs_one_number(name));
                }
                let name = name.into();
                parameters.insert(place, Parameter { name, is_list });
            }
        }
        if parameters.is_empty() {
            return Ok(None);
        }
        let arguments = spec::parts(spec.arguments, &parameters)?;
        let sample = sample(row, &arguments)?;
        Ok(Some(Self {
            options: Options::parse(spec.options, sample.usual_play)?,
            closed_form: row.closed_family(&arguments),
            spec: normalised,
            parameters,
            arguments,
            sample,
            row,
        }))
    }

    /// The game of one case.
    pub(crate) fn member(&self, values: &Values) -> Result<BuiltIn> {
        catalogue::make(self.row.name(), Arguments::Parts(&self.arguments, values))
    }

    /// What the games give to be exported. None if they give nothing.
    pub(crate) fn formula(&self, demand: Demand) -> Option<Formula> {
        let items = |index: usize| Expr::Parameter(self.parameters[index].name.as_str().into());
        match self.closed_form {
            Some(form) => Some(form.formula(&items, demand)),
            None => (self.row.is_subtraction()).then(|| formula::of_set(&self.arguments, &items)),
        }
    }
}

/// Whether a word is one letter and at most two digits, which no named set or slip for one is.
fn is_short_name(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'z', digits @ ..]
        if digits.len() <= 2 && digits.iter().all(u8::is_ascii_digit))
}

/// Fails only if the spec is faulty whatever its parameters are.
fn sample(row: &GameInfo, arguments: &[Takes]) -> Result<BuiltIn> {
    let or_fixed = |number, value| match number {
        Number::Item(_) => Number::Fixed(value),
        fixed => fixed,
    };
    let widest = memory::collect(arguments.iter().map(|&argument| match argument {
        Takes::Range(least, most) if least != most => {
            Takes::Range(or_fixed(least, 1), or_fixed(most, u64::MAX))
        }
        other => other,
    }))?;
    catalogue::make(row.name(), Arguments::Parts(&widest, &|_| &[SAMPLE]))
}
