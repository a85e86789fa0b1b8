//! Replay files: their lines, and reading and writing them.

mod format;
mod pace;
mod read;
mod record;

pub use format::{Header, Stop, Version, mark_of};
pub use pace::Pace;
pub use read::Recording;
pub use record::Recorder;
