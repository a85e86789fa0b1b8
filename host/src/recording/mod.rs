//! Replay files: their lines, and reading and writing them.

mod format;
mod read;
mod record;

pub use format::{Stop, mark_of};
pub use read::Recording;
pub use record::Recorder;
