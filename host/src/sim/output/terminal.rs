//! A document as plain text.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::document::{Document, FailureText};
use super::table::Table;
use crate::locale::say;

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", document.headline)?;
    document.tables.iter().try_for_each(|table| write_table(table, out))?;
    for FailureText { title, detail, command, inspect } in &document.failures {
        writeln!(out, "\n{title}\n  {}", detail.replace('\n', "\n  "))?;
        say(out, format_args!("  To repeat the first: {command}"))?;
        inspect
            .iter()
            .try_for_each(|inspect| say(out, format_args!("  To inspect it in a browser: {inspect}")))?;
    }
    if !document.notes.is_empty() {
        writeln!(out)?;
    }
    document.notes.iter().try_for_each(|note| say(out, format_args!("note: {note}")))
}

fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = vec![Vec::from_iter(table.header.iter().map(String::as_str))];
    lines.extend(table.rows.iter().map(|row| row.iter().map(|cell| cell.shown.as_str()).collect()));
    let width =
        |column| lines.iter().filter_map(|cells| cells.get(column)).map(|cell: &&str| cell.width()).max();
    let columns: Vec<_> = (0..table.header.len())
        .map(|column| (width(column).unwrap_or(0), table.is_numeric(column)))
        .collect();
    writeln!(out, "\n{}", table.title)?;
    for cells in &lines {
        let mut line = String::new();
        for (cell, &(width, is_numeric)) in cells.iter().zip(&columns) {
            let padding = " ".repeat(width - cell.width());
            line.extend(if is_numeric { ["  ", &padding, cell] } else { ["  ", cell, &padding] });
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
