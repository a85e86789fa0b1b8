//! Bounds on a number.
//!
//! The bounds are doubles and are computed as JavaScript computes, so they hold past 2^53 too, because rounding never
//! changes the order of two results. Switching off the pass `intervals` makes inference forget them. With them, most
//! arithmetic needs no test:
//!
//! ```text
//! before: %2 = Arithmetic(Add, Range) row, 1
//! after:  %2 = Arithmetic(Add, None) row [0..=7], 1
//! ```

use crate::ir::{Arithmetic, Bitwise};

const MAX_SAFE: f64 = ((1u64 << 53) - 1) as f64;

/// A bound that keeps growing jumps to the next 2^n − 1 for an `n` in this list, and then to infinity. This is called
/// *widening*. Without it, inference of `i++` would go round once for each value of `i`.
const LADDER: [u32; 11] = [0, 1, 4, 7, 10, 16, 25, 31, 32, 40, 50];

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Default for Interval {
    fn default() -> Interval {
        Interval::EMPTY
    }
}

impl Interval {
    pub const EMPTY: Interval = Interval { low: f64::INFINITY, high: f64::NEG_INFINITY };
    pub const ALL: Interval = Interval { low: f64::NEG_INFINITY, high: f64::INFINITY };
    /// The numbers that `range` and `normalize` accept, and that a person's input may hold.
    pub const EXACT: Interval = Interval { low: -MAX_SAFE - 1.0, high: MAX_SAFE + 1.0 };
    pub const SAFE: Interval = Interval { low: -MAX_SAFE, high: MAX_SAFE };
    pub const I32: Interval = Interval { low: i32::MIN as f64, high: i32::MAX as f64 };
    pub const U32: Interval = Interval { low: 0.0, high: u32::MAX as f64 };
    pub const LENGTH: Interval = Interval { low: 0.0, high: rulec_runtime::private::MAX_LENGTH as f64 };

    pub fn new(low: f64, high: f64) -> Interval {
        if low <= high { Interval { low, high } } else { Interval::EMPTY }
    }

    pub fn point(number: f64) -> Interval {
        Interval::new(number, number)
    }

    pub fn within(magnitude: f64) -> Interval {
        Interval::new(-magnitude, magnitude)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn as_point(self) -> Option<f64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, number: f64) -> bool {
        self.low <= number && number <= self.high
    }

    pub fn is_inside(self, other: Interval) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    /// Whether all these numbers are within ±(2^53 − 1). There the processor's integer arithmetic agrees with
    /// JavaScript's, and strict integers raise no error.
    pub fn is_safe(self) -> bool {
        self.magnitude() <= MAX_SAFE
    }

    /// Whether all these numbers have a magnitude below 2^52, as the runtime's `Small` requires.
    pub fn is_small(self) -> bool {
        self.magnitude() < (1u64 << 52) as f64
    }

    pub fn magnitude(self) -> f64 {
        (-self.low).max(self.high).max(0.0)
    }

    pub fn join(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn meet(self, other: Interval) -> Interval {
        Interval::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// Removes a number if it is one of the two bounds. An interval cannot have a hole, so any other number stays.
    pub fn without(self, number: f64) -> Interval {
        match self.as_point() {
            Some(point) if point == number => Interval::EMPTY,
            _ if self.low == number => Interval::new(number + 1.0, self.high),
            _ if self.high == number => Interval::new(self.low, number - 1.0),
            _ => self,
        }
    }

    /// Widens each bound that has grown past `before`, to the next step of `LADDER`.
    pub fn widened_from(self, before: Interval) -> Interval {
        let rung = |bound: f64| {
            let mut rungs = LADDER.iter().map(|&bits| ((1u64 << bits) - 1) as f64);
            rungs.find(|&rung| rung >= bound).unwrap_or(f64::INFINITY)
        };
        // A negative bound widens to −2^n and not to −(2^n − 1), so that a result of a bitwise operator fits 32 bits
        // exactly.
        let low = if self.low >= 0.0 { 0.0 } else { -rung(-self.low - 1.0) - 1.0 };
        Interval {
            low: if self.low < before.low { low } else { self.low },
            high: if self.high > before.high { rung(self.high) } else { self.high },
        }
    }

    pub fn negated(self) -> Interval {
        Interval { low: -self.high, high: -self.low }
    }

    pub fn arithmetic(self, operator: Arithmetic, other: Interval) -> Interval {
        if self.is_empty() || other.is_empty() {
            return Interval::EMPTY;
        }
        let result = match operator {
            Arithmetic::Add => Interval { low: self.low + other.low, high: self.high + other.high },
            Arithmetic::Subtract => return self.arithmetic(Arithmetic::Add, other.negated()),
            Arithmetic::Multiply => {
                self.corners(other, |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
            }
            Arithmetic::Remainder => {
                let signs = self.join(Interval::point(0.0));
                return signs.meet(Interval::within(other.magnitude() - 1.0));
            }
        };
        // An infinite result is an error, so a low bound of +∞ or a high bound of −∞ is made finite. Otherwise a
        // later sum of two bounds could be ∞ − ∞, which is NaN.
        Interval { low: result.low.min(f64::MAX), high: result.high.max(f64::MIN) }
    }

    pub fn quotient(self, divisor: Interval) -> Interval {
        let divide = |a: f64, b: f64| if b.is_infinite() { 0.0 } else { (a / b).trunc() };
        [Interval::new(1.0, f64::INFINITY), Interval::new(f64::NEG_INFINITY, -1.0)]
            .map(|sign| divisor.meet(sign))
            .into_iter()
            .filter(|part| !part.is_empty() && !self.is_empty())
            .fold(Interval::EMPTY, |all, part| all.join(self.corners(part, divide)))
    }

    pub fn absolute(self) -> Interval {
        self.join(self.negated()).meet(Interval::new(self.low.max(-self.high).max(0.0), f64::INFINITY))
    }

    pub fn bitwise(self, operator: Bitwise, other: Interval) -> Interval {
        if self.is_empty() || other.is_empty() {
            return Interval::EMPTY;
        }
        if let (Some(a), Some(b), true) = (self.as_point(), other.as_point(), self.join(other).is_safe()) {
            return Interval::point(operator.apply(a as i64 as i32, b as i64 as i32) as f64);
        }
        let truncated = |operand: Interval, to: Interval| if operand.is_inside(to) { operand } else { to };
        let (a, b) = (truncated(self, Interval::I32), truncated(other, Interval::I32));
        let shifts = truncated(other, Interval::new(0.0, 31.0));
        let powers = Interval::new(shifts.low.exp2(), shifts.high.exp2());
        let shift_right = |operand: Interval| operand.corners(powers, |a, power| (a / power).floor());
        match operator {
            Bitwise::And if a.low >= 0.0 && b.low >= 0.0 => Interval::new(0.0, a.high.min(b.high)),
            Bitwise::And if a.low >= 0.0 => Interval::new(0.0, a.high),
            Bitwise::And if b.low >= 0.0 => Interval::new(0.0, b.high),
            Bitwise::Or | Bitwise::Xor if a.low >= 0.0 && b.low >= 0.0 => {
                Interval::new(0.0, ((a.high.max(b.high) as u64 + 1).next_power_of_two() - 1) as f64)
            }
            Bitwise::And | Bitwise::Or | Bitwise::Xor => Interval::I32,
            Bitwise::ShiftLeft => truncated(a.arithmetic(Arithmetic::Multiply, powers), Interval::I32),
            Bitwise::ShiftRight => shift_right(a),
            Bitwise::ShiftRightUnsigned => shift_right(truncated(self, Interval::U32)),
        }
    }

    /// The bounds of `function` over two intervals. It must only rise or only fall in each argument, so that its
    /// extremes are at the four pairs of bounds.
    pub fn corners(self, other: Interval, function: impl Fn(f64, f64) -> f64) -> Interval {
        if self.is_empty() || other.is_empty() {
            return Interval::EMPTY;
        }
        [(self.low, other.low), (self.low, other.high), (self.high, other.low), (self.high, other.high)]
            .into_iter()
            .fold(Interval::EMPTY, |all, (a, b)| all.join(Interval::point(function(a, b))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EDGES: [f64; 15] = [
        -1e300,
        -MAX_SAFE - 3.0,
        -4_294_967_297.0,
        -2_147_483_648.0,
        -33.0,
        -1.0,
        0.0,
        1.0,
        5.0,
        31.0,
        2_147_483_647.0,
        4_294_967_295.0,
        MAX_SAFE,
        MAX_SAFE + 1.0,
        1e300,
    ];

    /// Every interval between edges or infinities, with each edge that it holds.
    fn samples() -> Vec<(Interval, f64)> {
        let lows = || EDGES.into_iter().step_by(2).chain([f64::NEG_INFINITY]);
        let highs = || EDGES.into_iter().chain([f64::INFINITY]);
        let intervals = lows().flat_map(|low| highs().map(move |high| Interval::new(low, high)));
        intervals
            .flat_map(|it| EDGES.into_iter().filter(move |&x| it.contains(x)).map(move |x| (it, x)))
            .collect()
    }

    #[test]
    fn bounds_hold_what_javascript_computes() {
        use {Arithmetic::*, Bitwise::*};
        let samples = samples();
        let low_bits = |x: f64| (x % 4_294_967_296.0) as i64 as i32;
        for (index, &(left, a)) in samples.iter().enumerate() {
            assert!(left.absolute().contains(a.abs()));
            assert!(left.is_inside(left.widened_from(Interval::point(a))));
            for &(right, b) in samples.iter().skip(index % 7).step_by(7) {
                let mut results = vec![(left.quotient(right), (a / b).trunc())];
                for (operator, result) in
                    [(Add, a + b), (Subtract, a - b), (Multiply, a * b), (Remainder, a % b)]
                {
                    results.push((left.arithmetic(operator, right), result));
                }
                for operator in [And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned] {
                    results.push((
                        left.bitwise(operator, right),
                        operator.apply(low_bits(a), low_bits(b)) as f64,
                    ));
                }
                for (which, (bounds, result)) in results.into_iter().enumerate() {
                    assert!(
                        !result.is_finite() || bounds.contains(result),
                        "{which}: {a} in {left:?}, {b} in {right:?}"
                    );
                }
            }
        }
    }
}
