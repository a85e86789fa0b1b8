//! Quotes a game's text in a message, and guesses what a misspelt name meant.

pub fn first_characters(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

pub fn shortened(text: &str, characters: usize) -> String {
    let kept = first_characters(text, characters);
    printable(kept) + if kept.len() < text.len() { "..." } else { "" }
}

/// Replaces what would command a terminal or reorder its text.
pub fn printable(text: &str) -> String {
    let is_command = |character: char| {
        (character.is_control() && character != '\t')
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace(is_command, "\u{fffd}")
}

/// The candidate that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 100;
    if name.len() > LONGEST_COMPARED {
        return None;
    }
    let allowed = name.chars().count() / 3;
    let name = name.to_ascii_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= allowed * 3)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_ascii_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}
