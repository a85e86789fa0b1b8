//! Infers the built-in functions.
#![deny(clippy::wildcard_enum_match_arm)]

use rulec_runtime::private::names;

use super::api::stated;
use super::walker::Walker;
use crate::api::{Builtin, NORMAL_LENGTH};
use crate::ir;
use crate::typed::Expression;
use crate::types::{Interval, Keys, Site, Type};

impl Walker<'_, '_> {
    pub fn builtin(
        &mut self,
        expression: &ir::Expression,
        builtin: Builtin,
        arguments: &[Expression],
    ) -> Type {
        let number =
            |index: usize| arguments.get(index).map_or(Interval::EMPTY, |argument| argument.ty.numbers);
        let fold = |pick: fn(f64, f64) -> f64| {
            (1..arguments.len()).fold(number(0), |all, index| all.corners(number(index), pick))
        };
        let target = arguments.first().map(|target| target.ty.clone()).unwrap_or_default();
        match builtin {
            Builtin::Div => number(0).quotient(number(1)).into(),
            Builtin::Abs => number(0).absolute().into(),
            Builtin::Min => fold(f64::min).into(),
            Builtin::Max => fold(f64::max).into(),
            Builtin::Sqrt => Interval::new(0.0, number(0).high.sqrt().floor()).into(),
            Builtin::Normalize => {
                let length = if arguments.len() > 2 {
                    number(2).meet(Interval::EXACT)
                } else {
                    Interval::point(NORMAL_LENGTH as f64)
                };
                if [number(0), number(1), length].iter().any(|argument| argument.is_empty()) {
                    return Type::default();
                }
                // Rounding can make a coordinate exceed the length by a few parts in 2^53, so the bound has a margin.
                self.vector(expression, Interval::within((length.magnitude() * (1.0 + 1e-12)).round()))
            }
            Builtin::Range => {
                let (items, count) = range_items(arguments);
                if count.is_empty() {
                    Type::default()
                } else {
                    Type::array(self.array_site(expression, &items.into(), count))
                }
            }
            Builtin::Has if let Some(answer) = self.has_leniently(arguments) => answer,
            Builtin::Has if target.has_references() => stated(builtin.facts().gives),
            Builtin::Keys if target.has_references() => {
                let (mut keys, mut most) = (Type::default(), 0.0_f64);
                for site in target.objects.iter().chain(target.arrays.iter()) {
                    let site = self.read(site);
                    keys.add(&site.key_strings().into());
                    let is_open = site.is_array || site.has_open_keys();
                    most = most.max(if is_open { f64::INFINITY } else { site.fields.len() as f64 });
                }
                Type::array(self.array_site(expression, &keys, Interval::new(0.0, most)))
            }
            Builtin::Has | Builtin::Keys => Type::default(),
            Builtin::Log => stated(builtin.facts().gives),
        }
    }

    /// Gives the type of a new `{ x, z }` that this expression makes.
    pub fn vector(&mut self, expression: &ir::Expression, coordinates: Interval) -> Type {
        let site = self.site_for(expression, Site::default());
        for name in [names::X, names::Z] {
            self.update(site, |site| site.write(&Keys::named(name), &coordinates.into(), true));
        }
        Type { is_fresh: true, ..Type::object(site) }
    }
}

/// The numbers that a `range` may give, and how many. The count is empty if the call always fails.
pub(super) fn range_items(arguments: &[Expression]) -> (Interval, Interval) {
    let bounds: Vec<_> =
        arguments.iter().take(3).map(|bound| bound.ty.numbers.meet(Interval::EXACT)).collect();
    let (zero, one) = (Interval::point(0.0), Interval::point(1.0));
    let (from, to, step) = match bounds[..] {
        [to] => (zero, to, one),
        [from, to] => (from, to, one),
        [from, to, step] => (from, to, step),
        _ => return Default::default(),
    };
    if from.is_empty() || to.is_empty() || step.is_empty() {
        return Default::default();
    }
    let rising = if step.high > 0.0 { Interval::new(from.low, to.high - 1.0) } else { Interval::EMPTY };
    let falling = if step.low < 0.0 { Interval::new(to.low + 1.0, from.high) } else { Interval::EMPTY };
    let items = rising.join(falling);
    let is_plain = step == one && items.is_small();
    let fewest = if is_plain { (to.low - from.high).max(0.0) } else { 0.0 };
    (items, Interval::new(fewest, (items.high - items.low + 1.0).max(0.0)))
}
