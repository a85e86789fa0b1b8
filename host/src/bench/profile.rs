//! Sums what a build for profiling has counted, by function and by line.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rulec_runtime::private::findings::{Counted, Counter, take_counts};

use super::measured::{FunctionCost, LineCost, Profile, SlowPlace};

/// Gives what the game counts while `play` runs.
pub fn counting<T>(play: impl FnOnce() -> T) -> (T, Vec<u64>) {
    take_counts();
    (play(), take_counts())
}

pub fn summarise(counters: &[Counter], counts: &[u64]) -> Profile {
    let mut functions: BTreeMap<&str, FunctionCost> = BTreeMap::new();
    let (mut lines, mut has_run) = (BTreeMap::<u32, u64>::new(), BTreeMap::<u32, bool>::new());
    for (counter, count) in counters.iter().zip(counts.iter().copied().chain(std::iter::repeat(0))) {
        let blank = || FunctionCost { name: counter.function.into(), line: counter.line, calls: 0, spent: 0 };
        let function = functions.entry(counter.function).or_insert_with(blank);
        if counter.counted == Counted::Calls {
            (function.line, function.calls) = (counter.line, count);
            continue;
        }
        function.spent += count;
        *lines.entry(counter.line).or_default() += count;
        if counter.counted != Counted::BudgetInsideStatement {
            *has_run.entry(counter.line).or_default() |=
                count > 0 || counter.counted == Counted::BudgetAfterTopLevel;
        }
    }
    let mut profile = Profile {
        spent: lines.values().sum(),
        functions: functions.into_values().filter(|function| function.calls > 0).collect(),
        lines: lines
            .into_iter()
            .filter(|&(_, spent)| spent > 0)
            .map(|(line, spent)| LineCost { line, spent })
            .collect(),
        never_ran: has_run.iter().filter(|&(_, has_run)| !has_run).map(|(&line, _)| line).collect(),
        counted_lines: has_run.into_keys().collect(),
    };
    profile.functions.sort_by_key(|function| Reverse(function.spent));
    profile.lines.sort_by_key(|line| Reverse(line.spent));
    profile
}

/// Sorts the slow places by what the profile measured instead of the transpiler's guess, and drops those that did not
/// run.
pub fn rank(places: &mut Vec<SlowPlace>, profile: &Profile) {
    let mut spent: BTreeMap<u32, u64> = profile.counted_lines.iter().map(|&line| (line, 0)).collect();
    spent.extend(profile.lines.iter().map(|cost| (cost.line, cost.spent)));
    // A line on which no statement starts belongs to the statement above it.
    let weight = |&line: &u32| spent.range(..=line).next_back().map_or(0, |(_, &spent)| spent);
    for place in places.iter_mut() {
        place.lines.retain(|line| weight(line) > 0);
        place.lines.sort_by_key(|line| Reverse(weight(line)));
    }
    places.retain(|place| !place.lines.is_empty());
    places.sort_by_key(|place| Reverse(u64::from(place.cost) * place.lines.iter().map(weight).sum::<u64>()));
}
