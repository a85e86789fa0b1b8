//! Checks that a lowered function is well formed. Tests and the fuzzer run it after lowering and after each pass.
//!
//! - A variable is defined once, and used only after that, inside the block that defines it. Only a variable that is
//!   marked as assigned is assigned. A jump goes to a loop or a block around it.
//! - Representations agree: an operand is taken in one that its source converts to and that holds its claim, and it
//!   is the one that the operation, the variable or the callee wants.
//! - Every claim has been shown by what comes before it: by the variable's type, by an assignment, by a branch, or
//!   by an instruction that would have failed otherwise.
//! - The claims of an unchecked operation's operands justify it. An unchecked index is inside every array of its
//!   site, or has been compared with the length, or has been read from, and the array has not been resized since.
//! - Where an array's items are is not used after anything that may have resized it.
//!
//! The verifier works out what is known by itself, in `knowledge.rs`. It takes from inference only the types of the
//! sites, of results and of parameters, and what a call shows of its arguments.

mod knowledge;
mod operations;
mod shown;
#[cfg(test)]
pub(super) mod tests;

use std::collections::BTreeMap;

use super::display::display_statement;
use super::{
    ByTruth, Function, Head, Kind, Label, Loop, Operand, Repr, Role, Source, Statement, Surroundings,
    VariableId, Writes, changing_variables,
};
use crate::ir::Comparison;
use crate::types::{Interval, Type, ordering};
use knowledge::{Fact, Knowledge};

/// Says what is wrong, and in which statement.
pub(crate) fn verify(function: &Function, surroundings: Surroundings<'_>) -> Result<(), String> {
    let mut verifier = Verifier {
        function,
        surroundings,
        scope: Vec::new(),
        stages: vec![Stage::Undefined; function.variables.len()],
        known: Knowledge::at_start(),
        conditions: BTreeMap::new(),
        targets: Vec::new(),
        yields: Vec::new(),
    };
    function.parameters.iter().try_for_each(|&parameter| verifier.define(parameter))?;
    for &(view, index) in &function.view_parameters {
        verifier.define(view)?;
        let array = function.operand(function.parameters[index]);
        verifier.known.learn(Fact::View(view), &array);
    }
    verifier.block(&function.body)?;
    require(!verifier.known.is_reached(), "a run can get past the function's last statement")
}

type Verdict = Result<(), String>;

fn require(holds: bool, complaint: &str) -> Verdict {
    if holds { Ok(()) } else { Err(complaint.into()) }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Undefined,
    InScope,
    OutOfScope,
}

/// A loop or a labelled block around the statement at hand.
struct Target<'game> {
    label: Label,
    repeated: Option<&'game Loop>,
    /// What is known at the `Break` statements so far.
    after: Knowledge,
}

struct Verifier<'game> {
    function: &'game Function,
    surroundings: Surroundings<'game>,
    /// The variables in scope, oldest first.
    scope: Vec<VariableId>,
    stages: Vec<Stage>,
    known: Knowledge,
    /// For each variable that holds the result of a recent test, what is known if it is truthy and if it is falsy.
    /// Any assignment or write to the heap clears this.
    conditions: BTreeMap<VariableId, ByTruth<Knowledge>>,
    targets: Vec<Target<'game>>,
    /// For each `If` around the statement at hand: its result, and what is known where that has been yielded.
    yields: Vec<(Option<VariableId>, ByTruth<Knowledge>)>,
}

impl<'game> Verifier<'game> {
    fn define(&mut self, id: VariableId) -> Verdict {
        let variable = &self.function[id];
        require(self.stages[id.0] == Stage::Undefined, "a variable is defined twice")?;
        self.stages[id.0] = Stage::InScope;
        self.scope.push(id);
        require(
            variable.repr.holds(&variable.ty, self.surroundings.classes),
            "a variable cannot hold its type",
        )
    }

    /// Takes the variables since `outer` out of scope, but for those that are `kept`.
    fn leave_scope(&mut self, outer: usize, kept: &[VariableId]) {
        for id in self.scope.split_off(outer) {
            if kept.contains(&id) {
                self.scope.push(id);
            } else {
                self.stages[id.0] = Stage::OutOfScope;
                self.known.forget_variable(id);
                self.conditions.remove(&id);
            }
        }
    }

    fn block(&mut self, block: &'game [Statement]) -> Verdict {
        self.block_keeping(block, &[])
    }

    fn block_keeping(&mut self, block: &'game [Statement], kept: &[VariableId]) -> Verdict {
        let outer = self.scope.len();
        for (index, statement) in block.iter().enumerate() {
            let verdict = match statement.kind {
                Kind::Yield(_) if index + 1 < block.len() => Err("a yield does not end its block".into()),
                _ => self.statement(statement),
            };
            verdict.map_err(|complaint| match complaint.contains(", in `") {
                true => complaint,
                false => {
                    let text = display_statement(statement, self.function, self.surroundings);
                    format!("{complaint}, in `{text}` from line {}", statement.line)
                }
            })?;
        }
        self.leave_scope(outer, kept);
        Ok(())
    }

    fn statement(&mut self, statement: &'game Statement) -> Verdict {
        statement.operands().into_iter().try_for_each(|operand| self.operand(operand))?;
        match &statement.kind {
            Kind::Run(instruction) => {
                self.check_operation(instruction)?;
                instruction.results.iter().try_for_each(|&result| self.define(result))?;
                let writes = Writes::of(statement.alone(), self.surroundings);
                if !writes.is_empty() {
                    self.known.forget_resized(&writes);
                    self.conditions.clear();
                }
                self.learn_from(instruction);
            }
            Kind::Assign(variable, value) => {
                require(
                    self.stages[variable.0] == Stage::InScope,
                    "a variable is assigned out of its scope",
                )?;
                require(self.function[*variable].role == Role::Assigned, "a fixed variable is assigned")?;
                self.check_stored(value, *variable)?;
                self.conditions.clear();
                self.known.assign(*variable, value.claim.clone());
            }
            Kind::If { result, test, then, otherwise } => self.branches(*result, test, then, otherwise)?,
            Kind::Yield(value) => {
                let result =
                    self.yields.last().and_then(|(result, _)| *result).ok_or("nothing takes a yield")?;
                self.check_stored(value, result)?;
                let outcomes = self.outcomes(value);
                let (_, all) = self.yields.last_mut().expect("it has a result");
                all.truthy.join(outcomes.truthy);
                all.falsy.join(outcomes.falsy);
                self.known = Knowledge::default();
            }
            Kind::Loop(repeated) => self.repeat(statement, repeated)?,
            Kind::Labelled(label, body) => {
                let after = self.inside(*label, None, body)?;
                self.known.join(after);
            }
            Kind::Apart { body, outputs } => self.block_keeping(body, outputs)?,
            Kind::Break(label) => {
                let known = std::mem::take(&mut self.known);
                self.target(*label)?.after.join(known);
            }
            Kind::Continue(label) => {
                let repeated = self.target(*label)?.repeated.ok_or("a block is continued")?;
                self.check_invariants(repeated)?;
                self.known = Knowledge::default();
            }
            Kind::Return(value) => {
                require(
                    value.as_ref().map(|it| it.repr) == self.function.result,
                    "a result has another form",
                )?;
                self.known = Knowledge::default();
            }
            Kind::Unreachable => self.known = Knowledge::default(),
        }
        Ok(())
    }

    fn operand(&self, operand: &Operand) -> Verdict {
        if let Some(id) = operand.variable() {
            require(self.stages[id.0] == Stage::InScope, "a variable is used where it is not defined")?;
            let is_shown =
                self.function[id].ty.is_inside(&operand.claim) || self.has_shown(id, &operand.claim);
            require(is_shown, "nothing before an operand shows its claim")?;
        }
        let (held, taken) = (self.function.repr_of(operand.source), operand.repr);
        let converts = held == taken
            || held.is_word() && taken.is_word() && (held == Repr::Value || taken == Repr::Value)
            || (held, taken) == (Repr::Number, Repr::Small)
            || taken == Repr::Bits
                && matches!(operand.source, Source::Constant(word) if i32::try_from(word).is_ok());
        require(converts, "an operand is taken in a form that its source does not convert to")?;
        require(
            taken.holds(&operand.claim, self.surroundings.classes),
            "an operand's form cannot hold its claim",
        )
    }

    /// Whether the variable is known to hold only values of `claim`. An object from another site passes if its class
    /// is that of a claimed site, since both are stored in the same way.
    fn has_shown(&self, id: VariableId, claim: &Type) -> bool {
        let known = self.known.type_of(id, self.function);
        let class = |site| self.surroundings.classes.of_site(site);
        let is_claimed =
            |site| claim.objects.contains(site) || claim.objects.iter().any(|it| class(it) == class(site));
        known.objects.iter().all(is_claimed) && known.without_objects().is_inside(claim)
    }

    fn check_stored(&self, value: &Operand, variable: VariableId) -> Verdict {
        let variables = &self.function.variables;
        require(value.repr == variables[variable.0].repr, "a value has another form than its variable")?;
        let is_inside =
            !self.known.is_reached() || value.claim.without_objects().is_inside(&variables[variable.0].ty);
        require(is_inside, "a value is outside its variable's type")
    }

    fn branches(
        &mut self,
        result: Option<VariableId>,
        test: &Operand,
        then: &'game [Statement],
        otherwise: &'game [Statement],
    ) -> Verdict {
        require(test.repr == Repr::Boolean, "a test is no boolean")?;
        let ByTruth { truthy, falsy } = self.outcomes(test);
        self.yields.push((result, ByTruth::default()));
        let mut after = Knowledge::default();
        for (known, arm) in [(truthy, then), (falsy, otherwise)] {
            self.known = known;
            self.block(arm)?;
            after.join(std::mem::take(&mut self.known));
        }
        let (_, yielded) = self.yields.pop().expect("it was pushed above");
        self.conditions.clear();
        self.known = after;
        if let Some(result) = result {
            require(!self.known.is_reached(), "an arm ends without a yield")?;
            self.define(result)?;
            self.known.join(yielded.truthy.clone());
            self.known.join(yielded.falsy.clone());
            self.conditions.insert(result, yielded);
        }
        Ok(())
    }

    fn repeat(&mut self, statement: &'game Statement, repeated: &'game Loop) -> Verdict {
        self.check_invariants(repeated)?;
        self.conditions.clear();
        self.known.forget_resized(&Writes::of(&repeated.body, self.surroundings));
        for variable in changing_variables(&repeated.body) {
            self.known.forget_variable(variable);
        }
        for (variable, ty) in &repeated.invariants {
            self.known.assign(*variable, ty.clone());
        }
        let (outer, mut at_head) = (self.scope.len(), self.known.clone());
        statement.defined().iter().try_for_each(|&index| self.define(index))?;
        let wanted = match &repeated.head {
            Head::List { item, .. } => self.function[*item].repr,
            _ => Repr::Number,
        };
        require(statement.operands().iter().all(|it| it.repr == wanted), "a loop's head has the wrong form")?;
        if let Head::Count { index, from, to, is_unrolled } = &repeated.head {
            require(!is_unrolled || from.claim.is_single() && to.claim.is_single(), "a count is not fixed")?;
            let counter = self.function.operand(*index);
            let counts = counter.claim.meet(&Interval::new(from.claim.numbers.low, f64::INFINITY).into());
            let ByTruth { truthy: (inside, limit), falsy: (_, last_limit) } =
                ordering(&counts, Comparison::Less, &to.claim);
            self.known.narrow(&counter, &inside, self.function);
            self.known.narrow(to, &limit, self.function);
            self.known.learn_below(&counter, to);
            if repeated.invariants.iter().any(|(variable, _)| variable == index) {
                at_head.narrow(to, &last_limit, self.function);
            }
        }
        let after = self.inside(repeated.label, Some(repeated), &repeated.body)?;
        self.check_invariants(repeated)?;
        self.known = after;
        if !matches!(repeated.head, Head::Forever) {
            self.known.join(at_head);
        }
        self.leave_scope(outer, &[]);
        Ok(())
    }

    /// Checks a block that jumps can leave, and gives what is known where they do.
    fn inside(
        &mut self,
        label: Label,
        repeated: Option<&'game Loop>,
        body: &'game [Statement],
    ) -> Result<Knowledge, String> {
        self.targets.push(Target { label, repeated, after: Knowledge::default() });
        self.yields.push((None, ByTruth::default()));
        self.block(body)?;
        self.yields.pop();
        self.conditions.clear();
        Ok(self.targets.pop().expect("it was pushed above").after)
    }

    fn target(&mut self, label: Label) -> Result<&mut Target<'game>, String> {
        self.targets.iter_mut().rfind(|target| target.label == label).ok_or("a jump has no target".into())
    }

    fn check_invariants(&self, repeated: &Loop) -> Verdict {
        let hold = repeated.invariants.iter().all(|(variable, ty)| self.has_shown(*variable, ty));
        require(hold, "a loop's invariant does not hold")
    }
}
