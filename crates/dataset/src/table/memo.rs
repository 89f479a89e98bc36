//! Lets an ordered table solve each set of cards once, whatever orders it comes in.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::deck::Picks;

/// Past these bounds a hand is solved each time it comes, so that memory stays bounded.
const MOST_SLOTS: usize = 1 << 23;
const MOST_BYTES: usize = 256 << 20;
/// Slots are made a page at a time, as a shard may touch few of them.
const PAGE: usize = 64;

type Page<T> = Box<[OnceLock<T>; PAGE]>;

/// A slot for each ascending hand, found by its rank in the combinatorial number system.
pub(super) struct Memo<T> {
    /// For each place in the hand, what each pick there adds to the rank.
    weights: Vec<Vec<usize>>,
    pages: Vec<OnceLock<Page<T>>>,
    bytes: AtomicUsize,
}

impl<T> Memo<T> {
    /// A memo for hands of `size` among `values`. Hands of one card never repeat, so get no slots.
    pub fn new(values: u32, size: usize) -> Self {
        let (mut weights, mut slots) = (Vec::<Vec<usize>>::new(), 0);
        if size > 1 {
            let values = (values as usize).min(MOST_SLOTS.isqrt() * 2);
            weights.push((0..values).collect());
            for place in 1..size {
                let sums = weights[place - 1].iter().scan(0, |sum, weight| {
                    *sum = MOST_SLOTS.min(*sum + weight);
                    Some(*sum)
                });
                weights.push(sums.collect());
            }
            slots = weights.iter().filter_map(|it| it.last()).sum::<usize>() + 1;
        }
        let pages = (0..slots.min(MOST_SLOTS).div_ceil(PAGE)).map(|_| OnceLock::new()).collect();
        Self { weights, pages, bytes: AtomicUsize::new(0) }
    }

    /// Lends `using` the value for the cards of `picks`. If there is none yet, `make` gets the
    /// picks in ascending order, and gives the value and its size in bytes.
    #[inline]
    pub fn with(
        &self,
        picks: &[u32],
        make: impl FnOnce(&[u32]) -> (T, usize),
        using: impl FnOnce(&T),
    ) {
        let mut sorted = Picks::from_slice(picks);
        sorted.sort_unstable();
        let has_room = self.bytes.load(Relaxed) < MOST_BYTES;
        match self.slot(&sorted, has_room).filter(|slot| has_room || slot.get().is_some()) {
            Some(slot) => using(slot.get_or_init(|| {
                let (value, bytes) = make(&sorted);
                self.bytes.fetch_add(bytes, Relaxed);
                value
            })),
            None => using(&make(&sorted).0),
        }
    }

    #[inline]
    fn slot(&self, sorted: &[u32], has_room: bool) -> Option<&OnceLock<T>> {
        let weights = self.weights.iter().zip(sorted).map(|(it, &pick)| it.get(pick as usize));
        let rank = weights.sum::<Option<usize>>()?;
        let page = self.pages.get(rank / PAGE)?;
        let new_page = || {
            self.bytes.fetch_add(PAGE * size_of::<OnceLock<T>>(), Relaxed);
            Box::new(std::array::from_fn(|_| OnceLock::new()))
        };
        let page = if has_room { page.get_or_init(new_page) } else { page.get()? };
        Some(&page[rank % PAGE])
    }
}
