//! Judging a worked solution, one step a line.

use frac_core::Frac;
use make24_expr::{Expr, Faces, Op, read_cards};
use make24_solver::{GaveUp, Puzzle, Solver};

use super::cards::{self, Unused};
use super::equation::{Equation, split_at_equals};
use super::markup::Emphasis;
use super::{MAX_REPLY_BYTES, Reason, Table, Verdict, prose, reply};

/// The judgement of a worked solution. Steps are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepsVerdict {
    /// The verdict on the whole. Its message tells of both steps below.
    pub verdict: Verdict,
    /// The first step that is illegal or miscalculated.
    pub wrong_step: Option<usize>,
    /// The first of the sound steps after which the target can no longer be reached. It is 0 if
    /// the hand never had a solution, and an error if the search for it gave up.
    pub lost_at: Result<Option<usize>, GaveUp>,
}

/// Judges steps such as `4 + 8 = 12` or `4 + 8 = 12 (left: 4 6 12)`, one a line.
///
/// Lines without a calculation are passed over. An expression that sums the steps up at the end
/// must be correct too. The solver
/// is used only for a wrong solution, to find the step at which the game was lost.
///
/// ```
/// use make24_game::{Faces, Puzzle, Solver, check_steps};
///
/// let puzzle = Puzzle::new([4, 4, 6, 8], 24)?;
/// let steps = "4 + 8 = 12\n12 + 6 = 18\n18 + 4 = 24";
/// let judged = check_steps(&mut Solver::new(), steps, &puzzle, Faces::Ranked);
/// assert_eq!((judged.wrong_step, judged.lost_at), (Some(3), Ok(Some(2))));
/// # Ok::<(), make24_solver::PuzzleError>(())
/// ```
pub fn check_steps(
    solver: &mut Solver,
    reply: &str,
    puzzle: &Puzzle,
    faces: Faces,
) -> StepsVerdict {
    if reply.len() > MAX_REPLY_BYTES {
        let verdict = Verdict::reply_too_long();
        return StepsVerdict { verdict, wrong_step: None, lost_at: Ok(None) };
    }
    let mut game =
        Game { puzzle, faces, positions: vec![puzzle.cards().to_vec()], wrong_step: None };
    let visible = reply::without_thinking(reply);
    // The steps may stand in an answer block, or before one that holds only the expression.
    let block = reply::answer_block(&visible);
    let has_steps =
        step_lines(block).filter(|line| split_at_equals(line).1.is_some()).nth(1).is_some();
    let mut verdict = game.play(if has_steps { block } else { &visible });
    let lost_at = match verdict.reason {
        Reason::Ok | Reason::NoAnswer => Ok(None),
        _ => game.lost_at(solver),
    };
    let target = puzzle.target();
    verdict.message += &match lost_at {
        Ok(None) => String::new(),
        Ok(Some(0)) => format!("; these cards cannot make {target} at all"),
        Ok(Some(step)) => format!("; after step {step}, {target} could no longer be made"),
        Err(gave_up) => format!("; it is not known if {target} could still be made ({gave_up})"),
    };
    StepsVerdict { verdict, wrong_step: game.wrong_step, lost_at }
}

struct Game<'a> {
    puzzle: &'a Puzzle,
    faces: Faces,
    /// The numbers on the table at the start and after each sound step, with the newest last.
    positions: Vec<Vec<Frac>>,
    wrong_step: Option<usize>,
}

impl Game<'_> {
    fn play(&mut self, text: &str) -> Verdict {
        let whole =
            Table { cards: self.puzzle.cards(), rules: self.puzzle.rules(), faces: self.faces };
        let target = self.puzzle.target();
        let judge = |line| whole.judge(reply::candidate(line), target);
        let mut summary = None;
        for line in step_lines(text) {
            let step = self.positions.len();
            let is_labelled = reply::last_answer_line(line).is_some() || line.contains("<answer>");
            let is_won = step > 1 && self.table() == std::slice::from_ref(target);
            match (!is_labelled && !is_won).then(|| self.take_step(line)) {
                Some(Ok(())) => {}
                // A line that is no step may still sum the steps up without a label.
                Some(Err(fault)) if !self.outcome().is_correct() || !judge(line).is_correct() => {
                    self.wrong_step = Some(step);
                    return Verdict { message: format!("step {step}: {}", fault.message), ..fault };
                }
                _ => summary = Some(line),
            }
        }
        match (self.outcome(), summary.map(judge)) {
            (outcome, Some(fault)) if outcome.is_correct() && !fault.is_correct() => {
                let message = format!("the steps are right, but not the answer: {}", fault.message);
                Verdict { message, ..fault }
            }
            (outcome, _) => outcome,
        }
    }

    fn table(&self) -> &[Frac] {
        &self.positions[self.positions.len() - 1]
    }

    fn take_step(&mut self, line: &str) -> Result<(), Verdict> {
        let (calculation, listed) = split_at_list(line);
        let mut rules = self.puzzle.rules();
        rules.any_subset = true;
        let table = Table { cards: self.table(), rules, faces: self.faces };
        let equation = Equation::read(calculation, table)?;
        let step = as_calculation(&equation.answer)?;
        let result = equation.confirm(table.play(&step)?)?;
        let mut unused = Unused::all(table.cards);
        step.numbers().for_each(|number| _ = unused.take(number));
        let position: Vec<Frac> = unused.cards().cloned().chain([result.clone()]).collect();
        if listed.is_some_and(|listed| !lists(listed, &position, self.faces)) {
            let left: Vec<String> = position.iter().map(Frac::to_string).collect();
            let message = format!("the numbers left are {}", left.join(" "));
            return Err(Verdict {
                value: Some(result),
                ..Verdict::new(Reason::WrongCards, message)
            });
        }
        self.positions.push(position);
        Ok(())
    }

    /// The verdict on the table as the steps have left it.
    fn outcome(&self) -> Verdict {
        let (target, any_subset) = (self.puzzle.target(), self.puzzle.rules().any_subset);
        match self.table() {
            table if table.contains(target) && (any_subset || table.len() == 1) => {
                Verdict::correct(target.clone())
            }
            [others @ .., last] if self.positions.len() > 1 => {
                if any_subset || others.is_empty() {
                    return Verdict::wrong_value(last.clone(), target);
                }
                let mut message = "the steps stop too soon: ".to_owned();
                cards::write_unused(others.iter(), &mut message);
                Verdict { value: Some(last.clone()), ..Verdict::new(Reason::WrongCards, message) }
            }
            _ => Verdict::new(Reason::NoAnswer, "there are no steps here"),
        }
    }

    /// A lost game stays lost, so the search goes backward, from the smallest position.
    fn lost_at(&self, solver: &mut Solver) -> Result<Option<usize>, GaveUp> {
        let mut lost_at = None;
        for (step, position) in self.positions.iter().enumerate().rev() {
            // A number past the limit on digits makes a position too large to search.
            let rest = Puzzle::new(position, self.puzzle.target()).or(Err(GaveUp::Work))?;
            if solver.is_solvable(&rest.with_rules(self.puzzle.rules()))? {
                break;
            }
            lost_at = Some(step);
        }
        Ok(lost_at)
    }
}

/// The lines that hold a calculation. A semicolon ends a step too, and a dash may be its bullet.
fn step_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = reply::lines(text).flat_map(|line| {
        // In LaTeX, `\;` is a space.
        let mut previous = ' ';
        line.split(move |glyph| std::mem::replace(&mut previous, glyph) != '\\' && glyph == ';')
    });
    let lines = lines.map(|line| line.trim_start().strip_prefix("- ").unwrap_or(line));
    lines.filter(|line| {
        let (before, after) = split_at_equals(line);
        let is_equation = after.is_some_and(prose::has_digit) && !prose::is_words(before);
        is_equation || prose::first_calculation(split_at_list(line).0).is_some() && !is_list(line)
    })
}

/// Whether a line only lists numbers, as `Input: 3 -4 1/2` does.
fn is_list(line: &str) -> bool {
    line.rsplit_once(':')
        .is_some_and(|(_, list)| read_cards(list, Faces::Ranked).all(|it| it.is_ok()))
}

/// Splits off the list in `4 + 8 = 12 (left: 4 6 12)`.
fn split_at_list(line: &str) -> (&str, Option<&str>) {
    let split = line.rsplit_once([':', '：']).and_then(|(before, list)| {
        let calculation = before.trim_end_matches(|it: char| it.is_alphabetic() || it == ' ');
        let label = before[calculation.len()..].to_lowercase();
        let is_label = ["left", "remaining", "剩"].iter().any(|word| label.contains(word));
        is_label.then(|| (calculation.trim_end_matches(['(', '[', '（']), Some(list)))
    });
    split.unwrap_or((line, None))
}

/// Whether `text` lists just the numbers of `position`, in any order.
fn lists(text: &str, position: &[Frac], faces: Faces) -> bool {
    let mut unlisted = Unused::all(position);
    let mut listed = read_cards(Emphasis::default().trim(text), faces);
    listed.all(|number| number.is_ok_and(|it| unlisted.take(&it))) && unlisted.is_empty()
}

/// A step must combine numbers, so `1 / 2` is a division even when 1/2 is on the table.
fn as_calculation(expr: &Expr) -> Result<Expr, Verdict> {
    match (expr.nodes().len(), expr.numbers().next()) {
        (1, Some(number)) if !number.is_integer() => {
            let (above, below) = number.to_big().into_owned().into_raw();
            Ok(Expr::binary(Op::Div, Expr::number(above), Expr::number(below)))
        }
        (1, _) => Err(Verdict::new(Reason::Syntax, "a step needs two numbers and an operator")),
        _ => Ok(expr.clone()),
    }
}
