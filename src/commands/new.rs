//! `rulec new`: a folder with a game to start from.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::terminal;

/// These settings make the editor offer the game's own API, and none of JavaScript's standard library.
const EDITOR_SETTINGS: &str = r#"{
  "compilerOptions": { "target": "es2020", "noLib": true, "types": [], "strict": false },
  "files": ["game.js", "game.test.js", "game.d.ts"]
}
"#;

pub fn start_game(folder: &Path) -> Result<()> {
    let declarations = rulec_transpiler::type_declarations();
    let files = [
        ("game.js", include_str!("new/game.js")),
        ("game.test.js", include_str!("new/game.test.js")),
        ("view.js", include_str!("new/view.js")),
        ("scene.d.ts", include_str!("../../host/page/scene.d.ts")),
        ("game.d.ts", &declarations),
        ("jsconfig.json", EDITOR_SETTINGS),
    ]
    .map(|(name, content)| (folder.join(name), content));
    for (path, _) in &files {
        ensure!(path.symlink_metadata().is_err(), "{} exists already; name another folder", path.display());
    }
    fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {}", folder.display()))?;
    for (path, content) in &files {
        let written = File::create_new(path).and_then(|mut file| file.write_all(content.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
        terminal::status("Created", path.display());
    }
    terminal::note("in that folder, `rulec dev game.js` lets you play it in a browser while you edit it");
    Ok(())
}
