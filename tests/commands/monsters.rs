//! Deep, shared and huge values, through everything that walks a match's heap.

use rulec_runtime::{Match, Player, Settings};

use crate::*;

rulec_runtime::include_game!(commands_monsters);

fn monsters(command: &str) -> Ran {
    Scratch::new().execute_with(&commands_monsters::GAME, command)
}

#[test]
fn depth_and_doubling_survive_the_collector_the_checksum_and_a_snapshot() {
    for (opponent, depth) in [(0, 100_001), (1, 61)] {
        let mut settings = Settings::new(1, [Player::Cpu(opponent); 2]);
        // The game's second 24 MB fit only if the first have been collected.
        settings.limits.memory = 40 << 20;
        let mut play = Match::new(&commands_monsters::GAME, &settings).unwrap();
        assert!(play.play_until(2).is_none());
        let (checksum, snapshot) = (play.checksum(), play.save());
        play.play_until(3);
        play.restore(&snapshot).unwrap();
        assert_eq!(play.checksum(), checksum);
        play.play_until(3);
        assert_eq!(play.state().to_string(), format!("[{depth},7]"));
    }
}

#[test]
fn a_trace_truncates_them() {
    for opponent in ["Deep", "Doubling"] {
        let ran = monsters(&format!("run --p1 cpu:{opponent} --trace --max-frames 1"));
        assert!(ran.out.starts_with(r#"{"frame":0,"round":1,"state":"$truncated""#), "{}", ran.out);
    }
}

#[test]
fn a_loop_of_searches_meets_the_guard() {
    let error = &monsters("run --p1 cpu:Searching --json --max-bulk-items 4000000").result()["error"];
    assert_eq!(json!([error["kind"], error["line"]]), json!(["budget", 14]));
}
