//! `make24 solve`

use std::convert::Infallible;

use anyhow::{Result, ensure};
use clap::Args;
use make24_dataset::{Detail, JsonObject, Outcome, Query, RecentRecords, Record};
use make24_expr::Expr;

use crate::args::{HandArgs, OutputArgs, QueryArgs, ResourceArgs, RuleArgs};
use crate::batch::run_batch;
use crate::status::{Status, note, note_gave_up};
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

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    rules: RuleArgs,

    /// Show the working, one step a line
    #[arg(long, help_heading = "Output")]
    steps: bool,

    /// Draw each solution as a tree
    #[arg(long, value_name = "STYLE", ignore_case = true, help_heading = "Output")]
    #[arg(conflicts_with_all = ["json", "input"])]
    tree: Option<TreeStyle>,

    /// Print the record of the hand as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    #[command(flatten)]
    output: OutputArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl SolveArgs {
    pub fn run(self) -> Result<Status> {
        let settings = self.rules.settings();
        let query =
            Query { steps: self.steps, ..self.query.query(settings.preset.wants_closest()) };
        ensure!(
            query.detail != Detail::Solvable || !self.steps && self.tree.is_none(),
            "--steps and --tree need a solution, which --detail solvable does not look for"
        );
        if let Some(input) = &self.hand.input {
            let searcher = self.resources.searcher(self.query.solver());
            return run_batch(input, &self.output, &settings, self.resources.threads(), || {
                let mut records = RecentRecords::new(searcher.clone(), query);
                move |row, reply| {
                    let record = records.record(row.puzzle);
                    reply.fields(record);
                    Ok::<_, Infallible>(record.solvable().into())
                }
            });
        }

        let (puzzle, out) = (self.hand.puzzle(&settings)?, self.output.create()?);
        let record = self.resources.lone_searcher(self.query.solver()).record(puzzle, query);
        // With nothing to show, an old file is worth more than an empty one.
        if let Some(text) = self.render(&record) {
            out.finish_with(&text)?;
        }
        if let Some(all) = record.all().filter(|all| !self.json && all.len() < all.count()) {
            let bound = if all.is_complete() { "" } else { "at least " };
            note(format_args!("showing {} of {bound}{} solutions", all.len(), all.count()));
        }
        if let Some(reason) = record.gave_up {
            note_gave_up(reason);
        }
        Ok(Outcome::from(record.solvable()).into())
    }

    fn render(&self, record: &Record) -> Option<String> {
        let mut text = String::new();
        if self.json {
            JsonObject::write_line(record, &mut text);
            return Some(text);
        }
        let verdict = match (record.solvable()?, &record.closest) {
            (true, _) => (record.query.detail == Detail::Solvable).then(|| "solvable".to_owned()),
            (false, None) => Some("no solution".to_owned()),
            (false, Some(closest)) => Some(format!(
                "no solution; the closest is {}, which is {} away",
                closest.value, closest.distance
            )),
        };
        let difficulty = record.difficulty.as_ref().map(|it| format!("difficulty: {it}"));
        let closest = record.closest.as_ref().map(|it| std::slice::from_ref(&it.solution));
        let shown = closest.unwrap_or(record.solutions());
        let draw = match self.tree {
            Some(TreeStyle::Dot) => tree::dot,
            Some(TreeStyle::Svg) => tree::svg,
            Some(TreeStyle::Text) | None => {
                text.extend(verdict.map(|line| line + "\n"));
                self.write_solutions(record, shown, &mut text);
                text.extend(difficulty.map(|line| line + "\n"));
                return Some(text);
            }
        };
        // A picture has no room for the verdict.
        verdict.into_iter().chain(difficulty).for_each(note);
        (!shown.is_empty()).then(|| draw(shown))
    }

    fn write_solutions(&self, record: &Record, solutions: &[Expr], text: &mut String) {
        for (index, solution) in solutions.iter().enumerate() {
            if index > 0 && (self.steps || self.tree.is_some()) {
                text.push('\n');
            }
            solution.write_to(record.query.notation, text);
            text.push('\n');
            if self.steps {
                text.extend(record.steps(solution).into_iter().map(|step| step + "\n"));
            }
            if self.tree.is_some() {
                text.push_str(&tree::text(solution));
            }
        }
    }
}
