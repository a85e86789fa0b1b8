//! The state of one walk over one instance.

use std::collections::HashSet;

use super::context::{Memory, Node, Reach};
use super::flow::Flow;
use super::inference::Inference;
use crate::ir::{self, LocalId};
use crate::typed::{Expression, InstanceId, Mode, Operation, Statement};
use crate::types::{ByTruth, Kinds, Origin, Site, SiteId, Type};

/// The flows at the `break` statements of the innermost loop, and at its `continue` statements.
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
    /// The local of each assignment that the walk has passed, in order. Comparing the length before and after an
    /// expression shows whether it assigned anything.
    pub assigned: Vec<LocalId>,
    /// The local that stands for `g.state`. It comes after the function's own.
    pub state: LocalId,
    pub reach: Reach,
    /// The writes that fill an array from its start.
    pub fills: HashSet<Node>,
    result: Type,
    /// The flows in which the function returns a truthy value, and a falsy one.
    returns: ByTruth<Flow>,
    locals: Vec<Type>,
}

/// What a walk found out that the instance's callers need to know.
pub(super) struct Walked {
    pub result: Type,
    /// The type that each argument must have had if the result is truthy, and if it is falsy.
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

    /// Records a `return` of this value. `flows` has the flow in which the value is truthy, and that in which it is
    /// falsy.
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
