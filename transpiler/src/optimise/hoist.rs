//! Reads the array in `s.board[i]` or `rows[r][c]` once, before a loop that cannot replace it. It is then a local,
//! which `slices` and `lengths` can work on.
//!
//! rustc cannot do this itself: to it, any write to the heap might replace the array.

use std::collections::{BTreeMap, BTreeSet};

use rulec_runtime::private::{Layout, Str};

use crate::api::{ApiProperty, Method};
use crate::ir::{Line, LocalId};
use crate::layout::{ClassId, Classes};
use crate::typed::{Expression, Game, Instance, Mode, Operation, Statement, walk_block, walk_block_mut};
use crate::types::{Kinds, Origin, Site, SiteId, Texts, Type};

/// More would only be spilled to the stack.
const MAX_FOR_A_LOOP: usize = 8;

/// A local, and what is read from it in turn.
type Path = (LocalId, Vec<Step>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Field(Str),
    Item(LocalId),
}

#[derive(Default)]
struct Writes {
    /// `None` stands for any key.
    fields: BTreeSet<(ClassId, Option<Str>)>,
    arrays: BTreeSet<SiteId>,
    replaces_state: bool,
}

struct Hoister<'game> {
    sites: &'game [Site],
    texts: &'game Texts,
    classes: &'game Classes,
    /// For each instance so far, what a call may write.
    writes_of: Vec<Writes>,
}

pub(super) fn apply(game: &mut Game, classes: &Classes) {
    let mut hoister = Hoister { sites: &game.sites, texts: &game.texts, classes, writes_of: Vec::new() };
    for instance in &mut game.instances {
        let mut body = std::mem::take(&mut instance.body);
        if instance.mode == Mode::Rules {
            hoister.block(&mut body, instance);
        }
        hoister.writes_of.push(hoister.writes(&body));
        instance.body = body;
    }
}

impl Hoister<'_> {
    fn block(&self, block: &mut Vec<Statement>, instance: &mut Instance) {
        for mut statement in std::mem::take(block) {
            if let Statement::Loop(repeated) = &statement {
                let line = repeated.line;
                // In reverse, a path comes before those that it begins with, whose rewriting would hide it.
                for (path, read) in self.steady_reads(&statement, line, &instance.locals).into_iter().rev() {
                    let local = LocalId(instance.locals.len());
                    instance.locals.push(read.ty.clone());
                    if let Some(&Step::Field(name)) = path.1.last() {
                        instance.field_locals.insert(local, name);
                    }
                    block.push(Statement::Let(local, read));
                    walk_block_mut(std::slice::from_mut(&mut statement), &mut |expression| {
                        if path_of(expression).as_ref() == Some(&path) {
                            (expression.operation, expression.operands) =
                                (Operation::Local(local), Vec::new());
                        }
                    });
                }
            }
            statement.parts_mut().1.into_iter().for_each(|inner| self.block(inner, instance));
            block.push(statement);
        }
    }

    /// The arrays that the loop indexes through paths which it leaves alone.
    fn steady_reads(&self, repeated: &Statement, line: Line, locals: &[Type]) -> BTreeMap<Path, Expression> {
        let whole = std::slice::from_ref(repeated);
        let (writes, mut changing) = (self.writes(whole), BTreeSet::new());
        note_declared(whole, &mut changing);
        walk_block(whole, &mut |expression| {
            if let Operation::Assign(local) | Operation::With(local) = expression.operation {
                changing.insert(local);
            }
        });
        let mut reads = BTreeMap::new();
        walk_block(repeated.parts().1[0], &mut |expression| {
            if let (Operation::Get, [array, _]) = (&expression.operation, &expression.operands[..])
                && reads.len() < MAX_FOR_A_LOOP
                && !array.ty.arrays.is_empty()
                && array.as_local().is_none()
                && let Some(path) = path_of(array)
                && !changing.contains(&path.0)
                && !path.1.iter().any(|step| matches!(step, Step::Item(index) if changing.contains(index)))
                && let Some(read) = self.early_read(array, line, locals, &writes)
            {
                reads.insert(path, read);
            }
        });
        reads
    }

    /// The same read, typed for the start of the loop. `None` if it could fail there, or the loop could change it.
    fn early_read(
        &self,
        path: &Expression,
        line: Line,
        locals: &[Type],
        writes: &Writes,
    ) -> Option<Expression> {
        let made = |ty: &Type, operation, operands| Expression { line, ty: ty.clone(), operation, operands };
        let [target, key] = match (&path.operation, &path.operands[..]) {
            (&Operation::Local(local), _) => {
                return Some(made(&locals[local.0], Operation::Local(local), Vec::new()));
            }
            (Operation::Get, [target, key]) => {
                [target, key].map(|it| self.early_read(it, line, locals, writes))
            }
            _ => return Some(made(&path.ty, Operation::Literal, Vec::new())),
        };
        let (target, key) = (target?, key?);
        let ty = match key.ty.as_string().filter(|_| key.operation == Operation::Literal) {
            Some(name) if target.ty.is_only(Kinds::G) => (self.texts.text(name) == ApiProperty::State.name()
                && !writes.replaces_state)
                .then(|| path.ty.clone()),
            Some(name) => self.steady_field(&target.ty, name, writes),
            None => self.steady_item(&target.ty, &key.ty, writes),
        };
        Some(made(&ty?, Operation::Get, vec![target, key]))
    }

    fn steady_field(&self, objects: &Type, name: Str, writes: &Writes) -> Option<Type> {
        let class = self.classes.of(objects).filter(|_| objects.is_object())?;
        let sites = || objects.objects.iter().map(|site| &self.sites[site.0]);
        let is_steady = self.classes[class].layout != Layout::Table
            && sites().all(|site| matches!(site.origin, Origin::Ordinary | Origin::Entity))
            && [None, Some(name)].iter().all(|&key| !writes.fields.contains(&(class, key)));
        is_steady.then(|| Site::field_of_any(sites(), name))
    }

    fn steady_item(&self, arrays: &Type, index: &Type, writes: &Writes) -> Option<Type> {
        let is_steady = arrays.is_array()
            && index.is_number()
            && arrays.arrays.iter().all(|site| !writes.arrays.contains(&site));
        let item = |site: &Site| {
            site.numbered.ty.with(if site.covers(index) { Kinds::empty() } else { Kinds::MISSING })
        };
        is_steady.then(|| {
            arrays.arrays.iter().fold(Type::default(), |all, site| all.join(&item(&self.sites[site.0])))
        })
    }

    fn writes(&self, block: &[Statement]) -> Writes {
        let mut writes = Writes::default();
        walk_block(block, &mut |expression| match (&expression.operation, &expression.operands[..]) {
            (Operation::Call(callee), _) => {
                writes.fields.extend(&self.writes_of[callee.0].fields);
                writes.arrays.extend(&self.writes_of[callee.0].arrays);
                writes.replaces_state |= self.writes_of[callee.0].replaces_state;
            }
            (Operation::Set | Operation::SetInPlace, [target, key, _]) => {
                let classes = target.ty.objects.iter().map(|site| self.classes.of_site(site));
                writes.fields.extend(classes.map(|class| (class, key.ty.as_string())));
                writes.arrays.extend(target.ty.arrays.iter());
                writes.replaces_state |= target.ty.has(Kinds::G);
            }
            (Operation::Method(Method::Array(method)), [array, ..]) if method.writes() => {
                writes.arrays.extend(array.ty.arrays.iter());
            }
            _ => {}
        });
        writes
    }
}

fn path_of(expression: &Expression) -> Option<Path> {
    match (&expression.operation, &expression.operands[..]) {
        (Operation::Local(local), _) => Some((*local, Vec::new())),
        (Operation::Get, [target, key]) => {
            let step = match key.operation {
                Operation::Literal => Step::Field(key.ty.as_string()?),
                _ => Step::Item(key.as_local()?),
            };
            let (root, mut steps) = path_of(target)?;
            steps.push(step);
            Some((root, steps))
        }
        _ => None,
    }
}

fn note_declared(block: &[Statement], declared: &mut BTreeSet<LocalId>) {
    for statement in block {
        declared.extend(statement.declared());
        statement.parts().1.into_iter().for_each(|inner| note_declared(inner, declared));
    }
}
