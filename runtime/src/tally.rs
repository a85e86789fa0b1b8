//! How generated functions spend the budget of the call that they are in.

use crate::budget::{Budget, exhausted};
use crate::context::{Context, Cx};
use crate::fault::{Line, Result};

/// How much of the budget one function has spent since it was called. It is a local variable, so it can stay in a
/// register. When the function returns, [`settle`] takes the total from the call's budget.
#[derive(Debug, Default)]
pub struct Tally {
    spent: i64,
}

impl Tally {
    #[inline(always)]
    pub fn spend(&mut self, cost: i64) {
        self.spent += cost;
    }

    /// Spends `cost` for each number from `from` to below `to`, and checks.
    #[inline(always)]
    pub fn spend_each(&mut self, from: i64, to: i64, cost: i64, line: Line, cx: &mut Context) -> Result<()> {
        self.spend((to - from) * cost);
        self.check(line, cx)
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

/// Runs an entry point with this budget.
#[inline(always)]
pub fn enter<const CHECKED: bool, T>(
    budget: &mut Budget,
    cx: &mut Context,
    function: impl FnOnce(&mut Cx<CHECKED>) -> Result<T>,
) -> Result<T> {
    cx.budget = *budget;
    let result = function(Cx::of(cx))?;
    *budget = cx.budget;
    Ok(result)
}
