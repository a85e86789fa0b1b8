//! The one table of what a game may call: built-ins, array methods, and the members of `g` and `m`.
#![deny(clippy::wildcard_enum_match_arm)]

mod facts;
#[cfg(test)]
mod manual;
mod table;

use Callers::{All, Controls};
use Standing::Ours;
pub(crate) use facts::{Conduct, Facts, Gives, Uses};
pub(crate) use table::{ApiMethod, ApiProperty, ArrayMethod, Builtin};

/// How much of a member vsbox's guide confirms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Confirmed,
    /// The guide gives only the name. We assume that it works as JavaScript's function of that name does.
    Assumed,
    /// The guide gives the name. The parameters and the result are our guess.
    Named,
    /// The guide does not have it.
    Ours,
}

/// The entry points during which a method may run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Callers {
    /// Only `setup` and `tick` may call the method, because it changes the world.
    Rules,
    Bot,
    /// Every entry point that has `g`.
    G,
    Controls,
    All,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Array(ArrayMethod),
    Api(ApiMethod),
}

/// The length of the vector that `normalize` gives, unless the call asks for another.
pub(crate) const NORMAL_LENGTH: i64 = 1000;

impl Builtin {
    pub fn facts(self) -> Facts {
        self.row().2
    }

    /// How far vsbox's guide confirms a call with this many arguments.
    pub fn standing(self, arguments: usize) -> Standing {
        match self.row() {
            (_, Some(shown), _) if arguments != shown => Ours,
            (standing, ..) => standing,
        }
    }
}

impl ArrayMethod {
    pub fn standing(self) -> Standing {
        self.row().0
    }

    pub fn facts(self) -> Facts {
        self.row().1
    }
}

impl ApiProperty {
    pub fn gives(self) -> Gives {
        self.row().2
    }

    pub fn conduct(self) -> Conduct {
        self.row().3
    }

    pub fn standing_on_g(self) -> Option<Standing> {
        self.row().0
    }

    pub fn standing_on_m(self) -> Option<Standing> {
        self.row().1
    }

    pub fn on_g(self) -> bool {
        self.standing_on_g().is_some()
    }

    pub fn on_m(self) -> bool {
        self.standing_on_m().is_some()
    }
}

impl ApiMethod {
    pub fn facts(self) -> Facts {
        self.row().3
    }

    /// The names of the parameters, including the optional ones.
    pub fn parameters(self) -> Vec<&'static str> {
        self.facts().parameters.iter().map(|&(name, _)| name).collect()
    }

    pub fn callers(self) -> Callers {
        self.row().0
    }

    pub fn standing_on_g(self) -> Option<Standing> {
        self.on_g().then_some(self.row().1)
    }

    /// vsbox's guide shows no method on both `g` and `m`, so offering one of `g`'s on `m` too is rulec's own decision.
    pub fn standing_on_m(self) -> Option<Standing> {
        self.on_m().then_some(if self.on_g() { Ours } else { self.row().1 })
    }

    /// Whether it makes an entity of its argument's fields.
    pub fn spawns(self) -> bool {
        matches!(self.facts().gives, Gives::Entity { .. })
    }

    pub fn needs_physics(self) -> bool {
        self.row().2
    }

    pub fn on_g(self) -> bool {
        self.callers() != Controls
    }

    pub fn on_m(self) -> bool {
        matches!(self.callers(), Controls | All)
    }
}

impl Method {
    pub fn facts(self) -> Facts {
        match self {
            Self::Array(method) => method.facts(),
            Self::Api(method) => method.facts(),
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        ArrayMethod::named(name).map(Self::Array).or_else(|| ApiMethod::named(name).map(Self::Api))
    }

    /// The name in JavaScript.
    pub fn name(self) -> &'static str {
        match self {
            Self::Array(method) => method.name(),
            Self::Api(method) => method.name(),
        }
    }
}
