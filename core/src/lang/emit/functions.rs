//! Functions of the program: those that its writer declares, and a version of each other function
//! for the types that it is called with.

use std::sync::Arc;

use super::block::Block;
use super::iteration::has_star;
use super::snippets::{self, Kind, Snippets};
use super::syntax::{Code, Heading, commas};
use super::types::{Type, UNSIGNED};
use super::value::{Scope, Value, Work};
use super::{Callable, Emitter, Flow, Signature, Stop, arrival};
use crate::error::Result;
use crate::lang::parse;
use crate::lang::primitive::Primitive;
use crate::lang::tree::{Brackets, Expr, Function};

/// Writes a function's first statements, and gives the expression that it returns, with its scope.
type Body<'a> = dyn FnMut(&mut Emitter, &Scope) -> Flow<(Expr, Scope)> + 'a;

fn snippet_signature(name: &str, arguments: &[Kind], result: Kind) -> Signature {
    let named = |(index, kind): (usize, &Kind)| (format!("number{index}").into(), kind.ty());
    Signature {
        name: name.into(),
        arguments: arguments.iter().enumerate().map(named).collect(),
        result: Some(result.ty()),
        ..Signature::default()
    }
}

impl Emitter {
    /// Lets formulas call these snippets by name. Each is written only if one does, and hides any
    /// earlier snippet of its name.
    pub(crate) fn use_snippets(&mut self, snippets: &Snippets) {
        let read = snippets::read(&snippets.files, self.language);
        self.snippets.splice(..0, read);
        for &(name, arguments, result) in snippets.functions {
            let signature = snippet_signature(name, arguments, result);
            self.declare(signature, Some(name), false);
        }
    }

    /// Lets formulas call a function that the program has by its name.
    pub(crate) fn declare(
        &mut self,
        mut signature: Signature,
        snippet: Option<&'static str>,
        may_refuse: bool,
    ) -> Arc<Function> {
        let arguments = signature.arguments.iter().map(|(name, _)| name.clone());
        // No one reads this body, and a star on its own is no expression.
        let body = Expr::Star(Expr::Int(0).into());
        let function = Arc::new(Function::new(
            (*signature.name).into(),
            arguments.collect(),
            None,
            body,
        ));
        signature.name = self.syntax.spell(&signature.name);
        self.output.names.push(signature.name.clone());
        self.callables.push(Callable {
            function: Arc::clone(&function),
            is_declared: true,
            signature,
            snippet,
            may_refuse,
        });
        function
    }

    /// Writes a function whose value `body` gives, and lets formulas call it by its name.
    pub(crate) fn define(
        &mut self,
        signature: Signature,
        body: &mut Body,
    ) -> Result<Arc<Function>> {
        let (refusals, name) = (self.output.refusals, signature.name.clone());
        let spelt = Signature {
            name: self.syntax.spell(&name),
            ..signature
        };
        let signature = self.write_function(spelt, body).map_err(Stop::error)?;
        Ok(self.declare(
            Signature { name, ..signature },
            None,
            self.output.refusals > refusals,
        ))
    }

    /// Gives the signature with its result.
    fn write_function(&mut self, mut signature: Signature, body: &mut Body) -> Flow<Signature> {
        let is_given = signature.result.is_some();
        let mut result = signature.result.clone().unwrap_or(Type::Nothing);
        if !is_given {
            self.dry_run(|this| {
                this.function(&signature, &|_, _| String::new(), &mut |this, scope| {
                    let (expr, scope) = body(this, scope)?;
                    this.tail(&expr, &scope, &mut |this, value| {
                        result = this.joined(&result, &this.type_of(&value)?)?;
                        Err(Stop::Left)
                    })
                })
            })?;
            if result == Type::Nothing {
                result = Type::Truth;
            }
        }
        signature.result = Some(result.clone());
        let heading = |this: &Self, heading: &Heading| this.syntax.heading(heading);
        self.function(&signature, &heading, &mut |this, scope| {
            let (expr, scope) = body(this, scope)?;
            this.tail(&expr, &scope, &mut |this, mut value| {
                if is_given {
                    value = this.checked(value, &result, "the result is too large, or negative")?;
                }
                this.give(value, &result)
            })
        })?;
        Ok(signature)
    }

    /// Writes a function from its statements. `heading` spells its first line.
    pub(crate) fn function(
        &mut self,
        signature: &Signature,
        heading: &dyn Fn(&Self, &Heading) -> String,
        body: &mut dyn FnMut(&mut Self, &Scope) -> Flow<()>,
    ) -> Flow<()> {
        let context = self.syntax.context();
        let prefix = context
            .prefix
            .replace(if signature.is_public { self.prefix } else { "" });
        let was_public = context.is_public.replace(signature.is_public);
        let (needs, until, outer_parameters) = (
            context.needs.take(),
            self.until.take(),
            self.parameters.clone(),
        );
        let (mut arguments, read) = (Vec::new(), self.read.len());
        let written = self.resume(Block::default(), |this| {
            let mut scope = Scope::new();
            for (index, (name, ty)) in signature
                .parameters
                .iter()
                .chain(&signature.arguments)
                .enumerate()
            {
                let spelt = this.variable_name(name);
                let variable = this.variable(&spelt, ty.clone());
                this.allow_unread(&variable);
                arguments.push((spelt, variable.storage));
                let is_parameter = index < signature.parameters.len();
                let names = if is_parameter {
                    &mut this.parameters
                } else {
                    &mut scope
                };
                names.push((name.clone(), variable));
            }
            body(this, &scope)
        });
        if let Ok((block, _)) = &written {
            let result = signature
                .result
                .as_ref()
                .filter(|result| **result != Type::Nothing);
            let first = Heading {
                name: &signature.name,
                arguments: &arguments,
                result: result.map(|result| self.storage(result)),
                is_inline: !signature.is_public || self.is_header,
            };
            let body = block.text(&*self.syntax, &self.read[read..]);
            let (first, is_one_line) = (heading(self, &first), block.is_one_line());
            let code = self.syntax.function(first, body, is_one_line);
            self.add(
                self.comment(&signature.comment) + &code,
                signature.is_public,
            );
        }
        self.read.truncate(read);
        (self.until, self.parameters) = (until, outer_parameters);
        self.syntax.context().needs.replace(needs);
        self.syntax.context().prefix.set(prefix);
        self.syntax.context().is_public.set(was_public);
        written.map(drop)
    }

    /// Translates an expression that ends a function, so that `finish` is given each of its values
    /// where that is known. Control does not come back from `finish`.
    pub(crate) fn tail(
        &mut self,
        expr: &Expr,
        scope: &Scope,
        finish: &mut dyn FnMut(&mut Self, Value) -> Flow<()>,
    ) -> Flow<()> {
        match expr {
            Expr::If(three) => {
                let holds = self.condition(&three[0], scope)?;
                self.fork(holds, &mut |this, holds| {
                    this.tail(&three[2 - usize::from(holds)], scope, finish)
                })
            }
            Expr::Let(bindings, body) => {
                let inner = self.bind_all(bindings, scope, &|name| body.uses(name))?;
                self.tail(body, &inner, finish)
            }
            Expr::Primitive(primitive @ (Primitive::Any | Primitive::All), only)
                if matches!(only[0], Expr::Comprehension(Brackets::Round, ..)) =>
            {
                let is_any = *primitive == Primitive::Any;
                let [settled, unsettled] = [is_any, !is_any].map(|truth| self.truth(truth));
                self.each(&only[0], scope, "x", &mut |this, item| {
                    let holds = this.is_true(item)?;
                    let settles = if is_any { holds } else { this.not(holds) };
                    this.when(settles, |this| finish(this, settled.clone()))
                })?;
                finish(self, unsettled)
            }
            _ => self
                .value(expr, scope)
                .and_then(|value| finish(self, value)),
        }
    }

    pub(super) fn call_on(
        &mut self,
        function: &Arc<Function>,
        arguments: &[Expr],
        scope: &Scope,
    ) -> Flow<Value> {
        // A function such as `xor` becomes a loop in place, so that its list is never built.
        if let (Expr::Reduce(reduce), [name], [list], false) = (
            &function.body,
            &function.arguments[..],
            arguments,
            has_star(arguments),
        ) && reduce.list == Expr::Name(name.clone())
            && !reduce.step.uses(name)
            && !reduce.start.uses(name)
        {
            return self.reduce(reduce, list, [scope, &Scope::new()]);
        }
        let all = match arguments {
            [Expr::Star(list)] => self.value(list, scope)?,
            _ => self.list(arguments, scope)?,
        };
        let bound = self.bind_arguments(function, all)?;
        self.call(
            function,
            bound.into_iter().map(|(_, value)| value).collect(),
        )
    }

    /// The scope of a function's body, given a list of all its arguments.
    pub(crate) fn bind_arguments(&mut self, function: &Function, all: Value) -> Flow<Scope> {
        let all = if all.items.is_some() {
            all
        } else {
            self.named(all, "arguments")?
        };
        let (count, read) = (function.arguments.len(), self.read.len());
        let (symbol, more) = if function.rest.is_some() {
            (">=", " or more")
        } else {
            ("==", "")
        };
        let fits = self.formula(&format!("len(v) {symbol} {count}"), &[("v", &all)])?;
        self.require(fits, &format!("the count of numbers must be {count}{more}"))?;
        let mut scope = Scope::new();
        for (index, name) in function.arguments.iter().enumerate() {
            scope.push((
                name.clone(),
                self.formula(&format!("v[{index}]"), &[("v", &all)])?,
            ));
        }
        if all.items.is_some() {
            // To give an item a name is not yet to read it.
            self.read.truncate(read);
        }
        if let Some(name) = &function.rest {
            let rest = match all.items() {
                Some(items) => self.tuple(items[count..].into()),
                None if count == 0 => all,
                None => self.formula(&format!("v[{count}:]"), &[("v", &all)])?,
            };
            scope.push((name.clone(), rest));
        }
        Ok(scope)
    }

    /// Calls a function with one value for each of its names.
    pub(crate) fn call(&mut self, function: &Arc<Function>, arguments: Vec<Value>) -> Flow<Value> {
        let callable = self.version(function, &arguments)?;
        let Signature {
            name,
            parameters,
            is_public,
            result,
            ..
        } = &callable.signature;
        let values = parameters
            .iter()
            .map(|(name, _)| self.look_up(name, &Scope::new()));
        let values = [values.collect::<Flow<_>>()?, arguments].concat();
        let (mut codes, mut keys) = (Vec::new(), Vec::new());
        for (value, (name, ty)) in values
            .into_iter()
            .zip(parameters.iter().chain(&callable.signature.arguments))
        {
            keys.push(value.key);
            let value = self.checked(value, ty, &format!("{name} is out of range"))?;
            codes.push(self.convert(value, ty)?);
        }
        callable
            .snippet
            .into_iter()
            .for_each(|snippet| self.syntax.need(snippet));
        self.output.refusals += usize::from(callable.may_refuse);
        let spelt = if *is_public {
            name.clone()
        } else {
            self.syntax.helper(name)
        };
        let code = Code::atom(format!("{spelt}({})", commas(&codes)));
        let mut value = self.opaque(code, result.clone().unwrap_or(Type::Nothing));
        // A snippet may read the input, so two calls of one need not be equal.
        if callable.snippet.is_none() {
            value.key = self.key(name, &keys);
        }
        Ok(self.refined(value))
    }

    /// The snippet that stands in for a builtin with these arguments, if there is one.
    fn stand_in(&self, function: &Arc<Function>, wanted: &Signature) -> Option<Callable> {
        let is_builtin = |builtin| Arc::ptr_eq(builtin, function);
        parse::library().iter().any(is_builtin).then_some(())?;
        let mut snippets = self.snippets.iter().map(|snippet| snippet.name);
        let name = snippets.find(|name| **name == *function.name)?;
        let kind = match &wanted.arguments[..] {
            [(_, ty)] if ty.is_within(&Type::Number(UNSIGNED)) => Kind::Natural,
            [(_, ty)] if ty.is_within(&Type::numbers(UNSIGNED)) => Kind::Naturals,
            _ => return None,
        };
        Some(Callable {
            function: Arc::clone(function),
            is_declared: false,
            signature: snippet_signature(&self.syntax.spell(name), &[kind], Kind::Natural),
            snippet: Some(name),
            may_refuse: false,
        })
    }

    /// A version of the function that takes these arguments. It is written if there is none yet.
    fn version(&mut self, function: &Arc<Function>, arguments: &[Value]) -> Flow<Callable> {
        let mut signature = Signature::default();
        for (name, value) in &self.parameters {
            let is_used = function
                .body
                .any(|node| matches!(node, Expr::Parameter(used) if used == name));
            signature.parameters.retain(|(other, _)| other != name);
            if is_used && value.work > Work::Global {
                let ty = self.type_of(&self.refined(value.clone()))?;
                signature.parameters.push((name.clone(), ty.widened()));
            }
        }
        for (name, value) in function
            .arguments
            .iter()
            .chain(&function.rest)
            .zip(arguments)
        {
            signature
                .arguments
                .push((name.clone(), self.type_of(value)?.widened()));
        }
        let types = |signature: &Signature| {
            Vec::from_iter(
                signature
                    .parameters
                    .iter()
                    .chain(&signature.arguments)
                    .cloned(),
            )
        };
        let serves = |callable: &&Callable| {
            let (wanted, taken) = (types(&signature), types(&callable.signature));
            let holds = wanted.len() == taken.len()
                && wanted
                    .iter()
                    .zip(&taken)
                    .all(|(wanted, taken)| wanted.1.is_within(&taken.1));
            Arc::ptr_eq(&callable.function, function) && (callable.is_declared || holds)
        };
        if let Some(callable) = self.callables.iter().find(serves) {
            return Ok(callable.clone());
        }
        if let Some(callable) = self.stand_in(function, &signature) {
            return Ok(callable);
        }
        let mut builtins = parse::library().iter().chain(&self.prelude);
        signature.name = match builtins.any(|builtin| Arc::ptr_eq(builtin, function)) {
            true => self.builtin_name(&function.name),
            false => self.global_name(&function.name),
        };
        let refusals = self.output.refusals;
        let signature = arrival(self.write_function(signature, &mut |_, scope| {
            Ok((function.body.clone(), scope.clone()))
        }))?;
        let callable = Callable {
            function: Arc::clone(function),
            is_declared: false,
            signature: signature.ok_or(Stop::Left)?,
            snippet: None,
            may_refuse: self.output.refusals > refusals,
        };
        self.callables.push(callable.clone());
        Ok(callable)
    }
}
