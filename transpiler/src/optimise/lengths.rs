//! Tests once, before a loop, that its arrays are long enough for the indexes inside. The loop is then written twice:
//! without tests of those indexes, and as it was.
//!
//! ```text
//! before: loop i = count 0, 8                   after: if Length(row) >= 8
//!           %1 = Item(Index) row, i, items               loop i = count 0, 8
//!                                                          %1 = Item(None) row, i, items
//!                                                      else
//!                                                        loop ... as before
//! ```

use std::collections::BTreeMap;

use super::size;
use super::steady::Steady;
use crate::ir::{Comparison, Line};
use crate::lowered::{
    Block, Compared, Function, Instruction, ItemCheck, Kind, Loop, Memory, Op, Operand, Repr, Statement,
    Surroundings, VariableId, walk_instructions, walk_instructions_mut,
};
use crate::types::{Interval, Kinds};

const MIN_TRIPS: f64 = 4.0;
const MAX_SIZE: usize = 450;
/// Only indexes within these bounds are tested ahead. A larger bound most likely comes from inference widening it
/// (`Interval::widened_from`), so the array would not be that long, and the test would always fail.
const INDEXES: Interval = Interval { low: 0.0, high: 1000.0 };

/// An array that a loop reads through a view, and the length that makes all those reads safe.
struct Need {
    array: Operand,
    view: Operand,
    length: i64,
}

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    if let Some(depth) = function.loop_depth {
        function.rewrite(|body, function| choose(body, depth, function, surroundings));
    }
}

/// `depth` is how many loops can be around the block.
fn choose(block: &mut Block, depth: usize, function: &mut Function, surroundings: Surroundings<'_>) {
    for mut statement in std::mem::take(block) {
        let needs = match &statement.kind {
            Kind::Loop(repeated) if depth > 0 && is_worth_copying(repeated, surroundings) => {
                needs(statement.alone(), function, surroundings)
            }
            _ => BTreeMap::new(),
        };
        if needs.is_empty() {
            let inside = depth + usize::from(matches!(statement.kind, Kind::Loop(_)));
            statement
                .blocks_mut()
                .into_iter()
                .for_each(|inner| choose(inner, inside, function, surroundings));
            block.push(statement);
            continue;
        }
        let (mut quick, line) = (vec![function.duplicate(&statement)], statement.line);
        walk_instructions_mut(&mut quick, &mut |instruction| {
            let is_covered = bounded_view(instruction).is_some_and(|view| needs.contains_key(&view));
            if let (Op::Item { check, .. }, true) = (&mut instruction.op, is_covered) {
                *check = ItemCheck::None;
            }
        });
        let test = are_long_enough(needs.into_values(), line, block, function);
        block.push(Statement {
            line,
            kind: Kind::If { result: None, test, then: quick, otherwise: vec![statement] },
        });
    }
}

fn is_worth_copying(repeated: &Loop, surroundings: Surroundings<'_>) -> bool {
    size::copies(repeated) == 1
        && repeated.trips >= MIN_TRIPS
        && size::of(&repeated.body, surroundings) <= MAX_SIZE
}

/// Gives the view through which an item is read, if the read tests its index and that index is within `INDEXES`.
fn bounded_view(read: &Instruction) -> Option<VariableId> {
    let Op::Item { check: ItemCheck::Index | ItemCheck::Array, .. } = read.op else { return None };
    let index = &read.operands[1].claim;
    read.view()?.variable().filter(|_| index.is_number() && index.numbers.is_inside(INDEXES))
}

fn needs(
    code: &[Statement],
    function: &Function,
    surroundings: Surroundings<'_>,
) -> BTreeMap<VariableId, Need> {
    let (steady, mut needs) = (Steady::in_code(code, surroundings), BTreeMap::new());
    walk_instructions(code, &mut |read| {
        if let Some(id) = bounded_view(read).filter(|&id| steady.is_fixed(&function.operand(id)))
            && let Some(array) = read.operands[0].variable()
        {
            let (array, view) = (function.operand(array), function.operand(id));
            let need = needs.entry(id).or_insert(Need { array, view, length: 0 });
            need.length = need.length.max(read.operands[1].claim.numbers.high as i64 + 1);
        }
    });
    needs
}

/// Adds instructions to the block that test whether every array is long enough, and gives the boolean result.
fn are_long_enough(
    needs: impl Iterator<Item = Need>,
    line: Line,
    block: &mut Block,
    function: &mut Function,
) -> Operand {
    let mut comparisons = Vec::new();
    for Need { array, view, length } in needs {
        let actual = function.add_temporary(Repr::Number, Interval::LENGTH.into());
        function[actual].name = "length".into();
        block.push(Instruction::new([actual], Op::Length(Memory::Heap), vec![array, view], line).at(line));
        comparisons.push(vec![function.operand(actual), Operand::constant(length)]);
    }
    let mut all: Option<Operand> = None;
    for sides in comparisons {
        let [result, holds] = [(); 2].map(|()| function.add_temporary(Repr::Boolean, Kinds::BOOLEAN.into()));
        let compare = Op::Compare(Comparison::GreaterOrEqual, Compared::Numbers);
        let comparison = Instruction::new([holds], compare, sides, line).at(line);
        let give = |value| Statement { line, kind: Kind::Yield(value) };
        let Some(test) = all.replace(function.operand(result)) else {
            block.push(comparison);
            all = Some(function.operand(holds));
            continue;
        };
        let (then, otherwise) =
            (vec![comparison, give(function.operand(holds))], vec![give(Operand::constant(false))]);
        block.push(Statement { line, kind: Kind::If { result: Some(result), test, then, otherwise } });
    }
    all.expect("there is a need")
}
