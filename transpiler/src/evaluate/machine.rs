//! Walks the statements and expressions of the top level and of the functions that it calls.

use super::TopLevel;
use crate::ir::{
    Expression, ExpressionKind, FunctionId, GlobalId, Line, Literal, LocalId, Operator, Statement,
    StatementKind,
};
use crate::limits::MAX_TOP_LEVEL_STEPS;
use rulec_runtime::ErrorKind;
use rulec_runtime::private::{
    self as runtime, Arr, Budget, Heap, Key, Obj, Operand, Schema, Stop, Value, number,
};
use std::sync::Arc;

pub(super) enum Halt {
    Error(Stop),
    /// This global was read on this line before its declaration.
    Early(GlobalId, Line),
    /// It reached code that has a fault, or a value that has none because of a fault.
    Refused,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Error(stop)
    }
}

pub(super) type Run<T> = Result<T, Halt>;

/// How a statement ends.
enum Exit {
    Next,
    Break,
    Continue,
    Return(Value),
}

pub(super) struct Machine<'a> {
    code: &'a TopLevel<'a>,
    pub heap: Heap,
    pub globals: Vec<Option<Value>>,
    pub first_overflow: Option<Line>,
    /// How many calls of the game's functions have begun.
    pub calls: u64,
    /// What each line has spent, by its number.
    pub spent: Vec<u32>,
    /// The global being computed.
    defining: GlobalId,
    pub budget: Budget,
    /// The budget counts a statement as 1 however long it is, so this bounds the time.
    steps: usize,
    /// The locals of each running function. Those of the innermost start at `frame`.
    stack: Vec<Value>,
    frame: usize,
}

impl<'a> Machine<'a> {
    pub fn new(code: &'a TopLevel<'a>) -> Self {
        let mut heap = Heap::new(Arc::new(Schema::new(&[], &[])), &[]);
        // Until the first overflow, which is then noted and computed again.
        heap.guards.strict_integers = true;
        Self {
            code,
            heap,
            globals: vec![None; code.global_spans.len()],
            first_overflow: None,
            calls: 0,
            spent: Vec::new(),
            defining: GlobalId(0),
            budget: Budget::default(),
            steps: 0,
            stack: vec![Value::MISSING; code.top_level.locals.len()],
            frame: 0,
        }
    }

    /// `statement` is the line of the declaration, if this is its first declarator.
    pub fn define(&mut self, global: GlobalId, value: &Expression, statement: Option<Line>) -> Run<()> {
        self.stack.truncate(self.code.top_level.locals.len());
        (self.frame, self.defining) = (0, global);
        if self.code.refused_globals[global.0] {
            // It may hold a call.
            self.calls += 1;
            return Err(Halt::Refused);
        }
        statement.map_or(Ok(()), |line| self.spend(line))?;
        self.globals[global.0] = Some(self.expression(value)?);
        Ok(())
    }

    pub fn is_exhausted(&self) -> bool {
        self.budget.spent() > Budget::LIMIT || self.steps > MAX_TOP_LEVEL_STEPS
    }

    pub fn spend(&mut self, line: Line) -> Run<()> {
        self.budget.spend(1);
        self.spent.resize(self.spent.len().max(line as usize + 1), 0);
        self.spent[line as usize] += 1;
        if self.steps > MAX_TOP_LEVEL_STEPS {
            let message = format!("the top level ran more than {MAX_TOP_LEVEL_STEPS} operations");
            return Err(self.heap.fail(ErrorKind::Budget, line, message).into());
        }
        Ok(self.budget.check(line, &mut self.heap)?)
    }

    fn local(&mut self, local: LocalId) -> &mut Value {
        &mut self.stack[self.frame + local.0]
    }

    fn block(&mut self, statements: &[Statement]) -> Run<Exit> {
        for statement in statements {
            self.spend(statement.line)?;
            match self.statement(statement)? {
                Exit::Next => {}
                exit => return Ok(exit),
            }
        }
        Ok(Exit::Next)
    }

    fn statement(&mut self, statement: &Statement) -> Run<Exit> {
        match &statement.kind {
            StatementKind::Let(variables) => {
                for (local, value) in variables {
                    *self.local(*local) = self.expression(value)?;
                }
            }
            StatementKind::Evaluate(expression) => _ = self.expression(expression)?,
            StatementKind::If { test, then, otherwise } => {
                let branch = if self.expression(test)?.is_truthy() { then } else { otherwise };
                return self.block(branch);
            }
            StatementKind::ForOf { item, array, body } => {
                let items = self.expression(array)?.iterable(array.line, &mut self.heap)?;
                return self.repeat(statement.line, body, |this, index| {
                    *this.local(*item) = items.get(index, &this.heap);
                    Ok(index < items.length(&this.heap))
                });
            }
            StatementKind::ForRange { item, arguments, line, body } => {
                let arguments = self.arguments(arguments, *line)?;
                let [from, to, step] = self.range_bounds(&arguments, *line)?;
                let mut numbers = runtime::steps(from, to, step, *line, &mut self.heap)?;
                return self.repeat(statement.line, body, |this, _| {
                    Ok(numbers.next().map(|number| *this.local(*item) = number.value()).is_some())
                });
            }
            StatementKind::Loop { start, test, update, body } => {
                if let Some(start) = start {
                    self.statement(start)?;
                }
                return self.repeat(statement.line, body, |this, index| {
                    if let Some(update) = update.as_ref().filter(|_| index > 0) {
                        this.expression(update)?;
                    }
                    test.as_ref().map_or(Ok(true), |test| Ok(this.expression(test)?.is_truthy()))
                });
            }
            StatementKind::Break => return Ok(Exit::Break),
            StatementKind::Continue => return Ok(Exit::Continue),
            StatementKind::Return(value) => return Ok(Exit::Return(self.expression(value)?)),
        }
        Ok(Exit::Next)
    }

    /// `advance` prepares the iteration with that index, or says that there is none.
    fn repeat(
        &mut self,
        line: Line,
        body: &[Statement],
        mut advance: impl FnMut(&mut Self, i64) -> Run<bool>,
    ) -> Run<Exit> {
        let mut index = 0;
        while advance(self, index)? {
            self.spend(line)?;
            match self.block(body)? {
                Exit::Next | Exit::Continue => index += 1,
                Exit::Break => break,
                exit @ Exit::Return(_) => return Ok(exit),
            }
        }
        Ok(Exit::Next)
    }

    pub fn expression(&mut self, expression: &Expression) -> Run<Value> {
        let line = expression.line;
        self.steps += 1;
        Ok(match &expression.kind {
            ExpressionKind::Literal(literal) => self.literal(literal, line)?,
            ExpressionKind::Local(local) => *self.local(*local),
            ExpressionKind::Global(global) if *global >= self.defining => {
                return Err(Halt::Early(*global, line));
            }
            ExpressionKind::Global(global) => self.globals[global.0].ok_or(Halt::Refused)?,
            ExpressionKind::Assign(local, value) => {
                *self.local(*local) = self.expression(value)?;
                *self.local(*local)
            }
            ExpressionKind::Define(..) => unreachable!("only start-up code defines, and it is compiled"),
            ExpressionKind::With { temporary, value, body } => {
                *self.local(*temporary) = self.expression(value)?;
                self.expression(body)?
            }
            ExpressionKind::Then(first, second) => {
                self.expression(first)?;
                self.expression(second)?
            }
            ExpressionKind::Array(items) => {
                let items = self.values(items)?;
                Arr::from_values(items.into_iter(), line, &mut self.heap)?.value()
            }
            ExpressionKind::Object(properties) => self.object(properties, line)?,
            ExpressionKind::Get { target, key } => {
                runtime::get(self.expression(target)?, self.expression(key)?, line, &mut self.heap)?
            }
            ExpressionKind::Set { target, key, value } => {
                let (target, key, value) =
                    (self.expression(target)?, self.expression(key)?, self.expression(value)?);
                runtime::set(target, key, value, line, &mut self.heap)?;
                value
            }
            ExpressionKind::Binary(operator, left, right) => {
                let (left, right) = (self.expression(left)?, self.expression(right)?);
                self.binary(*operator, left, right, line)?
            }
            ExpressionKind::ToNumber(value) => {
                runtime::to_number(self.expression(value)?, &self.heap).value()
            }
            ExpressionKind::Not(value) => (!self.expression(value)?.is_truthy()).value(),
            ExpressionKind::And(left, right) => match self.expression(left)? {
                left if left.is_truthy() => self.expression(right)?,
                left => left,
            },
            ExpressionKind::Or(left, right) => match self.expression(left)? {
                left if left.is_truthy() => left,
                _ => self.expression(right)?,
            },
            ExpressionKind::Conditional { test, then, otherwise } => {
                let branch = if self.expression(test)?.is_truthy() { then } else { otherwise };
                self.expression(branch)?
            }
            ExpressionKind::Call(function, arguments) => self.call(*function, arguments, line)?,
            ExpressionKind::Builtin(builtin, arguments) => self.builtin(*builtin, arguments, line)?,
            ExpressionKind::Method { receiver, method, arguments } => {
                self.method(receiver, *method, arguments, line)?
            }
        })
    }

    fn values(&mut self, expressions: &[Expression]) -> Run<Vec<Value>> {
        expressions.iter().map(|expression| self.expression(expression)).collect()
    }

    /// Evaluates a call's arguments, and pays for the call.
    pub fn arguments(&mut self, arguments: &[Expression], line: Line) -> Run<Vec<Value>> {
        let values = self.values(arguments)?;
        self.spend(line)?;
        Ok(values)
    }

    fn string(&mut self, text: &str, line: Line) -> Run<runtime::Str> {
        self.steps += text.len() / 16;
        Ok(self.heap.intern(text, line)?)
    }

    fn literal(&mut self, literal: &Literal, line: Line) -> Run<Value> {
        Ok(match literal {
            Literal::Missing => Value::MISSING,
            Literal::Null => Value::NULL,
            Literal::Boolean(boolean) => boolean.value(),
            Literal::Number(double) => number::encode(*double).value(),
            Literal::String(text) => self.string(text, line)?.value(),
        })
    }

    fn object(&mut self, properties: &[(String, Expression)], line: Line) -> Run<Value> {
        let mut entries = Vec::with_capacity(properties.len());
        for (name, value) in properties {
            entries.push((Key::of_string(self.string(name, line)?, &self.heap), self.expression(value)?));
        }
        Ok(Obj::with_entries(&entries, line, &mut self.heap)?.value())
    }

    fn binary(&mut self, operator: Operator, left: Value, right: Value, line: Line) -> Run<Value> {
        let heap = &mut self.heap;
        let result = match operator {
            Operator::Plus => runtime::plus(left, right, line, heap),
            Operator::Arithmetic(operator) => {
                runtime::arithmetic(operator, left, right, line, heap).map(Operand::value)
            }
            Operator::Bitwise(operator) => {
                runtime::bitwise(operator, left, right, line, heap).map(Operand::value)
            }
            Operator::Compare(operator) => {
                runtime::compare(operator, left, right, line, heap).map(Operand::value)
            }
            Operator::Equal => Ok((left == right).value()),
            Operator::NotEqual => Ok((left != right).value()),
        };
        result.or_else(|stop| {
            let error = self.heap.take_error(stop);
            if error.kind != ErrorKind::Overflow {
                return Err(self.heap.fail(error.kind, error.line, error.message).into());
            }
            self.first_overflow = Some(line);
            self.heap.guards.strict_integers = false;
            self.binary(operator, left, right, line)
        })
    }

    fn call(&mut self, id: FunctionId, arguments: &[Expression], line: Line) -> Run<Value> {
        let (function, frame) = (&self.code.functions[id.0], self.stack.len());
        self.calls += 1;
        for argument in arguments {
            let value = self.expression(argument)?;
            self.stack.push(value);
        }
        self.spend(line)?;
        if self.code.refused_functions[id.0] {
            return Err(Halt::Refused);
        }
        // Extra arguments land in locals, which their declarations overwrite before any use.
        self.stack.resize(frame + function.locals.len(), Value::MISSING);
        self.steps += function.locals.len() / 16;
        let caller = std::mem::replace(&mut self.frame, frame);
        let exit = self.block(&function.body)?;
        self.frame = caller;
        self.stack.truncate(frame);
        Ok(if let Exit::Return(value) = exit { value } else { Value::MISSING })
    }
}
