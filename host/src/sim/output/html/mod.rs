//! `--report`: one web page, which loads nothing and runs nothing.

mod charts;
mod marks;
mod plot;

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::document::{Document, FailureText};
use super::summary::Summary;
use super::table::Table;
use crate::locale::{language, translated};
use crate::text::excerpt;
use plot::Chart;

/// Should some text ever get past the escaping, the browser still runs and fetches nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
/// A longer table starts folded.
const MAX_OPEN_ROWS: usize = 30;

struct Escaped<'text>(&'text str);

impl Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(formatter, "&#{};", u32::from(character)),
            _ => character.fmt(formatter),
        })
    }
}

/// `name` is the game's.
pub fn write(name: &str, summary: &Summary, document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let plan = &summary.results.plan;
    let title = format!(
        "{}: {}",
        excerpt(name),
        translated(if plan.tournament { "tournament" } else { "simulation" })
    );
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"{language}\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n<h1>{title}</h1>\n<p>{}</p>",
        include_str!("style.css"),
        Escaped(&document.headline),
        title = Escaped(&title),
        language = language(),
    )?;
    for note in &document.notes {
        writeln!(out, "<p class=\"note\">{}</p>", Escaped(&translated(format_args!("Note: {note}"))))?;
    }
    writeln!(out, "<div class=\"charts\">")?;
    charts::of(summary).iter().try_for_each(|chart| write_chart(chart, out))?;
    writeln!(out, "</div>")?;
    document.tables.iter().try_for_each(|table| write_table(table, out))?;
    for FailureText { title, detail, command, inspect } in &document.failures {
        let [title, detail, command] = [title, detail, command].map(|text| Escaped(text));
        writeln!(
            out,
            "<h2>{title}</h2>\n<pre>{detail}</pre>\n<p>{} <code>{command}</code></p>",
            translated("To repeat the first:")
        )?;
        if let Some(inspect) = inspect {
            writeln!(
                out,
                "<p>{} <code>{}</code></p>",
                translated("To inspect it in a browser:"),
                Escaped(inspect)
            )?;
        }
    }
    let (version, fingerprint) = (Escaped(&plan.rulec), Escaped(&plan.fingerprint));
    writeln!(
        out,
        "<footer>{}</footer>\n</html>",
        translated(format_args!("Whiskers are 95% intervals. rulec {version}; game {fingerprint}."))
    )
}

fn write_chart(chart: &Chart, out: &mut dyn Write) -> io::Result<()> {
    let Some(svg) = chart.svg()? else { return Ok(()) };
    writeln!(
        out,
        "<figure>\n<figcaption>{}</figcaption>\n{svg}",
        Escaped(&excerpt(&translated(&chart.title)))
    )?;
    for (name, colour) in chart.legend() {
        writeln!(
            out,
            "<span class=\"key\"><b style=\"color:{colour}\">●</b> {}</span>",
            Escaped(&excerpt(name))
        )?;
    }
    if chart.has_unsure_marks() {
        writeln!(
            out,
            "<span class=\"key\">○ {}</span>",
            translated("unsure: from few observations, or where matches failed")
        )?;
    }
    writeln!(out, "</figure>")
}

fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let open = if table.rows.len() <= MAX_OPEN_ROWS { " open" } else { "" };
    writeln!(out, "<details{open}>\n<summary>{}</summary>\n<table>", Escaped(&table.title))?;
    let classes: Vec<_> = (0..table.header.len())
        .map(|column| if table.is_numeric(column) { "" } else { " class=\"text\"" })
        .collect();
    let rows = table.rows.iter().map(|row| ("td", row.iter().map(|cell| &cell.shown).collect()));
    for (tag, cells) in [("th", Vec::from_iter(&table.header))].into_iter().chain(rows) {
        write!(out, "<tr>")?;
        cells
            .iter()
            .zip(&classes)
            .try_for_each(|(cell, class)| write!(out, "<{tag}{class}>{}</{tag}>", Escaped(cell)))?;
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table>\n</details>")
}
