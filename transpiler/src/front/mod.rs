//! Turns the bytes of a game.js into a program and its constants, or into diagnostics.
//!
//! Only this module sees swc's types.

mod api_flow;
mod call_graph;
mod controls_keys;
mod decode;
mod escapes;
mod guests;
mod lower;
mod nesting;
mod parameters;
mod parse;
mod reliance;
mod scan;
mod top_level;
mod with_tests;

use crate::diagnostics::{Diagnostics, Fault};
use crate::evaluate::TopLevel;
use crate::ir::{Function, Program};
use crate::options::Options;
use crate::source::{Source, Span, ends_line};
use rulec_runtime::private::{Console, Constants};
use std::collections::HashSet;
pub(crate) use with_tests::{accept_with_tests, is_test};

pub(crate) struct AcceptedGame {
    /// The game's text, in which every line ends in `\n`.
    pub text: String,
    /// The text that the program's spans refer to.
    pub source: Source,
    pub program: Program,
    pub constants: Constants,
    /// The budget that the top level spent on each line, by line number.
    pub top_level_spent: Vec<u32>,
    pub top_level_console: Console,
    pub notes: Vec<String>,
    /// What rulec accepts, and a JavaScript engine or vsbox does not. With `--portable` these are faults instead.
    pub warnings: Vec<Fault>,
}

/// A game whose constants are all as written, with what is needed to run its top level again.
struct Unit {
    game: AcceptedGame,
    top_level: Function,
    function_spans: Vec<Span>,
    global_spans: Vec<Span>,
}

impl Unit {
    fn code(&self) -> TopLevel<'_> {
        let functions = &self.game.program.functions;
        TopLevel {
            functions,
            top_level: &self.top_level,
            global_spans: &self.global_spans,
            refused_functions: vec![false; functions.len()],
            refused_globals: vec![false; self.global_spans.len()],
            is_whole: true,
        }
    }
}

/// How much of the top level runs at start-up, in a build with parameters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum StartUpExtent {
    /// Only the declarations that may read a parameter.
    Dependent,
    Whole,
}

pub(crate) fn accept(
    file_name: &str,
    bytes: &[u8],
    options: &Options,
    extent: StartUpExtent,
) -> Result<AcceptedGame, Diagnostics> {
    let mut unit = accept_unit(file_name, bytes, options.portable)?;
    guests::link(&mut unit, file_name, bytes, options)?;
    if options.parameters.is_empty() {
        return Ok(unit.game);
    }
    let (source, mut faults) = (unit.game.source.clone(), vec![]);
    let game = parameters::set_apart(unit, &options.parameters, extent, &mut faults);
    game.ok_or_else(|| Diagnostics::new(file_name, &source, faults))
}

fn accept_unit(file_name: &str, bytes: &[u8], is_portable: bool) -> Result<Unit, Diagnostics> {
    let source = decode::decode(file_name, bytes)?;
    let mut faults = vec![];
    match read(&source, is_portable, &mut faults) {
        Some(unit) if faults.is_empty() => Ok(unit),
        _ if let Some(at) = source.text().find('\0') => {
            let fault =
                Fault::new(at..at, "the file is not UTF-8 text: it has the byte 0x00", decode::SAVE_AS_UTF8);
            Err(Diagnostics::new(file_name, &source, vec![fault]))
        }
        _ if is_visual(file_name, source.text()) => {
            let title = "this looks like a game's visual.js, which draws it";
            let help = "give the rules, game.js: the file with `setup`, `tick` and `bot`";
            Err(Diagnostics::new(file_name, &source, vec![Fault::new(0..0, title, help)]))
        }
        _ => Err(Diagnostics::new(file_name, &source, faults)),
    }
}

/// Scans, parses and lowers the source. It carries on after a fault where it can, so as to report them all.
fn read(source: &Source, is_portable: bool, faults: &mut Vec<Fault>) -> Option<Unit> {
    let mut warnings = vec![];
    let scanned = scan::scan(source.text(), faults, &mut warnings)?;
    let mut parsed = parse::parse(source, &scanned);

    // If a part still cannot be parsed after the scan repaired a fault in it, that fault is most likely the cause, so
    // the syntax error is not reported too.
    let repaired: Vec<usize> = faults.iter().map(|fault| fault.span.start).collect();
    let follows_repair = |at: usize| {
        let part = parsed.unread.get(parsed.unread.partition_point(|part| part.end <= at));
        let part = part.filter(|part| part.contains(&at)).cloned();
        let around = part.unwrap_or_else(|| source.line_span(source.line_at(at)));
        repaired
            .get(repaired.partition_point(|&repair| repair < around.start))
            .is_some_and(|&it| it < around.end)
    };
    let syntax_faults = std::mem::take(&mut parsed.faults);
    let garbled: HashSet<_> = syntax_faults.iter().map(|fault| source.line_at(fault.span.start)).collect();
    faults.extend(syntax_faults.into_iter().filter(|fault| !follows_repair(fault.span.start)));

    let mut found = vec![];
    let lowered = lower::lower(source, &scanned.code, &parsed, is_portable, &mut found, &mut warnings);
    faults.extend(
        found.into_iter().filter(|it| it.span == (0..0) || !garbled.contains(&source.line_at(it.span.start))),
    );

    let evaluated = top_level::run(source, &parsed.statements, &lowered, faults, &mut warnings);
    if is_portable {
        faults.extend(reliance::faults(&lowered.reliances));
        faults.append(&mut warnings);
    }
    let lower::Lowered {
        functions,
        globals,
        top_level,
        entries,
        reliances,
        function_spans,
        global_spans,
        ..
    } = lowered;
    let game = AcceptedGame {
        text: source.text().replace(ends_line, "\n"),
        source: source.clone(),
        program: Program { functions, globals, start_up: None, entries: entries?, guests: vec![] },
        constants: evaluated.constants,
        top_level_spent: evaluated.spent,
        top_level_console: evaluated.console,
        notes: reliance::notes(source, reliances),
        warnings,
    };
    Some(Unit { game, top_level, function_spans, global_spans })
}

/// Whether a refused file is a game's drawing code and not its rules. Listing its faults would then only mislead.
fn is_visual(file_name: &str, text: &str) -> bool {
    let words = || text.split(|character| !scan::is_in_word(character)).filter(|word| !word.is_empty());
    let entry_points = ["tick", "bot"]
        .into_iter()
        .filter(|&name| words().zip(words().skip(1)).any(|pair| pair == ("function", name)))
        .count();
    let is_named_so = std::path::Path::new(file_name).file_stem().is_some_and(|stem| stem == "visual");
    (is_named_so && entry_points < 2)
        || (entry_points == 0 && words().any(|word| word == "THREE" || word == "scene"))
}
