//! `--tables`: each table of the summary as a CSV file.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file::{Destination, Kind};
use super::table::{Exact, Table};
use crate::failure::{Failure, Result};
use crate::spreadsheet::{BOM, ROW_END, text_cell};
use crate::text::file_name;

/// A game chooses the names of its events, and a file system limits a name's length.
const MAX_NAME_CHARACTERS: usize = 60;

pub struct Sheets(PathBuf);

impl Sheets {
    /// Makes the folder, and finds the usual mistakes before the run.
    pub fn prepare(folder: &Path) -> Result<Sheets> {
        fs::create_dir_all(folder).map_err(|error| {
            let cause =
                if folder.is_file() { "it is a file; name a folder".into() } else { error.to_string() };
            Failure::Refusal(format!("cannot write into {}: {cause}", file_name(folder)))
        })?;
        Destination::prepare(&folder.join("outcomes.csv"), Kind::Csv).map(|_| Sheets(folder.into()))
    }

    /// Writes all that it can, and gives the first failure.
    pub fn write(&self, tables: &[Table]) -> Result<()> {
        let (mut taken, mut outcome) = (BTreeSet::new(), Ok(()));
        for table in tables {
            let safe = |character: char| {
                if character.is_alphanumeric() || character == '-' { character } else { '_' }
            };
            let mut name: String = table.name.chars().take(MAX_NAME_CHARACTERS).map(safe).collect();
            // Windows and macOS take two names for one if they differ only in case.
            if !taken.insert(name.to_lowercase()) {
                name = format!("{name}.{}", taken.len());
                taken.insert(name.clone());
            }
            let file = Destination::prepare(&self.0.join(name + ".csv"), Kind::Csv);
            outcome = outcome.and(file.and_then(|file| file.write(|out| write_table(table, out))));
        }
        outcome
    }
}

/// An interval takes two columns, and an estimate three.
fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut header = Vec::new();
    let mut widths = Vec::new();
    for (column, title) in table.header.iter().enumerate() {
        let ends = |of: &str| [format!("{of} low"), format!("{of} high")];
        let mut cells = table.rows.iter().filter_map(|row| row.get(column));
        let titles = cells.find_map(|cell| match cell.exact {
            Exact::Interval(_) => Some(ends(&table.header[column - 1]).to_vec()),
            Exact::Estimate(_) => Some([&[title.clone()][..], &ends(title)].concat()),
            _ => None,
        });
        let titles =
            titles.unwrap_or_else(|| vec![if title.is_empty() { "name".into() } else { title.clone() }]);
        widths.push(titles.len());
        header.extend(titles.iter().map(|title| text_cell(title)));
    }
    write!(out, "{BOM}{}{ROW_END}", header.join(","))?;
    let number = |number: &f64| if number.is_finite() { number.to_string() } else { String::new() };
    for row in &table.rows {
        let mut line = Vec::new();
        for (column, width) in widths.iter().enumerate() {
            let end = line.len() + width;
            match row.get(column).map_or(&Exact::Blank, |cell| &cell.exact) {
                Exact::Blank => {}
                Exact::Text(text) => line.push(text_cell(text)),
                Exact::Number(value) => line.push(number(value)),
                Exact::Interval(ends) => line.extend(ends.iter().map(number)),
                Exact::Estimate(it) => line.extend([it.value, it.low, it.high].iter().map(number)),
            }
            line.resize(end, String::new());
        }
        write!(out, "{}{ROW_END}", line.join(","))?;
    }
    Ok(())
}
