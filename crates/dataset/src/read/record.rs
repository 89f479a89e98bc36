//! A row of a table, read back as a record.

use make24_game::{
    Cards, Datum, Detail, Frac, Json, Preset, Query, Record, RowError, Shape, Targets,
};
use serde_json::{Map, Value};

use super::{Cell, LineError};
use crate::format::{Column, Kind};

/// Every column that a record can have.
pub(super) fn columns() -> Vec<Column> {
    let mut query = Query::default();
    (query.detail, query.limit, query.closest, query.rate) = (Detail::All, Some(1), true, true);
    let mut sample = query.sample(
        Cards::new([0]).expect("one card is a hand"),
        &Frac::ZERO,
        Preset::Whole.into(),
    );
    (sample.reachable, sample.orderings) = (Some(Some(vec![Frac::ZERO])), Some(1));
    sample.targets = Targets::new(0, 0);
    Column::all_of(Json(&serde_json::to_string(&sample).expect("records have texts for keys")))
}

/// Cells of CSV are first given the types of their columns, which JSON has already.
pub(super) fn read(row: Cell<'_>, columns: &[Column]) -> Result<Record, LineError> {
    let cells = match row {
        Cell::Json(json) => return Ok(serde_json::from_str(json.0).map_err(RowError::from)?),
        Cell::Row(cells) if !cells.is_short() => cells,
        _ => return Err(LineError::Cell("one of the columns of a table".into())),
    };
    let mut record = Map::new();
    for (name, cell) in cells.fields() {
        let name = name.to_lowercase().replace([' ', '-'], "_");
        let Some(column) = columns.iter().find(|it| it.name() == name) else { continue };
        let value = typed(cell, column.kind).ok_or(LineError::Cell(name))?;
        match &column.inner {
            None => _ = record.insert(column.outer.clone(), value),
            Some(_) if cell.is_empty() => {}
            Some(inner) => record.entry(&column.outer).or_insert(Value::Null)[inner] = value,
        }
    }
    Ok(serde_json::from_value(record.into()).map_err(RowError::from)?)
}

fn typed(cell: Cell<'_>, kind: Kind) -> Option<Value> {
    let Shape::Text(text) = cell.shape() else { return None };
    let text = text.trim();
    Some(match kind {
        Kind::Numbers if text == "null" => Value::Null,
        Kind::Numbers => {
            text.trim_matches(['[', ']']).split_whitespace().map(exact).collect::<Option<_>>()?
        }
        Kind::Texts => text.split_terminator('|').map(str::trim).collect(),
        _ if text.is_empty() => Value::Null,
        Kind::Text => text.into(),
        Kind::Bool => text.to_lowercase().parse::<bool>().ok()?.into(),
        Kind::Number => exact(text)?,
        Kind::Score => text.replace(',', ".").parse::<f64>().ok()?.into(),
    })
}

/// A number as JSON holds it. A data frame writes `1.0` in a column that has empty cells.
fn exact(text: &str) -> Option<Value> {
    serde_json::to_value(text.parse::<Frac>().ok()?).ok()
}
