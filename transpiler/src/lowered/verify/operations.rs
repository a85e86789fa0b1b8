//! What each operation needs of its operands: their representations, and claims that justify the tests it leaves out.

use rulec_runtime::private::Layout;

use super::knowledge::Fact;
use super::{Verdict, Verifier, require};
use crate::api::{Builtin, Gives, Uses};
use crate::ir::Arithmetic;
use crate::layout::ClassId;
use crate::lowered::{
    ArithmeticCheck, BitwiseForm, Bulk, Compared, Expected, Instruction, ItemCheck, Memory, Op, Operand,
    Repr, proofs,
};
use crate::types::{Interval, Kinds, Type};

impl Verifier<'_> {
    pub(super) fn check_operation(&self, instruction: &Instruction) -> Verdict {
        let operands =
            &instruction.operands[..instruction.operands.len() - usize::from(instruction.view().is_some())];
        let (wanted, rest) = self.wanted_forms(instruction);
        require(
            operands.len() == wanted.len() || rest.is_some() && operands.len() > wanted.len(),
            "wrong operand count",
        )?;
        for (index, operand) in operands.iter().enumerate() {
            let agrees = match wanted.get(index).or(rest.as_ref()) {
                _ if index == 0 && instruction.view().is_some() => true,
                Some(Some(repr)) => operand.repr == *repr,
                _ => operand.repr.is_word(),
            };
            require(agrees, "an operand has another form than its operation takes")?;
        }
        if let (Op::Copy, Some(result)) = (&instruction.op, instruction.result()) {
            self.check_stored(&operands[0], result)?;
        }
        if !self.known.is_reached() {
            return Ok(());
        }
        require(self.is_justified(instruction), "nothing justifies an unchecked operation")?;
        require(
            self.has_current_views(instruction),
            "an array may have been resized since its items were found",
        )?;
        require(
            self.gives_what_the_table_says(instruction),
            "a result is outside the type in the API's table",
        )
    }

    /// Gives the representation that each fixed operand must have, and that of any further operands if the operation
    /// takes more. An inner `None` allows any representation that fits one word.
    fn wanted_forms(&self, instruction: &Instruction) -> (Vec<Option<Repr>>, Option<Option<Repr>>) {
        let [number, value, array, object] = [Repr::Number, Repr::Value, Repr::Array, Repr::Object].map(Some);
        let own = |index: usize| instruction.operands.get(index).map(|operand| operand.repr);
        let classes = self.surroundings.classes;
        let fixed = match &instruction.op {
            Op::Join { .. } | Op::Keep | Op::Fit { .. } | Op::NewArray { .. } => {
                return (vec![], Some(value));
            }
            Op::Builtin(Builtin::Log) => return (vec![], Some(value)),
            Op::Builtin(_) => return (vec![], Some(None)),
            Op::ArrayMethod(_) => return (vec![array], Some(None)),
            Op::Spend(_) | Op::CheckBudget | Op::Count(_) | Op::NumberArray(_) => vec![],
            Op::ApiProperty(_) | Op::StartUpValue { .. } => vec![],
            Op::NewIndexed(_) | Op::IsCollectionDue | Op::Collect => vec![],
            Op::Copy | Op::Reload => vec![own(0)],
            Op::Refresh => vec![Some(Repr::Items), None],
            Op::Indexed(..) => vec![object, None],
            Op::Negate => vec![number],
            Op::Arithmetic(_, ArithmeticCheck::None)
            | Op::SpendEach(_)
            | Op::UnsignedRemainder
            | Op::Quotient { .. }
            | Op::Bitwise(_, BitwiseForm::Words)
            | Op::Compare(_, Compared::Numbers) => vec![number, number],
            Op::Bitwise(_, BitwiseForm::Bits) => vec![Some(Repr::Bits); 2],
            Op::Arithmetic(..) | Op::Plus { .. } | Op::Bitwise(..) | Op::Compare(..) | Op::Get => {
                vec![None, None]
            }
            Op::InDoubles(_) => [0, 1].map(|index| own(index).filter(|&repr| repr == Repr::Double)).into(),
            Op::RemainderOfDouble => vec![Some(Repr::Double), number],
            Op::LowBitsOfDouble => vec![Some(Repr::Double)],
            Op::Equal | Op::NotEqual => vec![None, own(0)],
            Op::Not => vec![Some(Repr::Boolean)],
            Op::LowBits | Op::Truthy(_) | Op::Items => vec![None],
            Op::Expect(Expected::Holder(_)) | Op::Item { check: ItemCheck::Array, .. } => vec![value, None],
            Op::Expect(Expected::WritableArray) | Op::Length(_) => vec![array],
            Op::Expect(Expected::WritableKey(_))
            | Op::Unbox(_)
            | Op::Field(..)
            | Op::LoadPart(_)
            | Op::FindKey(_) => {
                vec![object]
            }
            Op::ToNumber
            | Op::LowBitsOrZero
            | Op::Expect(_)
            | Op::FieldOfAny(_)
            | Op::SetState
            | Op::Define(_) => {
                vec![value]
            }
            Op::TextLength => vec![Some(Repr::String)],
            Op::Item { check: ItemCheck::None, .. } => vec![array, number],
            Op::Item { check: ItemCheck::Index, .. } => vec![array, None],
            Op::PutItem | Op::SetItem => vec![array, None, None],
            Op::Bulk { bulk: Bulk::PushCopies | Bulk::Fill, .. } => vec![array, value, number, number],
            Op::Bulk { bulk: Bulk::PushItems | Bulk::CopyItems, .. } => vec![array, array, number, number],
            Op::NewRecord { class, .. } => vec![value; classes[*class].keys.len()],
            Op::NewTable(keys) => vec![value; keys.len()],
            Op::NewStruct(class) => {
                classes[*class].by_value.iter().flatten().map(|it| Some(Repr::stored(it))).collect()
            }
            Op::Box(class) => vec![Some(Repr::Struct(*class))],
            Op::StructField(field) => vec![Some(Repr::Struct(field.class))],
            Op::StorePart(field) => {
                vec![object, classes.part(field.class, field.key).map(|it| Repr::Struct(it.0))]
            }
            Op::SetField(_) | Op::LookUp { .. } | Op::HasName(_) | Op::Find => vec![object, None],
            Op::InsertKey(_) | Op::BecomeCopy => vec![object, value],
            Op::SetName(_) | Op::Insert => vec![object, None, None],
            Op::FindAt | Op::SetIndexed(_) => vec![object, number, None],
            Op::Set => vec![None; 3],
            Op::ApiMethod(method) => vec![value; method.facts().parameters.len()],
            Op::Call(callee) => {
                let callee = &self.surroundings.functions[callee.0];
                let views = callee.view_parameters.iter().map(|(view, _)| view);
                callee.parameters.iter().chain(views).map(|&parameter| Some(callee[parameter].repr)).collect()
            }
        };
        (fixed, None)
    }

    fn is_justified(&self, instruction: &Instruction) -> bool {
        let (game, classes) = (self.surroundings.game, self.surroundings.classes);
        let claim = |index: usize| &instruction.operands[index].claim;
        let all =
            |test: &dyn Fn(&Type) -> bool| instruction.operands.iter().all(|operand| test(&operand.claim));
        let is_unsigned = |ty: &Type| ty.numbers.is_inside(Interval::U32);
        let has_class = |class: ClassId| claim(0).objects.iter().all(|site| classes.of_site(site) == class);
        let is_table =
            || claim(0).objects.iter().all(|site| classes[classes.of_site(site)].layout == Layout::Table);
        let is_in = |memory: Memory, sites| memory == Memory::Heap || proofs::are_static(sites, game);
        match instruction.op {
            Op::Arithmetic(operator, ArithmeticCheck::None) => proofs::is_exact(operator, claim(0), claim(1)),
            Op::Arithmetic(operator, ArithmeticCheck::Kinds) => {
                proofs::is_exact(operator, claim(0), claim(1))
                    && all(&|ty| !ty.has(Kinds::BOOLEAN | Kinds::NULL))
            }
            Op::Arithmetic(_, ArithmeticCheck::Range | ArithmeticCheck::Slowly) => {
                all(&|ty| !ty.has_strings())
            }
            Op::Negate => claim(0).numbers.is_safe(),
            Op::UnsignedRemainder => {
                proofs::is_exact(Arithmetic::Remainder, claim(0), claim(1)) && all(&is_unsigned)
            }
            Op::Quotient { is_unsigned: true } => claim(1).is_plain_divisor() && all(&is_unsigned),
            Op::Quotient { is_unsigned: false } => claim(1).is_plain_divisor() && claim(0).numbers.is_safe(),
            Op::RemainderOfDouble => claim(1).is_plain_divisor(),
            Op::Join { .. } => all(&|ty| !ty.has_references()),
            Op::Bitwise(operator, BitwiseForm::Words) => proofs::works_on_words(operator, claim(0), claim(1)),
            Op::LowBits | Op::InDoubles(_) => all(&proofs::is_scalar),
            Op::LowBitsOrZero => {
                all(&|ty| proofs::is_scalar(ty) && ty.numbers.is_safe() && !ty.has(Kinds::TRUE))
            }
            Op::Compare(_, Compared::NumbersOrMissing) => all(&proofs::is_number_or_missing),
            Op::Truthy(truth) => proofs::tells_truth(truth, claim(0)),
            Op::Length(memory) => is_in(memory, &claim(0).arrays),
            Op::Item { check, memory, held } => {
                is_in(memory, &claim(0).arrays)
                    && proofs::is_scalar(claim(1))
                    && claim(0).arrays.iter().all(|site| held.holds(&game.site(site).numbered.ty, classes))
                    && (check != ItemCheck::None
                        || self.is_inside(&instruction.operands[0], &instruction.operands[1]))
            }
            Op::PutItem => self.is_inside(&instruction.operands[0], &instruction.operands[1]),
            Op::SetItem => proofs::is_scalar(claim(1)),
            Op::Field(field, memory) => has_class(field.class) && is_in(memory, &claim(0).objects),
            Op::FieldOfAny(field) | Op::SetField(field) | Op::LoadPart(field) | Op::StorePart(field) => {
                has_class(field.class)
            }
            Op::Unbox(class) | Op::LookUp { class, is_name: false } => has_class(class),
            Op::LookUp { class, is_name: true } | Op::HasName(class) | Op::SetName(class) => {
                has_class(class) && proofs::is_plain_name(claim(1))
            }
            Op::Indexed(class, memory) => {
                has_class(class) && is_in(memory, &claim(0).objects) && proofs::is_scalar(claim(1))
            }
            Op::SetIndexed(class) => has_class(class) && proofs::has_slots_for(&classes[class], claim(1)),
            Op::Find | Op::FindAt | Op::FindKey(_) | Op::Insert | Op::InsertKey(_) => is_table(),
            Op::Builtin(_) => {
                instruction.uses().all(|(it, uses)| !uses.contains(Uses::INTEGER) || it.claim.is_number())
            }
            Op::Call(callee) => {
                let callee = &self.surroundings.functions[callee.0];
                let mut pairs = instruction.operands.iter().zip(&callee.parameters);
                pairs.all(|(argument, &parameter)| {
                    argument.claim.without_objects().is_inside(&callee[parameter].ty)
                })
            }
            _ => true,
        }
    }

    /// Whether the index is known to be below the array's length, and not negative.
    fn is_inside(&self, array: &Operand, index: &Operand) -> bool {
        let (numbers, known) = (index.claim.numbers, |id| self.known.type_of(id, self.function));
        proofs::covers(&array.claim, &index.claim, self.surroundings.game)
            || self.known.facts_of(array).any(|fact| match fact {
                Fact::Below(other) => other == index.source && numbers.low >= 0.0,
                Fact::Length(length) => numbers.low >= 0.0 && numbers.high < known(length).numbers.low,
                Fact::Read(item, other) => other == index.source && !known(item).has(Kinds::MISSING),
                Fact::View(_) | Fact::Truthy => false,
            })
    }

    fn has_current_views(&self, instruction: &Instruction) -> bool {
        let is_current = |view: &Operand, array: &Operand| {
            view.variable()
                .is_some_and(|view| self.known.facts_of(array).any(|fact| fact == Fact::View(view)))
        };
        let operands = &instruction.operands;
        let Op::Call(callee) = instruction.op else {
            return instruction.view().is_none_or(|view| is_current(view, &operands[0]));
        };
        let callee = &self.surroundings.functions[callee.0];
        let mut views = operands[callee.parameters.len()..].iter().zip(&callee.view_parameters);
        views.all(|(view, &(_, index))| is_current(view, &operands[index]))
    }

    fn gives_what_the_table_says(&self, instruction: &Instruction) -> bool {
        let Some((facts, _)) = instruction.op.facts() else { return true };
        let reprs: Vec<_> = instruction.results.iter().map(|&result| self.function[result].repr).collect();
        match facts.gives {
            Gives::Nothing => reprs.is_empty(),
            Gives::Vector => reprs.is_empty() || reprs == [Repr::Number; 2],
            Gives::Any => reprs.iter().all(|repr| repr.is_word()),
            gives @ (Gives::Boolean
            | Gives::Number(..)
            | Gives::String
            | Gives::Array
            | Gives::Object
            | Gives::Entity { .. }) => reprs.iter().all(|&repr| Some(repr) == Repr::given(gives)),
        }
    }
}
