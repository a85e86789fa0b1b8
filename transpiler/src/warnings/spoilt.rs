//! Finds the writes that store nothing useful because of a mistake, and works out where that mistake is.
//!
//! In `s.total = s.scroe + 1`, the mistake is `scroe`, which gets its own warning. A later read of `s.total` then
//! gets none. But in `s.misses = s.misses + 1`, the mistake is that `misses` has no first value, so its read is
//! reported.

use std::collections::HashSet;

use rulec_runtime::private::Str;

use super::Subject;
use crate::typed::{Operation, walk_block};
use crate::types::{Keys, Kinds, Present, SiteId};

#[derive(Default)]
pub(super) struct SpoiltWrites {
    /// The site and the key of each write that a mistake elsewhere spoils. `None` means that the expression for the
    /// object or the key has itself failed, so it might have been any.
    by_others: HashSet<(Option<SiteId>, Option<Str>)>,
    /// The keys whose write fails because the same key is absent, as in `s.misses = s.misses + 1`.
    by_own_lack: HashSet<Str>,
}

impl SpoiltWrites {
    pub fn of(subject: Subject) -> Self {
        let mut spoilt = Self::default();
        for instance in &subject.game.instances {
            let (mut failed, mut lacking) = (HashSet::new(), HashSet::new());
            walk_block(&instance.body, &mut |access| {
                let name = subject.key_of(access);
                match (&access.operation, &access.operands[..]) {
                    (Operation::Get, _) if access.ty.is_only(Kinds::MISSING) => lacking.extend(name),
                    (Operation::Set | Operation::SetInPlace, [target, key, value]) => {
                        if !target.ty.has_references() {
                            let names = subject.game.texts.keys(&key.ty).names;
                            spoilt.by_others.extend(names.into_iter().map(|name| (None, Some(name))));
                        } else if key.ty.is_only(Kinds::FAILED)
                            || name.is_some() && value.ty.is_only(Kinds::MISSING)
                        {
                            spoilt.by_others.extend(target.ty.objects.iter().map(|site| (Some(site), name)));
                        } else if value.ty.is_only(Kinds::FAILED) {
                            failed.extend(name);
                        }
                    }
                    _ => {}
                }
            });
            spoilt.by_own_lack.extend(failed.intersection(&lacking));
        }
        spoilt
    }

    /// Whether objects of the site may have the key, or might but for a mistake elsewhere.
    pub fn may_have(&self, subject: Subject, site: SiteId, name: Str) -> bool {
        let Present { value: held, may_be_absent } = subject.game.site(site).present(&Keys::named(name));
        let is_never_written = self.by_own_lack.contains(&name)
            && held.has(Kinds::FAILED)
            && held.is_only(Kinds::FAILED | Kinds::MISSING);
        let writes = [(Some(site), Some(name)), (Some(site), None), (None, Some(name))];
        !may_be_absent
            || !held.is_never() && !is_never_written
            || writes.iter().any(|it| self.by_others.contains(it))
    }
}
