//! What a new user meets first: `new`, `check` for editors, `emit -o`, help and completions.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{REFUSED, STONES, folder_with, rulec, run};

#[test]
fn a_new_game_is_portable_and_its_stronger_opponent_wins() {
    let folder = folder_with(&[]);
    let run = |line| run(folder.path(), line).expect(0, "");
    run("new duel");
    assert_eq!(run("check duel/game.js --portable").err.trim(), "Checked duel/game.js");
    assert!(run("test duel/game.js").out.ends_with("3 passed, 0 failed\n"));
    let figures = |line| serde_json::from_str::<Value>(&run(line).out).expect("a line of JSON");
    let between_cpus = figures("sim duel/game.js --p1 cpu:Hard --p2 cpu:Easy --matches 20 --json");
    assert!(between_cpus["wins"]["player1"].as_u64() > Some(15), "{between_cpus}");
    assert_eq!(figures("sim duel/game.js --p1 monkey --matches 10 --json")["errors"], 0);
}

#[test]
fn new_overwrites_nothing() -> io::Result<()> {
    let folder = folder_with(&[("duel/jsconfig.json", "mine"), ("file", "")]);
    run(folder.path(), "new duel").expect(2, "jsconfig.json exists already");
    assert_eq!(fs::read_dir(folder.path().join("duel"))?.count(), 1);
    run(folder.path(), "new file").expect(2, "cannot create the folder file");
    Ok(())
}

#[test]
fn check_gives_its_faults_as_json() {
    let folder =
        folder_with(&[("game.js", &REFUSED.replace("g.state", "g.state.得点")), ("stones.js", STONES)]);
    let refused = run(folder.path(), "check game.js --format json").expect(1, "");
    let mut line: Value = serde_json::from_str(&refused.out).expect("a line of JSON");
    let texts = ["message", "help"].map(|key| line["faults"][0][key].take());
    assert!(texts[1].as_str().is_some_and(|help| help.contains("div")) && refused.err.is_empty());
    let fault =
        json!({ "line": 2, "column": 42, "endLine": 2, "endColumn": 43, "message": null, "help": null });
    assert_eq!(
        line,
        json!({ "format": "rulec-check", "version": 1, "file": "game.js", "accepted": false, "faultCount": 1, "faults": [fault],
            "warningCount": 0, "warnings": [], "notes": [] })
    );
    let accepted = run(folder.path(), "check stones.js --format json").expect(0, "").out;
    assert!(accepted.contains(r#""accepted":true"#) && accepted.contains("g.tick"), "{accepted}");
}

#[test]
fn warnings_fail_a_check_only_when_they_are_denied() {
    let mistaken = REFUSED.replace("1 / 2", "g.peek('pile')");
    let folder = folder_with(&[("game.js", &mistaken), ("stones.js", STONES)]);
    let warned = run(folder.path(), "check game.js").expect(0, "warning: `tick` cannot call `g.peek`");
    assert!(warned.err.contains("game.js:2:37") && warned.err.contains("Checked"), "{}", warned.err);
    let denied = run(folder.path(), "check game.js --deny-warnings").expect(1, "game.js:2:37");
    assert!(!denied.err.contains("Checked"), "{}", denied.err);
    run(folder.path(), "check stones.js --deny-warnings").expect(0, "Checked");
    assert!(!run(folder.path(), "emit game.js").expect(0, "").err.contains("warning"));

    for (flags, status) in [("--format json", 0), ("--format json --deny-warnings", 1)] {
        let checked = run(folder.path(), &format!("check game.js {flags}")).expect(status, "");
        let mut line: Value = serde_json::from_str(&checked.out).expect("a line of JSON");
        let help = line["warnings"][0]["help"].take();
        assert!(help.as_str().is_some_and(|help| help.contains("g.shown")) && checked.err.is_empty());
        let message = "`tick` cannot call `g.peek`";
        let warning = json!({ "line": 2, "column": 37, "endLine": 2, "endColumn": 51, "message": message, "help": null });
        assert_eq!(
            ["accepted", "faults", "warningCount", "warnings"].map(|key| line[key].take()),
            [json!(true), json!([]), json!(1), json!([warning])]
        );
    }
}

#[test]
fn watching_checks_each_save_and_ends_with_its_reader() -> io::Result<()> {
    let folder = folder_with(&[("game.js", STONES), ("saved", REFUSED)]);
    let game = folder.path().join("game.js");
    let mut command = rulec(folder.path(), &["check", "game.js", "--watch", "--format", "json"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut results = BufReader::new(watcher.stdout.take().expect("it is piped")).lines();
    let mut messages = BufReader::new(watcher.stderr.take().expect("it is piped")).lines();
    let mut is_accepted = || results.next().expect("a line").map(|line| line.contains(r#""accepted":true"#));

    assert!(is_accepted()?);
    fs::rename(folder.path().join("saved"), &game)?;
    assert!(!is_accepted()?);
    fs::remove_file(&game)?;
    assert!(messages.any(|line| line.is_ok_and(|line| line.contains("cannot read game.js"))));
    fs::write(folder.path().join("saved"), STONES)?;
    fs::rename(folder.path().join("saved"), &game)?;
    assert!(is_accepted()?);

    drop(results);
    fs::write(&game, REFUSED)?;
    assert!(watcher.wait()?.success());
    Ok(())
}

#[test]
fn a_committed_file_is_found_stale_and_no_other_file_is_overwritten() -> io::Result<()> {
    let folder = folder_with(&[("game.js", STONES), ("main.rs", "fn main() {}\n")]);
    let (run, output) = (|line| run(folder.path(), line), folder.path().join("game.rs"));
    run("emit game.js -o game.rs --check").expect(1, "game.rs does not exist");
    run("emit game.js -o game.rs").expect(0, "Wrote game.rs");
    let rust = fs::read_to_string(&output)?;
    assert_eq!(rust, run("emit game.js").out);
    assert_eq!(
        fs::metadata(&output)?.permissions(),
        fs::metadata(folder.path().join("main.rs"))?.permissions()
    );

    fs::write(&output, rust.replace('\n', "\r\n"))?;
    fs::write(folder.path().join("game.js"), STONES.replace('\n', "\r\n"))?;
    run("emit game.js -o game.rs --check").expect(0, "Fresh game.rs");
    fs::write(folder.path().join("game.js"), STONES.replace("20", "21"))?;
    run("emit game.js -o game.rs --check").expect(1, "without --check");
    fs::write(folder.path().join("game.js"), REFUSED)?;
    run("emit game.js -o game.rs").expect(1, "game.js:2:");
    assert_eq!(fs::read_to_string(&output)?, rust.replace('\n', "\r\n"));

    run("emit game.js -o main.rs").expect(2, "rulec did not write what is there");
    run("emit game.js -o game.js").expect(2, "it is the game itself");
    run("emit game.js --check").expect(2, "--output");
    Ok(())
}

#[test]
fn help_and_completions_know_a_compiled_games_flags() {
    let folder = folder_with(&[]);
    for line in
        ["sim --help", "completions bash", "completions zsh", "completions fish", "completions powershell"]
    {
        assert!(run(folder.path(), line).expect(0, "").out.contains("sweep"), "{line}");
    }
    assert_eq!(run(folder.path(), "--version").out, concat!("rulec ", env!("CARGO_PKG_VERSION"), "\n"));
}
