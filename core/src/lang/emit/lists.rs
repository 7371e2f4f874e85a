//! Lists that a program holds: building one, reading it, and giving a value another type.

use super::syntax::{Code, Language, commas};
use super::types::{LENGTHS, Scalar, Storage, Type, UNSIGNED};
use super::value::{Scope, Value, Work};
use super::{Emitter, Flow, Stop, WIDTH};
use crate::lang::integer::Int;
use crate::lang::interval::Interval;
use crate::lang::tree::{Brackets, Expr};

/// A longer list of constants is written once, outside any function.
const MOST_INLINE_ITEMS: usize = 6;
/// Java sets up all constants in one method, whose code must stay under 64 kB.
const MOST_JAVA_ITEMS: usize = 7000;

impl Emitter {
    pub(crate) fn storage(&self, ty: &Type) -> Storage {
        match ty {
            Type::Truth => Storage::of(Scalar::Truth),
            Type::List(item, _) => {
                let Storage { scalar, depth } = self.storage(item);
                Storage {
                    scalar,
                    depth: depth + 1,
                }
            }
            _ => Storage::of(
                self.syntax
                    .scalar_for(ty.range().unwrap_or(Interval::TRUTH)),
            ),
        }
    }

    pub(crate) fn type_of(&self, value: &Value) -> Flow<Type> {
        let ty = match value.items() {
            Some(items) => Type::list(self.common_type(items)?, Interval::of(items.len() as Int)),
            None => value.ty.clone(),
        };
        Ok(ty.clamped(self.syntax.limits()))
    }

    pub(super) fn common_type<'a>(
        &self,
        values: impl IntoIterator<Item = &'a Value>,
    ) -> Flow<Type> {
        (values.into_iter()).try_fold(Type::Nothing, |all, value| {
            self.joined(&all, &self.type_of(value)?)
        })
    }

    pub(super) fn joined(&self, a: &Type, b: &Type) -> Flow<Type> {
        let mixed = "one list or choice holds both numbers and lists; write a lone number as (n,)";
        a.join(b).ok_or_else(|| self.unsupported(mixed))
    }

    /// The code of a value, in the machine type for `ty`, which is known to hold it.
    pub(crate) fn convert(&mut self, value: Value, ty: &Type) -> Flow<Code> {
        let storage = self.storage(ty);
        let Type::List(item, _) = ty else {
            return match ty {
                Type::Truth => Ok(self.is_true(value)?.code),
                _ => self.number_code(&value, storage.scalar, false),
            };
        };
        if let Some(items) = value.items() {
            let codes = self.item_codes(items, item)?;
            if value.work > Work::Global || items.len() <= MOST_INLINE_ITEMS {
                return Ok(self.syntax.list(storage, &codes));
            }
            return self.constant_list(&value, storage, &codes);
        }
        self.read.push(value.key);
        if value.storage == storage {
            return Ok(value.code);
        }
        let copy = self.grow("converted", ty, &mut |this, push| {
            this.each_item(value.clone(), "x", push)
        })?;
        Ok(copy.code)
    }

    /// The code of a value, in the machine type for its own type.
    pub(crate) fn code_of(&mut self, value: Value) -> Flow<Code> {
        let ty = self.type_of(&value)?;
        self.convert(value, &ty)
    }

    /// A list of natural numbers, in the cheapest form that a snippet which only reads it can take.
    pub(crate) fn borrowed(&mut self, list: Value) -> Flow<Value> {
        let (ty, Some(items @ [_, ..])) = (Type::numbers(UNSIGNED), list.items()) else {
            return Ok(list);
        };
        let (storage, is_strict) = (self.storage(&ty), self.language == Language::Cpp);
        let codes = (items.iter()).map(|item| self.number_code(item, storage.scalar, is_strict));
        let codes = codes.collect::<Flow<Vec<_>>>()?;
        Ok(self.opaque(self.syntax.loop_items(storage, &codes), ty))
    }

    pub(super) fn item_codes(&mut self, items: &[Value], ty: &Type) -> Flow<Vec<Code>> {
        items
            .iter()
            .map(|item| self.convert(item.clone(), ty))
            .collect()
    }

    /// Equal lists of one type share a constant.
    fn constant_list(&mut self, list: &Value, storage: Storage, codes: &[Code]) -> Flow<Code> {
        let constants = &self.output.constants;
        let known = constants
            .iter()
            .position(|known| *known == (list.key, storage));
        let name = format!("LIST{}", known.unwrap_or(constants.len()) + 1);
        if known.is_none() {
            if self.language == Language::Java && codes.len() > MOST_JAVA_ITEMS {
                let why = format!(
                    "Java takes {MOST_JAVA_ITEMS} numbers at most in a constant; read the list from the input"
                );
                return Err(self.unsupported(why));
            }
            self.output.constants.push((list.key, storage));
            let items = textwrap::fill(&commas(codes), WIDTH - 8);
            self.add_helper(|this| this.syntax.constant_list(&name, storage, &items));
        }
        Ok(Code::atom(self.syntax.helper(&name)))
    }

    /// The same value, once the program has checked that `ty` holds each number in it.
    pub(crate) fn checked(&mut self, value: Value, ty: &Type, why: &str) -> Flow<Value> {
        match (ty, &value.ty) {
            (Type::Number(range), Type::Number(_) | Type::Truth) => {
                if let Some(number) = value
                    .constant
                    .filter(|&number| !self.syntax.limits().contains(number))
                {
                    return self.too_large(number);
                }
                let [least, most] = [range.least, range.most].map(Expr::Int);
                self.require_of(value, &format!("x >= {least} and x <= {most}"), why)
            }
            (Type::List(item, _), Type::List(own, lengths)) => {
                if let Some(items) = value.items() {
                    let items = &self.checked_together(items, item, why)?;
                    let items = items
                        .iter()
                        .map(|each| self.checked(each.clone(), item, why));
                    let items = items.collect::<Flow<_>>()?;
                    return Ok(self.tuple(items));
                }
                if own.is_within(item) {
                    return Ok(value);
                }
                let narrow = Type::list((**item).clone(), *lengths);
                let list = self.named(value, "items")?;
                self.each_item(list.clone(), "x", &mut |this, x| {
                    this.checked(x, item, why).map(drop)
                })?;
                let code = self.convert(list.clone(), &narrow)?;
                let work = if list.storage == self.storage(&narrow) {
                    list.work
                } else {
                    Work::Call
                };
                Ok(Value {
                    work,
                    key: list.key,
                    ..self.opaque(code, narrow)
                })
            }
            (Type::Truth, _) => self.is_true(value),
            _ => Err(self.unsupported("a list stands where a number is needed, or the reverse")),
        }
    }

    /// Checks a few numbers in one statement, so that none needs a check of its own.
    fn checked_together(&mut self, items: &[Value], ty: &Type, why: &str) -> Flow<Vec<Value>> {
        let is_plain = |item: &Value| !item.is_list() && item.work <= Work::Arithmetic;
        let (Type::Number(range), 2..=MOST_INLINE_ITEMS, true) =
            (ty, items.len(), items.iter().all(is_plain))
        else {
            return Ok(items.into());
        };
        let [least, most] = [range.least, range.most].map(Expr::Int);
        let doubtful = (0..items.len()).filter(|&index| !items[index].range().is_within(*range));
        let each = Vec::from_iter(
            doubtful.map(|index| format!("v[{index}] >= {least} and v[{index}] <= {most}")),
        );
        if each.len() > 1 {
            let all = self.tuple(items.into());
            let holds = self.formula(&each.join(" and "), &[("v", &all)])?;
            self.require(holds, why)?;
        }
        Ok(items
            .iter()
            .map(|item| self.refined(item.clone()))
            .collect())
    }

    /// A list that is written out item by item, some of them perhaps with a star.
    pub(super) fn list(&mut self, items: &[Expr], scope: &Scope) -> Flow<Value> {
        if items.iter().any(|item| matches!(item, Expr::Star(_))) {
            return self.collect(&Expr::List(Brackets::Square, items.into()), scope);
        }
        let values = items.iter().map(|item| self.value(item, scope));
        let values = values.collect::<Flow<_>>()?;
        Ok(self.tuple(values))
    }

    /// Builds the list whose items a loop over `list` would see.
    pub(crate) fn collect(&mut self, list: &Expr, scope: &Scope) -> Flow<Value> {
        let (item, count) = self.survey(list, scope)?;
        let ty = Type::list(item, count);
        self.grow("items", &ty, &mut |this, push| {
            this.each(list, scope, "x", push)
        })
    }

    /// Builds a list of type `ty` from the items that `fill` gives to its second argument.
    pub(crate) fn grow(&mut self, hint: &str, ty: &Type, fill: &mut Fill) -> Flow<Value> {
        let (name, storage) = (self.variable_name(hint), self.storage(ty));
        let Type::List(item, _) = ty else {
            return Err(self.unsupported("a number stands where a list is needed"));
        };
        self.declaration(self.syntax.growing_list(&name, storage));
        let until = self.until.take();
        let filled = fill(self, &mut |this, value| {
            let code = this.convert(value, item)?;
            this.line(this.syntax.push(&name, &code));
            Ok(())
        });
        self.until = until;
        filled?;
        Ok(match self.language {
            Language::Java => self.opaque(self.syntax.grown_list(&name, storage), ty.clone()),
            _ => self.variable(&name, ty.clone()),
        })
    }

    /// The same list as code that the program can read again and again.
    pub(crate) fn built(&mut self, list: Value, hint: &str) -> Flow<Value> {
        let (ty, key) = (self.type_of(&list)?, list.key);
        let work = match list.items() {
            _ if !list.is_list() => {
                return Err(self.unsupported("a number stands where a list is needed"));
            }
            None => return self.named(list, hint),
            Some(items) if list.work == Work::Global && items.len() > MOST_INLINE_ITEMS => {
                Work::Variable
            }
            Some(_) => Work::Call,
        };
        let code = self.convert(list, &ty)?;
        let list = Value {
            key,
            work,
            ..self.opaque(code, ty)
        };
        self.named(list, hint)
    }

    pub(crate) fn length(&mut self, list: &Value) -> Flow<Value> {
        let Type::List(_, lengths) = list.ty else {
            return Err(self.unsupported("a number stands where a list is needed"));
        };
        if lengths.least == lengths.most {
            return Ok(self.number(lengths.least));
        }
        self.read.push(list.key);
        let length = Value {
            key: self.key("len", &[list.key]),
            storage: Storage::of(Scalar::Length),
            work: list.work.max(Work::Arithmetic),
            ..self.opaque(self.syntax.length(&list.code), Type::Number(lengths))
        };
        Ok(self.refined(length))
    }

    pub(crate) fn item(&mut self, list: Value, index: Value) -> Flow<Value> {
        if let (Some(items), Some(index)) = (list.items(), index.constant) {
            let place = if index < 0 {
                index + items.len() as Int
            } else {
                index
            };
            if let Some(item) = usize::try_from(place)
                .ok()
                .and_then(|place| items.get(place))
            {
                self.read.push(item.key);
                return Ok(self.refined(item.clone()));
            }
        }
        let list = self.built(list, "items")?;
        let key = self.key("item", &[list.key, index.key]);
        let (code, work) = self.place(&list, &list, index)?;
        let Type::List(item, _) = list.ty else {
            return Err(Stop::Left);
        };
        let item = Value {
            key,
            work,
            ..self.opaque(code, *item)
        };
        Ok(self.refined(item))
    }

    /// The code for an item of `list`, which is as long as `measure`, and the work of it.
    fn place(&mut self, list: &Value, measure: &Value, index: Value) -> Flow<(Code, Work)> {
        const OUTSIDE: &str = "an index is outside its list";
        if matches!(&list.ty, Type::List(item, _) if **item == Type::Nothing) {
            return self.refuse(OUTSIDE);
        }
        let (index, length) = (self.reusable(index, "index")?, self.length(measure)?);
        let variables = [("i", &index), ("length", &length)];
        let is_inside = self.formula("i >= -length if i < 0 else i < length", &variables);
        let is_inside = match index.constant {
            Some(back @ ..0) => {
                self.formula(&format!("length >= {}", back.unsigned_abs()), &variables)?
            }
            _ => is_inside?,
        };
        self.require(is_inside, OUTSIDE)?;
        let place = match self.language {
            Language::Python => index,
            _ => self.formula("length + i if i < 0 else i", &variables)?,
        };
        let scalar = match place.storage.scalar {
            _ if place.constant.is_some_and(|place| LENGTHS.contains(place)) => Scalar::Length,
            Scalar::Wide | Scalar::Truth => self.syntax.scalar_for(LENGTHS),
            own => own,
        };
        let code = self.number_code(&place, scalar, false)?;
        Ok((
            self.syntax.item(&list.code, &code, scalar),
            place.work.max(Work::Arithmetic),
        ))
    }

    /// A copy of a list, in a variable of type `ty` that may change.
    fn copy(&mut self, list: Value, ty: &Type, hint: &str) -> Flow<Value> {
        let is_shared = list.storage == self.storage(ty) || list.work == Work::Global;
        let (mut code, name) = (self.convert(list, ty)?, self.variable_name(hint));
        if is_shared {
            code = self.syntax.copy(&code);
        }
        self.declaration(self.syntax.define(&name, self.storage(ty), &code, false));
        Ok(self.variable(&name, ty.clone()))
    }

    pub(super) fn put(&mut self, list: Value, index: Value, item: Value) -> Flow<Value> {
        let list = self.built(list, "items")?;
        let lengths = self.length(&list)?.range();
        let ty = self.joined(&list.ty, &Type::list(self.type_of(&item)?, lengths))?;
        let copy = self.copy(list.clone(), &ty, "changed")?;
        let (place, _) = self.place(&copy, &list, index)?;
        if let Type::List(item_type, _) = &ty {
            let code = self.convert(item, item_type)?;
            self.line(self.syntax.assign(&place, &code, copy.storage.scalar));
        }
        self.give_same_length(&copy, &list)?;
        Ok(copy)
    }

    pub(super) fn sorted(&mut self, list: Value) -> Flow<Value> {
        let ty = self.type_of(&list)?;
        self.length(&list)?;
        let copy = self.copy(list.clone(), &ty, "rising")?;
        self.line(self.syntax.sort(&copy.code.to_string(), copy.storage));
        self.give_same_length(&copy, &list)?;
        Ok(copy)
    }

    /// So an index that is inside one list needs no check in the other.
    fn give_same_length(&mut self, copy: &Value, list: &Value) -> Flow<()> {
        let key = self.length(list)?.key;
        self.keys.insert(("len".into(), vec![copy.key]), key);
        Ok(())
    }
}

/// Is given each item of a list, inside the loops that make it.
pub(crate) type Visit<'a> = dyn FnMut(&mut Emitter, Value) -> Flow<()> + 'a;
type Fill<'a> = dyn FnMut(&mut Emitter, &mut Visit) -> Flow<()> + 'a;
