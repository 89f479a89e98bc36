//! The published number of distinct solutions of every classic hand.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use make24_dataset::{Hand, Table, TableOptions, TableRow};
use make24_expr::{Faces, Frac};

use super::Report;

pub(super) fn check(folder: &Path, report: &mut Report) -> Result<()> {
    let path = folder.join("distinct-24.tsv");
    let published = read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let table = Table::new(TableOptions { unordered: true, ..TableOptions::default() })?;
    let (mut agreeing, mut differing) = (0, Vec::new());
    for row in table.chunks().flatten() {
        let TableRow::Record(record) = row else { continue };
        // The list leaves out the hands that have no solution.
        let expected = published.get(record.puzzle.cards()).copied().unwrap_or(0);
        match record.all().map(|all| all.count()) {
            Some(count) if count == expected => agreeing += 1,
            count => {
                differing.push(format!("{:?}: {count:?}, not {expected}", record.puzzle.cards()))
            }
        }
    }
    differing.truncate(10);
    let name = "hands with the published number of distinct solutions, and others";
    report.compare(name, (agreeing, differing), (1820, Vec::new()))
}

/// Reads lines of a hand, a tab and its count.
fn read(path: &Path) -> Result<HashMap<Vec<Frac>, usize>> {
    let read_line = |line: &str| {
        let mut cells = line.split('\t');
        let mut cards = Hand::read(cells.next()?, Faces::Ranked).ok()?.cards().to_vec();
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
