//! Recognises `for (let c = 0; c < n; c++) row[c] = ...`. A write past the end of an array may in general leave a
//! gap, whose items are missing. Here each write is at most one place past the previous one, so it leaves no gap, and
//! missing is not added to the type of the array's items.
//!
//! ```text
//! before: row holds a number or missing         after: row holds a number
//! ```

use super::context::Node;
use super::walker::Walker;
use crate::api::{ApiMethod, Method};
use crate::ir::{self, Arithmetic, ExpressionKind, Literal, LocalId, Operator, StatementKind};
use crate::passes::Pass;
use crate::typed::{Expression, Operation};
use crate::types::{Interval, Type};

impl Walker<'_, '_> {
    /// Notes the filling writes in the body of `for (const item of range(...))`, if the range counts up from 0 by 1.
    pub fn note_range_fills(&mut self, item: LocalId, arguments: &[Expression], body: &[ir::Statement]) {
        if arguments.len() == 1 || arguments.len() == 2 && is_zero(&arguments[0].ty) {
            self.note_fills(item, None, body);
        }
    }

    /// Notes the filling writes in the body of a `for (;;)` loop that is about to start, if it counts up from 0 by 1.
    pub fn note_counted_fills(
        &mut self,
        test: &ir::Expression,
        update: &ir::Expression,
        body: &[ir::Statement],
    ) {
        if let ExpressionKind::Assign(counter, sum) = &update.kind
            && let ExpressionKind::Binary(Operator::Plus | Operator::Arithmetic(Arithmetic::Add), old, step) =
                &sum.kind
            && matches!(old.kind, ExpressionKind::Local(local) if local == *counter)
            && matches!(step.kind, ExpressionKind::Literal(Literal::Number(1.0)))
            && is_zero(&self.flow.get(*counter))
        {
            self.note_fills(*counter, Some(test), body);
        }
    }

    /// Notes the writes that run in every iteration, have the counter as their index, and always go to the same
    /// array.
    fn note_fills(&mut self, counter: LocalId, test: Option<&ir::Expression>, body: &[ir::Statement]) {
        let writes = body.iter().take_while(|statement| !may_continue(statement)).filter_map(|statement| {
            let StatementKind::Evaluate(write) = &statement.kind else { return None };
            let ExpressionKind::Set { target, key, .. } = &write.kind else { return None };
            matches!(key.kind, ExpressionKind::Local(local) if local == counter).then_some((write, target))
        });
        let writes: Vec<_> = writes.collect();
        if writes.is_empty() || !self.inference.passes.has(Pass::Fills) {
            return;
        }
        let changes = Changes::of(test, body);
        if !changes.locals.contains(&counter) {
            let steady = writes.into_iter().filter(|(_, target)| changes.spare(target, counter));
            self.fills.extend(steady.map(|(write, _)| Node::of(write)));
        }
    }

    /// Whether this write leaves no gap. `note_fills` must have noted it, and the array must never shrink. Nor may
    /// the write be able to replace its own array, as `grid[r][c] = x` could if `grid[r]` might be `grid` itself.
    pub fn leaves_no_gap(&mut self, write: &ir::Expression, target: &Expression) -> bool {
        let mut holders = std::iter::successors(Some(target), |it| {
            it.operands.first().filter(|_| it.operation == Operation::Get)
        });
        holders.next();
        self.fills.contains(&Node::of(write))
            && holders.all(|holder| {
                holder.ty.arrays.meet(&target.ty.arrays).is_empty()
                    && holder.ty.objects.meet(&target.ty.objects).is_empty()
            })
            && target.ty.arrays.iter().all(|site| !self.read(site).may_shrink)
    }
}

/// What a loop changes, apart from its update.
#[derive(Default)]
struct Changes {
    /// The locals that the loop assigns or declares.
    locals: Vec<LocalId>,
    /// How many expressions may write to a container.
    writers: usize,
}

impl Changes {
    fn of(test: Option<&ir::Expression>, body: &[ir::Statement]) -> Changes {
        let mut changes = Changes::default();
        let mut note = |expression: &ir::Expression| match expression.kind {
            ExpressionKind::Assign(local, _) => changes.locals.push(local),
            ExpressionKind::Method { method: Method::Api(ApiMethod::Random), .. } => {}
            ExpressionKind::Set { .. } | ExpressionKind::Call(..) | ExpressionKind::Method { .. } => {
                changes.writers += 1
            }
            _ => {}
        };
        test.into_iter().for_each(|test| test.walk(&mut note));
        ir::walk_block(body, &mut note);
        // Declarations in inner blocks do not matter, because only the body's own statements are examined, and they
        // cannot see those.
        for statement in body {
            if let StatementKind::Let(bindings) = &statement.kind {
                changes.locals.extend(bindings.iter().map(|&(local, _)| local));
            }
        }
        changes
    }

    /// Whether a place such as `row` or `grid[r]` gives the same value in each iteration.
    fn spare(&self, place: &ir::Expression, counter: LocalId) -> bool {
        match &place.kind {
            ExpressionKind::Literal(_) => true,
            ExpressionKind::Local(local) => *local != counter && !self.locals.contains(local),
            ExpressionKind::Get { target, key } => {
                let is_plain = !matches!(key.kind, ExpressionKind::Get { .. });
                self.writers == 1 && is_plain && self.spare(target, counter) && self.spare(key, counter)
            }
            _ => false,
        }
    }
}

fn is_zero(ty: &Type) -> bool {
    ty.is_number() && ty.numbers == Interval::point(0.0)
}

/// Whether the statement may skip the rest of its own loop's body.
fn may_continue(statement: &ir::Statement) -> bool {
    match &statement.kind {
        StatementKind::Continue => true,
        StatementKind::If { then, otherwise, .. } => then.iter().chain(otherwise).any(may_continue),
        _ => false,
    }
}
