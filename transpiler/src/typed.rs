//! A game after inference: each function copied for its contexts, each expression with its type, and code that
//! cannot run left out.

use std::collections::BTreeMap;

use rulec_runtime::private::Str;

use crate::api::{Builtin, Method};
use crate::ir::{Arithmetic, FunctionId, GlobalId, Line, LocalId, Operator};
use crate::types::{Interval, Site, SiteId, Texts, Type};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct InstanceId(pub usize);

pub(crate) struct Game {
    /// Each comes after all that it calls.
    pub instances: Vec<Instance>,
    pub entries: Entries,
    pub sites: Vec<Site>,
    pub host: HostSites,
    /// The site of each of the top level's containers, if the rules or `meta` reach it.
    pub container_sites: Vec<Option<SiteId>>,
    pub texts: Texts,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Entries {
    pub setup: InstanceId,
    pub tick: InstanceId,
    pub bot: InstanceId,
    pub visual_state: Option<InstanceId>,
    pub controls: Option<InstanceId>,
    pub start_up: Option<InstanceId>,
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
    /// Has only what every entity has. Each call that spawns has a site of its own.
    pub entity: SiteId,
    pub hit: SiteId,
    pub point: SiteId,
    pub contact: SiteId,
}

impl HostSites {
    pub fn all(self) -> [SiteId; 14] {
        let HostSites {
            state,
            memo,
            cpu,
            inputs,
            no_input,
            person,
            touch,
            ray,
            key,
            pick,
            entity,
            hit,
            point,
            contact,
        } = self;
        [state, memo, cpu, inputs, no_input, person, touch, ray, key, pick, entity, hit, point, contact]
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
    /// All that each local may ever hold.
    pub locals: Vec<Type>,
    /// Of the locals that a pass has added, those that hold a field, with its name.
    pub field_locals: BTreeMap<LocalId, Str>,
    pub result: Type,
    /// Every path ends in a `Return`, or in an error.
    pub body: Vec<Statement>,
    /// The part of a call's cost that its caller spends.
    pub base_cost: i64,
    pub uses_budget: bool,
    pub inlining: Inlining,
    /// Parameters whose array keeps its length throughout a call. The caller also passes where the items are.
    pub steady_parameters: Vec<LocalId>,
}

impl Instance {
    /// An inlined function counts the budget with its caller.
    pub fn takes_tally(&self) -> bool {
        self.uses_budget && self.inlining == Inlining::Always
    }

    pub fn keeps_tally(&self) -> bool {
        self.uses_budget && self.inlining != Inlining::Always
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Inlining {
    Always,
    /// As rustc sees fit.
    Free,
}

pub(crate) enum Statement {
    /// Says where the statements that follow come from.
    Line(Line),
    Spend(i64),
    CheckBudget(Line),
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
    /// No array that the head may be given changes its length while the loop runs.
    pub has_steady_subject: bool,
    /// Locals that hold the same array, of the same length, throughout the loop.
    pub steady_arrays: Vec<LocalId>,
    /// If these steady arrays are at least so long, a copy of the loop runs that relies on it.
    pub tested_lengths: BTreeMap<LocalId, i64>,
    pub form: LoopForm,
}

impl Loop {
    /// The body, if it is one expression. Only for passes that run before the budget is placed.
    pub fn only_expression(&self) -> Option<&Expression> {
        match &self.body[..] {
            [Statement::Spend(_), Statement::Line(_), Statement::Spend(_), Statement::Evaluate(only)] => {
                Some(only)
            }
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoopForm {
    Plain,
    /// It goes through a top-level table of this length, and each iteration is written out.
    Unrolled(usize),
    /// It only pushes, a value that does not change or else the item, and is done in one piece.
    Bulk,
    /// It only gives each key of one object the same value in another.
    Copy {
        source: LocalId,
        target: LocalId,
    },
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
        /// False if it stands for a loop that counts, which does not pay for a call.
        is_call: bool,
    },
    While {
        test: Option<Expression>,
        update: Option<Expression>,
    },
}

/// An expression whose type is never always stops the match. Only `Sequence`, `With`, `And`, `Or`,
/// `Conditional` and `Charge` have such operands.
pub(crate) struct Expression {
    pub line: Line,
    pub ty: Type,
    pub operation: Operation,
    /// In the order in which they run.
    pub operands: Vec<Expression>,
}

/// As in the untyped IR, unless said here.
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
    /// Gives its operand, and spends this much for it.
    Charge(i64),
    /// Adds 1 to a counter. Only a build for profiling has it, and that has no passes.
    Count(usize),
    Array {
        site: SiteId,
        capacity: u32,
    },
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
    /// Gives its operand, unless that is `null` or missing.
    Receiver(Method),
    /// The first operand is the receiver.
    Method(Method),
}

/// Whether `range` with these arguments counts by 1 between bounds that need no test.
pub(crate) fn is_plain_range(arguments: &[Expression]) -> bool {
    arguments.len() < 3 && arguments.iter().all(|bound| bound.ty.numbers.is_inside(Interval::EXACT))
}

impl Expression {
    /// Becomes `operation` of the `earlier` operands and then of what it was, with the same type.
    pub fn wrap(&mut self, operation: Operation, earlier: Vec<Expression>) {
        let outer = Expression { line: self.line, ty: self.ty.clone(), operation, operands: earlier };
        let inner = std::mem::replace(self, outer);
        self.operands.push(inner);
    }

    /// The operator, if it is `+`, `-` or `*`.
    pub fn sum_or_product(&self) -> Option<Arithmetic> {
        match self.operation {
            Operation::Binary(Operator::Plus) => Some(Arithmetic::Add),
            Operation::Binary(Operator::Arithmetic(operator)) if operator != Arithmetic::Remainder => {
                Some(operator)
            }
            _ => None,
        }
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

    pub fn mentions(&self, local: LocalId) -> bool {
        self.operation == Operation::Local(local)
            || self.operation == Operation::Assign(local)
            || self.operands.iter().any(|operand| operand.mentions(local))
    }

    pub fn as_local(&self) -> Option<LocalId> {
        if let Operation::Local(local) = self.operation { Some(local) } else { None }
    }
}

/// Writes the walks over statements twice, for shared and for exclusive references.
macro_rules! walks {
    ($parts:ident, $walk_all:ident, $walk:ident, $visitor:ty $(, $mutable:tt)?) => {
        impl Statement {
            /// The statement's own expressions, and the blocks inside it.
            pub fn $parts(&$($mutable)? self) -> (Vec<&$($mutable)? Expression>, Vec<&$($mutable)? Vec<Statement>>) {
                match self {
                    Statement::Let(_, value) | Statement::Evaluate(value) | Statement::Return(value) => (vec![value], vec![]),
                    Statement::If { test, then, otherwise } => (vec![test], vec![then, otherwise]),
                    Statement::Loop(repeated) => {
                        let head = match &$($mutable)? repeated.head {
                            Head::Items { array, .. } => vec![array],
                            Head::Range { arguments, .. } => Vec::from_iter(arguments),
                            Head::While { test, update } => test.into_iter().chain(update).collect(),
                        };
                        (head, vec![&$($mutable)? repeated.body])
                    }
                    Statement::Line(_) | Statement::Spend(_) | Statement::CheckBudget(_) | Statement::Break | Statement::Continue => {
                        (vec![], vec![])
                    }
                }
            }
        }

        /// Visits every expression in a block, at any depth.
        pub(crate) fn $walk_all<'tree>(block: &'tree $($mutable)? [Statement], visit: &mut $visitor) {
            for statement in block {
                let (expressions, blocks) = statement.$parts();
                expressions.into_iter().for_each(|expression| expression.$walk(visit));
                blocks.into_iter().for_each(|inner| $walk_all(inner, visit));
            }
        }
    };
}

walks!(parts, walk_block, walk, impl FnMut(&'tree Expression));
walks!(parts_mut, walk_block_mut, walk_mut, impl FnMut(&mut Expression), mut);

impl Statement {
    /// The local that the statement brings into scope: for what follows it, or for its body.
    pub fn declared(&self) -> Option<LocalId> {
        match self {
            Statement::Let(local, _) => Some(*local),
            Statement::Loop(repeated) => match repeated.head {
                Head::Items { item, .. } | Head::Range { item, .. } => Some(item),
                Head::While { .. } => None,
            },
            _ => None,
        }
    }
}

impl Game {
    pub fn site(&self, id: SiteId) -> &Site {
        &self.sites[id.0]
    }

    pub fn walk<'tree>(&'tree self, visit: &mut impl FnMut(&'tree Expression)) {
        self.instances.iter().for_each(|instance| walk_block(&instance.body, visit));
    }
}
