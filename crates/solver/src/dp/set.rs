//! Collects values without repeats.

use std::hint::black_box;
use std::sync::Arc;

use frac_core::Frac;
use frac_core::search::Number;

use super::vector::vectorised;

/// Distinct values in the order in which they came, which no hash or thread changes.
pub(super) struct ValueSet<N> {
    values: Vec<N>,
    /// Whether each value has ever come with a tag.
    pub tags: Vec<bool>,
    /// Open addressing. A slot holds the top half of a fingerprint and, below it, a place in
    /// `values` plus one. It is 0 when free.
    slots: Vec<u64>,
    heap: usize,
}

/// Values on their way into a set.
pub(super) struct Block<N> {
    values: [N; ROOM],
    tags: [bool; ROOM],
    length: usize,
}

const ROOM: usize = 128;
const PLACE: u64 = u32::MAX as u64;

impl<N: Number> ValueSet<N> {
    /// Empties the set, and makes room for about `capacity` values.
    pub fn reset(&mut self, capacity: usize) {
        self.values.clear();
        self.tags.clear();
        self.slots.clear();
        self.slots.resize((2 * capacity).next_power_of_two(), 0);
        self.heap = 0;
    }

    /// Takes in the values of `block` with their tags, and empties it.
    #[inline(never)]
    pub fn absorb(&mut self, block: &mut Block<N>) {
        vectorised::<N, _>(
            #[inline(always)]
            || self.absorb_here(block),
        );
    }

    #[inline(always)]
    fn absorb_here(&mut self, block: &mut Block<N>) {
        let Block { values, tags, length } = block;
        let values = &values[..std::mem::take(length)];
        while 3 * (self.values.len() + values.len()) > self.slots.len() {
            self.grow();
        }
        // Most values are repeats that lie in their first slot. Picking those off in short loops
        // without a branch lets the cache misses overlap.
        let (mask, mut hashes, mut places) = (self.slots.len() - 1, [0; ROOM], [0; ROOM]);
        hashes.iter_mut().zip(values).for_each(|(hash, value)| *hash = value.fingerprint());
        for (place, hash) in places.iter_mut().zip(&hashes[..values.len()]) {
            *place = (self.slots[(hash >> 32) as usize & mask] as u32).saturating_sub(1) as usize;
        }
        let firsts = places[..values.len()].iter().filter_map(|&place| self.values.get(place));
        black_box(firsts.filter(|value| value.is_zero()).count());
        let (mut others, mut count) = ([0; ROOM], 0);
        let (known, known_tags) = (&self.values[..], &mut self.tags[..self.values.len()]);
        for (number, (value, &place)) in values.iter().zip(&places).enumerate() {
            let is_repeat = place < known.len() && known[place].same(value);
            if place < known.len() {
                known_tags[place] |= tags[number] & is_repeat;
            }
            others[count % ROOM] = number as u8;
            count += usize::from(!is_repeat);
        }
        for number in others[..count].iter().map(|&it| usize::from(it)) {
            let (hash, value) = (hashes[number], &values[number]);
            let place = self.find(hash, value).unwrap_or_else(|slot| {
                self.heap += value.heap_size();
                self.values.push(value.clone());
                self.tags.push(false);
                self.slots[slot] = hash & !PLACE | self.values.len() as u64;
                self.values.len() - 1
            });
            self.tags[place] |= tags[number];
        }
    }

    #[inline]
    pub fn contains(&self, value: &N) -> bool {
        self.find(value.fingerprint(), value).is_ok()
    }

    #[inline]
    pub fn values(&self) -> &[N] {
        &self.values
    }

    /// The place of a value, or else the free slot where it belongs.
    #[inline(always)]
    fn find(&self, hash: u64, value: &N) -> Result<usize, usize> {
        let (mask, mut at) = (self.slots.len() - 1, (hash >> 32) as usize);
        loop {
            let slot = self.slots[at & mask];
            if slot == 0 {
                return Err(at & mask);
            }
            let place = (slot & PLACE) as usize - 1;
            if slot ^ hash <= PLACE && self.values[place].same(value) {
                return Ok(place);
            }
            at += 1;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mask = 2 * self.slots.len() - 1;
        self.slots.clear();
        self.slots.resize(mask + 1, 0);
        for (value, place) in self.values.iter().zip(1..) {
            let hash = value.fingerprint();
            let mut at = (hash >> 32) as usize;
            while self.slots[at & mask] != 0 {
                at += 1;
            }
            self.slots[at & mask] = hash & !PLACE | place;
        }
    }

    /// The bytes that the set holds, with those that it needs to grow once more.
    pub fn memory(&self) -> usize {
        2 * size_of_val(&*self.values) + 2 * size_of_val(&*self.slots) + self.heap
    }

    /// See [`Number::prepare`].
    pub fn prepare(&mut self) {
        N::prepare(&mut self.values);
    }

    /// Takes the values out.
    pub fn finish(&mut self) -> Arc<[N]> {
        self.prepare();
        self.values.drain(..).collect()
    }
}

impl<N> Default for ValueSet<N> {
    fn default() -> Self {
        Self { values: Vec::new(), tags: Vec::new(), slots: Vec::new(), heap: 0 }
    }
}

impl<N: Number> Block<N> {
    pub fn new() -> Self {
        let zero = N::from_frac(&Frac::ZERO);
        Self { values: std::array::from_fn(|_| zero.clone()), tags: [false; ROOM], length: 0 }
    }

    /// Adds what `result` makes of each of `others`, and hands each full block to `set`. A value
    /// gets a tag if its operand has one, or if all do.
    #[inline(always)]
    pub fn extend(
        &mut self,
        (mut others, mut tags): (&[N], &[bool]),
        tag_all: bool,
        result: impl Fn(&N) -> N,
        set: &mut ValueSet<N>,
    ) {
        while !others.is_empty() {
            let count = others.len().min(ROOM - self.length);
            let room = self.values[self.length..].iter_mut();
            room.zip(others).for_each(|(value, other)| *value = result(other));
            let room = self.tags[self.length..].iter_mut();
            room.zip(tags).for_each(|(tag, operand)| *tag = tag_all | operand);
            (others, tags, self.length) = (&others[count..], &tags[count..], self.length + count);
            if self.length == ROOM {
                set.absorb(self);
            }
        }
    }

    /// Adds `value` if it `counts`, and hands a full block to `set`.
    #[inline(always)]
    pub fn offer(&mut self, (value, counts): (N, bool), tag: bool, set: &mut ValueSet<N>) {
        (self.values[self.length % ROOM], self.tags[self.length % ROOM]) = (value, tag);
        self.length += usize::from(counts);
        if self.length == ROOM {
            set.absorb(self);
        }
    }
}
