//! Arrays that change at both ends follow a `VecDeque`, and allocate in step with what is added.

use std::collections::VecDeque;
use std::sync::Arc;

use rulec_runtime::private::*;

use crate::dice::Dice;

fn new_heap() -> Heap {
    Heap::new(Arc::new(Schema::new(&[], &[])), &[])
}

#[test]
fn neighbouring_arrays_follow_their_models() -> Result<()> {
    for seed in 0..20 {
        let (mut dice, mut heap) = (Dice::new(seed), new_heap());
        let mut arrays = [Arr::of([], Capacity(0), 1, &mut heap)?, Arr::of([], Capacity(0), 1, &mut heap)?];
        let mut models = [VecDeque::new(), VecDeque::new()];
        for _ in 0..100 {
            let mix = [dice.below(7), dice.below(7), dice.below(7)];
            for _ in 0..dice.below(200) {
                // Each item is an array that holds a number, so the collector has to find it.
                let (side, number) = (dice.below(2), dice.below(1 << 20) as i64);
                let (array, model) = (arrays[side], &mut models[side]);
                let item = Arr::of([number.value()], Capacity(1), 1, &mut heap)?.value();
                match dice.pick(&mix) {
                    0 | 1 => {
                        model.push_front(number.value());
                        assert_eq!(array.unshift(&[item], 1, &mut heap)?, model.len() as i64);
                    }
                    2 => {
                        let first = Arr::of([Value::NULL], Capacity(1), 1, &mut heap)?.value();
                        model.push_front(number.value());
                        model.push_front(Value::NULL);
                        array.unshift(&[first, item], 1, &mut heap)?;
                    }
                    3 => {
                        model.push_back(number.value());
                        array.push(item, 1, &mut heap)?;
                    }
                    4 | 5 => assert_eq!(array.shift(&mut heap).is_array(), model.pop_front().is_some()),
                    _ => assert_eq!(array.pop(&mut heap).is_array(), model.pop_back().is_some()),
                }
            }
            if dice.below(3) == 0 {
                heap.collect(|collector| arrays.iter_mut().for_each(|array| collector.keep_array(array)));
            }
            for (array, model) in arrays.iter().zip(&models) {
                let numbers = array.values(&heap).map(|item| item.as_array().item(0, &heap));
                assert!(numbers.eq(model.iter().copied()), "seed {seed}");
            }
        }
    }
    Ok(())
}

/// An operation that moved all the items would show in where the last one is, or in the memory used.
#[test]
fn unshifting_among_other_changes_seldom_moves_the_items() -> Result<()> {
    const TURNS: usize = 20_000;
    const MARK: Value = Value::TRUE;
    for pattern in ["u", "up", "uo", "uus", "usp", "uupo"] {
        let mut heap = new_heap();
        let mut array = Arr::from_values([0.value(); 1000].into_iter(), 1, &mut heap)?;
        let (mut allocated, mut moves) = (0, 0);
        for turn in 0..TURNS {
            let is_watched = turn % 100 == 0;
            let place_of_mark = |heap: &Heap| heap.words().iter().rposition(|&word| word == MARK.word());
            if is_watched {
                array.put(500, MARK, &mut heap);
            }
            let (before, place) = (heap.used_bytes(), is_watched.then(|| place_of_mark(&heap)));
            for operation in pattern.chars() {
                match operation {
                    'u' => drop(array.unshift(&[0.value()], 1, &mut heap)?),
                    'p' => drop(array.push(0, 1, &mut heap)?),
                    's' => drop(array.shift(&mut heap)),
                    _ => drop(array.pop(&mut heap)),
                }
            }
            allocated += heap.used_bytes() - before;
            if is_watched {
                moves += usize::from(place != Some(place_of_mark(&heap)));
                (495..505).for_each(|index| array.put(index, 0, &mut heap));
            }
            if heap.wants_collection() {
                heap.collect(|collector| collector.keep_array(&mut array));
            }
        }
        assert!(allocated < 200 * TURNS && moves < 20, "{pattern}: {allocated} bytes, {moves} moves");
    }
    Ok(())
}
