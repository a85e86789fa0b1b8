//! `rulec build`, `run` and `sim` with the real cargo. The tests share one cache, as a user's builds do.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::{Finished, STONES, assert_plays_stones, finish, folder_with, rulec, unseen};

/// A game that ends in its first frame with `state` as its state.
fn game_of_state(state: &str) -> String {
    unseen(&format!(
        "function setup(g) {{}}\nfunction tick(g) {{ g.state = {state}; g.drawMatch(); }}\nfunction bot() {{}}\n"
    ))
}

fn assert_state(played: Finished, state: u32) {
    let result: serde_json::Value = serde_json::from_str(&played.expect(0, "").out).expect("a result line");
    assert_eq!(result["state"], state);
}

#[test]
fn a_game_is_built_once_whatever_project_surrounds_it() {
    let folder = folder_with(&[
        ("stones.js", &unseen(STONES)),
        ("Cargo.toml", "[workspace]\nmembers = [\"absent\"]\n"),
        ("rust-toolchain.toml", "[toolchain]\npath = \"/absent\"\n"),
        (".cargo/config.toml", "[build]\ntarget = \"absent\"\n"),
    ]);
    let folder = folder.path();
    let mut build = rulec(folder, &["build", "stones.js"]);
    build.env_remove("RUSTUP_TOOLCHAIN").env("CARGO_TARGET_DIR", folder.join("target"));
    let built = finish(build.env("CARGO_BUILD_TARGET", "absent")).expect(0, "Compiling game");
    assert_eq!(built.out, "");
    assert!(!built.err.contains("warning") && !built.err.contains("rapier"), "{}", built.err);
    assert!(!folder.join("target").exists());
    assert_plays_stones(&folder.join(format!("stones{EXE_SUFFIX}")));

    let without_cargo = |arguments: &[&str]| finish(rulec(folder, arguments).env("PATH", ""));
    without_cargo(&["build", "stones.js", "-o", "again"]).expect(0, "Built again");
    let simulated = without_cargo(&["sim", "stones.js", "--matches", "3", "--json"]).expect(0, "");
    assert!(simulated.out.contains("\"matches\":3") && simulated.err.is_empty(), "{simulated:?}");
    assert!(without_cargo(&["run", "stones.js", "--help"]).expect(0, "").out.contains("--max-frames"));
    without_cargo(&["run", "stones.js", "--sede", "1"]).expect(2, "--sede");
    assert_other_settings_need_another_build(folder).unwrap();
}

/// The cache has stones.js. Without cargo, a build succeeds only if it takes that program.
fn assert_other_settings_need_another_build(folder: &Path) -> io::Result<()> {
    let is_taken = |name: &str, value: &Path| {
        let built = finish(rulec(folder, &["build", "stones.js"]).env("PATH", "").env(name, value));
        assert!(built.status == 0 || built.err.contains("cargo was not found"), "{built:?}");
        built.status == 0
    };
    for name in
        ["CARGO_BUILD_RUSTFLAGS", "CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", "CARGO_PROFILE_GAME_LTO"]
    {
        assert!(!is_taken(name, "other".as_ref()), "{name}");
    }
    assert!(is_taken("CARGO_TARGET_DIR", "other".as_ref()));

    // Cargo's home, with the developer's own configuration and then with more.
    let own_home = std::env::var_os("CARGO_HOME")
        .map_or_else(|| std::env::home_dir().unwrap().join(".cargo"), Into::into);
    let home = folder.join("home");
    fs::create_dir(&home)?;
    for name in ["config", "config.toml"].into_iter().filter(|name| own_home.join(name).exists()) {
        fs::copy(own_home.join(name), home.join(name))?;
    }
    assert!(is_taken("CARGO_HOME", &home));
    fs::write(home.join("config.toml"), "[build]\nrustflags = [\"-Ctarget-cpu=native\"]\n")?;
    assert!(!is_taken("CARGO_HOME", &home));

    // The same rustc by another path, and then another rustc.
    let (rustc, version) = (home.join("rustc"), Command::new("rustc").arg("-vV").output()?.stdout);
    for (printed, is_same) in [(String::from_utf8_lossy(&version).trim_end(), true), ("rustc 1.999.0", false)]
    {
        // A shell writes it: a file that this process has open for writing could not be run by another test's child.
        let write = r#"printf '#!/bin/sh\necho "%s"\n' "$1" > "$0"; chmod +x "$0""#;
        assert!(Command::new("sh").args(["-c", write]).arg(&rustc).arg(printed).status()?.success());
        assert_eq!(is_taken("PATH", &home), is_same);
    }
    Ok(())
}

#[test]
fn an_edit_compiles_only_the_game_and_its_error_is_passed_on() -> io::Result<()> {
    let folder = folder_with(&[("game.js", &game_of_state("1"))]);
    let run = || finish(&mut rulec(folder.path(), &["run", "game.js", "--json", "--engine", "native"]));
    assert_state(run(), 1);
    fs::write(folder.path().join("game.js"), game_of_state("g.state.absent * 2"))?;
    let stopped = run().expect(1, "Compiling game");
    assert_eq!(stopped.err.matches("Compiling").count(), 1, "{}", stopped.err);
    assert!(stopped.out.contains("\"nan\""), "{}", stopped.out);
    let (_, closed) = io::pipe()?;
    finish(rulec(folder.path(), &["run", "game.js"]).stdout(closed)).expect(1, "is not a number");
    Ok(())
}

fn start(folder: &Path, game: &str) -> io::Result<std::process::Child> {
    rulec(folder, &["run", game, "--json", "--engine=native"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
}

#[test]
fn two_builds_at_once_each_get_their_own_game() -> io::Result<()> {
    let folder = folder_with(&[("2/game.js", &game_of_state("2")), ("3/game.js", &game_of_state("3"))]);
    let (second, third) = (start(folder.path(), "2/game.js")?, start(folder.path(), "3/game.js")?);
    let (second, third) = (std::thread::spawn(|| second.wait_with_output()), third.wait_with_output()?);
    assert_state(second.join().expect("waiting does not panic")?.into(), 2);
    assert_state(third.into(), 3);
    Ok(())
}

#[test]
fn a_killed_build_leaves_the_cache_usable() -> io::Result<()> {
    let folder = folder_with(&[("4/game.js", &game_of_state("4")), ("5/game.js", &game_of_state("5"))]);
    let mut killed = start(folder.path(), "4/game.js")?;
    let mut progress = BufReader::new(killed.stderr.take().expect("it is piped")).lines();
    assert!(progress.any(|line| line.is_ok_and(|line| line.contains("Compiling game"))));
    killed.kill()?;
    killed.wait()?;
    for state in [5, 4] {
        assert_state(start(folder.path(), &format!("{state}/game.js"))?.wait_with_output()?.into(), state);
    }
    Ok(())
}
