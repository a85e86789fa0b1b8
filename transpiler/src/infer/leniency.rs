//! The extra data of an inference for warnings, which `lenient.rs` describes.

use std::collections::{HashMap, HashSet};

use rulec_runtime::private::Str;

use crate::ir::FunctionId;
use crate::source::Span;
use crate::typed::InstanceId;
use crate::types::{SiteId, Type};

/// What an inference for warnings keeps besides the ordinary data.
pub(super) struct Leniency<'game> {
    pub steps_left: usize,
    /// The reads that are known to be mistakes.
    pub wrong_reads: &'game HashSet<Span>,
    /// For each entry point and function, the instances so far, by the arguments that they were made for.
    pub instances: HashMap<(InstanceId, FunctionId), HashMap<Vec<Argument>, InstanceId>>,
}

/// What sets one call of a function apart from others.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Kind(u8),
    Number(u64),
    String(Str),
    /// The arrays or objects of this site, and nothing else.
    Site(SiteId),
    Other,
}

impl Argument {
    pub fn of(ty: &Type) -> Argument {
        match (ty.arrays.as_slice(), ty.objects.as_slice()) {
            ([site], []) | ([], [site]) if ty.is_array() || ty.is_object() => Argument::Site(*site),
            _ if !ty.is_single() => Argument::Other,
            _ if let Some(text) = ty.as_string() => Argument::String(text),
            _ if let Some(number) = ty.numbers.as_point() => Argument::Number(number.to_bits()),
            _ => Argument::Kind(ty.kinds.bits()),
        }
    }
}
