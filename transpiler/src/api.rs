//! The one table of what a game may call: built-ins, array methods, and the members of `g` and `m`.

/// How much of a member vsbox's page confirms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    Confirmed,
    /// The page gives the name. The parameters and the result are our guess.
    Named,
    /// The page does not have it.
    Ours,
}

/// The entry points during which a method may run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Callers {
    /// `setup` and `tick`, because it changes the world.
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

/// Declares an enum with a variant for each row, so that a member is written down only once.
macro_rules! table {
    ($table:ident: $row:ty { $($variant:ident $name:literal => $value:expr,)* }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) enum $table {
            $($variant,)*
        }

        impl $table {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|member| member.name() == name)
            }

            /// The name in JavaScript.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            fn row(self) -> $row {
                match self {
                    $(Self::$variant => $value,)*
                }
            }
        }
    };
}

use Callers::{All, Bot, Controls, G, Rules};
use Standing::{Confirmed, Named, Ours};

/// Of the result of `normalize`, unless another is given.
pub(crate) const NORMAL_LENGTH: i64 = 1000;

const PHYSICS: bool = true;
const PLAIN: bool = false;

// The standing, and the only number of arguments that is not our own addition, where we added some.
table!(Builtin: (Standing, Option<usize>) {
    Div "div" => (Confirmed, None),
    Abs "abs" => (Confirmed, None),
    Min "min" => (Confirmed, Some(2)),
    Max "max" => (Confirmed, Some(2)),
    Sqrt "sqrt" => (Named, None),
    Normalize "normalize" => (Named, Some(2)),
    Range "range" => (Confirmed, Some(2)),
    Has "has" => (Confirmed, None),
    Keys "keys" => (Confirmed, None),
});

table!(ArrayMethod: Standing {
    Push "push" => Confirmed,
    Slice "slice" => Confirmed,
    Pop "pop" => Ours,
    Shift "shift" => Ours,
    Unshift "unshift" => Ours,
    IndexOf "indexOf" => Ours,
    Includes "includes" => Ours,
    Concat "concat" => Ours,
    Reverse "reverse" => Ours,
});

// The standing on `g` and on `m`, where it is a member.
table!(ApiProperty: (Option<Standing>, Option<Standing>) {
    State "state" => (Some(Confirmed), Some(Ours)),
    Round "round" => (Some(Confirmed), Some(Ours)),
    Tick "tick" => (Some(Ours), Some(Ours)),
    RoundTick "roundTick" => (Some(Ours), None),
    Cpu "cpu" => (Some(Confirmed), None),
    Entities "entities" => (Some(Confirmed), None),
    Memo "memo" => (None, Some(Confirmed)),
    Owner "owner" => (None, Some(Ours)),
});

table!(ApiMethod: (&'static [&'static str], Callers, Standing, bool) {
    Spawn "spawn" => (&["fields"], Rules, Confirmed, PLAIN),
    Destroy "destroy" => (&["entity"], Rules, Confirmed, PLAIN),
    Entity "entity" => (&["id"], G, Ours, PLAIN),
    EntitiesOfKind "entitiesOfKind" => (&["kind"], G, Confirmed, PLAIN),
    EndRound "endRound" => (&[], Rules, Confirmed, PLAIN),
    WinMatch "winMatch" => (&["seat"], Rules, Confirmed, PLAIN),
    DrawMatch "drawMatch" => (&[], Rules, Confirmed, PLAIN),
    Effect "effect" => (&["name", "data"], Rules, Confirmed, PLAIN),
    Random "random" => (&["n"], Rules, Confirmed, PLAIN),
    Deal "deal" => (&["name", "count", "n"], Rules, Confirmed, PLAIN),
    Dealt "dealt" => (&["name"], G, Confirmed, PLAIN),
    Deck "deck" => (&["name", "size"], Rules, Confirmed, PLAIN),
    Show "show" => (&["name", "positions", "to"], Rules, Confirmed, PLAIN),
    Shown "shown" => (&["name"], All, Confirmed, PLAIN),
    Peek "peek" => (&["name"], Bot, Confirmed, PLAIN),
    View "view" => (&["name"], Controls, Confirmed, PLAIN),
    Rotate "rotate" => (&["x", "z", "angle"], G, Named, PLAIN),
    Sin "sin" => (&["angle"], G, Ours, PLAIN),
    Cos "cos" => (&["angle"], G, Ours, PLAIN),
    Atan2 "atan2" => (&["z", "x"], G, Ours, PLAIN),
    DynamicBody "dynamicBody" => (&["spec"], Rules, Named, PHYSICS),
    FixedBody "fixedBody" => (&["spec"], Rules, Named, PHYSICS),
    KinematicBody "kinematicBody" => (&["spec"], Rules, Named, PHYSICS),
    ApplyForce "applyForce" => (&["entity", "x", "y", "z"], Rules, Named, PHYSICS),
    ApplyImpulse "applyImpulse" => (&["entity", "x", "y", "z"], Rules, Named, PHYSICS),
    ApplyImpulseAt "applyImpulseAt" => (&["entity", "x", "y", "z", "px", "py", "pz"], Rules, Named, PHYSICS),
    SetVelocity "setVelocity" => (&["entity", "x", "y", "z"], Rules, Named, PHYSICS),
    SetAngularVelocity "setAngularVelocity" => (&["entity", "x", "y", "z"], Rules, Named, PHYSICS),
    Teleport "teleport" => (&["entity", "x", "y", "z"], Rules, Named, PHYSICS),
    SetFacing "setFacing" => (&["entity", "angle"], Rules, Named, PHYSICS),
    LockRotations "lockRotations" => (&["entity", "locked"], Rules, Named, PHYSICS),
    SetNextPosition "setNextPosition" => (&["entity", "x", "y", "z"], Rules, Named, PHYSICS),
    SetNextFacing "setNextFacing" => (&["entity", "angle"], Rules, Named, PHYSICS),
    SetGravity "setGravity" => (&["x", "y", "z"], Rules, Ours, PHYSICS),
    RayHit "rayHit" => (&["ox", "oy", "oz", "dx", "dy", "dz", "maxDistance", "except"], G, Confirmed, PHYSICS),
    Contacts "contacts" => (&[], G, Ours, PHYSICS),
    Touching "touching" => (&["a", "b"], G, Ours, PHYSICS),
});

impl Builtin {
    /// How many of the first arguments must be integers, if they are given.
    pub fn integer_arguments(self) -> usize {
        match self {
            Self::Has | Self::Keys => 0,
            Self::Abs | Self::Sqrt => 1,
            Self::Div => 2,
            Self::Normalize | Self::Range => 3,
            Self::Min | Self::Max => usize::MAX,
        }
    }

    /// The standing of a call with this many arguments.
    pub fn standing(self, arguments: usize) -> Standing {
        match self.row() {
            (_, Some(shown)) if arguments != shown => Ours,
            (standing, _) => standing,
        }
    }
}

impl ArrayMethod {
    pub fn standing(self) -> Standing {
        self.row()
    }
}

impl ApiProperty {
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
    /// The optional ones too.
    pub fn parameters(self) -> &'static [&'static str] {
        self.row().0
    }

    pub fn callers(self) -> Callers {
        self.row().1
    }

    pub fn standing_on_g(self) -> Option<Standing> {
        self.on_g().then_some(self.row().2)
    }

    /// The page shows no method on both, so sharing one of `g`'s is our decision.
    pub fn standing_on_m(self) -> Option<Standing> {
        self.on_m().then_some(if self.on_g() { Ours } else { self.row().2 })
    }

    /// Whether it makes an entity of its argument's fields.
    pub fn spawns(self) -> bool {
        matches!(self, Self::Spawn | Self::DynamicBody | Self::FixedBody | Self::KinematicBody)
    }

    pub fn needs_physics(self) -> bool {
        self.row().3
    }

    pub fn on_g(self) -> bool {
        self.callers() != Controls
    }

    pub fn on_m(self) -> bool {
        matches!(self.callers(), Controls | All)
    }
}

impl Method {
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

impl ArrayMethod {
    pub fn writes(self) -> bool {
        use ArrayMethod::*;
        matches!(self, Push | Unshift | Pop | Shift | Reverse)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    /// The cells of each row of the manual's tables whose first cell is one piece of code.
    fn rows(page: &str) -> impl Iterator<Item = Vec<&str>> {
        let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.strip_suffix(" |"));
        rows.map(|row| row.split(" | ").collect::<Vec<_>>()).filter_map(|mut cells| {
            cells[0] = cells[0].strip_suffix('`').filter(|code| !code.contains('`'))?;
            Some(cells)
        })
    }

    fn mark(standing: Standing) -> &'static str {
        match standing {
            Confirmed => "confirmed",
            Named => "named",
            Ours => "ours",
        }
    }

    #[test]
    fn the_manual_has_exactly_the_members_of_g_and_m() {
        let mut expected = BTreeSet::new();
        let mut add =
            |name: String, callers: &'static str, on_g: Option<Standing>, on_m: Option<Standing>| {
                expected.extend(on_g.map(|standing| (format!("g.{name}"), callers, mark(standing))));
                expected.extend(on_m.map(|standing| (format!("m.{name}"), "`controls`", mark(standing))));
            };
        for property in ApiProperty::ALL {
            add(property.name().into(), "any", property.standing_on_g(), property.standing_on_m());
        }
        for method in ApiMethod::ALL.iter().filter(|method| !method.needs_physics()) {
            let callers = match method.callers() {
                Rules => "`setup`, `tick`",
                Bot => "`bot`",
                G | All | Controls => "any",
            };
            let call = format!("{}({})", method.name(), method.parameters().join(", "));
            add(call, callers, method.standing_on_g(), method.standing_on_m());
        }
        let members = rows(include_str!("../../docs/api.md")).filter(|cells| cells.len() == 4);
        assert_eq!(
            members.map(|cells| (cells[0].to_string(), cells[2], cells[3])).collect::<BTreeSet<_>>(),
            expected
        );
    }

    #[test]
    fn the_page_on_vsbox_lists_everything_by_its_standing() {
        let mut expected: BTreeSet<_> =
            Builtin::ALL.iter().map(|it| (mark(it.row().0), it.name().to_owned())).collect();
        expected.extend(ArrayMethod::ALL.iter().map(|it| (mark(it.standing()), it.name().to_owned())));
        let properties =
            ApiProperty::ALL.iter().map(|it| (it.name(), it.standing_on_g(), it.standing_on_m()));
        let methods = ApiMethod::ALL.iter().map(|it| (it.name(), it.standing_on_g(), it.standing_on_m()));
        for (name, on_g, on_m) in properties.chain(methods) {
            expected.extend(on_g.map(|standing| (mark(standing), format!("g.{name}"))));
            expected.extend(on_m.map(|standing| (mark(standing), format!("m.{name}"))));
        }
        let page = include_str!("../../docs/compatibility.md");
        let listed = [Confirmed, Named, Ours].map(mark).into_iter().flat_map(|mark| {
            let row = page.lines().find(|line| line.starts_with(&format!("| {mark} |"))).expect(mark);
            row.split('|')
                .nth(3)
                .expect(row)
                .split_whitespace()
                .map(move |name| (mark, name.replace('`', "")))
        });
        assert_eq!(listed.collect::<BTreeSet<_>>(), expected);
    }

    #[test]
    fn the_manual_has_exactly_the_built_ins_and_array_methods() {
        let mut listed = BTreeSet::new();
        for cells in rows(include_str!("../../docs/language.md")) {
            let Some((name, parameters)) = cells[0].split_once('(') else { continue };
            let standing = match Builtin::named(name) {
                Some(builtin) => builtin.standing(parameters.split(',').count()),
                None => ArrayMethod::named(name).expect(name).standing(),
            };
            assert_eq!(cells.last(), Some(&mark(standing)), "{}", cells[0]);
            listed.insert(name);
        }
        let methods = ArrayMethod::ALL.iter().map(|method| method.name());
        assert_eq!(listed, Builtin::ALL.iter().map(|builtin| builtin.name()).chain(methods).collect());
    }
}
