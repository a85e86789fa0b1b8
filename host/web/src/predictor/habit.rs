//! Guesses a seat's next pick from those of the fixed frames.

use rulec_runtime::private::Pick;

#[derive(Default)]
pub struct Habit {
    /// The seat's last two picks, the latest last.
    picks: [Pick; 2],
    has_been_empty: bool,
}

impl Habit {
    /// Takes the pick of a frame in which `tick` ran.
    pub fn note(&mut self, pick: &Pick) {
        self.picks.swap(0, 1);
        self.picks[1].clone_from(pick);
        self.has_been_empty |= pick.is_empty();
    }

    /// The pick to use when none is known. If the seat has never given an empty pick, this is its latest one, because
    /// the rules may read a pick such as `[dx, dy]` without testing whether it is empty.
    pub fn needed(&self) -> Pick {
        if self.has_been_empty { Pick::default() } else { self.picks[1].clone() }
    }

    /// The best guess at the next pick. A pick that has come twice in a row most likely comes from a held key or
    /// finger, so it is expected again.
    pub fn likely(&self) -> Pick {
        if self.picks[0] == self.picks[1] { self.picks[1].clone() } else { self.needed() }
    }
}
