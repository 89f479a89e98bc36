//! Turning a row into a hand and its replies, for files and for reward functions alike.

mod error;
mod fields;
mod hand;
mod reply;

use frac_core::Frac;
use make24_solver::Cards;

pub use error::RowError;
pub use fields::{Row, known_field};
pub use hand::Hand;
pub use reply::Replies;

use self::fields::Key;
use crate::plumbing::{Given, Setting};
use crate::{Datum, Json, Preset, RuleOptions, Ruleset, Shape, Targets};

crate::options! {
    /// Where a row keeps what is needed, if not under the usual names.
    pub struct FieldOptions in "Fields of a file" {
        /// The field or dotted path of the cards; a,b,c,d gathers a card from each
        cards_field: Vec<String> as "FIELDS",
        /// The field or dotted path of the target
        target_field: Option<String> as "FIELD",
        /// The field or dotted path of the reply to judge
        answer_field: Option<String> as "FIELD",
        /// The field or dotted path of the list of rows inside a JSON object
        rows_field: Option<String> as "FIELD",
        /// Fields to pass through to the output, as id is
        keep: Vec<String> as "FIELDS",
    }
}

/// Reads rows under a user's options.
#[derive(Clone, Copy, Debug)]
pub struct RowReader<'a> {
    /// They override the rules of a row.
    pub rules: &'a RuleOptions,
    /// The names that the user gave.
    pub fields: &'a FieldOptions,
    /// What holds for rows that do not say otherwise.
    pub head: &'a Head,
}

/// What the head of a file states for all its rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Head {
    /// The rules.
    pub ruleset: Option<Ruleset>,
    /// The target.
    pub target: Option<Frac>,
    /// The range of targets.
    pub targets: Option<Targets>,
    doubt: Option<RowError>,
}

const NAME_CARDS: &str = "put the cards under cards, numbers, nums or puzzle, or name their field \
    with --cards-field, or a list of rows with --rows-field";
const NAME_TARGET: &str = "name the field of the target with --target-field, or give --target";

impl Head {
    /// The head of a file that has none.
    pub const NONE: &'static Self =
        &Self { ruleset: None, target: None, targets: None, doubt: None };

    /// Reads the fields that stand beside a list of rows. The rule options beside `rules` count.
    pub fn read(head: impl Datum, options: &RuleOptions) -> Result<Self, RowError> {
        let (head, mut stated) = (Row::new(head)?, RuleOptions::default());
        let base = head.rules(options)?;
        head.whole.fields(|name, value| {
            let name = name.replace('_', "-");
            let value = Given::new(&value)
                .ok()
                .filter(|_| base.is_some() && name != "rules" && name != "target");
            let set = value.and_then(|value| stated.offer("", &name, &value));
            set.unwrap_or(Ok(())).map_err(RowError::Rules)
        })?;
        Ok(Self {
            ruleset: base.map(|base| stated.over(Some(base))),
            target: head.target()?,
            targets: head.targets(),
            doubt: head.refuse_doubts("the target", NAME_TARGET, seems_target).err(),
        })
    }
}

impl RowReader<'_> {
    /// The hand of a row, under the rules in force.
    #[inline]
    pub fn hand<D: Datum>(&self, row: &Row<D>) -> Result<Hand, RowError> {
        match row.filled(Key::Truth) {
            None => self.read(row, None::<&Row<D>>),
            Some(truth) => self.under_truth(row, truth, 2),
        }
    }

    /// Goes down to `ground_truth`, which may be within `reward_model`, and JSON within a text.
    fn under_truth<D: Datum>(
        &self,
        row: &Row<D>,
        truth: &impl Datum,
        depth: u8,
    ) -> Result<Hand, RowError> {
        fn within<D: Datum, T: Datum>(
            reader: &RowReader<'_>,
            row: &Row<D>,
            truth: T,
            depth: u8,
        ) -> Result<Hand, RowError> {
            let truth = Row::new(truth)?;
            match truth.filled(Key::Truth).filter(|_| depth > 1) {
                Some(inner) => reader.under_truth(row, inner, depth - 1),
                None => reader.read(row, Some(&truth)),
            }
        }
        match truth.shape() {
            Shape::Map => within(self, row, truth.clone(), depth),
            Shape::Text(text) if text.trim().starts_with('{') => {
                within(self, row, Json(text.trim()), depth)
            }
            _ => self.read(row, None::<&Row<D>>),
        }
    }

    #[inline]
    fn read<D: Datum, T: Datum>(
        &self,
        row: &Row<D>,
        truth: Option<&Row<T>>,
    ) -> Result<Hand, RowError> {
        let inner_rules = truth.map_or(Ok(None), |it| it.rules(self.rules))?;
        let stated = row.rules(self.rules)?.or(inner_rules).or(self.head.ruleset);
        let ruleset = self.rules.over(stated);
        let mut own = match &self.fields.target_field {
            Some(path) => number(Some(&row.named(path, NAME_TARGET)?))?,
            None => row.target()?,
        };
        if let (Some(truth), None) = (truth, &self.fields.target_field) {
            agree(&mut own, truth.target()?)?;
        }
        let given = self.rules.target.as_ref().or(self.head.target.as_ref());
        let usual = own.as_ref().or(given);
        let mut hand = match (&self.fields.cards_field[..], row.filled(Key::Cards), truth) {
            ([], Some(cards), _) => Hand::read(cards, ruleset, usual)?,
            ([], None, truth) => match truth.and_then(|it| it.filled(Key::Cards)) {
                Some(cards) => Hand::read(cards, ruleset, usual)?,
                None => return Err(row.missing("field of cards".into(), NAME_CARDS)),
            },
            ([path], ..) => Hand::read(&row.named(path, NAME_CARDS)?, ruleset, usual)?,
            (paths, ..) => {
                let mut cards = Vec::new();
                for path in paths {
                    let card = Some(row.named(path, NAME_CARDS)?).filter(|it| !it.is_blank());
                    cards.extend(card.map(|it| it.number(Some(ruleset.faces))).transpose()?);
                }
                Hand::new(Cards::new(cards)?, ruleset)
            }
        };
        agree(&mut own, hand.target.take())?;
        // What a row says of its puzzle is not true of another.
        if ruleset.rules == stated.unwrap_or_default().rules
            && (own.is_some() || self.rules.target.is_none())
        {
            hand.solvable = row.solvable().or(truth.and_then(Row::solvable));
        }
        hand.targets = row.targets().or(self.head.targets);
        hand.target = own.or_else(|| given.cloned());
        if hand.target.is_none() && self.fields.target_field.is_none() {
            let may_hide =
                row.has_others || row.slot(Key::Truth).or(row.slot(Key::Targets)).is_some();
            let doubt =
                may_hide.then(|| row.refuse_doubts("the target", NAME_TARGET, seems_target).err());
            hand.doubt = doubt.flatten().or_else(|| self.head.doubt.clone()).map(Box::new);
        }
        Ok(hand)
    }
}

impl<D: Datum> Row<D> {
    /// Whether it has its own rules, and its own target or range of them.
    pub fn states_its_game(&self) -> bool {
        self.filled(Key::Rules)
            .and(self.filled(Key::Target).or(self.filled(Key::Targets)))
            .is_some()
    }

    #[inline]
    fn filled(&self, key: Key) -> Option<&D> {
        self.slot(key).filter(|value| !value.is_blank())
    }

    /// The stated rules. A field that is something else does not matter if `--rules` replaces it.
    #[inline]
    fn rules(&self, options: &RuleOptions) -> Result<Option<Ruleset>, RowError> {
        let Some(rules) = self.filled(Key::Rules) else { return Ok(None) };
        let shape = rules.shape();
        if let Shape::Text(text) = &shape
            && let Some(&preset) = Preset::ALL.iter().find(|it| it.name() == text)
        {
            return Ok(Some(preset.into()));
        }
        let read = match shape {
            Shape::Text(text) if text.starts_with('{') => {
                Given::new(&Json(&text)).and_then(|it| Ruleset::given(&it))
            }
            _ => Given::new(rules).and_then(|it| Ruleset::given(&it)),
        };
        if options.replaces_rules() {
            Ok(read.ok())
        } else {
            read.map(Some).map_err(RowError::Rules)
        }
    }

    #[inline(always)]
    fn target(&self) -> Result<Option<Frac>, RowError> {
        number(self.slot(Key::Target))
    }

    #[inline]
    fn targets(&self) -> Option<Targets> {
        match self.slot(Key::Targets)?.shape() {
            Shape::Text(text) if text.contains("..") => text.parse().ok(),
            _ => None,
        }
    }

    #[inline]
    fn solvable(&self) -> Option<bool> {
        self.slot(Key::Solvable)?.shape().to_bool()
    }
}

#[inline(always)]
fn number(value: Option<&impl Datum>) -> Result<Option<Frac>, RowError> {
    if let Some(small) = value.and_then(Datum::small_integer) {
        return Ok(Some(small.into()));
    }
    value.filter(|it| !it.is_blank()).map(|it| it.number(None)).transpose()
}

/// Adds to the `target` of a row what the row may state a second time.
#[inline(always)]
fn agree(target: &mut Option<Frac>, other: Option<Frac>) -> Result<(), RowError> {
    match (&*target, other) {
        (Some(one), Some(other)) if *one != other => {
            let advice = "the row states two targets; keep one";
            return Err(RowError::ambiguous(&format!("{one} or {other}"), advice));
        }
        (None, other) => *target = other,
        _ => {}
    }
    Ok(())
}

fn seems_target(name: &str, value: &Shape<'_>) -> bool {
    const PARTS: [&str; 4] = ["target", "goal", "目标", "目標"];
    const NAMES: [&str; 5] = ["aim", "ground_truth", "objective", "tgt", "want"];
    let is_number = match value {
        Shape::Number(_) | Shape::Other(_) => true,
        Shape::List => name.contains("target") || name.contains("goal"),
        Shape::Text(text) => {
            !text.contains("..")
                && text.contains(char::is_numeric)
                && !text.contains(['+', '*', '{'])
        }
        _ => false,
    };
    is_number && (PARTS.iter().any(|part| name.contains(part)) || NAMES.contains(&name))
}
