//! Runs a part of a very long function as a function of its own, since rustc's time grows faster than a
//! function's length.

use crate::fault::Result;

/// How a part ended.
pub enum Exit<Defined, Returned> {
    /// It ran to its end, and gives the variables that the code after it uses.
    Done(Defined),
    /// It reached a `break` or a `continue` of a loop around it. The number, which the transpiler assigns, says
    /// which one.
    Jump(u32),
    /// It reached a `return` of the function around it.
    Return(Returned),
}

/// Calls `part`, and keeps rustc from merging it with its caller.
#[inline(never)]
pub fn apart<Cx, Defined, Returned>(
    cx: &mut Cx,
    part: impl FnOnce(&mut Cx) -> Result<Exit<Defined, Returned>>,
) -> Result<Exit<Defined, Returned>> {
    part(cx)
}

impl<Defined> Exit<Defined, ()> {
    /// Returns the variables of a part that can only run to its end, because it has no jump and no `return`.
    #[inline(always)]
    pub fn done(self) -> Defined {
        let Exit::Done(defined) = self else { unreachable!() };
        defined
    }
}
