//! A checked game without its syntax: names are resolved, and operands run from left to right.

use crate::api::{Builtin, Method};
use crate::source::Span;
pub(crate) use rulec_runtime::private::{Arithmetic, Bitwise, Comparison, Line, ParameterKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FunctionId(pub usize);

/// An index into [`Function::locals`]. Every declaration has its own, so blocks need no scopes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct LocalId(pub usize);

/// An index into [`Program::globals`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GlobalId(pub usize);

#[derive(Debug)]
pub(crate) struct Program {
    /// No function reaches itself through calls.
    pub functions: Vec<Function>,
    /// The names of the top-level values.
    pub globals: Vec<String>,
    pub start_up: Option<StartUp>,
    pub entries: Entries,
    pub guests: Vec<Guest>,
}

/// A second `bot`, whose functions and globals follow the game's own. The runtime has a type of the same name.
#[derive(Debug)]
pub(crate) struct Guest {
    pub slot: String,
    pub bot: FunctionId,
    /// `None` for a copy of the game's own `bot`.
    pub file: Option<GuestFile>,
}

#[derive(Debug)]
pub(crate) struct GuestFile {
    pub name: String,
    pub text: String,
    pub lines_before: Line,
    /// The name and the rating of each opponent in the file's `meta`.
    pub opponents: Option<Vec<(String, i64)>>,
}

/// The part of the top level that depends on parameters. It cannot run while compiling, so it is compiled like the
/// rules, and runs at start-up. See "Top-level constants" in docs/architecture.md.
#[derive(Debug)]
pub(crate) struct StartUp {
    pub function: FunctionId,
    pub parameters: Vec<(String, ParameterKind)>,
    /// The globals that are computed at start-up. The list begins with one for each parameter, which holds the value
    /// that the parameter is given, or missing.
    pub variables: Vec<GlobalId>,
    /// How much of the top level's budget was already spent on the constants, while compiling.
    pub prepaid: i64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entries {
    pub setup: FunctionId,
    pub tick: FunctionId,
    pub bot: FunctionId,
    pub visual_state: Option<FunctionId>,
    pub controls: Option<FunctionId>,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub name: String,
    pub line: Line,
    /// How many of the first locals are parameters.
    pub parameters: usize,
    /// The name of each variable and temporary. Names may repeat.
    pub locals: Vec<String>,
    pub body: Vec<Statement>,
}

/// A statement costs 1 of the budget each time it starts. Blocks and empty statements are free, so the IR leaves them
/// out.
#[derive(Debug)]
pub(crate) struct Statement {
    pub line: Line,
    pub kind: StatementKind,
}

/// Each iteration of a loop costs 1 more.
#[derive(Debug)]
pub(crate) enum StatementKind {
    Let(Vec<(LocalId, Expression)>),
    Evaluate(Expression),
    If {
        test: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    ForOf {
        item: LocalId,
        array: Expression,
        body: Vec<Statement>,
    },
    /// `for (const item of range(...))`, which makes no array. The call, on `line`, still costs 1.
    ForRange {
        item: LocalId,
        arguments: Vec<Expression>,
        line: Line,
        body: Vec<Statement>,
    },
    /// `while` and `for (;;)`. `start` is a `Let` or an `Evaluate`, and is free.
    Loop {
        start: Option<Box<Statement>>,
        test: Option<Expression>,
        update: Option<Expression>,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    Return(Expression),
}

#[derive(Debug)]
pub(crate) struct Expression {
    /// Where the expression starts: the line that its errors report.
    pub line: Line,
    /// Where its text is in the source. The span is empty for a part that the source does not spell out, such as the
    /// addition in `x += 1`.
    pub span: Span,
    pub kind: ExpressionKind,
}

/// `Call`, `Builtin` and `Method` each cost 1 of the budget, after their arguments.
#[derive(Debug)]
pub(crate) enum ExpressionKind {
    Literal(Literal),
    Local(LocalId),
    Global(GlobalId),
    /// Gives the value.
    Assign(LocalId, Box<Expression>),
    /// Gives one of [`StartUp::variables`] its value, and gives missing.
    Define(GlobalId, Box<Expression>),
    /// Holds `value` in a temporary while `body` runs, so that `a[i()] += 1` calls `i` once.
    With {
        temporary: LocalId,
        value: Box<Expression>,
        body: Box<Expression>,
    },
    /// Runs both and gives the second.
    Then(Box<Expression>, Box<Expression>),
    Array(Vec<Expression>),
    /// In the order written. A key may repeat.
    Object(Vec<(String, Expression)>),
    /// Also reads the members of `g` and `m`. The key of `o.k` is a string literal.
    Get {
        target: Box<Expression>,
        key: Box<Expression>,
    },
    /// Gives the value.
    Set {
        target: Box<Expression>,
        key: Box<Expression>,
        value: Box<Expression>,
    },
    /// `-x` is `x * -1`, `+x` is `x * 1`, `~x` is `x ^ -1`, and a template is a chain of `+` from a string.
    Binary(Operator, Box<Expression>, Box<Expression>),
    /// Converts a value to a number. It gives the result of `x++`, which is the old value as a number. It cannot
    /// fail, because the addition has already converted the same value.
    ToNumber(Box<Expression>),
    Not(Box<Expression>),
    And(Box<Expression>, Box<Expression>),
    Or(Box<Expression>, Box<Expression>),
    Conditional {
        test: Box<Expression>,
        then: Box<Expression>,
        otherwise: Box<Expression>,
    },
    /// The arguments as written: there may be too few or too many.
    Call(FunctionId, Vec<Expression>),
    Builtin(Builtin, Vec<Expression>),
    /// If the receiver is `null` or missing, the call fails before the arguments run. With any other wrong receiver,
    /// it fails after they have run.
    Method {
        receiver: Box<Expression>,
        method: Method,
        arguments: Vec<Expression>,
    },
    /// Only in a game's tests, which are interpreted and never compiled.
    Test(TestCall, Vec<Expression>),
}

/// A function that only a file of tests has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TestCall {
    Assert,
    AssertEqual,
    Start,
    Step,
    Effects,
    Outcome,
}

impl TestCall {
    pub const ALL: [Self; 6] =
        [Self::Assert, Self::AssertEqual, Self::Start, Self::Step, Self::Effects, Self::Outcome];

    /// The name by which a test calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Assert => "assert",
            Self::AssertEqual => "assertEqual",
            Self::Start => "match.start",
            Self::Step => "match.step",
            Self::Effects => "match.effects",
            Self::Outcome => "match.outcome",
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Literal {
    Missing,
    Null,
    Boolean(bool),
    /// Finite and whole.
    Number(f64),
    String(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    /// `+` as written, which may concatenate. `++` is `Arithmetic(Add)`, which never does.
    Plus,
    Arithmetic(Arithmetic),
    Bitwise(Bitwise),
    Compare(Comparison),
    Equal,
    NotEqual,
}

impl Program {
    /// The global's place among [`StartUp::variables`], unless it is a constant.
    pub fn variable(&self, global: GlobalId) -> Option<usize> {
        self.start_up.as_ref()?.variables.iter().position(|&other| other == global)
    }

    pub fn meta(&self) -> Option<GlobalId> {
        self.globals.iter().position(|name| name == "meta").map(GlobalId)
    }
}

impl Function {
    /// The globals that the top level declares, with their values.
    pub fn declarators(&self) -> impl Iterator<Item = (GlobalId, &Expression)> {
        let lists = self.body.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Let(variables) => Some(variables),
            _ => None,
        });
        lists.flatten().map(|(local, value)| (GlobalId(local.0), value))
    }
}

/// Visits every expression in a block, at any depth.
pub(crate) fn walk_block<'tree>(block: &'tree [Statement], visit: &mut impl FnMut(&'tree Expression)) {
    for statement in block {
        match &statement.kind {
            StatementKind::Let(bindings) => bindings.iter().for_each(|(_, value)| value.walk(visit)),
            StatementKind::Evaluate(value) | StatementKind::Return(value) => value.walk(visit),
            StatementKind::If { test, then, otherwise } => {
                test.walk(visit);
                walk_block(then, visit);
                walk_block(otherwise, visit);
            }
            StatementKind::ForOf { array, body, .. } => {
                array.walk(visit);
                walk_block(body, visit);
            }
            StatementKind::ForRange { arguments, body, .. } => {
                arguments.iter().for_each(|argument| argument.walk(visit));
                walk_block(body, visit);
            }
            StatementKind::Loop { start, test, update, body } => {
                walk_block(start.as_deref().map_or(&[], std::slice::from_ref), visit);
                test.iter().chain(update).for_each(|part| part.walk(visit));
                walk_block(body, visit);
            }
            StatementKind::Break | StatementKind::Continue => {}
        }
    }
}

impl Expression {
    /// Makes an expression that the source does not spell out, and that therefore has no span.
    pub fn implied(line: Line, kind: ExpressionKind) -> Self {
        Self { line, span: 0..0, kind }
    }

    /// Visits the expression, and then its operands.
    pub fn walk<'tree>(&'tree self, visit: &mut impl FnMut(&'tree Expression)) {
        visit(self);
        self.operands().into_iter().for_each(|operand| operand.walk(visit));
    }

    /// The operands, in the order in which they run. `&&`, `||` and `?:` may skip some.
    pub fn operands(&self) -> Vec<&Expression> {
        use ExpressionKind::*;
        match &self.kind {
            Literal(_) | Local(_) | Global(_) => vec![],
            Assign(_, operand) | Define(_, operand) | ToNumber(operand) | Not(operand) => vec![operand],
            With { value: a, body: b, .. }
            | Then(a, b)
            | Get { target: a, key: b }
            | Binary(_, a, b)
            | And(a, b)
            | Or(a, b) => vec![a, b],
            Set { target: a, key: b, value: c } | Conditional { test: a, then: b, otherwise: c } => {
                vec![a, b, c]
            }
            Array(operands) | Call(_, operands) | Builtin(_, operands) | Test(_, operands) => {
                operands.iter().collect()
            }
            Object(fields) => fields.iter().map(|(_, value)| value).collect(),
            Method { receiver, arguments, .. } => [&**receiver].into_iter().chain(arguments).collect(),
        }
    }
}
