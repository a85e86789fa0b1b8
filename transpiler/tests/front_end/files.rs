//! Files as people save them, and text that must not reach the terminal.

use crate::{assert_one_fault, checked, game, refusal};

const FAULTY: &str = "const TEXT = `a\nb`;\n\nconst 半分 = TEXT.length / 2;";

#[test]
fn a_bom_and_line_endings_change_nothing() {
    let clean = refusal(game(FAULTY));
    assert!(clean.contains("game.js:4:24"), "{clean}");
    let valid = game("const OK = `a\nb` === 'a\\nb' || null.x;");
    for (bom, ending) in [("\u{feff}", "\n"), ("", "\r\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
        assert_eq!(refusal(bom.to_string() + &game(FAULTY).replace('\n', ending)), clean);
        checked(bom.to_string() + &valid.replace('\n', ending)).unwrap();
    }
}

#[test]
fn the_unicode_separators_end_lines_as_in_javascript() {
    assert_one_fault(game("const A = '\u{2028}'; // \u{2029}const B = 1.5;"), "game.js:3:11");
}

#[test]
fn an_error_is_on_the_line_where_its_expression_starts() {
    assert_one_fault(game("const A = (\nnull\n).x;"), "game.js:1:");
    assert_one_fault(game("const A = (\nnull.x\n);"), "game.js:2:");
    assert_one_fault(game("const A = (\n1\n) % 0;"), "game.js:1:");
    assert_one_fault(game("const A = 1 + /*\n*/\n[]\n.x\n.y;"), "game.js:3:");
}

#[test]
fn a_file_that_is_not_utf8_gets_its_line() {
    let units = || "const A = 1;".encode_utf16();
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    let files: [&[u8]; 10] = [
        &[&[0xFF, 0xFE][..], &little].concat(),
        &little,
        &big,
        b"\xFF\xFE\0\0c\0\0\0",
        b"const A = 1;\r\n// \x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd",
        b"// \xa4\xb3\xa4\xf3\xa4\xcb\xa4\xc1\xa4\xcf",
        b"// caf\xe9 au lait",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"",
        b"\xEF\xBB\xBF \r\n",
    ];
    insta::assert_snapshot!(files.map(refusal).join("\n\n"));
}

#[test]
fn an_invisible_character_is_pointed_at() {
    assert_one_fault(game("const A =\u{200b} 1;"), "invisible character");
    assert_one_fault(game("const A =\u{85} 1;"), "invisible character");
}

#[test]
fn the_text_of_a_game_never_commands_the_terminal() {
    let text = "\u{1b}[2J\u{9b}31m\u{7}\u{202e}";
    let code = format!(
        "const meta = {{ '{text}': 1, devices: '{text}' }};\nfunction f() {{ return '{text}' / 2; }}\n"
    );
    let error = format!("const A = null['{text}'];");
    for code in [code, error, text.to_string()] {
        let diagnostics =
            rulec_transpiler::check(text, game(&code).as_bytes(), &Default::default()).unwrap_err();
        let message = diagnostics.to_string();
        assert!(!message.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{message:?}");
        let coloured = diagnostics.translated(true, &str::to_owned);
        assert!(coloured.contains('\u{1b}') && !coloured.contains("\u{1b}[2J"));
    }
}

#[test]
fn a_huge_line_is_cut_and_keeps_its_column() {
    let items = "1, ".repeat(10_000);
    insta::assert_snapshot!(refusal(game(&format!("const TABLE = [{items}0.5, {items}];"))));
    assert!(refusal(game(&format!("const A = {};", "x".repeat(100_000)))).len() < 2_000);
}
