//! `make24 generate --format html`

use anyhow::{Result, ensure};
use make24_dataset::PuzzleSet;
use make24_game::{Detail, GenerateOptions};

use super::generate::failure;
use crate::args::OutputArgs;
use crate::output::Content;
use crate::pages::Worksheet;
use crate::status::Status;

const USUAL_PUZZLES: u64 = 8;
/// A worksheet is held in memory, as its answers come last.
const MOST_PUZZLES: u64 = 10_000;

pub(super) fn write(
    mut options: GenerateOptions,
    title: Option<&str>,
    output: &OutputArgs,
) -> Result<Status> {
    let out = output.create(Content::HTML)?;
    ensure!(
        *options.count.get_or_insert(USUAL_PUZZLES) <= MOST_PUZZLES,
        "too many puzzles: the limit is {MOST_PUZZLES} on a worksheet"
    );
    options.query.detail = Some(Detail::One);
    let (seed, common) = (options.deal.seed.unwrap_or(0), &options.deal.common);
    let (language, rules) = (common.lang, common.rules.over(None).rules);
    let page = PuzzleSet::new(options).and_then(|set| {
        let deck = &set.deck().clone();
        let puzzles = &set.map(|dealt| dealt.map(|it| it.answer)).collect::<Result<Vec<_>, _>>()?;
        Ok(Worksheet { title, language, rules, deck, seed, puzzles }.render())
    });
    page.map_or_else(failure, |page| out.finish_with(&page).map(|()| Status::Yes))
}
