//! Hands the arguments of built-ins and array methods to the runtime.

use super::machine::{Machine, Run};
use crate::api::{ArrayMethod, Builtin, Method, NORMAL_LENGTH, Uses};
use crate::ir::{Expression, Line};
use rulec_runtime::private::{self as runtime, Key, Obj, Operand, Value, names};

fn nth(arguments: &[Value], index: usize) -> Value {
    arguments.get(index).copied().unwrap_or(Value::MISSING)
}

impl Machine<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expression], line: Line) -> Run<Value> {
        let arguments = self.arguments(arguments, line)?;
        let mut integer = |index| nth(&arguments, index).integer(builtin.name(), line, &mut self.heap);
        Ok(match builtin {
            Builtin::Div => runtime::div(integer(0)?, integer(1)?, line, &mut self.heap)?.value(),
            Builtin::Abs => runtime::abs(integer(0)?).value(),
            Builtin::Min | Builtin::Max => {
                let choose = if builtin == Builtin::Min { runtime::min } else { runtime::max };
                let first = integer(0)?;
                (1..arguments.len())
                    .try_fold(first, |best, index| integer(index).map(|it| choose(best, it)))?
                    .value()
            }
            Builtin::Sqrt => runtime::sqrt(integer(0)?, line, &mut self.heap)?.value(),
            Builtin::Normalize => {
                let (x, z) = (integer(0)?, integer(1)?);
                let length = if arguments.len() > 2 { integer(2)? } else { NORMAL_LENGTH };
                let (x, z) = runtime::normalize(x, z, length, line, &mut self.heap)?;
                let entries = [(Key::named(names::X), x.value()), (Key::named(names::Z), z.value())];
                Obj::with_entries(&entries, line, &mut self.heap)?.value()
            }
            Builtin::Range => {
                let [from, to, step] = self.range_bounds(&arguments, line)?;
                runtime::range(from, to, step, line, &mut self.heap)?.value()
            }
            Builtin::Has => {
                runtime::has(nth(&arguments, 0), nth(&arguments, 1), line, &mut self.heap)?.value()
            }
            Builtin::Log => Value::MISSING,
            Builtin::Keys => runtime::keys(nth(&arguments, 0), line, &mut self.heap)?.value(),
        })
    }

    /// From, to and step.
    pub(super) fn range_bounds(&mut self, arguments: &[Value], line: Line) -> Run<[i64; 3]> {
        let mut integer = |index| nth(arguments, index).integer(Builtin::Range.name(), line, &mut self.heap);
        Ok(match arguments.len() {
            0 | 1 => [0, integer(0)?, 1],
            2 => [integer(0)?, integer(1)?, 1],
            _ => [integer(0)?, integer(1)?, integer(2)?],
        })
    }

    pub(super) fn method(
        &mut self,
        receiver: &Expression,
        method: Method,
        arguments: &[Expression],
        line: Line,
    ) -> Run<Value> {
        let receiver = self.expression(receiver)?.receiver(method.name(), line, &mut self.heap)?;
        let arguments = self.arguments(arguments, line)?;
        let heap = &mut self.heap;
        // The top level has no `g`.
        let Method::Array(method) = method else {
            return Err(receiver.no_method(method.name(), line, heap).into());
        };
        let array = receiver.array_receiver(method.name(), line, heap)?;
        let (first, second) = (nth(&arguments, 0), nth(&arguments, 1));
        if method.facts().receiver.contains(Uses::WRITES) {
            array.writable(line, heap)?;
        }
        Ok(match method {
            ArrayMethod::Push => array.push_all(&arguments, line, heap)?.value(),
            ArrayMethod::Slice => array.slice(first, second, line, heap)?.value(),
            ArrayMethod::Pop => array.pop(heap),
            ArrayMethod::Shift => array.shift(heap),
            ArrayMethod::Unshift => array.unshift(&arguments, line, heap)?.value(),
            ArrayMethod::IndexOf => array.index_of(first, second, line, heap)?.value(),
            ArrayMethod::Includes => array.includes(first, second, line, heap)?.value(),
            ArrayMethod::Concat => array.concat(&arguments, line, heap)?.value(),
            ArrayMethod::Reverse => array.reverse(line, heap)?.value(),
        })
    }
}
