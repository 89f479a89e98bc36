//! A game in progress: the legal moves, and playing one.

mod route;

use frac_core::Frac;
use make24_expr::{Op, Operands};
use smallvec::SmallVec;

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

impl Origin {
    /// The origin of what `op` makes.
    pub(crate) fn after(op: Op) -> Self {
        if op == Op::Join { Self::Joined } else { Self::Other }
    }

    /// Whether a number from `next` may be written after one from here.
    pub(crate) fn joins(self, next: Self) -> bool {
        self != Self::Other && next == Self::Digit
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
    /// two equal numbers they take, the first that spares a card for joining. One that changes
    /// nothing, such as `2!`, is left out.
    pub fn moves(&self) -> Vec<Move> {
        let (rules, numbers) = (self.0.rules(), self.numbers());
        let is_twin = |a: usize, b: usize| !rules.in_order && numbers[a] == numbers[b];
        // For each number, the twins that are taken before it: by other steps, and by joining.
        let queues = [false, true].map(|is_join| {
            let turn = |place| (self.can_join(place) != is_join, place);
            let ahead =
                |a| (0..numbers.len()).filter(|&b| is_twin(a, b) && turn(b) < turn(a)).count();
            (0..numbers.len()).map(ahead).collect::<SmallVec<[_; 8]>>()
        });
        let mut moves = Vec::new();
        let mut add = |op, places: &[usize]| {
            let Ok(new) = self.move_at(op, places) else { return };
            let is_idle = matches!(places, &[only] if numbers[only] == new.result);
            let is_repeat = rules.in_order && moves.iter().any(|old| self.is_same(old, &new));
            if !is_idle && !is_repeat {
                moves.push(new);
            }
        };
        for first in 0..numbers.len() {
            for second in first + 1..numbers.len() {
                let are_twins = is_twin(first, second);
                for op in rules.ops.iter().filter(|op| op.arity() == 2) {
                    let ahead = &queues[usize::from(op == Op::Join)];
                    if ahead[first] + ahead[second] == usize::from(are_twins) {
                        add(op, &[first, second]);
                        if !op.is_commutative() && !are_twins {
                            add(op, &[second, first]);
                        }
                    }
                }
            }
            if queues[0][first] == 0 {
                rules.ops.iter().filter(|op| op.arity() == 1).for_each(|op| add(op, &[first]));
            }
        }
        moves
    }

    fn can_join(&self, place: usize) -> bool {
        self.0.origin(place) != Origin::Other
    }

    /// Whether two moves calculate the same and leave the same, as both `1 * 1` do in `1 1 1`.
    fn is_same(&self, a: &Move, b: &Move) -> bool {
        let operands = |played: &Move| {
            let mut operands: Vec<_> =
                played.places.iter().map(|&it| &self.numbers()[it]).collect();
            operands.sort_by_key(|&it| played.op.is_commutative().then_some(it));
            operands
        };
        (a.op, &a.result) == (b.op, &b.result)
            && operands(a) == operands(b)
            && self.play(a).table() == self.play(b).table()
    }

    fn table(&self) -> Vec<(&Frac, Origin)> {
        self.numbers().iter().enumerate().map(|(at, number)| (number, self.0.origin(at))).collect()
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
            if op == Op::Join && !self.0.origin(a).joins(self.0.origin(b)) {
                return Err(IllegalStep::Undefined(make24_expr::Undefined::Domain(op)));
            }
        }
        Ok(Move { op, places, result })
    }

    /// The position after a move of this one.
    #[must_use]
    pub fn play(&self, played: &Move) -> Self {
        let mut next = self.0.clone();
        let origin = Origin::after(played.op);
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
}
