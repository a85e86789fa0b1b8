//! Tells each effect once, however often its frame is played, and even if a correction moves it by a few frames.

use std::collections::{HashMap, VecDeque};

use rulec_runtime::{Effect, Json};

/// An effect that comes this many frames earlier or later than was predicted is still the same event.
const NEAR: u64 = 8;

/// An effect, and the frame that made it.
pub type Timed = (u64, Effect);

/// The effects that were told when they were only predicted, in order of time.
#[derive(Default)]
pub struct Foretold(Vec<Timed>);

impl Foretold {
    /// Returns the effects that have not been told yet. `fixed` has the effects of the frames that were fixed since the
    /// last call, and `guessed` has those of all frames after `fixed_frames`.
    pub fn news(&mut self, fixed: &[Timed], guessed: &[Timed], fixed_frames: u64) -> Vec<Effect> {
        let mut untold: Vec<&Timed> = fixed.iter().chain(guessed).collect();
        let mut unmet: Vec<&Timed> = self.0.iter().collect();
        // The closest matches are paired first, so that one player's hit is not mistaken for the other player's hit of
        // a moment before.
        for (distance, heeds_data) in [(0, true), (NEAR, true), (NEAR, false)] {
            cancel_pairs(&mut untold, &mut unmet, distance, heeds_data);
        }
        let news = untold.into_iter().map(|(_, effect)| effect.clone()).collect();
        let may_still_come = unmet.into_iter().filter(|(frame, _)| frame + NEAR >= fixed_frames);
        let (mut told, mut guessed) = (Vec::new(), guessed.iter().peekable());
        for earlier in may_still_come {
            told.extend(std::iter::from_fn(|| guessed.next_if(|(frame, _)| *frame < earlier.0)).cloned());
            told.push(earlier.clone());
        }
        told.extend(guessed.cloned());
        self.0 = told;
        news
    }
}

/// Takes out of both lists, which are in order of time, the pairs of one name that are at most `distance` frames apart.
fn cancel_pairs<'a>(
    untold: &mut Vec<&'a Timed>,
    unmet: &mut Vec<&'a Timed>,
    distance: u64,
    heeds_data: bool,
) {
    let key = |(_, effect): &'a Timed| {
        (&effect.name, effect.data.as_ref().filter(|_| heeds_data).map(Json::as_str))
    };
    let mut places: HashMap<_, VecDeque<usize>> = HashMap::new();
    for (place, told) in unmet.iter().enumerate() {
        places.entry(key(told)).or_default().push_back(place);
    }
    let mut is_met = vec![false; unmet.len()];
    untold.retain(|effect| {
        let Some(places) = places.get_mut(&key(effect)) else { return true };
        while places.pop_front_if(|place| unmet[*place].0 + distance < effect.0).is_some() {}
        let partner = places.pop_front_if(|place| unmet[*place].0 <= effect.0 + distance);
        partner.inspect(|&place| is_met[place] = true).is_none()
    });
    let mut is_met = is_met.into_iter();
    unmet.retain(|_| is_met.next() == Some(false));
}
