//! Some solutions of a hand that is too large to list, found by rewriting those that `solve` gives.
//!
//! Each round cuts a part of a solution into four pieces, and puts them together in every other way
//! that gives the same value. The choices are fixed, so the solutions are too.

use std::ops::Range;

use frac_core::Frac;
use make24_expr::{Expr, Node};
use smallvec::{SmallVec, smallvec};

use super::four;
use crate::budget::Meter;
use crate::exhaustive::Token;
use crate::hand::{Hand, places};
use crate::listing::Listing;
use crate::{GaveUp, Rules, Solver};

impl Solver {
    /// Offers the listing some solutions of six or more cards, and says if it then has `enough`.
    pub(super) fn sample(
        &mut self,
        hand: &Hand,
        target: &Frac,
        rules: Rules,
        enough: usize,
    ) -> Result<bool, GaveUp> {
        let Some(start) = self.one(&hand.cards, target, rules)? else { return Ok(false) };
        wander(start, rules, enough, &mut self.listing, &mut self.meter)?;
        // A solution with large steps has few neighbours. Fixing a first step leads to another.
        let steps = |pair| rules.ops.basic().map(move |op| (pair, op));
        for (pair, op) in hand.parts(hand.all(), 2).flat_map(steps) {
            if self.listing.len() >= enough {
                break;
            }
            let [small, large] =
                [pair.trailing_zeros(), pair.ilog2()].map(|it| &hand.cards[it as usize]);
            let Ok(made) = rules.basic_step(op, large, small) else { continue };
            let mut cards: Vec<_> =
                places(hand.all() ^ pair).map(|it| hand.cards[it].clone()).collect();
            let twins = cards.iter().filter(|&card| *card == made).count();
            cards.push(made.clone());
            let Some(found) = self.one(&cards, target, rules)? else { continue };
            let (mut nodes, made) = (found.nodes().to_vec(), Node::Number(made));
            let place = (0..nodes.len()).filter(|&place| nodes[place] == made).nth(twins);
            if let Some(place) = place {
                let cards = [large, small].map(|card| Node::Number(card.clone()));
                nodes.splice(place..=place, cards.into_iter().chain([Node::Op(op.op())]));
            }
            let start = Expr::from_nodes(nodes).expect("a step replaces its result");
            wander(start, rules, enough, &mut self.listing, &mut self.meter)?;
        }
        Ok(self.listing.len() >= enough)
    }
}

/// Offers the listing `start`, and the solutions around it until there are well over `enough`, or
/// no new ones turn up.
fn wander(
    start: Expr,
    rules: Rules,
    enough: usize,
    listing: &mut Listing,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let mut noise = 0_u64;
    let mut pick = |count: usize| {
        noise = noise.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (noise >> 33) as usize % count
    };
    let is_whole = start.try_fold(Frac::clone, |op, it| rules.whole().step(op, &it)).is_ok();
    let rules = if is_whole { rules.whole() } else { rules };
    listing.offer_expr(&start);
    let mut current = start;
    let (patience, mut vain_rounds) = (50 * current.nodes().len(), 0);
    while vain_rounds < patience && listing.len() < 500 + 2 * enough {
        vain_rounds += 1;
        let (nodes, parts) = (current.nodes(), parts(&current));
        let (span, value) = &parts[pick(parts.len())];
        if span.len() < 7 {
            continue;
        }
        let mut pieces: SmallVec<[usize; 4]> = smallvec![span.end - 1];
        while pieces.len() < 4 {
            let place = pick(pieces.len());
            if parts[pieces[place]].0.len() > 1 {
                pieces[place] -= 1;
                pieces.push(parts[pieces[place]].0.start - 1);
            }
        }
        pieces.sort_by_key(|&end| &parts[end].1);
        let mut found = Vec::new();
        four::each_solution(
            &std::array::from_fn(|it| parts[pieces[it]].1.clone()),
            value,
            rules,
            |order| {
                let mut new = nodes[..span.start].to_vec();
                for item in order {
                    match item {
                        Token::Card(piece) => {
                            new.extend_from_slice(&nodes[parts[pieces[piece]].0.clone()])
                        }
                        Token::Op(op) => new.push(Node::Op(op.op())),
                    }
                }
                new.extend_from_slice(&nodes[span.end..]);
                found.push(Expr::from_nodes(new).expect("one whole part replaces another"));
            },
        );
        meter.charge(12 * (nodes.len() * (1 + found.len())) as u64)?;
        let known = listing.len();
        found.iter().for_each(|expr| listing.offer_expr(expr));
        if listing.len() > known {
            vain_rounds = 0;
        }
        meter.hold(listing.memory())?;
        if !found.is_empty() {
            current = found.swap_remove(pick(found.len()));
        }
    }
    Ok(())
}

/// For each node, the nodes and the value of the part that ends there.
fn parts(expr: &Expr) -> Vec<(Range<usize>, Frac)> {
    let mut parts: Vec<(Range<usize>, Frac)> = Vec::new();
    for (end, node) in expr.nodes().iter().enumerate() {
        parts.push(match node {
            Node::Number(card) => (end..end + 1, card.clone()),
            Node::Op(op) => {
                let right = &parts[end - 1];
                let left = &parts[right.0.start - 1];
                let value = op.eval(&[left.1.clone(), right.1.clone()]).expect("a legal step");
                (left.0.start..end + 1, value)
            }
            _ => unreachable!("a solution has only cards and operators"),
        });
    }
    parts
}
