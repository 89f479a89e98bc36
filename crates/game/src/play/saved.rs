//! A game as serde stores it. Reading plays its moves again, and never searches.

use frac_core::Frac;
use make24_expr::Op;
use make24_solver::{Cards, Move};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::turns::MOST_MOVES;
use super::{Ending, Game};
use crate::{HintLevel, Level, Preset, Ruleset, Searcher};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: u32,
    cards: Vec<Frac>,
    target: Frac,
    rules: Ruleset,
    // With a reader named, a missing field is an error and not `None`.
    #[serde(deserialize_with = "Option::deserialize")]
    level: Option<Level>,
    hides_level: bool,
    moves: Vec<SavedMove>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    nearest: Vec<SavedMove>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answer: Option<String>,
    penalties: u32,
    /// The level of the last hint on the present position, or 0.
    hinted: usize,
    #[serde(deserialize_with = "Option::deserialize")]
    ending: Option<Ending>,
}

/// The symbol of an operator, and the places of its operands.
type SavedMove = (String, Vec<usize>);

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let save = |played: &Move| (played.op().symbol().to_owned(), played.places().to_vec());
        let preset = if self.scores_near_values() { Preset::Countdown } else { Preset::Classic };
        let saved = Saved {
            format: FORMAT,
            cards: self.puzzle().cards().to_vec(),
            target: self.puzzle().target().clone(),
            rules: Ruleset { preset, rules: self.puzzle().rules(), faces: self.faces },
            level: self.level,
            hides_level: self.hides_level,
            moves: self.moves.iter().map(save).collect(),
            nearest: self.nearest.iter().map(save).collect(),
            answer: self.answer.clone(),
            penalties: self.penalties,
            hinted: self.hinted.map_or(0, |level| level as usize),
            ending: self.ending,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let restored = Saved::deserialize(deserializer)?.restore();
        restored.map_err(|fault| de::Error::custom(format_args!("not a saved game: {fault}")))
    }
}

type Fault = Box<dyn std::error::Error>;

impl Saved {
    fn restore(self) -> Result<Game, Fault> {
        if self.format != FORMAT {
            return Err(
                format!("it has format {}, and this version reads {FORMAT}", self.format).into()
            );
        }
        let puzzle = Cards::new(self.cards)?.to_make(self.target)?.with_rules(self.rules.rules);
        let mut game = Game::rated(puzzle, self.level, Searcher::default());
        (game.moves, game.nearest) = (game.replay(&self.moves)?, game.replay(&self.nearest)?);
        game.position = game.after(&game.moves);
        game.hinted = HintLevel::ALL.iter().copied().find(|&level| level as usize == self.hinted);
        let Self { hides_level, answer, penalties, ending, .. } = self;
        let mut game = Game { faces: self.rules.faces, hides_level, penalties, ending, ..game };

        let has_answer =
            answer.as_ref().map(|it| game.judge(it)).transpose()?.map(|it| it.is_correct());
        let is_solved = has_answer.unwrap_or(game.position.is_won());
        let fits_ending = match ending {
            Some(Ending::Solved) => is_solved,
            _ if answer.is_some() || is_solved && !game.moves.is_empty() => false,
            Some(Ending::NoSolution) => game.level.is_none(),
            Some(Ending::Near) => game.nearest().is_some(),
            Some(Ending::GaveUp) | None => true,
        };
        let checks = [
            (fits_ending, "its ending does not fit its moves"),
            (!is_solved || game.level.is_some(), "it is solved, but marked as having no solution"),
            (game.hinted.map_or(self.hinted == 0, |_| penalties > 0), "its hints do not add up"),
            (
                game.nearest.last().is_none_or(|it| game.near(it.result()).is_some()),
                "its nearest value is not near",
            ),
        ];
        match checks.into_iter().find(|(holds, _)| !holds) {
            Some((_, fault)) => Err(fault.into()),
            None => Ok(Game { answer, ..game }),
        }
    }
}

impl Game {
    fn replay(&self, saved: &[SavedMove]) -> Result<Vec<Move>, Fault> {
        if saved.len() > MOST_MOVES {
            return Err(super::PlayError::TooManyMoves.into());
        }
        let mut position = self.start.clone();
        let replay = |(symbol, places): &SavedMove| {
            let op = Op::from_symbol(symbol).ok_or("a move has no known operator")?;
            let played = position.move_at(op, places)?;
            position = position.play(&played);
            Ok(played)
        };
        saved.iter().map(replay).collect()
    }
}
