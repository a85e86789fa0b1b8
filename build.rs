//! Embeds the libraries that games link in the `rulec` command, and compiles the games of the tests.

#[cfg(feature = "test-games")]
#[path = "build/dominion.rs"]
mod dominion;
#[cfg(feature = "test-games")]
#[path = "build/games.rs"]
mod games;
#[path = "build/libraries.rs"]
mod libraries;
#[cfg(feature = "test-games")]
#[path = "build/planted.rs"]
mod planted;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(feature = "test-games")]
    games::compile()?;
    #[cfg(feature = "test-games")]
    dominion::compile()?;
    #[cfg(feature = "test-games")]
    planted::compile()?;
    libraries::embed()
}
