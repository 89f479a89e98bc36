//! How many boxes go on a page, so that A4 and Letter break at the same places.
//!
//! Lengths are millimetres, and follow `style.css`. Text is taken to be as wide as in the widest
//! common font. Boxes share what room is left over.

use maud::Render;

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
const HEADING: f64 = 5.3;
const LINE_TO_WRITE_ON: f64 = 7.5;
const LINE_OF_KEY: f64 = 6.4;
const GLYPH_OF_KEY: f64 = 2.6;

/// The boxes of one page.
pub(super) struct Grid {
    columns: usize,
    rows: usize,
}

/// The lines to write on. All puzzles get the same, so that they give nothing away.
pub(super) fn lines(tasks: &[Task]) -> usize {
    let steps = |task: &Task| task.steps.len().max(task.puzzle.cards().len() - 1);
    tasks.iter().map(steps).fold(2, usize::max)
}

impl Grid {
    pub fn of_puzzles(tasks: &[Task], lines: usize) -> Self {
        // The size of a hand's font, and the width of its cards.
        let measure = |task: &Task| {
            let cards = task.puzzle.cards();
            let em = if cards.len() > FEW_CARDS { 4.2 } else { 5.2 };
            let width = |glyphs: usize| (0.7 + 0.87 * glyphs as f64).max(2.5) + 0.35;
            (em, em * cards.iter().map(|card| width(card.to_string().len())).sum::<f64>())
        };
        let is_narrow = tasks.iter().all(|task| measure(task).1 <= WIDTHS[1]);
        Self::fit(tasks, is_narrow, ROOM_FOR_PUZZLES, |task, room| {
            let (em, width) = measure(task);
            let hand = ((width / room).ceil() * 3.85 - 0.35) * em;
            HEADING + hand + lines as f64 * LINE_TO_WRITE_ON
        })
    }

    pub fn of_answers(tasks: &[Task]) -> Self {
        let texts = |task: &Task| {
            let solution = task.solution.as_deref().unwrap_or_default();
            // Beside the cards stand a number, perhaps a target, and a level.
            let heading = joined(task.puzzle.cards(), ", ").len() + 16;
            [heading, solution.chars().count() + task.puzzle.target().to_string().len() + 3]
        };
        let is_narrow =
            tasks.iter().all(|it| texts(it)[1] as f64 * GLYPH_OF_KEY <= 2.0 * WIDTHS[1]);
        Self::fit(tasks, is_narrow, ROOM_FOR_ANSWERS, |task, room| {
            let steps = task.steps.iter().map(|step| step.chars().count());
            let lines = steps.chain(texts(task)).map(|it| (it as f64 * GLYPH_OF_KEY / room).ceil());
            lines.sum::<f64>() * LINE_OF_KEY
        })
    }

    /// `height` gives that of a task's content in a box of some width.
    fn fit(tasks: &[Task], is_narrow: bool, room: f64, height: impl Fn(&Task, f64) -> f64) -> Self {
        let columns = if is_narrow { 2 } else { 1 };
        let tallest = tasks.iter().map(|it| height(it, WIDTHS[columns - 1])).fold(0.0, f64::max);
        Self { columns, rows: (((room + GAP) / (tallest + FRAME + GAP)) as usize).max(1) }
    }

    pub fn cells(&self) -> usize {
        self.columns * self.rows
    }
}

/// As the value of a `style`.
impl Render for Grid {
    fn render_to(&self, html: &mut String) {
        *html += &format!("--columns:{};--rows:{}", self.columns, self.rows);
    }
}
