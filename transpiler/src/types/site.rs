//! Sites: the arrays or objects that are made in one place, and what they may ever hold.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rulec_runtime::private::Str;

use super::{Interval, Keys, Kinds, Strings, Type};

/// How many times a bound may move freely before it is widened.
const FREE_GROWTHS: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SiteId(pub usize);

/// A type that only grows. Its bounds are widened after a few changes, so it stops growing in the end.
#[derive(Debug, Clone, Default)]
pub(crate) struct Cell {
    pub ty: Type,
    growths: u8,
}

impl Cell {
    /// Adds the values to the cell, and returns whether it changed.
    pub fn absorb(&mut self, value: &Type) -> bool {
        if value.is_inside(&self.ty) {
            return false;
        }
        let before = self.ty.numbers;
        self.ty.add(value);
        if self.ty.numbers != before && self.growths > FREE_GROWTHS {
            self.ty.numbers = self.ty.numbers.widened_from(before);
        } else if self.ty.numbers != before {
            self.growths += 1;
        }
        true
    }

    /// Like `absorb`, but never widens. Inference still ends only if the cell cannot feed itself, or if each cycle of
    /// the data flow through it also passes through a cell that does widen.
    pub fn absorb_exactly(&mut self, value: &Type) -> bool {
        let is_new = !value.is_inside(&self.ty);
        self.ty.add(value);
        is_new
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Ordinary,
    TopLevel,
    /// Made at start-up, and read-only afterwards.
    StartUp,
    /// Made by the runtime, and read-only.
    Frozen,
    Entity,
    Body,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Field {
    pub value: Cell,
    pub may_be_absent: bool,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Site {
    pub origin: Origin,
    pub is_array: bool,
    /// An array's items, or what an object holds under keys that read as numbers.
    pub numbered: Cell,
    /// The bounds of an object's keys that read as numbers.
    pub indexes: Cell,
    /// What top-level objects hold under each integer key. It is used only if all their numeric keys are integers.
    pub by_index: BTreeMap<i64, Field>,
    /// How many top-level objects the site stands for.
    pub population: usize,
    pub length: Cell,
    /// Whether an array can lose items.
    pub may_shrink: bool,
    pub fields: IndexMap<Str, Field>,
    /// What an object holds under keys that are not known when compiling. Such a key may equal any other, so every
    /// read includes these values.
    pub unknown: Cell,
}

/// What the objects of a site hold under some keys.
pub(crate) struct Present {
    /// The values of the keys that are there.
    pub value: Type,
    /// Whether an object may lack one of the keys, so that a read gives missing.
    pub may_be_absent: bool,
}

impl Site {
    pub fn is_read_only(&self) -> bool {
        matches!(self.origin, Origin::TopLevel | Origin::Frozen)
    }

    pub fn is_entity(&self) -> bool {
        matches!(self.origin, Origin::Entity | Origin::Body)
    }

    pub fn length(&self) -> Interval {
        self.length.ty.numbers.meet(Interval::LENGTH)
    }

    /// Whether every array has an item at each of these indexes.
    pub fn covers(&self, index: &Type) -> bool {
        index.is_number() && index.numbers.is_inside(Interval::new(0.0, self.length().low - 1.0))
    }

    /// What an object may hold under these keys, and whether one may be absent.
    pub fn present(&self, keys: &Keys) -> Present {
        let mut value = self.unknown.ty.clone();
        let mut may_be_absent = keys.may_be_number();
        if may_be_absent
            && !keys.unknown
            && self.origin == Origin::TopLevel
            && self.indexes.ty.numbers.is_safe()
        {
            let (found, mut sure) =
                (self.by_index.range(keys.numbers.low as i64..=keys.numbers.high as i64), 0.0);
            for (_, field) in found {
                value.add(&field.value.ty);
                sure += f64::from(!field.may_be_absent);
            }
            may_be_absent = !keys.numbers.is_safe() || sure <= keys.numbers.high - keys.numbers.low;
        } else if may_be_absent {
            value.add(&self.numbered.ty);
        }
        if keys.unknown {
            self.fields.values().for_each(|field| value.add(&field.value.ty));
        }
        for name in &keys.names {
            let field = self.fields.get(name);
            may_be_absent |= field.is_none_or(|field| field.may_be_absent);
            field.inspect(|field| value.add(&field.value.ty));
        }
        Present { value, may_be_absent }
    }

    pub fn read(&self, keys: &Keys) -> Type {
        match self.present(keys) {
            Present { value, may_be_absent: true } => value.with(Kinds::MISSING),
            Present { value, may_be_absent: false } => value,
        }
    }

    /// What an object from any of these sites may give for this name.
    pub fn field_of_any<'site>(sites: impl Iterator<Item = &'site Site>, name: Str) -> Type {
        sites.fold(Type::default(), |all, site| all.join(&site.read(&Keys::named(name))))
    }

    /// Records a write under these keys, and returns whether the site changed. `is_initial` means that the write is
    /// part of making the object. A key that is first written later may be absent.
    pub fn write(&mut self, keys: &Keys, value: &Type, is_initial: bool) -> bool {
        let value = value.stored();
        let mut changed = keys.unknown && self.unknown.absorb(&value);
        changed |= !keys.numbers.is_empty()
            && self.numbered.absorb(&value) | self.indexes.absorb(&keys.numbers.into());
        for &name in &keys.names {
            let blank = || Field { value: Cell::default(), may_be_absent: !is_initial };
            changed |= self.fields.entry(name).or_insert_with(blank).value.absorb(&value);
        }
        changed
    }

    /// The strings that the built-in `keys` may list for an object of this site.
    pub fn key_strings(&self) -> Strings {
        if self.is_array || self.has_open_keys() {
            return Strings::any();
        }
        Strings::known(self.fields.keys().copied().collect())
    }

    /// Whether an object may have keys besides its fields.
    pub fn has_open_keys(&self) -> bool {
        !self.numbered.ty.is_never() || !self.unknown.ty.is_never()
    }
}
