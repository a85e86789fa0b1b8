//! Finds `for (const k of keys(a)) b[k] = a[k]`, which is how a language without spread copies an object.

use crate::api::Builtin;
use crate::typed::{Head, Loop, LoopForm, Operation, Statement};
use crate::types::{Origin, Site, Type};

pub(super) fn choose(block: &mut [Statement], locals: &[Type], sites: &[Site]) {
    for statement in block {
        match statement {
            Statement::Loop(repeated) if let Some(form) = as_copy(repeated, locals, sites) => {
                repeated.form = form
            }
            _ => statement.parts_mut().1.into_iter().for_each(|inner| choose(inner, locals, sites)),
        }
    }
}

fn as_copy(repeated: &Loop, locals: &[Type], sites: &[Site]) -> Option<LoopForm> {
    let (Head::Items { item, array: keys }, write) = (&repeated.head, repeated.only_expression()?) else {
        return None;
    };
    let (Operation::Builtin(Builtin::Keys), [source]) = (&keys.operation, &keys.operands[..]) else {
        return None;
    };
    let (Operation::Set, [target, key, read]) = (&write.operation, &write.operands[..]) else { return None };
    let (Operation::Get, [read_source, read_key]) = (&read.operation, &read.operands[..]) else {
        return None;
    };
    let (source, target) = (source.as_local()?, target.as_local()?);
    let targets = &locals[target.0];
    let is_copy = read_source.as_local() == Some(source)
        && [key, read_key].iter().all(|key| key.as_local() == Some(*item))
        && targets.is_object()
        && targets.objects.iter().all(|site| sites[site.0].origin == Origin::Ordinary);
    is_copy.then_some(LoopForm::Copy { source, target })
}
