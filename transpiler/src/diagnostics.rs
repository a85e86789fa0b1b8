//! The faults of a refused game, the warnings about an accepted one, and how they are shown.

use crate::limits::MAX_FAULTS_SHOWN;
use crate::source::{Source, Span};
use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
pub(crate) use rulec_runtime::private::wording::closest;
use rulec_runtime::private::wording::{first_characters, printable, shortened};
use std::fmt;

/// How many characters of a line are shown before a fault, within it, and after it.
const SHOWN_BEFORE: usize = 80;
const SHOWN_WITHIN: usize = 60;
const SHOWN_AFTER: usize = 60;
/// A message is cut at this length, because it can quote a name, and a name can be as long as the file.
const LONGEST_MESSAGE: usize = 600;

/// One reason to refuse a game, or to warn about it.
#[derive(Debug, Clone)]
pub(crate) struct Fault {
    pub span: Span,
    pub title: String,
    /// What to write instead.
    pub help: String,
}

impl Fault {
    pub fn new(span: Span, title: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, title: title.into(), help: help.into() }
    }
}

/// Why a game was refused: every fault, in the order of the file.
///
/// [`Display`](fmt::Display) gives plain text without a last newline.
#[derive(Clone)]
pub struct Diagnostics {
    file_name: String,
    shown: Vec<Shown>,
    total: usize,
    severity: Severity,
}

#[derive(Clone, Copy)]
enum Severity {
    Refusal,
    Warning,
}

/// A fault with its piece of the source, all safe to print.
#[doc(hidden)]
#[derive(Clone)]
pub struct Shown {
    pub title: String,
    pub help: String,
    /// Where the fault starts: a line, and a column in characters, each counted from 1.
    pub start: (usize, usize),
    /// The place just past the fault. For a fault of several lines, it is the end of the first.
    pub end: (usize, usize),
    excerpt: String,
    marked: Span,
}

impl Diagnostics {
    pub(crate) fn new(file_name: &str, source: &Source, mut faults: Vec<Fault>) -> Self {
        faults.sort_by_key(|fault| fault.span.start);
        faults.dedup_by(|a, b| a.span == b.span && a.title == b.title);
        let shown = faults.iter().take(MAX_FAULTS_SHOWN).map(|fault| Shown::new(source, fault)).collect();
        Self { file_name: printable(file_name), shown, total: faults.len(), severity: Severity::Refusal }
    }

    /// Collects warnings, which do not refuse the game. The list may be empty.
    pub(crate) fn warnings(file_name: &str, source: &Source, warnings: Vec<Fault>) -> Self {
        Self { severity: Severity::Warning, ..Self::new(file_name, source, warnings) }
    }

    /// The text that [`Display`](fmt::Display) gives, with each message put through `translate`, and if asked, with the
    /// escape codes that colour a terminal.
    #[doc(hidden)]
    pub fn translated(&self, is_coloured: bool, translate: &dyn Fn(&str) -> String) -> String {
        self.render(if is_coloured { Renderer::styled() } else { Renderer::plain() }, translate)
    }

    /// The faults that are shown, and how many there are in all.
    #[doc(hidden)]
    pub fn faults(&self) -> (&[Shown], usize) {
        (&self.shown, self.total)
    }

    fn render(&self, renderer: Renderer, translate: &dyn Fn(&str) -> String) -> String {
        // The excerpts are already cut to length, so the renderer must not cut them again.
        let renderer = renderer.term_width(usize::from(u16::MAX));
        let (level, plural) = match self.severity {
            Severity::Refusal => (Level::ERROR.with_name(translate("error")), "faults"),
            Severity::Warning => (Level::WARNING.with_name(translate("warning")), "warnings"),
        };
        let mut parts: Vec<String> = self
            .shown
            .iter()
            .map(|fault| fault.render(&renderer, level.clone(), &self.file_name, translate))
            .collect();
        if self.total > self.shown.len() {
            parts.push(translate(&format!(
                "{} {plural}; the first {} are shown",
                self.total,
                self.shown.len()
            )));
        } else if self.total > 1 {
            parts.push(translate(&format!("{} {plural}", self.total)));
        }
        parts.join("\n\n")
    }
}

impl Shown {
    fn new(source: &Source, fault: &Fault) -> Self {
        let text = source.text();
        let start = text.floor_char_boundary(fault.span.start);
        let line = source.line_at(start);
        let whole = source.line_span(line);
        let end = text.floor_char_boundary(fault.span.end).clamp(start, whole.end);
        let before = &text[whole.start..start];
        let within = first_characters(&text[start..end], SHOWN_WITHIN);
        let after = &text[start + within.len()..whole.end];
        let column = before.chars().count() + 1;

        let mut excerpt = match before.char_indices().nth_back(SHOWN_BEFORE) {
            Some((cut, _)) => format!("...{}", printable(&before[cut..])),
            None => printable(before),
        };
        let marked_start = excerpt.len();
        excerpt += &printable(within);
        let marked = marked_start..excerpt.len();
        excerpt += &shortened(after, SHOWN_AFTER);
        Self {
            title: shortened(&fault.title, LONGEST_MESSAGE),
            help: fault
                .help
                .lines()
                .map(|line| shortened(line, LONGEST_MESSAGE))
                .collect::<Vec<_>>()
                .join("\n"),
            start: (line as usize, column),
            end: (line as usize, column + text[start..end].chars().count()),
            excerpt,
            marked,
        }
    }

    fn render(
        &self,
        renderer: &Renderer,
        level: Level,
        file_name: &str,
        translate: &dyn Fn(&str) -> String,
    ) -> String {
        let (line, column) = self.start;
        let title = level.primary_title(translate(&self.title));
        // After its first line, a help holds code to copy, which is not translated. The exception is a line that starts
        // with a function's name in backquotes, which is a sentence.
        let help = self.help.lines().enumerate();
        let help = help.map(
            |(index, line)| if index == 0 || line.starts_with('`') { translate(line) } else { line.into() },
        );
        let help = Level::HELP.with_name(translate("help")).message(Vec::from_iter(help).join("\n"));
        let group = if self.excerpt.is_empty() {
            title.element(Origin::path(file_name).line(line).char_column(column))
        } else {
            let mark = AnnotationKind::Primary.span(self.marked.clone());
            title.element(Snippet::source(&self.excerpt).path(file_name).line_start(line).annotation(mark))
        };
        // The renderer counts the column in the excerpt, which may have lost the start of the line.
        let place = |column: usize| format!("{file_name}:{line}:{column}");
        let counted = place(self.excerpt[..self.marked.start].chars().count() + 1);
        renderer.render(&[group.element(help)]).replacen(&counted, &place(column), 1)
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(Renderer::plain(), &str::to_owned))
    }
}

/// The same as `Display`, because that is what `unwrap` and a failing `main` print.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Diagnostics {}
