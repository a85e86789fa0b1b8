//! Ways to go through the lowered IR, and to copy it.

use std::collections::{BTreeMap, BTreeSet};

use super::{Block, Function, Head, Instruction, Kind, Label, Operand, Source, Statement, VariableId};

/// Writes the accessors and the walks twice, for shared and for exclusive references.
macro_rules! walks {
    ($operands:ident, $blocks:ident, $instruction:ident $(, $mutable:tt)?) => {
        impl Statement {
            /// The statement's own operands, without those of the blocks inside it.
            pub fn $operands(&$($mutable)? self) -> Vec<&$($mutable)? Operand> {
                match &$($mutable)? self.kind {
                    Kind::Run(instruction) => Vec::from_iter(&$($mutable)? instruction.operands),
                    Kind::Assign(_, operand) | Kind::If { test: operand, .. } | Kind::Yield(operand) => vec![operand],
                    Kind::Return(operand) => Vec::from_iter(operand),
                    Kind::Loop(repeated) => match &$($mutable)? repeated.head {
                        Head::Forever => vec![],
                        Head::Count { from, to, .. } => vec![from, to],
                        Head::Steps { bounds, .. } => Vec::from_iter(bounds),
                        Head::List { items, .. } => Vec::from_iter(items),
                    },
                    Kind::Labelled(..) | Kind::Apart { .. } | Kind::Break(_) | Kind::Continue(_) | Kind::Unreachable => vec![],
                }
            }

            pub fn $blocks(&$($mutable)? self) -> Vec<&$($mutable)? Block> {
                match &$($mutable)? self.kind {
                    Kind::If { then, otherwise, .. } => vec![then, otherwise],
                    Kind::Loop(repeated) => vec![&$($mutable)? repeated.body],
                    Kind::Labelled(_, body) | Kind::Apart { body, .. } => vec![body],
                    _ => vec![],
                }
            }

            pub fn $instruction(&$($mutable)? self) -> Option<&$($mutable)? Instruction> {
                if let Kind::Run(instruction) = &$($mutable)? self.kind { Some(instruction) } else { None }
            }
        }
    };
}

walks!(operands, blocks, instruction);
walks!(operands_mut, blocks_mut, instruction_mut, mut);

impl Statement {
    /// The variables that it defines: for what follows it, or for its body if it is a loop.
    pub fn defined(&self) -> &[VariableId] {
        match &self.kind {
            Kind::Run(instruction) => &instruction.results,
            Kind::If { result, .. } => result.as_slice(),
            Kind::Loop(repeated) => match &repeated.head {
                Head::Forever => &[],
                Head::Count { index, .. } | Head::Steps { index, .. } | Head::List { item: index, .. } => {
                    std::slice::from_ref(index)
                }
            },
            _ => &[],
        }
    }

    /// The statement as a block of one.
    pub fn alone(&self) -> &[Statement] {
        std::slice::from_ref(self)
    }
}

/// Visits each statement, and then those inside it.
pub(crate) fn walk<'tree>(block: &'tree [Statement], visit: &mut impl FnMut(&'tree Statement)) {
    for statement in block {
        visit(statement);
        statement.blocks().into_iter().for_each(|inner| walk(inner, visit));
    }
}

pub(crate) fn walk_mut(block: &mut [Statement], visit: &mut impl FnMut(&mut Statement)) {
    for statement in block {
        visit(statement);
        statement.blocks_mut().into_iter().for_each(|inner| walk_mut(inner, visit));
    }
}

pub(crate) fn walk_instructions<'tree>(
    block: &'tree [Statement],
    visit: &mut impl FnMut(&'tree Instruction),
) {
    walk(block, &mut |statement| statement.instruction().into_iter().for_each(&mut *visit));
}

pub(crate) fn walk_instructions_mut(block: &mut [Statement], visit: &mut impl FnMut(&mut Instruction)) {
    walk_mut(block, &mut |statement| statement.instruction_mut().into_iter().for_each(&mut *visit));
}

/// Visits each block inside this one, and then this one.
pub(crate) fn walk_blocks_mut(block: &mut Block, visit: &mut impl FnMut(&mut Block)) {
    for statement in block.iter_mut() {
        statement.blocks_mut().into_iter().for_each(|inner| walk_blocks_mut(inner, visit));
    }
    visit(block);
}

pub(crate) fn any_statement(block: &[Statement], test: &impl Fn(&Statement) -> bool) -> bool {
    block.iter().any(|it| test(it) || it.blocks().into_iter().any(|inner| any_statement(inner, test)))
}

pub(crate) fn has_loop(block: &[Statement]) -> bool {
    any_statement(block, &|statement| matches!(statement.kind, Kind::Loop(_)))
}

/// Whether a run can get past the last statement of the block, as far as its jumps show.
pub(crate) fn can_end(block: &[Statement]) -> bool {
    let is_left = |label: Label, body: &[Statement]| {
        any_statement(body, &|it| matches!(it.kind, Kind::Break(target) if target == label))
    };
    match block.last().map(|last| &last.kind) {
        Some(Kind::Break(_) | Kind::Continue(_) | Kind::Return(_) | Kind::Unreachable) => false,
        Some(Kind::If { then, otherwise, .. }) => can_end(then) || can_end(otherwise),
        Some(Kind::Loop(repeated)) => {
            !matches!(repeated.head, Head::Forever) || is_left(repeated.label, &repeated.body)
        }
        Some(Kind::Labelled(label, body)) => can_end(body) || is_left(*label, body),
        _ => true,
    }
}

/// The variables that may differ from one run of the block to the next: those that it defines or assigns.
pub(crate) fn changing_variables(block: &[Statement]) -> BTreeSet<VariableId> {
    let mut changing = BTreeSet::new();
    walk(block, &mut |statement| {
        changing.extend(statement.defined());
        if let Kind::Assign(variable, _) = statement.kind {
            changing.insert(variable);
        }
    });
    changing
}

/// Replaces variables in all the block's operands. `replacements` maps each old variable to the new one.
pub(crate) fn substitute(block: &mut [Statement], replacements: &BTreeMap<VariableId, VariableId>) {
    walk_mut(block, &mut |statement| statement.substitute(replacements));
}

impl Statement {
    /// The same as [`substitute`], for the statement's own operands.
    pub fn substitute(&mut self, replacements: &BTreeMap<VariableId, VariableId>) {
        for operand in self.operands_mut() {
            if let Some(&other) = operand.variable().and_then(|variable| replacements.get(&variable)) {
                operand.source = Source::Variable(other);
            }
        }
    }
}

impl Function {
    /// For each variable, how many operands name it.
    pub fn use_counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.variables.len()];
        walk(&self.body, &mut |statement| {
            statement.operands().into_iter().filter_map(Operand::variable).for_each(|id| counts[id.0] += 1);
        });
        counts
    }

    /// Lets `change` rewrite the body, while it adds variables and labels to the function.
    pub fn rewrite(&mut self, change: impl FnOnce(&mut Block, &mut Function)) {
        let mut body = std::mem::take(&mut self.body);
        change(&mut body, self);
        self.body = body;
    }

    /// A copy of the statement, with variables and labels of its own.
    pub fn duplicate(&mut self, original: &Statement) -> Statement {
        let (mut variables, mut labels) = (BTreeMap::new(), BTreeMap::new());
        walk(original.alone(), &mut |statement| {
            for &variable in statement.defined() {
                variables.insert(variable, VariableId(self.variables.len()));
                self.variables.push(self[variable].clone());
            }
        });
        let rename = |variable: &mut VariableId| *variable = *variables.get(variable).unwrap_or(variable);
        let mut copy = original.clone();
        walk_mut(std::slice::from_mut(&mut copy), &mut |statement| {
            statement.substitute(&variables);
            let mut relabel = |label: &mut Label| *label = *labels.entry(*label).or_insert(self.add_label());
            match &mut statement.kind {
                Kind::Run(instruction) => instruction.results.iter_mut().for_each(rename),
                Kind::Assign(variable, _) | Kind::If { result: Some(variable), .. } => rename(variable),
                Kind::Loop(repeated) => {
                    relabel(&mut repeated.label);
                    repeated.invariants.iter_mut().for_each(|(variable, _)| rename(variable));
                    if let Head::Count { index, .. }
                    | Head::Steps { index, .. }
                    | Head::List { item: index, .. } = &mut repeated.head
                    {
                        rename(index);
                    }
                }
                Kind::Labelled(label, _) => relabel(label),
                Kind::Apart { outputs, .. } => outputs.iter_mut().for_each(rename),
                Kind::Break(label) | Kind::Continue(label) => *label = *labels.get(label).unwrap_or(label),
                Kind::If { .. } | Kind::Yield(_) | Kind::Return(_) | Kind::Unreachable => {}
            }
        });
        copy
    }
}
