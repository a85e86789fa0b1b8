//! Splits the top level into the constants, and the part that depends on parameters and runs at start-up.

use std::collections::BTreeSet;

use rulec_runtime::private::Constant;

use super::{AcceptedGame, StartUpExtent, Unit};
use crate::diagnostics::{Fault, closest};
use crate::evaluate::{TopLevel, evaluate_apart};
use crate::ir::{
    Expression, ExpressionKind, Function, FunctionId, GlobalId, Literal, LocalId, Operator, ParameterKind,
    StartUp, StatementKind, walk_block,
};

pub(super) fn set_apart(
    unit: Unit,
    names: &BTreeSet<String>,
    extent: StartUpExtent,
    faults: &mut Vec<Fault>,
) -> Option<AcceptedGame> {
    let found = names.iter().map(|name| find(name, &unit).map_err(|fault| faults.push(fault)).ok());
    let parameters: Vec<_> = found.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    let code = unit.code();
    let dependent = match evaluate_apart(&code, |_| true).filter(|_| extent == StartUpExtent::Dependent) {
        Some(_) => dependent_on(parameters.iter().map(|&(global, _)| global).collect(), &code),
        None => (0..code.global_spans.len()).map(GlobalId).collect(),
    };
    let apart = evaluate_apart(&code, |global| !dependent.contains(&global));
    let Unit { mut game, mut top_level, .. } = unit;
    let Some((constants, prepaid)) = apart else { return Some(game) };
    game.constants = constants;
    let program = &mut game.program;

    let given: Vec<_> = (program.globals.len()..).take(names.len()).map(GlobalId).collect();
    program.globals.extend(names.iter().map(|name| format!("given_{name}")));
    game.constants.globals.resize(program.globals.len(), Constant::Missing);
    for statement in &mut top_level.body {
        let StatementKind::Let(declarators) = &mut statement.kind else { continue };
        for (local, mut value) in std::mem::take(declarators) {
            let global = GlobalId(local.0);
            if let Some(index) = parameters.iter().position(|&(parameter, _)| parameter == global) {
                top_level.locals.push("given".into());
                value = unless_given(value, given[index], LocalId(top_level.locals.len() - 1));
            }
            if dependent.contains(&global) {
                let (line, kind) = (value.line, ExpressionKind::Define(global, Box::new(value)));
                declarators.push((local, Expression::implied(line, kind)));
            }
        }
    }
    program.start_up = Some(StartUp {
        function: FunctionId(program.functions.len()),
        parameters: names.iter().cloned().zip(parameters.iter().map(|&(_, kind)| kind)).collect(),
        variables: given.into_iter().chain(dependent).collect(),
        prepaid,
    });
    program.functions.push(top_level);
    Some(game)
}

pub(super) fn find(name: &str, unit: &Unit) -> Result<(GlobalId, ParameterKind), Fault> {
    let Unit { game, global_spans: spans, .. } = unit;
    let kind_of = |index: usize| match game.constants.globals[index] {
        Constant::Number(_) => Some(ParameterKind::Number),
        Constant::Boolean(_) => Some(ParameterKind::Boolean),
        Constant::String(_) => Some(ParameterKind::String),
        _ => None,
    };
    let globals = &game.program.globals;
    let Some(index) = globals.iter().position(|global| global == name) else {
        let settable: Vec<_> =
            (0..globals.len()).filter(|&it| kind_of(it).is_some()).map(|it| &*globals[it]).collect();
        let help = match closest(name, settable.iter().copied()) {
            Some(meant) => format!("did you mean `{meant}`?"),
            None if settable.is_empty() => format!("declare it, as in `const {name} = 1;`"),
            None => format!("those that can be set are {}", settable.join(", ")),
        };
        return Err(Fault::new(0..0, format!("there is no top-level constant `{name}` to set"), help));
    };
    kind_of(index).map(|kind| (GlobalId(index), kind)).ok_or_else(|| {
        let title = format!("`{name}` cannot be set, because it is not a number, a string or a boolean");
        Fault::new(
            spans[index].clone(),
            title,
            "give the part that is to vary a constant of its own, and set that",
        )
    })
}

/// The globals that are computed at start-up: the parameters, and every global that may read one of these. A global
/// that these may read before its declaration is included too. Such a read is an error, which can be detected only if
/// the global is a variable and not a constant.
fn dependent_on(mut dependent: BTreeSet<GlobalId>, code: &TopLevel) -> BTreeSet<GlobalId> {
    let mut known = vec![None; code.functions.len()];
    let reads: Vec<_> = (code.top_level.declarators())
        .map(|(global, value)| {
            let mut read = BTreeSet::new();
            value.walk(&mut |part| note_reads(part, code.functions, &mut known, &mut read));
            (global, read)
        })
        .collect();
    loop {
        let count = dependent.len();
        for (global, read) in &reads {
            if dependent.contains(global) || !read.is_disjoint(&dependent) {
                dependent.insert(*global);
                dependent.extend(read.range(*global..));
            }
        }
        if dependent.len() == count {
            return dependent;
        }
    }
}

/// `known` holds what each function reads, once that has been asked.
fn note_reads(
    expression: &Expression,
    functions: &[Function],
    known: &mut [Option<BTreeSet<GlobalId>>],
    read: &mut BTreeSet<GlobalId>,
) {
    match expression.kind {
        ExpressionKind::Global(global) => drop(read.insert(global)),
        ExpressionKind::Call(callee, _) => {
            if known[callee.0].is_none() {
                let mut inner = BTreeSet::new();
                walk_block(&functions[callee.0].body, &mut |part| {
                    note_reads(part, functions, known, &mut inner)
                });
                known[callee.0] = Some(inner);
            }
            read.extend(known[callee.0].iter().flatten());
        }
        _ => {}
    }
}

fn unless_given(written: Expression, given: GlobalId, temporary: LocalId) -> Expression {
    let line = written.line;
    let node = |kind| Box::new(Expression::implied(line, kind));
    let held = || node(ExpressionKind::Local(temporary));
    let test = node(ExpressionKind::Binary(
        Operator::Equal,
        held(),
        node(ExpressionKind::Literal(Literal::Missing)),
    ));
    let body = node(ExpressionKind::Conditional { test, then: Box::new(written), otherwise: held() });
    *node(ExpressionKind::With { temporary, value: node(ExpressionKind::Global(given)), body })
}
