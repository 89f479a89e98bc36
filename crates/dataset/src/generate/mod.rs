//! Sets of puzzles, dealt on many threads and written to a file.

mod prompts;

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use make24_game::plumbing::{Attempt, Crew};
use make24_game::{Cards, Dealt, Detail, GenerateError, GenerateOptions, Record, Searcher};
use serde::Serialize;

use self::prompts::{Prompts, TrainingRow};
pub use self::prompts::{Template, TemplateError};
use crate::format::{Encoder, RowWriter};
use crate::head::{Head, Source};
use crate::parallel::{in_order, thread_count};
use crate::{Format, Summary};

/// Rows are written once there are this many bytes of them, or they have waited this long.
const BYTES_IN_WRITE: usize = 1 << 16;
const TIME_TO_WRITE: Duration = Duration::from_millis(50);

/// Puzzles that all differ, computed in parallel as they are asked for. No thread runs between
/// calls, so it may be dropped or left waiting at any time.
///
/// ```
/// use make24_dataset::{GenerateOptions, PuzzleSet};
///
/// let set = PuzzleSet::new(GenerateOptions { count: Some(5), ..Default::default() })?;
/// for dealt in set {
///     assert_eq!(dealt?.answer.solvable, Some(true));
/// }
/// # Ok::<(), make24_game::GenerateError>(())
/// ```
pub struct PuzzleSet(make24_game::PuzzleSet<Threads>);

/// What the rows of a set look like.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The usual record.
    #[default]
    Records,
    /// Prompts, in the rows that the verl trainer reads.
    Verl(Option<Template>),
    /// Prompts with worked answers, as chats for TRL.
    Chat(Option<Template>),
}

impl Layout {
    /// The layout of the format with this name, or `None` if it has no prompts for a `template`.
    pub fn of(format: &str, template: Option<Template>) -> Option<Self> {
        match format {
            "verl" => Some(Self::Verl(template)),
            "chat" => Some(Self::Chat(template)),
            _ => template.is_none().then_some(Self::Records),
        }
    }

    /// `options`, asking for no more than these rows show.
    pub fn needs(&self, mut options: GenerateOptions) -> GenerateOptions {
        match self {
            Self::Records => {}
            Self::Verl(_) => {
                (options.query.detail, options.unrated.0) = (Some(Detail::Solvable), true)
            }
            Self::Chat(_) => options.query.detail = Some(Detail::One),
        }
        options
    }
}

/// Why a set could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteSetError {
    /// A puzzle could not be dealt.
    #[error(transparent)]
    Generate(#[from] GenerateError),
    /// The template does not state the puzzles.
    #[error(transparent)]
    Template(#[from] TemplateError),
    /// The output could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// One row of a set in some [`Layout`], to be serialised.
#[derive(Serialize)]
pub struct SetRow(AnyRow);

#[derive(Serialize)]
#[serde(untagged)]
enum AnyRow {
    Record(Box<Record>),
    Training(Box<TrainingRow>),
}

/// A searcher for each thread. They are kept between calls for what they remember.
struct Threads(Vec<Mutex<Searcher>>);

impl PuzzleSet {
    /// Checks the options, and tries enough puzzles to tell that the set can be filled.
    pub fn new(options: GenerateOptions) -> Result<Self, GenerateError> {
        let search = &options.deal.common.search;
        let searchers = vec![search.searcher(); thread_count(search.threads)];
        make24_game::PuzzleSet::with_crew(
            options,
            Threads(searchers.into_iter().map(Mutex::new).collect()),
        )
        .map(Self)
    }

    /// The rows in `layout`, ending after the first error.
    pub fn rows(
        self,
        layout: &Layout,
    ) -> Result<
        impl Iterator<Item = Result<SetRow, GenerateError>> + Send + Sync + use<>,
        TemplateError,
    > {
        let prompts = Prompts::new(&self.0, layout)?;
        Ok(self.0.map(move |dealt| {
            Ok(SetRow(match (&prompts, dealt?) {
                (Some(prompts), dealt) => AnyRow::Training(Box::new(prompts.row(&dealt))),
                (None, dealt) => AnyRow::Record(Box::new(dealt.record())),
            }))
        }))
    }

    /// Streams the set to `out`, and tells `progress` how many rows are done.
    pub fn write(
        self,
        layout: &Layout,
        format: Format,
        out: impl Write + Send,
        mut progress: impl FnMut(u64),
    ) -> Result<(), WriteSetError> {
        let (set, options) = (&self.0, self.0.options());
        let cards = Cards::new([set.deck().widest()]).expect("the deck is within the limits");
        let mut sample = set.query().sample(cards, &set.aim().widest(), set.ruleset());
        (sample.id, sample.trace) = (Some(0), set.has_traces().then(|| vec![String::new()]));
        let encoder = match Prompts::new(set, layout)? {
            Some(prompts) => Encoder::new(format, &prompts.sample(sample)),
            None => Encoder::new(format, &sample),
        };
        let sizes = options.size.filter(|it| it.range().start() != it.range().end());
        let source = Source::Set { seed: options.seed.unwrap_or(0), split: options.split, sizes };
        let head = Head {
            ruleset: set.ruleset(),
            deck: set.deck(),
            aim: set.aim(),
            query: Some(set.query()),
            source,
        };
        let [solvable, unsolvable] = set.counts();
        let mut writer = RowWriter::new(out, &encoder, &head)?;
        let (mut text, mut written) = (Vec::new(), Instant::now());
        for (done, row) in (1..).zip(self.rows(layout)?) {
            encoder.write(&row?, &mut text);
            if text.len() >= BYTES_IN_WRITE || written.elapsed() >= TIME_TO_WRITE {
                writer.write(&text)?;
                text.clear();
                written = Instant::now();
                progress(done);
            }
        }
        writer.write(&text)?;
        Ok(writer.finish(Summary { hands: solvable + unsolvable, solvable, gave_up: 0 })?)
    }
}

impl Iterator for PuzzleSet {
    type Item = Result<Dealt, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next()
    }
}

impl Crew for Threads {
    fn scan(
        &mut self,
        mut places: Range<u128>,
        until: Instant,
        attempt: &(dyn Fn(&mut Searcher, u128) -> Attempt + Sync),
        visit: &mut (dyn FnMut(Attempt) -> ControlFlow<()> + Send),
    ) {
        let first = places.start;
        let take = |puzzles: usize| {
            let piece = places.start..places.end.min(places.start + puzzles as u128);
            places.start = piece.end;
            let has_time = piece.start == first || Instant::now() < until;
            (has_time && !piece.is_empty()).then_some(piece)
        };
        let start = || {
            let free = self.0.iter().find_map(|searcher| searcher.try_lock().ok());
            let mut searcher = free.expect("there is a searcher for each thread");
            move |piece: Range<u128>, tried: &mut Vec<Attempt>| {
                tried.extend(piece.map(|place| attempt(&mut searcher, place)));
            }
        };
        let deliver = |tried: &mut Vec<Attempt>| {
            tried.drain(..).try_for_each(&mut *visit).continue_value().ok_or(())
        };
        _ = in_order(self.0.len(), take, start, deliver);
    }
}
