use heft3d_math::fixed_point::{Fixed, FixedRotation, FixedVector};
use heft3d_math::lanes::{Quat, Vec3};
use heft3d_math::{Matrix, Pose, Random, Rotation, Vector};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// A value whose bits can be summed up in 64, the same on every target.
///
/// Digests find accidents, such as a desync. They are not cryptographic.
#[diagnostic::on_unimplemented(
    note = "derive `Record` or `State` for a type of your own",
    note = "`usize`, `isize` and hash tables differ between runs or targets: use `u32`, `u64` or a `BTreeMap`"
)]
pub trait Digest {
    /// Writes every bit that can affect a result.
    fn feed(&self, hasher: &mut Hasher);

    /// The digest of this value alone.
    #[inline]
    fn digest(&self) -> u64 {
        let mut hasher = Hasher::default();
        self.feed(&mut hasher);
        hasher.finish()
    }
}

/// A running digest. Each round is a bijection, so a change to one word always shows.
///
/// Files hold fingerprints of assets that are made with it, so its rounds never change.
#[derive(Clone, Debug, Default)]
pub struct Hasher(u64);

/// 2⁶⁴ over the golden ratio: odd, and without pattern.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

impl Hasher {
    /// Adds a word.
    #[inline]
    pub fn write(&mut self, word: u64) {
        // The added one keeps a run of zeros from leaving the state at zero.
        let product = (self.0 ^ word).wrapping_add(1).wrapping_mul(MULTIPLIER);
        self.0 = product ^ (product >> 29);
    }

    /// The digest of the words so far.
    #[inline]
    pub fn finish(mut self) -> u64 {
        self.write(0);
        self.write(0);
        self.0
    }
}

/// The digest of a set of keyed values, which does not depend on the order in which they are added.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyedSum(pub(crate) u64);

impl KeyedSum {
    /// Adds `value` under `key`.
    #[inline]
    pub fn add(&mut self, key: u64, value: &impl Digest) {
        let mut hasher = Hasher::default();
        hasher.write(key);
        value.feed(&mut hasher);
        self.0 = self.0.wrapping_add(hasher.finish());
    }
}

macro_rules! words {
    ($($type:ty: $word:expr;)*) => {$(
        impl Digest for $type {
            #[inline]
            fn feed(&self, hasher: &mut Hasher) {
                let word: fn($type) -> u64 = $word;
                hasher.write(word(*self));
            }
        }
    )*};
}

// `usize` is absent on purpose: its width differs between targets.
words! {
    bool: u64::from;
    u8: u64::from;
    u16: u64::from;
    u32: u64::from;
    u64: u64::from;
    i8: |value| i64::from(value).cast_unsigned();
    i16: |value| i64::from(value).cast_unsigned();
    char: u64::from;
    (): |()| 0;
    Fixed: |value| value.to_bits().cast_unsigned();
    i32: |value| i64::from(value).cast_unsigned();
    i64: i64::cast_unsigned;
    f32: |value| value.to_bits().into();
    f64: f64::to_bits;
    KeyedSum: |sum| sum.0;
}

macro_rules! composites {
    ($([$($parameters:tt)*] $type:ty: |$value:ident| $($part:expr),+;)*) => {$(
        impl<$($parameters)*> Digest for $type {
            #[inline]
            fn feed(&self, hasher: &mut Hasher) {
                let $value = self;
                $($part.feed(hasher);)+
            }
        }
    )*};
}

composites! {
    [T: Digest] Vec3<T>: |v| v.x, v.y, v.z;
    [T: Digest] Quat<T>: |q| q.v, q.w;
    [] Vector: |v| v.data.0;
    [] Matrix: |m| m.data.0;
    [] Rotation: |q| q.coords.data.0;
    [] Pose: |p| p.translation.vector, p.rotation;
    [] str: |text| text.as_bytes();
    [] String: |text| text.as_str();
    [T: Digest] Vec<T>: |items| items.as_slice();
    [T: Digest] Option<T>: |item| item.as_slice();
    [T: Digest + ?Sized] Arc<T>: |shared| (**shared);
    [T: Digest + ?Sized] Box<T>: |boxed| (**boxed);
    [] FixedVector: |v| v.to_array();
    [] FixedRotation: |q| q.to_bits();
    [] Random: |random| random.state();
    [A: Digest, B: Digest] (A, B): |pair| pair.0, pair.1;
    [A: Digest, B: Digest, C: Digest] (A, B, C): |all| all.0, all.1, all.2;
    [A: Digest, B: Digest, C: Digest, D: Digest] (A, B, C, D): |all| all.0, all.1, all.2, all.3;
}

impl<T: Digest, const N: usize> Digest for [T; N] {
    #[inline]
    fn feed(&self, hasher: &mut Hasher) {
        self.iter().for_each(|item| item.feed(hasher));
    }
}

macro_rules! lists {
    ($([$($parameters:tt)*] $type:ty: |$item:pat_param| $($part:ident),+;)*) => {$(
        impl<$($parameters)*> Digest for $type {
            #[inline]
            fn feed(&self, hasher: &mut Hasher) {
                hasher.write(self.len() as u64);
                self.iter().for_each(|$item| { $($part.feed(hasher);)+ });
            }
        }
    )*};
}

lists! {
    [T: Digest] [T]: |item| item;
    [T: Digest] VecDeque<T>: |item| item;
    [T: Digest] BTreeSet<T>: |item| item;
    [K: Digest, V: Digest] BTreeMap<K, V>: |(key, value)| key, value;
}
