//! Compiles the examples and the conformance cases, as a user's build script would.
//!
//! Each group gets a file in `OUT_DIR` with a line `game!(module, "name", "path");` for each of its games.
//! Whoever includes the file defines the macro.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

use rulec_transpiler::Options;

pub fn compile() -> Result<(), Box<dyn Error>> {
    compile_group("examples", "examples", |entry| format!("{entry}/game.js"))?;
    for group in ["runs", "stops", "commands"] {
        compile_group(group, &format!("tests/cases/{group}"), str::to_owned)?;
    }
    let profiled =
        [("metered", "tests/cases/commands/metered.js"), ("minichess", "examples/minichess/game.js")];
    for (name, path) in profiled {
        rulec_transpiler::build::compile_game_with(
            &format!("profiled_{name}"),
            path,
            &Options::default().profile(),
        );
    }
    Ok(())
}

fn compile_group(group: &str, folder: &str, game_of: fn(&str) -> String) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut lines = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{}", game_of(&entry));
        let name = format!("{group}/{}", entry.trim_end_matches(".js"));
        if path.ends_with(".js") && Path::new(&path).is_file() {
            let module = name.replace(['/', '-'], "_");
            rulec_transpiler::build::compile_game_with(&module, &path, &options_of(&path)?);
            lines.push(format!("game!({module}, {name:?}, {path:?});\n"));
        }
    }
    lines.sort();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{group}.rs")), lines.concat())?)
}

/// A case asks for parameters with a line such as `// parameters: SIZE NAME`, and for a guest with `// guest: p2 old.js`.
fn options_of(path: &str) -> Result<Options, Box<dyn Error>> {
    let source = fs::read_to_string(path)?;
    let names = source
        .lines()
        .filter_map(|line| line.strip_prefix("// parameters: "))
        .flat_map(str::split_whitespace);
    let mut options = names.fold(Options::default().verify(), Options::parameter);
    for (slot, name) in source.lines().filter_map(|line| line.strip_prefix("// guest: ")?.split_once(' ')) {
        options = options.guest(slot, name, &fs::read(Path::new(path).with_file_name(name))?);
    }
    Ok(options)
}
