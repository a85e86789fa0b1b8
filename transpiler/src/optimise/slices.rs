//! Finds the arrays whose length a loop cannot change, so that where their items are is read only once.
//!
//! rustc cannot do this itself: to it, any write to the heap might be a write to a length.

use std::collections::BTreeSet;

use super::size::has_loop;
use crate::api::{ArrayMethod, Method};
use crate::ir::{LocalId, Program};
use crate::typed::{Expression, Game, Head, Operation, Statement, walk_block};
use crate::types::{Origin, Site, SiteId, Type};

#[derive(Default)]
struct Changes {
    resized: BTreeSet<SiteId>,
    /// Assigned, or private and resized.
    unsteady: BTreeSet<LocalId>,
    indexed: BTreeSet<LocalId>,
}

impl Changes {
    fn spare(&self, arrays: &Type) -> bool {
        arrays.arrays.iter().all(|site| !self.resized.contains(&site))
    }
}

struct Finder<'game> {
    sites: &'game [Site],
    /// For each instance so far, the arrays that a call may resize.
    resized_by: Vec<BTreeSet<SiteId>>,
    steady_parameters: Vec<Vec<LocalId>>,
}

pub(super) fn choose(game: &mut Game, program: &Program) {
    let mut finder = Finder { sites: &game.sites, resized_by: Vec::new(), steady_parameters: Vec::new() };
    for instance in &mut game.instances {
        let mut parameters: BTreeSet<_> =
            (0..program.functions[instance.function.0].parameters).map(LocalId).collect();
        let changes = finder.changes(&instance.body, &BTreeSet::new());
        if has_loop(&instance.body) {
            let arrays =
                parameters.iter().copied().filter(|parameter| instance.locals[parameter.0].is_array());
            instance.steady_parameters = finder.steady(&arrays.collect(), &instance.locals, &changes);
            parameters.retain(|parameter| !instance.steady_parameters.contains(parameter));
        }
        finder.mark(&mut instance.body, &instance.locals, parameters, BTreeSet::new());
        finder.resized_by.push(changes.resized);
        finder.steady_parameters.push(instance.steady_parameters.clone());
    }
}

/// Whether the statement does more with the local than push to it and read from it.
fn escapes(local: LocalId, statement: &Statement) -> bool {
    let mut uses = 0;
    walk_block(std::slice::from_ref(statement), &mut |expression| match expression.operation {
        Operation::Local(other) | Operation::Assign(other) if other == local => uses += 1,
        Operation::Get | Operation::Method(Method::Array(ArrayMethod::Push)) => {
            uses -= i32::from(expression.operands[0].as_local() == Some(local));
        }
        _ => {}
    });
    uses > 0
}

impl Finder<'_> {
    /// `candidates` are the locals in scope that no outer loop has taken already.
    /// `private` locals hold a literal that nothing else can reach yet.
    fn mark(
        &self,
        block: &mut [Statement],
        locals: &[Type],
        mut candidates: BTreeSet<LocalId>,
        mut private: BTreeSet<LocalId>,
    ) {
        for statement in block {
            private.retain(|&local| !escapes(local, statement));
            let mut inside = candidates.clone();
            if matches!(statement, Statement::Loop(_)) {
                let changes = self.changes(std::slice::from_ref(statement), &private);
                if let Statement::Loop(repeated) = statement {
                    repeated.steady_arrays = self.steady(&candidates, locals, &changes);
                    repeated.has_steady_subject =
                        matches!(&repeated.head, Head::Items { array, .. } if changes.spare(&array.ty));
                    inside.retain(|local| !repeated.steady_arrays.contains(local));
                }
            }
            inside.extend(statement.declared());
            statement
                .parts_mut()
                .1
                .into_iter()
                .for_each(|inner| self.mark(inner, locals, inside.clone(), private.clone()));
            if let Statement::Let(local, value) = statement {
                private.extend(matches!(value.operation, Operation::Array { .. }).then_some(*local));
                candidates.insert(*local);
            }
        }
    }

    fn steady(&self, candidates: &BTreeSet<LocalId>, locals: &[Type], changes: &Changes) -> Vec<LocalId> {
        let is_static =
            |ty: &Type| ty.arrays.iter().all(|site| self.sites[site.0].origin == Origin::TopLevel);
        (candidates.intersection(&changes.indexed).copied())
            .filter(|local| !changes.unsteady.contains(local) && changes.spare(&locals[local.0]))
            .filter(|local| !is_static(&locals[local.0]))
            .collect()
    }

    fn changes(&self, block: &[Statement], private: &BTreeSet<LocalId>) -> Changes {
        let mut changes = Changes::default();
        walk_block(block, &mut |expression| self.note(expression, private, &mut changes));
        changes
    }

    fn note(&self, expression: &Expression, private: &BTreeSet<LocalId>, changes: &mut Changes) {
        use ArrayMethod::{Pop, Push, Shift, Unshift};
        match (&expression.operation, &expression.operands[..]) {
            (Operation::Assign(local), _) => drop(changes.unsteady.insert(*local)),
            (Operation::Call(callee), arguments) => {
                changes.resized.extend(&self.resized_by[callee.0]);
                let passed = self.steady_parameters[callee.0]
                    .iter()
                    .filter_map(|parameter| arguments.get(parameter.0));
                changes.indexed.extend(passed.filter_map(Expression::as_local));
            }
            (Operation::Method(Method::Array(Push | Pop | Shift | Unshift)), [array, ..]) => {
                match array.as_local().filter(|local| private.contains(local)) {
                    Some(local) => drop(changes.unsteady.insert(local)),
                    None => changes.resized.extend(array.ty.arrays.iter()),
                }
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
