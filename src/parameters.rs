//! Finds the constants that a command line for a compiled game will set, so that it is built for them.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

const MAX_HEADER_BYTES: u64 = 1 << 24;

/// `arguments` begin with the subcommand. Whatever is wrong with them is left for the program to say.
pub fn needed_by(arguments: &[OsString]) -> BTreeSet<String> {
    match arguments {
        [subcommand, rest @ ..] if subcommand == "replay" => {
            rest.iter().find_map(|argument| recorded(argument)).unwrap_or_default()
        }
        _ => named_in_flags(arguments),
    }
}

fn named_in_flags(arguments: &[OsString]) -> BTreeSet<String> {
    let mut words = arguments.iter().map(|word| word.to_str().unwrap_or_default());
    let mut names = BTreeSet::new();
    while let Some(word) = words.next() {
        let assignment = match word.split_once('=') {
            Some(("--set" | "--sweep", assignment)) => Some(assignment),
            None if word == "--set" || word == "--sweep" => words.next(),
            _ => None,
        };
        let name = assignment.and_then(|text| Some(text.split_once('=')?.0));
        names.extend(name.filter(|name| !name.is_empty()).map(String::from));
    }
    names
}

/// The parameters in a replay's header. A pipe is left alone, since it can be read only once.
fn recorded(path: &OsStr) -> Option<BTreeSet<String>> {
    let file = Path::new(path).is_file().then(|| File::open(path).ok())??;
    let lines = BufReader::new(file.take(MAX_HEADER_BYTES)).lines().map_while(Result::ok);
    let first = lines.map(|line| line.replacen('\u{feff}', "", 1)).find(|line| !line.trim().is_empty())?;
    let header: serde_json::Value = serde_json::from_str(&first).ok()?;
    Some(header.get("parameters")?.as_object()?.keys().cloned().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_in_both_spellings_of_a_flag() {
        let line = "sim --sweep=B=1..8 --seed=3 --set C=x=y --events D=1 --set A=1 --set E --sweep";
        let arguments: Vec<_> = line.split(' ').map(OsString::from).collect();
        assert!(needed_by(&arguments).into_iter().eq(["A", "B", "C"]));
    }
}
