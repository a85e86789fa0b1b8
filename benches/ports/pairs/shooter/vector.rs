//! Integer vectors, with the rounding of `normalize` and `g.rotate`.

use std::ops::{Add, Sub};
use std::sync::LazyLock;

pub const TURN: i32 = 360_000;
const QUARTER: i32 = TURN / 4;

/// A quarter wave, in millionths.
static SINES: LazyLock<Vec<i32>> = LazyLock::new(|| {
    (0..=QUARTER).map(|angle| round((f64::from(angle) / 1000.0).to_radians().sin() * 1e6)).collect()
});

#[derive(Clone, Copy, PartialEq)]
pub struct Vector {
    pub x: i32,
    pub z: i32,
}

pub const fn vector(x: i32, z: i32) -> Vector {
    Vector { x, z }
}

pub const ZERO: Vector = vector(0, 0);

fn round(number: f64) -> i32 {
    (number + 0.5_f64.copysign(number)) as i32
}

impl Add for Vector {
    type Output = Vector;

    fn add(self, other: Vector) -> Vector {
        vector(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Vector;

    fn sub(self, other: Vector) -> Vector {
        vector(self.x - other.x, self.z - other.z)
    }
}

impl Vector {
    #[inline]
    pub fn scale(self, numerator: i32, denominator: i32) -> Vector {
        vector(self.x * numerator / denominator, self.z * numerator / denominator)
    }

    pub fn dot(self, other: Vector) -> i32 {
        self.x * other.x + self.z * other.z
    }

    pub fn length(self) -> i32 {
        f64::from(self.dot(self)).sqrt() as i32
    }

    pub fn is_within(self, radius: i32) -> bool {
        self.dot(self) < radius * radius
    }

    pub fn normalize(self) -> Vector {
        let (x, z) = (f64::from(self.x), f64::from(self.z));
        let length = (x * x + z * z).sqrt();
        if self == ZERO { ZERO } else { vector(round(x * 1000.0 / length), round(z * 1000.0 / length)) }
    }

    pub fn with_length(self, length: i32) -> Vector {
        self.normalize().scale(length, 1000)
    }

    #[inline]
    pub fn clamp_length(self, limit: i32) -> Vector {
        if self.dot(self) <= limit * limit { self } else { self.with_length(limit) }
    }

    #[inline]
    pub fn turned(self, angle: i32) -> Vector {
        let angle = angle.rem_euclid(TURN) as usize;
        let (sines, rest) = (&*SINES, angle % QUARTER as usize);
        let (rising, falling) = (i64::from(sines[rest]), i64::from(sines[QUARTER as usize - rest]));
        let (sine, cosine) = match angle / QUARTER as usize {
            0 => (rising, falling),
            1 => (falling, -rising),
            2 => (-rising, -falling),
            _ => (-falling, rising),
        };
        let (x, z) = (i64::from(self.x), i64::from(self.z));
        let whole = |millionths: i64| {
            ((millionths + if millionths < 0 { -500_000 } else { 500_000 }) / 1_000_000) as i32
        };
        vector(whole(x * cosine - z * sine), whole(x * sine + z * cosine))
    }
}
