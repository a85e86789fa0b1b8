//! Chooses how objects are stored.
//!
//! A *class* is a group of sites whose objects are stored in the same way. If one read or write may get objects from
//! several sites, those sites join one class, so that the access finds its key in the same slot in all of them. Each
//! class gets the simplest layout that keeps everything the game can observe, such as the order of the keys.

pub(crate) mod by_value;
pub(crate) mod embed;
mod names;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use indexmap::IndexMap;
use rulec_runtime::private::{self as runtime, Layout, Slot, Str};

use crate::api::{Builtin, Method, Uses};
use crate::ir::Program;
use crate::typed::{Expression, Operation, TypedGame};
use crate::types::{Interval, Keys, Kinds, Origin, Set, Site, SiteId, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ClassId(pub usize);

pub(crate) struct Class {
    /// What the generated Rust calls it. Names may repeat.
    pub name: String,
    pub layout: Layout,
    /// The keys, in the order of their slots. A hash table has none.
    pub keys: Vec<Str>,
    slots: HashMap<Str, Slot>,
    /// If variables may hold these objects as structs, what each field may be.
    pub by_value: Option<Vec<Type>>,
    /// The fields whose objects are embedded behind their owner (see `embed.rs`), each with that object's class.
    pub embedded: BTreeMap<Str, ClassId>,
    /// Whether objects of this class are embedded in some field. If so, variables always hold them as structs.
    pub is_embedded: bool,
    pub sites: Vec<SiteId>,
}

impl Class {
    fn new(layout: Layout, keys: Vec<Str>, sites: Vec<SiteId>) -> Class {
        let (name, slots) = (String::new(), keys.iter().copied().zip(1..).collect());
        Class {
            name,
            layout,
            keys,
            slots,
            by_value: None,
            embedded: BTreeMap::new(),
            is_embedded: false,
            sites,
        }
    }

    /// The slot of a key. Slots are numbered from 1, as in the runtime.
    pub fn slot(&self, key: Str) -> Option<Slot> {
        self.slots.get(&key).copied()
    }

    /// Whether the class has a slot for each of its named keys.
    pub fn has_slots(&self) -> bool {
        matches!(self.layout, Layout::Record | Layout::Ordered)
    }

    pub fn slot_count(&self) -> usize {
        if let Layout::Indexed(count) = self.layout { count.into() } else { self.keys.len() }
    }
}

pub(crate) struct Classes {
    pub all: Vec<Class>,
    of_site: Vec<ClassId>,
}

impl Classes {
    /// The class of a site, which must be a site of objects and not of arrays.
    pub fn of_site(&self, site: SiteId) -> ClassId {
        self.of_site[site.0]
    }

    /// The class of all the objects among these values, if they have one.
    pub fn of(&self, ty: &Type) -> Option<ClassId> {
        let class = self.of_site(ty.objects.iter().next()?);
        ty.objects.iter().all(|site| self.of_site(site) == class).then_some(class)
    }

    /// If this field holds an embedded part, gives the part's class and its distance in words from the owner.
    pub fn part(&self, owner: ClassId, key: Str) -> Option<(ClassId, usize)> {
        let (size, parts) = (|class: ClassId| 1 + self[class].keys.len(), &self[owner].embedded);
        Some((
            *parts.get(&key)?,
            size(owner) + parts.range(..key).map(|(_, &part)| size(part)).sum::<usize>(),
        ))
    }

    /// Merges the classes that are stored alike, and names them. `likeness` gives the representation in which a
    /// struct would hold a field of some type. Two by-value classes merge only if it agrees for every field.
    pub fn finish<Likeness: Ord>(
        &mut self,
        game: &TypedGame,
        program: &Program,
        likeness: impl Fn(&Type) -> Likeness,
    ) {
        self.merge_alike(likeness);
        names::choose(game, program, self);
    }

    /// Merges the classes that are stored in the same way. Copies of a function that differ only in their sites then
    /// give the same Rust, which is printed once.
    fn merge_alike<Likeness: Ord>(&mut self, likeness: impl Fn(&Type) -> Likeness) {
        let mut merged: Vec<Class> = Vec::new();
        let mut known = BTreeMap::new();
        let mut renumbered = Vec::new();
        for class in std::mem::take(&mut self.all) {
            let fields =
                class.by_value.as_ref().map(|fields| fields.iter().map(&likeness).collect::<Vec<_>>());
            let storage =
                (class.layout, class.keys.clone(), fields, class.embedded.clone(), class.is_embedded);
            let id = *known.entry(storage).or_insert(ClassId(merged.len()));
            renumbered.push(id);
            class.sites.iter().for_each(|site| self.of_site[site.0] = id);
            match merged.get_mut(id.0) {
                Some(first) => first.sites.extend(class.sites),
                None => merged.push(class),
            }
        }
        for inner in merged.iter_mut().flat_map(|class| class.embedded.values_mut()) {
            *inner = renumbered[inner.0];
        }
        self.all = merged;
    }
}

impl std::ops::Index<ClassId> for Classes {
    type Output = Class;

    fn index(&self, id: ClassId) -> &Class {
        &self.all[id.0]
    }
}

pub(crate) fn lay_out(game: &TypedGame) -> Classes {
    let mut survey = Survey {
        game,
        parents: (0..game.sites.len()).collect(),
        ordered: BTreeSet::new(),
        spawned_from: BTreeSet::new(),
        copies: Vec::new(),
    };
    game.walk(&mut |expression| survey.note(expression));
    for (targets, sources) in std::mem::take(&mut survey.copies) {
        let is_blank = |site| game.site(site).fields.values().all(|field| field.may_be_absent);
        if sources.iter().all(|site| survey.ordered.contains(&site)) && targets.iter().all(is_blank) {
            survey.unite(&targets.join(&sources));
        }
    }
    let object_sites = || (0..game.sites.len()).map(SiteId).filter(|&site| !game.site(site).is_array);
    survey.unite(&object_sites().filter(|&site| game.site(site).is_entity()).collect());

    let mut members: IndexMap<usize, Vec<SiteId>> = IndexMap::new();
    for site in object_sites() {
        members.entry(survey.root(site.0)).or_default().push(site);
    }
    // An entity takes its keys, and their order, from the object that it is spawned from. So if the game can observe
    // the order in an entity, those objects must keep their order too.
    if members[&survey.root(game.host.entity.0)].iter().any(|site| survey.ordered.contains(site)) {
        survey.ordered.append(&mut survey.spawned_from);
    }
    let class_of_root: HashMap<_, _> =
        members.keys().zip(0..).map(|(&root, index)| (root, ClassId(index))).collect();
    let of_site = (0..game.sites.len())
        .map(|site| class_of_root.get(&survey.root(site)).copied().unwrap_or(ClassId(0)))
        .collect();
    Classes { all: members.into_values().map(|sites| survey.class(sites)).collect(), of_site }
}

/// The most slots of an indexed object that is made at run time. Every slot has to be cleared whenever one is made.
const MAX_MADE_SLOTS: f64 = 128.0;
/// The most slots that the top-level objects of one site may have together, unless each has at most `FEW_SLOTS`.
const MAX_STATIC_SLOTS: f64 = 8192.0;
const FEW_SLOTS: f64 = 16.0;

/// How many slots these objects need, if their keys are all small integers.
fn index_count<'site>(sites: impl Iterator<Item = &'site Site> + Clone, is_ordered: bool) -> Option<Slot> {
    let indexes = sites.clone().fold(Interval::EMPTY, |all, site| all.join(site.indexes.ty.numbers));
    let count = indexes.high + 1.0;
    let fits = |site: &Site| {
        let is_small = match site.origin {
            Origin::TopLevel => count <= FEW_SLOTS || count * site.population as f64 <= MAX_STATIC_SLOTS,
            _ => count <= MAX_MADE_SLOTS,
        };
        // An empty slot holds missing, so it looks the same as a key whose value is missing. That rules out slots if
        // the game can tell the two apart.
        let is_exact = !is_ordered || !site.numbered.ty.has(Kinds::MISSING);
        is_small && is_exact && site.fields.is_empty() && site.unknown.ty.is_never()
    };
    (!indexes.is_empty() && indexes.low >= 0.0 && sites.into_iter().all(fits)).then_some(count as Slot)
}

/// What the game does with its objects.
struct Survey<'game> {
    game: &'game TypedGame,
    /// A union-find forest over the sites.
    parents: Vec<usize>,
    /// The sites that must record which keys each object has, and in what order. The game lists their keys, or uses
    /// `has` on a key that may hold missing.
    ordered: BTreeSet<SiteId>,
    /// The sites of the objects from which entities are spawned.
    spawned_from: BTreeSet<SiteId>,
    /// For each write like `target[key] = source[key]`, the sites of the target and those of the source.
    copies: Vec<(Set<SiteId>, Set<SiteId>)>,
}

impl Survey<'_> {
    fn note(&mut self, expression: &Expression) {
        let operand =
            |index: usize| expression.operands.get(index).map_or(Kinds::MISSING.into(), |it| it.ty.clone());
        for (argument, _) in expression.uses().filter(|(_, uses)| uses.contains(Uses::LISTS_KEYS)) {
            self.ordered.extend(argument.ty.objects.iter());
        }
        // The pass `clone` can copy an object whole only into one of the same class, so copies are noted in order to
        // unite their two sides.
        if let (Operation::Set, [target, key, value]) = (&expression.operation, &expression.operands[..])
            && let Some(source) =
                value.read_under(key).filter(|_| key.ty.is_string() && key.ty.as_string().is_none())
        {
            self.copies.push((target.ty.objects.clone(), source.ty.objects.clone()));
        }
        match expression.operation {
            Operation::Get | Operation::Set | Operation::SetInPlace => self.unite(&operand(0).objects),
            Operation::Builtin(Builtin::Has) => {
                let (sites, keys): (_, Keys) = (operand(0).objects, self.game.texts.keys(&operand(1)));
                self.unite(&sites);
                self.ordered.extend(
                    sites
                        .iter()
                        .filter(|&site| self.game.site(site).present(&keys).value.has(Kinds::MISSING)),
                );
            }
            Operation::Method(Method::Api(method)) if method.spawns() => {
                self.spawned_from.extend(operand(1).objects.iter())
            }
            _ => {}
        }
    }

    fn unite(&mut self, sites: &Set<SiteId>) {
        for pair in sites.as_slice().windows(2) {
            let (first, second) = (self.root(pair[0].0), self.root(pair[1].0));
            self.parents[first.max(second)] = first.min(second);
        }
    }

    fn root(&mut self, mut site: usize) -> usize {
        while self.parents[site] != site {
            self.parents[site] = self.parents[self.parents[site]];
            site = self.parents[site];
        }
        site
    }

    fn class(&self, sites: Vec<SiteId>) -> Class {
        let all = || sites.iter().map(|&site| self.game.site(site));
        let keys: indexmap::IndexSet<Str> = all().flat_map(|site| site.fields.keys().copied()).collect();
        let is_ordered = sites.iter().any(|site| self.ordered.contains(site));
        if let Some(count) = index_count(all(), is_ordered) {
            return Class::new(Layout::Indexed(count), Vec::new(), sites);
        }
        // Every object of a record class has a slot for every key of the class. A very large class is worth that
        // memory only if some site uses at least half of the keys.
        let is_dense = all().any(|site| 2 * site.fields.len() >= keys.len());
        let most =
            if is_dense && !is_ordered { runtime::Class::MAX_KEYS } else { runtime::Class::MAX_ORDERED_KEYS };
        if keys.len() > most || all().any(|site| site.has_open_keys()) {
            return Class::new(Layout::Table, Vec::new(), sites);
        }
        let layout = if is_ordered { Layout::Ordered } else { Layout::Record };
        Class::new(layout, keys.into_iter().collect(), sites)
    }
}
