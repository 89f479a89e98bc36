//! Counts that separate exact programs have computed, and that take too long for the tests.

use anyhow::Result;
use make24_dataset::{DeckOptions, Table, TableOptions};
use make24_game::{CommonOptions, Preset};
use make24_solver::{Puzzle, Solver};

use super::Report;

/// The cards in a hand of 1..13, the number of such hands, and how many of them make 24.
const LARGE_HANDS: [(usize, u64, u64); 4] =
    [(5, 6_188, 6_104), (6, 18_564, 18_554), (7, 50_388, 50_386), (8, 125_970, 125_969)];
/// `n`, and a target that the numbers 1..n cannot make.
const UNREACHABLE: [(i64, i64); 5] = [(6, 284), (7, 1_413), (8, 7_187), (9, 38_103), (10, 231_051)];

pub(super) fn check(report: &mut Report) -> Result<()> {
    let totals = |options: TableOptions| {
        let summary = Table::new(TableOptions { unordered: true, ..options })?.summary(|_| {});
        anyhow::Ok((summary.hands, summary.solvable))
    };
    for (size, hands, solvable) in LARGE_HANDS {
        let deck = DeckOptions { size: Some(size), ..DeckOptions::default() };
        let found = totals(TableOptions { deck, ..TableOptions::default() })?;
        report.compare(&format!("hands of {size}, and solvable ones"), found, (hands, solvable))?;
    }

    let common = CommonOptions { rules: Preset::Countdown.into(), ..CommonOptions::default() };
    let found = totals(TableOptions { common, ..TableOptions::default() })?;
    report.compare("Countdown hands, and solvable games", found, (13_243, 10_858_746))?;

    let mut solver = Solver::new().with_threads();
    for (n, target) in UNREACHABLE {
        let mut makes = |target| anyhow::Ok(solver.is_solvable(&Puzzle::new(1..=n, target)?)?);
        let name = format!("1..{n} makes {}, and {target}", target - 1);
        report.compare(&name, (makes(target - 1)?, makes(target)?), (true, false))?;
    }
    Ok(())
}
