//! The `synctest` command: does a match that is rewound at every frame stay equal to one that never is?

use std::collections::VecDeque;
use std::io::Write;
use std::num::{NonZeroU64, NonZeroUsize};

use clap::Args;
use rulec_runtime::{Difference, Game, Input, Match, Outcome, Player, Settings, Snapshot};

use crate::arguments::{DealFlags, LimitFlags, start, unusual_flags};
use crate::caller::Caller;
use crate::failure::{Result, Status, tell};
use crate::locale::say;
use crate::monkey::Monkey;
use crate::players;
use crate::text::{counted, excerpt};

/// The pairs of players that the matches take in turn, where the flags leave a seat open.
const SEATINGS: [[Player; 2]; 4] = [
    [Player::Person, Player::Cpu(0)],
    [Player::Cpu(0), Player::Cpu(0)],
    [Player::Person, Player::Person],
    [Player::Cpu(0), Player::Person],
];
/// CPUs play the same way after every rewind, so the rewound match would never hold a wrong state. Therefore, once in
/// this many frames, it is first restarted as a different match altogether.
const FRAMES_BETWEEN_STRANGERS: u64 = 16;

#[derive(Args)]
pub struct SynctestFlags {
    /// How many matches to play, each with the next seed
    #[arg(long, value_name = "N", default_value = "4")]
    pub matches: NonZeroU64,
    /// How many frames to rewind at every frame
    #[arg(long, value_name = "K", default_value = "8")]
    pub distance: NonZeroUsize,
    /// The first match's seed
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    pub seed: u64,
    /// Who is player1: cpu:INDEX, cpu:NAME, or human for random input [default: human and cpu:0 in turn]
    #[arg(long, value_name = "SEAT")]
    pub p1: Option<String>,
    /// Who is player2
    #[arg(long, value_name = "SEAT")]
    pub p2: Option<String>,
    /// Leave a match after this many frames
    #[arg(long, value_name = "N", default_value_t = 3600, allow_negative_numbers = true)]
    pub max_frames: u64,
    /// Make a result outside ±(2^53 - 1) an error, instead of letting it drift
    #[arg(long)]
    pub strict_integers: bool,
    #[command(flatten)]
    pub deals: DealFlags,
    #[command(flatten)]
    pub limits: LimitFlags,
}

pub fn synctest(
    game: &'static Game,
    flags: &SynctestFlags,
    caller: &Caller,
    out: &mut dyn Write,
    err: &mut dyn Write,
) -> Result<Status> {
    let (mut frames, mut errors) = (0, 0);
    for number in 0..flags.matches.get() {
        let settings = settings_of(number, game, flags)?;
        let mut test = Test::new(game, &settings, flags.distance.get())?;
        if let Some(mismatch) = test.run(flags.max_frames)? {
            tell(err, explain(&mismatch, &settings, flags, caller));
            return Ok(Status::Failed);
        }
        frames += test.straight.frame();
        errors += u64::from(matches!(test.straight.outcome(), Some(Outcome::Error(_))));
    }
    let (matches, distance) =
        (counted(flags.matches.get(), "match"), counted(flags.distance.get() as u64, "frame"));
    say(
        out,
        format_args!(
            "In sync: {matches} and {}, rewinding {distance} at every frame",
            counted(frames, "frame")
        ),
    )?;
    if errors > 0 {
        say(
            out,
            format_args!(
                "{} stopped with an error of the game's, the same each time",
                counted(errors, "match")
            ),
        )?;
    }
    Ok(Status::Done)
}

fn settings_of(number: u64, game: &Game, flags: &SynctestFlags) -> Result<Settings> {
    let has_no_cpu = game.meta().opponents.as_ref().is_some_and(Vec::is_empty);
    let mut seating = if has_no_cpu { [Player::Person; 2] } else { SEATINGS[(number % 4) as usize] };
    for (player, (flag, text)) in seating.iter_mut().zip([("--p1", &flags.p1), ("--p2", &flags.p2)]) {
        if let Some(text) = text {
            *player = players::Entrant::parse(flag, text, game)?.player();
        }
    }
    let mut settings = Settings::new(flags.seed.wrapping_add(number), seating);
    settings.strict_integers = flags.strict_integers;
    settings.effects = false;
    settings.deal_delay = flags.deals.deal_delay;
    settings.limits = flags.limits.limits();
    Ok(settings)
}

fn explain(
    Mismatch { frame, stage, difference }: &Mismatch,
    settings: &Settings,
    flags: &SynctestFlags,
    caller: &Caller,
) -> String {
    let [first, second] = settings.players.map(players::spell);
    let (seed, distance, frames) = (settings.seed, flags.distance, flags.max_frames);
    let own = format!(
        "--matches 1 --seed {seed} --p1 {first} --p2 {second} --distance {distance} --max-frames {frames}"
    );
    let words: Vec<_> = own.split(' ').map(String::from).chain(unusual_flags(settings)).collect();
    format!(
        "error: out of sync at frame {frame}, {stage}: {} is {}, but {} in a match that was never rewound\n\
         To repeat it: {}",
        excerpt(&difference.path),
        excerpt(&difference.own),
        excerpt(&difference.other),
        caller.command_line("synctest", &words),
    )
}

struct Mismatch {
    frame: u64,
    stage: &'static str,
    difference: Difference,
}

struct Test {
    distance: usize,
    /// Never rewound, and at the newest frame.
    straight: Match,
    /// Never rewound, and at the oldest frame of `window`.
    lagging: Match,
    rewound: Match,
    /// The latest frames: the rewound match before each, and the true inputs.
    window: VecDeque<(Snapshot, [Input; 2])>,
    people: [Monkey; 2],
    wrong_guesses: [Monkey; 2],
    stranger: Settings,
}

impl Test {
    fn new(game: &'static Game, settings: &Settings, distance: usize) -> Result<Test> {
        let monkey = |number| Monkey::new(settings.seed.wrapping_mul(4).wrapping_add(number), game.meta());
        let mut stranger = settings.clone();
        stranger.seed = !settings.seed;
        stranger.players.reverse();
        Ok(Test {
            distance,
            straight: start(game, settings)?,
            lagging: start(game, settings)?,
            rewound: start(game, settings)?,
            window: VecDeque::new(),
            people: [0, 1].map(monkey),
            wrong_guesses: [2, 3].map(monkey),
            stranger,
        })
    }

    fn run(&mut self, max_frames: u64) -> Result<Option<Mismatch>> {
        while self.straight.outcome().is_none() && self.straight.frame() < max_frames {
            let frame = self.straight.frame();
            let inputs = self.people.each_mut().map(Monkey::act);
            step(&mut self.straight, &inputs)?;
            if self.window.len() == self.distance
                && let Some((_, oldest)) = self.window.pop_front()
            {
                step(&mut self.lagging, &oldest)?;
            }
            self.window.push_back((self.rewound.save(), inputs));

            self.go_astray(frame)?;
            self.rewound.restore(&self.window[0].0)?;
            if let Some(difference) = self.rewound.difference(&self.lagging) {
                return Ok(Some(Mismatch {
                    frame: self.lagging.frame(),
                    stage: "just restored",
                    difference,
                }));
            }
            // Each snapshot is saved again, as in real rollback play. That lets a small fault add up until it shows.
            for (snapshot, inputs) in &mut self.window {
                self.rewound.save_into(snapshot);
                step(&mut self.rewound, inputs)?;
            }
            if let Some(difference) = self.rewound.difference(&self.straight) {
                return Ok(Some(Mismatch { frame, stage: "played again", difference }));
            }
        }
        Ok(None)
    }

    /// Plays the rewound match on with wrong inputs, so that the rewind has a wrong state to undo.
    fn go_astray(&mut self, frame: u64) -> Result<()> {
        if frame % FRAMES_BETWEEN_STRANGERS == FRAMES_BETWEEN_STRANGERS - 1 {
            self.rewound.restart(&self.stranger)?;
        } else {
            self.rewound.restore(&self.window[0].0)?;
        }
        for _ in 0..self.window.len() {
            step(&mut self.rewound, &self.wrong_guesses.each_mut().map(Monkey::act))?;
        }
        Ok(())
    }
}

fn step(play: &mut Match, inputs: &[Input; 2]) -> Result<()> {
    match play.step(inputs.each_ref()) {
        // A game's error is an outcome like any other, to be compared.
        Ok(()) | Err(rulec_runtime::Error::Game(_)) => Ok(()),
        Err(other) => Err(other.into()),
    }
}
