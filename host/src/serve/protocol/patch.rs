//! Writes the difference between two JSON texts as a patch, which docs/protocol.md describes.
//!
//! The texts are our own: valid, and without white space. Working on them as they are lets one comparison
//! of bytes dismiss all that has not changed.

use std::collections::HashMap;
use std::fmt::Write;

/// Each level scans its text again, so a value that differs deeper than this is sent whole.
const MAX_DEPTH: u32 = 16;

/// The changes to one object or array, each as `"key":patch,`.
#[derive(Default)]
pub struct Changes {
    text: String,
    /// Whether a new value that is no array and no object stands without brackets.
    is_compact: bool,
}

#[derive(Clone, Copy)]
enum Key<'text> {
    /// An object's key, including its quotes.
    Name(&'text str),
    Index(usize),
}

impl Changes {
    pub fn new(is_compact: bool) -> Changes {
        Changes { text: String::new(), is_compact }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds the change to one member. `name` includes its quotes.
    pub fn member(&mut self, name: &str, old: Option<&str>, new: &str) {
        self.change(Key::Name(name), old, new, 0);
    }

    /// Adds the changes between two objects.
    pub fn members(&mut self, old: &str, new: &str) {
        if old != new {
            self.object(old, new, 0);
        }
    }

    /// Adds the changes to a list of objects with ids, given one on each line. Any object may be removed, and new ones
    /// come last. An object is not sent again merely because a removal has changed its index.
    pub fn list(&mut self, name: &str, old: Option<&str>, new: &str) {
        if old == Some(new) {
            return;
        }
        let Some(old) = old else {
            return self.member(name, None, &format!("[{}]", new.trim_end().replace('\n', ",")));
        };
        let (start, mut length) = (self.text.len(), 0);
        let mut new = new.split_terminator('\n').peekable();
        self.key(Key::Name(name));
        self.text.push('{');
        for (index, old) in old.split_terminator('\n').enumerate() {
            length += 1;
            match new.next_if(|&new| new == old || have_same_id(old, new)) {
                Some(new) => self.change(Key::Index(index), Some(old), new, 0),
                None => self.remove(Key::Index(index)),
            }
        }
        for (index, new) in (length..).zip(new) {
            self.change(Key::Index(index), None, new, 0);
        }
        self.close(start);
    }

    fn change(&mut self, key: Key<'_>, old: Option<&str>, new: &str, depth: u32) {
        if old == Some(new) {
            return;
        }
        let start = self.text.len();
        self.key(key);
        let (after_key, first) = (self.text.len(), new.as_bytes()[0]);
        let is_alike = |old: &&str| matches!(first, b'{' | b'[') && old.as_bytes()[0] == first;
        if let Some(old) = old.filter(is_alike).filter(|_| depth < MAX_DEPTH) {
            self.text.push('{');
            if first == b'{' {
                self.object(old, new, depth + 1);
            } else {
                self.array(old, new, depth + 1);
            }
            if self.text.len() - after_key <= new.len() + "[]".len() {
                return self.close(start);
            }
            self.text.truncate(after_key);
        }
        if self.is_compact && !matches!(first, b'{' | b'[') {
            self.text.push_str(new);
            return self.text.push(',');
        }
        self.text.push('[');
        self.text.push_str(new);
        self.text.push_str("],");
    }

    fn object(&mut self, old: &str, new: &str, depth: u32) {
        let (mut old, mut new) = (Parts::of(old), members(new).peekable());
        // Keys nearly always keep their order.
        while let Some((name, value)) = new.next_if(|(name, _)| old.skip_if_next(name)) {
            if !old.skip_if_next(value) {
                self.change(Key::Name(name), old.next(), value, depth);
            }
        }
        if old.0.is_empty() {
            return new.for_each(|(name, value)| self.change(Key::Name(name), None, value, depth));
        }
        let mut unmatched: HashMap<_, _> = old.clone().pairs().collect();
        for (name, value) in new {
            self.change(Key::Name(name), unmatched.remove(name), value, depth);
        }
        for (name, _) in old.pairs().filter(|(name, _)| unmatched.contains_key(name)) {
            self.remove(Key::Name(name));
        }
    }

    fn array(&mut self, old: &str, new: &str, depth: u32) {
        let (mut old, mut new) = (Parts::of(old), Parts::of(new));
        for index in 0.. {
            match (old.next(), new.next()) {
                (old, Some(new)) => self.change(Key::Index(index), old, new, depth),
                (Some(_), None) => self.remove(Key::Index(index)),
                (None, None) => break,
            }
        }
    }

    fn remove(&mut self, key: Key<'_>) {
        self.key(key);
        self.text.push_str("[],");
    }

    fn key(&mut self, key: Key<'_>) {
        match key {
            Key::Name(name) => self.text.push_str(name),
            Key::Index(index) => write!(self.text, "\"{index}\"").expect("a String takes any text"),
        }
        self.text.push(':');
    }

    /// Ends a nested patch. If that patch is empty, it removes everything that was written from `start` on.
    fn close(&mut self, start: usize) {
        match self.text.pop() {
            Some(',') => self.text.push_str("},"),
            _ => self.text.truncate(start),
        }
    }
}

/// The items of an array, or an object's keys and values in turn.
#[derive(Clone)]
struct Parts<'text>(&'text str);

impl<'text> Parts<'text> {
    fn of(container: &'text str) -> Parts<'text> {
        Parts(&container[1..container.len() - 1])
    }

    fn pairs(mut self) -> impl Iterator<Item = (&'text str, &'text str)> {
        std::iter::from_fn(move || self.next().zip(self.next()))
    }

    /// Skips the next part if it equals `part`, and says whether it did. This is far quicker than scanning for the
    /// part's end.
    fn skip_if_next(&mut self, part: &str) -> bool {
        let rest = self.0.strip_prefix(part);
        let rest =
            rest.and_then(|rest| if rest.is_empty() { Some(rest) } else { rest.strip_prefix([',', ':']) });
        rest.inspect(|rest| self.0 = rest).is_some()
    }
}

impl<'text> Iterator for Parts<'text> {
    type Item = &'text str;

    fn next(&mut self) -> Option<&'text str> {
        let bytes = self.0.as_bytes();
        let (mut end, mut depth) = (0, 0);
        while let Some(&byte) = bytes.get(end) {
            match byte {
                b'0'..=b'9' if depth > 0 => end += numbers_ahead(&bytes[end + 1..]),
                b',' | b':' if depth == 0 => break,
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth -= 1,
                b'"' => {
                    end += 1;
                    while bytes[end] != b'"' {
                        end += if bytes[end] == b'\\' { 2 } else { 1 };
                    }
                }
                _ => {}
            }
            end += 1;
        }
        let (part, rest) = self.0.split_at(end);
        self.0 = rest.get(1..).unwrap_or_default();
        (end > 0).then_some(part)
    }
}

/// How many bytes can be skipped as digits, commas and signs, in steps of eight.
fn numbers_ahead(bytes: &[u8]) -> usize {
    const EACH: u64 = u64::MAX / 0xff;
    // This tests eight bytes at once. Among the characters that JSON allows outside a string, the brackets have the bit
    // 0x40 set, and only the quote has a code below the comma's.
    let are_numbers =
        |word: u64| word & (0xc0 * EACH) == 0 && (word + 0x54 * EACH) & (0x80 * EACH) == 0x80 * EACH;
    8 * bytes.as_chunks().0.iter().take_while(|&&word| are_numbers(u64::from_le_bytes(word))).count()
}

fn members(object: &str) -> impl Iterator<Item = (&str, &str)> {
    Parts::of(object).pairs()
}

fn have_same_id(old: &str, new: &str) -> bool {
    // The id nearly always comes first.
    let mut parts = Parts::of(old);
    if parts.skip_if_next("\"id\"") {
        let mut others = Parts::of(new);
        if others.skip_if_next("\"id\"") {
            return parts.next().is_some_and(|id| others.skip_if_next(id));
        }
    }
    id_of(old) == id_of(new)
}

fn id_of(item: &str) -> Option<&str> {
    members(item).find(|&(name, _)| name == "\"id\"").map(|(_, id)| id)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn between(old: &str, new: &str) -> String {
        let mut changes = Changes::default();
        changes.members(old, new);
        changes.text
    }

    #[test]
    fn only_what_differs_is_written() {
        let old = r#"{"a,\":":[10000,20000,30000,40000],"same":{"x":"]"},"gone":1}"#;
        let new = r#"{"same":{"x":"]"},"a,\":":[10000,7,30000],"new":null}"#;
        assert_eq!(between(old, new), r#""a,\":":{"1":[7],"3":[]},"new":[null],"gone":[],"#);
    }

    #[test]
    fn a_number_that_begins_with_another_is_a_change() {
        assert_eq!(
            between(r#"{"a":12,"b":3,"c":45}"#, r#"{"a":1,"b":34,"c":4}"#),
            r#""a":[1],"b":[34],"c":[4],"#
        );
    }

    #[test]
    fn a_run_of_numbers_ends_wherever_a_string_or_a_bracket_comes() {
        for count in 0..20 {
            let first = format!(r#"[{0}"],1,2,3,4,[",[{0}7],{0}{{"1":2}}]"#, "-1,0,".repeat(count));
            assert_eq!(Parts(&format!("{first},5")).collect::<Vec<_>>(), [&first, "5"]);
        }
    }

    #[test]
    fn another_order_of_keys_is_no_change() {
        assert_eq!(between(r#"{"o":{"a":1,"b":2}}"#, r#"{"o":{"b":2,"a":1}}"#), "");
    }

    #[test]
    fn a_value_is_sent_whole_where_that_is_shorter() {
        assert_eq!(between(r#"{"a":[1,2,3]}"#, r#"{"a":[4,5,6]}"#), r#""a":[[4,5,6]],"#);
    }

    #[test]
    fn entities_that_move_up_are_not_sent_again() {
        let old = [r#"{"id":"a","x":1}"#, r#"{"id":"b","x":2}"#, r#"{"x":3,"id":"c"}"#];
        let new = [old[1], r#"{"x":4,"id":"c"}"#, r#"{"id":"d"}"#];
        let mut changes = Changes::default();
        changes.list(r#""e""#, Some(&old.join("\n")), &new.join("\n"));
        assert_eq!(changes.text, r#""e":{"0":[],"2":{"x":[4]},"3":[{"id":"d"}]},"#);
    }
}
