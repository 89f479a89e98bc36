//! Writes a solution from its flat form.

use std::cell::Cell;

use frac_core::Frac;
use make24_expr::{Expr, Node, Op};
use smallvec::SmallVec;

use super::order::{Member, Place, Rough, move_pairs_last};
use crate::{Puzzle, Rules, Sign};

impl Puzzle {
    /// A solution as the solver would write it: each sum and product as one chain, additions before
    /// subtractions, products first, and a pair that cancels last.
    ///
    /// A sum or product stays as it is where that would break the rules, or bring the first
    /// fractional or negative step into the solution. The value and the algebraic class never change.
    pub fn tidy(&self, solution: Expr) -> Expr {
        respell(solution, self.rules())
    }
}

/// See [`Puzzle::tidy`].
pub(crate) fn respell(mut expr: Expr, rules: Rules) -> Expr {
    if let Some(respelled) = super::quick::respell(&expr, rules) {
        return respelled;
    }
    // A chain that had to stay may be free to change once the chains inside it have.
    for _ in 0..expr.nodes().len() {
        let (nodes, has_kept) = (expr.nodes(), Cell::new(false));
        let mut speller = Speller { nodes, parts: SmallVec::new(), rules, has_kept };
        if speller.evaluate().is_none() {
            break;
        }
        let mut written = Vec::with_capacity(nodes.len());
        speller.write(nodes.len() - 1, &mut written);
        let is_final = !speller.has_kept.get() || written == nodes;
        drop(speller);
        expr = Expr::from_nodes(written).expect("a respelled expression is whole");
        if is_final {
            break;
        }
    }
    expr
}

struct Speller<'a> {
    nodes: &'a [Node],
    /// For each node, the value of the part that ends there and the node at which it begins.
    parts: SmallVec<[(Frac, usize); 16]>,
    rules: Rules,
    /// Whether some sum or product could not be written as one chain.
    has_kept: Cell<bool>,
}

/// The terms of a sum or the factors of a product, each numbered by its last node.
type Members = SmallVec<[Member; 8]>;

/// The operators of a sum or of a product: the plain one, and its inverse.
type Chain = [Op; 2];

fn chain_of(op: Op) -> Option<Chain> {
    op.basic().map(|op| if op.is_additive() { [Op::Add, Op::Sub] } else { [Op::Mul, Op::Div] })
}

impl Speller<'_> {
    /// Works out the parts, and forbids the kinds of step that the expression does without.
    fn evaluate(&mut self) -> Option<()> {
        let (mut fractional, mut negative) = (false, false);
        for (end, node) in self.nodes.iter().enumerate() {
            let part = match node {
                Node::Number(number) => (number.clone(), end),
                Node::Op(op) => {
                    let (last, start) = &self.parts[end - 1];
                    let (value, start) = match op.arity() {
                        1 => (op.eval(std::slice::from_ref(last)).ok()?, *start),
                        _ => {
                            let (first, start) = &self.parts[start - 1];
                            (op.eval(&[first.clone(), last.clone()]).ok()?, *start)
                        }
                    };
                    fractional |= !value.is_integer();
                    negative |= value.is_negative();
                    (value, start)
                }
                _ => return None,
            };
            self.parts.push(part);
        }
        self.rules.fractions &= fractional;
        if !negative {
            self.rules.sign = self.rules.sign.max(Sign::NotNegative);
        }
        Some(())
    }

    /// Appends the part that ends at the node `end`.
    #[inline(always)]
    fn write(&self, end: usize, out: &mut Vec<Node>) {
        match &self.nodes[end] {
            Node::Op(op) => self.write_step(*op, end, out),
            number => out.push(number.clone()),
        }
    }

    fn write_step(&self, op: Op, end: usize, out: &mut Vec<Node>) {
        let mut members = Members::new();
        if let Some(chain) = chain_of(op) {
            self.gather(chain, end, false, &mut members);
            if self.arrange(chain, &mut members) {
                self.write(members[0].part as usize, out);
                for member in &members[1..] {
                    self.write(member.part as usize, out);
                    out.push(Node::Op(chain[usize::from(member.place.is_inverse())]));
                }
                return;
            }
            self.has_kept.set(true);
        }
        if op.arity() == 2 {
            self.write(self.parts[end - 1].1 - 1, out);
        }
        self.write(end - 1, out);
        out.push(Node::Op(op));
    }

    /// Collects the members of the chain that ends at `end`, from left to right.
    fn gather(&self, chain: Chain, end: usize, inverse: bool, members: &mut Members) {
        let value = &self.parts[end].0;
        let place = match self.nodes[end] {
            Node::Op(op) if chain.contains(&op) => {
                self.gather(chain, self.parts[end - 1].1 - 1, inverse, members);
                return self.gather(chain, end - 1, inverse ^ (op == chain[1]), members);
            }
            Node::Op(op) => Place::of_step(op, Rough::of(value)),
            _ => Place::of_card(value),
        };
        members.push(Member { place: place.inverted_if(inverse), part: end as u32 });
    }

    /// Puts the members in the best order that the rules allow, and says whether there is one.
    fn arrange(&self, chain: Chain, members: &mut Members) -> bool {
        if self.rules.in_order {
            return self.is_legal(chain, members);
        }
        members.sort_by_key(|member| member.place);
        let mut paired = members.clone();
        if move_pairs_last(&mut paired, |node| &self.parts[node].0) && self.is_legal(chain, &paired)
        {
            *members = paired;
        } else if !self.is_legal(chain, members) {
            // Zero, negative or fractional cards may allow only the order that was given.
            members.sort_unstable_by_key(|member| (member.place.is_inverse(), member.part));
            if !self.is_legal(chain, members) {
                members.sort_unstable_by_key(|member| member.part);
                return self.is_legal(chain, members);
            }
        }
        true
    }

    fn is_legal(&self, chain: Chain, members: &[Member]) -> bool {
        let step = |total, member: &Member| {
            let op = chain[usize::from(member.place.is_inverse())];
            self.rules.step(op, &[total, self.value(*member).clone()])
        };
        !members[0].place.is_inverse()
            && members[1..].iter().try_fold(self.value(members[0]).clone(), step).is_ok()
    }

    fn value(&self, member: Member) -> &Frac {
        &self.parts[member.part as usize].0
    }
}
