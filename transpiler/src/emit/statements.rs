//! Writes statements.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::number;
use super::function::Writer;
use crate::ir::Line;
use crate::typed::{Expression, Operation, Statement};

impl<'game> Writer<'_, 'game> {
    pub fn body(&mut self) -> TokenStream {
        let body = self.block(&self.instance.body);
        if returns(&self.instance.body) { body } else { quote!(#body unreachable!()) }
    }

    pub fn block(&mut self, block: &'game [Statement]) -> TokenStream {
        self.scoped(|writer| block.iter().map(|statement| writer.statement(statement)).collect())
    }

    fn statement(&mut self, statement: &'game Statement) -> TokenStream {
        match statement {
            Statement::Line(line) => self.mark(*line),
            Statement::Spend(cost) => spend(*cost),
            Statement::CheckBudget(line) => {
                let at = self.at(*line);
                quote!(budget.check(#at)?;)
            }
            Statement::Let(local, value) => {
                let value = self.scoped(|writer| writer.expression_as(value, writer.local_repr(*local)));
                let declaration = self.declare(*local);
                quote!(let #declaration = #value;)
            }
            Statement::Evaluate(expression) => self.scoped(|writer| writer.discard(expression)),
            Statement::If { test, then, otherwise } => self.branches(test, then, otherwise),
            Statement::Loop(repeated) => self.scoped(|writer| writer.repeat(repeated)),
            Statement::Break => self.leave_loop(),
            Statement::Continue => self.next_iteration(),
            Statement::Return(value) => self.scoped(|writer| {
                let (charge, value) = match value.operation {
                    Operation::Charge(cost) if !writer.checks_budget(value) => {
                        (spend(cost), &value.operands[0])
                    }
                    _ => (TokenStream::new(), value),
                };
                let value = writer.expression_as(value, writer.result_repr());
                match writer.instance.keeps_tally() {
                    true => quote!(#charge return rt::settle(#value, budget, cx);),
                    false => quote!(#charge return Ok(#value);),
                }
            }),
        }
    }

    /// Becomes a comment that quotes the line.
    fn mark(&mut self, line: Line) -> TokenStream {
        let is_new = std::mem::replace(&mut self.line, line) != line;
        let line = number(line);
        if is_new { quote!(source_line!(#line);) } else { TokenStream::new() }
    }

    /// Appends each `else if` in turn, since nesting the tokens would copy the rest of the chain every time.
    fn branches(
        &mut self,
        mut test: &'game Expression,
        mut then: &'game [Statement],
        mut otherwise: &'game [Statement],
    ) -> TokenStream {
        let mut chain = TokenStream::new();
        // That of an `else if` has no place before the statement.
        let mut mark = TokenStream::new();
        loop {
            let (condition, body) = (self.scoped(|writer| writer.test(test)), self.block(then));
            chain.extend(quote!(if #condition { #mark #body }));
            let [Statement::Line(line), Statement::If { test: next, then: chosen, otherwise: rest }] =
                otherwise
            else {
                break;
            };
            (mark, test, then, otherwise) = (self.mark(*line), next, chosen, rest);
            chain.extend(quote!(else));
        }
        if !otherwise.is_empty() {
            let otherwise = self.block(otherwise);
            chain.extend(quote!(else { #otherwise }));
        }
        chain
    }
}

pub(super) fn spend(cost: i64) -> TokenStream {
    let cost = number(cost);
    quote!(budget.spend(#cost);)
}

/// Whether rustc can see that no run gets past the block.
fn returns(block: &[Statement]) -> bool {
    match block.last() {
        Some(Statement::Return(_)) => true,
        Some(Statement::If { then, otherwise, .. }) => returns(then) && returns(otherwise),
        _ => false,
    }
}
