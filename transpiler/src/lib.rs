//! Translates a vsbox game.js into Rust.

mod api;
mod back_end;
pub mod build;
mod declarations;
mod diagnostics;
mod emit;
mod evaluate;
mod findings;
mod front;
mod image;
mod infer;
mod interpreter;
mod ir;
mod layout;
mod limits;
mod lowered;
mod lowering;
mod machine;
mod optimise;
mod options;
mod passes;
mod source;
mod typed;
mod types;
mod view_files;
mod warnings;

#[doc(hidden)]
pub use declarations::type_declarations;
pub use diagnostics::Diagnostics;
use front::StartUpExtent;
#[doc(hidden)]
pub use interpreter::{Interpreted, TestResult, Tests};
use limits::STACK_BYTES;
#[doc(hidden)]
pub use options::Copies;
pub use options::Options;
use source::Source;
#[doc(hidden)]
pub use source::read_source;
#[doc(hidden)]
pub use view_files::{ViewFiles, ViewListing};

/// A game that [`check`] accepted.
#[derive(Debug, Clone)]
pub struct Checked {
    notes: Vec<String>,
}

impl Checked {
    /// The places where the game relies on more than vsbox's guide confirms. Each note is one line.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// A game that [`compile`] translated.
#[derive(Debug, Clone)]
pub struct Compiled {
    rust: String,
    uses_physics: bool,
    notes: Vec<String>,
}

impl Compiled {
    /// The game as Rust source.
    pub fn rust(&self) -> &str {
        &self.rust
    }

    /// Whether the source needs the runtime's physics.
    pub fn uses_physics(&self) -> bool {
        self.uses_physics
    }

    /// The same as [`Checked::notes`].
    pub fn notes(&self) -> &[String] {
        &self.notes
    }
}

/// Checks the bytes of a game.js, and runs its top level. `file_name` is used only in messages.
///
/// # Errors
///
/// Lists the faults of a game that is refused.
pub fn check(file_name: &str, source: &[u8], options: &Options) -> Result<Checked, Diagnostics> {
    on_large_stack(|| {
        Ok(Checked { notes: front::accept(file_name, source, options, StartUpExtent::Dependent)?.notes })
    })
}

/// Does what [`check`] does, and also gives the warnings about an accepted game, which takes longer.
///
/// # Errors
///
/// Fails exactly when [`check`] does.
#[doc(hidden)]
pub fn check_and_warn(
    file_name: &str,
    source: &[u8],
    options: &Options,
) -> Result<(Checked, Diagnostics), Diagnostics> {
    on_large_stack(|| {
        let mut game = front::accept(file_name, source, options, StartUpExtent::Dependent)?;
        let source = Source::of_accepted(source);
        let found = warnings::find(&game.program, &game.constants, &source);
        if !found.is_complete {
            game.notes.push(warnings::INCOMPLETE.into());
        }
        game.warnings.extend(found.warnings);
        Ok((Checked { notes: game.notes }, Diagnostics::warnings(file_name, &source, game.warnings)))
    })
}

/// Translates the bytes of a game.js into Rust. The same arguments always give the same source.
///
/// # Errors
///
/// Fails exactly when [`check`] does.
pub fn compile(file_name: &str, source: &[u8], options: &Options) -> Result<Compiled, Diagnostics> {
    on_large_stack(|| {
        let translated = back_end::translate(file_name, source, options)?;
        let (rust, uses_physics) = translated.rust(file_name, options);
        Ok(Compiled { rust, uses_physics, notes: translated.accepted.notes })
    })
}

/// The game's lowered IR after the passes that are on, as text. Its form may change in any release.
///
/// # Errors
///
/// Fails exactly when [`check`] does.
#[doc(hidden)]
pub fn lowered_ir(file_name: &str, source: &[u8], options: &Options) -> Result<String, Diagnostics> {
    on_large_stack(|| Ok(back_end::translate(file_name, source, options)?.listing()))
}

/// Makes a game ready to be interpreted, which takes about as long as [`check`].
///
/// # Errors
///
/// Fails exactly when [`check`] does.
#[doc(hidden)]
pub fn interpret(file_name: &str, source: &[u8], options: &Options) -> Result<Interpreted, Diagnostics> {
    on_large_stack(|| {
        let accepted = front::accept(file_name, source, options, StartUpExtent::Whole)?;
        Ok(interpreter::load(accepted, [file_name, ""], &[], &options.view_files))
    })
}

/// Makes a game's tests ready to be run. In both arguments, the game's file comes first and the file of tests second.
///
/// # Errors
///
/// Lists the faults of the game, or if it has none, those of the tests.
#[doc(hidden)]
pub fn load_tests(file_names: [&str; 2], sources: [&[u8]; 2]) -> Result<Tests, Diagnostics> {
    on_large_stack(|| interpreter::load_tests(file_names, sources))
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("rulec-transpiler".into()).stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, work).expect("the system refused to start a thread");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
