//! Decides which divisions of two integers are really one fractional number.

use frac_core::Frac;

use crate::Node;

/// A division of two numbers that stand side by side in the text.
pub(super) struct Quotient {
    pub place: Place,
    /// The node of the numerator.
    pub above: usize,
    /// The node of the denominator. The division is the next node.
    pub below: usize,
}

/// Where a quotient stands in its product, from the strongest claim to be a card to the weakest.
///
/// Equal quotients use up the same cards, so the only choice is which of them to leave as
/// divisions. Leaving those that come last here is never worse, and no search is needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Place {
    /// `(1/2)`, as a fractional number is printed.
    Printed,
    /// `1/2 * 6`. As a division it is a step that makes a fraction.
    First,
    /// `6 * 1/2`. As a division it has the same value, by steps that are just as legal.
    Factor,
    /// `6 / 1/2`. As a division it has another value.
    Divisor,
}

/// Joins the quotients that are written the way a fractional number is printed.
pub(super) fn join_printed(nodes: Vec<Node>, quotients: &[Quotient]) -> Vec<Node> {
    let mut nodes = spread(nodes);
    join(&mut nodes, quotients.iter().filter(|it| it.place == Place::Printed), |_| true);
    nodes.into_iter().flatten().collect()
}

/// Joins as many quotients as there are fractional cards for them.
#[inline]
pub(super) fn join_cards(
    nodes: Vec<Node>,
    mut quotients: Vec<Quotient>,
    cards: &[Frac],
) -> Vec<Node> {
    if quotients.is_empty() {
        return nodes;
    }
    let mut spare = cards.to_vec();
    let mut take = |number: &Frac| {
        spare.iter().position(|card| card == number).map(|it| spare.swap_remove(it)).is_some()
    };
    // A decimal has no other reading, so it takes its card first.
    for node in &nodes {
        if let Node::Number(number) = node {
            take(number);
        }
    }
    quotients.sort_by_key(|quotient| quotient.place);
    let mut nodes = spread(nodes);
    join(&mut nodes, quotients.iter(), &mut take);
    // What is left of `-1/2` may be a minus sign before the card 1/2, unless -1 is a card.
    let is_signed = |it: &&Quotient| matches!(&nodes[it.above], Some(Node::Number(top)) if top.is_negative() && !cards.contains(top));
    let signed: Vec<_> = quotients.iter().filter(is_signed).collect();
    join(&mut nodes, signed.into_iter(), |fraction| take(&-fraction));
    nodes.into_iter().flatten().collect()
}

/// Nodes that can be taken out without moving the others.
fn spread(nodes: Vec<Node>) -> Vec<Option<Node>> {
    nodes.into_iter().map(Some).collect()
}

fn join<'a>(
    nodes: &mut [Option<Node>],
    quotients: impl Iterator<Item = &'a Quotient>,
    mut accept: impl FnMut(&Frac) -> bool,
) {
    for &Quotient { above, below, .. } in quotients {
        if let (Some(Node::Number(top)), Some(Node::Number(bottom))) =
            (&nodes[above], &nodes[below])
            && let Some(fraction) = in_lowest_terms(top, bottom).filter(&mut accept)
        {
            nodes[above] = Some(Node::Number(fraction));
            nodes[below..=below + 1].fill(None);
        }
    }
}

/// The fraction that is written `top/bottom`, if there is one.
fn in_lowest_terms(top: &Frac, bottom: &Frac) -> Option<Frac> {
    let value = top.checked_div(bottom).filter(|value| !value.is_integer())?;
    let denominator = match value.to_pair() {
        Some((_, denominator)) => Frac::from(denominator),
        None => value.to_big().denom().clone().into(),
    };
    (denominator == *bottom).then_some(value)
}
