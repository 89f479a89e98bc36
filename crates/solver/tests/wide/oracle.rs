//! The wider rules by brute force on num-rational's big type, written from their definitions. It
//! shares no code with the solver: not its numbers, its operators or its rules.

use std::collections::{BTreeMap, BTreeSet};

use frac_core::{BigInt, BigRational as Q};
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

#[derive(Clone, Debug)]
pub struct Laws {
    /// Some of `+ - * / ^`, `!`, `r` for the root, `n` for negation and `j` for joining.
    pub ops: String,
    pub fractions: bool,
    pub negatives: bool,
    pub zero: bool,
    pub any_subset: bool,
    pub in_order: bool,
    pub digits: u8,
}

/// A number on the table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number {
    pub value: Q,
    /// The one-digit cards that it is written with, or 0 if it is not written with such cards.
    pub digits: usize,
}

/// Each value, with the fewest cards and then the fewest wider steps that make it.
pub type Costs = BTreeMap<Q, (usize, usize)>;

pub fn whole(number: i64) -> Q {
    Q::from_integer(number.into())
}

/// Finds the root by halving an interval.
fn root(number: &BigInt, degree: &BigInt) -> Option<BigInt> {
    if *number <= BigInt::one() {
        return Some(number.clone());
    }
    let degree = degree.to_u64().filter(|&degree| degree <= number.bits())?;
    let (mut low, mut high) = (BigInt::one(), BigInt::one() << (number.bits() / degree + 1));
    while low < high {
        let middle: BigInt = (&low + &high) >> 1;
        if Pow::pow(&middle, degree) < *number { low = middle + 1 } else { high = middle }
    }
    (Pow::pow(&low, degree) == *number).then_some(low)
}

fn power(base: &Q, exponent: &Q) -> Option<Q> {
    if base.is_zero() {
        return exponent.is_positive().then(Q::zero);
    } else if base.is_negative() && !exponent.is_integer() {
        return None;
    }
    let [above, below] = [base.numer(), base.denom()].map(|it| root(&it.abs(), exponent.denom()));
    let size = Q::new_raw(above?, below?);
    // 2 ^ 333 has more than a hundred digits.
    let bits = size.numer().bits().max(size.denom().bits()) as i64 - 1;
    let size = match size.is_one() {
        true => size,
        false => {
            size.pow(exponent.numer().to_i32().filter(|&it| i64::from(it).abs() * bits < 333)?)
        }
    };
    Some(if base.is_negative() && exponent.numer().bit(0) { -size } else { size })
}

impl Laws {
    pub fn card(&self, value: Q) -> Number {
        let is_digit = (0..10).any(|digit| value == whole(digit)) && self.ops.contains('j');
        Number { value, digits: is_digit.into() }
    }

    /// The result of a step, if the laws allow it.
    pub fn step(&self, op: char, operands: &[&Number]) -> Option<Number> {
        let (a, b) = (&operands[0].value, &operands[operands.len() - 1].value);
        let value = match (op, operands) {
            _ if !self.ops.contains(op) => return None,
            ('+', [_, _]) => a + b,
            ('-', [_, _]) => a - b,
            ('*', [_, _]) => a * b,
            ('/', [_, _]) if !b.is_zero() => a / b,
            ('^', [_, _]) => power(a, b)?,
            ('j', [x, y]) if x.digits > 0 && y.digits == 1 && !a.is_zero() => {
                format!("{a}{b}").parse().ok()?
            }
            ('!', [_]) if a.is_integer() => {
                let last = a.numer().to_u8().filter(|&last| last <= 100)?;
                Q::from_integer((1..=last).map(BigInt::from).product())
            }
            ('r', [_]) if !a.is_negative() => {
                Q::new_raw(root(a.numer(), &2.into())?, root(a.denom(), &2.into())?)
            }
            ('n', [_]) => -a,
            _ => return None,
        };
        let is_long = |part: &BigInt| part.magnitude().to_string().len() > self.digits.into();
        let is_refused = !self.fractions && !value.is_integer()
            || !self.negatives && value.is_negative()
            || !self.zero && value.is_zero()
            || self.ops.contains(['^', '!']) && (is_long(value.numer()) || is_long(value.denom()));
        let digits = if op == 'j' { operands[0].digits + 1 } else { 0 };
        (!is_refused).then_some(Number { value, digits })
    }

    /// What the numbers on a table make.
    pub fn costs(&self, table: &[Number]) -> Costs {
        let mut by_mask = vec![BTreeMap::<Number, usize>::new(); 1 << table.len()];
        let mut costs = Costs::new();
        for mask in 1..by_mask.len() {
            let mut fresh = Vec::new();
            if mask.is_power_of_two() {
                fresh.push((table[mask.ilog2() as usize].clone(), 0));
            }
            for left in (1..mask).filter(|left| left & !mask == 0) {
                if self.in_order && left.ilog2() > (mask ^ left).trailing_zeros() {
                    continue;
                }
                for (a, x) in &by_mask[left] {
                    for (b, y) in &by_mask[mask ^ left] {
                        for op in "+-*/^j".chars() {
                            let steps = x + y + usize::from("^j".contains(op));
                            fresh.extend(self.step(op, &[a, b]).map(|made| (made, steps)));
                        }
                    }
                }
            }
            while let Some((number, steps)) = fresh.pop() {
                if by_mask[mask].get(&number).is_none_or(|&known| steps < known) {
                    let turned = "!rn".chars().filter_map(|op| self.step(op, &[&number]));
                    fresh.extend(turned.map(|made| (made, steps + 1)));
                    by_mask[mask].insert(number, steps);
                }
            }
            if self.any_subset || mask + 1 == by_mask.len() {
                for (number, &steps) in &by_mask[mask] {
                    let cost = (mask.count_ones() as usize, steps);
                    let least = costs.entry(number.value.clone()).or_insert(cost);
                    *least = cost.min(*least);
                }
            }
        }
        costs
    }

    /// Every tree of all the numbers, in postfix, whose steps of one operand change something.
    pub fn trees(&self, table: &[Number]) -> Vec<(Number, String)> {
        let mut trees = Vec::new();
        if let [only] = table {
            trees.push((only.clone(), only.value.to_string()));
        }
        for mask in 1..(1_usize << table.len()) - 1 {
            let side = |bit| (0..table.len()).filter(move |at| mask >> at & 1 == bit);
            if self.in_order && side(1).max() > side(0).min() {
                continue;
            }
            let [left, right] = [1, 0]
                .map(|bit| self.trees(&side(bit).map(|at| table[at].clone()).collect::<Vec<_>>()));
            for ((a, x), (b, y)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
                let tree = |op| Some((self.step(op, &[a, b])?, format!("{x} {y} {op}")));
                trees.extend("+-*/^j".chars().filter_map(tree));
            }
        }
        let mut next = 0;
        while let Some((number, text)) = trees.get(next).cloned() {
            for op in "!rn".chars().filter(|&op| op != 'n' || !text.ends_with('n')) {
                let made = self.step(op, &[&number]).filter(|made| made.value != number.value);
                trees.extend(made.map(|made| (made, format!("{text} {op}"))));
            }
            next += 1;
        }
        trees
    }

    /// Each step that changes something, as text, with the table after it.
    pub fn moves(&self, table: &[Number]) -> BTreeSet<(String, Vec<Number>)> {
        let mut moves = BTreeSet::new();
        for (i, j) in (0..table.len()).flat_map(|i| (0..table.len()).map(move |j| (i, j))) {
            if self.in_order && (j < i || j > i + 1 && !self.any_subset) {
                continue;
            }
            let operands = if i == j { vec![&table[i]] } else { vec![&table[i], &table[j]] };
            for op in self.ops.chars() {
                let Some(made) = self.step(op, &operands) else { continue };
                if i == j && made.value == table[i].value {
                    continue;
                }
                let mut after = table.to_vec();
                if self.in_order {
                    after.splice(i..=j, [made]);
                } else {
                    after[i] = made;
                    after.drain(j..j + usize::from(i != j));
                    after.sort();
                }
                let values = operands.iter().map(|it| it.value.clone()).collect();
                moves.insert((self.name(op, values), after));
            }
        }
        // Of two equal numbers, no player would spend the one that can still be joined.
        let joinable = |table: &[Number]| table.iter().filter(|it| it.digits > 0).count();
        let is_beaten = |(name, after): &(String, Vec<Number>)| {
            moves.iter().any(|other| other.0 == *name && joinable(&other.1) > joinable(after))
        };
        moves.iter().filter(|it| self.in_order || !is_beaten(it)).cloned().collect()
    }

    /// A step as text, the same for both orders of `+` and `*`.
    pub fn name(&self, op: char, mut operands: Vec<Q>) -> String {
        if "+*".contains(op) {
            operands.sort();
        }
        operands.iter().fold(op.to_string(), |text, operand| format!("{text} {operand}"))
    }
}
