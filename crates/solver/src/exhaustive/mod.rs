//! The three plain engines. Each tries whole expressions in turn and reports the hits.

mod dfs;
mod rpn;
mod shapes;

use frac_core::Frac;
use frac_core::search::{Number, Quick};
use make24_expr::{Basic, Expr, Node};

use crate::budget::Meter;
use crate::hand::{Hand, Subset, places};
use crate::listing::Listing;
use crate::walk::{Halt, Walk, satisfied};
use crate::{Engine, GaveUp, Rules};

/// One item of an expression in postfix order. A card is its place in the hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Token {
    Card(usize),
    Op(Basic),
}

/// A question for one of the plain engines.
pub(crate) struct Exhaustive<'a> {
    pub engine: Engine,
    pub hand: &'a Hand,
    pub target: &'a Frac,
    pub rules: Rules,
    pub meter: &'a mut Meter,
}

type OnHit<'a> = &'a mut dyn FnMut(&[Token], &mut Meter) -> Walk;

/// What an engine works with.
struct Run<'a, N> {
    hand: &'a Hand,
    cards: Vec<N>,
    target: N,
    rules: Rules,
    /// Whether both orders of the operands of `+` and `*` must be reported.
    mirrors: bool,
    meter: &'a mut Meter,
    on_hit: OnHit<'a>,
}

impl Exhaustive<'_> {
    /// The first solution found.
    pub fn first(&mut self) -> Result<Option<Expr>, GaveUp> {
        let (hand, mut found) = (self.hand, None);
        self.run(hand.playable(self.rules.any_subset), false, &mut |tokens, _| {
            found = Some(expr(tokens, hand));
            Err(Halt::Satisfied)
        })?;
        Ok(found)
    }

    /// Offers the listing every solution that uses `size` cards.
    #[inline(never)]
    pub fn list(&mut self, size: u32, listing: &mut Listing) -> Result<(), GaveUp> {
        let hand = self.hand;
        self.run(hand.parts(hand.all(), size), listing.wants_mirrors(), &mut |tokens, meter| {
            listing.offer_expr(&expr(tokens, hand));
            let work = 8 * tokens.len() as u64;
            meter.charge(work)?;
            Ok(meter.hold(listing.memory())?)
        })
    }

    fn run(
        &mut self,
        subsets: impl Iterator<Item = Subset>,
        mirrors: bool,
        on_hit: OnHit<'_>,
    ) -> Result<(), GaveUp> {
        let outcome = if Quick::holds(self.hand.cards.iter().chain([self.target])) {
            self.run_on::<Quick>(subsets, mirrors, on_hit)
        } else {
            self.run_on::<Frac>(subsets, mirrors, on_hit)
        };
        satisfied(outcome).map(drop)
    }

    fn run_on<N: Number>(
        &mut self,
        mut subsets: impl Iterator<Item = Subset>,
        mirrors: bool,
        on_hit: OnHit<'_>,
    ) -> Walk {
        let Self { engine, hand, rules, .. } = *self;
        let cards = hand.cards.iter().map(N::from_frac).collect();
        let target = N::from_frac(self.target);
        let run = &mut Run { hand, cards, target, rules, mirrors, meter: self.meter, on_hit };
        subsets.try_for_each(|subset| match engine {
            Engine::Dfs => dfs::search(run, subset),
            Engine::Shapes => shapes::search(run, subset),
            Engine::Rpn | Engine::Dp => rpn::search(run, subset),
        })
    }
}

impl<N: Number> Run<'_, N> {
    /// The result of a step, if it is legal.
    #[inline]
    fn step(&mut self, op: Basic, left: &N, right: &N) -> Result<Option<N>, Halt> {
        self.meter.charge(N::COST)?;
        Ok(self.rules.basic_step(op, left, right).ok())
    }

    /// Reports a whole expression if its value is the target.
    #[inline]
    fn finish(&mut self, value: &N, tokens: &[Token]) -> Walk {
        if value.same(&self.target) { (self.on_hit)(tokens, self.meter) } else { Ok(()) }
    }
}

fn expr(tokens: &[Token], hand: &Hand) -> Expr {
    let node = |token: &Token| match *token {
        Token::Card(place) => Node::Number(hand.cards[place].clone()),
        Token::Op(op) => Node::Op(op.op()),
    };
    Expr::from_nodes(tokens.iter().map(node).collect())
        .expect("an engine reports whole expressions")
}

/// The places of the `unused` cards, skipping those that equal an earlier one of them.
fn choices(hand: &Hand, unused: Subset) -> impl Iterator<Item = usize> {
    places(unused).filter(move |&at| hand.first_equal(at) == at || unused >> (at - 1) & 1 == 0)
}
