//! A game after inference: each function copied for its contexts, each expression with its type, and code that
//! cannot run left out.

use std::collections::BTreeSet;

use rulec_runtime::private::Str;

use crate::api::{Builtin, Method, Uses};
use crate::ir::{Arithmetic, FunctionId, GlobalId, Line, LocalId, Operator};
use crate::source::Span;
use crate::types::{ByTruth, JoinId, Site, SiteId, Texts, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct InstanceId(pub usize);

pub(crate) struct TypedGame {
    /// The copies of the functions. Each comes after all the instances that it calls.
    pub instances: Vec<Instance>,
    pub entries: Entries,
    pub sites: Vec<Site>,
    pub host: HostSites,
    /// The site of each of the top level's containers, if the rules or `meta` reach it.
    pub container_sites: Vec<Option<SiteId>>,
    pub texts: Texts,
    /// What `g.state` may be once `setup` has run.
    pub state: Type,
    /// The concatenations whose results may be compared or used as keys.
    pub compared_joins: BTreeSet<JoinId>,
}

#[derive(Debug, Clone)]
pub(crate) struct Entries<Entry = InstanceId> {
    pub setup: Entry,
    pub tick: Entry,
    pub bot: Entry,
    pub guest_bots: Vec<Entry>,
    pub visual_state: Option<Entry>,
    pub controls: Option<Entry>,
    pub start_up: Option<Entry>,
}

/// The sites of the objects that the runtime's `HostClasses` describes.
#[derive(Debug, Clone, Copy)]
pub(crate) struct HostSites {
    pub state: SiteId,
    pub memo: SiteId,
    pub cpu: SiteId,
    pub inputs: SiteId,
    pub no_input: SiteId,
    pub person: SiteId,
    pub touch: SiteId,
    pub ray: SiteId,
    pub key: SiteId,
    pub pick: SiteId,
    /// This site has only the keys that every entity has. Each call that spawns an entity has a site of its own.
    pub entity: SiteId,
    pub hit: SiteId,
    pub point: SiteId,
    pub contact: SiteId,
}

impl HostSites {
    /// Each with its name in the runtime's `HostClasses`.
    pub fn named(self) -> [(&'static str, SiteId); 14] {
        macro_rules! named {
            ($($role:ident)*) => {{
                let HostSites { $($role),* } = self;
                [$((stringify!($role), $role)),*]
            }};
        }
        named!(state entity person memo cpu inputs no_input touch ray key pick hit point contact)
    }

    pub fn contains(self, site: SiteId) -> bool {
        self.named().iter().any(|&(_, other)| other == site)
    }
}

/// The entry points that an instance runs under, which decide what it may write.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    Rules,
    View,
    Controls,
    StartUp,
}

pub(crate) struct Instance {
    pub function: FunctionId,
    pub mode: Mode,
    /// What each parameter may be given.
    pub parameters: Vec<Type>,
    /// All that each local may ever hold.
    pub locals: Vec<Type>,
    pub result: Type,
    /// The type that each argument must have had if the result is truthy, and if it is falsy.
    pub shown: ByTruth<Vec<Type>>,
    /// Every path ends in a `Return`, or in an error.
    pub body: Vec<Statement>,
    /// How many places call it.
    pub call_count: usize,
    /// The most loops that can be around a call of this instance. It is `None` for code that runs so seldom that
    /// optimising it is not worth the build time.
    pub loop_depth: Option<usize>,
}

pub(crate) enum Statement {
    /// Says where the statements that follow come from.
    Line(Line),
    Spend(i64),
    Let(LocalId, Expression),
    Evaluate(Expression),
    If {
        test: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Loop(Box<Loop>),
    Break,
    Continue,
    Return(Expression),
}

pub(crate) struct Loop {
    pub line: Line,
    pub head: Head,
    pub body: Vec<Statement>,
    /// The most iterations that there can be. May be infinite.
    pub trips: f64,
    /// The type of the loop's variable, in a `for-of` loop.
    pub items: Type,
    /// What the locals that the loop assigns hold at the start of each iteration.
    pub carried: Vec<(LocalId, Type)>,
}

pub(crate) enum Head {
    Items {
        item: LocalId,
        array: Expression,
    },
    /// The arguments of `range`, as written.
    Range {
        item: LocalId,
        arguments: Vec<Expression>,
        line: Line,
    },
    While {
        test: Option<Expression>,
        update: Option<Expression>,
    },
}

/// An expression with its type. If the type is never, the expression always stops the match. Only `Sequence`, `With`,
/// `And`, `Or` and `Conditional` can have an operand of that type.
pub(crate) struct Expression {
    pub line: Line,
    /// Where its text is in the source. The span is empty for a part that the source does not spell out.
    pub span: Span,
    pub ty: Type,
    pub operation: Operation,
    /// In the order in which they run.
    pub operands: Vec<Expression>,
}

/// Each operation means what it does in `ir::ExpressionKind`, unless its comment says otherwise.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Operation {
    /// The one value of its type.
    Literal,
    Local(LocalId),
    Global(GlobalId),
    /// A global that is computed at start-up.
    Variable(GlobalId),
    Define(GlobalId),
    Assign(LocalId),
    With(LocalId),
    /// Gives its last operand.
    Sequence,
    /// Adds 1 to a counter. Only a build for profiling has it, and that has no passes.
    Count(usize),
    Array(SiteId),
    Object {
        site: SiteId,
        keys: Vec<Str>,
    },
    Get,
    Set,
    /// A `Set` whose value has just read the same item of an array.
    SetInPlace,
    Binary(Operator),
    ToNumber,
    Not,
    And,
    Or,
    Conditional,
    Call(InstanceId),
    Builtin(Builtin),
    /// Gives its operand, on which this method is about to be called. It fails if that is `null` or missing.
    Receiver(Method),
    /// The first operand is the receiver.
    Method(Method),
}

impl Expression {
    /// Makes an expression with an empty span.
    pub fn new(line: Line, ty: Type, operation: Operation, operands: Vec<Expression>) -> Self {
        Self { line, span: 0..0, ty, operation, operands }
    }

    /// Sets the span, unless there already is one. There is when inference has replaced an expression with one of its
    /// operands, which keeps its own span.
    pub fn place_at(&mut self, span: &Span) {
        if self.span.is_empty() {
            self.span = span.clone();
        }
    }

    /// Replaces the expression `e` with `operation(earlier..., e)`, which has the same type.
    pub fn wrap(&mut self, operation: Operation, earlier: Vec<Expression>) {
        let outer = Expression::new(self.line, self.ty.clone(), operation, earlier);
        let inner = std::mem::replace(self, outer);
        self.operands.push(inner);
    }

    /// Visits the operands, and then the expression.
    pub fn walk<'tree>(&'tree self, visit: &mut impl FnMut(&'tree Expression)) {
        self.operands.iter().for_each(|operand| operand.walk(visit));
        visit(self);
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Expression)) {
        self.operands.iter_mut().for_each(|operand| operand.walk_mut(visit));
        visit(self);
    }

    /// Whether it always gives a value, changes nothing, and depends on nothing but locals.
    pub fn is_inert(&self) -> bool {
        let is_exact = |it: &Expression| it.ty.is_number() && it.ty.numbers.is_safe();
        let is_harmless = match (&self.operation, &self.operands[..]) {
            (Operation::Literal | Operation::Local(_) | Operation::Global(_), _) => true,
            (Operation::Binary(Operator::Arithmetic(Arithmetic::Remainder)), _) => false,
            (Operation::Binary(Operator::Plus | Operator::Arithmetic(_)), sides) => {
                is_exact(self) && sides.iter().all(is_exact)
            }
            (Operation::Get, [target, key]) => {
                self.ty.is_single() && key.ty.is_single() && (target.ty.is_object() || target.ty.is_array())
            }
            _ => false,
        };
        is_harmless && self.operands.iter().all(Expression::is_inert)
    }

    /// Whether running it may assign to a local.
    pub fn assigns(&self) -> bool {
        matches!(self.operation, Operation::Assign(_)) || self.operands.iter().any(Expression::assigns)
    }

    /// Whether the two are written alike, and give the same value if nothing is written between them.
    pub fn is_same_place(&self, other: &Expression) -> bool {
        use Operation::{Binary, Get, Global, Literal, Local, Variable};
        self.operation == other.operation
            && (matches!(self.operation, Local(_) | Global(_) | Variable(_) | Get | Binary(_))
                || self.operation == Literal && self.ty == other.ty)
            && self.operands.iter().zip(&other.operands).all(|(ours, theirs)| ours.is_same_place(theirs))
    }

    /// Whether it writes nothing, neither itself nor through a call.
    pub fn only_reads(&self) -> bool {
        use Operation::{Assign, Call, Method, Set, SetInPlace};
        !matches!(self.operation, Assign(_) | Call(_) | Method(_) | Set | SetInPlace)
            && self.operands.iter().all(Expression::only_reads)
    }

    /// If this expression is `source[key]` for the same `key`, gives `source`. It recognises the value in
    /// `target[key] = source[key]`.
    pub fn read_under(&self, key: &Expression) -> Option<&Expression> {
        let is_read = self.operation == Operation::Get && self.operands[1].is_same_place(key);
        (is_read && self.only_reads()).then(|| &self.operands[0])
    }

    /// Each operand of a built-in or a method, with what the API's table says that the call does with it.
    pub fn uses(&self) -> impl Iterator<Item = (&Expression, Uses)> {
        self.operands.iter().enumerate().filter_map(|(index, operand)| match self.operation {
            Operation::Builtin(builtin) => Some((operand, builtin.facts().argument(index))),
            Operation::Method(method) => Some((operand, method.facts().operand(index))),
            _ => None,
        })
    }

    pub fn as_local(&self) -> Option<LocalId> {
        if let Operation::Local(local) = self.operation { Some(local) } else { None }
    }
}

/// Writes the walks over statements twice, for shared and for exclusive references.
macro_rules! walks {
    ($expressions:ident, $blocks:ident $(, $mutable:tt)?) => {
        impl Statement {
            /// The statement's own expressions, without those of the blocks inside it.
            pub fn $expressions(&$($mutable)? self) -> Vec<&$($mutable)? Expression> {
                match self {
                    Statement::Let(_, value) | Statement::Evaluate(value) | Statement::Return(value) => vec![value],
                    Statement::If { test, .. } => vec![test],
                    Statement::Loop(repeated) => match &$($mutable)? repeated.head {
                        Head::Items { array, .. } => vec![array],
                        Head::Range { arguments, .. } => Vec::from_iter(arguments),
                        Head::While { test, update } => test.into_iter().chain(update).collect(),
                    },
                    Statement::Line(_) | Statement::Spend(_) | Statement::Break | Statement::Continue => vec![],
                }
            }

            pub fn $blocks(&$($mutable)? self) -> Vec<&$($mutable)? Vec<Statement>> {
                match self {
                    Statement::If { then, otherwise, .. } => vec![then, otherwise],
                    Statement::Loop(repeated) => vec![&$($mutable)? repeated.body],
                    _ => vec![],
                }
            }
        }
    };
}

walks!(expressions, blocks);
walks!(expressions_mut, blocks_mut, mut);

/// Visits every expression in a block, at any depth.
pub(crate) fn walk_block<'tree>(block: &'tree [Statement], visit: &mut impl FnMut(&'tree Expression)) {
    for statement in block {
        statement.expressions().into_iter().for_each(|expression| expression.walk(visit));
        statement.blocks().into_iter().for_each(|inner| walk_block(inner, visit));
    }
}

pub(crate) fn walk_block_mut(block: &mut [Statement], visit: &mut impl FnMut(&mut Expression)) {
    for statement in block {
        statement.expressions_mut().into_iter().for_each(|expression| expression.walk_mut(visit));
        statement.blocks_mut().into_iter().for_each(|inner| walk_block_mut(inner, visit));
    }
}

impl Statement {
    /// Whether its own expressions run in each iteration.
    pub fn is_while_loop(&self) -> bool {
        matches!(self, Statement::Loop(repeated) if matches!(repeated.head, Head::While { .. }))
    }
}

impl TypedGame {
    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites[id.0]
    }

    pub fn walk<'tree>(&'tree self, visit: &mut impl FnMut(&'tree Expression)) {
        self.instances.iter().for_each(|instance| walk_block(&instance.body, visit));
    }
}
