//! Turns `for (let i = a; i < b; i++)` into a loop over a range, which the later passes know more about.

use crate::ir::{Arithmetic, Comparison, LocalId, Operator};
use crate::typed::{Expression, Head, Loop, Operation, Statement, walk_block};
use crate::types::{Interval, Type};

pub(super) fn convert(block: &mut Vec<Statement>, locals: &[Type]) {
    let mut rest = std::collections::VecDeque::from(std::mem::take(block));
    while let Some(mut statement) = rest.pop_front() {
        statement.parts_mut().1.into_iter().for_each(|inner| convert(inner, locals));
        if let Statement::Loop(repeated) = &mut statement
            && let Some(&Statement::Let(counter, _)) = block.last()
            && locals[counter.0].is_number()
            && locals[counter.0].numbers.is_small()
            && counts(repeated, counter)
            && !any_expression(rest.make_contiguous(), |it| {
                it.as_local() == Some(counter) || it.operation == Operation::Assign(counter)
            })
            && let Some(Statement::Let(_, from)) = block.pop()
            && let Head::While { test, .. } = &mut repeated.head
            && let Some(test) = test.take()
        {
            let arguments = vec![from, limit(test)];
            repeated.head = Head::Range { item: counter, arguments, line: repeated.line, is_call: false };
        }
        block.push(statement);
    }
}

/// Whether the loop steps the counter by 1 up to a bound, and its body changes neither.
fn counts(repeated: &Loop, counter: LocalId) -> bool {
    use Comparison::{Less, LessOrEqual};
    let Head::While { test: Some(test), update: Some(update) } = &repeated.head else { return false };
    let (Operation::Binary(Operator::Compare(Less | LessOrEqual)), [tested, bound]) =
        (&test.operation, &test.operands[..])
    else {
        return false;
    };
    let is_step = |sum: &Expression| {
        matches!(sum.operation, Operation::Binary(Operator::Plus | Operator::Arithmetic(Arithmetic::Add)))
            && sum.operands[0].as_local() == Some(counter)
            && sum.operands[1].is_inert()
            && sum.operands[1].ty == Interval::point(1.0).into()
    };
    let disturbs = |it: &Expression| matches!(it.operation, Operation::Assign(local) if test.mentions(local));
    tested.as_local() == Some(counter)
        && update.operation == Operation::Assign(counter)
        && is_step(&update.operands[0])
        && bound.is_inert()
        && bound.ty.is_number()
        && bound.ty.numbers.is_small()
        && !bound.mentions(counter)
        && !any_expression(&repeated.body, disturbs)
}

fn any_expression(block: &[Statement], test: impl Fn(&Expression) -> bool) -> bool {
    let mut is_found = false;
    walk_block(block, &mut |expression| is_found |= test(expression));
    is_found
}

/// The first number that fails the test.
fn limit(mut test: Expression) -> Expression {
    let (line, bound) = (test.line, test.operands.remove(1));
    if test.operation == Operation::Binary(Operator::Compare(Comparison::Less)) {
        return bound;
    }
    let one = Expression {
        line,
        ty: Interval::point(1.0).into(),
        operation: Operation::Literal,
        operands: Vec::new(),
    };
    let ty = bound.ty.numbers.arithmetic(Arithmetic::Add, one.ty.numbers).into();
    Expression { line, ty, operation: Operation::Binary(Operator::Plus), operands: vec![bound, one] }
}
