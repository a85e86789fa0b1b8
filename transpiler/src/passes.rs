//! The optimisations, in the order in which they run. Each can be switched off, to measure its worth or to compare
//! results.

use std::collections::BTreeSet;

macro_rules! passes {
    ($($pass:ident $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Pass {
            $($pass,)*
        }

        pub(crate) const NAMES: &[(Pass, &str)] = &[$((Pass::$pass, $name),)*];

        impl Pass {
            pub fn name(self) -> &'static str {
                NAMES[self as usize].1
            }
        }
    };
}

passes! {
    // These are part of inference, so they all take effect together.
    Specialise "specialise",
    Intervals "intervals",
    InPlace "in-place",
    Fills "fills",
    // These choose how objects are stored.
    ByValue "by-value",
    Embed "embed",
    // These rewrite the lowered IR.
    StaticTables "static-tables",
    LooseStrings "loose-strings",
    Doubles "doubles",
    Presize "presize",
    Hoist "hoist",
    Counted "counted",
    Bulk "bulk",
    Clone "clone",
    KeyPlaces "key-places",
    Slices "slices",
    Unroll "unroll",
    Lengths "lengths",
    Inline "inline",
    Guards "guards",
    Budget "budget",
    Collect "collect",
    Outline "outline",
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Passes {
    disabled: BTreeSet<Pass>,
}

impl Passes {
    pub fn has(&self, pass: Pass) -> bool {
        !self.disabled.contains(&pass)
    }

    /// The passes that are switched on, in the order in which they run.
    pub fn in_order(&self) -> impl Iterator<Item = Pass> {
        NAMES.iter().map(|&(pass, _)| pass).filter(|&pass| self.has(pass))
    }

    /// Switches off the pass with this name, or every pass for `all`.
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
