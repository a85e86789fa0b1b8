//! Embeds the libraries that games link in the `rulec` command.

#[path = "build/libraries.rs"]
mod libraries;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    libraries::embed()
}
