//! Follows the tutorial in both languages, as a reader would, in an empty folder.
//!
//! The words after a code block's opening fence say what the reader does with it:
//!
//! | Words | The block is |
//! |---|---|
//! | `js FILE` | The whole of that file |
//! | `js FILE append` | Added to the end of that file |
//! | `diff FILE` | One edit: the lines marked `-` are replaced with those marked `+` |
//! | `sh` | Commands that succeed |
//! | `sh fails` | A command that exits with status 1 |
//! | `text` | Whole lines that the latest `sh` block printed, in that order. Others may be left out |

use std::fs;
use std::path::{Path, PathBuf};

use crate::manual::{execute, text_of, words_of};
use crate::{finish, folder_with, rulec};

const ENGLISH: &str = "docs/tutorial.md";
const JAPANESE: &str = "docs/tutorial.ja.md";

#[test]
fn the_english_tutorial_works() {
    follow(ENGLISH, "en");
}

#[test]
fn the_japanese_tutorial_works() {
    follow(JAPANESE, "ja");
}

#[test]
fn both_tutorials_have_the_same_code_and_commands() {
    let (english, japanese) = (blocks_of(ENGLISH), blocks_of(JAPANESE));
    assert_eq!(english.len(), japanese.len(), "the number of code blocks");
    for (english, japanese) in english.iter().zip(&japanese) {
        assert_eq!(english.info, japanese.info, "{}", japanese.body);
        if english.info == "text" {
            continue;
        }
        assert_eq!(english.body.lines().count(), japanese.body.lines().count(), "{}", japanese.body);
        for (original, translated) in english.body.lines().zip(japanese.body.lines()) {
            assert!(is_same_code(original, translated), "these lines differ:\n{original}\n{translated}");
        }
    }
}

#[test]
fn only_comments_and_japanese_strings_may_differ() {
    assert!(is_same_code(r#"write("You", 1); // Mine."#, r#"write("あなた", 1); // 自分"#));
    assert!(!is_same_code(r#"write("You", 1);"#, r#"write("あなた", 2);"#));
    assert!(!is_same_code(r#"g.winMatch("player1");"#, r#"g.winMatch("player2");"#));
}

/// A fenced code block.
struct Block {
    /// What follows the opening fence, such as `js game.js append`.
    info: String,
    body: String,
}

fn blocks_of(page: &str) -> Vec<Block> {
    let text = text_of(page);
    let mut blocks = Vec::new();
    for fenced in text.split("```").skip(1).step_by(2) {
        let (info, body) = fenced.split_once('\n').expect("a fence has a line of its own");
        blocks.push(Block { info: info.to_owned(), body: body.to_owned() });
    }
    blocks
}

fn follow(page: &str, language: &str) {
    let scratch = folder_with(&[]);
    let mut folder: PathBuf = scratch.path().to_owned();
    let mut printed = String::new();
    for Block { info, body } in blocks_of(page) {
        match words_of(&info)[..] {
            ["js", file] => fs::write(folder.join(file), &body).unwrap(),
            ["js", file, "append"] => {
                let path = folder.join(file);
                fs::write(&path, fs::read_to_string(&path).unwrap() + &body).unwrap();
            }
            ["diff", file] => edit(&folder.join(file), &body),
            ["sh"] | ["sh", "fails"] => {
                let status = u8::from(info == "sh fails");
                printed.clear();
                for line in body.lines() {
                    let words = words_of(line);
                    match words[..] {
                        ["cd", inner] => folder.push(inner),
                        ["rulec", ..] => printed.push_str(&output_of(&words, &folder, language, status)),
                        _ => panic!("{page}: this test cannot run `{line}`"),
                    }
                }
            }
            ["text"] => {
                let mut remaining = printed.lines();
                for shown in body.lines() {
                    let is_printed = remaining.any(|line| line.trim_end() == shown);
                    assert!(is_printed, "{page} shows the line\n{shown}\nbut rulec printed\n{printed}");
                }
            }
            _ => panic!("{page}: this test does not know what to do with a block marked `{info}`"),
        }
    }
}

fn edit(path: &Path, diff: &str) {
    let lines_marked = |mark: char| -> String {
        diff.split_inclusive('\n').filter_map(|line| line.strip_prefix(mark)).collect()
    };
    let (old, new) = (lines_marked('-'), lines_marked('+'));
    let text = fs::read_to_string(path).unwrap();
    assert_eq!(text.matches(old.as_str()).count(), 1, "the file must have these lines once:\n{old}");
    fs::write(path, text.replace(old.as_str(), &new)).unwrap();
}

/// Runs a command of `rulec`, and gives its stdout followed by its stderr. A command that starts a server or
/// needs WebAssembly is only tried as the manual's are, and gives nothing.
fn output_of(words: &[&str], folder: &Path, language: &str, status: u8) -> String {
    let mut words = words.to_vec();
    // The interpreter gives the same results as a native program, and nothing has to be built for it.
    if ["run", "sim", "serve"].contains(&words[1]) {
        words.extend(["--engine", "interpreter"]);
    }
    if ["dev", "serve"].contains(&words[1]) || words.contains(&"--web") {
        execute(&words, folder);
        return String::new();
    }
    let finished = finish(rulec(folder, &words[1..]).env("RULEC_LANG", language));
    let printed = format!("{}{}", finished.out, finished.err);
    assert_eq!(finished.status, status, "{}\n{printed}", words.join(" "));
    printed
}

/// Whether two lines differ only in their comments, and in strings that have been put into Japanese.
fn is_same_code(original: &str, translated: &str) -> bool {
    let (original, translated) = (split_at_quotes(original), split_at_quotes(translated));
    original.len() == translated.len()
        && original.iter().zip(&translated).enumerate().all(|(index, (original, translated))| {
            let is_string = index % 2 == 1;
            original == translated || (is_string && !translated.is_ascii())
        })
}

/// The line without its comment, in parts that are code and the inside of a string by turns.
fn split_at_quotes(line: &str) -> Vec<&str> {
    line.split_once("//").map_or(line, |(code, _comment)| code).split('"').collect()
}
