//! Text for people to read.

use std::path::Path;

use rulec_runtime::private::SourceLine;
use rulec_runtime::private::wording::first_characters;
use rulec_runtime::{Game, GameError};

/// How much of a line of game.js, or of a value, a message shows.
const SHOWN_CHARACTERS: usize = 200;

/// Escapes the characters that a terminal would act on, and those that would change the direction of a line's text.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            '\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                shown.extend(character.escape_unicode());
            }
            _ => shown.push(character),
        }
    }
    shown
}

/// Printable, and cut short if it is long.
pub fn excerpt(text: &str) -> String {
    let kept = first_characters(text, SHOWN_CHARACTERS);
    printable(kept) + if kept.len() < text.len() { " ..." } else { "" }
}

pub fn file_name(path: &Path) -> String {
    printable(&path.display().to_string())
}

pub fn fingerprint(game: &Game) -> String {
    format!("{:016x}", game.fingerprint())
}

/// The text of a file or of one of its lines, without a byte order mark.
pub fn utf8(bytes: &[u8]) -> Result<&str, &'static str> {
    str::from_utf8(bytes)
        .map(|text| text.trim_start_matches('\u{feff}'))
        .map_err(|_| "the text is not UTF-8; save it as UTF-8")
}

/// With commas between the thousands.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// As in "1 frame" and "2,000 frames".
pub fn counted(number: u64, noun: &str) -> String {
    let ending = match number {
        1 => "",
        _ if noun.ends_with("ch") => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

/// The reason, the place and the source line.
pub fn game_error(game: &Game, error: &GameError) -> String {
    let SourceLine { file, number, text } = game.compiled().source_line(error.line);
    placed_error(&error.message, error.kind.name(), (file.unwrap_or(game.file_name()), number), text)
}

/// `code` is the text of the line.
pub fn placed_error(message: &str, kind: &str, (file, line): (&str, u32), code: &str) -> String {
    let number = line.to_string();
    let margin = " ".repeat(number.len());
    format!(
        "{} ({})\n{margin}--> {}:{number}\n{margin} |\n{number} | {}",
        printable(message),
        printable(kind),
        printable(file),
        excerpt(code.trim()),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_become_visible_and_other_scripts_stay() {
        assert_eq!(printable("\x1b[2J\u{9b}勝ち\r\n"), r"\u{1b}[2J\u{9b}勝ち\u{d}\u{a}");
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        assert_eq!(excerpt(&"あ".repeat(300)), "あ".repeat(200) + " ...");
    }

    #[test]
    fn counts_read_as_english() {
        assert_eq!([counted(1, "match"), counted(1_002_030, "match")], ["1 match", "1,002,030 matches"]);
    }
}
