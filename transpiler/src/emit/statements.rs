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
            Statement::If { test, then, otherwise } => {
                self.branches(TokenStream::new(), test, then, otherwise)
            }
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

    /// `mark` is that of an `else if`, which has no place before the statement.
    fn branches(
        &mut self,
        mark: TokenStream,
        test: &Expression,
        then: &'game [Statement],
        otherwise: &'game [Statement],
    ) -> TokenStream {
        let test = self.scoped(|writer| writer.test(test));
        let then = self.block(then);
        let otherwise = match otherwise {
            [] => TokenStream::new(),
            [Statement::Line(line), Statement::If { test, then, otherwise }] => {
                let mark = self.mark(*line);
                let chain = self.branches(mark, test, then, otherwise);
                quote!(else #chain)
            }
            _ => {
                let otherwise = self.block(otherwise);
                quote!(else { #otherwise })
            }
        };
        quote!(if #test { #mark #then } #otherwise)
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
