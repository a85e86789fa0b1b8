//! Deals and hidden decks. They live in the heap, so they are saved, collected and limited with the rest.
//!
//! A pile is an array with one number for each card. The low byte is the card. The three bits above it say whether
//! the card has been shown to all, to player1 and to player2.

use super::arguments::{bad_argument, check_may_change, forbidden, within};
use crate::bounds::{MAX_AT_ONCE, MAX_CARDS};
use crate::chance::Stream;
use crate::context::Context;
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::{Heap, Key};
use crate::names;
use crate::progress::EntryPoint;
use crate::settings::Seat;
use crate::value::{Arr, Obj, Operand, Str, Value};
use crate::world::Request;

const MAX_WAITING: usize = 8;
const MAX_PILES: u32 = 64;
const MAX_NAME_LENGTH: i64 = 40;

const SHOWN_TO_ALL: i64 = MAX_CARDS;

fn shown_to(seat: Seat) -> i64 {
    SHOWN_TO_ALL << (1 + seat.index())
}

pub fn deal(name: Value, count: Value, n: Value, line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("deal", line, cx)?;
    let name = label(name, line, cx)?;
    if find(cx.world.roots.deals, name.value(), cx) == Some(Value::NULL) {
        return Err(still_being_dealt(name, line, cx));
    }
    let bound = within("g.deal's n", n, 1, i32::MAX.into(), line, cx)? as u32;
    let count = within("g.deal's count", count, 1, MAX_AT_ONCE, line, cx)?;
    let draws = (0..count as u32).map(|_| i64::from(cx.world.secret.below(bound)).value());
    let values = Arr::from_values(draws, line, &mut cx.heap)?;
    store(&mut cx.world.roots.deals, name, Value::NULL, line, &mut cx.heap)?;
    request(Request::Deal { name, values }, line, cx)
}

#[inline]
pub fn dealt(name: Value, line: Line, cx: &mut Context) -> Result<Value> {
    match find(cx.world.roots.deals, name, cx) {
        None => label(name, line, cx).map(|_| Value::NULL),
        Some(Value::NULL) => Ok(Value::NULL),
        Some(values) => copy_with(values.as_array(), |value| value, line, cx).map(Operand::value),
    }
}

pub fn deck(name: Value, size: Value, line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("deck", line, cx)?;
    let size = within("g.deck's size", size, 1, MAX_CARDS, line, cx)? as u32;
    cx.world.clock.piles_made += 1;
    if cx.world.clock.piles_made > MAX_PILES {
        return Err(cx.fail(ErrorKind::Api, line, "a match may make at most 64 piles"));
    }
    let name = label(name, line, cx)?;
    let pile = Arr::from_values((0..size).map(|card| i64::from(card).value()), line, cx)?;
    let cards = pile.items(cx);
    for position in (1..size).rev() {
        let (here, there) = (i64::from(position), i64::from(cx.world.secret.below(position + 1)));
        let (this_card, that_card) = (cards.item(here, cx), cards.item(there, cx));
        cards.put(here, that_card, cx);
        cards.put(there, this_card, cx);
    }
    store(&mut cx.world.roots.piles, name, pile.value(), line, &mut cx.heap)
}

pub fn show(name: Value, positions: Value, to: Value, line: Line, cx: &mut Context) -> Result<()> {
    check_may_change("show", line, cx)?;
    label(name, line, cx)?;
    let Some(pile) = find(cx.world.roots.piles, name, cx).map(Value::as_array) else {
        return Err(bad_argument("g.show's name", "one given to g.deck", name, line, cx));
    };
    if !positions.is_array() {
        return Err(bad_argument("g.show's positions", "an array", positions, line, cx));
    }
    let count = positions.as_array().length(cx);
    within("the number of g.show's positions", count.value(), 0, MAX_AT_ONCE, line, cx)?;
    let audience = match Seat::named(to) {
        Some(seat) => shown_to(seat),
        None if to == names::ALL.value() => SHOWN_TO_ALL,
        None => {
            return Err(bad_argument("g.show's audience", r#""player1", "player2" or "all""#, to, line, cx));
        }
    };
    let positions = copy_with(positions.as_array(), |position| position, line, cx)?;
    for index in 0..count {
        within("a position", positions.item(index, cx), 0, pile.length(cx) - 1, line, cx)?;
    }
    request(Request::Show { pile, positions, audience }, line, cx)
}

pub fn shown(name: Value, line: Line, cx: &mut Context) -> Result<Value> {
    pile_as_seen(name, SHOWN_TO_ALL, line, cx)
}

pub fn peek(name: Value, line: Line, cx: &mut Context) -> Result<Value> {
    if cx.entry != EntryPoint::Bot {
        return Err(forbidden("peek", "bot", line, cx));
    }
    view(name, line, cx)
}

/// `m.view`: the pile as the running seat sees it. Only `controls` has `m`, so the caller is not checked.
pub fn view(name: Value, line: Line, cx: &mut Context) -> Result<Value> {
    pile_as_seen(name, SHOWN_TO_ALL | shown_to(cx.seat), line, cx)
}

pub(crate) fn deliver_requests(line: Line, cx: &mut Context) -> Result<()> {
    let heap = &mut cx.heap;
    let arriving = cx.world.lateness.arriving(cx.world.requests.len());
    for request in cx.world.requests.drain(..arriving) {
        match request {
            Request::Deal { name, values } => {
                store(&mut cx.world.roots.deals, name, values.value(), line, heap)?
            }
            Request::Show { pile, positions, audience } => {
                for index in 0..positions.length(heap) {
                    let position = positions.item(index, heap).as_number();
                    pile.items(heap).put(position, pile.item(position, heap).as_number() | audience, heap);
                }
            }
        }
    }
    Ok(())
}

impl Request {
    /// Returns the array that holds the request's dealt numbers or cards, and their indexes in it. Returns `None` if
    /// the request shows `seat` nothing.
    fn places_seen_by(self, seat: Seat, heap: &Heap) -> Option<(Arr, Vec<i64>)> {
        match self {
            Request::Deal { values, .. } => Some((values, (0..values.length(heap)).collect())),
            Request::Show { pile, positions, audience } => {
                let is_seen = audience & (SHOWN_TO_ALL | shown_to(seat)) != 0 && positions.length(heap) > 0;
                is_seen.then(|| (pile, positions.values(heap).map(Value::as_number).collect()))
            }
        }
    }

    /// The bits of an item that hold the secret. In a pile, the others say who sees the card.
    fn secret_bits(self) -> i64 {
        if matches!(self, Request::Deal { .. }) { i64::from(u32::MAX) } else { MAX_CARDS - 1 }
    }
}

pub(crate) fn reveals(seat: Seat, cx: &Context) -> Vec<Vec<u32>> {
    let reveal = |request: &Request| {
        let (array, places) = request.places_seen_by(seat, cx)?;
        let secret = |place| (array.item(place, cx).as_number() & request.secret_bits()) as u32;
        Some(places.into_iter().map(secret).collect())
    };
    cx.world.requests.iter().filter_map(reveal).collect()
}

/// Overwrites the numbers and cards that are on their way to `seat` with the server's. The caller has checked that
/// the lists in `reveals` have the lengths that this match expects.
pub(crate) fn learn(seat: Seat, reveals: &[Vec<u32>], cx: &mut Context) {
    let (heap, mut reveals) = (&mut cx.heap, reveals.iter());
    for request in &cx.world.requests {
        let Some((array, places)) = request.places_seen_by(seat, heap) else { continue };
        for (place, &secret) in places.into_iter().zip(reveals.next().into_iter().flatten()) {
            let (known, bits) = (array.item(place, heap).as_number(), request.secret_bits());
            array.items(heap).put(place, known & !bits | i64::from(secret) & bits, heap);
        }
    }
}

/// A pile's items, without the cards that were not shown to all.
pub(crate) fn public_pile(pile: Arr, heap: &Heap) -> impl Iterator<Item = i64> {
    let hide = |item: i64| if item & SHOWN_TO_ALL == 0 { item & !(MAX_CARDS - 1) } else { item };
    pile.values(heap).map(Value::as_number).map(hide)
}

/// Each pile's name and cards as `seat` sees them, or as a spectator does if `seat` is `None`.
pub(crate) fn visible_piles(
    seat: Option<Seat>,
    cx: &Context,
) -> impl Iterator<Item = (String, Vec<Option<u8>>)> {
    let audiences = SHOWN_TO_ALL | seat.map_or(0, shown_to);
    let piles = cx.world.roots.piles;
    piles.is_object().then(|| piles.as_object().entries(cx)).into_iter().flatten().map(move |(name, pile)| {
        let cards = pile.as_array().values(cx).map(|place| visible_card(place, audiences));
        (cx.text(name.value().as_string()).to_owned(), cards.collect())
    })
}

fn pile_as_seen(name: Value, audiences: i64, line: Line, cx: &mut Context) -> Result<Value> {
    let Some(pile) = find(cx.world.roots.piles, name, cx) else {
        return label(name, line, cx).map(|_| Value::NULL);
    };
    let face = |place| visible_card(place, audiences).map_or(Value::NULL, |card| i64::from(card).value());
    copy_with(pile.as_array(), face, line, cx).map(Operand::value)
}

#[inline]
fn visible_card(place: Value, audiences: i64) -> Option<u8> {
    (place.as_number() & audiences != 0).then_some(place.as_number() as u8)
}

#[inline]
fn copy_with(source: Arr, change: impl Fn(Value) -> Value, line: Line, heap: &mut Heap) -> Result<Arr> {
    let from = source.items(heap);
    let copy = Arr::reserve(from.length() as u32, from.length() as u32, line, heap)?;
    let to = copy.items(heap);
    for index in 0..from.length() {
        to.put(index, change(from.item(index, heap)), heap);
    }
    Ok(copy)
}

#[inline]
fn label(name: Value, line: Line, heap: &mut Heap) -> Result<Str> {
    if name.is_string() && (1..=MAX_NAME_LENGTH).contains(&name.as_string().length(heap)) {
        return Ok(name.as_string());
    }
    Err(bad_argument("the name of a deal or a pile", "a string of 1 to 40 characters", name, line, heap))
}

/// Looks a name up in the table of deals or of piles. Only valid names are stored, so a name that is found needs no
/// further check.
#[inline(always)]
fn find(table: Value, name: Value, heap: &Heap) -> Option<Value> {
    if table.is_missing() { None } else { table.as_object().find_entry(name, heap) }
}

/// Stores a value in the table of deals or of piles. A name such as `"12"` stays a string, although an ordinary
/// object would turn it into an integer key. That is safe because no game sees these tables.
fn store(table: &mut Value, name: Str, value: Value, line: Line, heap: &mut Heap) -> Result<()> {
    if table.is_missing() {
        *table = Obj::table(1, line, heap)?.value();
    }
    table.as_object().write(Key::named(name), value, line, heap)
}

fn request(request: Request, line: Line, cx: &mut Context) -> Result<()> {
    if cx.world.requests.len() == MAX_WAITING {
        return Err(cx.fail(ErrorKind::Api, line, "at most 8 deals and shows may wait at once"));
    }
    cx.world.requests.push(request);
    cx.world.lateness.add();
    Ok(())
}

#[cold]
fn still_being_dealt(name: Str, line: Line, cx: &mut Context) -> Stop {
    let when = if cx.world.lateness.is_on() {
        "wait until g.dealt gives it"
    } else {
        "it arrives in the next frame"
    };
    let message = format!("{} is still being dealt; {when}", cx.describe(name.value()));
    cx.fail(ErrorKind::Api, line, message)
}
