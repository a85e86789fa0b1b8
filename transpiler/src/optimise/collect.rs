//! Lets the collector run at the head of a loop that can make much garbage, such as a search that copies a board.
//!
//! ```text
//! before: loop i = count 0, n                   after: loop i = count 0, n
//!           copy = ArrayMethod(Slice) board              if IsCollectionDue
//!                                                          Keep board
//!                                                          Collect
//!                                                          Reload board
//!                                                        copy = ArrayMethod(Slice) board
//! ```
//!
//! The collector moves arrays and objects, which would leave variables pointing at their old places. So before a
//! `Collect`, and before each call that may collect, `Keep` puts the variables that are still needed on a stack that
//! the collector updates. Afterwards `Reload` reads them back.

use std::collections::BTreeMap;

use crate::api::{ApiProperty, Gives};
use crate::lowered::{
    Block, Field, Function, Garbage, Head, Instruction, Kind, Op, Operand, Repr, Statement, Surroundings,
    VariableId, walk,
};
use crate::types::{Kinds, Origin, Strings, Type};

/// A loop that allocates no more than this many words of the heap in all needs no collection.
const FEW_WORDS: f64 = 32_768.0;
/// The size assumed for a string that may be long, and for a list of the entities. It lets a loop make 16 of them
/// without a collection.
const UNKNOWN_WORDS: f64 = FEW_WORDS / 16.0;
/// The extra size assumed for a container that may grow. The budget limits how many items are added, but each time
/// that the container's room doubles, the old room becomes garbage.
const GROWTH_WORDS: f64 = 16.0;

pub(super) fn run(function: &mut Function, surroundings: Surroundings<'_>) {
    // `visualState` and `controls` cannot collect. The runtime tells what they may write from its position in the
    // heap, and a collection would change the positions.
    if function.loop_depth.is_none() {
        return;
    }
    function.rewrite(|body, function| {
        function.garbage = add_collections(body, function, surroundings);
        Keeper::new(body, function, surroundings).block(body);
    });
}

fn add_collections(block: &mut Block, function: &mut Function, surroundings: Surroundings<'_>) -> Garbage {
    let mut total = Garbage::default();
    for statement in block {
        let (line, mut own) = (statement.line, Garbage::default());
        for inner in statement.blocks_mut() {
            let inner = add_collections(inner, function, surroundings);
            own = Garbage { words: own.words + inner.words, cost: own.cost + inner.cost };
        }
        match &mut statement.kind {
            Kind::Run(instruction) => own = garbage_of(instruction, function, surroundings),
            Kind::Loop(_) if own.words == 0.0 => {}
            Kind::Loop(repeated) if own.words * repeated.trips.max(1.0) <= FEW_WORDS => {
                own = Garbage { words: own.words * repeated.trips, cost: own.cost * repeated.trips.min(1.0) };
            }
            // This loop allocates at most one word for each unit of the budget that it spends. So the budget alone
            // keeps its garbage within 16 MB for one call of an entry point.
            Kind::Loop(_) if own.words <= own.cost => own = Garbage::default(),
            Kind::Loop(repeated) => {
                let is_due = function.add_temporary(Repr::Boolean, Kinds::BOOLEAN.into());
                let then = vec![Instruction::new([], Op::Collect, Vec::new(), line).at(line)];
                let test = Instruction::new([is_due], Op::IsCollectionDue, Vec::new(), line).at(line);
                let branch =
                    Kind::If { result: None, test: function.operand(is_due), then, otherwise: Vec::new() };
                let place =
                    if matches!(repeated.head, Head::Forever) { after_exit_test(&repeated.body) } else { 0 };
                repeated.body.splice(place..place, [test, Statement { line, kind: branch }]);
                own = Garbage::default();
            }
            _ => {}
        }
        total = Garbage { words: total.words + own.words, cost: total.cost + own.cost };
    }
    total
}

/// Gives the position just after the test that ends the loop, or 0 if the body does not start with one. Putting the
/// collection there leaves the test first, so the loop can still be printed as `while`.
fn after_exit_test(body: &[Statement]) -> usize {
    let place = body.iter().position(|statement| statement.defined().is_empty()).unwrap_or(0);
    match body.get(place).map(|statement| &statement.kind) {
        Some(Kind::If { then, otherwise, .. })
            if then.is_empty() && matches!(otherwise[..], [Statement { kind: Kind::Break(_), .. }]) =>
        {
            place + 1
        }
        _ => 0,
    }
}

fn garbage_of(instruction: &Instruction, function: &Function, surroundings: Surroundings<'_>) -> Garbage {
    let (game, classes) = (surroundings.game, surroundings.classes);
    let longest = |ty: &Type| ty.arrays.iter().map(|site| game.site(site).length().high).fold(0.0, f64::max);
    let is_bounded = |part: &Operand| matches!(part.claim.strings, Strings::Known(_));
    let words = match instruction.op {
        Op::Spend(cost) => return Garbage { words: 0.0, cost: cost as f64 },
        Op::Call(callee) => return surroundings.functions[callee.0].garbage,
        Op::NewArray { site, capacity } => {
            let may_grow = game.site(site).length().high > f64::from(capacity);
            2.0 + f64::from(capacity) + if may_grow { GROWTH_WORDS } else { 0.0 }
        }
        Op::NumberArray(ref numbers) => numbers.len() as f64,
        Op::NewRecord { class, .. } | Op::NewIndexed(class) | Op::Box(class) => {
            1.0 + classes[class].slot_count() as f64
        }
        Op::NewTable(ref keys) => 4.0 * (keys.len() as f64 + GROWTH_WORDS),
        Op::Join { .. } | Op::Plus { .. } if instruction.operands.iter().all(is_bounded) => GROWTH_WORDS,
        Op::Join { .. } | Op::Plus { .. } | Op::ApiProperty(ApiProperty::Entities) => UNKNOWN_WORDS,
        _ => match instruction.op.facts().map(|(facts, _)| facts.gives) {
            Some(Gives::Array | Gives::Any) if instruction.op.makes_result() => instruction
                .result()
                .map_or(UNKNOWN_WORDS, |result| GROWTH_WORDS + longest(&function[result].ty)),
            Some(Gives::Entity { .. }) => 2.0 * GROWTH_WORDS,
            _ => 0.0,
        },
    };
    Garbage { words, cost: 0.0 }
}

/// Puts `Keep` and `Reload` around whatever may collect.
struct Keeper<'game> {
    function: &'game mut Function,
    surroundings: Surroundings<'game>,
    /// For each variable, the number of the last statement that may need it. Statements are numbered as `walk` meets them.
    needed_until: Vec<usize>,
    /// For each view (a variable that holds where an array's items are), the variable of its array.
    arrays: BTreeMap<VariableId, VariableId>,
    scope: Vec<VariableId>,
    count: usize,
}

impl<'game> Keeper<'game> {
    fn new(body: &[Statement], function: &'game mut Function, surroundings: Surroundings<'game>) -> Self {
        let views = function.view_parameters.iter().map(|&(view, index)| (view, function.parameters[index]));
        let mut arrays: BTreeMap<_, _> = views.collect();
        let scope = function.parameters.iter().chain(arrays.keys()).copied().collect();
        walk(body, &mut |statement| {
            if let Some(read) = statement.instruction().filter(|it| it.op == Op::Items) {
                arrays.extend(read.result().zip(read.operands[0].variable()));
            }
        });
        let mut needed_until = vec![0; function.variables.len()];
        note_needs(body, &mut 0, &mut vec![0; function.variables.len()], &mut needed_until);
        for (view, array) in &arrays {
            needed_until[array.0] = needed_until[array.0].max(needed_until[view.0]);
        }
        Keeper { function, surroundings, needed_until, arrays, scope, count: 0 }
    }

    fn block(&mut self, block: &mut Block) {
        let outer = self.scope.len();
        for mut statement in std::mem::take(block) {
            self.count += 1;
            let (line, depth) = (statement.line, self.scope.len());
            let reloads = match statement.instruction() {
                Some(instruction) if instruction.may_collect(self.surroundings) => self.keep(line, block),
                _ => Vec::new(),
            };
            let is_loop = matches!(statement.kind, Kind::Loop(_));
            self.scope.extend(statement.defined().iter().filter(|_| is_loop));
            statement.blocks_mut().into_iter().for_each(|inner| self.block(inner));
            self.scope.truncate(depth);
            self.scope.extend(statement.defined().iter().filter(|_| !is_loop));
            block.push(statement);
            block.extend(reloads.into_iter().map(|instruction| instruction.at(line)));
        }
        self.scope.truncate(outer);
    }

    /// Adds a `Keep` to the block, and gives what has to follow the collection.
    fn keep(&mut self, line: u32, block: &mut Block) -> Vec<Instruction> {
        let live: Vec<_> =
            self.scope.iter().copied().filter(|id| self.needed_until[id.0] > self.count).collect();
        let (mut kept, mut after, mut refreshes) = (Vec::new(), Vec::new(), Vec::new());
        for id in live {
            let whole = self.function.operand(id);
            match whole.repr {
                Repr::Items => {
                    let operands =
                        self.arrays.get(&id).map(|&array| vec![whole, self.function.operand(array)]);
                    refreshes
                        .extend(operands.map(|operands| Instruction::new([], Op::Refresh, operands, line)));
                }
                Repr::Struct(_) => kept.extend(self.strings_in(&whole, line, block)),
                _ if is_collected(&whole.claim, self.surroundings) => kept.push(whole),
                _ => {}
            }
        }
        block.extend((!kept.is_empty()).then(|| {
            Instruction::new([], Op::Keep, kept.iter().map(|it| it.taken_as(Repr::Value)).collect(), line)
                .at(line)
        }));
        after.extend(
            kept.into_iter().rev().map(|operand| Instruction::new([], Op::Reload, vec![operand], line)),
        );
        after.extend(refreshes);
        after
    }

    /// Reads those fields of a struct that may hold a string made at run time, so that they can be kept. No other
    /// field matters to the collector, because a struct never holds an array or an object.
    fn strings_in(&mut self, object: &Operand, line: u32, block: &mut Block) -> Vec<Operand> {
        let Repr::Struct(class) = object.repr else { return Vec::new() };
        let (layout, mut strings) = (&self.surroundings.classes[class], Vec::new());
        for ((ty, &key), slot) in layout.by_value.iter().flatten().zip(&layout.keys).zip(1..) {
            if is_collected(ty, self.surroundings) {
                let (string, op) = (
                    self.function.add_temporary(Repr::stored(ty), ty.clone()),
                    Op::StructField(Field { class, slot, key }),
                );
                block.push(Instruction::new([string], op, vec![object.clone()], line).at(line));
                strings.push(self.function.operand(string));
            }
        }
        strings
    }
}

/// Whether the collector may move or free one of these values.
fn is_collected(ty: &Type, surroundings: Surroundings<'_>) -> bool {
    let is_in_heap =
        |site| !matches!(surroundings.game.site(site).origin, Origin::TopLevel | Origin::StartUp);
    // A top-level object never moves. But one that has been held as a struct is allocated anew when it is stored, and
    // that copy can move.
    let may_be_copy = |site| surroundings.classes[surroundings.classes.of_site(site)].by_value.is_some();
    matches!(ty.strings, Strings::Any(_))
        || ty.arrays.iter().any(is_in_heap)
        || ty.objects.iter().any(|it| is_in_heap(it) || may_be_copy(it))
}

/// Fills in `needed_until`. A variable that a loop uses but does not define is needed until the loop's end, because
/// the next iteration uses it again.
fn note_needs(block: &[Statement], count: &mut usize, defined_at: &mut [usize], needed_until: &mut [usize]) {
    for statement in block {
        *count += 1;
        let start = *count;
        statement.defined().iter().for_each(|id| defined_at[id.0] = start);
        statement
            .operands()
            .into_iter()
            .filter_map(Operand::variable)
            .for_each(|id| needed_until[id.0] = start);
        statement.blocks().into_iter().for_each(|inner| note_needs(inner, count, defined_at, needed_until));
        if let Kind::Loop(repeated) = &statement.kind {
            walk(&repeated.body, &mut |inner| {
                let used = inner.operands().into_iter().filter_map(Operand::variable);
                used.filter(|id| defined_at[id.0] < start).for_each(|id| needed_until[id.0] = *count + 1);
            });
        }
    }
}
