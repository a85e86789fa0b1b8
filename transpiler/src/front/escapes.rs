//! Reads the escapes in strings and names, where the parser and JavaScript disagree about them.

use crate::diagnostics::Fault;

/// A `\x` or `\u` escape.
struct Escape {
    length: usize,
    value: u32,
    /// Whether there is a `_` between the digits. The parser skips one, as it does in a number, but JavaScript does
    /// not.
    has_separator: bool,
}

/// Reads the escape that `text` starts with.
fn read(text: &str) -> Option<Escape> {
    let (start, wanted) = match text.as_bytes() {
        [b'\\', b'u', b'{', ..] => (3, None),
        [b'\\', b'u', ..] => (2, Some(4)),
        [b'\\', b'x', ..] => (2, Some(2)),
        _ => return None,
    };
    let (mut value, mut digits, mut has_separator) = (0_u32, 0, false);
    for (at, character) in text[start..].char_indices() {
        match character {
            '_' => has_separator = true,
            '}' if wanted.is_none() && digits > 0 => {
                return Some(Escape { length: start + at + 1, value, has_separator });
            }
            _ => {
                value = value.checked_mul(16)? + character.to_digit(16)?;
                digits += 1;
            }
        }
        if Some(digits) == wanted {
            return Some(Escape { length: start + at + 1, value, has_separator });
        }
    }
    None
}

/// The length of the escape that `text` starts with.
pub(super) fn length(text: &str) -> Option<usize> {
    read(text).map(|escape| escape.length)
}

/// The offset of each backslash that starts an escape.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    let mut next = 0;
    text.match_indices('\\').map(|(at, _)| at).filter(move |&at| {
        let is_start = at >= next;
        next = if is_start { at + 2 } else { next };
        is_start
    })
}

/// Where a string first escapes a digit, other than in a lone `\0`.
pub(super) fn legacy_escape(text: &str) -> Option<usize> {
    starts(text).find(|&at| matches!(text.as_bytes()[at + 1..], [b'1'..=b'9', ..] | [b'0', b'0'..=b'9', ..]))
}

/// Warns of the escapes in a string or a name that only the parser accepts. `offset` is where `text` starts.
pub(super) fn check(text: &str, offset: usize, warnings: &mut Vec<Fault>) {
    for (at, escape) in starts(text).filter_map(|at| Some((at, read(&text[at..])?))) {
        let span = offset + at..offset + at + escape.length;
        // Only a name has an escape at its very start.
        if at == 0
            && char::from_u32(escape.value).is_some_and(|first| !swc_ecma_ast::Ident::is_valid_start(first))
        {
            let title = "a JavaScript engine refuses this: a name cannot start with this character, even \
                         as an escape";
            warnings.push(Fault::new(span, title, "start the name with a letter"));
        } else if escape.has_separator {
            warnings.push(Fault::new(
                span,
                "a JavaScript engine refuses this: an escape cannot hold a `_`",
                "remove the `_`",
            ));
        }
    }
}

/// Rewrites a string's surrogate escapes into forms that the parser can read, and keeps its length in bytes. A pair
/// becomes one code point. A lone half becomes a low half, because the parser never tries to complete one of those.
pub(super) fn with_plain_surrogates(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for at in starts(text) {
        let Some(first) =
            read(&text[at..]).filter(|it| at >= result.len() && (0xD800..0xE000).contains(&it.value))
        else {
            continue;
        };
        result += &text[result.len()..at];
        let mut rest = &text[at + first.length..];
        while let Some(next_line) =
            rest.strip_prefix('\\').and_then(|it| it.strip_prefix(crate::source::ends_line))
        {
            rest = next_line;
        }
        let (escape, end) =
            match read(rest).filter(|it| first.value < 0xDC00 && (0xDC00..0xE000).contains(&it.value)) {
                Some(second) => {
                    let end = text.len() - rest.len() + second.length;
                    let digits =
                        format!("{:x}", 0x10000 + ((first.value - 0xD800) << 10) + (second.value - 0xDC00));
                    (format!("\\u{{{}{digits}}}", "0".repeat(end - at - "\\u{}".len() - digits.len())), end)
                }
                None => ("\\udfff".into(), at + first.length),
            };
        result += &escape;
        result += &" ".repeat(end - result.len());
    }
    let copied = result.len();
    result + &text[copied..]
}
