//! The two streams of random numbers.

use rand_chacha::ChaCha20Rng;
use rand_xoshiro::Xoshiro128StarStar;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::settings::Settings;

pub(crate) trait Stream {
    fn draw(&mut self) -> u32;

    /// Draws a number from 0 to `bound - 1`; `bound` must be above 0. A draw from the incomplete last stretch of the
    /// 32-bit range is thrown away, because it would make small results more likely.
    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        loop {
            let drawn = self.draw();
            let rest = drawn % bound;
            if drawn - rest <= bound.wrapping_neg() {
                return rest;
            }
        }
    }
}

/// What `g.random` draws from.
#[derive(Clone)]
pub(crate) struct OpenStream(Xoshiro128StarStar);

impl OpenStream {
    pub fn new(seed: u64) -> OpenStream {
        OpenStream(Xoshiro128StarStar::seed_from_u64(seed))
    }
}

impl Stream for OpenStream {
    #[inline(always)]
    fn draw(&mut self) -> u32 {
        self.0.next_u32()
    }
}

/// What deals and decks draw from.
#[derive(Clone)]
pub(crate) enum SecretStream {
    Seeded(OpenStream),
    Keyed(Box<ChaCha20Rng>),
}

impl SecretStream {
    pub fn new(settings: &Settings) -> SecretStream {
        match settings.secret_key {
            None => SecretStream::Seeded(OpenStream::new(!settings.seed)),
            Some(key) => SecretStream::Keyed(Box::new(ChaCha20Rng::from_seed(key))),
        }
    }

    pub fn copy_from(&mut self, other: &SecretStream) {
        match (self, other) {
            (SecretStream::Keyed(own), SecretStream::Keyed(other)) => own.clone_from(other),
            (own, other) => *own = other.clone(),
        }
    }
}

impl Stream for SecretStream {
    #[inline]
    fn draw(&mut self) -> u32 {
        match self {
            SecretStream::Seeded(stream) => stream.draw(),
            SecretStream::Keyed(generator) => generator.next_u32(),
        }
    }
}
