//! Infers loops. A walk goes through each loop's body only once. If a local ends the body with a wider type than it
//! had at the loop's head, the wider type is remembered and the whole instance is walked again.

use super::builtins::range_items;
use super::conditions::Fork;
use super::context::Node;
use super::flow::Flow;
use super::properties::Contents;
use super::walker::{Exits, Walker};
use crate::ir::{self, Arithmetic, Line, LocalId, Operator};
use crate::typed::{Expression, Head, Loop, Operation, Statement};
use crate::types::Type;

/// A loop whose body is being walked.
struct Open {
    node: Node,
    line: Line,
    /// The locals at the start of an iteration.
    head: Flow,
    outer_exits: Exits,
    /// The index in `Walker::assigned` at which this loop's assignments begin.
    first_assignment: usize,
    /// The type of the loop's variable, in a `for-of` loop.
    items: Type,
}

impl Walker<'_, '_> {
    pub fn for_of(
        &mut self,
        statement: &ir::Statement,
        item: LocalId,
        array: &ir::Expression,
        body: &[ir::Statement],
    ) -> Statement {
        let array = self.expression(array);
        if array.ty.is_never() {
            return Statement::Evaluate(array);
        }
        self.narrow(&array, Type { arrays: array.ty.arrays.clone(), ..Type::default() });
        let Contents { items, length } = self.contents(&array.ty);
        let items = if array.ty.arrays.is_empty() { self.or_failed(items) } else { items };
        self.for_each(statement, Head::Items { item, array }, (item, items), length.high, body)
    }

    pub fn for_range(
        &mut self,
        statement: &ir::Statement,
        item: LocalId,
        arguments: &[ir::Expression],
        line: Line,
        body: &[ir::Statement],
    ) -> Statement {
        let arguments = match self.operands(arguments.iter(), line) {
            Ok(arguments) => arguments,
            Err(failing) => return Statement::Evaluate(*failing),
        };
        self.note_range_fills(item, &arguments, body);
        let (items, count) = range_items(&arguments);
        let items = if count.is_empty() { self.or_failed(items.into()) } else { items.into() };
        self.for_each(statement, Head::Range { item, arguments, line }, (item, items), count.high, body)
    }

    fn for_each(
        &mut self,
        statement: &ir::Statement,
        head: Head,
        (item, items): (LocalId, Type),
        trips: f64,
        body: &[ir::Statement],
    ) -> Statement {
        let open = Open { items: items.clone(), ..self.open(statement) };
        let finished = self.flow.clone();
        self.declare(item, items);
        let body = self.body(body);
        self.close(open, finished, head, body, trips)
    }

    pub fn while_loop(
        &mut self,
        statement: &ir::Statement,
        test: Option<&ir::Expression>,
        update: Option<&ir::Expression>,
        body: &[ir::Statement],
    ) -> Statement {
        if let (Some(test), Some(update)) = (test, update) {
            self.note_counted_fills(test, update, body);
        }
        let open = self.open(statement);
        let mut finished = Flow::default();
        let test = test.map(|test| {
            let Fork { value, truthy, falsy } = self.fork(test);
            (self.flow, finished) = (truthy, falsy);
            value
        });
        let inside = self.flow.clone();
        let body = self.body(body);
        let update = update.filter(|_| self.flow.is_reached()).map(|update| self.expression(update));
        let assigned = &self.assigned[open.first_assignment..];
        let trips = counted_trips(update.as_ref(), &inside, assigned);
        self.close(open, finished, Head::While { test, update }, body, trips.unwrap_or(f64::INFINITY))
    }

    fn open(&mut self, statement: &ir::Statement) -> Open {
        let node = Node::of(statement);
        for (local, carried) in self.memory.carried.get(&node).into_iter().flatten() {
            self.flow.set(*local, self.flow.get(*local).join(carried));
        }
        let outer_exits = std::mem::take(&mut self.exits);
        Open {
            node,
            line: statement.line,
            head: self.flow.clone(),
            outer_exits,
            first_assignment: self.assigned.len(),
            items: Type::default(),
        }
    }

    fn body(&mut self, body: &[ir::Statement]) -> Vec<Statement> {
        let mut typed = vec![Statement::Spend(1)];
        typed.extend(self.block(body));
        self.flow = std::mem::take(&mut self.flow).join(std::mem::take(&mut self.exits.continues));
        typed
    }

    /// Ends the loop, and asks for another walk if the body has widened a local. `finished` is the flow in which the
    /// loop ends by itself, because its test is false or its items have run out.
    fn close(
        &mut self,
        open: Open,
        finished: Flow,
        head: Head,
        body: Vec<Statement>,
        trips: f64,
    ) -> Statement {
        let mut assigned = self.assigned[open.first_assignment..].to_vec();
        self.inference.spend(assigned.len());
        assigned.sort();
        assigned.dedup();
        // A local that holds nothing at the head is declared inside the loop.
        let at_head = assigned.iter().map(|&local| (local, open.head.get(local)));
        let carried: Vec<_> = at_head.filter(|(_, ty)| !ty.is_never()).collect();
        for &(local, ref before) in &carried {
            let after = self.flow.get(local);
            if after.is_inside(before) {
                continue;
            }
            let mut grown = before.join(&after);
            grown.numbers = grown.numbers.widened_from(before.numbers);
            let carried = self.memory.carried.entry(open.node).or_default();
            carried.retain(|&(other, _)| other != local);
            carried.push((local, grown));
            self.walk_again();
        }
        self.flow = finished.join(std::mem::replace(&mut self.exits, open.outer_exits).breaks);
        let trips = trips.max(0.0);
        let carried = carried.into_iter().filter(|&(local, _)| local != self.state).collect();
        Statement::Loop(Box::new(Loop { line: open.line, head, body, trips, items: open.items, carried }))
    }
}

/// The most iterations of a loop like `for (...; i < n; i++)`, where only the update changes `i`.
fn counted_trips(update: Option<&Expression>, inside: &Flow, assigned: &[LocalId]) -> Option<f64> {
    let update = update?;
    let Operation::Assign(counter) = update.operation else { return None };
    let stepped = &update.operands[0];
    let is_step = matches!(
        stepped.operation,
        Operation::Binary(Operator::Plus | Operator::Arithmetic(Arithmetic::Add | Arithmetic::Subtract))
    );
    if !is_step || stepped.operands[0].as_local() != Some(counter) || !stepped.ty.is_number() {
        return None;
    }
    let step = stepped.operands[1].ty.converted();
    let values = inside.get(counter);
    let is_counted = values.is_number()
        && values.numbers.is_small()
        && !step.contains(0.0)
        && assigned.iter().filter(|&&local| local == counter).count() == 1;
    is_counted.then(|| ((values.numbers.high - values.numbers.low) / step.absolute().low).floor() + 1.0)
}
