//! What the runtime gives to a game and takes from it: the objects that it makes, and the entry points.

use rulec_runtime::private::{Str, bounds, names};

use super::properties::fill;
use super::{Inference, Sites};
use crate::ir::{ParameterKind, Program};
use crate::typed::{Entries, HostSites, InstanceId, Mode};
use crate::types::{Cell, Interval, Keys, Kinds, Origin, Site, SiteId, Strings, Type};

pub(super) const PHYSICS_READING: f64 = bounds::MAX_READING;
pub(super) const MAX_PICKS: f64 = bounds::MAX_PICKED as f64;

#[derive(Clone, Copy)]
pub(super) struct Host {
    pub sites: HostSites,
    /// `g.entities`.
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

impl Inference<'_> {
    /// Calls an entry point that may change the state, and adds what it leaves to `states`.
    fn enter(&mut self, id: InstanceId, arguments: &[Type], before: &Type, states: &mut Cell) -> Type {
        let result = self.call(id, arguments, before);
        states.absorb(&self.state_after(id, before));
        result
    }

    /// Infers the whole game, by calling it as a match does until nothing grows.
    /// Also gives what the state may be after `setup`.
    pub fn run_entries(&mut self) -> (Entries, Type) {
        let functions = self.program.entries;
        let entries = Entries {
            setup: self.instantiate(functions.setup, Mode::Rules, false),
            bot: self.instantiate(functions.bot, Mode::Rules, false),
            guest_bots: (self.program.guests.iter())
                .map(|it| self.instantiate(it.bot, Mode::Rules, false))
                .collect(),
            tick: self.instantiate(functions.tick, Mode::Rules, false),
            visual_state: functions
                .visual_state
                .map(|function| self.instantiate(function, Mode::View, false)),
            controls: functions.controls.map(|function| self.instantiate(function, Mode::Controls, false)),
            start_up: (self.program.start_up.as_ref())
                .map(|it| self.instantiate(it.function, Mode::StartUp, false)),
        };
        let (host, g) = (self.host.sites, Type::from(Kinds::G));
        let mut state = Cell::default();
        let bots = Vec::from_iter([entries.bot].into_iter().chain(entries.guest_bots.iter().copied()));
        loop {
            let earlier = state.ty.clone();
            entries.start_up.map(|id| self.call(id, &[], &Kinds::MISSING.into()));
            // A later round's `setup` finds the state that the round before has left.
            self.enter(
                entries.setup,
                std::slice::from_ref(&g),
                &earlier.join(&Type::object(host.state)),
                &mut state,
            );
            let (mut wishes, mut input) = (Vec::new(), Type::default());
            for &bot in &bots {
                let wish = self.enter(bot, &[g.clone(), seats()], &state.ty.clone(), &mut state);
                input.add(&Type::objects(wish.objects.clone()).with_sure_keys(&wish.sure_keys));
                if !wish.is_object() && !wish.is_never() {
                    input.add(&Type::object(host.no_input));
                }
                wishes.push(wish);
            }
            input.add(&Type::object(if entries.controls.is_some() { host.pick } else { host.person }));
            let both = self.texts.keys(&seats());
            self.sites.update(host.inputs, |inputs| inputs.write(&both, &input, true));
            self.enter(entries.tick, &[g.clone(), Type::object(host.inputs)], &state.ty.clone(), &mut state);
            entries.visual_state.map(|id| self.call(id, std::slice::from_ref(&g), &state.ty));
            entries
                .controls
                .map(|id| self.call(id, &[Kinds::M.into(), Type::object(host.person)], &state.ty));

            // A later call may have walked an earlier entry point again, and so changed the state that it leaves.
            let first = earlier.join(&Type::object(host.state));
            let later = bots.iter().copied().chain([entries.tick]).map(|id| (id, &earlier));
            let mut ends = [(entries.setup, &first)].into_iter().chain(later);
            let is_settled = ends.all(|(id, before)| self.state_after(id, before).is_inside(&state.ty));
            if self.has_given_up()
                || self.sites.stale.is_empty()
                    && bots.iter().zip(&wishes).all(|(id, wish)| self.contexts[id.0].result.ty == *wish)
                    && state.ty == earlier
                    && is_settled
            {
                return (entries, state.ty);
            }
            // Callees before their callers, and each in turn, so that one walk takes in many changes.
            for id in self.sites.stale.clone().into_iter().rev() {
                self.settle(id);
            }
        }
    }
}
