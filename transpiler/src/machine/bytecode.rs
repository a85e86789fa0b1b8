//! The instructions that the machine runs.
//!
//! An operand is always a register. The first registers hold the constants, so `x + 1` is a single instruction.
//! A game has no recursion, so each function has fixed registers, which lie above those of all that it calls.

use std::ops::Range;

use crate::api::{ApiProperty, Builtin, Method};
use crate::ir::{Bitwise, Comparison, GlobalId, Line, Literal, TestCall};
use crate::source::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Register(pub u32);

/// The index of an instruction.
pub(crate) type Address = u32;

/// An index into [`Code::lists`], where a count is followed by that many registers.
#[derive(Debug, Clone, Copy)]
pub(crate) struct List(pub(super) u32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The code asks its caller for each global, and reports each unit of the budget that it spends.
    TopLevel,
    /// The globals are constants, and the machine keeps the budget.
    Match,
}

#[derive(Debug, Default)]
pub(crate) struct Code {
    pub(super) instructions: Vec<Instruction>,
    pub(super) lists: Vec<Register>,
    /// What the first registers hold.
    pub(super) constants: Vec<Constant>,
    /// How many registers there are in all.
    pub(super) registers: u32,
    /// Each function's first address and name, in ascending order. This field and the next two serve only to explain
    /// errors.
    pub names: Vec<(Address, String)>,
    pub variables: Vec<Variable>,
    /// The operands that the source spells out, each with the address of its instruction.
    pub operands: Vec<(Address, Span, Register)>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Constant {
    Literal(Literal),
    Global(GlobalId),
}

/// A parameter or a declared variable.
#[derive(Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub register: Register,
    /// The instructions at which it is in scope and has its value.
    pub scope: Range<Address>,
}

/// A function, or one declarator of the top level.
#[derive(Debug, Clone)]
pub(crate) struct Routine {
    pub(super) start: Address,
    /// The routine's registers, which begin with its parameters.
    pub(super) registers: Range<u32>,
    pub(super) parameters: usize,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Instruction {
    pub op: Op,
    pub line: Line,
    /// What is spent of the budget before it runs.
    pub cost: u32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Binary {
    pub to: Register,
    pub left: Register,
    pub right: Register,
}

/// An operation that fails writes no register, so its operands can still be shown.
#[derive(Debug, Clone, Copy)]
pub(super) enum Op {
    /// Only carries a cost.
    Pass,
    Move {
        to: Register,
        from: Register,
    },
    Jump {
        address: Address,
    },
    /// Each of these three jumps if its test gives `when`.
    JumpIfTruthy {
        value: Register,
        when: bool,
        address: Address,
    },
    JumpIfEqual {
        left: Register,
        right: Register,
        when: bool,
        address: Address,
    },
    /// Bits 0, 1 and 2 of `orders` say whether to jump if the left number is less, equal or greater.
    JumpIfOrdered {
        comparison: Comparison,
        when: bool,
        orders: u8,
        left: Register,
        right: Register,
        address: Address,
    },
    /// `state` and the two registers after it hold the next number, the end and the step.
    StartRange {
        state: Register,
        arguments: List,
    },
    /// Jumps if there is another number.
    NextNumber {
        state: Register,
        item: Register,
        address: Address,
    },
    /// `state` and the register after it hold the array and the next index.
    StartArray {
        state: Register,
        array: Register,
    },
    /// Jumps if there is another item.
    NextItem {
        state: Register,
        item: Register,
        address: Address,
    },
    /// The list has the callee's first register, and then an argument for each parameter.
    Call {
        to: Register,
        address: Address,
        arguments: List,
    },
    Return {
        value: Register,
    },

    Plus(Binary),
    Add(Binary),
    Subtract(Binary),
    Multiply(Binary),
    Remainder(Binary),
    Div(Binary),
    Bitwise(Bitwise, Binary),
    Compare(Comparison, Binary),
    Equal(bool, Binary),
    Not {
        to: Register,
        value: Register,
    },
    ToNumber {
        to: Register,
        value: Register,
    },

    /// These four all read any key of any value. They differ in which case they try first.
    GetItem(Binary),
    GetField(Binary),
    GetLength(Binary),
    GetMember(ApiProperty, Binary),
    Set {
        target: Register,
        key: Register,
        value: Register,
    },

    Array {
        to: Register,
        items: List,
    },
    /// The list has keys and values in turn.
    Object {
        to: Register,
        entries: List,
    },
    Builtin {
        to: Register,
        builtin: Builtin,
        arguments: List,
    },
    /// Fails if the value is `null` or missing, before the method's arguments run.
    Receiver {
        method: Method,
        value: Register,
    },
    /// The list starts with the receiver.
    Method {
        to: Register,
        method: Method,
        operands: List,
    },
    Ask(Request),
}

/// What the machine cannot do itself. It pauses, and its caller does it.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Request {
    /// The top level spends `cost`, and has evaluated `steps` expressions since it last said so.
    Spend {
        cost: u32,
        steps: u32,
    },
    /// The top level begins a call of one of the game's functions.
    BeginCall,
    /// The top level has reached a function that has a fault.
    Refused,
    ReadGlobal {
        to: Register,
        global: u32,
    },
    DefineGlobal {
        global: u32,
        value: Register,
    },
    Test {
        to: Register,
        call: TestCall,
        arguments: List,
    },
}

impl Code {
    #[inline(always)]
    pub(super) fn list(&self, List(at): List) -> &[Register] {
        &self.lists[at as usize + 1..][..self.lists[at as usize].0 as usize]
    }

    pub fn line_at(&self, address: Address) -> Line {
        self.instructions[address as usize].line
    }

    /// The strings among the constants.
    pub fn strings(&self) -> impl Iterator<Item = &str> {
        self.constants.iter().filter_map(|constant| match constant {
            Constant::Literal(Literal::String(text)) => Some(text.as_str()),
            _ => None,
        })
    }
}

impl Op {
    pub fn jump_address(&mut self) -> Option<&mut Address> {
        match self {
            Op::Jump { address }
            | Op::JumpIfTruthy { address, .. }
            | Op::JumpIfEqual { address, .. }
            | Op::JumpIfOrdered { address, .. }
            | Op::NextNumber { address, .. }
            | Op::NextItem { address, .. } => Some(address),
            _ => None,
        }
    }
}
