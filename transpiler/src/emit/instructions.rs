//! Prints each operation as the Rust that does it.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use rulec_runtime::private::Layout;

use super::folding::Code;
use super::function::Printer;
use super::{number, variant};
use crate::api::{ArrayMethod, Builtin, Conduct};
use crate::ir::{Arithmetic, Bitwise, Comparison};
use crate::lowered::{
    ArithmeticCheck, BitwiseForm, Bulk, Compared, Expected, Instruction, ItemCheck, Memory, Op, Operand,
    Repr, Role, Truth,
};

/// The operands that the instruction's Rust names, in that order. A view takes the place of its array.
pub(super) fn printed_operands(instruction: &Instruction) -> Vec<&Operand> {
    let Some(view) = instruction.view() else { return instruction.operands.iter().collect() };
    let first = usize::from(!matches!(instruction.op, Op::Item { check: ItemCheck::Array, .. }));
    [view].into_iter().chain(&instruction.operands[first..instruction.operands.len() - 1]).collect()
}

/// Prints Rust's own binary operator. If both sides are literals, the left one gets the suffix `i64`, since rustc
/// would otherwise compute in `i32`.
fn infix(codes: &[Code], symbol: TokenStream) -> TokenStream {
    let (left, right) = (if codes[1].is_literal() { codes[0].typed() } else { codes[0].clone() }, &codes[1]);
    quote!(#left #symbol #right)
}

fn arithmetic_forms(operator: Arithmetic) -> (&'static str, TokenStream) {
    match operator {
        Arithmetic::Add => ("add", quote!(+)),
        Arithmetic::Subtract => ("sub", quote!(-)),
        Arithmetic::Multiply => ("mul", quote!(*)),
        Arithmetic::Remainder => ("rem", quote!(%)),
    }
}

impl Printer<'_, '_> {
    /// Prints one instruction. `codes` has the code for each of its [`printed_operands`], and each is printed once,
    /// in order.
    pub fn instruction(&mut self, instruction: &Instruction, codes: &[Code]) -> TokenStream {
        let line = number(instruction.line);
        // These are the last arguments of an operation that may fail.
        let at = quote!(#line, cx);
        let (first, rest) = (codes.first(), codes.get(1..).unwrap_or_default());
        let fallible = |name: &str| {
            let name = format_ident!("{name}");
            quote!(#first.#name(#(#rest,)* #at)?)
        };
        match &instruction.op {
            // A temporary is printed where it is used, with no declared type. So if it is only a literal, it needs a
            // suffix to be an `i64`.
            Op::Copy | Op::Builtin(Builtin::Min | Builtin::Max) if rest.is_empty() => {
                let is_temporary =
                    instruction.result().is_some_and(|it| self.function[it].role == Role::Temporary);
                let value = first.map(|it| if is_temporary { it.typed() } else { it.clone() });
                quote!(#value)
            }
            Op::Copy => unreachable!("it has one operand"),
            Op::Spend(cost) => {
                let cost = number(*cost);
                quote!(budget.spend(#cost))
            }
            Op::SpendEach(cost) => {
                let cost = number(*cost);
                quote!(budget.spend_each(#(#codes,)* #cost, #at)?)
            }
            Op::CheckBudget => quote!(budget.check(#at)?),
            Op::Count(counter) => quote!(rt::findings::count(#counter)),
            Op::Expect(expected) => self.expectation(*expected, codes, &at),
            Op::NewArray { capacity, .. } => {
                let capacity = number(*capacity);
                quote!(Arr::of([#(#codes),*], Capacity(#capacity), #at)?)
            }
            Op::NumberArray(words) => {
                let words = words.iter().copied().map(number);
                quote!(Arr::of_numbers(&[#(#words),*], #at)?)
            }
            Op::Items => quote!(#first.items(cx)),
            Op::Length(Memory::Heap) if instruction.view().is_some() => quote!(#first.length()),
            Op::Length(Memory::Heap) | Op::TextLength => quote!(#first.length(cx)),
            Op::Length(_) => quote!(TOP.length(#first, cx)),
            Op::Item { check, memory, held } => {
                let held = self.module.rust_type(*held);
                let (holder, arguments) =
                    if *memory == Memory::Heap { (quote!(#first), rest) } else { (quote!(TOP), codes) };
                match check {
                    ItemCheck::None => quote!(#holder.item_as::<#held>(#(#arguments,)* cx)),
                    ItemCheck::Index => quote!(#holder.read::<#held>(#(#arguments,)* cx)),
                    ItemCheck::Array => quote!(#holder.index::<#held>(#(#arguments,)* #at)?),
                }
            }
            Op::PutItem => quote!(#first.put(#(#rest,)* cx)),
            Op::SetItem => fallible("set"),
            Op::Bulk { bulk: Bulk::PushCopies, .. } => fallible("push_copies"),
            Op::Bulk { bulk: Bulk::PushItems, .. } => fallible("push_run"),
            Op::Bulk { bulk: Bulk::Fill, .. } => fallible("fill_run"),
            Op::Bulk { bulk: Bulk::CopyItems, .. } => fallible("copy_run"),
            Op::Find => fallible("find"),
            Op::FindAt => fallible("find_at"),
            Op::Insert => fallible("insert"),
            Op::BecomeCopy => fallible("become_copy"),
            Op::Get => quote!(rt::get(#(#codes,)* #at)?),
            Op::Set => quote!(rt::set(#(#codes,)* #at)?),
            Op::Call(callee) => {
                let budget =
                    self.module.surroundings.functions[callee.0].takes_tally().then(|| quote!(budget,));
                let name = &self.module.function_names[callee.0];
                quote!(#name(#(#codes,)* #budget cx)?)
            }
            Op::Builtin(builtin @ (Builtin::Min | Builtin::Max)) => {
                let name = format_ident!("{}", builtin.name());
                rest.iter().fold(quote!(#first), |best, next| quote!(rt::#name(#best, #next)))
            }
            Op::Builtin(Builtin::Log) => quote!(rt::log(&[#(#codes),*], #at)),
            Op::Builtin(builtin) => {
                call(quote!(rt::), builtin.name(), quote!(#(#codes,)*), builtin.facts().conduct, &at)
            }
            Op::ArrayMethod(ArrayMethod::Push) if rest.len() == 1 => fallible("push"),
            Op::ArrayMethod(method) => match (method.facts().rest, method.facts().conduct) {
                (Some(_), _) => {
                    let name = format_ident!(
                        "{}",
                        if *method == ArrayMethod::Push { "push_all" } else { method.name() }
                    );
                    quote!(#first.#name(&[#(#rest),*], #at)?)
                }
                (None, Conduct::Acts) => fallible(&method.name().to_snake_case()),
                (None, Conduct::Total) => {
                    call(quote!(#first.), method.name(), quote!(#(#rest,)* cx), Conduct::Total, &at)
                }
            },
            Op::ApiMethod(method) => {
                self.module.uses_physics |= method.needs_physics();
                call(quote!(g::), method.name(), quote!(#(#codes,)*), Conduct::Acts, &at)
            }
            Op::ApiProperty(property) => {
                let context = (property.conduct() == Conduct::Total).then(|| quote!(cx));
                call(quote!(g::), property.name(), quote!(#context), property.conduct(), &at)
            }
            Op::SetState => quote!(g::set_state(#first, #at)?),
            Op::StartUpValue { global, is_early } => {
                let (variable, name) =
                    (self.module.variable(*global), &self.module.program.globals[global.0]);
                if *is_early { quote!(#variable.get_early(#name, #at)?) } else { quote!(#variable.get(cx)) }
            }
            Op::Define(global) => {
                let variable = self.module.variable(*global);
                quote!(#variable.define(#first, cx))
            }
            Op::IsCollectionDue => quote!(rt::is_collection_due(cx)),
            Op::Collect => quote!(rt::collect(cx)),
            Op::Keep => quote!(rt::keep([#(#codes),*], cx)),
            Op::Reload => quote!(#first = rt::reload(cx)),
            Op::Refresh => quote!(#first = #(#rest)*.items(cx)),
            op => operator(op, codes, &at).unwrap_or_else(|| self.on_object(op, codes, &at)),
        }
    }

    fn expectation(&mut self, expected: Expected, codes: &[Code], at: &TokenStream) -> TokenStream {
        let (value, key) = (&codes[0], codes.get(1));
        let named = |method: TokenStream, name: &str| quote!(#value.#method(#name, #at));
        let test = match expected {
            Expected::Holder(Repr::Array) => quote!(#value.array(#key, #at)),
            Expected::Holder(Repr::String) => quote!(#value.string(#key, #at)),
            Expected::Holder(_) => quote!(#value.object(#key, #at)),
            Expected::Iterable => quote!(#value.iterable(#at)),
            Expected::Receiver(method) => named(quote!(receiver), method.name()),
            Expected::ArrayReceiver(method) => named(quote!(array_receiver), method.name()),
            Expected::Integer(builtin) => named(quote!(integer), builtin.name()),
            Expected::NoMethod(method) => {
                let stop = named(quote!(no_method), method.name());
                return quote!(return Err(#stop));
            }
            Expected::WritableArray => quote!(#value.writable(#at)),
            Expected::WritableKey(name) => {
                let key = self.module.key(name);
                quote!(#value.writable(#key, #at))
            }
        };
        quote!(#test?)
    }

    fn on_object(&mut self, op: &Op, codes: &[Code], at: &TokenStream) -> TokenStream {
        let (first, rest, module) = (codes.first(), codes.get(1..).unwrap_or_default(), &mut *self.module);
        let classes = module.surroundings.classes;
        match op {
            Op::NewRecord { class, order } => {
                let (name, parts) = (module.class_name(*class), number(classes[*class].embedded.len()));
                let order = order.iter().copied().map(number);
                match classes[*class].layout {
                    Layout::Ordered => quote!(Obj::ordered([#(#codes),*], [#(#order),*], #name::CLASS, #at)?),
                    _ if classes[*class].embedded.is_empty() => {
                        quote!(Obj::record([#(#codes),*], #name::CLASS, #at)?)
                    }
                    _ => quote!(Obj::owner([#(#codes),*], rt::Parts(#parts), #name::CLASS, #at)?),
                }
            }
            Op::NewTable(keys) => {
                let keys: Vec<_> = keys.iter().map(|&key| module.key(key)).collect();
                quote!(Obj::with_entries(&[#((#keys, #codes)),*], #at)?)
            }
            Op::NewStruct(class) => {
                let (name, fields) = (module.class_name(*class), module.field_names(*class));
                quote!(#name { #(#fields: #codes),* })
            }
            Op::Box(_) => quote!(#first.boxed(#at)?),
            Op::Unbox(class) => {
                let name = module.class_name(*class);
                quote!(#name::load(#first, cx))
            }
            Op::StructField(field) => {
                let name = &module.field_names(field.class)[usize::from(field.slot) - 1];
                quote!(#first.#name)
            }
            Op::Field(field, memory) => {
                let field = module.field(*field);
                match memory {
                    Memory::Heap => quote!(#first.get(#field, cx)),
                    Memory::Static => quote!(TOP.get(#first, #field, cx)),
                    Memory::StaticOrCopy => quote!(TOP.get_or_copy(#first, #field, cx)),
                }
            }
            Op::FieldOfAny(field) => {
                let field = module.field(*field);
                quote!(#first.field(#field, #at)?)
            }
            Op::SetField(field) => {
                let method = if classes[field.class].layout == Layout::Ordered {
                    quote!(set_ordered)
                } else {
                    quote!(set)
                };
                let field = module.field(*field);
                quote!(#first.#method(#field, #(#rest,)* cx))
            }
            Op::LoadPart(field) | Op::StorePart(field) => {
                let (part, distance) = classes.part(field.class, field.key).expect("the field holds a part");
                let (name, distance) = (module.class_name(part), number(distance));
                let function = if rest.is_empty() { quote!(load_part) } else { quote!(store_part) };
                quote!(#name::#function(#first, #distance, #(#rest,)* cx))
            }
            Op::LookUp { class, .. } | Op::HasName(class) | Op::SetName(class) => {
                let name = module.class_name(*class);
                match op {
                    Op::LookUp { is_name: false, .. } => {
                        quote!(#first.look_up(#(#rest,)* #name::SLOTS, #at)?)
                    }
                    Op::LookUp { .. } => quote!(#first.look_up_name(#(#rest,)* #name::SLOTS, cx)),
                    Op::HasName(_) => quote!(#first.has_name(#(#rest,)* #name::SLOTS, cx)),
                    _ => quote!(#first.set_name(#(#rest,)* #name::SLOTS, cx)),
                }
            }
            Op::NewIndexed(class) => {
                let name = module.class_name(*class);
                quote!(Obj::empty(#name::CLASS, #at)?)
            }
            Op::Indexed(class, memory) => {
                let count = number(classes[*class].slot_count());
                let (holder, arguments) =
                    if *memory == Memory::Heap { (quote!(#first), rest) } else { (quote!(TOP), codes) };
                quote!(#holder.indexed(#(#arguments,)* #count, cx))
            }
            Op::SetIndexed(_) => quote!(#first.set_indexed(#(#rest,)* cx)),
            Op::FindKey(name) => {
                let key = module.key(*name);
                quote!(#first.find_key(#key, cx))
            }
            Op::InsertKey(name) => {
                let key = module.key(*name);
                quote!(#first.insert_key(#key, #(#rest,)* #at)?)
            }
            _ => unreachable!("the other operations are printed above"),
        }
    }
}

/// Prints a call of the runtime's function for a member of the API, whose name is the member's in snake case. Unless
/// the member is total (it cannot fail), the call also passes the line and `cx`, and ends in `?`.
fn call(
    prefix: TokenStream,
    name: &str,
    arguments: TokenStream,
    conduct: Conduct,
    at: &TokenStream,
) -> TokenStream {
    let name = format_ident!("{}", name.to_snake_case());
    if conduct == Conduct::Total {
        quote!(#prefix #name(#arguments))
    } else {
        quote!(#prefix #name(#arguments #at)?)
    }
}

/// The operations on numbers, strings and truth, which need nothing but their operands.
fn operator(op: &Op, codes: &[Code], at: &TokenStream) -> Option<TokenStream> {
    let first = codes.first().map(Code::typed);
    Some(match *op {
        Op::Arithmetic(operator, check) => {
            let ((name, symbol), operator) = (arithmetic_forms(operator), variant(operator));
            let function = match check {
                ArithmeticCheck::None => return Some(infix(codes, symbol)),
                ArithmeticCheck::Strings => {
                    return Some(quote!(rt::arithmetic(rt::Arithmetic::#operator, #(#codes,)* #at)?));
                }
                ArithmeticCheck::Kinds => format_ident!("{name}_exact"),
                ArithmeticCheck::Range => format_ident!("{name}"),
                ArithmeticCheck::Slowly => format_ident!("{name}_slowly"),
            };
            quote!(rt::#function(#(#codes,)* #at)?)
        }
        Op::Negate => quote!(-#first),
        Op::UnsignedRemainder => quote!(rt::rem_u32(#(#codes),*)),
        Op::Quotient { is_unsigned: true } => quote!(rt::div_u32(#(#codes),*)),
        Op::Quotient { is_unsigned: false } => infix(codes, quote!(/)),
        Op::Plus { is_loose: false } => quote!(rt::plus(#(#codes,)* #at)?),
        Op::Plus { is_loose: true } => quote!(rt::plus_loosely(#(#codes,)* #at)?),
        Op::Join { is_loose: false } => quote!(rt::join([#(#codes),*], #at)?),
        Op::Join { is_loose: true } => quote!(rt::join_loosely([#(#codes),*], #at)?),
        Op::ToNumber => quote!(rt::to_number(#first, cx)),
        Op::Bitwise(operator, BitwiseForm::Words) => {
            let symbol = match operator {
                Bitwise::And => quote!(&),
                Bitwise::Or => quote!(|),
                Bitwise::Xor => quote!(^),
                Bitwise::ShiftLeft => quote!(<<),
                Bitwise::ShiftRight | Bitwise::ShiftRightUnsigned => quote!(>>),
            };
            let right = &codes[1];
            quote!(#first #symbol #right)
        }
        Op::Bitwise(operator, form) => match (variant(operator), form) {
            (operator, BitwiseForm::Bits) => quote!(rt::Bitwise::#operator.apply(#(#codes),*)),
            (operator, _) => quote!(rt::bitwise(rt::Bitwise::#operator, #(#codes,)* #at)?),
        },
        Op::LowBits => quote!(rt::bits(#first)),
        Op::LowBitsOrZero => quote!(rt::bits_or_zero(#first)),
        Op::InDoubles(operator) => {
            let operator = variant(operator);
            quote!(rt::apply_to_doubles(rt::Arithmetic::#operator, #(#codes,)* #at)?)
        }
        Op::RemainderOfDouble => quote!(rt::remainder_of_double(#(#codes),*)),
        Op::LowBitsOfDouble => quote!(rt::bits_of_double(#first)),
        Op::Compare(Comparison::Less, Compared::Numbers) => infix(codes, quote!(<)),
        Op::Compare(Comparison::LessOrEqual, Compared::Numbers) => infix(codes, quote!(<=)),
        Op::Compare(Comparison::Greater, Compared::Numbers) => infix(codes, quote!(>)),
        Op::Compare(Comparison::GreaterOrEqual, Compared::Numbers) => infix(codes, quote!(>=)),
        Op::Compare(operator, compared) => match (variant(operator), compared) {
            (operator, Compared::Anything) => {
                quote!(rt::compare(rt::Comparison::#operator, #(#codes,)* #at)?)
            }
            (operator, _) => quote!(rt::compare_present(rt::Comparison::#operator, #(#codes),*)),
        },
        Op::Equal => infix(codes, quote!(==)),
        Op::NotEqual => infix(codes, quote!(!=)),
        Op::Not => quote!(!#first),
        Op::Truthy(Truth::NotZero) => quote!(#first != 0),
        Op::Truthy(Truth::General) => quote!(#first.is_truthy()),
        Op::Truthy(Truth::Tagged) => quote!(#first.is_truthy_or_zero()),
        Op::Truthy(Truth::IsTrue) => quote!(#first == Value::TRUE),
        Op::Truthy(Truth::IsObject) => quote!(#first.is_object()),
        Op::Truthy(Truth::IsObjectAmongTagged) => quote!(#first.is_object_among_tagged()),
        Op::Fit { bits } => {
            let bits = number(bits);
            quote!(rt::fit(#bits, [#(#codes),*]))
        }
        _ => return None,
    })
}
