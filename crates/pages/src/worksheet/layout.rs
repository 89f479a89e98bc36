//! How many boxes go on a page, so that A4 and Letter break at the same places.
//!
//! Lengths are millimetres, and follow `style.css`. Text is taken to be as wide as in the widest
//! common font. Boxes share what room is left over.

use super::Task;
use crate::cards::{FEW_CARDS, joined};

/// The height of a page below the longest rules, and below the key's heading.
const ROOM_FOR_PUZZLES: f64 = 212.0;
const ROOM_FOR_ANSWERS: f64 = 228.0;
/// The width inside a box, on a page of one column and of two.
const WIDTHS: [f64; 2] = [179.0, 84.0];
const GAP: f64 = 3.0;
/// The border and the padding of a box.
const FRAME: f64 = 4.2;
const HEADING: f64 = 6.3;
const LINE_TO_WRITE_ON: f64 = 7.5;
const LINE_OF_KEY: f64 = 6.4;
const GLYPH_OF_KEY: f64 = 2.6;
const NUMBER_AND_LEVEL: f64 = 32.0;

/// Tasks in boxes, page by page.
pub(super) struct Pages<'a> {
    pub pages: Vec<&'a [Task]>,
    columns: usize,
    /// The rows that a page of the tallest boxes has room for.
    rows: usize,
}

/// The lines to write on. All puzzles get the same, so that they give nothing away.
pub(super) fn lines(tasks: &[Task]) -> usize {
    let steps = |task: &Task| task.steps.len().max(task.puzzle.cards().len() - 1);
    tasks.iter().map(steps).fold(2, usize::max)
}

impl<'a> Pages<'a> {
    /// All boxes are as tall as the tallest.
    pub fn of_puzzles(tasks: &'a [Task], lines: usize) -> Self {
        // The size of each hand's font, and the width of its cards.
        let hands = tasks.iter().map(|task| {
            let cards = task.puzzle.cards();
            let em = if cards.len() > FEW_CARDS { 4.2 } else { 5.0 };
            let width = |glyphs: usize| (0.7 + 0.87 * glyphs as f64).max(2.5) + 0.35;
            (em, em * cards.iter().map(|card| width(card.to_string().len())).sum::<f64>())
        });
        let columns = if hands.clone().all(|(_, width)| width <= WIDTHS[1]) { 2 } else { 1 };
        let heights =
            hands.map(|(em, width)| ((width / WIDTHS[columns - 1]).ceil() * 3.85 - 0.35) * em);
        let height = HEADING + heights.fold(0.0, f64::max) + lines as f64 * LINE_TO_WRITE_ON;
        Self::fill(tasks, columns, ROOM_FOR_PUZZLES, |_| height)
    }

    pub fn of_answers(tasks: &'a [Task]) -> Self {
        let width = |text: &str| text.chars().count() as f64 * GLYPH_OF_KEY;
        let columns =
            if tasks.iter().all(|it| width(&it.answer) <= 2.0 * WIDTHS[1]) { 2 } else { 1 };
        Self::fill(tasks, columns, ROOM_FOR_ANSWERS, |task| {
            let puzzle = format!("{} → {}", joined(task.puzzle.cards(), ","), task.puzzle.target());
            let texts = task.steps.iter().chain([&task.answer]).map(|it| width(it));
            let widths = texts.chain([width(&puzzle) + NUMBER_AND_LEVEL]);
            widths.map(|it| (it / WIDTHS[columns - 1]).ceil() * LINE_OF_KEY).sum()
        })
    }

    /// `height` gives that of the content of a task's box.
    fn fill(tasks: &'a [Task], columns: usize, room: f64, height: impl Fn(&Task) -> f64) -> Self {
        let (mut pages, mut start, mut used, mut tallest) = (Vec::new(), 0, 0.0, 0.0);
        for (row, first) in tasks.chunks(columns).zip((0..).step_by(columns)) {
            let height = row.iter().map(&height).fold(0.0, f64::max) + FRAME + GAP;
            if first > start && used + height > room + GAP {
                pages.push(&tasks[start..first]);
                (start, used) = (first, 0.0);
            }
            (used, tallest) = (used + height, height.max(tallest));
        }
        pages.push(&tasks[start..]);
        Self { pages, columns, rows: (((room + GAP) / tallest) as usize).max(1) }
    }

    /// The `style` of each page's list.
    pub fn grid(&self) -> String {
        format!("--columns:{};--rows:{}", self.columns, self.rows)
    }
}
