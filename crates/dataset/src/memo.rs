//! Reusing what has come before, such as the answer for a hand in another order.

use std::hash::{BuildHasher, Hash};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::DefaultHashBuilder;
use make24_game::Rules;

/// A key is looked for in this many slots.
const MOST_PROBES: usize = 16;
const MOST_SLOTS: u128 = 1 << 21;

/// Puts cards in the one order that stands for all those with the same answer.
#[inline]
pub(crate) fn normalise<T: Ord>(cards: &mut [T], rules: Rules) {
    if !rules.in_order {
        cards.sort_unstable();
    }
}

type Slot<K, V> = OnceLock<Box<(K, V)>>;

/// Values by key, in bounded memory. Threads share it without a lock, and none makes a value that
/// another is making. Once it is full, new values are made each time they are asked for.
pub(crate) struct Memo<K, V> {
    slots: Box<[Slot<K, V>]>,
    hasher: DefaultHashBuilder,
    /// The bytes and the slots that may still be filled.
    room: [AtomicUsize; 2],
}

impl<K: Hash + Eq + Clone, V> Memo<K, V> {
    /// A memo with room for about this many `keys` and `bytes`.
    pub fn new(keys: u128, bytes: usize) -> Self {
        let most = MOST_SLOTS.min(bytes as u128 / 64 + 1);
        let count = keys.saturating_mul(2).clamp(1, most).next_power_of_two() as usize;
        let slots = (0..count).map(|_| OnceLock::new()).collect();
        Self {
            slots,
            hasher: DefaultHashBuilder::default(),
            room: [bytes.into(), (count * 3 / 4).into()],
        }
    }

    pub fn is_full(&self) -> bool {
        self.room.iter().any(|room| room.load(Relaxed) == 0)
    }

    /// Lends `using` the value for `key`. If there is none yet, `make` gives it and its size in bytes.
    #[inline]
    pub fn with<T>(
        &self,
        key: &K,
        make: impl FnOnce() -> (V, usize),
        using: impl FnOnce(&V) -> T,
    ) -> T {
        let (start, mut make) = (self.hasher.hash_one(key) as usize, Some(make));
        let mut made = || make.take().expect("a slot that is filled here holds the key")();
        for probe in 0..MOST_PROBES {
            let slot = &self.slots[start.wrapping_add(probe) & (self.slots.len() - 1)];
            let entry = match slot.get() {
                Some(entry) => entry,
                None if self.is_full() => break,
                None => slot.get_or_init(|| {
                    let (value, bytes) = made();
                    for (room, used) in self.room.iter().zip([bytes + size_of::<(K, V)>(), 1]) {
                        _ = room.fetch_update(Relaxed, Relaxed, |it| Some(it.saturating_sub(used)));
                    }
                    Box::new((key.clone(), value))
                }),
            };
            if entry.0 == *key {
                return using(&entry.1);
            }
        }
        using(&made().0)
    }
}
