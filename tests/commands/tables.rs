//! `--tables`, `--rank`, the groups of `--by`, and what a report plots of them.

use crate::*;

fn rows(scratch: &Scratch, name: &str) -> Vec<Vec<String>> {
    let text = scratch.read(name);
    text.strip_prefix('\u{feff}')
        .unwrap()
        .lines()
        .map(|line| line.split(',').map(Into::into).collect())
        .collect()
}

#[test]
fn events_are_grouped_by_who_sits_in_the_seat() {
    let figures = figures_of_race("sim --swap --p2 cpu:2 --set BEST=100 --events step --by player");
    let groups = &figures["events"]["step"]["groups"];
    let summary = |group: &Value| {
        json!([
            group["by"][0],
            group["share"],
            group["keys"]["luck"]["median"],
            group["texts"]["mood"]["values"]
        ])
    };
    let count = &groups[0]["count"];
    assert_eq!(summary(&groups[0]), json!(["cpu:0 (Weak)", 0.5, 0, { "calm": count }]));
    assert_eq!(summary(&groups[1]), json!(["cpu:2 (Best)", 0.5, 1, { "glad": count }]));
    let by_seat = figures_of_race("sim --swap --p2 cpu:2 --set BEST=100 --events step --by turn,owner");
    let first = &by_seat["events"]["step"]["groups"][0];
    assert!(first["keys"]["luck"]["mean"] == 0.5 && first["shareWithin"] == 0.5);
    assert!(!race("sim --events step --by player").out.contains("note:"));
}

#[test]
fn each_table_is_a_file_with_exact_numbers() {
    let scratch = Scratch::new();
    let figures = scratch.race("tournament --events step --by turn --tables @out --json").figures();
    let matrix = rows(&scratch, "out/matrix.csv");
    assert_eq!(matrix[0], ["name", "cpu:0", "cpu:1", "cpu:2"]);
    assert_close(&figures["matrix"][0][2], matrix[1][3].parse().unwrap());
    assert_eq!(
        rows(&scratch, "out/ratings.csv")[0],
        ["name", "fitted", "fitted low", "fitted high", "declared", "difference"]
    );
    let groups = rows(&scratch, "out/event-step-groups.csv");
    assert_eq!(groups[0], ["turn", "count", "share", "luck"]);
    assert_close(
        &figures["events"]["step"]["groups"][4]["keys"]["luck"]["mean"],
        groups[5][3].parse().unwrap(),
    );
    assert!(rows(&scratch, "out/event-step-percentiles.csv")[0].contains(&"75%".into()));
    scratch.write("file", "kept");
    scratch.race("sim --tables @file").assert_ends(2, "it is a file");
}

#[test]
fn a_games_text_starts_no_formula_in_a_table() {
    let scratch = Scratch::new();
    scratch.dice("sim --collect motto --events ../roll --tables @out").assert_ends(0, "");
    assert!(scratch.read("out/state-texts.csv").contains("\"'=HYPERLINK"));
}

#[test]
fn a_sweep_is_one_table_that_can_be_ranked() {
    let order = |goal: &str| {
        let figures = figures_of_race(&format!("sim --matches 300 --sweep HEAD_START=-12,0,6 --rank {goal}"));
        [0, 1, 2].map(|place| figures["sweep"][place]["parameters"]["HEAD_START"].as_i64().unwrap())
    };
    assert_eq!(
        [order("fair"), order("firstSeat.score"), order("wins.player1=min")],
        [[0, 6, -12], [6, 0, -12], [-12, 0, 6]]
    );
    assert_eq!(race("sim --swap --p2 cpu:1 --sweep GOAL=50..59").out.lines().count(), 4 + 10);
    let unranked = race("sim --sweep GOAL=10,20 --rank nothing");
    unranked.assert_ends(2, "there is no figure `nothing`");
    assert!(unranked.out.contains("GOAL"));
    race("sim --rank fair").assert_ends(2, "add --sweep");
}

#[test]
fn a_report_plots_faults_and_events_and_marks_what_is_unsure() {
    let scratch = Scratch::new();
    let page = |flags: &str| {
        scratch.race(&format!("sim {flags} --report @page.html")).assert_ends(0, "");
        scratch.read("page.html")
    };
    let grid = page("--sweep STYLE=steady,broken --sweep GOAL=10..30:10 --events step");
    assert!(
        grid.contains("Timeouts and errors, %, by GOAL")
            && grid.contains("Event step: mean of luck, by GOAL")
    );
    let groups = page("--events step --by turn,mood");
    assert!(groups.contains("Event step: count per match, by turn") && groups.contains("unsure"));
    assert!(page("--sweep GOAL=10..19 --sweep SIDES=2..9").contains("(2 of 2)"));
    let one_sided = page("--set HEAD_START=50 --collect unused");
    assert!(
        !one_sided.contains("Outcomes, %") && !one_sided.contains('∞') && one_sided.contains("<h1>race: ")
    );
}
