//! A rating: its score, its level and its reasons.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Remark;
use crate::Language;

/// How hard a puzzle is, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 1, to three places: about the share of a game's puzzles that people solve sooner.
    pub score: f64,
    /// The band that the score falls in.
    pub level: Level,
    /// What makes the puzzle easy or hard. They may give a solution away.
    pub reasons: Vec<Remark>,
}

impl Difficulty {
    /// The reasons, in words for a player.
    pub fn reasons_in(&self, language: Language) -> Vec<String> {
        self.reasons.iter().map(|reason| reason.text(language)).collect()
    }

    /// The level, the score and the reasons, on one line.
    pub fn text(&self, language: Language) -> String {
        let (level, score) = (self.level.text(language), self.score);
        let reasons = self.reasons_in(language);
        match language {
            Language::English => format!("{level} ({score:.3}): {}", reasons.join("; ")),
            Language::Chinese => format!("{level}（{score:.3}）：{}", reasons.join("；")),
        }
    }
}

/// Shown as `expert (0.998): there is only one solution; you need a fraction on the way`.
impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text(Language::English))
    }
}

/// A band of scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// A score below 0.3.
    Easy,
    /// A score from 0.3, below 0.6.
    Medium,
    /// A score from 0.6, below 0.85.
    Hard,
    /// A score of 0.85 or more.
    Expert,
}

make24_expr::named_enum!(Level {
    Easy => "easy", Medium => "medium", Hard => "hard", Expert => "expert"
});

impl Level {
    /// The level of a score.
    pub fn of(score: f64) -> Self {
        match score {
            ..0.3 => Self::Easy,
            ..0.6 => Self::Medium,
            ..0.85 => Self::Hard,
            _ => Self::Expert,
        }
    }

    /// The level as a word for a player.
    pub fn text(self, language: Language) -> &'static str {
        match language {
            Language::English => self.name(),
            Language::Chinese => ["简单", "中等", "困难", "挑战"][self as usize],
        }
    }
}
