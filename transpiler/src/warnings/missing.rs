//! Follows values that are always missing, through variables, arguments and results, to where they are used.

use std::collections::{BTreeSet, HashMap};

use rulec_runtime::private::Str;

use super::Subject;
use super::routes::{Route, Routes};
use super::uses::{Use, use_of};
use crate::ir::{FunctionId, Line, LocalId, Operator};
use crate::source::Span;
use crate::typed::{Expression, Head, Operation, Statement};
use crate::types::Kinds;

#[derive(Default)]
pub(super) struct Traced {
    /// The worst use of each read that gives missing.
    pub reads: HashMap<Span, Use>,
    pub omissions: Vec<Omission>,
}

/// An argument that a call of one of the game's functions leaves out.
pub(super) struct Omission {
    pub call: Span,
    pub route: Route,
    pub function: FunctionId,
    pub parameter: usize,
    pub fate: Fate,
}

/// What becomes of a parameter that is always missing.
#[derive(Clone, Default)]
pub(super) struct Fate {
    pub worst: Use,
    /// The line of the worst use.
    pub line: Line,
    /// The keys under which it is stored.
    pub keys: BTreeSet<Str>,
}

impl Fate {
    fn used(worst: Use, line: Line) -> Fate {
        Fate { worst, line, keys: BTreeSet::new() }
    }
}

/// Where a missing value comes from.
#[derive(Clone)]
enum Cause {
    Read(Span),
    Parameter(usize),
}

/// What the callers of an instance need to know.
#[derive(Clone, Default)]
struct Summary {
    parameters: Vec<Fate>,
    result: Option<Cause>,
}

pub(super) fn trace(subject: Subject, routes: &Routes) -> Traced {
    let mut traced = Traced::default();
    let mut summaries = vec![Summary::default(); subject.game.instances.len()];
    for (index, instance, route) in routes.all(subject) {
        let count = instance.parameters.len();
        let mut tracer = Tracer {
            subject,
            route,
            summaries: &summaries,
            traced: &mut traced,
            locals: (0..count).map(|it| (LocalId(it), Cause::Parameter(it))).collect(),
            own: Summary { parameters: vec![Fate::default(); count], result: None },
            is_in_one_case: false,
        };
        tracer.block(&instance.body);
        summaries[index] = tracer.own;
    }
    traced
}

struct Tracer<'trace> {
    subject: Subject<'trace>,
    route: Route,
    summaries: &'trace [Summary],
    traced: &'trace mut Traced,
    /// For each local, where its value would come from if it were missing, judged by the latest assignment in the
    /// source.
    locals: HashMap<LocalId, Cause>,
    own: Summary,
    /// Whether the code is inside a test such as `order.kind === "bid"`. A caller that passes another kind of order
    /// may rightly leave out an argument that only this kind needs.
    is_in_one_case: bool,
}

impl Tracer<'_> {
    fn block(&mut self, block: &[Statement]) {
        for statement in block {
            for expression in statement.expressions() {
                let Some(cause) = self.expression(expression) else { continue };
                match statement {
                    Statement::Let(local, _) => self.locals.extend([(*local, cause)]),
                    Statement::Return(_) => self.own.result = Some(cause),
                    Statement::Loop(repeated) if !matches!(repeated.head, Head::While { .. }) => {
                        self.note(&cause, &Fate::used(Use::Computed, expression.line));
                    }
                    _ => {}
                }
            }
            if let Statement::If { test, then, otherwise } = statement {
                let outer = self.is_in_one_case;
                self.is_in_one_case |= picks_a_case(test);
                self.block(then);
                self.is_in_one_case = outer;
                self.block(otherwise);
            } else {
                statement.blocks().into_iter().for_each(|inner| self.block(inner));
            }
        }
    }

    /// Gives the cause, if the value is always missing and that is known.
    fn expression(&mut self, expression: &Expression) -> Option<Cause> {
        let mut causes = Vec::new();
        for (index, operand) in expression.operands.iter().enumerate() {
            let cause = self.expression(operand);
            if let Some(cause) = &cause {
                let key = match &expression.operation {
                    Operation::Object { keys, .. } => Some(keys[index]),
                    _ => self.subject.key_of(expression).filter(|_| index == 2),
                };
                let used = Fate::used(use_of(expression, index), expression.line);
                self.note(cause, &Fate { keys: key.into_iter().collect(), ..used });
                if let (Operation::Assign(local) | Operation::With(local), 0) = (&expression.operation, index)
                {
                    self.locals.insert(*local, cause.clone());
                }
            }
            causes.push(cause);
        }
        let cause = match expression.operation {
            // `scores[seat]` is missing because `seat` is.
            Operation::Get => causes[1].take().or_else(|| Some(Cause::Read(expression.span.clone()))),
            Operation::Local(local) => self.locals.get(&local).cloned(),
            Operation::Call(_) => self.call(expression, &causes),
            Operation::Assign(_) | Operation::With(_) | Operation::Sequence => causes.pop().flatten(),
            _ => None,
        };
        cause.filter(|_| expression.ty.is_only(Kinds::MISSING))
    }

    fn call(&mut self, call: &Expression, arguments: &[Option<Cause>]) -> Option<Cause> {
        let Operation::Call(callee) = call.operation else { return None };
        let (summary, function) = (&self.summaries[callee.0], self.subject.game.instances[callee.0].function);
        for (parameter, fate) in summary.parameters.iter().enumerate() {
            match arguments.get(parameter) {
                Some(Some(cause)) => self.note(cause, fate),
                Some(None) => {}
                None => {
                    let (call, route, fate) = (call.span.clone(), self.route, fate.clone());
                    self.traced.omissions.push(Omission { call, route, function, parameter, fate });
                }
            }
        }
        match summary.result.clone()? {
            Cause::Parameter(index) => arguments.get(index).cloned().flatten(),
            read => Some(read),
        }
    }

    fn note(&mut self, cause: &Cause, fate: &Fate) {
        match cause {
            Cause::Read(place) => {
                let worst = self.traced.reads.entry(place.clone()).or_default();
                *worst = fate.worst.max(*worst);
            }
            Cause::Parameter(_) if self.is_in_one_case => {}
            Cause::Parameter(index) => {
                let known = &mut self.own.parameters[*index];
                known.keys.extend(&fate.keys);
                if fate.worst > known.worst {
                    (known.worst, known.line) = (fate.worst, fate.line);
                }
            }
        }
    }
}

/// Whether the test passes only if something equals a certain string.
fn picks_a_case(test: &Expression) -> bool {
    match test.operation {
        Operation::Binary(Operator::Equal) => test.operands.iter().any(|side| side.ty.as_string().is_some()),
        Operation::And => test.operands.iter().any(picks_a_case),
        Operation::Or => test.operands.iter().all(picks_a_case),
        _ => false,
    }
}
