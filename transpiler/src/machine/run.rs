//! The loop that runs instructions.

use std::ops::{Index, IndexMut};

use rulec_runtime::private::{
    self as runtime, Arithmetic, Budget, Context, Operand, Result, Thread, Value, names, number,
};

use super::bytecode::{Address, Binary, Code, Constant, List, Op, Register, Request, Routine};
use super::{api, builtins, long_strings, operations};
use crate::api::Builtin;
use crate::ir::{GlobalId, Line, Literal};

/// Runs one routine at a time. All that it knows is in `thread`, so it can be put away and taken up again.
pub(crate) struct Machine<'code> {
    code: &'code Code,
    pub thread: Thread,
}

pub(crate) enum Pause {
    Returned(Value),
    /// The machine needs its caller to do something. The next call of [`Machine::run`] continues after the request.
    Asked(Request, Line),
}

pub(super) struct Registers<'thread>(pub &'thread mut [Value]);

impl Index<Register> for Registers<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, register: Register) -> &Value {
        &self.0[register.0 as usize]
    }
}

impl IndexMut<Register> for Registers<'_> {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.0[register.0 as usize]
    }
}

impl<'code> Machine<'code> {
    /// Makes a machine. If `thread` has no registers yet, it gets them here, with the constants filled in. `global`
    /// gives the value of a global, and is called only for code that was assembled for a match.
    pub fn new(
        code: &'code Code,
        mut thread: Thread,
        global: impl Fn(GlobalId, &Context) -> Value,
        cx: &mut Context,
    ) -> Self {
        if thread.registers.is_empty() {
            thread.registers.extend(code.constants.iter().map(|constant| match constant {
                Constant::Global(id) => global(*id, cx),
                Constant::Literal(Literal::Missing) => Value::MISSING,
                Constant::Literal(Literal::Null) => Value::NULL,
                Constant::Literal(Literal::Boolean(boolean)) => boolean.value(),
                Constant::Literal(Literal::Number(double)) => number::encode(*double).value(),
                Constant::Literal(Literal::String(text)) => {
                    cx.intern(text, 1).expect("a game's source is shorter than a string may be").value()
                }
            }));
            thread.registers.resize(code.registers as usize, Value::MISSING);
        }
        Machine { code, thread }
    }

    /// Makes `routine` the next to run. With `may_collect`, the collector may run while it does.
    pub fn start(&mut self, routine: &Routine, arguments: &[Value], may_collect: bool) {
        let thread = &mut self.thread;
        let used = self.code.constants.len()..routine.registers.end as usize;
        thread.roots = if may_collect { used } else { 0..0 };
        // The collector treats these registers as roots, so they are cleared. A value left by an earlier call may
        // refer to something that no longer exists.
        thread.registers[thread.roots.clone()].fill(Value::MISSING);
        let parameters = &mut thread.registers[routine.registers.start as usize..][..routine.parameters];
        for (index, parameter) in parameters.iter_mut().enumerate() {
            *parameter = arguments.get(index).copied().unwrap_or(Value::MISSING);
        }
        thread.callers.clear();
        (thread.next, thread.has_failed) = (routine.start, false);
    }

    pub fn register(&mut self, register: Register) -> &mut Value {
        &mut self.thread.registers[register.0 as usize]
    }

    pub fn values(&self, list: List) -> Vec<Value> {
        self.code.list(list).iter().map(|register| self.thread.registers[register.0 as usize]).collect()
    }

    /// After an error, the thread stands at the instruction that failed, and running again repeats it.
    pub fn run(&mut self, budget: &mut Budget, cx: &mut Context) -> Result<Pause> {
        let (mut next, mut left) = (self.thread.next as usize, *budget);
        let (code, Thread { registers, callers, roots, .. }) = (self.code, &mut self.thread);
        let (instructions, mut registers) = (&code.instructions[..], Registers(registers));
        let result = 'run: loop {
            let instruction = &instructions[next];
            next += 1;
            macro_rules! attempt {
                ($operation:expr) => {
                    match $operation {
                        Ok(value) => value,
                        Err(stop) => break 'run Err(stop),
                    }
                };
            }
            macro_rules! apply {
                ($binary:expr, |$left:ident, $right:ident| $operation:expr) => {{
                    let Binary { to, left, right } = $binary;
                    let ($left, $right) = (registers[left], registers[right]);
                    registers[to] = attempt!($operation).value();
                }};
            }
            macro_rules! arithmetic {
                ($operator:ident, $binary:expr) => {
                    apply!($binary, |a, b| runtime::arithmetic(
                        Arithmetic::$operator,
                        a,
                        b,
                        instruction.line,
                        cx
                    ))
                };
            }
            macro_rules! jump_if {
                ($test:expr, $address:expr) => {
                    if $test {
                        next = $address as usize;
                    }
                };
            }
            // This follows each operation that can leave garbage.
            macro_rules! collect_if_due {
                () => {
                    if runtime::is_collection_due(cx) && roots.start < roots.end {
                        runtime::collect_with(&mut registers.0[roots.clone()], cx);
                    }
                };
            }
            left.spend(instruction.cost.into());
            attempt!(left.check(instruction.line, cx));
            match instruction.op {
                Op::Pass => {}
                Op::Move { to, from } => registers[to] = registers[from],
                Op::Jump { address } => next = address as usize,
                Op::JumpIfTruthy { value, when, address } => {
                    jump_if!(registers[value].is_truthy() == when, address)
                }
                Op::JumpIfEqual { left, right, when, address } => {
                    jump_if!(long_strings::are_equal(registers[left], registers[right], cx) == when, address);
                }
                Op::JumpIfOrdered { comparison, when, orders, left, right, address } => {
                    let (a, b) = (registers[left], registers[right]);
                    let jumps = match a.is_number() && b.is_number() {
                        true => orders >> (a.word().cmp(&b.word()) as i8 + 1) & 1 != 0,
                        false => attempt!(runtime::compare(comparison, a, b, instruction.line, cx)) == when,
                    };
                    jump_if!(jumps, address);
                }
                Op::StartRange { state, arguments } => {
                    let arguments = builtins::Arguments { list: code.list(arguments), values: registers.0 };
                    let [from, to, step] = attempt!(arguments.range_bounds(instruction.line, cx));
                    attempt!(runtime::steps(from, to, step, instruction.line, cx));
                    registers.0[state.0 as usize..][..3]
                        .copy_from_slice(&[from, to, step].map(Operand::value));
                }
                Op::NextNumber { state, item, address } => {
                    let state = &mut registers.0[state.0 as usize..][..3];
                    let [number, end, step] = [0, 1, 2].map(|index| state[index].word());
                    if if step > 0 { number < end } else { number > end } {
                        state[0] = (number + step).value();
                        (registers[item], next) = (number.value(), address as usize);
                    }
                }
                Op::StartArray { state, array } => {
                    let array = attempt!(registers[array].iterable(instruction.line, cx));
                    registers.0[state.0 as usize..][..2].copy_from_slice(&[array.value(), 0.value()]);
                }
                Op::NextItem { state, item, address } => {
                    let state = &mut registers.0[state.0 as usize..][..2];
                    let (array, index) = (state[0].as_array(), state[1].word());
                    if index < array.length(cx) {
                        state[1] = (index + 1).value();
                        (registers[item], next) = (array.item(index, cx), address as usize);
                    }
                }
                Op::Call { to, address, arguments } => {
                    let list = code.list(arguments);
                    for (parameter, &argument) in (list[0].0..).zip(&list[1..]) {
                        registers[Register(parameter)] = registers[argument];
                    }
                    callers.push((next as Address, to.0));
                    next = address as usize;
                }
                Op::Return { value } => {
                    let Some((address, to)) = callers.pop() else {
                        break Ok(Pause::Returned(registers[value]));
                    };
                    (registers[Register(to)], next) = (registers[value], address as usize);
                }

                Op::Plus(Binary { to, left, right }) => {
                    let (a, b) = (registers[left], registers[right]);
                    if a.excess() | b.excess() == 0 {
                        registers[to] = (a.word() + b.word()).value();
                    } else {
                        registers[to] = attempt!(long_strings::plus(a, b, instruction.line, cx));
                        collect_if_due!();
                    }
                }
                Op::Add(binary) => arithmetic!(Add, binary),
                Op::Subtract(binary) => arithmetic!(Subtract, binary),
                Op::Multiply(binary) => arithmetic!(Multiply, binary),
                Op::Remainder(binary) => arithmetic!(Remainder, binary),
                Op::Div(binary) => apply!(binary, |a, b| {
                    let mut integer = |it: Value| it.integer(Builtin::Div.name(), instruction.line, cx);
                    let (a, b) = (attempt!(integer(a)), attempt!(integer(b)));
                    runtime::div(a, b, instruction.line, cx)
                }),
                Op::Bitwise(operator, binary) => {
                    apply!(binary, |a, b| runtime::bitwise(operator, a, b, instruction.line, cx));
                }
                Op::Compare(comparison, binary) => {
                    apply!(binary, |a, b| runtime::compare(comparison, a, b, instruction.line, cx));
                }
                Op::Equal(when, Binary { to, left, right }) => {
                    registers[to] =
                        (long_strings::are_equal(registers[left], registers[right], cx) == when).value();
                }
                Op::Not { to, value } => registers[to] = (!registers[value].is_truthy()).value(),
                Op::ToNumber { to, value } => {
                    registers[to] = runtime::to_number(registers[value], cx).value()
                }

                Op::GetItem(binary) => {
                    apply!(binary, |target, key| match target.is_array() && key.is_number() {
                        true => Ok(target.as_array().get(key.word(), cx)),
                        false => operations::get(target, key, instruction.line, cx),
                    })
                }
                Op::GetField(binary) => apply!(binary, |target, key| match target.is_object() {
                    true => target.as_object().find(key, instruction.line, cx),
                    false => operations::get(target, key, instruction.line, cx),
                }),
                Op::GetLength(binary) => apply!(binary, |target, _key| match target.is_array() {
                    true => Ok(target.as_array().length(cx).value()),
                    false => operations::get(target, names::LENGTH.value(), instruction.line, cx),
                }),
                Op::GetMember(property, binary) => {
                    apply!(binary, |target, key| api::property(property, target, key, instruction.line, cx));
                    collect_if_due!();
                }
                Op::Set { target, key, value } => {
                    let (target, key, value) = (registers[target], registers[key], registers[value]);
                    attempt!(operations::set(target, key, value, instruction.line, cx));
                }

                Op::Receiver { method, value } => {
                    if registers[value].is_nullish() {
                        break Err(registers[value].no_method(method.name(), instruction.line, cx));
                    }
                }
                Op::Array { to, .. }
                | Op::Object { to, .. }
                | Op::Builtin { to, .. }
                | Op::Method { to, .. } => {
                    registers[to] = attempt!(operations::with_list(instruction, code, registers.0, cx));
                    collect_if_due!();
                }
                Op::Ask(request) => break Ok(Pause::Asked(request, instruction.line)),
            }
        };
        *budget = left;
        self.thread.next = next as Address;
        result.inspect_err(|_| self.step_back())
    }

    /// Records that the latest instruction has failed. A caller uses this when it cannot do what was asked.
    pub fn step_back(&mut self) {
        (self.thread.next, self.thread.has_failed) = (self.thread.next - 1, true);
    }
}
