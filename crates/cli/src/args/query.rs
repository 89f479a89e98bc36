//! The flags that say what to find out about a hand.

use clap::Args;
use make24_dataset::{Detail, Query};
use make24_expr::{Distinct, Notation};
use make24_solver::{Engine, Solver};

use super::{choice, either};

/// What `solve` and `table` share.
#[derive(Debug, Args)]
#[command(next_help_heading = "Solutions")]
pub(crate) struct QueryArgs {
    /// How many solutions to find [default: one; in a table of up to four cards, all]
    #[arg(long, ignore_case = true, value_parser = choice::<Detail>(Detail::NAMES))]
    detail: Option<Detail>,

    /// List every distinct solution, simplest first; short for `--detail all`
    #[arg(short, long, overrides_with = "detail")]
    all: bool,

    /// List only the N simplest solutions
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    /// How much two solutions must differ to count as two
    #[arg(long, value_name = "LEVEL", default_value_t, ignore_case = true)]
    #[arg(value_parser = choice::<Distinct>(Distinct::NAMES))]
    distinct: Distinct,

    /// If the target cannot be made, give the nearest value [default: when solving countdown]
    #[arg(long, overrides_with = "no_closest")]
    closest: bool,

    /// Do not give the nearest value
    #[arg(long, hide_short_help = true)]
    no_closest: bool,

    /// Say how hard each hand is for a person, and why
    #[arg(long)]
    rate: bool,

    /// How to write expressions
    #[arg(long, default_value_t, ignore_case = true)]
    #[arg(value_parser = choice::<Notation>(Notation::NAMES))]
    notation: Notation,

    /// The method of search; the others are slow cross-checks of dp
    #[arg(long, default_value_t, ignore_case = true)]
    #[arg(value_parser = choice::<Engine>(Engine::NAMES))]
    engine: Engine,
}

impl QueryArgs {
    /// The detail that the flags ask for, if any.
    pub fn detail(&self) -> Option<Detail> {
        self.detail.or((self.all || self.limit.is_some()).then_some(Detail::All))
    }

    pub fn query(&self, closest_by_default: bool) -> Query {
        Query {
            detail: self.detail().unwrap_or_default(),
            limit: self.limit,
            distinct: self.distinct,
            closest: either(self.closest, self.no_closest).unwrap_or(closest_by_default),
            rate: self.rate,
            steps: false,
            notation: self.notation,
        }
    }

    pub fn solver(&self) -> Solver {
        Solver::new().with_engine(self.engine)
    }
}
