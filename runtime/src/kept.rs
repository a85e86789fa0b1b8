//! Collection inside a call. Generated code keeps the values that it still needs on a stack, where the collector
//! updates them, and reads them back afterwards.

use crate::context::Context;
use crate::value::{Arr, Obj, Str, Value};

/// A representation in which a variable can hold something that the collector moves or frees.
pub trait Reloaded {
    fn from_kept(value: Value) -> Self;
}

macro_rules! reloaded {
    ($($held:ty: $convert:expr;)*) => {$(
        impl Reloaded for $held {
            #[inline(always)]
            fn from_kept(value: Value) -> $held {
                $convert(value)
            }
        }
    )*};
}

reloaded! {
    Value: std::convert::identity;
    Str: Value::as_string;
    Arr: Value::as_array;
    Obj: Value::as_object;
}

/// Puts values where the collector updates them.
#[inline(always)]
pub fn keep<const N: usize>(values: [Value; N], cx: &mut Context) {
    cx.kept.extend(values);
}

/// Takes back the value that was kept last.
#[inline(always)]
pub fn reload<T: Reloaded>(cx: &mut Context) -> T {
    T::from_kept(cx.kept.pop().expect("each reload follows a keep"))
}

/// Whether so much has been allocated that a collection cannot wait for the end of the frame.
#[inline(always)]
pub fn is_collection_due(cx: &Context) -> bool {
    cx.heap.wants_collection_in_call()
}

/// Collects garbage inside a call. Only `setup`, `tick` and `bot` may do this. What `visualState` and `controls` may
/// write depends on positions in the heap, which a collection changes.
#[cold]
#[inline(never)]
pub fn collect(cx: &mut Context) {
    collect_with(&mut [], cx);
}

/// Like [`collect`], for the interpreter, whose values are all in its `registers`.
#[cold]
#[inline(never)]
pub fn collect_with(registers: &mut [Value], cx: &mut Context) {
    let Context { heap, world, kept, workspace, .. } = cx;
    heap.collect_in_call(|collector| {
        world.show_roots(collector);
        workspace.show_roots(collector);
        kept.iter_mut().chain(registers).for_each(|value| collector.keep(value));
    });
}
