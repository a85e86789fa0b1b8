//! Says what a thread was doing when it failed: the operands, the chain of calls, and each call's variables.

use indexmap::IndexMap;
use rulec_runtime::Json;
use rulec_runtime::private::wording::{printable, shortened};
use rulec_runtime::private::{Heap, Thread, Value};

use super::Rules;
use crate::ir::Line;
use crate::machine::Register;

const MOST_CALLS: usize = 12;
const MOST_VARIABLES: usize = 16;
const MOST_OPERANDS: usize = 8;
const VALUE_BYTES: usize = 100;
const CODE_CHARACTERS: usize = 100;

pub(super) fn show(value: Value, heap: &Heap) -> String {
    printable(&Json::show(value, VALUE_BYTES, heap))
}

impl Rules {
    /// Names a line with its file, as in `game.js:12`.
    pub(super) fn place_of(&self, line: Line) -> String {
        let mut files = self.guests.iter().rev().filter_map(|guest| guest.file.as_ref());
        if let Some(file) = files.find(|file| file.lines_before < line) {
            return format!("{}:{}", printable(&file.name), line - file.lines_before);
        }
        let (is_in_tests, line) = self.source.line_in_file(line);
        format!("{}:{line}", printable(&self.file_names[usize::from(is_in_tests)]))
    }

    /// Explains a failure, in lines that each end in a newline. The text is empty if the thread did not fail, which
    /// happens when the runtime itself stopped the match.
    pub(super) fn describe_failure(&self, thread: &Thread, heap: &Heap) -> String {
        if !thread.has_failed {
            return String::new();
        }
        self.describe_operands(thread, heap) + &self.describe_calls(thread, heap)
    }

    pub(super) fn describe_operands(&self, thread: &Thread, heap: &Heap) -> String {
        let mut operands = IndexMap::new();
        for (_, span, register) in self.code.operands.iter().filter(|(address, ..)| *address == thread.next) {
            let pieces: Vec<_> = self.source.text()[span.clone()].split_whitespace().collect();
            operands.extend(held(thread, *register).map(|value| (pieces.join(" "), value)));
        }
        let line = |(text, value): (String, Value)| {
            format!("  {} is {}\n", shortened(&text, CODE_CHARACTERS), show(value, heap))
        };
        operands.into_iter().take(MOST_OPERANDS).map(line).collect()
    }

    pub(super) fn describe_calls(&self, thread: &Thread, heap: &Heap) -> String {
        let callers = thread.callers.iter().rev().map(|(next, _)| next - 1);
        let mut text = String::new();
        for (depth, address) in [thread.next].into_iter().chain(callers).enumerate() {
            // A long chain is cut short, but its last call, the entry point, is always shown because it tells the
            // most.
            if (MOST_CALLS..thread.callers.len()).contains(&depth) {
                if depth == MOST_CALLS {
                    text += &format!("through {} more calls\n", thread.callers.len() - MOST_CALLS);
                }
                continue;
            }
            let (names, line) = (&self.code.names, self.code.line_at(address));
            let (_, name) = &names[names.partition_point(|&(start, _)| start <= address) - 1];
            text += &format!(
                "{} {} at {}: {}\n",
                if depth == 0 { "in" } else { "called by" },
                shortened(name, CODE_CHARACTERS),
                self.place_of(line),
                shortened(self.source.text()[self.source.line_span(line)].trim(), CODE_CHARACTERS),
            );
            text += &self.describe_variables(address, thread, heap);
        }
        text
    }

    fn describe_variables(&self, address: u32, thread: &Thread, heap: &Heap) -> String {
        // If two variables in scope have the same name, the later one hides the earlier.
        let in_scope = self.code.variables.iter().filter(|variable| variable.scope.contains(&address));
        let registers: IndexMap<_, _> =
            in_scope.map(|variable| (&variable.name, variable.register)).collect();
        let values: Vec<_> =
            registers.into_iter().filter_map(|(name, it)| Some((name, held(thread, it)?))).collect();
        let earlier = values.len().saturating_sub(MOST_VARIABLES);
        let omission = (earlier > 0).then(|| format!("    ({earlier} earlier variables are not shown)\n"));
        let line = |(name, value): &(&String, Value)| {
            format!("    {} = {}\n", shortened(name, CODE_CHARACTERS), show(*value, heap))
        };
        omission.into_iter().chain(values[earlier..].iter().map(line)).collect()
    }
}

/// The value in a register. It is `None` for `g` and `m`, because showing those tells a reader nothing.
fn held(thread: &Thread, register: Register) -> Option<Value> {
    Some(thread.registers[register.0 as usize]).filter(|&value| value != Value::G && value != Value::M)
}
