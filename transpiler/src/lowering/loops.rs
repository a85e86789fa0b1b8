//! Lowers loops. A loop over a `range` or over a short array literal gets a head that supplies its items. Any other
//! becomes a `Head::Forever` loop that tests its condition and leaves with a `Break`.

use super::{Diverges, Lowered, Lowerer};
use crate::ir::{Arithmetic, Comparison, Line, LocalId};
use crate::lowered::{
    ArithmeticCheck, Compared, Expected, Head, Instruction, ItemCheck, Kind, Label, Loop, Op, Operand, Repr,
    Role, VariableId, any_statement, can_end,
};
use crate::typed::{self, Expression, Operation};
use crate::types::{Interval, Strings, Type};

/// What `break` and `continue` become.
pub(super) struct Exits {
    pub leave: Kind,
    pub next: Kind,
}

impl<'game> Lowerer<'game> {
    pub(super) fn exits(&self) -> &Exits {
        self.loops.last().expect("the front end accepts these only inside a loop")
    }

    pub(super) fn repeat(&mut self, typed: &'game typed::Loop) -> Lowered<()> {
        match &typed.head {
            typed::Head::Items { item, array } => self.items(typed, *item, array),
            typed::Head::Range { item, arguments, line } => self.range(typed, *item, arguments, *line),
            typed::Head::While { test: Some(test), .. } if test.ty.truthy().is_never() => self.discard(test),
            typed::Head::While { test, update } => {
                self.add_loop(typed, Head::Forever, None, |lowerer, label| {
                    if let Some(test) = test {
                        let test = lowerer.test(test)?;
                        lowerer.leave_unless(test, label)?;
                    }
                    lowerer.iteration(typed, label, update.is_some())?;
                    update.iter().try_for_each(|update| lowerer.discard(update))
                })
            }
        }
    }

    /// Adds a loop whose body `body` lowers. `index` is the counter that lowering has added for a loop over an array,
    /// if any. Its type joins the loop's invariants.
    fn add_loop(
        &mut self,
        typed: &'game typed::Loop,
        head: Head,
        index: Option<VariableId>,
        body: impl FnOnce(&mut Self, Label) -> Lowered<()>,
    ) -> Lowered<()> {
        let label = self.function.add_label();
        let carried = typed.carried.iter().map(|(local, ty)| (self.locals[local], ty.clone()));
        let invariants = carried.chain(index.map(|it| (it, self.function[it].ty.clone()))).collect();
        let body = self.nested(|lowerer| body(lowerer, label));
        self.push(Kind::Loop(Box::new(Loop { label, head, body, trips: typed.trips, invariants })));
        if can_end(&self.block) { Ok(()) } else { Err(Diverges) }
    }

    fn leave_unless(&mut self, test: Operand, label: Label) -> Lowered<()> {
        if test.claim.falsy().is_never() {
            return Ok(());
        }
        self.branch(test, |_| Ok(()), |lowerer| lowerer.jump(Kind::Break(label)))
    }

    /// Lowers the loop's body. `has_more` says that an update such as `i++` follows the body. A `continue` must not
    /// skip that, so it becomes a `Break` out of a labelled block around the body.
    fn iteration(&mut self, typed: &'game typed::Loop, label: Label, has_more: bool) -> Lowered<()> {
        self.run(Op::CheckBudget, Vec::new(), typed.line);
        let inner = self.function.add_label();
        let next = if has_more { Kind::Break(inner) } else { Kind::Continue(label) };
        self.loops.push(Exits { leave: Kind::Break(label), next });
        let body = self.nested(|lowerer| lowerer.statements(&typed.body));
        self.loops.pop();
        if has_more && any_statement(&body, &|it| matches!(it.kind, Kind::Break(target) if target == inner)) {
            self.push(Kind::Labelled(inner, body));
        } else {
            self.block.extend(body);
        }
        if can_end(&self.block) { Ok(()) } else { Err(Diverges) }
    }

    /// Adds a loop whose head supplies items of type `ty`. `head` makes that head from the variable that receives
    /// them.
    fn each(
        &mut self,
        typed: &'game typed::Loop,
        item: LocalId,
        ty: Type,
        head: impl FnOnce(VariableId) -> Head,
    ) -> Lowered<()> {
        let repr = if ty.is_never() { Repr::Number } else { self.repr(&ty) };
        let given = self.function.add_variable(&self.origin.locals[item.0], repr, ty.clone(), Role::Fixed);
        self.add_loop(typed, head(given), None, |lowerer, label| {
            lowerer.unless_never((), &ty)?;
            lowerer.receive(item, given);
            lowerer.iteration(typed, label, false)
        })
    }

    fn range(
        &mut self,
        typed: &'game typed::Loop,
        item: LocalId,
        arguments: &'game [Expression],
        line: Line,
    ) -> Lowered<()> {
        let bounds = self.range_bounds(arguments, line)?;
        let is_plain =
            arguments.len() < 3 && bounds.iter().all(|it| it.claim.numbers.is_inside(Interval::EXACT));
        self.each(typed, item, typed.items.clone(), |index| match bounds {
            [from, to, _] if is_plain => Head::Count { index, from, to, is_unrolled: false },
            _ => Head::Steps { index, bounds, line },
        })
    }

    fn items(&mut self, typed: &'game typed::Loop, item: LocalId, array: &'game Expression) -> Lowered<()> {
        // In `for (const d of [-1, 1])` no other code can reach the array, so it need not be allocated. It is needed
        // only if its items are containers or strings made at run time, which the collector must be able to find.
        let holds_nothing = |ty: &Type| !ty.has_references() && !matches!(ty.strings, Strings::Any(_));
        let is_self_contained = match self.repr(&typed.items) {
            Repr::Struct(class) => {
                self.surroundings.classes[class].by_value.iter().flatten().all(holds_nothing)
            }
            _ => holds_nothing(&typed.items),
        };
        if is_self_contained
            && matches!(array.operation, Operation::Array(_))
            && (1..=MAX_LISTED).contains(&array.operands.len())
        {
            let (operands, repr) = (self.expressions(&array.operands)?, self.repr(&typed.items));
            let items = operands.into_iter().map(|operand| self.convert(operand, repr)).collect();
            return self.each(typed, item, typed.items.clone(), |item| Head::List { item, items });
        }
        let subject = match self.expression(array)? {
            subject if subject.repr == Repr::Array => subject,
            subject => self.expect(Expected::Iterable, Repr::Array, vec![subject], array.line),
        };
        let subject = self.fixed(subject);
        self.unless_never((), &subject.claim)?;
        if let Some(list) = subject.variable().filter(|&it| self.function[it].role == Role::Temporary) {
            self.function[list].name = format!("{}_list", self.origin.locals[item.0]);
        }
        let lengths = self.lengths_of(&subject.claim);
        if typed.items.is_never() || lengths.high < 1.0 {
            return Ok(());
        }
        let counts = Interval::new(0.0, lengths.high);
        let index = self.function.add_variable("index", Repr::Number, counts.into(), Role::Assigned);
        self.push(Kind::Run(Instruction::new([index], Op::Copy, vec![Operand::constant(0)], self.line)));
        self.add_loop(typed, Head::Forever, Some(index), |lowerer, label| {
            let (length, place) = (lowerer.array_length(subject.clone()), lowerer.function.operand(index));
            let test = lowerer
                .boolean(Op::Compare(Comparison::Less, Compared::Numbers), vec![place.clone(), length]);
            lowerer.leave_unless(test, label)?;
            let place = place.claiming(counts.without(counts.high).into());
            let value = lowerer.item(ItemCheck::None, subject, place.clone(), &typed.items, typed.line);
            lowerer.bind_operand(item, value);
            lowerer.iteration(typed, label, true)?;
            let step = Op::Arithmetic(Arithmetic::Add, ArithmeticCheck::None);
            let next = lowerer.compute(
                step,
                vec![place, Operand::constant(1)],
                &counts.without(0.0).into(),
                typed.line,
            );
            lowerer.push(Kind::Assign(index, next));
            Ok(())
        })
    }
}

/// The most items of an array literal that a loop goes through without making the array.
const MAX_LISTED: usize = 64;
