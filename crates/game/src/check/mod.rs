//! Judging an answer: find it in the reply, read it, and hold it to the cards and the rules.

mod cards;
mod equation;
mod markup;
mod prose;
mod reply;
mod verdict;
mod worked;

use frac_core::Frac;
use frac_core::search::{Exact, Number, Quick};
use make24_expr::{Expr, Faces, Op, Operands, Undefined};
use make24_solver::{GaveUp, IllegalStep, MAX_CARDS, Puzzle, Rules, Solver};

pub use verdict::{Reason, StepLabel, Verdict, Working};
pub use worked::{StepsVerdict, check_steps};

use equation::Equation;

/// The most bytes in a reply.
pub const MAX_REPLY_BYTES: usize = 4 << 20;

/// How a reply is read.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(default)]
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
/// The solver searches only for a claim that there is no solution, unless `solvable` is given, and
/// for the findings on steps. Only the first can make the call fail.
pub fn judge(
    solver: &mut Solver,
    reply: &str,
    puzzle: &Puzzle,
    faces: Faces,
    solvable: Option<bool>,
    options: CheckOptions,
) -> Result<Verdict, GaveUp> {
    if options.steps || options.backtracking {
        let StepsVerdict { verdict, wrong_step, lost_at } =
            check_steps(solver, reply, puzzle, faces);
        let steps = Some(Box::new(Working { wrong_step, lost_at, labels: Vec::new() }));
        return Ok(Verdict { steps, ..verdict });
    }
    let verdict = check(reply, puzzle, faces);
    if verdict.reason.is_well_formed() || !claims_no_solution(reply) {
        return Ok(verdict);
    }
    Ok(match solvable.map_or_else(|| solver.is_solvable(puzzle), Ok)? {
        true => Verdict::new(Reason::Solvable, "there is a solution"),
        false => Verdict::new(Reason::Ok, "there is no solution"),
    })
}

/// Judges the answer in `reply`, which may be a bare expression or all that a model wrote.
///
/// Any text gets a verdict, in time linear in its length. `faces` is the worth of card letters.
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
    if reply.len() > MAX_REPLY_BYTES {
        return Verdict::reply_too_long();
    }
    let table = Table { cards: puzzle.cards(), rules: puzzle.rules(), faces };
    table.judge(reply::candidate(&reply::without_thinking(reply)), puzzle.target())
}

/// Whether the answer in `reply` is that there is `no solution`, or that it is `impossible`.
///
/// [`check`] finds no answer in such a reply. This is for scoring sets that hold unsolvable hands.
///
/// ```
/// use make24_game::claims_no_solution;
///
/// assert!(claims_no_solution("<answer>There is no solution.</answer>"));
/// assert!(!claims_no_solution("3 * 8, or else no solution"));
/// ```
pub fn claims_no_solution(reply: &str) -> bool {
    const CLAIMS: [&str; 6] =
        ["no solution", "no solutions", "no solution exists", "impossible", "unsolvable", "无解"];
    let (visible, mut emphasis) = (reply::without_thinking(reply), markup::Emphasis::default());
    let claim = prose::without_lead_in(reply::candidate(&visible), &mut emphasis);
    let claim = emphasis.trim(claim);
    reply.len() <= MAX_REPLY_BYTES && CLAIMS.iter().any(|it| it.eq_ignore_ascii_case(claim))
}

/// The numbers that may be played, and how.
#[derive(Clone, Copy)]
struct Table<'a> {
    cards: &'a [Frac],
    rules: Rules,
    faces: Faces,
}

impl Table<'_> {
    fn judge(self, line: &str, target: &Frac) -> Verdict {
        match Equation::read(line, self) {
            Ok(equation) => match self.play(&equation.answer) {
                Ok(value) if value != *target => Verdict::wrong_value(value, target),
                Ok(value) => equation.confirm(value).map_or_else(|it| it, Verdict::correct),
                Err(fault) => fault,
            },
            Err(fault) => fault,
        }
    }

    /// The value of `expr`, if it uses the right cards and takes only legal steps.
    fn play(self, expr: &Expr) -> Result<Frac, Verdict> {
        let mut worst = cards::fault(expr, self);
        // Nearly every answer is small and legal, and then the search's number type is exact too.
        if worst.is_none()
            && Quick::holds(self.cards)
            && let Ok(value) = expr.try_fold(Quick::from_frac, |op, it| match (op.basic(), &*it) {
                (Some(op), [a, b]) => self.rules.basic_step(op, a, b),
                _ => Err(IllegalStep::Operator(op)),
            })
        {
            return Ok(value.to_frac());
        }
        // So many numbers cannot be right, and their value could run to thousands of digits.
        if let Some(fault) = worst.take_if(|_| expr.nodes().len() > 4 * MAX_CARDS) {
            return Err(fault);
        }
        let value = expr.try_fold(Frac::clone, |op, operands| {
            self.rules.step(op, &operands).or_else(|illegal| {
                let reason = reason(illegal);
                if worst.as_ref().is_none_or(|worst| reason < worst.reason) {
                    worst = Some(Verdict::new(reason, explain(illegal, op, &operands)));
                }
                op.eval(&operands)
            })
        });
        match worst {
            Some(fault) => Err(Verdict { value: value.ok(), ..fault }),
            None => Ok(value.expect("a step without a value is illegal")),
        }
    }
}

fn reason(illegal: IllegalStep) -> Reason {
    match illegal {
        IllegalStep::Operator(_) => Reason::Operator,
        IllegalStep::Undefined(Undefined::DivisionByZero) => Reason::DivisionByZero,
        _ => Reason::Rule,
    }
}

#[cold]
fn explain(illegal: IllegalStep, op: Op, operands: &Operands<Frac>) -> String {
    let step = Expr::apply(op, operands.clone().map(Expr::number));
    match (illegal, step.eval()) {
        (IllegalStep::Operator(_), _) => format!("{illegal} in this game"),
        (_, Ok(result)) => format!("{step} makes {result}, but {illegal}"),
        (_, Err(_)) => format!("this leads to {step}, but {illegal}"),
    }
}
