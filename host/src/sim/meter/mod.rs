//! Counts a worker's effects as the game reports them, and writes its rows.
//!
//! A simple game reports an event in a fraction of a microsecond, so this must not take much longer.

mod groups;
mod rows;
mod words;

use std::collections::BTreeSet;

use rulec_runtime::Seat;
use rulec_runtime::private::{Data, EffectSink, Plain, Str, Texts};

use super::census::{ByName, Census, Events};
use super::plan::{Plan, Variant};
use super::statistics::Merge;
use super::values::{self, Leaf, Scalar};
use crate::contender::Contender;
use crate::spreadsheet::text_cell;
use groups::Groups;
pub use rows::{
    Columns, EVENT_COLUMNS, MATCH_COLUMNS, MAX_KEY_COLUMNS, Rows, SharedColumns, cell, cells_of_match,
};
use words::{Field, Word, Words, grown};

/// What `--by` calls whoever sits in the seat that an event names. `player:KEY` says which key names it.
const PLAYER: &str = "player";
/// Once the meter holds this many groups and keys, it moves them into the census's form. That bounds the memory,
/// because the census keeps only those that sort first.
const MAX_SIZE: usize = 50_000;

pub struct Meter {
    events: BTreeSet<String>,
    by: Vec<String>,
    /// For each player in the roster, `labels` has what `--by player` calls it, and `names` has its cell in a row.
    labels: Vec<String>,
    names: Vec<String>,
    /// The cells of the swept values, each after a comma.
    swept: String,
    columns: Option<SharedColumns>,
    batch: BatchCounts,
    /// The labels of the current match's two players. `opening` has the first cells of that match's rows.
    players: [Word; 2],
    opening: Vec<u8>,
    /// The name of the event that is being counted.
    name: Word,
    fields: Vec<(Word, Field)>,
    group: Vec<Option<Field>>,
    /// How many bytes of rows the batch before had.
    capacity: usize,
}

#[derive(Default)]
struct BatchCounts {
    words: Words,
    /// The counts of each of the plan's events. The events' names are the first entries of `words`, so a name's word is
    /// also its index here.
    groups: Vec<Groups>,
    flushed: ByName<Events>,
    /// How often each effect came, indexed by the word of its name.
    effects: Vec<u64>,
    /// An entry for each key of `--by`: its word, and how it may stand for a player. That is `None` for an ordinary
    /// key, `Some(None)` for `player`, and `Some(Some(key))` for `player:KEY`.
    by: Vec<(Word, Option<Option<Word>>)>,
    seats: [Word; 2],
    labels: Vec<Word>,
    rows: Option<Rows>,
}

impl Meter {
    pub fn new(plan: &Plan, variant: &Variant, columns: Option<SharedColumns>) -> Meter {
        let name = |who: &Contender| {
            text_cell(&who.name.clone().filter(|_| who.guest.is_none()).unwrap_or_else(|| who.label()))
        };
        let swept = plan
            .swept(&variant.parameters)
            .into_iter()
            .map(|value| format!(",{}", cell(&Scalar::of_word(&value))));
        Meter {
            events: plan.events.clone(),
            by: plan.by.clone(),
            labels: variant.roster.iter().map(Contender::label).collect(),
            names: variant.roster.iter().map(name).collect(),
            swept: swept.collect(),
            columns,
            batch: BatchCounts::default(),
            players: [0; 2],
            opening: Vec::new(),
            name: 0,
            fields: Vec::new(),
            group: Vec::new(),
            capacity: 0,
        }
    }

    pub fn begin_batch(&mut self) {
        let mut words = Words::default();
        let groups = self.events.iter().map(|name| words.of_text(name)).map(|_| Groups::default()).collect();
        let by = self.by.iter().map(|key| {
            let seat_key = key
                .strip_prefix(PLAYER)
                .and_then(|rest| rest.strip_prefix(':'))
                .map(|key| words.of_text(key));
            (words.of_text(key), (key == PLAYER || seat_key.is_some()).then_some(seat_key))
        });
        self.batch = BatchCounts {
            by: by.collect(),
            seats: Seat::BOTH.map(|seat| words.of_text(&seat.to_string())),
            labels: self.labels.iter().map(|label| words.of_text(label)).collect(),
            rows: self.columns.as_ref().map(|columns| Rows::new(columns.get(), self.capacity)),
            words,
            groups,
            ..BatchCounts::default()
        };
    }

    pub fn begin_match(&mut self, seed: u64, places: [usize; 2]) {
        self.players = places.map(|place| self.batch.labels[place]);
        self.opening.clear();
        let [first, second] = places.map(|place| &*self.names[place]);
        for part in [itoa::Buffer::new().format(seed), ",", first, ",", second, &self.swept] {
            self.opening.extend_from_slice(part.as_bytes());
        }
    }

    /// Adds the row of a finished match, with what was collected from it.
    pub fn add_match(&mut self, cells: &[Scalar], leaves: &[Leaf]) {
        self.read_leaves(leaves);
        let BatchCounts { words, rows, .. } = &mut self.batch;
        let middle = Vec::from_iter(cells.iter().map(|cell| words.field(cell)));
        rows.iter_mut().for_each(|rows| rows.add(&self.opening, &middle, &self.fields, words));
    }

    pub fn finish_batch(&mut self, census: &mut Census) -> Option<Rows> {
        self.flush();
        let BatchCounts { words, flushed, effects, rows, .. } = std::mem::take(&mut self.batch);
        for (word, count) in effects.into_iter().enumerate().filter(|&(_, count)| count > 0) {
            census.effects.update(words.text(word), |all| *all += count);
        }
        census.events.merge(flushed);
        rows.inspect(|rows| self.capacity = rows.bytes().len())
    }

    fn flush(&mut self) {
        let BatchCounts { words, groups, flushed, .. } = &mut self.batch;
        for (name, groups) in groups.iter_mut().map(std::mem::take).enumerate().filter(|(_, it)| it.size > 0)
        {
            flushed.update(words.text(name), |events| groups.add_to(events, &self.by, words));
        }
    }

    fn read_leaves(&mut self, leaves: &[Leaf]) {
        let words = &mut self.batch.words;
        self.fields.clear();
        self.fields.extend(leaves.iter().map(|(key, value)| (words.of_text(key), words.field(value))));
    }

    #[inline(always)]
    fn value_of(&self, wanted: Word) -> Option<Field> {
        for &(key, value) in &self.fields {
            if key == wanted {
                return Some(value);
            }
        }
        None
    }

    /// The label of the player in the seat that the event's `key` names. Without a `key`, it uses the alphabetically
    /// first key whose value names a seat.
    fn player_of(&self, key: Option<Word>) -> Option<Field> {
        let BatchCounts { words, seats, .. } = &self.batch;
        let seat_of = |value| seats.iter().position(|&seat| value == Field::Text(seat));
        let naming = self.fields.iter().filter(|&&(own, _)| key.is_none_or(|key| key == own));
        let naming = naming.filter_map(|&(key, value)| Some((key, seat_of(value)?)));
        naming.min_by_key(|&(key, _)| words.text(key)).map(|(_, seat)| Field::Text(self.players[seat]))
    }
}

impl EffectSink for Meter {
    fn count(&mut self, name: Str, texts: Texts<'_>) -> bool {
        self.name = self.batch.words.of_string(name, texts);
        *grown(&mut self.batch.effects, self.name) += 1;
        self.name < self.batch.groups.len()
    }

    fn take(&mut self, data: Data<'_>, [frame, round]: [u64; 2], texts: Texts<'_>) {
        match data {
            Data::Flat(fields) => {
                self.fields.clear();
                for &(key, value) in fields {
                    let value = match value {
                        Plain::Truth(truth) => Field::Truth(truth),
                        Plain::Number(number) => Field::Number(number),
                        Plain::Text(text) => Field::Text(self.batch.words.of_string(text, texts)),
                    };
                    self.fields.push((self.batch.words.of_string(key, texts), value));
                }
            }
            Data::Other(json) => self.read_leaves(&values::of_data(json)),
        }
        self.group.clear();
        for &(key, seat_key) in &self.batch.by {
            // An event's own key comes first, even if it is named `player`.
            let value = self.value_of(key).or_else(|| self.player_of(seat_key?));
            self.group.push(value);
        }
        let BatchCounts { words, groups, rows, .. } = &mut self.batch;
        groups[self.name].add(&self.group, &self.fields);
        if let Some(rows) = rows {
            let middle = [Field::Text(self.name), Field::Number(frame as i64), Field::Number(round as i64)];
            rows.add(&self.opening, &middle, &self.fields, words);
        }
        if groups[self.name].size > MAX_SIZE {
            self.flush();
        }
    }
}
