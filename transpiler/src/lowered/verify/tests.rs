//! Each test spoils a sound function in one way, and expects the verifier to say so.

use crate::back_end::translate;
use crate::lowered::{
    Block, Function, Instruction, ItemCheck, Kind, Op, Repr, verify, walk_blocks_mut, walk_instructions_mut,
};
use crate::options::Options;

/// What the verifier says of `tick` with this body once `spoil` has changed it. Only the `passes` run.
pub(crate) fn complaint(body: &str, passes: &[&str], spoil: impl FnOnce(&mut Function)) -> String {
    let source = format!(
        "function setup(g) {{}} function bot() {{}} function tick(g) {{ const s = g.state; {body} }}"
    );
    let others = Options::pass_names().filter(|name| *name != "intervals" && !passes.contains(name));
    let options =
        others.fold(Options::default().verify(), |options, name| options.without_pass(name).unwrap());
    let mut translated = translate("game.js", source.as_bytes(), &options).unwrap();
    let place = translated.functions.iter().position(|function| function.name == "tick").unwrap();
    spoil(&mut translated.functions[place]);
    verify(&translated.functions[place], translated.surroundings()).expect_err("the fault is caught")
}

fn place(block: &Block, test: impl Fn(&Instruction) -> bool) -> Option<usize> {
    block.iter().rposition(|statement| statement.instruction().is_some_and(&test))
}

/// Moves the last instruction that passes `moved` to just before the last that passes `overtaken`.
fn overtake(
    function: &mut Function,
    moved: impl Fn(&Instruction) -> bool,
    overtaken: impl Fn(&Instruction) -> bool,
) {
    walk_blocks_mut(&mut function.body, &mut |block| {
        if let (Some(from), Some(to)) = (place(block, &moved), place(block, &overtaken)) {
            block[to..=from].rotate_right(1);
        }
    });
}

fn change(function: &mut Function, mut edit: impl FnMut(&mut Instruction)) {
    walk_instructions_mut(&mut function.body, &mut edit);
}

/// `unit.bag` needs no test, because `unit.hp` has not failed. A literal that ran its values in the order of their
/// slots would read the field of something that may be missing.
#[test]
fn a_read_may_not_overtake_the_operand_that_vouches_for_it() {
    let body = "const unit = [{ hp: g.tick, bag: [g.tick] }][g.tick]; s.out = { b: unit.hp, a: unit.bag };";
    let is_second_read = |it: &Instruction| matches!(it.op, Op::Field(field, _) if field.slot == 2);
    let complaint =
        complaint(body, &[], |tick| overtake(tick, is_second_read, |it| matches!(it.op, Op::Expect(_))));
    assert!(
        complaint.starts_with("nothing before an operand shows its claim, in `")
            && complaint.contains("Field(bag"),
        "{complaint}"
    );
}

#[test]
fn a_read_may_not_leave_the_branch_that_bounds_its_index() {
    let body = "const row = [1, 2, 3], at = g.random(9); if (at < 3) s.out = row[at];";
    let complaint = complaint(body, &[], |tick| {
        let branch = tick.body.iter().position(|it| matches!(it.kind, Kind::If { .. })).unwrap();
        let then = tick.body[branch].blocks_mut().remove(0);
        let read = then.remove(place(then, |it| matches!(it.op, Op::Item { .. })).unwrap());
        tick.body.insert(branch, read);
    });
    assert!(complaint.starts_with("nothing before an operand shows its claim"), "{complaint}");
}

#[test]
fn a_use_may_not_come_before_its_definition() {
    let (is_sum, is_draw) = (
        |it: &Instruction| matches!(it.op, Op::Arithmetic(..)),
        |it: &Instruction| matches!(it.op, Op::ApiMethod(_)),
    );
    let complaint = complaint("s.out = g.random(9) + 1;", &[], |tick| overtake(tick, is_sum, is_draw));
    assert!(complaint.starts_with("a variable is used where it is not defined"), "{complaint}");
}

#[test]
fn representations_must_agree() {
    let spoil = |repr| {
        complaint("s.out = g.random(9) + 1;", &[], |tick| {
            change(tick, |it| {
                it.operands
                    .iter_mut()
                    .filter(|_| matches!(it.op, Op::Arithmetic(..)))
                    .for_each(|it| it.repr = repr)
            })
        })
    };
    assert!(spoil(Repr::Value).starts_with("an operand has another form than its operation takes"));
    assert!(
        spoil(Repr::Array).starts_with("an operand is taken in a form that its source does not convert to")
    );
}

#[test]
fn a_test_may_not_be_dropped_without_a_reason() {
    let body = "const row = [1, 2, 3]; s.out = row[g.random(4)]; s.big = g.tick * g.tick;";
    let without_index_test = complaint(body, &[], |tick| {
        change(tick, |it| {
            if let Op::Item { check, .. } = &mut it.op {
                *check = ItemCheck::None;
            }
        })
    });
    let without_range_test = complaint(body, &[], |tick| {
        change(tick, |it| {
            if let Op::Arithmetic(_, check) = &mut it.op {
                *check = crate::lowered::ArithmeticCheck::None;
            }
        })
    });
    for complaint in [without_index_test, without_range_test] {
        assert!(complaint.starts_with("nothing justifies an unchecked operation"), "{complaint}");
    }
}

#[test]
fn a_view_may_not_outlive_a_write_that_can_resize_its_array() {
    let body = "const row = range(0, 4 + g.random(9)); for (const i of range(0, 4)) row[i] = row[i + 4];";
    let complaint = complaint(body, &["slices"], |tick| {
        change(tick, |write| {
            if write.op == Op::PutItem {
                write.op = Op::SetItem;
                write.operands.truncate(3);
            }
        })
    });
    assert!(
        complaint.starts_with("an array may have been resized since its items were found"),
        "{complaint}"
    );
}
