//! What a match consists of, as the named parts that a checksum and a comparison go through.

use std::fmt;

use crate::chance::Stream;
use crate::context::Context;
use crate::g;
use crate::progress::{Outcome, Phase};
use crate::settings::{Player, Seat};
use crate::value::{Arr, Operand, Value};
use crate::world::{Clock, Decision, Request};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Part {
    Number(Name, u64),
    Root(Name, Value),
}

/// The name of a part, with its index if it is an item of a list, as in `entities[3]`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Name(pub &'static str, pub Option<usize>);

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name(name, None) => formatter.write_str(name),
            Name(name, Some(place)) => write!(formatter, "{name}[{place}]"),
        }
    }
}

pub(crate) fn number(name: &'static str, number: u64) -> Part {
    Part::Number(Name(name, None), number)
}

fn root(name: &'static str, value: Value) -> Part {
    Part::Root(Name(name, None), value)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Secrets {
    Included,
    LeftOut,
}

/// Lists the parts that every machine in a match has. A list's length comes before its items. Replays store
/// checksums, so the order of the parts and the numbers that stand for them are part of the replay format.
pub(super) fn shared(cx: &Context, secrets: Secrets) -> Vec<Part> {
    let world = &cx.world;
    let Clock { frame, round, tick, round_tick, phase, decision, spawned, piles_made } = world.clock;
    let has_failed = matches!(world.outcome, Some(Outcome::Error(_)));
    let mut parts = Vec::with_capacity(32 + world.entities.count());
    parts.extend([number("frame", frame), number("failed", has_failed.into())]);
    if has_failed {
        // The rest of a failed match is not compared, because how far the failing call got depends on where the
        // compiler put its checks of the budget.
        return parts;
    }
    parts
        .extend([root("state", world.roots.state), number("entities.length", world.entities.count() as u64)]);
    let entities = world.entities.iter().enumerate();
    parts.extend(entities.map(|(place, entity)| Part::Root(Name("entities", Some(place)), entity.value())));
    parts.push(root("deals", world.roots.deals));
    match secrets {
        Secrets::Included => parts.push(root("piles", world.roots.piles)),
        Secrets::LeftOut => list_public_piles(cx, &mut parts),
    }
    parts.push(number("requests.length", world.requests.len() as u64));
    for (place, &request) in world.requests.iter().enumerate() {
        let secret = |array: Arr| if secrets == Secrets::Included { array.value() } else { Value::NULL };
        let (audience, subject, items) = match request {
            Request::Deal { name, values } => (0, name.value(), secret(values)),
            Request::Show { pile, positions, audience } => (audience as u64, secret(pile), positions.value()),
        };
        let name = Name("requests", Some(place));
        parts.extend([Part::Number(name, audience), Part::Root(name, subject), Part::Root(name, items)]);
    }
    parts.extend(world.lateness.waits().iter().map(|&wait| number("the delay of a request", wait.into())));
    parts.extend(position_of("the open stream", world.open.clone()));
    if secrets == Secrets::Included {
        parts.extend(position_of("the secret stream", world.secret.clone()));
    }
    parts.extend([
        number("round", round),
        number("tick", tick),
        number("roundTick", round_tick),
        number("phase", code_of_phase(phase)),
        number("decision", code_of_decision(decision)),
        number("outcome", code_of_outcome(world.outcome.as_ref())),
        number("spawned", spawned),
        number("pilesMade", piles_made.into()),
        number("cpu.player1", code_of_player(world.players[0])),
        number("cpu.player2", code_of_player(world.players[1])),
    ]);
    #[cfg(not(feature = "physics"))]
    parts.push(number("hasPhysics", 0));
    #[cfg(feature = "physics")]
    world.physics.list_parts(&mut parts);
    parts
}

fn list_public_piles(cx: &Context, parts: &mut Vec<Part>) {
    let piles = cx.world.roots.piles;
    for (name, pile) in piles.is_object().then(|| piles.as_object().entries(cx)).into_iter().flatten() {
        parts.push(root("piles", name.value()));
        parts.extend(g::public_pile(pile.as_array(), cx).map(|item| number("piles", item as u64)));
    }
}

/// Lists the parts that another machine in the same match may lack: the memos and the view.
pub(super) fn local(cx: &Context, with_view: bool) -> Vec<Part> {
    if matches!(cx.world.outcome, Some(Outcome::Error(_))) {
        return Vec::new();
    }
    let [first, second] = cx.world.roots.memos;
    let view = with_view.then(|| root("view", cx.world.roots.view));
    [root("memo.player1", first), root("memo.player2", second)].into_iter().chain(view).collect()
}

/// Represents a random stream by the next 128 bits that it would give, so that the checksum does not depend on how
/// its generator stores its state.
fn position_of(name: &'static str, mut stream: impl Stream) -> [Part; 2] {
    [(); 2].map(|()| number(name, u64::from(stream.draw()) << 32 | u64::from(stream.draw())))
}

fn code_of_phase(phase: Phase) -> u64 {
    match phase {
        Phase::Playing => 0,
        Phase::Over => 1,
        Phase::Countdown { frames_left } => 2 * u64::from(frames_left),
        Phase::Break { frames_left } => 2 * u64::from(frames_left) + 1,
    }
}

fn code_of_decision(decision: Option<Decision>) -> u64 {
    match decision {
        None => 0,
        Some(Decision::Win(Seat::Player1)) => 1,
        Some(Decision::Win(Seat::Player2)) => 2,
        Some(Decision::Draw) => 3,
        Some(Decision::EndRound) => 4,
    }
}

fn code_of_outcome(outcome: Option<&Outcome>) -> u64 {
    code_of_decision(match outcome {
        Some(Outcome::Win(seat)) => Some(Decision::Win(*seat)),
        Some(Outcome::Draw) => Some(Decision::Draw),
        Some(Outcome::Error(_)) | None => None,
    })
}

fn code_of_player(player: Player) -> u64 {
    match player {
        Player::Person => u64::MAX,
        Player::Cpu(index) => index.into(),
    }
}
