//! What running an instruction does, and which reads it can disturb.

use std::collections::BTreeSet;

use rulec_runtime::private::Str;

use super::{
    ArithmeticCheck, BitwiseForm, Compared, Instruction, ItemCheck, Op, Operand, Statement, Surroundings,
    walk_instructions,
};
use crate::api::{ApiProperty, Conduct, Uses};
use crate::types::{Kinds, SiteId};

/// What an instruction may do besides giving its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Effect {
    /// It computes from its operands, and perhaps from the heap.
    None,
    /// It allocates a container or a string. That can run out of memory, but the exact point at which a match does so
    /// is not promised, so this does not count as failing.
    Allocates,
    /// It may fail, and changes nothing.
    Fails,
    /// It may change the heap, the budget or the rest of the match, and may fail.
    Changes,
}

impl Instruction {
    fn effect(&self) -> Effect {
        match &self.op {
            Op::Copy
            | Op::Arithmetic(_, ArithmeticCheck::None)
            | Op::Negate
            | Op::UnsignedRemainder
            | Op::Quotient { .. }
            | Op::ToNumber
            | Op::Bitwise(_, BitwiseForm::Words | BitwiseForm::Bits)
            | Op::LowBits
            | Op::LowBitsOrZero
            | Op::RemainderOfDouble
            | Op::LowBitsOfDouble
            | Op::Compare(_, Compared::Numbers | Compared::NumbersOrMissing)
            | Op::Equal
            | Op::NotEqual
            | Op::Not
            | Op::Truthy(_)
            | Op::Fit { .. }
            | Op::Items
            | Op::Length(_)
            | Op::TextLength
            | Op::Item { check: ItemCheck::None | ItemCheck::Index, .. }
            | Op::NewStruct(_)
            | Op::Unbox(_)
            | Op::StructField(_)
            | Op::Field(..)
            | Op::LoadPart(_)
            | Op::LookUp { is_name: true, .. }
            | Op::HasName(_)
            | Op::FindKey(_)
            | Op::Indexed(..)
            | Op::StartUpValue { is_early: false, .. } => Effect::None,
            Op::NewArray { .. }
            | Op::NumberArray(_)
            | Op::NewRecord { .. }
            | Op::NewTable(_)
            | Op::NewIndexed(_)
            | Op::Box(_) => Effect::Allocates,
            Op::Arithmetic(..)
            | Op::Plus { .. }
            | Op::Join { .. }
            | Op::Bitwise(_, BitwiseForm::Checked)
            | Op::InDoubles(_)
            | Op::Compare(_, Compared::Anything)
            | Op::Expect(_)
            | Op::Item { check: ItemCheck::Array, .. }
            | Op::FieldOfAny(_)
            | Op::LookUp { is_name: false, .. }
            | Op::Find
            | Op::FindAt
            | Op::Get
            | Op::StartUpValue { is_early: true, .. } => Effect::Fails,
            Op::Builtin(builtin) if builtin.facts().conduct == Conduct::Total => Effect::None,
            Op::ApiProperty(property) if property.conduct() == Conduct::Total => Effect::None,
            Op::Spend(_)
            | Op::SpendEach(_)
            | Op::CheckBudget
            | Op::Count(_)
            | Op::PutItem
            | Op::SetItem
            | Op::Bulk { .. }
            | Op::SetField(_)
            | Op::StorePart(_)
            | Op::SetName(_)
            | Op::Insert
            | Op::InsertKey(_)
            | Op::BecomeCopy
            | Op::Set
            | Op::Call(_)
            | Op::Builtin(_)
            | Op::ArrayMethod(_)
            | Op::ApiMethod(_)
            | Op::ApiProperty(_)
            | Op::SetIndexed(_)
            | Op::IsCollectionDue
            | Op::Collect
            | Op::Keep
            | Op::Reload
            | Op::Refresh
            | Op::SetState
            | Op::Define(_) => Effect::Changes,
        }
    }

    /// Whether it cannot fail, changes nothing and allocates nothing. It may still rely on its operands' claims, so
    /// it cannot be moved to a place where they do not hold.
    pub fn is_total(&self) -> bool {
        self.effect() == Effect::None
    }

    /// Whether it can be left out if its result is not used.
    pub fn is_removable(&self) -> bool {
        matches!(self.effect(), Effect::None | Effect::Allocates)
    }

    /// Whether running it again on the same operands and the same heap gives the same result, and does nothing else.
    pub fn is_repeatable(&self) -> bool {
        matches!(self.effect(), Effect::None | Effect::Fails)
    }

    pub fn may_collect(&self, surroundings: Surroundings<'_>) -> bool {
        matches!(self.op, Op::Call(callee) if surroundings.functions[callee.0].summary.may_collect)
            || self.op == Op::Collect
    }

    /// Each operand of a built-in or a method, with what the call does with it.
    pub fn uses(&self) -> impl Iterator<Item = (&Operand, Uses)> {
        let facts = self.op.facts();
        (self.operands.iter().enumerate()).filter_map(move |(index, operand)| {
            facts.map(|(it, first)| (operand, it.operand(index + 1 - first)))
        })
    }
}

/// What some code may write.
#[derive(Default, Clone)]
pub(crate) struct Writes {
    /// The site and the key of each write to an object. A key of `None` stands for any key.
    fields: BTreeSet<(SiteId, Option<Str>)>,
    items: BTreeSet<SiteId>,
    lengths: BTreeSet<SiteId>,
    state: bool,
}

impl Writes {
    pub fn of(block: &[Statement], surroundings: Surroundings<'_>) -> Writes {
        let mut writes = Writes::default();
        walk_instructions(block, &mut |instruction| writes.add(instruction, surroundings));
        writes
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.items.is_empty() && !self.state
    }

    fn add(&mut self, instruction: &Instruction, surroundings: Surroundings<'_>) {
        let target = || &instruction.operands[0];
        match instruction.op {
            Op::Call(callee) => {
                let theirs = &surroundings.functions[callee.0].summary.writes;
                self.fields.extend(&theirs.fields);
                self.items.extend(&theirs.items);
                self.lengths.extend(&theirs.lengths);
                self.state |= theirs.state;
            }
            Op::SetField(field) | Op::StorePart(field) => self.write(target(), Some(field.key), false),
            Op::PutItem => self.write(target(), None, false),
            Op::SetIndexed(_) => self.write(target(), None, false),
            Op::Bulk { resizes, .. } => self.write(target(), None, resizes),
            Op::SetItem | Op::SetName(_) | Op::Insert | Op::InsertKey(_) | Op::BecomeCopy | Op::Set => {
                self.write(target(), None, true)
            }
            Op::SetState | Op::Define(_) => self.state = true,
            _ => {
                for (operand, uses) in instruction.uses().filter(|(_, uses)| uses.contains(Uses::WRITES)) {
                    self.write(operand, None, uses.contains(Uses::RESIZES));
                }
            }
        }
    }

    fn write(&mut self, target: &Operand, key: Option<Str>, resizes: bool) {
        self.fields.extend(target.claim.objects.iter().map(|site| (site, key)));
        self.items.extend(target.claim.arrays.iter());
        self.lengths.extend(target.claim.arrays.iter().filter(|_| resizes));
    }

    /// Whether the array's length may change, or the place of its items.
    pub fn resizes(&self, array: &Operand) -> bool {
        array.claim.arrays.iter().any(|site| self.lengths.contains(&site))
    }

    /// Whether what the container holds may change: under this key, or with `None`, under any.
    fn changes(&self, container: &Operand, key: Option<Str>) -> bool {
        let has_field = |site| match key {
            Some(_) => self.fields.contains(&(site, key)) || self.fields.contains(&(site, None)),
            None => self.fields.range((site, None)..).next().is_some_and(|&(first, _)| first == site),
        };
        container.claim.objects.iter().any(has_field)
            || container.claim.arrays.iter().any(|site| self.items.contains(&site))
    }

    /// Whether these writes can change the result of a repeatable instruction.
    pub fn disturbs(&self, read: &Instruction) -> bool {
        let target = || &read.operands[0];
        match read.op {
            Op::Items | Op::Length(_) => self.resizes(target()),
            Op::Field(field, _) | Op::FieldOfAny(field) | Op::LoadPart(field) => {
                self.changes(target(), Some(field.key))
            }
            Op::Item { .. }
            | Op::Unbox(_)
            | Op::Indexed(..)
            | Op::LookUp { .. }
            | Op::HasName(_)
            | Op::Find
            | Op::FindAt
            | Op::FindKey(_) => self.changes(target(), None),
            Op::Get => self.changes(target(), None) || target().claim.has(Kinds::API),
            Op::ApiProperty(ApiProperty::State) | Op::StartUpValue { .. } => self.state,
            _ => false,
        }
    }
}
