//! Refuses recursion, and chains of calls that are too deep.

use crate::diagnostics::Fault;
use crate::ir::{Function, FunctionId};
use crate::limits::MAX_CALL_DEPTH;
use crate::source::Span;

/// How many functions of a cycle are named.
const MOST_NAMED: usize = 8;

/// The calls that one function makes.
#[derive(Default)]
pub(super) struct Calls {
    pub sites: Vec<CallSite>,
    /// The deepest nesting in the function itself.
    pub depth: usize,
}

pub(super) struct CallSite {
    pub callee: FunctionId,
    pub span: Span,
    pub depth: usize,
}

#[derive(Clone, Copy)]
enum Visit {
    Waiting,
    /// The function is being visited, and is at this position in the current path.
    Open(usize),
    /// The function has been visited. The number is its depth, including the functions that it calls.
    Done(usize),
}

/// `calls` has one entry for each function, and a last one for the top level. Gives the greatest depth.
pub(super) fn check(functions: &[Function], calls: &[Calls], faults: &mut Vec<Fault>) -> usize {
    let mut deepest = 0;
    let mut visits = vec![Visit::Waiting; calls.len()];
    for root in 0..calls.len() {
        if !matches!(visits[root], Visit::Waiting) {
            continue;
        }
        // Each function on the path, and how many of its calls have been visited. This is a loop and not recursion,
        // since a long path could overflow the stack.
        let mut path = vec![(root, 0)];
        visits[root] = Visit::Open(0);
        while let Some((function, seen)) = path.pop() {
            let Some(site) = calls[function].sites.get(seen) else {
                let depth = depth_through(&calls[function], &visits, faults);
                visits[function] = Visit::Done(depth);
                deepest = deepest.max(depth);
                continue;
            };
            path.push((function, seen + 1));
            match visits[site.callee.0] {
                Visit::Waiting => {
                    visits[site.callee.0] = Visit::Open(path.len());
                    path.push((site.callee.0, 0));
                }
                Visit::Open(position) => faults.push(recursion(functions, &path[position..], site)),
                Visit::Done(_) => {}
            }
        }
    }
    deepest
}

fn depth_through(calls: &Calls, visits: &[Visit], faults: &mut Vec<Fault>) -> usize {
    let mut deepest = calls.depth;
    for site in &calls.sites {
        let Visit::Done(depth) = visits[site.callee.0] else { continue };
        // Only the call that crosses the limit is a fault, not every call above it.
        if depth <= MAX_CALL_DEPTH && site.depth + depth > MAX_CALL_DEPTH {
            let title =
                format!("calls and their nesting go deeper here than the limit of {MAX_CALL_DEPTH} levels");
            faults.push(Fault::new(site.span.clone(), title, "call the functions one after another"));
        }
        deepest = deepest.max(site.depth + depth);
    }
    deepest
}

fn recursion(functions: &[Function], cycle: &[(usize, usize)], site: &CallSite) -> Fault {
    let callee = &functions[site.callee.0].name;
    let mut through: Vec<String> = cycle[1..]
        .iter()
        .take(MOST_NAMED)
        .map(|&(function, _)| format!("`{}`", functions[function].name))
        .collect();
    if cycle.len() - 1 > MOST_NAMED {
        through.push("...".into());
    }
    let through = if through.is_empty() { String::new() } else { format!(" through {}", through.join(", ")) };
    calls_itself(callee, &through, site.span.clone())
}

/// `through` is empty, or names the other functions of the cycle.
pub(super) fn calls_itself(function: &str, through: &str, call: Span) -> Fault {
    Fault::new(
        call,
        format!("recursion is not allowed: `{function}` calls itself{through}"),
        "keep the work that is left in an array, and loop over it. That goes level by level; to go deep \
         first, as recursion does, `pop` the last item instead, and `push` the next ones in reverse:\n\
         const pending = [first];\n\
         for (const item of pending) { ... pending.push(next); }",
    )
}
