//! Reading and writing `o.k` and `o[k]`.

use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::{Access, Heap, Held, Image, Items, Key, MAX_LENGTH};
use crate::schema::{FORBIDDEN_SLOT, Field, NO_SLOT, Slot, slot_in};
use crate::value::{Arr, Obj, Operand, Str, Unpacked, Value};
use crate::{names, number};

/// Reads any key of any value.
#[inline(always)]
pub fn get(target: impl Operand, key: impl Operand, line: Line, heap: &mut impl Access) -> Result<Value> {
    if target.value().is_array() && key.is_number() {
        return Ok(target.value().as_array().get(key.value().as_number(), heap));
    }
    get_slowly(target.value(), key.value(), line, heap.heap_mut())
}

fn get_slowly(target: Value, key: Value, line: Line, heap: &mut Heap) -> Result<Value> {
    if target.is_nullish() || target.unpack() == Unpacked::Api {
        return Err(no_property(target, key, line, heap));
    }
    let key = heap.key(key, line)?;
    let is_length = key == Key::named(names::LENGTH);
    Ok(match target.unpack() {
        Unpacked::Object(object) => object.read(key, heap),
        Unpacked::Array(array) if is_length => array.length(heap).value(),
        Unpacked::Array(array) => array.get(key.value().word(), heap),
        Unpacked::String(string) if is_length => string.length(heap).value(),
        Unpacked::String(_) if is_index(key, heap) => {
            return Err(heap.wrong_kind(target, "is a string, which cannot be indexed", line));
        }
        _ => Value::MISSING,
    })
}

/// Writes any key of any value, if the game may.
pub fn set(
    target: impl Operand,
    key: impl Operand,
    value: impl Operand,
    line: Line,
    heap: &mut Heap,
) -> Result<()> {
    set_slowly(target.value(), key.value(), value.value(), line, heap)
}

fn set_slowly(target: Value, key: Value, value: Value, line: Line, heap: &mut Heap) -> Result<()> {
    if !target.is_reference() {
        return Err(no_property(target, key, line, heap));
    }
    let key = heap.key(key, line)?;
    if target.is_object() {
        return target.as_object().writable(key, line, heap)?.write(key, value, line, heap);
    }
    let array = target.as_array().writable(line, heap)?;
    if key != Key::named(names::LENGTH) {
        return array.set_outside(key.value(), value, line, heap);
    }
    if !(0..=array.length(heap)).contains(&value.word()) {
        let complaint =
            format!("cannot be the length of an array of {}, which can only shrink", array.length(heap));
        return Err(heap.wrong_kind(value, &complaint, line));
    }
    array.resize(value.as_number(), line, heap)
}

fn is_index(key: Key, heap: &Heap) -> bool {
    match key.value().unpack() {
        Unpacked::String(string) => number::is_index(heap.text(string)),
        _ => key.value().word() >= 0,
    }
}

#[cold]
fn no_property(target: Value, key: Value, line: Line, heap: &mut Heap) -> Stop {
    let message = format!("cannot use the property {} of {}", heap.describe(key), heap.describe(target));
    let stop = heap.fail(ErrorKind::Type, line, message);
    heap.failed_key = key;
    stop
}

// Each of these returns the value as one kind, and fails if it is another. Generated code calls them where using any
// other kind would be an error anyway.
impl Value {
    #[inline(always)]
    pub fn object(self, key: impl Operand, line: Line, heap: &mut Heap) -> Result<Obj> {
        if self.is_object() { Ok(self.as_object()) } else { Err(no_property(self, key.value(), line, heap)) }
    }

    #[inline(always)]
    pub fn array(self, key: impl Operand, line: Line, heap: &mut Heap) -> Result<Arr> {
        if self.is_array() { Ok(self.as_array()) } else { Err(no_property(self, key.value(), line, heap)) }
    }

    #[inline(always)]
    pub fn string(self, key: impl Operand, line: Line, heap: &mut Heap) -> Result<Str> {
        if self.is_string() { Ok(self.as_string()) } else { Err(no_property(self, key.value(), line, heap)) }
    }

    /// The subject of `for-of`.
    #[inline(always)]
    pub fn iterable(self, line: Line, heap: &mut Heap) -> Result<Arr> {
        if self.is_array() {
            Ok(self.as_array())
        } else {
            Err(heap.wrong_kind(self, "is not an array to loop over", line))
        }
    }
}

impl Value {
    /// Reads an item of a value that must be an array, and fails otherwise. The index is known to be a number, or
    /// a key that no array has.
    #[inline(always)]
    pub fn index<T: Held>(self, index: impl Operand, line: Line, heap: &mut impl Access) -> Result<Value> {
        Ok(self.array(index, line, heap.heap_mut())?.read::<T>(index, heap))
    }

    /// Reads a field of any value, given that every object that it may be has the field's class.
    #[inline(always)]
    pub fn field(self, field: Field, line: Line, heap: &mut impl Access) -> Result<Value> {
        if self.is_object() {
            Ok(self.as_object().get(field, heap))
        } else {
            get_slowly(self, field.key.value(), line, heap.heap_mut())
        }
    }
}

impl Items {
    /// Reads an item of `array`, whose items `self` must be. It fails if `array` is not an array.
    #[inline(always)]
    pub fn index<T: Held>(
        self,
        array: Value,
        index: impl Operand,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Value> {
        if self.contains(index.value().word()) {
            return Ok(self.item_as::<T>(index.value().word(), heap));
        }
        std::hint::cold_path();
        array.array(index, line, heap.heap_mut()).map(|_| Value::MISSING)
    }
}

impl Image {
    #[inline(always)]
    pub fn index<T: Held>(
        self,
        array: Value,
        index: impl Operand,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Value> {
        Ok(self.read::<T>(array.array(index, line, heap.heap_mut())?, index, heap))
    }
}

impl Arr {
    /// Writes an item of an array that the game may write. The key must be a number, or else a value that is an
    /// error as an array's key.
    #[inline(always)]
    pub fn set(
        self,
        key: impl Operand,
        value: impl Operand,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<()> {
        let (items, index) = (self.items(heap), key.value().word());
        if items.contains(index) {
            items.put(index, value, heap);
            return Ok(());
        }
        if index == items.length() {
            return self.push(value, line, heap).map(drop);
        }
        self.set_outside(key.value(), value.value(), line, heap.heap_mut())
    }

    #[cold]
    fn set_outside(self, key: Value, value: Value, line: Line, heap: &mut Heap) -> Result<()> {
        let index = key.word();
        if index == self.length(heap) {
            return self.push(value, line, heap).map(drop);
        }
        if !(0..MAX_LENGTH).contains(&index) {
            let is_too_far = is_index(heap.key(key, line)?, heap);
            return Err(match is_too_far {
                true => heap.array_too_long(line),
                false => heap.wrong_kind(key, "is not an index at which an array can be written", line),
            });
        }
        self.resize(self.length(heap).max(index + 1), line, heap)?;
        self.items(heap).put(index, value, heap);
        Ok(())
    }
}

impl Obj {
    /// Reads a computed key of a record, whose class has this slot table.
    #[inline(always)]
    pub fn look_up(
        self,
        key: impl Operand,
        slots: &[Slot],
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Value> {
        match slot_in(slots, key.value()) {
            NO_SLOT if key.value().is_simple() || key.is_number() && key.excess() == 0 => Ok(Value::MISSING),
            NO_SLOT | FORBIDDEN_SLOT => {
                std::hint::cold_path();
                get_slowly(self.value(), key.value(), line, heap.heap_mut())
            }
            slot => Ok(self.slot(slot, heap)),
        }
    }

    /// Like `look_up`, for a key that is known to be a string, a boolean, `null` or missing, and not forbidden.
    #[inline(always)]
    pub fn look_up_name(self, key: impl Operand, slots: &[Slot], heap: &impl Access) -> Value {
        match slots.get(key.value().payload() as usize) {
            None | Some(&NO_SLOT) => Value::MISSING,
            Some(&slot) => self.slot(slot, heap),
        }
    }

    /// The built-in `has`, for the same keys as `look_up_name` takes.
    #[inline(always)]
    pub fn has_name(self, key: impl Operand, slots: &[Slot], heap: &impl Access) -> bool {
        slots
            .get(key.value().payload() as usize)
            .is_some_and(|&slot| slot != NO_SLOT && self.has_slot(slot, heap))
    }

    /// Writes a computed key that the class is known to have, into a record that the game may write.
    #[inline(always)]
    pub fn set_name(self, key: impl Operand, value: impl Operand, slots: &[Slot], heap: &mut impl Access) {
        self.set_slot(slots[key.value().payload() as usize], value.value(), heap);
    }

    /// Reads a computed key of a table.
    #[inline(always)]
    pub fn find(self, key: impl Operand, line: Line, heap: &mut impl Access) -> Result<Value> {
        match self.find_entry(key.value(), heap) {
            Some(value) => Ok(value),
            None if key.excess() == 0 => Ok(Value::MISSING),
            None => self.find_converted(key.value(), line, heap.heap_mut()),
        }
    }

    /// Like `find`, for a key that is written in the source, as in `table.name`. It is not inlined, because code
    /// that uses such keys tends to be long and is seldom in a loop.
    #[inline(never)]
    pub fn find_key(self, key: Key, heap: &Heap) -> Value {
        self.find_entry(key.value(), heap).unwrap_or(Value::MISSING)
    }

    /// Writes a key that is written in the source, into a table that the game may write.
    #[inline(never)]
    pub fn insert_key(self, key: Key, value: Value, line: Line, heap: &mut Heap) -> Result<()> {
        self.set_entry(key, value, line, heap)
    }

    /// Like `find`, but first tries the entry at `place`. In a loop over `keys(table)`, that is usually the right
    /// one.
    #[inline(always)]
    pub fn find_at(self, place: i64, key: impl Operand, line: Line, heap: &mut impl Access) -> Result<Value> {
        match self.entry_at(place, key.value(), heap) {
            Some(value) => Ok(value),
            None => self.find(key, line, heap),
        }
    }

    /// The slow path of `find`: converts the key to its canonical form, such as `"1"` to 1, and looks again.
    fn find_converted(self, value: Value, line: Line, heap: &mut Heap) -> Result<Value> {
        let key = heap.key(value, line)?;
        Ok(if key.value() == value { Value::MISSING } else { self.read(key, heap) })
    }

    /// Writes a computed key of a table that the game may write.
    #[inline]
    pub fn insert(
        self,
        key: impl Operand,
        value: impl Operand,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<()> {
        let key = heap.heap_mut().key(key.value(), line)?;
        self.set_entry(key, value.value(), line, heap)
    }
}
