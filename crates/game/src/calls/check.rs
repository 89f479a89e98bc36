//! Judging the replies of a row.

use make24_solver::{GaveUp, Puzzle};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::CommonOptions;
use crate::{
    CheckOptions, Datum, Hand, Language, Limit, Outcome, Replies, RowError, Searcher, Verdict,
    judge,
};

crate::options! {
    /// The options of `check`.
    pub struct JudgeOptions in "Judging" {
        /// Judge a worked solution, one step a line
        steps: bool,
        /// Like --steps, but a step may start from any position reached so far
        backtracking: bool,
        /// Count only a closed answer tag or \boxed{} that ends the reply
        strict: bool,
        /// The prompt opened a reasoning block, so a reply that never closes it has no answer
        thinking: bool,
        /// The rules, the language and the budget
        common: CommonOptions,
    }
}

/// The verdict on a reply or on each of a list. It serialises as `check --json` prints it.
#[derive(Clone, Debug)]
pub struct Judged {
    verdicts: Verdicts,
    language: Language,
}

#[derive(Clone, Debug)]
enum Verdicts {
    One(Result<Verdict, GaveUp>),
    Many(Vec<Result<Verdict, GaveUp>>),
}

impl JudgeOptions {
    /// Judges a reply to `hand`: a text, a chat, or a list of either.
    #[inline]
    pub fn judge(
        &self,
        searcher: &mut Searcher,
        hand: &Hand,
        reply: &impl Datum,
    ) -> Result<Judged, RowError> {
        let puzzle = self.common.puzzle(hand)?;
        let mut judge = |text: &str| self.judge_text(searcher, hand, &puzzle, text);
        let verdicts = match Replies::read(reply)? {
            Replies::One(text) => Verdicts::One(judge(&text)),
            Replies::Many(texts) => Verdicts::Many(texts.iter().map(|text| judge(text)).collect()),
        };
        Ok(Judged { verdicts, language: self.common.lang })
    }

    /// Judges one text. `puzzle` is that of `hand`.
    #[inline]
    pub fn judge_text(
        &self,
        searcher: &mut Searcher,
        hand: &Hand,
        puzzle: &Puzzle,
        text: &str,
    ) -> Result<Verdict, GaveUp> {
        let Self { steps, backtracking, strict, thinking, .. } = *self;
        let options = CheckOptions { steps, backtracking, strict, thinking };
        judge(searcher.next_hand(), text, puzzle, hand.ruleset.faces, hand.solvable, options)
    }
}

impl Judged {
    /// Each verdict, or why there is none.
    #[inline]
    pub fn verdicts(&self) -> &[Result<Verdict, GaveUp>] {
        match &self.verdicts {
            Verdicts::One(verdict) => std::slice::from_ref(verdict),
            Verdicts::Many(verdicts) => verdicts,
        }
    }

    /// The verdict, if there was one reply and not a list of them.
    #[inline]
    pub fn only(&self) -> Option<&Verdict> {
        if let Verdicts::One(Ok(verdict)) = &self.verdicts { Some(verdict) } else { None }
    }

    /// Whether every reply is correct.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        let all = self
            .verdicts()
            .iter()
            .try_fold(true, |all, it| it.as_ref().map(|it| all && it.is_correct()));
        all.map_or_else(|&reason| reason.into(), Outcome::from)
    }
}

/// A verdict in words, or the record of a search that gave up.
struct Worded<'a>(&'a Result<Verdict, GaveUp>, Language);

impl Serialize for Worded<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Ok(verdict) => verdict.record(self.1).serialize(serializer),
            Err(reason) => {
                let mut fields = serializer.serialize_map(None)?;
                fields.serialize_entry("correct", &None::<bool>)?;
                fields.serialize_entry("message", &reason.to_string())?;
                fields.serialize_entry("gave_up", &Limit::from(*reason))?;
                fields.end()
            }
        }
    }
}

impl Serialize for Judged {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.verdicts {
            Verdicts::One(verdict) => Worded(verdict, self.language).serialize(serializer),
            Verdicts::Many(verdicts) => {
                let verdicts: Vec<_> =
                    verdicts.iter().map(|it| Worded(it, self.language)).collect();
                serializer.collect_map([("verdicts", verdicts)])
            }
        }
    }
}
