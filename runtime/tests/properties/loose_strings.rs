//! Loose strings have the texts that interned ones would, and adding to one costs only what is added.

use std::sync::Arc;

use rulec_runtime::private::names::*;
use rulec_runtime::private::*;
use rulec_runtime::{ErrorKind, Match, Settings};

use crate::dice::Dice;
use crate::handmade::*;

const ROOTS: usize = 5;

fn new_heap() -> Heap {
    Heap::new(Arc::new(Schema::new(&["literal"], &[])), &[])
}

/// A primitive value, and how it prints.
fn small_part(dice: &mut Dice, heap: &mut Heap) -> Result<(Value, String)> {
    let value = match dice.below(6) {
        0 => dice.pick(&[Value::TRUE, Value::NULL, Value::MISSING]),
        1 | 2 => (dice.below(30) as i64).value(),
        _ => {
            let stem = dice.pick(&["", "", "literal", "勝", "🎲", "\0", "\u{ffff}", "7"]);
            heap.intern(&stem.repeat(dice.pick(&[1, 1, 1, 50])), 1)?.value()
        }
    };
    let mut text = String::new();
    heap.print(value, &mut text);
    Ok((value, text))
}

fn join_at_random(roots: &mut [(Value, String)], dice: &mut Dice, heap: &mut Heap) -> Result<()> {
    let source = dice.below(ROOTS);
    let (own, other) = (roots[source].clone(), roots[dice.below(ROOTS)].clone());
    let (first, second, none) =
        (small_part(dice, heap)?, small_part(dice, heap)?, (EMPTY.value(), String::new()));
    let parts = match dice.below(if own.1.len() > 3000 { 1 } else { 24 }) {
        0 => [none, first, second],
        1 => [own, first, other],
        2..6 => [first, own, second],
        6..14 => [first, own, none],
        _ => [own, first, second],
    };
    let text: String = parts.iter().map(|(_, text)| text.as_str()).collect();
    let [a, b, c] = parts.map(|(value, _)| value);
    let joined = match dice.below(12) {
        0 => plus_loosely(plus_loosely(plus_loosely(EMPTY, a, 1, heap)?, b, 1, heap)?, c, 1, heap)?,
        1 => join_loosely([EMPTY.value(), a, b, c, EMPTY.value()], 1, heap)?.value(),
        _ => join_loosely([a, b, c], 1, heap)?.value(),
    };
    if dice.below(4) == 0 {
        assert_eq!(join([a, b, c], 1, heap)?, heap.intern(&text, 1)?);
    }
    roots[if dice.below(6) == 0 { dice.below(ROOTS) } else { source }] = (joined, text);
    Ok(())
}

fn check(roots: &[(Value, String)], heap: &mut Heap) -> Result<()> {
    for (value, text) in roots {
        assert_eq!(heap.text(value.as_string()), text);
        assert_eq!(get(*value, LENGTH, 1, heap)?, (text.encode_utf16().count() as i64).value());
        assert_eq!(value.is_truthy(), !text.is_empty());
        assert_eq!(join([*value], 1, heap)?, heap.intern(text, 1)?);
        let is_less = text.encode_utf16().lt(roots[0].1.encode_utf16());
        assert_eq!(compare(Comparison::Less, *value, roots[0].0, 1, heap)?, is_less);
    }
    Ok(())
}

#[test]
fn joins_follow_the_model_through_collections_and_snapshots() -> Result<()> {
    for seed in 0..20 {
        let (mut dice, mut heap, mut spare_heap) = (Dice::new(seed), new_heap(), new_heap());
        let mut roots = vec![(EMPTY.value(), String::new()); ROOTS];
        let (mut snapshot, mut saved) = (HeapSnapshot::default(), roots.clone());
        for _ in 0..150 {
            for _ in 0..dice.below(40) {
                join_at_random(&mut roots, &mut dice, &mut heap)?;
            }
            match dice.below(8) {
                0..5 => {
                    heap.collect(|collector| roots.iter_mut().for_each(|(value, _)| collector.keep(value)))
                }
                5 | 6 => {
                    heap.save(&mut snapshot);
                    saved.clone_from(&roots);
                }
                _ => {
                    std::mem::swap(&mut heap, &mut spare_heap);
                    heap.restore(&snapshot.clone());
                    roots.clone_from(&saved);
                }
            }
            check(&roots, &mut heap)?;
        }
    }
    Ok(())
}

#[test]
fn numbers_and_other_values_are_as_they_are_without_loose_strings() -> Result<()> {
    let heap = &mut new_heap();
    let digits = join_loosely([EMPTY.value(), 12.value(), 3.value()], 1, heap)?;
    assert_ne!(digits, heap.intern("123", 1)?);
    assert_eq!(arithmetic(Arithmetic::Multiply, digits, 2, 1, heap)?, 246);
    assert_eq!(plus_loosely(Value::TRUE, 2, 1, heap)?, 3.value());
    let array = Arr::of([], Capacity(0), 1, heap)?;
    assert!(plus_loosely(digits, array, 1, heap).is_err());
    Ok(())
}

#[test]
fn adding_to_either_end_in_one_call_copies_only_what_is_added() -> Result<()> {
    const TURNS: i64 = 50_000;
    let heap = &mut new_heap();
    (heap.guards.memory, heap.guards.bulk_items) = (8 << 20, 4 * TURNS as u64);
    let mut texts = [EMPTY.value(); 4];
    for digit in (0..TURNS).map(|turn| (turn % 10).value()) {
        texts = [
            plus_loosely(texts[0], digit, 1, heap)?,
            plus_loosely(texts[1], digit, 1, heap)?,
            plus_loosely(digit, texts[2], 1, heap)?,
            join_loosely([digit, texts[3], X.value()], 1, heap)?.value(),
        ];
    }
    assert_eq!(texts.map(|text| text.as_string().length(heap)), [TURNS, TURNS, TURNS, 2 * TURNS]);
    Ok(())
}

#[test]
fn logs_that_grow_in_every_frame_are_seldom_copied() -> Result<()> {
    let heap = &mut new_heap();
    (heap.guards.memory, heap.guards.bulk_items) = (4 << 20, 1 << 20);
    let mut logs = [EMPTY.value(); 2];
    for frame in 0..32_000 {
        let line = join_loosely([PLAYER1.value(), frame.value()], 1, heap)?;
        logs = [plus_loosely(logs[0], line, 1, heap)?, plus_loosely(line, logs[1], 1, heap)?];
        if heap.wants_collection() {
            heap.collect(|collector| logs.iter_mut().for_each(|log| collector.keep(log)));
        }
    }
    Ok(())
}

#[test]
fn a_collection_frees_what_was_added_to_a_string_that_is_kept() -> Result<()> {
    let heap = &mut new_heap();
    let [long, longer] = [200, 100_000].map(|length| heap.intern(&"x".repeat(length), 1));
    let mut kept = plus_loosely(long?, 1, 1, heap)?;
    plus_loosely(kept, longer?, 1, heap)?;
    heap.collect(|collector| collector.keep(&mut kept));
    assert!(heap.used_bytes() < 1000, "{} bytes", heap.used_bytes());
    Ok(())
}

#[test]
fn the_limits_on_length_and_on_memory_hold() {
    let longest_within = |memory| {
        let heap = &mut new_heap();
        heap.guards.memory = memory;
        let mut text = X.value();
        loop {
            match plus_loosely(text, text, 1, heap) {
                Ok(doubled) => text = doubled,
                Err(stop) => {
                    assert_eq!(heap.take_error(stop).kind, ErrorKind::Memory);
                    assert!(heap.used_bytes() <= memory);
                    return text.as_string().length(heap);
                }
            }
        }
    };
    assert_eq!([1 << 30, 1 << 20].map(longest_within), [MAX_LENGTH, 1 << 19]);
}

#[test]
fn a_match_is_the_same_with_loose_strings_as_without() {
    fn tick<const IS_LOOSE: bool>(_: Obj, _: &mut Budget, cx: &mut Context) -> Result<()> {
        let (state, number) = (g::state(cx), g::random(100.value(), 2, cx)?.value());
        for (key, earlier) in [(A, get(state, A, 2, cx)?), (B, X.value())] {
            let parts = [earlier, Y.value(), number];
            let text = if IS_LOOSE { join_loosely(parts, 2, cx)? } else { join(parts, 2, cx)? };
            set(state, key, text, 2, cx)?;
        }
        g::effect(A.value(), state, 2, cx)
    }
    let start =
        |tick| Match::new(game(compiled(Layout::Record, |_, _| Ok(()), tick)), &Settings::new(1, CPUS));
    let [mut loose, mut plain] = [tick::<true> as Tick, tick::<false>].map(|tick| start(tick).unwrap());
    for frame in 1..600 {
        assert_eq!((loose.play_until(frame), plain.play_until(frame)), (None, None));
        assert_eq!(
            (loose.checksum(), loose.state(), loose.effects()),
            (plain.checksum(), plain.state(), plain.effects())
        );
        assert_eq!(loose.difference(&plain), None);
    }
}

#[test]
fn a_loose_join_at_start_up_reaches_the_match() {
    const TEXT: Variable = Variable(Arr(0), 0);
    let define: Setup = |_, cx| {
        TEXT.define(join_loosely([X.value(), 7.value()], 1, cx)?, cx);
        Ok(())
    };
    let start_up = StartUp {
        parameters: &[],
        variables: 1,
        meta: None,
        prepaid: 0,
        define: Entry { line: 1, call: define },
    };
    let plain = compiled(Layout::Record, state!(|cx| TEXT.get(cx)), |_, _, _| Ok(()));
    let play =
        Match::new(game(Compiled { start_up: Some(start_up), ..plain }), &Settings::new(1, CPUS)).unwrap();
    assert_eq!(play.state().as_str(), r#""x7""#);
}
