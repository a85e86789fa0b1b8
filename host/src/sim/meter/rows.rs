//! Writes the rows of `--csv` on the thread that plays, so that the thread which collects them only copies bytes.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use rulec_runtime::private::SourceLine;
use rulec_runtime::{Match, Outcome};

use super::words::{Field, Word, Words, grown};
use crate::ending::Ending;
use crate::sim::values::{Leaf, Scalar};
use crate::spreadsheet::text_cell;

pub const MATCH_COLUMNS: &[&str] =
    &["outcome", "winner", "frames", "ticks", "round", "error", "line", "message"];
pub const EVENT_COLUMNS: &[&str] = &["event", "frame", "round"];
pub const MAX_KEY_COLUMNS: usize = 1000;

/// For each key that has a column, its place among the columns of keys.
pub type Columns = HashMap<String, usize>;

/// The columns, shared between threads. Only the thread that collects the rows adds a column, and it goes through the
/// seeds in order, so the order of the columns is always the same.
#[derive(Clone, Default)]
pub struct SharedColumns(Arc<Mutex<Arc<Columns>>>);

impl SharedColumns {
    pub fn get(&self) -> Arc<Columns> {
        Arc::clone(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn set(&self, columns: Columns) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(columns);
    }
}

/// The rows of one batch.
#[derive(Default)]
pub struct Rows {
    /// The columns as they were when the batch began.
    pub columns: Arc<Columns>,
    /// The first `length` bytes are whole rows, with a cell for each of `columns`. The rest is spare space.
    bytes: Vec<u8>,
    length: usize,
    pub count: u64,
    /// The rows that have a key without a column. Each has its place in `bytes`, its fixed cells and its keys.
    pub unplaced: Vec<(usize, Vec<u8>, Vec<Leaf>)>,
    pub has_lost_keys: bool,
    /// Two caches, indexed by word: `places` has a key's column, and `cells` has a text's CSV cell.
    places: Vec<Option<Option<usize>>>,
    cells: Vec<Option<String>>,
    row: Vec<Option<Field>>,
}

impl Rows {
    pub fn new(columns: Arc<Columns>, capacity: usize) -> Rows {
        Rows {
            row: vec![None; columns.len()],
            columns,
            bytes: vec![0; capacity + capacity / 4],
            ..Rows::default()
        }
    }

    /// `opening` has the first cells of the row, `middle` the rest of the fixed ones, and `fields` the keys.
    pub fn add(&mut self, opening: &[u8], middle: &[Field], fields: &[(Word, Field)], words: &Words) {
        let (start, mut is_placed) = (self.length, true);
        self.count += 1;
        self.append(opening);
        for &field in middle {
            self.write(field, words);
        }
        for &(key, value) in fields {
            match *grown(&mut self.places, key)
                .get_or_insert_with(|| self.columns.get(words.text(key)).copied())
            {
                Some(place) => self.row[place] = Some(value),
                None if self.columns.len() == MAX_KEY_COLUMNS => self.has_lost_keys = true,
                None => is_placed = false,
            }
        }
        if !is_placed {
            let leaves = fields.iter().map(|&(key, value)| (words.text(key).into(), words.scalar(value)));
            self.unplaced.push((start, self.bytes[start..self.length].into(), leaves.collect()));
            self.length = start;
            return self.row.fill(None);
        }
        let mut place = 0;
        while place < self.row.len() {
            match self.row[place].take() {
                Some(value) => self.write(value, words),
                None => self.append_short([b',', 0, 0], 1),
            }
            place += 1;
        }
        self.append_short([b'\r', b'\n', 0], 2);
    }

    /// The rows that have all their columns.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    #[inline(always)]
    fn write(&mut self, value: Field, words: &Words) {
        match value {
            // Most numbers in a game's events are this small.
            Field::Number(number @ 0..=99) => {
                let (tens, ones) = (number as u8 / 10, number as u8 % 10);
                self.append_short(
                    [b',', b'0' + if tens > 0 { tens } else { ones }, b'0' + ones],
                    2 + usize::from(tens > 0),
                );
            }
            other => self.write_any(other, words),
        }
    }

    fn write_any(&mut self, value: Field, words: &Words) {
        self.append_short([b',', 0, 0], 1);
        match value {
            Field::Truth(truth) => self.append(if truth { b"true" } else { b"false" }),
            Field::Number(number) => self.append(itoa::Buffer::new().format(number).as_bytes()),
            Field::Text(word) => {
                let cell = grown(&mut self.cells, word).get_or_insert_with(|| text_cell(words.text(word)));
                Rows::append_to(&mut self.bytes, &mut self.length, cell.as_bytes());
            }
        }
    }

    /// Appends the first `length` of these bytes.
    #[inline(always)]
    fn append_short(&mut self, bytes: [u8; 3], length: usize) {
        let at = self.length;
        match &mut self.bytes[at..] {
            [first, second, third, ..] => [*first, *second, *third] = bytes,
            _ => self.append(&bytes),
        }
        self.length = at + length;
    }

    #[inline(always)]
    fn append(&mut self, bytes: &[u8]) {
        Rows::append_to(&mut self.bytes, &mut self.length, bytes);
    }

    /// Appends bytes without `Vec::extend_from_slice`. A plain build barely optimises this crate, and that method is
    /// then four calls deep.
    #[inline(always)]
    fn append_to(room: &mut Vec<u8>, length: &mut usize, bytes: &[u8]) {
        let end = *length + bytes.len();
        if end > room.len() {
            *room = [room, &vec![0; end][..]].concat();
        }
        room[*length..end].copy_from_slice(bytes);
        *length = end;
    }
}

/// A match's cells for the columns in [`MATCH_COLUMNS`].
pub fn cells_of_match(play: &Match) -> Vec<Scalar> {
    let (ending, winner) = Ending::of(play.outcome());
    let mut cells = vec![
        Scalar::Text(ending.to_string()),
        Scalar::Text(winner.map(|it| it.to_string()).unwrap_or_default()),
    ];
    cells.extend([play.frame(), play.tick(), play.round()].map(|count| Scalar::Number(count as i64)));
    if let Some(Outcome::Error(error)) = play.outcome() {
        let SourceLine { file, number, .. } = play.game().compiled().source_line(error.line);
        let message = file.map_or(error.message.clone(), |file| format!("{file}: {}", error.message));
        cells.extend([
            Scalar::Text(error.kind.to_string()),
            Scalar::Number(number.into()),
            Scalar::Text(message),
        ]);
    }
    cells.resize(MATCH_COLUMNS.len(), Scalar::Text(String::new()));
    cells
}

pub fn cell(value: &Scalar) -> String {
    match value {
        Scalar::Text(text) => text_cell(text),
        other => other.to_string(),
    }
}
