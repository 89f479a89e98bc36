//! Finding the fields of a row by their names.

use crate::{Datum, Json, RowError, Shape};

/// A field that is found without being named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Id,
    Cards,
    Target,
    Targets,
    Rules,
    Solvable,
    Completion,
    Response,
    Output,
    Answer,
    Truth,
}

/// Of two names for one field, the first counts.
const NAMES: [(&str, Key); 16] = [
    ("cards", Key::Cards),
    ("target", Key::Target),
    ("id", Key::Id),
    ("numbers", Key::Cards),
    ("nums", Key::Cards),
    ("completion", Key::Completion),
    ("response", Key::Response),
    ("answer", Key::Answer),
    ("output", Key::Output),
    ("solvable", Key::Solvable),
    ("rules", Key::Rules),
    ("puzzles", Key::Cards),
    ("puzzle", Key::Cards),
    ("targets", Key::Targets),
    ("ground_truth", Key::Truth),
    ("reward_model", Key::Truth),
];

/// Whether a column with this name is known, and if so whether it holds cards.
pub fn known_field(name: &str) -> Option<bool> {
    rank(name).map(|rank| NAMES[rank].1 == Key::Cards)
}

#[inline]
fn rank(name: &str) -> Option<usize> {
    let loosely = |name| NAMES.iter().position(|(known, _)| known.eq_ignore_ascii_case(name));
    NAMES.iter().position(|(known, _)| *known == name).or_else(|| loosely(name.trim_ascii()))
}

/// A row whose known fields have been picked out, but not yet read.
#[derive(Clone, Debug)]
pub struct Row<D> {
    pub(super) whole: D,
    slots: [Option<D>; Key::Truth as usize + 1],
    /// Whether any field has a name that is not known.
    pub(super) has_others: bool,
}

impl<D: Datum> Row<D> {
    /// Takes a map of fields, or the cards alone.
    #[inline]
    pub fn new(whole: D) -> Result<Self, RowError> {
        let (mut slots, mut has_others) = ([const { None }; _], false);
        if whole.shape() != Shape::Map {
            slots[Key::Cards as usize] = Some(whole.clone());
            return Ok(Self { whole, slots, has_others });
        }
        let mut ranks = [0; Key::Truth as usize + 1];
        whole.fields(|name, value| {
            let Some(rank) = rank(name) else {
                has_others = true;
                return Ok(());
            };
            let place = NAMES[rank].1 as usize;
            // Any value beats a blank, as merged data sets pad their rows with it.
            let is_better = |old: &D| old.is_blank() || rank <= ranks[place] && !value.is_blank();
            if slots[place].as_ref().is_none_or(is_better) {
                (slots[place], ranks[place]) = (Some(value), rank);
            }
            Ok(())
        })?;
        Ok(Self { whole, slots, has_others })
    }

    /// The row's `id`.
    #[inline]
    pub fn id(&self) -> Option<&D> {
        self.slot(Key::Id)
    }

    /// The value at a name, in any letter case, or at a dotted path.
    pub fn field(&self, path: &str) -> Result<Option<D>, RowError> {
        find(&self.whole, path.trim())
    }

    #[inline]
    pub(super) fn slot(&self, key: Key) -> Option<&D> {
        self.slots[key as usize].as_ref()
    }

    /// The field with this name, which must be there.
    pub(super) fn named(&self, path: &str, advice: &'static str) -> Result<D, RowError> {
        self.field(path)?.ok_or_else(|| self.missing(format!("field {path:?}"), advice))
    }

    #[cold]
    pub(super) fn missing(&self, missing: String, advice: &'static str) -> RowError {
        RowError::Missing { missing, fields: self.names(), advice }
    }

    /// Fails if a field at any depth `seems` to hold `what`, going by its name in lower case.
    pub(super) fn refuse_doubts(
        &self,
        what: &'static str,
        advice: &'static str,
        seems: fn(&str, &Shape<'_>) -> bool,
    ) -> Result<(), RowError> {
        match first_field(&self.whole, MOST_DEPTH, seems) {
            Some(field) => Err(RowError::Doubtful { field, what, fields: self.names(), advice }),
            None => Ok(()),
        }
    }

    fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        let _ = self.whole.fields(|name, _| {
            names.push(name.to_owned());
            Ok(())
        });
        names
    }
}

/// Doubtful fields are looked for this deep.
const MOST_DEPTH: usize = 3;

fn first_field<D: Datum>(
    map: &D,
    depth: usize,
    seems: fn(&str, &Shape<'_>) -> bool,
) -> Option<String> {
    let mut found = None;
    let _ = map.fields(|name, value| {
        let shape = value.shape();
        let inner = match &shape {
            _ if found.is_some() => return Ok(()),
            shape if seems(&name.trim().to_lowercase(), shape) => {
                found = Some(name.to_owned());
                return Ok(());
            }
            Shape::Map if depth > 1 => first_field(&value, depth - 1, seems),
            Shape::Text(text) if depth > 1 && text.starts_with('{') => {
                first_field(&Json(text), depth - 1, seems)
            }
            _ => None,
        };
        found = inner.map(|inner| format!("{name}.{inner}"));
        Ok(())
    });
    found
}

fn find<D: Datum>(value: &D, path: &str) -> Result<Option<D>, RowError> {
    let mut found = None;
    let mut visit = |name: &str, value: D| {
        let name = name.trim();
        let rest =
            path.split_at_checked(name.len()).filter(|(start, _)| start.eq_ignore_ascii_case(name));
        match rest.map(|(_, rest)| (rest, rest.strip_prefix('.'))) {
            Some(("", _)) if found.is_none() || name == path => found = Some(value),
            Some((_, Some(rest))) if found.is_none() => found = find(&value, rest)?,
            _ => {}
        }
        Ok(())
    };
    match value.shape() {
        Shape::Map => value.fields(visit)?,
        Shape::List => {
            let mut places = 0_u32..;
            value.items(|item| visit(&places.next().unwrap_or_default().to_string(), item))?;
        }
        _ => {}
    }
    Ok(found)
}
