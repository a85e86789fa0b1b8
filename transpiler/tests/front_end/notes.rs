//! The notes about what vsbox's page does not confirm.

use crate::{checked, game};

#[test]
fn a_game_within_the_page_has_none() {
    assert!(
        checked(game("function tick(g) { g.state.n = g.random(min(g.round, 2)); }"))
            .unwrap()
            .notes()
            .is_empty()
    );
}

#[test]
fn each_guess_is_named_once_with_its_first_line() {
    let code = "function tick(g) {\n  g.state.n += g.tick;\n  g.state.n += g.rotate(g.tick, 0, 0).x;\n}";
    assert_eq!(
        checked(game(code)).unwrap().notes(),
        [
            "the game relies on parts of the API that are our guess: `g.tick` (line 2), `g.rotate` (line 3)",
            "the game uses extensions that vsbox may refuse: `+=` (line 2)",
        ]
    );
}

#[test]
fn console_log_is_noted_as_an_extension() {
    assert_eq!(
        checked(game("function bot(g) { console.log(g.round); }")).unwrap().notes(),
        ["the game uses extensions that vsbox may refuse: `console.log` (line 1)"]
    );
}
