//! Texts of up to seven bytes, packed into one word. Most keys that games build, such as "12,7", are that short, and
//! are then joined, hashed and compared without a loop.

const MAX_BYTES: usize = 7;

/// The text's bytes fill the word from its lowest byte up, and the highest byte holds their count.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ShortText(u64);

impl ShortText {
    /// Stands for any longer text. Whatever is joined to it is too long as well.
    pub const TOO_LONG: ShortText = ShortText((MAX_BYTES as u64 + 1) << 56);

    #[inline]
    pub fn of(text: &str) -> ShortText {
        if text.len() > MAX_BYTES {
            return ShortText::TOO_LONG;
        }
        let bytes = text.bytes().rev().fold(0, |word, byte| word << 8 | u64::from(byte));
        ShortText(bytes | (text.len() as u64) << 56)
    }

    /// The digits of a number from 0 to 999. Other numbers are left to the general printer.
    #[inline]
    pub fn of_number(number: i64) -> ShortText {
        if !(0..1000).contains(&number) {
            return ShortText::TOO_LONG;
        }
        let (number, length) = (number as u64, 1 + u64::from(number > 9) + u64::from(number > 99));
        let digits = 0x30_30_30 + number / 100 + ((number / 10 % 10) << 8) + ((number % 10) << 16);
        ShortText(digits >> (8 * (3 - length)) | length << 56)
    }

    #[inline]
    fn length(self) -> usize {
        (self.0 >> 56) as usize
    }

    #[inline]
    pub fn then(self, next: ShortText) -> ShortText {
        let length = self.length() + next.length();
        if length > MAX_BYTES {
            return ShortText::TOO_LONG;
        }
        let bytes = |text: ShortText| text.0 & (u64::MAX >> 8);
        ShortText(bytes(self) | bytes(next) << (8 * self.length()) | (length as u64) << 56)
    }

    #[inline]
    pub fn hash(self) -> u32 {
        ((self.0 ^ self.0 >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32
    }

    #[inline]
    pub fn with_text<T>(self, use_text: impl FnOnce(&str) -> T) -> T {
        use_text(str::from_utf8(&self.0.to_le_bytes()[..self.length()]).expect("whole texts were joined"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_gives_the_packed_form_of_the_joined_text() {
        for number in [0, 7, 10, 99, 100, 305, 999] {
            for text in ["", ",", "é", "歩a", "abcde", "abcdefg", "abcdefgh"] {
                let joined = ShortText::of(text).then(ShortText::of_number(number));
                assert_eq!(joined, ShortText::of(&format!("{text}{number}")));
            }
        }
    }
}
