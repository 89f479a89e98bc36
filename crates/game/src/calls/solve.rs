//! Solving a hand.

use make24_expr::{Distinct, Expr, Frac, Notation};
use make24_solver::{Cards, Closest, GaveUp, Position, Puzzle, Solutions};

use super::{Call, CommonOptions};
use crate::{
    Difficulty, Hand, Language, Nearest, Outcome, Preset, Rating, Record, RowError, Ruleset,
    Searcher, Toggle, no_solution,
};

crate::options! {
    /// What to find out about a hand, as a user gives it.
    #[derive(PartialEq, Eq)]
    pub struct QueryOptions in "Solutions" {
        /// How many solutions to find [default: one; in a table or set of up to four cards, all]
        detail: Option<Detail> as "DETAIL",
        /// List every distinct solution, simplest first; short for `--detail all`
        all: bool,
        /// List only the N simplest solutions
        limit: Option<usize> as "N",
        /// How much two solutions must differ to count as two [default: essential]
        distinct: Distinct as "LEVEL",
        /// If the target cannot be made, give the nearest value [default: when solving countdown]
        closest: Toggle,
        /// Say how hard each hand is for a person, and why
        rate: bool,
        /// How to write expressions [default: ascii]
        notation: Notation as "NOTATION",
    }
}

crate::options! {
    /// The options of `solve`.
    pub struct SolveOptions in "Solutions" {
        /// What to find out
        query: QueryOptions,
        /// Show the working, one step a line
        steps: bool,
        /// The rules, the language and the budget
        common: CommonOptions,
    }
}

/// How many solutions to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

/// What to find out about a puzzle and how to write it, with no default left open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
    /// The language of a rating's reasons.
    pub language: Language,
}

/// The answer to a [`Query`], as typed values. [`Answer::record`] words it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Answer {
    /// What was asked about.
    pub puzzle: Puzzle,
    /// What was asked.
    pub query: Query,
    /// Whether the puzzle has a solution, or `None` if the budget ran out.
    pub solvable: Option<bool>,
    /// The solutions with their totals, after a finished search at [`Detail::All`].
    pub all: Option<Solutions>,
    /// The nearest value, if it was asked for and the target cannot be made.
    pub closest: Option<Closest>,
    /// How hard the puzzle is, if that was asked for and it is solvable.
    pub difficulty: Option<Difficulty>,
    /// Why a part of the answer is missing.
    pub gave_up: Option<GaveUp>,
    one: Option<Expr>,
}

impl QueryOptions {
    /// The query, where `usual` is the detail unless another is asked for.
    pub fn query(&self, usual: Detail, language: Language) -> Query {
        let Self { limit, distinct, rate, notation, .. } = *self;
        let closest = self.closest.0 == Some(true);
        let detail =
            self.detail.unwrap_or(if self.all || limit.is_some() { Detail::All } else { usual });
        Query { detail, limit, distinct, closest, rate, steps: false, notation, language }
    }
}

impl Detail {
    /// The usual detail of a table or a set with hands of this size.
    pub fn for_size(cards: usize) -> Self {
        if cards <= 4 { Self::All } else { Self::One }
    }
}

impl SolveOptions {
    /// The options that ask for a hand's difficulty, and no more than that takes.
    pub fn rating(common: CommonOptions) -> Self {
        let (detail, closest) = (Some(Detail::Solvable), Toggle(Some(false)));
        let query = QueryOptions { detail, closest, rate: true, ..QueryOptions::default() };
        Self { query, steps: false, common }
    }

    /// What is asked about a hand under these rules.
    #[inline]
    pub fn query_under(&self, ruleset: Ruleset) -> Query {
        let query = self.query.query(Detail::One, self.common.lang);
        let closest = self.query.closest.0.unwrap_or(ruleset.preset == Preset::Countdown);
        Query { closest, steps: self.steps, ..query }
    }

    /// Solves a hand, within the budget for one.
    pub fn answer(&self, searcher: &mut Searcher, hand: &Hand) -> Result<Answer, RowError> {
        Ok(searcher.answer(self.common.puzzle(hand)?, self.query_under(hand.ruleset)))
    }
}

impl Call for SolveOptions {
    type Record = Record;

    fn common(&self) -> &CommonOptions {
        &self.common
    }

    fn record(&self, searcher: &mut Searcher, hand: &Hand) -> Result<(Record, Outcome), RowError> {
        let answer = self.answer(searcher, hand)?;
        Ok((answer.record(hand.ruleset), answer.outcome()))
    }
}

impl Searcher {
    /// Answers `query` about `puzzle`, within the budget for one hand.
    #[inline]
    pub fn answer(&mut self, puzzle: Puzzle, query: Query) -> Answer {
        let (solvable, all, closest, difficulty, gave_up, one) = Default::default();
        let mut answer = Answer { puzzle, query, solvable, all, closest, difficulty, gave_up, one };
        answer.gave_up = answer.search(self).err();
        answer
    }
}

impl Answer {
    #[inline]
    fn search(&mut self, searcher: &mut Searcher) -> Result<(), GaveUp> {
        let solver = searcher.next_hand();
        let Query { detail, limit, distinct, closest, rate, steps, .. } = self.query;
        let solvable = match detail {
            Detail::Solvable if !steps => solver.is_solvable(&self.puzzle)?,
            Detail::Solvable | Detail::One => {
                self.one = solver.solve(&self.puzzle)?;
                self.one.is_some()
            }
            Detail::All => {
                let all = solver.simplest(&self.puzzle, distinct, limit.unwrap_or(usize::MAX))?;
                self.all.insert(all).count() > 0
            }
        };
        self.solvable = Some(solvable);
        if closest && !solvable {
            self.closest = solver.closest(&self.puzzle)?;
        }
        if rate && solvable {
            self.difficulty = searcher.rate(&self.puzzle)?;
        }
        Ok(())
    }

    /// The solutions that were asked for.
    #[inline]
    pub fn solutions(&self) -> &[Expr] {
        self.all.as_deref().unwrap_or(self.one.as_slice())
    }

    /// The solutions or, on a miss, the expression for the nearest value.
    pub fn shown(&self) -> &[Expr] {
        self.closest.as_ref().map_or(self.solutions(), |it| std::slice::from_ref(&it.solution))
    }

    /// One of this answer's expressions as steps, a line each.
    pub fn steps(&self, solution: &Expr) -> Vec<String> {
        let steps = Position::new(self.puzzle.clone()).steps(solution).unwrap_or_default();
        steps.iter().map(|step| step.render(self.query.notation)).collect()
    }

    /// Whether the puzzle has a solution, unless a part of the answer is missing.
    pub fn outcome(&self) -> Outcome {
        self.gave_up.map_or((self.solvable == Some(true)).into(), Outcome::from)
    }

    /// What there is to say beside the solutions: that there is none, or that there is one.
    pub fn verdict_text(&self) -> Option<String> {
        let language = self.query.language;
        let none = no_solution(self.puzzle.rules(), language);
        match (self.solvable?, &self.closest) {
            (true, _) if self.query.detail != Detail::Solvable => None,
            (true, _) => Some(language.pick("solvable", "有解").to_owned()),
            (false, None) => Some(none),
            (false, Some(Closest { value, distance, .. })) => Some(match language {
                Language::English => {
                    format!("{none}; the closest is {value}, which is {distance} away")
                }
                Language::Chinese => format!("{none}；最接近的是 {value}，相差 {distance}"),
            }),
        }
    }

    /// The difficulty as a line of text.
    pub fn difficulty_text(&self) -> Option<String> {
        let label = self.query.language.pick("difficulty: ", "难度：");
        self.difficulty.as_ref().map(|it| [label, &it.text(self.query.language)].concat())
    }

    /// The answer in words, for a puzzle that was played under `ruleset`.
    #[inline]
    pub fn record(&self, ruleset: Ruleset) -> Record {
        let Query { detail, notation, language, .. } = self.query;
        let (all, lists_all) = (self.all.as_ref(), detail == Detail::All);
        let text = |expr: &Expr| expr.render(notation);
        let nearest = |it: &Closest| {
            Box::new(Nearest { value: it.value.clone(), solution: text(&it.solution) })
        };
        let rating = |it: &Difficulty| Rating {
            score: it.score,
            level: it.level,
            reasons: it.reasons_in(language),
        };
        Record {
            target: Some(self.puzzle.target().clone()),
            solvable: Some(self.solvable),
            count: lists_all.then(|| all.map(|all| all.count() as u64)),
            count_is_lower_bound: all.is_some_and(|all| !all.is_complete()),
            needs_fractions: lists_all.then(|| all.map(Solutions::needs_fractions)),
            solutions: (detail != Detail::Solvable)
                .then(|| self.solutions().iter().map(text).collect()),
            closest: self.closest.as_ref().map(nearest),
            steps: self
                .query
                .steps
                .then(|| self.shown().first().map(|it| self.steps(it)).unwrap_or_default()),
            difficulty: self.query.rate.then(|| self.difficulty.as_ref().map(rating)),
            gave_up: self.gave_up.map(Into::into),
            ..Record::new(Cards::from(&self.puzzle), ruleset)
        }
    }
}

impl Query {
    /// A record with every field that an answer to this query can have, for formats whose columns
    /// are fixed before the first row. Its numbers are as wide as `cards` and `target`.
    pub fn sample(&self, cards: Cards, target: &Frac, ruleset: Ruleset) -> Record {
        let (lists_all, texts) = (self.detail == Detail::All, || vec![String::new()]);
        // The nearest value may be any number, which a text holds.
        let nearest = || Box::new(Nearest { value: Frac::from(i64::MAX), solution: String::new() });
        Record {
            target: Some(target.clone()),
            solvable: Some(Some(true)),
            count: lists_all.then_some(Some(0)),
            count_is_lower_bound: lists_all && self.limit.is_some(),
            needs_fractions: lists_all.then_some(Some(true)),
            solutions: (self.detail != Detail::Solvable).then(texts),
            closest: self.closest.then(nearest),
            steps: self.steps.then(texts),
            difficulty: self
                .rate
                .then(|| Some(Rating { score: 0.5, level: crate::Level::Easy, reasons: texts() })),
            ..Record::new(cards, ruleset)
        }
    }
}
