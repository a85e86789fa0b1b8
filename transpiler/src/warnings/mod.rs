//! Finds mistakes in an accepted game, from a lenient inference of it.
//!
//! Inference says what a value *may* be. A false alarm does more harm than a missed mistake, so a warning is given
//! only where every value that may be there makes the expression wrong.

mod arguments;
mod keys;
mod missing;
mod permissions;
mod roles;
mod routes;
mod spoilt;
mod switches;
mod unknown_keys;
mod uses;

use std::collections::{HashMap, HashSet};

use rulec_runtime::private::{Constants, Str};

use crate::diagnostics::Fault;
use crate::infer::{LenientGame, infer_leniently};
use crate::ir::Program;
use crate::limits::MAX_WARNING_STEPS;
use crate::source::{Source, Span};
use crate::typed::{Expression, Mode, Operation, TypedGame};
use routes::Routes;

pub(crate) const INCOMPLETE: &str =
    "the game is too large to search for every warning, so some may be left out";

/// The game is searched again after each search that finds a wrong read. The reason is that `if (s.raedy)` is always
/// false, which hides the code inside it until the read is known to be a mistake. This limits the searches, and so
/// how deeply such tests may nest.
const MAX_SEARCHES: usize = 6;

pub(crate) struct Found {
    pub warnings: Vec<Fault>,
    /// It is false if the search ran out of steps.
    pub is_complete: bool,
}

/// The game that is searched.
#[derive(Clone, Copy)]
struct Subject<'game> {
    program: &'game Program,
    source: &'game Source,
    game: &'game TypedGame,
    makers: &'game [Option<Mode>],
}

pub(crate) fn find(program: &Program, constants: &Constants, source: &Source) -> Found {
    let (mut by_place, mut wrong_reads) = (HashMap::<Span, Fault>::new(), HashSet::new());
    let mut steps_left = MAX_WARNING_STEPS;
    let mut is_complete = true;
    for _ in 0..MAX_SEARCHES {
        let Some(LenientGame { game, makers }) =
            infer_leniently(program, constants, &wrong_reads, &mut steps_left)
        else {
            is_complete = false;
            break;
        };
        let subject = Subject { program, source, game: &game, makers: &makers };
        let routes = Routes::of(subject);
        let traced = missing::trace(subject, &routes);
        let reads = unknown_keys::warnings(subject, &routes, &traced.reads);
        let known = wrong_reads.len();
        wrong_reads.extend(reads.iter().map(|warning| warning.span.clone()));
        let calls = arguments::warnings(subject, &routes, &traced);
        for warning in permissions::warnings(subject, &routes).into_iter().chain(calls).chain(reads) {
            by_place.entry(warning.span.clone()).or_insert(warning);
        }
        if wrong_reads.len() == known {
            break;
        }
    }
    let mut warnings: Vec<_> = by_place.into_values().collect();
    warnings.sort_by_key(|warning| (warning.span.start, warning.span.end));
    Found { warnings, is_complete }
}

impl<'game> Subject<'game> {
    /// The text of the expression between backticks, or `stand_in` if it is long or has none.
    fn quote(self, expression: &Expression, stand_in: &str) -> String {
        match self.source.quote(expression.span.clone(), "") {
            "" => stand_in.into(),
            text => format!("`{text}`"),
        }
    }

    /// The name in a read or a write such as `o.k`.
    fn key_of(self, access: &Expression) -> Option<Str> {
        let is_access = matches!(access.operation, Operation::Get | Operation::Set | Operation::SetInPlace);
        let key = access.operands.get(1).filter(|key| is_access && key.operation == Operation::Literal)?;
        key.ty.as_string().filter(|&name| !self.game.texts.reads_as_number(name))
    }

    fn text(self, name: Str) -> &'game str {
        self.game.texts.text(name)
    }
}
