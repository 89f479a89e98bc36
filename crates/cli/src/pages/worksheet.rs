//! Puzzles to print, with room to work, and an answer key that starts a new page.

use make24_expr::Notation;
use make24_game::{Answer as Record, Deck};
use make24_solver::Rules;
use maud::{Markup, html};

use super::{Language, Wording, cards, page};

pub(crate) struct Worksheet<'a> {
    pub title: Option<&'a str>,
    pub language: Language,
    pub rules: Rules,
    pub deck: &'a Deck,
    pub seed: u64,
    pub puzzles: &'a [Record],
}

impl Worksheet<'_> {
    pub fn render(&self) -> String {
        let words = self.language.words();
        let targets = || self.puzzles.iter().map(|record| record.puzzle.target());
        let target = targets().next().filter(|&first| targets().all(|other| other == first));
        let title = self.title.map_or_else(|| self.language.title(target), str::to_owned);
        let has_unsolvable = self.puzzles.iter().any(|record| record.solutions().is_empty());
        let pack = cards::is_pack(self.deck.values().map(|(value, _)| value));
        let body = html! {
            section.sheet {
                header {
                    h1 { (title) }
                    p.blanks { span { (words.name) } span { (words.date) } }
                }
                p.rules {
                    (self.language.task(target, self.rules))
                    @if has_unsolvable { (words.some_unsolvable) }
                }
                ol.puzzles {
                    @for (number, record) in (1..).zip(self.puzzles) {
                        // A puzzle without a level would give away that it has no solution.
                        li { (self.puzzle(number, record, pack, !has_unsolvable)) }
                    }
                }
            }
            section.sheet.key {
                header {
                    h1 { (words.answers) }
                    p.note { (words.other_answers) " " (words.seed) " " (self.seed) }
                }
                ol.answers {
                    @for (number, record) in (1..).zip(self.puzzles) {
                        li { (self.answer(number, record)) }
                    }
                }
            }
        };
        page(self.language, &title, include_str!("worksheet.css"), body)
    }

    fn puzzle(&self, number: usize, record: &Record, pack: bool, shows_level: bool) -> Markup {
        html! {
            p.heading { b { (number) "." } @if shows_level { (self.level(record)) } }
            (cards::hand(record.puzzle.cards(), pack, number))
            .work { div {} div {} div { "= " (record.puzzle.target()) } }
        }
    }

    fn answer(&self, number: usize, record: &Record) -> Markup {
        let puzzle = &record.puzzle;
        html! {
            p.heading {
                b { (number) "." }
                span { (cards::joined(puzzle.cards(), ", ")) }
                (self.level(record))
            }
            @if let Some(solution) = record.solutions().first() {
                p.solution { (solution.render(Notation::Unicode)) " =\u{a0}" (puzzle.target()) }
                @for step in make24_solver::Position::new(puzzle.clone()).steps(solution).unwrap_or_default() {
                    p.step { (step.expr().render(Notation::Unicode)) " = " (step.result) }
                }
            } @else {
                p.solution { (self.language.words().no_solution) }
            }
        }
    }

    fn level(&self, record: &Record) -> Markup {
        html! {
            @if let Some(level) = record.difficulty.as_ref().map(|it| it.level) {
                span.level.(level) { (self.language.words().level(level)) }
            }
        }
    }
}
