//! Puzzles as prompts, in the rows that the verl trainer reads.

use std::fmt::Write;

use make24_solver::{Rules, Sign};

use super::pool::{Kind, Pool};
use super::{Generated, Split};
use crate::{JsonObject, Settings, Value};

/// The rules as English sentences, for a prompt or a player.
pub fn rules_in_words(rules: Rules) -> String {
    let cards = if rules.any_subset { "at most once" } else { "exactly once" };
    let ops: Vec<String> = rules.ops.iter().map(|op| op.to_string()).collect();
    let steps = match (rules.fractions, rules.sign) {
        (true, Sign::Any) => "Steps may give fractions or negative numbers.",
        (true, Sign::NotNegative) => "Steps may give fractions, but no negative numbers.",
        (true, Sign::Positive) => "Every step must give more than zero; fractions are allowed.",
        (false, Sign::Any) => "Every step must give a whole number, which may be negative.",
        (false, Sign::NotNegative) => "Every step must give a whole number that is not negative.",
        (false, Sign::Positive) => "Every step must give a positive whole number.",
    };
    format!("Use each number {cards}, with only {} and brackets. {steps}", ops.join(" "))
}

/// What all the rows of a set share.
pub(super) struct Prompts {
    instructions: String,
    split: &'static str,
    /// Stated only where they are not the classic rules.
    settings: Option<Settings>,
    has_unsolvable: bool,
}

impl Prompts {
    pub fn new(pool: &Pool) -> Self {
        let settings = &pool.options.settings;
        let mut instructions = rules_in_words(settings.rules);
        instructions.push_str(" End your reply with the expression in <answer></answer> tags.");
        let has_unsolvable = pool.wanted(Kind::Unsolvable) > 0;
        if has_unsolvable {
            instructions.push_str(" If there is none, end with <answer>no solution</answer>.");
        }
        Self {
            instructions,
            split: pool.options.split.map_or("all", Split::name),
            settings: (settings.rules != Rules::CLASSIC).then(|| settings.clone()),
            has_unsolvable,
        }
    }

    pub fn write(&self, Generated { id, record }: &Generated, text: &mut String) {
        let (cards, target) = (record.puzzle.cards(), record.puzzle.target());
        let mut prompt = String::from("Using the numbers");
        for card in cards {
            let _ = write!(prompt, " {card},");
        }
        let _ = write!(prompt, " write an expression that equals {target}. {}", self.instructions);

        let mut row = JsonObject::open(text);
        row.field("data_source", Value::Text("make24"));
        let messages = row.key("prompt");
        messages.push('[');
        let message = [("role", Value::Text("user")), ("content", Value::Text(&prompt))];
        JsonObject::write(&message[..], messages);
        messages.push(']');
        row.field("ability", Value::Text("math"));

        let mut reward = JsonObject::open(row.key("reward_model"));
        reward.field("style", Value::Text("rule"));
        let mut truth = JsonObject::open(reward.key("ground_truth"));
        truth.field("target", Value::Number(target));
        truth.field("numbers", Value::Numbers(cards));
        // The reward function has only this to go by.
        if self.has_unsolvable {
            truth.field("solvable", Value::Bool(record.solvable() == Some(true)));
        }
        if let Some(settings) = &self.settings {
            JsonObject::write(settings, truth.key("rules"));
        }
        truth.close();
        reward.close();

        let extra = [("split", Value::Text(self.split)), ("index", Value::Count(*id))];
        row.field("extra_info", Value::Object(&extra));
        row.close();
        text.push('\n');
    }
}
