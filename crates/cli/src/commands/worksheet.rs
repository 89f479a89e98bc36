//! `make24 generate --format html`

use anyhow::Result;
use make24_dataset::PuzzleSet;
use make24_game::GenerateOptions;
use make24_pages::{WorksheetError, WorksheetOptions};

use super::generate::failure;
use crate::args::OutputArgs;
use crate::output::Content;
use crate::status::Status;

pub(super) fn write(
    set: GenerateOptions,
    title: Option<&str>,
    output: &OutputArgs,
) -> Result<Status> {
    let out = output.create(Content::HTML)?;
    match (WorksheetOptions { title: title.map(Into::into), set }).render_dealt_by(PuzzleSet::new) {
        Ok(page) => out.finish_with(&page).map(|()| Status::Yes),
        Err(WorksheetError::Generate(error)) => failure(error),
        Err(error) => Err(error.into()),
    }
}
