//! What the transpiler found out about a game for `bench`, and the counters of a build for profiling.

use std::cell::RefCell;

use crate::fault::Line;

#[derive(Debug)]
pub struct Findings {
    pub uses_physics: bool,
    /// How much of its budget the top level spends, when the constants have the values written in game.js.
    pub top_level_spent: u64,
    /// The slow places, with those that are likely to matter most first.
    pub slow_places: &'static [SlowPlace],
    /// Empty, unless the build is for profiling.
    pub counters: &'static [Counter],
}

impl Findings {
    pub const NONE: &Findings =
        &Findings { uses_physics: false, top_level_spent: 0, slow_places: &[], counters: &[] };
}

/// The lines that the compiler could not make fast, all for the same reason.
#[derive(Debug)]
pub struct SlowPlace {
    pub kind: &'static str,
    pub reason: &'static str,
    pub advice: &'static str,
    /// A rough cost of running such a line once, for comparison with the other kinds of slow place.
    pub cost: u32,
    /// The lines, with those that are likely to run most often first.
    pub lines: &'static [Line],
}

#[derive(Debug)]
pub struct Counter {
    pub function: &'static str,
    pub line: Line,
    pub counted: Counted,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Counted {
    /// The calls of the function that starts on this line.
    Calls,
    /// What the line spends of the budget.
    Budget,
    /// Like `Budget`, for a line that the top level has already run.
    BudgetAfterTopLevel,
    /// Like `Budget`, for a line that continues a statement begun on an earlier line, and so may run without
    /// spending.
    BudgetInsideStatement,
}

thread_local! {
    static COUNTS: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// Adds 1 to a counter, which is given by its index in [`Findings::counters`].
pub fn count(counter: usize) {
    COUNTS.with_borrow_mut(|counts| {
        if counts.len() <= counter {
            counts.resize(counter + 1, 0);
        }
        counts[counter] += 1;
    });
}

/// Returns what this thread has counted since the last call. The vector may be shorter than the list of counters;
/// the rest are 0.
pub fn take_counts() -> Vec<u64> {
    COUNTS.take()
}
