//! The combinations of values that `--vary` allows, and how new ones are drawn near the best so far.
//!
//! This is the cross-entropy method: each generation is drawn from a normal distribution with the mean and the
//! covariance of the previous one's best. Some noise is added and slowly taken away, so that a few lucky
//! candidates cannot narrow the search too soon (Szita and Lőrincz, 2006).

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::parameters::{Assignments, Sweep};

/// For each constant, the place of its value.
pub type Choice = Vec<usize>;

/// The added noise has this deviation at first, as a part of each range.
const FIRST_NOISE: f64 = 0.15;
/// It never falls below this many places, so that neighbours are still tried.
const LEAST_NOISE: f64 = 0.4;
/// The chance that a constant which is no number takes any of its values, and not one of the best.
const STRAY_CHANCE: f64 = 0.2;

pub struct Space {
    pub axes: Vec<Axis>,
    seed: u64,
    draws: u64,
}

pub struct Axis {
    pub name: String,
    /// In ascending order, if they are numbers.
    pub values: Vec<String>,
    pub is_numeric: bool,
}

impl Space {
    pub fn new(ranges: &[Sweep], seed: u64) -> Space {
        let axis = |Sweep { name, values }: &Sweep| {
            let (mut values, number) = (values.clone(), |value: &String| value.parse::<i64>().ok());
            let is_numeric = values.iter().all(|value| number(value).is_some());
            if is_numeric {
                values.sort_by_key(number);
            }
            Axis { name: name.clone(), values, is_numeric }
        };
        Space { axes: ranges.iter().map(axis).collect(), seed, draws: 0 }
    }

    /// The number of combinations, capped at `u64::MAX`.
    pub fn size(&self) -> u64 {
        self.axes.iter().fold(1, |size, axis| size.saturating_mul(axis.values.len() as u64))
    }

    pub fn all(&self) -> Vec<Choice> {
        self.axes.iter().fold(vec![Vec::new()], |choices, axis| {
            let longer =
                |choice: Choice| (0..axis.values.len()).map(move |place| [&choice[..], &[place]].concat());
            choices.into_iter().flat_map(longer).collect()
        })
    }

    pub fn assignments(&self, choice: &Choice) -> Assignments {
        self.axes
            .iter()
            .zip(choice)
            .map(|(axis, &place)| (axis.name.clone(), axis.values[place].clone()))
            .collect()
    }

    /// A random number from 0 up to 1. It uses no function of the system's, so that every machine draws the same.
    fn uniform(&mut self) -> f64 {
        self.draws += 1;
        (xxh3_64_with_seed(&self.draws.to_le_bytes(), self.seed) >> 11) as f64 / (1u64 << 53) as f64
    }

    fn below(&mut self, count: usize) -> usize {
        (self.uniform() * count as f64) as usize
    }

    /// Close to a standard normal draw.
    fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.uniform()).sum::<f64>() - 6.0
    }

    /// A Latin hypercube: each range is cut into `count` parts, and each part is used once.
    pub fn spread_out(&mut self, count: usize) -> Vec<Choice> {
        let mut choices = vec![Vec::new(); count];
        for axis in 0..self.axes.len() {
            let mut parts = Vec::from_iter(0..count);
            for choice in &mut choices {
                let part = parts.swap_remove(self.below(parts.len())) as f64 + self.uniform();
                let size = self.axes[axis].values.len();
                choice.push(((part / count as f64 * size as f64) as usize).min(size - 1));
            }
        }
        choices
    }

    /// `progress` goes from 0 to 1 over the search.
    pub fn near(&mut self, best: &[Choice], progress: f64) -> Choice {
        // Each of the best gets a normally distributed weight. The weighted sum of their distances from their mean then
        // has exactly their covariance.
        let weights = Vec::from_iter(best.iter().map(|_| self.normal() / (best.len() as f64).sqrt()));
        let draw = |axis: usize| {
            let (size, places) =
                (self.axes[axis].values.len(), best.iter().map(|choice| choice[axis] as f64));
            if !self.axes[axis].is_numeric {
                return if self.uniform() < STRAY_CHANCE {
                    self.below(size)
                } else {
                    best[self.below(best.len())][axis]
                };
            }
            let mean = places.clone().sum::<f64>() / best.len() as f64;
            let step: f64 = places.zip(&weights).map(|(place, weight)| (place - mean) * weight).sum();
            let noise =
                (FIRST_NOISE * size as f64 * (1.0 - progress).powi(2)).max(LEAST_NOISE) * self.normal();
            (mean + step + noise).round().clamp(0.0, size as f64 - 1.0) as usize
        };
        (0..best[0].len()).map(draw).collect()
    }
}
