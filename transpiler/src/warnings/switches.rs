//! Finds the code that an entry point may have switched off in a helper which it shares with `tick`.
//!
//! ```text
//! function play(g, s) { if (!s.isTrial) g.effect("moved", {}); }
//! function bot(g) { const s = copy(g.state); s.isTrial = true; play(g, s); }
//! ```
//!
//! Inference knows what a key may ever hold, but not when. So it cannot see that `s.isTrial` is always true when
//! `bot` calls `play`, and the call of `g.effect` would get a false warning. A *switch* is a key that the entry
//! point's own code sets to a constant or counts up. Code that depends on a test of a switch gets no such warning.

use std::collections::HashSet;

use rulec_runtime::private::Str;

use super::Subject;
use super::routes::Entry;
use crate::ir::{LocalId, Operator};
use crate::source::Span;
use crate::typed::{Expression, Instance, Operation, Statement};
use crate::types::Kinds;

#[derive(Default)]
pub(super) struct Switches(HashSet<(Entry, Str)>);

/// A visitor. It is given an expression, its span, and whether it depends on a switch. For an expression with no
/// span, it is given that of the nearest one around it.
type Visit<'visit> = dyn FnMut(&Expression, &Span, bool) + 'visit;

impl Switches {
    /// Records any switch that this expression sets. The expression is in a function that neither `setup` nor `tick`
    /// runs.
    pub fn note(&mut self, subject: Subject, entry: Entry, expression: &Expression) {
        if let Operation::Object { keys, .. } = &expression.operation {
            // It may be merged into a copy of the state, as in `assign(copy, { isTrial: true })`.
            let is_flag =
                |value: &Expression| value.ty.is_single() && value.ty.has(Kinds::BOOLEAN | Kinds::NULL);
            let flags = keys.iter().zip(&expression.operands).filter(|(_, value)| is_flag(value));
            self.0.extend(flags.map(|(&key, _)| (entry, key)));
        } else if let (Some(key), Some(value)) = (subject.key_of(expression), expression.operands.get(2)) {
            let counts =
                matches!(value.operation, Operation::Binary(Operator::Plus | Operator::Arithmetic(_)))
                    && value.operands[1].operation == Operation::Literal;
            self.0.extend((counts || value.ty.is_single()).then_some((entry, key)));
        }
    }

    /// Visits every expression of the instance. Switches count only if `setup` or `tick` shares its function.
    pub fn walk(
        &self,
        subject: Subject,
        entry: Entry,
        is_shared: bool,
        instance: &Instance,
        visit: &mut Visit,
    ) {
        let is_switch = |key| is_shared && self.0.contains(&(entry, key));
        Walk { subject, is_switch: &is_switch, holders: HashSet::new(), visit }.block(&instance.body, false);
    }
}

struct Walk<'walk, 'visit> {
    subject: Subject<'walk>,
    is_switch: &'walk dyn Fn(Str) -> bool,
    /// The locals whose values come from a switch.
    holders: HashSet<LocalId>,
    visit: &'walk mut Visit<'visit>,
}

/// The statements by which a block may be left early.
#[derive(Default, Clone, Copy)]
struct Exits {
    any: bool,
    /// A `return` that depends on a switch.
    switched_return: bool,
}

impl Walk<'_, '_> {
    fn block(&mut self, block: &[Statement], mut is_switched: bool) -> Exits {
        let mut exits = Exits::default();
        for statement in block {
            let mut reads_switch = false;
            for expression in statement.expressions() {
                reads_switch |= self.expression(expression, &expression.span, is_switched);
            }
            match statement {
                Statement::Let(local, _) if reads_switch => self.holders.extend([*local]),
                Statement::Return(_) => {
                    exits = Exits { any: true, switched_return: exits.switched_return || is_switched }
                }
                Statement::Break | Statement::Continue => exits.any = true,
                _ => {}
            }
            let is_inside_switched = is_switched || reads_switch;
            for inner in statement.blocks() {
                let inner = self.block(inner, is_inside_switched);
                is_switched |= inner.switched_return || reads_switch && inner.any;
                exits.any |= inner.any;
                exits.switched_return |= inner.switched_return;
            }
        }
        exits
    }

    /// Visits the expression and its operands, and returns whether its value comes from a switch.
    fn expression(&mut self, expression: &Expression, around: &Span, is_switched: bool) -> bool {
        let place = if expression.span.is_empty() { around } else { &expression.span };
        let chooses = matches!(expression.operation, Operation::And | Operation::Or | Operation::Conditional);
        let mut from_switch = false;
        for operand in &expression.operands {
            from_switch |= self.expression(operand, place, is_switched || chooses && from_switch);
        }
        let is_given_switch = from_switch && matches!(expression.operation, Operation::Call(_));
        (self.visit)(expression, place, is_switched || is_given_switch);
        match expression.operation {
            Operation::Get => self.subject.key_of(expression).is_some_and(self.is_switch),
            Operation::Local(local) => self.holders.contains(&local),
            // A key that is compared with `<` or `>` is a quantity, such as a score that starts at 0, and not a
            // switch.
            Operation::Binary(Operator::Compare(_)) => false,
            _ => from_switch,
        }
    }
}
