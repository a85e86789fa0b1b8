//! Warns of a read of a key that no object there ever has, for any caller.
//!
//! A game may rightly read such a key, for example an option that no caller passes yet. So the evidence needed
//! depends on what happens to the missing value. If it stops the match, the read is reported. If it does less harm,
//! there must be more signs of a mistake, such as a name that looks like a misspelling of a key that is there.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexMap;
use rulec_runtime::private::{Str, names};

use super::Subject;
use super::keys::KeyNames;
use super::roles::Roles;
use super::routes::{Route, Routes};
use super::spoilt::SpoiltWrites;
use super::uses::Use;
use crate::diagnostics::{Fault, closest};
use crate::source::Span;
use crate::typed::{Expression, walk_block};
use crate::types::{Kinds, Type};

/// How many of the keys that are there are compared with the name, and how many the help lists.
const MAX_COMPARED: usize = 200;
const MAX_LISTED: usize = 8;
/// The shortest name that can count as a misspelling. Shorter names too often differ by one letter on purpose, as
/// `dx` and `x` do.
const SHORTEST_SLIP: usize = 4;
/// The same limit for when one letter is replaced by another, since pairs such as `dead` and `head` are common.
const SHORTEST_WRONG_LETTER: usize = 5;
const LONGEST_SLIP: usize = 100;

/// One read in the source, over all the instances that have it.
struct Read<'game> {
    expression: &'game Expression,
    route: Route,
    name: Str,
    /// What it is read from.
    targets: Vec<&'game Type>,
}

pub(super) fn warnings(subject: Subject, routes: &Routes, uses: &HashMap<Span, Use>) -> Vec<Fault> {
    let mut reads: IndexMap<&Span, Read> = IndexMap::new();
    for (_, instance, route) in routes.all(subject) {
        walk_block(&instance.body, &mut |expression| {
            if let (Some(name), [target, _]) = (subject.key_of(expression), &expression.operands[..])
                && (target.ty.has_references() || target.ty.has_strings())
            {
                let first = || Read { expression, route, name, targets: Vec::new() };
                reads.entry(&expression.span).or_insert_with(first).targets.push(&target.ty);
            }
        });
    }
    let spoilt = SpoiltWrites::of(subject);
    reads.retain(|_, read| {
        // A read that an earlier search has reported now has the type `FAILED` and not missing, so it is dropped
        // here.
        read.expression.ty.is_only(Kinds::MISSING)
            && read.targets.iter().all(|it| lacks(subject, &spoilt, it, read.name))
    });
    if reads.is_empty() {
        return Vec::new();
    }
    let (names, roles) = (KeyNames::of(subject), Roles::of(subject));
    let judge = |(place, read): (&&Span, &Read)| {
        warning(subject, &names, &roles, read, uses.get(place).copied().unwrap_or_default())
    };
    reads.iter().filter_map(judge).collect()
}

fn lacks(subject: Subject, spoilt: &SpoiltWrites, target: &Type, name: Str) -> bool {
    let is_built_in = target.has(Kinds::API) || has_length(target) && name == names::LENGTH;
    !is_built_in && target.objects.iter().all(|site| !spoilt.may_have(subject, site, name))
}

fn has_length(target: &Type) -> bool {
    !target.arrays.is_empty() || target.has_strings()
}

fn warning(subject: Subject, names: &KeyNames, roles: &Roles, read: &Read, used: Use) -> Option<Fault> {
    let name = subject.text(read.name);
    let present = present_keys(subject, read);
    let slip = present.iter().copied().find(|key| is_slip(name, key));
    let meant = slip.or_else(|| closest(name, present.iter().copied()));
    let is_unheard_of = !names.given.contains(name);
    let is_of_options = read.targets.iter().all(|it| roles.is_options(it));
    let is_mistake = match used {
        Use::Computed => true,
        _ if slip.is_some() && is_unheard_of => true,
        Use::Joined | Use::Ordered | Use::Compared => !is_of_options && !names.dormant.contains(name),
        Use::Defaulted => false,
        Use::Stored => is_unheard_of && !is_of_options,
        Use::Tested => is_unheard_of && read.targets.iter().all(|it| roles.is_record_of_the_match(it)),
    };
    if !is_mistake || names.searched.contains(name) {
        return None;
    }
    let advice = match meant {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if present.is_empty() || present.len() > MAX_LISTED => {
            format!("the read always gives missing; give `{name}` a value where the object is made")
        }
        None => {
            let listed: Vec<_> = present.iter().map(|key| format!("`{key}`")).collect();
            format!(
                "give `{name}` a value where the object is made, or read a key that is there: {}",
                listed.join(", ")
            )
        }
    };
    let title =
        format!("{} never has `{name}`", subject.quote(&read.expression.operands[0], "the value here"));
    Some(Fault::new(read.expression.span.clone(), title, read.route.help(subject, &advice)))
}

fn present_keys<'game>(subject: Subject<'game>, read: &Read) -> BTreeSet<&'game str> {
    let has_length = read.targets.iter().any(|it| has_length(it));
    let sites: BTreeSet<_> = read.targets.iter().flat_map(|it| it.objects.iter()).collect();
    let fields = sites.into_iter().flat_map(|site| &subject.game.site(site).fields).take(MAX_COMPARED);
    let keys = fields.map(|(&key, _)| key).filter(|&key| key != read.name);
    keys.chain(has_length.then_some(names::LENGTH)).map(|key| subject.text(key)).collect()
}

/// Whether the two differ only in case, by one letter, or by two that have changed places.
fn is_slip(written: &str, meant: &str) -> bool {
    if written.eq_ignore_ascii_case(meant) {
        return written.len() > 1;
    }
    let [written, meant] =
        [written, meant].map(|word| word.chars().take(LONGEST_SLIP + 1).collect::<Vec<_>>());
    let start = written.iter().zip(&meant).take_while(|(a, b)| a == b).count();
    let (a, b) = (&written[start..], &meant[start..]);
    let end = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[..a.len() - end], &b[..b.len() - end]);
    let is_one_edit = a.len() <= 1 && b.len() <= 1 || a.len() == 2 && a.iter().eq(b.iter().rev());
    // `hand1` and `hand2`, or `speedX` and `speedY`, are a series.
    let is_series = a.iter().chain(b).any(|it| it.is_ascii_digit() || it.is_uppercase());
    let shortest = if (a.len(), b.len()) == (1, 1) { SHORTEST_WRONG_LETTER } else { SHORTEST_SLIP };
    is_one_edit && !is_series && (shortest..=LONGEST_SLIP).contains(&written.len().max(meant.len()))
}
