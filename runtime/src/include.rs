//! Brings a game that a build script compiled into its crate.

/// Declares the module that `rulec_transpiler::build::compile_game` compiled under this name.
///
/// `include_game!(duel);` declares `mod duel`, which holds `pub static GAME: rulec_runtime::Game`.
/// Attributes and a visibility may come before the name, as in `include_game!(pub duel);`.
#[macro_export]
macro_rules! include_game {
    ($(#[$attribute:meta])* $visibility:vis $name:ident) => {
        /// A game compiled by rulec.
        $(#[$attribute])*
        // A crate's rules of style are for the code that its authors write.
        #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        $visibility mod $name {
            ::core::include!(::core::concat!(
                ::core::env!("OUT_DIR", "include_game! needs a build.rs that calls compile_game"),
                "/rulec-",
                ::core::stringify!($name),
                ".rs"
            ));
        }
    };
}

/// Opens the source of a game that has bodies, and fails the build if physics is turned off.
#[cfg(not(feature = "physics"))]
#[doc(hidden)]
#[macro_export]
macro_rules! require_physics {
    ($file:literal) => {
        ::core::compile_error!(::core::concat!(
            $file,
            " uses physics: in Cargo.toml, add `features = [\"physics\"]` to the rulec-runtime dependency"
        ));
    };
}

#[cfg(feature = "physics")]
#[doc(hidden)]
#[macro_export]
macro_rules! require_physics {
    ($file:literal) => {};
}

/// Unrolls a loop by repeating its body for each index. The body must use labelled blocks for `break` and
/// `continue`, since no Rust loop is left.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($label:lifetime: for $index:ident in [$($value:expr),* $(,)?] $body:block) => {
        $label: { $({ let $index: i64 = $value; $body })* }
    };
}
