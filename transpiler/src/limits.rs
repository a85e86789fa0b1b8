//! How large and how deep a game.js may be. Within these, no pass can exhaust its stack.

/// The size in bytes of the largest game.js that is accepted.
pub(crate) const MAX_SOURCE_BYTES: usize = 8 << 20;

/// The most tokens, which are names, numbers, strings and punctuation marks. The memory needed depends on these and
/// not on the bytes.
pub(crate) const MAX_TOKENS: usize = 2_000_000;

/// The deepest nesting of brackets of any kind.
pub(crate) const MAX_BRACKETS: usize = 500;

/// The most tokens in one statement or list item, counted with those of the statements and items around it.
pub(crate) const MAX_TOKENS_IN_A_ROW: usize = 30_000;

/// The deepest nesting of statements and expressions. Each `else if` and each operator of a chain is a level.
pub(crate) const MAX_DEPTH: usize = 2_000;

/// The deepest such nesting when a called function counts as nested inside its call.
pub(crate) const MAX_CALL_DEPTH: usize = 5_000;

/// The most operations that the top level may run. The budget runs out first, unless its statements average over 100
/// operations.
pub(crate) const MAX_TOP_LEVEL_STEPS: usize = 200_000_000;

/// Faults past this many are counted but not shown.
pub(crate) const MAX_FAULTS_SHOWN: usize = 500;

/// The work that inference may do in the search for warnings. A step is about one expression of small types.
pub(crate) const MAX_WARNING_STEPS: usize = 10_000_000;

/// The stack of the transpiler's thread. It can be generous, because pages that are never touched take no memory.
pub(crate) const STACK_BYTES: usize = 512 << 20;

/// How many steps a loop or a function may take without a check of the budget.
pub(crate) const MAX_UNCHECKED_WORK: f64 = 100_000.0;
