//! The language's binary operators, by family.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Remainder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bitwise {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Arithmetic {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Arithmetic::Add => "+",
            Arithmetic::Subtract => "-",
            Arithmetic::Multiply => "*",
            Arithmetic::Remainder => "%",
        }
    }
}

impl Bitwise {
    #[inline(always)]
    pub fn apply(self, a: i32, b: i32) -> i64 {
        match self {
            Bitwise::And => (a & b).into(),
            Bitwise::Or => (a | b).into(),
            Bitwise::Xor => (a ^ b).into(),
            Bitwise::ShiftLeft => a.wrapping_shl(b as u32).into(),
            Bitwise::ShiftRight => a.wrapping_shr(b as u32).into(),
            Bitwise::ShiftRightUnsigned => (a as u32).wrapping_shr(b as u32).into(),
        }
    }
}

impl Comparison {
    #[inline(always)]
    pub fn apply<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Comparison::Less => a < b,
            Comparison::LessOrEqual => a <= b,
            Comparison::Greater => a > b,
            Comparison::GreaterOrEqual => a >= b,
        }
    }
}
