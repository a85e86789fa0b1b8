//! The two sides of an entry in the catalogue: text with placeholders.
//!
//! The English side is a format string, as the Rust source has it. The Japanese side names the same placeholders, with
//! `{0}` for the first `{}`, and may add a mark that says what a placeholder holds: see [`Filling`].

/// What may stand in a placeholder.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    /// `{name}`: any text, which is copied. This is for what the user wrote.
    Verbatim,
    /// `{name!}`: a phrase of rulec's, which is translated in turn.
    Phrase,
    /// `{name~}`: one word, or one piece of code in quotes or backquotes.
    Word,
    /// `{name#}`: a number or an operator.
    Number,
}

#[derive(Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Placeholder(String, Filling),
}

/// Braces around anything but a name, as in `{ x, z }`, are text.
pub fn pieces(template: &str) -> Vec<Piece> {
    let (mut pieces, mut rest, mut unnamed) = (Vec::new(), template, 0..);
    while let Some(first) = rest.chars().next() {
        if let Some((name, filling, after)) = placeholder(rest) {
            let name = if name.is_empty() { unnamed.next().unwrap_or(0).to_string() } else { name.into() };
            pieces.push(Piece::Placeholder(name, filling));
            rest = after;
            continue;
        }
        let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
        rest = &rest[if is_doubled { 2 } else { first.len_utf8() }..];
        match pieces.last_mut() {
            // The advice for a refusal marks a function's name with `@`, and takes the mark out before it is shown.
            Some(Piece::Text(text)) if first == '@' && text.ends_with(['`', '(', ' ']) => {}
            Some(Piece::Text(text)) => text.push(first),
            _ => pieces.push(Piece::Text(first.into())),
        }
    }
    pieces
}

/// The name and the filling of the placeholder that `text` starts with, and what follows it.
fn placeholder(text: &str) -> Option<(&str, Filling, &str)> {
    let (inside, after) = text.strip_prefix('{')?.split_once('}')?;
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let (name, mark) = inside.split_at(inside.find(|letter| !is_in_name(letter)).unwrap_or(inside.len()));
    let filling = match mark {
        "!" => Filling::Phrase,
        "~" => Filling::Word,
        "#" => Filling::Number,
        _ if mark.is_empty() || mark.starts_with(':') && !mark.contains(' ') => Filling::Verbatim,
        _ => return None,
    };
    Some((name, filling, after))
}

/// How a piece of a message looks once all that is in quotes, backquotes or brackets is set aside.
pub struct Outline {
    pub is_balanced: bool,
    pub has_space: bool,
    pub has_full_stop: bool,
}

impl Outline {
    pub fn is_word(&self) -> bool {
        self.is_balanced && !self.has_space
    }

    pub fn of(text: &str) -> Outline {
        let (mut quote, mut depth, mut previous) = (None, 0i32, ' ');
        let mut outline = Outline { is_balanced: true, has_space: false, has_full_stop: false };
        for character in text.chars() {
            match (quote, character) {
                (Some('"'), _) if previous == '\\' => {}
                (Some(opening), _) => quote = Some(opening).filter(|_| character != opening),
                (None, '"' | '`') => quote = Some(character),
                (None, '(' | '[' | '{') => depth += 1,
                (None, ')' | ']' | '}') => depth -= 1,
                (None, ' ') if depth == 0 => {
                    outline.has_space = true;
                    outline.has_full_stop |= previous == '.';
                }
                _ => {}
            }
            outline.is_balanced &= depth >= 0;
            previous = if previous == '\\' { '_' } else { character };
        }
        outline.is_balanced &= quote.is_none() && depth == 0;
        outline
    }
}
