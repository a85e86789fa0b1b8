//! What `sim` needs a process for: a build with parameters, a scheduler's variables, a shell and Ctrl-C.

use serde_json::Value;

use crate::{Finished, finish, folder_with, rulec};

const DICE: &str = include_str!("../cases/commands/dice.js");

fn figures(finished: &Finished) -> Value {
    let mut figures: Value = serde_json::from_str(&finished.out).expect("a line of JSON");
    figures["seconds"].take();
    figures
}

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[test]
fn one_build_serves_every_value_of_its_parameters() {
    let folder = folder_with(&[("dice.js", DICE)]);
    let folder = folder.path();
    finish(&mut rulec(folder, &words("build dice.js --parameter SIDES --parameter FRAGILE"))).expect(0, "");
    let without_cargo = |command: &str| finish(rulec(folder, &words(command)).env("PATH", ""));

    let swept =
        figures(&without_cargo("sim dice.js --sweep=SIDES=5..7 --set FRAGILE=true --json").expect(0, ""));
    let failure = &swept["sweep"][2]["failures"][0];
    let repeat =
        failure["command"].as_str().and_then(|command| command.strip_prefix("rulec ")).expect("a command");
    let place = format!("dice.js:{}", failure["line"]);
    without_cargo(&format!("{repeat} --record match")).expect(1, &place);
    without_cargo("replay dice.js match").expect(1, &place);
    std::fs::write(folder.join("stones.js"), crate::STONES).unwrap();
    crate::run(folder, "replay stones.js match").expect(2, "recorded with another game");
    without_cargo("sim dice.js --set SIDE=1").expect(1, "SIDE");
    without_cargo("merge match match").expect(2, "name the game's file first");

    let program = || {
        let mut program = std::process::Command::new(folder.join("dice"));
        program.current_dir(folder).env_remove("SLURM_ARRAY_TASK_ID");
        program
    };
    for index in ["0", "1"] {
        let command = words("sim --set SIDES=9 --shard auto/2 --out part-{shard}");
        finish(program().args(command).env("JOB_COMPLETION_INDEX", index)).expect(0, "");
    }
    let [merged, whole] = ["merge part-0 part-1 --json", "sim --set SIDES=9 --json"]
        .map(|command| figures(&finish(program().args(words(command))).expect(0, "")));
    assert_eq!(merged, whole);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_gives_the_results_of_the_first_seeds() -> std::io::Result<()> {
    use std::process::{Command, Stdio};

    let folder = folder_with(&[("dice.js", DICE)]);
    let sim = |flags: &str| {
        let command = format!("sim dice.js --set SIDES=6 --set FRAGILE=false --swap --json {flags}");
        rulec(folder.path(), &words(&command))
    };
    finish(&mut sim("--matches 1")).expect(0, "");
    // The limit ends the process even if this test fails.
    let mut running = sim("--matches 20000000 --threads 3 --csv rows.csv");
    let mut running = running.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    // The rows wait in a file without a name.
    let (open_files, home) = (format!("/proc/{}/fd", running.id()), folder.path().canonicalize()?);
    let has_rows = |open: std::fs::DirEntry| {
        open.path().read_link().is_ok_and(|file| file.starts_with(&home) && !file.ends_with("dice.js"))
            && open.path().metadata().is_ok_and(|file| file.len() > 0)
    };
    while running.try_wait()?.is_none() && !std::fs::read_dir(&open_files)?.flatten().any(has_rows) {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    finish(Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())])).expect(0, "");
    let mut stopped = figures(&Finished::from(running.wait_with_output()?).expect(130, "interrupted"));

    assert_eq!(stopped["interrupted"], true);
    stopped["interrupted"] = false.into();
    let rows = std::fs::read(folder.path().join("rows.csv"))?;
    let again = finish(&mut sim(&format!("--matches {} --csv rows.csv", stopped["seeds"]))).expect(0, "");
    assert_eq!(figures(&again), stopped);
    assert!(std::fs::read(folder.path().join("rows.csv"))? == rows);
    Ok(())
}
