//! `make24 solve`

use anyhow::{Result, ensure};
use clap::Args;
use make24_game::{Answer, Detail, SolveOptions};

use super::input::{HandArgs, lone_searcher};
use crate::args::Flags;
use crate::output::{Content, json_line};
use crate::status::{Status, after_hand, note};
use crate::tree::{self, TreeStyle};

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
    #[arg(conflicts_with_all = ["json", "input"])]
    tree: Option<TreeStyle>,

    #[command(flatten)]
    options: Flags<SolveOptions>,
}

impl SolveArgs {
    pub fn run(self) -> Result<Status> {
        let (Flags(options), common) = (&self.options, &self.options.0.common);
        ensure!(
            options.query.detail != Some(Detail::Solvable) || !options.steps && self.tree.is_none(),
            "--steps and --tree need a solution, which --detail solvable does not look for"
        );
        if let Some(input) = &self.hand.input {
            return self.hand.run_batch(input, common, |batch, out| batch.solve(options, out));
        }
        let hand = self.hand.hand(common)?;
        let out = self.hand.create(match self.tree {
            Some(TreeStyle::Dot) => Content::DOT,
            Some(TreeStyle::Svg) => Content::SVG,
            Some(TreeStyle::Text) | None => Content::TEXT,
        })?;
        let answer = options.answer(&mut lone_searcher(&common.search), &hand)?;
        let text = if self.hand.json {
            json_line(&answer.record(hand.ruleset))
        } else {
            self.render(&answer)
        };
        // With nothing to show, an old file is worth more than an empty one.
        if !text.is_empty() {
            out.finish_with(&text)?;
        }
        if let Some(all) = answer
            .all
            .as_ref()
            .filter(|all| !self.hand.json && (all.len() < all.count() || !all.is_complete()))
        {
            let bound = if all.is_complete() { "" } else { "at least " };
            note(format_args!("showing {} of {bound}{} solutions", all.len(), all.count()));
        }
        Ok(after_hand(answer.outcome()))
    }

    fn render(&self, answer: &Answer) -> String {
        let (verdict, difficulty) = (answer.verdict_text(), answer.difficulty_text());
        let draw = match self.tree {
            Some(TreeStyle::Dot) => tree::dot,
            Some(TreeStyle::Svg) => tree::svg,
            Some(TreeStyle::Text) | None => {
                let mut text = verdict.map_or_else(String::new, |line| line + "\n");
                self.write_solutions(answer, &mut text);
                text.extend(difficulty.map(|line| line + "\n"));
                return text;
            }
        };
        // A picture has no room for the verdict.
        verdict.into_iter().chain(difficulty).for_each(note);
        if answer.shown().is_empty() { String::new() } else { draw(answer.shown()) }
    }

    fn write_solutions(&self, answer: &Answer, text: &mut String) {
        for (index, solution) in answer.shown().iter().enumerate() {
            if index > 0 && (answer.query.steps || self.tree.is_some()) {
                text.push('\n');
            }
            solution.write_to(answer.query.notation, text);
            text.push('\n');
            if answer.query.steps {
                text.extend(answer.steps(solution).into_iter().map(|step| step + "\n"));
            }
            if self.tree.is_some() {
                text.push_str(&tree::text(solution));
            }
        }
    }
}
