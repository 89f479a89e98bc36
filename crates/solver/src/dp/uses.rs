//! Between the two passes of a listing: the steps that each goal is built by, and its context.

use std::ops::Range;

use make24_expr::Basic;

use super::goals::{Goal, Goals};
use crate::listing::{Context, LastStep, Listing};

#[derive(Default)]
pub(super) struct Uses {
    /// The goals to build, most cards first, each with its places in `steps`.
    goals: Vec<(u32, Range<u32>)>,
    /// An operator, and the goals on its left and on its right.
    steps: Vec<(Basic, u32, u32)>,
    /// By goal. It is empty where the goals must serve in any context.
    contexts: Vec<Context>,
}

impl Uses {
    /// Goes down the open goals. If they will serve one `whole` goal `only`, each gets its context.
    pub fn trace<N>(&mut self, goals: &mut Goals<N>, only: Option<usize>, listing: &Listing) {
        self.goals.clear();
        self.steps.clear();
        self.contexts.clear();
        self.goals.reserve(goals.open.len());
        self.steps.reserve(goals.steps.len());
        if let Some(whole) = only {
            self.contexts.resize(goals.all.len(), Context::NONE);
            self.contexts[whole] = Context::ANY;
        }
        goals.open.sort_unstable_by_key(|&(cards, _)| cards);
        for &(_, goal) in goals.open.iter().rev() {
            let (start, context) = (self.steps.len() as u32, *self.context(goal as usize));
            if context.is_used() {
                self.add_steps(goals, &goals.all[goal as usize], context, listing);
                self.goals.push((goal, start..self.steps.len() as u32));
            }
        }
    }

    #[inline(always)]
    fn add_steps<N>(
        &mut self,
        goals: &Goals<N>,
        goal: &Goal<N>,
        outer: Context,
        listing: &Listing,
    ) {
        let (is_flat, start) = (listing.shortcuts().flat_only, self.steps.len());
        let places = goal.steps.clone().unwrap_or_default();
        for step in &goals.steps[places.start as usize..places.end as usize] {
            let (op, (a, b)) = (step.way.op, step.way.order(step.known, step.other));
            // Two equal halves give each step twice.
            let is_same = |&it: &_| it == (op, a, b) || op.is_commutative() && it == (op, b, a);
            if !step.is_taken || step.is_even && self.steps[start..].iter().any(is_same) {
                continue;
            }
            // In a flat tree, either side of `+` and `*` may be the member that is written last.
            let turns = op.is_commutative() & (is_flat | listing.wants_mirrors()) & (a != b);
            for (is_wanted, left, right) in [(true, a, b), (turns, b, a)] {
                let [chain, member] = [left, right].map(|goal| &goals.all[goal as usize].stand);
                let place = member.as_last(op);
                let is_in_order = goal.ends.reach(op, place) & chain.may_take(op, place);
                if is_wanted & (is_in_order | !is_flat) {
                    self.steps.push((op, left, right));
                    if !self.contexts.is_empty() {
                        self.contexts[left as usize].add_chain_use(op, place, &outer);
                        self.contexts[right as usize].add_use(op, &outer);
                    }
                }
            }
        }
    }

    /// The goals to build, fewest cards first, each with what [`Self::last_steps`] takes.
    pub fn in_order(&self) -> impl Iterator<Item = (usize, Range<u32>)> {
        self.goals.iter().rev().map(|(goal, steps)| (*goal as usize, steps.clone()))
    }

    /// The steps at these `places`, on the trees that the `goals` have by now.
    #[inline(always)]
    pub fn last_steps<N>(
        &self,
        places: Range<u32>,
        goals: &[Goal<N>],
    ) -> impl Iterator<Item = LastStep> {
        self.steps[places.start as usize..places.end as usize].iter().map(|&(op, left, right)| {
            let [left, right] = [left, right].map(|goal| goals[goal as usize].trees.clone());
            LastStep { op, left, right }
        })
    }

    #[inline(always)]
    pub fn context(&self, goal: usize) -> &Context {
        self.contexts.get(goal).unwrap_or(&Context::ANY)
    }

    pub fn memory(&self) -> usize {
        size_of_val(&*self.goals) + size_of_val(&*self.steps) + size_of_val(&*self.contexts)
    }
}
