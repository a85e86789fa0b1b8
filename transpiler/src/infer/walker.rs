//! The state of one walk over one instance.

use std::collections::{HashMap, HashSet};

use super::Inference;
use super::accumulators::Accumulator;
use super::flow::Flow;
use super::state::Reach;
use crate::ir::{self, LocalId};
use crate::typed::{Expression, InstanceId, Mode, Operation, Statement};
use crate::types::{ByTruth, JoinId, Kinds, Origin, Site, SiteId, Type};

/// Names a node of the IR. Only ever looked up, so its value cannot show in the output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Node(usize);

impl Node {
    pub fn as_join(self) -> JoinId {
        JoinId(self.0)
    }

    pub fn of<T>(node: &T) -> Node {
        Node(std::ptr::from_ref(node).addr())
    }
}

/// What an instance keeps from one walk to the next.
#[derive(Default)]
pub(super) struct Memory {
    pub callees: HashMap<Node, InstanceId>,
    pub sites: HashMap<Node, SiteId>,
    /// For each loop, what its iterations bring back to its head.
    pub carried: HashMap<Node, Vec<(LocalId, Type)>>,
    pub accumulators: HashMap<LocalId, Accumulator>,
}

/// Where the `break` and `continue` statements of the innermost loop go.
#[derive(Default)]
pub(super) struct Exits {
    pub breaks: Flow,
    pub continues: Flow,
}

pub(super) struct Walker<'walk, 'game> {
    pub inference: &'walk mut Inference<'game>,
    pub id: InstanceId,
    pub mode: Mode,
    pub memory: Memory,
    pub flow: Flow,
    pub exits: Exits,
    /// Each assignment so far.
    pub assigned: Vec<LocalId>,
    /// The local that stands for `g.state`. It comes after the function's own.
    pub state: LocalId,
    pub reach: Reach,
    /// The writes that fill an array from its start.
    pub fills: HashSet<Node>,
    result: Type,
    /// Where the function returns something truthy, and something falsy.
    returns: ByTruth<Flow>,
    locals: Vec<Type>,
}

/// What a walk found of an instance's calls.
pub(super) struct Walked {
    pub result: Type,
    /// What the arguments were, by whether the result is truthy.
    pub arguments: ByTruth<Vec<Type>>,
    /// What `g.state` may be afterwards.
    pub state: Type,
    pub reach: Reach,
}

impl Walker<'_, '_> {
    pub fn walk(inference: &mut Inference<'_>, id: InstanceId) -> Walked {
        let context = &mut inference.contexts[id.0];
        let function = &inference.program.functions[context.function.0];
        let parameters: Vec<_> = context.parameters.iter().map(|parameter| parameter.ty.clone()).collect();
        let (state, first_state) = (LocalId(function.locals.len()), context.state.at_entry.ty.clone());
        let mut walker = Walker {
            state,
            reach: Reach::Ignores,
            fills: HashSet::new(),
            id,
            mode: context.mode,
            memory: std::mem::take(&mut context.memory),
            flow: Flow::blank(function.locals.len() + 1),
            exits: Exits::default(),
            assigned: Vec::new(),
            result: Type::default(),
            returns: Default::default(),
            locals: vec![Type::default(); function.locals.len()],
            inference,
        };
        walker.inference.spend(1 + function.locals.len());
        for (index, parameter) in parameters.iter().cloned().enumerate() {
            walker.declare(LocalId(index), parameter);
        }
        walker.flow.set(state, first_state);
        let mut body = walker.block(&function.body);
        if walker.flow.is_reached() {
            walker.give(
                &Kinds::MISSING.into(),
                ByTruth { truthy: Flow::default(), falsy: walker.flow.clone() },
            );
            body.push(Statement::Return(literal(Kinds::MISSING.into(), function.line)));
        }
        let arguments = walker.returns.as_ref().map(|flow| {
            let argument = |(index, given): (usize, &Type)| match walker.assigned.contains(&LocalId(index)) {
                true => given.clone(),
                false => flow.get(LocalId(index)),
            };
            parameters.iter().enumerate().map(argument).collect()
        });
        let context = &mut walker.inference.contexts[id.0];
        (context.memory, context.locals, context.body) = (walker.memory, walker.locals, body);
        let state = walker.returns.truthy.get(state).join(&walker.returns.falsy.get(state));
        Walked { result: walker.result, arguments, state, reach: walker.reach }
    }

    /// Returns a value. `flows` are where it is truthy, and where it is falsy.
    pub fn give(&mut self, value: &Type, flows: ByTruth<Flow>) {
        self.result.add(value);
        for (all, flow) in [(&mut self.returns.truthy, flows.truthy), (&mut self.returns.falsy, flows.falsy)]
        {
            *all = std::mem::take(all).join(flow);
        }
        self.flow = Flow::default();
    }

    pub fn declare(&mut self, local: LocalId, ty: Type) {
        self.note_start(local, &ty);
        self.store(local, ty);
    }

    pub fn store(&mut self, local: LocalId, ty: Type) {
        self.locals[local.0].add(&ty);
        self.flow.set(local, ty);
    }

    /// Asks for another walk, because this one relied on something that has since grown.
    pub fn walk_again(&mut self) {
        self.inference.sites.stale.insert(self.id);
    }

    /// The site of what this expression makes.
    pub fn site_for(&mut self, expression: &ir::Expression, mut blank: Site) -> SiteId {
        if self.mode == Mode::StartUp {
            blank.origin = Origin::StartUp;
        }
        *self.memory.sites.entry(Node::of(expression)).or_insert_with(|| self.inference.sites.add(blank))
    }

    pub fn read(&mut self, site: SiteId) -> &Site {
        self.inference.spend_on_site(site);
        self.inference.sites.read(site, self.id)
    }

    pub fn update(&mut self, site: SiteId, change: impl FnOnce(&mut Site) -> bool) {
        self.inference.spend_on_site(site);
        self.inference.sites.update(site, change);
    }
}

pub(super) fn literal(ty: Type, line: ir::Line) -> Expression {
    Expression::new(line, ty, Operation::Literal, Vec::new())
}
