//! Keeps a generated file from being compiled against a runtime of another version.

use crate::findings::Findings;
use crate::game::Game;

include!(concat!(env!("OUT_DIR"), "/layout.rs"));

/// Nothing implements this. It gives a message to the files that were generated without `require_layout!`.
#[diagnostic::on_unimplemented(
    message = "another version of rulec generated this file; emit it again with the `rulec emit` of the same version as rulec-runtime"
)]
pub trait EmittedAgain {}

impl Game {
    /// Only files that lack `require_layout!` call this, and it keeps them from compiling.
    #[doc(hidden)]
    pub const fn new(_: &'static Findings, _: impl EmittedAgain + Copy) -> Game {
        unreachable!()
    }
}
