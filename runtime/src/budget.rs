//! The count of statements and calls that one call of an entry point may run.

use crate::context::Context;
use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::Heap;

/// Code spends only for what it has already run, and checks now and then and at the end. So a call fails
/// exactly when it is over, and an error that came earlier is never hidden.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    left: i64,
}

impl Default for Budget {
    #[inline]
    fn default() -> Budget {
        Budget { left: Budget::LIMIT }
    }
}

impl Budget {
    pub const LIMIT: i64 = 2_000_000;

    #[inline(always)]
    pub fn spend(&mut self, cost: i64) {
        self.left -= cost;
    }

    #[inline(always)]
    pub fn check(&self, line: Line, heap: &mut Heap) -> Result<()> {
        if self.left < 0 { Err(exhausted(line, heap)) } else { Ok(()) }
    }

    pub fn spent(&self) -> i64 {
        Budget::LIMIT - self.left
    }
}

/// What one function has run since it was called. It is a local, and so stays in a register, until the function
/// returns and settles with the call's budget.
#[derive(Debug, Default)]
pub struct Tally {
    spent: i64,
}

impl Tally {
    #[inline(always)]
    pub fn spend(&mut self, cost: i64) {
        self.spent += cost;
    }

    #[inline(always)]
    pub fn check(&self, line: Line, cx: &mut Context) -> Result<()> {
        if self.spent > cx.budget.left { Err(exhausted(line, cx)) } else { Ok(()) }
    }
}

#[inline(always)]
pub fn settle<T>(result: T, tally: &Tally, cx: &mut Context) -> Result<T> {
    cx.budget.spend(tally.spent);
    Ok(result)
}

/// Runs an entry point, of whose cost `base_cost` is left to its caller.
#[inline(always)]
pub fn enter<T>(
    base_cost: i64,
    budget: &mut Budget,
    cx: &mut Context,
    function: impl FnOnce(&mut Context) -> Result<T>,
) -> Result<T> {
    cx.budget = *budget;
    let result = function(cx)?;
    budget.left = cx.budget.left - base_cost;
    Ok(result)
}

#[cold]
fn exhausted(line: Line, heap: &mut Heap) -> Stop {
    heap.fail(ErrorKind::Budget, line, "one call ran more than 2,000,000 statements and calls")
}
