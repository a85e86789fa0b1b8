//! Assembles expressions: for their value, for their effect alone, or as the test of a branch.

use super::{Assembler, Label};
use crate::api::{ApiProperty, Builtin, Method};
use crate::ir::{Arithmetic, Expression, ExpressionKind, FunctionId, Line, Literal, Operator};
use crate::machine::bytecode::{Binary, List, Op, Purpose, Register, Request};

impl<'ir> Assembler<'ir> {
    /// Gives a register that holds the value. For a variable, that is the variable's own.
    pub(super) fn operand(&mut self, expression: &'ir Expression) -> Register {
        self.held_in(expression).unwrap_or_else(|| {
            let to = self.temporaries(1);
            self.store(expression, to);
            to
        })
    }

    /// The register of an expression that needs no instruction.
    fn held_in(&mut self, expression: &'ir Expression) -> Option<Register> {
        let register = match &expression.kind {
            ExpressionKind::Literal(literal) => self.literal(literal),
            ExpressionKind::Local(local) => self.local(*local),
            ExpressionKind::Global(global) if self.purpose == Purpose::Match => self.global(*global),
            _ => return None,
        };
        self.steps += 1;
        Some(register)
    }

    fn operands(&mut self, written: &[&'ir Expression]) -> Vec<Register> {
        let mut registers = Vec::with_capacity(written.len());
        self.add_operands(written, &mut registers, |_, _| {});
        registers
    }

    /// In `a + (a = 1)` the left operand is what `a` held first, so a variable is copied if a later operand assigns.
    /// `after_first` may test the first operand before the others run.
    fn add_operands(
        &mut self,
        written: &[&'ir Expression],
        registers: &mut Vec<Register>,
        after_first: impl Fn(&mut Self, Register),
    ) {
        let is_variable = |operand: &&Expression| matches!(operand.kind, ExpressionKind::Local(_));
        let first_variable = written.iter().position(is_variable).unwrap_or(written.len());
        let last_assignment = (first_variable + 1..written.len()).rfind(|&index| assigns(written[index]));
        for (index, operand) in written.iter().enumerate() {
            let register = if is_variable(operand) && Some(index) < last_assignment {
                let copy = self.temporaries(1);
                self.store(operand, copy);
                copy
            } else {
                self.operand(operand)
            };
            registers.push(register);
            if index == 0 {
                after_first(self, register);
            }
        }
    }

    pub(super) fn effect(&mut self, expression: &'ir Expression) {
        self.briefly(|this| match &expression.kind {
            ExpressionKind::Assign(local, value) => this.store(value, this.local(*local)),
            ExpressionKind::With { temporary, value, body } => {
                this.store(value, this.local(*temporary));
                this.effect(body);
            }
            ExpressionKind::Set { target, key, value } => _ = this.set([target, key, value], expression.line),
            _ => _ = this.operand(expression),
        });
    }

    /// Jumps to `address` if the truth of `test` is `when`.
    pub(super) fn branch(&mut self, test: &'ir Expression, when: bool, address: Label) {
        let line = test.line;
        self.briefly(|this| match &test.kind {
            ExpressionKind::Not(inner) => this.branch(inner, !when, address),
            ExpressionKind::And(left, right) | ExpressionKind::Or(left, right) => {
                // If the left side has this truth, it decides the whole: true for `||`, and false for `&&`.
                let decisive = matches!(test.kind, ExpressionKind::Or(..));
                let skip = this.new_label();
                this.branch(left, decisive, if decisive == when { address } else { skip });
                this.branch(right, when, address);
                this.place(skip, line);
            }
            ExpressionKind::Binary(operator @ (Operator::Equal | Operator::NotEqual), left, right) => {
                let ([left, right], when) = (this.pair(left, right), when == (*operator == Operator::Equal));
                this.emit_jump(Op::JumpIfEqual { left, right, when, address }, line);
            }
            &ExpressionKind::Binary(Operator::Compare(comparison), ref a, ref b) => {
                let [left, right] = this.pair(a, b);
                let orders = (0..3).map(|order| u8::from(comparison.apply(order, 1) == when) << order).sum();
                this.emit_jump(Op::JumpIfOrdered { comparison, when, orders, left, right, address }, line);
                this.name_operands(&[a, b], &[left, right]);
            }
            _ => {
                let value = this.operand(test);
                this.emit_jump(Op::JumpIfTruthy { value, when, address }, line);
            }
        });
    }

    /// Puts the value in `to`. That may be a variable that the expression reads, so it is written last.
    pub(super) fn store(&mut self, expression: &'ir Expression, to: Register) {
        match self.held_in(expression) {
            Some(from) => self.copy(from, to, expression.line),
            None => self.briefly(|this| this.compute(expression, to)),
        }
    }

    fn compute(&mut self, expression: &'ir Expression, to: Register) {
        let line = expression.line;
        self.steps += 1;
        match &expression.kind {
            ExpressionKind::Literal(_) | ExpressionKind::Local(_) => unreachable!("these have registers"),
            ExpressionKind::Global(global) => {
                self.emit(Op::Ask(Request::ReadGlobal { to, global: global.0 as u32 }), line);
            }
            ExpressionKind::Define(global, value) => {
                let value = self.operand(value);
                self.emit(Op::Ask(Request::DefineGlobal { global: global.0 as u32, value }), line);
            }
            ExpressionKind::Assign(local, value) => {
                self.store(value, self.local(*local));
                self.copy(self.local(*local), to, line);
            }
            ExpressionKind::With { temporary, value, body } => {
                self.store(value, self.local(*temporary));
                self.store(body, to);
            }
            ExpressionKind::Then(first, second) => {
                self.effect(first);
                self.store(second, to);
            }
            ExpressionKind::Array(items) => {
                let items = self.operands(&Vec::from_iter(items));
                let items = self.list(&items);
                self.emit(Op::Array { to, items }, line);
            }
            ExpressionKind::Object(entries) => {
                let values = self.operands(&Vec::from_iter(entries.iter().map(|(_, value)| value)));
                let pairs =
                    entries.iter().zip(values).flat_map(|((key, _), value)| [self.string(key), value]);
                let entries = Vec::from_iter(pairs);
                let entries = self.list(&entries);
                self.emit(Op::Object { to, entries }, line);
            }
            ExpressionKind::Get { target, key } => self.binary([target, key], to, line, |it| read(key, it)),
            ExpressionKind::Set { target, key, value } => {
                let value = self.set([target, key, value], line);
                self.copy(value, to, line);
            }
            ExpressionKind::Binary(operator, left, right) => {
                self.binary([left, right], to, line, |it| operation(*operator, it));
            }
            ExpressionKind::ToNumber(value) => {
                let value = self.operand(value);
                self.emit(Op::ToNumber { to, value }, line);
            }
            ExpressionKind::Not(value) => {
                let value = self.operand(value);
                self.emit(Op::Not { to, value }, line);
            }
            ExpressionKind::And(left, right) | ExpressionKind::Or(left, right) => {
                let (value, address) = (self.temporaries(1), self.new_label());
                let when = matches!(expression.kind, ExpressionKind::Or(..));
                self.store(left, value);
                self.emit_jump(Op::JumpIfTruthy { value, when, address }, line);
                self.store(right, value);
                self.place(address, line);
                self.copy(value, to, line);
            }
            ExpressionKind::Conditional { test, then, otherwise } => {
                let (skip, end) = (self.new_label(), self.new_label());
                self.branch(test, false, skip);
                self.store(then, to);
                self.emit_jump(Op::Jump { address: end }, line);
                self.place(skip, line);
                self.store(otherwise, to);
                self.place(end, line);
            }
            ExpressionKind::Call(callee, arguments) => self.call(*callee, arguments, to, line),
            ExpressionKind::Builtin(Builtin::Div, arguments) if let [a, b] = &arguments[..] => {
                let [left, right] = self.pair(a, b);
                self.spend(line);
                self.emit(Op::Div(Binary { to, left, right }), line);
                self.name_operands(&[a, b], &[left, right]);
            }
            &ExpressionKind::Builtin(builtin, ref arguments) => {
                self.paid_call(&Vec::from_iter(arguments), line, |arguments| Op::Builtin {
                    to,
                    builtin,
                    arguments,
                });
            }
            ExpressionKind::Method { method, .. } => self.method(&expression.operands(), *method, to, line),
            &ExpressionKind::Test(call, ref arguments) => {
                let request = |arguments| Op::Ask(Request::Test { to, call, arguments });
                self.paid_call(&Vec::from_iter(arguments), line, request);
            }
        }
    }

    fn copy(&mut self, from: Register, to: Register, line: Line) {
        if from != to {
            self.emit(Op::Move { to, from }, line);
        }
    }

    fn pair(&mut self, left: &'ir Expression, right: &'ir Expression) -> [Register; 2] {
        self.operands(&[left, right]).try_into().expect("each operand has a register")
    }

    fn binary(
        &mut self,
        written: [&'ir Expression; 2],
        to: Register,
        line: Line,
        op: impl FnOnce(Binary) -> Op,
    ) {
        let [left, right] = self.pair(written[0], written[1]);
        self.emit(op(Binary { to, left, right }), line);
        self.name_operands(&written, &[left, right]);
    }

    /// Gives the register of the value that was written.
    fn set(&mut self, written: [&'ir Expression; 3], line: Line) -> Register {
        let registers = self.operands(&written);
        self.emit(Op::Set { target: registers[0], key: registers[1], value: registers[2] }, line);
        self.name_operands(&written, &registers);
        registers[2]
    }

    /// A call costs 1, after its arguments have run.
    pub(super) fn paid_call(&mut self, written: &[&'ir Expression], line: Line, op: impl FnOnce(List) -> Op) {
        let registers = self.operands(written);
        self.pay_and_call(written, &registers, line, op);
    }

    fn pay_and_call(
        &mut self,
        written: &[&Expression],
        registers: &[Register],
        line: Line,
        op: impl FnOnce(List) -> Op,
    ) {
        let list = self.list(registers);
        self.spend(line);
        self.emit(op(list), line);
        self.name_operands(written, registers);
    }

    fn method(&mut self, written: &[&'ir Expression], method: Method, to: Register, line: Line) {
        let mut registers = Vec::new();
        self.add_operands(written, &mut registers, |this, value| {
            this.emit(Op::Receiver { method, value }, line);
            this.name_operands(written, &[value]);
        });
        self.pay_and_call(written, &registers, line, |operands| Op::Method { to, method, operands });
    }

    fn call(&mut self, callee: FunctionId, arguments: &'ir [Expression], to: Register, line: Line) {
        if self.purpose == Purpose::TopLevel {
            self.emit(Op::Ask(Request::BeginCall), line);
        }
        let routine = self.routine(callee).clone();
        let mut registers = vec![Register(routine.registers.start)];
        self.add_operands(&Vec::from_iter(arguments), &mut registers, |_, _| {});
        registers.resize(1 + routine.parameters, self.literal(&Literal::Missing));
        // Filling in many missing arguments takes time too.
        self.steps += routine.parameters as u32 / 16;
        self.pay_and_call(&[], &registers, line, |arguments| Op::Call {
            to,
            address: routine.start,
            arguments,
        });
    }
}

fn assigns(expression: &Expression) -> bool {
    matches!(expression.kind, ExpressionKind::Assign(..)) || expression.operands().into_iter().any(assigns)
}

fn read(key: &Expression, registers: Binary) -> Op {
    match &key.kind {
        ExpressionKind::Literal(Literal::String(name)) => match ApiProperty::named(name) {
            Some(property) => Op::GetMember(property, registers),
            None if name == "length" => Op::GetLength(registers),
            None => Op::GetField(registers),
        },
        _ => Op::GetItem(registers),
    }
}

fn operation(operator: Operator, registers: Binary) -> Op {
    match operator {
        Operator::Plus => Op::Plus(registers),
        Operator::Arithmetic(Arithmetic::Add) => Op::Add(registers),
        Operator::Arithmetic(Arithmetic::Subtract) => Op::Subtract(registers),
        Operator::Arithmetic(Arithmetic::Multiply) => Op::Multiply(registers),
        Operator::Arithmetic(Arithmetic::Remainder) => Op::Remainder(registers),
        Operator::Bitwise(operator) => Op::Bitwise(operator, registers),
        Operator::Compare(comparison) => Op::Compare(comparison, registers),
        Operator::Equal => Op::Equal(true, registers),
        Operator::NotEqual => Op::Equal(false, registers),
    }
}
