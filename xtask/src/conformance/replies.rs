//! Real replies of language models, with labels from other checkers.

use std::path::Path;

use anyhow::{Context, Result};
use make24_game::{Faces, Puzzle};
use serde::Deserialize;

use super::Report;

#[derive(Deserialize)]
struct Reply {
    cards: Vec<i64>,
    target: i64,
    answer: String,
    expected: bool,
}

pub(super) fn check(folder: &Path, report: &mut Report) -> Result<()> {
    for (name, rows) in [("replies-24.jsonl", 1_332), ("replies-countdown.jsonl", 256)] {
        let path = folder.join(name);
        let found = judge(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let name = format!("verdicts that agree with {name}, and lines that do not");
        report.compare(&name, found, (rows, Vec::new()))?;
    }
    Ok(())
}

fn judge(path: &Path) -> Result<(usize, Vec<usize>)> {
    let (mut agreeing, mut differing) = (0, Vec::new());
    for (line, number) in std::fs::read_to_string(path)?.lines().zip(1..) {
        let Reply { cards, target, answer, expected } = serde_json::from_str(line)?;
        let verdict = make24_game::check(&answer, &Puzzle::new(cards, target)?, Faces::Ranked);
        if verdict.is_correct() == expected {
            agreeing += 1;
        } else {
            differing.push(number);
        }
    }
    Ok((agreeing, differing))
}
