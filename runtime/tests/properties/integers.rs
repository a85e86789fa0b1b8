//! Integer operations give what doubles give.

use std::sync::Arc;

use rulec_runtime::ErrorKind;
use rulec_runtime::private::number::{decode, encode};
use rulec_runtime::private::*;

use crate::dice::Dice;

const CASES: usize = 40_000;
const EXACT: f64 = (1u64 << 53) as f64;

fn heap() -> Heap {
    Heap::new(Arc::new(Schema::new(&[], &[])), &[])
}

/// Small, of any width, beside a power of two where a fast path ends, or far past 2^53.
fn whole_double(dice: &mut Dice) -> f64 {
    let magnitude = match dice.below(4) {
        0 => dice.below(4) as f64,
        1 => (dice.bits() >> dice.below(64)) as f64,
        2 => 2f64.powi(dice.pick(&[26, 27, 31, 32, 51, 52, 53, 54, 63, 64])) + dice.below(7) as f64 - 3.0,
        _ => (dice.bits() >> 11) as f64 * 2f64.powi(dice.below(971) as i32),
    };
    if dice.below(2) == 0 { magnitude } else { -magnitude }
}

fn for_each_pair(seed: u64, mut check: impl FnMut(f64, f64, &mut Heap)) {
    let (mut dice, mut heap) = (Dice::new(seed), heap());
    // Chance would seldom pair two edges.
    let edges = [25, 26, 27, 31, 32, 51, 52, 53]
        .into_iter()
        .flat_map(|bits| [-1.0, 0.0, 1.0].map(|off| 2f64.powi(bits) + off));
    let edges: Vec<_> = edges.flat_map(|edge| [edge, -edge]).collect();
    edges.iter().for_each(|&a| edges.iter().for_each(|&b| check(a, b, &mut heap)));
    for _ in 0..CASES {
        check(whole_double(&mut dice), whole_double(&mut dice), &mut heap);
    }
}

fn outcome(result: Result<i64>, heap: &mut Heap) -> std::result::Result<i64, ErrorKind> {
    result.map_err(|stop| heap.take_error(stop).kind)
}

#[test]
fn encoding_keeps_every_double_and_their_order() {
    for_each_pair(1, |a, b, _| {
        assert_eq!(decode(encode(a)), a);
        assert!(encode(a).value().is_number());
        assert_eq!(Some(encode(a).cmp(&encode(b))), a.partial_cmp(&b), "{a} and {b}");
        assert_eq!(abs(encode(a)), encode(a.abs()));
    });
}

#[test]
fn arithmetic_drifts_or_stops_as_doubles_do() {
    type Checked = fn(i64, i64, Line, &mut Heap) -> Result<i64>;
    for_each_pair(2, |a, b, heap| {
        let cases: [(Arithmetic, Checked, f64); 4] = [
            (Arithmetic::Add, add, a + b),
            (Arithmetic::Subtract, sub, a - b),
            (Arithmetic::Multiply, mul, a * b),
            (Arithmetic::Remainder, rem, a % b),
        ];
        for (operator, checked, double) in cases {
            for is_strict in [false, true] {
                heap.guards.strict_integers = is_strict;
                let expected = match double {
                    _ if !double.is_finite() => Err(ErrorKind::Nan),
                    _ if is_strict && double.abs() >= EXACT => Err(ErrorKind::Overflow),
                    _ => Ok(encode(double)),
                };
                let case = (a, operator, b, is_strict);
                assert_eq!(outcome(checked(encode(a), encode(b), 1, heap), heap), expected, "{case:?}");
                let general = arithmetic(operator, encode(a).value(), encode(b).value(), 1, heap);
                assert_eq!(outcome(general, heap), expected, "{case:?}");
            }
        }
    });
}

#[test]
fn missing_never_passes_for_a_number() {
    for_each_pair(3, |a, _, heap| {
        for operator in [Arithmetic::Add, Arithmetic::Subtract, Arithmetic::Multiply, Arithmetic::Remainder] {
            for (left, right) in [(encode(a).value(), Value::MISSING), (Value::MISSING, encode(a).value())] {
                assert_eq!(outcome(arithmetic(operator, left, right, 1, heap), heap), Err(ErrorKind::Nan));
                for order in [Comparison::Less, Comparison::LessOrEqual, Comparison::Greater] {
                    assert!(!compare_present(order, left, right));
                }
            }
        }
    });
}

#[test]
fn division_truncates_and_roots_round_down() {
    for_each_pair(4, |a, b, heap| {
        let quotient = if b == 0.0 { Err(ErrorKind::Range) } else { Ok(encode((a / b).trunc())) };
        assert_eq!(outcome(div(encode(a), encode(b), 1, heap), heap), quotient, "div({a}, {b})");
        let root = match a {
            _ if a < 0.0 => Err(ErrorKind::Range),
            _ if a <= EXACT => Ok((a as i64).isqrt()),
            _ => Ok(encode(a.sqrt().floor())),
        };
        assert_eq!(outcome(sqrt(encode(a), 1, heap), heap), root, "sqrt({a})");
    });
}

#[test]
fn bitwise_operators_see_the_low_32_bits() {
    let low = |double: f64| double.rem_euclid(4_294_967_296.0) as u32;
    for_each_pair(5, |a, b, heap| {
        let (x, y) = (low(a), low(b));
        for (operator, expected) in [
            (Bitwise::Xor, i64::from((x ^ y) as i32)),
            (Bitwise::ShiftLeft, i64::from((x << (y % 32)) as i32)),
            (Bitwise::ShiftRight, i64::from(x as i32 >> (y % 32))),
            (Bitwise::ShiftRightUnsigned, i64::from(x >> (y % 32))),
        ] {
            let result = bitwise(operator, encode(a), encode(b), 1, heap);
            assert_eq!(outcome(result, heap), Ok(expected), "{a} {operator:?} {b}");
        }
        assert_eq!(bits(encode(a)), x as i32);
    });
}

#[test]
fn a_printed_number_reads_back_as_itself() {
    for_each_pair(6, |a, _, _| {
        let mut text = String::new();
        number::print(encode(a), &mut text);
        assert_eq!(text.parse(), Ok(a));
        assert_eq!(text.contains('e'), a.abs() >= 1e21, "{text}");
    });
}
