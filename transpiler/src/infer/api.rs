//! Infers the members of `g` and `m`.
#![deny(clippy::wildcard_enum_match_arm)]

use rulec_runtime::private::{Str, bounds, names};

use super::host::{PHYSICS_READING, seats};
use super::sites::fill;
use super::walker::Walker;
use crate::api::{ApiMethod, ApiProperty, Gives};
use crate::ir;
use crate::typed::Expression;
use crate::types::{Interval, Keys, Kinds, Origin, Set, Site, Strings, Type};

const MAX_DEALT: f64 = bounds::MAX_AT_ONCE as f64;
const MAX_CARDS: f64 = bounds::MAX_CARDS as f64;
const MAX_COORDINATE: f64 = bounds::MAX_COORDINATE as f64;

impl Walker<'_, '_> {
    pub fn api_property(&mut self, target: &Type, key: &Type) -> Type {
        let property = key.as_string().and_then(|name| ApiProperty::named(self.inference.texts.text(name)));
        let host = self.inference.host;
        match property.filter(|property| target.has(property.owners())) {
            None => Type::default(),
            Some(ApiProperty::State) => self.read_state(),
            Some(it @ (ApiProperty::Round | ApiProperty::Tick | ApiProperty::RoundTick)) => {
                stated(it.gives())
            }
            Some(ApiProperty::Cpu) => Type::object(host.sites.cpu),
            Some(ApiProperty::Entities) => Type::array(host.entities),
            Some(ApiProperty::Memo) => Type::object(host.sites.memo),
            Some(ApiProperty::Owner) => seats(),
        }
    }

    pub fn api_method(
        &mut self,
        expression: &ir::Expression,
        method: ApiMethod,
        operands: &[Expression],
    ) -> Type {
        use ApiMethod::*;
        if !operands[0].ty.has(method.owners()) {
            return Type::default();
        }
        let argument =
            |index: usize| operands.get(1 + index).map_or(Kinds::MISSING.into(), |it| it.ty.clone());
        let host = self.inference.host.sites;
        match method {
            Spawn | DynamicBody | FixedBody | KinematicBody => {
                self.spawn(expression, &argument(0), method.facts().gives == Gives::Entity { is_body: true })
            }
            Entity => self.entities_where(names::ID, &argument(0)).with(Kinds::NULL),
            EntitiesOfKind => {
                let entities = self.entities_where(names::KIND, &argument(0));
                Type::array(self.array_site(expression, &entities, Interval::LENGTH))
            }
            Random => {
                let bound =
                    if argument(0).has(Kinds::MISSING) { f64::INFINITY } else { argument(0).numbers.high };
                stated(method.facts().gives).meet(&Interval::new(0.0, bound - 1.0).into())
            }
            Dealt => {
                let values = Interval::new(0.0, Interval::I32.high).into();
                Type::array(self.array_site(expression, &values, Interval::new(1.0, MAX_DEALT)))
                    .with(Kinds::NULL)
            }
            Shown | Peek | View => {
                let cards = Type::from(Interval::new(0.0, MAX_CARDS - 1.0)).with(Kinds::NULL);
                Type::array(self.array_site(expression, &cards, Interval::new(1.0, MAX_CARDS)))
                    .with(Kinds::NULL)
            }
            Rotate => {
                let reach = |index| argument(index).numbers.magnitude().min(MAX_COORDINATE);
                self.vector(expression, Interval::within(reach(0) + reach(1)))
            }
            RayHit => {
                self.point_at_entities(host.hit, &[names::ENTITY]);
                Type::object(host.hit).with(Kinds::NULL)
            }
            Contacts => {
                self.point_at_entities(host.contact, &[names::A, names::B]);
                Type::array(self.array_site(expression, &Type::object(host.contact), Interval::LENGTH))
            }
            Sin | Cos | Atan2 | Touching | Destroy | EndRound | WinMatch | DrawMatch | Effect | Deal
            | Deck | Show | ApplyForce | ApplyImpulse | ApplyImpulseAt | SetVelocity | SetAngularVelocity
            | Teleport | SetFacing | LockRotations | SetNextPosition | SetNextFacing | SetGravity => {
                stated(method.facts().gives)
            }
        }
    }

    fn entities(&mut self) -> Type {
        self.read(self.inference.host.entities).numbered.ty.clone()
    }

    /// The entities whose key `name` may hold one of the `wanted` values.
    fn entities_where(&mut self, name: Str, wanted: &Type) -> Type {
        let key = Keys::named(name);
        let all = self.entities();
        Type {
            objects: all.objects.filter(|site| !self.read(site).read(&key).meet(wanted).is_never()),
            ..all
        }
    }

    /// Records that these keys of the site's objects may hold any entity.
    fn point_at_entities(&mut self, site: crate::types::SiteId, names: &[Str]) {
        let (entities, keys) = (self.entities(), Keys { names: names.to_vec(), ..Keys::default() });
        self.update(site, |site| site.write(&keys, &entities, true));
    }

    fn spawn(&mut self, expression: &ir::Expression, fields: &Type, is_body: bool) -> Type {
        let mut sources: Vec<Site> = fields.objects.iter().map(|site| self.read(site).clone()).collect();
        if fields.has(Kinds::MISSING) {
            sources.push(Site::default());
        }
        if sources.is_empty() {
            return Type::default();
        }
        let given = |name| Site::field_of_any(sources.iter(), name);
        let string_or = |given: Type, default: Type| {
            let strings = Type::from(given.strings.clone());
            if given.has(Kinds::MISSING) { strings.join(&default) } else { strings }
        };
        let owner = given(names::OWNER);
        let mut own = vec![
            (names::ID, string_or(given(names::ID), Strings::any().into())),
            (
                names::OWNER,
                if owner.has(Kinds::MISSING) {
                    owner.without(Kinds::MISSING).with(Kinds::NULL)
                } else {
                    owner
                },
            ),
            (names::KIND, string_or(given(names::KIND), names::ENTITY.into())),
        ];
        if is_body {
            own.extend(names::BODY_FIELDS.map(|name| (name, Interval::within(PHYSICS_READING).into())));
        }

        let origin = if is_body { Origin::Body } else { Origin::Entity };
        let site = self.site_for(expression, Site { origin, ..Site::default() });
        self.update(site, |entity| {
            let mut changed = false;
            for (name, value) in &own {
                changed |= entity.write(&Keys::named(*name), value, true);
            }
            changed | copy_fields(&sources, entity, &own.iter().map(|&(name, _)| name).collect())
        });
        // The entity surely has the keys that the given object surely has. The runtime does not copy a key that holds
        // missing, but that does no harm here, because reading the absent key gives missing too.
        let sure_keys = if fields.is_object() { fields.sure_keys.clone() } else { Set::default() };
        let entity = Type::object(site).with_sure_keys(&sure_keys);
        self.update(self.inference.host.entities, |all| fill(all, &entity, Interval::LENGTH));
        entity
    }
}

/// Turns a result that the API's table states into a type. The result must not be an array or an object.
pub(super) fn stated(gives: Gives) -> Type {
    match gives {
        Gives::Nothing => Kinds::MISSING.into(),
        Gives::Boolean => Kinds::BOOLEAN.into(),
        Gives::Number(low, high) => Interval::new(low, high).into(),
        Gives::String => Strings::any().into(),
        Gives::Array | Gives::Object | Gives::Vector | Gives::Entity { .. } | Gives::Any => {
            unreachable!("a container needs a site")
        }
    }
}

/// Adds what the `sources` may hold to the entity, except under the `skipped` keys. Returns whether the entity
/// changed.
fn copy_fields(sources: &[Site], entity: &mut Site, skipped: &Set<Str>) -> bool {
    let mut changed = false;
    for source in sources {
        changed |= entity.numbered.absorb(&source.numbered.ty) | entity.unknown.absorb(&source.unknown.ty);
        changed |= entity.indexes.absorb(&source.indexes.ty);
        for (&name, field) in source.fields.iter().filter(|(name, _)| !skipped.contains(**name)) {
            let key = Keys::named(name);
            changed |= entity.write(&key, &field.value.ty, true);
            if sources.iter().any(|other| other.present(&key).may_be_absent) {
                changed |= !std::mem::replace(&mut entity.fields[&name].may_be_absent, true);
            }
        }
    }
    changed
}
