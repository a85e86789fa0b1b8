//! `--csv` and `--report`, and the care that is taken of files.

use std::collections::HashMap;

use crate::*;

/// The reader refuses rows of unequal length.
fn rows(text: &str) -> Vec<HashMap<String, String>> {
    assert!(text.starts_with("\u{feff}seed,") && text.ends_with("\r\n"));
    csv::Reader::from_reader(text.as_bytes()).deserialize().map(Result::unwrap).collect()
}

#[test]
fn a_row_for_each_match_comes_in_the_order_of_the_seeds() {
    let scratch = Scratch::new();
    let flags = "--p1 cpu:1 --p2 cpu:2 --set FRAGILE=true";
    let command = format!("sim --matches 300 {flags} --collect score --collect motto");
    scratch.dice(&format!("{command} --threads 4 --csv @rows.csv")).assert_ends(0, "");
    let printed = scratch.dice(&format!("{command} --threads 1 --csv"));
    printed.assert_ends(0, "300 matches");
    assert_eq!(scratch.read("rows.csv"), printed.out);
    let rows = rows(&printed.out);
    assert_eq!(rows.len(), 300);
    for ((seed, row), result) in (1..).zip(rows).zip(runs_of_dice(60, flags)) {
        let text = |value: &Value| {
            value.as_str().map_or_else(|| value.to_string().replace("null", ""), String::from)
        };
        let expected = [
            &json!(seed),
            &result["winner"],
            &result["ticks"],
            &result["error"]["line"],
            &result["state"]["score"]["player2"],
        ];
        assert_eq!(
            ["seed", "winner", "ticks", "line", "score.player2"].map(|column| row[column].clone()),
            expected.map(text)
        );
        assert_eq!([&row["player1"], &row["player2"]], ["鍛冶屋", "'@SUM(A1)"]);
        assert!(row["outcome"] == "error" || row["motto"] == "'=HYPERLINK(\"x\"),\n賽");
    }
}

#[test]
fn a_row_for_each_event_has_a_column_for_every_key() {
    let scratch = Scratch::new();
    let figures =
        scratch.dice("sim --matches 20 --sweep SIDES=2,6 --events roll --csv @rows.csv --json").figures();
    let rows = rows(&scratch.read("rows.csv"));
    assert_eq!(figures["ticks"], rows.len() / 2);
    for row in &rows {
        // The key `cheer` first appears at the second point, and the key `round` has the name of a column.
        assert_eq!(row["cheer"].is_empty(), row["die"] != "6");
        assert_eq!([&row["round"], &row["data.round"]], ["1", &format!("-{}", row["die"])]);
        assert_eq!(row["frame"].parse::<u32>().unwrap() + 1, row["turn"].parse::<u32>().unwrap());
    }
    assert_eq!([&rows[0]["SIDES"], &rows[rows.len() - 1]["SIDES"]], ["2", "6"]);
}

#[test]
fn a_report_has_plots_and_a_games_text_stays_text() {
    let scratch = Scratch::new();
    let motto = "<img/src=x/onerror=alert(1)>";
    for (command, plots) in [
        (format!("sim --set MOTTO={motto} --set FRAGILE=true --collect state --events roll --by cheer"), 8),
        (
            format!(
                "sim --sprt --p2 cpu:1 --sweep MOTTO={motto},b --sweep SIDES=5,6 --events roll --by turn"
            ),
            5,
        ),
        ("sim --sweep SIDES=1..9 --collect score".into(), 5),
        ("tournament".into(), 4),
        ("sim --matches 1 --set HEAD_START=9007199254740000 --collect score".into(), 4),
        ("sim --matches 0".into(), 0),
    ] {
        scratch.dice(&format!("{command} --report @report.html")).assert_ends(0, "");
        let page = scratch.read("report.html");
        assert!(page.matches("<svg").count() >= plots, "{command}");
        assert_eq!(page.matches("<svg").count(), page.matches("</svg>").count());
        assert!(page.contains("&#60;script&#62;") && !page.contains("NaN"), "{command}");
        assert!(
            ["<script", "<img", "<link", "url("].iter().all(|markup| !page.contains(markup)),
            "{command}"
        );
    }
}

#[test]
fn a_file_is_checked_before_the_run_and_nothing_else_is_overwritten() {
    let scratch = Scratch::new();
    scratch.write("game.js", "const meta = {};");
    let endless = format!("sim --matches {}", u64::MAX);
    for flag in ["--csv", "--out", "--report"] {
        scratch.dice(&format!("{endless} {flag} @game.js")).assert_ends(2, "it exists and is not");
        scratch.dice(&format!("{endless} {flag} @absent/file")).assert_ends(2, "cannot write");
        scratch.dice(&format!("{endless} {flag} @")).assert_ends(2, "it is a folder");
        for _ in 0..2 {
            scratch.dice(&format!("sim {flag} @file{flag}")).assert_ends(0, "");
        }
    }
    scratch.dice(&format!("{endless} --csv @both --out @both")).assert_ends(2, "two flags name it");
    scratch.dice(&format!("{endless} --json --csv")).assert_ends(2, "both go to stdout");
    assert_eq!(scratch.read("game.js"), "const meta = {};");
    assert_eq!(std::fs::read_dir(scratch.0.path()).unwrap().count(), 4, "no temporary file is left");
}

#[test]
fn rows_stop_quietly_at_a_closed_pipe() {
    let ended = Scratch::new()
        .execute_into_failing_output("sim --matches 3000 --max-frames 1 --csv", io::ErrorKind::BrokenPipe);
    assert_eq!(ended.0, 0, "{}", ended.1);
}
