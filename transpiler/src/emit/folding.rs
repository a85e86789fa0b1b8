//! Prints a temporary's value in place of its name, so that the Rust reads as expressions do.
//!
//! For example, `%1 = a * b` followed by `x := %1 + c` is printed as `x = a * b + c`.
//!
//! This must not change the order in which anything runs. So the values that have not been printed yet wait on a
//! stack. A statement takes only values from the top of it, and only if it uses them in the order in which they were
//! computed. Otherwise the waiting values are first printed as `let` statements.

use std::collections::BTreeSet;

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};
use rulec_runtime::private::Value;

use super::function::Printer;
use crate::lowered::{Operand, Repr, Role, Source, VariableId};

/// Deeper expressions are hard to read, and slow to lay out.
const MAX_DEPTH: usize = 12;
/// The most values that may wait at once. It limits the time spent searching among them.
const MAX_WAITING: usize = 256;

/// A temporary's value that has not been printed yet.
pub(super) struct Folded {
    id: VariableId,
    tokens: TokenStream,
    contents: Contents,
}

/// What is inside an expression.
#[derive(Default)]
pub(super) struct Contents {
    depth: usize,
    /// The variables that it tests in a way that can fail.
    tested: BTreeSet<VariableId>,
}

impl Contents {
    /// Notes that the expression can fail on account of these operands.
    pub fn note_tests<'use_>(&mut self, operands: impl IntoIterator<Item = &'use_ Operand>) {
        self.tested.extend(operands.into_iter().filter_map(Operand::variable));
    }
}

/// An operand as Rust.
#[derive(Clone)]
pub(super) struct Code {
    tokens: TokenStream,
    /// The value, if the code is an integer literal without a suffix. Where nothing else gives it a type, rustc would
    /// take it for an `i32`, so `typed` adds the suffix.
    literal: Option<i64>,
}

impl Code {
    pub fn is_literal(&self) -> bool {
        self.literal.is_some()
    }

    /// The same code, with a type that does not depend on where it stands.
    pub fn typed(&self) -> Code {
        let tokens = self
            .literal
            .map_or_else(|| self.tokens.clone(), |it| Literal::i64_suffixed(it).into_token_stream());
        Code { tokens, literal: None }
    }
}

/// Always in parentheses, so that splicing never changes the meaning. `print.rs` drops those that are not needed.
impl ToTokens for Code {
    fn to_tokens(&self, stream: &mut TokenStream) {
        let tokens = &self.tokens;
        stream.extend(quote!((#tokens)));
    }
}

impl Printer<'_, '_> {
    /// Gives the code for a statement's operands. The caller must print each exactly once, and in this order. Any
    /// `let` statements that have to come first are added to `out`.
    pub fn operands(&mut self, operands: &[&Operand], out: &mut TokenStream) -> (Vec<Code>, Contents) {
        let (mut contents, mut taken) = (Contents::default(), vec![None; operands.len()]);
        let mut must_flush = false;
        for (index, operand) in operands.iter().enumerate().rev() {
            let is_next = |top: &mut Folded| {
                // An earlier operand may be converted from a `Value` without a test, because a test inside this
                // waiting value has shown its kind. Folding the value in here would run that test after the
                // conversion, so it has to be printed first.
                let overtakes = |earlier: &&Operand| {
                    earlier.variable().is_some_and(|id| {
                        top.contents.tested.contains(&id) && self.function[id].repr == Repr::Value
                    }) && earlier.repr != Repr::Value
                };
                operand.is(top.id) && !must_flush && !operands[..index].iter().any(overtakes)
            };
            match self.waiting.pop_if(is_next) {
                Some(folded) => {
                    contents.depth = contents.depth.max(folded.contents.depth + 1);
                    contents.tested.extend(folded.contents.tested);
                    taken[index] = Some(folded.tokens);
                }
                None => must_flush |= operand.variable().is_some_and(|id| self.is_waiting(id)),
            }
        }
        if must_flush {
            self.flush(out);
        }
        (operands.iter().zip(taken).map(|(operand, folded)| self.code(operand, folded)).collect(), contents)
    }

    pub fn is_waiting(&self, id: VariableId) -> bool {
        self.waiting.iter().any(|folded| folded.id == id)
    }

    /// Prints the values that are waiting as `let` statements.
    pub fn flush(&mut self, out: &mut TokenStream) {
        for Folded { id, tokens, .. } in std::mem::take(&mut self.waiting) {
            let declaration = self.declaration(id);
            out.extend(quote!(let #declaration = #tokens;));
        }
    }

    /// Defines a variable. A temporary that is used only once is not printed yet: it waits, in case the statement
    /// that uses it can take its value in place.
    pub fn define(&mut self, id: VariableId, tokens: TokenStream, contents: Contents, out: &mut TokenStream) {
        let can_wait =
            self.function[id].role == Role::Temporary && self.uses[id.0] == 1 && contents.depth < MAX_DEPTH;
        self.waiting.push(Folded { id, tokens, contents });
        if !can_wait || self.waiting.len() > MAX_WAITING {
            self.flush(out);
        }
    }

    fn code(&mut self, operand: &Operand, folded: Option<TokenStream>) -> Code {
        let held = self.function.repr_of(operand.source);
        let tokens = match operand.source {
            Source::Variable(id) => folded.unwrap_or_else(|| self.identifier(id).to_token_stream()),
            Source::Global(global, repr) => self.module.global(global, repr),
            Source::Constant(word) => self.module.constant(Value::from_word(word)),
        };
        match operand.source {
            Source::Constant(word) if held == Repr::Number && operand.repr != Repr::Value => {
                Code { tokens, literal: Some(word) }
            }
            _ => Code { tokens: convert(tokens, held, operand.repr), literal: None },
        }
    }
}

pub(super) fn convert(tokens: TokenStream, from: Repr, to: Repr) -> TokenStream {
    match to {
        _ if from == to => tokens,
        Repr::Value => quote!((#tokens).value()),
        Repr::Small => {
            let number = convert(tokens, from, Repr::Number);
            quote!(Small(#number))
        }
        Repr::Number => quote!((#tokens).to_number(cx)),
        Repr::Boolean => quote!((#tokens).to_boolean(cx)),
        Repr::String => quote!((#tokens).to_text(cx)),
        Repr::Array => quote!((#tokens).to_array(cx)),
        Repr::Object => quote!((#tokens).to_object(cx)),
        Repr::Struct(_) | Repr::Items | Repr::Double | Repr::Bits => {
            unreachable!("an instruction makes these")
        }
    }
}
