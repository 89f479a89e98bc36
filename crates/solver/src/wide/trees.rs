//! Builds solutions from the cards up, only for the values that lead to the target, and keeps of
//! each class of parts just the trees that could end up simplest.

use std::cell::RefCell;
use std::rc::Rc;

use frac_core::Frac;
use hashbrown::HashMap;
use make24_expr::{Expr, Op, Operands};

use super::backward::{Goal, Way};
use super::search::Search;
use super::set::{heap_bytes, work};
use super::signs::Signs;
use crate::GaveUp;
use crate::hand::Hand;
use crate::listing::{Class, Context, Fronts, Listing, Part, Tree};
use crate::walk::satisfied;

const TREE_WORK: u64 = 12;
const ENTRY_BYTES: usize = 192;

/// What decides where a tree may still be used.
#[derive(Clone, Copy)]
struct Cost {
    wider_steps: u8,
    signs: Signs<()>,
}

/// A tree that is in the forest.
type Planted = (Part, Cost);
/// One that is not yet.
type Seedling = (Class, Tree, Cost);
type Take<'a, T> = &'a mut dyn FnMut(&mut T, Seedling) -> Result<(), GaveUp>;

pub(super) struct Trees<'a> {
    search: Search<'a>,
    listing: &'a mut Listing,
    hand: Hand,
    ways: HashMap<Goal, Rc<[Way]>>,
    /// By goal and the most wider steps allowed.
    parts: HashMap<(Goal, u8), Rc<[Planted]>>,
    /// Fronts have a slot for every class, so they are reused.
    spare_fronts: Vec<Fronts>,
    /// The bytes held outside the search's memo and the listing.
    bytes: usize,
    /// Whether a tree may have been left out for its wider steps.
    pub was_cut: bool,
}

impl<'a> Trees<'a> {
    pub fn new(search: Search<'a>, listing: &'a mut Listing, hand: Hand) -> Self {
        let (ways, parts, bytes) = (HashMap::new(), HashMap::new(), search.other_bytes);
        Self { search, listing, hand, ways, parts, spare_fronts: Vec::new(), bytes, was_cut: false }
    }

    /// Offers the listing the solutions of `goal` with up to `most_steps` wider steps.
    pub fn offer(&mut self, goal: Goal, most_steps: u8) -> Result<(), GaveUp> {
        if !self.search.makes(goal.0, &goal.1)? {
            return Ok(());
        }
        self.each_tree(&goal, most_steps, &mut |trees, (class, tree, _)| {
            trees.listing.offer(class, tree);
            Ok(())
        })
    }

    fn account(&mut self, work: u64, bytes: usize) -> Result<(), GaveUp> {
        self.bytes += bytes;
        self.search.other_bytes = self.bytes + self.listing.memory();
        self.search.meter.charge(work)?;
        self.search.hold(0)
    }

    fn ways(&mut self, goal: Goal) -> Result<Rc<[Way]>, GaveUp> {
        if let Some(ways) = self.ways.get(&goal) {
            return Ok(ways.clone());
        }
        let (mut ways, mut bytes) = (Vec::new(), ENTRY_BYTES + heap_bytes(&goal.1));
        satisfied(self.search.each_way(goal.0, &goal.1, &mut |search, way| {
            bytes += 3 * size_of::<Way>() + way.heap_bytes();
            ways.push(way);
            Ok(search.hold(bytes)?)
        }))?;
        self.account(TREE_WORK, bytes)?;
        Ok(self.ways.entry(goal).or_insert(ways.into()).clone())
    }

    fn parts(&mut self, goal: &Goal, most_steps: u8) -> Result<Rc<[Planted]>, GaveUp> {
        let key = (goal.clone(), most_steps);
        if let Some(parts) = self.parts.get(&key) {
            return Ok(parts.clone());
        }
        let (mut fronts, mut kept) = (self.spare_fronts.pop().unwrap_or_default(), Vec::new());
        let before = fronts.memory();
        self.each_tree(goal, most_steps, &mut |trees, seedling| {
            if trees.is_unbeaten(&mut fronts, &seedling) {
                kept.push(seedling);
                trees.account(0, 4 * size_of::<Seedling>())?;
            }
            Ok(())
        })?;
        // No earlier tree beats one that is kept, but a later one may.
        fronts.clear();
        kept.reverse();
        self.bytes -= 3 * size_of_val(&*kept);
        kept.retain(|seedling| self.is_unbeaten(&mut fronts, seedling));
        let parts = kept.into_iter().map(|seedling| self.plant(seedling)).collect();
        fronts.clear();
        self.account(TREE_WORK, ENTRY_BYTES + fronts.memory() - before)?;
        self.spare_fronts.push(fronts);
        Ok(self.parts.entry(key).or_insert(parts).clone())
    }

    fn is_unbeaten(&self, fronts: &mut Fronts, &(class, tree, _): &Seedling) -> bool {
        fronts.offer(class, tree, |a, b| self.listing.forest.dominates(a, b, &Context::ANY))
    }

    fn plant(&mut self, (class, tree, cost): Seedling) -> Planted {
        ((class, self.listing.forest.plant(tree)), cost)
    }

    /// What is left of `most_steps` after `steps`, if they fit. The greatest number is no limit.
    fn spend(&mut self, most_steps: u8, steps: u8) -> Option<u8> {
        self.was_cut |= steps > most_steps;
        if most_steps == u8::MAX { Some(u8::MAX) } else { most_steps.checked_sub(steps) }
    }

    fn each_tree(&mut self, goal: &Goal, most_steps: u8, take: Take<Self>) -> Result<(), GaveUp> {
        let sources = self.search.sources(goal.0, &goal.1);
        for source in &sources {
            let steps = || source.steps(&sources);
            let Some(most_steps) = self.spend(most_steps, steps().count() as u8) else { continue };
            let take = &mut |trees: &mut Self, seedling| {
                let grow = |seedling, (op, value)| {
                    let operand = trees.plant(seedling);
                    trees.step(op, Operands::One([operand]), value)
                };
                let grown = steps().try_fold(seedling, grow);
                trees.account(TREE_WORK * work(&goal.1), 0)?;
                grown.map_or(Ok(()), |seedling| take(trees, seedling))
            };
            for way in self.ways((goal.0, source.value.clone()))?.iter() {
                self.each_tree_by(way, &source.value, most_steps, take)?;
            }
        }
        Ok(())
    }

    fn each_tree_by(
        &mut self,
        way: &Way,
        value: &Frac,
        most_steps: u8,
        take: Take<Self>,
    ) -> Result<(), GaveUp> {
        let (op, [left, right], has_mirror) = match way {
            Way::Step { op, operands, has_mirror } => (*op, operands, *has_mirror),
            Way::Numeral(expr) => {
                let seedling = self.numeral(expr);
                let fits = self.spend(most_steps, seedling.2.wider_steps).is_some();
                return if fits { take(self, seedling) } else { Ok(()) };
            }
        };
        let Some(most_steps) = self.spend(most_steps, op.basic().is_none().into()) else {
            return Ok(());
        };
        let has_mirror = has_mirror && self.listing.wants_mirrors();
        for &left in self.parts(left, most_steps)?.iter() {
            let Some(most_steps) = self.spend(most_steps, left.1.wider_steps) else { continue };
            for &right in self.parts(right, most_steps)?.iter() {
                for operands in
                    [[left, right], [right, left]].into_iter().take(1 + usize::from(has_mirror))
                {
                    match self.step(op, Operands::Two(operands), value) {
                        Some(seedling) => take(self, seedling)?,
                        None => self.search.meter.charge(2)?,
                    }
                }
            }
        }
        Ok(())
    }

    /// A step on trees, unless it leaves a minus sign that reordering removes or is not wanted.
    fn step(&mut self, op: Op, operands: Operands<Planted>, value: &Frac) -> Option<Seedling> {
        let rules = self.search.memo.pass.rules;
        let signs = Signs::checked(op, operands.map(|(_, cost)| cost.signs), value, rules)?;
        let steps = operands.iter().map(|(_, cost)| cost.wider_steps);
        let wider_steps = steps.fold(op.basic().is_none().into(), u8::saturating_add);
        let (class, tree) = self.listing.step(op, operands.map(|(part, _)| part), value);
        self.listing.admits(&tree).then_some((class, tree, Cost { wider_steps, signs }))
    }

    fn numeral(&mut self, expr: &Expr) -> Seedling {
        let rules = self.search.memo.pass.rules;
        let trees = RefCell::new(self);
        let card = |card: &Frac| {
            let trees = &mut **trees.borrow_mut();
            let part = trees.listing.card(trees.hand.cards.partition_point(|it| it < card));
            let cost = Cost { wider_steps: 0, signs: Signs::of_card(card, rules) };
            ((part, cost), card.clone())
        };
        let (((class, root), cost), _) = expr.fold(card, |op, operands| {
            let trees = &mut **trees.borrow_mut();
            let parts = operands.clone().map(|(part, _)| part);
            let value = op.eval(&operands.map(|(_, value)| value)).expect("the digits join");
            let seedling = trees.step(op, parts, &value).expect("digits have no sign");
            (trees.plant(seedling), value)
        });
        (class, trees.into_inner().listing.forest.trees[root as usize], cost)
    }
}
