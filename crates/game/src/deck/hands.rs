//! The hands of a deck in lexicographic order: counted, found by rank, and stepped through.

use make24_solver::MAX_CARDS;
use smallvec::SmallVec;

use super::Deck;

/// A hand as indices into the values of its deck.
pub type Picks = SmallVec<[u32; MAX_CARDS]>;

/// For each number of copies, how many values have that many left.
type Stock = [u32; MAX_CARDS + 1];
/// For each size, how many hands there are. Counts saturate.
type Counts = SmallVec<[u128; MAX_CARDS + 1]>;

/// Every hand of a deck. Unordered hands are the ascending ones.
#[derive(Clone, Copy)]
pub struct Hands<'a> {
    /// The deck.
    pub deck: &'a Deck,
    /// Whether each order of the cards is a hand of its own.
    pub ordered: bool,
}

impl Hands<'_> {
    /// The number of hands, or `u128::MAX` if it is larger.
    pub fn count(self) -> u128 {
        self.completions(&[], 0)
    }

    /// The hand with `rank` hands before it. `rank` is below [`count`](Self::count).
    pub fn at(self, mut rank: u128) -> Picks {
        let mut picks = Picks::new();
        if self.ordered && self.has_endless_copies() {
            // The picks are the digits of the rank.
            let values = u128::from(self.deck.value_count());
            for _ in 0..self.deck.size {
                picks.insert(0, (rank % values) as u32);
                rank /= values;
            }
        }
        while picks.len() < self.deck.size {
            let (mut low, mut high) = (self.floor(&picks), self.deck.value_count() - 1);
            let all = self.completions(&picks, low);
            let before = |pick| all - self.completions(&picks, pick);
            while low < high {
                let middle = high - (high - low) / 2;
                if before(middle) <= rank { low = middle } else { high = middle - 1 }
            }
            rank -= before(low);
            picks.push(low);
        }
        picks
    }

    /// Steps to the next hand. After the last one, `picks` is empty.
    #[inline]
    pub fn advance(self, picks: &mut Picks) {
        let values = self.deck.value_count();
        // Most often, the last card goes up by one.
        if let Some((last, before)) = picks.split_last_mut()
            && *last + 1 < values
            && (!self.ordered || self.left(before, *last + 1) > 0)
        {
            return *last += 1;
        }
        if self.has_endless_copies() {
            let Some(place) = picks.iter().rposition(|&pick| pick + 1 < values) else {
                return picks.clear();
            };
            picks[place] += 1;
            let least = self.floor(&picks[..=place]);
            return picks[place + 1..].fill(least);
        }
        while let Some(last) = picks.pop() {
            // If the least picks do not fill the hand from here, no larger ones will.
            let (kept, mut from) = (picks.len(), last + 1);
            while let Some(pick) = (from..values).find(|&pick| self.left(picks, pick) > 0) {
                picks.push(pick);
                if picks.len() == self.deck.size {
                    return;
                }
                from = self.floor(picks);
            }
            picks.truncate(kept);
        }
    }

    /// Whether a hand may hold any value any number of times.
    #[inline]
    fn has_endless_copies(self) -> bool {
        self.deck.runs.iter().all(|run| run.copies == self.deck.size)
    }

    /// The least pick that may follow `picks`.
    #[inline]
    fn floor(self, picks: &[u32]) -> u32 {
        picks.last().copied().filter(|_| !self.ordered).unwrap_or(0)
    }

    /// The copies of a value that `picks` leave in the deck.
    #[inline]
    fn left(self, picks: &[u32], pick: u32) -> usize {
        self.deck.run(pick).copies - picks.iter().filter(|&&it| it == pick).count()
    }

    /// The number of hands that begin with `picks` and go on with `from` or more.
    fn completions(self, picks: &[u32], from: u32) -> u128 {
        let (wanted, stock) = (self.deck.size - picks.len(), self.stock(picks, from));
        if !self.ordered {
            return self.ways(&stock, wanted);
        }
        let whole = self.stock(picks, 0);
        let starting_with = |copies: usize| {
            let mut rest = whole;
            rest[copies] -= 1;
            rest[copies - 1] += 1;
            self.ways(&rest, wanted - 1).saturating_mul(stock[copies].into())
        };
        (1..=MAX_CARDS).filter(|&it| stock[it] > 0).map(starting_with).fold(0, u128::saturating_add)
    }

    /// What `picks` leave of the values from `from` on.
    fn stock(self, picks: &[u32], from: u32) -> Stock {
        let mut stock = Stock::default();
        for run in &self.deck.runs {
            stock[run.copies] += (run.start + run.len).saturating_sub(from).min(run.len);
        }
        for (place, &pick) in picks.iter().enumerate().filter(|&(_, &pick)| pick >= from) {
            let copies = self.left(&picks[..place], pick);
            stock[copies] -= 1;
            stock[copies - 1] += 1;
        }
        stock
    }

    /// The number of ways to draw `size` cards from `stock`.
    fn ways(self, stock: &Stock, size: usize) -> u128 {
        let one_value = |copies| (0..=size).map(|drawn| u128::from(drawn <= copies)).collect();
        let mut total: Counts = one_value(0);
        for (copies, &(mut values)) in stock.iter().enumerate().skip(1) {
            let mut power: Counts = one_value(copies);
            while values > 0 {
                if values % 2 == 1 {
                    total = self.combined(&total, &power);
                }
                (power, values) = (self.combined(&power, &power), values / 2);
            }
        }
        total[size]
    }

    /// The counts for two sets of values together.
    fn combined(self, a: &Counts, b: &Counts) -> Counts {
        let of_size = |size: usize| {
            let (mut sum, mut interleavings) = (0u128, 1);
            for from_a in 0..=size {
                let pairs = a[from_a].saturating_mul(b[size - from_a]);
                sum = sum.saturating_add(pairs.saturating_mul(interleavings as u128));
                if self.ordered {
                    interleavings = interleavings * (size - from_a) / (from_a + 1);
                }
            }
            sum
        };
        (0..a.len()).map(of_size).collect()
    }
}

/// The number of orders that ascending `picks` can stand in. It is at most 20!, which fits.
#[inline]
pub fn orderings(picks: &[u32]) -> u64 {
    let (mut orders, mut repeats, mut run) = (1, 1, 0);
    for (place, pick) in picks.iter().enumerate() {
        run = if place > 0 && picks[place - 1] == *pick { run + 1 } else { 1 };
        orders *= place as u64 + 1;
        repeats *= run;
    }
    orders / repeats
}
