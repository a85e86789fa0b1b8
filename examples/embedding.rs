//! Plays `shooter` from Rust: a person who holds one key, against a CPU.
//!
//!     cargo run --example embedding

use rulec_runtime::{Input, KeyState, Match, Player, Settings};

rulec_runtime::include_game!(examples_shooter);

#[derive(serde::Deserialize)]
struct Entity {
    id: String,
    kind: String,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = Settings::new(7, [Player::Person, Player::Cpu(0)]);
    let mut play = Match::new(&examples_shooter::GAME, &settings)?;
    let mut input = Input::default();
    input.keys.push(KeyState::held("ArrowUp"));

    let (start, checksum) = (play.save(), play.checksum());
    while play.outcome().is_none() && play.frame() < 150 {
        play.step([&input, play.game().idle_input()])?;
        for effect in play.effects() {
            println!("frame {}: {}", play.frame(), serde_json::to_string(effect)?);
        }
    }
    for entity in play.entities().take(3) {
        let Entity { id, kind } = entity.parse()?;
        println!("{id} is a {kind}");
    }

    play.restore(&start)?;
    assert_eq!(play.checksum(), checksum);
    Ok(())
}

#[test]
fn it_runs() -> Result<(), Box<dyn std::error::Error>> {
    main()
}
