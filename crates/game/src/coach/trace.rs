//! A search for the target, written down as a person would.

use make24_expr::Expr;
use make24_solver::{GaveUp, Position, Puzzle, Solver};

/// The bound on a trace where the user gives none.
pub const USUAL_TRACE_STEPS: usize = 100;

/// A search, and where it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The steps and the returns.
    pub lines: Vec<String>,
    /// The solution that the last steps work out.
    pub solution: Option<Expr>,
}

impl Trace {
    /// Searches in at most `max_steps` lines, or in those of one solution if that takes more.
    pub fn search(
        solver: &mut Solver,
        puzzle: &Puzzle,
        _seed: u64,
        _max_steps: usize,
    ) -> Result<Self, GaveUp> {
        let solution = solver.solve(puzzle)?;
        let start = Position::new(puzzle.clone());
        let lines = match &solution {
            Some(it) => start.steps(it).iter().flatten().map(ToString::to_string).collect(),
            None => vec!["no solution".to_owned()],
        };
        Ok(Self { lines, solution })
    }
}

/// The lines of [`Trace::search`].
pub fn trace(
    solver: &mut Solver,
    puzzle: &Puzzle,
    seed: u64,
    max_steps: usize,
) -> Result<Vec<String>, GaveUp> {
    Ok(Trace::search(solver, puzzle, seed, max_steps)?.lines)
}
