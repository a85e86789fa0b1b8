//! Finds the messages in rulec's source: the string literals that are made of English words.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

const FOLDERS: [&str; 4] = ["src", "host/src", "runtime/src", "transpiler/src"];

/// What these say stays in English: it is generated code, it is for programs or for rulec's contributors, or it is
/// help, which clap prints.
const NOT_TRANSLATED: &[&str] = &[
    "host/src/audit.rs",
    "host/src/bench/text.rs",
    "host/src/command.rs",
    "host/src/monkey.rs",
    "host/src/locale/",
    "host/src/serve/agones.rs",
    "host/src/serve/clock/",
    "host/src/serve/lobby/greeting.rs",
    "host/src/serve/protocol/filter/",
    "host/src/serve/protocol/messages.rs",
    "host/src/serve/rooms/",
    "host/src/serve/routes/api.rs",
    "host/src/serve/routes/page.rs",
    "host/src/serve/routes/public.rs",
    "host/src/serve/seating/",
    "host/src/serve/storage/journal.rs",
    "host/src/serve/storage/webhook.rs",
    "host/src/serve/telemetry/",
    "host/src/sim/output/csv.rs",
    "runtime/src/findings.rs",
    "runtime/src/include.rs",
    "runtime/src/version.rs",
    "src/arguments.rs",
    "transpiler/src/api/",
    "transpiler/src/build.rs",
    "transpiler/src/declarations.rs",
    "transpiler/src/emit/",
    "transpiler/src/findings/",
    "transpiler/src/infer/",
    "transpiler/src/layout/",
    "transpiler/src/lowered/",
    "transpiler/src/lowering/",
    "transpiler/src/optimise/",
    "transpiler/src/passes.rs",
    "transpiler/src/types/",
];

/// The arguments of these are for whoever debugs rulec itself.
const INTERNAL_CALLS: [&str; 10] = [
    "assert",
    "assert_eq",
    "debug_assert",
    "debug_assert_eq",
    "expect",
    "help",
    "json",
    "panic",
    "quote",
    "unreachable",
];

/// Each line of each string literal, with the first file that has it.
pub fn literals(repository: &Path) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for entry in
        FOLDERS.iter().flat_map(|folder| walkdir::WalkDir::new(repository.join(folder)).sort_by_file_name())
    {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(repository).unwrap().to_string_lossy().replace('\\', "/");
        if name.ends_with(".rs") && !NOT_TRANSLATED.iter().any(|start| name.starts_with(start)) {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("\n#[cfg(test)]\nmod tests {").next().unwrap();
            visit(code.parse().unwrap(), &mut |literal| {
                for line in literal.lines() {
                    found.entry(line.to_owned()).or_insert_with(|| name.clone());
                }
            });
        }
    }
    found
}

fn visit(tokens: TokenStream, found: &mut dyn FnMut(String)) {
    let mut latest_word = String::new();
    for token in tokens {
        match token {
            TokenTree::Group(group) => {
                let is_attribute = latest_word == "#" && group.delimiter() == Delimiter::Bracket;
                let is_call = group.delimiter() != Delimiter::Brace || latest_word == "quote";
                if !(is_attribute || is_call && INTERNAL_CALLS.contains(&latest_word.as_str())) {
                    visit(group.stream(), found);
                }
                latest_word.clear();
            }
            TokenTree::Literal(literal) => {
                if let syn::Lit::Str(text) = syn::Lit::new(literal) {
                    found(text.value());
                }
            }
            TokenTree::Punct(mark) if mark.as_char() == '!' => {}
            word => latest_word = word.to_string(),
        }
    }
}

/// Whether it has a space, and a word that is outside `code` and {placeholders} and stands free of punctuation.
pub fn is_prose(literal: &str) -> bool {
    let mut outside = String::new();
    let (mut is_code, mut depth) = (false, 0);
    for character in literal.chars() {
        match character {
            '`' => is_code = !is_code,
            '{' => depth += 1,
            '}' => depth -= 1,
            _ if !is_code && depth == 0 => outside.push(character),
            _ => outside.push('_'),
        }
    }
    let is_word = |word: &str| {
        let word = word.trim_start_matches('(').trim_end_matches([',', '.', ':', ';', '?', ')']);
        word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_alphabetic())
    };
    let is_program = outside.contains(" = ")
        || outside.contains('<') && outside.contains('>')
        || literal.ends_with([';', '{'])
        || literal.ends_with("}}");
    let is_program = is_program
        || ["if (", "for (", "// ", "# ", "function ", "value ", "from \""]
            .iter()
            .any(|start| literal.trim_start_matches("{}").starts_with(start));
    literal.contains(' ') && outside.split_whitespace().any(is_word) && !is_program
}
