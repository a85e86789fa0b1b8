//! What the running entry point may write.

use super::header::{BODY, ENTITY, FROZEN, OWNED_BY_CONTROLS};
use super::{Heap, Key};
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::names;
use crate::value::{Arr, Obj, Operand, Value};

impl Heap {
    /// Starts a call of `setup`, `tick` or `bot`, which may write all but the top-level values.
    #[inline]
    pub fn enter_rules(&mut self) {
        self.enter(self.frozen_end, false);
    }

    /// Starts a call of `visualState`, which may write only what is allocated from now on.
    pub fn enter_view(&mut self) {
        self.enter(self.words.top(), false);
    }

    /// Starts a call of `controls`, which may also write its memo and what its earlier calls made.
    pub fn enter_controls(&mut self) {
        self.enter(self.words.top(), true);
    }

    #[inline]
    fn enter(&mut self, write_floor: u32, in_controls: bool) {
        self.write_floor = write_floor;
        self.in_controls = in_controls;
        self.bulk_items = 0;
    }

    /// Lets `controls` write a memo, which it did not make.
    pub fn give_to_controls(&mut self, memo: Obj) {
        self.mark(memo.0, OWNED_BY_CONTROLS);
    }

    /// Ends a call of `controls`, and lets later calls write what it made. They can reach that only through the
    /// memo. There is no need to record the seat, because one seat's `controls` never sees what the other's made.
    pub fn keep_for_controls(&mut self) {
        self.owned_spans.add(self.write_floor..self.words.top());
    }

    /// Makes an array or object read-only, but not what it holds.
    #[inline]
    pub(crate) fn freeze(&mut self, container: Value) {
        assert!(container.is_reference());
        self.mark(container.payload(), FROZEN);
    }

    /// Marks an object as an entity. That makes its `id` read-only, and for a body also the fields that physics
    /// updates.
    #[inline]
    pub(crate) fn mark_entity(&mut self, object: Obj, is_body: bool) {
        self.mark(object.0, if is_body { ENTITY | BODY } else { ENTITY });
    }

    #[inline]
    pub(crate) fn is_entity(&self, object: Obj) -> bool {
        self.header(object.0).has(ENTITY)
    }

    #[inline]
    fn mark(&mut self, container: u32, flags: i64) {
        self.words.set(container, 0, self.header(container).0 | flags);
    }

    #[inline(always)]
    fn check_writable(&mut self, container: u32, line: Line) -> Result<()> {
        let header = self.header(container);
        let is_ours = container >= self.write_floor
            || self.in_controls && (header.has(OWNED_BY_CONTROLS) || self.owned_spans.contains(container));
        if is_ours && !header.has(FROZEN) { Ok(()) } else { Err(self.read_only(container, line)) }
    }

    #[cold]
    fn read_only(&mut self, container: u32, line: Line) -> Stop {
        let reason = if container < self.frozen_end {
            "a top-level value is read-only; write to a copy of it"
        } else if self.header(container).has(FROZEN) {
            "g.entities and g.cpu are read-only"
        } else if self.in_controls {
            "controls may write only m.memo and what it created"
        } else {
            "visualState may write only what it created"
        };
        self.fail(ErrorKind::Readonly, line, reason)
    }

    #[cold]
    fn locked(&mut self, key: Key, line: Line) -> Stop {
        let message = format!("an entity's {} is read-only", self.describe(key.value()));
        self.fail(ErrorKind::Readonly, line, message)
    }
}

impl Arr {
    #[inline(always)]
    pub fn writable(self, line: Line, heap: &mut Heap) -> Result<Arr> {
        heap.check_writable(self.0, line).map(|()| self)
    }
}

impl Obj {
    #[inline(always)]
    pub fn writable(self, key: Key, line: Line, heap: &mut Heap) -> Result<Obj> {
        heap.check_writable(self.0, line)?;
        let locks = match key.value().word().wrapping_sub(names::ID.value().word()) as u64 {
            0 => ENTITY,
            distance if distance <= names::BODY_FIELDS.len() as u64 => BODY,
            _ => return Ok(self),
        };
        if heap.header(self.0).has(locks) { Err(heap.locked(key, line)) } else { Ok(self) }
    }
}

// `writable` recognises a body's fields by the ids of their names, which must directly follow the id of `"id"`.
const _: () =
    assert!(names::X.0 == names::ID.0 + 1 && names::WZ.0 == names::ID.0 + names::BODY_FIELDS.len() as u32);
