//! Portable hashes of geometry.

/// Hashes a run of words, each through SplitMix64's finaliser. `kind` keeps the kinds of shape apart.
pub(crate) fn of_words(kind: u64, words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(mix(kind), |state, word| mix(state ^ word))
}

/// The bits of a number, the same for both zeros.
pub(crate) fn bits(value: f64) -> u64 {
    (value + 0.0).to_bits()
}

fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
