//! Lowers reads of properties and items.

use rulec_runtime::private::{Class, Layout, Str, Value, names};

use super::{Lowered, Lowerer};
use crate::ir::Line;
use crate::layout::ClassId;
use crate::lowered::{Expected, Field, ItemCheck, Memory, Op, Operand, Repr, Role, proofs};
use crate::typed::Expression;
use crate::types::{Interval, Kinds, Type};

impl<'game> Lowerer<'game> {
    pub(super) fn get(&mut self, expression: &'game Expression) -> Lowered<Operand> {
        let [target, key] = match self.place_read_by(expression) {
            Some(place) => place,
            None => self.expressions(&expression.operands)?.try_into().expect("a read has two operands"),
        };
        let name = self.fixed_name(&key.claim);
        let read = self.read(target, key, name, &expression.ty, expression.line)?;
        if let Some((id, name)) =
            read.variable().zip(name).filter(|it| self.function[it.0].role == Role::Temporary)
        {
            self.function[id].name = self.surroundings.game.texts.text(name).into();
        }
        Ok(Operand::only_value_of(&expression.ty).unwrap_or(read))
    }

    fn read(
        &mut self,
        target: Operand,
        key: Operand,
        name: Option<Str>,
        ty: &Type,
        line: Line,
    ) -> Lowered<Operand> {
        if target.claim.has(Kinds::API) {
            return self.api_property(target, key, ty, line);
        }
        let (present, classes) = (target.claim.without(Kinds::NULLISH), self.surroundings.classes);
        Ok(match (classes.of(&target.claim), name) {
            (Some(class), Some(name)) if classes[class].layout != Layout::Table => {
                self.field(target, class, name, ty, line)
            }
            (Some(class), _) if present.is_object() => self.entry(target, key, class, ty, line),
            (_, Some(names::LENGTH)) if present.is_array() => {
                let array = self.holder(target, Repr::Array, &key, line);
                self.array_length(array)
            }
            (_, Some(names::LENGTH)) if present.is_string() => {
                let string = self.holder(target, Repr::String, &key, line);
                self.compute_as(Repr::Number, Op::TextLength, vec![string], ty, line)
            }
            _ if present.is_array() && proofs::is_scalar(&key.claim) => {
                let check = match target.repr {
                    Repr::Array if self.covers(&target, &key) => ItemCheck::None,
                    Repr::Array => ItemCheck::Index,
                    _ => ItemCheck::Array,
                };
                self.item(check, target, key, ty, line)
            }
            _ => {
                let operands = self.words(vec![target, key]);
                self.compute(Op::Get, operands, ty, line)
            }
        })
    }

    pub(super) fn covers(&self, array: &Operand, index: &Operand) -> bool {
        proofs::covers(&array.claim, &index.claim, self.surroundings.game)
    }

    /// The name that a key always is, if it is one known string that is neither a number nor forbidden.
    pub(super) fn fixed_name(&self, key: &Type) -> Option<Str> {
        key.as_string().filter(|name| self.surroundings.game.texts.keys(key).names.contains(name))
    }

    pub(super) fn field_of(&self, class: ClassId, key: Str) -> Option<Field> {
        Some(Field { class, slot: self.surroundings.classes[class].slot(key)?, key })
    }

    /// Adds an instruction that fails unless the first operand is as `expected`. It gives that operand in the
    /// representation `repr`, with its type narrowed to the values that pass.
    pub(super) fn expect(
        &mut self,
        expected: Expected,
        repr: Repr,
        operands: Vec<Operand>,
        line: Line,
    ) -> Operand {
        let mut operands = self.words(operands);
        let all = &operands[0].claim;
        let passing = if repr == Repr::Value { all.without(Kinds::NULLISH) } else { all.held_as(repr) };
        if !matches!(expected, Expected::WritableArray | Expected::WritableKey(_)) {
            operands[0].repr = Repr::Value;
        }
        self.compute_as(repr, Op::Expect(expected), operands, &passing, line)
    }

    /// Gives `target` in the representation `repr`, after a test if it might be something else. `key` is the key
    /// about to be read or written, which the error's message names.
    pub(super) fn holder(&mut self, target: Operand, repr: Repr, key: &Operand, line: Line) -> Operand {
        match self.word(target) {
            target if target.repr == repr => target,
            target => self.expect(Expected::Holder(repr), repr, vec![target, key.clone()], line),
        }
    }

    fn field(&mut self, object: Operand, class: ClassId, name: Str, ty: &Type, line: Line) -> Operand {
        let (field, key) = (self.field_of(class, name), Operand::constant(name));
        if !object.claim.without(Kinds::NULLISH).is_object() {
            let value = self.value(object);
            return match field {
                Some(field) => self.compute(Op::FieldOfAny(field), vec![value], ty, line),
                None => self.compute(Op::Get, vec![value, key], ty, line),
            };
        }
        if let (Repr::Struct(_), Some(field)) = (object.repr, field) {
            let held = self.surroundings.classes[class].by_value.as_ref().expect("a struct's class has them");
            let repr = Repr::stored(&held[usize::from(field.slot) - 1]);
            return self.compute_as(repr, Op::StructField(field), vec![object], ty, line);
        }
        let object = self.holder(object, Repr::Object, &key, line);
        match (field, self.surroundings.classes.part(class, name)) {
            (None, _) => Operand::constant(Value::MISSING),
            (Some(field), None) => self.compute(Op::Field(field, Memory::Heap), vec![object], ty, line),
            (Some(field), Some((part, _))) => {
                self.compute_as(Repr::Struct(part), Op::LoadPart(field), vec![object], ty, line)
            }
        }
    }

    /// Lowers a read of a computed key from an object, or of any key from a hash table.
    fn entry(&mut self, target: Operand, key: Operand, class: ClassId, ty: &Type, line: Line) -> Operand {
        let key = self.word(key);
        let object = self.holder(target, Repr::Object, &key, line);
        let op = match self.key_of_large_table(class, &key) {
            Some(name) => return self.compute(Op::FindKey(name), vec![object], ty, line),
            None => match self.surroundings.classes[class].layout {
                Layout::Table => Op::Find,
                Layout::Indexed(_) if proofs::is_scalar(&key.claim) => Op::Indexed(class, Memory::Heap),
                Layout::Indexed(_) => Op::Get,
                Layout::Record | Layout::Ordered => {
                    Op::LookUp { class, is_name: proofs::is_plain_name(&key.claim) }
                }
            },
        };
        self.compute(op, vec![object, key], ty, line)
    }

    /// Gives the key's name if it is fixed, and the class is a hash table with very many keys that the source spells
    /// out. Such an access uses `FindKey` or `InsertKey`, whose search is not inlined.
    pub(super) fn key_of_large_table(&self, class: ClassId, key: &Operand) -> Option<Str> {
        let class = &self.surroundings.classes[class];
        let is_large = |&site| self.surroundings.game.site(site).fields.len() > Class::MAX_ORDERED_KEYS;
        self.fixed_name(&key.claim)
            .filter(|_| class.layout == Layout::Table && class.sites.iter().any(is_large))
    }

    pub(super) fn lengths_of(&self, arrays: &Type) -> Interval {
        arrays
            .arrays
            .iter()
            .fold(Interval::EMPTY, |all, site| all.join(self.surroundings.game.site(site).length()))
    }

    pub(super) fn array_length(&mut self, array: Operand) -> Operand {
        let ty = self.lengths_of(&array.claim).into();
        Operand::only_value_of(&ty).unwrap_or_else(|| {
            let length = self.compute_as(Repr::Number, Op::Length(Memory::Heap), vec![array], &ty, self.line);
            length.variable().inspect(|&id| self.function[id].name = "length".into());
            length
        })
    }

    pub(super) fn item(
        &mut self,
        check: ItemCheck,
        array: Operand,
        index: Operand,
        ty: &Type,
        line: Line,
    ) -> Operand {
        let sites = array.claim.arrays.iter().map(|site| self.surroundings.game.site(site));
        let held = Repr::stored(&sites.fold(Type::default(), |all, site| all.join(&site.numbered.ty)));
        let item = self.compute(Op::Item { check, memory: Memory::Heap, held }, vec![array, index], ty, line);
        item.variable()
            .inspect(|&id| self.function[id].name = if held == Repr::Array { "row" } else { "item" }.into());
        item
    }
}
