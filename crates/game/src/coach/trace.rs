//! A depth-first search for the target, in the order in which a person tries things.
//!
//! The solver is asked only whether a position can be won, so the path depends on nothing but the
//! puzzle and the seed. Knowing that lets the search give up on a dead end after a few tries, as
//! people do, and still end in a solution.

use make24_expr::Expr;
use make24_solver::{GaveUp, Move, Position, Puzzle, Solver};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::hint::spaced;
use crate::advance::{shortest_advance, winning_expr};
use crate::rating::model::{Scorer, Tally, float, is_factor, size};

/// The bound on a trace where the user gives none.
pub(crate) const USUAL_TRACE_STEPS: usize = 60;

/// What a move saves in cost if it makes the target, or a factor of it.
const AT_TARGET: f64 = 3.0;
const AT_FACTOR: f64 = 1.0;
/// What it costs for each unit by which the size of its result differs from that of the target.
const ASTRAY: f64 = 0.7;
/// How much chance upsets the order of the costs.
const WHIM: f64 = 0.6;

/// A search, and where it ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// Steps such as `8 + 3 = 11 (left: 3 8 11)` and returns such as `dead end, back to: 3 3 8 8`.
    /// The last line makes the target, or is `no solution`.
    pub lines: Vec<String>,
    /// The solution that the search ends in.
    pub solution: Option<Expr>,
}

impl Trace {
    /// Searches in at most `max_steps` lines, or in those of the solution if that takes more.
    ///
    /// ```
    /// use make24_game::{Puzzle, Solver, Trace};
    ///
    /// let trace = Trace::search(&mut Solver::new(), &Puzzle::new([3, 3, 8, 8], 24)?, 7, 20)?;
    /// assert!(trace.lines.len() <= 20);
    /// assert_eq!(trace.lines.last().unwrap(), "8 / (1/3) = 24 (left: 24)");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search(
        solver: &mut Solver,
        puzzle: &Puzzle,
        seed: u64,
        max_steps: usize,
    ) -> Result<Self, GaveUp> {
        let (start, target) = (Position::new(puzzle.clone()), puzzle.target());
        if start.is_won() {
            let lines = vec![format!("{target} = {target}")];
            return Ok(Self { lines, solution: Some(Expr::number(target)) });
        }
        let (scorer, random) = (Scorer::new(puzzle), ChaCha8Rng::seed_from_u64(seed));
        let mut person = Person { scorer, random, lines: Vec::new() };
        if !solver.is_solvable(puzzle)? {
            let mistakes = person.order(&start);
            person.stray(&start, &mistakes, max_steps.saturating_sub(1));
            person.lines.push("no solution".into());
            return Ok(Self { lines: person.lines, solution: None });
        }

        let stages = person.find_way(solver, &start)?;
        let mut spare = max_steps.saturating_sub(stages.len());
        for Stage { position, mistakes, right } in &stages {
            // Most dead ends come first, but later stages get a share.
            let share = if position.numbers().len() > 3 { spare - spare / 4 } else { spare };
            spare -= person.stray(position, mistakes, share);
            person.lines.push(position.step(right).to_string());
        }
        let moves: Vec<Move> = stages.into_iter().map(|stage| stage.right).collect();
        Ok(Self { lines: person.lines, solution: Some(puzzle.tidy(winning_expr(&start, &moves))) })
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

struct Person {
    scorer: Scorer,
    random: ChaCha8Rng,
    lines: Vec<String>,
}

/// A position on the way to the target, the losing moves that are tried first, and the way on.
struct Stage {
    position: Position,
    mistakes: Vec<Move>,
    right: Move,
}

impl Person {
    fn find_way(&mut self, solver: &mut Solver, start: &Position) -> Result<Vec<Stage>, GaveUp> {
        let (mut stages, mut position) = (Vec::new(), start.clone());
        while !position.is_won() {
            let (mut mistakes, mut way) = (Vec::new(), Vec::new());
            for played in self.order(&position) {
                let next = position.play(&played);
                if !solver.is_solvable(next.puzzle())? {
                    mistakes.push(played);
                } else if played.op().arity() == 2 || next.is_won() {
                    way.push(played);
                    break;
                }
            }
            if way.is_empty() {
                way = shortest_advance(solver, &position)?;
            }
            for right in way {
                let next = position.play(&right);
                stages.push(Stage { position, mistakes: std::mem::take(&mut mistakes), right });
                position = next;
            }
        }
        Ok(stages)
    }

    /// Follows losing moves and returns from each, in at most `room` lines. It says how many it took.
    fn stray(&mut self, position: &Position, mistakes: &[Move], room: usize) -> usize {
        let before = self.lines.len();
        for mistake in mistakes {
            let left = room - (self.lines.len() - before);
            // A dead end is followed until it shows, and one line returns from it.
            if left < position.numbers().len().max(2) {
                break;
            }
            self.follow(position, mistake, left - 1);
            self.lines.push(format!("dead end, back to: {}", spaced(position.numbers())));
        }
        self.lines.len() - before
    }

    /// Writes a losing move and a few tries after it, in at least one line and at most `room`.
    fn follow(&mut self, position: &Position, played: &Move, room: usize) {
        self.lines.push(position.step(played).to_string());
        let next = position.play(played);
        let mut tries = self.order(&next);
        tries.retain(|it| it.op().arity() == 2 || played.op().arity() == 2);
        // The last two numbers are taken in at a glance.
        tries.truncate(if next.numbers().len() == 3 {
            1 + self.random.next_u32() as usize % 3
        } else {
            1
        });
        if let (Some((last, others)), 2..) = (tries.split_last(), room) {
            let kept = next.numbers().len().min(room - 1);
            let used = self.stray(&next, others, room - 1 - kept);
            self.follow(&next, last, room - 1 - used);
        }
    }

    /// The moves in a random order, in which each comes next by its odds. A win comes first, and
    /// last moves go by how near they come.
    fn order(&mut self, position: &Position) -> Vec<Move> {
        let target = float(position.puzzle().target());
        let weigh = |played: Move| {
            let (mut tally, result) = (Tally::default(), float(played.result()));
            let operands = played.places().iter().map(|&it| float(&position.numbers()[it]));
            self.scorer.step(&mut tally, played.op(), &operands.collect::<Vec<_>>(), &[], result);
            let aim = match position.play(&played) {
                next if next.is_won() => f64::NEG_INFINITY,
                next if next.numbers().len() == 1 => return ((result - target).abs(), played),
                _ if result == target => -AT_TARGET,
                _ if is_factor(result, target) => -AT_FACTOR,
                _ => ASTRAY * (size(result) - size(target)).abs(),
            };
            // Sorting by cost less Gumbel noise draws without replacement by the odds.
            let uniform = (f64::from(self.random.next_u32()) + 0.5) / 4_294_967_296.0;
            (tally.cost() + aim + WHIM * libm::log(-libm::log(uniform)), played)
        };
        let mut moves: Vec<_> = position.moves().into_iter().map(weigh).collect();
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        moves.into_iter().map(|it| it.1).collect()
    }
}
