//! The commands that play the first match of a fault again.

use super::summary::{Incident, Repeatable};
use crate::arguments::{DEFAULT_MAX_FRAMES, unusual_flags};
use crate::caller::Caller;
use crate::contender::own_constants;
use crate::sim::census::Fault;
use crate::sim::plan::{Plan, Point};

pub fn incident(fault: &Fault) -> Incident<'_> {
    let (file, code) = fault.elsewhere.as_ref().map(|(file, code)| (file.as_str(), code.as_str())).unzip();
    Incident {
        seed: fault.seed.to_string(),
        kind: &fault.kind,
        file,
        line: fault.line,
        code,
        message: &fault.message,
    }
}

/// `file_name` is the game's.
pub fn repeatable<'run>(
    fault: &'run Fault,
    point: &Point,
    plan: &Plan,
    file_name: &str,
    caller: &Caller,
) -> Repeatable<'run> {
    let (seats, words) = (fault.places.map(|place| &point.roster[place]), match_words(fault, point, plan));
    let mut to_run = words.clone();
    // Effects count toward the limits only while they are watched.
    to_run.extend((plan.effects && matches!(&*fault.kind, "memory" | "budget")).then(|| "--trace".into()));
    // This program may have been built with the guest in another seat, so the command uses `rulec`, which can build the
    // right one.
    let command = if seats.iter().any(|seat| seat.guest.is_some()) {
        caller.rulec_line("run", file_name, &to_run)
    } else {
        caller.command_line("run", &to_run)
    };
    let inspect = seats.iter().all(|seat| seat.file().is_none());
    let inspect =
        inspect.then(|| caller.rulec_line("dev", file_name, &[words, vec!["--at-end".into()]].concat()));
    Repeatable { first: incident(fault), count: fault.count, command, inspect }
}

/// The flags that decide the fault's first match.
fn match_words(fault: &Fault, point: &Point, plan: &Plan) -> Vec<String> {
    let seats = fault.places.map(|place| &point.roster[place]);
    let mut flags =
        vec![("--seed", fault.seed.to_string()), ("--p1", seats[0].spell()), ("--p2", seats[1].spell())];
    let shared = point.parameters.iter().filter(|(name, _)| !name.contains(':'));
    flags.extend(shared.map(|(name, value)| ("--set", format!("{name}={value}"))));
    for (slot, seat) in ["p1", "p2"].into_iter().zip(seats) {
        let own = seat.slot().into_iter().flat_map(|old_slot| own_constants(old_slot, &point.parameters));
        flags.extend(own.map(|(name, value)| ("--set", format!("{slot}:{name}={value}"))));
    }
    flags.extend(
        (plan.max_frames != DEFAULT_MAX_FRAMES).then(|| ("--max-frames", plan.max_frames.to_string())),
    );
    let mut words: Vec<_> = flags.into_iter().flat_map(|(flag, value)| [flag.into(), value]).collect();
    words.extend(unusual_flags(&plan.settings(fault.seed, seats)));
    words
}
