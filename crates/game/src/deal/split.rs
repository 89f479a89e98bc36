//! Parts of all hands that never meet.

use frac_core::Frac;

use super::shuffle::mix;

/// One of two parts of all hands. The part of a hand depends on its cards alone: not on their
/// order, the target, the rules, the deck or the seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// About four hands in five.
    Train,
    /// About one hand in five.
    Test,
}

make24_expr::named_enum!(Split { Train => "train", Test => "test" });

impl Split {
    /// The part that holds a hand of ascending cards.
    ///
    /// It hashes their text with 64-bit FNV-1a. Models trained on one release are tested on
    /// another, so this must never change.
    pub(super) fn of(cards: &[Frac]) -> Self {
        let mut text = String::with_capacity(32);
        for card in cards {
            card.write_to(&mut text);
            text.push(' ');
        }
        let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let hash = mix(text.bytes().fold(0xcbf2_9ce4_8422_2325, step));
        if hash.is_multiple_of(5) { Self::Test } else { Self::Train }
    }
}
