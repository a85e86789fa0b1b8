//! Elo ratings that best explain a tournament: the Bradley-Terry model, fitted by Newton's method.

use std::f64::consts::LN_10;

use super::estimate::{Estimate, Sample};

const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// One drawn match, which is half a swapped pair, is added to each meeting. It keeps a clean sweep finite.
const PRIOR: f64 = 0.5;

/// Two places in the roster, and the first one's scores in swapped pairs of matches.
pub type Meeting = ([usize; 2], Sample);

type Matrix = Vec<Vec<f64>>;

/// Ratings whose mean is `mean`.
pub fn fit(size: usize, meetings: &[Meeting], mean: f64) -> Vec<Estimate> {
    let mut strengths = vec![0.0; size];
    let mut inverse = Matrix::new();
    for _ in 0..200 {
        // The results decide only the differences between ratings. Starting `curvature` at 1 everywhere fixes their
        // mean too, so that the matrix can be inverted.
        let (mut slope, mut curvature) = (vec![0.0; size], vec![vec![1.0; size]; size]);
        for &([first, second], sample) in meetings {
            let (pairs, points, _) = with_prior(sample);
            let expected = 1.0 / (1.0 + f64::exp(strengths[second] - strengths[first]));
            slope[first] += points - pairs * expected;
            slope[second] -= points - pairs * expected;
            for (row, other) in [(first, second), (second, first)] {
                curvature[row][row] += pairs * expected * (1.0 - expected);
                curvature[row][other] -= pairs * expected * (1.0 - expected);
            }
        }
        inverse = invert(curvature);
        let steps: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&slope).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    // This uses the observed variance instead of the model's, since draws and swapped seats both reduce it.
    let variance = |row: &[f64]| -> f64 {
        let of =
            |&([first, second], sample): &Meeting| (row[first] - row[second]).powi(2) * with_prior(sample).2;
        meetings.iter().map(of).sum()
    };
    let rating = |(strength, row): (&f64, &Vec<f64>)| {
        Estimate::around(mean + strength * ELO_PER_UNIT, variance(row).sqrt() * ELO_PER_UNIT)
    };
    strengths.iter().zip(&inverse).map(rating).collect()
}

/// The number of pairs, the first side's points, and the variance of the points, each with [`PRIOR`] added in.
fn with_prior(sample: Sample) -> (f64, f64, f64) {
    let size = sample.size();
    let (mean, variance) = if size > 0.0 { sample.mean_and_variance() } else { (0.0, 0.0) };
    (size + PRIOR, size * mean + PRIOR / 2.0, size * variance + PRIOR / 4.0)
}

/// Inverts a matrix by Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for place in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[place][place], 1.0);
        matrix[place].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = matrix[place].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != place) {
            let factor = std::mem::take(&mut row[place]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::plan::pairs;

    #[test]
    fn expected_scores_give_back_their_ratings() {
        let truth = [1000.0, 1700.0, 1250.0, 1450.0];
        let meeting = |[first, second]: [usize; 2]| {
            let wins = (1e6 / (1.0 + 10f64.powf((truth[second] - truth[first]) / 400.0))) as u64;
            ([first, second], Sample([1_000_000 - wins, 0, 0, 0, wins]))
        };
        let fitted = fit(4, &pairs(4).map(meeting).collect::<Vec<_>>(), 1350.0);
        assert!(fitted.iter().zip(truth).all(|(fit, truth)| (fit.value - truth).abs() < 0.1), "{fitted:?}");
    }

    #[test]
    fn two_ratings_each_have_half_of_the_leads_interval() {
        let sample = Sample([759, 0, 1863, 0, 880]);
        let (lead, first) = (sample.estimate().unwrap().elo(), fit(2, &[([0, 1], sample)], 0.0)[0]);
        assert!((2.0 * first.low - lead.low).abs() < 0.05 && (2.0 * first.high - lead.high).abs() < 0.05);
    }

    #[test]
    fn clean_sweeps_give_finite_ratings_in_order() {
        let meetings: Vec<_> = pairs(12).map(|pair| (pair, Sample([0, 0, 0, 0, 1_000_000]))).collect();
        let fitted = fit(12, &meetings, 0.0);
        assert!(
            fitted.windows(2).all(|two| two[0].value > two[1].value && two[0].high.is_finite()),
            "{fitted:?}"
        );
    }
}
