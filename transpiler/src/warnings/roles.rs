//! Tells the objects that hold the match from those in which keys are often optional.

use std::collections::HashSet;

use super::Subject;
use crate::typed::Operation;
use crate::types::{Origin, SiteId, Type};

pub(super) struct Roles {
    /// The sites that hold the match: the state, the entities, the memo, and all the writable containers that those
    /// lead to. Other objects that start with no keys are left out, since their keys are optional.
    records: HashSet<SiteId>,
    /// Literals that are written as an argument, like that of `strike(foe, { pierces: true })`, and empty objects.
    options: HashSet<SiteId>,
}

impl Roles {
    pub fn of(subject: Subject) -> Roles {
        let game = subject.game;
        let sites = || game.sites.iter().enumerate().map(|(index, site)| (SiteId(index), site));
        let mut pending: Vec<_> = sites().filter(|(_, site)| site.is_entity()).map(|(id, _)| id).collect();
        pending.extend(containers(&game.state).chain([game.host.state, game.host.memo]));
        let mut of_the_match = HashSet::new();
        while let Some(id) = pending.pop() {
            let site = game.site(id);
            if site.origin != Origin::TopLevel && of_the_match.insert(id) {
                let cells =
                    site.fields.values().map(|field| &field.value).chain([&site.numbered, &site.unknown]);
                pending.extend(cells.flat_map(|cell| containers(&cell.ty)));
            }
        }
        let empty = sites().filter(|(_, site)| !site.is_array && site.fields.is_empty());
        let mut options: HashSet<_> = empty.map(|(id, _)| id).collect();
        game.walk(&mut |call| {
            for argument in &call.operands {
                if let (Operation::Call(_), Operation::Object { site, .. }) =
                    (&call.operation, &argument.operation)
                {
                    options.insert(*site);
                }
            }
        });
        options.retain(|id| !of_the_match.contains(id));
        let is_record = |&id: &SiteId| {
            let site = game.site(id);
            site.is_array
                || [game.host.state, game.host.memo].contains(&id)
                || site.fields.values().any(|field| !field.may_be_absent)
        };
        Roles { records: of_the_match.into_iter().filter(is_record).collect(), options }
    }

    pub fn is_record_of_the_match(&self, target: &Type) -> bool {
        containers(target).all(|id| self.records.contains(&id))
    }

    pub fn is_options(&self, target: &Type) -> bool {
        target.has_references() && containers(target).all(|id| self.options.contains(&id))
    }
}

fn containers(ty: &Type) -> impl Iterator<Item = SiteId> {
    ty.arrays.iter().chain(ty.objects.iter())
}
