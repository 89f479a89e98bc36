//! Puzzles to print, with room to work, and an answer key that starts a new page.

mod layout;

use make24_game::{
    Dealt, DeckOptions, Detail, Frac, GenerateError, GenerateOptions, Language, Level, Notation,
    Position, Puzzle, PuzzleSet, Rules, Step, no_solution, rules_in_print,
};
use maud::{Markup, html};

use self::layout::Pages;
use crate::cards;
use crate::page::{badge, page, say};

const USUAL_PUZZLES: u64 = 8;
/// A worksheet is held in memory, as its answers come last.
const MOST_PUZZLES: u64 = 10_000;

make24_game::options! {
    /// A worksheet as a user asks for it.
    pub struct WorksheetOptions in "Output" {
        /// The heading of the worksheet
        title: Option<String> as "TEXT",
        /// Its puzzles: 8, unless the count asks for up to 10,000
        set: GenerateOptions,
    }
}

/// Why a worksheet cannot be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorksheetError {
    /// The count is past the limit.
    #[error("too many puzzles: the limit is {MOST_PUZZLES} on a worksheet")]
    TooMany,
    /// The count is 0.
    #[error("a worksheet needs at least one puzzle")]
    Empty,
    /// The puzzles cannot be dealt.
    #[error(transparent)]
    Generate(#[from] GenerateError),
}

impl WorksheetOptions {
    /// Deals the puzzles, and gives the page as HTML.
    pub fn render(self) -> Result<String, WorksheetError> {
        self.render_dealt_by(PuzzleSet::new)
    }

    /// The same page, where `deal` makes the set, as on many threads.
    #[doc(hidden)]
    pub fn render_dealt_by<Set: Iterator<Item = Result<Dealt, GenerateError>>>(
        self,
        deal: impl FnOnce(GenerateOptions) -> Result<Set, GenerateError>,
    ) -> Result<String, WorksheetError> {
        let Self { title, mut set } = self;
        match *set.count.get_or_insert(USUAL_PUZZLES) {
            0 => return Err(WorksheetError::Empty),
            1..=MOST_PUZZLES => {}
            _ => return Err(WorksheetError::TooMany),
        }
        (set.query.detail, set.unrated.0) = (Some(Detail::One), false);
        let (language, ruleset) = (set.deal.common.lang, set.deal.common.rules.over(None));
        let deck = DeckOptions { size: Some(1), ..set.deal.deck.clone() }.resolve(ruleset);
        let is_pack = deck.is_ok_and(|deck| cards::is_pack(deck.values().map(|(value, _)| value)));
        let seed = set.deal.seed.unwrap_or(0);
        let tasks = deal(set)?.map(|dealt| dealt.map(Task::new)).collect::<Result<Vec<_>, _>>()?;

        let targets = || tasks.iter().map(|task| task.puzzle.target());
        let target = targets().next().filter(|&first| targets().all(|other| other == first));
        let title = title.unwrap_or_else(|| match target {
            Some(target) => say!(language, "Make {target}", "算 {target} 点"),
            None => say!(language, "Make the target", "算出目标数"),
        });
        let has_unsolvable = tasks.iter().any(|task| task.level.is_none());
        let rules = ruleset.rules;
        Ok(Worksheet { title, language, rules, target, seed, is_pack, has_unsolvable }.page(&tasks))
    }
}

/// One puzzle, with its answer as the key writes it.
struct Task {
    number: u64,
    puzzle: Puzzle,
    /// Only a solvable puzzle has one.
    level: Option<Level>,
    answer: String,
    steps: Vec<String>,
}

impl Task {
    fn new(Dealt { id, answer, .. }: Dealt) -> Self {
        let (puzzle, language) = (answer.puzzle.clone(), answer.query.language);
        let solution = answer.solutions().first();
        let steps = solution.and_then(|it| Position::new(puzzle.clone()).steps(it).ok());
        let write = |step: &Step| {
            step.equation(Notation::Unicode).replace("join", &say!(language, "join", "拼上"))
        };
        Self {
            number: id + 1,
            level: answer.difficulty.as_ref().map(|it| it.level),
            answer: match solution {
                Some(it) => format!("{} =\u{a0}{}", it.render(Notation::Unicode), puzzle.target()),
                None => no_solution(puzzle.rules(), language),
            },
            steps: steps.iter().flatten().map(write).collect(),
            puzzle,
        }
    }
}

struct Worksheet<'a> {
    title: String,
    language: Language,
    rules: Rules,
    /// The target, if all puzzles have the same.
    target: Option<&'a Frac>,
    seed: u64,
    is_pack: bool,
    has_unsolvable: bool,
}

impl Worksheet<'_> {
    fn page(&self, tasks: &[Task]) -> String {
        let (language, seed, lines) = (self.language, self.seed, layout::lines(tasks));
        let (puzzles, answers) = (Pages::of_puzzles(tasks, lines), Pages::of_answers(tasks));
        let instructions = self.instructions();
        let body = html! {
            @for tasks in &puzzles.pages {
                section.sheet {
                    header {
                        h1 { (self.title) }
                        p.blanks {
                            span { (say!(language, "Name", "姓名")) }
                            span { (say!(language, "Date", "日期")) }
                        }
                    }
                    p.rules { (instructions) }
                    ol.puzzles style=(puzzles.grid()) { @for task in *tasks { li { (self.puzzle(task, lines)) } } }
                }
            }
            @for tasks in &answers.pages {
                section.sheet.key {
                    header { h1 { (self.title) } h2 { (say!(language, "Answer key", "参考答案")) } }
                    p.rules {
                        (say!(
                            language,
                            "A hand may have other correct answers. Seed: {seed}.",
                            "答案可能不唯一。随机种子：{seed}。"
                        ))
                    }
                    ol.answers style=(answers.grid()) { @for task in *tasks { li { (self.answer(task)) } } }
                }
            }
        };
        page(language, &self.title, include_str!("style.css"), body)
    }

    fn instructions(&self) -> String {
        let language = self.language;
        let mut text = match self.target {
            Some(target) => {
                say!(language, "Make {target} from the cards. ", "用牌上的数算出 {target}。")
            }
            None => say!(
                language,
                "Make the number after each equals sign from the cards. ",
                "用牌上的数算出等号后面的数。"
            ),
        };
        text += &rules_in_print(self.rules, language);
        if self.has_unsolvable {
            text += &say!(
                language,
                " Some hands have no solution: say which.",
                "有的题目无解，请注明。"
            );
        }
        text
    }

    fn puzzle(&self, task: &Task, lines: usize) -> Markup {
        html! {
            p.heading {
                b { (task.number) "." }
                // A puzzle without a level would give away that it has no solution.
                @if !self.has_unsolvable { (self.level(task)) }
            }
            (cards::hand(task.puzzle.cards(), self.is_pack, task.number as usize))
            .work { @for _ in 1..lines { div {} } div { "=\u{a0}" (task.puzzle.target()) } }
        }
    }

    fn answer(&self, task: &Task) -> Markup {
        let target = task.puzzle.target();
        html! {
            p.heading {
                b { (task.number) "." }
                span {
                    (cards::joined(task.puzzle.cards(), ", "))
                    @if self.target.is_none() { " →\u{a0}" (target) }
                }
                (self.level(task))
            }
            p.solution { (task.answer) }
            @for step in &task.steps { p.step { (step) } }
        }
    }

    fn level(&self, task: &Task) -> Markup {
        html! { @if let Some(level) = task.level { (badge(level, None, self.language)) } }
    }
}
