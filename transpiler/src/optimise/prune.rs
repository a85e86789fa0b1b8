//! Removes the instructions whose results nothing uses, unless they may fail or change something. It runs after
//! lowering and after every pass, so no pass has to tidy up.
//!
//! ```text
//! before: %1 = Field(x) p                       after: ArrayMethod(Push) list, 0
//!         %2 = ArrayMethod(Push) list, 0
//! ```

use crate::lowered::{Block, Function, Kind, Operand, walk};

pub(super) fn run(function: &mut Function) {
    let mut uses = function.use_counts();
    walk(&function.body, &mut |statement| {
        if let Kind::Assign(variable, _) = statement.kind {
            uses[variable.0] += 1;
        }
    });
    prune(&mut function.body, &mut uses, true);
}

/// Goes through the block backward, so that when a statement is removed, those that only fed it are removed too.
fn prune(block: &mut Block, uses: &mut [usize], is_yield_used: bool) {
    let mut kept = Vec::with_capacity(block.len());
    while let Some(mut statement) = block.pop() {
        let is_needed = match &mut statement.kind {
            Kind::Run(instruction) if instruction.results.iter().all(|result| uses[result.0] == 0) => {
                instruction.results.clear();
                !instruction.is_removable()
            }
            Kind::If { result, then, otherwise, .. } => {
                *result = result.filter(|result| uses[result.0] > 0);
                prune(otherwise, uses, result.is_some());
                prune(then, uses, result.is_some());
                !then.is_empty() || !otherwise.is_empty()
            }
            Kind::Yield(_) => is_yield_used,
            _ => {
                statement.blocks_mut().into_iter().for_each(|inner| prune(inner, uses, true));
                true
            }
        };
        if is_needed {
            kept.push(statement);
        } else {
            statement.operands().into_iter().filter_map(Operand::variable).for_each(|id| uses[id.0] -= 1);
        }
    }
    kept.reverse();
    *block = kept;
}
