//! Embeds the libraries that games link in the `rulec` command, and compiles the games of the tests.

#[cfg(feature = "test-games")]
mod dominion;
#[cfg(feature = "test-games")]
mod games;
mod libraries;
#[cfg(feature = "test-games")]
mod planted;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    #[cfg(feature = "test-games")]
    games::compile()?;
    #[cfg(feature = "test-games")]
    dominion::compile()?;
    #[cfg(feature = "test-games")]
    planted::compile()?;
    // Cargo sets this for the tests too, which expect English whatever the developer's locale.
    #[cfg(feature = "test-games")]
    println!("cargo::rustc-env=RULEC_LANG=en");
    libraries::embed()
}
