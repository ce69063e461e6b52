//! Random choices drawn from the input bytes. Once the bytes run out, every choice is the first or smallest option.

use std::borrow::Cow;

use arbitrary::Unstructured;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::ir::Scalar;

/// Returns `length` pseudo-random bytes that depend only on `seed` and `index`, and are the same on every machine.
pub fn stream(seed: u64, index: u64, length: usize) -> Vec<u8> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(index);
    let mut bytes = vec![0; length];
    random.fill_bytes(&mut bytes);
    bytes
}

#[derive(Clone, Copy)]
enum Integer {
    Small,
    NearPowerOfTwo,
    NearNegatedPowerOfTwo,
    NearLimit,
    AnyWidth,
    AnyBits,
}

#[derive(Clone, Copy)]
enum Float {
    Zero,
    Limit,
    Tie,
    NearPowerOfTwo,
    AnyFraction,
}

pub struct Dice<'a> {
    bytes: Cow<'a, [u8]>,
    consumed: usize,
}

impl<'a> Dice<'a> {
    pub fn new(bytes: &'a [u8]) -> Dice<'a> {
        Dice { bytes: bytes.into(), consumed: 0 }
    }

    /// Replaces the input with `length` pseudo-random bytes, seeded by the next eight input bytes. A large case needs
    /// more bytes than a fuzzer's input has.
    pub fn reseed(&mut self, length: usize) {
        *self = Dice { bytes: stream(self.bits(), 0, length).into(), consumed: 0 };
    }

    fn draw<T>(&mut self, draw: impl FnOnce(&mut Unstructured) -> T) -> T {
        let mut rest = Unstructured::new(&self.bytes[self.consumed..]);
        let drawn = draw(&mut rest);
        self.consumed = self.bytes.len() - rest.len();
        drawn
    }

    pub fn bits(&mut self) -> u64 {
        self.draw(|rest| rest.arbitrary().unwrap_or(0))
    }

    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        self.draw(|rest| rest.int_in_range(low..=high.max(low)).unwrap_or(low))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (0..items.len()).for_each(|at| items.swap(at, at + self.index(items.len() - at)));
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.between(0, limit.saturating_sub(1))
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(256) * 100 / 256 + percent >= 100
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())].clone()
    }

    pub fn maybe_pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| self.pick(items))
    }

    pub fn weighted<T: Clone>(&mut self, items: &[(u32, T)]) -> T {
        let total: u32 = items.iter().map(|(weight, _)| weight).sum();
        let mut point = self.below(1 << 16) * total / (1 << 16);
        let found = items.iter().find(|(weight, _)| point.checked_sub(*weight).map(|rest| point = rest).is_none());
        found.expect("some weight is positive").1.clone()
    }

    /// Runs `draw` on a separate byte stream that is long enough for `values` values, so that buffer contents do not
    /// use up a fuzzer's input.
    pub fn bulk<T>(&mut self, values: usize, draw: impl FnOnce(&mut Dice) -> T) -> T {
        draw(&mut Dice::new(&stream(self.below(1 << 16).into(), 0, values * 16 + 16)))
    }

    /// Returns the bits of a value of type `scalar`. Boundary values are favoured.
    pub fn value(&mut self, scalar: Scalar) -> u64 {
        if scalar.is_float() {
            return if self.chance(25) { self.extreme_float(scalar) } else { self.small_value(scalar) };
        }
        let delta = u64::from(self.below(3)).wrapping_sub(1);
        let table = [
            (3, Integer::Small),
            (1, Integer::NearPowerOfTwo),
            (1, Integer::NearNegatedPowerOfTwo),
            (1, Integer::NearLimit),
            (1, Integer::AnyWidth),
            (3, Integer::AnyBits),
        ];
        scalar.wrap(match self.weighted(&table) {
            Integer::Small => self.small_value(scalar),
            Integer::NearPowerOfTwo => (1u64 << self.below(scalar.bits())).wrapping_add(delta),
            Integer::NearNegatedPowerOfTwo => (1u64 << self.below(scalar.bits())).wrapping_neg().wrapping_add(delta),
            Integer::NearLimit => self.pick(&[0, scalar.lowest() as u64, scalar.highest() as u64]).wrapping_add(delta),
            Integer::AnyWidth => self.bits() >> self.below(64),
            Integer::AnyBits => self.bits(),
        })
    }

    /// Returns a value that is small enough that signed arithmetic on it seldom overflows.
    pub fn small_value(&mut self, scalar: Scalar) -> u64 {
        let limit = self.pick(&[8, 32, 120, 1000]);
        let magnitude = i64::from(self.between(1, limit));
        let value = if (scalar.is_signed() || scalar.is_float()) && self.chance(30) { -magnitude } else { magnitude };
        match scalar.is_float() {
            true => scalar.float_bits(value as f64 / self.pick(&[1.0, 2.0, 4.0, 3.0, 10.0, 64.0])),
            false => scalar.number(value),
        }
    }

    /// Returns a boundary value of a float type. The value is never a NaN, nor a subnormal that a device may flush.
    pub fn extreme_float(&mut self, scalar: Scalar) -> u64 {
        let (largest, smallest) =
            (scalar.largest_finite(), if scalar.may_flush() { scalar.least_normal() } else { 5e-324 });
        let exponent = self.pick(&[0, -1, 7, 8, 11, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64, -14, -24]);
        let power = 2f64.powi(if scalar == Scalar::Half { exponent % 14 } else { exponent });
        let table =
            [(1, Float::Zero), (1, Float::Limit), (1, Float::Tie), (2, Float::NearPowerOfTwo), (3, Float::AnyFraction)];
        let bits = match self.weighted(&table) {
            Float::Zero => 0,
            Float::Limit => scalar.float_bits(self.pick(&[largest, smallest, f64::INFINITY, 65504.0, 65520.0])),
            Float::Tie => scalar.float_bits(power + 0.5),
            Float::NearPowerOfTwo => scalar.float_bits(power) + u64::from(self.below(3)) - 1,
            Float::AnyFraction => scalar.float_bits(power) | self.bits() >> (64 - scalar.fraction_bits()),
        };
        bits | u64::from(self.chance(40)) << (scalar.bits() - 1)
    }
}
