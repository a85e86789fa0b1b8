//! Names each class, for whoever reads the generated Rust: after its role in a match, or after what holds it.

use heck::ToUpperCamelCase;
use indexmap::IndexMap;

use super::{ClassId, Classes};
use crate::ir::Program;
use crate::typed::{Operation, TypedGame, walk_block};
use crate::types::Type;

/// Variable names that programs use for any object, and that would therefore say nothing as a class's name.
const VAGUE: [&str; 12] =
    ["self", "this_", "that", "result", "other", "copy", "out", "obj", "object", "item", "value", "best"];

/// If no variable or field with a useful name holds a class, it is named after this many of its first keys.
const NAMING_KEYS: usize = 3;

pub(super) fn choose(game: &TypedGame, program: &Program, classes: &mut Classes) {
    // For each class, how many variables and fields of each name hold it.
    let mut holders = vec![IndexMap::<&str, usize>::new(); classes.all.len()];
    let mut note = |name, ty: &Type| {
        if let Some(class) = classes.of(ty).filter(|_| str::chars(name).count() > 2 && !VAGUE.contains(&name))
        {
            *holders[class.0].entry(name).or_default() += 1;
        }
    };
    for instance in &game.instances {
        let function = &program.functions[instance.function.0];
        function.locals.iter().enumerate().for_each(|(index, name)| note(name, &instance.locals[index]));
        walk_block(&instance.body, &mut |expression| {
            if let Operation::Global(global) | Operation::Variable(global) = expression.operation {
                note(&program.globals[global.0], &expression.ty);
            }
        });
    }
    for (&key, field) in game.sites.iter().flat_map(|site| &site.fields) {
        note(game.texts.text(key), &field.value.ty);
    }
    for (index, holders) in holders.into_iter().enumerate() {
        let role = game.host.named().into_iter().find(|&(_, site)| classes.of_site(site) == ClassId(index));
        let role = match role.map(|(name, _)| name) {
            _ if classes.of(&game.state) == Some(ClassId(index)) => Some("state"),
            Some("state") => Some("first_state"),
            other => other,
        };
        let commonest = holders.into_iter().rev().max_by_key(|&(_, count)| count).map(|(name, _)| name);
        let class = &mut classes.all[index];
        let keys: Vec<_> = class.keys.iter().take(NAMING_KEYS).map(|&key| game.texts.text(key)).collect();
        let name = role.or(commonest).map_or_else(|| keys.join("_"), str::to_owned);
        class.name = Some(name.to_upper_camel_case()).filter(|it| !it.is_empty()).unwrap_or("Unnamed".into());
    }
}
