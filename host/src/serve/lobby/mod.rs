//! How rooms come to be, and how a new socket gets to one.

mod greeting;
mod opening;
mod reopening;

pub use greeting::Greeting;
pub use opening::{admit, new_record};
pub use reopening::Inheritance;
