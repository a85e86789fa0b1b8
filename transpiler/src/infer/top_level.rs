//! Gives sites to the top level's arrays and objects.
//!
//! The top level has already run, so these values are known exactly. They get their sites when inference first meets
//! a constant that leads to them. Containers share a site when the same path leads to them: in
//! `const MAP = [[1, 2], [3, 4]]`, `MAP` has one site and its rows share another. So a table has only a few sites
//! however many rows it has.
//!
//! "Top-level constants" in docs/architecture.md follows these values through the other stages.

use std::collections::{HashMap, VecDeque};

use rulec_runtime::private::{Class, Constant, Container, Str, number};

use super::inference::Inference;
use crate::types::{Interval, Kinds, Origin, Site, SiteId, Type};

/// Past this many keys an object is taken for a dictionary, whose values are all alike.
const MAX_DISTINCT_KEYS: usize = 16;
/// All the arrays of a constant that are nested deeper than this share one site, and so do all such objects.
const MAX_DEPTH: usize = 10;

/// How a container is reached: it is the constant itself, or an item or a field of a container from some site.
#[derive(PartialEq, Eq, Hash)]
enum Path {
    Root,
    Item(SiteId),
    Field(SiteId, Str),
    Deep,
}

#[derive(Default)]
struct Survey {
    sites: HashMap<(Path, bool), SiteId>,
    /// The containers whose contents have yet to be added to their sites. Each entry is the container's index, its
    /// site and its depth.
    pending: VecDeque<(usize, SiteId, usize)>,
    /// For each site and key, how many of the site's objects have the key. If some lack it, it may be absent.
    holders: HashMap<(SiteId, Str), usize>,
    index_holders: HashMap<(SiteId, i64), usize>,
}

impl Inference<'_> {
    /// Gives the type of a top-level value, and gives sites to the containers that it leads to.
    pub fn constant_type(&mut self, constant: &Constant) -> Type {
        let mut survey = Survey::default();
        let first_site = self.sites.all.len();
        let ty = self.reach(constant, Path::Root, 0, &mut survey);
        while let Some((container, site, depth)) = survey.pending.pop_front() {
            self.include(container, site, depth, &mut survey);
        }
        for (index, site) in self.sites.all.iter_mut().enumerate().skip(first_site) {
            for (&name, field) in &mut site.fields {
                field.may_be_absent = survey.holders[&(SiteId(index), name)] < site.population;
            }
            for (&key, field) in &mut site.by_index {
                field.may_be_absent = survey.index_holders[&(SiteId(index), key)] < site.population;
            }
        }
        ty
    }

    fn reach(&mut self, constant: &Constant, path: Path, depth: usize, survey: &mut Survey) -> Type {
        let container = match constant {
            Constant::Missing => return Kinds::MISSING.into(),
            Constant::Null => return Kinds::NULL.into(),
            Constant::Boolean(value) => return Type::boolean(*value, !*value),
            Constant::Number(word) => return Interval::point(number::decode(*word)).into(),
            Constant::String(text) => return self.texts.intern(text).into(),
            Constant::Container(container) => *container,
        };
        let is_array = matches!(self.constants.containers[container], Container::Array(_));
        let site = *self.container_sites[container].get_or_insert_with(|| {
            let path = if depth > MAX_DEPTH { Path::Deep } else { path };
            let blank = Site { origin: Origin::TopLevel, is_array, ..Site::default() };
            let site = *survey.sites.entry((path, is_array)).or_insert_with(|| self.sites.add(blank));
            survey.pending.push_back((container, site, depth));
            site
        });
        if is_array { Type::array(site) } else { Type::object(site) }
    }

    fn include(&mut self, container: usize, id: SiteId, depth: usize, survey: &mut Survey) {
        match &self.constants.containers[container] {
            Container::Array(items) => {
                self.sites.all[id.0].length.absorb_exactly(&Interval::point(items.len() as f64).into());
                for item in items {
                    let item = self.reach(item, Path::Item(id), depth + 1, survey);
                    self.sites.all[id.0].numbered.absorb_exactly(&item);
                }
            }
            Container::Object(fields) => {
                self.sites.all[id.0].population += 1;
                for (key, value) in fields {
                    let name = self.texts.intern(key);
                    let is_distinct = fields.len() <= MAX_DISTINCT_KEYS
                        && self.sites.all[id.0].fields.len() <= MAX_DISTINCT_KEYS;
                    let path = if is_distinct { Path::Field(id, name) } else { Path::Item(id) };
                    let value = self.reach(value, path, depth + 1, survey);
                    let site = &mut self.sites.all[id.0];
                    let cell = if self.texts.reads_as_number(name) {
                        let index = self.texts.as_index(name);
                        site.indexes.absorb_exactly(&index.into());
                        if let Some(index) = index.as_point() {
                            site.by_index.entry(index as i64).or_default().value.absorb_exactly(&value);
                            *survey.index_holders.entry((id, index as i64)).or_default() += 1;
                        }
                        &mut site.numbered
                    } else if site.fields.len() >= Class::MAX_ORDERED_KEYS && !site.fields.contains_key(&name)
                    {
                        &mut site.unknown
                    } else {
                        *survey.holders.entry((id, name)).or_default() += 1;
                        &mut site.fields.entry(name).or_default().value
                    };
                    cell.absorb_exactly(&value);
                }
            }
        }
    }
}
