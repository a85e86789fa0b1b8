//! Times single frames, and snapshots.

use std::collections::BTreeMap;
use std::time::Instant;

use rulec_runtime::{Match, Phase, Snapshot};

use super::batch::{Batch, PLAYINGS, clock_overhead};
use super::measured::{Frames, Moment};
use crate::failure::Result;

/// A match that seems to have the slowest frame so far is played up to this many times, to confirm that.
const MOST_PLAYINGS: usize = 6;
const FRAMES_BETWEEN_SNAPSHOTS: u64 = 64;
/// The histogram drops this many low bits of a time's `f32`. The remaining bits keep the time to within 1%.
const DROPPED_BITS: u32 = 16;

/// Gives `None` if no frame was played.
pub fn measure(batch: &Batch) -> Result<Option<Frames>> {
    let (batch, overhead) = (batch.watched(), clock_overhead());
    let (mut memory, mut snapshot) = (None, None);
    let (mut frames, mut snapshots) = (Histogram::default(), Histogram::default());
    let mut worst: Option<(f64, Moment)> = None;
    for seed in batch.seeds() {
        let mut times: Vec<(u64, f64)> = Vec::new();
        let record = worst.as_ref().map_or(0.0, |&(longest, _)| longest);
        for playing in 0..MOST_PLAYINGS {
            if playing >= PLAYINGS && times.iter().all(|&(_, seconds)| seconds <= record) {
                break;
            }
            let mut table = batch.seat(seed, &mut memory)?;
            let mut played = 0;
            while table.is_open() {
                let (frame, phase) = (table.play.frame(), table.play.phase());
                let seconds = (table.timed_step().as_secs_f64() - overhead).max(0.0);
                if phase != Phase::Playing {
                    continue;
                }
                match times.get_mut(played) {
                    Some((_, best)) => *best = best.min(seconds),
                    None => times.push((frame, seconds)),
                }
                if playing == 0 && (played as u64).is_multiple_of(FRAMES_BETWEEN_SNAPSHOTS) {
                    snapshots.add((time_snapshot(table.play, &mut snapshot)? - overhead).max(0.0));
                }
                played += 1;
            }
        }
        for (frame, seconds) in times {
            frames.add(seconds);
            if worst.as_ref().is_none_or(|&(longest, _)| seconds > longest) {
                worst = Some((seconds, Moment::new(seed, frame)));
            }
        }
    }
    Ok(worst.map(|(worst, worst_at)| Frames {
        median: frames.percentile(50),
        p99: frames.percentile(99),
        worst,
        worst_at,
        snapshot: snapshots.percentile(50),
    }))
}

/// Times one save and one restore together.
fn time_snapshot(play: &mut Match, snapshot: &mut Option<Snapshot>) -> Result<f64> {
    let snapshot = snapshot.get_or_insert_with(|| play.save());
    let began = Instant::now();
    play.save_into(snapshot);
    play.restore(snapshot)?;
    Ok(began.elapsed().as_secs_f64())
}

#[derive(Default)]
struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    fn add(&mut self, seconds: f64) {
        *self.0.entry((seconds as f32).to_bits() >> DROPPED_BITS).or_default() += 1;
    }

    /// The least time that this share of the times do not exceed.
    fn percentile(&self, percent: u64) -> f64 {
        let (wanted, mut seen) = ((self.0.values().sum::<u64>() * percent).div_ceil(100), 0);
        let reaching = self.0.iter().find(|&(_, count)| {
            seen += count;
            seen >= wanted
        });
        reaching.map_or(0.0, |(bits, _)| f32::from_bits(bits << DROPPED_BITS).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_at_most_one_percent_low() {
        let mut histogram = Histogram::default();
        (1..=1000).rev().for_each(|microseconds| histogram.add(f64::from(microseconds) * 1e-6));
        for (percent, exact) in [(50, 500e-6), (99, 990e-6), (100, 1000e-6)] {
            assert!((0.99 * exact..=exact).contains(&histogram.percentile(percent)), "{percent}");
        }
    }
}
