//! The sites of the arrays and objects that the runtime makes for a game, such as its inputs and `g.cpu`.

use rulec_runtime::private::{Str, bounds, names};

use super::sites::{Sites, fill};
use crate::ir::{ParameterKind, Program};
use crate::typed::HostSites;
use crate::types::{Interval, Keys, Kinds, Origin, Site, SiteId, Strings, Type};

pub(super) const PHYSICS_READING: f64 = bounds::MAX_READING;
pub(super) const MAX_PICKS: f64 = bounds::MAX_PICKED as f64;

#[derive(Clone, Copy)]
pub(super) struct Host {
    pub sites: HostSites,
    /// The site of the array `g.entities`.
    pub entities: SiteId,
}

pub(crate) fn seats() -> Type {
    Type::from(names::PLAYER1).join(&names::PLAYER2.into())
}

impl Host {
    pub fn new(sites: &mut Sites) -> Host {
        use names::*;
        let integer = Type::from(Interval::EXACT);
        let (boolean, string) = (Type::from(Kinds::BOOLEAN), Type::from(Strings::any()));
        let edges: (&[Str], &Type) = (&[PRESSED, RELEASED], &boolean);

        let ray = object(sites, Origin::Ordinary, &[(&[OX, OY, OZ, DX, DY, DZ], &integer)]);
        let touch = object(
            sites,
            Origin::Ordinary,
            &[(&[ID, X, Y, SX, SY], &integer), (&[RAY], &Type::object(ray)), edges],
        );
        let key = object(sites, Origin::Ordinary, &[(&[CODE], &string), edges]);
        let [touches, keys] =
            [touch, key].map(|item| array(sites, Origin::Ordinary, &Type::object(item), Interval::LENGTH));
        let person = object(
            sites,
            Origin::Ordinary,
            &[(&[W, H, DP], &integer), (&[TOUCHES], &Type::array(touches)), (&[KEYS], &Type::array(keys))],
        );
        sites.all[person.0].fields[&DP].may_be_absent = true;
        let picks = array(sites, Origin::Ordinary, &Interval::ALL.into(), Interval::new(0.0, MAX_PICKS));

        let point =
            object(sites, Origin::Ordinary, &[(&[X, Y, Z], &Interval::within(PHYSICS_READING).into())]);
        let nothing = Type::default();
        let hit_fields: [(&[Str], &Type); 3] = [
            (&[ENTITY], &nothing),
            (&[POINT, NORMAL], &Type::object(point)),
            (&[DISTANCE], &Interval::within(PHYSICS_READING).into()),
        ];
        let state = object(sites, Origin::Ordinary, &[]);
        Host {
            entities: array(sites, Origin::Frozen, &nothing, Interval::LENGTH),
            sites: HostSites {
                state,
                memo: object(sites, Origin::Ordinary, &[]),
                cpu: object(
                    sites,
                    Origin::Frozen,
                    &[(&[PLAYER1, PLAYER2], &Type::from(Interval::U32).with(Kinds::NULL))],
                ),
                inputs: object(sites, Origin::Ordinary, &[(&[PLAYER1, PLAYER2], &nothing)]),
                no_input: object(sites, Origin::Ordinary, &[]),
                person,
                touch,
                ray,
                key,
                pick: object(sites, Origin::Ordinary, &[(&[PICK], &Type::array(picks))]),
                entity: object(sites, Origin::Entity, &[(&[ID, OWNER, KIND], &nothing)]),
                hit: object(sites, Origin::Ordinary, &hit_fields),
                point,
                contact: object(sites, Origin::Ordinary, &[(&[A, B], &nothing)]),
            },
        }
    }
}

/// Makes a site for each variable of start-up, which is a top-level value that is computed when a match starts. The
/// first variables hold what the parameters are given. See "Top-level constants" in docs/architecture.md.
pub(super) fn variables(program: &Program, sites: &mut Sites) -> Vec<SiteId> {
    let Some(start_up) = &program.start_up else { return Vec::new() };
    let holder = |index: usize| {
        let given = start_up.parameters.get(index).map(|(_, kind)| match kind {
            ParameterKind::Number => Type::from(Interval::SAFE),
            ParameterKind::Boolean => Kinds::BOOLEAN.into(),
            ParameterKind::String => Strings::any().into(),
        });
        let value = given.map(|given| given.with(Kinds::MISSING)).unwrap_or_default();
        array(sites, Origin::Ordinary, &value, Interval::point(1.0))
    };
    (0..start_up.variables.len()).map(holder).collect()
}

fn object(sites: &mut Sites, origin: Origin, fields: &[(&[Str], &Type)]) -> SiteId {
    let mut site = Site { origin, ..Site::default() };
    for (names, value) in fields {
        site.write(&Keys { names: names.to_vec(), ..Keys::default() }, value, true);
    }
    sites.add(site)
}

fn array(sites: &mut Sites, origin: Origin, items: &Type, length: Interval) -> SiteId {
    let mut site = Site { origin, is_array: true, ..Site::default() };
    fill(&mut site, items, length);
    sites.add(site)
}
