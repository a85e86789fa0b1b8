//! Finds the loops that only fill an array with one value, or copy another into it.

use crate::api::{ArrayMethod, Method};
use crate::typed::{Head, Loop, LoopForm, Operation, Statement, is_plain_range};
use crate::types::{Origin, Site};

pub(super) fn choose(block: &mut [Statement], sites: &[Site]) {
    for statement in block {
        match statement {
            Statement::Loop(repeated) if is_bulk(repeated, sites) => repeated.form = LoopForm::Bulk,
            _ => statement.parts_mut().1.into_iter().for_each(|inner| choose(inner, sites)),
        }
    }
}

fn is_bulk(repeated: &Loop, sites: &[Site]) -> bool {
    let Some(push) = repeated.only_expression() else { return false };
    let (Operation::Method(Method::Array(ArrayMethod::Push)), [array, value]) =
        (&push.operation, &push.operands[..])
    else {
        return false;
    };
    let is_steady = |item| match &repeated.head {
        Head::Range { arguments, .. } => {
            is_plain_range(arguments) && value.is_inert() && !value.ty.is_fresh && !value.mentions(item)
        }
        _ => repeated.has_steady_subject && value.as_local() == Some(item),
    };
    let (Head::Range { item, .. } | Head::Items { item, .. }) = repeated.head else { return false };
    array.as_local().is_some_and(|local| local != item)
        && array.ty.is_array()
        && array.ty.arrays.iter().all(|site| sites[site.0].origin == Origin::Ordinary)
        && is_steady(item)
}
