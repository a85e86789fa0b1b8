//! Finds the fields, such as a bullet's `pos`, that can be overwritten where they are.
//!
//! A by-value object has no identity. If every write of a field stores a copy and every read takes one, nothing
//! else refers to what the field holds, and `b.pos = add(b.pos, b.vel)` need not allocate. Such a *part*
//! is kept right behind its owner, where it is reached without following the field.
//!
//! ```text
//! before: %1 = Box(XZ) sum                      after: StorePart(pos) b, sum
//!         SetField(pos) b, %1
//! ```

use std::collections::{BTreeMap, BTreeSet};

use rulec_runtime::private::{Layout, Str};

use crate::api::Method;
use crate::layout::{ClassId, Classes};
use crate::typed::{Expression, Operation, Statement, TypedGame};
use crate::types::{Kinds, Origin, Site, Type};

/// Chooses the fields to embed. Copying a part in and out has a cost too, so a field is chosen only if it is written
/// inside a loop.
pub(crate) fn choose(game: &TypedGame, classes: &mut Classes) {
    let mut written = BTreeSet::new();
    for instance in &game.instances {
        instance.loop_depth.inspect(|&depth| note_writes(&instance.body, depth > 0, classes, &mut written));
    }
    let shared = read_in_other_ways(game, classes);
    // Collect what each write stores. The sites are not enough for this, because they do not record a write to
    // something read-only, and such a write must still be lowered.
    let mut stored = BTreeMap::<_, Type>::new();
    game.walk(&mut |expression| {
        if let Some(field) = written_field(expression, classes) {
            stored.entry(field).or_default().add(&expression.operands[2].ty);
        }
    });
    for (owner, key) in written {
        let class = &classes[owner];
        let held = Site::field_of_any(class.sites.iter().map(|&site| game.site(site)), key)
            .join(&stored[&(owner, key)]);
        let is_ours = |site: &_| game.site(*site).origin == Origin::Ordinary && !game.host.contains(*site);
        if let Some(inner) = classes.of(&held)
            && held.is_object()
            && classes[inner].by_value.is_some()
            && class.layout == Layout::Record
            && class.sites.iter().all(is_ours)
            && class.embedded.len() < usize::from(u8::MAX)
            && !shared.contains(&owner)
        {
            classes.all[owner.0].embedded.insert(key, inner);
            classes.all[inner.0].is_embedded = true;
        }
    }
}

fn note_writes(
    block: &[Statement],
    is_in_loop: bool,
    classes: &Classes,
    written: &mut BTreeSet<(ClassId, Str)>,
) {
    for statement in block {
        let (expressions, blocks) = (statement.expressions(), statement.blocks());
        for expression in expressions.into_iter().filter(|_| is_in_loop) {
            expression.walk(&mut |part| written.extend(written_field(part, classes)));
        }
        let is_inside = is_in_loop || matches!(statement, Statement::Loop(_));
        blocks.into_iter().for_each(|inner| note_writes(inner, is_inside, classes, written));
    }
}

fn written_field(expression: &Expression, classes: &Classes) -> Option<(ClassId, Str)> {
    let (Operation::Set, [target, key, _]) = (&expression.operation, &expression.operands[..]) else {
        return None;
    };
    classes.of(&target.ty).zip(key.ty.as_string())
}

/// The classes whose fields may be accessed by the runtime's general operations, such as a read with a computed key.
/// Those do not copy a part, so they would leak a reference to it, and such a class cannot embed anything.
fn read_in_other_ways(game: &TypedGame, classes: &Classes) -> BTreeSet<ClassId> {
    let mut found = BTreeSet::new();
    let mut note =
        |objects: &Expression| found.extend(objects.ty.objects.iter().map(|site| classes.of_site(site)));
    game.walk(&mut |expression| match (&expression.operation, &expression.operands[..]) {
        (Operation::Get | Operation::Set | Operation::SetInPlace, [target, key, ..]) => {
            let is_named = key.operation == Operation::Literal && key.ty.is_string();
            if !is_named || !target.ty.without(Kinds::NULLISH).is_object() {
                note(target);
            }
        }
        (Operation::Method(Method::Api(method)), [_, fields, ..]) if method.spawns() => note(fields),
        _ => {}
    });
    found
}
