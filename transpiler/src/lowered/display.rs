//! Prints the lowered IR, for snapshots and for whoever debugs a pass.
//!
//! A variable is its name and its number, as in `total%2`. A type stands in brackets: after a variable where it is
//! defined, and after an operand whose claim is narrower than that.

use std::fmt::Write;

use rulec_runtime::private::{Unpacked, Value, number};

use super::{
    Function, Head, Instruction, Kind, Op, Operand, Role, Source, Statement, Surroundings, VariableId,
};
use crate::types::{Strings, Type};

pub(crate) fn display(function: &Function, surroundings: Surroundings<'_>) -> String {
    let mut listing = Listing { function, surroundings, text: String::new() };
    let views = function.view_parameters.iter().map(|(view, _)| view);
    let parameters: Vec<_> =
        function.parameters.iter().chain(views).map(|&it| listing.declared(it)).collect();
    let inline = if function.is_inlined { "inline " } else { "" };
    let result = function.result.map(|repr| format!(" -> {repr:?}")).unwrap_or_default();
    let cost = if function.base_cost > 0 {
        format!(", its caller spends {}", function.base_cost)
    } else {
        "".into()
    };
    listing.line(0, format!("{inline}function {}({}){result}{cost}", function.name, parameters.join(", ")));
    listing.block(&function.body, 1);
    listing.text
}

/// One statement, without the blocks inside it.
pub(super) fn display_statement(
    statement: &Statement,
    function: &Function,
    around: Surroundings<'_>,
) -> String {
    Listing { function, surroundings: around, text: String::new() }.opening(statement)
}

struct Listing<'game> {
    function: &'game Function,
    surroundings: Surroundings<'game>,
    text: String,
}

impl Listing<'_> {
    fn line(&mut self, depth: usize, line: String) {
        writeln!(self.text, "{:1$}{line}", "", 2 * depth).expect("a string takes any text");
    }

    fn block(&mut self, block: &[Statement], depth: usize) {
        for statement in block {
            self.line(depth, self.opening(statement));
            for (index, inner) in statement.blocks().into_iter().enumerate() {
                if index > 0 && !inner.is_empty() {
                    self.line(depth, "else".into());
                }
                self.block(inner, depth + 1);
            }
        }
    }

    fn opening(&self, statement: &Statement) -> String {
        let operands: Vec<_> = statement.operands().into_iter().map(|it| self.operand(it)).collect();
        let operands = operands.join(", ");
        let defined: Vec<_> = statement.defined().iter().map(|&it| self.declared(it)).collect();
        let defined = if defined.is_empty() { String::new() } else { defined.join(", ") + " = " };
        let text = match &statement.kind {
            Kind::Run(instruction) => format!("{defined}{} {operands}", self.op(instruction)),
            Kind::Assign(variable, _) => format!("{} := {operands}", self.name(*variable)),
            Kind::If { .. } => format!("{defined}if {operands}"),
            Kind::Yield(_) => format!("yield {operands}"),
            Kind::Loop(repeated) => {
                let head = match repeated.head {
                    Head::Forever => "",
                    Head::Count { is_unrolled: false, .. } => "count",
                    Head::Count { is_unrolled: true, .. } => "unrolled count",
                    Head::Steps { .. } => "steps",
                    Head::List { .. } => "list",
                };
                format!("loop '{} {defined}{head} {operands}", repeated.label.0)
            }
            Kind::Labelled(label, _) => format!("block '{}", label.0),
            Kind::Apart { .. } => "apart".into(),
            Kind::Break(label) => format!("break '{}", label.0),
            Kind::Continue(label) => format!("continue '{}", label.0),
            Kind::Return(_) => format!("return {operands}"),
            Kind::Unreachable => "unreachable".into(),
        };
        text.trim_end().into()
    }

    fn op(&self, instruction: &Instruction) -> String {
        let text = |key| self.surroundings.game.texts.text(key);
        let debug = format!("{:?}", instruction.op);
        let name = debug.split(['(', ' ']).next().unwrap_or_default();
        match &instruction.op {
            Op::Field(field, memory) => format!("Field({}, {memory:?})", text(field.key)),
            Op::StructField(field)
            | Op::FieldOfAny(field)
            | Op::SetField(field)
            | Op::LoadPart(field)
            | Op::StorePart(field) => format!("{name}({})", text(field.key)),
            Op::Item { check, memory, .. } => format!("Item({check:?}, {memory:?})"),
            Op::NewArray { capacity, .. } => format!("NewArray(capacity {capacity})"),
            Op::NewRecord { class, .. }
            | Op::NewStruct(class)
            | Op::Box(class)
            | Op::Unbox(class)
            | Op::HasName(class)
            | Op::SetName(class) => format!("{name}({})", self.surroundings.classes[*class].name),
            Op::Call(callee) => format!("Call({})", self.surroundings.functions[callee.0].name),
            _ => debug,
        }
    }

    fn name(&self, id: VariableId) -> String {
        let variable = &self.function[id];
        format!("{}%{}", if variable.role == Role::Temporary { "" } else { &variable.name }, id.0)
    }

    fn declared(&self, id: VariableId) -> String {
        format!("{}: {:?} [{}]", self.name(id), self.function[id].repr, self.ty(&self.function[id].ty))
    }

    fn operand(&self, operand: &Operand) -> String {
        let mut text = match operand.source {
            Source::Variable(id) if self.function[id].ty.is_inside(&operand.claim) => self.name(id),
            Source::Variable(id) => format!("{} [{}]", self.name(id), self.ty(&operand.claim)),
            Source::Global(global, _) => format!("global{}", global.0),
            Source::Constant(word) => match Value::from_word(word).unpack() {
                Unpacked::Number(word) => return number::decode(word).to_string(),
                _ => return self.ty(&operand.claim),
            },
        };
        if operand.repr != self.function.repr_of(operand.source) {
            text += &format!(" as {:?}", operand.repr);
        }
        text
    }

    fn ty(&self, ty: &Type) -> String {
        let mut parts: Vec<_> = ty.kinds.iter_names().map(|(name, _)| name.to_lowercase()).collect();
        match ty.numbers.as_point() {
            Some(point) => parts.push(point.to_string()),
            None if ty.has_numbers() => parts.push(format!("{}..={}", ty.numbers.low, ty.numbers.high)),
            None => {}
        }
        match &ty.strings {
            Strings::Any(_) => parts.push("string".into()),
            Strings::Known(known) => {
                parts.extend(known.iter().map(|id| format!("{:?}", self.surroundings.game.texts.text(id))))
            }
        }
        parts.extend(ty.arrays.iter().map(|site| format!("array{}", site.0)));
        parts.extend(ty.objects.iter().map(|site| format!("object{}", site.0)));
        parts.join(" ")
    }
}
