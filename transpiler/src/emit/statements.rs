//! Writes statements and loops.

use proc_macro2::TokenStream;
use quote::quote;

use super::code::{Code, Repr, number};
use super::function::Writer;
use crate::ir::{Line, LocalId};
use crate::typed::{Expression, Head, Loop, Operation, Statement};
use crate::types::Interval;

impl<'game> Writer<'_, 'game> {
    pub fn body(&mut self) -> TokenStream {
        let body = self.block(&self.instance.body);
        if returns(&self.instance.body) { body } else { quote!(#body unreachable!()) }
    }

    fn block(&mut self, block: &'game [Statement]) -> TokenStream {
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
            Statement::Break => quote!(break;),
            Statement::Continue => {
                let update = self.update();
                quote!(#update continue;)
            }
            Statement::Return(value) => self.scoped(|writer| {
                let (charge, value) = match value.operation {
                    Operation::Charge(cost) if !writer.checks_budget(value) => {
                        (spend(cost), &value.operands[0])
                    }
                    _ => (TokenStream::new(), value),
                };
                let value = writer.expression_as(value, writer.result_repr());
                quote!(#charge return Ok(#value);)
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

    fn update(&mut self) -> TokenStream {
        let update = self.updates.last().copied().flatten();
        update.map(|update| self.scoped(|writer| writer.discard(update))).unwrap_or_default()
    }

    fn repeat(&mut self, repeated: &'game Loop) -> TokenStream {
        let mut views = TokenStream::new();
        for &local in &repeated.steady_arrays {
            let (array, name) =
                (self.local(local), self.temporary(&format!("{}_items", self.local_name(local))));
            let array = self.operand(array);
            views.extend(quote!(let #name = #array.items(cx);));
            self.views.insert(local, name);
        }
        self.updates.push(if let Head::While { update, .. } = &repeated.head {
            update.as_ref()
        } else {
            None
        });
        let (opening, first) = match &repeated.head {
            Head::Items { item, array } => self.items_head(*item, array, repeated.has_steady_subject),
            Head::Range { item, arguments, line } => {
                (self.range_head(*item, arguments, *line), TokenStream::new())
            }
            Head::While { test: Some(test), .. } if !test.ty.falsy().is_never() => {
                let test = self.test(test);
                (quote!(while #test), TokenStream::new())
            }
            Head::While { test, .. } => (quote!(loop), test.iter().map(|test| self.discard(test)).collect()),
        };
        let (body, update) = (self.block(&repeated.body), self.update());
        self.updates.pop();
        self.views.retain(|local, _| !repeated.steady_arrays.contains(local));
        quote!(#views #opening { #first #body #update })
    }

    /// Gives what comes before the body's brace, and what comes first inside it.
    fn items_head(
        &mut self,
        item: LocalId,
        array: &Expression,
        is_steady: bool,
    ) -> (TokenStream, TokenStream) {
        let mut subject = self.expression(array);
        if subject.repr != Repr::Array {
            let (value, at) = (self.convert(subject, Repr::Value), self.at(array.line));
            subject = Code::new(Repr::Array, quote!(#value.iterable(#at)?));
        }
        let (list, index) =
            (self.temporary(&format!("{}_list", self.local_name(item))), self.temporary("index"));
        let (opening, value) = if self.is_static(&array.ty.arrays) {
            (
                quote!(let #list = #subject; for #index in 0..TOP.length(#list)),
                quote!(TOP.item(#list, #index)),
            )
        } else if is_steady {
            (
                quote!(let #list = #subject.items(cx); for #index in 0..#list.length()),
                quote!(#list.item(#index, cx)),
            )
        } else {
            (
                quote!(let mut #list = #subject.cursor(); while let Some(#index) = #list.advance(cx)),
                quote!(#list.item(#index, cx)),
            )
        };
        let value = self.convert(Code::new(Repr::Value, value), self.local_repr(item));
        let declaration = self.declare(item);
        (opening, quote!(let #declaration = #value;))
    }

    fn range_head(&mut self, item: LocalId, arguments: &[Expression], line: Line) -> TokenStream {
        let (statements, [from, to, step]) = self.range_bounds(arguments, line);
        let is_plain =
            arguments.len() < 3 && arguments.iter().all(|bound| bound.ty.numbers.is_inside(Interval::EXACT));
        let numbers = if is_plain {
            let to = to.typed();
            quote!(#from..#to)
        } else {
            let at = self.at(line);
            quote!(rt::steps(#from, #to, #step, #at)?)
        };
        if self.local_repr(item) == Repr::Number {
            let pattern = self.pattern(item);
            return quote!(#statements for #pattern in #numbers);
        }
        let pattern = self.pattern(item);
        quote!(#statements for #pattern in (#numbers).map(Operand::value))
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
