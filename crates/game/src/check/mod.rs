//! Judging a reply: find the answer in it, read that, and hold it to the cards and the rules.

mod cards;
mod equation;
mod finding;
mod signs;
mod steps;
mod table;
mod text;
mod verdict;
mod wording;

use make24_expr::Faces;
use make24_solver::{GaveUp, Puzzle, Solver};

pub use steps::read_moves;
pub use verdict::{Message, Reason, StepLabel, Verdict, Working};

use finding::Finding;
use table::Table;
use text::{Candidate, Turn};

/// The most bytes in a reply.
pub const MAX_REPLY_BYTES: usize = 4 << 20;

/// How a reply is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The reply is a worked solution, and each step is judged.
    pub steps: bool,
    /// A step may start from any position reached so far. This implies `steps`.
    pub backtracking: bool,
    /// Only a closed `<answer>` block or `\boxed{}` that ends the reply counts.
    pub strict: bool,
    /// The prompt opened a reasoning block, so a reply that never closes it has no answer.
    pub thinking: bool,
}

/// Judges `reply`, which may be a bare expression or all that a model wrote.
///
/// Any text is read in time linear in its length. `faces` is the worth of card letters. The solver
/// searches only for a claim that there is no solution, unless `solvable` is given, and for the
/// findings on steps. Only the first can make the call fail.
///
/// ```
/// use make24_game::{CheckOptions, Faces, Puzzle, Solver, judge};
///
/// let puzzle = Puzzle::new([4, 4, 6, 8], 24)?;
/// let mut options = CheckOptions::default();
/// options.steps = true;
/// let reply = "4 + 8 = 12\n12 + 6 = 18\n18 + 4 = 24";
/// let verdict = judge(&mut Solver::new(), reply, &puzzle, Faces::Ranked, None, options)?;
/// let steps = verdict.steps.unwrap();
/// assert_eq!((steps.wrong_step, steps.lost_at), (Some(3), Ok(Some(2))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn judge(
    solver: &mut Solver,
    reply: &str,
    puzzle: &Puzzle,
    faces: Faces,
    solvable: Option<bool>,
    options: CheckOptions,
) -> Result<Verdict, GaveUp> {
    let table = Table::of(puzzle, faces);
    if options.steps || options.backtracking {
        return steps::judge(solver, reply, table, solvable, options);
    }
    match read(reply, table, options) {
        Some(verdict) => Ok(verdict),
        None => solvable.map_or_else(|| solver.is_solvable(puzzle), Ok).map(Verdict::on_claim),
    }
}

/// Like [`judge`] with the default options, and a solver of its own where one is needed.
///
/// ```
/// use make24_game::{Faces, Puzzle, Reason, check};
///
/// let puzzle = Puzzle::new([1, 2, 7, 7], 24)?;
/// assert!(check("Answer: **(7×7 − 1) ÷ 2 = 24**", &puzzle, Faces::Ranked).is_correct());
///
/// let verdict = check("7*7/2*1", &puzzle, Faces::Ranked);
/// assert_eq!(verdict.reason, Reason::WrongValue);
/// assert_eq!(verdict.message, "this makes 49/2, not 24");
/// # Ok::<(), make24_solver::PuzzleError>(())
/// ```
pub fn check(reply: &str, puzzle: &Puzzle, faces: Faces) -> Verdict {
    read(reply, Table::of(puzzle, faces), CheckOptions::default()).unwrap_or_else(|| {
        Solver::new().is_solvable(puzzle).map_or_else(Verdict::from, Verdict::on_claim)
    })
}

/// The verdict on a reply, or `None` if it says that there is no solution.
fn read(reply: &str, table: Table, options: CheckOptions) -> Option<Verdict> {
    let short = Candidate::of_short(reply).filter(|it| it.is_marked || !options.strict);
    if let (Some(candidate), false) = (short, options.thinking) {
        return equation::judge(&candidate, table);
    }
    let turn = match turn(reply, options) {
        Ok(turn) => turn,
        Err(fault) => return Some(fault.into()),
    };
    candidate(&turn, options).map_or_else(|it| Some(it.into()), |it| equation::judge(&it, table))
}

#[inline]
fn turn(reply: &str, options: CheckOptions) -> Result<Turn<'_>, Finding> {
    if reply.len() > MAX_REPLY_BYTES {
        return Err(Finding::ReplyTooLong);
    }
    let turn = Turn::of(reply, options.thinking);
    let is_refused = turn.is_cut_off && (options.strict || turn.visible.trim_ascii().is_empty());
    if is_refused { Err(Finding::CutOff) } else { Ok(turn) }
}

#[inline]
fn candidate<'a>(turn: &'a Turn, options: CheckOptions) -> Result<Candidate<'a>, Finding> {
    match options.strict {
        true => Candidate::at_end(&turn.visible).ok_or(Finding::NotAtEnd),
        false => Ok(Candidate::find(&turn.visible)),
    }
}
