//! What every match of one game shares: its string literals and the layouts of its objects.

use crate::names;
use crate::string_table::StringTable;
use crate::value::{Str, Value};

/// How the objects of a class are stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// A slot for each key. An absent key holds missing, and the order of keys is not kept.
    Record,
    /// A record that also lists its present keys, for `keys` and `has`.
    Ordered,
    /// A slot for each integer from 0 to below this count. There are no other keys.
    Indexed(Slot),
    /// A hash table, for all other keys.
    Table,
}

/// An index into a game's classes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ClassId(pub u32);

/// A class, as generated code declares it.
#[derive(Debug, Clone, Copy)]
pub struct Class<'keys> {
    pub layout: Layout,
    pub keys: &'keys [Str],
}

impl Class<'_> {
    pub const MAX_KEYS: usize = 20_000;
    /// An ordered record lists its slots in a byte each.
    pub const MAX_ORDERED_KEYS: usize = 250;
}

/// The place of a key in a record.
pub type Slot = u16;

/// A key and where a class of records keeps it.
#[derive(Debug, Clone, Copy)]
pub struct Field {
    /// Slots count from 1, because the header is word 0.
    pub slot: Slot,
    pub key: Str,
}

/// In a slot table: the class has no such key.
pub(crate) const NO_SLOT: Slot = 0;
/// In a slot table: computing this key is an error.
pub(crate) const FORBIDDEN_SLOT: Slot = Slot::MAX;

/// How long the slot table for these keys must be.
pub const fn slot_table_length(keys: &[Str]) -> usize {
    let mut highest = names::PROTOTYPE.0;
    let mut index = 0;
    while index < keys.len() {
        if keys[index].0 > highest {
            highest = keys[index].0;
        }
        index += 1;
    }
    highest as usize + 1
}

/// Maps the id of a string, a boolean, `null` or missing to the slot that it names.
pub const fn slot_table<const LENGTH: usize>(keys: &[Str]) -> [Slot; LENGTH] {
    let mut table = [NO_SLOT; LENGTH];
    fill_slot_table(keys, &mut table);
    table
}

const fn fill_slot_table(keys: &[Str], table: &mut [Slot]) {
    let mut index = 0;
    while index < keys.len() {
        table[keys[index].0 as usize] = index as Slot + 1;
        index += 1;
    }
    index = 0;
    while index < names::OF_SIMPLE_VALUES.len() {
        table[index] = table[names::OF_SIMPLE_VALUES[index].0 as usize];
        index += 1;
    }
    index = 0;
    while index < names::FORBIDDEN.len() {
        table[names::FORBIDDEN[index].0 as usize] = FORBIDDEN_SLOT;
        index += 1;
    }
}

#[inline(always)]
pub(crate) fn slot_in(table: &[Slot], key: Value) -> Slot {
    // On a 32-bit machine, a plain cast would let the low half of a number pass for a string's id.
    let index = usize::try_from(key.word().wrapping_sub(Value::TRUE.word()) as u64);
    index.ok().and_then(|index| table.get(index)).copied().unwrap_or(NO_SLOT)
}

#[derive(Debug)]
pub(crate) struct ClassLayout {
    pub layout: Layout,
    pub keys: Box<[Str]>,
    pub slots: Box<[Slot]>,
}

#[derive(Debug)]
pub struct Schema {
    pub(crate) literals: StringTable,
    classes: Vec<ClassLayout>,
}

impl Schema {
    /// Makes a schema. The `literals` get the ids that follow the runtime's own names, and no text may appear twice
    /// among the two.
    pub fn new(literals: &[&str], classes: &[Class<'_>]) -> Schema {
        let lay_out = |class: &Class<'_>| {
            let mut slots = vec![NO_SLOT; slot_table_length(class.keys)];
            fill_slot_table(class.keys, &mut slots);
            ClassLayout { layout: class.layout, keys: class.keys.into(), slots: slots.into() }
        };
        Schema {
            literals: StringTable::of(names::TEXTS.iter().chain(literals).copied()),
            classes: classes.iter().map(lay_out).collect(),
        }
    }

    #[inline]
    pub(crate) fn class(&self, id: ClassId) -> &ClassLayout {
        &self.classes[id.0 as usize]
    }
}

/// The classes of the objects that the runtime makes. Each may have any layout, and more keys than these.
/// Generated code relies on the kinds of value given here, and on every number being within ±2^53.
#[derive(Debug, Clone, Copy)]
pub struct HostClasses {
    /// The first `g.state`: `{}`.
    pub state: ClassId,
    /// The first `m.memo`: `{}`.
    pub memo: ClassId,
    /// `g.cpu`: `{ player1, player2 }`, each `null` or from 0 to 2^32 − 1.
    pub cpu: ClassId,
    /// The argument of `tick`: `{ player1, player2 }`.
    pub inputs: ClassId,
    /// Stands for a result of `bot` that is not an object: `{}`.
    pub no_input: ClassId,
    /// `{ w, h, dp, touches, keys }`. `dp` may be absent.
    pub person: ClassId,
    /// `{ id, x, y, sx, sy, ray, pressed, released }`.
    pub touch: ClassId,
    /// `{ ox, oy, oz, dx, dy, dz }`.
    pub ray: ClassId,
    /// `{ code, pressed, released }`.
    pub key: ClassId,
    /// `{ pick }`.
    pub pick: ClassId,
    /// Every entity, bodies too. It has a place for each key of whatever is spawned.
    pub entity: ClassId,
    /// `{ entity, point, normal, distance }`.
    pub hit: ClassId,
    /// A hit's `point` and `normal`: `{ x, y, z }`.
    pub point: ClassId,
    /// `{ a, b }`.
    pub contact: ClassId,
}
