//! The warnings of `check`. In the games beside this file, each line that gets one is marked `// warned`.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use rulec_transpiler::{Checked, Diagnostics, Options, check_and_warn};

fn entries_of(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths
}

#[track_caller]
fn warned(source: &str) -> (Checked, Diagnostics) {
    check_and_warn("game.js", source.as_bytes(), &Options::default()).unwrap()
}

fn places(warnings: &Diagnostics) -> Vec<(usize, usize)> {
    warnings.faults().0.iter().map(|warning| warning.start).collect()
}

fn is_incomplete(checked: &Checked) -> bool {
    checked.notes().iter().any(|note| note.contains("too large"))
}

#[test]
fn every_mistake_is_warned_of_and_nothing_else() {
    for path in entries_of("tests/warnings/mistaken") {
        let (name, source) = (path.file_stem().unwrap().display(), fs::read_to_string(&path).unwrap());
        let (_, warnings) = warned(&source);
        let reported: BTreeSet<_> = places(&warnings).into_iter().map(|(line, _)| line).collect();
        let marked = (1..).zip(source.lines()).filter(|(_, text)| text.contains("// warned"));
        assert_eq!(reported, marked.map(|(line, _)| line).collect(), "{name}:\n{warnings}");
        insta::assert_snapshot!(name.to_string(), warnings);
    }
}

#[test]
fn sound_games_get_none() {
    let folders = ["../examples", "../benches/games"].into_iter().flat_map(entries_of);
    let games = folders.map(|folder| folder.join("game.js")).filter(|game| game.exists());
    for path in games.chain(entries_of("tests/warnings/sound")) {
        let (checked, warnings) = warned(&fs::read_to_string(&path).unwrap());
        assert!(places(&warnings).is_empty() && !is_incomplete(&checked), "{}:\n{warnings}", path.display());
    }
}

#[test]
fn a_byte_order_mark_and_crlf_move_no_warning() {
    let source =
        "function bot(g) { g.endRound(); }\nfunction setup(g) {}\nfunction tick(g) { g.peek('山'); }";
    for source in [source.into(), format!("\u{feff}{}", source.replace('\n', "\r\n"))] {
        assert_eq!(places(&warned(&source).1), [(1, 19), (3, 20)]);
    }
}

#[test]
fn what_a_javascript_engine_refuses_is_listed_in_order_among_the_rest() {
    let source = "function bot(g) { g.endRound(); }\nconst NaN = 0;\nfunction tick(g) { g.peek('a'); }\nfunction setup(g) {}";
    let lines: Vec<_> = places(&warned(source).1).into_iter().map(|(line, _)| line).collect();
    assert_eq!(lines, [1, 2, 3]);
}

#[test]
fn a_mistake_is_found_under_calls_that_double() {
    let functions: String =
        (0..40).map(|index| format!("function f{index}(g) {{ f{0}(g); f{0}(g); }}\n", index + 1)).collect();
    let rest = "function f40(g) { g.endRound(); }\nfunction setup(g) {}\nfunction tick(g) {}\nfunction bot(g) { f0(g); }";
    assert_eq!(places(&warned(&(functions + rest)).1), [(41, 19)]);
}

#[test]
fn a_search_that_would_take_too_long_ends_with_a_note() {
    let pushes: String = (0..4_000).map(|index| format!("list.push({{ n: list[{index}].n }});\n")).collect();
    let tick = format!("function tick(g) {{ const list = [{{ n: 0 }}];\n{pushes} }}");
    let (checked, warnings) = warned(&(tick + "function setup(g) {}\nfunction bot(g) {}"));
    assert!(is_incomplete(&checked) && places(&warnings).is_empty());
}
