//! The order in which candidates are tried. It knows nothing of matches.

use std::collections::BTreeSet;

use super::space::{Choice, Space};

/// A space with no more combinations than this has all of them tried.
const MAX_EXHAUSTIVE: u64 = 64;
const GENERATION: usize = 32;
/// The next generation is drawn near so many of the best.
const ELITE: usize = 8;
const MAX_GENERATIONS: usize = 24;

pub trait Judge {
    type Stop;

    /// Tries the candidates on fresh seeds, and gives them back the best first. A candidate that was in the
    /// previous round keeps its results from there. Those that cannot be played are left out.
    fn round(&mut self, candidates: Vec<Choice>) -> Result<Vec<Choice>, Self::Stop>;
}

fn generations(space: &Space) -> usize {
    if space.size() <= MAX_EXHAUSTIVE { 0 } else { (4 + 2 * space.axes.len()).min(MAX_GENERATIONS) }
}

/// How many rounds a search takes at most.
pub fn rounds(space: &Space) -> usize {
    let finalists = if generations(space) == 0 { space.size() as usize } else { GENERATION };
    generations(space) + finalists.next_power_of_two().ilog2().max(1) as usize
}

/// Narrows a large space by generations. Then the finalists are halved, round by round, until one is left, so that
/// most matches go to the closest decisions (sequential halving: Karnin, Koren and Somekh, 2013).
pub fn best<Judging: Judge>(space: &mut Space, judge: &mut Judging) -> Result<Choice, Judging::Stop> {
    let generations = generations(space);
    let mut candidates = if generations == 0 { space.all() } else { space.spread_out(GENERATION) };
    for generation in 1..=generations {
        let mut elite = judge.round(distinct(candidates))?;
        elite.truncate(ELITE);
        // The very best candidates play again, so that one that was merely lucky is exposed and a good one is not lost.
        candidates = elite.iter().take(ELITE / 2).cloned().collect();
        while candidates.len() < GENERATION {
            candidates.push(space.near(&elite, generation as f64 / generations as f64));
        }
    }
    loop {
        candidates = judge.round(distinct(candidates))?;
        candidates.truncate(candidates.len().div_ceil(2));
        if candidates.len() == 1 {
            return Ok(candidates.remove(0));
        }
    }
}

fn distinct(mut choices: Vec<Choice>) -> Vec<Choice> {
    let mut seen = BTreeSet::new();
    choices.retain(|choice| seen.insert(choice.clone()));
    choices
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;
    use crate::parameters::parse_sweep;

    /// A narrow slanting valley around 70, 35, 12, with noise that is as high as being 3 places off along it.
    struct Valley(u64);

    impl Judge for Valley {
        type Stop = ();

        fn round(&mut self, mut candidates: Vec<Choice>) -> Result<Vec<Choice>, ()> {
            candidates.sort_by_cached_key(|choice| {
                let [x, y, z] = [0, 1, 2].map(|axis| choice[axis] as i64);
                self.0 += 1;
                4 * (x - 2 * y).pow(2)
                    + (x - 70).pow(2)
                    + (z - 12).pow(2)
                    + (xxh3_64(&self.0.to_le_bytes()) % 10) as i64
            });
            Ok(candidates)
        }
    }

    #[test]
    fn a_noisy_valley_among_a_million_points_is_found() {
        let ranges = ["X=0..100", "Y=0..100", "Z=0..100"].map(|range| parse_sweep(range).unwrap());
        for seed in 0..20 {
            let found = best(&mut Space::new(&ranges, seed), &mut Valley(seed << 32)).unwrap();
            assert!(
                found.iter().zip([70, 35, 12]).all(|(place, best)| place.abs_diff(best) <= 5),
                "{seed}: {found:?}"
            );
        }
    }
}
