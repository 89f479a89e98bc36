//! Finds the trees of four cards that may make a target, with nothing to set up or remember.
//!
//! A tree of four cards begins with a pair, and the other two cards either follow one at a time or
//! make a pair of their own. Working back from the target gives the 36 values that the first pair
//! might need, which are compared with the six that it has. That is done on fractions modulo 2^16,
//! eight at a time. Equal fractions stay equal there, so nothing is missed.

use frac_core::Frac;
use make24_expr::Basic;

/// Three steps. Each is an operator and its operands: 0 to 3 for a card, 4 and 5 for a step.
pub(super) type Candidate = [(Basic, u8, u8); 3];

/// The ways to combine two values: an operator, and whether the second value is on its left.
const WAYS: [(Basic, bool); 6] = {
    use Basic::*;
    [(Add, false), (Mul, false), (Sub, true), (Div, true), (Sub, false), (Div, false)]
};
/// The ways from here on mirror the two before, and so add nothing when the values are equal.
const MIRRORED: usize = 4;

/// A numerator and a denominator modulo 2^16. A division by zero may give 0/0, which equals
/// everything.
type Ratio = (i16, i16);

/// The numerators and the denominators of six ratios, padded to the width of a vector.
#[derive(Clone, Copy)]
struct Lanes([i16; 8], [i16; 8]);

/// Trees on one order of the cards. `first` is the way of the first pair, `way` that of the step
/// that takes it, and `lane` that of the remaining step.
#[derive(Clone, Copy)]
struct Trees([[u16; 8]; 3]);

impl Trees {
    const NONE: Self = Self([[0; 8]; 3]);

    const fn insert(&mut self, first: usize, way: usize, lane: usize) {
        self.0[first / 2][lane] |= 1 << (first % 2 * 8 + way);
    }

    /// Passes on the `first`, `way` and `lane` of each tree.
    #[inline(always)]
    fn for_each(&self, mut take: impl FnMut(usize, usize, usize)) {
        let word = |index: usize| {
            let lanes = &self.0[index / 2][index % 2 * 4..][..4];
            lanes.iter().rev().fold(0, |word, &lane| word << 16 | u64::from(lane))
        };
        let mut words: [u64; 6] = std::array::from_fn(word);
        let mut filled = (0..6).fold(0_u32, |bits, i| bits | u32::from(words[i] != 0) << i);
        while filled != 0 {
            let index = filled.trailing_zeros() as usize;
            let bit = words[index].trailing_zeros() as usize;
            words[index] &= words[index] - 1;
            filled ^= u32::from(words[index] == 0) << index;
            take((index & 6) + bit / 8 % 2, bit % 8, index % 2 * 4 + bit / 16);
        }
    }
}

/// The result of each of the [`WAYS`].
#[inline(always)]
fn results((a, b): Ratio, (c, d): Ratio) -> [Ratio; 6] {
    let (ad, cb) = (a.wrapping_mul(d), c.wrapping_mul(b));
    let (ac, bd) = (a.wrapping_mul(c), b.wrapping_mul(d));
    let [sum, more, less] = [ad.wrapping_add(cb), cb.wrapping_sub(ad), ad.wrapping_sub(cb)];
    [(sum, bd), (ac, bd), (more, bd), (cb, ad), (less, bd), (ad, cb)]
}

/// For each of the [`WAYS`], the first value that makes `target` with the `second`.
#[inline(always)]
fn needs(target: Ratio, second: Ratio) -> [Ratio; 6] {
    let [sum, product, more, over, less, under] = results(target, second);
    [less, under, more, over, sum, product]
}

impl Lanes {
    #[inline(always)]
    fn of(ratios: [Ratio; 6]) -> Self {
        let lane = |lane: usize| ratios.get(lane).copied().unwrap_or_default();
        Self(std::array::from_fn(|it| lane(it).0), std::array::from_fn(|it| lane(it).1))
    }

    #[inline(always)]
    fn splat((above, below): Ratio) -> Self {
        Self([above; 8], [below; 8])
    }
}

/// Finds which of the `wanted` trees have `pair` and a `second` value make a `target`, and says if
/// any do. It is one plain loop over the lanes, so that it compiles to vector instructions.
#[inline(never)]
fn meet<const FLAT: bool>(
    pair: &[Ratio; 2],
    second: &Lanes,
    target: &Lanes,
    wanted: &Trees,
    hits: &mut Trees,
) -> bool {
    let (has, mut any) = (results(pair[0], pair[1]), 0);
    for lane in 0..8 {
        let needed = needs((target.0[lane], target.1[lane]), (second.0[lane], second.1[lane]));
        let of = |first: usize| {
            let hit = |way: usize| {
                let ((a, b), (c, d)) = (has[first], needed[way]);
                let is_hit =
                    (!FLAT || starts_flat(first, way)) && a.wrapping_mul(d) == b.wrapping_mul(c);
                u16::from(is_hit) << (first % 2 * 8 + way)
            };
            hit(0) | hit(1) | hit(2) | hit(3) | hit(4) | hit(5)
        };
        let rows = [of(0) | of(1), of(2) | of(3), of(4) | of(5)];
        for (row, bits) in rows.into_iter().enumerate() {
            hits.0[row][lane] = bits & wanted.0[row][lane];
            any |= hits.0[row][lane];
        }
    }
    any != 0
}

/// Whether a flat tree can have a step take the result of an `inner` one, on its right or its left.
#[inline(always)]
const fn may_take(outer: Basic, inner: Basic, on_right: bool) -> bool {
    let may_continue = if outer.is_commutative() { inner.is_commutative() } else { !on_right };
    outer.is_additive() != inner.is_additive() || may_continue
}

/// The cards of a pair ascend, so one of its differences is negative.
#[inline(always)]
const fn starts_flat(first: usize, way: usize) -> bool {
    first != MIRRORED && may_take(WAYS[way].0, WAYS[first].0, WAYS[way].1)
}

/// The trees to try: those that are flat on the cards `a b c d` one at a time, by whether `a > c`,
/// `b > c` and `c > d`; then those that are flat on two pairs; then all.
const WANTED: [Trees; 10] = {
    let (mut table, mut index) = ([Trees::NONE; 10], 0);
    while index < 10 * 216 {
        let (row, first, way, lane) = (index / 216, index / 36 % 6, index / 6 % 6, index % 6);
        let [(opening, takes_a), (op, is_swapped), (other, ends_swapped)] =
            [WAYS[first], WAYS[way], WAYS[lane]];
        let repeats_early = opening as u8 == op as u8 && row & (if takes_a { 1 } else { 2 }) != 0;
        let repeats_late = op as u8 == other as u8 && !is_swapped && row & 4 != 0;
        let is_flat = match row {
            TWO_PAIRS => may_take(op, other, !is_swapped) && lane != MIRRORED,
            _ => may_take(other, op, ends_swapped) && !repeats_early && !repeats_late,
        };
        if row == ALL || is_flat && starts_flat(first, way) {
            table[row].insert(first, way, lane);
        }
        index += 1;
    }
    table
};
const TWO_PAIRS: usize = 8;
const ALL: usize = 9;

/// Passes on every tree of the ascending `cards` that makes `target`, among a few that do not. Each
/// comes once, and without its mirror images. With `FLAT`, trees that are not flat or have a
/// negative step may be left out.
///
/// It does nothing, and returns `None`, if a number is too big for a machine word.
#[inline(always)]
pub(super) fn sift<const FLAT: bool>(
    cards: &[Frac; 4],
    target: &Frac,
    take: &mut impl FnMut(Candidate),
) -> Option<()> {
    let ratio = |number: &Frac| number.to_pair().map(|(p, q)| (p as i16, q as i16));
    let small = [ratio(&cards[0])?, ratio(&cards[1])?, ratio(&cards[2])?, ratio(&cards[3])?];
    let goal = ratio(target)?;
    // Equal cards have equal ranks.
    let mut rank = [0; 4];
    for place in 1..4 {
        rank[place] = rank[place - 1] + u8::from(cards[place - 1] != cards[place]);
    }
    // A zero is written last, so its chains do not ascend.
    let order_bits = if cards[0].is_zero() { 0 } else { 7 };
    let step = |way: usize, x: usize, y: usize| {
        let (op, is_swapped) = WAYS[way];
        let (left, right) = std::hint::select_unpredictable(is_swapped, (y, x), (x, y));
        (op, left as u8, right as u8)
    };
    let mut hits = Trees::NONE;

    for d in (0..4).filter(|&d| d == 0 || rank[d - 1] != rank[d]) {
        let needed = Lanes::of(needs(goal, small[d]));
        let [x, y, z] = [0, 1, 2].map(|place| place + usize::from(place >= d));
        for (a, b, c, twin) in [(y, z, x, None), (x, z, y, Some(x)), (x, y, z, Some(y))] {
            if twin.is_some_and(|twin| rank[twin] == rank[c]) {
                continue;
            }
            let after = |x: usize, y: usize| usize::from(rank[x] > rank[y]);
            let row = (after(a, c) | after(b, c) << 1 | after(c, d) << 2) & order_bits;
            let (pair, wanted) = ([small[a], small[b]], &WANTED[if FLAT { row } else { ALL }]);
            if meet::<FLAT>(&pair, &Lanes::splat(small[c]), &needed, wanted, &mut hits) {
                hits.for_each(|first, way, lane| {
                    if first < MIRRORED || rank[a] != rank[b] {
                        take([step(first, a, b), step(way, 4, c), step(lane, 5, d)]);
                    }
                });
            }
        }
    }

    let are_new = [true, rank[1] != rank[2], rank[0] != rank[1] && rank[2] != rank[3]];
    for ((b, c, d), is_new) in [(1, 2, 3), (2, 1, 3), (3, 1, 2)].into_iter().zip(are_new) {
        let (pair, wanted) = ([small[0], small[b]], &WANTED[if FLAT { TWO_PAIRS } else { ALL }]);
        let second = Lanes::of(results(small[c], small[d]));
        if is_new && meet::<FLAT>(&pair, &second, &Lanes::splat(goal), wanted, &mut hits) {
            let has_twins = (rank[0], rank[b]) == (rank[c], rank[d]);
            hits.for_each(|first, way, lane| {
                let is_repeat = first >= MIRRORED && rank[0] == rank[b]
                    || lane >= MIRRORED && rank[c] == rank[d]
                    || has_twins && (lane < first || lane == first && way >= MIRRORED);
                if !is_repeat {
                    take([step(first, 0, b), step(lane, c, d), step(way, 4, 5)]);
                }
            });
        }
    }
    Some(())
}
