//! Reads, writes and literals, for values of which nothing is known beforehand.

use rulec_runtime::private::{self as runtime, Arr, Context, Obj, Operand, Result, Value, g, names};

use super::builtins::Arguments;
use super::bytecode::{Code, Instruction, Op};
use super::{api, long_strings};
use crate::api::Method;
use crate::ir::Line;

#[inline(never)]
pub(super) fn get(target: Value, key: Value, line: Line, cx: &mut Context) -> Result<Value> {
    let key = long_strings::interned(key, line, cx)?;
    if target.is_object() {
        target.as_object().find(key, line, cx)
    } else {
        runtime::get(target, key, line, cx)
    }
}

#[inline(always)]
pub(super) fn set(target: Value, key: Value, value: Value, line: Line, cx: &mut Context) -> Result<()> {
    if target.is_array() && key.is_number() {
        return target.as_array().writable(line, cx)?.set(key, value, line, cx);
    }
    set_any(target, key, value, line, cx)
}

#[inline(never)]
fn set_any(target: Value, key: Value, value: Value, line: Line, cx: &mut Context) -> Result<()> {
    // The front end refuses a write to any other member of `g`.
    if target == Value::G {
        return g::set_state(value, line, cx);
    }
    let key = long_strings::interned(key, line, cx)?;
    // `g.entitiesOfKind` compares this field by its word.
    let value = if key == names::KIND.value() { long_strings::interned(value, line, cx)? } else { value };
    runtime::set(target, key, value, line, cx)
}

/// Runs one of the instructions that take a list of operands.
#[inline(never)]
pub(super) fn with_list(
    instruction: &Instruction,
    code: &Code,
    values: &[Value],
    cx: &mut Context,
) -> Result<Value> {
    let (line, of) = (instruction.line, |list| Arguments { list: code.list(list), values });
    match instruction.op {
        Op::Array { items, .. } => Ok(Arr::from_values(of(items).iter(), line, cx)?.value()),
        Op::Object { entries, .. } => {
            let entries = of(entries);
            let object = Obj::table(entries.list.len() as u32 / 2, line, cx)?;
            for index in (0..entries.list.len()).step_by(2) {
                object.insert(entries.nth(index), entries.nth(index + 1), line, cx)?;
            }
            Ok(object.value())
        }
        Op::Builtin { builtin, arguments, .. } => of(arguments).builtin(builtin, line, cx),
        Op::Method { method, operands, .. } => {
            let operands = of(operands);
            let (receiver, arguments) = (operands.nth(0), Arguments { list: &operands.list[1..], values });
            match method {
                Method::Array(method) => arguments.array_method(method, receiver, line, cx),
                Method::Api(method) => api::method(method, receiver, arguments, line, cx),
            }
        }
        _ => unreachable!("the loop runs the other instructions itself"),
    }
}
