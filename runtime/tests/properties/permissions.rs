//! `controls` may write what its earlier calls made, and nothing that the rules made between them.

use std::sync::Arc;

use rulec_runtime::private::*;

use crate::dice::Dice;

fn new_heap() -> Heap {
    Heap::new(Arc::new(Schema::new(&[], &[Class { layout: Layout::Record, keys: &[names::X] }])), &[])
}

/// An array, a table, or a record with its part.
fn make(dice: &mut Dice, heap: &mut Heap) -> Result<Vec<Value>> {
    Ok(match dice.below(3) {
        0 => vec![Arr::of([], Capacity(0), 1, heap)?.value()],
        1 => vec![Obj::table(0, 1, heap)?.value()],
        _ => {
            let owner = Obj::owner([Value::NULL], Parts(1), ClassId(0), 1, heap)?;
            vec![owner.value(), Obj::record([Value::NULL], ClassId(0), 1, heap)?.value()]
        }
    })
}

/// Writing makes an array grow, which moves its items among those of other owners.
fn try_to_write(container: Value, heap: &mut Heap) -> bool {
    if container.is_array() {
        container.as_array().writable(1, heap).and_then(|array| array.push(0, 1, heap)).is_ok()
    } else {
        set(container, names::X, 0, 1, heap).is_ok()
    }
}

#[test]
fn ownership_lasts_through_collections_and_snapshots() -> Result<()> {
    for seed in 0..10 {
        let (mut dice, mut heap) = (Dice::new(seed), new_heap());
        // Each container, and whether `controls` made it.
        let mut made: Vec<(Value, bool)> = Vec::new();
        let (mut snapshot, mut saved) = (HeapSnapshot::default(), Vec::new());
        for _ in 0..200 {
            match dice.below(12) {
                0 => heap.collect(|collector| made.iter_mut().for_each(|(value, _)| collector.keep(value))),
                1 => {
                    heap.save(&mut snapshot);
                    saved.clone_from(&made);
                }
                2 => {
                    heap.restore(&snapshot.clone());
                    made.clone_from(&saved);
                }
                3 => {
                    heap.enter_view();
                    assert!(!made.iter().any(|&(value, _)| try_to_write(value, &mut heap)));
                }
                4..8 => {
                    heap.enter_rules();
                    made.extend(make(&mut dice, &mut heap)?.into_iter().map(|value| (value, false)));
                }
                _ => {
                    heap.enter_controls();
                    made.extend(make(&mut dice, &mut heap)?.into_iter().map(|value| (value, true)));
                    for &(value, is_owned) in &made {
                        assert_eq!(try_to_write(value, &mut heap), is_owned, "seed {seed}");
                    }
                    heap.keep_for_controls();
                }
            }
        }
    }
    Ok(())
}

/// A walk of the memo would leave its marks in the heap.
#[test]
fn ending_a_call_of_controls_visits_nothing() -> Result<()> {
    let mut heap = new_heap();
    let memo = Obj::table(0, 1, &mut heap)?;
    heap.give_to_controls(memo);
    heap.enter_controls();
    set(memo, names::X, Arr::of([], Capacity(0), 1, &mut heap)?, 1, &mut heap)?;
    let before = heap.words().to_vec();
    heap.keep_for_controls();
    assert_eq!(heap.words(), before);
    Ok(())
}
