//! Parses the scanned text as a script, and turns the parser's errors into rulec's messages.

use super::scan::Scanned;
use crate::diagnostics::Fault;
use crate::source::{Source, Span};
use swc_common::{BytePos, Spanned};
use swc_ecma_ast::{EsVersion, Stmt};
use swc_ecma_parser::error::{Error, SyntaxError};
use swc_ecma_parser::{Lexer, Parser, StringInput, Syntax};

const ASSIGN_OR_COMPARE: &str = "assign to a variable or a property; to compare, write `===`";
const SEPARATE: &str = "put `;` or a line break between two statements, or an operator between two values";

#[derive(Default)]
pub(super) struct Parsed {
    pub statements: Vec<Stmt>,
    /// The parts of the text that a syntax error hid.
    pub unread: Vec<Span>,
    pub faults: Vec<Fault>,
}

/// A node's span, with offsets from 0. swc counts them from 1.
pub(super) fn span_of(node: &impl Spanned) -> Span {
    let span = node.span();
    (span.lo.0 as usize).saturating_sub(1)..(span.hi.0 as usize).saturating_sub(1)
}

pub(super) fn parse(source: &Source, scanned: &Scanned) -> Parsed {
    let whole = parse_parts(source, scanned, &[]);
    if whole.unread.is_empty() {
        return whole;
    }
    // The parser stops at its first error. Parsing each function separately finds one error in each, and still reads
    // the functions that have none.
    let by_function = parse_parts(source, scanned, &scanned.function_starts);
    if by_function.unread.is_empty() { whole } else { by_function }
}

fn parse_parts(source: &Source, scanned: &Scanned, cuts: &[usize]) -> Parsed {
    let mut parsed = Parsed::default();
    let mut start = 0;
    for &end in cuts.iter().chain([&scanned.code.len()]) {
        let part = start..end;
        start = end;
        let position = |offset: usize| BytePos(offset as u32 + 1);
        let input = StringInput::new(&scanned.code[part.clone()], position(part.start), position(part.end));
        let mut parser = Parser::new_from(Lexer::new(Syntax::default(), EsVersion::Es2022, input, None));
        let result = parser.parse_script();
        let mut errors = parser.take_errors();
        // If a closing `}` is missing, the parser assumes one at the end, and so takes later functions for nested ones.
        let code_end = part.start + scanned.code[part.clone()].trim_end().len();
        let ran_out =
            errors.iter().any(|error| span_of(error).start >= code_end || *error.kind() == SyntaxError::Eof);
        match result {
            Ok(script) if !ran_out => parsed.statements.extend(script.body),
            _ => {
                errors.extend(result.err());
                errors.sort_by_key(|error| error.span().lo);
                errors.truncate(1);
                parsed.unread.push(part.clone());
            }
        }
        parsed
            .faults
            .extend(errors.iter().map(|error| describe(error, source, scanned, part.start..code_end)));
    }
    parsed.faults.sort_by_key(|fault| fault.span.start);
    parsed.faults.dedup_by_key(|fault| source.line_at(fault.span.start));
    parsed
}

fn describe(error: &Error, source: &Source, scanned: &Scanned, code: Span) -> Fault {
    let span = span_of(error);
    let found = source.quote(span.clone(), "...");
    let unexpected = format!("syntax error: unexpected `{found}`");
    let (title, help) = match error.kind() {
        SyntaxError::WithLabel { inner, .. } => return describe(inner, source, scanned, code),
        kind if *kind == SyntaxError::Eof || !code.contains(&span.start) => return unfinished(scanned, code),
        SyntaxError::ImportExportInScript
        | SyntaxError::NonTopLevelImportExport
        | SyntaxError::InvalidImport
        | SyntaxError::ImportMetaInScript => {
            ("`import` and `export` are not allowed".into(), "keep the whole game in this one file".into())
        }
        SyntaxError::TS1005 | SyntaxError::ExpectedSemi | SyntaxError::ExpectedSemiForExprStmt { .. } => {
            (unexpected, SEPARATE.into())
        }
        SyntaxError::Expected(..) if found == "=" => (unexpected, ASSIGN_OR_COMPARE.into()),
        SyntaxError::Expected(wanted, _) if wanted == ";" => (unexpected, SEPARATE.into()),
        SyntaxError::Expected(wanted, _) if wanted == "," => {
            (unexpected, "a `,` or a closing bracket is missing before it".into())
        }
        SyntaxError::Expected(wanted, _) => (unexpected, format!("`{wanted}` is missing before it")),
        SyntaxError::TS1109 | SyntaxError::Unexpected { .. } => {
            (unexpected, "a name or a value is missing before it, or it is one too many".into())
        }
        SyntaxError::ExpectedIdent => (unexpected, "a name is missing before it".into()),
        SyntaxError::UnexpectedChar { c } => {
            (format!("the character U+{:04X} cannot be used in code", *c as u32), "delete it".into())
        }
        SyntaxError::TS1105 | SyntaxError::TS1115 => (
            "`break` and `continue` work only inside a loop".into(),
            "to leave a function, write `return`".into(),
        ),
        SyntaxError::ConstDeclarationsRequireInitialization => {
            ("this `const` has no value".into(), "give it one, or write `let`".into())
        }
        SyntaxError::ReturnNotAllowed => {
            ("`return` works only inside a function".into(), "look for a `}` too many above it".into())
        }
        SyntaxError::TS2406 | SyntaxError::NotSimpleAssign => {
            ("this cannot be assigned to".into(), ASSIGN_OR_COMPARE.into())
        }
        kind => (format!("syntax error: {}", kind.msg()), "correct it: this is not valid JavaScript".into()),
    };
    Fault::new(span, title, help)
}

/// The fault for code that ends too early. It points to the last bracket that is still open.
fn unfinished(scanned: &Scanned, code: Span) -> Fault {
    let first = scanned.brackets.partition_point(|&at| at < code.start);
    let mut open = vec![];
    for &at in scanned.brackets[first..].iter().take_while(|&&at| at < code.end) {
        match scanned.code.as_bytes()[at] {
            b'(' => open.push((at, '(', ')')),
            b'[' => open.push((at, '[', ']')),
            b'{' => open.push((at, '{', '}')),
            _ => _ = open.pop(),
        }
    }
    match open.pop() {
        Some((at, opener, closer)) => Fault::new(
            at..at + 1,
            format!("this `{opener}` is never closed"),
            format!("add the `{closer}` that is missing, here or inside"),
        ),
        None => Fault::new(code.end..code.end, "the code ends in the middle of a statement", "finish it"),
    }
}
