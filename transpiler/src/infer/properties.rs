//! Infers reads and writes of properties.

use rulec_runtime::private::names;

use super::sites::fill;
use super::walker::Walker;
use crate::ir;
use crate::types::{Interval, Keys, Kinds, Site, SiteId, Type};

/// Where in an array a write may land.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Landing {
    Anywhere,
    /// The write replaces an item, or adds one directly after the last.
    WithoutGap,
    OnItem,
}

/// What some arrays may hold, and how long they may be.
#[derive(Default)]
pub(super) struct Contents {
    pub items: Type,
    pub length: Interval,
}

impl Walker<'_, '_> {
    pub fn get(&mut self, target: &Type, key: &Type) -> Type {
        let keys = self.inference.texts.keys(key);
        if keys.is_empty() {
            return Type::default();
        }
        let mut value = self.api_property(target, key);
        let is_length = key.as_string() == Some(names::LENGTH);
        let is_sure = !keys.may_be_number() && keys.names.iter().all(|&name| target.sure_keys.contains(name));
        for site in target.objects.iter() {
            let site = self.read(site);
            value.add(&if is_sure { site.present(&keys).value } else { site.read(&keys) });
        }
        for site in target.arrays.iter() {
            let site = self.read(site);
            if keys.may_be_number() {
                value.add(&site.numbered.ty);
            }
            if keys.may_be(names::LENGTH) {
                value.add(&site.length().into());
            }
            value.kinds.insert(if is_length || site.covers(key) { Kinds::empty() } else { Kinds::MISSING });
        }
        if target.has_strings() && keys.may_be(names::LENGTH) {
            value.add(&Interval::LENGTH.into());
        }
        if target.has_strings() && !is_length || target.has_numbers() || target.has(Kinds::BOOLEAN) {
            value.kinds.insert(Kinds::MISSING);
        }
        value
    }

    /// Infers `target[key] = value`. Gives the type of the value, or never if the write always fails.
    pub fn set(&mut self, target: &Type, key: &Type, value: &Type, landing: Landing) -> Type {
        let keys = self.inference.texts.keys(key);
        if keys.is_empty() || !target.has_references() {
            return Type::default();
        }
        if target.has(Kinds::G) {
            let kept = if target.is_only(Kinds::G) { Type::default() } else { self.read_state() };
            self.replace_state(kept.join(&value.stored()));
        }
        for site in target.objects.iter() {
            self.write_to(site, |site| site.write(&keys, value, false));
        }
        for site in target.arrays.iter() {
            if landing == Landing::OnItem {
                self.change_array(site, value, Interval::EMPTY);
            } else {
                self.set_item(site, key, &keys, value, landing);
            }
        }
        value.clone()
    }

    /// Infers `target[key] = source[key]` name by name, so that a copy's `hp` is not mixed with its `name`.
    pub fn copy_key(&mut self, target: &Type, key: &Type, source: &Type, value: &Type) -> Type {
        let keys = self.inference.texts.keys(key);
        if keys.may_be_number() || keys.is_empty() {
            return self.set(target, key, value, Landing::Anywhere);
        }
        for name in keys.names {
            let field = self.get(source, &name.into());
            self.set(target, &name.into(), &field, Landing::Anywhere);
        }
        value.clone()
    }

    fn set_item(&mut self, site: SiteId, key: &Type, keys: &Keys, value: &Type, landing: Landing) {
        if keys.may_be(names::LENGTH) {
            self.shrink_array(site);
        }
        if keys.may_be_number() {
            let highest = if key.has_strings() { f64::INFINITY } else { key.numbers.high };
            let shortest = self.read(site).length().low;
            let gaps = if highest > shortest && landing == Landing::Anywhere {
                Kinds::MISSING
            } else {
                Kinds::empty()
            };
            self.change_array(site, &value.with(gaps), Interval::new(shortest, highest + 1.0));
        }
    }

    /// Applies a write to a site, unless the site is read-only, since the write then fails. A lenient inference
    /// applies it even so, to see the rest of the game as its author meant it.
    fn write_to(&mut self, site: SiteId, change: impl FnOnce(&mut Site) -> bool) {
        let is_lenient = self.is_lenient();
        self.update(site, |site| (is_lenient || !site.is_read_only()) && change(site));
    }

    pub fn shrink_array(&mut self, site: SiteId) {
        self.change_array(site, &Type::default(), Interval::point(0.0));
        self.write_to(site, |site| !std::mem::replace(&mut site.may_shrink, true));
    }

    /// Records that the site's arrays may hold these items and have these lengths, unless they are read-only.
    pub fn change_array(&mut self, site: SiteId, items: &Type, length: Interval) {
        self.write_to(site, |site| fill(site, items, length));
    }

    pub fn array_site(&mut self, expression: &ir::Expression, items: &Type, length: Interval) -> SiteId {
        let site = self.site_for(expression, Site { is_array: true, ..Site::default() });
        self.change_array(site, items, length);
        site
    }

    /// The items and the lengths of the arrays among these values.
    pub fn contents(&mut self, arrays: &Type) -> Contents {
        arrays.arrays.iter().fold(Contents::default(), |Contents { items, length }, site| {
            let site = self.read(site);
            Contents { items: site.numbered.ty.join(&items), length: site.length().join(length) }
        })
    }
}
