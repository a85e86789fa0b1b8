//! Lowers calls: of the game's functions, of built-ins and of methods. All that differs between members comes from the
//! API's table.
#![deny(clippy::wildcard_enum_match_arm)]

use rulec_runtime::private::{Value, names};

use super::{Lowered, Lowerer};
use crate::api::{ApiMethod, ApiProperty, ArrayMethod, Builtin, Facts, Gives, Method, NORMAL_LENGTH, Uses};
use crate::ir::Line;
use crate::lowered::{Expected, Instruction, Kind, Op, Operand, Repr};
use crate::typed::{Expression, InstanceId};
use crate::types::{Interval, Kinds, Site, Type};

/// Makes the number of arguments exactly `count`, as a call in JavaScript does. Those left out are missing. Extra
/// ones are dropped, which is safe because they have already run.
fn fitted(mut arguments: Vec<Operand>, count: usize) -> Vec<Operand> {
    arguments.resize(count, Operand::constant(Value::MISSING));
    arguments
}

impl<'game> Lowerer<'game> {
    /// Runs the arguments, and then spends for the call.
    pub(super) fn paid_arguments(&mut self, arguments: &'game [Expression]) -> Lowered<Vec<Operand>> {
        let arguments = self.expressions(arguments)?;
        self.spend(1);
        Ok(arguments)
    }

    pub(super) fn call(&mut self, id: InstanceId, arguments: Vec<Operand>, ty: &Type, line: Line) -> Operand {
        let callee = &self.surroundings.functions[id.0];
        let arguments = fitted(arguments, callee.parameters.len()).into_iter().zip(&callee.parameters);
        let mut operands: Vec<_> =
            arguments.map(|(it, &parameter)| self.convert(it, callee[parameter].repr)).collect();
        for &(_, index) in &callee.view_parameters {
            let array = operands[index].clone();
            operands.push(self.compute_as(
                Repr::Items,
                Op::Items,
                vec![array],
                &Interval::LENGTH.into(),
                line,
            ));
        }
        let result = self.perform(callee.result, Op::Call(id), operands, ty, line);
        if callee.base_cost > 0 {
            self.spend(callee.base_cost);
        }
        result
    }

    /// Adds an instruction that gives a value in this representation, or else nothing.
    fn perform(
        &mut self,
        repr: Option<Repr>,
        op: Op,
        operands: Vec<Operand>,
        ty: &Type,
        line: Line,
    ) -> Operand {
        match repr {
            Some(Repr::Value) if op.gives_value() => self.compute(op, operands, ty, line),
            Some(repr) => self.compute_as(repr, op, operands, ty, line),
            None => {
                self.run(op, operands, line);
                Operand::constant(Value::MISSING)
            }
        }
    }

    /// Adds the call of a built-in or a method.
    fn member(&mut self, op: Op, facts: Facts, operands: Vec<Operand>, expression: &Expression) -> Operand {
        let (ty, line) = (&expression.ty, expression.line);
        if facts.gives != Gives::Vector {
            return self.perform(Repr::given(facts.gives), op, operands, ty, line);
        }
        let sites = || ty.objects.iter().map(|site| self.surroundings.game.site(site));
        let [x, z] = [names::X, names::Z].map(|name| Site::field_of_any(sites(), name).numbers.into());
        let pair = [x, z].map(|ty| self.function.add_temporary(Repr::Number, ty));
        self.push(Kind::Run(Instruction::new(pair, op, operands, line)));
        let coordinates = pair.map(|id| self.function.operand(id)).into();
        // If the result has no site, the call always fails, so any operand will do.
        match ty.objects.iter().next() {
            Some(site) => self.object(site, &[names::X, names::Z], coordinates),
            None => Operand::constant(Value::MISSING),
        }
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, expression: &'game Expression) -> Lowered<Operand> {
        let (facts, given, line) = (builtin.facts(), expression.operands.len(), expression.line);
        let arguments = match builtin {
            Builtin::Range => self.range_bounds(&expression.operands, line)?.into(),
            Builtin::Min | Builtin::Max => {
                self.arguments(builtin, &expression.operands, given.max(1), line)?
            }
            Builtin::Log => self.paid_arguments(&expression.operands)?,
            Builtin::Normalize => {
                let mut arguments = self.arguments(builtin, &expression.operands, given.clamp(2, 3), line)?;
                arguments.resize(3, Operand::constant(NORMAL_LENGTH));
                arguments
            }
            Builtin::Div | Builtin::Abs | Builtin::Sqrt | Builtin::Has | Builtin::Keys => {
                self.arguments(builtin, &expression.operands, facts.parameters.len(), line)?
            }
        };
        let (op, arguments) = self.quickest_form(builtin, arguments);
        Ok(self.member(op, facts, arguments, expression))
    }

    fn quickest_form(&mut self, builtin: Builtin, arguments: Vec<Operand>) -> (Op, Vec<Operand>) {
        let classes = self.surroundings.classes;
        let quicker = match builtin {
            Builtin::Div if arguments[1].claim.is_plain_divisor() && arguments[0].claim.numbers.is_safe() => {
                Some(Op::Quotient {
                    is_unsigned: arguments[0]
                        .claim
                        .numbers
                        .join(arguments[1].claim.numbers)
                        .is_inside(Interval::U32),
                })
            }
            Builtin::Div => {
                return (Op::Builtin(builtin), arguments.into_iter().map(|it| self.bounded(it)).collect());
            }
            Builtin::Has => (classes.of(&arguments[0].claim))
                .filter(|&class| arguments[0].claim.is_object() && classes[class].has_slots())
                .filter(|_| crate::lowered::proofs::is_plain_name(&arguments[1].claim))
                .map(Op::HasName),
            Builtin::Keys | Builtin::Log => return (Op::Builtin(builtin), self.values(arguments)),
            Builtin::Abs
            | Builtin::Min
            | Builtin::Max
            | Builtin::Sqrt
            | Builtin::Normalize
            | Builtin::Range => None,
        };
        (quicker.unwrap_or(Op::Builtin(builtin)), arguments)
    }

    /// Lowers the arguments of `range`, and gives the first number, the limit and the step, with defaults filled in.
    pub(super) fn range_bounds(
        &mut self,
        arguments: &'game [Expression],
        line: Line,
    ) -> Lowered<[Operand; 3]> {
        let mut bounds = self.arguments(Builtin::Range, arguments, arguments.len().clamp(1, 3), line)?;
        if bounds.len() == 1 {
            bounds.insert(0, Operand::constant(0));
        }
        bounds.resize(3, Operand::constant(1));
        Ok(bounds.try_into().expect("there are three"))
    }

    /// Lowers the arguments of a built-in, and gives the first `count`. Those that must be numbers are tested, but
    /// only after all the arguments have run.
    fn arguments(
        &mut self,
        builtin: Builtin,
        written: &'game [Expression],
        count: usize,
        line: Line,
    ) -> Lowered<Vec<Operand>> {
        let mut arguments = Vec::new();
        for (index, argument) in fitted(self.paid_arguments(written)?, count).into_iter().enumerate() {
            let is_tested =
                builtin.facts().argument(index).contains(Uses::INTEGER) && argument.repr != Repr::Number;
            let argument = match is_tested {
                true => self.expect(Expected::Integer(builtin), Repr::Number, vec![argument], line),
                false => self.word(argument),
            };
            arguments.push(self.unless_never(argument.clone(), &argument.claim)?);
        }
        Ok(arguments)
    }

    pub(super) fn receiver(&mut self, method: Method, expression: &'game Expression) -> Lowered<Operand> {
        let value = vec![self.expression(&expression.operands[0])?];
        Ok(match expression.ty.is_array() {
            true => self.expect(Expected::ArrayReceiver(method), Repr::Array, value, expression.line),
            false => self.expect(Expected::Receiver(method), Repr::Value, value, expression.line),
        })
    }

    pub(super) fn array_method(
        &mut self,
        method: ArrayMethod,
        expression: &'game Expression,
    ) -> Lowered<Operand> {
        let (facts, line) = (method.facts(), expression.line);
        let mut arguments = self.paid_arguments(&expression.operands)?;
        let mut array = arguments.remove(0);
        let mut operands = match facts.rest {
            None => self.words(fitted(arguments, facts.parameters.len())),
            Some(_) if method == ArrayMethod::Push && arguments.len() == 1 => self.words(arguments),
            Some(_) => self.values(arguments),
        };
        if array.repr != Repr::Array {
            array =
                self.expect(Expected::ArrayReceiver(Method::Array(method)), Repr::Array, vec![array], line);
            self.unless_never((), &array.claim)?;
        }
        if facts.receiver.contains(Uses::WRITES) && self.may_be_read_only(&array.claim, &Type::default()) {
            array = self.expect(Expected::WritableArray, Repr::Array, vec![array], line);
        }
        operands.insert(0, array);
        Ok(self.member(Op::ArrayMethod(method), facts, operands, expression))
    }

    pub(super) fn api_method(
        &mut self,
        method: ApiMethod,
        expression: &'game Expression,
    ) -> Lowered<Operand> {
        let (facts, mut arguments) = (method.facts(), self.paid_arguments(&expression.operands)?);
        let receiver = arguments.remove(0);
        if !receiver.claim.is_only(method.owners()) {
            let receiver = self.value(receiver);
            let fail = |lowerer: &mut Self| {
                lowerer.run(Op::Expect(Expected::NoMethod(method)), vec![receiver.clone()], expression.line);
                Err(lowerer.diverge())
            };
            if !receiver.claim.has(method.owners()) {
                fail(self)?;
            }
            let is_owner = self.is_among(&receiver, method.owners())?;
            self.branch(is_owner, |_| Ok(()), fail)?;
        }
        let arguments = self.values(fitted(arguments, facts.parameters.len()));
        Ok(self.member(Op::ApiMethod(method), facts, arguments, expression))
    }

    /// Lowers a read from a value that may be `g` or `m`.
    pub(super) fn api_property(
        &mut self,
        target: Operand,
        key: Operand,
        ty: &Type,
        line: Line,
    ) -> Lowered<Operand> {
        let name = key.claim.as_string().map(|name| self.surroundings.game.texts.text(name));
        let property = name.and_then(ApiProperty::named).filter(|it| target.claim.has(it.owners()));
        let operands = self.words(vec![target.clone(), key]);
        let Some(property) = property else { return Ok(self.compute(Op::Get, operands, ty, line)) };
        let read = |lowerer: &mut Self| {
            let repr = Repr::given(property.gives()).expect("a property has a value");
            let own = if repr == Repr::Value { ty.clone() } else { ty.held_as(repr) };
            Ok(lowerer.perform(Some(repr), Op::ApiProperty(property), Vec::new(), &own, line))
        };
        if target.claim.is_only(property.owners()) {
            return read(self);
        }
        let is_owner = self.is_among(&target, property.owners())?;
        self.choose(is_owner, ty, read, |lowerer| Ok(lowerer.compute(Op::Get, operands, ty, line)))
    }

    fn is_among(&mut self, value: &Operand, owners: Kinds) -> Lowered<Operand> {
        let is = |lowerer: &mut Self, owner| {
            lowerer.boolean(Op::Equal, vec![value.clone(), Operand::constant(owner)])
        };
        if owners != Kinds::API {
            return Ok(is(self, if owners == Kinds::G { Value::G } else { Value::M }));
        }
        let is_g = is(self, Value::G);
        self.choose(is_g, &Kinds::BOOLEAN.into(), |_| Ok(Operand::constant(true)), |it| Ok(is(it, Value::M)))
    }
}
