//! Spawning, destroying and finding entities.

use super::arguments::{bad_argument, check_may_change, text};
use crate::context::Context;
use crate::fault::{Line, Result};
use crate::names;
use crate::value::{Arr, Obj, Operand, Str, Value};

// The indexes of the keys in the entity's `Shape`.
const ID: usize = 0;
const OWNER: usize = 1;
const KIND: usize = 2;

#[inline]
pub fn spawn(fields: Value, line: Line, cx: &mut Context) -> Result<Obj> {
    check_may_change("spawn", line, cx)?;
    add_entity(fields, false, line, cx)
}

pub(crate) fn add_entity(fields: Value, is_body: bool, line: Line, cx: &mut Context) -> Result<Obj> {
    let shape = &cx.game.entity;
    let entity = shape.make([Value::MISSING; 3], line, cx)?;
    if fields.is_object() {
        let fields = fields.as_object();
        let count = fields.entry_count(cx);
        cx.touch(count as u32, line)?;
        entity.assign(fields, line, cx)?;
    } else if !fields.is_missing() {
        return Err(bad_argument("an entity's fields", "an object", fields, line, cx));
    }
    cx.world.clock.spawned += 1;
    match shape.get(entity, ID, cx) {
        Value::MISSING => shape.set(entity, ID, default_id(line, cx)?.value(), line, cx)?,
        id => drop(text("an entity's id", id, line, cx)?),
    }
    if shape.get(entity, OWNER, cx).is_missing() {
        shape.set(entity, OWNER, Value::NULL, line, cx)?;
    }
    match shape.get(entity, KIND, cx) {
        Value::MISSING => shape.set(entity, KIND, names::ENTITY.value(), line, cx)?,
        kind => drop(text("an entity's kind", kind, line, cx)?),
    }
    cx.mark_entity(entity, is_body);
    cx.world.entities.add(entity);
    Ok(entity)
}

#[inline]
fn default_id(line: Line, cx: &mut Context) -> Result<Str> {
    let number = cx.world.clock.spawned;
    match usize::try_from(number - 1).ok().and_then(|index| cx.game.entity_ids.get(index)) {
        Some(&id) => Ok(id),
        None => {
            let prefix = cx.intern("e", line)?;
            cx.join(&[prefix.value(), (number as i64).value()], line)
        }
    }
}

pub fn destroy(entity: Value, line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("destroy", line, cx)?;
    let place = if entity.is_object() {
        cx.world.entities.place_of(entity.as_object())
    } else {
        place_of_id(entity, cx)
    };
    if let Some(place) = place {
        #[cfg(feature = "physics")]
        cx.world.physics.remove(cx.world.entities.at(place), line, &mut cx.heap)?;
        cx.world.entities.remove(place, &cx.heap);
    }
    Ok(())
}

#[inline]
pub fn entity(id: Value, _: Line, cx: &mut Context) -> Result<Value> {
    Ok(place_of_id(id, cx).map_or(Value::NULL, |place| cx.world.entities.at(place).value()))
}

#[inline]
pub fn entities_of_kind(kind: Value, line: Line, cx: &mut Context) -> Result<Arr> {
    let live = cx.world.entities.as_slice();
    cx.heap.touch(live.len() as u32, line)?;
    cx.game.entity.select(live, KIND, kind, line, &mut cx.heap)
}

#[inline]
pub fn entities(line: Line, cx: &mut Context) -> Result<Arr> {
    cx.world.entities.list(line, &mut cx.heap)
}

#[inline]
fn place_of_id(id: Value, cx: &mut Context) -> Option<usize> {
    let (shape, heap) = (&cx.game.entity, &cx.heap);
    match cx.world.entities.few() {
        Some(live) => shape.position(live, ID, id, heap),
        None => cx.world.entities.place_of_id(id, |entity| shape.get(entity, ID, heap)),
    }
}
