//! [`respell`](super::respell()) on machine words, for the usual solution.

use frac_core::Frac;
use make24_expr::{Basic, Expr, Node};

use super::order::{Member, Place, Rough, move_pairs_last};
use crate::Rules;

const MOST_CARDS: usize = 8;

/// One node of a solution in postfix order.
#[derive(Clone, Copy)]
pub(crate) enum Item {
    Card(u32),
    Op(Basic),
}

/// A card, or a finished sum or product.
#[derive(Clone, Copy, Default)]
struct Part {
    value: i64,
    /// The nodes in postfix order, four bits each from the top down: a card's number, or
    /// [`MOST_CARDS`] plus an operator's.
    code: u64,
    bits: u32,
}

/// A sum, a product or a card, whose members lie on the stack from `start` on.
#[derive(Clone, Copy, Default)]
struct Open {
    value: i64,
    /// `+` or `*`.
    op: Option<Basic>,
    start: usize,
}

struct Speller {
    parts: [Part; 2 * MOST_CARDS],
    part_count: usize,
    members: [Member; MOST_CARDS],
}

/// The respelled expression, if it has up to eight small cards, its cards and steps are whole and
/// positive, and it has only operators that any flat spelling may use. Each such spelling is legal.
#[inline]
pub(super) fn respell(expr: &Expr, rules: Rules) -> Option<Expr> {
    if rules.is_wide() || !super::allows_flat(rules.ops) || expr.nodes().len() >= 2 * MOST_CARDS {
        return None;
    }
    let mut items = [Item::Card(0); 2 * MOST_CARDS];
    for (item, node) in items.iter_mut().zip(expr.nodes()) {
        *item = match node {
            Node::Number(card) => Item::Card(card.to_i64()?.try_into().ok().filter(|&it| it > 0)?),
            Node::Op(op) => Item::Op(op.basic()?),
            _ => return None,
        };
    }
    spell(&items[..expr.nodes().len()])
}

/// The flat spelling of a solution of up to eight positive cards, if its steps are whole and positive.
pub(crate) fn spell(items: &[Item]) -> Option<Expr> {
    let mut speller = Speller {
        parts: [Part::default(); _],
        part_count: MOST_CARDS,
        members: [Member::default(); _],
    };
    let (mut stack, mut depth, mut cards, mut end) = ([Open::default(); MOST_CARDS], 0, 0, 0);
    for &item in items {
        let op = match item {
            Item::Op(op) => op,
            Item::Card(card) => {
                let (value, place) = (card.into(), Place::of_card(&card.into()));
                speller.parts[cards] = Part { value, code: cards as u64, bits: 4 };
                speller.members[end] = Member { place, part: cards as u32 };
                stack[depth] = Open { value, op: None, start: end };
                (depth, cards, end) = (depth + 1, cards + 1, end + 1);
                continue;
            }
        };
        let (left, right) = (stack[depth - 2], stack[depth - 1]);
        let (a, b) = (left.value, right.value);
        let value = match op {
            Basic::Add => a.checked_add(b),
            Basic::Sub => (a > b).then(|| a - b),
            Basic::Mul => a.checked_mul(b),
            Basic::Div => (a % b == 0).then(|| a / b),
        }?;
        let chain = if op.is_additive() { Basic::Add } else { Basic::Mul };
        let mut middle = speller.close(left, right.start, Some(chain))?;
        for place in right.start..speller.close(right, end, Some(chain))? {
            let mut member = speller.members[place];
            member.place = member.place.inverted_if(op != chain);
            let mut at = middle;
            while at > left.start && speller.members[at - 1].place > member.place {
                speller.members[at] = speller.members[at - 1];
                at -= 1;
            }
            speller.members[at] = member;
            middle += 1;
        }
        (depth, end) = (depth - 1, middle);
        stack[depth - 1] = Open { value, op: Some(chain), start: left.start };
    }
    speller.close(stack[0], end, None)?;
    let Part { code, bits, .. } = speller.parts[speller.members[0].part as usize];
    let mut nodes = Vec::with_capacity(bits as usize / 4);
    for place in (0..bits / 4).rev() {
        let number = (code >> (4 * place) & 15) as usize;
        match Basic::ALL.get(number.wrapping_sub(MOST_CARDS)) {
            Some(op) => nodes.push(Node::Op(op.op())),
            None => nodes.push(Node::Number((speller.parts[number].value as u32).into())),
        }
    }
    Expr::from_nodes(nodes).ok()
}

impl Speller {
    /// Makes one member of those of `open`, unless it is a card or goes on as a `chain`. It takes
    /// and returns the place at which they end.
    #[inline(always)]
    fn close(&mut self, open: Open, end: usize, chain: Option<Basic>) -> Option<usize> {
        match open.op {
            Some(op) if open.op != chain => self.finish(op, open, end).map(|()| open.start + 1),
            _ => Some(end),
        }
    }

    fn finish(&mut self, op: Basic, open: Open, end: usize) -> Option<()> {
        let (members, parts) = (&mut self.members[open.start..end], &self.parts);
        move_pairs_last(members, |part| &parts[part].value);
        let (first, rest) = members.split_first_mut().filter(|it| !it.0.place.is_inverse())?;
        let mut whole = Part { value: open.value, ..parts[first.part as usize] };
        for member in rest {
            let Part { code, bits, .. } = parts[member.part as usize];
            let op = MOST_CARDS as u64 + op as u64 + u64::from(member.place.is_inverse());
            whole.code = (whole.code << bits | code) << 4 | op;
            whole.bits += bits + 4;
        }
        let place = Place::of_step(op.op(), Rough::of(&Frac::from(open.value)));
        *first = Member { place, part: self.part_count as u32 };
        self.parts[self.part_count] = whole;
        self.part_count += 1;
        Some(())
    }
}
