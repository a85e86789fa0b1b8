//! A small sorted set that is cheap to copy.

use std::rc::Rc;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Set<T>(Option<Rc<[T]>>);

impl<T> Default for Set<T> {
    fn default() -> Set<T> {
        Set(None)
    }
}

impl<T: Ord + Copy> Set<T> {
    pub fn of(item: T) -> Set<T> {
        Set(Some(Rc::new([item])))
    }

    pub fn as_slice(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.as_slice().iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn contains(&self, item: T) -> bool {
        self.as_slice().binary_search(&item).is_ok()
    }

    pub fn is_inside(&self, other: &Set<T>) -> bool {
        std::ptr::eq(self.as_slice(), other.as_slice()) || self.iter().all(|item| other.contains(item))
    }

    pub fn join(&self, other: &Set<T>) -> Set<T> {
        if other.is_inside(self) {
            self.clone()
        } else if self.is_inside(other) {
            other.clone()
        } else {
            self.iter().chain(other.iter()).collect()
        }
    }

    pub fn meet(&self, other: &Set<T>) -> Set<T> {
        if self.is_inside(other) { self.clone() } else { self.filter(|item| other.contains(item)) }
    }

    pub fn filter(&self, mut keep: impl FnMut(T) -> bool) -> Set<T> {
        self.iter().filter(|&item| keep(item)).collect()
    }
}

impl<T: Ord> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Set<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        items.sort();
        items.dedup();
        Set((!items.is_empty()).then(|| items.into()))
    }
}
