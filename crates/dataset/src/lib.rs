#![doc = include_str!("../README.md")]

mod batch;
mod format;
mod generate;
mod head;
mod memo;
mod parallel;
mod read;
mod saved;
mod summary;
mod table;

pub use batch::{Batch, BatchError, BatchSummary, LevelScores, Scores};
pub use format::Format;
pub use generate::{Layout, PuzzleSet, SetRow, Template, TemplateError, WriteSetError};
pub use make24_game::{DeckOptions, GenerateOptions, Record};
pub use read::{LineError, ReadError, Source};
pub use saved::SavedTable;
pub use summary::Summary;
pub use table::{ParseShardError, Shard, Table, TableError, TableOptions};

/// What the project's other crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod plumbing {
    pub use crate::parallel::{map_in_order, thread_count};
}
