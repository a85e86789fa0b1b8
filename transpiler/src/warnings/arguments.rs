//! Warns of a call that leaves out an argument which is then computed with.

use std::collections::HashMap;

use rulec_runtime::private::Str;

use super::Subject;
use super::missing::{Omission, Traced};
use super::routes::Routes;
use super::uses::{Use, needed_by_builtin, needed_by_method};
use crate::api::Method;
use crate::diagnostics::Fault;
use crate::ir::Line;
use crate::typed::{Expression, Operation, walk_block};
use crate::types::Kinds;

pub(super) fn warnings(subject: Subject, routes: &Routes, traced: &Traced) -> Vec<Fault> {
    let mut warnings = Vec::new();
    // A parameter that was left out may be stored under a key and used later. So for each key that exists but always
    // holds missing, find the worst use of a read of it, and that read's line.
    let mut empty_keys = HashMap::<Str, (Use, Line)>::new();
    for (_, instance, _) in routes.all(subject) {
        walk_block(&instance.body, &mut |expression| {
            warnings.extend(of_api_call(expression));
            if let (Some(name), Some(&used)) =
                (subject.key_of(expression), traced.reads.get(&expression.span))
                && expression.ty.is_only(Kinds::MISSING)
                && expression.operands[0]
                    .ty
                    .objects
                    .iter()
                    .any(|it| subject.game.site(it).fields.contains_key(&name))
            {
                let worst = empty_keys.entry(name).or_default();
                *worst = (used, expression.line).max(*worst);
            }
        });
    }
    warnings
        .extend(traced.omissions.iter().filter_map(|omission| of_own_call(subject, omission, &empty_keys)));
    warnings
}

fn of_own_call(
    subject: Subject,
    omission: &Omission,
    empty_keys: &HashMap<Str, (Use, Line)>,
) -> Option<Fault> {
    let fate = &omission.fate;
    let stored =
        fate.keys.iter().filter_map(|key| empty_keys.get(key)).filter(|(used, _)| *used >= Use::Joined);
    let (used, line) = stored.copied().chain([(fate.worst, fate.line)]).max_by_key(|&(used, _)| used)?;
    let outcome = match used {
        Use::Tested | Use::Stored | Use::Defaulted | Use::Compared => return None,
        Use::Ordered => "the comparison is always false",
        Use::Joined => "it becomes the string \"undefined\"",
        Use::Computed => "the match stops",
    };
    let function = &subject.program.functions[omission.function.0];
    let (name, parameter) = (&function.name, &function.locals[omission.parameter]);
    let advice = format!(
        "line {line} uses the missing value, so {outcome}; pass it, or give it a default in `{name}`"
    );
    let title = format!("this call gives `{name}` no `{parameter}`");
    Some(Fault::new(omission.call.clone(), title, omission.route.help(subject, &advice)))
}

/// Warns of an argument that is left out of a call of a built-in, or of a method of `g` or `m`.
fn of_api_call(call: &Expression) -> Option<Fault> {
    let (name, facts, needed, given) = match call.operation {
        Operation::Builtin(it) => (it.name(), it.facts(), needed_by_builtin(it), call.operands.len()),
        Operation::Method(Method::Api(it)) => {
            (it.name(), it.facts(), needed_by_method(it), call.operands.len() - 1)
        }
        _ => return None,
    };
    let needed = &facts.parameters[..needed];
    let (parameter, _) = needed.get(given)?;
    let listed: Vec<_> = needed.iter().map(|&(name, _)| name).collect();
    let advice = format!("without it the match stops; the call needs `{name}({})`", listed.join(", "));
    Some(Fault::new(call.span.clone(), format!("this call gives `{name}` no `{parameter}`"), advice))
}
