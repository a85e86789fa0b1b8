//! Guesses a seat's next pick from those of the fixed frames.

use rulec_runtime::private::Pick;

#[derive(Default)]
pub struct Habit {
    /// The latest comes last.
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

    /// The latest pick, if the rules may not expect an empty one. They can then do as with `[dx, dy]`, and read it untested.
    pub fn needed(&self) -> Pick {
        if self.has_been_empty { Pick::default() } else { self.picks[1].clone() }
    }

    /// A pick that has come twice in a row is most likely something that is being held.
    pub fn likely(&self) -> Pick {
        if self.picks[0] == self.picks[1] { self.picks[1].clone() } else { self.needed() }
    }
}
