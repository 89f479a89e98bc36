//! What a player can do.

use make24_expr::Op;
use make24_solver::{Move, Step};

use super::{Ending, Game, PlayError};
use crate::check::read_moves;
use crate::{CheckOptions, Hint, HintLevel, Reason, Verdict, hint, judge};

/// The most moves that may stand. Only those on one number can come near it.
pub(super) const MOST_MOVES: usize = 200;

impl Game {
    /// Plays what the player typed, and gives the steps that it took.
    ///
    /// The text is a whole answer in any form that [`check`](crate::check) reads, a claim that there
    /// is no solution, or one or more steps on the numbers now on the table. Several steps that only
    /// fit the cards as dealt start the game afresh.
    pub fn play(&mut self, text: &str) -> Result<Vec<Step>, PlayError> {
        self.ensure_open()?;
        let verdict = self.judge(text)?;
        let afresh = || read_moves(text, &self.start, self.faces);
        if verdict.reason == Reason::Solvable || verdict.is_correct() && self.level.is_none() {
            return self.claim_no_solution().map(|()| Vec::new());
        } else if verdict.is_correct() {
            let moves = afresh().ok().filter(|moves| self.after(moves).is_won());
            self.answer = moves.is_none().then(|| text.to_owned());
            let steps = self.go_on(0, moves.unwrap_or_default())?;
            self.ending = Some(Ending::Solved);
            return Ok(steps);
        }

        let (kept, moves) = match read_moves(text, &self.position, self.faces) {
            Ok(moves) => (self.moves.len(), moves),
            Err(fault) => (0, afresh().ok().filter(|it| it.len() > 1).ok_or(fault)?),
        };
        // A wrong answer is refused, where a wrong move would have to be undone.
        if kept == 0 && verdict.reason == Reason::WrongValue && !self.scores_near_values() {
            let end = self.after(&moves);
            if !end.is_won() && end.moves().is_empty() {
                return Err(verdict.into());
            }
        }
        self.go_on(kept, moves)
    }

    /// Applies `op` to the numbers at `places` on the table, counted from 0.
    pub fn tap(&mut self, op: Op, places: &[usize]) -> Result<Step, PlayError> {
        self.ensure_open()?;
        let played = self.position.move_at(op, places);
        let played = played.map_err(|it| Verdict::illegal_move(it, op, places, &self.position))?;
        Ok(self.go_on(self.moves.len(), vec![played])?.remove(0))
    }

    /// Takes back the last move, and says whether there was one to take back.
    pub fn undo(&mut self) -> bool {
        let is_undone = self.ending.is_none() && self.moves.pop().is_some();
        if is_undone {
            (self.position, self.hinted) = (self.after(&self.moves), None);
        }
        is_undone
    }

    /// A hint on the numbers now on the table: first an idea, then a move, then a solution.
    ///
    /// Each costs a third of the points, unless it only repeats the one before.
    pub fn hint(&mut self) -> Result<Hint, PlayError> {
        self.ensure_open()?;
        let level = self.next_hint().unwrap_or(HintLevel::Solution);
        let hint = hint(self.searcher.next_hand(), self.position.puzzle(), level)?;
        self.penalties = self.penalties.saturating_add(self.next_hint().is_some().into());
        let has_more = hint.solvable && !self.position.is_won();
        self.hinted = Some(if has_more { level } else { HintLevel::Solution });
        Ok(hint)
    }

    /// The level of the next hint, unless all have been given for this position.
    pub fn next_hint(&self) -> Option<HintLevel> {
        HintLevel::ALL.iter().copied().find(|&level| Some(level) > self.hinted)
    }

    /// Says that the cards as dealt cannot make the target. Being wrong costs as much as a hint.
    pub fn claim_no_solution(&mut self) -> Result<(), PlayError> {
        self.ensure_open()?;
        if self.level.is_some() {
            self.penalties = self.penalties.saturating_add(1);
            return Err(PlayError::Solvable);
        }
        self.ending = Some(Ending::NoSolution);
        Ok(())
    }

    /// Ends the game with the [`nearest`](Self::nearest) value, or with a card that is the target.
    pub fn declare(&mut self) -> Result<(), PlayError> {
        self.ensure_open()?;
        self.ending = Some(match self.position.is_won() {
            true => Ending::Solved,
            false => self.nearest().map(|_| Ending::Near).ok_or(PlayError::NothingToDeclare)?,
        });
        Ok(())
    }

    /// Ends the game, if it is still open. A near value that the player has made still scores.
    pub fn give_up(&mut self) {
        if self.ending.is_none() {
            self.ending = Some(if self.nearest.is_empty() { Ending::GaveUp } else { Ending::Near });
        }
    }

    fn ensure_open(&self) -> Result<(), PlayError> {
        self.ending.map_or(Ok(()), |_| Err(PlayError::Over))
    }

    /// The verdict on `text` as a whole answer.
    pub(super) fn judge(&mut self, text: &str) -> Result<Verdict, PlayError> {
        let (solver, solvable) = (self.searcher.next_hand(), Some(self.level.is_some()));
        Ok(judge(solver, text, self.start.puzzle(), self.faces, solvable, CheckOptions::default())?)
    }

    /// Keeps the first `kept` moves, and plays `moves` after them until the game is won.
    fn go_on(&mut self, kept: usize, moves: Vec<Move>) -> Result<Vec<Step>, PlayError> {
        if kept + moves.len() > MOST_MOVES {
            return Err(PlayError::TooManyMoves);
        }
        self.moves.truncate(kept);
        (self.position, self.hinted) = (self.after(&self.moves), None);
        for played in moves {
            self.position = self.position.play(&played);
            self.moves.push(played);
            if self.position.is_won() {
                self.ending = Some(Ending::Solved);
                break;
            }
        }
        if self.moves.last().is_some_and(|last| self.is_nearer(last.result())) {
            self.nearest = self.moves.clone();
        }
        Ok(self.steps().split_off(kept))
    }
}
