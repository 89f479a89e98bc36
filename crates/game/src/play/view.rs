//! All that a screen shows of a game.

use frac_core::Frac;
use make24_expr::Notation;
use serde::Serialize;

use super::{Ending, Game, Near};
use crate::{Language, Level, rules_in_print, rules_in_words};

/// The state of a game, ready to show. It holds nothing that the player may not know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The cards as they were dealt.
    pub cards: Vec<Frac>,
    /// The number to make.
    pub target: Frac,
    /// The rules in words.
    pub rules: String,
    /// The [symbols](crate::Op::symbol) of the operators that take two numbers.
    pub binary_ops: Vec<&'static str>,
    /// Those of the operators that take one.
    pub unary_ops: Vec<&'static str>,
    /// The level, unless it is secret or there is no solution.
    pub level: Option<Level>,
    /// The numbers on the table, by their places.
    pub table: Vec<Tile>,
    /// The moves that stand, such as `10 × 10 = 100`.
    pub steps: Vec<String>,
    /// Whether a move can be taken back.
    pub can_undo: bool,
    /// Whether the game is open, not won and has no legal move, so that one must be taken back.
    pub is_stuck: bool,
    /// Whether [`Game::declare`] would end the game.
    pub can_declare: bool,
    /// The nearest value so far, if it would score.
    pub nearest: Option<Near>,
    /// The level of the next hint, from 1 to 3, if there is a new one.
    pub next_hint: Option<u8>,
    /// The hints and the wrong claims so far.
    pub penalties: u32,
    /// What getting it right would score now, unless that would give a secret level away.
    pub worth: Option<u32>,
    /// How the game ended, if it has.
    pub ending: Option<Ending>,
    /// The points won.
    pub points: u32,
}

/// A number on the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// The number.
    pub value: Frac,
    /// How it was made, unless it is a card.
    pub made: Option<String>,
}

impl Game {
    /// The state, with calculations written in `notation`.
    pub fn view(&self, language: Language, notation: Notation) -> View {
        let (puzzle, is_open) = (self.puzzle(), self.ending.is_none());
        let ops = |arity| {
            let ops = puzzle.rules().ops.iter().filter(|op| op.arity() == arity);
            ops.map(|op| op.symbol()).collect()
        };
        let exprs = self.start.exprs(&self.moves);
        let table = self.position.numbers().iter().zip(exprs).map(|(value, expr)| Tile {
            value: value.clone(),
            made: (expr.nodes().len() > 1).then(|| expr.render(notation)),
        });
        let (is_won, nearest) = (self.position.is_won(), self.nearest());
        let rules = if notation == Notation::Unicode { rules_in_print } else { rules_in_words };
        View {
            cards: puzzle.cards().to_vec(),
            target: puzzle.target().clone(),
            rules: rules(puzzle.rules(), language),
            binary_ops: ops(2),
            unary_ops: ops(1),
            level: self.level(),
            table: table.collect(),
            steps: self.steps().iter().map(|step| step.equation(notation)).collect(),
            can_undo: is_open && !self.moves.is_empty(),
            is_stuck: is_open && !is_won && self.position.moves().is_empty(),
            can_declare: is_open && (is_won || nearest.is_some()),
            nearest,
            next_hint: self.next_hint().filter(|_| is_open).map(|level| level as u8),
            penalties: self.penalties,
            worth: (self.level().is_some() || self.scores_near_values()).then(|| self.worth()),
            ending: self.ending,
            points: self.points(),
        }
    }
}
