//! Lowers assignments to properties and items.

use rulec_runtime::private::{Layout, Value, names};

use super::{Lowered, Lowerer};
use crate::ir::Line;
use crate::lowered::{Expected, Op, Operand, Repr, proofs};
use crate::typed::{Expression, Mode, Operation};
use crate::types::{Kinds, Origin, Type};

/// The item that `a[i] += 1` both reads and writes.
pub(super) struct Place<'game> {
    /// The target and the key, as they are written.
    written: &'game [Expression],
    operands: [Operand; 2],
}

impl<'game> Lowerer<'game> {
    /// Lowers `target[key] = value`, and gives the value.
    pub(super) fn set(&mut self, expression: &'game Expression) -> Lowered<Operand> {
        let (written, line) = (&expression.operands, expression.line);
        let is_in_place = expression.operation == Operation::SetInPlace;
        let [target, key, value] = if is_in_place {
            // In `a[i] += 1`, the read of `a[i]` is given the same operands as the write. That lets the verifier see
            // that the write's index is inside the array, since the read found a number there.
            let operands: [_; 2] = self.expressions(&written[..2])?.try_into().expect("there are two");
            self.place = Some(Place { written, operands: operands.clone() });
            let value = self.expression(&written[2]);
            self.place = None;
            let [target, key] = operands;
            [target, key, value?]
        } else {
            self.expressions(written)?.try_into().expect("a write has three operands")
        };
        let (target, key) = (self.word(target), self.word(key));
        if target.claim.has(Kinds::G) {
            self.set_state(target, key, value.clone(), line)?;
        } else if target.claim.objects.is_empty()
            && !target.claim.arrays.is_empty()
            && proofs::is_scalar(&key.claim)
        {
            self.set_item(target, key, value.clone(), is_in_place, line);
        } else {
            self.set_property(target, key, value.clone(), line);
        }
        Ok(value)
    }

    /// The operands of the place being written, if this read is of that place.
    pub(super) fn place_read_by(&self, read: &Expression) -> Option<[Operand; 2]> {
        let Place { written, operands } = self.place.as_ref()?;
        let is_same = read.operands.iter().zip(*written).all(|(ours, theirs)| ours.is_same_place(theirs));
        is_same.then(|| operands.clone())
    }

    /// Whether a write of this key may meet something that is read-only.
    pub(super) fn may_be_read_only(&self, target: &Type, key: &Type) -> bool {
        let keys = self.surroundings.game.texts.keys(key);
        let is_locked = |site| match self.surroundings.game.site(site).origin {
            Origin::Ordinary => false,
            Origin::TopLevel | Origin::StartUp | Origin::Frozen => true,
            Origin::Entity => keys.may_be(names::ID),
            Origin::Body => {
                keys.may_be(names::ID) || names::BODY_FIELDS.iter().any(|&name| keys.may_be(name))
            }
        };
        self.instance.mode != Mode::Rules || target.objects.iter().chain(target.arrays.iter()).any(is_locked)
    }

    fn set_state(&mut self, target: Operand, key: Operand, value: Operand, line: Line) -> Lowered<()> {
        let value = self.value(value);
        if target.claim.is_only(Kinds::G) {
            self.run(Op::SetState, vec![value], line);
            return Ok(());
        }
        let is_g = self.boolean(Op::Equal, vec![target.clone(), Operand::constant(Value::G)]);
        let write = |op: Op, operands: Vec<Operand>| {
            move |lowerer: &mut Self| {
                lowerer.run(op, operands, line);
                Ok(())
            }
        };
        self.branch(is_g, write(Op::SetState, vec![value.clone()]), write(Op::Set, vec![target, key, value]))
    }

    fn set_item(&mut self, target: Operand, key: Operand, value: Operand, is_in_place: bool, line: Line) {
        let (value, needs_permission) = (self.word(value), self.may_be_read_only(&target.claim, &key.claim));
        // A write in place has just read a number from the same place, so its target is an array that has this index.
        let is_in_place = is_in_place && target.claim.without(Kinds::NULLISH).is_array();
        let array = match is_in_place {
            true => target.claiming(target.claim.without(Kinds::NULLISH)),
            false => self.holder(target, Repr::Array, &key, line),
        };
        if needs_permission {
            self.expect(Expected::WritableArray, Repr::Array, vec![array.clone()], line);
        }
        let op = if is_in_place || self.covers(&array, &key) { Op::PutItem } else { Op::SetItem };
        self.run(op, vec![array, key, value], line);
    }

    fn set_property(&mut self, target: Operand, key: Operand, value: Operand, line: Line) {
        let classes = self.surroundings.classes;
        let needs_permission = self.may_be_read_only(&target.claim, &key.claim);
        let class = classes.of(&target.claim).filter(|_| target.claim.arrays.is_empty());
        let field =
            class.zip(self.fixed_name(&key.claim)).and_then(|(class, name)| self.field_of(class, name));
        if let Some(field) = field {
            let (op, value) = match classes.part(field.class, field.key) {
                Some((part, _)) => (Op::StorePart(field), self.convert(value, Repr::Struct(part))),
                None => (Op::SetField(field), self.word(value)),
            };
            let mut object = self.holder(target, Repr::Object, &key, line);
            if needs_permission {
                object = self.expect(Expected::WritableKey(field.key), Repr::Object, vec![object], line);
            }
            return self.run(op, vec![object, value], line);
        }
        let value = self.word(value);
        let op = match class.filter(|_| !needs_permission) {
            Some(class) if let Some(name) = self.key_of_large_table(class, &key) => {
                let object = self.holder(target, Repr::Object, &key, line);
                return self.run(Op::InsertKey(name), vec![object, value.taken_as(Repr::Value)], line);
            }
            Some(class) if classes[class].layout == Layout::Table => Op::Insert,
            Some(class)
                if !classes[class].has_slots() && proofs::has_slots_for(&classes[class], &key.claim) =>
            {
                Op::SetIndexed(class)
            }
            Some(class) if classes[class].has_slots() && proofs::is_plain_name(&key.claim) => {
                Op::SetName(class)
            }
            _ => return self.run(Op::Set, vec![target, key, value], line),
        };
        let object = self.holder(target, Repr::Object, &key, line);
        self.run(op, vec![object, key, value], line);
    }
}
