//! The deep comparison of `assertEqual`.
//!
//! Arrays are equal if their items are, and objects if their keys and values are, in any order. A key that holds
//! missing counts as absent. Identity plays no part, so a cycle equals another cycle of the same content.

use std::collections::HashSet;

use rulec_runtime::private::wording::shortened;
use rulec_runtime::private::{Budget, Context, Operand, Value};

use super::show;
use crate::machine::are_equal;

const MOST_SHOWN: usize = 10;
const PATH_CHARACTERS: usize = 200;

/// An actual and an expected value, and how they are reached.
struct Pair {
    values: [Value; 2],
    /// The index of the pair that holds them, and the key.
    link: Option<(usize, Value)>,
}

/// Gives a line for each of the first places that differ, the shallowest first. Each pair costs 1 of the budget.
pub(super) fn differences(values: [Value; 2], budget: &mut Budget, cx: &Context) -> Vec<String> {
    let (mut pairs, mut seen, mut lines) = (vec![Pair { values, link: None }], HashSet::new(), Vec::new());
    let mut index = 0;
    while let Some(&Pair { values: [actual, expected], .. }) = pairs.get(index) {
        let mut add = |key: Value, values: [Value; 2]| {
            budget.spend(1);
            if !are_equal(values[0], values[1], cx) && (!values[0].is_reference() || seen.insert(values)) {
                pairs.push(Pair { values, link: Some((index, key)) });
            }
        };
        let mut difference = None;
        if actual.is_array() && expected.is_array() {
            let arrays = [actual, expected].map(Value::as_array);
            let [length, wanted] = arrays.map(|array| array.length(cx));
            (0..length.min(wanted)).for_each(|at| add(at.value(), arrays.map(|array| array.item(at, cx))));
            difference = (length != wanted).then(|| {
                format!(
                    "has {length} items, and should have {wanted}: {} against {}",
                    show(actual, cx),
                    show(expected, cx)
                )
            });
        } else if actual.is_object() && expected.is_object() {
            let objects = [actual, expected].map(Value::as_object);
            let extra = objects[0].entries(cx).into_iter().filter(|&(key, _)| !objects[1].has(key, cx));
            for (key, _) in objects[1].entries(cx).into_iter().chain(extra) {
                add(key.value(), objects.map(|object| object.read(key, cx)));
            }
        } else if !are_equal(actual, expected, cx) {
            difference = Some(format!("is {}, and should be {}", show(actual, cx), show(expected, cx)));
        }
        if let Some(difference) = difference {
            if lines.len() == MOST_SHOWN {
                lines.push("and there are more differences".into());
                break;
            }
            lines.push(format!("{} {difference}", path_of(index, &pairs, cx)));
        }
        index += 1;
    }
    lines
}

/// The path to a pair, as in `actual.hands[1].score`.
fn path_of(index: usize, pairs: &[Pair], cx: &Context) -> String {
    let links: Vec<_> = std::iter::successors(pairs[index].link, |&(holder, _)| pairs[holder].link).collect();
    let is_identifier =
        |name: &&str| name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
    let step = |&(_, key): &(usize, Value)| match key
        .is_string()
        .then(|| cx.text(key.as_string()))
        .filter(is_identifier)
    {
        Some(name) => format!(".{name}"),
        None => format!("[{}]", show(key, cx)),
    };
    shortened(&format!("actual{}", links.iter().rev().map(step).collect::<String>()), PATH_CHARACTERS)
}
