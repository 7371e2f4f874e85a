//! Adds statements: branches, loops, variables, and checks that stop the program.

use super::block::{Block, Statement};
use super::syntax::Code;
use super::types::Type;
use super::value::{Fact, Scope, Value, Work};
use super::{Emitter, Flow, Stop, arrival};
use crate::lang::integer::Int;
use crate::lang::tree::Expr;

impl Emitter {
    /// Adds a statement in the target language.
    pub(crate) fn line(&mut self, line: impl Into<String>) {
        self.block.statements.push(Statement::Simple(line.into()));
    }

    pub(super) fn declaration(&mut self, line: String) {
        self.block.statements.push(Statement::Declaration(line));
    }

    /// Adds a statement that control does not come back from, such as a `return`.
    pub(crate) fn leave<T>(&mut self, statement: impl Into<String>) -> Flow<T> {
        self.line(self.syntax.statement(Code::atom(statement)));
        Err(Stop::Left)
    }

    /// Returns a value that the function's result type holds.
    pub(crate) fn give<T>(&mut self, value: Value, result: &Type) -> Flow<T> {
        let code = self.convert(value, result)?;
        self.leave(format!("return {code}"))
    }

    /// Adds a call, for its effect alone.
    pub(crate) fn perform(&mut self, call: &Expr, scope: &Scope) -> Flow<()> {
        let call = self.value(call, scope)?;
        self.line(self.syntax.statement(call.code));
        Ok(())
    }

    pub(crate) fn perform_formula(&mut self, text: &str, variables: &[(&str, &Value)]) -> Flow<()> {
        let (call, scope) = self.parsed(text, variables)?;
        self.perform(&call, &scope)
    }

    /// Adds 1 to a variable whose type has room for every count that a program lives to reach.
    pub(crate) fn increment(&mut self, count: &Value) -> Flow<()> {
        let next = self.formula("count + 1", &[("count", count)])?;
        self.assign(count, next)
    }

    /// Adds a loop that runs while a condition holds, which must need no statement of its own.
    pub(crate) fn repeat_while(
        &mut self,
        condition: &str,
        body: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let condition = self.formula(condition, &[])?;
        let first = self.syntax.while_loop(&condition.code);
        self.compound(|_| (first, ()), |this, ()| body(this))
    }

    pub(crate) fn refuse<T>(&mut self, why: &str) -> Flow<T> {
        self.output.refusals += 1;
        self.line(self.syntax.refuse(why));
        Err(Stop::Left)
    }

    /// Stops the program unless the condition holds. It adds nothing where that is sure.
    pub(crate) fn require(&mut self, condition: Value, why: &str) -> Flow<()> {
        let fails = self.not(condition);
        self.when(fails, |this| this.refuse(why))
    }

    /// Requires a comparison, such as `x >= 0`, of a number `x`. Gives it with what is then known.
    pub(crate) fn require_of(&mut self, x: Value, condition: &str, why: &str) -> Flow<Value> {
        let is_sure = self.dry_run(|this| this.formula(condition, &[("x", &x)]))?;
        if is_sure.is_some_and(|holds| holds.constant == Some(1)) {
            return Ok(x);
        }
        let x = self.reusable(x, "x")?;
        let holds = self.formula(condition, &[("x", &x)])?;
        self.require(holds, why)?;
        Ok(self.refined(x))
    }

    /// Runs `write` in a block of its own, which is not yet part of the function.
    pub(super) fn inner<T>(
        &mut self,
        facts: &[Fact],
        write: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<(Block, Option<T>)> {
        let block = Block {
            statements: Vec::new(),
            names: self.block.names.clone(),
            facts: [&self.block.facts, facts].concat(),
        };
        self.resume(block, write)
    }

    /// Adds to a block that [`inner`](Self::inner) gave.
    pub(super) fn resume<T>(
        &mut self,
        block: Block,
        write: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<(Block, Option<T>)> {
        let outer = std::mem::replace(&mut self.block, block);
        let result = write(self);
        Ok((std::mem::replace(&mut self.block, outer), arrival(result)?))
    }

    /// Adds a loop, or another statement with a body. `write` gives its first line, and may name
    /// variables for it.
    pub(super) fn compound<T>(
        &mut self,
        first: impl FnOnce(&mut Self) -> (String, T),
        body: impl FnOnce(&mut Self, T) -> Flow<()>,
    ) -> Flow<()> {
        let mut first_line = String::new();
        let (block, _) = self.inner(&[], |this| {
            let (line, variables) = first(this);
            first_line = line;
            body(this, variables)
        })?;
        let statement = Statement::Compound(first_line, block.statements);
        self.block.statements.push(statement);
        Ok(())
    }

    pub(crate) fn when(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self) -> Flow<()>,
    ) -> Flow<()> {
        let mut then = Some(then);
        self.fork(
            condition,
            &mut |this, holds| match then.take_if(|_| holds) {
                Some(then) => then(this),
                None => Ok(()),
            },
        )
    }

    /// An `if` with its `else`. `side` is told which of them to write.
    pub(crate) fn fork(
        &mut self,
        condition: Value,
        side: &mut dyn FnMut(&mut Self, bool) -> Flow<()>,
    ) -> Flow<()> {
        if let Some(truth) = condition.constant {
            return side(self, truth != 0);
        }
        let then = self.inner(&condition.facts[1], |this| side(this, true))?;
        let otherwise = self.inner(&condition.facts[0], |this| side(this, false))?;
        self.join_sides(
            condition,
            [then, otherwise].map(|(block, end)| (block, end.is_some())),
        )
    }

    /// Adds the two sides of a fork, each with whether control gets to its end. Where it leaves one
    /// side, the other needs no `else`, and its names and facts stay.
    pub(super) fn join_sides(&mut self, condition: Value, sides: [(Block, bool); 2]) -> Flow<()> {
        let [(then, then_ends), (otherwise, otherwise_ends)] = sides;
        let is_reversed = match (then_ends, otherwise_ends) {
            (true, true) if otherwise.is_empty() && then.is_empty() => return Ok(()),
            (true, true) => then.is_empty(),
            _ => then_ends,
        };
        if is_reversed {
            let opposite = self.not(condition);
            return self.join_sides(opposite, [(otherwise, otherwise_ends), (then, then_ends)]);
        }
        let statements = &mut self.block.statements;
        if then_ends {
            statements.push(Statement::If(
                condition.code,
                [then.statements, otherwise.statements],
            ));
            return Ok(());
        }
        statements.push(Statement::If(condition.code, [then.statements, Vec::new()]));
        statements.extend(otherwise.statements);
        (self.block.names, self.block.facts) = (otherwise.names, otherwise.facts);
        if otherwise_ends {
            Ok(())
        } else {
            Err(Stop::Left)
        }
    }

    /// Declares a variable that may change.
    pub(crate) fn mutable(&mut self, hint: &str, ty: &Type, start: Value) -> Flow<Value> {
        let code = self.convert(start, ty)?;
        let name = self.variable_name(hint);
        self.declaration(self.syntax.define(&name, self.storage(ty), &code, false));
        Ok(self.variable(&name, ty.clone()))
    }

    /// For a value that the variable's type holds.
    pub(crate) fn assign(&mut self, variable: &Value, value: Value) -> Flow<()> {
        if value.key != variable.key {
            let code = self.convert(value, &variable.ty)?;
            self.line(
                self.syntax
                    .assign(&variable.code, &code, variable.storage.scalar),
            );
        }
        Ok(())
    }

    /// The same value, in a variable unless it is one already.
    pub(crate) fn named(&mut self, value: Value, hint: &str) -> Flow<Value> {
        self.stored(value, hint, Work::Variable)
    }

    /// The same value, in a variable if it would be wasteful to write its code twice.
    pub(super) fn reusable(&mut self, value: Value, hint: &str) -> Flow<Value> {
        const SHORT_CODE: usize = 24;
        let is_short = !value.is_list() && value.code.to_string().len() <= SHORT_CODE;
        self.stored(
            value,
            hint,
            if is_short {
                Work::Arithmetic
            } else {
                Work::Variable
            },
        )
    }

    fn stored(&mut self, mut value: Value, hint: &str, most: Work) -> Flow<Value> {
        if let Some(items) = value.items() {
            let items = items.iter().map(|item| self.reusable(item.clone(), hint));
            let items = items.collect::<Flow<_>>()?;
            return Ok(self.tuple(items));
        }
        if value.work > most {
            let (code, name) = (
                self.convert(value.clone(), &value.ty)?,
                self.variable_name(hint),
            );
            value.storage = self.storage(&value.ty);
            self.declaration(self.syntax.define(&name, value.storage, &code, true));
            (value.code, value.opposite, value.work) = (Code::atom(name), None, Work::Variable);
        }
        Ok(value)
    }

    /// Keeps the compiler from warning if a variable that the user named is never read.
    pub(super) fn allow_unread(&mut self, variable: &Value) {
        let is_variable = variable.work == Work::Variable && variable.items.is_none();
        if is_variable && let Some(line) = self.syntax.discard(&variable.code.to_string()) {
            self.block
                .statements
                .push(Statement::IfUnread(variable.key, line));
        }
    }

    /// The refusal for a constant that the language has no type for.
    pub(super) fn too_large<T>(&mut self, number: Int) -> Flow<T> {
        self.refuse(&format!("{number} does not fit in a long"))
    }
}
