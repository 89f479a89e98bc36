//! Numbers the unordered hands of a deck, for jumping about in them.
//!
//! The order is not lexicographic. In return, finding a hand takes a few steps for each card, and
//! the memory grows only with the logarithm of the number of values.

use std::collections::HashMap;

use super::{Deck, Picks};

/// The values of a deck, halved over and over.
pub(crate) struct HandIndex {
    size: usize,
    /// A part comes after its halves, so the whole deck is last.
    parts: Vec<Part>,
}

/// Consecutive values. Parts of the same length and copies are stored once.
struct Part {
    len: u32,
    /// The ways to draw each number of cards. Counts saturate.
    ways: Vec<u128>,
    halves: Option<[usize; 2]>,
}

impl HandIndex {
    pub fn new(deck: &Deck) -> Self {
        let mut index = Self { size: deck.size, parts: Vec::new() };
        let mut known = HashMap::new();
        let runs = deck.runs.iter().map(|run| index.run(run.len, run.copies, &mut known));
        let mut row: Vec<usize> = runs.collect();
        while row.len() > 1 {
            let join = |pair: &[usize]| pair.get(1).map_or(pair[0], |&it| index.join(pair[0], it));
            row = row.chunks(2).map(join).collect();
        }
        index
    }

    /// The number of hands, or `u128::MAX` if it is larger.
    pub fn count(&self) -> u128 {
        self.parts.last().map_or(0, |whole| whole.ways[self.size])
    }

    /// The hand with this number, ascending. `number` is below [`count`](Self::count).
    pub fn at(&self, number: u128) -> Picks {
        let mut picks = Picks::new();
        self.draw(self.parts.len() - 1, 0, self.size, number, &mut picks);
        picks
    }

    fn draw(
        &self,
        part: usize,
        mut first: u32,
        mut cards: usize,
        mut number: u128,
        picks: &mut Picks,
    ) {
        let mut part = &self.parts[part];
        while let (2.., Some([low, high])) = (cards, part.halves) {
            let (lows, highs) = (&self.parts[low], &self.parts[high]);
            let mut from_low = 0;
            for (&low_ways, &high_ways) in lows.ways.iter().zip(highs.ways[..=cards].iter().rev()) {
                let Some(later) = number.checked_sub(multiply(low_ways, high_ways)) else { break };
                (number, from_low) = (later, from_low + 1);
            }
            if from_low == cards {
                part = lows;
                continue;
            } else if from_low > 0 {
                let (low_number, high_number) = divide(number, highs.ways[cards - from_low]);
                self.draw(low, first, from_low, low_number, picks);
                number = high_number;
            }
            (part, first, cards) = (highs, first + lows.len, cards - from_low);
        }
        (0..cards).for_each(|_| picks.push(first + number as u32));
    }

    fn run(&mut self, len: u32, copies: usize, known: &mut HashMap<(u32, usize), usize>) -> usize {
        if let Some(&part) = known.get(&(len, copies)) {
            return part;
        }
        let part = if len == 1 {
            let ways = (0..=self.size).map(|drawn| u128::from(drawn <= copies)).collect();
            self.push(Part { len, ways, halves: None })
        } else {
            let [low, high] = [len / 2, len - len / 2].map(|len| self.run(len, copies, known));
            self.join(low, high)
        };
        known.insert((len, copies), part);
        part
    }

    fn join(&mut self, low: usize, high: usize) -> usize {
        let (a, b) = (&self.parts[low], &self.parts[high]);
        let ways = |cards: usize| {
            let splits = (0..=cards).map(|it| multiply(a.ways[it], b.ways[cards - it]));
            splits.fold(0, u128::saturating_add)
        };
        let ways = (0..=self.size).map(ways).collect();
        self.push(Part { len: a.len + b.len, ways, halves: Some([low, high]) })
    }

    fn push(&mut self, part: Part) -> usize {
        self.parts.push(part);
        self.parts.len() - 1
    }
}

/// The product, which saturates. Most numbers fit 64 bits, where it cannot.
#[inline(always)]
fn multiply(a: u128, b: u128) -> u128 {
    match (u64::try_from(a), u64::try_from(b)) {
        (Ok(a), Ok(b)) => u128::from(a) * u128::from(b),
        _ => a.saturating_mul(b),
    }
}

/// The quotient and the remainder. Most numbers fit 64 bits, where dividing is far quicker.
#[inline]
pub(crate) fn divide(number: u128, by: u128) -> (u128, u128) {
    match (u64::try_from(number), u64::try_from(by)) {
        (Ok(number), Ok(by)) => ((number / by).into(), (number % by).into()),
        _ => (number / by, number % by),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deck::Hands;
    use crate::{DeckOptions, Ruleset};

    #[test]
    fn it_numbers_exactly_the_hands_of_a_table() {
        for (size, values) in [(4, "1..13"), (6, "1..7x2,25x1,50,75x1"), (9, "1..9x1"), (3, "5")] {
            let options =
                DeckOptions { size: Some(size), values: Some(values.into()), copies: None };
            let deck = options.resolve(Ruleset::default()).unwrap();
            let (index, hands) = (HandIndex::new(&deck), Hands { deck: &deck, ordered: false });
            let mut numbered: Vec<_> = (0..index.count()).map(|it| index.at(it)).collect();
            numbered.sort();
            assert_eq!(numbered, (0..hands.count()).map(|it| hands.at(it)).collect::<Vec<_>>());
        }
    }
}
