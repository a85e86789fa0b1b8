//! Bounds, from the tokens alone, how deep the parser will recurse and how deep its tree will be.
//!
//! Each level of recursion, and each level of the tree, uses up at least one token. So it is enough to count the tokens
//! of the statements and list items that are still open. If it is unclear whether one has ended, it counts as still
//! open.

use crate::diagnostics::Fault;
use crate::limits::{MAX_BRACKETS, MAX_TOKENS, MAX_TOKENS_IN_A_ROW};
use crate::source::Span;

/// Words after which a statement cannot end and an operand may follow.
const LEADING_WORDS: &[&str] = &[
    "await",
    "case",
    "class",
    "const",
    "delete",
    "do",
    "else",
    "extends",
    "for",
    "function",
    "if",
    "in",
    "instanceof",
    "new",
    "of",
    "return",
    "throw",
    "typeof",
    "var",
    "void",
    "while",
    "with",
    "yield",
];
/// Words that carry on the statement before them.
const FOLLOWING_WORDS: &[&str] = &["catch", "else", "extends", "finally", "in", "instanceof", "of"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A name, a keyword or a number.
    Word(&'a str),
    /// A string, a regular expression or the end of a template.
    Literal,
    /// `$` stands for the `${` of a template.
    Open(char),
    Close(char),
    /// `++` or `--`.
    Step,
    Mark(char),
}

/// What the last token was.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum After {
    #[default]
    Operator,
    Dot,
    /// `if`, `for`, `while` or `with`, whose parentheses are followed by a statement.
    Heading,
    Operand,
    Brace,
    Semicolon,
}

#[derive(Default)]
struct Group {
    bracket: Option<char>,
    is_heading: bool,
    /// The tokens counted in the groups around this one.
    around: usize,
    /// `tokens` counts the tokens of the current statement or item. `within` is the highest count inside any of its
    /// brackets.
    tokens: usize,
    within: usize,
    peak: usize,
    has_else: bool,
    open_do_loops: usize,
}

#[derive(Default)]
pub(super) struct Nesting {
    group: Group,
    outer: Vec<Group>,
    after: After,
    all_tokens: usize,
}

impl Nesting {
    pub fn innermost_bracket(&self) -> Option<char> {
        self.group.bracket
    }

    /// Whether a `/` here divides, rather than starts a regular expression.
    pub fn is_after_operand(&self) -> bool {
        self.after == After::Operand
    }

    pub fn is_after_dot(&self) -> bool {
        self.after == After::Dot
    }

    pub fn add(&mut self, token: Token, span: Span, starts_line: bool) -> Result<(), Fault> {
        if self.starts_statement(token, starts_line) {
            self.group = Group { tokens: 0, within: 0, has_else: false, open_do_loops: 0, ..self.group };
        }
        self.group.tokens += 1;
        self.after = self.apply(token, starts_line);
        let depth = self.group.tokens + self.group.within;
        self.group.peak = self.group.peak.max(depth);
        self.all_tokens += 1;
        if self.all_tokens > MAX_TOKENS {
            let title = format!("the file has more than the limit of {MAX_TOKENS} tokens");
            return Err(Fault::new(
                span,
                title,
                "fill large tables with a function that the top level calls",
            ));
        }
        if self.outer.len() > MAX_BRACKETS {
            let title = format!("brackets are nested deeper than the limit of {MAX_BRACKETS}");
            return Err(Fault::new(span, title, "move the inner part into a variable or a function"));
        }
        if self.group.around + depth > MAX_TOKENS_IN_A_ROW {
            let title = format!("this statement is longer than the limit of {MAX_TOKENS_IN_A_ROW} tokens");
            return Err(Fault::new(span, title, "split it, or look the value up in a table"));
        }
        Ok(())
    }

    fn starts_statement(&self, token: Token, starts_line: bool) -> bool {
        match (self.after, token) {
            (_, Token::Word(word)) if FOLLOWING_WORDS.contains(&word) => false,
            (_, Token::Word("while")) if self.group.open_do_loops > 0 => false,
            (After::Semicolon, _) | (After::Brace, Token::Word(_) | Token::Open('{')) => true,
            (After::Operand, Token::Word(_) | Token::Step) => starts_line,
            _ => false,
        }
    }

    fn apply(&mut self, token: Token, starts_line: bool) -> After {
        let group = &mut self.group;
        match token {
            Token::Word(_) if self.after == After::Dot => After::Operand,
            Token::Word(word) => {
                match word {
                    // An `else` that is the first token of an item is an object's key, and not the keyword.
                    "else" => group.has_else = group.tokens > 1,
                    "do" => group.open_do_loops += 1,
                    "while" => group.open_do_loops = group.open_do_loops.saturating_sub(1),
                    _ => {}
                }
                match word {
                    "if" | "for" | "while" | "with" | "await" => After::Heading,
                    _ if LEADING_WORDS.contains(&word) => After::Operator,
                    _ => After::Operand,
                }
            }
            Token::Literal => After::Operand,
            Token::Open(bracket) => {
                let inner = Group {
                    bracket: Some(bracket),
                    is_heading: self.after == After::Heading,
                    around: group.around + group.tokens,
                    ..Group::default()
                };
                self.outer.push(std::mem::replace(group, inner));
                After::Operator
            }
            Token::Close(bracket) => {
                let Some(outer) = self.outer.pop() else { return After::Operator };
                let inner = std::mem::replace(group, outer);
                group.within = group.within.max(inner.peak);
                match bracket {
                    '}' => After::Brace,
                    ')' if inner.is_heading => After::Operator,
                    _ => After::Operand,
                }
            }
            Token::Step if self.after == After::Operand && !starts_line => After::Operand,
            // After an `else`, a comma does not reset the count, because the chain of `if`s around the item is still
            // open.
            Token::Mark(',') if !group.has_else => {
                (group.tokens, group.within) = (0, 0);
                After::Operator
            }
            Token::Mark(';') => After::Semicolon,
            Token::Mark('.') => After::Dot,
            Token::Step | Token::Mark(_) => After::Operator,
        }
    }
}
