//! A set of texts, each with a number that stays the same for as long as the text is kept.

use crate::short_text::ShortText;

#[derive(Debug, Clone, Copy, Default)]
struct Entry {
    short: ShortText,
    start: u32,
    bytes: u32,
    /// The length in UTF-16.
    units: u32,
    hash: u32,
    is_integer: bool,
}

#[derive(Debug, Default)]
pub(crate) struct StringTable {
    text: String,
    entries: Vec<Entry>,
    /// The numbers of entries that were dropped, to be used again.
    free: Vec<u32>,
    /// A hash index with open addressing, kept at most a quarter full. A bucket holds an entry's number plus 1, or 0
    /// if it is free.
    buckets: Vec<u32>,
}

#[inline]
pub(crate) fn hash(text: &str) -> u32 {
    let short = ShortText::of(text);
    if short != ShortText::TOO_LONG {
        return short.hash();
    }
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let (words, rest) = text.as_bytes().as_chunks::<8>();
    let whole = words.iter().fold(text.len() as u64, |hash, word| mix(hash, u64::from_le_bytes(*word)));
    let last = rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    (mix(mix(whole, last), 0) >> 32) as u32
}

impl StringTable {
    pub fn of<'text>(texts: impl Iterator<Item = &'text str>) -> StringTable {
        let mut table = StringTable::default();
        for text in texts {
            table.add(text, hash(text));
        }
        table
    }

    /// One more than the highest number.
    #[inline]
    pub(crate) fn count(&self) -> u32 {
        self.entries.len() as u32
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + (self.entries.len() - self.free.len()) * (size_of::<Entry>() + 16)
    }

    #[inline]
    pub(crate) fn text(&self, number: u32) -> &str {
        let entry = self.entries[number as usize];
        &self.text[entry.start as usize..][..entry.bytes as usize]
    }

    #[inline]
    pub(crate) fn units(&self, number: u32) -> u32 {
        self.entries[number as usize].units
    }

    #[inline]
    pub(crate) fn is_integer(&self, number: u32) -> bool {
        self.entries[number as usize].is_integer
    }

    #[inline]
    pub(crate) fn short_text(&self, number: u32) -> ShortText {
        self.entries[number as usize].short
    }

    #[inline]
    pub(crate) fn find(&self, text: &str, hash: u32) -> Option<u32> {
        self.search(hash, |number| self.entries[number as usize].hash == hash && self.text(number) == text)
    }

    #[inline(always)]
    pub(crate) fn find_short(&self, text: ShortText) -> Option<u32> {
        self.search(text.hash(), |number| self.short_text(number) == text)
    }

    #[inline(always)]
    fn search(&self, hash: u32, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let mask = self.buckets.len().checked_sub(1)?;
        let mut bucket = hash as usize & mask;
        loop {
            let number = self.buckets[bucket].checked_sub(1)?;
            if is_wanted(number) {
                return Some(number);
            }
            bucket = (bucket + 1) & mask;
        }
    }

    /// Adds a text that is not in the table yet, and returns its number.
    pub(crate) fn add(&mut self, text: &str, hash: u32) -> u32 {
        let units = if text.is_ascii() { text.len() } else { text.encode_utf16().count() } as u32;
        let entry = Entry {
            short: ShortText::of(text),
            start: self.text.len() as u32,
            bytes: text.len() as u32,
            units,
            hash,
            is_integer: crate::number::parse_canonical(text).is_some(),
        };
        self.text.push_str(text);
        let number = self.free.pop().unwrap_or_else(|| {
            self.entries.push(entry);
            self.count() - 1
        });
        self.entries[number as usize] = entry;
        if self.entries.len() * 4 > self.buckets.len() {
            // `entries` grows only when `free` is empty, so every number is in use and belongs in the index.
            self.index((0..self.count()).collect());
        } else {
            self.place(number);
        }
        number
    }

    /// Drops the texts whose numbers are not marked.
    pub(crate) fn retain(&mut self, marks: &[bool]) {
        let count = marks.iter().rposition(|&is_marked| is_marked).map_or(0, |last| last + 1);
        let (kept, free): (Vec<u32>, Vec<u32>) =
            (0..count as u32).partition(|&number| marks[number as usize]);
        let mut text = String::new();
        for &number in &kept {
            let start = text.len() as u32;
            text.push_str(self.text(number));
            self.entries[number as usize].start = start;
        }
        self.entries.truncate(count);
        self.entries.shrink_to(4 * count + 256);
        (self.text, self.free) = (text, free);
        self.index(kept);
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.entries.clear();
        self.free.clear();
        self.buckets.fill(0);
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub(crate) fn copy_from(&mut self, other: &StringTable) {
        self.text.clone_from(&other.text);
        self.entries.clone_from(&other.entries);
        self.free.clone_from(&other.free);
        self.buckets.clone_from(&other.buckets);
    }

    fn index(&mut self, numbers: Vec<u32>) {
        self.buckets = vec![0; (self.entries.len() * 5).next_power_of_two().max(16)];
        for number in numbers {
            self.place(number);
        }
    }

    fn place(&mut self, number: u32) {
        let mask = self.buckets.len() - 1;
        let mut bucket = self.entries[number as usize].hash as usize & mask;
        while self.buckets[bucket] != 0 {
            bucket = (bucket + 1) & mask;
        }
        self.buckets[bucket] = number + 1;
    }
}
