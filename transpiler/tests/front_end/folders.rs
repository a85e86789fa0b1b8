//! Checks the games in the folders beside this file. Each line that has a fault is marked `// refused`.

use crate::{assert_one_fault, checked, game};
use rulec_transpiler::{Options, check};
use std::collections::BTreeSet;
use std::path::Path;

const IS_WHOLE: &str = "// Whole: nothing is added to this file.";

/// The name and the text of each file.
fn files_in(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/front_end").join(folder);
    let read = |path: &Path| {
        (path.file_stem().unwrap().display().to_string(), std::fs::read_to_string(path).unwrap())
    };
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect();
    assert!(!files.is_empty());
    files
}

fn assert_refused_where_marked(folder: &str, options: &Options) {
    for (name, code) in files_in(folder) {
        let source = if code.contains(IS_WHOLE) { code.clone() } else { game(&code) };
        let message = check("game.js", source.as_bytes(), options).expect_err(&name).to_string();
        insta::assert_snapshot!(
            format!("{folder}_{name}"),
            format!("{code}\n----------\n\n{message}"),
            &name
        );

        let places = message.split("--> game.js:").skip(1);
        let reported: BTreeSet<usize> =
            places.map(|place| place.split(':').next().unwrap().parse().unwrap()).collect();
        let marked =
            (1..).zip(code.lines()).filter(|(_, text)| text.contains("// refused")).map(|(line, _)| line);
        assert_eq!(reported, marked.collect(), "{name}:\n{message}");
    }
}

#[test]
fn every_fault_is_listed_and_no_other() {
    assert_refused_where_marked("refused", &Options::default());
}

#[test]
fn portable_refuses_what_is_otherwise_accepted() {
    assert_refused_where_marked("portable", &Options::default().portable(true));
    for (name, code) in files_in("portable") {
        assert!(!checked(game(&code)).expect(&name).notes().is_empty());
    }
}

#[test]
fn unusual_but_valid_games_are_accepted() {
    for (name, code) in files_in("accepted") {
        checked(game(&code)).expect(&name);
    }
}

#[test]
fn the_game_that_checks_its_own_top_level_can_fail() {
    let code = include_str!("accepted/top_level.js").replace("same(n, 24)", "same(n, 25)");
    assert_one_fault(game(&code), "got 24, not 25");
}

/// Cutting a file short anywhere leaves every kind of token and bracket open.
#[test]
fn no_beginning_of_a_file_makes_check_panic() {
    let look_alikes = include_str!("refused/look_alikes.js");
    for code in [include_str!("accepted/syntax.js"), look_alikes] {
        for end in 0..code.len() {
            let message = checked(&code.as_bytes()[..end]).expect_err("it has no `setup`").to_string();
            assert!(message.contains("game.js:"), "{message}");
        }
    }
}
