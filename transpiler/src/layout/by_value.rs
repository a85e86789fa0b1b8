//! Finds the small objects, such as `{ x, z }`, that variables can hold as structs.
//!
//! If a game never writes an object and never compares it, it cannot tell the object from a copy. Such an
//! object is allocated only if it is stored in another.
//!
//! ```text
//! before: v: Object = NewRecord(XZ) x, z        after: v: Struct = NewStruct(XZ) x, z
//!         %1 = Field(x) v                              %1 = StructField(x) v
//! ```

use std::collections::BTreeSet;

use rulec_runtime::private::Layout;

use crate::api::Uses;
use crate::ir::Operator;
use crate::layout::Classes;
use crate::typed::{Operation, TypedGame};
use crate::types::{Site, SiteId};

const MAX_FIELDS: usize = 4;

pub(crate) fn choose(game: &TypedGame, classes: &mut Classes) {
    let pinned = sites_with_identity(game);
    for class in &mut classes.all {
        let sites = || class.sites.iter().map(|&site| game.site(site));
        let field = |&key| Site::field_of_any(sites(), key);
        let is_candidate = class.layout == Layout::Record
            && (1..=MAX_FIELDS).contains(&class.keys.len())
            && !class.sites.iter().any(|site| pinned.contains(site))
            && sites().all(|site| !site.is_entity());
        if is_candidate {
            // An object that holds another cannot be copied freely, because the state's checksum depends on whether
            // such objects are shared.
            let fields: Vec<_> = class.keys.iter().map(field).collect();
            class.by_value = fields.iter().all(|field| !field.has_references()).then_some(fields);
        }
    }
}

/// The sites whose objects the game could tell from copies, because it writes to them or compares them.
fn sites_with_identity(game: &TypedGame) -> BTreeSet<SiteId> {
    let mut pinned = BTreeSet::new();
    game.walk(&mut |expression| match (&expression.operation, &expression.operands[..]) {
        (Operation::Set | Operation::SetInPlace, [target, ..]) => pinned.extend(target.ty.objects.iter()),
        (Operation::Binary(Operator::Equal | Operator::NotEqual), [left, right]) => {
            pinned.extend(left.ty.objects.meet(&right.ty.objects).iter());
        }
        _ => {
            for (argument, _) in
                expression.uses().filter(|(_, it)| it.intersects(Uses::COMPARES | Uses::WRITES))
            {
                pinned.extend(argument.ty.objects.iter());
            }
        }
    });
    pinned
}
