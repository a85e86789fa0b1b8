//! What the transpiler found out about a game for `bench`, and the counters of a build for profiling.

use std::cell::RefCell;

use crate::fault::Line;

#[derive(Debug)]
pub struct Findings {
    pub uses_physics: bool,
    /// Of its own budget, with the values that are written in game.js.
    pub top_level_spent: u64,
    /// Those that are likely to matter most come first.
    pub slow_places: &'static [SlowPlace],
    /// Empty, unless the build is for profiling.
    pub counters: &'static [Counter],
}

impl Findings {
    pub const NONE: &Findings =
        &Findings { uses_physics: false, top_level_spent: 0, slow_places: &[], counters: &[] };
}

/// Code that kept a dynamic representation for one reason.
#[derive(Debug)]
pub struct SlowPlace {
    pub kind: &'static str,
    pub reason: &'static str,
    pub advice: &'static str,
    /// Of one run, roughly, against the other kinds.
    pub cost: u32,
    /// Those that are likely to run most come first.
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
    /// The same, for a line that the top level has run already.
    BudgetAfterTopLevel,
    /// The same, for a line that only goes on with a statement, and so may run without spending.
    BudgetInsideStatement,
}

thread_local! {
    static COUNTS: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// Takes an index into [`Findings::counters`].
pub fn count(counter: usize) {
    COUNTS.with_borrow_mut(|counts| {
        if counts.len() <= counter {
            counts.resize(counter + 1, 0);
        }
        counts[counter] += 1;
    });
}

/// What this thread has counted since the last call. Counters past the end are at 0.
pub fn take_counts() -> Vec<u64> {
    COUNTS.take()
}
