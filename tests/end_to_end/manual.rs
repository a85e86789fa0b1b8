//! Runs the manual's commands, each page in a folder with the game of `rulec new`, and checks its samples and links.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::{finish, folder_with, in_test_setting, run, samples};

const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// The pages whose commands `every_command_works` does not run. `tutorial.rs` follows the tutorials step by
/// step, and README.ja.md must have the same commands as README.md.
const TESTED_APART: [&str; 3] = ["docs/tutorial.md", "docs/tutorial.ja.md", "README.ja.md"];

/// Stands in for `sbatch --wait --array=0-7 --wrap COMMAND`.
const SBATCH: &str = r#"sbatch() { for task in 0 1 2 3 4 5 6 7; do
  SLURM_ARRAY_TASK_ID=$task SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_MAX=7 SLURM_ARRAY_TASK_COUNT=8 sh -c "$4"
done; }"#;

fn pages() -> Vec<String> {
    let names =
        fs::read_dir(Path::new(REPOSITORY).join("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let pages = names.map(|name| format!("docs/{}", name.display())).filter(|name| name.ends_with(".md"));
    pages.chain(["README.md".into(), "README.ja.md".into()]).collect()
}

pub(crate) fn text_of(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap()
}

/// The words of a command line, without its comment.
pub(crate) fn words_of(line: &str) -> Vec<&str> {
    line.split_whitespace().take_while(|&word| word != "#").collect()
}

#[test]
fn every_command_works() {
    for page in pages().into_iter().filter(|page| !TESTED_APART.contains(&page.as_str())) {
        let scratch = folder_with(&[]);
        run(scratch.path(), "new .").expect(0, "");
        std::os::unix::fs::symlink(Path::new(REPOSITORY).join("examples"), scratch.path().join("examples"))
            .unwrap();
        for block in samples(&page, "sh") {
            let mut folder = scratch.path().to_owned();
            for line in block.replace("\\\n", " ").lines() {
                let words = words_of(line);
                match words[..] {
                    ["cd", inner] => folder.push(inner),
                    ["cargo", "run", "--release", "--", ref rest @ ..] if folder == scratch.path() => {
                        execute(&[&["rulec"], rest].concat(), &folder);
                    }
                    // Other flags would build the libraries again.
                    [r#"RUSTFLAGS="-C"#, _, ref rest @ ..] => execute(rest, &folder),
                    ["rulec" | "./duel" | "cp" | "sbatch" | "source", ..] => execute(&words, &folder),
                    _ => assert!(names_what_exists(&words), "{page}: {line}"),
                }
            }
        }
    }
}

#[test]
fn both_readmes_have_the_same_commands() {
    let commands = |page: &str| -> Vec<String> {
        samples(page, "sh").concat().lines().map(|line| words_of(line).join(" ")).collect()
    };
    assert_eq!(commands("README.ja.md"), commands("README.md"));
}

/// Runs a command and asserts that it works. It plays only a few matches, and listens on a free port. A
/// command that never ends is stopped as soon as it says that it is ready.
pub(crate) fn execute(words: &[&str], folder: &Path) {
    if words.contains(&"--against") && Command::new("node").arg("--version").output().is_err() {
        return;
    }
    // These need Rust's target for WebAssembly, which `cargo test` must not. The browser tests run their like.
    if words[1] != "dev" && words.iter().any(|word| ["--web", "--predict"].contains(word)) {
        let finished = run(folder, &format!("{} --help", words[1..].join(" ")));
        return assert!(finished.status == 0, "{}", finished.err);
    }
    let few = |at: usize| if at > 0 && words[at - 1] == "--matches" { "8" } else { words[at] };
    let line = (0..words.len()).map(few).collect::<Vec<_>>().join(" ");
    let (script, ready) = match words[1] {
        "serve" | "dev" => (format!("exec {line} --listen 127.0.0.1:0 2>&1"), Some("Listening on")),
        _ if words.contains(&"--watch") => (format!("exec {line} 2>&1"), Some("Watching")),
        "cache" => (format!("RULEC_CACHE_DIR=cache {line}"), None),
        _ => (format!("{SBATCH}\n{line}"), None),
    };
    let own = Path::new(env!("CARGO_BIN_EXE_rulec")).parent().unwrap().to_owned();
    let path = env::join_paths([own].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())));
    let mut shell = in_test_setting(Command::new("bash"), folder, &["-ec", &script]);
    shell.env("PATH", path.unwrap());
    let Some(ready) = ready else {
        let finished = finish(&mut shell);
        return assert!(finished.status == 0, "{line}\n{}", finished.err);
    };
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    let is_ready =
        BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|said| said.unwrap().contains(ready));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(is_ready, "{line}");
}

/// For the commands that install, test or measure rulec itself, which take minutes. CI runs the first two kinds.
fn names_what_exists(words: &[&str]) -> bool {
    let exists = |path: &str| {
        ["", ".rs"].iter().any(|end| Path::new(REPOSITORY).join(format!("{path}{end}")).exists())
    };
    match *words {
        ["cargo", ..] => words.windows(2).all(|pair| match pair[0] {
            "--bench" => exists(&format!("benches/{}", pair[1])),
            "--test" | "--example" => exists(&format!("{}s/{}", &pair[0][2..], pair[1])),
            _ => true,
        }),
        ["npm", "ci"] => true,
        ["npm", "run", script, ..] => text_of("package.json").contains(&format!("\"{script}\":")),
        ["node", script, ..] | [script, ..] => exists(script),
        [] => false,
    }
}

#[test]
fn the_samples_of_games_and_of_inputs_are_accepted() {
    let strategy = format!("const STRATEGIES = {{\n{}", samples("docs/dominion.md", "js")[0]);
    let formats = samples("docs/formats.md", "json");
    let folder = folder_with(&[
        ("outline.js", &samples("docs/language.md", "js")[0]),
        ("dominion.js", &text_of("examples/dominion/game.js").replacen("const STRATEGIES = {", &strategy, 1)),
        ("inputs.jsonl", formats.iter().find(|sample| sample.contains("touches")).unwrap()),
    ]);
    run(folder.path(), "new duel").expect(0, "");
    fs::write(folder.path().join("duel/game.test.js"), &samples("docs/debugging.md", "js")[0]).unwrap();
    assert!(run(folder.path(), "test duel/game.js").out.ends_with("2 passed, 0 failed\n"));
    run(folder.path(), "run outline.js --p1 human --p2 cpu:0 --inputs inputs.jsonl --max-frames 20")
        .expect(0, "");
    let played = run(folder.path(), "run dominion.js --p1 cpu:Custom --set CUSTOM=Mine --json").expect(0, "");
    assert!(played.out.contains(r#""faults":0"#), "{}", played.out);
    for line in pages().iter().flat_map(|page| samples(page, "json")).collect::<String>().lines() {
        serde_json::from_str::<serde_json::Value>(line).expect(line);
    }
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !(letter.is_alphanumeric() || letter == '-'), "")
    };
    for page in pages() {
        let text = text_of(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let here = Path::new(REPOSITORY).join(&page);
            let target = if file.is_empty() { here } else { here.with_file_name(file) };
            let has_anchor =
                || text_of(&target).lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
            assert!(target.exists() && (wanted.is_empty() || has_anchor()), "{page}: {link}");
        }
    }
}
