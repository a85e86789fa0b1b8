//! Drives the machine through the top level's declarators, one at a time.

use std::sync::LazyLock;

use rulec_runtime::private::{Budget, Context, Stop, Thread, Value, blank_game};
use rulec_runtime::{ErrorKind, Game};

use crate::ir::{GlobalId, Line};
use crate::limits::MAX_TOP_LEVEL_STEPS;
use crate::machine::{Code, Machine, Pause, Request, Routine};

static BLANK: LazyLock<Game> = LazyLock::new(blank_game);

pub(super) enum Halt {
    Error(Stop),
    /// This global was read on this line before its declaration.
    Early(GlobalId, Line),
    /// The run reached code that has a fault, or read a global that a fault has left without a value.
    Refused,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Error(stop)
    }
}

pub(super) struct Evaluator<'code> {
    machine: Machine<'code>,
    /// The code that computes each global, by its id. A global with a fault has none.
    declarators: &'code [Option<Routine>],
    pub cx: Context,
    pub globals: Vec<Option<Value>>,
    pub first_overflow: Option<Line>,
    /// How many calls of the game's functions have begun.
    pub calls: u64,
    /// What each line has spent, by its number.
    pub spent: Vec<u32>,
    pub budget: Budget,
    /// How many expressions have been evaluated. The budget counts a statement as 1 however long it is, so this count
    /// has a limit of its own, which bounds the time.
    steps: usize,
}

impl<'code> Evaluator<'code> {
    pub fn new((code, declarators): &'code (Code, Vec<Option<Routine>>), globals: usize) -> Self {
        let mut cx = Context::for_evaluation(&BLANK);
        // Strict integers make the first overflow stop the machine. `allow_overflow` then notes its line and switches
        // them off, and the operation is repeated.
        cx.guards.strict_integers = true;
        Self {
            machine: Machine::new(code, Thread::default(), |_, _| Value::MISSING, &mut cx),
            declarators,
            cx,
            globals: vec![None; globals],
            first_overflow: None,
            calls: 0,
            spent: Vec::new(),
            budget: Budget::default(),
            steps: 0,
        }
    }

    /// Computes one global. `statement` is the line of the declaration if this is its first declarator, so that
    /// `const a = 1, b = 2` is paid for once.
    pub fn define(&mut self, global: GlobalId, statement: Option<Line>) -> Result<(), Halt> {
        let Some(routine) = &self.declarators[global.0] else {
            // The skipped declarator may contain a call, which might have changed other values.
            self.calls += 1;
            return Err(Halt::Refused);
        };
        statement.map_or(Ok(()), |line| self.spend(line))?;
        self.machine.start(routine, &[], false);
        loop {
            // Top-level code spends through `Request::Spend`, so the budget given here stays unused.
            match self.machine.run(&mut Budget::default(), &mut self.cx) {
                Ok(Pause::Returned(value)) => {
                    self.globals[global.0] = Some(value);
                    return Ok(());
                }
                Ok(Pause::Asked(request, line)) => self.answer(request, line, global)?,
                Err(stop) => self.allow_overflow(stop)?,
            }
        }
    }

    pub fn is_exhausted(&self) -> bool {
        self.budget.spent() > Budget::LIMIT || self.steps > MAX_TOP_LEVEL_STEPS
    }

    fn answer(&mut self, request: Request, line: Line, defining: GlobalId) -> Result<(), Halt> {
        match request {
            Request::Spend { cost, steps } => {
                self.steps += steps as usize;
                (0..cost).try_for_each(|_| self.spend(line))?;
            }
            Request::BeginCall => self.calls += 1,
            Request::Refused => return Err(Halt::Refused),
            Request::ReadGlobal { global, .. } if global as usize >= defining.0 => {
                return Err(Halt::Early(GlobalId(global as usize), line));
            }
            Request::ReadGlobal { to, global } => {
                *self.machine.register(to) = self.globals[global as usize].ok_or(Halt::Refused)?;
            }
            Request::DefineGlobal { .. } => unreachable!("only start-up code defines a global"),
            Request::Test { call, .. } => {
                let message = format!("the top level cannot call {}; only a test can", call.name());
                return Err(self.cx.fail(ErrorKind::Forbidden, line, message).into());
            }
        }
        Ok(())
    }

    fn spend(&mut self, line: Line) -> Result<(), Stop> {
        self.budget.spend(1);
        self.spent.resize(self.spent.len().max(line as usize + 1), 0);
        self.spent[line as usize] += 1;
        if self.steps > MAX_TOP_LEVEL_STEPS {
            let message = format!("the top level ran more than {MAX_TOP_LEVEL_STEPS} operations");
            return Err(self.cx.fail(ErrorKind::Budget, line, message));
        }
        self.budget.check(line, &mut self.cx)
    }

    /// Notes an overflow and switches strict integers off, so that the machine can repeat the operation and round its
    /// result as JavaScript does. Any other error is passed on.
    fn allow_overflow(&mut self, stop: Stop) -> Result<(), Stop> {
        let error = self.cx.take_error(stop);
        if error.kind != ErrorKind::Overflow {
            return Err(self.cx.fail(error.kind, error.line, error.message));
        }
        self.first_overflow = Some(error.line);
        self.cx.guards.strict_integers = false;
        Ok(())
    }
}
