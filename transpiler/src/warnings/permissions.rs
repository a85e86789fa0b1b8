//! Warns of calls that an entry point may not make, and of writes to what is read-only.

use std::collections::HashSet;

use rulec_runtime::private::{Str, names};

use super::Subject;
use super::routes::{Entry, Routes};
use crate::api::{ApiMethod, Builtin, Callers, Method, Uses};
use crate::diagnostics::Fault;
use crate::typed::{Expression, Instance, Mode, Operation, walk_block};
use crate::types::{Kinds, Origin, SiteId};

/// Why a write fails.
#[derive(Clone, Copy, PartialEq)]
enum Lock {
    TopLevel,
    Cpu,
    Entities,
    Id,
    Physics,
    /// `visualState` and `controls` may only read the match.
    State,
}

/// The title and the advice of a warning.
type Wording = (String, String);

pub(super) fn warnings(subject: Subject, routes: &Routes) -> Vec<Fault> {
    let (mut warnings, mut places) = (Vec::new(), HashSet::new());
    for (_, instance, route) in routes.all(subject).filter(|(_, _, route)| !route.is_switched) {
        let (entry, is_shared) = (route.entry, routes.is_of_the_match(instance));
        let caches = if is_shared { tested_keys(subject, instance) } else { HashSet::new() };
        routes.switches.walk(subject, entry, is_shared, instance, &mut |expression, place, is_switched| {
            let wording = match expression.operation {
                _ if is_switched => None,
                Operation::Method(Method::Api(method)) => call(entry, method, &expression.operands[0]),
                _ => lock(subject, entry, expression)
                    .filter(|&lock| lock != Lock::State || !fills_cache(subject, expression, &caches))
                    .map(|lock| write(subject, entry, lock, expression)),
            };
            if let Some((title, advice)) = wording.filter(|_| places.insert(place.clone())) {
                warnings.push(Fault::new(place.clone(), title, route.help(subject, &advice)));
            }
        });
    }
    warnings
}

fn call(entry: Entry, method: ApiMethod, receiver: &Expression) -> Option<Wording> {
    if !receiver.ty.has(Kinds::API) {
        return None;
    }
    let is_allowed = match method.callers() {
        Callers::Rules => entry.runs_the_match(),
        Callers::Bot => entry == Entry::Bot,
        Callers::G => entry != Entry::Controls,
        Callers::Controls => entry == Entry::Controls,
        Callers::All => true,
    };
    let advice = match (method, method.callers()) {
        _ if is_allowed => return None,
        (ApiMethod::Random, _) => {
            "only `setup` and `tick` can: draw the number there, and keep it in `g.state`"
        }
        (ApiMethod::Effect, _) => {
            "only `setup` and `tick` can; to print a value, write `console.log(value);`"
        }
        (_, Callers::Rules) => "only `setup` and `tick` can, since it changes the match",
        (_, Callers::Bot) if entry == Entry::Controls => {
            "only `bot` can; `m.view` gives the cards that this seat sees"
        }
        (_, Callers::Bot) => "only `bot` can; `g.shown` gives the cards that everyone sees",
        (_, Callers::Controls) => "only `controls` can; `g.shown` gives the cards that everyone sees",
        _ => "`controls` is given `m`, which has no such method; let `tick` keep what is needed in the state",
    };
    let owner = if method.on_g() { "g" } else { "m" };
    Some((format!("`{}` cannot call `{owner}.{}`", entry.name(), method.name()), advice.into()))
}

/// Why the expression fails, if it is a write and nothing that it may write to allows that.
fn lock(subject: Subject, entry: Entry, expression: &Expression) -> Option<Lock> {
    let (target, key) = match expression.operation {
        Operation::Set | Operation::SetInPlace => {
            (&expression.operands[0].ty, expression.operands[1].ty.as_string())
        }
        Operation::Method(Method::Array(method)) if method.facts().receiver.contains(Uses::WRITES) => {
            (&expression.operands[0].ty, None)
        }
        _ => return None,
    };
    let only_reads = matches!(entry, Entry::VisualState | Entry::Controls);
    if target.has(Kinds::API) {
        return (only_reads && target.is_only(Kinds::API)).then_some(Lock::State);
    }
    let lock_of = |id: SiteId| {
        let site = subject.game.site(id);
        let is_of_the_match = subject.makers[id.0] == Some(Mode::Rules) || id == subject.game.host.state;
        match site.origin {
            Origin::TopLevel | Origin::StartUp => Some(Lock::TopLevel),
            Origin::Frozen => Some(if site.is_array { Lock::Entities } else { Lock::Cpu }),
            _ if only_reads && is_of_the_match => Some(Lock::State),
            Origin::Entity | Origin::Body if key == Some(names::ID) => Some(Lock::Id),
            Origin::Body if key.is_some_and(|key| names::BODY_FIELDS.contains(&key)) => Some(Lock::Physics),
            _ => None,
        }
    };
    let locks: Option<Vec<_>> = target.arrays.iter().chain(target.objects.iter()).map(lock_of).collect();
    locks?.first().copied()
}

fn write(subject: Subject, entry: Entry, lock: Lock, expression: &Expression) -> Wording {
    let target = subject.quote(&expression.operands[0], "this");
    let (title, advice) = match lock {
        Lock::TopLevel => (
            format!("{target} is a top-level value, and so is read-only"),
            "keep what changes in `g.state`, made anew in `setup`, or write to a copy; \
             storing a top-level value does not copy it",
        ),
        Lock::Cpu => {
            ("`g.cpu` is read-only".into(), "copy what you need of it into `g.state`, and change that")
        }
        Lock::Entities => (
            "`g.entities` is read-only".into(),
            "add and remove entities with `g.spawn` and `g.destroy`, or change a copy: `g.entities.slice()`",
        ),
        Lock::Id => (
            "an entity's `id` is read-only".into(),
            "give the `id` when you spawn the entity, or use another key",
        ),
        Lock::Physics => (
            format!(
                "a body's `{}` is read-only",
                expression.operands[1].ty.as_string().map_or("", |it| subject.text(it))
            ),
            "physics keeps it current; move the body with a call such as `g.teleport`, `g.setVelocity` or `g.setFacing`",
        ),
        Lock::State => (
            format!("`{}` cannot write to the match's state", entry.name()),
            match entry {
                Entry::Controls => {
                    "keep what `controls` must remember in `m.memo`, or return a pick for `tick` to act on"
                }
                _ => "make the change in `tick`, or in a copy that `visualState` makes and returns",
            },
        ),
    };
    (title, advice.into())
}

/// The keys that the instance tests for being there.
fn tested_keys(subject: Subject, instance: &Instance) -> HashSet<Str> {
    let mut keys = HashSet::new();
    walk_block(&instance.body, &mut |expression| match expression.operation {
        Operation::Builtin(Builtin::Has) => {
            keys.extend(expression.operands.get(1).and_then(|it| it.ty.as_string()))
        }
        Operation::Get if expression.ty.has(Kinds::NULLISH) => keys.extend(subject.key_of(expression)),
        _ => {}
    });
    keys
}

/// Whether the write fills a cache, as in `if (!s.paths) s.paths = findPaths(s)`. It gets no warning, because `tick`
/// may always have filled the cache by the time that `visualState` or `controls` gets here.
fn fills_cache(subject: Subject, expression: &Expression, tested: &HashSet<Str>) -> bool {
    subject.key_of(expression).is_some_and(|key| tested.contains(&key))
        && expression.operands[2].ty.has_references()
}
