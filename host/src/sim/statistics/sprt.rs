//! The generalised sequential probability ratio test, by exact maximum likelihood.

use std::array;
use std::f64::consts::{LN_10, SQRT_2};

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use super::estimate::{Sample, mean_and_variance};

/// The weight of a score that has not been seen yet, so that it does not count as impossible.
const UNSEEN_WEIGHT: f64 = 1e-3;
/// Beyond this, the normalised model may have no solution.
const MAX_ELO: f64 = 200.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sprt {
    #[serde(flatten)]
    pub hypotheses: Hypotheses,
    pub alpha: f64,
    pub beta: f64,
    pub model: EloModel,
}

/// The first side's lead is `elo0` (H0) or `elo1` (H1).
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Hypotheses {
    pub elo0: f64,
    pub elo1: f64,
    /// The second side's lead is tested too, each with half of alpha.
    pub two_sided: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    Logistic,
    Normalized,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// H1, for the first side.
    P1,
    /// H1, for the second side.
    P2,
    /// H0.
    Neither,
    Undecided,
}

#[derive(Serialize)]
pub struct Standing {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio. A two-sided test has two, and this is the greater.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub verdict: Verdict,
}

impl Hypotheses {
    pub fn parse(text: &str) -> Result<Hypotheses, String> {
        let (elo0, elo1) = text.split_once(',').unwrap_or(("0", text));
        match (elo0.trim().parse(), elo1.trim().parse()) {
            (Ok(elo0), Ok(elo1)) if -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO => {
                Ok(Hypotheses { elo0, elo1, two_sided: !text.contains(',') })
            }
            _ => Err(format!(
                "expected a lead such as 10, or two in ascending order such as 0,5, within ±{MAX_ELO}"
            )),
        }
    }
}

pub fn parse_chance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&chance| 0.0 < chance && chance < 0.5)
        .ok_or("expected more than 0 and less than 0.5")
}

impl Sprt {
    /// `scores` are the first side's, in swapped pairs of matches.
    pub fn standing(self, scores: Sample) -> Standing {
        let Hypotheses { elo0, elo1, two_sided } = self.hypotheses;
        let alpha = if two_sided { self.alpha / 2.0 } else { self.alpha };
        let (lower, upper) = ((self.beta / (1.0 - alpha)).ln(), ((1.0 - self.beta) / alpha).ln());
        let weights = scores.0.map(|count| (count as f64).max(UNSEEN_WEIGHT));
        let likelihood = |elo| self.model.log_likelihood(weights, elo);
        let of_h0 = likelihood(elo0);
        let of_first = likelihood(elo1) - of_h0;
        let llr = if two_sided { of_first.max(likelihood(-elo1) - of_h0) } else { of_first };
        let verdict = match llr {
            _ if of_first >= upper => Verdict::P1,
            _ if llr >= upper => Verdict::P2,
            _ if llr <= lower => Verdict::Neither,
            _ => Verdict::Undecided,
        };
        Standing { test: self, llr, lower, upper, verdict }
    }
}

impl Standing {
    /// For seeds that all give the same matches, from which no test can learn.
    pub fn without_evidence(self) -> Standing {
        Standing { llr: 0.0, verdict: Verdict::Undecided, ..self }
    }
}

impl EloModel {
    /// The log-likelihood of `weights` under the likeliest distribution of scores that has this lead.
    fn log_likelihood(self, weights: [f64; 5], elo: f64) -> f64 {
        let fitted = match self {
            EloModel::Logistic => {
                let score = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
                likeliest(weights, Sample::VALUES.map(|value| value - score))
            }
            // A normalised lead is measured in standard deviations, which themselves depend on the fit. So the fit is
            // repeated.
            EloModel::Normalized => (0..10).fold([1.0; 5], |fitted, _| {
                let (mean, variance) = mean_and_variance(fitted);
                let lead = elo * LN_10 / 800.0 * SQRT_2 * variance.sqrt();
                let gap = |value: f64| value - 0.5 - lead * (1.0 + (value - mean).powi(2) / variance) / 2.0;
                likeliest(weights, Sample::VALUES.map(gap))
            }),
        };
        weights.iter().zip(fitted).map(|(weight, chance)| weight * chance.ln()).sum()
    }
}

/// The likeliest chances under which `gaps` average 0. Their Lagrange multiplier is found by bisection.
fn likeliest(weights: [f64; 5], gaps: [f64; 5]) -> [f64; 5] {
    let total: f64 = weights.iter().sum();
    let chances = |multiplier: f64| -> [f64; 5] {
        array::from_fn(|place| weights[place] / total / (1.0 + multiplier * gaps[place]))
    };
    let (mut low, mut high) =
        (-1.0 / gaps.into_iter().fold(0.0, f64::max), -1.0 / gaps.into_iter().fold(0.0, f64::min));
    for _ in 0..60 {
        let middle = low.midpoint(high);
        let mean_gap: f64 = chances(middle).iter().zip(gaps).map(|(chance, gap)| chance * gap).sum();
        *(if mean_gap > 0.0 { &mut low } else { &mut high }) = middle;
    }
    chances(low.midpoint(high))
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro128StarStar;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    fn standing(hypotheses: &str, model: EloModel, scores: [u64; 5]) -> Standing {
        let hypotheses = Hypotheses::parse(hypotheses).unwrap();
        Sprt { hypotheses, alpha: 0.05, beta: 0.05, model }.standing(Sample(scores))
    }

    /// <https://github.com/cutechess/cutechess/issues/543>
    #[test]
    fn the_logistic_model_agrees_with_cutechess() {
        let Standing { llr, lower, upper, .. } = standing("0,5", EloModel::Logistic, [759, 0, 1863, 0, 880]);
        assert_eq!(format!("{llr:.2} {lower:.2} {upper:.2}"), "2.95 -2.94 2.94");
    }

    /// <https://github.com/Disservin/fastchess/pull/783>
    #[test]
    fn the_normalised_model_agrees_with_fastchess() {
        let llr = standing("0,2", EloModel::Normalized, [379, 10170, 21828, 10640, 343]).llr;
        assert!((llr - 2.946).abs() < 0.002, "{llr}");
    }

    #[test]
    fn scores_that_are_all_alike_decide_only_when_there_are_enough() {
        for model in [EloModel::Logistic, EloModel::Normalized] {
            let verdict = |hypotheses, scores| standing(hypotheses, model, scores).verdict;
            assert_eq!(verdict("10", [0; 5]), Verdict::Undecided);
            assert_eq!(verdict("10", [0, 0, 0, 0, 10]), Verdict::Undecided);
            for hypotheses in ["10", "200"] {
                assert_eq!(verdict(hypotheses, [0, 0, 0, 0, 1000]), Verdict::P1);
                assert_eq!(verdict(hypotheses, [1000, 0, 0, 0, 0]), Verdict::P2);
                assert_eq!(verdict(hypotheses, [0, 0, 3000, 0, 0]), Verdict::Neither);
            }
        }
    }

    #[test]
    fn wrong_verdicts_are_no_more_common_than_promised() {
        let mut dice = Xoshiro128StarStar::seed_from_u64(1);
        let mut decide = |win_chance: f64| {
            let mut scores = [0; 5];
            loop {
                let mut win = || usize::from(f64::from(dice.next_u32()) < win_chance * 2f64.powi(32));
                (0..10).for_each(|_| scores[2 * (win() + win())] += 1);
                match standing("70", EloModel::Logistic, scores).verdict {
                    Verdict::Undecided => {}
                    verdict => return verdict,
                }
            }
        };
        // A lead of 70 Elo wins 59.9%.
        for (win_chance, right) in [(0.5, Verdict::Neither), (0.599, Verdict::P1), (0.401, Verdict::P2)] {
            let wrong = (0..400).filter(|_| decide(win_chance) != right).count();
            assert!(wrong <= 400 / 20, "{wrong} of 400 are not {right:?}");
        }
    }
}
