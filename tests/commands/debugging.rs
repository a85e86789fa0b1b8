//! What `run` and `replay` show an author: `console.log`, chosen values and effects, and the calls behind an error.

use rulec_runtime::Game;

use crate::*;

rulec_runtime::include_game!(commands_talkative);

use commands_talkative::GAME as COMPILED;

fn interpreted(source: &str) -> &'static Game {
    rulec_transpiler::interpret(COMPILED.file_name(), source.as_bytes(), &Default::default()).unwrap().game
}

/// Gives what the interpreter printed, which must be what the compiled game prints, up to an error's explanation.
fn on_both(command: &str) -> Ran {
    let [compiled, interpreted] =
        [&COMPILED, interpreted(COMPILED.source())].map(|game| Scratch::new().execute_with(game, command));
    let shared = compiled.err.split("To see the calls").next().unwrap();
    assert!(interpreted.err.starts_with(shared), "{shared}\n{}", interpreted.err);
    assert_eq!((compiled.status, &compiled.out), (interpreted.status, &interpreted.out));
    interpreted
}

#[test]
fn each_call_of_console_log_is_printed_with_its_frame_and_line() {
    let expected = "frame 0, line 7: setup [1,2] missing\n\
                    frame 2, line 17: tick 0 a\nb\\u{1b}\n\
                    frame 3, line 17: tick 1 a\nb\\u{1b}\n";
    assert_eq!(on_both("run --max-frames 4 --json").err, expected);
    assert_eq!(
        on_both("run --max-frames 4 --json --frames 3..").err,
        expected.split_inclusive('\n').skip(3).collect::<String>()
    );
    assert_eq!(Scratch::new().execute_with(&COMPILED, "sim --matches 2 --json").err, "");
}

#[test]
fn an_error_shows_its_expression_its_calls_and_their_variables() {
    let ran = on_both("run --seed 5 --p2 cpu:1 --frames 4");
    let expected = r#"frame 4, line 27: about to fail
error: missing (no such property) * 2 is not a number (nan)
  --> talkative.js:22
   |
22 | return card.valeu * factor;
  card.valeu is missing
  factor is 2
in worth at talkative.js:22: return card.valeu * factor;
    card = {"value":3}
    factor = 2
called by bot at talkative.js:29: return { bid: worth(first, 2) };
    owner = "player2"
    first = {"value":3}
To see the state at that moment: rulec run talkative.js --seed 5 --p2 cpu:1 --print state --frames 4
"#;
    assert_eq!((ran.status, ran.err.replace("tests/cases/commands/", "").as_str()), (1, expected));
    let state = on_both("run --seed 5 --p2 cpu:1 --print state --frames 4").out;
    assert!(state.starts_with(r#"frame 4: state = {"cards":[{"value":3}],"score":1}"#), "{state}");
}

#[test]
fn a_compiled_program_names_the_command_that_explains_its_error() {
    let ran =
        Scratch::new().execute_with(&COMPILED, "run --p2 cpu:Careless --record @match --strict-integers");
    ran.assert_ends(
        1,
        "led here: rulec run tests/cases/commands/talkative.js --p2 cpu:1 --strict-integers\n",
    );
}

#[test]
fn values_are_shown_when_they_change_and_effects_as_they_come() {
    let ran = on_both("run --print score,g.entities[0].x --events point --frames 1..5");
    let expected = "frame 1: score = 0\nframe 1: g.entities.0.x = 9\n\
                    frame 3: point {\"score\":1}\nframe 3: score = 1\n\
                    frame 5: point {\"score\":2}\nframe 5: score = 2\n\
                    player1 wins\n";
    assert!(ran.out.starts_with(expected), "{}", ran.out);
    assert!(on_both("run --events all").out.starts_with("frame 0: ready\nframe 3: point"));
}

#[test]
fn beside_json_they_go_to_stderr_and_the_trace_keeps_to_the_frames() {
    let ran = on_both("run --trace --print score --frames 3..4");
    ran.assert_ends(0, "frame 3: score = 1\n");
    let frames = ran.out.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["frame"].clone());
    assert_eq!(json!(Vec::from_iter(frames)), json!([3, 4, null]));
}

#[test]
fn a_flag_that_shows_nothing_says_why() {
    on_both("run --print scroe").assert_ends(0, "scroe never had a value; the state has cards, score");
    on_both("run --events piont").assert_ends(0, "no effect was named piont; those frames had point, ready");
    on_both("run --frames 90..").assert_ends(0, "the match has only 8 frames");
    on_both("run --frames 5..2").assert_ends(2, "30..90");
}

#[test]
fn a_replay_of_an_edited_game_says_where_play_first_differs() {
    let scratch = Scratch::new();
    scratch.execute_with(&COMPILED, "run --record @match").assert_ends(0, "");
    let replay = |from, to, flags| {
        assert!(COMPILED.source().contains(from));
        let edited = interpreted(&COMPILED.source().replace(from, to));
        scratch.execute_with(edited, &format!("replay @match {flags}"))
    };
    replay("factor", "times", "").assert_ends(2, "--edited plays it all the same");
    assert!(replay("factor", "times", "--edited").out.starts_with("player1 wins"));
    let later = replay("g.tick % 2 === 1", "g.tick === 1", "--edited");
    later.assert_ends(1, "first at frame 5\nnote: played on, the match is undecided after 8 frames; the recording ends in a win");
    let richer = replay("g.state.score = 0;", "g.state.score = 0; g.state.more = 1;", "--edited");
    richer.assert_ends(1, "in setup\nnote: played on, the match still ends in a win after 8 frames");
    replay("g.state.score += 1", "g.state.scroe += 1", "--edited").assert_ends(1, "g.state.scroe is missing");
}
