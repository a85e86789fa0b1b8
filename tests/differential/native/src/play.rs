//! Plays games through the public API, and reports what `oracle.mjs` reports.

use std::collections::BTreeMap;

use rulec_runtime::{
    Effect, EntryPoint, Error, Game, GameError, Input, Json, Match, Outcome, Player, Seat, Settings,
};
use serde::{Deserialize, Serialize};

/// One play of one game.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Job {
    /// The game's number in its batch.
    pub game: usize,
    /// The constants to set, with their values.
    pub parameters: BTreeMap<String, String>,
    seed: u64,
    /// `None` for a person.
    cpu: [Option<u32>; 2],
    frames: u64,
    /// By frame, for each person.
    inputs: Vec<Input>,
    is_strict: bool,
    is_watched: bool,
    rolls_back: bool,
    has_checked_heap: bool,
}

/// How a play went.
#[derive(Serialize, Default)]
pub struct Answer {
    trace: Vec<Frame>,
    outcome: &'static str,
    winner: Option<Seat>,
    error: Option<Fault>,
    frames: u64,
    ticks: u64,
    state: Option<Json>,
    spent: BTreeMap<String, u64>,
    checksum: String,
    /// The calls of `console.log`, each with its line.
    console: Vec<(u32, String)>,
}

#[derive(Serialize)]
struct Frame {
    frame: u64,
    round: u64,
    state: Json,
    entities: Vec<Json>,
    effects: Vec<Effect>,
    #[serde(skip_serializing_if = "Option::is_none")]
    visual: Option<Json>,
}

#[derive(Serialize)]
struct Fault {
    kind: &'static str,
    line: u32,
}

impl From<&GameError> for Fault {
    fn from(error: &GameError) -> Fault {
        Fault { kind: error.kind.name(), line: error.line }
    }
}

/// The `main` of a batch. Each job names one of `games` by its index.
pub fn play_jobs(games: &[Option<&'static Game>]) {
    crate::answer_jobs(|job: Job| play(games[job.game].expect("a game that compiled"), &job));
}

/// Plays `game` as the job says.
pub fn play(game: &'static Game, job: &Job) -> Answer {
    let values: Vec<_> = job.parameters.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
    let Ok(game) = game.with_parameters(&values) else {
        return Answer { outcome: "refused", ..Answer::default() };
    };
    let mut settings = Settings::new(job.seed, job.cpu.map(|cpu| cpu.map_or(Player::Person, Player::Cpu)));
    settings.strict_integers = job.is_strict;
    settings.checked_heap = job.has_checked_heap;
    settings.console = job.is_watched;
    (settings.visual_state, settings.effects) = (job.is_watched, job.is_watched);
    let mut play = match Match::new(game, &settings) {
        Ok(play) => play,
        Err(Error::Game(error)) => {
            return Answer { outcome: "unstarted", error: Some((&error).into()), ..Answer::default() };
        }
        Err(error) => panic!("{error}"),
    };
    let mut twin = job.rolls_back.then(|| Match::new(game, &settings).expect("a second match"));
    let (mut trace, mut effects) = (Vec::new(), play.effects().to_vec());
    if !job.is_watched && job.inputs.is_empty() && !job.rolls_back {
        play.play_until(job.frames);
    }
    while play.outcome().is_none() && play.frame() < job.frames {
        let (frame, tick) = (play.frame(), play.tick());
        let inputs = [job.inputs.get(frame as usize).unwrap_or(game.idle_input()); 2];
        if let Some(twin) = &mut twin {
            step_after_rollback(twin, &play, inputs);
        }
        let has_failed = play.step(inputs).is_err();
        effects.extend_from_slice(play.effects());
        if job.is_watched && !has_failed && play.tick() > tick {
            trace.push(Frame {
                frame,
                round: play.round(),
                state: play.state(),
                entities: play.entities().collect(),
                effects: std::mem::take(&mut effects),
                visual: game.has_visual_state().then(|| play.view()),
            });
        }
        if let Some(twin) = &twin {
            assert_eq!(play.outcome(), twin.outcome(), "a restored match ended otherwise");
            if !has_failed {
                assert_eq!(play.difference(twin), None, "a restored match went another way");
                assert_eq!(play.checksum(), twin.checksum(), "a restored match has another checksum");
                play.restore(&twin.save()).expect("the same game");
            }
        }
    }
    conclude(&mut play, trace)
}

/// Plays the next frame of `original` in `twin`, after a wrong guess of the input has been taken back.
fn step_after_rollback(twin: &mut Match, original: &Match, inputs: [&Input; 2]) {
    let snapshot = original.save();
    for inputs in [[Input::IDLE; 2], inputs] {
        twin.restore(&snapshot).expect("the same game");
        // An error stays in the match as its outcome.
        twin.step(inputs).ok();
    }
}

fn conclude(play: &mut Match, trace: Vec<Frame>) -> Answer {
    // Explaining an error reads the interpreter's registers, which must all still be valid.
    play.explanation();
    let console = play.take_console().calls.into_iter().map(|call| (call.line, call.text)).collect();
    let (outcome, winner, error) = match play.outcome() {
        None => ("timeout", None, None),
        Some(Outcome::Draw) => ("draw", None, None),
        Some(Outcome::Win(seat)) => ("win", Some(*seat), None),
        Some(Outcome::Error(error)) => ("error", None, Some(error.into())),
    };
    Answer {
        trace,
        outcome,
        winner,
        frames: play.frame(),
        ticks: play.tick(),
        state: error.is_none().then(|| play.state()),
        spent: EntryPoint::ALL.iter().map(|&entry| (entry.to_string(), play.most_spent(entry))).collect(),
        checksum: if error.is_none() { format!("{:016x}", play.checksum()) } else { String::new() },
        console,
        error,
    }
}
