//! What is known about one hand: the one shape of `solve --json`, batches and tables.

use frac_core::Frac;
use make24_expr::{Distinct, Expr, Notation};
use make24_game::Difficulty;
use make24_solver::{Closest, GaveUp, Position, Puzzle, Solutions};

use crate::{Fields, Searcher, Targets, Value};

/// A puzzle, and the answer to a [`Query`] about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// The cards in the order given, the target and the rules.
    pub puzzle: Puzzle,
    /// What was asked.
    pub query: Query,
    /// The nearest value, if it was asked for and the target cannot be made.
    pub closest: Option<Closest>,
    /// How hard the puzzle is, if that was asked for and it is solvable.
    pub difficulty: Option<Difficulty>,
    /// In an unordered table, the number of orders that the cards can stand in.
    pub orderings: Option<u64>,
    /// Why a part of the answer is missing.
    pub gave_up: Option<GaveUp>,
    found: Found,
}

#[derive(Clone, Debug, PartialEq)]
enum Found {
    Unknown,
    Solvable(bool),
    One(Option<Expr>),
    All(Solutions),
}

/// What to find out about a puzzle, and how to write it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// How many solutions to find.
    pub detail: Detail,
    /// At [`Detail::All`], the most solutions to list.
    pub limit: Option<usize>,
    /// When two solutions count as two.
    pub distinct: Distinct,
    /// Whether a miss gets the nearest value.
    pub closest: bool,
    /// Whether a solvable puzzle gets a [`Difficulty`].
    pub rate: bool,
    /// Whether the first solution is also written as steps.
    pub steps: bool,
    /// How expressions are written.
    pub notation: Notation,
}

/// How many solutions to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Detail {
    /// Only whether there is one.
    Solvable,
    /// One.
    #[default]
    One,
    /// All distinct ones, simplest first.
    All,
}

make24_expr::named_enum!(Detail { Solvable => "solvable", One => "one", All => "all" });

/// How a question about one hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Solved, or correct.
    Yes,
    /// No solution, or incorrect.
    No,
    /// The budget ran out first.
    GaveUp,
}

impl From<Option<bool>> for Outcome {
    fn from(verdict: Option<bool>) -> Self {
        verdict.map_or(Self::GaveUp, |yes| if yes { Self::Yes } else { Self::No })
    }
}

impl Searcher {
    /// Answers `query` about `puzzle`, within the limits for one hand.
    pub fn record(&mut self, puzzle: Puzzle, query: Query) -> Record {
        let (closest, difficulty, orderings, gave_up) = (None, None, None, None);
        let mut record = Record {
            puzzle,
            query,
            closest,
            difficulty,
            orderings,
            gave_up,
            found: Found::Unknown,
        };
        record.gave_up = record.search(self).err();
        record
    }

    /// What the cards of `puzzle` make: every value, or the whole numbers among `targets`.
    pub fn reach(&mut self, puzzle: Puzzle, targets: Option<Targets>) -> Reach {
        let solver = self.next_hand();
        let reachable = match targets {
            None => solver
                .reachable(&make24_solver::Cards::new(puzzle.cards()).unwrap(), puzzle.rules()),
            Some(targets) => solver
                .reachable_in(
                    &make24_solver::Cards::new(puzzle.cards()).unwrap(),
                    puzzle.rules(),
                    targets.range(),
                )
                .map(|values| values.into_iter().map(Frac::from).collect()),
        };
        Reach { puzzle, reachable, orderings: None }
    }
}

impl Record {
    fn search(&mut self, searcher: &mut Searcher) -> Result<(), GaveUp> {
        let solver = searcher.next_hand();
        let Query { detail, limit, distinct, closest, .. } = self.query;
        self.found = match detail {
            Detail::Solvable => Found::Solvable(solver.is_solvable(&self.puzzle)?),
            Detail::One => Found::One(solver.solve(&self.puzzle)?),
            Detail::All => {
                Found::All(solver.simplest(&self.puzzle, distinct, limit.unwrap_or(usize::MAX))?)
            }
        };
        if closest && self.solvable() == Some(false) {
            self.closest = solver.closest(&self.puzzle)?;
        }
        if self.query.rate && self.solvable() == Some(true) {
            self.difficulty = searcher.rate(&self.puzzle)?;
        }
        Ok(())
    }

    /// Whether the puzzle has a solution, or `None` if the budget ran out.
    pub fn solvable(&self) -> Option<bool> {
        match &self.found {
            Found::Unknown => None,
            Found::Solvable(solvable) => Some(*solvable),
            Found::One(solution) => Some(solution.is_some()),
            Found::All(solutions) => Some(solutions.count() > 0),
        }
    }

    /// The solutions that were asked for.
    pub fn solutions(&self) -> &[Expr] {
        match &self.found {
            Found::Unknown | Found::Solvable(_) => &[],
            Found::One(solution) => solution.as_slice(),
            Found::All(solutions) => solutions,
        }
    }

    /// The solutions with their totals, after a finished search at [`Detail::All`].
    pub fn all(&self) -> Option<&Solutions> {
        if let Found::All(solutions) = &self.found { Some(solutions) } else { None }
    }

    /// One of this record's expressions as steps, a line each.
    pub fn steps(&self, solution: &Expr) -> Vec<String> {
        let steps = Position::new(self.puzzle.clone()).steps(solution).unwrap_or_default();
        steps.iter().map(|step| step.render(self.query.notation)).collect()
    }

    /// Roughly the bytes that the record holds.
    pub(crate) fn bytes(&self) -> usize {
        let nodes = self.solutions().iter().map(|solution| size_of_val(solution.nodes()));
        size_of::<Self>() + nodes.sum::<usize>()
    }
}

impl Query {
    /// The detail of a table or a generated set, unless it is told otherwise.
    pub(crate) fn usual_detail(&self, cards: usize) -> Detail {
        if cards <= 4 || self.limit.is_some() { Detail::All } else { Detail::One }
    }

    /// The CSV columns of the records that answer this query.
    pub fn columns(&self) -> Vec<&'static str> {
        let all = self.detail == Detail::All;
        let columns = [
            ("cards", true),
            ("target", true),
            ("solvable", true),
            ("count", all),
            ("count_is_lower_bound", all && self.limit.is_some()),
            ("needs_fractions", all),
            ("solutions", self.detail != Detail::Solvable),
            ("closest_value", self.closest),
            ("closest_solution", self.closest),
            ("steps", self.steps),
            ("difficulty_score", self.rate),
            ("difficulty_level", self.rate),
            ("difficulty_reasons", self.rate),
        ];
        columns.into_iter().filter_map(|(name, wanted)| wanted.then_some(name)).collect()
    }
}

impl Fields for Record {
    #[inline]
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        let Query { detail, notation, .. } = self.query;
        field("cards", Value::Numbers(self.puzzle.cards()));
        field("target", Value::Number(self.puzzle.target()));
        field("solvable", self.solvable().map_or(Value::Null, Value::Bool));
        if detail == Detail::All {
            let all = self.all();
            field("count", all.map_or(Value::Null, |all| Value::Count(all.count() as u64)));
            if all.is_some_and(|all| !all.is_complete()) {
                field("count_is_lower_bound", Value::Bool(true));
            }
            field(
                "needs_fractions",
                all.map_or(Value::Null, |it| Value::Bool(it.needs_fractions())),
            );
        }
        if detail != Detail::Solvable {
            field("solutions", Value::Exprs(self.solutions(), notation));
        }
        if let Some(Closest { value, solution, .. }) = &self.closest {
            let parts =
                [("value", Value::Number(value)), ("solution", Value::Expr(solution, notation))];
            field("closest", Value::Object(&parts));
        }
        if self.query.steps {
            let shown = self.solutions().first().or(self.closest.as_ref().map(|it| &it.solution));
            field("steps", Value::Texts(&shown.map(|it| self.steps(it)).unwrap_or_default()));
        }
        if let Some(Difficulty { score, level, reasons, .. }) = &self.difficulty {
            let parts = [
                ("score", Value::Float(*score)),
                ("level", Value::Text(level.name())),
                ("reasons", Value::Texts(reasons)),
            ];
            field("difficulty", Value::Object(&parts));
        } else if self.query.rate {
            field("difficulty", Value::Null);
        }
        if let Some(orderings) = self.orderings {
            field("orderings", Value::Count(orderings));
        }
    }
}

/// The values that a hand makes.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// The cards and the rules. The target plays no part.
    pub puzzle: Puzzle,
    /// The values, ascending.
    pub reachable: Result<Vec<Frac>, GaveUp>,
    /// In an unordered table, the number of orders that the cards can stand in.
    pub orderings: Option<u64>,
}

impl Reach {
    /// Whether the hand makes any of the values asked for.
    pub fn outcome(&self) -> Outcome {
        self.reachable.as_ref().ok().map(|values| !values.is_empty()).into()
    }
}

impl Fields for Reach {
    #[inline]
    fn fields(&self, field: &mut impl FnMut(&'static str, Value<'_>)) {
        field("cards", Value::Numbers(self.puzzle.cards()));
        field("reachable", self.reachable.as_deref().map_or(Value::Null, Value::Numbers));
        if let Some(orderings) = self.orderings {
            field("orderings", Value::Count(orderings));
        }
    }
}
