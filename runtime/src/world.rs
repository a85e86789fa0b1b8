//! All of a match that is not in the heap. With the heap, it is what a snapshot holds.

use crate::chance::{OpenStream, SecretStream};
use crate::entities::Entities;
use crate::heap::Collector;
use crate::lateness::Lateness;
#[cfg(feature = "physics")]
use crate::physics::Physics;
use crate::progress::{Outcome, Phase};
use crate::settings::{Player, Seat, Settings};
use crate::value::{Arr, Str, Value};

#[derive(Clone)]
pub(crate) struct World {
    pub seed: u64,
    pub players: [Player; 2],
    /// For each seat, the guest whose `bot` plays it.
    pub guests: [Option<usize>; 2],
    pub clock: Clock,
    pub roots: Roots,
    pub open: OpenStream,
    pub secret: SecretStream,
    pub entities: Entities,
    pub requests: Vec<Request>,
    pub lateness: Lateness,
    pub outcome: Option<Outcome>,
    #[cfg(feature = "physics")]
    pub physics: Physics,
}

/// How far the match has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clock {
    pub frame: u64,
    pub round: u64,
    pub tick: u64,
    pub round_tick: u64,
    pub phase: Phase,
    /// Takes effect at the end of the next played frame.
    pub decision: Option<Decision>,
    /// How many entities have been spawned in this round.
    pub spawned: u64,
    pub piles_made: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Decision {
    EndRound,
    Win(Seat),
    Draw,
}

/// The values that the match itself holds, which the collector treats as roots. Each is missing until it is made.
#[derive(Clone, Copy)]
pub(crate) struct Roots {
    pub state: Value,
    pub cpu: Value,
    pub memos: [Value; 2],
    /// What `visualState` last returned in this round.
    pub view: Value,
    /// A table from a name to its latest deal, or to `null` while that is on its way.
    pub deals: Value,
    /// A table from a name to its pile.
    pub piles: Value,
}

/// A deal or a show that is on its way. It arrives in the next played frame, unless it is late.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    Deal { name: Str, values: Arr },
    Show { pile: Arr, positions: Arr, audience: i64 },
}

impl Clock {
    const START: Clock = Clock {
        frame: 0,
        round: 1,
        tick: 0,
        round_tick: 0,
        phase: Phase::Playing,
        decision: None,
        spawned: 0,
        piles_made: 0,
    };
}

impl Roots {
    const NONE: Roots = Roots {
        state: Value::MISSING,
        cpu: Value::MISSING,
        memos: [Value::MISSING; 2],
        view: Value::MISSING,
        deals: Value::MISSING,
        piles: Value::MISSING,
    };
}

impl World {
    pub fn new(settings: &Settings) -> World {
        World {
            seed: settings.seed,
            players: settings.players,
            guests: [None; 2],
            clock: Clock::START,
            roots: Roots::NONE,
            open: OpenStream::new(settings.seed),
            secret: SecretStream::new(settings),
            entities: Entities::default(),
            requests: Vec::new(),
            lateness: Lateness::new(settings),
            outcome: None,
            #[cfg(feature = "physics")]
            physics: Physics::default(),
        }
    }

    /// Resets the world for a new match, and keeps the memory that it has allocated.
    pub fn reset(&mut self, settings: &Settings) {
        self.entities.clear();
        self.requests.clear();
        let (entities, requests) = (std::mem::take(&mut self.entities), std::mem::take(&mut self.requests));
        #[cfg(feature = "physics")]
        self.physics.clear();
        *self = World {
            entities,
            requests,
            #[cfg(feature = "physics")]
            physics: std::mem::take(&mut self.physics),
            ..World::new(settings)
        };
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub fn copy_from(&mut self, other: &World) {
        let World {
            seed,
            players,
            guests,
            clock,
            roots,
            open,
            secret,
            entities,
            requests,
            lateness,
            outcome,
            #[cfg(feature = "physics")]
            physics,
        } = other;
        (self.seed, self.players, self.clock, self.roots) = (*seed, *players, *clock, *roots);
        self.open.clone_from(open);
        self.secret.copy_from(secret);
        self.entities.clone_from(entities);
        self.requests.clone_from(requests);
        (self.guests, self.lateness) = (*guests, lateness.clone());
        self.outcome.clone_from(outcome);
        #[cfg(feature = "physics")]
        self.physics.clone_from(physics);
    }

    /// Empties all that lasts only for a round.
    pub fn clear_round(&mut self) {
        self.entities.clear();
        self.roots.view = Value::MISSING;
        self.clock.spawned = 0;
        self.clock.round_tick = 0;
        #[cfg(feature = "physics")]
        self.physics.clear();
    }

    /// Shows the world's values to the collector. This must come before any other root, because the collector lays
    /// objects out in the order in which it meets them, and the entities must stay in order.
    pub fn show_roots(&mut self, collector: &mut Collector<'_>) {
        self.entities.show_roots(collector);
        #[cfg(feature = "physics")]
        self.physics.show_roots(collector);
        let Roots { state, cpu, memos: [first_memo, second_memo], view, deals, piles } = &mut self.roots;
        for root in [state, cpu, first_memo, second_memo, view, deals, piles] {
            collector.keep(root);
        }
        for request in &mut self.requests {
            match request {
                Request::Deal { name, values } => {
                    collector.keep_string(*name);
                    collector.keep_array(values);
                }
                Request::Show { pile, positions, .. } => {
                    collector.keep_array(pile);
                    collector.keep_array(positions);
                }
            }
        }
    }
}
