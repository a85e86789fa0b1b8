//! Accepts a game together with its file of tests.

use super::{AcceptedGame, StartUpExtent, Unit, accept, decode, read};
use crate::diagnostics::{Diagnostics, Fault};
use crate::ir::Line;
use crate::options::Options;
use crate::source::Source;

/// Whether the function with this name, declared on this line, is a test.
pub(crate) fn is_test(name: &str, line: Line, source: &Source) -> bool {
    name.starts_with("test") && source.line_in_file(line).0
}

/// Takes the game's file, and then that of the tests. A game that is refused alone is reported first.
pub(crate) fn accept_with_tests(
    [game_name, tests_name]: [&str; 2],
    [game, tests]: [&[u8]; 2],
) -> Result<AcceptedGame, Diagnostics> {
    let options = Options::default();
    let game = accept(game_name, game, &options, StartUpExtent::Whole)?.source;
    let no_tests = |tests: &Source| {
        let help = "write a function whose name starts with `test`, such as `function testSetup(g) { assert(...); }`";
        Diagnostics::new(tests_name, tests, vec![Fault::new(0..0, "the file has no tests", help)])
    };
    if tests.trim_ascii().is_empty() {
        return Err(no_tests(&Source::new("")));
    }
    let tests = decode::decode(tests_name, tests)?;
    let (both, mut faults) = (game.followed_by(&tests), vec![]);
    if let Some(Unit { game: accepted, .. }) = read(&both, false, &mut faults).filter(|_| faults.is_empty()) {
        let has_tests = accepted.program.functions.iter().any(|it| is_test(&it.name, it.line, &both));
        return if has_tests { Ok(accepted) } else { Err(no_tests(&tests)) };
    }
    // A test can also cause a fault in the game, as by passing `g` to a function that stores its argument.
    let (in_tests, in_game): (Vec<_>, _) =
        faults.into_iter().partition(|fault| both.is_in_tests(fault.span.start));
    let start = both.text().len() - tests.text().len();
    let moved = |fault: Fault| Fault { span: fault.span.start - start..fault.span.end - start, ..fault };
    Err(match in_tests.is_empty() {
        true => Diagnostics::new(game_name, &game, in_game),
        false => Diagnostics::new(tests_name, &tests, in_tests.into_iter().map(moved).collect()),
    })
}
