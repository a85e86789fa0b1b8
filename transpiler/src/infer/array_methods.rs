//! Infers the array methods.
#![deny(clippy::wildcard_enum_match_arm)]

use super::api::stated;
use super::properties::Contents;
use super::walker::Walker;
use crate::api::ArrayMethod;
use crate::ir;
use crate::typed::Expression;
use crate::types::{Interval, Kinds, Type};

impl Walker<'_, '_> {
    pub fn array_method(
        &mut self,
        expression: &ir::Expression,
        method: ArrayMethod,
        operands: &[Expression],
    ) -> Type {
        let (receiver, arguments) = (&operands[0].ty, &operands[1..]);
        if receiver.arrays.is_empty() {
            return Type::default();
        }
        match method {
            ArrayMethod::Push | ArrayMethod::Unshift => {
                let added =
                    arguments.iter().fold(Type::default(), |added, argument| added.join(&argument.ty));
                for site in receiver.arrays.iter() {
                    self.change_array(site, &added, Interval::point(Interval::LENGTH.high));
                }
                stated(method.facts().gives)
            }
            ArrayMethod::Pop | ArrayMethod::Shift => {
                for site in receiver.arrays.iter() {
                    self.shrink_array(site);
                }
                self.contents(receiver).items.with(Kinds::MISSING)
            }
            ArrayMethod::Reverse => Type { arrays: receiver.arrays.clone(), ..Type::default() },
            ArrayMethod::IndexOf => Interval::new(-1.0, self.contents(receiver).length.high - 1.0).into(),
            ArrayMethod::Includes => stated(method.facts().gives),
            ArrayMethod::Slice => {
                let Contents { items, length } = self.contents(receiver);
                let shortest = if arguments.is_empty() { length.low } else { 0.0 };
                Type::array(self.array_site(expression, &items, Interval::new(shortest, length.high)))
            }
            ArrayMethod::Concat => {
                let mut items = Type::default();
                for part in operands {
                    items.add(&self.contents(&part.ty).items);
                }
                for part in arguments {
                    items.add(&Type { arrays: Default::default(), ..part.ty.clone() });
                }
                Type::array(self.array_site(expression, &items, Interval::LENGTH))
            }
        }
    }
}
