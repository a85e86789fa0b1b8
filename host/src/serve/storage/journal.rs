//! The inputs of a running match, from which another process can play it up to where it was.
//!
//! A frame gets a line only if an input differs from what the previous frame's input would become with no change on the
//! device. Each flush also ends with a line, to record how far the match has come.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use rulec_runtime::private::Pick;
use rulec_runtime::{Game, Input, Match};
use rulec_web::device::forget_presses;
use rulec_web::fixed::Moves;
use serde::{Deserialize, Serialize};

use super::private_file;
use crate::recording::Pace;

/// Half a second.
const FRAMES_BETWEEN_FLUSHES: u64 = 15;
const FRAMES_BETWEEN_CHECKSUMS: u64 = 150;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Line {
    frame: u64,
    #[serde(skip_serializing_if = "is_default")]
    inputs: [Option<Input>; 2],
    /// A short form for a seat whose input is nothing but a pick.
    #[serde(skip_serializing_if = "is_default")]
    picks: [Option<Pick>; 2],
    #[serde(skip_serializing_if = "is_default")]
    moves: Moves,
    /// The match's checksum after the frame.
    #[serde(skip_serializing_if = "is_default")]
    checksum: Option<u64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The inputs that the next frame has unless a line says otherwise.
struct Expected([Input; 2]);

impl Expected {
    fn new(game: &Game) -> Expected {
        Expected([game.idle_input().clone(), game.idle_input().clone()])
    }

    fn take_in(&mut self, line: &mut Line) {
        for (seat, expected) in self.0.iter_mut().enumerate() {
            if let Some(input) =
                line.inputs[seat].take().or_else(|| line.picks[seat].take().map(Input::of_pick))
            {
                *expected = input;
            }
        }
    }

    fn next_frame(&mut self) {
        for input in &mut self.0 {
            forget_presses(input);
            input.pick.iter_mut().for_each(|pick| *pick = Pick::default());
        }
    }
}

pub struct Journal {
    file: File,
    unwritten: Vec<u8>,
    expected: Expected,
    pace: Pace,
    /// The latest frame, if it has no line.
    unnoted_frame: Option<u64>,
}

impl Journal {
    pub fn create(path: &Path, game: &Game) -> io::Result<Journal> {
        Ok(Journal::of(private_file().create(true).truncate(true).open(path)?, Expected::new(game)))
    }

    fn of(file: File, expected: Expected) -> Journal {
        Journal { file, unwritten: Vec::new(), expected, pace: Pace::default(), unnoted_frame: None }
    }

    /// Adds the frame that `play` has just played. Some things are written at once, before any client hears of them, so
    /// that a crash cannot undo them: a press, a release, a pick, a revealed card, and the end of the match.
    pub fn add(
        &mut self,
        frame: u64,
        inputs: [&Input; 2],
        moves: &Moves,
        has_revealed: bool,
        play: &Match,
    ) -> io::Result<()> {
        let changed = [0, 1].map(|seat| Some(inputs[seat]).filter(|&input| *input != self.expected.0[seat]));
        let is_choice = |input: &&Input| {
            input.pick.is_some()
                || input.touches.iter().any(|touch| touch.pressed || touch.released)
                || input.keys.iter().any(|key| key.pressed || key.released)
        };
        let is_urgent = has_revealed || play.outcome().is_some() || changed.iter().flatten().any(is_choice);
        let is_due = is_urgent || frame.is_multiple_of(FRAMES_BETWEEN_FLUSHES);
        self.unnoted_frame = Some(frame);
        if is_due || changed != [None, None] || !is_default(moves) {
            let has_checksum = frame.is_multiple_of(FRAMES_BETWEEN_CHECKSUMS)
                && play.outcome().is_none()
                && self.pace.is_due(play);
            let mut line = Line {
                frame,
                inputs: changed.map(|input| input.filter(|input| input.pick.is_none()).cloned()),
                picks: changed.map(|input| input?.pick.clone()),
                moves: moves.clone(),
                checksum: has_checksum.then(|| self.pace.checksum(play)),
            };
            self.note(&line)?;
            self.expected.take_in(&mut line);
        }
        self.expected.next_frame();
        if is_due { self.flush() } else { Ok(()) }
    }

    fn note(&mut self, line: &Line) -> io::Result<()> {
        self.unnoted_frame = None;
        serde_json::to_writer(&mut self.unwritten, line)?;
        self.unwritten.write_all(b"\n")
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if let Some(frame) = self.unnoted_frame {
            self.note(&Line { frame, ..Line::default() })?;
        }
        let written = self.file.write_all(&self.unwritten);
        self.unwritten.clear();
        written
    }
}

/// One frame of a journal.
pub struct Step<'reader> {
    pub inputs: [&'reader Input; 2],
    pub moves: Moves,
    pub checksum: Option<u64>,
}

pub struct JournalReader {
    file: BufReader<File>,
    /// The bytes of the whole lines that have been read.
    length: u64,
    upcoming: Option<Line>,
    frame: u64,
    expected: Expected,
}

impl JournalReader {
    pub fn open(path: &Path, game: &Game) -> io::Result<JournalReader> {
        let file = BufReader::new(File::options().read(true).append(true).open(path)?);
        Ok(JournalReader { file, length: 0, upcoming: None, frame: 0, expected: Expected::new(game) })
    }

    /// Reads the next frame. A last line without a newline is ignored: the process died while writing it, so no client
    /// has heard of its frame.
    pub fn next_step(&mut self) -> io::Result<Option<Step<'_>>> {
        self.expected.next_frame();
        if self.upcoming.is_none() {
            let mut text = Vec::new();
            self.file.read_until(b'\n', &mut text)?;
            if !text.ends_with(b"\n") {
                return Ok(None);
            }
            let line: Line = serde_json::from_slice(&text)?;
            if !(self.frame..=self.frame + FRAMES_BETWEEN_FLUSHES).contains(&line.frame) {
                return Err(io::Error::other("a line is missing or out of order"));
            }
            (self.upcoming, self.length) = (Some(line), self.length + text.len() as u64);
        }
        let mut line = self.upcoming.take_if(|line| line.frame == self.frame).unwrap_or_default();
        self.expected.take_in(&mut line);
        self.frame += 1;
        Ok(Some(Step { inputs: self.expected.0.each_ref(), moves: line.moves, checksum: line.checksum }))
    }

    /// After the last step: the inputs that the next frame would have had, and the journal to go on with.
    pub fn finish(self, path: &Path) -> io::Result<([Input; 2], Journal)> {
        // The file is opened again, because Windows cannot truncate through a handle that only appends.
        private_file().open(path)?.set_len(self.length)?;
        Ok((self.expected.0.clone(), Journal::of(self.file.into_inner(), self.expected)))
    }
}
