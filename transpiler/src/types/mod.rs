//! What inference knows of a value: the set of values that it may be.

mod interval;
mod outcomes;
mod owners;
mod set;
mod site;
mod texts;

pub(crate) use interval::Interval;
pub(crate) use outcomes::{ByTruth, ordering};
use rulec_runtime::private::{Str, names};
pub(crate) use set::Set;
pub(crate) use site::{Cell, Origin, Present, Site, SiteId};
pub(crate) use texts::{Keys, Texts};

/// More strings than this are taken to be any string.
const MAX_KNOWN_STRINGS: usize = 96;

bitflags::bitflags! {
    /// The values that are each a kind of their own.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Kinds: u8 {
        const MISSING = 1;
        const NULL = 1 << 1;
        const FALSE = 1 << 2;
        const TRUE = 1 << 3;
        const G = 1 << 4;
        const M = 1 << 5;
        /// What an operation that always fails gives in a lenient inference. No other inference has it.
        const FAILED = 1 << 6;
        const NULLISH = Self::MISSING.bits() | Self::NULL.bits();
        const BOOLEAN = Self::FALSE.bits() | Self::TRUE.bits();
        const FALSY = Self::NULLISH.bits() | Self::FALSE.bits();
        const API = Self::G.bits() | Self::M.bits();
    }
}

impl Kinds {
    /// The string form of each kind that has one.
    pub const PRINTED: [(Kinds, Str); 4] = [
        (Kinds::MISSING, names::UNDEFINED),
        (Kinds::NULL, names::NULL),
        (Kinds::FALSE, names::FALSE),
        (Kinds::TRUE, names::TRUE),
    ];
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Strings {
    Known(Set<Str>),
    /// Any string. Those that the game makes at run time come from these concatenations.
    Any(Set<JoinId>),
}

/// Identifies a `+` in the source by its address. Addresses differ from run to run, but a `JoinId` is only used for
/// looking things up, so the output stays the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct JoinId(pub usize);

impl Default for Strings {
    fn default() -> Strings {
        Strings::Known(Set::default())
    }
}

impl Strings {
    pub fn known(set: Set<Str>) -> Strings {
        if set.as_slice().len() > MAX_KNOWN_STRINGS { Strings::any() } else { Strings::Known(set) }
    }

    /// Any string that no concatenation has made.
    pub fn any() -> Strings {
        Strings::Any(Set::default())
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Strings::Known(set) if set.is_empty())
    }

    fn without(&self, string: Str) -> Strings {
        match self {
            Strings::Known(set) => Strings::Known(set.filter(|other| other != string)),
            Strings::Any(_) => self.clone(),
        }
    }
}

/// A set of values. The default is the empty set, called *never*, which is the type of an expression that never gives
/// a value because it always stops the match.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Type {
    pub kinds: Kinds,
    pub numbers: Interval,
    pub strings: Strings,
    pub arrays: Set<SiteId>,
    pub objects: Set<SiteId>,
    /// Whether an object here may come straight from its literal, without having been stored in the heap. Holding it
    /// as a struct can then save its allocation.
    pub is_fresh: bool,
    /// The keys that every one of the objects surely has. No key is ever deleted, so this stays true wherever the
    /// value goes.
    pub sure_keys: Set<Str>,
}

impl From<Kinds> for Type {
    fn from(kinds: Kinds) -> Type {
        Type { kinds, ..Type::default() }
    }
}

impl From<Interval> for Type {
    fn from(numbers: Interval) -> Type {
        Type { numbers, ..Type::default() }
    }
}

impl From<Strings> for Type {
    fn from(strings: Strings) -> Type {
        Type { strings, ..Type::default() }
    }
}

impl From<Str> for Type {
    fn from(string: Str) -> Type {
        Strings::Known(Set::of(string)).into()
    }
}

impl Type {
    pub fn array(site: SiteId) -> Type {
        Type { arrays: Set::of(site), ..Type::default() }
    }

    pub fn object(site: SiteId) -> Type {
        Type::objects(Set::of(site))
    }

    pub fn objects(objects: Set<SiteId>) -> Type {
        Type { objects, ..Type::default() }
    }

    pub fn boolean(may_be_true: bool, may_be_false: bool) -> Type {
        let mut kinds = Kinds::empty();
        kinds.set(Kinds::TRUE, may_be_true);
        kinds.set(Kinds::FALSE, may_be_false);
        kinds.into()
    }

    pub fn has(&self, kinds: Kinds) -> bool {
        self.kinds.intersects(kinds)
    }

    pub fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub fn has_strings(&self) -> bool {
        !self.strings.is_empty()
    }

    pub fn has_references(&self) -> bool {
        !self.arrays.is_empty() || !self.objects.is_empty() || self.has(Kinds::API)
    }

    pub fn is_never(&self) -> bool {
        self.families() == 0
    }

    pub fn is_only(&self, kinds: Kinds) -> bool {
        self.families() == 1 && !self.kinds.is_empty() && kinds.contains(self.kinds)
    }

    pub fn is_number(&self) -> bool {
        self.families() == 1 && self.has_numbers()
    }

    /// Whether dividing by it can neither fail nor round the divisor.
    pub fn is_plain_divisor(&self) -> bool {
        self.is_number() && self.numbers.is_safe() && !self.numbers.contains(0.0)
    }

    pub fn is_string(&self) -> bool {
        self.families() == 1 && self.has_strings()
    }

    pub fn is_array(&self) -> bool {
        self.families() == 1 && !self.arrays.is_empty()
    }

    pub fn is_object(&self) -> bool {
        self.families() == 1 && !self.objects.is_empty()
    }

    fn families(&self) -> usize {
        let absent = [
            self.kinds.is_empty(),
            !self.has_numbers(),
            !self.has_strings(),
            self.arrays.is_empty(),
            self.objects.is_empty(),
        ];
        absent.iter().filter(|&&is_absent| !is_absent).count()
    }

    pub fn as_string(&self) -> Option<Str> {
        match &self.strings {
            Strings::Known(set) if self.is_string() && set.as_slice().len() == 1 => set.iter().next(),
            _ => None,
        }
    }

    /// Whether there is exactly one value of this type.
    pub fn is_single(&self) -> bool {
        self.is_only(self.kinds) && self.kinds.bits().count_ones() == 1
            || self.is_number() && self.numbers.as_point().is_some()
            || self.as_string().is_some()
    }

    pub fn is_inside(&self, other: &Type) -> bool {
        let has_strings = match (&self.strings, &other.strings) {
            (Strings::Any(ours), Strings::Any(theirs)) => ours.is_inside(theirs),
            (_, Strings::Any(_)) => true,
            (Strings::Any(_), _) => false,
            (Strings::Known(ours), Strings::Known(theirs)) => ours.is_inside(theirs),
        };
        has_strings
            && other.kinds.contains(self.kinds)
            && self.numbers.is_inside(other.numbers)
            && self.arrays.is_inside(&other.arrays)
            && self.objects.is_inside(&other.objects)
            && self.is_fresh <= other.is_fresh
            && (self.objects.is_empty() || other.sure_keys.is_inside(&self.sure_keys))
    }

    pub fn join(&self, other: &Type) -> Type {
        Type {
            kinds: self.kinds | other.kinds,
            numbers: self.numbers.join(other.numbers),
            strings: match (&self.strings, &other.strings) {
                (Strings::Known(ours), Strings::Known(theirs)) => Strings::known(ours.join(theirs)),
                (Strings::Any(ours), Strings::Any(theirs)) => Strings::Any(ours.join(theirs)),
                (any @ Strings::Any(_), _) | (_, any) => any.clone(),
            },
            arrays: self.arrays.join(&other.arrays),
            objects: self.objects.join(&other.objects),
            is_fresh: self.is_fresh || other.is_fresh,
            sure_keys: match (self.objects.is_empty(), other.objects.is_empty()) {
                (true, _) => other.sure_keys.clone(),
                (_, true) => self.sure_keys.clone(),
                _ => self.sure_keys.meet(&other.sure_keys),
            },
        }
    }

    pub fn add(&mut self, other: &Type) {
        *self = self.join(other);
    }

    /// The values of this type that may be `===` to one of `other`.
    pub fn meet(&self, other: &Type) -> Type {
        Type {
            kinds: self.kinds & other.kinds,
            numbers: self.numbers.meet(other.numbers),
            strings: match (&self.strings, &other.strings) {
                (Strings::Known(ours), Strings::Known(theirs)) => Strings::Known(ours.meet(theirs)),
                (Strings::Any(_), known @ Strings::Known(_)) | (known, Strings::Any(_)) => known.clone(),
            },
            arrays: self.arrays.meet(&other.arrays),
            objects: self.objects.meet(&other.objects),
            is_fresh: self.is_fresh,
            sure_keys: self.sure_keys.join(&other.sure_keys),
        }
    }

    /// The values of this type that may be `!==` to one of `other`.
    pub fn unequal_to(&self, other: &Type) -> Type {
        if !other.is_single() {
            return self.clone();
        }
        Type {
            numbers: other.numbers.as_point().map_or(self.numbers, |number| self.numbers.without(number)),
            strings: other
                .as_string()
                .map_or_else(|| self.strings.clone(), |string| self.strings.without(string)),
            ..self.without(other.kinds)
        }
    }

    pub fn with(&self, kinds: Kinds) -> Type {
        Type { kinds: self.kinds | kinds, ..self.clone() }
    }

    pub fn without(&self, kinds: Kinds) -> Type {
        Type { kinds: self.kinds - kinds, ..self.clone() }
    }

    pub fn with_sure_keys(&self, keys: &Set<Str>) -> Type {
        Type { sure_keys: self.sure_keys.join(keys), ..self.clone() }
    }

    pub fn without_objects(&self) -> Type {
        Type { objects: Set::default(), is_fresh: false, ..self.clone() }
    }

    pub fn truthy(&self) -> Type {
        Type {
            numbers: self.numbers.without(0.0),
            strings: self.strings.without(names::EMPTY),
            ..self.without(Kinds::FALSY)
        }
    }

    pub fn falsy(&self) -> Type {
        let kinds = Kinds::FALSY | Kinds::FAILED;
        let falsy = Type { kinds, numbers: Interval::point(0.0), ..names::EMPTY.into() };
        Type { is_fresh: false, ..self.meet(&falsy) }
    }

    /// The same values once they have been stored in the heap, where no object is fresh any more.
    pub fn stored(&self) -> Type {
        Type { is_fresh: false, ..self.clone() }
    }

    /// What the values convert to in arithmetic, where that is not an error.
    pub fn converted(&self) -> Interval {
        let mut numbers = if self.has_strings() { Interval::ALL } else { self.numbers };
        if self.has(Kinds::NULL | Kinds::FALSE) {
            numbers = numbers.join(Interval::point(0.0));
        }
        if self.has(Kinds::TRUE) {
            numbers = numbers.join(Interval::point(1.0));
        }
        numbers
    }
}
