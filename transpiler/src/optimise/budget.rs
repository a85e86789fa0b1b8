//! Spends the budget once for each path, and checks it only where a loop could run away.
//!
//! ```text
//! before: loop i = count 0, 8                   after: loop i = count 0, 8
//!           CheckBudget                                  PutItem row, i, 0
//!           Spend(1)                                     Spend(2)
//!           Spend(1)
//!           PutItem row, i, 0
//! ```
//!
//! The total stays exact, but it is spent later than the work is done. Costs are added up along a path and spent in
//! one piece where the path ends. The cost that all paths through a function share is spent by its caller, after the
//! call. Nothing is spent early, so a check never fails for work that has not been done. The runtime checks the
//! budget at the end of each entry point, so the other checks only have to stop code that would run for too long.

use std::collections::{BTreeMap, BTreeSet};

use crate::limits::MAX_UNCHECKED_WORK;
use crate::lowered::{
    Block, Function, Head, Instruction, Kind, Label, Op, Role, Statement, Surroundings, VariableId, can_end,
    has_loop, walk_blocks_mut, walk_instructions,
};

/// A loop over an array that takes at most this many steps for each item is checked once before it starts, and not in
/// each iteration. Even for the longest array, that delays the check by no more than a second.
const MAX_STEPS_PER_ITEM: f64 = 48.0;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    let mut lengths = BTreeSet::new();
    walk_instructions(&function.body, &mut |it| {
        lengths.extend(it.result().filter(|_| matches!(it.op, Op::Length(_))))
    });
    let own_check = take_check(&mut function.body);
    let work = thin_out_checks(&mut function.body, &lengths, surroundings);
    let is_checked = work > MAX_UNCHECKED_WORK;
    function.body.splice(0..0, own_check.filter(|_| is_checked));
    function.unchecked_work = if is_checked { 1.0 } else { work };

    let mut carrier = Carrier::default();
    carrier.block(&mut function.body, 0);
    function.base_cost = carrier.cheapest_return.filter(|_| !is_checked).unwrap_or(0);
    function.rewrite(|body, function| {
        walk_blocks_mut(body, &mut |block| carrier.settle(block, function, surroundings))
    });
}

/// Removes and gives the check that lowering put in this block. That is the first one, since any check that was moved
/// out of an inner loop stands after it.
fn take_check(block: &mut Block) -> Option<Statement> {
    let place = block.iter().position(|it| it.instruction().is_some_and(|it| it.op == Op::CheckBudget))?;
    Some(block.remove(place))
}

/// Removes the checks of short loops, and moves those of cheap loops over an array ahead of the loop. Gives the most
/// steps that the block can take outside the loops that are still checked. `lengths` has the variables that hold an
/// array's length.
fn thin_out_checks(block: &mut Block, lengths: &BTreeSet<VariableId>, surroundings: Surroundings<'_>) -> f64 {
    let mut total = 0.0;
    for mut statement in std::mem::take(block) {
        let blocks = statement.blocks_mut().into_iter();
        let inner = blocks.map(|inner| thin_out_checks(inner, lengths, surroundings)).fold(0.0, f64::max);
        total += match &mut statement.kind {
            Kind::Run(Instruction { op: Op::Spend(cost), .. }) => *cost as f64,
            Kind::Run(Instruction { op: Op::Call(callee), .. }) => {
                surroundings.functions[callee.0].unchecked_work
            }
            Kind::Loop(repeated) if (repeated.trips + 1.0) * inner.max(1.0) <= MAX_UNCHECKED_WORK => {
                take_check(&mut repeated.body);
                (repeated.trips + 1.0) * inner
            }
            Kind::Loop(repeated) => {
                let is_over_array = matches!(&repeated.head, Head::Count { from, to, .. }
                    if from.claim.numbers.low >= 0.0 && to.variable().is_some_and(|it| lengths.contains(&it)));
                if is_over_array && inner <= MAX_STEPS_PER_ITEM && !has_loop(&repeated.body) {
                    block.extend(take_check(&mut repeated.body));
                }
                1.0
            }
            _ => inner,
        };
        block.push(statement);
    }
    total
}

/// Removes each `Spend`, and carries its cost along the path as a debt. Before each `Break` and `Return` it puts one
/// `Spend` of the whole debt there. `settle` then subtracts the smallest debt among the exits to the same place,
/// because that much is paid later, by the code after the loop or by the caller.
#[derive(Default)]
struct Carrier {
    /// What was owed when each loop began. It stays owed throughout the loop.
    before_loop: BTreeMap<Label, i64>,
    /// What is still owed after each loop or labelled block.
    carried_out: BTreeMap<Label, i64>,
    cheapest_return: Option<i64>,
}

fn spending(cost: i64, line: u32) -> Statement {
    Instruction::new([], Op::Spend(cost), Vec::new(), line).at(line)
}

impl Carrier {
    /// Rewrites a block that starts with the debt `owed`. Gives the debt at its end, or `None` if no run gets there.
    fn block(&mut self, block: &mut Block, mut owed: i64) -> Option<i64> {
        for mut statement in std::mem::take(block) {
            match &mut statement.kind {
                Kind::Run(Instruction { op: Op::Spend(cost), .. }) => {
                    owed += *cost;
                    continue;
                }
                Kind::If { then, otherwise, .. } => {
                    let ends = [self.block(then, owed), self.block(otherwise, owed)];
                    owed = ends.into_iter().flatten().min().unwrap_or(owed);
                    for (arm, end) in [then, otherwise].into_iter().zip(ends) {
                        end.inspect(|end| spend_at_end(arm, end - owed, statement.line));
                    }
                }
                Kind::Loop(repeated) => {
                    self.before_loop.insert(repeated.label, owed);
                    if !matches!(repeated.head, Head::Forever) {
                        self.carry_out(repeated.label, owed);
                    }
                    self.block(&mut repeated.body, owed)
                        .inspect(|end| spend_at_end(&mut repeated.body, end - owed, statement.line));
                    owed = self.carried_out.get(&repeated.label).copied().unwrap_or(owed);
                }
                Kind::Labelled(label, body) => {
                    let end = self.block(body, owed).inspect(|&end| self.carry_out(*label, end));
                    owed = self.carried_out.get(label).copied().unwrap_or(owed);
                    end.inspect(|end| spend_at_end(body, end - owed, statement.line));
                }
                Kind::Apart { body, .. } => owed = self.block(body, owed).unwrap_or(owed),
                Kind::Break(label) => {
                    self.carry_out(*label, owed);
                    block.push(spending(owed, statement.line));
                }
                Kind::Continue(label) => block.push(spending(owed - self.before_loop[label], statement.line)),
                Kind::Return(_) => {
                    self.cheapest_return = Some(self.cheapest_return.map_or(owed, |least| least.min(owed)));
                    block.push(spending(owed, statement.line));
                }
                Kind::Run(_) | Kind::Assign(..) | Kind::Yield(_) | Kind::Unreachable => {}
            }
            block.push(statement);
        }
        can_end(block).then_some(owed)
    }

    fn carry_out(&mut self, label: Label, owed: i64) {
        self.carried_out.entry(label).and_modify(|least| *least = owed.min(*least)).or_insert(owed);
    }

    /// Reduces the `Spend` before the block's last statement by what is paid later, and removes it if nothing is
    /// left.
    fn settle(&self, block: &mut Block, function: &Function, surroundings: Surroundings<'_>) {
        let [.., payment, last] = &mut block[..] else { return };
        let Kind::Run(Instruction { op: Op::Spend(cost), .. }) = &mut payment.kind else { return };
        *cost -= match last.kind {
            Kind::Break(label) => self.carried_out[&label],
            Kind::Return(_) => function.base_cost,
            _ => 0,
        };
        let (is_free, place) = (*cost == 0, block.len() - 2);
        let payment = block.remove(place);
        // The `Spend` moves ahead of the instructions that compute the result, so that the result can be printed as
        // one expression. It does not pass a call that shares this function's count of the budget, since a check in
        // that call would see the cost too early.
        let is_part_of_result = |statement: &&Statement| {
            statement.instruction().is_some_and(|it| {
                it.result().is_some_and(|result| function[result].role == Role::Temporary)
                    && !matches!(it.op, Op::Call(callee) if surroundings.functions[callee.0].takes_tally())
            })
        };
        let has_result = matches!(block[place].kind, Kind::Return(_) | Kind::Yield(_));
        let skipped =
            block[..place].iter().rev().take_while(|it| has_result && is_part_of_result(it)).count();
        block.splice(place - skipped..place - skipped, (!is_free).then_some(payment));
    }
}

/// Adds a cost at the end of a block. If the block is the next link in a chain of `else if`, the cost goes into its
/// arms. A statement after the inner `if` would force the chain to be printed as nested blocks.
fn spend_at_end(block: &mut Block, cost: i64, line: u32) {
    if cost == 0 || !can_end(block) {
        return;
    }
    let is_chain = block.iter().rev().skip(1).all(|earlier| !earlier.defined().is_empty());
    let line = block.last().map_or(line, |last| last.line);
    match block.last_mut().map(|last| &mut last.kind) {
        Some(Kind::Run(Instruction { op: Op::Spend(earlier), .. })) => *earlier += cost,
        Some(Kind::If { result: None, then, otherwise, .. }) if is_chain && !otherwise.is_empty() => {
            spend_at_end(then, cost, line);
            spend_at_end(otherwise, cost, line);
        }
        Some(Kind::Yield(_)) => block.insert(block.len() - 1, spending(cost, line)),
        _ => block.push(spending(cost, line)),
    }
}
