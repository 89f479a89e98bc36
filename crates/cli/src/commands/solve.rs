//! `make24 solve`

use std::fmt::{self, Display, Formatter};
use std::slice;

use anyhow::{Result, ensure};
use clap::Args;
use make24_game::{Answer, Detail, SolveOptions};
use make24_pages::TreeStyle;

use super::input::{HandArgs, lone_searcher};
use crate::args::{Flags, choice};
use crate::output::{Content, json_line};
use crate::status::{Status, after_hand, note};

const EXAMPLES: &str = "\
Examples:
  make24 solve 3 3 8 8
  make24 solve Q♠ 10h 4 2 --all --notation unicode
  make24 solve -1/2 1.5 7 --target 8 --steps
  make24 solve 1 3 4 6 --tree svg --output tree.svg
  make24 solve --input hands.csv --output solved.jsonl";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct SolveArgs {
    #[command(flatten)]
    hand: HandArgs,

    /// Draw each solution as a tree
    #[arg(long, value_name = "STYLE", ignore_case = true, help_heading = "Output")]
    #[arg(conflicts_with_all = ["json", "input"], value_parser = choice::<TreeStyle>(TreeStyle::NAMES))]
    tree: Option<TreeStyle>,

    #[command(flatten)]
    options: Flags<SolveOptions>,
}

impl SolveArgs {
    pub fn run(self) -> Result<Status> {
        let (Flags(options), common) = (&self.options, &self.options.0.common);
        ensure!(
            options.query.detail != Some(Detail::Solvable) || self.tree.is_none(),
            "--tree needs a solution, which --detail solvable does not look for"
        );
        if let Some(input) = &self.hand.input {
            return self.hand.run_batch(input, common, |batch, out| batch.solve(options, out));
        }
        let hand = self.hand.hand(common)?;
        let out = self.hand.create(match self.tree {
            Some(TreeStyle::Dot) => Content::DOT,
            Some(TreeStyle::Svg) => Content::SVG,
            _ => Content::TEXT,
        })?;
        let answer = options.answer(&mut lone_searcher(&common.search), &hand)?;
        let (shown, remarks) = (answer.shown(), [answer.verdict_text(), answer.difficulty_text()]);
        // With nothing to show, an old file is worth more than an empty one.
        match self.tree {
            _ if self.hand.json => out.finish_with(json_line(&answer.record(hand.ruleset)))?,
            Some(TreeStyle::Text) | None if shown.is_empty() && remarks == [None, None] => {}
            tree @ (Some(TreeStyle::Text) | None) => {
                out.finish_with(Shown { answer: &answer, tree })?
            }
            Some(picture) => {
                // A picture has no room for them.
                remarks.into_iter().flatten().for_each(note);
                if !shown.is_empty() {
                    out.finish_with(picture.draw(shown))?;
                }
            }
        }
        if let Some(all) = answer
            .all
            .as_ref()
            .filter(|all| !self.hand.json && (all.len() < all.count() || !all.is_complete()))
        {
            let bound = if all.is_complete() { "" } else { "at least " };
            let doubt = if all.is_simplest() { "" } else { "; there may be simpler ones" };
            note(format_args!("showing {} of {bound}{} solutions{doubt}", all.len(), all.count()));
        }
        Ok(after_hand(answer.outcome()))
    }
}

/// What is printed about a hand. It is written piece by piece, as it may be far larger than the answer.
struct Shown<'a> {
    answer: &'a Answer,
    tree: Option<TreeStyle>,
}

impl Display for Shown<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Self { answer, tree } = *self;
        answer.verdict_text().map_or(Ok(()), |line| writeln!(out, "{line}"))?;
        let mut line = String::new();
        for (index, solution) in answer.shown().iter().enumerate() {
            line.clear();
            line.extend((index > 0 && (answer.query.steps || tree.is_some())).then_some('\n'));
            solution.write_to(answer.query.notation, &mut line);
            writeln!(out, "{line}")?;
            if answer.query.steps {
                answer.steps(solution).iter().try_for_each(|step| writeln!(out, "{step}"))?;
            }
            tree.map_or(Ok(()), |style| style.draw(slice::from_ref(solution)).fmt(out))?;
        }
        answer.difficulty_text().map_or(Ok(()), |line| writeln!(out, "{line}"))
    }
}
