//! The calls that yield many records.

#![expect(clippy::too_many_arguments, reason = "each is a keyword argument in Python")]

use make24_dataset::{
    DeckOptions, GenerateError, GenerateOptions, PuzzleSet, Query, Settings, Table, TableOptions,
};
use pyo3::prelude::*;

use crate::options::{Keywords, Options, count, list_text, parse, parse_text, range};
use crate::records::Records;
use crate::running::{Watch, gave_up};
use crate::{numbers, value_error};

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The record of every hand of a deck, in lexicographic order.
///
/// The keywords are the flags of `make24 table`. A hand that runs out of budget has "solvable": None.
#[pyfunction]
#[pyo3(signature = (
    *, target=None, targets=None, size=None, values=None, copies=None, unordered=false, shard=None,
    detail=None, distinct="essential", limit=None, notation="ascii", closest=false, rate=false,
    **options
))]
pub fn table(
    target: Argument<'_, '_>,
    targets: Argument<'_, '_>,
    size: Argument<'_, '_>,
    values: Argument<'_, '_>,
    copies: Argument<'_, '_>,
    unordered: bool,
    shard: Argument<'_, '_>,
    detail: Argument<'_, '_>,
    distinct: &str,
    limit: Argument<'_, '_>,
    notation: &str,
    closest: bool,
    rate: bool,
    options: Option<&Keywords<'_>>,
) -> PyResult<Records> {
    let (options, watch) = (Options::new(options)?, Watch::default());
    let table = Table::new(TableOptions {
        settings: settings(&options, target, targets)?,
        deck: deck(size, values, copies)?,
        unordered,
        targets: range("targets", targets)?,
        detail: parse("detail", detail)?,
        query: Query { closest, rate, ..query(distinct, limit, notation)? },
        shard: parse("shard", shard)?.unwrap_or_default(),
        searcher: watch.searcher(options.search),
        threads: options.threads,
    });
    Ok(Records::new(table.map_err(value_error)?.chunks().flatten().map(Ok), watch))
}

/// The records of `count` different puzzles, with an "id" and a "difficulty".
///
/// The keywords are the flags of `make24 generate`, and give the same set. `exclude` is a sequence
/// of hands. A request that cannot be met raises ValueError.
#[pyfunction]
#[pyo3(signature = (
    count=None, seed=None, *, target=None, targets=None, size=None, values=None, copies=None,
    difficulty=None, solutions=None, unsolvable=0.0, split=None, exclude=None, detail=None,
    distinct="essential", limit=None, notation="ascii", **options
))]
pub fn generate(
    py: Python<'_>,
    count: Argument<'_, '_>,
    seed: Argument<'_, '_>,
    target: Argument<'_, '_>,
    targets: Argument<'_, '_>,
    size: Argument<'_, '_>,
    values: Argument<'_, '_>,
    copies: Argument<'_, '_>,
    difficulty: Argument<'_, '_>,
    solutions: Argument<'_, '_>,
    unsolvable: f64,
    split: Argument<'_, '_>,
    exclude: Argument<'_, '_>,
    detail: Argument<'_, '_>,
    distinct: &str,
    limit: Argument<'_, '_>,
    notation: &str,
    options: Option<&Keywords<'_>>,
) -> PyResult<Records> {
    let (options, watch, usual) =
        (Options::new(options)?, Watch::default(), GenerateOptions::default());
    let settings = settings(&options, target, targets)?;
    let levels = list_text("difficulty", difficulty)?.unwrap_or_default();
    let levels = levels.split_terminator(',').map(|level| parse_text("difficulty", level.trim()));
    // Only the cards of these hands count, so any target will do.
    let any_target = Settings { target: Some(0.into()), ..settings.clone() };
    let exclude = exclude.map(|hands| crate::many::puzzles(hands, None, any_target)).transpose()?;
    let exclude = exclude.into_iter().flatten().map(|hand| Ok(hand?.cards().to_vec()));
    let request = GenerateOptions {
        count: self::count("count", count)?.unwrap_or(usual.count),
        seed: self::count("seed", seed)?.unwrap_or(usual.seed),
        settings,
        deck: deck(size, values, copies)?,
        targets: range("targets", targets)?,
        levels: levels.collect::<PyResult<_>>()?,
        solutions: range("solutions", solutions)?,
        unsolvable,
        split: parse("split", split)?,
        exclude: exclude.collect::<PyResult<_>>()?,
        detail: parse("detail", detail)?,
        query: query(distinct, limit, notation)?,
        searcher: watch.searcher(options.search),
        threads: options.threads,
        ..usual
    };
    let set = watch.run(py, || PuzzleSet::new(request))?.map_err(cannot_generate)?;
    Ok(Records::new(set.rows().map(|row| row.map_err(cannot_generate)), watch))
}

fn cannot_generate(error: GenerateError) -> PyErr {
    match error {
        GenerateError::GaveUp(reason) => gave_up(reason),
        error => value_error(error),
    }
}

fn settings(
    options: &Options,
    target: Argument<'_, '_>,
    targets: Argument<'_, '_>,
) -> PyResult<Settings> {
    if target.is_some() && targets.is_some() {
        return Err(value_error("give target or targets, not both"));
    }
    let settings = options.settings();
    let target = target.map(|it| numbers::number(it, None)).transpose()?;
    Ok(Settings { target: target.or(settings.target), ..settings })
}

fn deck(
    size: Argument<'_, '_>,
    values: Argument<'_, '_>,
    copies: Argument<'_, '_>,
) -> PyResult<DeckOptions> {
    Ok(DeckOptions {
        size: count("size", size)?,
        values: list_text("values", values)?,
        copies: count("copies", copies)?,
    })
}

fn query(distinct: &str, limit: Argument<'_, '_>, notation: &str) -> PyResult<Query> {
    Ok(Query {
        distinct: parse_text("distinct", distinct)?,
        limit: count("limit", limit)?,
        notation: parse_text("notation", notation)?,
        ..Query::default()
    })
}
