//! Which of the files beside a game are served, and that a built program holds them.

use std::os::unix::fs::symlink;
use std::process::Command;
use std::{fs, io};

use crate::served::Served;
use crate::{folder_with, rulec, run};

const GAME: &str = r#"const meta = { sounds: {
  a: "boom.mp3", b: { self: "音/hurt.wav" }, c: "absent.mp3", d: "../outside.mp3", e: "match.replay", f: "linked.mp3", g: ".git/a.mp3",
} };
function setup(g) {}
function tick(g) {}
function bot(g) {}
"#;

/// Each file holds its own path, under the folder `duel`.
const FILES: [&str; 14] = [
    "view.js",
    "boom.mp3",
    "音/hurt.wav",
    "unnamed.mp3",
    "assets/ship one.png",
    "assets/deep/cards.js",
    "assets/.env",
    "assets/.git/config",
    "match.replay",
    "game.test.js",
    "server.key",
    ".git/a.mp3",
    "private/notes.txt",
    "../outside.mp3",
];

fn folder_of_game() -> io::Result<tempfile::TempDir> {
    let paths = FILES.map(|name| format!("duel/{name}"));
    let files = paths.iter().map(String::as_str).zip(FILES).chain([("duel/game.js", GAME)]);
    let folder = folder_with(&Vec::from_iter(files));
    for (target, link) in [
        ("server.key", "linked.mp3"),
        ("../server.key", "assets/key.txt"),
        ("../private", "assets/private"),
        (".env", "assets/env.txt"),
        (".", "assets/deep/loop"),
        ("absent", "assets/broken"),
        ("deep/cards.js", "assets/inner.js"),
    ] {
        symlink(target, folder.path().join("duel").join(link))?;
    }
    Ok(folder)
}

fn assert_serves_only_the_view(server: &Served) {
    for (path, content) in [
        ("/view.js", "view.js"),
        ("/sounds/boom.mp3", "boom.mp3"),
        ("/sounds/%E9%9F%B3%2Fhurt.wav", "音/hurt.wav"),
        ("/assets/ship%20one.png", "assets/ship one.png"),
        ("/assets/deep/cards.js", "assets/deep/cards.js"),
        ("/assets/inner.js", "assets/deep/cards.js"),
    ] {
        assert_eq!(server.get(path).as_deref(), Some(content), "{path}");
    }
    let hidden = [
        "key.txt",
        "private/notes.txt",
        "env.txt",
        "linked.mp3",
        "deep/loop/cards.js",
        "",
        "%2E%2E%2Fserver.key",
    ];
    for name in FILES[3..4].iter().chain(&FILES[6..]).chain(&hidden) {
        for start in ["/", "/assets/", "/assets/../", "/sounds/"]
            .into_iter()
            .filter(|&start| !name.is_empty() || start != "/")
        {
            assert_eq!(server.get(&format!("{start}{name}")), None, "{start}{name}");
        }
    }
    assert!(!server.get("/game.js").unwrap_or_default().contains("function tick"));
    assert!(server.get("/game").unwrap().contains(r#""name":"duel""#));
}

#[test]
fn only_the_view_its_assets_and_the_named_sounds_are_served() -> io::Result<()> {
    let folder = folder_of_game()?;
    for line in ["serve game.js --engine interpreter", "dev game.js"] {
        let server = Served::start(&mut rulec(&folder.path().join("duel"), &Vec::from_iter(line.split(' '))));
        assert_serves_only_the_view(&server);
        let ask = |more: &str| {
            server.request(&format!("GET /view.js HTTP/1.1\r\nHost: {}\r\n{more}", server.address), "")
        };
        let head = ask("").1;
        let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).expect(&head);
        assert!(
            head.contains("text/javascript; charset=utf-8")
                && ask(&format!("If-None-Match: {tag}\r\n")).0 == 304
        );
    }
    Ok(())
}

#[test]
fn a_built_program_holds_the_files_as_they_were_at_its_build() -> io::Result<()> {
    let folder = folder_of_game()?;
    let said = run(folder.path(), "build duel/game.js -o duel.new").expect(0, "").err;
    for name in
        ["absent.mp3", "outside.mp3", "match.replay", "linked.mp3", "key.txt", "assets/private", "broken"]
    {
        assert!(said.contains(&format!("{name}\" is not served")), "{name}\n{said}");
    }
    fs::write(folder.path().join("duel/view.js"), "edited")?;
    run(folder.path(), "build duel/game.js -o edited").expect(0, "");
    fs::remove_dir_all(folder.path().join("duel"))?;
    let serve = |name| Served::start(Command::new(folder.path().join(name)).arg("serve"));
    assert_serves_only_the_view(&serve("duel.new"));
    assert_eq!(serve("edited").get("/view.js").unwrap(), "edited");
    Ok(())
}

#[test]
fn a_view_that_a_browser_could_not_read_or_that_is_too_large_is_refused() -> io::Result<()> {
    let folder = folder_with(&[("game.js", GAME), ("assets/huge", "")]);
    for saved in [&b"// \x95\x5c\x8e\xa6"[..], b"\xff\xfe/\0/\0", b"/\0/\0"] {
        fs::write(folder.path().join("view.js"), saved)?;
        run(folder.path(), "serve game.js").expect(2, "view.js is not UTF-8");
    }
    fs::File::create(folder.path().join("assets/huge"))?.set_len(65 << 20)?;
    run(folder.path(), "build game.js").expect(2, "assets/huge, the view's files take more than 64 MiB");
    Ok(())
}
