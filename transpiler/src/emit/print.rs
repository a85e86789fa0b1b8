//! Prints the generated code for a person to read.

use proc_macro2::TokenStream;
use syn::visit_mut::VisitMut;

use super::tidy::Tidy;

/// How much of a line of game.js a comment quotes.
const QUOTED_CHARACTERS: usize = 100;
const WORDS_PER_LINE: usize = 12;

/// Formats the tokens as Rust. Each marker `source_line!(n);` becomes a comment that quotes line `n` of `source`.
pub(super) fn code(tokens: TokenStream, source: &str) -> String {
    let mut file: syn::File = syn::parse2(tokens).expect("the emitter writes valid Rust");
    Tidy.visit_file_mut(&mut file);
    let source_lines: Vec<_> = source.split('\n').collect();
    let mut printed = String::new();
    for line in prettyplease::unparse(&file).lines() {
        let text = line.trim_start();
        let number = text
            .strip_prefix("source_line!(")
            .and_then(|rest| rest.strip_suffix(");")?.parse::<usize>().ok());
        if let Some(number) = number {
            let quoted =
                source_lines.get(number - 1).map(|quoted| harmless(quoted.trim())).unwrap_or_default();
            printed.push_str(&format!("{}// {number}: {quoted}", &line[..line.len() - text.len()]));
        } else if text != "blank_line!();" {
            // prettyplease does not format code inside a macro's call. So an unrolled loop is formatted between two
            // markers, which become the call here.
            printed.push_str(&line[..line.len() - text.len()]);
            printed.push_str(match text {
                "begin_unroll!();" => "rt::unroll! {",
                "end_unroll!();" => "}",
                _ => text,
            });
        }
        printed.push('\n');
    }
    printed
}

/// Makes text safe to put in a comment, and shortens it. A character that could end the line, control a terminal or
/// reverse the direction of the text becomes a space.
pub(super) fn harmless(text: &str) -> String {
    let is_plain = |letter: char| letter.escape_debug().len() == 1 || "\"'\\".contains(letter);
    let mut kept: String = text
        .chars()
        .take(QUOTED_CHARACTERS)
        .map(|letter| if is_plain(letter) { letter } else { ' ' })
        .collect();
    if text.chars().nth(QUOTED_CHARACTERS).is_some() {
        kept.push_str("...");
    }
    kept
}

/// Prints the strings, the image and the source. They are written directly as text, because they can be long, and are
/// too simple to need parsing and formatting.
pub(super) fn data(literals: &[&str], image: &[i64], source: &str) -> String {
    let quoted = |text: &str| format!("    {text:?},\n");
    let word =
        |&word: &i64| if word < -(1 << 62) { format!("{word:#x}_u64 as i64,") } else { format!("{word},") };
    let row = |words: &[i64]| format!("    {}\n", words.iter().map(word).collect::<Vec<_>>().join(" "));
    format!(
        "\n/// The game's strings, after the runtime's own.\nstatic LITERALS: [&str; {}] = [\n{}];\n\
         \n/// The top-level values, as the words with which every heap begins.\nstatic IMAGE: [i64; {}] = [\n{}];\n\
         \n/// For error messages, and to tell this game from others.\nconst SOURCE: &str = concat!(\n{});\n",
        literals.len(),
        literals.iter().copied().map(quoted).collect::<String>(),
        image.len(),
        image.chunks(WORDS_PER_LINE).map(row).collect::<String>(),
        source.split_inclusive('\n').map(quoted).collect::<String>(),
    )
}
