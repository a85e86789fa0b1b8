//! How large and how deep a game.js may be. Within these, no pass can exhaust its stack.

/// The size in bytes of the largest game.js that is accepted.
pub(crate) const MAX_SOURCE_BYTES: usize = 8 << 20;

/// Names, numbers, strings and punctuation marks. It is these, not bytes, that take memory.
pub(crate) const MAX_TOKENS: usize = 2_000_000;

/// Brackets of any kind inside one another.
pub(crate) const MAX_BRACKETS: usize = 500;

/// Tokens in one statement or list item, with those of the statements and items around it.
pub(crate) const MAX_TOKENS_IN_A_ROW: usize = 30_000;

/// Statements and expressions inside one another. Each `else if` and each operator of a chain is a level.
pub(crate) const MAX_DEPTH: usize = 2_000;

/// The same levels, counted through calls.
pub(crate) const MAX_CALL_DEPTH: usize = 5_000;

/// Operations in the top level. The budget comes first unless statements average over 100 operations.
pub(crate) const MAX_TOP_LEVEL_STEPS: usize = 200_000_000;

/// Faults past this many are counted but not shown.
pub(crate) const MAX_FAULTS_SHOWN: usize = 500;

/// The work that inference may do in the search for warnings. A step is about one expression of small types.
pub(crate) const MAX_WARNING_STEPS: usize = 10_000_000;

/// Untouched pages of a stack cost nothing.
pub(crate) const STACK_BYTES: usize = 512 << 20;

/// How many steps a loop or a function may take without a check of the budget.
pub(crate) const MAX_UNCHECKED_WORK: f64 = 100_000.0;
