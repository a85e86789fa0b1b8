//! A *guest* is a further `bot` that a program holds beside the game's own, so that the two can play each other.

use crate::compiled::Compiled;
use crate::fault::Line;
use crate::settings::{Seat, Settings};

/// Another file's `bot`, or a copy of the game's own that has constants of its own.
#[derive(Debug, Clone, Copy)]
pub struct Guest {
    /// The command-line flag that gives it a seat, such as `p2`. Its parameters are named as in `p2:DEPTH`.
    pub slot: &'static str,
    /// `None` for a copy of the game's own `bot`.
    pub file: Option<GuestFile>,
}

#[derive(Debug, Clone, Copy)]
pub struct GuestFile {
    pub name: &'static str,
    pub source: &'static str,
    /// The lines of all of a program's files are numbered in one sequence. This many lines come before this file's
    /// first.
    pub lines_before: Line,
    /// The name and the rating of each of its `meta.opponents`, if it lists any.
    pub opponents: Option<&'static [(&'static str, i64)]>,
}

/// A line of a program, with the number that it has in its own file.
pub struct SourceLine {
    /// `None` for the game's own file.
    pub file: Option<&'static str>,
    pub number: Line,
    pub text: &'static str,
}

impl Compiled {
    pub fn source_line(&self, line: Line) -> SourceLine {
        let file = self.guests.iter().rev().filter_map(|guest| guest.file).find(|it| it.lines_before < line);
        let (source, number) = file.map_or((self.source, line), |it| (it.source, line - it.lines_before));
        let text = source.lines().nth(number.saturating_sub(1) as usize).unwrap_or_default();
        SourceLine { file: file.map(|file| file.name), number, text }
    }

    /// For each seat, the place of its guest in [`Compiled::guests`], or `None` for the game's own `bot`.
    pub(crate) fn guests_of(&self, settings: &Settings) -> [Option<usize>; 2] {
        let copy_for = |seat: Seat| {
            let slot = ["p1", "p2"][seat.index()];
            self.guests.iter().position(|guest| guest.slot == slot && guest.file.is_none())
        };
        settings.guests.unwrap_or_else(|| Seat::BOTH.map(copy_for))
    }
}
