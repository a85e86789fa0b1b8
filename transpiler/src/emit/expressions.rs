//! Writes expressions: those that steer the flow here, and the rest by their families.

use proc_macro2::TokenStream;
use quote::quote;
use rulec_runtime::private::number;

use super::code::{Code, Effects, Form, Repr};
use super::function::Writer;
use super::statements::spend;
use crate::api::Method;
use crate::ir::{LocalId, Operator};
use crate::typed::{Expression, InstanceId, Mode, Operation};
use crate::types::{Kinds, Type};

impl Writer<'_, '_> {
    /// In whichever representation comes naturally.
    pub fn expression(&mut self, expression: &Expression) -> Code {
        if expression.ty.is_never() {
            return self.tracked(|writer| {
                Code::new(Repr::Never, quote!(unreachable!())).after(writer.discard(expression))
            });
        }
        let code = self.tracked(|writer| writer.operation(expression));
        if code.repr == Repr::Value { self.convert(code, Repr::stored(&expression.ty)) } else { code }
    }

    pub fn expression_as(&mut self, expression: &Expression, repr: Repr) -> Code {
        match expression.as_local() {
            Some(local) if self.local_repr(local) == repr => self.tracked(|writer| writer.local(local)),
            _ => {
                let code = self.expression(expression);
                self.convert(code, repr)
            }
        }
    }

    pub fn expressions(&mut self, expressions: &[Expression]) -> Vec<Code> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    /// Whether the value is truthy.
    pub fn test(&mut self, expression: &Expression) -> Code {
        self.tracked(|writer| match (&expression.operation, &expression.operands[..]) {
            _ if expression.ty.is_never() => writer.expression(expression),
            (Operation::Not, [operand]) => {
                let operand = writer.test(operand);
                Code::new(Repr::Boolean, quote!(!#operand))
            }
            (Operation::And | Operation::Or, [left, right]) => {
                let (left, right) = (writer.test(left), writer.test(right));
                let operator = if expression.operation == Operation::And { quote!(&&) } else { quote!(||) };
                Code::new(Repr::Boolean, quote!(#left #operator #right))
            }
            (Operation::Charge(cost), [operand]) => {
                writer.charged(*cost, operand, |writer| writer.test(operand))
            }
            (Operation::Sequence, [earlier @ .., last]) => {
                let earlier = writer.discard_all(earlier);
                writer.test(last).after(earlier)
            }
            _ => {
                let code = writer.expression(expression);
                writer.truthiness(code, &expression.ty)
            }
        })
    }

    /// Statements that run the expression for its effects.
    pub fn discard(&mut self, expression: &Expression) -> TokenStream {
        match (&expression.operation, &expression.operands[..]) {
            (Operation::Assign(local), [value]) => self.assign(*local, value),
            (Operation::With(temporary), [value, body]) => {
                let (binding, body) = (self.bind(*temporary, value), self.discard(body));
                quote!(#binding #body)
            }
            (Operation::Charge(cost), [operand]) => {
                self.effects |= Effects::FAILS;
                [self.discard(operand), spend(*cost)].into_iter().collect()
            }
            (Operation::And | Operation::Or, [left, right]) => {
                let (left, right) = (self.test(left), self.discard(right));
                match expression.operation {
                    _ if right.is_empty() => left.into_statement(),
                    Operation::And => quote!(if #left { #right }),
                    _ => quote!(if !#left { #right }),
                }
            }
            (Operation::Conditional, [test, then, otherwise]) => {
                let (test, then, otherwise) = (self.test(test), self.discard(then), self.discard(otherwise));
                quote!(if #test { #then } else { #otherwise })
            }
            (Operation::Set | Operation::SetInPlace, _) => {
                self.tracked(|writer| writer.set(expression, false)).into_statement()
            }
            (Operation::Literal | Operation::Local(_) | Operation::Global(_), _) => TokenStream::new(),
            (
                Operation::Sequence
                | Operation::Not
                | Operation::ToNumber
                | Operation::Array { .. }
                | Operation::Object { .. }
                | Operation::Binary(Operator::Equal | Operator::NotEqual),
                operands,
            ) => self.discard_all(operands),
            _ => self.tracked(|writer| writer.operation(expression)).into_statement(),
        }
    }

    pub fn discard_all(&mut self, expressions: &[Expression]) -> TokenStream {
        expressions.iter().map(|expression| self.discard(expression)).collect()
    }

    fn operation(&mut self, expression: &Expression) -> Code {
        let (operands, ty) = (&expression.operands[..], &expression.ty);
        match &expression.operation {
            Operation::Literal => self.literal(ty),
            Operation::Local(local) => self.local(*local),
            Operation::Global(global) => {
                let repr = self.module.constant(self.module.image.globals[global.0]).repr;
                self.module.global(*global, repr)
            }
            Operation::Variable(global) if self.instance.mode == Mode::StartUp => {
                let (variable, at) = (self.module.variable(*global), self.at(expression.line));
                let name = &self.module.program.globals[global.0];
                Code::new(Repr::Value, quote!(#variable.get_early(#name, #at)?))
            }
            Operation::Variable(global) => {
                let variable = self.module.variable(*global);
                Code::new(Repr::Value, quote!(#variable.get(cx)))
            }
            Operation::Define(global) => {
                let (variable, value) =
                    (self.module.variable(*global), self.expression_as(&operands[0], Repr::Value));
                self.effects |= Effects::WRITES_HEAP;
                Code::new(Repr::Unit, quote!(#variable.define(#value, cx)))
            }
            Operation::Assign(local) => {
                let assignment = self.assign(*local, &operands[0]);
                self.local(*local).after(assignment)
            }
            Operation::With(temporary) => {
                let binding = self.bind(*temporary, &operands[0]);
                self.expression(&operands[1]).after(binding)
            }
            Operation::Sequence => {
                let earlier = self.discard_all(&operands[..operands.len() - 1]);
                self.expression(&operands[operands.len() - 1]).after(earlier)
            }
            Operation::Charge(cost) => {
                self.charged(*cost, &operands[0], |writer| writer.expression(&operands[0]))
            }
            Operation::Count(counter) => {
                self.effects |= Effects::WRITES_HEAP;
                Code::new(Repr::Unit, quote!(rt::findings::count(#counter)))
            }
            Operation::Array { .. } if let Some(code) = self.long_array(expression) => code,
            Operation::Array { capacity, .. } => self.array(expression, *capacity),
            Operation::Object { site, keys } => {
                let values = self.expressions(operands);
                self.object(*site, keys, values)
            }
            Operation::Get => self.get(expression),
            Operation::Set | Operation::SetInPlace => self.set(expression, true),
            Operation::Binary(_) | Operation::Builtin(_) if let Some(code) = self.guarded(expression) => code,
            Operation::Binary(operator) => self.binary(*operator, expression),
            Operation::ToNumber if operands[0].ty.is_number() => self.expression(&operands[0]),
            Operation::ToNumber => {
                let value = self.expression_as(&operands[0], Repr::Value);
                Code::new(Repr::Number, quote!(rt::to_number(#value, cx)))
            }
            Operation::Not => self.test(expression),
            Operation::And | Operation::Or if ty.is_only(Kinds::BOOLEAN) => self.test(expression),
            Operation::And | Operation::Or => self.either(expression),
            Operation::Conditional => {
                let (test, repr) = (self.test(&operands[0]), self.repr(ty));
                let [then, otherwise] = [1, 2].map(|arm| self.expression_as(&operands[arm], repr).typed());
                Code::new(repr, quote!(if #test { #then } else { #otherwise }))
            }
            Operation::Call(callee) => {
                let arguments = self.expressions(operands);
                self.call(*callee, arguments, operands)
            }
            Operation::Builtin(builtin) => self.builtin(*builtin, expression),
            Operation::Receiver(method) => self.receiver(*method, expression),
            Operation::Method(Method::Array(method)) => self.array_method(*method, expression),
            Operation::Method(Method::Api(method)) => self.api_method(*method, expression),
        }
    }

    /// `ty` has one value.
    pub fn literal(&mut self, ty: &Type) -> Code {
        match (ty.as_string(), ty.numbers.as_point()) {
            (Some(string), _) => self.module.text(string),
            (_, Some(point)) => Code::integer(number::encode(point)),
            _ if ty.has(Kinds::BOOLEAN) => Code::atom(Repr::Boolean, ty.has(Kinds::TRUE)),
            _ if ty.has(Kinds::NULL) => Code::atom(Repr::Value, quote!(Value::NULL)),
            _ => Code::missing(),
        }
    }

    fn assign(&mut self, local: LocalId, value: &Expression) -> TokenStream {
        let value = self.expression_as(value, self.local_repr(local));
        self.effects |= Effects::ASSIGNS;
        let name = self.local(local).tokens;
        quote!(#name = #value;)
    }

    fn bind(&mut self, temporary: LocalId, value: &Expression) -> TokenStream {
        let value = self.expression_as(value, self.local_repr(temporary));
        let declaration = self.declare(temporary);
        quote!(let #declaration = #value;)
    }

    /// `&&` or `||`, for the operand that it gives.
    fn either(&mut self, expression: &Expression) -> Code {
        let (left, right, repr) =
            (&expression.operands[0], &expression.operands[1], self.repr(&expression.ty));
        let mut first = [self.expression(left)];
        let statements = self.hoist(&mut first, |_, _| true);
        let [first] = first;
        let test = self.truthiness(first.clone(), &left.ty);
        let (first, second) = (self.convert(first, repr).typed(), self.expression_as(right, repr).typed());
        let (then, otherwise) =
            if expression.operation == Operation::And { (second, first) } else { (first, second) };
        Code::new(repr, quote!(if #test { #then } else { #otherwise })).after(statements)
    }

    /// Spends after the value has run, unless nothing in it could notice.
    fn charged(&mut self, cost: i64, value: &Expression, write: impl FnOnce(&mut Self) -> Code) -> Code {
        let mut code = [write(self)];
        let must_wait = self.checks_budget(value);
        let statements = self.hoist(&mut code, |_, _| must_wait);
        self.effects |= Effects::FAILS;
        let [code] = code;
        Code { form: Form::Compound, ..code.after([statements, spend(cost)].into_iter().collect()) }
    }

    pub fn checks_budget(&self, expression: &Expression) -> bool {
        let mut checks = false;
        expression.walk(&mut |part| {
            checks |= matches!(part.operation, Operation::Call(callee) if self.module.game.instances[callee.0].takes_tally());
        });
        checks
    }

    /// `written` are the arguments as they stand in the game, if they do.
    pub fn call(&mut self, id: InstanceId, mut arguments: Vec<Code>, written: &[Expression]) -> Code {
        let callee = &self.module.game.instances[id.0];
        let mut statements =
            self.fit(&mut arguments, self.module.program.functions[callee.function.0].parameters);
        let is_steady = |index| callee.steady_parameters.contains(&LocalId(index));
        // An array is named twice, so a later argument must not assign to its variable between.
        let may_assign = arguments.iter().any(|code| code.effects.contains(Effects::ASSIGNS));
        if !callee.steady_parameters.is_empty() {
            statements.extend(self.hoist(&mut arguments, |index, _| may_assign || is_steady(index)));
        }
        let mut arguments: Vec<_> = arguments
            .into_iter()
            .zip(&callee.locals)
            .map(|(code, ty)| self.convert(code, self.repr(ty)))
            .collect();
        for parameter in &callee.steady_parameters {
            let view = written.get(parameter.0).and_then(|argument| self.views.get(&argument.as_local()?));
            let array = &arguments[parameter.0];
            arguments
                .push(Code::new(Repr::Value, view.map_or(quote!(#array.items(cx)), |view| quote!(#view))));
        }
        let (name, budget) =
            (&self.module.function_names[id.0], callee.takes_tally().then(|| quote!(budget,)));
        self.effects |= Effects::FAILS | Effects::READS_HEAP | Effects::WRITES_HEAP;
        let repr = Repr::of_result(&callee.result, self.module.classes);
        Code::new(repr, quote!(#name(#(#arguments,)* #budget cx)?)).after(statements)
    }
}
