//! Takes a game through the stages that follow the front end.

use rulec_runtime::private::Value;

use crate::api::Uses;
use crate::diagnostics::Diagnostics;
use crate::findings::{self, Counters, SlowPlace};
use crate::front::{self, StartUpExtent};
use crate::layout::{self, Classes};
use crate::lowered::{self, Function, Surroundings};
use crate::lowering::{self, Accepted, Signature};
use crate::options::Options;
use crate::typed::{self, Mode, Operation, TypedGame};
use crate::types::{Origin, Type};
use crate::{emit, infer, optimise};

/// A game that is ready to be printed.
pub(crate) struct Translated {
    pub accepted: front::AcceptedGame,
    game: TypedGame,
    classes: Classes,
    pub functions: Vec<Function>,
    slow_places: Vec<SlowPlace>,
    counters: Counters,
}

pub(crate) fn translate(
    file_name: &str,
    source: &[u8],
    options: &Options,
) -> Result<Translated, Diagnostics> {
    let mut options = options.clone();
    let mut accepted = front::accept(file_name, source, &options, StartUpExtent::Dependent)?;
    let mut game = infer::infer(&accepted.program, &accepted.constants, &options.passes);
    if start_up_may_write_a_constant(&game) {
        accepted = front::accept(file_name, source, &options, StartUpExtent::Whole)?;
        game = infer::infer(&accepted.program, &accepted.constants, &options.passes);
    }
    let front::AcceptedGame { program, constants, top_level_spent, .. } = &accepted;
    let mut classes = layout::lay_out(&game);
    let (slow_places, mut counters) = (findings::slow_places(&game, &classes), Counters::new());
    if options.profile {
        // A build for profiling runs no passes, because they would move or merge the code that is counted.
        options.passes.disable("all").expect("`all` is always a name");
        game = infer::infer(program, constants, &options.passes);
        classes = layout::lay_out(&game);
        counters = findings::instrument(&mut game, program, top_level_spent);
    }
    optimise::arrange(&game, program, &mut classes, &options.passes);
    let functions = optimise::functions(&game, &classes, Accepted { program, constants }, &options);
    Ok(Translated { accepted, game, classes, functions, slow_places, counters })
}

/// Whether some values of the parameters make the top level write into a value that was taken for a constant, as in
/// `for (const i of range(0, EXTRA)) CARDS.push(i)`. Then all of the top level has to run at start-up.
fn start_up_may_write_a_constant(game: &TypedGame) -> bool {
    let is_constant = |ty: &Type| {
        ty.arrays.iter().chain(ty.objects.iter()).any(|it| game.site(it).origin == Origin::TopLevel)
    };
    let mut writes = false;
    for instance in game.instances.iter().filter(|instance| instance.mode == Mode::StartUp) {
        typed::walk_block(&instance.body, &mut |expression| {
            let is_set = matches!(expression.operation, Operation::Set | Operation::SetInPlace);
            writes |= is_set && is_constant(&expression.operands[0].ty)
                || expression
                    .uses()
                    .any(|(operand, uses)| uses.contains(Uses::WRITES) && is_constant(&operand.ty));
        });
    }
    writes
}

impl Translated {
    pub fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { game: &self.game, classes: &self.classes, functions: &self.functions }
    }

    pub fn listing(&self) -> String {
        let listings: Vec<_> =
            self.functions.iter().map(|it| lowered::display(it, self.surroundings())).collect();
        listings.join("\n")
    }

    /// Gives the Rust source, and whether it uses physics.
    pub fn rust(&self, file_name: &str, options: &Options) -> (String, bool) {
        let front::AcceptedGame { text: source, program, constants, top_level_spent, .. } = &self.accepted;
        let (surroundings, entries, copies) = (self.surroundings(), self.entries(options), options.copies);
        let view_files =
            options.view_files.copies().map(|(name, copy)| (name, format!("{}/{copy}", options.view_folder)));
        let view_files = view_files.collect();
        let (rust, uses_physics) = emit::emit(&emit::Parts {
            file_name,
            source,
            program,
            constants,
            surroundings,
            entries,
            copies,
            view_files,
        });
        (
            rust + &findings::item(uses_physics, top_level_spent, &self.slow_places, &self.counters),
            uses_physics,
        )
    }

    /// The functions that the runtime calls.
    fn entries(&self, options: &Options) -> typed::Entries<Function> {
        let (ids, host) = (&self.game.entries, self.game.host);
        let accepted = Accepted { program: &self.accepted.program, constants: &self.accepted.constants };
        let lower = |id, api, argument, gives_value| {
            let mut entry = lowering::lower_entry(
                id,
                Signature { api, argument, gives_value },
                accepted,
                self.surroundings(),
            );
            optimise::tidy_and_verify(&mut entry, "lowering", self.surroundings(), options);
            entry
        };
        typed::Entries {
            setup: lower(ids.setup, Value::G, None, false),
            tick: lower(ids.tick, Value::G, Some(Type::object(host.inputs)), false),
            bot: lower(ids.bot, Value::G, Some(infer::seats()), true),
            guest_bots: ids
                .guest_bots
                .iter()
                .map(|&id| lower(id, Value::G, Some(infer::seats()), true))
                .collect(),
            visual_state: ids.visual_state.map(|id| lower(id, Value::G, None, true)),
            controls: ids.controls.map(|id| lower(id, Value::M, Some(Type::object(host.person)), true)),
            start_up: ids.start_up.map(|id| lower(id, Value::MISSING, None, false)),
        }
    }
}
