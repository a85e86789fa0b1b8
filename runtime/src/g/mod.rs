//! The members of `g` and `m`. A method takes each argument as a `Value`, which is missing if the game left it out.
//! The method itself checks its arguments, and whether the running entry point may call it.

mod arguments;
mod cards;
mod entities;
mod geometry;
#[cfg(feature = "physics")]
mod physics;

use crate::chance::Stream;
use crate::context::Context;
use crate::effects::Moment;
use crate::fault::{ErrorKind, Line, Result};
use crate::progress::EntryPoint;
use crate::settings::Seat;
use crate::value::{Obj, Str, Value};
use crate::world::{Clock, Decision};
use arguments::{bad_argument, check_may_change, text, within};
pub use cards::{deal, dealt, deck, peek, show, shown, view};
pub(crate) use cards::{deliver_requests, learn, public_pile, reveals, visible_piles};
pub use entities::{destroy, entities, entities_of_kind, entity, spawn};
pub use geometry::{atan2, cos, rotate, sin};
#[cfg(feature = "physics")]
pub use physics::*;

#[inline(always)]
pub fn state(cx: &Context) -> Value {
    cx.world.roots.state
}

#[inline]
pub fn set_state(value: Value, line: Line, cx: &mut Context) -> Result<()> {
    if matches!(cx.entry, EntryPoint::VisualState | EntryPoint::Controls) {
        return Err(cx.fail(ErrorKind::Readonly, line, "visualState and controls may not replace the state"));
    }
    cx.world.roots.state = value;
    Ok(())
}

#[inline(always)]
pub fn round(cx: &Context) -> i64 {
    cx.world.clock.round as i64
}

#[inline(always)]
pub fn tick(cx: &Context) -> i64 {
    cx.world.clock.tick as i64
}

#[inline(always)]
pub fn round_tick(cx: &Context) -> i64 {
    cx.world.clock.round_tick as i64
}

#[inline(always)]
pub fn cpu(cx: &Context) -> Obj {
    cx.world.roots.cpu.as_object()
}

/// `m.memo`. Only `controls` has `m`, so the running seat is sure to have a memo.
#[inline(always)]
pub fn memo(cx: &Context) -> Obj {
    cx.world.roots.memos[cx.seat.index()].as_object()
}

#[inline(always)]
pub fn owner(cx: &Context) -> Str {
    cx.seat.name()
}

#[inline]
pub fn end_round(line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("endRound", line, cx)?;
    cx.world.clock.decision.get_or_insert(Decision::EndRound);
    Ok(())
}

#[inline]
pub fn win_match(seat: Value, line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("winMatch", line, cx)?;
    let Some(winner) = Seat::named(seat) else {
        return Err(bad_argument("the winner", r#""player1" or "player2""#, seat, line, cx));
    };
    cx.world.clock.decision.get_or_insert(Decision::Win(winner));
    Ok(())
}

#[inline]
pub fn draw_match(line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("drawMatch", line, cx)?;
    cx.world.clock.decision.get_or_insert(Decision::Draw);
    Ok(())
}

#[inline(always)]
pub fn effect(name: Value, data: Value, line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("effect", line, cx)?;
    let name = text("an effect's name", name, line, cx)?;
    if cx.effects.is_none() { Ok(()) } else { report_effect(name, data, line, cx) }
}

#[inline(never)]
fn report_effect(name: Str, data: Value, line: Line, cx: &mut Context) -> Result<()> {
    let (Clock { frame, round, .. }, is_tick) = (cx.world.clock, cx.entry == EntryPoint::Tick);
    match (&mut cx.listener, &mut cx.effects) {
        (Some(listener), _) => {
            // From round 2 on, `setup` runs at the end of the break's last frame. The clock has already counted that
            // frame, so step back by one.
            let frame = if is_tick { frame } else { frame.saturating_sub(1) };
            listener.hear(name, data, [frame, round], line, &mut cx.heap)
        }
        (None, Some(log)) => log.add(name, data, Moment { frame, is_tick }, line, &mut cx.heap),
        (None, None) => Ok(()),
    }
}

/// Always inlined, so that a constant `n` needs no division.
#[inline(always)]
pub fn random(n: Value, line: Line, cx: &mut Context) -> Result<i64> {
    check_may_change("random", line, cx)?;
    if n.is_missing() || n.word() == 1 << 32 {
        return Ok(cx.world.open.draw().into());
    }
    let bound = within("g.random's n", n, 1, 1 << 32, line, cx)?;
    Ok(cx.world.open.below(bound as u32).into())
}
