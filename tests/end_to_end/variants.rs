//! The builds that are only for measuring.

use crate::{STONES, folder_with, run};

#[test]
fn a_pass_can_be_switched_off_by_name() {
    let folder = folder_with(&[("game.js", STONES)]);
    let run = |line: &str| run(folder.path(), line);
    assert_ne!(
        run("emit game.js").expect(0, "").out,
        run("emit game.js --without-pass all").expect(0, "").out
    );
    for subcommand in ["emit", "build", "bench"] {
        run(&format!("{subcommand} game.js --without-pass=none")).expect(2, "the passes are ");
    }
    run("bench game.js --without-pass").expect(2, "a value is required");
}

#[test]
fn each_variant_has_its_own_place_in_the_cache() {
    let folder = folder_with(&[("game.js", STONES)]);
    let run = |line: &str| run(folder.path(), line).expect(0, "");
    assert!(run("bench game.js --seconds 0").out.contains("ticks a second"));
    assert!(run("bench game.js --profile").out.contains("Budget by line"));
    assert!(run("bench game.js --without-pass all --seconds 0").out.contains("ticks a second"));
    run("build game.js -o with");
    run("build game.js -o without --without-pass all");
    let [with, without] = ["with", "without"].map(|name| std::fs::read(folder.path().join(name)).unwrap());
    assert!(with != without);
}
