//! Prints statements and blocks.

use proc_macro2::{Punct, Spacing, TokenStream};
use quote::{format_ident, quote};

use super::folding::{Code, convert};
use super::function::Printer;
use super::number;
use crate::lowered::{
    Head, Instruction, Kind, Label, Loop, Operand, Repr, Statement, VariableId, any_statement,
    walk_instructions,
};

/// Something around a statement that a jump may leave.
pub(super) enum Target {
    /// A loop. `is_named` becomes true when a jump needs its label, and only then is the label printed.
    Loop {
        label: Label,
        is_unrolled: bool,
        is_named: bool,
    },
    Block(Label),
    /// The closure of an `Apart` block. Rust cannot jump out of a closure, so it returns the jump's index in `jumps`,
    /// and the code after the call makes the jump.
    Part {
        jumps: Vec<Kind>,
        returns: bool,
    },
}

fn lifetime(name: &str, label: Label) -> TokenStream {
    let (tick, name) = (Punct::new('\'', Spacing::Joint), format_ident!("{name}_{}", label.0));
    quote!(#tick #name)
}

impl<'game> Printer<'_, 'game> {
    pub fn block(&mut self, block: &'game [Statement]) -> TokenStream {
        self.scoped(|printer| printer.statements(block))
    }

    /// Prints the statements of an inner block. Values that are waiting outside it (see `folding.rs`) go on waiting,
    /// since the caller has made sure that the block uses none of them.
    fn statements(&mut self, block: &'game [Statement]) -> TokenStream {
        let (outer, mut out) = (std::mem::take(&mut self.waiting), TokenStream::new());
        block.iter().for_each(|statement| self.statement(statement, &mut out));
        self.flush(&mut out);
        self.waiting = outer;
        out
    }

    /// Gives the operands of a statement that cannot be folded into a later one. All other waiting values are printed
    /// first, so that they run before it.
    fn last_operands(&mut self, statement: &Statement, out: &mut TokenStream) -> Vec<Code> {
        let (codes, _) = self.operands(&statement.operands(), out);
        self.flush(out);
        codes
    }

    fn statement(&mut self, statement: &'game Statement, out: &mut TokenStream) {
        // This becomes a comment that quotes the line.
        if std::mem::replace(&mut self.line, statement.line) != statement.line {
            self.flush(out);
            let line = number(statement.line);
            out.extend(quote!(source_line!(#line);));
        }
        let tokens = match &statement.kind {
            Kind::Run(instruction) => return self.run(instruction, out),
            Kind::If { result: Some(result), .. } => return self.choice(statement, *result, out),
            Kind::If { then, otherwise, .. } => {
                let test = self.last_operands(statement, out).remove(0);
                match (self.block(then), self.block(otherwise)) {
                    (then, otherwise) if otherwise.is_empty() => quote!(if #test { #then }),
                    (then, otherwise) if then.is_empty() => quote!(if !#test { #otherwise }),
                    (then, otherwise) => quote!(if #test { #then } else { #otherwise }),
                }
            }
            Kind::Assign(variable, _) => {
                let (value, name) =
                    (self.last_operands(statement, out).remove(0), self.identifier(*variable));
                quote!(#name = #value;)
            }
            Kind::Yield(_) => {
                let value = self.last_operands(statement, out).remove(0).typed();
                quote!(#value)
            }
            Kind::Return(_) => {
                let value =
                    self.last_operands(statement, out).pop().map_or(quote!(()), |value| quote!(#value));
                let exit = self.give(value);
                quote!(#exit;)
            }
            Kind::Loop(repeated) => {
                let head = self.last_operands(statement, out);
                self.scoped(|printer| printer.repeat(repeated, &head))
            }
            Kind::Labelled(label, body) => {
                self.flush(out);
                self.targets.push(Target::Block(*label));
                let (name, body) = (lifetime("next", *label), self.block(body));
                self.targets.pop();
                quote!(#name: { #body })
            }
            Kind::Apart { body, outputs } => {
                self.flush(out);
                self.part(body, outputs)
            }
            Kind::Break(_) | Kind::Continue(_) => {
                self.flush(out);
                let jump = self.jump(&statement.kind);
                quote!(#jump;)
            }
            Kind::Unreachable => {
                self.flush(out);
                quote!(unreachable!();)
            }
        };
        out.extend(tokens);
    }

    fn run(&mut self, instruction: &Instruction, out: &mut TokenStream) {
        let (codes, mut contents) = self.operands(&super::instructions::printed_operands(instruction), out);
        let tokens = self.instruction(instruction, &codes);
        if !instruction.is_removable() {
            contents.note_tests(&instruction.operands);
        }
        if let Some(result) = instruction.result() {
            let given = if instruction.op.gives_value() { Repr::Value } else { self.function[result].repr };
            return self.define(result, convert(tokens, given, self.function[result].repr), contents, out);
        }
        self.flush(out);
        let patterns: Vec<_> = instruction.results.iter().map(|&result| self.pattern(result)).collect();
        out.extend(if patterns.is_empty() {
            quote!(#tokens;)
        } else {
            quote!(let (#(#patterns),*) = #tokens;)
        });
    }

    /// Prints an `If` that gives a value, as `&&` or `||` where that means the same.
    fn choice(&mut self, statement: &'game Statement, result: VariableId, out: &mut TokenStream) {
        let Kind::If { test, then, otherwise, .. } = &statement.kind else { unreachable!("it is an `If`") };
        let (mut codes, mut contents) = self.operands(&[test], out);
        let assigns = any_statement(statement.alone(), &|inner| matches!(inner.kind, Kind::Assign(..)));
        let is_waiting = |operand: &&Operand| operand.variable().is_some_and(|id| self.is_waiting(id));
        let mut arms = then.iter().chain(otherwise);
        if assigns
            || arms.any(|it| any_statement(it.alone(), &|inner| inner.operands().iter().any(is_waiting)))
        {
            self.flush(out);
        }
        walk_instructions(statement.alone(), &mut |it| {
            contents.note_tests(it.operands.iter().filter(|_| !it.is_removable()))
        });
        let always = |arm: &[Statement], truth: bool| {
            matches!(arm, [Statement { kind: Kind::Yield(it), .. }]
                if it.repr == Repr::Boolean && it.source == Operand::constant(truth).source)
        };
        let (test, first, second) = (codes.remove(0), self.block(then), self.block(otherwise));
        let tokens = match () {
            _ if always(otherwise, false) => quote!(#test && { #first }),
            _ if always(then, true) => quote!(#test || { #second }),
            _ => quote!(if #test { #first } else { #second }),
        };
        self.define(result, tokens, contents, out);
        if assigns {
            self.flush(out);
        }
    }

    fn repeat(&mut self, repeated: &'game Loop, head: &[Code]) -> TokenStream {
        let is_unrolled = matches!(repeated.head, Head::Count { is_unrolled: true, .. });
        let opening = match &repeated.head {
            Head::Forever => quote!(loop),
            Head::Count { index, from, to, is_unrolled: true } => {
                let (index, values) =
                    (self.pattern(*index), from.claim.numbers.low as i64..to.claim.numbers.low as i64);
                let values = values.map(number);
                quote!(for #index in [#(#values),*])
            }
            Head::Count { index, .. } => {
                let (index, from, to) = (self.pattern(*index), &head[0], head[1].typed());
                quote!(for #index in #from..#to)
            }
            Head::Steps { index, line, .. } => {
                let (index, line) = (self.pattern(*index), number(*line));
                quote!(for #index in rt::steps(#(#head,)* #line, cx)?)
            }
            Head::List { item, .. } => {
                let (item, items) = (self.pattern(*item), head.iter().map(|item| item.typed()));
                quote!(for #item in [#(#items),*])
            }
        };
        self.targets.push(Target::Loop { label: repeated.label, is_unrolled, is_named: false });
        let body = self.block(&repeated.body);
        let is_named = matches!(self.targets.pop(), Some(Target::Loop { is_named: true, .. }));
        let (all, each) = (lifetime("all", repeated.label), lifetime("next", repeated.label));
        match () {
            _ if is_unrolled => quote!(begin_unroll!(); #all: #opening { #each: { #body } } end_unroll!();),
            _ if is_named => quote!(#all: #opening { #body }),
            _ => quote!(#opening { #body }),
        }
    }

    /// Prints a `break` or a `continue`.
    fn jump(&mut self, jump: &Kind) -> TokenStream {
        let (&Kind::Break(wanted) | &Kind::Continue(wanted)) = jump else { unreachable!("it is a jump") };
        let (is_break, all, next) =
            (matches!(jump, Kind::Break(_)), lifetime("all", wanted), lifetime("next", wanted));
        for (distance, target) in self.targets.iter_mut().rev().enumerate() {
            match target {
                Target::Part { jumps, .. } => {
                    let index = number(jumps.len());
                    jumps.push(jump.clone());
                    return quote!(return Ok(rt::Exit::Jump(#index)));
                }
                Target::Block(label) if *label == wanted => return quote!(break #next),
                Target::Loop { label, is_unrolled: true, .. } if *label == wanted => {
                    return if is_break { quote!(break #all) } else { quote!(break #next) };
                }
                Target::Loop { label, is_named, .. } if *label == wanted => {
                    *is_named |= distance > 0;
                    let name = (distance > 0).then_some(all);
                    return if is_break { quote!(break #name) } else { quote!(continue #name) };
                }
                _ => {}
            }
        }
        unreachable!("a jump is inside its target")
    }

    /// Prints a `return`.
    fn give(&mut self, value: TokenStream) -> TokenStream {
        match self.targets.iter_mut().rfind(|target| matches!(target, Target::Part { .. })) {
            Some(Target::Part { returns, .. }) => {
                *returns = true;
                quote!(return Ok(rt::Exit::Return(#value)))
            }
            _ if self.function.keeps_tally() => quote!(return rt::settle(#value, budget, cx)),
            _ => quote!(return Ok(#value)),
        }
    }

    fn part(&mut self, body: &'game [Statement], outputs: &[VariableId]) -> TokenStream {
        self.targets.push(Target::Part { jumps: Vec::new(), returns: false });
        let body = self.scoped(|printer| {
            let (body, names) = (printer.statements(body), outputs.iter().map(|&id| printer.identifier(id)));
            quote!(#body Ok(rt::Exit::Done((#(#names,)*))))
        });
        let Some(Target::Part { jumps, returns }) = self.targets.pop() else {
            unreachable!("it was pushed above")
        };
        let call = quote!(rt::apart(cx, |cx| { #body })?);
        let value = if jumps.is_empty() && !returns {
            quote!(#call.done())
        } else {
            let indexes = (0..jumps.len()).map(number);
            let jumps: Vec<_> = jumps.iter().map(|jump| self.jump(jump)).collect();
            let given = self.give(quote!(argument));
            quote!(match #call {
                rt::Exit::Done(argument) => argument,
                rt::Exit::Return(argument) => #given,
                #(rt::Exit::Jump(#indexes) => #jumps,)*
                rt::Exit::Jump(_) => unreachable!(),
            })
        };
        let types: Vec<_> = outputs.iter().map(|&id| self.module.rust_type(self.function[id].repr)).collect();
        let patterns: Vec<_> = outputs.iter().map(|&id| self.pattern(id)).collect();
        quote!(let (#(#patterns,)*): (#(#types,)*) = #value;)
    }
}
