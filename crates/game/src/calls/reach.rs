//! What a hand can make, whatever the target.

use frac_core::Frac;
use make24_expr::Notation;
use make24_solver::{Cards, GaveUp, Rules, Solver};

use super::{Call, CommonOptions};
use crate::{Hand, Outcome, Record, RowError, Searcher, Targets};

crate::options! {
    /// The options of `reach`.
    pub struct ReachOptions in "Values" {
        /// Keep only the whole numbers from A to B [default: a row's own, else all values]
        targets: Option<Targets> as "A..B",
        /// Add an expression for each value
        solutions: bool,
        /// How to write expressions [default: ascii]
        notation: Notation as "NOTATION",
        /// The rules and the budget
        common: CommonOptions,
    }
}

impl Call for ReachOptions {
    type Record = Record;

    fn common(&self) -> &CommonOptions {
        &self.common
    }

    #[inline]
    fn record(&self, searcher: &mut Searcher, hand: &Hand) -> Result<(Record, Outcome), RowError> {
        let (solver, rules) = (searcher.next_hand(), hand.ruleset.rules);
        self.common.search.engine.check(rules)?;
        let values = match self.targets.or(hand.targets) {
            None => solver.reachable(&hand.cards, rules),
            Some(targets) => (solver.reachable_in(&hand.cards, rules, targets.range()))
                .map(|values| values.into_iter().map(Frac::from).collect()),
        };
        let mut record = Record::new(hand.cards.clone(), hand.ruleset);
        record.gave_up = values.as_ref().err().map(|&reason| reason.into());
        if self.solutions
            && let Ok(values) = &values
        {
            match values.iter().map(|it| self.solution(solver, &hand.cards, rules, it)).collect() {
                Ok(solutions) => record.solutions = Some(solutions),
                Err(reason) => record.gave_up = Some(GaveUp::into(reason)),
            }
        }
        record.reachable = Some(values.ok());
        let outcome = record.outcome();
        Ok((record, outcome))
    }
}

impl ReachOptions {
    fn solution(
        &self,
        solver: &mut Solver,
        cards: &Cards,
        rules: Rules,
        value: &Frac,
    ) -> Result<String, GaveUp> {
        let solution = solver.solve(&cards.clone().aim_at(value.clone()).with_rules(rules))?;
        Ok(solution.expect("a value that is reached has a solution").render(self.notation))
    }
}
