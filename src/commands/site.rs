//! `rulec build --web`: a folder that any file host can serve.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, bail, ensure};
use rulec_host::for_rulec::{Files, static_site};
use rulec_web::MODULE_FILE;
use serde_json::{Value, json};

use crate::game_file::GameFile;
use crate::{native, terminal};

/// The file that describes the game to the page. It also lists the site's files, so that the next build knows which
/// files it may replace.
const ABOUT: &str = "game.json";

pub fn build(game: &GameFile, folder: &Path) -> Result<()> {
    let cannot_write = || format!("cannot write the site to {}", folder.display());
    let interpreted = game.interpret()?.game;
    let site = |module| {
        let mut files = game.view_files.0.clone();
        files.insert(MODULE_FILE.into(), module);
        static_site(interpreted, game.path, files)
    };
    // The build may take a minute, so the usual mistakes are found first.
    let earlier = earlier_files(folder, &site(Vec::new()).0).with_context(cannot_write)?;
    let (files, about) = site(native::module(game)?);
    write(folder, &files, about, &earlier).with_context(cannot_write)?;
    terminal::status("Built", folder.display());
    if interpreted.meta().opponents.as_ref().is_some_and(Vec::is_empty) {
        terminal::note("meta.opponents is empty, so the site has nobody to play against");
    }
    Ok(())
}

/// The files of the site that is in the folder already. Fails if writing `files` would overwrite any other.
fn earlier_files(folder: &Path, files: &Files) -> Result<BTreeSet<String>> {
    ensure!(folder.is_dir() || !folder.exists(), "it is not a folder");
    let about: Value = fs::read(folder.join(ABOUT))
        .ok()
        .and_then(|text| serde_json::from_slice(&text).ok())
        .unwrap_or_default();
    let listed = about["files"].as_array().filter(|_| about["isStatic"] == true).into_iter().flatten();
    let is_inside =
        |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let earlier: BTreeSet<String> =
        listed.filter_map(Value::as_str).filter(is_inside).map(String::from).collect();
    let mut paths = files.keys().map(String::as_str).chain([ABOUT]);
    if let Some(path) =
        paths.find(|&path| !earlier.contains(path) && folder.join(path).symlink_metadata().is_ok())
    {
        bail!(
            "it has a {path} that rulec did not write; name a new folder, such as {}",
            folder.join("site").display()
        );
    }
    Ok(earlier)
}

fn write(folder: &Path, files: &Files, mut about: Value, earlier: &BTreeSet<String>) -> Result<()> {
    fs::create_dir_all(folder)?;
    for path in earlier
        .iter()
        .filter(|path| *path != ABOUT)
        .map(|path| folder.join(path))
        .filter(|path| path.is_file())
    {
        fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    // The list of files is written first. An interrupted build then leaves no unlisted file, which the next build would
    // refuse to replace.
    about["files"] = json!(Vec::from_iter(files.keys().map(String::as_str).chain([ABOUT])));
    fs::write(folder.join(ABOUT), about.to_string())?;
    for (path, content) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
