//! Turns a game's names and strings into Rust identifiers that clash with nothing.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span};
use unicode_security::{GeneralSecurityProfile, is_potential_mixed_script_confusable_char, skeleton};

const MAX_CHARACTERS: usize = 48;

/// The names that generated code uses for its own purposes, which a game's names must therefore avoid.
const RESERVED: &str = "gen cx budget argument part_distance part_value Some None Ok Err Arr Obj Str Small Value Result Context Cx CHECKED Capacity Self Tally Operand Field \
                        TOP GAME IMAGE LITERALS SOURCE CLASS KEYS SLOTS load load_part store_part boxed entry_points";

/// The identifiers of one scope.
#[derive(Default, Clone)]
pub(super) struct Names {
    taken: HashSet<String>,
    /// A name that is taken gets a number, as in `item_2`. For each such name, this is the first number that may be
    /// free.
    next_numbers: HashMap<String, usize>,
    /// For each numbered name, the name that was wanted and the number, so that `release` can free the number.
    numbered: HashMap<String, (String, usize)>,
}

impl Names {
    pub fn claim(&mut self, wanted: &str) -> Ident {
        self.claim_outside(wanted, &Names::default())
    }

    /// An identifier that neither this scope nor `outer` has.
    pub fn claim_outside(&mut self, wanted: &str, outer: &Names) -> Ident {
        let base = identifier(wanted);
        let mut name = base.clone();
        let next = self.next_numbers.entry(base.clone()).or_insert(2);
        while outer.taken.contains(&appearance(&name)) || !self.taken.insert(appearance(&name)) {
            name = format!("{}_{next}", base.trim_end_matches('_'));
            *next += 1;
        }
        if name != base {
            self.numbered.insert(name.clone(), (base, *next - 1));
        }
        Ident::new(&name, Span::call_site())
    }

    pub fn avoid(&mut self, name: &Ident) {
        self.taken.insert(appearance(&name.to_string()));
    }

    pub fn release(&mut self, name: &Ident) {
        self.taken.remove(&appearance(&name.to_string()));
        if let Some((base, number)) = self.numbered.remove(&name.to_string()) {
            self.next_numbers.entry(base).and_modify(|next| *next = number.min(*next));
        }
    }
}

/// Gives a form that is equal for names that look alike. rustc warns of such a pair unless both are ASCII, so they
/// are treated as the same name.
fn appearance(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { skeleton(name).collect() }
}

fn identifier(wanted: &str) -> String {
    // rustc also warns if all the letters that it sees from some script could be mistaken for those of another. So a
    // name keeps its non-ASCII letters only if one of them is unmistakable. Otherwise they are spelled as code
    // points.
    let is_unmistakable =
        |letter: char| !letter.is_ascii() && !is_potential_mixed_script_confusable_char(letter);
    let is_allowed =
        |letter: char| letter.is_ascii() || letter.is_alphabetic() && letter.identifier_allowed();
    let letters = || wanted.chars().take(MAX_CHARACTERS);
    let keeps_script = letters().all(is_allowed) && letters().any(is_unmistakable);
    let mut name = String::new();
    for letter in letters() {
        match letter {
            _ if letter.is_ascii_alphanumeric() || !letter.is_ascii() && keeps_script => name.push(letter),
            _ if letter.is_ascii() => name.push('_'),
            _ => name.push_str(&format!("u{:x}", u32::from(letter))),
        }
    }
    if name.chars().all(|letter| letter == '_') {
        name.push_str("blank");
    }
    if syn::parse_str::<Ident>(&name).is_ok() && !RESERVED.split(' ').any(|reserved| reserved == name) {
        return name;
    }
    if name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        format!("{name}_")
    } else {
        format!("_{name}")
    }
}
