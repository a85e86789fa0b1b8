//! Making, hashing and comparing keys, tokens and tickets.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::{digest, hmac};
use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use crate::failure::{Failure, Result};
use crate::text::file_name;

/// Crockford's base 32, which has no two characters that look alike.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// The number of characters in a token or a ticket, which makes 160 bits.
pub const SECRET_LENGTH: usize = 32;
const LEAST_KEY_LENGTH: usize = 16;
const MAX_KEY_LENGTH: usize = 1024;

/// The SHA-256 of a secret, which is all that the server keeps of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hashed(String);

impl Hashed {
    pub fn of(secret: &str) -> Hashed {
        Hashed(BASE64_STANDARD.encode(digest::digest(&digest::SHA256, secret.as_bytes())))
    }

    /// Whether this is the hash of `secret`. The comparison takes constant time, so its timing reveals nothing.
    pub fn is_of(&self, secret: &str) -> bool {
        self.0.as_bytes().ct_eq(Hashed::of(secret).0.as_bytes()).into()
    }
}

pub fn random<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes).expect("the operating system gives random numbers");
    bytes
}

/// Five bits a character.
pub fn random_text<const LENGTH: usize>() -> String {
    spell(&random::<LENGTH>())
}

/// A secret that only the holder of `key` can work out again from `subject`.
pub fn derived_text(key: &hmac::Key, subject: &str) -> String {
    spell(&hmac::sign(key, subject.as_bytes()).as_ref()[..SECRET_LENGTH])
}

fn spell(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % 32])).collect()
}

/// Blanks what may be a token or a ticket, since the reason for refusing a message can quote the message.
pub fn redacted(text: &str) -> String {
    let is_apart = |character: char| !character.is_ascii_alphanumeric();
    let parts = text.split_inclusive(is_apart).map(|part| match part.trim_end_matches(is_apart).len() {
        length if length >= SECRET_LENGTH / 2 => format!("...{}", &part[length..]),
        _ => part.into(),
    });
    parts.collect()
}

/// Reads a key from `file`, or else from the environment. No message quotes it.
pub fn read_key(file: Option<&Path>, variable: &str) -> Result<Option<String>> {
    let origin = file.map_or(variable.into(), file_name);
    let refuse = |cause: &str| Failure::Refusal(format!("cannot use the key in {origin}: {cause}"));
    let text = match (file, std::env::var_os(variable)) {
        (Some(path), _) => {
            let text =
                File::open(path).and_then(|file| io::read_to_string(file.take(2 * MAX_KEY_LENGTH as u64)));
            text.map_err(|error| refuse(&error.to_string()))?
        }
        (None, Some(value)) => value.to_string_lossy().into_owned(),
        (None, None) => return Ok(None),
    };
    let key = text.trim_start_matches('\u{feff}').trim();
    if !(LEAST_KEY_LENGTH..=MAX_KEY_LENGTH).contains(&key.len())
        || !key.bytes().all(|byte| byte.is_ascii_graphic())
    {
        return Err(refuse(
            "a key is one line of 16 to 1024 ASCII characters without spaces; `openssl rand -base64 32` makes one",
        ));
    }
    Ok(Some(key.into()))
}
