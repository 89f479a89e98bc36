//! Inputs that nothing was tuned to, beside the peer.

use make24_solver::{Puzzle, Solver};

use crate::hands::{Dealer, every, puzzle};
use crate::job::{Call, Row};
use crate::peer::Peer;

pub fn rows(seed: u64) -> Vec<Row> {
    let dealer = &mut Dealer::new(seed);
    let (target, low) = (dealer.number(10..=99), dealer.number(2..=12));
    let (high, far) = (low + 12, dealer.number(100..=999));
    let row = |name: String, hands: Vec<Puzzle>, call, ratio| {
        let peer = Peer::new(&hands, call);
        Row::library(&name, hands, call, None).beside(&peer, Some(ratio))
    };
    let mut different = |size, target| puzzle(dealer.draw(size, 1..=13), target);
    let unequal = (0..1_000).map(|_| different(6, target)).collect();
    let (listed, unreachable) = (different(7, target), first_gap(&different(7, 0)));
    let mut rows = vec![
        row(format!("Four of 1..13 to {target}, all"), every(4, 1..=13, target), Call::All, 2.0),
        row(format!("Four of {low}..{high} to 24, all"), every(4, low..=high, 24), Call::All, 2.0),
        row(
            format!("Five of {low}..{high} to {target}"),
            every(5, low..=high, target),
            Call::One,
            8.0,
        ),
        row(format!("Six of 1..8 to {far}"), every(6, 1..=8, far), Call::One, 15.0),
        row(format!("Six different cards to {target}"), unequal, Call::One, 15.0),
        row(format!("{:?} to {target}, all", listed.cards()), vec![listed], Call::All, 4.0),
        row(
            format!("{:?} cannot make {}", unreachable.cards(), unreachable.target()),
            vec![unreachable],
            Call::One,
            20.0,
        ),
    ];
    let dealt = [
        ("Six of three values", 6, low..=low + 2, Call::One, 15.0),
        ("Five of 100..9999", 5, 100..=9_999, Call::One, 8.0),
        ("Cold, four of 1..50", 4, 1..=50, Call::Cold, 1.0),
        ("Cold, four of 1..13", 4, 1..=13, Call::Cold, 1.0),
        ("Cold, seven of 1..25", 7, 1..=25, Call::Cold, 2.0),
    ];
    for (name, size, values, call, ratio) in dealt {
        rows.push(row(
            format!("{name} to {target}"),
            dealer.hands(size, values, target),
            call,
            ratio,
        ));
    }
    rows
}

/// The same cards, with the least positive whole target that they cannot make.
fn first_gap(hand: &Puzzle) -> Puzzle {
    let made = Solver::new()
        .reachable_in(&hand.into(), hand.rules(), 1..=100_000)
        .expect("seven cards are within budget");
    let gap = made.into_iter().zip(1..).take_while(|(made, next)| made == next).count() + 1;
    Puzzle::new(hand.cards(), gap).expect("the cards were a puzzle already")
}
