//! Plays a game at once, without compiling it: the machine runs its entry points for the runtime's own match.

mod explain;
mod load;
mod testing;

use std::fmt;

use rulec_runtime::private::{self as runtime, Budget, Console, Context, Interpreter, Result, Thread, Value};
use rulec_runtime::{EntryPoint, Game};

use crate::ir::{GlobalId, Guest};
use crate::machine::{Code, Machine, Pause, Request, Routine};
use crate::source::Source;
pub(crate) use load::load;
pub(crate) use testing::load_tests;
pub use testing::{TestResult, Tests};

/// A game that is ready to be interpreted. Its memory is never freed, like that of a compiled game.
pub struct Interpreted {
    rules: &'static Rules,
    /// It plays as the compiled game does.
    pub game: &'static Game,
    /// What `console.log` printed while the top level ran, with the constants as they are written.
    pub top_level_console: Console,
}

/// A game's bytecode, and all that explains it.
struct Rules {
    code: Code,
    /// The routine of each function, by its id. A function that nothing calls has none.
    routines: Vec<Option<Routine>>,
    /// The routine of each entry point that the game has.
    entries: Vec<Option<Routine>>,
    guests: Vec<Guest>,
    globals: Vec<Global>,
    /// The code of start-up, which only a game with parameters has.
    start_up: Option<(Code, Routine)>,
    source: Source,
    /// The names of the game's file, and of its tests' file.
    file_names: [String; 2],
}

struct Global {
    name: String,
    place: Place,
}

#[derive(Clone, Copy)]
enum Place {
    Constant(Value),
    Variable(runtime::Variable),
}

impl Rules {
    fn machine(&self, thread: Thread, cx: &mut Context) -> Machine<'_> {
        let global = |id: GlobalId, cx: &Context| match self.globals[id.0].place {
            Place::Constant(value) => value,
            Place::Variable(variable) => variable.get(cx),
        };
        Machine::new(&self.code, thread, global, cx)
    }
}

impl Interpreter for Rules {
    fn call(
        &self,
        entry: EntryPoint,
        argument: Value,
        budget: &mut Budget,
        cx: &mut Context,
    ) -> Result<Value> {
        let routine = match cx.guest().filter(|_| entry == EntryPoint::Bot) {
            Some(guest) => &self.routines[self.guests[guest].bot.0],
            None => &self.entries[entry as usize],
        };
        let routine = routine.as_ref().expect("the runtime calls only what the game has");
        let api = if entry == EntryPoint::Controls { Value::M } else { Value::G };
        // `visualState` and `controls` cannot collect. The runtime tells what they may write from its position in the
        // heap, and a collection would change the positions.
        let may_collect = matches!(entry, EntryPoint::Setup | EntryPoint::Tick | EntryPoint::Bot);
        let mut machine = self.machine(std::mem::take(&mut cx.workspace.thread), cx);
        machine.start(routine, &[api, argument], may_collect);
        let pause = machine.run(budget, cx);
        cx.workspace.thread = machine.thread;
        match pause? {
            Pause::Returned(value) => Ok(value),
            Pause::Asked(..) => unreachable!("in a match only a test asks, and no entry point can call one"),
        }
    }

    fn start_up(&self, budget: &mut Budget, cx: &mut Context) -> Result<()> {
        let (code, routine) = self.start_up.as_ref().expect("the runtime asks only a game with parameters");
        let mut machine = Machine::new(code, Thread::default(), |_, _| Value::MISSING, cx);
        machine.start(routine, &[], false);
        while let Pause::Asked(request, line) = machine.run(budget, cx)? {
            match request {
                Request::Spend { cost, .. } => {
                    budget.spend(cost.into());
                    budget.check(line, cx)?;
                }
                Request::ReadGlobal { to, global } => {
                    *machine.register(to) = match &self.globals[global as usize] {
                        Global { place: Place::Constant(value), .. } => *value,
                        Global { place: Place::Variable(variable), name } => {
                            variable.get_early(name, line, cx)?
                        }
                    };
                }
                Request::DefineGlobal { global, value } => {
                    if let Place::Variable(variable) = self.globals[global as usize].place {
                        variable.define(*machine.register(value), cx);
                    }
                }
                Request::BeginCall | Request::Refused | Request::Test { .. } => {}
            }
        }
        Ok(())
    }

    fn explain(&self, cx: &Context) -> String {
        self.describe_failure(&cx.workspace.thread, cx)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Rules").field("file_name", &self.file_names[0]).finish_non_exhaustive()
    }
}
