//! `rulec test`: a game's own tests, their library, and the ways to run them.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::Stdio;

use quick_xml::events::Event;

use crate::{Finished, finish, folder_with, rulec, run};

const TALKATIVE: &str = include_str!("../cases/commands/talkative.js");
const RELAY: &str = include_str!("../cases/commands/relay.js");

fn test(game: &str, tests: &str) -> Finished {
    let folder = folder_with(&[("game.js", game), ("game.test.js", tests)]);
    finish(rulec(folder.path(), &["test", "game.js"]).env("PATH", ""))
}

/// Runs one test with this body, which must fail with all of these words.
#[track_caller]
fn assert_fails(body: &str, words: &[&str]) {
    let out = test(TALKATIVE, &format!("function testIt(g) {{\n{body}\n}}")).expect(1, "").out;
    assert!(out.starts_with("FAILED  testIt") && words.iter().all(|word| out.contains(word)), "{out}");
}

#[test]
fn a_test_calls_the_games_functions_and_drives_a_match() {
    let tests = r#"
        const CARD = { valeu: 4 };
        function double(card) { return worth(card, 2); }
        function testAFunction() { assertEqual(double(CARD), 8); assert(meta.countdown === 2); }
        function testTheStateCanBeSet(g) {
          assertEqual(match.effects(), [{ name: "ready" }]);
          g.state.score = 2;
          match.step(1);
          assertEqual([g.tick, match.outcome()], [1, null]);
          match.step(100);
          assertEqual([g.tick, match.outcome()], [2, "player1"]);
          assertEqual(match.effects(), [{ name: "point", data: { score: 3 } }]);
        }
        function testEachHasItsOwnMatch(g) { assertEqual(g.state.score, 0); }
        function testAnInputReplacesTheBot(g) {
          match.start({ player1: "cpu:Careless" });
          match.step(5, { player1: {} });
          assertEqual(g.cpu, { player1: 1, player2: 0 });
        }
        function testASeedDecidesChance(g) {
          const draws = [];
          for (const seed of [5, 6, 5]) { match.start({ seed: seed }); draws.push(g.random(1000000)); }
          assert(draws[0] === draws[2] && draws[0] !== draws[1]);
        }"#;
    let finished = test(TALKATIVE, tests);
    assert!(
        finished.status == 0 && finished.out.ends_with("5 passed, 0 failed\n"),
        "{}{}",
        finished.out,
        finished.err
    );
}

#[test]
fn a_persons_input_goes_through_controls_and_a_tests_values_survive_collection() {
    let tests = r#"
        function scoreWith(g, keys) {
          match.start({ player1: "human" });
          const kept = { text: "kept " + keys.length, items: range(5) };
          for (const i of range(3000)) { range(1000); }
          match.step(3, { player1: { keys: keys } });
          assertEqual(kept, { text: "kept " + keys.length, items: [0, 1, 2, 3, 4] });
          return g.state.score.player1;
        }
        function testAKeyScores(g) { assertEqual(scoreWith(g, [{ code: "KeyA", pressed: true }]), scoreWith(g, []) + 3); }"#;
    let finished = test(RELAY, tests);
    assert!(finished.status == 0, "{}{}", finished.out, finished.err);
}

#[test]
fn a_failure_shows_the_difference_and_the_place() {
    assert_fails(
        r#"assertEqual({ a: [1, { b: 2 }], c: 1 }, { a: [1, { b: 3 }], d: "x" }, "why");"#,
        &[
            "failed: why",
            "actual.a[1].b is 2, and should be 3",
            r#"actual.d is missing, and should be "x""#,
            "game.test.js:2",
        ],
    );
    assert_fails("const n = 3; assert(n < 2);", &["assert failed", "n = 3"]);
    assert_fails("assertEqual(1);", &["and then the expected one"]);
    assert_fails(
        "worth({}, 2);",
        &["card.valeu is missing", "worth at game.js:22", "testIt at game.test.js:2"],
    );
    assert_fails(
        r#"match.start({ player2: "cpu:1" }); match.step(9);"#,
        &["in frame 4", "called by bot", "game.js:27: about to fail"],
    );
}

#[test]
fn a_misused_library_says_what_it_takes() {
    assert_fails("match.start({ sede: 1 });", &["takes { seed, player1, player2 }", "sede"]);
    assert_fails(r#"match.start({ player1: "cpu:Bold" });"#, &["no such opponent", "Careless"]);
    assert_fails("match.step({ player1: {} });", &["a number of frames and then the inputs"]);
    assert_fails(
        r#"match.start({ player1: "human" }); match.step(1, { player1: { w: "wide" } });"#,
        &["no person's input"],
    );
    assert_fails("match.step(99); match.step(1);", &["the match is over"]);
}

#[test]
fn a_file_with_a_fault_or_without_tests_is_refused() {
    test(TALKATIVE, "function testIt() {\n  return 1 / 2;\n}").expect(1, "game.test.js:2:");
    test(TALKATIVE, "function helper() {}").expect(1, "the file has no tests");
    test(&format!("{TALKATIVE}function f() {{ assert(true); }}"), "function testIt() {}")
        .expect(1, "game.js:31:");
    let folder = folder_with(&[("game.js", TALKATIVE)]);
    run(folder.path(), "test game.js").expect(2, "there is no game.test.js");
    run(folder.path(), "test game.test.js").expect(2, "name the game itself");
}

#[test]
fn all_tests_run_unless_a_filter_chooses_and_the_report_is_xml() -> io::Result<()> {
    let tests =
        "\u{feff}function testFirst() { assert(false, \"<&\\uffff]]>\"); }\r\nfunction test得点() {}\r\n";
    let folder = folder_with(&[("duel.js", TALKATIVE), ("duel.test.js", tests)]);
    let run = |line| run(folder.path(), line);
    assert!(
        run("test duel.js 得点")
            .expect(0, "")
            .out
            .ends_with("1 passed, 0 failed, 1 left out by the filter\n")
    );
    run("test duel.js absent").expect(2, "the file has testFirst, test得点");
    run("test duel.js --junit duel.test.js").expect(2, "is not XML");
    assert!(run("test duel.js --junit report.xml").expect(1, "").out.ends_with("1 passed, 1 failed\n"));

    let report = fs::read_to_string(folder.path().join("report.xml"))?;
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&report), Vec::new());
    while let event @ (Event::Start(_)
    | Event::End(_)
    | Event::Text(_)
    | Event::Decl(_)
    | Event::GeneralRef(_)) = reader.read_event().expect("well-formed XML")
    {
        if let Event::Start(element) = event {
            elements.push(element.name().as_ref().to_owned());
        }
    }
    let expected = ["testsuites", "testsuite", "testcase", "failure", "system-out", "testcase", "system-out"];
    assert_eq!(elements, expected);
    assert!(
        report.contains(r#"tests="2" failures="1""#) && report.contains("&lt;&amp;\u{fffd}]]&gt;"),
        "{report}"
    );
    Ok(())
}

#[test]
fn watching_runs_again_when_either_file_is_saved() -> io::Result<()> {
    let tests = "function testIt() { assertEqual(meta.countdown, 3); }";
    let folder = folder_with(&[("game.js", TALKATIVE), ("game.test.js", tests)]);
    let mut command = rulec(folder.path(), &["test", "game.js", "--watch"]);
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let lines = BufReader::new(watcher.stdout.take().expect("it is piped")).lines().map_while(Result::ok);
    let mut summaries = lines.filter(|line| line.contains("passed"));
    let save = |name, text: String| {
        fs::write(folder.path().join("saved"), text)?;
        fs::rename(folder.path().join("saved"), folder.path().join(name))
    };
    assert_eq!(summaries.next().unwrap(), "0 passed, 1 failed");
    save("game.js", TALKATIVE.replace("countdown: 2", "countdown: 3"))?;
    assert_eq!(summaries.next().unwrap(), "1 passed, 0 failed");
    save("game.test.js", format!("{tests}function testMore() {{}}"))?;
    assert_eq!(summaries.next().unwrap(), "2 passed, 0 failed");
    drop(summaries);
    save("game.test.js", tests.into())?;
    assert!(watcher.wait()?.success());
    Ok(())
}
