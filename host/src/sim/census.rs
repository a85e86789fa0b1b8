//! What is counted while matches are played. Its size has a bound, however many they are.

use rulec_runtime::private::wording::first_characters;
use rulec_runtime::{Outcome, Seat};
use serde::{Deserialize, Serialize};

use super::statistics::capped::Capped;
use super::statistics::estimate::Sample;
use super::statistics::spread::Spread;
use super::statistics::variety::Variety;
use super::statistics::{Merge, decimal};
use super::values::{Leaf, Scalar};

pub const MAX_KEYS: usize = 256;
pub const MAX_GROUPS: usize = 2000;
/// A longer text is cut to this many characters before it is counted.
const MAX_TEXT_CHARACTERS: usize = 200;

pub type ByName<Value> = Capped<String, Value, MAX_KEYS>;

#[derive(Default, Serialize, Deserialize)]
pub struct Census {
    pub seeds: u64,
    /// The results of each pair of players in the roster.
    pub pairs: Vec<SeatResults>,
    /// The results of each player against itself, if the plan has mirrors. Those matches are in no other count.
    #[serde(default)]
    pub mirrors: Vec<SeatResults>,
    /// How varied the matches were, for each seating of the plan. It is empty in a file of version 1.
    #[serde(default)]
    pub variety: Vec<Variety>,
    pub ticks: Spread,
    pub effects: ByName<u64>,
    pub collected: ByName<Measure>,
    pub events: ByName<Events>,
    /// In the order in which they first happened.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SeatResult {
    Player1Wins,
    Player2Wins,
    Draw,
    Timeout,
    Error,
}

/// How many seeds ended in each way. The first index is the result of a seed's first match, and the second that of its
/// swapped match. Without `--swap`, only the diagonal is used.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SeatResults(pub [[u64; 5]; 5]);

/// The values that one key has had.
#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Measure {
    pub count: u64,
    pub numbers: Spread,
    pub texts: ByName<u64>,
}

/// The effects of one name.
#[derive(Default, Serialize, Deserialize)]
pub struct Events {
    pub count: u64,
    pub keys: ByName<Measure>,
    /// The events, grouped by the values of the keys of `--by`.
    pub groups: Capped<Vec<Option<Scalar>>, Group, MAX_GROUPS>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Group {
    pub count: u64,
    pub keys: ByName<Measure>,
}

/// The errors of one kind on one line, or the timeouts; and the first match that had it.
#[derive(Serialize, Deserialize)]
pub struct Fault {
    pub kind: String,
    pub line: Option<u32>,
    /// The name of the file and the text of the line, if that is in the `bot` of another file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub elsewhere: Option<(String, String)>,
    pub count: u64,
    pub message: String,
    #[serde(with = "decimal")]
    pub seed: u64,
    /// The indexes of player1 and player2 in the roster.
    pub places: [usize; 2],
}

impl SeatResult {
    const ALL: [SeatResult; 5] = [
        SeatResult::Player1Wins,
        SeatResult::Player2Wins,
        SeatResult::Draw,
        SeatResult::Timeout,
        SeatResult::Error,
    ];

    pub fn of(outcome: Option<&Outcome>) -> SeatResult {
        match outcome {
            Some(Outcome::Win(Seat::Player1)) => SeatResult::Player1Wins,
            Some(Outcome::Win(Seat::Player2)) => SeatResult::Player2Wins,
            Some(Outcome::Draw) => SeatResult::Draw,
            None => SeatResult::Timeout,
            Some(Outcome::Error(_)) => SeatResult::Error,
        }
    }

    /// player1's score in half points: 2 for a win, 1 for a draw and 0 for a loss. `None` if the match did not finish.
    pub fn half_points(self) -> Option<usize> {
        match self {
            SeatResult::Player1Wins => Some(2),
            SeatResult::Draw => Some(1),
            SeatResult::Player2Wins => Some(0),
            SeatResult::Timeout | SeatResult::Error => None,
        }
    }

    fn mirrored(self) -> SeatResult {
        match self {
            SeatResult::Player1Wins => SeatResult::Player2Wins,
            SeatResult::Player2Wins => SeatResult::Player1Wins,
            other => other,
        }
    }
}

impl SeatResults {
    fn cells(&self) -> impl Iterator<Item = ([SeatResult; 2], u64)> {
        let pairs =
            SeatResult::ALL.into_iter().flat_map(|first| SeatResult::ALL.map(|second| [first, second]));
        pairs.zip(self.0.as_flattened().iter().copied())
    }

    /// The same results, relabelled as if the pair's first player had been player1 in both matches.
    pub fn by_side(&self, is_swapped: bool) -> SeatResults {
        let mut endings = SeatResults::default();
        for ([first, second], count) in self.cells() {
            endings.0[first as usize][if is_swapped { second.mirrored() } else { second } as usize] = count;
        }
        endings
    }

    /// The same results with each count capped at 1. If the seed makes no difference, more seeds are no more evidence.
    pub fn once(&self) -> SeatResults {
        SeatResults(self.0.map(|row| row.map(|count| count.min(1))))
    }

    /// How many matches ended as `wanted`. `legs` is the number of matches for each seed: 2 with `--swap`, or else 1.
    pub fn count(&self, wanted: SeatResult, legs: usize) -> u64 {
        let hits =
            |endings: [SeatResult; 2]| endings[..legs].iter().filter(|&&ending| ending == wanted).count();
        self.cells().map(|(endings, count)| hits(endings) as u64 * count).sum()
    }

    /// Makes one observation from each seed, by adding up the `halves` of its two results. A seed is left out if
    /// `halves` gives `None` for either.
    pub fn sample(&self, halves: impl Fn(SeatResult) -> Option<usize>) -> Sample {
        let mut sample = Sample::default();
        for (endings, count) in self.cells() {
            if let [Some(first), Some(second)] = endings.map(&halves) {
                sample.0[first + second] += count;
            }
        }
        sample
    }

    /// The scores of the pair's first player.
    pub fn scores(&self, is_swapped: bool) -> Sample {
        self.by_side(is_swapped).sample(SeatResult::half_points)
    }
}

impl Census {
    /// An empty census for a plan in which each seed has this many pairs, mirrors, and matches in all.
    pub fn new([pairs, mirrors, seatings]: [usize; 3]) -> Census {
        let [pairs, mirrors] = [pairs, mirrors].map(|count| vec![SeatResults::default(); count]);
        Census { pairs, mirrors, variety: vec![Variety::default(); seatings], ..Census::default() }
    }

    /// Whether some match has ended in a win or a draw.
    pub fn has_finished_match(&self) -> bool {
        let has_one = |(endings, count): ([SeatResult; 2], u64)| {
            count > 0 && endings.iter().any(|it| it.half_points().is_some())
        };
        self.pairs.iter().flat_map(SeatResults::cells).any(has_one)
    }

    pub fn add_fault(&mut self, fault: Fault) {
        let is_alike = |known: &Fault| {
            (known.line, &known.kind, &known.elsewhere) == (fault.line, &fault.kind, &fault.elsewhere)
        };
        match self.faults.iter_mut().find(|known| is_alike(known)) {
            Some(known) => known.count += fault.count,
            None => self.faults.push(fault),
        }
    }
}

impl Measure {
    pub fn add_text(&mut self, text: &str, times: u64) {
        self.texts.update(first_characters(text, MAX_TEXT_CHARACTERS), |count| *count += times);
    }
}

impl ByName<Measure> {
    pub fn add(&mut self, leaves: &[Leaf]) {
        for (key, value) in leaves {
            self.update(key.as_str(), |measure| {
                measure.count += 1;
                match value {
                    Scalar::Text(text) => measure.add_text(text, 1),
                    _ => value.number().into_iter().for_each(|number| measure.numbers.add(number)),
                }
            });
        }
    }
}

impl Merge for Census {
    fn merge(&mut self, later: Census) {
        self.seeds += later.seeds;
        self.pairs.merge(later.pairs);
        self.mirrors.merge(later.mirrors);
        self.variety.merge(later.variety);
        self.ticks.merge(later.ticks);
        self.effects.merge(later.effects);
        self.collected.merge(later.collected);
        self.events.merge(later.events);
        later.faults.into_iter().for_each(|fault| self.add_fault(fault));
    }
}

impl Merge for SeatResults {
    fn merge(&mut self, later: SeatResults) {
        self.0
            .as_flattened_mut()
            .iter_mut()
            .zip(later.0.as_flattened())
            .for_each(|(own, later)| *own += later);
    }
}

impl Merge for Measure {
    fn merge(&mut self, later: Measure) {
        self.count += later.count;
        self.numbers.merge(later.numbers);
        self.texts.merge(later.texts);
    }
}

impl Merge for Events {
    fn merge(&mut self, later: Events) {
        self.count += later.count;
        self.keys.merge(later.keys);
        self.groups.merge(later.groups);
    }
}

impl Merge for Group {
    fn merge(&mut self, later: Group) {
        self.count += later.count;
        self.keys.merge(later.keys);
    }
}
