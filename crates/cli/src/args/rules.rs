//! The rule flags, which are the same on every command.

use clap::Args;
use frac_core::Frac;
use make24_dataset::{Preset, RuleOptions, Settings};
use make24_expr::read_number;
use make24_solver::Ops;

use super::{choice, either};

/// A preset, and the flags that override it. Of a flag and its opposite, the later one counts.
#[derive(Debug, Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleArgs {
    /// The game to play; the other rule flags override it
    #[arg(long, value_name = "PRESET", default_value_t, ignore_case = true)]
    #[arg(value_parser = choice::<Preset>(Preset::NAMES))]
    rules: Preset,

    /// The number to make [default: the preset's, 24]
    #[arg(short, long, value_name = "NUMBER", value_parser = read_number)]
    target: Option<Frac>,

    /// The operators that may be used [default: +-*/]
    #[arg(long, allow_hyphen_values = true)]
    ops: Option<Ops>,

    /// No step may make a fraction
    #[arg(long, overrides_with = "fractions")]
    no_fractions: bool,

    /// A step may make a fraction
    #[arg(long, hide_short_help = true)]
    fractions: bool,

    /// No step may make a negative number
    #[arg(long, overrides_with = "negatives")]
    no_negatives: bool,

    /// A step may make a negative number, or zero
    #[arg(long, hide_short_help = true)]
    negatives: bool,

    /// Every step must make more than zero
    #[arg(long, overrides_with_all = ["no_positive", "negatives"])]
    positive: bool,

    /// A step may make zero
    #[arg(long, hide_short_help = true)]
    no_positive: bool,

    /// Cards may be left unused
    #[arg(long, overrides_with = "all_cards")]
    any_subset: bool,

    /// Every card must be used
    #[arg(long, hide_short_help = true)]
    all_cards: bool,

    /// J, Q and K are worth 10, not 11, 12 and 13
    #[arg(long)]
    faces_as_10: bool,
}

impl RuleArgs {
    pub fn settings(&self) -> Settings {
        let options = RuleOptions {
            preset: self.rules,
            target: self.target.clone(),
            fractions: either(self.fractions, self.no_fractions),
            negatives: either(self.negatives, self.no_negatives),
            positive: either(self.positive, self.no_positive),
            any_subset: either(self.any_subset, self.all_cards),
            ops: self.ops,
            faces_as_10: self.faces_as_10,
        };
        options.resolve()
    }
}
