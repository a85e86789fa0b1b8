//! Inference for warnings, which goes on past a game's mistakes. No code is ever made from its result.
//!
//! It differs from the compiler's inference in these ways:
//!
//! - An operation that always fails gives [`Kinds::FAILED`], and what follows it still runs. A test of that goes both ways.
//! - No instance serves two entry points, and calls with different constants get different instances.
//! - It works out `has`, and whether a value is a certain top-level one, since games test those before a read.
//! - It gives up after a number of steps.

use std::collections::{HashMap, HashSet};

use rulec_runtime::private::Constants;

use super::flow::Flow;
use super::inference::Inference;
use super::leniency::{Argument, Leniency};
use super::walker::Walker;
use crate::ir::{FunctionId, Line, Operator, Program};
use crate::passes::Passes;
use crate::source::Span;
use crate::typed::{Expression, InstanceId, Mode, Operation, TypedGame};
use crate::types::{ByTruth, Kinds, Present, SiteId, Type};

/// How many instances one entry point may have of a function that is too large to copy for each call.
const MAX_INSTANCES: usize = 16;

pub(crate) struct LenientGame {
    pub game: TypedGame,
    /// For each site, the mode of the instance that makes it. It is `None` for the runtime's sites and the top
    /// level's.
    pub makers: Vec<Option<Mode>>,
}

/// Infers the game for warnings, and subtracts the work done from `steps_left`. Gives `None` if the steps run out.
/// Each of the `wrong_reads` is treated as an operation that always fails.
pub(crate) fn infer_leniently(
    program: &Program,
    constants: &Constants,
    wrong_reads: &HashSet<Span>,
    steps_left: &mut usize,
) -> Option<LenientGame> {
    let passes = Passes::default();
    let mut inference = Inference::new(program, constants, &passes);
    inference.leniency = Some(Leniency { steps_left: *steps_left, wrong_reads, instances: HashMap::new() });
    inference.spend(constants.containers.len());
    let (entries, state) = inference.run_entries();
    *steps_left = inference.leniency.as_ref().map_or(0, |leniency| leniency.steps_left);
    if inference.has_given_up() {
        return None;
    }
    let mut makers = vec![None; inference.sites.all.len()];
    for context in &inference.contexts {
        context.memory.sites.values().for_each(|site| makers[site.0] = Some(context.mode));
    }
    Some(LenientGame { game: inference.finish(entries, state), makers })
}

impl Inference<'_> {
    pub(super) fn has_given_up(&self) -> bool {
        self.leniency.as_ref().is_some_and(|leniency| leniency.steps_left == 0)
    }

    pub(super) fn spend(&mut self, steps: usize) {
        if let Some(leniency) = &mut self.leniency {
            leniency.steps_left = leniency.steps_left.saturating_sub(steps);
        }
    }

    /// Spends the steps for one read or write of a site. It may go through all of the site's keys, and make all of
    /// its readers stale, so the cost grows with both.
    pub(super) fn spend_on_site(&mut self, id: SiteId) {
        let site = &self.sites.all[id.0];
        let size = site.fields.len() + site.by_index.len() + self.sites.readers[id.0].len();
        self.spend(1 + (size + breadth(&site.numbered.ty)) / 64);
    }

    /// Finds or makes the instance for a call with these arguments. Gives `None` if this is the compiler's inference,
    /// or if the function is copied for every call anyway.
    pub(super) fn callee_by_arguments(
        &mut self,
        caller: InstanceId,
        function: FunctionId,
        arguments: &[Expression],
    ) -> Option<InstanceId> {
        let leniency = self.leniency.as_mut().filter(|_| !self.is_copied[function.0])?;
        let instances = leniency.instances.entry((self.contexts[caller.0].entry, function)).or_default();
        let mut key: Vec<_> = arguments.iter().map(|argument| Argument::of(&argument.ty)).collect();
        if instances.len() >= MAX_INSTANCES && !instances.contains_key(&key) {
            key.fill_with(|| Argument::Other);
        }
        let next = InstanceId(self.contexts.len());
        let id = *instances.entry(key).or_insert(next);
        Some(if id == next { self.instantiate_for(caller, function, true) } else { id })
    }
}

fn breadth(ty: &Type) -> usize {
    ty.arrays.as_slice().len() + ty.objects.as_slice().len() + ty.sure_keys.as_slice().len()
}

impl Walker<'_, '_> {
    pub fn is_lenient(&self) -> bool {
        self.inference.leniency.is_some()
    }

    pub fn or_failed(&self, ty: Type) -> Type {
        if self.is_lenient() && ty.is_never() { Kinds::FAILED.into() } else { ty }
    }

    /// Spends the steps for an operation on these operands. If none are left, it fails, which ends the walk.
    pub fn afford(&mut self, operands: &[Expression], line: Line) -> Result<(), Box<Expression>> {
        if !self.is_lenient() {
            return Ok(());
        }
        // Joining the operands' sites one by one takes time in the square of their number. Changing a local copies
        // the flow's list of pages, which grows with the number of locals (`self.state.0`).
        let sites: usize =
            operands.iter().map(|it| it.ty.arrays.iter().chain(it.ty.objects.iter()).count()).sum();
        self.inference.spend(sites.saturating_mul(sites) / 256 + self.state.0 / 256);
        if self.inference.has_given_up() {
            self.flow = Flow::default();
            return Err(Box::new(Expression::new(line, Type::default(), Operation::Sequence, Vec::new())));
        }
        Ok(())
    }

    /// Gives the type `FAILED` to an expression that always fails, so that the code after it is still inferred.
    pub fn finish_leniently(&mut self, expression: &mut Expression) {
        let Some(leniency) = &self.inference.leniency else { return };
        let is_wrong =
            expression.operation == Operation::Get && leniency.wrong_reads.contains(&expression.span);
        // An operation may seem to fail in an early walk, before its operands' types have grown. So `FAILED` is kept
        // only if the expression has no other value.
        let values = if is_wrong { Type::default() } else { expression.ty.without(Kinds::FAILED) };
        expression.ty = self.or_failed(values);
        self.inference.spend(1 + breadth(&expression.ty) / 16);
    }

    /// Corrects the `flows` that follow a comparison. A comparison with a failed operand goes both ways. A value from
    /// the same site as the top-level value that it is compared with is taken to be that value.
    pub fn compare_leniently(
        &self,
        operator: Operator,
        sides: &[Expression],
        flows: ByTruth<Flow>,
    ) -> ByTruth<Flow> {
        if !self.is_lenient() {
            return flows;
        }
        let is_stuck = !flows.truthy.is_reached() && !flows.falsy.is_reached();
        if is_stuck || sides.iter().any(|side| side.ty.is_only(Kinds::FAILED)) {
            return ByTruth { truthy: self.flow.clone(), falsy: self.flow.clone() };
        }
        let (a, b) = (&sides[0].ty, &sides[1].ty);
        let is_same = (a.is_array() && b.is_array() || a.is_object() && b.is_object())
            && (&a.arrays, &a.objects) == (&b.arrays, &b.objects)
            && sides.iter().any(|side| matches!(side.operation, Operation::Global(_)));
        match operator {
            Operator::Equal if is_same => ByTruth { falsy: Flow::default(), ..flows },
            Operator::NotEqual if is_same => ByTruth { truthy: Flow::default(), ..flows },
            _ => flows,
        }
    }

    /// Works out what `has` may give for objects. Gives `None` in the compiler's inference, which allows both
    /// answers.
    pub fn has_leniently(&mut self, arguments: &[Expression]) -> Option<Type> {
        let [Expression { ty: target, .. }, key, ..] = arguments else { return None };
        if !self.is_lenient() || target.objects.is_empty() || !target.arrays.is_empty() {
            return None;
        }
        let keys = self.inference.texts.keys(&key.ty);
        let (mut may_have, mut may_lack) = (false, false);
        for site in target.objects.iter() {
            let Present { value, may_be_absent } = self.read(site).present(&keys);
            may_have |= !value.is_never();
            may_lack |= may_be_absent;
        }
        let is_sure = key.ty.as_string().is_some_and(|name| target.sure_keys.contains(name));
        Some(Type::boolean(may_have, may_lack && !is_sure))
    }
}
