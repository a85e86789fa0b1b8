//! What each local holds at one point of a function.

use std::rc::Rc;

use crate::ir::LocalId;
use crate::types::Type;

/// The locals are stored in pages of this many. Two flows share each page that neither has changed, so a branch costs
/// little however many locals there are.
const PAGE: usize = 16;

/// The type of each local at one point. It holds `None`, which is the default, at a point that no run reaches.
#[derive(Clone, Default)]
pub(super) struct Flow(Option<Rc<[Rc<[Type]>]>>);

impl Flow {
    /// The start of a function with so many locals.
    pub fn blank(locals: usize) -> Flow {
        Flow(Some(vec![Type::default(); locals].chunks(PAGE).map(Rc::from).collect()))
    }

    pub fn is_reached(&self) -> bool {
        self.0.is_some()
    }

    pub fn get(&self, LocalId(local): LocalId) -> Type {
        self.0.as_ref().map(|pages| pages[local / PAGE][local % PAGE].clone()).unwrap_or_default()
    }

    /// Sets the local's type. If that is never, no run can reach this point, and the whole flow becomes unreached.
    pub fn set(&mut self, LocalId(local): LocalId, ty: Type) {
        match &mut self.0 {
            Some(_) if ty.is_never() => self.0 = None,
            Some(pages) if pages[local / PAGE][local % PAGE] != ty => {
                Rc::make_mut(&mut Rc::make_mut(pages)[local / PAGE])[local % PAGE] = ty;
            }
            _ => {}
        }
    }

    pub fn only_if(&self, is_possible: bool) -> Flow {
        if is_possible { self.clone() } else { Flow::default() }
    }

    pub fn join(self, other: Flow) -> Flow {
        Flow(match (self.0, other.0) {
            (Some(ours), Some(theirs)) => Some(join_each(&ours, &theirs, |a, b| join_each(a, b, Type::join))),
            (ours, theirs) => ours.or(theirs),
        })
    }
}

fn join_each<T>(ours: &Rc<[T]>, theirs: &Rc<[T]>, join: impl Fn(&T, &T) -> T) -> Rc<[T]> {
    if Rc::ptr_eq(ours, theirs) {
        return Rc::clone(ours);
    }
    ours.iter().zip(theirs.iter()).map(|(a, b)| join(a, b)).collect()
}
