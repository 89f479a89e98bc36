//! The published number of distinct solutions of every classic hand.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use make24_dataset::{Table, TableOptions};
use make24_game::{Frac, Puzzle};

use super::Report;

pub(super) fn check(folder: &Path, report: &mut Report) -> Result<()> {
    let path = folder.join("distinct-24.tsv");
    let published = read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let table = Table::new(TableOptions { unordered: true, ..TableOptions::default() })?;
    let (mut agreeing, mut differing) = (0, Vec::new());
    for record in table.chunks().flatten() {
        // The list leaves out the hands that have no solution.
        let expected = published.get(&record.cards[..]).copied().unwrap_or(0);
        match record.count.flatten() {
            Some(count) if count == expected => agreeing += 1,
            count => differing.push(format!("{:?}: {count:?}, not {expected}", &record.cards[..])),
        }
    }
    differing.truncate(10);
    let name = "hands with the published number of distinct solutions, and others";
    report.compare(name, (agreeing, differing), (1820, Vec::new()))
}

/// Reads lines of a hand, a tab and its count.
fn read(path: &Path) -> Result<HashMap<Vec<Frac>, u64>> {
    let read_line = |line: &str| {
        let mut cells = line.split('\t');
        let mut cards = cells.next()?.parse::<Puzzle>().ok()?.cards().to_vec();
        cards.sort();
        Some((cards, cells.next()?.parse().ok()?))
    };
    let text = std::fs::read_to_string(path)?;
    let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    lines
        .map(|(line, number)| {
            read_line(line).with_context(|| format!("line {number} is not a hand and a count"))
        })
        .collect()
}
