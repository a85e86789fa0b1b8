//! The checked copy of a game's code panics where a false claim would take the fast copy outside its container.
//!
//! CI runs these without debug assertions too, since with them the fast copy makes the same checks.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rulec_runtime::private::*;
use rulec_runtime::{Match, Settings};

use crate::handmade::{CPUS, compiled, game};

static IMAGE: [i64; 3] = [0, 1, 0];
const FAR: u32 = 4_000_000_000;
const FIELD: Field = Field { slot: 1, key: names::Z };

/// The message of the panic in a match whose checked `setup` is this.
fn panic_of(setup: Setup) -> String {
    let plain = compiled(Layout::Record, |_, _| Ok(()), |_, _, _| Ok(()));
    let checked_rules = Some(Rules { setup: Entry { line: 1, call: setup }, ..plain.rules });
    let (game, mut settings) = (game(Compiled { checked_rules, ..plain }), Settings::new(1, CPUS));
    let mut play = Match::new(game, &settings).expect("the fast copy has no fault");
    settings.checked_heap = true;
    let panic = catch_unwind(AssertUnwindSafe(|| play.restart(&settings))).expect_err("the fault is caught");
    panic.downcast_ref::<String>().cloned().or(panic.downcast_ref::<&str>().map(|&it| it.into())).unwrap()
}

macro_rules! assert_caught {
    ($($part:literal: |$cx:ident, $pair:ident| $fault:expr;)*) => {$({
        let message = panic_of(|budget, context| {
            enter(budget, context, |$cx: &mut Cx<true>| {
                let $pair = Arr::of([Value::NULL; 2], Capacity(8), 1, $cx)?;
                let _ = $fault;
                Ok(())
            })
        });
        assert!(message.contains($part), "{}: {message}", stringify!($fault));
    })*};
}

#[test]
fn a_position_outside_the_heap_is_caught() {
    assert_caught! {
        "outside its heap": |cx, _pair| Arr(FAR).length(cx);
        "outside its heap": |cx, _pair| Arr(FAR).push(1, 1, cx)?;
        "outside its heap": |cx, _pair| Obj(FAR).get(FIELD, cx);
        "outside its heap": |cx, _pair| Obj(FAR).find(1, 1, cx)?;
        "outside its heap": |cx, pair| pair.push_run(Arr(FAR), 0, 1, 1, cx)?;
        "outside its heap": |cx, _pair| get(Obj(FAR), names::X, 1, cx)?;
        "out of bounds": |cx, _pair| Image(&IMAGE).length(Arr(FAR), cx);
    }
}

#[test]
fn a_false_claim_is_caught_even_inside_the_heap() {
    assert_caught! {
        "contains(index)": |cx, pair| pair.item_as::<Value>(2, cx);
        "contains(index)": |cx, pair| pair.items(cx).item_as::<Value>(-1, cx);
        "contains(index)": |cx, pair| { pair.put(2, 0, cx); 0 };
        "contains(index)": |cx, _pair| Image(&IMAGE).item_as::<i64>(Arr(0), 1, cx);
        "is_number": |cx, pair| pair.read::<i64>(0, cx);
        "is_array": |cx, pair| pair.item(0, cx).to_array(cx);
        "is_object": |cx, pair| pair.value().to_object(cx);
        "has_field": |cx, pair| Obj(pair.0).get(FIELD, cx);
        "TABLE": |cx, pair| Obj(pair.0).find(1, 1, cx)?;
    }
}
