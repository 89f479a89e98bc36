//! `make24 play`

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, IsTerminal, Read};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::Args;
use make24_dataset::PuzzleSet;
use make24_game::{
    Answer as Record, DealOptions, Dealt, Detail, Faces, GenerateError, GenerateOptions, HintLevel,
    Level, MAX_REPLY_BYTES, Reason, Searcher, check, hint, rules_in_words,
};

use super::generate::failure;
use crate::args::Flags;
use crate::output::{Output, print_line};
use crate::status::Status;

const EXAMPLES: &str = "\
A hand is worth 30, 60, 90 or 120 points by its level, and each hint costs a third of that.

Examples:
  make24 play
  make24 play --difficulty hard --rounds 3
  make24 play --rules countdown";

const USUAL_ROUNDS: u64 = 10;
const COMMANDS: &str = "Type an expression, or hint, skip or quit.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PlayArgs {
    /// The number of hands [default: 10]
    #[arg(short = 'n', long, visible_alias = "count", value_name = "N")]
    rounds: Option<u64>,

    #[command(flatten)]
    deal: Flags<DealOptions>,
}

impl PlayArgs {
    pub fn run(self) -> Result<Status> {
        let mut options = GenerateOptions {
            count: self.rounds.or(Some(USUAL_ROUNDS)),
            deal: self.deal.0,
            ..GenerateOptions::default()
        };
        options.query.detail = Some(Detail::One);
        options.deal.seed.get_or_insert_with(|| RandomState::new().hash_one(()));
        let set = match PuzzleSet::new(options.clone()) {
            Err(GenerateError::TooFew { exist: exist @ 1.., .. }) if self.rounds.is_none() => {
                options.count = Some(exist);
                PuzzleSet::new(options.clone())
            }
            set => set,
        };
        let (count, common) = (options.count(), options.deal.common);
        let (settings, searcher) = (common.rules.over(None), common.search.searcher());
        let mut game = Game { searcher, faces: settings.faces, score: Score::default() };
        let rows = match set {
            Ok(set) => set,
            Err(error) => return failure(error),
        };

        print_line(format_args!("{}\n{COMMANDS}", rules_in_words(settings.rules, common.lang)))?;
        for row in rows {
            let Dealt { id, answer: record, .. } = match row {
                Ok(row) => row,
                Err(error) => return failure(error),
            };
            if game.round(&format!("Hand {} of {count}", id + 1), &record)? == Ending::Quit {
                break;
            }
        }
        let Score { played, solved, points, time } = game.score;
        let time = seconds(time);
        print_line(format_args!("\nSolved {solved} of {played} in {time}. Score: {points}."))?;
        Ok(Status::Yes)
    }
}

struct Game {
    searcher: Searcher,
    faces: Faces,
    score: Score,
}

/// The totals of the hands that were solved or skipped.
#[derive(Default)]
struct Score {
    played: u64,
    solved: u64,
    points: usize,
    time: Duration,
}

#[derive(PartialEq, Eq)]
enum Ending {
    Solved { hints: usize },
    Skipped,
    Quit,
}

impl Game {
    fn round(&mut self, name: &str, record: &Record) -> Result<Ending> {
        let (puzzle, target) = (&record.puzzle, record.puzzle.target());
        let level = record.difficulty.as_ref().map_or(Level::Easy, |it| it.level);
        let cards: Vec<String> = puzzle.cards().iter().map(ToString::to_string).collect();
        print_line(format_args!("\n{name} ({level}): make {target} from {}", cards.join(" ")))?;

        let began = Instant::now();
        let ending = self.converse(record)?;
        let time = began.elapsed();
        if let Ending::Solved { hints } = ending {
            let points = 10 * (level as usize + 1) * HintLevel::ALL.len().saturating_sub(hints);
            self.score.solved += 1;
            self.score.points += points;
            let (time, total) = (seconds(time), self.score.points);
            print_line(format_args!("Correct, in {time}: {points} points, {total} in all."))?;
        } else if let Some(solution) = record.solutions().first() {
            print_line(format_args!("One way: {solution} = {target}"))?;
        }
        if ending != Ending::Quit {
            self.score.played += 1;
            self.score.time += time;
        }
        Ok(ending)
    }

    /// Answers the player's lines until the hand is over.
    fn converse(&mut self, record: &Record) -> Result<Ending> {
        let mut hints = 0;
        while let Some(line) = read_line()? {
            match line.trim().to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => break,
                "skip" | "s" | "pass" | "next" => return Ok(Ending::Skipped),
                "help" => print_line(COMMANDS)?,
                "hint" | "h" | "?" => {
                    let level = HintLevel::ALL.get(hints).unwrap_or(&HintLevel::Solution);
                    let hint = hint(self.searcher.next_hand(), &record.puzzle, *level);
                    hints += usize::from(hint.is_ok());
                    let message =
                        hint.map_or_else(|it| it.to_string(), |it| it.text(Default::default()));
                    print_line(format_args!("Hint: {message}"))?;
                }
                _ => match check(&line, &record.puzzle, self.faces) {
                    verdict if verdict.reason == Reason::Ok => return Ok(Ending::Solved { hints }),
                    verdict => {
                        print_line(format_args!("Not yet: {}", verdict.text(Default::default())))?
                    }
                },
            }
        }
        Ok(Ending::Quit)
    }
}

/// The player's next line, or `None` at the end of input. A line past the limit is cut just beyond
/// it, where the checker refuses it.
fn read_line() -> Result<Option<String>> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        Output::create(None)?.finish_with("> ")?;
    }
    let (mut stdin, mut line) = (io::stdin().lock(), Vec::new());
    let mut read = || {
        stdin.by_ref().take(MAX_REPLY_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        let is_cut = line.len() > MAX_REPLY_BYTES && !line.ends_with(b"\n");
        if is_cut { stdin.skip_until(b'\n') } else { Ok(0) }
    };
    read().context("cannot read standard input")?;
    if line.is_empty() && is_terminal {
        print_line("")?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

fn seconds(time: Duration) -> String {
    match time.as_secs() {
        seconds @ ..60 => format!("{seconds} s"),
        seconds => format!("{} min {} s", seconds / 60, seconds % 60),
    }
}
