//! Lists what a game relies on that vsbox's guide does not confirm. That is usually a note, and a fault under
//! `--portable`.

use crate::diagnostics::Fault;
use crate::source::{Source, Span};

/// A note names this many things, and counts the rest.
const MOST_NAMED: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Ground {
    /// Syntax or an array method that vsbox's guide neither shows nor forbids.
    Extension,
    /// A member or a call form that vsbox's guide does not have.
    OurApi,
    /// A function that vsbox's guide names without saying more. vsbox has it, so it is portable.
    OurSignature,
}

pub(super) struct Reliance {
    pub span: Span,
    pub ground: Ground,
    pub what: String,
    /// What to write instead. Only `--portable` shows this, so it may be empty otherwise.
    pub help: String,
}

pub(super) fn faults(reliances: &[Reliance]) -> impl Iterator<Item = Fault> {
    reliances.iter().filter_map(|Reliance { span, ground, what, help }| {
        let title = match ground {
            Ground::Extension => format!("{what} is an extension, which vsbox may refuse"),
            Ground::OurApi => format!("{what} is our own addition, which vsbox may not have"),
            Ground::OurSignature => return None,
        };
        Some(Fault::new(span.clone(), title, help))
    })
}

pub(super) fn notes(source: &Source, mut reliances: Vec<Reliance>) -> Vec<String> {
    reliances.sort_by_key(|reliance| reliance.span.start);
    let note = |opening: &str, are_extensions: bool| {
        let mut firsts: Vec<&Reliance> = vec![];
        for reliance in &reliances {
            let is_wanted = (reliance.ground == Ground::Extension) == are_extensions;
            if is_wanted && firsts.iter().all(|first| first.what != reliance.what) {
                firsts.push(reliance);
            }
        }
        let name = |first: &&Reliance| format!("{} (line {})", first.what, source.line_at(first.span.start));
        let mut names: Vec<String> = firsts.iter().take(MOST_NAMED).map(name).collect();
        if firsts.len() > MOST_NAMED {
            names.push(format!("and {} more", firsts.len() - MOST_NAMED));
        }
        (!names.is_empty()).then(|| format!("{opening}: {}", names.join(", ")))
    };
    let api = note("the game relies on parts of the API that are our guess", false);
    api.into_iter().chain(note("the game uses extensions that vsbox may refuse", true)).collect()
}
