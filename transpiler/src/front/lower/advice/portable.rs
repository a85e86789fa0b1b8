//! Advice for `--portable`: how to write an extension in what vsbox's guide confirms.

use super::operators::{RUNS_TWICE, with_repeated_target};
use super::{Arguments, Lowerer, is_plain, is_short, number_in};
use crate::api::{ArrayMethod, Builtin};
use swc_ecma_ast as ast;
use swc_ecma_ast::BinaryOp;

const LIMIT: &str = "Choose a `limit` above the most turns that the loop can take, since it ends there";
const LOOPS_OVER_BITS: &str = "It loops over the bits, so it spends far more of the budget";
pub(in crate::front::lower) const NEW_ARRAY: &str = "That makes a new array: a variable needs `let` for \
                                                     it, and whatever else holds the old array does not \
                                                     see the change";

fn bit_function(operator: BinaryOp) -> Option<&'static str> {
    Some(match operator {
        BinaryOp::BitAnd => "@bitAnd",
        BinaryOp::BitOr => "@bitOr",
        BinaryOp::BitXor => "@bitXor",
        BinaryOp::LShift => "@shiftLeft",
        BinaryOp::RShift => "@shiftRight",
        BinaryOp::ZeroFillRShift => "@shiftRightUnsigned",
        _ => return None,
    })
}

impl Lowerer<'_> {
    pub(in crate::front::lower) fn portable_bits(&self, binary: &ast::BinExpr) -> String {
        let function = bit_function(binary.op).unwrap_or_default();
        self.write(
            &format!("{function}({}, {})", self.item(&binary.left), self.item(&binary.right)),
            LOOPS_OVER_BITS,
        )
    }

    pub(in crate::front::lower) fn portable_unary(&self, unary: &ast::UnaryExpr) -> String {
        let operand = self.operand(&unary.arg);
        match unary.op {
            ast::UnaryOp::Plus => self.write(&format!("({operand} * 1)"), ""),
            _ => self.write(
                &format!("(-{operand} - 1)"),
                "That is the same from -2147483648 to 2147483647, past which `~` wraps around",
            ),
        }
    }

    pub(in crate::front::lower) fn portable_assignment(
        &self,
        assignment: &ast::AssignExpr,
        operator: BinaryOp,
    ) -> String {
        let (target, value) = (self.text_of(&assignment.left), &assignment.right);
        let (code, caveat) = match bit_function(operator) {
            Some(function) => {
                (format!("{target} = {function}({target}, {})", self.item(value)), LOOPS_OVER_BITS)
            }
            None => (format!("{target} = {target} {operator} {}", self.operand(value)), ""),
        };
        self.write(&code, &with_repeated_target(assignment, caveat))
    }

    pub(in crate::front::lower) fn portable_update(
        &self,
        update: &ast::UpdateExpr,
        gives_old: bool,
    ) -> String {
        let target = self.text_of(&update.arg);
        let adds = update.op == ast::UpdateOp::PlusPlus;
        let (step, back) = if adds { ('+', '-') } else { ('-', '+') };
        let changed = format!("{target} = {target} {step} 1");
        let code = if gives_old { format!("(({changed}) {back} 1)") } else { changed };
        let caveats = [
            (update.prefix, "Inside a larger expression, put parentheses around it"),
            (adds, "If the value is a string, `+` appends to it instead"),
            (!is_plain(&update.arg), RUNS_TWICE),
        ];
        let caveats: Vec<&str> =
            caveats.into_iter().filter(|&(applies, _)| applies).map(|(_, it)| it).collect();
        self.write(&code, &caveats.join(". "))
    }

    pub(in crate::front::lower) fn portable_template(&self, template: &ast::Tpl) -> String {
        if !is_short(template) {
            return "join the parts with `+`. Start with a string, even `\"\"`, and put parentheses around \
                    each `${...}` part, so that no numbers are added"
                .into();
        }
        let mut parts = vec![];
        for (index, part) in template.quasis.iter().enumerate() {
            let text = part.cooked.as_ref().and_then(|text| text.as_str()).unwrap_or_default();
            let escape = |character: char| match character {
                '\0' | '`' => format!("\\x{:02x}", character as u32),
                '\'' => "'".into(),
                _ => character.escape_debug().to_string(),
            };
            parts.extend(
                (index == 0 || !text.is_empty())
                    .then(|| format!("\"{}\"", text.chars().map(escape).collect::<String>())),
            );
            parts.extend(template.exprs.get(index).map(|value| self.operand(value)));
        }
        self.write(&if parts.len() == 1 { parts.concat() } else { format!("({})", parts.join(" + ")) }, "")
    }

    pub(in crate::front::lower) fn portable_while(&self, test: Option<&ast::Expr>, caveat: &str) -> String {
        let stop = test.map(|test| format!("if (!{}) {{ break; }} ", self.operand(test))).unwrap_or_default();
        let code =
            format!("for (const {} of @range(0, limit)) {{ {stop}... }}", self.free_name("turn", &stop));
        self.write(&code, &format!("{LIMIT}{caveat}"))
    }

    pub(in crate::front::lower) fn portable_for(&self, repeat: &ast::ForStmt) -> String {
        self.counted_loop(repeat).unwrap_or_else(|| {
            let parts = ". Put the loop's start before it, and its step at the end of the body and before \
                         each `continue`";
            self.portable_while(
                repeat.test.as_deref(),
                if repeat.init.is_some() || repeat.update.is_some() { parts } else { "" },
            )
        })
    }

    /// For `for (let i = from; i < to; i++)`.
    fn counted_loop(&self, repeat: &ast::ForStmt) -> Option<String> {
        let [counter] = &repeat.init.as_ref()?.as_var_decl()?.decls[..] else { return None };
        let name = counter.name.as_ident()?.id.sym.as_str();
        let test = repeat.test.as_ref()?.as_bin().filter(|test| test.left.is_ident_ref_to(name))?;
        let counts_up = match &**repeat.update.as_ref()? {
            ast::Expr::Update(step) => step.op == ast::UpdateOp::PlusPlus && step.arg.is_ident_ref_to(name),
            ast::Expr::Assign(step) => {
                step.op == ast::AssignOp::AddAssign
                    && step.left.as_ident().is_some_and(|it| it.id.sym == name)
                    && number_in(&step.right) == Some(1.0)
            }
            _ => false,
        };
        let end = match test.op {
            BinaryOp::Lt if counts_up => self.item(&test.right).into(),
            BinaryOp::LtEq if counts_up => format!("{} + 1", self.operand(&test.right)),
            _ => return None,
        };
        Some(self.write(
            &format!("for (const {name} of @range({}, {end})) {{ ... }}", self.item(counter.init.as_ref()?)),
            &format!(
                "It reads the end only once, so that is the same only if the body changes neither the end \
                 nor `{name}`"
            ),
        ))
    }

    pub(in crate::front::lower) fn portable_builtin(
        &self,
        builtin: Builtin,
        arguments: &Arguments,
    ) -> String {
        let (name, all) = (builtin.name(), self.items(arguments));
        match (builtin, arguments) {
            (Builtin::Range, [_]) => self.write(&format!("range(0, {all})"), ""),
            (Builtin::Range, [_, _, _]) => self.write(&format!("@rangeBy({all})"), ""),
            (Builtin::Normalize, [_, _, _]) => {
                "write `normalize(x, z)`, and scale each part with `div(part * length, 1000)`. That rounds \
                 twice, so the result can be off by 1, and by 1 more for each 2000 of the length"
                    .into()
            }
            (Builtin::Min | Builtin::Max, [only]) => self.write(&self.operand(&only.expr), ""),
            (Builtin::Min | Builtin::Max, [first, second, third]) => {
                let [first, second, third] = [first, second, third].map(|it| self.text_of(it));
                self.write(&format!("{name}({name}({first}, {second}), {third})"), "")
            }
            (Builtin::Min | Builtin::Max, [_, _, ..]) => self.write(&format!("@{name}Of([{all}])"), ""),
            _ => "pass two arguments".into(),
        }
    }

    pub(in crate::front::lower) fn portable_method(
        &self,
        method: ArrayMethod,
        receiver: &ast::Expr,
        arguments: &Arguments,
    ) -> String {
        let (list, all) = (self.operand(receiver), self.items(arguments));
        let from = if arguments.len() < 2 { ", 0" } else { "" };
        let taken = |item: &str, rest: &str| {
            format!("read `{list}[{item}]`, then write `{list} = {list}.slice({rest})`. {NEW_ARRAY}")
        };
        match method {
            ArrayMethod::Pop => taken(&format!("{list}.length - 1"), &format!("0, {list}.length - 1")),
            ArrayMethod::Shift => taken("0", &format!("1, {list}.length")),
            ArrayMethod::IndexOf => self.write(&format!("@firstIndex({list}, {all}{from})"), ""),
            ArrayMethod::Includes => self.write(&format!("(@firstIndex({list}, {all}{from}) >= 0)"), ""),
            ArrayMethod::Unshift => self.write(&format!("@prepend({list}, [{all}])"), ""),
            ArrayMethod::Reverse => self.write(&format!("@reverseItems({list})"), ""),
            _ => self.write(
                &format!("@flattened([{list}, {all}])"),
                "Put `[ ]` around each argument that is not an array",
            ),
        }
    }
}
