//! Runs a game's top level on the bytecode machine while the game is checked, and freezes the results as `Constants`.
//! An error there becomes a fault of the game. "Top-level constants" in docs/architecture.md tells the whole story.

mod evaluator;

use crate::diagnostics::Fault;
use crate::ir::{Function, GlobalId, StatementKind};
use crate::machine::assemble_declarators;
use crate::source::{Source, Span};
use evaluator::{Evaluator, Halt};
use rulec_runtime::private::{Console, Constants, freeze};
use rulec_runtime::{ErrorKind, GameError};

/// The code to run. It may come from a refused game, so that `meta` is checked along with the rest.
pub(crate) struct TopLevel<'a> {
    pub functions: &'a [Function],
    pub top_level: &'a Function,
    /// The declarator of each global.
    pub global_spans: &'a [Span],
    /// Which functions and globals have a refused part, and must not run.
    pub refused_functions: Vec<bool>,
    pub refused_globals: Vec<bool>,
    /// False if refused code outside the functions might have changed what the rest computes.
    pub is_whole: bool,
}

pub(crate) struct Evaluated {
    pub constants: Constants,
    /// What each line spent of the budget, by its number.
    pub spent: Vec<u32>,
    /// What `console.log` printed.
    pub console: Console,
    has_value: Vec<bool>,
}

impl Evaluated {
    /// False if a fault kept it from being computed. It is then missing in `constants`.
    pub fn has_value(&self, global: GlobalId) -> bool {
        self.has_value[global.0]
    }
}

pub(crate) fn evaluate(source: &Source, code: &TopLevel, faults: &mut Vec<Fault>) -> Evaluated {
    let assembled = assemble_declarators(code.functions, &code.refused_functions, code.top_level, |global| {
        !code.refused_globals[global.0]
    });
    let mut evaluator = Evaluator::new(&assembled, code.global_spans.len());
    // Once code has been skipped that might have changed other values, a later error may only be a consequence of
    // that. So errors are reported only while `is_whole` holds.
    let mut is_whole = code.is_whole;
    for statement in &code.top_level.body {
        let StatementKind::Let(variables) = &statement.kind else { continue };
        for (position, (local, _)) in variables.iter().enumerate() {
            let global = GlobalId(local.0);
            let calls = evaluator.calls;
            let Err(halt) = evaluator.define(global, (position == 0).then_some(statement.line)) else {
                continue;
            };
            let name = &code.top_level.locals[global.0];
            let fault = match halt {
                Halt::Refused => None,
                Halt::Error(stop) => Some(failure(source, code, global, evaluator.cx.take_error(stop))),
                Halt::Early(early, line) => {
                    let (early, declared) = (&code.top_level.locals[early.0], &code.global_spans[early.0]);
                    let span = source.unindented_line_span(line);
                    let found = source.text()[span.clone()].find(early.as_str());
                    Some(Fault::new(
                        found.map_or(span.clone(), |at| span.start + at..span.start + at + early.len()),
                        format!(
                            "`{early}` is used before its declaration on {}",
                            source.name_line_at(declared.start)
                        ),
                        format!(
                            "computing `{name}` needs it, and the top level runs in order: declare it above `{name}`"
                        ),
                    ))
                }
            };
            faults.extend(fault.filter(|_| is_whole));
            is_whole &= evaluator.calls == calls && !evaluator.is_exhausted();
        }
    }
    Evaluated {
        constants: freeze(&evaluator.globals, &evaluator.cx, evaluator.first_overflow),
        has_value: evaluator.globals.iter().map(Option::is_some).collect(),
        console: evaluator.cx.take_console(),
        spent: evaluator.spent,
    }
}

/// Computes only the chosen globals of an accepted game, and gives what that cost of the budget, without the cost of
/// the declarations themselves. Gives `None` if one of them fails, as it does if it writes into another. Neither of
/// those two could then be computed alone.
pub(crate) fn evaluate_apart(
    code: &TopLevel,
    is_chosen: impl Fn(GlobalId) -> bool,
) -> Option<(Constants, i64)> {
    let assembled = assemble_declarators(code.functions, &code.refused_functions, code.top_level, &is_chosen);
    let mut evaluator = Evaluator::new(&assembled, code.global_spans.len());
    for (global, _) in code.top_level.declarators().filter(|&(global, _)| is_chosen(global)) {
        evaluator.cx.enter_view();
        evaluator.define(global, None).ok()?;
    }
    Some((freeze(&evaluator.globals, &evaluator.cx, evaluator.first_overflow), evaluator.budget.spent()))
}

fn failure(source: &Source, code: &TopLevel, global: GlobalId, error: GameError) -> Fault {
    let declarator = &code.global_spans[global.0];
    let line = source.unindented_line_span(error.line);
    let name = &code.top_level.locals[global.0];
    let when = format!(
        "this happens while the top level computes `{name}` ({})",
        source.name_line_at(declarator.start)
    );
    let help = match error.kind {
        ErrorKind::Budget => format!("{when}; the whole top level shares one budget"),
        _ => format!("{when}, before any match"),
    };
    let span = if line.contains(&declarator.start) { declarator.clone() } else { line };
    Fault::new(span, format!("{} error: {}", error.kind, error.message), help)
}

#[cfg(test)]
mod tests {
    use super::*;
    use rulec_runtime::private::{Constant, Container};

    fn constants(code: &str) -> Constants {
        let game = format!("{code}\nfunction setup() {{}}\nfunction tick() {{}}\nfunction bot() {{}}");
        crate::front::accept(
            "game.js",
            game.as_bytes(),
            &Default::default(),
            crate::front::StartUpExtent::Dependent,
        )
        .unwrap()
        .constants
    }

    #[test]
    fn sharing_cycles_and_key_order_are_kept() {
        let constants =
            constants("const A = [], B = { b: A, 7: null }, GARBAGE = [[]].length, N = A.push(A);");
        let (a, b) = (Constant::Container(0), Constant::Container(1));
        assert_eq!(constants.globals, [a.clone(), b, Constant::Number(1), Constant::Number(1)]);
        let [Container::Array(items), Container::Object(entries)] = &constants.containers[..] else {
            panic!("{constants:?}");
        };
        assert_eq!(entries, &[("7".into(), Constant::Null), ("b".into(), a.clone())]);
        assert_eq!(items, &[a]);
    }

    #[test]
    fn the_first_overflow_is_noted_and_drifts() {
        let drifted = constants("const A = 9007199254740991;\nconst B = A + 2;\nconst C = B * 2;");
        assert_eq!((drifted.first_overflow, &drifted.globals[1]), (Some(2), &Constant::Number(1 << 53)));
        assert_eq!(constants("const A = 9007199254740992, B = -9007199254740991;").first_overflow, None);
        assert_eq!(constants("const A = -9007199254740992;").first_overflow, Some(1));
    }
}
