//! Decides which top-level values a guest shares with the game.
//!
//! Suppose that the rules put `CARDS[3]` into the state, and that `bot` looks for it with `CARDS.indexOf(card)`. With
//! a `CARDS` of its own, a guest would never find it. So if both files compute a value with the same source text, from
//! values that they share, that value exists only once.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::api::{Method, Uses};
use crate::evaluate::evaluate_apart;
use crate::front::Unit;
use crate::ir::{Expression, ExpressionKind, GlobalId, LocalId, Statement, StatementKind, walk_block};

/// A top-level value or function.
struct Declaration<'unit> {
    text: &'unit str,
    /// The top-level names that the declaration uses.
    uses: BTreeSet<&'unit str>,
    /// Whether its own code may write into something that it has not made.
    may_write: bool,
}

type Declarations<'unit> = HashMap<&'unit str, Declaration<'unit>>;

/// For each of the guest's globals, the game's global that replaces it, if they can be shared. The constants named in
/// `changed` may have different values in the two.
pub(super) fn shared_globals(game: &Unit, guest: &Unit, changed: &BTreeSet<&str>) -> Vec<Option<GlobalId>> {
    let (theirs, own) = (declarations(game), declarations(guest));
    let is_same = |name: &str| {
        let has_same_words =
            |(own, theirs): (&Declaration, &Declaration)| own.text == theirs.text && own.uses == theirs.uses;
        !changed.contains(name) && own.get(name).zip(theirs.get(name)).is_some_and(has_same_words)
    };
    let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
    own.iter()
        .for_each(|(name, it)| it.uses.iter().for_each(|used| users.entry(used).or_default().push(name)));
    let spread = |names: Vec<_>| reached(names, |name| users.get(name).cloned().unwrap_or_default());
    let differing = spread(own.keys().copied().filter(|name| !is_same(name)).collect());

    // If one declaration writes into a value that another has made, the same source text does not guarantee the same
    // value.
    let (names, games_names) = (&guest.game.program.globals, &game.game.program.globals);
    let are_all_same = names == games_names && names.iter().all(|name| !differing.contains(&**name));
    let varying = spread(changed.iter().copied().collect());
    let varying_globals = names.iter().map(String::as_str).filter(|name| varying.contains(name)).collect();
    let may_write =
        reached(varying_globals, |name| uses_of(name, &own)).iter().any(|name| own[name].may_write);
    let can_share = are_all_same || !may_write && is_apart(game) && is_apart(guest);

    let places: HashMap<&String, usize> = games_names.iter().zip(0..).collect();
    let counterpart = |name: &String| places.get(name).filter(|_| can_share && !differing.contains(&**name));
    names.iter().map(|name| counterpart(name).map(|&place| GlobalId(place))).collect()
}

/// Whether the value of a global can make any difference to `bot`.
pub(super) fn can_reach_bot(global: GlobalId, unit: &Unit) -> bool {
    let (all, names) = (declarations(unit), &unit.game.program.globals);
    let used_by = |roots| reached(roots, |name| uses_of(name, &all));
    used_by(vec!["bot"]).contains(&*names[global.0])
        || used_by(names.iter().map(String::as_str).collect()).iter().any(|name| all[name].may_write)
}

/// Whether no declaration writes into another's value, with the constants as they are written.
fn is_apart(unit: &Unit) -> bool {
    evaluate_apart(&unit.code(), |_| true).is_some()
}

fn uses_of<'unit>(name: &str, all: &Declarations<'unit>) -> Vec<&'unit str> {
    all[name].uses.iter().copied().collect()
}

fn reached<'unit>(
    mut pending: Vec<&'unit str>,
    next: impl Fn(&str) -> Vec<&'unit str>,
) -> HashSet<&'unit str> {
    let mut reached = HashSet::new();
    while let Some(name) = pending.pop() {
        if reached.insert(name) {
            pending.extend(next(name));
        }
    }
    reached
}

fn declarations(unit: &Unit) -> Declarations<'_> {
    let (program, text) = (&unit.game.program, unit.game.source.text());
    let declaration = |text, parts: &[&Expression], fresh: &HashSet<LocalId>| {
        let used = |part: &&Expression| match part.kind {
            ExpressionKind::Global(global) => Some(&*program.globals[global.0]),
            ExpressionKind::Call(callee, _) => Some(&*program.functions[callee.0].name),
            _ => None,
        };
        let is_fresh = |target: &Expression| matches!(target.kind, ExpressionKind::Local(local) if fresh.contains(&local));
        let may_write = parts.iter().filter_map(|part| written_by(part)).any(|target| !is_fresh(target));
        Declaration { text, uses: parts.iter().filter_map(used).collect(), may_write }
    };
    let mut all = Declarations::new();
    for (global, value) in unit.top_level.declarators() {
        let (mut parts, span) = (vec![], unit.global_spans[global.0].clone());
        value.walk(&mut |part| parts.push(part));
        all.insert(&program.globals[global.0], declaration(&text[span], &parts, &HashSet::new()));
    }
    for (function, span) in program.functions.iter().zip(&unit.function_spans) {
        let (mut parts, mut fresh) = (vec![], HashSet::new());
        walk_block(&function.body, &mut |part| parts.push(part));
        note_literals(&function.body, &mut fresh);
        for part in &parts {
            if let ExpressionKind::Assign(local, _) = part.kind {
                fresh.remove(&local);
            }
        }
        all.insert(&function.name, declaration(&text[span.clone()], &parts, &fresh));
    }
    all
}

fn written_by(expression: &Expression) -> Option<&Expression> {
    match &expression.kind {
        ExpressionKind::Set { target, .. } => Some(target),
        ExpressionKind::Method { receiver, method: Method::Array(method), .. } => {
            method.facts().receiver.contains(Uses::WRITES).then_some(receiver)
        }
        _ => None,
    }
}

/// Adds the variables that are declared with an array or object literal.
fn note_literals(block: &[Statement], fresh: &mut HashSet<LocalId>) {
    for statement in block {
        match &statement.kind {
            StatementKind::Let(bindings) => {
                let is_literal = |value: &Expression| {
                    matches!(value.kind, ExpressionKind::Array(_) | ExpressionKind::Object(_))
                };
                fresh.extend(bindings.iter().filter(|(_, value)| is_literal(value)).map(|&(local, _)| local));
            }
            StatementKind::If { then, otherwise, .. } => {
                [then, otherwise].into_iter().for_each(|it| note_literals(it, fresh))
            }
            StatementKind::ForOf { body, .. }
            | StatementKind::ForRange { body, .. }
            | StatementKind::Loop { body, .. } => note_literals(body, fresh),
            _ => {}
        }
    }
}
