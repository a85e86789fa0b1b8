//! Finds the entries of ja.po that a finished English message was made from, and fills in their Japanese.
//!
//! A message can often be read in several ways. "`x` is not declared. Rename it" might be one entry with a long name in
//! it, or two sentences. Each reading gets a cost: the length of the English that it leaves, and of each placeholder
//! whose text looks cut in the wrong place. The cheapest wins, and of equals, the entry with the most text of its own.

use std::collections::HashMap;
use std::sync::LazyLock;

use polib::message::MessageView;

use super::pattern::{Filling, Outline, Piece, pieces};

/// A longer message stays in English. None of rulec's own is this long.
const MAX_BYTES: usize = 8192;
/// How many ways to cut one message are tried. The user's text in a message can offer very many.
const MAX_CUTS: u32 = 4000;
const MAX_DEPTH: u32 = 24;
/// The `msgctxt` of a word that is translated only where it is the whole text, such as a table's heading.
const LABEL: &str = "label";

pub static JAPANESE: LazyLock<Catalogue> = LazyLock::new(Catalogue::read);

pub struct Catalogue {
    labels: HashMap<String, String>,
    /// Those with the most text of their own come first.
    rules: Vec<Rule>,
}

struct Rule {
    english: Vec<Piece>,
    japanese: Vec<Piece>,
    /// It has no words and only joins other messages, as `{a}, {b}` does. It applies only if one of those is translated.
    is_joint: bool,
}

#[derive(Clone)]
struct Reading {
    japanese: String,
    cost: usize,
}

/// The placeholders of a rule, as far as it has been matched.
#[derive(Clone, Default)]
struct Filled<'rule> {
    values: Vec<(&'rule str, String)>,
    cost: usize,
    has_translation: bool,
    is_in_code: bool,
}

struct Search<'rule, 'text> {
    rules: &'rule [Rule],
    known: HashMap<&'text str, Option<Reading>>,
    cuts_left: u32,
    depth_left: u32,
}

fn read_file() -> polib::catalog::Catalog {
    polib::po_file::parse_from_reader(&include_bytes!("ja.po")[..]).expect("a test reads the catalogue")
}

/// The English and the Japanese of the entries whose source file is in one of these folders.
#[cfg(feature = "server")]
pub fn entries_from(folders: &[&str]) -> Vec<[String; 2]> {
    let file = read_file();
    let is_wanted = |entry: &&dyn MessageView| folders.iter().any(|folder| entry.source().contains(folder));
    let sides =
        |entry: &dyn MessageView| [entry.msgid(), entry.msgstr().unwrap_or_default()].map(String::from);
    file.messages().filter(is_wanted).map(sides).collect()
}

impl Catalogue {
    fn read() -> Catalogue {
        let mut catalogue = Catalogue { labels: HashMap::new(), rules: Vec::new() };
        for entry in read_file().messages() {
            let (english, japanese) = (entry.msgid(), entry.msgstr().unwrap_or_default());
            match entry.msgctxt() {
                Some(LABEL) => _ = catalogue.labels.insert(english.into(), japanese.into()),
                // Only the page looks these up.
                Some(_) => {}
                None => catalogue.rules.push(Rule::new(english, japanese)),
            }
        }
        catalogue.rules.sort_by_cached_key(|rule| (rule.is_joint, std::cmp::Reverse(rule.own_text().len())));
        catalogue
    }

    /// Gives `line` itself if no entry fits it.
    pub fn translate(&self, line: &str) -> String {
        if let Some(label) = self.labels.get(line) {
            return label.clone();
        }
        let mut search =
            Search { rules: &self.rules, known: HashMap::new(), cuts_left: MAX_CUTS, depth_left: MAX_DEPTH };
        let reading = (line.len() <= MAX_BYTES).then(|| search.read(line)).flatten();
        reading.map_or_else(|| line.into(), |reading| reading.japanese)
    }
}

impl Rule {
    fn new(english: &str, japanese: &str) -> Rule {
        let mut rule = Rule { english: pieces(english), japanese: pieces(japanese), is_joint: false };
        rule.is_joint = !rule.own_text().contains(char::is_alphabetic);
        rule
    }

    fn own_text(&self) -> String {
        self.english
            .iter()
            .map(|piece| if let Piece::Text(text) = piece { text.as_str() } else { "" })
            .collect()
    }

    /// A quick test that rules out nearly all entries.
    fn may_fit(&self, text: &str) -> bool {
        !matches!(self.english.first(), Some(Piece::Text(own)) if !text.starts_with(own.as_str()))
            && !matches!(self.english.last(), Some(Piece::Text(own)) if !text.ends_with(own.as_str()))
            && self
                .english
                .iter()
                .all(|piece| !matches!(piece, Piece::Text(own) if !text.contains(own.as_str())))
    }

    fn filling(&self, wanted: &str) -> Filling {
        let of_wanted = |piece: &Piece| match piece {
            Piece::Placeholder(name, filling) if name == wanted => Some(*filling),
            _ => None,
        };
        self.japanese.iter().find_map(of_wanted).unwrap_or(Filling::Verbatim)
    }

    fn fill(&self, filled: &Filled) -> Reading {
        let mut japanese = String::new();
        for piece in &self.japanese {
            japanese += match piece {
                Piece::Text(text) => text,
                Piece::Placeholder(name, _) => {
                    filled.values.iter().find(|(own, _)| own == name).map_or("", |(_, value)| value)
                }
            };
        }
        Reading { japanese, cost: filled.cost }
    }
}

impl<'rule, 'text> Search<'rule, 'text> {
    fn read(&mut self, text: &'text str) -> Option<Reading> {
        if let Some(known) = self.known.get(text) {
            return known.clone();
        }
        // Phrases nest only so deep, but a long list could be cut into a chain that exhausts the stack.
        self.depth_left = self.depth_left.checked_sub(1)?;
        let mut best = None;
        for rule in self.rules {
            if rule.may_fit(text) {
                self.follow(rule, &rule.english, text, Filled::default(), &mut best);
            }
            if best.as_ref().is_some_and(|best| best.cost == 0) {
                break;
            }
        }
        self.depth_left += 1;
        self.known.insert(text, best.clone());
        best
    }

    /// Tries each way in which the remaining `pieces` of a rule fit the remaining `text`.
    fn follow(
        &mut self,
        rule: &'rule Rule,
        pieces: &'rule [Piece],
        text: &'text str,
        mut filled: Filled<'rule>,
        best: &mut Option<Reading>,
    ) {
        if best.as_ref().is_some_and(|best| best.cost <= filled.cost) {
            return;
        }
        match pieces {
            [] if text.is_empty() && (filled.has_translation || !rule.is_joint) => {
                *best = Some(rule.fill(&filled))
            }
            [] => {}
            [Piece::Text(own), later @ ..] => {
                filled.is_in_code ^= own.matches('`').count() % 2 == 1;
                if let Some(rest) = text.strip_prefix(own.as_str()) {
                    self.follow(rule, later, rest, filled, best);
                }
            }
            [Piece::Placeholder(name, _), later @ ..] => {
                for end in ends(text, later) {
                    let Some(left) = self.cuts_left.checked_sub(1) else { return };
                    self.cuts_left = left;
                    if let Some(filled) = self.place(rule, name, &text[..end], filled.clone()) {
                        self.follow(rule, later, &text[end..], filled, best);
                    }
                }
            }
        }
    }

    /// Puts `text` into a placeholder, if it may stand there.
    fn place(
        &mut self,
        rule: &Rule,
        name: &'rule str,
        text: &'text str,
        mut filled: Filled<'rule>,
    ) -> Option<Filled<'rule>> {
        let (outline, filling) = (Outline::of(text), rule.filling(name));
        let is_word = outline.is_balanced && !outline.has_space;
        let is_refused = match filling {
            Filling::Number => {
                text.is_empty() || text.contains(|it: char| it.is_alphabetic() || " \"`".contains(it))
            }
            Filling::Word => text.is_empty() || !is_word,
            Filling::Phrase | Filling::Verbatim => rule.is_joint && (text.is_empty() || !outline.is_balanced),
        };
        if is_refused {
            return None;
        }
        let reading = (filling == Filling::Phrase && !text.is_empty()).then(|| self.read(text)).flatten();
        filled.cost += match (&reading, filling) {
            (Some(reading), _) => reading.cost,
            (None, Filling::Phrase) if !is_word => text.len(),
            _ if filled.is_in_code => text.len() * usize::from(text.contains('`')),
            _ => text.len() * usize::from(outline.has_full_stop || !outline.is_balanced),
        };
        filled.has_translation |= reading.is_some();
        filled.values.push((name, reading.map_or_else(|| text.into(), |reading| reading.japanese)));
        Some(filled)
    }
}

/// Where a placeholder at the start of `text` can end, given the pieces that follow it.
fn ends(text: &str, later: &[Piece]) -> Vec<usize> {
    match later {
        [] => vec![text.len()],
        [Piece::Text(last)] => Vec::from_iter(text.strip_suffix(last.as_str()).map(str::len)),
        [Piece::Text(next), ..] => text.match_indices(next.as_str()).map(|(at, _)| at).collect(),
        // Where two placeholders meet, the second is empty or starts with a space or a mark.
        [Piece::Placeholder(..), ..] => {
            let marks = text.match_indices([' ', ',', ';', '.', ':']).map(|(at, _)| at);
            marks.chain([0, text.len()]).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(pieces: &[Piece]) -> Vec<&str> {
        let mut names = Vec::from_iter(pieces.iter().filter_map(|piece| match piece {
            Piece::Placeholder(name, _) => Some(name.as_str()),
            Piece::Text(_) => None,
        }));
        names.sort_unstable();
        names.dedup();
        names
    }

    #[test]
    fn a_translation_has_the_placeholders_of_its_english() {
        // Japanese has no articles and no plurals.
        const GRAMMAR: [&str; 2] = ["ends in {} {ending} after {}", "`{name}` with {count} argument{}"];
        for entry in read_file().messages().filter(|entry| !GRAMMAR.contains(&entry.msgid())) {
            let rule = Rule::new(entry.msgid(), entry.msgstr().unwrap());
            assert_eq!(names(&rule.english), names(&rule.japanese), "{}", entry.msgid());
        }
    }

    #[test]
    fn phrases_inside_a_message_are_translated_and_the_users_text_is_not() {
        assert_eq!(
            JAPANESE.translate(
                r#"error: g.deck's size must be an integer from 1 to 256, not "a string, 1 to 2" (api)"#
            ),
            r#"エラー: g.deck の枚数は1 から 256 までの整数にしてください(実際は "a string, 1 to 2")(api)"#,
        );
        assert_eq!(JAPANESE.translate("`remove it` is not declared"), "`remove it` は宣言されていません");
        assert_eq!(JAPANESE.translate("write `a`. remove it"), "`a` と書いてください。削除してください");
        assert_eq!(
            JAPANESE.translate("No such file, count, or directory"),
            "No such file, count, or directory"
        );
    }

    #[test]
    fn a_message_that_can_be_cut_in_countless_ways_keeps_its_text() {
        let line = "x, ".repeat(2000) + "y";
        assert_eq!(JAPANESE.translate(&line), line);
    }
}
