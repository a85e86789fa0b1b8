//! That every message has its Japanese, and that it comes when the user's locale asks for it.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::{Finished, finish, folder_with, prose, rulec, run};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// These look like messages, but are code, are part of another entry,
/// or are for programs, `--help` or `bench`'s tables.
const NOT_MESSAGES: &str = include_str!("not-messages.txt");

fn catalogue() -> HashSet<String> {
    let file = polib::po_file::parse(&Path::new(REPOSITORY).join("host/src/locale/ja.po")).unwrap();
    file.messages().filter(|entry| entry.is_translated()).map(|entry| entry.msgid().to_owned()).collect()
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(Path::new(REPOSITORY).join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let scripts = Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|end| end == "js")));
    assert!(!scripts.is_empty(), "{folder}");
    scripts
}

/// Whether two English words follow each other, outside code, quotes and brackets.
fn has_english(line: &str) -> bool {
    const TERMS: [&str; 3] = ["rulec run", "rulec dev", "rulec sim"];
    let outside = |text: String, mark| Vec::from_iter(text.split(mark).step_by(2)).join("。");
    let text = ['`', '"'].into_iter().fold(line.to_owned(), outside);
    let is_word = |word: &&str| word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_lowercase());
    let words = Vec::from_iter(text.split(' '));
    words.windows(2).any(|pair| pair.iter().all(is_word) && !TERMS.contains(&&*pair.join(" ")))
}

#[test]
fn no_message_in_the_source_lacks_a_translation() {
    let (catalogue, literals) = (catalogue(), prose::literals(REPOSITORY.as_ref()));
    let exempt =
        Vec::from_iter(NOT_MESSAGES.lines().map(|line| serde_json::from_str::<String>(line).unwrap()));
    // The entry for the end of a sentence, such as "is not a number", has a placeholder for its beginning.
    let has_entry = |text: &str| {
        ["", "{subject} ", "{before}"].iter().any(|start| catalogue.contains(&format!("{start}{text}")))
    };
    let messages =
        Vec::from_iter(literals.iter().filter(|(text, _)| prose::is_prose(text) && !exempt.contains(text)));
    let missing = messages.iter().filter(|(text, _)| !has_entry(text));
    let entries: String =
        missing.map(|(text, file)| format!("\n#: {file}\nmsgid {text:?}\nmsgstr \"\"\n")).collect();
    assert!(entries.is_empty(), "translate these in host/src/locale/ja.po:\n{entries}");
    assert!(messages.len() > 900, "only {} messages were found", messages.len());
    exempt.iter().for_each(|text| assert!(literals.contains_key(text), "the source no longer has {text:?}"));
}

#[test]
fn no_text_of_the_page_lacks_a_translation() {
    let (catalogue, mut count) = (catalogue(), 0);
    for path in files_in("host/page") {
        for call in fs::read_to_string(&path).unwrap().split("say(\"").skip(1) {
            let (text, _) = call.split_once('"').unwrap();
            assert!(catalogue.contains(text), "{}: {text}", path.display());
            count += 1;
        }
    }
    assert!(count > 50);
}

/// The messages of these games are put together from parts, which the search of the source sees only one by one.
#[test]
fn every_refusal_and_every_error_of_the_test_games_is_wholly_japanese() {
    let (folder, mut english, mut count) = (folder_with(&[]), Vec::new(), 0);
    let mut read = |finished: Finished| {
        let is_message =
            |line: &&str| line.starts_with(char::is_alphabetic) || line.trim_start().starts_with("= ");
        // The lines for the calls that led to an error quote the game.
        for line in finished.err.lines().filter(is_message).filter(|line| !line.contains(".js:")) {
            // The parser's own wording is all that there is to say of rare syntax errors.
            if has_english(line) && !line.starts_with("エラー: 構文エラー: ") || line.starts_with("error")
            {
                english.push(line.to_owned());
            }
            count += 1;
        }
    };
    let refused = ["refused", "portable"].map(|name| files_in(&format!("transpiler/tests/front_end/{name}")));
    for (paths, flags) in refused.iter().zip([&[][..], &["--portable"]]) {
        for path in paths {
            read(finish(rulec(folder.path(), &["check", "--lang", "ja"]).arg(path).args(flags)));
        }
    }
    // The interpreter would take long to reach a limit.
    for path in files_in("tests/cases/stops")
        .into_iter()
        .filter(|path| !path.ends_with("limits.js") && !path.ends_with("budget.js"))
    {
        read(finish(rulec(folder.path(), &["check", "--lang", "ja"]).arg(&path)));
        let text = fs::read_to_string(&path).unwrap();
        let variants = text.lines().find_map(|line| line.strip_prefix("// variants: ")?.parse().ok());
        for variant in 0..variants.unwrap_or(0u32) {
            let flags = format!("run --lang ja --engine interpreter --max-frames 30 --p1 cpu:{variant}");
            read(finish(rulec(folder.path(), &Vec::from_iter(flags.split(' '))).arg(&path)));
        }
    }
    assert_eq!(english, [""; 0]);
    assert!(count > 500, "{count}");
}

#[test]
fn the_flag_outranks_the_variables_and_the_first_of_those_that_is_set_decides() {
    let folder = folder_with(&[("game.js", "const A = 1 / 2;")]);
    for (variables, flags, opening) in [
        ("LANG=ja_JP.UTF-8", "", "エラー"),
        ("LANG=ja_JP.UTF-8", "--lang en", "error"),
        ("LANG=ja_JP.UTF-8 LC_ALL=C", "", "error"),
        ("LANG=en_US.UTF-8 LC_MESSAGES=ja_JP LC_ALL=", "", "エラー"),
        ("LC_ALL=ja RULEC_LANG=en", "", "error"),
        ("LANG=jam_JM", "", "error"),
        ("LANG=C", "--lang=ja", "エラー"),
    ] {
        let mut check = rulec(folder.path(), &["check", "game.js"]);
        ["RULEC_LANG", "LC_ALL", "LC_MESSAGES"].iter().for_each(|name| _ = check.env_remove(name));
        check.envs(variables.split(' ').filter_map(|it| it.split_once('='))).args(flags.split_whitespace());
        assert!(finish(&mut check).expect(1, "game.js:1:").err.starts_with(opening), "{variables} {flags}");
    }
    run(folder.path(), "check game.js --lang fr").expect(2, "possible values: en, ja");
    run(folder.path(), "--lang ja sim game.js --matchs 3").expect(2, "'--matches' の間違いではありませんか");
}

/// Its keys and texts are words that the catalogue has.
const GAME: &str = r#"const meta = { opponents: [{ name: "draws" }, { name: "remove it" }] };
const FAILS = 9;
function setup(g) { g.state = { count: g.random(5), note: "is empty" }; console.log("it is a folder"); }
function tick(g) {
  g.effect("mean", { score: g.state.count, share: 1 });
  if (g.state.count === FAILS) g.deck("a string", g.state.absent); // nobody wins
  g.winMatch(g.state.count > 1 ? "player1" : "player2");
}
function bot() {}
"#;

#[test]
fn summaries_are_japanese_but_the_games_text_and_what_programs_read_are_not() {
    let test = "function testA(g) { assertEqual([g.round, 2], [0, 2], 'remove it'); }";
    let folder = folder_with(&[("game.js", GAME), ("game.test.js", test)]);
    let said = |line: &str| {
        let engine = if line.starts_with("test") { "" } else { " --engine interpreter" };
        let finished = run(folder.path(), &format!("{line}{engine}"));
        finished.out + &finished.err
    };
    let is_games = |line: &&str| {
        ["remove it", "is empty", "it is a folder", "nobody wins"].iter().any(|it| line.contains(it))
    };
    let figures = "--matches 40 --p2 cpu:1 --swap --collect state --events mean --by share";
    for (line, expected) in [
        ("run game.js".into(), "フレーム 0、3行目: it is a folder"),
        ("run game.js --set FAILS=4 --seed 3 --max-frames 0".into(), "時間切れ"),
        ("test game.js".into(), "assertEqual が失敗しました: remove it"),
        (format!("sim game.js {figures} --sprt --out old.json"), "cpu:1 (remove it) の勝ち"),
        (format!("sim game.js {figures} --baseline old.json"), "との比較"),
        (
            format!("sim game.js {figures} --sweep FAILS=3..4"),
            "g.deck の枚数は 1 から 256 までの整数にしてください",
        ),
        (format!("sim game.js {figures} --report report.html --tables ja"), "割合  score"),
        ("tournament game.js --matches 10".into(), "cpu:0 (draws)"),
        ("tune game.js --vary FAILS=7..9 --goal fair --matches 10".into(), "通りのうち"),
    ] {
        let text = said(&format!("{line} --lang ja"));
        assert!(text.contains(expected), "{line}\n{text}");
        assert!(!text.lines().filter(|line| !is_games(line)).any(has_english), "{line}\n{text}");
    }
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let report = read("report.html");
    assert!(report.contains("<html lang=\"ja\">") && report.contains("<figcaption>結果(%)"));

    said(&format!("sim game.js {figures} --tables en"));
    assert_eq!(read("ja/outcomes.csv"), read("en/outcomes.csv"));
    let failing = (0..20)
        .map(|seed| format!("run game.js --set FAILS=4 --seed {seed}"))
        .find(|line| said(line).contains("error:"))
        .unwrap();
    let json = |language| run(folder.path(), &format!("{failing} --json --lang {language}")).out;
    assert_eq!(json("ja"), json("en"));

    // A native program learns the language from rulec, and has the interpreter explain its error.
    let native =
        run(folder.path(), &format!("{failing} --lang ja --engine native")).expect(1, "tick の中(game.js:6)");
    assert!(
        native.out.starts_with("エラーでゲームが止まりました") && native.err.contains("; // nobody wins\n"),
        "{native:?}"
    );
}
