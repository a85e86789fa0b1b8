//! What `controls` returns: the only part of a person's input that leaves their device.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use crate::bounds::MAX_PICKED;
use crate::number;

/// Up to 64 of a game's numbers. In JSON it is an array of them.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Pick(pub(crate) Vec<i64>);

impl Pick {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Serialize for Pick {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&word| {
            let mut text = String::new();
            number::print(word, &mut text);
            RawValue::from_string(text).expect("a number is JSON")
        }))
    }
}

impl<'de> Deserialize<'de> for Pick {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Pick, D::Error> {
        // serde_json's own reading of a number above 2^64 may be off in the last bit, so the text is read here.
        let texts = Vec::<Box<RawValue>>::deserialize(deserializer)?;
        let whole = |text: &RawValue| text.get().parse().ok().filter(|it: &f64| it.fract() == 0.0);
        let words: Option<Vec<_>> = texts.iter().map(|text| whole(text).map(number::encode)).collect();
        let words = words.filter(|words| words.len() <= MAX_PICKED);
        words.map(Pick).ok_or_else(|| D::Error::custom("a pick is an array of up to 64 integers"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_integer_of_a_game_survives_json() {
        let text = "[0,-7,9007199254740992,1152921504606847000,-1.2345678901234567e+300]";
        assert_eq!(serde_json::to_string(&serde_json::from_str::<Pick>(text).unwrap()).unwrap(), text);
        for wrong in ["[1.5]", "[1e999]", "[null]", r#"["1"]"#, "[[1]]", "1", &format!("{:?}", [0; 65])] {
            assert!(serde_json::from_str::<Pick>(wrong).is_err(), "{wrong}");
        }
    }
}
