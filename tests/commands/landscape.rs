//! The screen of a person who does nothing in a landscape game.

use crate::*;

rulec_runtime::include_game!(commands_wide);

fn widths(scratch: &Scratch, command: &str) -> Value {
    let ran = scratch.execute_with(&commands_wide::GAME, &format!("{command} --json"));
    ran.assert_ends(0, "");
    ran.result()["state"]["widths"].clone()
}

#[test]
fn it_is_wide_in_a_match_and_in_its_replay_unless_the_inputs_say_otherwise() {
    let scratch = Scratch::new();
    scratch.write("inputs", r#"{"frame":1,"player1":{"w":1000,"h":2164,"dp":393,"touches":[],"keys":[]}}"#);
    for command in ["run --p1 human --inputs @inputs --max-frames 3 --record @match", "replay @match"] {
        assert_eq!(widths(&scratch, command), json!([2164, 1000, 2164]));
    }
    for flags in ["", "--effects"] {
        let command = format!("sim --p1 human --max-frames 1 --matches 1 --collect widths.0 --csv {flags}");
        assert!(scratch.execute_with(&commands_wide::GAME, &command).out.contains(",2164"));
    }
}

#[test]
fn a_replay_of_the_first_release_keeps_the_upright_screen_that_it_had() {
    assert_eq!(
        widths(&Scratch::new(), "replay tests/commands/version-1-landscape.replay"),
        json!([1000, 1000, 1000])
    );
}
