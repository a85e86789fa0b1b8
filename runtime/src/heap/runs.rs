//! Fills or copies a run of an array's items in one operation, in place of the loop that each method shows.
//!
//! Each method needs `0 <= from < to`. The caller has already spent the budget for the whole loop, so the run cannot
//! be very long.

use super::access::{Access, WordAccess};
use crate::fault::{Line, Result};
use crate::value::{Arr, Value};

impl Arr {
    /// `for (i = from; i < to; i++) array.push(value)`
    #[inline(always)]
    pub fn push_copies(
        self,
        value: Value,
        from: i64,
        to: i64,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<()> {
        let end = self.lengthen(to - from, line, heap)?;
        heap.fill(end, (to - from) as usize, value.word());
        Ok(())
    }

    /// `for (i = from; i < to; i++) array.push(source[i])`
    #[inline(always)]
    pub fn push_run(self, source: Arr, from: i64, to: i64, line: Line, heap: &mut impl Access) -> Result<()> {
        let items = source.items(heap);
        if to > items.length() {
            return self.push_each(source, from, to, line, heap.heap_mut());
        }
        let end = self.lengthen(to - from, line, heap)?;
        heap.copy_to_new(items.start + from as u32, end, (to - from) as u32);
        Ok(())
    }

    /// `for (i = from; i < to; i++) array[i] = value`
    #[inline(always)]
    pub fn fill_run(
        self,
        value: Value,
        from: i64,
        to: i64,
        line: Line,
        heap: &mut impl Access,
    ) -> Result<()> {
        let start = self.make_places(from, to, line, heap)?;
        heap.fill(start, (to - from) as usize, value.word());
        Ok(())
    }

    /// `for (i = from; i < to; i++) array[i] = source[i]`
    #[inline(always)]
    pub fn copy_run(self, source: Arr, from: i64, to: i64, line: Line, heap: &mut impl Access) -> Result<()> {
        let items = source.items(heap);
        if to > items.length() {
            return self.copy_each(source, from, to, line, heap.heap_mut());
        }
        let start = self.make_places(from, to, line, heap)?;
        heap.copy_to_new(items.start + from as u32, start, (to - from) as u32);
        Ok(())
    }

    /// Makes the array at least `to` long, and gives the position of item `from`. The caller writes the whole run.
    #[inline(always)]
    fn make_places(self, from: i64, to: i64, line: Line, heap: &mut impl Access) -> Result<u32> {
        if from > self.length(heap) {
            std::hint::cold_path();
            self.resize(from, line, heap.heap_mut())?;
        }
        let items = self.items(heap);
        if to <= items.length() {
            return Ok(items.start + from as u32);
        }
        Ok(self.lengthen(to - items.length(), line, heap)? - items.length + from as u32)
    }

    /// The slow path of `push_run`, for a run that goes past the end of the source. Those items read as missing,
    /// unless the source is this same array and the loop has just pushed them.
    #[cold]
    fn push_each(self, source: Arr, from: i64, to: i64, line: Line, heap: &mut super::Heap) -> Result<()> {
        (from..to).try_for_each(|index| self.push(source.get(index, heap), line, heap).map(drop))
    }

    #[cold]
    fn copy_each(self, source: Arr, from: i64, to: i64, line: Line, heap: &mut super::Heap) -> Result<()> {
        if to > self.length(heap) {
            self.resize(to, line, heap)?;
        }
        (from..to).for_each(|index| self.put(index, source.get(index, heap), heap));
        Ok(())
    }
}
