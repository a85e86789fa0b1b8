//! Finds the arrays whose length a loop cannot change, so that where their items are is read only once.
//!
//! rustc cannot do this itself: to it, any write to the heap might be a write to a length.

use std::collections::BTreeSet;

use crate::api::{ArrayMethod, Method};
use crate::ir::LocalId;
use crate::typed::{Expression, Game, Head, Operation, Statement, walk_block};
use crate::types::{Origin, Site, SiteId, Type};

#[derive(Default)]
struct Changes {
    resized: BTreeSet<SiteId>,
    assigned: BTreeSet<LocalId>,
    indexed: BTreeSet<LocalId>,
}

struct Finder<'game> {
    sites: &'game [Site],
    /// For each instance so far, the arrays that a call may resize.
    resized_by: Vec<BTreeSet<SiteId>>,
}

pub(super) fn choose(game: &mut Game) {
    let mut finder = Finder { sites: &game.sites, resized_by: Vec::new() };
    for instance in &mut game.instances {
        let parameters = declared_outside(&instance.body, instance.locals.len());
        finder.mark(&mut instance.body, &instance.locals, parameters);
        let changes = finder.changes(&instance.body);
        finder.resized_by.push(changes.resized);
    }
}

/// The locals that nothing in the block declares.
fn declared_outside(block: &[Statement], count: usize) -> BTreeSet<LocalId> {
    fn remove_declared(block: &[Statement], locals: &mut BTreeSet<LocalId>) {
        for statement in block {
            declared_by(statement).map(|local| locals.remove(&local));
            statement.parts().1.into_iter().for_each(|inner| remove_declared(inner, locals));
        }
    }
    let mut locals = (0..count).map(LocalId).collect();
    remove_declared(block, &mut locals);
    walk_block(block, &mut |expression| {
        if let Operation::With(temporary) = expression.operation {
            locals.remove(&temporary);
        }
    });
    locals
}

fn declared_by(statement: &Statement) -> Option<LocalId> {
    match statement {
        Statement::Let(local, _) => Some(*local),
        Statement::Loop(repeated) => match repeated.head {
            Head::Items { item, .. } | Head::Range { item, .. } => Some(item),
            Head::While { .. } => None,
        },
        _ => None,
    }
}

impl Finder<'_> {
    /// `candidates` are the locals in scope that no outer loop has taken already.
    fn mark(&self, block: &mut [Statement], locals: &[Type], mut candidates: BTreeSet<LocalId>) {
        for statement in block {
            let mut inside = candidates.clone();
            if matches!(statement, Statement::Loop(_)) {
                let changes = self.changes(std::slice::from_ref(statement));
                let is_steady = |ty: &Type| ty.arrays.iter().all(|site| !changes.resized.contains(&site));
                let is_static =
                    |ty: &Type| ty.arrays.iter().all(|site| self.sites[site.0].origin == Origin::TopLevel);
                let steady = (candidates.intersection(&changes.indexed).copied())
                    .filter(|local| !changes.assigned.contains(local) && is_steady(&locals[local.0]))
                    .filter(|local| !is_static(&locals[local.0]));
                if let Statement::Loop(repeated) = statement {
                    repeated.steady_arrays = steady.collect();
                    repeated.has_steady_subject =
                        matches!(&repeated.head, Head::Items { array, .. } if is_steady(&array.ty));
                    inside.retain(|local| !repeated.steady_arrays.contains(local));
                }
            }
            inside.extend(declared_by(statement));
            statement.parts_mut().1.into_iter().for_each(|inner| self.mark(inner, locals, inside.clone()));
            if let Statement::Let(local, _) = statement {
                candidates.insert(*local);
            }
        }
    }

    fn changes(&self, block: &[Statement]) -> Changes {
        let mut changes = Changes::default();
        walk_block(block, &mut |expression| self.note(expression, &mut changes));
        changes
    }

    fn note(&self, expression: &Expression, changes: &mut Changes) {
        use ArrayMethod::{Pop, Push, Shift, Unshift};
        match (&expression.operation, &expression.operands[..]) {
            (Operation::Assign(local), _) => drop(changes.assigned.insert(*local)),
            (Operation::Call(callee), _) => changes.resized.extend(&self.resized_by[callee.0]),
            (Operation::Method(Method::Array(Push | Pop | Shift | Unshift)), [array, ..]) => {
                changes.resized.extend(array.ty.arrays.iter());
            }
            (Operation::Get, [target, _]) if !target.ty.arrays.is_empty() => {
                changes.indexed.extend(target.as_local())
            }
            (Operation::Set, [target, key, _]) => {
                changes
                    .resized
                    .extend(target.ty.arrays.iter().filter(|site| !self.sites[site.0].covers(&key.ty)));
            }
            _ => {}
        }
    }
}
