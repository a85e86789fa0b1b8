//! The table of all sites, which also records who has read each of them.

use std::collections::BTreeSet;

use crate::typed::InstanceId;
use crate::types::{Interval, Site, SiteId, Type};

/// The sites, and the instances that must be walked again when a site grows.
#[derive(Default)]
pub(super) struct Sites {
    pub all: Vec<Site>,
    /// For each site, the instances that have read it.
    pub readers: Vec<BTreeSet<InstanceId>>,
    /// The instances that are waiting for another walk.
    pub stale: BTreeSet<InstanceId>,
}

impl Sites {
    pub fn add(&mut self, site: Site) -> SiteId {
        self.all.push(site);
        self.readers.push(BTreeSet::new());
        SiteId(self.all.len() - 1)
    }

    pub fn read(&mut self, site: SiteId, reader: InstanceId) -> &Site {
        self.readers[site.0].insert(reader);
        &self.all[site.0]
    }

    /// Applies `change`, which returns whether it changed the site. If it did, the site's readers become stale.
    pub fn update(&mut self, site: SiteId, change: impl FnOnce(&mut Site) -> bool) {
        if change(&mut self.all[site.0]) {
            self.stale.extend(&self.readers[site.0]);
        }
    }
}

/// Records that the site's arrays may hold these items and have these lengths. Returns whether the site changed.
pub(super) fn fill(site: &mut Site, items: &Type, length: Interval) -> bool {
    site.numbered.absorb(&items.stored()) | site.length.absorb(&length.meet(Interval::LENGTH).into())
}
