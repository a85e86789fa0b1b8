//! Reads the text before the parser does: enforces the limits, and repairs what would stop the parser.
//!
//! The parser gets a copy with the same byte offsets, in which comments are blank, look-alike characters are
//! plain, surrogate pairs are joined, and no `/` is left. So it cannot split the text into tokens differently
//! from this scan.

use super::escapes;
use super::nesting::{Nesting, Token};
use crate::diagnostics::Fault;
use crate::source::{Span, ends_line};

pub(super) struct Scanned {
    pub code: String,
    /// Where a line starts with the word `function`. After a syntax error, parsing resumes at the next.
    pub function_starts: Vec<usize>,
    /// Every bracket outside strings and comments.
    pub brackets: Vec<usize>,
}

/// Adds to `faults` and `warnings`, and gives `None` if the text cannot be parsed safely.
pub(super) fn scan(text: &str, faults: &mut Vec<Fault>, warnings: &mut Vec<Fault>) -> Option<Scanned> {
    let scanned =
        Scanned { code: String::with_capacity(text.len()), function_starts: vec![], brackets: vec![] };
    let mut scanner =
        Scanner { text, scanned, faults, warnings, nesting: Nesting::default(), starts_line: true };
    while let Some(character) = scanner.rest().chars().next() {
        if let Err(fault) = scanner.step(character) {
            faults.push(fault);
            return None;
        }
    }
    Some(scanner.scanned)
}

struct Scanner<'a> {
    text: &'a str,
    scanned: Scanned,
    faults: &'a mut Vec<Fault>,
    warnings: &'a mut Vec<Fault>,
    nesting: Nesting,
    starts_line: bool,
}

impl<'a> Scanner<'a> {
    fn at(&self) -> usize {
        self.scanned.code.len()
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at()..]
    }

    fn copy(&mut self, length: usize) {
        let text = &self.rest()[..length];
        self.scanned.code.push_str(text);
    }

    /// Copies a string or a part of a template, with its quotes.
    fn copy_quoted(&mut self, length: usize) {
        let text = &self.rest()[..length];
        escapes::check(text, self.at(), self.warnings);
        self.scanned.code.push_str(&escapes::with_plain_surrogates(text));
    }

    /// Puts `with`, padded with spaces, in the place of the next `length` bytes.
    fn replace(&mut self, length: usize, with: &str) {
        self.scanned.code.push_str(with);
        self.scanned.code.extend(std::iter::repeat_n(' ', length - with.len()));
    }

    fn refuse(&mut self, length: usize, title: impl Into<String>, help: impl Into<String>) {
        self.faults.push(Fault::new(self.at()..self.at() + length, title, help));
    }

    fn count(&mut self, token: Token, span: Span) -> Result<(), Fault> {
        if let Token::Open('(' | '[' | '{') | Token::Close(')' | ']' | '}') = token {
            self.scanned.brackets.push(span.start);
        }
        self.nesting.add(token, span, std::mem::take(&mut self.starts_line))
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split(ends_line).next().unwrap_or_default()
    }

    fn step(&mut self, character: char) -> Result<(), Fault> {
        let (start, rest) = (self.at(), self.rest());
        let token = match character {
            _ if is_space(character) => {
                self.starts_line |= ends_line(character);
                self.copy(character.len_utf8());
                return Ok(());
            }
            '/' | '<' | '-' | '#' if self.is_at_line_comment() => {
                self.replace(self.rest_of_line().len(), "");
                return Ok(());
            }
            '/' if rest.starts_with("/*") => return self.block_comment(),
            '/' => self.slash(),
            '"' | '\'' => self.string(character),
            '`' => return self.template(),
            '}' if self.nesting.innermost_bracket() == Some('$') => {
                self.count(Token::Close('$'), start..start + 1)?;
                return self.template();
            }
            '+' | '-' if rest.starts_with("++") || rest.starts_with("--") => {
                self.copy(2);
                Token::Step
            }
            '“' | '”' | '‘' | '’' | '「' | '＂' | '＇' | '｀' => self.curly_string(character),
            _ if plain_form(character).is_some() => return self.look_alikes(),
            _ if is_in_word(character) => self.word(),
            _ => {
                self.copy(1);
                punctuation(character)
            }
        };
        self.count(token, start..self.at())
    }

    /// Whether a line comment starts here. In a script, HTML's `<!--` and `-->` start one too.
    fn is_at_line_comment(&self) -> bool {
        let rest = self.rest();
        rest.starts_with("//")
            || rest.starts_with("<!--")
            || (self.starts_line && rest.starts_with("-->"))
            || (self.at() == 0 && rest.starts_with("#!"))
    }

    fn block_comment(&mut self) -> Result<(), Fault> {
        let Some(length) = self.rest()[2..].find("*/") else {
            return Err(Fault::new(
                self.at()..self.at() + 2,
                "this comment is never closed",
                "end it with `*/`",
            ));
        };
        let has_lines = self.rest()[..length + 2].contains(ends_line);
        self.starts_line |= has_lines;
        self.replace(length + 4, if has_lines { "\n" } else { "" });
        Ok(())
    }

    /// Reads a `/`. A division is not refused here but later, when its operands are known.
    fn slash(&mut self) -> Token<'a> {
        let pattern = if self.nesting.is_after_operand() { None } else { pattern_length(self.rest()) };
        let Some(length) = pattern else {
            self.replace(1, "%");
            return Token::Mark('%');
        };
        self.refuse(length, "regular expressions are not allowed", "compare whole strings with `===`");
        self.replace(length, "0");
        Token::Literal
    }

    fn string(&mut self, quote: char) -> Token<'a> {
        match length_up_to(&self.rest()[1..], |character, _| character == quote || character == '\n') {
            Some(length) if self.rest()[1 + length..].starts_with(quote) => self.copy_quoted(length + 2),
            unclosed => {
                let length = unclosed.map_or(self.rest().len(), |length| length + 1);
                let help = match self.rest()[..length].chars().find(|&character| "”’＂".contains(character))
                {
                    Some(curly) => format!("write `{quote}` in place of `{curly}`"),
                    None => format!("end it with `{quote}` on the same line"),
                };
                self.refuse(length, "this string is never closed", help);
                self.replace(length, "0");
            }
        }
        Token::Literal
    }

    fn curly_string(&mut self, quote: char) -> Token<'a> {
        let (plain, closers) = match quote {
            '‘' | '’' | '＇' => ('\'', "‘’＇'\n"),
            '｀' => ('`', "｀`\n"),
            _ => ('"', "“”」＂\"\n"),
        };
        let inside = &self.rest()[quote.len_utf8()..];
        let length = match inside.char_indices().find(|&(_, character)| closers.contains(character)) {
            Some((at, '\n')) => at,
            Some((at, closer)) => at + closer.len_utf8(),
            None => inside.len(),
        } + quote.len_utf8();
        let kind = if "“”‘’".contains(quote) { "curly" } else { "full-width" };
        let help = format!("write the plain quote {plain} at both ends");
        self.refuse(length, format!("`{quote}` is a {kind} quote"), help);
        self.replace(length, "0");
        Token::Literal
    }

    /// Reads a part of a template, from a backquote or a `}` to the next backquote or `${`.
    fn template(&mut self) -> Result<(), Fault> {
        let (start, inside) = (self.at(), &self.rest()[1..]);
        let is_end =
            |character, after: &str| character == '`' || (character == '$' && after.starts_with('{'));
        let Some(length) = length_up_to(inside, is_end) else {
            return Err(Fault::new(
                start..start + 1,
                "this template is never closed",
                "end it with a backquote",
            ));
        };
        let is_last = inside[length..].starts_with('`');
        self.copy_quoted(length + if is_last { 2 } else { 3 });
        self.count(if is_last { Token::Literal } else { Token::Open('$') }, start..self.at())
    }

    fn look_alikes(&mut self) -> Result<(), Fault> {
        let (start, rest) = (self.at(), self.rest());
        let written = &rest[..rest.find(|character| plain_form(character).is_none()).unwrap_or(rest.len())];
        let plain: String = written.chars().filter_map(plain_form).collect();
        if plain.trim().is_empty() {
            self.refuse(written.len(), "there is an invisible character here", "delete it");
        } else {
            let is_wide = written.chars().any(|character| character >= '\u{3000}');
            let kind = if is_wide { "full-width" } else { "not plain ASCII" };
            self.refuse(written.len(), format!("`{written}` is {kind}"), format!("write `{}`", plain.trim()));
        }
        if plain.starts_with("//") {
            self.replace(self.rest_of_line().len(), "");
            return Ok(());
        }
        // The repair must not start a comment, which the parser would skip and this scan would not.
        self.replace(written.len(), &plain.replace('/', "%").replace("--", "++"));
        for (index, character) in plain.char_indices().filter(|&(_, character)| character != ' ') {
            let token = if character.is_ascii_digit() { Token::Literal } else { punctuation(character) };
            self.count(token, start + index..start + written.len())?;
        }
        Ok(())
    }

    fn word(&mut self) -> Token<'a> {
        let rest = self.rest();
        let is_number = rest.starts_with(|first: char| first.is_ascii_digit());
        let continues = |character: char| match character {
            '.' => is_number,
            '０'..='９' => !is_number,
            _ => is_in_word(character),
        };
        let mut length = 0;
        while let Some(character) = rest[length..].chars().next().filter(|&character| continues(character)) {
            length += escapes::length(&rest[length..]).unwrap_or(character.len_utf8());
        }
        let word = &rest[..length];
        escapes::check(word, self.at(), self.warnings);
        if word == "function" && self.scanned.code.ends_with('\n') && !self.nesting.is_after_dot() {
            self.scanned.function_starts.push(self.at());
        }
        if word == "export" && self.nesting.innermost_bracket().is_none() && !self.nesting.is_after_dot() {
            self.refuse(
                word.len(),
                "`export` is not allowed",
                "remove it: the entry points are found by name",
            );
            self.replace(word.len(), "");
        } else {
            self.copy(word.len());
        }
        Token::Word(word)
    }
}

fn is_space(character: char) -> bool {
    (character.is_whitespace() && character != '\u{85}') || character == '\u{feff}'
}

/// Whether the character can be part of a name. This allows more than JavaScript does, and the parser refuses the rest.
pub(super) fn is_in_word(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric() || matches!(character, '$' | '_' | '\\');
    }
    !is_space(character) && plain_form(character).is_none() && !"“”‘’「＂＇｀".contains(character)
}

fn punctuation(character: char) -> Token<'static> {
    match character {
        '(' | '[' | '{' => Token::Open(character),
        ')' | ']' | '}' => Token::Close(character),
        _ => Token::Mark(character),
    }
}

/// What was meant by a character that an input method or a word processor put in. Full-width letters are
/// left alone, because JavaScript allows them in names.
fn plain_form(character: char) -> Option<char> {
    match character {
        'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '＿' | '＼' | '＄' | '＂' | '＇' | '｀' => None,
        '！'..='～' => char::from_u32(character as u32 - ('！' as u32 - '!' as u32)),
        '、' | '､' => Some(','),
        '。' | '｡' => Some('.'),
        '【' | '〔' => Some('['),
        '】' | '〕' => Some(']'),
        '−' | '–' | '—' | '‐' => Some('-'),
        '×' => Some('*'),
        '\u{85}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => Some(' '),
        _ => None,
    }
}

/// The length of `text` before the first character that is not escaped and satisfies `is_end`.
fn length_up_to(text: &str, mut is_end: impl FnMut(char, &str) -> bool) -> Option<usize> {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if is_end(character, characters.as_str()) {
            return Some(at);
        }
    }
    None
}

/// The length of the regular expression, with its flags, that `text` starts with.
fn pattern_length(text: &str) -> Option<usize> {
    // The search stops after this length, or a line of unclosed regular expressions would take quadratic time.
    const LONGEST: usize = 200;
    let text = &text[..text.floor_char_boundary(LONGEST)];
    let mut in_class = false;
    let end = 1 + length_up_to(&text[1..], |character, _| {
        in_class = character == '[' || (in_class && character != ']');
        ends_line(character) || (character == '/' && !in_class)
    })?;
    let flags = text[end..].strip_prefix('/')?;
    Some(text.len() - flags.trim_start_matches(|flag: char| flag.is_ascii_alphabetic()).len())
}
