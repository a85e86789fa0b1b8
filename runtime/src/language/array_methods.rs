//! The array methods that convert their arguments or take several.

use crate::fault::{Line, Result, Stop};
use crate::heap::{Access, Heap};
use crate::value::{Arr, Operand, Value};

impl Value {
    /// Fails if a method is called on `null` or missing. JavaScript makes this test before it evaluates the method's
    /// arguments.
    #[inline(always)]
    pub fn receiver(self, method: &str, line: Line, heap: &mut Heap) -> Result<Value> {
        if self.is_nullish() { Err(self.no_method(method, line, heap)) } else { Ok(self) }
    }

    #[inline(always)]
    pub fn array_receiver(self, method: &str, line: Line, heap: &mut Heap) -> Result<Arr> {
        if self.is_array() { Ok(self.as_array()) } else { Err(self.no_method(method, line, heap)) }
    }

    #[cold]
    pub fn no_method(self, method: &str, line: Line, heap: &mut Heap) -> Stop {
        heap.wrong_kind(self, &format!("has no method {method}"), line)
    }
}

impl Arr {
    /// Gives the new length.
    #[inline]
    pub fn push_all(self, values: &[Value], line: Line, heap: &mut Heap) -> Result<i64> {
        for &value in values {
            self.push(value, line, heap)?;
        }
        Ok(self.length(heap))
    }

    #[inline(always)]
    pub fn slice(
        self,
        from: impl Operand,
        to: impl Operand,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<Arr> {
        let from = self.position(from, 0, line, heap)?;
        let count = self.position(to, self.length(heap), line, heap)?.saturating_sub(from);
        self.part(from, count, count, line, heap)
    }

    #[inline]
    pub fn concat(self, parts: &[Value], line: Line, heap: &mut Heap) -> Result<Arr> {
        let size = |part: Value, heap: &Heap| if part.is_array() { part.as_array().length(heap) } else { 1 };
        let total = self.length(heap) + parts.iter().map(|&part| size(part, heap)).sum::<i64>();
        let (own, total) = (self.length(heap) as u32, heap.array_length(total, line)?);
        heap.touch(total - own, line)?;
        let joined = self.part(0, own, total, line, heap)?;
        for &part in parts {
            if part.is_array() {
                joined.push_items(part.as_array(), line, heap)?;
            } else {
                joined.push(part, line, heap)?;
            }
        }
        Ok(joined)
    }

    #[inline]
    pub fn index_of(
        self,
        wanted: impl Operand,
        from: impl Operand,
        line: Line,
        heap: &mut Heap,
    ) -> Result<i64> {
        let from = self.position(from, 0, line, heap)?;
        let found = self.values(heap).skip(from as usize).position(|item| item == wanted.value());
        heap.touch(found.map_or(self.length(heap) as u32 - from, |distance| distance as u32), line)?;
        Ok(found.map_or(-1, |distance| i64::from(from) + distance as i64))
    }

    #[inline]
    pub fn includes(
        self,
        wanted: impl Operand,
        from: impl Operand,
        line: Line,
        heap: &mut Heap,
    ) -> Result<bool> {
        Ok(self.index_of(wanted, from, line, heap)? >= 0)
    }

    /// An argument as a position in the array. A negative one counts from the end.
    #[inline(always)]
    fn position(
        self,
        argument: impl Operand,
        if_missing: i64,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<u32> {
        let position = match argument.value() {
            value if argument.is_number() => value.as_number(),
            Value::MISSING => if_missing,
            value => heap.heap_mut().operand(value, line)? as i64,
        };
        let length = self.length(heap);
        Ok(if position < 0 { (position + length).max(0) } else { position.min(length) } as u32)
    }
}
