//! `--csv`: a row for each match or event, in the dialect that Excel opens.
//!
//! A later row may bring a new key, so rows wait in a file until the header is known.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Seek, Write};

use csv::{ByteRecord, ReaderBuilder, Terminator, Writer, WriterBuilder};
use rulec_runtime::{Match, Outcome};

use super::file::Destination;
use crate::ending::Ending;
use crate::failure::{Failure, Result, tell};
use crate::sim::plan::{Plan, Variant};
use crate::sim::values::{Leaf, Scalar};

/// Without it, Excel reads the file in the system's old encoding.
const BOM: &str = "\u{feff}";
const MATCH_COLUMNS: &[&str] = &["outcome", "winner", "frames", "ticks", "round", "error", "line", "message"];
const EVENT_COLUMNS: &[&str] = &["event", "frame", "round"];
const MAX_KEY_COLUMNS: usize = 1000;
/// Excel breaks a row at a cell of more than 32,767 UTF-16 units.
const MAX_CELL_CHARACTERS: usize = 16_000;

/// The match that a row is of.
#[derive(Clone, Copy)]
pub struct Origin {
    pub seed: u64,
    /// Those of player1 and player2 in the roster.
    pub places: [usize; 2],
}

/// Each has its origin, its cells for the fixed columns, and its keys.
#[derive(Default)]
pub struct Rows(Vec<(Origin, Vec<String>, Vec<Leaf>)>);

impl Rows {
    pub fn add_match(&mut self, origin: Origin, play: &Match, leaves: &mut Vec<Leaf>) {
        let (ending, winner) = Ending::of(play.outcome());
        let mut cells = vec![ending.to_string(), winner.map(|seat| seat.to_string()).unwrap_or_default()];
        cells.extend([play.frame(), play.tick(), play.round()].map(|count| count.to_string()));
        if let Some(Outcome::Error(error)) = play.outcome() {
            cells.extend([error.kind.to_string(), error.line.to_string(), harmless(&error.message)]);
        }
        self.0.push((origin, cells, std::mem::take(leaves)));
    }

    pub fn add_event(
        &mut self,
        origin: Origin,
        name: &str,
        [frame, round]: [u64; 2],
        leaves: &mut Vec<Leaf>,
    ) {
        self.0.push((
            origin,
            vec![harmless(name), frame.to_string(), round.to_string()],
            std::mem::take(leaves),
        ));
    }
}

pub struct Csv {
    /// `None` is stdout.
    destination: Option<Destination>,
    waiting: Writer<File>,
    temporary: File,
    header: Vec<String>,
    fixed_columns: usize,
    columns: HashMap<String, usize>,
    /// What sets a key apart from a column of the same name.
    prefix: &'static str,
    has_lost_keys: bool,
}

impl Csv {
    pub fn new(plan: &Plan, destination: Option<Destination>) -> Result<Csv> {
        let (own, prefix) =
            if plan.events.is_empty() { (MATCH_COLUMNS, "state.") } else { (EVENT_COLUMNS, "data.") };
        let mut header = ["seed", "player1", "player2"].map(String::from).to_vec();
        for sweep in &plan.sweep {
            let is_taken = header.contains(&sweep.name) || own.contains(&sweep.name.as_str());
            header.push(if is_taken { format!("sweep.{}", sweep.name) } else { sweep.name.clone() });
        }
        header.extend(own.iter().map(|&name| name.into()));
        let failure = |error| waiting_failure(destination.as_ref(), error);
        let folder = destination.as_ref().and_then(Destination::folder);
        let temporary = folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in).map_err(failure)?;
        let waiting =
            WriterBuilder::new().flexible(true).from_writer(temporary.try_clone().map_err(failure)?);
        let (fixed_columns, columns) = (header.len(), HashMap::new());
        Ok(Csv {
            destination,
            waiting,
            temporary,
            header,
            fixed_columns,
            columns,
            prefix,
            has_lost_keys: false,
        })
    }

    pub fn append(&mut self, plan: &Plan, variant: &Variant, rows: Rows) -> Result<()> {
        let names: Vec<_> = variant
            .roster
            .iter()
            .map(|each| each.name.as_deref().map_or_else(|| each.entrant.spell(), harmless))
            .collect();
        let swept: Vec<_> =
            plan.swept(&variant.parameters).iter().map(|value| cell(Scalar::of_word(value))).collect();
        let mut record = Vec::new();
        for (origin, cells, leaves) in rows.0 {
            record.push(origin.seed.to_string());
            record.extend(origin.places.map(|place| names[place].clone()));
            record.extend(swept.iter().cloned().chain(cells));
            for (key, value) in leaves {
                if let Some(column) = self.column(key) {
                    record.resize(self.header.len(), String::new());
                    record[column] = cell(value);
                }
            }
            let written = self.waiting.write_record(record.drain(..));
            written.map_err(|error| waiting_failure(self.destination.as_ref(), error.into()))?;
        }
        Ok(())
    }

    fn column(&mut self, key: String) -> Option<usize> {
        if let Some(&column) = self.columns.get(&key) {
            return Some(column);
        }
        if self.header.len() - self.fixed_columns == MAX_KEY_COLUMNS {
            self.has_lost_keys = true;
            return None;
        }
        let mut title = key.clone();
        while self.header.contains(&title) {
            title.insert_str(0, self.prefix);
        }
        self.columns.insert(key, self.header.len());
        self.header.push(title);
        Some(self.header.len() - 1)
    }

    pub fn finish(mut self, out: &mut dyn Write, err: &mut dyn Write) -> Result<()> {
        let rewound = self.waiting.flush().and_then(|()| self.temporary.rewind());
        rewound.map_err(|error| waiting_failure(self.destination.as_ref(), error))?;
        if self.has_lost_keys {
            tell(err, format_args!("note: the CSV has columns for only the first {MAX_KEY_COLUMNS} keys"));
        }
        match &self.destination {
            Some(destination) => destination.write(|file| self.copy_to(file)),
            None => Ok(self.copy_to(out)?),
        }
    }

    fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        // The crate's own conversion hides the kind, and with it a closed pipe.
        let unwrapped = |error: csv::Error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
            _ => error.into(),
        };
        out.write_all(BOM.as_bytes())?;
        let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(out);
        writer.write_record(self.header.iter().map(|title| harmless(title))).map_err(unwrapped)?;
        let mut reader = ReaderBuilder::new().flexible(true).has_headers(false).from_reader(&self.temporary);
        let mut record = ByteRecord::new();
        while reader.read_byte_record(&mut record)? {
            (record.len()..self.header.len()).for_each(|_| record.push_field(b""));
            writer.write_byte_record(&record).map_err(unwrapped)?;
        }
        writer.flush()
    }
}

fn waiting_failure(destination: Option<&Destination>, error: io::Error) -> Failure {
    match destination {
        Some(destination) => destination.failure(error),
        None => {
            Failure::Refusal(format!("cannot keep the rows in {}: {error}", std::env::temp_dir().display()))
        }
    }
}

fn cell(value: Scalar) -> String {
    match value {
        Scalar::Text(text) => harmless(&text),
        other => other.to_string(),
    }
}

/// Puts an apostrophe wherever a formula could start: at the beginning, and after whatever a spreadsheet
/// might take for the end of a cell. Spells out control characters, which a terminal would obey.
fn harmless(text: &str) -> String {
    let (mut safe, mut cell_start) = (String::with_capacity(text.len()), Some(0));
    for character in text.chars().take(MAX_CELL_CHARACTERS) {
        if let Some(start) = cell_start.filter(|_| "=+-@＝＋－＠".contains(character)) {
            safe.insert(start, '\'');
        }
        if character.is_control() && !"\t\r\n".contains(character) {
            safe.extend(character.escape_unicode());
        } else {
            safe.push(character);
        }
        if ";\t\r\n".contains(character) {
            cell_start = Some(safe.len());
        } else if !character.is_whitespace() && character != '"' {
            cell_start = None;
        }
    }
    safe.chars().take(MAX_CELL_CHARACTERS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_starts_a_formula() {
        for (text, safe) in [
            ("=1+1", "'=1+1"),
            ("  @SUM(A1)", "'  @SUM(A1)"),
            ("＝1", "'＝1"),
            ("\t-2+3", "\t'-2+3"),
            ("a;=1\n\"+2", "a;'=1\n'\"+2"),
            ("a-b=c, 鍛冶屋\x1b", r"a-b=c, 鍛冶屋\u{1b}"),
        ] {
            assert_eq!(harmless(text), safe);
        }
    }
}
