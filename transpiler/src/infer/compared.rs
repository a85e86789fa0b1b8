//! Finds the concatenations whose results may be compared or used as keys. Only those need to be interned.

use std::collections::BTreeSet;

use rulec_runtime::private::names;

use crate::api::{Method, Uses};
use crate::ir::Operator;
use crate::typed::{Operation, TypedGame};
use crate::types::{JoinId, Site, Strings, Type};

pub(super) fn compared_joins(game: &TypedGame) -> BTreeSet<JoinId> {
    let mut compared = BTreeSet::new();
    let mut note = |ty: &Type| {
        if let Strings::Any(joins) = &ty.strings {
            compared.extend(joins.iter());
        }
    };
    // Comparing with "" needs no interning, because a concatenation whose result is empty always gives the interned
    // "".
    let has_text = |ty: &Type| ty.truthy().has_strings();
    let mut searched_by_runtime: Vec<&Site> = game.sites.iter().filter(|site| site.is_entity()).collect();
    game.walk(&mut |expression| {
        match (&expression.operation, &expression.operands[..]) {
            (Operation::Binary(Operator::Equal | Operator::NotEqual), sides)
                if sides.iter().all(|it| has_text(&it.ty)) =>
            {
                sides.iter().for_each(|side| note(&side.ty));
            }
            (Operation::Get | Operation::Set | Operation::SetInPlace, [_, key, ..]) => note(&key.ty),
            (Operation::Method(Method::Api(method)), [_, fields, ..]) if method.spawns() => {
                searched_by_runtime.extend(fields.ty.objects.iter().map(|site| game.site(site)));
            }
            _ => {}
        }
        for (argument, _) in
            expression.uses().filter(|(it, uses)| uses.contains(Uses::COMPARES) && has_text(&it.ty))
        {
            note(&argument.ty);
            // An array method such as `indexOf` compares the argument with the array's items, so those are compared
            // too.
            expression.operands[0].ty.arrays.iter().for_each(|site| note(&game.site(site).numbered.ty));
        }
    });
    // The runtime compares an entity's id and kind, and a body's shape.
    for site in searched_by_runtime {
        [names::ID, names::KIND, names::SHAPE]
            .into_iter()
            .for_each(|name| note(&Site::field_of_any([site].into_iter(), name)));
    }
    compared
}
