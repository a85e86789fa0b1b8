//! A game's text, and the line that each byte is on.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::ir::Line;
use crate::limits::MAX_SOURCE_BYTES;

/// Byte offsets into [`Source::text`].
pub(crate) type Span = std::ops::Range<usize>;

#[derive(Clone)]
pub(crate) struct Source {
    text: String,
    line_starts: Vec<usize>,
    /// Where the game's tests begin, if they follow it.
    tests_start: Option<usize>,
}

/// Reads a game's file. It stops one byte past the limit on size, which is enough to refuse a file that is too large,
/// even an endless one.
pub fn read_source(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// JavaScript also ends a line at the two Unicode separators, even inside a string.
pub(crate) fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\u{2028}' | '\u{2029}')
}

impl Source {
    pub fn new(text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let later_starts = text.match_indices(ends_line).map(|(at, end)| at + end.len());
        let line_starts = std::iter::once(0).chain(later_starts).collect();
        Self { text, line_starts, tests_start: None }
    }

    /// The game and its tests as one text.
    pub fn followed_by(&self, tests: &Source) -> Self {
        let both = Self::new(&format!("{}\n;\n{}", self.text, tests.text));
        Self { tests_start: Some(both.text.len() - tests.text.len()), ..both }
    }

    /// Adds a guest's file at the end, and gives how many bytes and how many lines come before it.
    pub fn append(&mut self, guest: &Source) -> (usize, Line) {
        let before = (self.text.len() + 1, self.line_starts.len() as Line);
        *self = Self::new(&format!("{}\n{}", self.text, guest.text));
        before
    }

    pub fn is_in_tests(&self, offset: usize) -> bool {
        self.tests_start.is_some_and(|start| offset >= start)
    }

    /// Whether the line is in the file of tests, and its number in its own file.
    pub fn line_in_file(&self, line: Line) -> (bool, Line) {
        match self.tests_start.map(|start| self.line_at(start)) {
            Some(first) if line >= first => (true, line + 1 - first),
            _ => (false, line),
        }
    }

    /// Names a line in a message, as in "line 5".
    pub fn name_line_at(&self, offset: usize) -> String {
        match self.line_in_file(self.line_at(offset)) {
            (false, line) if self.tests_start.is_some() => format!("line {line} of the game"),
            (_, line) => format!("line {line}"),
        }
    }

    /// The source of a file that the front end has accepted, and that is therefore valid UTF-8.
    pub fn of_accepted(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        Self::new(text.strip_prefix('\u{feff}').unwrap_or(&text))
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line that holds this byte. Lines are numbered from 1.
    pub fn line_at(&self, offset: usize) -> Line {
        self.line_starts.partition_point(|&start| start <= offset) as Line
    }

    /// The span of a line, without its line ending.
    pub fn line_span(&self, line: Line) -> Span {
        let start = self.line_starts[line as usize - 1];
        let end = self.line_starts.get(line as usize).map(|next| self.text.floor_char_boundary(next - 1));
        start..end.unwrap_or(self.text.len())
    }

    /// The place to show when only the line is known.
    pub fn unindented_line_span(&self, line: Line) -> Span {
        let span = self.line_span(line);
        span.end - self.text[span.clone()].trim_start().len()..span.end
    }

    /// The text of `span` if it is short enough to quote in a message, and otherwise `stand_in`.
    pub fn quote<'a>(&'a self, span: Span, stand_in: &'a str) -> &'a str {
        self.text.get(span).filter(|text| text.len() <= 40 && !text.contains(ends_line)).unwrap_or(stand_in)
    }
}
