//! Finds the routes that people look for, by undoing one step after another from the target.
//!
//! A step adds or takes away a card or the product of two, multiplies by a card or by the sum or
//! difference of two, or divides by a card. All its numbers are whole and positive, so it is legal
//! wherever its operator is. Short routes come first, and far less likely ones are then left out.

use frac_core::Frac;
use make24_expr::{Basic, Expr};
use make24_solver::{Puzzle, Rules};
use smallvec::SmallVec;

use super::hand::{Hand, positive};
use super::odds;

/// The most cards in a route.
const LONGEST: u32 = 6;
/// Routes are left out whose odds are below this share of the ease so far.
const NEGLIGIBLE: f64 = 0.25;
/// The pairs of cards that may be looked at. Six cards never need so many.
const EFFORT: u32 = 200_000;

pub(super) struct Found {
    pub ease: f64,
    pub likeliest: Expr,
    /// The cards that it leaves, where the rules want them used.
    pub spare: Vec<Frac>,
}

/// A card, or a step on two cards with the larger first.
#[derive(Clone, Copy)]
enum Part {
    Card(u32),
    Pair(Basic, u32, u32),
}

/// The steps that were undone, from the last one on.
type Path = SmallVec<[(Basic, Part); LONGEST as usize]>;

/// What is left to do.
#[derive(Clone, Copy)]
struct Goal {
    value: u32,
    /// A bit for each card that is not yet used.
    free: u32,
    /// How many of them must make the value.
    cards: u32,
    /// Those of the steps undone so far.
    odds: f64,
    /// A sum counts once, so its terms are undone by ascending rank, from this one on.
    rank: u32,
}

/// Subtractions are undone first, which keeps every subtotal positive; then cards before products.
const PRODUCT_RANK: u32 = 32;
const ADDED_RANK: u32 = 2048;

struct Search<'a> {
    hand: &'a Hand,
    rules: Rules,
    effort: u32,
    path: Path,
    ease: f64,
    floor: f64,
    best: Option<(f64, Path, Part, u32)>,
}

pub(super) fn run(puzzle: &Puzzle) -> Option<Found> {
    let (value, rules, hand) =
        (positive(puzzle.target())?, puzzle.rules(), &Hand::new(puzzle.cards()));
    let (effort, path, ease, floor, best) = (EFFORT, Path::new(), 0.0, odds::UNUSUAL, None);
    let mut search = Search { hand, rules, effort, path, ease, floor, best };
    for cards in 1..=hand.usable.count_ones().min(LONGEST) {
        let spare = if rules.any_subset { 0 } else { hand.cards.len() as u32 - cards };
        let odds = odds::get_rid_of(spare);
        search.visit(Goal { value, free: hand.usable, cards, odds, rank: 0 });
    }

    let (_, path, first, free) = search.best.take()?;
    let redo = |made, &(op, part): &(Basic, Part)| Expr::binary(op, made, part.expr());
    let likeliest = path.iter().rev().fold(first.expr(), redo);
    Some(Found { ease: search.ease, likeliest, spare: search.spare(free).cloned().collect() })
}

impl Part {
    fn expr(self) -> Expr {
        match self {
            Self::Card(card) => Expr::number(card),
            Self::Pair(op, large, small) => {
                Expr::binary(op, Expr::number(large), Expr::number(small))
            }
        }
    }
}

impl Search<'_> {
    fn visit(&mut self, goal: Goal) {
        let hand = self.hand;
        for (place, card) in hand.distinct(goal.free, 0) {
            let free = goal.free ^ 1 << place;
            let rest = Goal { free, cards: goal.cards - 1, ..goal };
            self.try_term(rest, Part::Card(card), card, place);
            if rest.cards == 0 {
                continue;
            }
            if card > 1 {
                self.try_factor(rest, Part::Card(card), card);
                self.try_divisor(rest, card);
            }
            for (other, large) in hand.distinct(free, place) {
                self.effort = self.effort.saturating_sub(1);
                let rest = Goal { free: free ^ 1 << other, cards: rest.cards - 1, ..rest };
                let made = |step: f64| Goal { odds: rest.odds * step, ..rest };
                let pair = |op| Part::Pair(op, large, card);
                if card > 1 && self.allows(Basic::Mul) {
                    let place_in_sum = if rest.cards > 0 { odds::ASIDE } else { 1.0 };
                    let rest = made(place_in_sum * odds::multiply(card, large));
                    let rank = other * PRODUCT_RANK;
                    self.try_term(rest, pair(Basic::Mul), large * card, rank + place);
                }
                if rest.cards > 1 && self.allows(Basic::Add) {
                    self.try_factor(made(odds::ADD), pair(Basic::Add), large + card);
                }
                if rest.cards > 1 && large - card > 1 && self.allows(Basic::Sub) {
                    self.try_factor(made(odds::SUBTRACT), pair(Basic::Sub), large - card);
                }
            }
        }
    }

    #[inline]
    fn allows(&self, op: Basic) -> bool {
        self.rules.ops.contains(op)
    }

    /// Tries `part` as a term of the goal. Like the next two, it takes the goal less the part's cards.
    #[inline(always)]
    fn try_term(&mut self, goal: Goal, part: Part, term: u32, rank: u32) {
        let may_add = ADDED_RANK + rank >= goal.rank;
        if goal.cards == 0 {
            if may_add && term == goal.value {
                self.count(goal, part);
            }
            return;
        }
        if let (true, Some(value)) = (rank >= goal.rank, goal.value.checked_add(term)) {
            self.undo(Basic::Sub, part, Goal { value, rank, ..goal }, odds::SUBTRACT);
        }
        if may_add && term < goal.value {
            let (value, rank) = (goal.value - term, ADDED_RANK + rank);
            self.undo(Basic::Add, part, Goal { value, rank, ..goal }, odds::ADD);
        }
    }

    #[inline(always)]
    fn try_factor(&mut self, goal: Goal, part: Part, factor: u32) {
        if goal.cards > 1 && goal.value.is_multiple_of(factor) && goal.value > factor {
            let value = goal.value / factor;
            let step = odds::BRACKET * odds::multiply(value, factor);
            self.undo(Basic::Mul, part, Goal { value, rank: 0, ..goal }, step);
        }
    }

    #[inline(always)]
    fn try_divisor(&mut self, goal: Goal, divisor: u32) {
        if let Some(value) = goal.value.checked_mul(divisor) {
            let step = odds::divide(value) * if goal.cards > 1 { odds::BRACKET } else { 1.0 };
            self.undo(Basic::Div, Part::Card(divisor), Goal { value, rank: 0, ..goal }, step);
        }
    }

    /// Goes on to the goal that undoing a step leaves, if its routes could count.
    #[inline(always)]
    fn undo(&mut self, op: Basic, part: Part, goal: Goal, step: f64) {
        /// The best odds of making a number from so many cards.
        const AT_BEST: [f64; LONGEST as usize] = {
            let (one, more) = (odds::BEST, odds::ADD);
            [0.0, 1.0, one, one * more, one * more * more, one * more * more * more]
        };
        let odds = goal.odds * step;
        if self.hand.may_make(goal.value, goal.free, goal.cards)
            && odds * AT_BEST[goal.cards as usize] >= self.floor
            && self.allows(op)
            && self.effort > 0
        {
            self.path.push((op, part));
            self.visit(Goal { odds, ..goal });
            self.path.pop();
        }
    }

    /// Counts the route that begins with `first` and follows the path back.
    #[cold]
    fn count(&mut self, goal: Goal, first: Part) {
        let is_stuck = match self.spare(goal.free).take(3).collect::<SmallVec<[_; 3]>>()[..] {
            [only] => !only.is_zero() && !only.is_one(),
            [small, large] => small != large && !(large - small).is_one(),
            _ => false,
        };
        if is_stuck {
            return;
        }
        self.ease += goal.odds;
        self.floor = self.floor.max(self.ease * NEGLIGIBLE);
        if self.best.as_ref().is_none_or(|best| goal.odds > best.0) {
            self.best = Some((goal.odds, self.path.clone(), first, goal.free));
        }
    }

    /// The cards that a route leaves and that the rules want used.
    fn spare(&self, free: u32) -> impl Iterator<Item = &Frac> {
        let spare = if self.rules.any_subset { 0 } else { free | !self.hand.usable };
        let places = self.hand.cards.iter().enumerate();
        places.filter_map(move |(place, card)| (spare >> place & 1 == 1).then_some(card))
    }
}
