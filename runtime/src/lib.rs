//! What a game compiled by rulec runs on.

mod include;
mod operator;

/// What generated code and the transpiler call. It may change in any release.
#[doc(hidden)]
pub mod private {
    pub use crate::operator::{Arithmetic, Bitwise, Comparison};
    pub type Line = u32;
}
