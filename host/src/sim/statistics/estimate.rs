//! Shares and Elo differences, with 95% confidence intervals.

use serde::Serialize;

/// A 95% interval reaches this many standard errors to each side.
pub const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// Independent observations from 0 to 1: how many were 0, 1/4, 1/2, 3/4 and 1.
///
/// The two matches of a swapped seed are one observation, since they share their luck.
#[derive(Debug, Clone, Copy, Default)]
pub struct Sample(pub [u64; 5]);

impl Sample {
    pub const VALUES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

    pub fn size(&self) -> f64 {
        self.0.iter().map(|&count| count as f64).sum()
    }

    pub fn mean_and_variance(&self) -> (f64, f64) {
        mean_and_variance(self.0.map(|count| count as f64))
    }

    /// Wilson's interval, for as many tosses of a coin as would give the same standard error.
    pub fn estimate(&self) -> Option<Estimate> {
        self.pooled_estimate(1)
    }

    /// The estimate for a sum of `samples` samples from the same seeds. Those are not independent, so the interval is
    /// only as narrow as one of them would make it.
    pub fn pooled_estimate(&self, samples: usize) -> Option<Estimate> {
        let (size, (mean, variance)) = (self.size() / samples as f64, self.mean_and_variance());
        let coin = mean * (1.0 - mean);
        // Observations that are all alike do not prove that there is no other.
        let tosses = if variance > 0.0 { size * coin / variance } else { size };
        let pull = Z * Z / tosses;
        let centre = (mean + pull / 2.0) / (1.0 + pull);
        let reach = (pull * coin + pull * pull / 4.0).sqrt() / (1.0 + pull);
        let (low, high) = ((centre - reach).max(0.0).min(mean), (centre + reach).min(1.0).max(mean));
        (size > 0.0).then_some(Estimate { value: mean, low, high })
    }
}

/// The mean and the variance of [`Sample::VALUES`] with these weights.
pub fn mean_and_variance(weights: [f64; 5]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let mean_of = |term: &dyn Fn(f64) -> f64| {
        weights.iter().zip(Sample::VALUES).map(|(weight, value)| weight * term(value)).sum::<f64>() / total
    };
    let mean = mean_of(&|value| value);
    (mean, mean_of(&|value| (value - mean).powi(2)))
}

impl Estimate {
    /// The lead in logistic Elo that gives this score. It is infinite at 0 and 1, which is `null` in JSON.
    pub fn elo(self) -> Estimate {
        self.map(|score| 400.0 * (score / (1.0 - score)).log10())
    }

    /// `change` must keep the order of numbers.
    pub fn map(self, change: impl Fn(f64) -> f64) -> Estimate {
        Estimate { value: change(self.value), low: change(self.low), high: change(self.high) }
    }

    /// A value of which nothing more is known.
    pub fn without_ends(value: f64) -> Estimate {
        Estimate { value, low: f64::NEG_INFINITY, high: f64::INFINITY }
    }

    /// The same estimate, but without its interval if all seeds gave the same matches.
    pub fn unless_fixed(self, seed_matters: Option<bool>) -> Estimate {
        if seed_matters == Some(false) { Estimate::without_ends(self.value) } else { self }
    }

    pub fn around(value: f64, error: f64) -> Estimate {
        Estimate { value, low: value - Z * error, high: value + Z * error }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wins_and_losses_give_wilsons_interval() {
        let interval = |wins, losses| {
            let Estimate { low, high, .. } = Sample([losses, 0, 0, 0, wins]).estimate().unwrap();
            format!("{low:.4} {high:.4}")
        };
        assert_eq!(interval(81, 182), "0.2553 0.3662");
        assert_eq!(interval(0, 20), "0.0000 0.1611");
        assert!(Sample::default().estimate().is_none());
    }

    /// <https://github.com/cutechess/cutechess/issues/543>
    #[test]
    fn elo_agrees_with_cutechess() {
        let Estimate { value, low, high } = Sample([759, 0, 1863, 0, 880]).estimate().unwrap().elo();
        assert_eq!(format!("{value:.1} ± {:.1}", (high - low) / 2.0), "12.0 ± 7.9");
    }
}
