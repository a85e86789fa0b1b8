//! The optimisations, each of which can be switched off to measure its worth or to compare results.

use std::collections::BTreeSet;

macro_rules! passes {
    ($($pass:ident $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Pass {
            $($pass,)*
        }

        pub(crate) const NAMES: &[(Pass, &str)] = &[$((Pass::$pass, $name),)*];
    };
}

passes! {
    Specialise "specialise",
    Intervals "intervals",
    StaticTables "static-tables",
    ByValue "by-value",
    Embed "embed",
    Inline "inline",
    Budget "budget",
    Hoist "hoist",
    Slices "slices",
    Presize "presize",
    Counted "counted",
    Unroll "unroll",
    Bulk "bulk",
    Clone "clone",
    KeyPlaces "key-places",
    Lengths "lengths",
    InPlace "in-place",
    Doubles "doubles",
    Guards "guards",
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Passes {
    disabled: BTreeSet<Pass>,
}

impl Passes {
    pub fn has(&self, pass: Pass) -> bool {
        !self.disabled.contains(&pass)
    }

    /// Takes a pass's name, or `all`.
    pub fn disable(&mut self, name: &str) -> Result<(), String> {
        let named: Vec<_> = NAMES.iter().filter(|&&(_, known)| known == name || name == "all").collect();
        if named.is_empty() {
            let known: Vec<_> = NAMES.iter().map(|&(_, known)| known).collect();
            return Err(format!(
                "there is no pass named {name:?}; the passes are {}, or all",
                known.join(", ")
            ));
        }
        self.disabled.extend(named.into_iter().map(|&(pass, _)| pass));
        Ok(())
    }
}
