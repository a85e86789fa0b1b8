//! Reads where an array's items are, and how many there are, once for a loop or a call that cannot resize the array.
//! The variable that holds this is the array's *view*. rustc cannot do this itself, because for all it knows, any
//! write to the heap might change the array's length.
//!
//! ```text
//! before: loop i = count 0, n                   after: items = Items row
//!           %1 = Item(Index) row, i                    loop i = count 0, n
//!                                                        %1 = Item(Index) row, i, items
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::steady::Steady;
use crate::lowered::{
    Block, Function, Instruction, Kind, Op, Operand, Repr, Role, Statement, Surroundings, VariableId,
    has_loop, walk_instructions,
};
use crate::types::Interval;

/// For each array that has one, the variable that holds where its items are.
type Views = BTreeMap<VariableId, VariableId>;

struct Slicer<'game> {
    function: &'game mut Function,
    surroundings: Surroundings<'game>,
    /// Lowering adds an `Items` instruction for each view that a call passes. If the caller already has that view,
    /// this maps the instruction's result to it, and the instruction is pruned.
    replacements: BTreeMap<VariableId, VariableId>,
}

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    if function.loop_depth.is_none() || !has_loop(&function.body) {
        return;
    }
    function.rewrite(|body, function| {
        let mut slicer = Slicer { function, surroundings, replacements: BTreeMap::new() };
        let mut views = Views::new();
        for array in slicer.steady_arrays(body, &views) {
            let parameter = slicer.function.parameters.iter().position(|&it| array.is(it));
            if let Some(index) =
                parameter.filter(|&it| slicer.function[slicer.function.parameters[it]].repr == Repr::Array)
            {
                let view = slicer.add_view(&array, &mut views);
                slicer.function.view_parameters.push((view, index));
            }
        }
        slicer.block(body, &views);
    });
}

impl Slicer<'_> {
    fn block(&mut self, block: &mut Block, views: &Views) {
        for mut statement in std::mem::take(block) {
            statement.substitute(&self.replacements);
            let (mut inside, line) = (views.clone(), statement.line);
            if matches!(statement.kind, Kind::Loop(_)) {
                for array in self.steady_arrays(statement.alone(), views) {
                    let view = self.add_view(&array, &mut inside);
                    block.push(Instruction::new([view], Op::Items, vec![array], line).at(line));
                }
            }
            if let Some(instruction) = statement.instruction_mut() {
                self.give_view(instruction, views);
            }
            statement.blocks_mut().into_iter().for_each(|inner| self.block(inner, &inside));
            block.push(statement);
        }
    }

    fn give_view(&mut self, instruction: &mut Instruction, views: &Views) {
        let Some(&view) = instruction.operands.first().and_then(|array| views.get(&array.variable()?)) else {
            return;
        };
        if instruction.op == Op::Items {
            self.replacements.extend(instruction.result().map(|own| (own, view)));
        } else if instruction.op.can_take_view() && instruction.view().is_none() {
            instruction.operands.push(self.function.operand(view));
        }
    }

    fn add_view(&mut self, array: &Operand, views: &mut Views) -> VariableId {
        let id = array.variable().expect("only a variable is steady");
        let name = format!("{}_items", self.function[id].name);
        let view = self.function.add_variable(&name, Repr::Items, Interval::LENGTH.into(), Role::Fixed);
        views.insert(id, view);
        view
    }

    /// The arrays that the code indexes and cannot resize, and that have no view yet, as they are at its start.
    fn steady_arrays(&self, code: &[Statement], views: &Views) -> Vec<Operand> {
        let mut indexed = BTreeSet::new();
        walk_instructions(code, &mut |instruction| {
            if instruction.op == Op::Items
                || instruction.op.can_take_view() && !matches!(instruction.op, Op::Length(_))
            {
                indexed.extend(instruction.operands[0].variable().filter(|id| !views.contains_key(id)));
            }
        });
        if indexed.is_empty() {
            return Vec::new();
        }
        let steady = Steady::in_code(code, self.surroundings);
        let at_start = |id| Some(self.function.operand(id).claiming(steady.claim_at_start(id)?.clone()));
        indexed.into_iter().filter_map(at_start).filter(|array| !steady.writes.resizes(array)).collect()
    }
}
