//! A copy of examples/build-script/, built with cargo and then edited as its owner would.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use crate::{Finished, REFUSED, assert_plays_stones, finish, rulec, samples};

const WITH_A_BODY: &str = "function setup(g) { g.dynamicBody({}); }\nfunction tick() {}\nfunction bot() {}\n";

/// What `cargo build --verbose` prints when it runs a build script.
const SCRIPT_RAN: &str = "build-script-build`";

fn copy_example() -> io::Result<PathBuf> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("build-script");
    fs::create_dir_all(folder.join("src"))?;
    let from_anywhere = format!("{}/", repository.display()).replace('\\', "/");
    for name in ["Cargo.toml", "build.rs", "game.js", "src/main.rs"] {
        let text = fs::read_to_string(repository.join("examples/build-script").join(name))?;
        fs::write(folder.join(name), text.replace("../../", &from_anywhere))?;
    }
    // With the workspace's versions, nothing has to be downloaded.
    fs::copy(repository.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    Ok(folder)
}

#[test]
fn a_crate_compiles_a_game_from_its_build_script() -> io::Result<()> {
    let folder = copy_example()?;
    // The workspace's own target folder has most of the dependencies already.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("..");
    let build = || -> Finished {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--verbose", "--color", "never", "--target-dir"]).arg(&target);
        finish(cargo.current_dir(&folder))
    };

    let built = build().expect(0, SCRIPT_RAN);
    assert!(!built.err.contains("warning:"), "{}", built.err);
    let program = target.join(format!("debug/stones{}", env::consts::EXE_SUFFIX));
    assert_plays_stones(&program);
    finish(Command::new(&program).arg("serve")).expect(2, "rulec-host's feature `server`");

    fs::write(folder.join("src/main.rs"), fs::read_to_string(folder.join("src/main.rs"))? + "// Edited.\n")?;
    let rebuilt = build().expect(0, "Compiling stones");
    assert!(!rebuilt.err.contains(SCRIPT_RAN), "{}", rebuilt.err);

    // The program holds the view, and an edit of it alone is noticed.
    fs::write(folder.join("game.js"), fs::read(folder.join("game.js"))?)?;
    for view in ["// The first of two views.", "// The second of two views."] {
        fs::write(folder.join("view.js"), view)?;
        build().expect(0, SCRIPT_RAN);
        assert!(String::from_utf8_lossy(&fs::read(&program)?).contains(view));
    }

    // The manual's Rust: the files above, and then its other samples as one program.
    let [script, main, with_parameter] = &samples("docs/build-script.md", "rust")[..] else {
        panic!("a new sample")
    };
    assert!(fs::read_to_string(folder.join("build.rs"))?.contains(script));
    assert!(fs::read_to_string(folder.join("src/main.rs"))?.contains(main));
    let shooter = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/shooter/game.js");
    let shooter = format!("rulec_transpiler::build::compile_game(\"shooter\", {shooter:?});");
    fs::write(folder.join("build.rs"), format!("fn main() {{ {with_parameter} {shooter} }}"))?;
    fs::write(folder.join("src/main.rs"), &samples("docs/embedding.md", "rust")[0])?;
    build().expect(0, SCRIPT_RAN);
    assert!(finish(&mut Command::new(&program)).expect(0, "").out.contains("bullets"));

    // A committed file from another version: one with another digest, and one from before files had any.
    copy_example()?;
    let emitted = finish(&mut rulec(&folder, &["emit", "game.js"])).expect(0, "").out;
    let other = emitted.replace(rulec_runtime::private::LAYOUT_DIGEST, "0123456789abcdef");
    fs::write(folder.join("src/main.rs"), "mod stones;\nfn main() { rulec_host::main(&stones::GAME); }\n")?;
    fs::write(folder.join("src/stones.rs"), emitted)?;
    build().expect(0, "Compiling stones");
    for stale in [&other, include_str!("emitted-without-digest.txt")] {
        fs::write(folder.join("src/stones.rs"), stale)?;
        build().expect(101, "emit it again with the `rulec emit` of the same version");
    }

    copy_example()?;
    fs::write(folder.join("game.js"), REFUSED)?;
    let refused = build().expect(101, "game.js:2:");
    for line in finish(&mut rulec(&folder, &["check", "game.js"])).expect(1, "game.js:2:").err.lines() {
        assert!(refused.err.contains(line), "{line}\nis not in\n{}", refused.err);
    }
    assert!(!refused.err.contains("panicked"), "{}", refused.err);

    fs::write(folder.join("game.js"), WITH_A_BODY)?;
    build().expect(101, "game.js uses physics: in Cargo.toml, add `features = [\"physics\"]`");
    Ok(())
}
