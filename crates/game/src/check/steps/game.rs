//! A worked solution: which of its calculations are steps, and what they come to.

use std::ops::Range;

use frac_core::Frac;
use make24_expr::{Expr, Node};
use make24_solver::{GaveUp, Position, Solver};

use super::reached::Reached;
use super::steps;
use crate::check::finding::{Finding, quoted};
use crate::check::table::Table;
use crate::check::text::{self, Candidate, Chain, Line, Turn};
use crate::check::{Reason, StepLabel, Verdict, Working, equation};

/// A worked solution, as far as it is read.
pub(super) struct Game<'a> {
    table: Table<'a>,
    backtracking: bool,
    reached: Reached,
    /// Each step's text and, as a range of `ends`, the positions to which it may have led.
    steps: Vec<(String, Range<usize>)>,
    ends: Vec<usize>,
    /// The first wrong step, counted from 1.
    fault: Option<(usize, Verdict)>,
    last_result: Option<Frac>,
    is_target_made: bool,
    is_won: bool,
    /// Whether the first step is all of a solution at once.
    is_one_line: bool,
}

impl<'a> Game<'a> {
    pub fn new(table: Table<'a>, backtracking: bool) -> Self {
        let reached = Reached::new(Position::new(table.puzzle.clone()), table.faces, backtracking);
        Self {
            table,
            backtracking,
            reached,
            steps: Vec::new(),
            ends: Vec::new(),
            fault: None,
            last_result: None,
            is_target_made: false,
            is_won: false,
            is_one_line: false,
        }
    }

    /// Plays the working, wherever it stands, and gives the text in which a final answer may follow.
    pub fn play_turn<'t>(&mut self, turn: &'t Turn) -> &'t str {
        let block = text::answer_block(&turn.visible).filter(|it| steps(it).nth(1).is_some());
        let ending = self.play(block.unwrap_or(&turn.visible));
        if (self.steps.is_empty() || self.is_one_line) && steps(turn.reasoning).next().is_some() {
            *self = Self::new(self.table, self.backtracking);
            self.play(turn.reasoning);
            return &turn.visible;
        }
        ending
    }

    /// Plays the steps of `text`, and gives what follows them.
    fn play<'t>(&mut self, text: &'t str) -> &'t str {
        let (mut chains, mut end) = (steps(text).peekable(), 0);
        while let Some(chain) = chains.next() {
            let start = text::offset(text, chain.text);
            let is_marked = text::marks_answer(&text[end..start]);
            let step = self.reached.read(&chain.sides, chain.list).map_err(Verdict::from);
            let is_compound = step.as_ref().is_ok_and(|step| step.is_compound());
            // A marked expression of the cards sums the steps up, as does all but a step after a win.
            let is_whole = || {
                self.steps.is_empty() || step.as_ref().is_ok_and(|it| self.table.holds(&it.expr))
            };
            let sums_up = match self.is_won {
                true => is_marked || is_compound,
                false => {
                    chains.peek().is_none()
                        && (is_marked && is_compound && is_whole() || self.is_card(&chain))
                }
            };
            if sums_up {
                break;
            }
            match step.and_then(|step| self.reached.play(&step)) {
                Ok((text, result)) => self.note(text, result, is_compound),
                Err(_) if self.is_won => break,
                Err(fault) => {
                    self.steps.push((quoted(&chain.sides.join(" = ")), 0..0));
                    self.fault.get_or_insert((self.steps.len(), fault));
                }
            }
            end = start + chain.text.len();
        }
        &text[end..]
    }

    /// Whether the only calculation is a card such as `1/2`, which is the target.
    fn is_card(&self, chain: &Chain) -> bool {
        let is_target =
            |side: Expr| side.nodes() == [Node::Number(self.table.puzzle.target().clone())];
        self.steps.is_empty()
            && chain.list.is_none()
            && self.reached.position(0).is_won()
            && self.table.parse(chain.sides[0]).is_ok_and(is_target)
    }

    fn note(&mut self, text: String, result: Frac, is_compound: bool) {
        let (from, current) = (self.ends.len(), self.reached.current());
        self.ends.extend(current);
        self.is_target_made |= result == *self.table.puzzle.target();
        let wins =
            self.is_target_made && current.iter().any(|&id| self.reached.position(id).is_won());
        self.is_won = wins || self.is_won && self.backtracking;
        self.is_one_line = wins && is_compound && self.steps.is_empty();
        self.steps.push((text, from..self.ends.len()));
        self.last_result = Some(result);
    }

    /// The verdict on the steps and their `ending`, or `None` if that says there is no solution.
    pub fn verdict(&self, ending: &str) -> Option<Verdict> {
        if let Some((step, fault)) = &self.fault {
            return Some(fault.clone().within(|fault| Finding::InStep(*step, fault)));
        }
        let (answer, target) = (Candidate::find(ending), self.table.puzzle.target());
        let (line, verdict) = (Line::new(&answer.text), equation::judge(&answer, self.table)?);
        let Some(value) = self.last_result.clone() else {
            // A card that is the target needs no step.
            let is_card = verdict.is_correct() && !verdict.calculates;
            return Some(if is_card { verdict } else { Finding::NoSteps.into() });
        };
        let miss = |value: Frac| {
            let finding = Finding::WrongValue { value: value.clone(), wanted: target.clone() };
            Verdict::new(finding, Some(value))
        };
        if !self.is_won {
            let mut unused = self.reached.position(self.reached.current()[0]).numbers().to_vec();
            unused.iter().rposition(|it| *it == value).map(|place| unused.remove(place));
            return Some(match unused.is_empty() || self.table.rules.any_subset {
                true => miss(value),
                false => Verdict::new(Finding::StopsTooSoon(unused), Some(value)),
            });
        }
        let fault = if verdict.is_correct() {
            None
        } else if line.calculates() && !line.is_result() {
            Some(verdict)
        } else {
            // After the steps the result alone is an answer too.
            let is_answer =
                answer.is_marked || line.is_result() || text::marks_answer(&answer.text);
            let values = || {
                line.numbers()
                    .filter_map(|it| it.trim_end_matches('!').parse::<Expr>().ok()?.eval().ok())
            };
            let wrong = values().next().filter(|_| is_answer && !values().any(|it| it == *target));
            wrong.map(miss)
        };
        let correct = || Verdict::new(Finding::Makes(target.clone()), Some(target.clone()));
        Some(fault.map_or_else(correct, |fault| fault.within(Finding::AfterSteps)))
    }

    /// Adds the labels, and the step at which the game was lost.
    pub fn with_findings(
        mut self,
        verdict: Verdict,
        solver: &mut Solver,
        solvable: Option<bool>,
    ) -> Verdict {
        let mut search = Ok(solver);
        let mut is_winnable = |ids: &[usize]| {
            let mut answers = ids
                .iter()
                .filter(|_| solvable != Some(false))
                .map(|&id| self.reached.is_winnable(id, &mut search));
            answers.find(|answer| *answer != Ok(false)).unwrap_or(Ok(false))
        };
        // The last positions are the smallest, and one that is winnable settles those before it.
        let mut winnable: Vec<_> =
            self.steps.iter().rev().map(|it| is_winnable(&self.ends[it.1.clone()])).collect();
        winnable.reverse();
        let wrong_step = self.fault.map(|(step, _)| step);
        let sound = &winnable[..wrong_step.map_or(winnable.len(), |step| step - 1)];
        let lost_at = match verdict.reason {
            Reason::Ok | Reason::NoAnswer => {
                Ok((verdict.is_correct() && verdict.value.is_none()).then_some(0))
            }
            _ => match solvable.map_or_else(|| is_winnable(&[0]), Ok) {
                Ok(false) => Ok(Some(0)),
                // No step is final where one may go back.
                Ok(true) if self.backtracking => Ok(None),
                start => start.and_then(|_| match sound.iter().position(|it| *it != Ok(true)) {
                    Some(place) => sound[place].map(|_| Some(place + 1)),
                    None => Ok(None),
                }),
            },
        };
        let label = |((step, ends), winnable): ((String, Range<usize>), Result<bool, GaveUp>)| {
            StepLabel { step, legal: !ends.is_empty(), winnable: winnable.ok() }
        };
        let labels = self.steps.into_iter().zip(winnable).map(label).collect();
        let target = self.table.puzzle.target().clone();
        let verdict = match lost_at.transpose().filter(|_| !verdict.is_correct()) {
            Some(step) => verdict.within(|fault| Finding::Lost { fault, target, step }),
            None => verdict,
        };
        Verdict { steps: Some(Box::new(Working { wrong_step, lost_at, labels })), ..verdict }
    }
}
