//! Puzzles as prompts, in the rows that the trainers verl and TRL read.
//!
//! Every row has the same fields whatever the rules, so that sets load together.

use std::str::FromStr;

use make24_game::{
    Aim, Cards, Dealt, Frac, Language, Notation, PuzzleSet, Rating, Record, Ruleset, Split,
    rules_in_words,
};
use serde::Serialize;

use super::Layout;

/// The text of a prompt, in which `{cards}`, `{target}` and `{rules}` are filled in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template(String);

/// A template that does not state the whole puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the prompt lacks {0}, so it does not state the puzzle")]
pub struct TemplateError(&'static str);

const SLOTS: [&str; 3] = ["{cards}", "{target}", "{rules}"];

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        // A file's last line end, and the way that it ends lines, are no part of the prompt.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let text = text.strip_suffix('\n').unwrap_or(&text);
        text.contains(SLOTS[0]).then(|| Self(text.to_owned())).ok_or(TemplateError(SLOTS[0]))
    }
}

/// What all the rows of a set share.
pub(super) struct Prompts {
    is_chat: bool,
    /// With the rules filled in.
    template: String,
    split: &'static str,
    ruleset: Ruleset,
    language: Language,
    /// Whether the cards and the target are texts, as they must all be if any is.
    as_texts: [bool; 2],
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum TrainingRow {
    Verl {
        data_source: &'static str,
        prompt: [Message; 1],
        ability: &'static str,
        reward_model: Reward,
        extra_info: Extra,
    },
    Chat {
        prompt: [Message; 1],
        completion: [Message; 1],
        cards: Vec<Number>,
        target: Number,
        rules: Ruleset,
        solvable: bool,
        difficulty: Option<Rating>,
    },
}

#[derive(Serialize)]
pub(super) struct Message {
    role: &'static str,
    content: String,
}

#[derive(Serialize)]
pub(super) struct Reward {
    style: &'static str,
    ground_truth: Truth,
}

/// The reward function has only this to go by.
#[derive(Serialize)]
struct Truth {
    target: Number,
    numbers: Vec<Number>,
    solvable: bool,
    rules: Ruleset,
}

#[derive(Serialize)]
pub(super) struct Extra {
    split: &'static str,
    index: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Number {
    Plain(Frac),
    Text(String),
}

impl Prompts {
    pub fn new<C>(set: &PuzzleSet<C>, layout: &Layout) -> Result<Option<Self>, TemplateError> {
        let (Layout::Verl(template) | Layout::Chat(template)) = layout else { return Ok(None) };
        let language = set.query().language;
        let template = template
            .clone()
            .map_or_else(|| usual_template(language, set.counts()[1] > 0), |it| it.0);
        if matches!(set.aim(), Aim::Targets(_)) && !template.contains(SLOTS[1]) {
            return Err(TemplateError(SLOTS[1]));
        }
        Ok(Some(Self {
            is_chat: matches!(layout, Layout::Chat(_)),
            template: template.replace(SLOTS[2], &rules_in_words(set.ruleset().rules, language)),
            split: set.options().split.map_or("all", Split::name),
            ruleset: set.ruleset(),
            language,
            as_texts: [set.deck().widest(), set.aim().widest()]
                .map(|it| it.to_safe_integer().is_none()),
        }))
    }

    pub fn row(&self, dealt: &Dealt) -> TrainingRow {
        self.of_record(
            dealt.record(),
            if self.is_chat { self.completion(dealt) } else { String::new() },
        )
    }

    /// A row with the types of all rows, from a record with every field.
    pub fn sample(&self, record: Record) -> TrainingRow {
        self.of_record(record, String::new())
    }

    fn of_record(&self, record: Record, completion: String) -> TrainingRow {
        let (target, solvable) =
            (record.target.unwrap_or_default(), record.solvable == Some(Some(true)));
        let prompt = [Message { role: "user", content: self.prompt(&record.cards, &target) }];
        let number = |it: &Frac, is_text| {
            if is_text { Number::Text(it.to_string()) } else { Number::Plain(it.clone()) }
        };
        let cards = record.cards.iter().map(|card| number(card, self.as_texts[0])).collect();
        let (target, rules) = (number(&target, self.as_texts[1]), self.ruleset);
        if self.is_chat {
            let completion = [Message { role: "assistant", content: completion }];
            return TrainingRow::Chat {
                prompt,
                completion,
                cards,
                target,
                rules,
                solvable,
                difficulty: record.difficulty.flatten(),
            };
        }
        TrainingRow::Verl {
            data_source: "make24",
            prompt,
            ability: "math",
            reward_model: Reward {
                style: "rule",
                ground_truth: Truth { target, numbers: cards, solvable, rules },
            },
            extra_info: Extra { split: self.split, index: record.id.unwrap_or(0) },
        }
    }

    fn prompt(&self, cards: &Cards, target: &Frac) -> String {
        let cards: Vec<String> = cards.iter().map(Frac::to_string).collect();
        self.template.replace(SLOTS[0], &cards.join(", ")).replace(SLOTS[1], &target.to_string())
    }

    /// The working or the trace, then the tagged answer.
    fn completion(&self, Dealt { answer, trace, .. }: &Dealt) -> String {
        let (mut lines, solution) = match (trace, answer.solutions().first()) {
            (Some(trace), _) => (trace.lines.clone(), trace.solution.as_ref()),
            (None, solution) => (solution.map(|it| answer.steps(it)).unwrap_or_default(), solution),
        };
        let notation = if trace.is_some() { Notation::Ascii } else { answer.query.notation };
        let none = || self.language.pick("no solution", "无解").to_owned();
        lines.push(format!(
            "<answer>{}</answer>",
            solution.map_or_else(none, |it| it.render(notation))
        ));
        lines.join("\n")
    }
}

/// Trainers may judge the prompt together with the reply, so nothing in it reads as an answer.
fn usual_template(language: Language, has_unsolvable: bool) -> String {
    let [task, none, end] = match language {
        Language::Chinese => [
            "用 {cards} 这几个数写一个算式，得数要是目标数（{target}）。{rules}",
            "如果算不出来，就在标签里写“无解”二字，并且",
            "请在回答的最后把算式写在 <answer></answer> 标签里。",
        ],
        _ => [
            "Using the numbers {cards}, write an expression that equals {target}. {rules} ",
            "If there is none, write the two words \"no solution\" in its place. ",
            "End your reply with the expression in <answer></answer> tags.",
        ],
    };
    [task, if has_unsolvable { none } else { "" }, end].concat()
}
