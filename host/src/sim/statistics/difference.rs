//! Whether two estimates differ by more than chance, when many pairs are compared at once.

use std::f64::consts::SQRT_2;

use super::estimate::{Estimate, Z};

/// The chance that a whole comparison calls some difference real though none is.
const FALSE_ALARM: f64 = 0.05;

/// `after` less `before`, with Newcombe's interval for independent samples.
pub fn between(before: Estimate, after: Estimate) -> Estimate {
    let (value, reach) =
        (after.value - before.value, |one: f64, other: f64| (one * one + other * other).sqrt());
    Estimate {
        value,
        low: value - reach(after.value - after.low, before.high - before.value),
        high: value + reach(after.high - after.value, before.value - before.low),
    }
}

/// For each difference, whether it is beyond chance, by Holm's method. One without an interval cannot be judged.
pub fn beyond_chance(differences: &[Estimate]) -> Vec<Option<bool>> {
    let chance = |difference: &Estimate| {
        let reach = if difference.value > 0.0 {
            difference.value - difference.low
        } else {
            difference.high - difference.value
        };
        let errors = if difference.value == 0.0 { 0.0 } else { Z * difference.value.abs() / reach };
        reach.is_finite().then(|| libm::erfc(errors / SQRT_2))
    };
    let mut chances =
        Vec::from_iter(differences.iter().enumerate().filter_map(|(place, it)| Some((place, chance(it)?))));
    chances.sort_by(|one, other| one.1.total_cmp(&other.1));
    let (mut verdicts, mut holds) = (vec![None; differences.len()], true);
    for (passed, &(place, chance)) in chances.iter().enumerate() {
        holds &= chance <= FALSE_ALARM / (chances.len() - passed) as f64;
        verdicts[place] = Some(holds);
    }
    verdicts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::statistics::estimate::Sample;

    /// Newcombe (1998), "Interval estimation for the difference between independent proportions", table II, method 10.
    #[test]
    fn two_shares_give_newcombes_interval() {
        let [before, after] =
            [[32, 48], [14, 56]].map(|[no, yes]| Sample([no, 0, 0, 0, yes]).estimate().unwrap());
        let Estimate { low, high, .. } = between(before, after);
        assert_eq!(format!("{low:.4} {high:.4}"), "0.0524 0.3339");
    }

    #[test]
    fn a_difference_must_be_clearer_among_many() {
        let errors = |count: f64| Estimate::around(count, 1.0);
        assert_eq!(beyond_chance(&[errors(-2.1)]), [Some(true)]);
        let many = [errors(-2.1), errors(0.0), errors(4.0), Estimate::without_ends(9.0)];
        assert_eq!(beyond_chance(&many), [Some(false), Some(false), Some(true), None]);
    }
}
