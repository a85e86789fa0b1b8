//! Turns `for (const k of keys(a)) b[k] = a[k]` into one copy of the whole object. A game has no spread syntax, so
//! this loop is how it copies objects. The loop remains for the objects that the runtime cannot copy whole.
//!
//! ```text
//! before: list = Builtin(Keys) a                after: count = BecomeCopy b, a
//!         loop i = count 0, length                     if count >= 0
//!           k = Item list, i                             SpendEach(2) 0, count
//!           %1 = Find a, k                             else
//!           Insert b, k, %1                              list = Builtin(Keys) a
//!                                                        loop ...
//! ```

use crate::api::Builtin;
use crate::ir::Comparison;
use crate::lowered::{
    Block, Compared, Expected, Function, Head, Instruction, Kind, Loop, Op, Operand, Repr, Source, Statement,
    Surroundings, walk_blocks_mut,
};
use crate::types::{Interval, Kinds};

/// A loop that copies each key.
struct Copying {
    /// Where in the block the call of `keys` is.
    start: usize,
    source: Operand,
    target: Operand,
    cost: i64,
}

pub(super) fn run(function: &mut Function, _: Surroundings<'_>) {
    let uses = function.use_counts();
    function.rewrite(|body, function| {
        walk_blocks_mut(body, &mut |block| {
            for statement in std::mem::take(block) {
                let found =
                    if let Kind::Loop(it) = &statement.kind { copying(it, block, &uses) } else { None };
                block.push(statement);
                found.into_iter().for_each(|found| convert(found, block, function));
            }
        })
    });
}

fn copying(repeated: &Loop, before: &[Statement], uses: &[usize]) -> Option<Copying> {
    let Head::Count { index, from, to, .. } = &repeated.head else { return None };
    let body: Vec<_> = repeated.body.iter().map(Statement::instruction).collect::<Option<_>>()?;
    let cost = body.iter().map(|it| if let Op::Spend(cost) = it.op { cost } else { 0 }).sum();
    let mut steps: Vec<_> = body.into_iter().filter(|instruction| !instruction.op.is_bookkeeping()).collect();
    // The body may test that the source is an object. That test can be ignored here, because `BecomeCopy` declines
    // anything else, and the original loop then runs and makes the test.
    let test = steps.extract_if(.., |it| it.op == Op::Expect(Expected::Holder(Repr::Object))).next();
    let ([item, read, write], [.., keys, length]) = (&steps[..], before) else { return None };
    let (keys, length, key) = (keys.instruction()?, length.instruction()?, item.result()?);
    let (list, [target, written_key, value]) = (keys.result()?, &write.operands[..]) else { return None };
    let is_copy = keys.op == Op::Builtin(Builtin::Keys)
        && uses[list.0] == 2
        && matches!(length.op, Op::Length(_))
        && length.operands[0].is(list)
        && from.source == Source::Constant(0)
        && length.result().is_some_and(|length| to.is(length) && uses[length.0] == 1)
        && matches!(item.op, Op::Item { .. })
        && item.operands[0].is(list)
        && item.operands[1].is(*index)
        && matches!(read.op, Op::LookUp { .. } | Op::Find | Op::Get)
        && test.is_none_or(|test| test.result().is_some_and(|tested| read.operands[0].is(tested)))
        && test.unwrap_or(read).operands[0].source == keys.operands[0].source
        && read.operands[1].is(key)
        && matches!(write.op, Op::SetName(_) | Op::Insert)
        && written_key.is(key)
        && value.is(read.result()?);
    is_copy.then(|| Copying {
        start: before.len() - 2,
        source: keys.operands[0].clone(),
        target: target.clone(),
        cost,
    })
}

fn convert(Copying { start, source, target, cost }: Copying, block: &mut Block, function: &mut Function) {
    let each_key = block.split_off(start);
    let line = each_key[0].line;
    let count = function.add_temporary(Repr::Number, Interval::new(-1.0, Interval::LENGTH.high).into());
    function[count].name = "count".into();
    let is_done = function.add_temporary(Repr::Boolean, Kinds::BOOLEAN.into());
    let (zero, count_use) = (Operand::constant(0), function.operand(count));
    let compare = Op::Compare(Comparison::GreaterOrEqual, Compared::Numbers);
    block.push(Instruction::new([count], Op::BecomeCopy, vec![target, source], line).at(line));
    block.push(Instruction::new([is_done], compare, vec![count_use.clone(), zero.clone()], line).at(line));
    let then = vec![Instruction::new([], Op::SpendEach(cost), vec![zero, count_use], line).at(line)];
    block.push(Statement {
        line,
        kind: Kind::If { result: None, test: function.operand(is_done), then, otherwise: each_key },
    });
}
