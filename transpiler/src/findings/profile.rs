//! Makes a game count, by line, all that it spends of its budget, and the calls of each function.

use indexmap::IndexSet;
use rulec_runtime::private::findings::Counted;

use crate::ir::{self, Line, Program, StatementKind};
use crate::typed::{Expression, Head, Mode, Operation, Statement, TypedGame};
use crate::types::Kinds;

/// Each counter's function, line and meaning, in the order of their numbers.
pub(crate) type Counters = IndexSet<(String, Line, Counted)>;

/// Adds the counters to the game. `game` must be as inference left it, with a `Spend` for each statement and
/// iteration.
pub(crate) fn instrument(game: &mut TypedGame, program: &Program, top_level: &[u32]) -> Counters {
    let mut counters = Counters::new();
    // Every statement of the source gets a counter first. Inference has dropped the code that cannot run, but an
    // author wants to see that such code never ran.
    let start_up = program.start_up.as_ref().map(|start_up| start_up.function.0);
    for (_, function) in program.functions.iter().enumerate().filter(|&(index, _)| Some(index) != start_up) {
        Rewriter { counters: &mut counters, function, top_level }.reserve(&function.body);
    }
    for instance in game.instances.iter_mut().filter(|instance| instance.mode != Mode::StartUp) {
        let function = &program.functions[instance.function.0];
        let mut rewriter = Rewriter { counters: &mut counters, function, top_level };
        rewriter.block(&mut instance.body, function.line);
        instance.body.insert(0, Statement::Evaluate(rewriter.counter(function.line, Counted::Calls)));
    }
    counters
}

struct Rewriter<'game> {
    counters: &'game mut Counters,
    function: &'game ir::Function,
    top_level: &'game [u32],
}

impl Rewriter<'_> {
    fn counter(&mut self, line: Line, counted: Counted) -> Expression {
        let (number, _) = self.counters.insert_full((self.function.name.clone(), line, counted));
        Expression::new(line, Kinds::MISSING.into(), Operation::Count(number), Vec::new())
    }

    fn of_statement(&self, line: Line) -> Counted {
        let has_run = self.top_level.get(line as usize).is_some_and(|&spent| spent > 0);
        if has_run { Counted::BudgetAfterTopLevel } else { Counted::Budget }
    }

    fn spend(&mut self, line: Line) -> Expression {
        let counted = self.of_statement(line);
        let starts_statement = self.counters.contains(&(self.function.name.clone(), line, counted));
        self.counter(line, if starts_statement { counted } else { Counted::BudgetInsideStatement })
    }

    fn reserve(&mut self, block: &[ir::Statement]) {
        for statement in block {
            self.counter(statement.line, self.of_statement(statement.line));
            match &statement.kind {
                StatementKind::If { then, otherwise, .. } => {
                    [then, otherwise].into_iter().for_each(|arm| self.reserve(arm))
                }
                StatementKind::ForOf { body, .. }
                | StatementKind::ForRange { body, .. }
                | StatementKind::Loop { body, .. } => {
                    self.reserve(body);
                }
                _ => {}
            }
        }
    }

    /// `line` is that of the loop, if the block is a loop's body and so begins by spending for the iteration.
    fn block(&mut self, block: &mut Vec<Statement>, mut line: Line) {
        for mut statement in std::mem::take(block) {
            let mut count = |line| block.push(Statement::Evaluate(self.spend(line)));
            match &statement {
                Statement::Line(next) => line = *next,
                Statement::Spend(cost) => (0..*cost).for_each(|_| count(line)),
                Statement::Loop(repeated) => {
                    line = repeated.line;
                    if let Head::Range { line, .. } = repeated.head {
                        count(line);
                    }
                }
                _ => {}
            }
            statement
                .expressions_mut()
                .into_iter()
                .for_each(|expression| expression.walk_mut(&mut |part| self.call(part)));
            statement.blocks_mut().into_iter().for_each(|inner| self.block(inner, line));
            block.push(statement);
        }
    }

    fn call(&mut self, expression: &mut Expression) {
        if matches!(expression.operation, Operation::Call(_) | Operation::Builtin(_) | Operation::Method(_)) {
            expression.wrap(Operation::Sequence, vec![self.spend(expression.line)]);
        }
    }
}
