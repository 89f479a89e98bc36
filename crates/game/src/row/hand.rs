//! Cards with all that came with them.

use frac_core::Frac;
use make24_solver::{Cards, MAX_CARDS, Puzzle, PuzzleError, TypedHand};
use smallvec::SmallVec;

use crate::{Datum, RowError, RuleOptions, Ruleset, Shape, Targets};

/// Cards, and the game that they are played in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hand {
    /// The cards in the order given.
    pub cards: Cards,
    /// The rules in force.
    pub ruleset: Ruleset,
    /// The target, unless it is left to the preset.
    pub target: Option<Frac>,
    /// The range of targets that its row states.
    pub targets: Option<Targets>,
    /// Whether there is a solution, if its row says so.
    pub solvable: Option<bool>,
    /// Why the preset's target may not be the one that is meant.
    pub(super) doubt: Option<Box<RowError>>,
}

impl Hand {
    /// Cards for the target of the preset.
    #[inline]
    pub fn new(cards: Cards, ruleset: Ruleset) -> Self {
        Self { cards, ruleset, target: None, targets: None, solvable: None, doubt: None }
    }

    /// Reads a list of cards, or a text. Its `target` is that of the text, if any.
    #[inline]
    pub(super) fn read(
        cards: &impl Datum,
        ruleset: Ruleset,
        target: Option<&Frac>,
    ) -> Result<Self, RowError> {
        let text = match cards.shape() {
            Shape::List => {
                let mut list = SmallVec::new();
                cards.items(|card| {
                    if list.len() == MAX_CARDS {
                        return Err(PuzzleError::TooManyCards.into());
                    }
                    match card.small_integer() {
                        Some(small) => list.push(small.into()),
                        None => list.push(card.number(Some(ruleset.faces))?),
                    }
                    Ok(())
                })?;
                return Ok(Self::new(Cards::from_list(list)?, ruleset));
            }
            Shape::Text(text) => text,
            other => {
                return Err(other.refusal("the cards", "a list, or a text such as \"3 3 8 8\""));
            }
        };
        cards.vet_cards()?;
        let (usual, size) = (ruleset.preset.target(), ruleset.preset.deck().0);
        let TypedHand { cards, target } =
            TypedHand::read(&text, ruleset.faces, size, target.or(usual.as_ref()))?;
        Ok(Self { target, ..Self::new(cards, ruleset) })
    }

    /// The puzzle of making the target.
    #[inline]
    pub fn puzzle(&self) -> Result<Puzzle, RowError> {
        if let Some(doubt) = &self.doubt {
            return Err(RowError::clone(doubt));
        }
        let preset = self.ruleset.preset;
        let target =
            self.target.clone().or_else(|| preset.target()).ok_or(RowError::NoTarget(preset))?;
        Ok(self.cards.clone().to_make(target)?.with_rules(self.ruleset.rules))
    }
}

impl RuleOptions {
    /// The hand of `cards`: a list, or a text such as `"A 5 5 5 = 24"`, whose target comes first.
    #[inline]
    pub fn hand(&self, cards: &impl Datum) -> Result<Hand, RowError> {
        let mut hand = Hand::read(cards, self.over(None), self.target.as_ref())?;
        hand.target = hand.target.or_else(|| self.target.clone());
        Ok(hand)
    }
}
