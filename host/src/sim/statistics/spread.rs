//! The mean, the deviation and the distribution of integers within ±2^53.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Merge, decimal};

/// A histogram rounds toward zero to so many bits: exact below 2,048, and within 0.1% beyond.
const SIGNIFICANT_BITS: u32 = 11;

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Moments {
    pub count: u64,
    #[serde(with = "decimal")]
    pub sum: i128,
    /// The sum of the squares, modulo 2^128.
    #[serde(with = "decimal")]
    squares: u128,
    /// How often `squares` has wrapped.
    carries: u64,
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct Spread {
    pub moments: Moments,
    pub min: Option<i64>,
    pub max: Option<i64>,
    pub histogram: BTreeMap<i64, u64>,
}

impl Moments {
    /// Adds `number`, `times` times. Its square multiplied by `times` must be below 2^127.
    fn add(&mut self, number: i64, times: u64) {
        let sum = i128::from(number) * i128::from(times);
        self.merge(Moments { count: times, sum, squares: (sum * i128::from(number)) as u128, carries: 0 });
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64)
    }

    /// The sample's standard deviation.
    pub fn deviation(&self) -> Option<f64> {
        if self.count < 2 {
            return None;
        }
        let (count, full_turn) = (self.count as f64, 2f64.powi(128));
        let rough = self.carries as f64 * full_turn + self.squares as f64 - (self.sum as f64).powi(2) / count;
        // Floating point would lose a small spread around a large mean, so integers centre it first.
        let (centre, rest) = (self.sum / i128::from(self.count), self.sum % i128::from(self.count));
        let centred = self.squares.wrapping_sub(centre.wrapping_mul(self.sum.wrapping_add(rest)) as u128);
        let squares =
            if rough < full_turn / 2.0 { centred as f64 - (rest as f64).powi(2) / count } else { rough };
        Some((squares.max(0.0) / (count - 1.0)).sqrt())
    }

    /// The standard error of the mean.
    pub fn error(&self) -> Option<f64> {
        Some(self.deviation()? / (self.count as f64).sqrt())
    }
}

impl Merge for Moments {
    fn merge(&mut self, later: Moments) {
        let (squares, has_wrapped) = self.squares.overflowing_add(later.squares);
        self.count += later.count;
        self.sum += later.sum;
        self.squares = squares;
        self.carries += later.carries + u64::from(has_wrapped);
    }
}

impl Spread {
    pub fn add(&mut self, number: i64) {
        self.moments.add(number, 1);
        self.reach(number);
        *self.histogram.entry(rounded(number)).or_default() += 1;
    }

    pub fn add_small(&mut self, number: u8, times: u64) {
        self.moments.add(number.into(), times);
        self.reach(number.into());
        *self.histogram.entry(number.into()).or_default() += times;
    }

    fn reach(&mut self, number: i64) {
        self.min = Some(self.min.map_or(number, |min| min.min(number)));
        self.max = Some(self.max.map_or(number, |max| max.max(number)));
    }

    /// The least value that `percent` of all do not exceed.
    pub fn percentile(&self, percent: u8) -> Option<i64> {
        let (wanted, mut seen) = (u128::from(self.moments.count) * u128::from(percent), 0);
        let (&value, _) = self.histogram.iter().find(|&(_, &count)| {
            seen += u128::from(count) * 100;
            seen >= wanted
        })?;
        Some(value.max(self.min?).min(self.max?))
    }
}

impl Merge for Spread {
    fn merge(&mut self, later: Spread) {
        self.moments.merge(later.moments);
        [later.min, later.max].into_iter().flatten().for_each(|number| self.reach(number));
        later
            .histogram
            .into_iter()
            .for_each(|(value, count)| *self.histogram.entry(value).or_default() += count);
    }
}

/// The histogram's key for a number.
pub fn rounded(number: i64) -> i64 {
    let unit = 1 << (u64::BITS - number.unsigned_abs().leading_zeros()).saturating_sub(SIGNIFICANT_BITS);
    number / unit * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread_of(numbers: impl IntoIterator<Item = i64>) -> Spread {
        let mut spread = Spread::default();
        numbers.into_iter().for_each(|number| spread.add(number));
        spread
    }

    #[test]
    fn a_small_spread_survives_a_large_mean() {
        for base in [0, -7, (1 << 53) - 10, 10 - (1 << 53)] {
            let deviation =
                spread_of([2, 4, 4, 4, 5, 5, 7, 8].map(|number| base + number)).moments.deviation();
            assert!((deviation.unwrap() - (24.875f64 / 7.0).sqrt()).abs() < 1e-12, "{base}");
        }
    }

    #[test]
    fn squares_may_pass_128_bits() {
        let doubled_30_times = |numbers: [i64; 2]| {
            (0..30).fold(spread_of(numbers).moments, |mut moments, _| {
                moments.merge(moments.clone());
                moments
            })
        };
        let deviation = |numbers| doubled_30_times(numbers).deviation().unwrap();
        assert!((deviation([1 << 53, -1 << 53]) / 2f64.powi(53) - 1.0).abs() < 1e-6);
        assert!((deviation([1 << 53, (1 << 53) - 2]) - 1.0).abs() < 1e-6);
    }

    #[test]
    fn percentiles_are_exact_for_small_numbers_and_close_for_large() {
        assert_eq!(
            [5, 50, 95].map(|percent| spread_of(1..=200).percentile(percent)),
            [10, 100, 190].map(Some)
        );
        let large = spread_of(1..=200_000);
        assert!((99_900..=100_000).contains(&large.percentile(50).unwrap()) && large.histogram.len() < 9000);
    }
}
