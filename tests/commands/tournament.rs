//! `tournament`.

use crate::*;

#[test]
fn each_meeting_is_a_swapped_run_and_the_ratings_explain_them() {
    let figures = figures_of_dice("tournament --matches 400");
    assert_eq!(figures["matches"], 3 * 2 * 400);
    for (meeting, (row, column)) in [(0, 1), (0, 2), (1, 2)].into_iter().enumerate() {
        let alone = figures_of_dice(&format!("sim --matches 400 --swap --p1 cpu:{row} --p2 cpu:{column}"));
        assert_eq!(figures["meetings"][meeting]["sides"], alone["sides"]);
        let score = alone["score"]["value"].as_f64().unwrap();
        assert_close(&figures["matrix"][row][column], score);
        assert_close(&figures["matrix"][column][row], 1.0 - score);
    }
    let fitted = [0, 1, 2].map(|place| figures["ratings"][place]["fitted"]["value"].as_f64().unwrap());
    assert_close(&fitted.iter().sum::<f64>().into(), 1200.0 + 1500.0 + 1800.0);
    assert_eq!(figures["ratings"][2]["declared"], 1800);
    // At the likeliest ratings, everyone is expected to score what they did.
    for row in 0..3 {
        let surprise = |column: usize| {
            let expected = 1.0 / (1.0 + 10f64.powf((fitted[column] - fitted[row]) / 400.0));
            figures["matrix"][row][column].as_f64().map_or(0.0, |score| score - expected)
        };
        assert!((0..3).map(surprise).sum::<f64>().abs() < 0.001, "{fitted:?}");
    }
}

#[test]
fn nobody_is_rated_without_a_finished_match() {
    let figures = figures_of_dice("tournament --matches 3 --max-frames 1");
    assert!(figures["timeouts"] == 18 && figures["ratings"][0]["fitted"].is_null());
}

#[test]
fn it_needs_opponents() {
    let ran = Scratch::new().execute_with(&parameters::commands_filling::GAME, "tournament");
    ran.assert_ends(2, "two or more meta.opponents");
}
