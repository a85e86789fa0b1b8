//! Translates a vsbox game.js into Rust.

mod api;
pub mod build;
mod declarations;
mod diagnostics;
mod emit;
mod evaluate;
mod findings;
mod front;
mod infer;
mod ir;
mod layout;
mod limits;
mod optimise;
mod options;
mod passes;
mod source;
mod typed;
mod types;

#[doc(hidden)]
pub use declarations::type_declarations;
pub use diagnostics::Diagnostics;
use limits::STACK_BYTES;
pub use options::Options;
#[doc(hidden)]
pub use source::read_source;

/// A game that [`check`] accepted.
#[derive(Debug, Clone)]
pub struct Checked {
    notes: Vec<String>,
}

impl Checked {
    /// Where the game relies on more than vsbox's page confirms. Each note is one line.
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
    on_large_stack(|| Ok(Checked { notes: front::accept(file_name, source, options)?.notes }))
}

/// Translates the bytes of a game.js into Rust. The same arguments always give the same source.
///
/// # Errors
///
/// Fails exactly when [`check`] does.
pub fn compile(file_name: &str, source: &[u8], options: &Options) -> Result<Compiled, Diagnostics> {
    on_large_stack(|| {
        let game = front::accept(file_name, source, options)?;
        let (rust, uses_physics) = back_end(file_name, &game, options);
        Ok(Compiled { rust, uses_physics, notes: game.notes })
    })
}

/// Gives the Rust source, and whether it uses physics.
fn back_end(file_name: &str, accepted: &front::Game, options: &Options) -> (String, bool) {
    let front::Game { text: source, program, constants, top_level_spent, .. } = accepted;
    let passes = &mut options.passes.clone();
    let mut game = infer::infer(program, constants, passes);
    let mut classes = layout::lay_out(&game);
    let slow_places = findings::slow_places(&game, &classes);
    let mut counters = findings::Counters::new();
    if options.profile {
        // No pass may move or merge what is counted.
        passes.disable("all").expect("`all` is always a name");
        game = infer::infer(program, constants, passes);
        classes = layout::lay_out(&game);
        counters = findings::instrument(&mut game, program, top_level_spent);
    }
    optimise::optimise(&mut game, &mut classes, program, passes);
    classes.merge_alike(emit::Repr::stored);
    let parts = emit::Parts { file_name, source, program, constants, game: &game, classes: &classes, passes };
    let (rust, uses_physics) = emit::emit(&parts);
    (rust + &findings::item(uses_physics, top_level_spent, &slow_places, &counters), uses_physics)
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().name("rulec-transpiler".into()).stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, work).expect("the system refused to start a thread");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
