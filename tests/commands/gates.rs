//! `--require`.

use crate::*;

#[test]
fn a_condition_that_fails_gives_status_1_after_the_results() {
    dice("sim --set FRAGILE=true").assert_ends(0, "");
    let ran = dice("sim --set FRAGILE=true --require errors==0 --require matches==100");
    ran.assert_ends(1, "--require errors==0 fails: errors is ");
    assert!(ran.out.contains("Outcomes") && !ran.err.contains("matches=="));
    dice("sim --require errors==0 --require firstSeat.score.low>50% --require lengths.p95<20 --require interrupted==false").assert_ends(0, "");
    dice("sim --collect score --require collected.score.player1>99")
        .assert_ends(1, "collected.score.player1 is ");
    dice("sim --sprt --p1 cpu:2 --require sprt.verdict==p1").assert_ends(0, "");
    dice("tournament --require ratings[2].fitted<1000").assert_ends(1, "fails");
    dice("bench --seconds 0 --require version==2").assert_ends(1, "version is 1");
}

#[test]
fn it_holds_at_every_point_of_a_sweep() {
    dice("sim --sweep FRAGILE=false,true --require errors==0").assert_ends(1, "fails with FRAGILE=true");
}

#[test]
fn a_figure_without_a_value_fails_but_a_clean_sweep_has_an_elo() {
    dice("sim --max-frames 1 --require firstSeat.score>0").assert_ends(1, "has no value");
    dice("sim --set HEAD_START=99 --require firstSeat.elo>500").assert_ends(0, "");
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let (status, err) =
        Scratch::new().execute_into_failing_output("sim --require matches==1", io::ErrorKind::BrokenPipe);
    assert!(status == 1, "{err}");
}

#[test]
fn a_wrong_condition_is_refused() {
    dice("sim --require errors").assert_ends(2, "expected a figure");
    dice("sim --require eror==0").assert_ends(2, "there is no figure `eror`; there are ");
    dice("sim --require wins>0").assert_ends(2, "there are player1, player2");
    dice("sim --require errors==none").assert_ends(2, "is a number");
}
