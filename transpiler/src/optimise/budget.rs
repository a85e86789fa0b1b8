//! Decides where the budget is spent and where it is checked.
//!
//! The count is exact, but late: costs are carried along a path and spent in one piece where it ends, and what
//! every path through a function costs is left to its caller. Nothing is spent before it has run. The runtime
//! checks at the end of each entry point, so other checks only have to stop a runaway, and short loops need none.

use super::size::has_loop;
use crate::ir::Program;
use crate::limits::MAX_UNCHECKED_WORK;
use crate::typed::{Expression, Game, Head, Instance, Loop, Operation, Statement};

/// A loop through an array with at most so many steps for an item is checked before it starts, and not inside.
/// No array is long enough to make that wait more than a second.
const MAX_STEPS_PER_ITEM: f64 = 48.0;

/// Unless `is_lazy`, every statement spends for itself, and every loop and function checks.
pub(super) fn place(game: &mut Game, program: &Program, is_lazy: bool) {
    let mut works = Vec::new();
    for index in 0..game.instances.len() {
        let (callees, rest) = game.instances.split_at_mut(index);
        let instance = &mut rest[0];
        let mut placer =
            Placer { callees, works: &works, is_lazy, cheapest_return: i64::MAX, uses_budget: false };
        let mut work = placer.add_checks(&mut instance.body);
        let is_checked = work > placer.allowance();
        placer.block(&mut instance.body, 0, 0, 0);
        if is_checked {
            instance.body.insert(0, Statement::CheckBudget(program.functions[instance.function.0].line));
            work = 1.0;
        } else if placer.cheapest_return < i64::MAX {
            instance.base_cost = placer.cheapest_return;
        }
        placer.finish(&mut instance.body, instance.base_cost);
        instance.uses_budget = placer.uses_budget;
        works.push(work);
    }
}

struct Placer<'game> {
    callees: &'game [Instance],
    /// For each callee, the most steps that it takes outside the parts that check.
    works: &'game [f64],
    is_lazy: bool,
    cheapest_return: i64,
    uses_budget: bool,
}

impl Placer<'_> {
    fn allowance(&self) -> f64 {
        if self.is_lazy { MAX_UNCHECKED_WORK } else { 0.0 }
    }

    /// Gives the most steps that the block takes outside the loops that check.
    fn add_checks(&self, block: &mut Vec<Statement>) -> f64 {
        let mut total = 0.0;
        for mut statement in std::mem::take(block) {
            let (expressions, blocks) = statement.parts_mut();
            let mut own = 1.0;
            for expression in expressions {
                expression.walk(&mut |expression| match expression.operation {
                    Operation::Call(callee) => own += 1.0 + self.works[callee.0],
                    Operation::Builtin(_) | Operation::Method(_) => own += 1.0,
                    _ => {}
                });
            }
            let inner = blocks.into_iter().map(|inner| self.add_checks(inner)).fold(0.0, f64::max);
            total += match &mut statement {
                Statement::Line(_) | Statement::Spend(_) => 0.0,
                Statement::Loop(repeated) if (repeated.trips + 1.0) * (own + inner) > self.allowance() => {
                    let check = Statement::CheckBudget(repeated.line);
                    if self.is_lazy && inner <= MAX_STEPS_PER_ITEM && is_one_pass(repeated) {
                        block.push(check);
                    } else {
                        repeated.body.insert(0, check);
                    }
                    own
                }
                Statement::Loop(repeated) => (repeated.trips + 1.0) * (own + inner),
                _ => own + inner,
            };
            block.push(statement);
        }
        total
    }

    /// `owed` is what the current iteration has run up, and `outer` what was owed before its loop began. The
    /// loop's last test, which costs `test`, will be counted after it even if it breaks. Gives what is owed at
    /// the end, if a run can get there.
    fn block(&mut self, block: &mut Vec<Statement>, mut owed: i64, outer: i64, test: i64) -> Option<i64> {
        let mut goes_on = true;
        for mut statement in std::mem::take(block) {
            match &mut statement {
                Statement::Spend(cost) if self.is_lazy => {
                    owed += *cost;
                    continue;
                }
                Statement::Line(_) | Statement::Spend(_) | Statement::CheckBudget(_) => {}
                Statement::Let(_, value) | Statement::Evaluate(value) => {
                    owed += self.cost(value);
                    goes_on = !value.ty.is_never();
                }
                Statement::If { test: condition, then, otherwise } => {
                    owed += self.cost(condition);
                    let ends =
                        [self.block(then, owed, outer, test), self.block(otherwise, owed, outer, test)];
                    goes_on = ends != [None, None];
                    owed = ends.into_iter().flatten().min().unwrap_or(0);
                    for (arm, end) in [then, otherwise].into_iter().zip(ends) {
                        end.inspect(|end| spend_at_end(arm, end - owed));
                    }
                }
                Statement::Loop(repeated) => owed += self.repeat(repeated, outer + owed),
                Statement::Break | Statement::Continue => {
                    let is_break = matches!(statement, Statement::Break);
                    block.push(Statement::Spend(if is_break { owed - test } else { owed }));
                    goes_on = false;
                }
                Statement::Return(value) => {
                    let total = outer + owed + self.cost(value);
                    self.cheapest_return = self.cheapest_return.min(total);
                    value.wrap(Operation::Charge(total), Vec::new());
                    goes_on = false;
                }
            }
            block.push(statement);
        }
        goes_on.then_some(owed)
    }

    /// Gives what the loop costs besides its iterations.
    fn repeat(&mut self, repeated: &mut Loop, outer: i64) -> i64 {
        let (start, test) = match &mut repeated.head {
            Head::Items { array, .. } => (self.cost(array), 0),
            Head::Range { arguments, is_call, .. } => {
                (i64::from(*is_call) + arguments.iter_mut().map(|bound| self.cost(bound)).sum::<i64>(), 0)
            }
            Head::While { test, update } => {
                update.iter_mut().for_each(|update| self.charge_in_place(update));
                (0, test.as_mut().map_or(0, |test| self.cost(test)))
            }
        };
        let end = self.block(&mut repeated.body, test, outer + start, test);
        end.inspect(|&end| spend_at_end(&mut repeated.body, end));
        start + test
    }

    /// Gives what the expression always costs, and makes the parts that may be skipped spend for themselves.
    fn cost(&self, expression: &mut Expression) -> i64 {
        let (own, always) = match expression.operation {
            Operation::And | Operation::Or | Operation::Conditional => (0, 1),
            Operation::Call(callee) => (1 + self.callees[callee.0].base_cost, expression.operands.len()),
            Operation::Builtin(_) | Operation::Method(_) => (1, expression.operands.len()),
            _ => (0, expression.operands.len()),
        };
        let (certain, skippable) = expression.operands.split_at_mut(always);
        skippable.iter_mut().for_each(|operand| self.charge_in_place(operand));
        own + certain.iter_mut().map(|operand| self.cost(operand)).sum::<i64>()
    }

    fn charge_in_place(&self, expression: &mut Expression) {
        match self.cost(expression) {
            0 => {}
            cost => expression.wrap(Operation::Charge(cost), Vec::new()),
        }
    }

    /// Leaves `base_cost` to the caller, and drops what then spends nothing.
    fn finish(&mut self, block: &mut Vec<Statement>, base_cost: i64) {
        block.retain(|statement| !matches!(statement, Statement::Spend(0)));
        for statement in block {
            if let Statement::Return(value) = statement
                && let Operation::Charge(cost) = &mut value.operation
            {
                *cost -= base_cost;
                if *cost == 0 {
                    *value = value.operands.remove(0);
                }
            }
            self.uses_budget |= matches!(statement, Statement::Spend(_) | Statement::CheckBudget(_));
            let (expressions, blocks) = statement.parts_mut();
            for expression in expressions {
                expression.walk(&mut |expression| match expression.operation {
                    Operation::Charge(_) => self.uses_budget = true,
                    Operation::Call(callee) => self.uses_budget |= self.callees[callee.0].takes_tally(),
                    _ => {}
                });
            }
            blocks.into_iter().for_each(|inner| self.finish(inner, base_cost));
        }
    }
}

/// Whether the loop goes through an array once, and has no loop inside.
fn is_one_pass(repeated: &Loop) -> bool {
    repeated.has_steady_subject && !has_loop(&repeated.body)
}

/// Joins what the last `if` spends already, which also keeps a chain of `else if` flat.
fn spend_at_end(block: &mut Vec<Statement>, cost: i64) {
    match &mut block[..] {
        _ if cost == 0 => {}
        [.., Statement::Break | Statement::Continue | Statement::Return(_)] => {}
        [.., Statement::Spend(earlier)] => *earlier += cost,
        [Statement::Line(_), Statement::If { then, otherwise, .. }] => {
            spend_at_end(then, cost);
            spend_at_end(otherwise, cost);
        }
        _ => block.push(Statement::Spend(cost)),
    }
}
