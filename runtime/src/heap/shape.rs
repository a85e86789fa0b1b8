//! Quick ways to make and search the objects that the runtime itself creates, such as inputs and entities. The
//! runtime knows their keys, but the compiler chooses their class, so the slots differ from game to game.

use super::header::{Header, ORDERED, TABLE};
use super::{Heap, Key};
use crate::fault::{Line, Result};
use crate::schema::{ClassId, Layout, NO_SLOT, Schema, Slot, slot_in};
use crate::value::{Arr, Obj, Operand, Str, Value};

/// Where a class keeps some of its keys, looked up once for the whole game.
#[derive(Debug)]
pub(crate) struct Shape<const N: usize> {
    class: ClassId,
    keys: [Str; N],
    /// The slot of each key, or `NO_SLOT` if the class is a hash table.
    slots: [Slot; N],
    /// The header of a new object, if the class is an unordered record.
    plain_header: Option<i64>,
}

impl<const N: usize> Shape<N> {
    pub fn new(class: ClassId, keys: [Str; N], schema: &Schema) -> Shape<N> {
        let layout = schema.class(class);
        let is_table = layout.layout == Layout::Table;
        let slots = keys.map(|key| if is_table { NO_SLOT } else { slot_in(&layout.slots, key.value()) });
        let is_plain = layout.layout == Layout::Record && !slots.contains(&NO_SLOT);
        let plain_header = is_plain.then(|| Header::of_record(0, class.0, layout.keys.len(), 0).0);
        Shape { class, keys, slots, plain_header }
    }

    #[inline(always)]
    pub fn make(&self, values: [Value; N], line: Line, heap: &mut Heap) -> Result<Obj> {
        let Some(header) = self.plain_header.map(Header) else {
            return self.make_in_order(values, line, heap);
        };
        let object = if header.slot_count() == N {
            let at = heap.allocate(1 + N as u32, line)?;
            heap.words.set(at, 0, header.0);
            Obj(at)
        } else {
            Obj::blank_record(header, line, heap)?
        };
        for (slot, value) in self.slots.into_iter().zip(values) {
            heap.words.set(object.0, slot.into(), value.word());
        }
        Ok(object)
    }

    #[inline(never)]
    fn make_in_order(&self, values: [Value; N], line: Line, heap: &mut Heap) -> Result<Obj> {
        let fields: [_; N] = std::array::from_fn(|index| (self.keys[index], values[index]));
        Obj::with_fields(self.class, &fields, line, heap)
    }

    /// The value of the `index`th key in an object that `make` made.
    #[inline(always)]
    pub fn get(&self, object: Obj, index: usize, heap: &Heap) -> Value {
        match self.slots[index] {
            NO_SLOT => object.read(Key::named(self.keys[index]), heap),
            slot => object.slot(slot, heap),
        }
    }

    /// Overwrites the `index`th key in an object that `make` made.
    #[inline(always)]
    pub fn set(&self, object: Obj, index: usize, value: Value, line: Line, heap: &mut Heap) -> Result<()> {
        match self.slots[index] {
            NO_SLOT => return object.write(Key::named(self.keys[index]), value, line, heap),
            slot => heap.words.set(object.0, slot.into(), value.word()),
        }
        Ok(())
    }

    /// The place of the first of `objects` whose `index`th key holds `wanted`.
    #[inline]
    pub fn position(&self, objects: &[Obj], index: usize, wanted: Value, heap: &Heap) -> Option<usize> {
        match self.slots[index] {
            NO_SLOT => objects.iter().position(|&object| self.get(object, index, heap) == wanted),
            slot => objects.iter().position(|object| object.slot(slot, heap) == wanted),
        }
    }

    /// A new array of the `objects` whose `index`th key holds `wanted`.
    #[inline]
    pub fn select(
        &self,
        objects: &[Obj],
        index: usize,
        wanted: Value,
        line: Line,
        heap: &mut Heap,
    ) -> Result<Arr> {
        match self.slots[index] {
            NO_SLOT => {
                let chosen = objects.iter().filter(|&&object| self.get(object, index, heap) == wanted);
                let chosen: Vec<_> = chosen.map(|object| object.value()).collect();
                Arr::from_values(chosen.into_iter(), line, heap)
            }
            slot => Arr::of_those(objects, slot, wanted, line, heap),
        }
    }
}

impl Arr {
    /// Makes an array of the `objects` whose `slot` holds `wanted`. It allocates room for all of them, so that the
    /// loop needs no branch that could be mispredicted, and then gives back the unused room.
    #[inline(always)]
    fn of_those(objects: &[Obj], slot: Slot, wanted: Value, line: Line, heap: &mut Heap) -> Result<Arr> {
        let most = heap.array_length(objects.len() as i64, line)?;
        let at = heap.allocate(2 + most, line)?;
        let ((older, items), mut length) = (heap.words.split_before(at + 2, most), 0);
        for &object in objects {
            items[length as usize] = object.value().word();
            length += u32::from(older[object.0 as usize + usize::from(slot)] == wanted.word());
        }
        heap.words.truncate(at);
        Arr::reserve(length, length, line, heap)
    }
}

impl Obj {
    /// Writes every entry of `source` into this object, whose class has a place for each.
    #[inline]
    pub(crate) fn assign(self, source: Obj, line: Line, heap: &mut Heap) -> Result<()> {
        let (from, to) = (heap.header(source.0), heap.header(self.0));
        if from.has(TABLE) || to.has(TABLE | ORDERED) {
            return self.assign_in_order(source, line, heap);
        }
        let keys = &heap.schema.class(from.class()).keys;
        let slots = &heap.schema.class(to.class()).slots;
        for (offset, key) in (1..).zip(keys) {
            let word = heap.words.get(source.0, offset);
            if word != Value::MISSING.word() {
                let slot = slots[key.0 as usize];
                assert!(slot != NO_SLOT, "the compiler gives a record a slot for every key written");
                heap.words.set(self.0, slot.into(), word);
            }
        }
        Ok(())
    }

    fn assign_in_order(self, source: Obj, line: Line, heap: &mut Heap) -> Result<()> {
        for place in 0..source.entry_count(heap) {
            if let Some((key, value)) = source.entry(place, heap) {
                self.write(key, value, line, heap)?;
            }
        }
        Ok(())
    }
}
