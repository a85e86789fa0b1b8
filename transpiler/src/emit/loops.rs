//! Writes loops.

use proc_macro2::{Punct, Spacing, TokenStream};
use quote::{format_ident, quote};

use super::code::{Code, Repr, number};
use super::function::Writer;
use crate::api::Builtin;
use crate::ir::{Line, LocalId};
use crate::passes::Pass;
use crate::typed::{Expression, Head, Loop, LoopForm, Operation, Statement, is_plain_range};

/// How `break` and `continue` are written.
#[derive(Clone)]
pub(super) enum Exits<'game> {
    Plain { update: Option<&'game Expression> },
    Labelled { all: TokenStream, each: TokenStream },
}

/// What comes before the body's brace, and what comes first inside it.
type Opening = (TokenStream, TokenStream);

impl<'game> Writer<'_, 'game> {
    pub fn repeat(&mut self, repeated: &'game Loop) -> TokenStream {
        let mut views = TokenStream::new();
        for &local in &repeated.steady_arrays {
            let (array, name) = (self.local(local), self.view(local));
            let array = self.operand(array);
            views.extend(quote!(let #name = #array.items(cx);));
        }
        let written = match repeated.form {
            LoopForm::Plain if repeated.tested_lengths.is_empty() => self.plain(repeated),
            LoopForm::Plain => self.twice(repeated),
            LoopForm::Unrolled(copies) => self.unrolled(repeated, copies),
            LoopForm::Bulk => self.bulk(repeated),
            LoopForm::Copy { source, target } => self.copy(repeated, source, target),
        };
        self.views.retain(|local, _| !repeated.steady_arrays.contains(local));
        quote!(#views #written)
    }

    pub fn leave_loop(&self) -> TokenStream {
        match self.loops.last() {
            Some(Exits::Labelled { all, .. }) => quote!(break #all;),
            _ => quote!(break;),
        }
    }

    pub fn next_iteration(&mut self) -> TokenStream {
        if let Some(Exits::Labelled { each, .. }) = self.loops.last() {
            return quote!(break #each;);
        }
        let update = self.update();
        quote!(#update continue;)
    }

    fn update(&mut self) -> TokenStream {
        match self.loops.last() {
            Some(&Exits::Plain { update: Some(update) }) => self.scoped(|writer| writer.discard(update)),
            _ => TokenStream::new(),
        }
    }

    fn twice(&mut self, repeated: &'game Loop) -> TokenStream {
        self.lengths = repeated.tested_lengths.clone();
        let quick = self.scoped(|writer| writer.plain(repeated));
        self.lengths.clear();
        let careful = self.scoped(|writer| writer.plain(repeated));
        let tests = repeated.tested_lengths.iter().map(|(local, &length)| {
            let (view, length) = (&self.views[local], number(length));
            quote!(#view.length() >= #length)
        });
        quote!(if #(#tests)&&* { #quick } else { #careful })
    }

    fn plain(&mut self, repeated: &'game Loop) -> TokenStream {
        let (opening, first) = match &repeated.head {
            Head::Items { item, array } => self.items_head(*item, array, repeated.has_steady_subject),
            Head::Range { item, arguments, line, .. } => {
                (self.range_head(*item, arguments, *line), TokenStream::new())
            }
            Head::While { test: Some(test), .. } if !test.ty.falsy().is_never() => {
                let test = self.test(test);
                (quote!(while #test), TokenStream::new())
            }
            Head::While { test, .. } => (quote!(loop), test.iter().map(|test| self.discard(test)).collect()),
        };
        let update = if let Head::While { update, .. } = &repeated.head { update.as_ref() } else { None };
        self.loops.push(Exits::Plain { update });
        let (body, update) = (self.block(&repeated.body), self.update());
        self.loops.pop();
        quote!(#opening { #first #body #update })
    }

    fn unrolled(&mut self, repeated: &'game Loop, copies: usize) -> TokenStream {
        let Head::Items { item, array } = &repeated.head else { unreachable!("only a table is unrolled") };
        let (subject, list, index) = (self.subject(array), self.list_name(*item), self.temporary("index"));
        let value = match self.is_static(&array.ty.arrays) {
            true => quote!(TOP.item(#list, #index)),
            false => quote!(#list.item(#index, cx)),
        };
        let (binding, indexes) =
            (self.bind_item(*item, Code::new(Repr::Value, value)), (0..copies).map(number));
        let [all, each] = ["all", "each"].map(|name| {
            let (tick, name) =
                (Punct::new('\'', Spacing::Joint), format_ident!("{name}_{}", self.loops.len() + 1));
            quote!(#tick #name)
        });
        self.loops.push(Exits::Labelled { all: all.clone(), each: each.clone() });
        let body = self.block(&repeated.body);
        self.loops.pop();
        quote! {
            let #list = #subject;
            begin_unroll!();
            #all: for #index in [#(#indexes),*] { #each: { #binding #body } }
            end_unroll!();
        }
    }

    /// Pays first, so that a count past the budget is not taken for want of memory.
    fn bulk(&mut self, repeated: &'game Loop) -> TokenStream {
        let (push, cost) = only_step(repeated);
        let (array, count) = (self.expression(&push.operands[0]), self.temporary("count"));
        let (cost, at) = (number(cost), self.at(push.line));
        let (counting, pushing) = match &repeated.head {
            Head::Items { item, array: source } => {
                let (subject, list) = (self.subject(source), self.list_name(*item));
                (quote!(let #list = #subject; let #count = #list.length(cx);), quote!(push_items(#list, #at)))
            }
            Head::Range { arguments, line, .. } => {
                let (statements, [from, to, _]) = self.range_bounds(arguments, *line);
                let value = self.expression_as(&push.operands[1], Repr::Value);
                (
                    quote!(#statements let #count = rt::count(#from, #to);),
                    quote!(push_copies(#value, #count, #at)),
                )
            }
            Head::While { .. } => unreachable!("only a loop of known length is done in bulk"),
        };
        quote!(#counting budget.spend(#count * #cost); budget.check(#at)?; #array.#pushing?;)
    }

    /// The loop itself remains for the objects that the runtime cannot copy whole.
    fn copy(&mut self, repeated: &'game Loop, source: LocalId, target: LocalId) -> TokenStream {
        let (source, target) = (self.convert(self.local(source), Repr::Value), self.local(target));
        let (count, cost, at) =
            (self.temporary("count"), number(only_step(repeated).1), self.at(repeated.line));
        let each_key = self.plain(repeated);
        quote! {
            if let Some(#count) = #target.become_copy(#source, #at)? {
                budget.spend(#count * #cost);
                budget.check(#at)?;
            } else {
                #each_key
            }
        }
    }

    fn subject(&mut self, array: &Expression) -> Code {
        let subject = self.expression(array);
        if subject.repr == Repr::Array {
            return subject;
        }
        let (value, at) = (self.convert(subject, Repr::Value), self.at(array.line));
        Code::new(Repr::Array, quote!(#value.iterable(#at)?))
    }

    fn list_name(&mut self, item: LocalId) -> proc_macro2::Ident {
        self.temporary(&format!("{}_list", self.local_name(item)))
    }

    fn bind_item(&mut self, item: LocalId, value: Code) -> TokenStream {
        let value = self.convert(value, self.local_repr(item));
        let declaration = self.declare(item);
        quote!(let #declaration = #value;)
    }

    fn items_head(&mut self, item: LocalId, array: &Expression, is_steady: bool) -> Opening {
        // Nothing else can reach a literal here, so it need not be allocated.
        if matches!(array.operation, Operation::Array { .. }) && is_steady && !array.operands.is_empty() {
            let repr = self.local_repr(item);
            let items: Vec<_> =
                array.operands.iter().map(|it| self.expression_as(it, repr).typed()).collect();
            let pattern = self.pattern(item);
            return (quote!(for #pattern in [#(#items),*]), TokenStream::new());
        }
        let (subject, list, index) = (self.subject(array), self.list_name(item), self.temporary("index"));
        if array.operation == Operation::Builtin(Builtin::Keys) && self.module.passes.has(Pass::KeyPlaces) {
            self.key_places.insert(item, index.clone());
        }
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
        (opening, self.bind_item(item, Code::new(Repr::Value, value)))
    }

    fn range_head(&mut self, item: LocalId, arguments: &[Expression], line: Line) -> TokenStream {
        let (statements, [from, to, step]) = self.range_bounds(arguments, line);
        let numbers = if is_plain_range(arguments) {
            let to = to.typed();
            quote!(#from..#to)
        } else {
            let at = self.at(line);
            quote!(rt::steps(#from, #to, #step, #at)?)
        };
        let pattern = self.pattern(item);
        match self.local_repr(item) {
            Repr::Number => quote!(#statements for #pattern in #numbers),
            _ => quote!(#statements for #pattern in (#numbers).map(Operand::value)),
        }
    }
}

/// The one expression in a loop's body, and what an iteration costs.
fn only_step(repeated: &Loop) -> (&Expression, i64) {
    let (mut cost, mut step) = (0, None);
    for statement in &repeated.body {
        match statement {
            Statement::Spend(part) => cost += part,
            Statement::Evaluate(expression) => step = Some(expression),
            _ => {}
        }
    }
    (step.expect("the pass found one"), cost)
}
