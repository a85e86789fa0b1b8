//! The first word of every container, which is all that the collector needs to know of it.
//!
//! | bits | hold |
//! |---|---|
//! | 0 to 7 | the flags below |
//! | 8 to 15 | how many keys an ordered record has |
//! | 16 to 31 | how many slots a record has |
//! | 32 to 55 | a record's class |
//! | 24 to 55 | an array's or table's capacity, or where the collector moved a container |
//! | 56 up | how many of the records that follow are this record's parts, and move with it |

use crate::schema::{ClassId, Slot};

pub(super) const ARRAY: i64 = 1;
pub(super) const TABLE: i64 = 1 << 1;
pub(super) const ORDERED: i64 = 1 << 2;
pub(super) const ENTITY: i64 = 1 << 3;
pub(super) const BODY: i64 = 1 << 4;
pub(super) const FROZEN: i64 = 1 << 5;
pub(super) const OWNED_BY_CONTROLS: i64 = 1 << 6;
pub(super) const MOVED: i64 = 1 << 7;
// Only arrays have these flags, so they share bits with two that only objects have.
pub(super) const WINDOW: i64 = ENTITY;
pub(super) const FRONT_ROOM: i64 = BODY;

pub(super) const ONE_KEY: i64 = 1 << 8;
const PAYLOAD_SHIFT: u32 = 24;
const CLASS_SHIFT: u32 = 32;
const PARTS_SHIFT: u32 = 56;

#[derive(Clone, Copy)]
pub(super) struct Header(pub i64);

impl Header {
    #[inline(always)]
    pub const fn new(flags: i64, payload: u32) -> Header {
        Header(flags | (payload as i64) << PAYLOAD_SHIFT)
    }

    #[inline(always)]
    pub const fn of_record(flags: i64, class: u32, slots: usize, keys: usize) -> Header {
        Header(flags | (keys as i64 * ONE_KEY) | (slots as i64) << 16 | (class as i64) << CLASS_SHIFT)
    }

    #[inline(always)]
    pub const fn has(self, flags: i64) -> bool {
        self.0 & flags != 0
    }

    #[inline(always)]
    pub const fn payload(self) -> u32 {
        (self.0 >> PAYLOAD_SHIFT) as u32
    }

    #[inline(always)]
    pub const fn with_payload(self, payload: u32) -> Header {
        Header::new(self.0 & ((1 << PAYLOAD_SHIFT) - 1), payload)
    }

    #[inline(always)]
    pub const fn key_count(self) -> usize {
        (self.0 >> 8) as u8 as usize
    }

    #[inline(always)]
    pub const fn slot_count(self) -> usize {
        (self.0 >> 16) as Slot as usize
    }

    /// Whether this is a record with such a slot.
    #[inline(always)]
    pub const fn has_slot(self, slot: Slot) -> bool {
        !self.has(ARRAY | TABLE) && slot != 0 && slot as usize <= self.slot_count()
    }

    #[inline(always)]
    pub const fn class(self) -> ClassId {
        ClassId((self.0 >> CLASS_SHIFT) as u32 & ((1 << (PARTS_SHIFT - CLASS_SHIFT)) - 1))
    }

    #[inline(always)]
    pub const fn with_parts(self, count: u8) -> Header {
        Header(self.0 | (count as i64) << PARTS_SHIFT)
    }

    #[inline(always)]
    pub const fn part_count(self) -> u8 {
        (self.0 >> PARTS_SHIFT) as u8
    }

    /// How many words a record takes: the header, the slots, and if it is ordered, a byte for each slot.
    #[inline(always)]
    pub const fn record_size(self) -> u32 {
        let slots = self.slot_count() as u32;
        1 + slots + if self.has(ORDERED) { slots.div_ceil(8) } else { 0 }
    }
}
