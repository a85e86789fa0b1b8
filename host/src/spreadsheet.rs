//! Cells of CSV, in the dialect that Excel opens.

/// The byte order mark. Without it, Excel reads the file in the system's legacy encoding instead of UTF-8.
pub const BOM: &str = "\u{feff}";
pub const ROW_END: &str = "\r\n";
/// The most rows that Excel opens, including the header.
pub const MAX_ROWS: u64 = 1 << 20;
/// Excel breaks a row at a cell of more than 32,767 UTF-16 units.
const MAX_CELL_CHARACTERS: usize = 16_000;

/// A cell that a spreadsheet shows as this text, and never runs.
pub fn text_cell(text: &str) -> String {
    let text = harmless(text);
    if text.contains([',', '"', '\r', '\n']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// Puts an apostrophe wherever a formula could start: at the beginning, and after whatever a spreadsheet
/// might take for the end of a cell. Spells out control characters, which a terminal would obey.
fn harmless(text: &str) -> String {
    let (mut safe, mut cell_start) = (String::with_capacity(text.len()), Some(0));
    for character in text.chars().take(MAX_CELL_CHARACTERS) {
        if let Some(start) = cell_start.filter(|_| "=+-@＝＋－＠".contains(character)) {
            safe.insert(start, '\'');
        }
        if character.is_control() && !"\t\r\n".contains(character) {
            safe.extend(character.escape_unicode());
        } else {
            safe.push(character);
        }
        if ";\t\r\n".contains(character) {
            cell_start = Some(safe.len());
        } else if !character.is_whitespace() && character != '"' {
            cell_start = None;
        }
    }
    safe.chars().take(MAX_CELL_CHARACTERS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_text_starts_a_formula() {
        for (text, safe) in [
            ("=1+1", "'=1+1"),
            ("  @SUM(A1)", "'  @SUM(A1)"),
            ("＝1", "'＝1"),
            ("\t-2+3", "\t'-2+3"),
            ("a;=1\n\"+2", "a;'=1\n'\"+2"),
            ("a-b=c, 鍛冶屋\x1b", r"a-b=c, 鍛冶屋\u{1b}"),
        ] {
            assert_eq!(harmless(text), safe);
        }
    }
}
