//! Counts the events of one name in a form that is quick to add to, and later adds those counts to a census.

use std::collections::{BTreeMap, HashMap};

use super::words::{Field, Word, Words, grown};
use crate::sim::census::{Events, Measure};
use crate::sim::statistics::Merge;
use crate::sim::statistics::spread::Spread;

#[derive(Default)]
pub struct Groups {
    /// Each group's index in `groups`, by the values of the keys of `--by`. Without that flag there is one group.
    places: BTreeMap<Vec<Option<Field>>, usize>,
    /// A faster `places` for the commonest case, in which `--by` has one key and its value is from 0 to 255.
    small_places: Vec<Option<usize>>,
    groups: Vec<GroupCounts>,
    /// How many groups and keys of groups there are, as a measure of the memory.
    pub size: usize,
}

#[derive(Default)]
struct GroupCounts {
    count: u64,
    /// The counts of each key, in the order in which the keys came. Most events have the same keys in the same order,
    /// and so need no search.
    keys: Vec<KeyCounts>,
    places: HashMap<Word, usize>,
}

#[derive(Default)]
struct KeyCounts {
    key: Word,
    /// How often each number from 0 to 255 came.
    small: Vec<u64>,
    others: Spread,
    texts: BTreeMap<Word, u64>,
}

impl Groups {
    fn place_of(&mut self, by: &[Option<Field>]) -> usize {
        self.places.get(by).copied().unwrap_or_else(|| {
            self.places.insert(by.to_vec(), self.places.len());
            self.size += 1;
            self.places.len() - 1
        })
    }

    pub fn add(&mut self, by: &[Option<Field>], fields: &[(Word, Field)]) {
        let place = match *by {
            [Some(Field::Number(number @ 0..=255))] => {
                match *grown(&mut self.small_places, number as usize) {
                    Some(place) => place,
                    None => {
                        let place = self.place_of(by);
                        *self.small_places[number as usize].insert(place)
                    }
                }
            }
            _ => self.place_of(by),
        };
        let group = grown(&mut self.groups, place);
        group.count += 1;
        let mut place = 0;
        for &(key, value) in fields {
            if place >= group.keys.len() || group.keys[place].key != key {
                place = *group.places.entry(key).or_insert_with(|| {
                    group.keys.push(KeyCounts { key, ..KeyCounts::default() });
                    self.size += 1;
                    group.keys.len() - 1
                });
            }
            let counts = &mut group.keys[place];
            match value {
                Field::Truth(truth) => *grown(&mut counts.small, truth.into()) += 1,
                Field::Number(number @ 0..=255) => *grown(&mut counts.small, number as usize) += 1,
                Field::Number(number) => counts.others.add(number),
                Field::Text(word) => *counts.texts.entry(word).or_default() += 1,
            }
            place += 1;
        }
    }

    /// `by` are the keys of `--by`.
    pub fn add_to(mut self, events: &mut Events, by: &[String], words: &Words) {
        for (values, place) in self.places {
            let GroupCounts { count, keys, .. } = std::mem::take(&mut self.groups[place]);
            let measures = Vec::from_iter(
                keys.into_iter().map(|counts| (words.text(counts.key), counts.measure(words))),
            );
            events.count += count;
            measures
                .iter()
                .for_each(|(key, measure)| events.keys.update(*key, |all| all.merge(measure.clone())));
            if by.is_empty() {
                continue;
            }
            let values =
                Vec::from_iter(values.into_iter().map(|value| value.map(|value| words.scalar(value))));
            events.groups.update(&values, |group| {
                group.count += count;
                for (key, measure) in measures.into_iter().filter(|(key, _)| by.iter().all(|by| by != key)) {
                    group.keys.update(key, |all| all.merge(measure));
                }
            });
        }
    }
}

impl KeyCounts {
    fn measure(self, words: &Words) -> Measure {
        let mut measure = Measure { numbers: self.others, ..Measure::default() };
        for (number, times) in (0..=u8::MAX).zip(self.small).filter(|&(_, times)| times > 0) {
            measure.numbers.add_small(number, times);
        }
        measure.count = measure.numbers.moments.count + self.texts.values().sum::<u64>();
        self.texts.into_iter().for_each(|(word, times)| measure.add_text(words.text(word), times));
        measure
    }
}
