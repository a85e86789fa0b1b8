//! Random writes, collections and snapshots leave a heap equal to a model of vectors and strings.

use std::collections::HashMap;
use std::sync::Arc;

use rulec_runtime::private::*;

use crate::dice::Dice;

const ROOTS: usize = 6;
const RECORD_KEYS: [Str; 10] = {
    use names::*;
    [X, Y, Z, A, B, W, H, DX, DY, DZ]
};
const LAYOUTS: [Layout; 3] = [Layout::Record, Layout::Ordered, Layout::Table];

#[derive(Debug, Clone, PartialEq)]
enum Item {
    Missing,
    Number(i64),
    Text(String),
    /// An index into `Model::containers`.
    Container(usize),
}

#[derive(Debug, Clone)]
enum Container {
    Array(Vec<Item>),
    Object(Layout, Vec<(String, Item)>),
}

#[derive(Clone)]
struct Model {
    containers: Vec<Container>,
    /// Each item beside its value in the heap.
    roots: Vec<(Item, Value)>,
}

struct Trial {
    dice: Dice,
    heap: Heap,
    model: Model,
}

fn new_heap() -> Heap {
    let class = |layout| Class { layout, keys: if layout == Layout::Table { &[] } else { &RECORD_KEYS } };
    Heap::new(Arc::new(Schema::new(&["literal"], &LAYOUTS.map(class))), &[])
}

impl Trial {
    fn text(&mut self) -> String {
        let stem =
            self.dice.pick(&["", "literal", "x", "勝", "🎲", "a rather long stem, to fill the table "]);
        if self.dice.below(4) == 0 { stem.into() } else { format!("{stem}{}", self.dice.below(500)) }
    }

    fn new_container(&mut self) -> Result<(Item, Value)> {
        let (container, value) = match self.dice.below(5) {
            class @ 0..3 => {
                let object = Obj::empty(ClassId(class as u32), 1, &mut self.heap)?;
                (Container::Object(LAYOUTS[class], Vec::new()), object.value())
            }
            _ => (
                Container::Array(Vec::new()),
                Arr::of([], Capacity(self.dice.below(3) as u32), 1, &mut self.heap)?.value(),
            ),
        };
        self.model.containers.push(container);
        Ok((Item::Container(self.model.containers.len() - 1), value))
    }

    fn item(&mut self) -> Result<(Item, Value)> {
        Ok(match self.dice.below(8) {
            0 => (Item::Missing, Value::MISSING),
            1 | 2 => {
                let number = self.dice.bits() as i64 >> 11;
                (Item::Number(number), number.value())
            }
            3..6 => {
                let text = self.text();
                (Item::Text(text.clone()), self.heap.intern(&text, 1)?.value())
            }
            6 => self.model.roots[self.dice.below(ROOTS)].clone(),
            _ => self.new_container()?,
        })
    }

    fn change_something(&mut self) -> Result<()> {
        let (Item::Container(index), target) = self.model.roots[self.dice.below(ROOTS)] else {
            unreachable!("roots are containers");
        };
        let (item, value) = self.item()?;
        if value.is_reference() && self.dice.below(8) == 0 {
            self.model.roots[self.dice.below(ROOTS)] = (item.clone(), value);
        }
        let any_key = self.text();
        let (heap, dice) = (&mut self.heap, &mut self.dice);
        match &mut self.model.containers[index] {
            Container::Array(items) => change_array(items, target.as_array(), (item, value), dice, heap),
            Container::Object(layout, entries) => {
                let key = if *layout == Layout::Table {
                    any_key
                } else {
                    heap.text(dice.pick(&RECORD_KEYS)).into()
                };
                set(target, heap.intern(&key, 1)?, value, 1, heap)?;
                match entries.iter_mut().find(|(known, _)| *known == key) {
                    Some(entry) => entry.1 = item,
                    None => entries.push((key, item)),
                }
                Ok(())
            }
        }
    }

    fn collect(&mut self) {
        let roots = &mut self.model.roots;
        self.heap.collect(|collector| roots.iter_mut().for_each(|(_, value)| collector.keep(value)));
    }

    /// Also checks that containers are shared exactly where the model shares them.
    fn check(&mut self) -> Result<()> {
        let heap = &mut self.heap;
        let (mut values, mut indexes) = (HashMap::new(), HashMap::new());
        let mut pending = self.model.roots.clone();
        while let Some((item, value)) = pending.pop() {
            match item {
                Item::Missing => assert_eq!(value, Value::MISSING),
                Item::Number(number) => assert_eq!(value, number.value()),
                Item::Text(text) => {
                    assert_eq!(heap.text(value.as_string()), text);
                    assert_eq!(value.as_string().length(heap), text.encode_utf16().count() as i64);
                    assert_eq!(heap.intern(&text, 1)?.value(), value, "{text:?} has two ids");
                }
                Item::Container(index) => {
                    assert_eq!(*indexes.entry(value).or_insert(index), index);
                    match values.insert(index, value) {
                        Some(earlier) => assert_eq!(earlier, value),
                        None => pending.extend(contents(&self.model.containers[index], value, heap)?),
                    }
                }
            }
        }
        Ok(())
    }
}

fn change_array(
    items: &mut Vec<Item>,
    array: Arr,
    new: (Item, Value),
    dice: &mut Dice,
    heap: &mut Heap,
) -> Result<()> {
    let (item, value) = new;
    match dice.below(12) {
        0 => assert_eq!(array.pop(heap).is_missing(), items.pop().is_none_or(|last| last == Item::Missing)),
        1 => {
            array.shift(heap);
            items.drain(..items.len().min(1));
        }
        2 => {
            array.reverse(1, heap)?;
            items.reverse();
        }
        3 => {
            items.truncate(items.len() - dice.below(items.len() / 4 + 1));
            set(array, names::LENGTH, items.len() as i64, 1, heap)?;
        }
        4 | 5 => {
            let index = dice.below(items.len() + 4);
            set(array, index as i64, value, 1, heap)?;
            items.resize(items.len().max(index + 1), Item::Missing);
            items[index] = item;
        }
        _ => {
            items.push(item);
            assert_eq!(array.push(value, 1, heap)?, items.len() as i64);
        }
    }
    Ok(())
}

fn contents(container: &Container, value: Value, heap: &mut Heap) -> Result<Vec<(Item, Value)>> {
    match container {
        Container::Array(items) => {
            assert_eq!(value.as_array().length(heap), items.len() as i64);
            Ok(items.iter().cloned().zip(value.as_array().values(heap)).collect())
        }
        Container::Object(layout, entries) => {
            if *layout != Layout::Record {
                let mut expected: Vec<_> = entries.iter().map(|(key, _)| key.as_str()).collect();
                expected.sort_by_key(|key| key.parse().unwrap_or(u32::MAX));
                let listed = keys(value, 1, heap)?;
                assert_eq!(
                    listed.values(heap).map(|key| heap.text(key.as_string())).collect::<Vec<_>>(),
                    expected
                );
            }
            let read =
                |(key, item): &(String, Item)| Ok((item.clone(), get(value, heap.intern(key, 1)?, 1, heap)?));
            entries.iter().map(read).collect()
        }
    }
}

fn try_seed(seed: u64) -> Result<()> {
    let model = Model { containers: Vec::new(), roots: Vec::new() };
    let mut trial = Trial { dice: Dice::new(seed), heap: new_heap(), model };
    for _ in 0..ROOTS {
        let root = trial.new_container()?;
        trial.model.roots.push(root);
    }
    let (mut snapshot, mut saved_model, mut spare_heap) =
        (HeapSnapshot::default(), trial.model.clone(), new_heap());
    trial.heap.save(&mut snapshot);
    for _ in 0..60 {
        for _ in 0..100 {
            trial.change_something()?;
        }
        match trial.dice.below(8) {
            0..4 => trial.collect(),
            4..7 => {
                trial.heap.save(&mut snapshot);
                saved_model = trial.model.clone();
            }
            _ => {
                std::mem::swap(&mut trial.heap, &mut spare_heap);
                trial.heap.restore(&snapshot);
                trial.model = saved_model.clone();
            }
        }
        trial.check()?;
    }
    Ok(())
}

#[test]
fn the_heap_follows_the_model() {
    for seed in 0..12 {
        assert!(try_seed(seed).is_ok(), "an operation failed with seed {seed}");
    }
}

#[test]
fn a_collection_keeps_a_chain_of_any_depth_and_drops_the_rest() -> Result<()> {
    const DEPTH: usize = 200_000;
    let mut heap = new_heap();
    let mut chain = Value::NULL;
    for _ in 0..DEPTH {
        chain = Arr::of([chain], Capacity(1), 1, &mut heap)?.value();
        Arr::of([chain], Capacity(1), 1, &mut heap)?;
    }
    let before = heap.used_bytes();
    heap.collect(|collector| collector.keep(&mut chain));
    assert_eq!(heap.used_bytes(), before / 2);
    let links =
        std::iter::successors(Some(chain), |link| link.is_array().then(|| link.as_array().item(0, &heap)));
    assert_eq!(links.count(), DEPTH + 1);
    Ok(())
}
