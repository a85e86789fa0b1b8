//! The values that the top level leaves behind, as plain Rust data that does not depend on a heap. See "Top-level
//! constants" in docs/architecture.md.

use crate::fault::Line;

#[derive(Debug, Default)]
pub struct Constants {
    /// One for each of the program's globals.
    pub globals: Vec<Constant>,
    /// Every array and object that the globals reach, once each. They may share and form cycles.
    pub containers: Vec<Container>,
    /// The line of the first result that `--strict-integers` would have stopped at.
    pub first_overflow: Option<Line>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Constant {
    Missing,
    Null,
    Boolean(bool),
    /// In the runtime's one-word encoding.
    Number(i64),
    String(std::sync::Arc<str>),
    /// An index into [`Constants::containers`].
    Container(usize),
}

#[derive(Debug)]
pub enum Container {
    Array(Vec<Constant>),
    /// In JavaScript's key order.
    Object(Vec<(std::sync::Arc<str>, Constant)>),
}
