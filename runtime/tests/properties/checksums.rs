//! A checksum sees all that a game can see, and nothing else.

use rulec_runtime::private::names::*;
use rulec_runtime::private::*;

use crate::handmade::*;

const ONE: Value = Value::from_word(1);
const TWO: Value = Value::from_word(2);

fn assert_same(first: Setup, second: Setup) {
    let first = after(Layout::Record, first);
    for layout in LAYOUTS {
        let second = after(layout, second);
        assert_eq!(first.difference(&second), None);
        assert_eq!(first.checksum(), second.checksum());
    }
}

fn assert_differs(first: Setup, second: Setup, expected: [&str; 3]) {
    for layout in LAYOUTS {
        let (first, second) = (after(Layout::Ordered, first), after(layout, second));
        let (found, mirrored) = (first.difference(&second).unwrap(), second.difference(&first).unwrap());
        assert_eq!([&found.path, &found.own, &found.other], expected);
        assert_eq!([&mirrored.path, &mirrored.other, &mirrored.own], expected);
        assert_ne!(first.checksum(), second.checksum());
    }
}

#[test]
fn the_order_of_keys_and_those_that_hold_missing_do_not_count() {
    assert_same(
        state!(|cx| object(&[(A, array([], cx)?), (B, object(&[(X, ONE), (Y, TWO)], cx)?)], cx)?),
        state!(|cx| {
            let inner = object(&[(Z, Value::MISSING), (Y, TWO), (X, ONE)], cx)?;
            object(&[(B, inner), (X, Value::MISSING), (A, array([], cx)?)], cx)?
        }),
    );
}

#[test]
fn a_string_counts_by_its_text() {
    assert_same(
        state!(|cx| cx.intern("made", 1)?.value()),
        state!(|cx| {
            cx.intern("earlier", 1)?;
            cx.intern("made", 1)?.value()
        }),
    );
}

#[test]
fn a_flat_object_may_be_copied() {
    assert_same(
        state!(|cx| array([object(&[(X, ONE)], cx)?; 2], cx)?),
        state!(|cx| array([object(&[(X, ONE)], cx)?, object(&[(X, ONE)], cx)?], cx)?),
    );
}

#[test]
fn any_other_sharing_counts() {
    assert_differs(
        state!(|cx| array([array([], cx)?; 2], cx)?),
        state!(|cx| array([array([], cx)?, array([], cx)?], cx)?),
        ["state[1]", "shared with an earlier place (container 1)", "an array of 0"],
    );
    assert_differs(
        state!(|cx| g::spawn(Value::MISSING, 1, cx)?.value()),
        state!(|cx| {
            g::spawn(Value::MISSING, 1, cx)?;
            object(&[(ID, cx.intern("e1", 1)?.value()), (OWNER, Value::NULL), (KIND, ENTITY.value())], cx)?
        }),
        ["state", "an entity", "an object"],
    );
}

#[test]
fn a_difference_is_named_down_to_the_field() {
    fn holding(fields: &[(Str, Value)], cx: &mut Context) -> Result<Value> {
        object(&[(A, array([Value::NULL, object(fields, cx)?], cx)?)], cx)
    }
    let base: Setup = state!(|cx| holding(&[(X, ONE), (Z, ONE)], cx)?);
    assert_differs(base, state!(|cx| holding(&[(X, ONE), (Z, TWO)], cx)?), ["state.a[1].z", "1", "2"]);
    assert_differs(base, state!(|cx| holding(&[(X, ONE)], cx)?), ["state.a[1].z", "1", "absent"]);
    assert_differs(base, state!(|cx| holding(&[(Y, ONE), (Z, ONE)], cx)?), ["state.a[1].x", "1", "absent"]);
    assert_differs(base, state!(|cx| object(&[(B, array([], cx)?)], cx)?), ["state.a", "an array", "absent"]);
    assert_differs(
        base,
        state!(|cx| holding(&[(X, ONE), (Z, array([], cx)?)], cx)?),
        ["state.a[1].z", "1", "an array of 0"],
    );
}

#[test]
fn all_that_is_outside_the_state_counts() {
    let setups: [Setup; 11] = [
        |_, _| Ok(()),
        |_, cx| g::random(Value::MISSING, 1, cx).map(drop),
        |_, cx| g::spawn(Value::MISSING, 1, cx).map(drop),
        |_, cx| g::destroy(g::spawn(Value::MISSING, 1, cx)?.value(), 1, cx),
        |_, cx| g::end_round(1, cx),
        |_, cx| g::draw_match(1, cx),
        |_, cx| g::deal(A.value(), ONE, ONE, 1, cx),
        |_, cx| g::deal(B.value(), ONE, ONE, 1, cx),
        |_, cx| g::deck(A.value(), ONE, 1, cx),
        |_, cx| g::deck(A.value(), ONE, 1, cx).and(g::show(A.value(), array([], cx)?, ALL.value(), 1, cx)),
        |_, cx| {
            g::deck(A.value(), ONE, 1, cx).and(g::show(A.value(), array([], cx)?, PLAYER1.value(), 1, cx))
        },
    ];
    let matches = setups.map(|setup| after(Layout::Record, setup));
    for (place, first) in matches.iter().enumerate() {
        for second in &matches[..place] {
            assert_ne!(first.checksum(), second.checksum(), "setup {place}");
            assert!(first.difference(second).is_some(), "setup {place}");
        }
    }
}

#[test]
fn depth_and_doubling_take_neither_stack_nor_time() {
    let monster: Setup = state!(|cx| array([doubled(1000, cx)?, nested(100_000, cx)?], cx)?);
    assert_same(monster, monster);
}
