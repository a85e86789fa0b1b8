//! Lowers array and object literals.

use indexmap::IndexSet;
use rulec_runtime::private::{Layout, Operand as _, Str, Value, number};

use super::{Lowered, Lowerer};
use crate::api::ArrayMethod;
use crate::layout::ClassId;
use crate::lowered::{Op, Operand, Repr};
use crate::typed::Expression;
use crate::types::{SiteId, Type};

/// A longer array literal is made empty and then filled by several pushes, each of a quarter as many items. The pass
/// `outline` can split a function between those pushes, but not inside one instruction.
const MAX_ITEMS_AT_ONCE: usize = 64;

impl<'game> Lowerer<'game> {
    pub(super) fn array(&mut self, site: SiteId, expression: &'game Expression) -> Lowered<Operand> {
        let (ty, items, line) = (&Type::array(site), &expression.operands, expression.line);
        let new = Op::NewArray { site, capacity: items.len() as u32 };
        if items.len() <= MAX_ITEMS_AT_ONCE {
            let items = self.expressions(items)?;
            let items = self.values(items);
            return Ok(self.compute(new, items, ty, line));
        }
        let known =
            |item: &Expression| item.ty.numbers.as_point().filter(|_| item.ty.is_number() && item.is_inert());
        if let Some(words) = items.iter().map(|item| known(item).map(number::encode)).collect() {
            return Ok(self.compute(Op::NumberArray(words), Vec::new(), ty, line));
        }
        let array = self.compute(new, Vec::new(), ty, line);
        for run in items.chunks(MAX_ITEMS_AT_ONCE / 4) {
            let items = self.expressions(run)?;
            let operands = [array.clone()].into_iter().chain(self.values(items)).collect();
            self.run(Op::ArrayMethod(ArrayMethod::Push), operands, line);
        }
        Ok(array)
    }

    /// Lowers an object literal. `keys` and `values` are in the order of the source, and a key may repeat.
    pub(super) fn object(&mut self, site: SiteId, keys: &[Str], values: Vec<Operand>) -> Operand {
        let id = self.surroundings.classes.of_site(site);
        let (class, ty) = (&self.surroundings.classes[id], &Type::object(site));
        if class.layout == Layout::Table {
            let values = self.values(values);
            return self.compute(Op::NewTable(keys.to_vec()), values, ty, self.line);
        }
        if let Layout::Indexed(_) = class.layout {
            let (values, object) =
                (self.words(values), self.compute(Op::NewIndexed(id), Vec::new(), ty, self.line));
            for (&key, value) in keys.iter().zip(values) {
                let index = Operand::only_value_of(&self.surroundings.game.texts.as_index(key).into());
                self.run(
                    Op::SetIndexed(id),
                    vec![object.clone(), index.expect("each key is an integer"), value],
                    self.line,
                );
            }
            return object;
        }
        let slots: Vec<_> =
            keys.iter().map(|&key| class.slot(key).expect("a class has its literals' keys")).collect();
        let mut by_slot = vec![Operand::constant(Value::MISSING.value()); class.keys.len()];
        for (slot, value) in slots.iter().zip(values) {
            by_slot[usize::from(*slot) - 1] = value;
        }
        if let Some(fields) = &class.by_value {
            let fields =
                by_slot.into_iter().zip(fields).map(|(it, ty)| self.convert(it, Repr::stored(ty))).collect();
            return self.compute_as(Repr::Struct(id), Op::NewStruct(id), fields, ty, self.line);
        }
        let order =
            if class.layout == Layout::Ordered { IndexSet::<_>::from_iter(slots) } else { IndexSet::new() };
        self.record(id, order.into_iter().collect(), by_slot, ty)
    }

    /// Allocates a record and then its embedded parts (see `layout/embed.rs`). A part is found by its distance from
    /// the record, so nothing else may be allocated between them.
    fn record(&mut self, class: ClassId, order: Vec<u16>, mut by_slot: Vec<Operand>, ty: &Type) -> Operand {
        let mut parts = Vec::new();
        for (&key, &part) in &self.surroundings.classes[class].embedded {
            let field = self.field_of(class, key).expect("a part is a field");
            let missing = Operand::constant(Value::MISSING);
            let value = std::mem::replace(&mut by_slot[usize::from(field.slot) - 1], missing);
            parts.push((field, self.convert(value, Repr::Struct(part))));
        }
        let values = self.values(by_slot);
        let record = self.compute(Op::NewRecord { class, order }, values, ty, self.line);
        for (field, part) in parts {
            let part = self.word(part);
            self.run(Op::SetField(field), vec![record.clone(), part], self.line);
        }
        record
    }
}
