//! Finds the entries of ja.po that a finished English message was made from, and fills in their Japanese.
//!
//! A message can often be read in several ways. "`x` is not declared. Rename it" might be one entry with a long name in
//! it, or two sentences. Each reading gets a cost: the length of the English that it leaves, and of each placeholder
//! whose text looks cut in the wrong place. The cheapest wins, and of equals, the first that was tried.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use super::pattern::{Filling, Outline, Piece, pieces};

/// A longer message stays in English. None of rulec's own is this long.
const MAX_BYTES: usize = 8192;
/// How many ways to cut one message are tried. The user's text in a message can offer very many.
const MAX_CUTS: u32 = 20_000;
const MAX_DEPTH: u32 = 24;
/// The `msgctxt` of a word that is translated only where it is the whole text, such as a table's heading.
const LABEL: &str = "label";

pub static JAPANESE: LazyLock<Catalogue> = LazyLock::new(Catalogue::read);

pub struct Catalogue {
    labels: HashMap<String, String>,
    /// In the order in which they are tried: see [`Rule::rank`].
    rules: Vec<Rule>,
}

struct Rule {
    english: Vec<Piece>,
    japanese: Vec<Piece>,
    /// It has no words and only joins other messages, as `{a}, {b}` does.
    /// It applies only if one of those is translated.
    is_joint: bool,
}

#[derive(Clone)]
struct Reading {
    japanese: String,
    cost: usize,
}

/// The text that stands in one placeholder, in one way of cutting a message.
#[derive(Clone, Copy)]
struct Capture<'rule, 'text> {
    name: &'rule str,
    text: &'text str,
    /// Whether the rule has the placeholder between backquotes.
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
    use polib::message::MessageView;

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
        catalogue.rules.sort_by_cached_key(Rule::rank);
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

    /// An entry that starts with a placeholder comes late, or `{} is empty` would take "error: x" for a name.
    /// Otherwise the one with more text of its own comes first.
    fn rank(&self) -> impl Ord + use<> {
        (
            self.is_joint,
            matches!(self.english.first(), Some(Piece::Placeholder(..))),
            Reverse(self.own_text().len()),
        )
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

    /// Whether `text` may stand in the placeholder.
    fn admits(&self, name: &str, text: &str) -> bool {
        let outline = Outline::of(text);
        match self.filling(name) {
            Filling::Number => {
                !text.is_empty() && !text.contains(|it: char| it.is_alphabetic() || " \"`".contains(it))
            }
            Filling::Word => !text.is_empty() && outline.is_word(),
            Filling::Phrase | Filling::Verbatim => !self.is_joint || !text.is_empty() && outline.is_balanced,
        }
    }

    fn fill(&self, values: &HashMap<&str, String>) -> String {
        let (mut japanese, mut follows_phrase) = (String::new(), false);
        for piece in &self.japanese {
            let (text, is_phrase) = match piece {
                Piece::Text(text) => (text.as_str(), false),
                Piece::Placeholder(name, filling) => {
                    (values.get(&**name).map_or("", |it| it), *filling == Filling::Phrase)
                }
            };
            if is_phrase || follows_phrase {
                join(&mut japanese, text);
            } else {
                japanese += text;
            }
            follows_phrase = is_phrase;
        }
        japanese
    }
}

/// Japanese has a space beside code or a number, but none between its own words. A phrase may begin or end with
/// either, so an entry cannot know which it needs.
fn join(left: &mut String, right: &str) {
    let is_japanese = |letter: char| !letter.is_ascii() && letter.is_alphabetic();
    let is_code = |letter: char| letter.is_ascii_alphanumeric() || "`\"".contains(letter);
    match (left.trim_end().chars().next_back(), right.trim_start().chars().next()) {
        // Several spaces line a column up.
        _ if left.ends_with("  ") => return left.push_str(right),
        (Some(last), Some(first)) if is_japanese(last) && is_japanese(first) => {
            left.truncate(left.trim_end().len())
        }
        (Some(last), Some(first))
            if is_japanese(last) && is_code(first) || is_code(last) && is_japanese(first) =>
        {
            left.truncate(left.trim_end().len());
            left.push(' ');
        }
        _ => return left.push_str(right),
    }
    left.push_str(right.trim_start());
}

impl<'rule, 'text> Search<'rule, 'text> {
    fn read(&mut self, text: &'text str) -> Option<Reading> {
        if let Some(known) = self.known.get(text) {
            return known.clone();
        }
        // Phrases nest only so deep, but a long list could be cut into a chain that exhausts the stack.
        self.depth_left = self.depth_left.checked_sub(1)?;
        let mut best: Option<Reading> = None;
        'rules: for rule in self.rules.iter().filter(|rule| rule.may_fit(text)) {
            let mut found = Vec::new();
            self.cut((rule, &rule.english), (text, false), &[], &mut found);
            for captures in found {
                let reading = self.weigh(rule, &captures);
                best = best.into_iter().chain(reading).min_by_key(|reading| reading.cost);
                if best.as_ref().is_some_and(|best| best.cost == 0) {
                    break 'rules;
                }
            }
        }
        self.depth_left += 1;
        self.known.insert(text, best.clone());
        best
    }

    /// Adds to `found` each way in which the remaining `pieces` of a rule fit the remaining `text`.
    fn cut(
        &mut self,
        (rule, pieces): (&'rule Rule, &'rule [Piece]),
        (text, is_in_code): (&'text str, bool),
        so_far: &[Capture<'rule, 'text>],
        found: &mut Vec<Vec<Capture<'rule, 'text>>>,
    ) {
        match pieces {
            [] => found.extend(text.is_empty().then(|| so_far.to_vec())),
            [Piece::Text(own), later @ ..] => {
                if let Some(rest) = text.strip_prefix(own.as_str()) {
                    self.cut(
                        (rule, later),
                        (rest, is_in_code ^ (own.matches('`').count() % 2 == 1)),
                        so_far,
                        found,
                    );
                }
            }
            [Piece::Placeholder(name, _), later @ ..] => {
                for end in ends(text, later) {
                    let Some(left) = self.cuts_left.checked_sub(1) else { return };
                    self.cuts_left = left;
                    if rule.admits(name, &text[..end]) {
                        let so_far = [so_far, &[Capture { name, text: &text[..end], is_in_code }]].concat();
                        self.cut((rule, later), (&text[end..], is_in_code), &so_far, found);
                    }
                }
            }
        }
    }

    /// Translates the phrases among the captures, and gives the whole with its cost.
    fn weigh(&mut self, rule: &Rule, captures: &[Capture<'rule, 'text>]) -> Option<Reading> {
        let (mut values, mut cost, mut has_translation) = (HashMap::new(), 0, false);
        for &Capture { name, text, is_in_code } in captures {
            let (outline, is_phrase) = (Outline::of(text), rule.filling(name) == Filling::Phrase);
            let reading = (is_phrase && !text.is_empty()).then(|| self.read(text)).flatten();
            let is_suspect = match is_in_code {
                true => text.contains('`'),
                false => outline.has_full_stop || !outline.is_balanced || is_phrase && outline.has_space,
            };
            cost += reading.as_ref().map_or(text.len() * usize::from(is_suspect), |reading| reading.cost);
            has_translation |= reading.is_some();
            values.insert(name, reading.map_or_else(|| text.into(), |reading| reading.japanese));
        }
        (has_translation || !rule.is_joint).then(|| Reading { japanese: rule.fill(&values), cost })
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
            r#"エラー: g.deck の枚数は 1 から 256 までの整数にしてください(実際は "a string, 1 to 2")(api)"#,
        );
        assert_eq!(JAPANESE.translate("`remove it` is not declared"), "`remove it` は宣言されていません");
        let list = "`&` (line 1), a template literal (line 2), `?:` (line 3), a shorthand property (line 4), and 9 more";
        assert_eq!(
            JAPANESE.translate(list),
            "`&`(1行目)、テンプレートリテラル(2行目)、`?:`(3行目)、プロパティの省略記法(4行目)、ほか 9 件"
        );
        assert!(
            JAPANESE
                .translate("  length   9 frames (0:00), 9 ticks, 1 round")
                .starts_with("  長さ     9 フレーム")
        );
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
