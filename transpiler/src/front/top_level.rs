//! Runs as much of the top level as the faults allow, and finds where each fault of `meta` is written.

use super::lower::Lowered;
use super::parse::span_of;
use crate::diagnostics::Fault;
use crate::evaluate::{Evaluated, TopLevel, evaluate};
use crate::ir::GlobalId;
use crate::source::{Source, Span};
use rulec_runtime::private::{MetaFault, Step, check_meta};
use swc_ecma_ast as ast;

pub(super) fn run(
    source: &Source,
    statements: &[ast::Stmt],
    lowered: &Lowered,
    faults: &mut Vec<Fault>,
    warnings: &mut Vec<Fault>,
) -> Evaluated {
    // A fault of the whole file, such as a missing entry point, has an empty span and does not spoil any declaration.
    let places = faults.iter().filter(|fault| fault.span != (0..0)).map(|fault| fault.span.start);
    let mut refused: Vec<usize> = places.chain(lowered.stand_ins.iter().copied()).collect();
    refused.sort_unstable();
    let count_in = |span: &Span| {
        refused.partition_point(|&at| at < span.end) - refused.partition_point(|&at| at < span.start)
    };
    let are_refused =
        |spans: &[Span]| spans.iter().map(|span| lowered.is_too_deep || count_in(span) > 0).collect();
    let code = TopLevel {
        functions: &lowered.functions,
        top_level: &lowered.top_level,
        global_spans: &lowered.global_spans,
        refused_functions: are_refused(&lowered.function_spans),
        refused_globals: are_refused(&lowered.global_spans),
        is_whole: lowered.function_spans.iter().map(count_in).sum::<usize>() == refused.len(),
    };
    let evaluated = evaluate(source, &code, faults);

    let global = lowered.globals.iter().position(|name| name == "meta");
    let declarations = statements.iter().filter_map(|statement| statement.as_decl()?.as_var());
    let mut declarators = declarations.flat_map(|declaration| &declaration.decls);
    if let Some(global) = global.filter(|&global| evaluated.has_value(GlobalId(global)))
        && let Some(declarator) = declarators.find(|it| span_of(it) == lowered.global_spans[global])
    {
        let found = check_meta(&evaluated.constants, &evaluated.constants.globals[global]);
        for fault in found {
            let list = if fault.is_tolerated { &mut *warnings } else { &mut *faults };
            list.push(Fault::new(place(declarator, &fault), fault.title, fault.help));
        }
    }
    evaluated
}

/// Finds where a fault of `meta` is written, by following the fault's path as far as `meta` consists of literals.
fn place(declarator: &ast::VarDeclarator, fault: &MetaFault) -> Span {
    let mut span = span_of(&declarator.name);
    let mut written = declarator.init.as_deref();
    for (index, step) in fault.path.iter().enumerate() {
        let Some((key, value)) = written.and_then(|written| part(written.unwrap_parens(), step)) else {
            break;
        };
        let is_key = fault.is_in_key && index + 1 == fault.path.len();
        span = value.filter(|_| !is_key).map_or(key, span_of);
        written = value;
    }
    span
}

/// Where the key is, and the value unless it is a shorthand.
fn part<'a>(whole: &'a ast::Expr, step: &Step) -> Option<(Span, Option<&'a ast::Expr>)> {
    match (whole, step) {
        (ast::Expr::Array(array), Step::Index(index)) => {
            let item = &*array.elems.get(*index)?.as_ref()?.expr;
            Some((span_of(item), Some(item)))
        }
        // The last of two equal keys gives the value.
        (ast::Expr::Object(object), Step::Key(wanted)) => {
            object.props.iter().rev().find_map(|property| match &**property.as_prop()? {
                ast::Prop::Shorthand(name) => (name.sym == **wanted).then(|| (span_of(name), None)),
                ast::Prop::KeyValue(pair) => {
                    is_named(&pair.key, wanted).then(|| (span_of(&pair.key), Some(&*pair.value)))
                }
                _ => None,
            })
        }
        _ => None,
    }
}

fn is_named(key: &ast::PropName, wanted: &str) -> bool {
    match key {
        ast::PropName::Ident(name) => name.sym == *wanted,
        ast::PropName::Str(name) => name.value.as_str() == Some(wanted),
        ast::PropName::Num(number) => wanted.parse() == Ok(number.value),
        ast::PropName::Computed(_) | ast::PropName::BigInt(_) => false,
    }
}
