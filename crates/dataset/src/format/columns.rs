//! The columns of a row, found by looking at a sample of it.

use make24_game::{Datum, Frac, Json, Shape};

/// A field that is not an object. Those within an object are named `OUTER_INNER`.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub outer: String,
    pub inner: Option<String>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Bool,
    Number,
    Score,
    Text,
    Numbers,
    Texts,
}

impl Column {
    pub fn all_of(sample: Json<'_>) -> Vec<Self> {
        let mut columns = Vec::new();
        let _ = sample.fields(|outer, value| {
            let mut add = |inner: Option<&str>, value: Json<'_>| {
                columns.push(Self {
                    outer: outer.into(),
                    inner: inner.map(Into::into),
                    kind: Kind::of(value),
                });
                Ok(())
            };
            match value.shape() {
                Shape::Map => value.fields(|inner, value| add(Some(inner), value)),
                _ => add(None, value),
            }
        });
        columns
    }

    pub fn name(&self) -> String {
        self.inner
            .as_ref()
            .map_or_else(|| self.outer.clone(), |inner| format!("{}_{inner}", self.outer))
    }
}

impl Kind {
    fn of(value: Json<'_>) -> Self {
        match value.shape() {
            Shape::Bool(_) => Self::Bool,
            Shape::Text(text) if text.parse::<Frac>().is_err() => Self::Text,
            Shape::Text(text) if text.contains('.') => Self::Score,
            Shape::List if value.0.starts_with("[\"\"") => Self::Texts,
            Shape::List => Self::Numbers,
            _ => Self::Number,
        }
    }
}
