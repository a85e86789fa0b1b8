//! Turns functions of the IR into bytecode.

mod constants;
mod expressions;
mod statements;

use super::bytecode::{Address, Code, Instruction, List, Op, Purpose, Register, Request, Routine, Variable};
use crate::ir::{
    Expression, ExpressionKind, Function, FunctionId, GlobalId, Line, Literal, LocalId, walk_block,
};
use constants::Pool;

/// A place to jump to. Until the code is finished, a jump holds this index in place of an address.
type Label = u32;

struct Assembler<'ir> {
    functions: &'ir [Function],
    /// Says which functions have a fault, and must not run. It is empty for a game that was accepted.
    refused: &'ir [bool],
    purpose: Purpose,
    code: Code,
    pool: Pool<'ir>,
    routines: Vec<Option<Routine>>,
    labels: Vec<Address>,
    /// What the next instruction will spend.
    cost: u32,
    /// How many expressions have been assembled since the top level last reported its work.
    steps: u32,
    current: Current<'ir>,
}

/// The function that is being assembled.
#[derive(Default)]
struct Current<'ir> {
    locals: &'ir [String],
    first_register: u32,
    next_temporary: u32,
    /// One past the highest register that has been used.
    end: u32,
    /// Where `continue` and `break` go in each open loop.
    loops: Vec<(Label, Label)>,
    /// The indexes in [`Code::variables`] of those that are in scope.
    in_scope: Vec<usize>,
}

/// Assembles the `roots` and all that they call, and gives a routine for each of those functions by its id.
pub(crate) fn assemble_functions(
    functions: &[Function],
    roots: impl IntoIterator<Item = FunctionId>,
    purpose: Purpose,
) -> (Code, Vec<Option<Routine>>) {
    let mut assembler = Assembler::new(functions, &[], purpose);
    let mut order = Vec::new();
    roots.into_iter().for_each(|root| assembler.survey_function(root, &mut order));
    order.into_iter().for_each(|id| assembler.function(id));
    let routines = std::mem::take(&mut assembler.routines);
    (assembler.finish(), routines)
}

/// Assembles the chosen declarators of the top level, and gives a routine for each by its global's id.
pub(crate) fn assemble_declarators<'ir>(
    functions: &'ir [Function],
    refused: &'ir [bool],
    top_level: &'ir Function,
    is_chosen: impl Fn(GlobalId) -> bool,
) -> (Code, Vec<Option<Routine>>) {
    let mut assembler = Assembler::new(functions, refused, Purpose::TopLevel);
    let chosen = || top_level.declarators().filter(|&(global, _)| is_chosen(global));
    let mut order = Vec::new();
    chosen().for_each(|(_, value)| value.walk(&mut |part| assembler.survey(part, &mut order)));
    order.into_iter().for_each(|id| assembler.function(id));

    let (mut routines, first_register) = (vec![None; top_level.locals.len()], assembler.code.registers);
    for (global, value) in chosen() {
        let start = assembler.begin(top_level, first_register);
        let result = assembler.operand(value);
        assembler.emit_jump(Op::Return { value: result }, value.line);
        routines[global.0] = Some(assembler.end(start, 0));
    }
    (assembler.finish(), routines)
}

impl<'ir> Assembler<'ir> {
    fn new(functions: &'ir [Function], refused: &'ir [bool], purpose: Purpose) -> Self {
        let mut assembler = Assembler {
            functions,
            refused,
            purpose,
            code: Code::default(),
            pool: Pool::new(functions.len()),
            routines: vec![None; functions.len()],
            labels: Vec::new(),
            cost: 0,
            steps: 0,
            current: Current::default(),
        };
        assembler.literal(&Literal::Missing);
        assembler
    }

    fn is_refused(&self, id: FunctionId) -> bool {
        self.refused.get(id.0) == Some(&true)
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.functions[id.0];
        let body = if self.is_refused(id) { &[] } else { &function.body[..] };
        let mut first_register = self.code.constants.len() as u32;
        walk_block(body, &mut |part| {
            if let ExpressionKind::Call(callee, _) = part.kind {
                first_register = first_register.max(self.routine(callee).registers.end);
            }
        });
        let start = self.begin(function, first_register);
        (0..function.parameters).for_each(|index| self.declare(LocalId(index)));
        if self.is_refused(id) {
            self.emit(Op::Ask(Request::Refused), function.line);
        }
        self.block(body);
        let value = self.literal(&Literal::Missing);
        self.emit_jump(Op::Return { value }, function.line);
        self.leave_scope(0);
        self.routines[id.0] = Some(self.end(start, function.parameters));
    }

    fn routine(&self, id: FunctionId) -> &Routine {
        self.routines[id.0].as_ref().expect("a function is assembled before its callers")
    }

    fn begin(&mut self, function: &'ir Function, first_register: u32) -> Address {
        let end = first_register + function.locals.len() as u32;
        self.current = Current {
            locals: &function.locals,
            first_register,
            next_temporary: end,
            end,
            ..Current::default()
        };
        self.code.names.push((self.here(), function.name.clone()));
        self.here()
    }

    fn end(&mut self, start: Address, parameters: usize) -> Routine {
        self.code.registers = self.code.registers.max(self.current.end);
        Routine { start, registers: self.current.first_register..self.current.end, parameters }
    }

    fn finish(mut self) -> Code {
        for address in self.code.instructions.iter_mut().filter_map(|it| it.op.jump_address()) {
            *address = self.labels[*address as usize];
        }
        self.code
    }

    fn here(&self) -> Address {
        self.code.instructions.len() as Address
    }

    fn emit(&mut self, op: Op, line: Line) {
        self.code.instructions.push(Instruction { op, line, cost: std::mem::take(&mut self.cost) });
    }

    /// Adds an instruction that may jump or return. The top level's steps so far are reported first, since the code
    /// that follows may not run.
    fn emit_jump(&mut self, op: Op, line: Line) {
        self.report(0, line);
        self.emit(op, line);
    }

    /// Records the source text of the latest instruction's operands, so that the explanation of an error can name
    /// them.
    fn name_operands(&mut self, written: &[&Expression], registers: &[Register]) {
        use ExpressionKind::{Array, Literal, Object};
        if self.purpose == Purpose::Match {
            let address = self.here() - 1;
            let pairs = written.iter().zip(registers);
            let telling = pairs.filter(|(it, _)| {
                !it.span.is_empty() && !matches!(it.kind, Literal(_) | Array(_) | Object(_))
            });
            self.code.operands.extend(telling.map(|(it, &register)| (address, it.span.clone(), register)));
        }
    }

    fn spend(&mut self, line: Line) {
        match self.purpose {
            Purpose::TopLevel => self.report(1, line),
            Purpose::Match => self.cost += 1,
        }
    }

    fn report(&mut self, cost: u32, line: Line) {
        let steps = std::mem::take(&mut self.steps);
        if self.purpose == Purpose::TopLevel && cost + steps > 0 {
            self.emit(Op::Ask(Request::Spend { cost, steps }), line);
        }
    }

    fn new_label(&mut self) -> Label {
        self.labels.push(0);
        self.labels.len() as Label - 1
    }

    /// Puts a label here. Any cost that is still pending is spent before the label, because code that jumps here must
    /// not pay it.
    fn place(&mut self, label: Label, line: Line) {
        self.report(0, line);
        if self.cost > 0 {
            self.emit(Op::Pass, line);
        }
        self.labels[label as usize] = self.here();
    }

    fn local(&self, local: LocalId) -> Register {
        Register(self.current.first_register + local.0 as u32)
    }

    /// Gives the first of `count` registers, which are free again when the enclosing [`Self::briefly`] ends.
    fn temporaries(&mut self, count: u32) -> Register {
        self.current.next_temporary += count;
        self.current.end = self.current.end.max(self.current.next_temporary);
        Register(self.current.next_temporary - count)
    }

    fn briefly(&mut self, assemble: impl FnOnce(&mut Self)) {
        let next_temporary = self.current.next_temporary;
        assemble(self);
        self.current.next_temporary = next_temporary;
    }

    fn list(&mut self, registers: &[Register]) -> List {
        let list = List(self.code.lists.len() as u32);
        self.code.lists.push(Register(registers.len() as u32));
        self.code.lists.extend(registers);
        list
    }

    fn declare(&mut self, local: LocalId) {
        let (name, here) = (self.current.locals[local.0].clone(), self.here());
        self.current.in_scope.push(self.code.variables.len());
        self.code.variables.push(Variable { name, register: self.local(local), scope: here..here });
    }

    /// Ends the scope of all but the first `kept` variables.
    fn leave_scope(&mut self, kept: usize) {
        let here = self.here();
        self.current.in_scope.drain(kept..).for_each(|index| self.code.variables[index].scope.end = here);
    }
}
