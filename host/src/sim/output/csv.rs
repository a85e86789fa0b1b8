//! `--csv`: a row for each match or event.
//!
//! The rows go into a hidden file, under a header with the keys of the first rows. If a later row brings a new key, all
//! rows are written again at the end. Otherwise the hidden file is simply renamed.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use csv::{ByteRecord, ReaderBuilder, Terminator, WriterBuilder};
use tempfile::NamedTempFile;

use super::file::{Destination, partial_file};
use crate::failure::{Failure, Result, tell};
use crate::sim::meter::{Columns, EVENT_COLUMNS, MATCH_COLUMNS, MAX_KEY_COLUMNS, Rows, SharedColumns, cell};
use crate::sim::plan::Plan;
use crate::sim::values::Leaf;
use crate::spreadsheet::{BOM, MAX_ROWS, ROW_END, text_cell};
use crate::text::grouped;

const BUFFER_BYTES: usize = 1 << 16;

pub struct Csv {
    /// `None` is stdout.
    destination: Option<Destination>,
    waiting: NamedTempFile,
    /// How many columns and bytes its header has, once it has one.
    written_header: Option<(usize, u64)>,
    rows: u64,
    header: Vec<String>,
    columns: Columns,
    shared: SharedColumns,
    /// The prefix that a key gets if a fixed column already has its name.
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
        let folder = destination.as_ref().and_then(Destination::folder);
        let waiting = folder.map_or_else(NamedTempFile::new, partial_file);
        Ok(Csv {
            waiting: waiting.map_err(|error| waiting_failure(destination.as_ref(), error))?,
            destination,
            written_header: None,
            rows: 0,
            header,
            columns: Columns::new(),
            shared: SharedColumns::default(),
            prefix,
            has_lost_keys: false,
        })
    }

    pub fn columns(&self) -> SharedColumns {
        self.shared.clone()
    }

    pub fn append(&mut self, rows: Rows) -> Result<()> {
        self.rows += rows.count;
        self.has_lost_keys |= rows.has_lost_keys;
        self.keep(rows).map_err(|error| waiting_failure(self.destination.as_ref(), error))
    }

    fn keep(&mut self, mut rows: Rows) -> io::Result<()> {
        let (mut completed, mut taken) = (Vec::new(), 0);
        for (place, fixed, leaves) in std::mem::take(&mut rows.unplaced) {
            completed.extend_from_slice(&rows.bytes()[taken..place]);
            completed.extend(self.complete(fixed, leaves));
            taken = place;
        }
        if self.written_header.is_none() && rows.count > 0 {
            let line = self.header_line();
            self.written_header = Some((self.header.len(), line.len() as u64));
            self.waiting.write_all(line.as_bytes())?;
        }
        if completed.is_empty() && self.columns.len() == rows.columns.len() {
            return self.waiting.write_all(rows.bytes());
        }
        self.shared.set(self.columns.clone());
        pad(completed.chain(&rows.bytes()[taken..]), self.header.len(), &mut self.waiting)
    }

    fn header_line(&self) -> String {
        format!(
            "{BOM}{}{ROW_END}",
            Vec::from_iter(self.header.iter().map(|title| text_cell(title))).join(",")
        )
    }

    /// Adds the cells of its keys to a row, and the columns that those need to the header.
    fn complete(&mut self, mut row: Vec<u8>, leaves: Vec<Leaf>) -> Vec<u8> {
        let mut cells = Vec::new();
        for (key, value) in leaves {
            if let Some(column) = self.column(key) {
                cells.resize(self.columns.len(), String::new());
                cells[column] = cell(&value);
            }
        }
        cells.iter().for_each(|cell| row.extend([b",", cell.as_bytes()].concat()));
        row.extend(ROW_END.as_bytes());
        row
    }

    fn column(&mut self, key: String) -> Option<usize> {
        if let Some(&column) = self.columns.get(&key) {
            return Some(column);
        }
        if self.columns.len() == MAX_KEY_COLUMNS {
            self.has_lost_keys = true;
            return None;
        }
        let mut title = key.clone();
        while self.header.contains(&title) {
            title.insert_str(0, self.prefix);
        }
        self.columns.insert(key, self.columns.len());
        self.header.push(title);
        Some(self.columns.len() - 1)
    }

    pub fn finish(self, out: &mut dyn Write, err: &mut dyn Write) -> Result<()> {
        if self.has_lost_keys {
            tell(err, format_args!("note: the CSV has columns for only the first {MAX_KEY_COLUMNS} keys"));
        }
        if self.rows >= MAX_ROWS {
            let (rows, most) = (grouped(self.rows + 1), grouped(MAX_ROWS));
            tell(
                err,
                format_args!(
                    "note: the CSV has {rows} rows, and Excel opens only the first {most}; --tables writes the summaries"
                ),
            );
        }
        match &self.destination {
            Some(destination) if destination.folder().is_some() && self.has_whole_header() => {
                destination.keep(self.waiting)
            }
            Some(destination) => destination.write(|file| self.copy_to(file)),
            None => Ok(self.copy_to(out)?),
        }
    }

    fn has_whole_header(&self) -> bool {
        self.written_header.is_some_and(|(columns, _)| columns == self.header.len())
    }

    fn copy_to(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.header_line().as_bytes())?;
        let mut rows = BufReader::with_capacity(BUFFER_BYTES, self.waiting.as_file());
        rows.seek(SeekFrom::Start(self.written_header.map_or(0, |(_, bytes)| bytes)))?;
        if self.has_whole_header() {
            io::copy(&mut rows, out).map(drop)
        } else {
            pad(rows, self.header.len(), out)
        }
    }
}

/// Copies rows, and adds empty cells until each row has `width` cells.
fn pad(rows: impl Read, width: usize, out: &mut dyn Write) -> io::Result<()> {
    // The csv crate's own conversion hides the error's kind, so a closed pipe would not be recognised.
    let unwrapped = |error: csv::Error| match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
        _ => error.into(),
    };
    let mut writer = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(out);
    let mut reader = ReaderBuilder::new().flexible(true).has_headers(false).from_reader(rows);
    let mut record = ByteRecord::new();
    while reader.read_byte_record(&mut record)? {
        (record.len()..width).for_each(|_| record.push_field(b""));
        writer.write_byte_record(&record).map_err(unwrapped)?;
    }
    writer.flush()
}

fn waiting_failure(destination: Option<&Destination>, error: io::Error) -> Failure {
    match destination {
        Some(destination) => destination.failure(error),
        None => {
            Failure::Refusal(format!("cannot keep the rows in {}: {error}", std::env::temp_dir().display()))
        }
    }
}
