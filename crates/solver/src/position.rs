//! A game in progress: the legal moves, and playing one.

use std::cell::RefCell;

use frac_core::Frac;
use make24_expr::{Expr, Op, Operands};

use crate::puzzle::Origin;
use crate::{IllegalStep, Puzzle, Step};

/// The numbers on the table, with the target and the rules.
///
/// A result goes to the end of the table or, where the order is fixed, takes its operands' place.
///
/// ```
/// use make24_solver::{Op, Position, Puzzle};
///
/// let start = Position::new(Puzzle::new([4, 6], 24)?);
/// assert_eq!(start.moves().len(), 6);
/// assert!(start.play(&start.move_at(Op::Mul, &[0, 1])?).is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Puzzle);

/// A legal step in some [`Position`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    op: Op,
    places: Operands<usize>,
    result: Frac,
}

impl Move {
    /// The operator.
    pub fn op(&self) -> Op {
        self.op
    }

    /// Where its operands lie on the table, counted from 0.
    pub fn places(&self) -> &[usize] {
        &self.places
    }

    /// What it makes.
    pub fn result(&self) -> &Frac {
        &self.result
    }
}

impl Position {
    /// The start of a game.
    pub fn new(puzzle: Puzzle) -> Self {
        Self(puzzle)
    }

    /// What is left to solve. Its numbers may have outgrown the limit on cards.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0
    }

    /// The numbers on the table.
    pub fn numbers(&self) -> &[Frac] {
        self.0.cards()
    }

    /// Whether the target is made, with as many of the cards as the rules ask.
    pub fn is_won(&self) -> bool {
        let is_done = self.0.rules().any_subset || self.numbers().len() == 1;
        is_done && self.numbers().contains(self.0.target())
    }

    /// Each legal move once: of those that differ only in the order of `+` or `*`, or in which of
    /// two equal numbers they take, the first.
    pub fn moves(&self) -> Vec<Move> {
        let (rules, count) = (self.0.rules(), self.numbers().len());
        let is_twin = |a: usize, b: usize| {
            !rules.in_order
                && self.numbers()[a] == self.numbers()[b]
                && self.0.origin(a) == self.0.origin(b)
        };
        let mut moves = Vec::new();
        let mut add = |op, places: &[usize]| moves.extend(self.move_at(op, places));
        for first in (0..count).filter(|&it| !(0..it).any(|other| is_twin(other, it))) {
            for second in first + 1..count {
                let is_new = |other: usize| other == first || !is_twin(other, second);
                // A pair has come up before if a twin of its second number lies before the first.
                if !(0..second).all(is_new) {
                    continue;
                }
                for op in rules.ops.iter().filter(|op| op.arity() == 2) {
                    add(op, &[first, second]);
                    if !op.is_commutative() && !is_twin(first, second) {
                        add(op, &[second, first]);
                    }
                }
            }
            rules.ops.iter().filter(|op| op.arity() == 1).for_each(|op| add(op, &[first]));
        }
        moves
    }

    /// The move that applies `op` to the numbers at `places`, if it is legal.
    pub fn move_at(&self, op: Op, places: &[usize]) -> Result<Move, IllegalStep> {
        let (rules, count) = (self.0.rules(), self.numbers().len());
        let places = match *places {
            [only] if op.arity() == 1 && only < count => Operands::One([only]),
            [a, b] if op.arity() == 2 && a != b && a.max(b) < count => Operands::Two([a, b]),
            _ => return Err(IllegalStep::NotOnTable),
        };
        let result = rules.step(op, &places.map(|place| self.numbers()[place].clone()))?;
        if let Operands::Two([a, b]) = places {
            // Cards between the two are given up, which only a game of any subset allows.
            if rules.in_order && (b < a || b > a + 1 && !rules.any_subset) {
                return Err(IllegalStep::Order);
            }
            let can_join = self.0.origin(a) != Origin::Other && self.0.origin(b) == Origin::Digit;
            if op == Op::Join && !can_join {
                return Err(IllegalStep::Undefined(make24_expr::Undefined::Domain(op)));
            }
        }
        Ok(Move { op, places, result })
    }

    /// The position after a move of this one.
    #[must_use]
    pub fn play(&self, played: &Move) -> Self {
        let mut next = self.0.clone();
        let origin = if played.op == Op::Join { Origin::Joined } else { Origin::Other };
        next.replace(
            |place| self.takes(played, place),
            self.landing(played),
            &played.result,
            origin,
        );
        Self(next)
    }

    /// Whether the number at `place` leaves the table.
    fn takes(&self, played: &Move, place: usize) -> bool {
        match played.places {
            Operands::Two([a, b]) if self.0.rules().in_order => (a..=b).contains(&place),
            places => places.contains(&place),
        }
    }

    /// Where the result lies afterwards.
    fn landing(&self, played: &Move) -> usize {
        match self.0.rules().in_order {
            true => played.places[0],
            false => self.numbers().len() - played.places.len(),
        }
    }

    /// A move of this position, as a player writes it down.
    pub fn step(&self, played: &Move) -> Step {
        Step {
            op: played.op,
            operands: played.places.map(|place| self.numbers()[place].clone()),
            result: played.result.clone(),
            remaining: self.play(played).numbers().to_vec(),
        }
    }

    /// The moves that work `expr` out, in the order of evaluation. Each of its numbers stands for
    /// the first one on the table that fits.
    pub fn route(&self, expr: &Expr) -> Result<Vec<Move>, IllegalStep> {
        // Each number on the table has a tag, which follows it from place to place.
        let tags = RefCell::new((0..self.numbers().len()).collect::<Vec<_>>());
        let (mut claimed, mut from) = (0_u32, 0);
        let leaf = |number: &Frac| {
            let is_free = |&it: &usize| claimed >> it & 1 == 0 && self.numbers()[it] == *number;
            let mut places = (from..self.numbers().len()).chain(0..from).filter(is_free);
            let place = places.next().ok_or(IllegalStep::NotOnTable)?;
            claimed |= 1 << place;
            from = if self.0.rules().in_order { place + 1 } else { 0 };
            Ok(place)
        };
        let (mut position, mut moves) = (self.clone(), Vec::new());
        expr.try_fold(leaf, |op, operands| {
            let tags = &mut *tags.borrow_mut();
            let place = |tag: &Result<usize, IllegalStep>| {
                let tag = (*tag)?;
                tags.iter().position(|&it| it == tag).ok_or(IllegalStep::Order)
            };
            let places = operands.iter().map(place).collect::<Result<Vec<_>, _>>()?;
            let played = position.move_at(op, &places)?;
            let mut taken = (0..).map(|place| position.takes(&played, place));
            tags.retain(|_| taken.next() == Some(false));
            let tag = self.numbers().len() + moves.len();
            tags.insert(position.landing(&played), tag);
            position = position.play(&played);
            moves.push(played);
            Ok::<_, IllegalStep>(Ok(tag))
        })??;
        Ok(moves)
    }

    /// The [`route`](Self::route) of `expr`, as a player writes it down.
    pub fn steps(&self, expr: &Expr) -> Result<Vec<Step>, IllegalStep> {
        let mut position = self.clone();
        let write = |played: &Move| {
            let step = position.step(played);
            position = position.play(played);
            step
        };
        Ok(self.route(expr)?.iter().map(write).collect())
    }
}
