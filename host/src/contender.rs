//! Someone who plays in a run: an entrant, whose `bot` may be another file's, or have constants of its own.

use rulec_runtime::Game;
use rulec_runtime::private::GuestFile;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::failure::{Failure, Result};
use crate::parameters::Assignments;
use crate::players::{self, Entrant, SeatFlags};
use crate::text::excerpt;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Contender {
    pub entrant: Entrant,
    pub name: Option<String>,
    pub rating: Option<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guest: Option<GuestSeat>,
}

/// Which `bot` a contender has in place of the game's own.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct GuestSeat {
    /// What the names of its own constants begin with: `p1`, `p2`, `guest1` and so on.
    pub slot: String,
    /// The name and the fingerprint of the file that has the `bot`. `None` for a copy of the game's own `bot`.
    pub file: Option<(String, String)>,
    /// Its index among the guests of the program that plays.
    #[serde(skip)]
    place: usize,
}

impl Contender {
    /// A contender that has no guest `bot`.
    pub fn new(entrant: Entrant, game: &Game) -> Contender {
        let opponent = players::opponent(entrant.player(), game);
        let (name, rating) = opponent.map(|opponent| (opponent.name.clone(), opponent.rating)).unzip();
        Contender { entrant, name, rating, guest: None }
    }

    /// `parameters` are all that have been set in `game`.
    pub fn of_seats(seats: &SeatFlags, game: &Game, parameters: &Assignments) -> Result<[Contender; 2]> {
        let parse = |slot, text| Contender::parse(&format!("--{slot}"), slot, text, game, parameters);
        let both = [parse("p1", &seats.p1)?, parse("p2", &seats.p2)?];
        check_slots(&both, parameters, "p1: or p2:").map(|()| both)
    }

    /// Reads a seat that `flag` has given.
    pub fn parse(
        flag: &str,
        slot: &str,
        text: &str,
        game: &Game,
        parameters: &Assignments,
    ) -> Result<Contender> {
        let refuse = |cause: String| Failure::Refusal(format!("{flag} {}: {cause}", excerpt(text)));
        let (file_name, seat) = players::split_file(text).unzip();
        if file_name.is_none() && own_constants(slot, parameters).next().is_none() {
            return Ok(Contender::new(Entrant::parse(flag, text, game)?, game));
        }
        let guests = game.compiled().guests;
        let place =
            guests.iter().position(|it| it.slot == slot && it.file.map(|file| file.name) == file_name);
        let place = place.ok_or_else(|| {
            let option =
                file_name.map_or(String::new(), |name| format!(" with `--guest {slot}={}`", excerpt(name)));
            refuse(format!(
                "this program was built without that `bot`; play it with `rulec`, or build it anew{option}"
            ))
        })?;
        let mut contender = match guests[place].file.zip(seat) {
            Some((file, seat)) => Contender::of_file(file, &seat["cpu:".len()..], game).map_err(refuse)?,
            None => Contender::new(Entrant::parse(flag, text, game)?, game),
        };
        if !matches!(contender.entrant, Entrant::Cpu(_)) {
            return Err(refuse(format!("only a CPU has a `bot` for the constants that begin with {slot}:")));
        }
        let identity =
            |file: GuestFile| (file.name.into(), format!("{:016x}", xxh3_64(file.source.as_bytes())));
        contender.guest =
            Some(GuestSeat { slot: slot.into(), file: guests[place].file.map(identity), place });
        Ok(contender)
    }

    fn of_file(file: GuestFile, wanted: &str, game: &Game) -> std::result::Result<Contender, String> {
        let index = match file.opponents {
            Some(all) => players::find_opponent(
                wanted,
                &Vec::from_iter(all.iter().map(|it| it.0)),
                &excerpt(file.name),
            )?,
            None => wanted
                .parse()
                .map_err(|_| "that file has no meta.opponents, so its CPUs have only numbers")?,
        };
        if let Some(own) = game.meta().opponents.as_ref().filter(|own| own.len() <= index as usize) {
            return Err(format!(
                "the rules would see it as opponent {index}, but the game lists only {}",
                own.len()
            ));
        }
        let (name, rating) = file.opponents.map(|all| all[index as usize]).unzip();
        Ok(Contender { entrant: Entrant::Cpu(index), name: name.map(Into::into), rating, guest: None })
    }

    pub fn file(&self) -> Option<&str> {
        Some(&self.guest.as_ref()?.file.as_ref()?.0)
    }

    pub fn slot(&self) -> Option<&str> {
        Some(&self.guest.as_ref()?.slot)
    }

    /// The guest's index, as `Settings::guests` takes it.
    pub fn guest_place(&self) -> Option<usize> {
        Some(self.guest.as_ref()?.place)
    }

    /// The text that `parse` reads.
    pub fn spell(&self) -> String {
        self.file().map_or_else(|| self.entrant.spell(), |file| format!("{file}:{}", self.entrant.spell()))
    }

    /// As in `cpu:1 (Smithy)`, `old.js:cpu:1 (Smithy) as p2` or `cpu:1 (Smithy) as guest1`.
    pub fn label(&self) -> String {
        let name = self.name.as_ref().map(|name| format!(" ({})", excerpt(name)));
        let slot = self.slot().map(|slot| format!(" as {slot}"));
        excerpt(&self.spell()) + &name.unwrap_or_default() + &slot.unwrap_or_default()
    }
}

/// The names without the slot, and the values, of the constants that are set for that slot alone.
pub fn own_constants<'set>(
    slot: &str,
    parameters: &'set Assignments,
) -> impl Iterator<Item = (&'set str, &'set str)> {
    parameters
        .iter()
        .filter_map(move |(name, value)| Some((name.strip_prefix(slot)?.strip_prefix(':')?, &**value)))
}

/// Refuses a constant that is set for a slot in which nobody plays. `valid` names the slots that there are.
pub fn check_slots(roster: &[Contender], parameters: &Assignments, valid: &str) -> Result<()> {
    let is_empty = |(slot, _): (&str, _)| roster.iter().all(|contender| contender.slot() != Some(slot));
    match parameters.keys().find(|name| name.split_once(':').is_some_and(is_empty)) {
        Some(name) => Err(Failure::Refusal(format!(
            "{}: the name of one player's constant begins with {valid}",
            excerpt(name)
        ))),
        None => Ok(()),
    }
}
