//! Runs the functions of a game's own file of tests.
//!
//! The tests are checked as if they stood at the end of game.js. Each runs inside the context of a match of its own,
//! so it shares values with the rules, and can set up `g.state` by writing to it.

mod equality;
mod json;
mod play;

use rulec_runtime::private::wording::{printable, shortened};
use rulec_runtime::private::{Budget, Console, Thread, Value};
use rulec_runtime::{ErrorKind, Game, GameError, Player};

use super::explain::show;
use super::{Interpreted, Rules, load};
use crate::diagnostics::Diagnostics;
use crate::front;
use crate::ir::{FunctionId, TestCall};
use crate::machine::{Machine, Pause, Request};
use play::Play;

/// A test may call a bot many times, so it gets a hundred times the budget of an entry point.
const BUDGET: i64 = 100 * Budget::LIMIT;
/// What one test prints is kept up to this many bytes.
const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// Reads a seat such as `cpu:1`, or says what is wrong with it.
pub type SeatReader<'reader> = &'reader dyn Fn(&str, &Game) -> Result<Player, String>;

/// A game with its tests.
pub struct Tests {
    interpreted: Interpreted,
    tests: Vec<Test>,
}

struct Test {
    name: String,
    function: FunctionId,
    takes_g: bool,
}

/// How one test went. Both texts are whole lines, and safe to print.
pub struct TestResult {
    /// Why it failed, if it did. The first line is a summary.
    pub failure: Option<String>,
    /// What `console.log` printed.
    pub output: String,
}

/// Why a test stopped.
enum Failure {
    /// The test's own thread met an error.
    Error(GameError),
    /// The rules failed in a frame that the test played. The text explains that error.
    Rules(String),
    /// An assertion is false, or the test library was misused.
    Complaint(String),
}

pub(crate) fn load_tests(file_names: [&str; 2], sources: [&[u8]; 2]) -> Result<Tests, Diagnostics> {
    let accepted = front::accept_with_tests(file_names, sources)?;
    let tests: Vec<_> = (accepted.program.functions.iter().enumerate())
        .filter(|(_, function)| front::is_test(&function.name, function.line, &accepted.source))
        .map(|(index, it)| Test {
            name: it.name.clone(),
            function: FunctionId(index),
            takes_g: it.parameters > 0,
        })
        .collect();
    let functions: Vec<_> = tests.iter().map(|test| test.function).collect();
    Ok(Tests { interpreted: load(accepted, file_names, &functions, &Default::default()), tests })
}

impl Tests {
    /// The names of the tests, in the order of the file.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().map(|test| test.name.as_str())
    }

    /// Runs the test that is at this place among the names.
    pub fn run(&self, index: usize, read_seat: SeatReader<'_>) -> TestResult {
        let (rules, test) = (self.interpreted.rules, &self.tests[index]);
        let mut play = Play::new(self.interpreted.game, rules, read_seat);
        let mut machine = rules.machine(Thread::default(), play.context());
        machine.start(
            rules.routines[test.function.0].as_ref().expect("a root is assembled"),
            &[Value::G],
            true,
        );
        let failure = match play.check() {
            // A test without `g` only calls the game's functions, so it can do without the match.
            Err(Failure::Rules(text)) if test.takes_g => Some(text),
            _ => {
                drive(&mut machine, &mut play).err().map(|it| describe(it, &machine.thread, rules, &mut play))
            }
        };
        TestResult { failure, output: play.finish() }
    }
}

fn drive(machine: &mut Machine<'_>, play: &mut Play<'_>) -> Result<(), Failure> {
    let mut budget = Budget::default();
    budget.spend(Budget::LIMIT - BUDGET);
    loop {
        match machine.run(&mut budget, play.context()).map_err(|stop| play.context().take_error(stop)) {
            Ok(Pause::Returned(_)) => return Ok(()),
            Ok(Pause::Asked(Request::Test { to, call, arguments }, _)) => {
                let arguments = machine.values(arguments);
                // The match may collect garbage, which moves what the test's variables refer to.
                let Thread { registers, roots, .. } = &mut machine.thread;
                play.context().workspace.held = registers[roots.clone()].to_vec();
                let result = answer(call, &arguments, &mut budget, play);
                registers[roots.clone()].copy_from_slice(&std::mem::take(&mut play.context().workspace.held));
                *machine.register(to) = result.inspect_err(|_| machine.step_back())?;
            }
            Ok(Pause::Asked(..)) => unreachable!("only the top level asks for anything else"),
            Err(error) if error.kind == ErrorKind::Budget && budget.spent() > Budget::LIMIT => {
                return Err(Failure::Complaint(
                    "the test ran more than 200,000,000 statements and calls".into(),
                ));
            }
            Err(error) => return Err(Failure::Error(error)),
        }
    }
}

fn answer(
    call: TestCall,
    arguments: &[Value],
    budget: &mut Budget,
    play: &mut Play<'_>,
) -> Result<Value, Failure> {
    let nth = |index: usize| arguments.get(index).copied().unwrap_or(Value::MISSING);
    let complain = |summary: &str, remark: Value, details: &str, play: &mut Play<'_>| {
        let remark = match remark {
            Value::MISSING => String::new(),
            text if text.is_string() => {
                format!(": {}", shortened(play.context().text(text.as_string()), 200))
            }
            other => format!(": {}", show(other, play.context())),
        };
        Err(Failure::Complaint(format!("{summary}{remark}{details}")))
    };
    match call {
        TestCall::Assert if !nth(0).is_truthy() => return complain("assert failed", nth(1), "", play),
        TestCall::Assert => {}
        TestCall::AssertEqual if arguments.len() < 2 => {
            return Err(Failure::Complaint(
                "assertEqual takes the actual value, and then the expected one".into(),
            ));
        }
        TestCall::AssertEqual => {
            let differences = equality::differences([nth(0), nth(1)], budget, play.context());
            if !differences.is_empty() {
                return complain(
                    "assertEqual failed",
                    nth(2),
                    &format!("\n  {}", differences.join("\n  ")),
                    play,
                );
            }
        }
        TestCall::Start => play.start(nth(0))?,
        TestCall::Step => play.step(nth(0), nth(1), budget)?,
        TestCall::Effects => return play.effects(),
        TestCall::Outcome => return play.outcome(),
    }
    Ok(Value::MISSING)
}

fn describe(failure: Failure, thread: &Thread, rules: &Rules, play: &mut Play<'_>) -> String {
    let heap = play.context();
    match failure {
        Failure::Error(error) => format!("{}\n{}", summary_of(&error), rules.describe_failure(thread, heap)),
        Failure::Rules(text) => format!("{text}The test was {}", rules.describe_calls(thread, heap)),
        Failure::Complaint(text) => format!("{text}\n{}", rules.describe_calls(thread, heap)),
    }
}

fn summary_of(error: &GameError) -> String {
    format!("{} ({})", printable(&error.message), error.kind)
}

/// Adds the calls of `console.log` to a test's output.
fn note_output(console: Console, rules: &Rules, output: &mut String) {
    for call in console.calls {
        if output.len() < MAX_OUTPUT_BYTES {
            let lines: Vec<_> = call.text.split('\n').map(printable).collect();
            *output += &format!("{}: {}\n", rules.place_of(call.line), lines.join("\n"));
            if output.len() >= MAX_OUTPUT_BYTES {
                *output += "(the rest of what this test prints is not shown)\n";
            }
        }
    }
}
