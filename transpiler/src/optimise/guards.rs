//! Tests the range of a whole expression once, in place of once for each operator.
//!
//! ```text
//! before: %1 = Arithmetic(Multiply, Range) x, x       after: %4 = Fit(25 bits) x, z
//!         %2 = Arithmetic(Multiply, Range) z, z              %3 = if %4
//!         %3 = Arithmetic(Add, Range) %1, %2                   the three with no test
//!                                                            else
//!                                                              the three in doubles
//! ```
//!
//! The operators move down to the last of them, so whatever stood between them then runs first.

use std::collections::{BTreeMap, BTreeSet};

use crate::api::Builtin;
use crate::ir::Arithmetic;
use crate::lowered::{
    ArithmeticCheck, Block, Function, Instruction, Kind, Op, Operand, Repr, Role, Statement, Surroundings,
    VariableId, proofs, walk_blocks_mut,
};
use crate::types::{Interval, Kinds};

/// The test must let through operands of at least this many bits. With fewer, ordinary numbers would fail it and take
/// the slow arm.
const MIN_BITS: u32 = 22;
const MAX_BITS: u32 = 51;
const MAX_OPERATORS: usize = 12;

pub(super) fn run(function: &mut Function, _: Surroundings<'_>) {
    guard_all(function, can_move_down);
}

/// Rewrites each tree of operators in the function. `can_move` says whether the operators at these places in a block
/// can move down to the last of them. It is a parameter so that a test can plant a wrong answer.
fn guard_all(function: &mut Function, can_move: fn(&[Statement], &BTreeSet<usize>) -> bool) {
    let uses = function.use_counts();
    function.rewrite(|body, function| {
        walk_blocks_mut(body, &mut |block| {
            let is_inner = |id: &VariableId| uses[id.0] == 1 && function[*id].role == Role::Temporary;
            let inner = |(place, statement): (usize, &Statement)| {
                Some((
                    statement.instruction().filter(|it| is_operator(it))?.result().filter(is_inner)?,
                    place,
                ))
            };
            let places: BTreeMap<_, _> = block.iter().enumerate().filter_map(inner).collect();
            let (mut moved, mut replacements) = (BTreeSet::new(), BTreeMap::new());
            for root in (0..block.len()).rev() {
                if !moved.contains(&root)
                    && let Some(tree) =
                        tree(root, block, &places).filter(|tree| tree.len() > 1 && can_move(block, tree))
                    && let Some(guarded) = guard(&tree, block, function)
                {
                    replacements.insert(root, guarded);
                    moved.extend(tree);
                }
            }
            for (place, statement) in std::mem::take(block).into_iter().enumerate() {
                block.extend(replacements.remove(&place).into_iter().flatten());
                block.extend((!moved.contains(&place)).then_some(statement));
            }
        })
    });
}

fn is_operator(instruction: &Instruction) -> bool {
    let is_simple = |side: &Operand| side.claim.has_numbers() && proofs::is_scalar(&side.claim);
    match instruction.op {
        Op::Arithmetic(operator, ArithmeticCheck::Range | ArithmeticCheck::Kinds) => {
            operator != Arithmetic::Remainder && instruction.operands.iter().all(is_simple)
        }
        Op::Builtin(Builtin::Div) => instruction.operands[1].claim.is_plain_divisor(),
        _ => false,
    }
}

/// The places of the operator at `root` and of those that feed it, unless there are too many.
fn tree(root: usize, block: &[Statement], places: &BTreeMap<VariableId, usize>) -> Option<BTreeSet<usize>> {
    block[root].instruction().filter(|it| is_operator(it))?.result()?;
    let (mut tree, mut pending) = (BTreeSet::new(), vec![root]);
    while let Some(place) = pending.pop() {
        tree.insert(place);
        pending.extend(block[place].operands().into_iter().filter_map(|it| places.get(&it.variable()?)));
        if tree.len() > MAX_OPERATORS {
            return None;
        }
    }
    Some(tree)
}

/// Whether the operators can all move down to the last of them. The instructions between them will then run first, so
/// those must not fail or change anything. Nor may they rely on an earlier operator's success. In
/// `at * far + row[at] * far`, the read `row[at]` does not test whether `at` is missing, because `at * far` would
/// have failed by then.
fn can_move_down(block: &[Statement], tree: &BTreeSet<usize>) -> bool {
    let (Some(&first), Some(&last)) = (tree.first(), tree.last()) else { return false };
    let mut vouched = BTreeSet::new();
    (first..last).all(|place| {
        let Some(instruction) = block[place].instruction() else { return false };
        let operands = instruction.operands.iter();
        if tree.contains(&place) {
            vouched.extend(operands.filter(|it| it.claim.has(Kinds::MISSING)).filter_map(Operand::variable));
            return true;
        }
        (instruction.is_total() || matches!(instruction.op, Op::Spend(_)))
            && operands.filter_map(Operand::variable).all(|id| !vouched.contains(&id))
    })
}

/// Makes the two statements that replace the tree: the `Fit` test of its leaves, and the `If` that computes the
/// root's result with or without tests. Gives `None` if no allowed number of bits makes every step exact.
fn guard(tree: &BTreeSet<usize>, block: &[Statement], function: &mut Function) -> Option<[Statement; 2]> {
    let operators: Vec<_> = tree.iter().filter_map(|&place| block[place].instruction()).collect();
    let (bits, bounds) =
        (MIN_BITS..=MAX_BITS).rev().find_map(|bits| Some((bits, bounds(&operators, bits, function)?)))?;
    let (line, root) = (block[*tree.last()?].line, operators.last()?.result()?);
    let is_leaf = |operand: &&Operand| operand.variable().is_none_or(|id| !bounds.contains_key(&id));
    let mut tested: Vec<Operand> = Vec::new();
    for leaf in operators.iter().flat_map(|it| &it.operands).filter(is_leaf) {
        let fits = leaf.claim.is_number() && leaf.claim.numbers.is_inside(proofs::window(bits));
        if !fits && tested.iter().all(|earlier| earlier.source != leaf.source) {
            tested.push(leaf.taken_as(Repr::Value));
        }
    }
    let test = function.add_temporary(Repr::Boolean, Kinds::BOOLEAN.into());
    let then = arm(&operators, line, function, |operator, function| {
        let narrowed = |it: &Operand| Operand {
            repr: Repr::Number,
            ..it.claiming(numbers_of(it, &bounds, bits).into())
        };
        let op = match operator.op {
            Op::Arithmetic(operator, _) => Op::Arithmetic(operator, ArithmeticCheck::None),
            _ => Op::Quotient { is_unsigned: false },
        };
        let result = function.add_temporary(Repr::Number, bounds[&operator.results[0]].into());
        Instruction::new([result], op, operator.operands.iter().map(narrowed).collect(), operator.line)
    });
    let otherwise = arm(&operators, line, function, |operator, function| {
        let op = match operator.op {
            Op::Arithmetic(operator, _) => Op::Arithmetic(operator, ArithmeticCheck::Slowly),
            ref other => other.clone(),
        };
        let result = function.add_temporary(Repr::Number, function[operator.results[0]].ty.clone());
        Instruction::new([result], op, operator.operands.clone(), operator.line)
    });
    let kind = Kind::If { result: Some(root), test: function.operand(test), then, otherwise };
    Some([Instruction::new([test], Op::Fit { bits }, tested, line).at(line), Statement { line, kind }])
}

/// Makes one arm of the `If`. It has a copy of each operator, which `copy` makes with a new result variable, and then
/// a `Yield` of the last result.
fn arm(
    operators: &[&Instruction],
    line: u32,
    function: &mut Function,
    copy: impl Fn(&Instruction, &mut Function) -> Instruction,
) -> Block {
    let (mut block, mut renamed) = (Block::new(), BTreeMap::new());
    for operator in operators {
        let mut statement = copy(operator, function).at(line);
        statement.substitute(&renamed);
        renamed.insert(operator.results[0], statement.defined()[0]);
        block.push(statement);
    }
    let result = function.operand(block[block.len() - 1].defined()[0]);
    block.push(Statement { line, kind: Kind::Yield(result) });
    block
}

fn numbers_of(operand: &Operand, bounds: &BTreeMap<VariableId, Interval>, bits: u32) -> Interval {
    let inner = operand.variable().and_then(|id| bounds.get(&id).copied());
    inner.unwrap_or_else(|| operand.claim.numbers.meet(proofs::window(bits)))
}

/// The bounds of each operator's result, if every step is exact when the leaves fit in so many bits.
fn bounds(
    operators: &[&Instruction],
    bits: u32,
    function: &Function,
) -> Option<BTreeMap<VariableId, Interval>> {
    let mut bounds = BTreeMap::new();
    for operator in operators {
        let [left, right] = [0, 1].map(|side| numbers_of(&operator.operands[side], &bounds, bits));
        let numbers = match operator.op {
            Op::Arithmetic(operator, _) => left.arithmetic(operator, right),
            _ if right.contains(0.0) => return None,
            _ => left.quotient(right),
        };
        let inferred = numbers.meet(function[operator.results[0]].ty.numbers);
        bounds.insert(operator.results[0], Some(inferred).filter(|it| numbers.is_safe() && !it.is_empty())?);
    }
    Some(bounds)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lowered::complaint;

    /// The leaf in the second product does not test whether `at` is missing, because the first product would have
    /// failed by then. So it must not run ahead of that product.
    #[test]
    fn the_verifier_catches_a_leaf_that_runs_ahead_of_the_operator_that_vouches_for_it() {
        for leaf in ["row[at]", "(at - 9)"] {
            let body = format!(
                "const row = [4, 5, 6], at = [0, 2][g.tick], far = g.tick * g.tick; s.out = at * far + {leaf} * far;"
            );
            let complaint = complaint(&body, &[], |tick| guard_all(tick, |_, _| true));
            assert!(complaint.starts_with("nothing before an operand shows its claim"), "{complaint}");
        }
    }
}
