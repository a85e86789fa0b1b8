//! The language's operations on values, with every check.
//!
//! Each comes in a general form, which the transpiler's evaluator uses too, and in quicker forms for operands
//! of which the compiler knows more. The heap is always the last argument, so that calls can nest.

pub(crate) mod arithmetic;
mod array_methods;
pub(crate) mod bitwise;
pub(crate) mod builtins;
pub(crate) mod comparison;
mod convert;
pub(crate) mod operator;
pub(crate) mod property;
