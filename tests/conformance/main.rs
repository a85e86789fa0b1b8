//! Holds every example and case, compiled and interpreted, against what a JavaScript engine gave: see docs/testing.md.

mod compare;

use std::fs;
use std::path::Path;

use rulec_runtime::{EntryPoint, Game, Match, Outcome, Player, Settings};
use rulec_transpiler::Options;

use compare::Expectation;

macro_rules! game {
    ($module:ident, $name:literal, $path:literal) => {
        rulec_runtime::include_game!(
            #[deny(warnings)]
            $module
        );

        #[test]
        fn $module() {
            conforms(&$module::GAME, $name, $path);
            stays_in_sync(&$module::GAME);
            plays_alike_with_a_checked_heap(&$module::GAME);

            let interpreted = interpreted(&$module::GAME);
            conforms(interpreted, $name, $path);
            stays_in_sync(interpreted);
            plays_alike([&$module::GAME, interpreted]);
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/examples.rs"));
include!(concat!(env!("OUT_DIR"), "/runs.rs"));
include!(concat!(env!("OUT_DIR"), "/stops.rs"));

/// The exit status, and what went to stdout.
fn play(game: &'static Game, command: &str) -> (u8, String) {
    let (mut out, mut err) = (Vec::new(), Vec::new());
    let status = rulec_host::execute(game, command.split(' '), &mut out, &mut err);
    eprint!("{}", String::from_utf8_lossy(&err));
    (status, String::from_utf8(out).expect("the output is UTF-8"))
}

fn conforms(game: &'static Game, name: &str, path: &str) {
    let mut failures = Vec::new();
    for (index, expectation) in Expectation::all_of(name).iter().enumerate() {
        let command = &expectation.command;
        let (status, output) = play(game, command);
        if let Err(difference) = expectation.check(status, &output) {
            let file = Path::new(env!("CARGO_TARGET_TMPDIR"))
                .join(format!("{}-{index}.jsonl", name.replace('/', "-")));
            fs::write(&file, output).expect("the output can be saved");
            failures.push(format!(
                "{command}: {difference}. To see how:\n    node tests/oracle/main.mjs --compare {} {path} {command}",
                file.display()
            ));
        }
    }
    assert!(failures.is_empty(), "\n{}\nIf {path} was edited, run `npm run expect`.\n", failures.join("\n"));
}

fn stays_in_sync(game: &'static Game) {
    assert_eq!(play(game, "synctest --matches 2 --distance 3 --max-frames 200").0, 0);
}

fn plays_alike_with_a_checked_heap(game: &'static Game) {
    let [fast, checked] = [false, true].map(|checked_heap| {
        let mut settings = Settings::new(1, [Player::Cpu(0), Player::Person]);
        settings.checked_heap = checked_heap;
        let mut play = Match::new(game, &settings).expect("every game has an opponent 0");
        (play.play_until(200).cloned(), play.checksum())
    });
    assert_eq!(fast, checked);
}

/// The same source with the same parameters, for the interpreter.
fn interpreted(compiled: &Game) -> &'static Game {
    let options = compiled.parameters().fold(Options::default(), Options::parameter);
    rulec_transpiler::interpret(compiled.file_name(), compiled.source().as_bytes(), &options).unwrap().game
}

/// Compares what JavaScript has no answer for: the checksum and the budget spent, after every frame.
fn plays_alike(games: [&'static Game; 2]) {
    assert_eq!(games[0].fingerprint(), games[1].fingerprint());
    let settings = Settings::new(2, [Player::Cpu(0), Player::Person]);
    let mut plays = games.map(|game| Match::new(game, &settings).expect("every game has an opponent 0"));
    for frame in 0..200 {
        let [compiled, interpreted] = plays.each_mut().map(|play| match play.play_until(frame) {
            Some(Outcome::Error(error)) => Err(error.kind),
            _ => Ok((
                play.checksum(),
                Vec::from_iter(EntryPoint::ALL.iter().map(|&entry| play.most_spent(entry))),
            )),
        });
        assert_eq!(compiled, interpreted, "after {frame} frames");
    }
}

/// Spoils a right output in one place at a time.
mod the_comparison_fails {
    use super::compare::Difference;
    use super::*;

    fn check(game: &'static Game, name: &str, spoil: impl Fn(&str) -> String) -> Result<(), Difference> {
        let expectation = &Expectation::all_of(name)[0];
        let (status, output) = play(game, &expectation.command);
        assert_eq!(expectation.check(status, &output), Ok(()));
        expectation.check(status, &spoil(&output))
    }

    fn check_lines(spoil: impl Fn(&mut Vec<String>)) -> Result<(), Difference> {
        check(&runs_order::GAME, "runs/order", |output| {
            let mut lines = output.lines().map(str::to_owned).collect();
            spoil(&mut lines);
            lines.join("\n")
        })
    }

    #[test]
    fn on_one_value_in_one_frame() {
        let checked = check_lines(|lines| lines[2] = lines[2].replace("\"unused\"", "\"unusee\""));
        assert_eq!(checked, Err(Difference::Frame(2)));
    }

    #[test]
    fn on_a_lost_or_an_extra_frame() {
        assert_eq!(
            check_lines(|lines| drop(lines.remove(3))),
            Err(Difference::FrameCount { expected: 4, got: 3 })
        );
        let checked = check_lines(|lines| lines.insert(4, lines[3].clone()));
        assert_eq!(checked, Err(Difference::FrameCount { expected: 4, got: 5 }));
    }

    #[test]
    fn on_the_result() {
        let checked = check_lines(|lines| lines[4] = lines[4].replace("\"draw\"", "\"win\""));
        assert!(matches!(checked, Err(Difference::Result { field, .. }) if field == "outcome"));
    }

    #[test]
    fn on_the_kind_or_the_line_of_an_error() {
        for (right, wrong) in [("\"nan\"", "\"type\""), ("\"line\":", "\"line\":1")] {
            let checked = check(&stops_values::GAME, "stops/values", |output| output.replace(right, wrong));
            assert!(matches!(checked, Err(Difference::Result { field, .. }) if field == "error"));
        }
    }

    #[test]
    fn on_the_exit_status() {
        let expectation = &Expectation::all_of("runs/order")[0];
        let (_, output) = play(&runs_order::GAME, &expectation.command);
        assert_eq!(expectation.check(1, &output), Err(Difference::Status(1)));
    }

    #[test]
    fn on_output_that_is_absent_or_not_json() {
        assert_eq!(check_lines(Vec::clear), Err(Difference::NotJson { line: 1 }));
        assert_eq!(check_lines(|lines| lines[1].push('}')), Err(Difference::NotJson { line: 2 }));
    }
}
