//! The `rulec` command, as far as it gets without cargo.

use std::{fs, io};

use crate::{REFUSED, STONES, finish, folder_with, rulec, run};

const NEED_A_GAME: [&str; 13] = [
    "check GAME",
    "emit GAME",
    "build GAME",
    "run GAME",
    "sim GAME",
    "tournament GAME",
    "merge GAME part.json",
    "bench GAME",
    "synctest GAME",
    "replay GAME match.replay",
    "serve GAME",
    "test GAME",
    "verify GAME",
];

#[test]
fn check_and_emit_need_no_cargo() {
    let folder = folder_with(&[("game.js", STONES)]);
    let checked =
        finish(rulec(folder.path(), &["check", "game.js"]).env("PATH", "")).expect(0, "Checked game.js");
    assert_eq!(checked.out, "");
    let emitted = finish(rulec(folder.path(), &["emit", "game.js"]).env("PATH", "")).expect(0, "");
    assert!(emitted.out.contains("pub static GAME"));
}

#[test]
fn emit_does_not_depend_on_the_games_folder() {
    let folder = folder_with(&[("game.js", STONES), ("elsewhere/game.js", STONES)]);
    let [here, there] = ["game.js", "elsewhere/game.js"]
        .map(|game| finish(&mut rulec(folder.path(), &["emit", game])).expect(0, ""));
    assert_eq!(here.out, there.out);
}

#[test]
fn portable_refuses_an_extension() {
    let folder = folder_with(&[("game.js", &REFUSED.replace("1 / 2", "g.tick ? 1 : 2"))]);
    finish(&mut rulec(folder.path(), &["check", "game.js"])).expect(0, "");
    finish(&mut rulec(folder.path(), &["check", "game.js", "--portable"])).expect(1, "game.js:2:");
}

#[test]
fn every_subcommand_refuses_with_the_path_as_typed() {
    let folder = folder_with(&[("duel/game.js", REFUSED), ("duel/game.test.js", "function test() {}")]);
    for subcommand in NEED_A_GAME {
        let refused =
            run(folder.path(), &subcommand.replace("GAME", "duel/game.js")).expect(1, "duel/game.js:2:");
        assert_eq!(refused.out, "");
    }
}

#[test]
fn every_subcommand_names_a_game_that_it_cannot_read() {
    let folder = folder_with(&[("duel/game.js", STONES)]);
    for subcommand in NEED_A_GAME {
        run(folder.path(), &subcommand.replace("GAME", "absent.js")).expect(2, "cannot read absent.js");
        run(folder.path(), &subcommand.replace("GAME", "duel")).expect(2, "duel is a folder");
        run(folder.path(), subcommand.split_once(' ').expect("it has a game").0).expect(2, "<GAME.js>");
    }
}

#[test]
fn a_wrong_flag_is_named() {
    let folder = folder_with(&[("game.js", STONES)]);
    finish(&mut rulec(folder.path(), &["check", "game.js", "--portabel"])).expect(2, "--portabel");
    finish(rulec(folder.path(), &["sim", "game.js", "--matchs", "3"]).env("PATH", ""))
        .expect(2, "'--matches'");
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let folder = folder_with(&[("game.js", REFUSED)]);
    let is_coloured = |variables: &[&str]| {
        let mut command = rulec(folder.path(), &["check", "game.js"]);
        command.env_remove("NO_COLOR").envs(variables.iter().map(|name| (name, "1")));
        finish(&mut command).err.contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_ends_quietly() -> io::Result<()> {
    let folder = folder_with(&[("game.js", STONES), ("refused.js", REFUSED)]);
    let closed = || io::pipe().map(|(_, writer)| writer);
    assert_eq!(finish(rulec(folder.path(), &["emit", "game.js"]).stdout(closed()?)).expect(0, "").err, "");
    finish(rulec(folder.path(), &["check", "refused.js"]).stderr(closed()?)).expect(1, "");
    Ok(())
}

#[test]
fn build_says_what_is_wrong_with_its_output() -> io::Result<()> {
    let folder = folder_with(&[("game.js", STONES), ("duel/notes", "")]);
    for (output, cause) in [
        ("./game.js", "it is the game itself"),
        ("duel", "it is a folder"),
        ("absent/game", "no folder absent"),
    ] {
        finish(&mut rulec(folder.path(), &["build", "game.js", "-o", output])).expect(2, cause);
    }
    assert_eq!(fs::read_to_string(folder.path().join("game.js"))?, STONES);
    Ok(())
}

#[test]
fn a_missing_cargo_says_what_to_install() {
    let folder = folder_with(&[("game.js", STONES)]);
    let mut command = rulec(folder.path(), &["build", "game.js"]);
    finish(command.env("PATH", "").env("RULEC_CACHE_DIR", "cache")).expect(2, "cargo was not found");
}

#[test]
fn an_unusable_cache_says_how_to_move_it() {
    let folder = folder_with(&[("game.js", STONES)]);
    let mut command = rulec(folder.path(), &["sim", "game.js"]);
    finish(command.env("RULEC_CACHE_DIR", "game.js")).expect(2, "RULEC_CACHE_DIR moves it");
}

#[test]
fn the_cache_is_named_and_cleared_and_nothing_else_in_its_folder() {
    let kept = ["cache/layout-1/programs/old", "cache/layout-1/build/game/main.rs", "cache/notes.txt"];
    let folder = folder_with(&kept.map(|name| (name, "")));
    let cache = |arguments| finish(rulec(folder.path(), arguments).env("RULEC_CACHE_DIR", "cache"));
    assert!(cache(&["cache"]).expect(0, "").out.ends_with("cache\n"));
    assert!(kept.iter().all(|name| folder.path().join(name).exists()));
    cache(&["cache", "--clear"]).expect(0, "Cleared");
    assert_eq!(kept.map(|name| folder.path().join(name).exists()), [false, false, true]);
}

#[test]
fn the_monkey_presses_only_keys_that_reach_a_game_on_vsbox() {
    let pressed = |devices: &str| {
        let game = format!(
            "const meta = {{ devices: '{devices}' }};\nfunction setup(g) {{}}\nfunction bot() {{}}\n\
             function tick(g, input) {{ for (const key of input.player1.keys) g.state[key.code] = 1; }}"
        );
        let folder = folder_with(&[("game.js", &game)]);
        crate::run(folder.path(), "run game.js --p1 monkey --max-frames 20000 --json").expect(0, "").out
    };
    let codes = pressed("both");
    assert!(codes.contains("Tab") && codes.contains("NumpadEnter"), "{codes}");
    assert!(!["Escape", "Control", "Alt", "Delete"].iter().any(|code| codes.contains(code)), "{codes}");
    assert!(pressed("mobile").contains(r#""state":{}"#));
}

#[test]
fn a_sound_that_vsbox_calls_an_error_gets_a_warning_and_still_plays() {
    let game = "const meta = { sounds: { hit: '[,,,10,-6]' } };\nconst A = 1;\n\
                function setup(g) {}\nfunction tick(g) { g.drawMatch(); }\nfunction bot() {}";
    let folder = folder_with(&[("game.js", game)]);
    crate::run(folder.path(), "check game.js")
        .expect(0, "warning: `meta.sounds.hit` has a negative duration");
    crate::run(folder.path(), "check game.js --portable").expect(1, "error: `meta.sounds.hit`");
    crate::run(folder.path(), "run game.js --set A=2").expect(0, "");
}
