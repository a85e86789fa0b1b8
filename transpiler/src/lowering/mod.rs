//! Turns a typed function into the lowered IR.
//!
//! Lowering chooses each value's representation, and for each operation the form with the fewest tests that the types
//! allow. It never reorders anything: instructions come out in the order in which JavaScript would run them. Every
//! statement, iteration and call gets a `Spend` of its own, and every loop and function gets a `CheckBudget`. The
//! pass `budget` later merges the former and removes most of the latter.

mod calls;
mod convert;
mod expressions;
mod literals;
mod loops;
mod operators;
mod reads;
mod statements;
mod writes;

use std::collections::{BTreeMap, BTreeSet};

use rulec_runtime::private::{Constants, Value};

use crate::ir::{self, Line, LocalId, Program};
use crate::lowered::{
    Block, Function, Instruction, Kind, Op, Operand, Repr, Role, Statement, Summary, Surroundings,
    VariableId, can_end,
};
use crate::typed::{self, Instance, InstanceId, Operation};
use crate::types::{Kinds, Type};

/// Says that no run gets past the code just lowered, because it jumps away or always stops the match. The block
/// already ends in that jump or in `Unreachable`, so `?` skips the rest of it.
struct Diverges;

type Lowered<T> = Result<T, Diverges>;

/// The game before inference, for its names and its constants.
#[derive(Clone, Copy)]
pub(crate) struct Accepted<'game> {
    pub program: &'game Program,
    pub constants: &'game Constants,
}

struct Lowerer<'game> {
    accepted: Accepted<'game>,
    surroundings: Surroundings<'game>,
    instance: &'game Instance,
    origin: &'game ir::Function,
    function: Function,
    /// The statements so far of the innermost block.
    block: Block,
    /// The line of the statement being lowered.
    line: Line,
    locals: BTreeMap<LocalId, VariableId>,
    assigned: BTreeSet<LocalId>,
    /// The loops around the statement being lowered.
    loops: Vec<loops::Exits>,
    /// While the value of a `SetInPlace` is being lowered, this is the item that it will write.
    place: Option<writes::Place<'game>>,
}

pub(crate) fn lower(id: InstanceId, accepted: Accepted<'_>, surroundings: Surroundings<'_>) -> Function {
    let mut lowerer = Lowerer::new(id, accepted, surroundings);
    typed::walk_block(&lowerer.instance.body, &mut |expression| {
        if let Operation::Assign(local) = expression.operation {
            lowerer.assigned.insert(local);
        }
    });
    for (index, ty) in lowerer.instance.parameters.iter().enumerate() {
        let (name, repr) = (&lowerer.origin.locals[index], lowerer.repr(ty));
        let parameter = lowerer.function.add_variable(name, repr, ty.clone(), Role::Fixed);
        lowerer.function.parameters.push(parameter);
        lowerer.receive(LocalId(index), parameter);
    }
    let result = &lowerer.instance.result;
    let gives_nothing = result.is_only(Kinds::MISSING) || result.is_never();
    lowerer.function.result = (!gives_nothing).then(|| lowerer.repr(result));
    lowerer.finish(|lowerer| {
        lowerer.run(Op::CheckBudget, Vec::new(), lowerer.line);
        lowerer.statements(&lowerer.instance.body)
    })
}

/// What the runtime passes to an entry point, and takes from it.
pub(crate) struct Signature {
    /// The first argument: `g`, `m`, or missing for start-up.
    pub api: Value,
    pub argument: Option<Type>,
    pub gives_value: bool,
}

/// Makes the wrapper through which the runtime calls an entry point. Its signature is fixed, whatever parameters the
/// game's function declares. The call itself costs nothing of the budget.
pub(crate) fn lower_entry(
    id: InstanceId,
    signature: Signature,
    accepted: Accepted<'_>,
    surroundings: Surroundings<'_>,
) -> Function {
    let mut lowerer = Lowerer::new(id, accepted, surroundings);
    let function = &mut lowerer.function;
    function.name = format!("enter_{}", function.name);
    function.result = signature.gives_value.then_some(Repr::Value);
    let argument =
        signature.argument.map(|ty| function.add_variable("input", Repr::stored(&ty), ty, Role::Fixed));
    function.parameters.extend(argument);
    let arguments =
        [Operand::constant(signature.api)].into_iter().chain(argument.map(|it| function.operand(it)));
    let arguments = arguments.collect();
    let mut entry = lowerer.finish(|lowerer| {
        let result = lowerer.call(id, arguments, &lowerer.instance.result, lowerer.line);
        let result = lowerer.unless_never(result, &lowerer.instance.result)?;
        lowerer.give(result)
    });
    entry.summary.uses_budget = true;
    entry
}

impl<'game> Lowerer<'game> {
    fn new(id: InstanceId, accepted: Accepted<'game>, surroundings: Surroundings<'game>) -> Self {
        let instance = &surroundings.game.instances[id.0];
        let origin = &accepted.program.functions[instance.function.0];
        let function = Function {
            origin: instance.function,
            name: origin.name.clone(),
            line: origin.line,
            variables: Vec::new(),
            label_count: 0,
            parameters: Vec::new(),
            view_parameters: Vec::new(),
            result: None,
            shown: instance.shown.clone(),
            body: Vec::new(),
            loop_depth: instance.loop_depth,
            call_count: instance.call_count,
            is_inlined: false,
            base_cost: 0,
            unchecked_work: 1.0,
            garbage: Default::default(),
            summary: Summary::default(),
        };
        Lowerer {
            accepted,
            surroundings,
            instance,
            origin,
            function,
            block: Vec::new(),
            line: origin.line,
            locals: BTreeMap::new(),
            assigned: BTreeSet::new(),
            loops: Vec::new(),
            place: None,
        }
    }

    fn finish(mut self, body: impl FnOnce(&mut Self) -> Lowered<()>) -> Function {
        if body(&mut self).is_ok() && can_end(&self.block) {
            self.push(Kind::Unreachable);
        }
        Function { body: self.block, ..self.function }
    }

    fn repr(&self, ty: &Type) -> Repr {
        Repr::of(ty, self.surroundings.classes)
    }

    /// Makes the variable for a local. The caller must add the statement that defines it.
    fn declare(&mut self, local: LocalId) -> VariableId {
        let ty = &self.instance.locals[local.0];
        let role = if self.assigned.contains(&local) { Role::Assigned } else { Role::Fixed };
        let variable =
            self.function.add_variable(&self.origin.locals[local.0], self.repr(ty), ty.clone(), role);
        self.locals.insert(local, variable);
        variable
    }

    /// Binds a parameter or a loop's item to the variable `given`. That variable must never change, so a local that
    /// the game assigns to gets a copy of it.
    fn receive(&mut self, local: LocalId, given: VariableId) {
        if self.assigned.contains(&local) {
            self.bind_operand(local, self.function.operand(given));
        } else {
            self.locals.insert(local, given);
        }
    }

    fn push(&mut self, kind: Kind) {
        self.block.push(Statement { line: self.line, kind });
    }

    /// Adds an instruction that gives nothing.
    fn run(&mut self, op: Op, operands: Vec<Operand>, line: Line) {
        self.push(Kind::Run(Instruction::new([], op, operands, line)));
    }

    /// Adds an instruction whose result has this type, in the simplest representation that holds the type.
    fn compute(&mut self, op: Op, operands: Vec<Operand>, ty: &Type, line: Line) -> Operand {
        self.compute_as(Repr::stored(ty), op, operands, ty, line)
    }

    fn compute_as(&mut self, repr: Repr, op: Op, operands: Vec<Operand>, ty: &Type, line: Line) -> Operand {
        let result = self.function.add_temporary(repr, ty.clone());
        self.push(Kind::Run(Instruction::new([result], op, operands, line)));
        self.function.operand(result)
    }

    fn spend(&mut self, cost: i64) {
        self.run(Op::Spend(cost), Vec::new(), self.line);
    }

    fn diverge(&mut self) -> Diverges {
        self.push(Kind::Unreachable);
        Diverges
    }

    fn unless_never<T>(&mut self, value: T, ty: &Type) -> Lowered<T> {
        if ty.is_never() { Err(self.diverge()) } else { Ok(value) }
    }

    /// Runs `lower` on a new, empty block, and gives that block.
    fn nested(&mut self, lower: impl FnOnce(&mut Self) -> Lowered<()>) -> Block {
        let (outer, line) = (std::mem::take(&mut self.block), self.line);
        // The result can be dropped, because the block's last statement shows whether it diverges.
        lower(self).ok();
        self.line = line;
        std::mem::replace(&mut self.block, outer)
    }

    /// Adds an `If` that gives nothing.
    fn branch(
        &mut self,
        test: Operand,
        then: impl FnOnce(&mut Self) -> Lowered<()>,
        otherwise: impl FnOnce(&mut Self) -> Lowered<()>,
    ) -> Lowered<()> {
        let (then, otherwise) = (self.nested(then), self.nested(otherwise));
        let goes_on = can_end(&then) || can_end(&otherwise);
        self.push(Kind::If { result: None, test, then, otherwise });
        if goes_on { Ok(()) } else { Err(Diverges) }
    }

    /// Adds an `If` that gives the value of one of its arms.
    fn choose(
        &mut self,
        test: Operand,
        ty: &Type,
        then: impl FnOnce(&mut Self) -> Lowered<Operand>,
        otherwise: impl FnOnce(&mut Self) -> Lowered<Operand>,
    ) -> Lowered<Operand> {
        let repr = self.repr(ty);
        let mut yielded = Type::default();
        let mut give = |lowerer: &mut Self, value: Lowered<Operand>| {
            let value = lowerer.convert(value?, repr);
            yielded.add(&value.claim);
            lowerer.push(Kind::Yield(value));
            Ok(())
        };
        let then = self.nested(|lowerer| {
            let value = then(lowerer);
            give(lowerer, value)
        });
        let otherwise = self.nested(|lowerer| {
            let value = otherwise(lowerer);
            give(lowerer, value)
        });
        let result = (!yielded.is_never()).then(|| self.function.add_temporary(repr, yielded));
        self.push(Kind::If { result, test, then, otherwise });
        result.map(|result| self.function.operand(result)).ok_or(Diverges)
    }
}
