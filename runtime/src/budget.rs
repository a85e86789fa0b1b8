//! The count of statements and calls that one call of an entry point may run.

use crate::fault::{ErrorKind, Line, Result, Stop};
use crate::heap::Heap;

/// What a call of an entry point may still run. Code spends only for statements that it has already run, and checks
/// the budget from time to time and at the end of the call. So a call fails exactly when it is over the limit, and a
/// budget error never hides an error that came earlier.
#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub(crate) left: i64,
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

#[cold]
pub(crate) fn exhausted(line: Line, heap: &mut Heap) -> Stop {
    heap.fail(ErrorKind::Budget, line, "one call ran more than 2,000,000 statements and calls")
}
