//! Writes a table that stands inside a function. As one expression, it would cost rustc the square of its size.

use proc_macro2::TokenStream;
use quote::quote;
use rulec_runtime::private::number::encode;

use super::code::{Code, Repr, number};
use super::function::Writer;
use crate::typed::{Expression, Operation};

/// In operations. A literal up to this size is written as usual.
const MAX_SIZE: usize = 256;
/// A longer one that is not all numbers is made in parts, each by a function of about this size.
const PART_SIZE: usize = 48;

impl Writer<'_, '_> {
    /// `None` if the literal is short, or needs anything of the function around it.
    pub fn long_array(&mut self, array: &Expression) -> Option<Code> {
        let sizes: Vec<_> = array.operands.iter().map(standalone_size).collect::<Option<_>>()?;
        if sizes.len() < 2 || sizes.iter().sum::<usize>() <= MAX_SIZE {
            return None;
        }
        let line = number(array.line);
        if let Some(words) = array.operands.iter().map(known_word).collect::<Option<Vec<_>>>() {
            let values = quote!(<[i64]>::iter(&[#(#words),*]).copied().map(Operand::value));
            return Some(Code::new(Repr::Array, quote!(Arr::from_values(#values, #line, cx)?)));
        }

        let (list, parts, part) = (self.temporary("list"), self.temporary("parts"), self.temporary("part"));
        let (mut groups, mut filled) = (Vec::<TokenStream>::new(), 0);
        for (item, size) in array.operands.iter().zip(sizes) {
            let item = self.scoped(|writer| writer.expression_as(item, Repr::Value));
            match groups.last_mut() {
                Some(group) if filled + size <= PART_SIZE => group.extend(quote!(, #item)),
                _ => {
                    groups.push(quote!(#item));
                    filled = 0;
                }
            }
            filled += size;
        }
        let length = number(array.operands.len());
        // Without the `black_box`, the optimiser would join the parts again.
        let statements = quote! {
            let #parts: &[fn(&mut Context) -> Result<Arr>] = &[#(|cx| Arr::of([#groups], 0, #line, cx)),*];
            let #list = Arr::of([], #length, #line, cx)?;
            for #part in ::core::hint::black_box(#parts) { #list.push_items(#part(cx)?, #line, cx)?; }
        };
        Some(Code::atom(Repr::Array, &list).after(statements))
    }
}

fn known_word(item: &Expression) -> Option<proc_macro2::Literal> {
    let point = item.ty.numbers.as_point().filter(|_| item.ty.is_number() && item.is_inert())?;
    Some(number(encode(point)))
}

/// How many operations it has, if none of them uses a local or the budget.
fn standalone_size(item: &Expression) -> Option<usize> {
    use Operation::{Array, Binary, Get, Global, Literal, Object, Variable};
    let stands_alone = matches!(
        item.operation,
        Literal | Global(_) | Variable(_) | Array { .. } | Object { .. } | Get | Binary(_)
    );
    if !stands_alone || item.ty.is_never() {
        return None;
    }
    item.operands.iter().try_fold(1, |size, operand| Some(size + standalone_size(operand)?))
}
