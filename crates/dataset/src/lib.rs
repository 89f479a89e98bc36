#![doc = include_str!("../README.md")]

mod advice;
mod batch;
mod deck;
mod format;
mod generate;
mod parallel;
mod recent;
mod record;
mod saved;
mod searcher;
mod settings;
mod table;
mod targets;

pub use advice::HintRecord;
pub use batch::{Batch, BatchError, BatchRow, BatchSummary, Hand, RowError};
pub use deck::{Deck, DeckError, DeckOptions};
pub(crate) use format::{Encoder, RowWriter};
pub use format::{Fields, Format, JsonObject, Value};
pub use generate::{GenerateError, GenerateOptions, Generated, PuzzleSet, Split, rules_in_words};
pub use parallel::{Block, Threads, in_order};
pub use recent::RecentRecords;
pub use record::{Detail, Outcome, Query, Reach, Record};
pub use saved::{SavedHand, SavedTable, SavedTableError};
pub use searcher::{Limits, Searcher};
pub use settings::{NoTarget, Preset, RuleOptions, Settings};
pub use table::{ParseShardError, Shard, Summary, Table, TableError, TableOptions, TableRow};
pub use targets::{ParseTargetsError, Targets};
