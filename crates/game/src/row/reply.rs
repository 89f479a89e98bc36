//! What a model wrote: a text, a chat, or a list of either.

use std::borrow::Cow;

use super::fields::Key;
use super::{Row, RowReader};
use crate::{Datum, RowError, Shape};

/// The text to judge, or one for each sample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replies<'a> {
    /// One reply. A failed generation, which is null, is an empty one.
    One(Cow<'a, str>),
    /// Several replies to the same puzzle.
    Many(Vec<String>),
}

const NAME_REPLY: &str =
    "put the reply under completion, response or output, or name its field with --answer-field";

impl RowReader<'_> {
    /// The field that holds the reply of a row.
    #[inline]
    pub fn reply<D: Datum>(&self, row: &Row<D>) -> Result<D, RowError> {
        if let Some(path) = &self.fields.answer_field {
            return row.named(path, NAME_REPLY);
        }
        let fields = [Key::Completion, Key::Response, Key::Output].map(|key| row.slot(key));
        let mut fields = fields.into_iter().flatten();
        let Some(first) = fields.next() else {
            // Data sets keep their reference solution under `answer`, and judging that scores 100%.
            if row.has_others {
                row.refuse_doubts("the reply", NAME_REPLY, seems_reply)?;
            }
            return row
                .slot(Key::Answer)
                .cloned()
                .ok_or_else(|| row.missing("reply".into(), NAME_REPLY));
        };
        fields.try_fold(first.clone(), |kept, other| match (kept.is_blank(), other.is_blank()) {
            (_, true) => Ok(kept),
            (true, _) => Ok(other.clone()),
            _ => Err(row.missing(
                "single reply, but two of completion, response and output".into(),
                "choose one with --answer-field",
            )),
        })
    }
}

fn seems_reply(name: &str, value: &Shape<'_>) -> bool {
    const PARTS: [&str; 9] = [
        "completion",
        "response",
        "output",
        "predict",
        "generat",
        "reply",
        "replies",
        "message",
        "assistant",
    ];
    let is_answer =
        name.ends_with("answer") && ["model", "llm", "pred"].iter().any(|it| name.starts_with(it));
    let has_words = match value {
        Shape::Text(text) => text.trim().parse::<f64>().is_err(),
        other => matches!(other, Shape::List | Shape::Map),
    };
    has_words && (is_answer || name == "pred" || PARTS.iter().any(|part| name.contains(part)))
}

impl<'a> Replies<'a> {
    /// Reads a text, a message, a chat, or a list of texts or of chats. Of a chat, only the
    /// assistant's last message counts.
    #[inline]
    pub fn read<D: Datum>(reply: &'a D) -> Result<Self, RowError> {
        Ok(match reply.shape() {
            Shape::Text(text) => Self::One(text),
            Shape::List => {
                let (mut samples, mut is_chat) = (Vec::new(), false);
                reply.items(|item| {
                    is_chat |= item.shape() == Shape::Map;
                    samples.push(item);
                    Ok(())
                })?;
                match is_chat || samples.is_empty() {
                    true => Self::One(said(reply, 0)?.into()),
                    false => {
                        Self::Many(samples.iter().map(|it| said(it, 0)).collect::<Result<_, _>>()?)
                    }
                }
            }
            _ => Self::One(said(reply, 0)?.into()),
        })
    }
}

/// What the assistant says last in a text, a message, or a list of messages or of their parts.
fn said<D: Datum>(value: &D, depth: u8) -> Result<String, RowError> {
    let mut text = String::new();
    match value.shape() {
        Shape::Null => {}
        Shape::Text(said) => text = said.into_owned(),
        Shape::Number(number) => text = number.to_string(),
        Shape::Map if depth < 3 => add_entry(value, depth, &mut text)?,
        Shape::List if depth < 3 => value.items(|item| match item.shape() {
            Shape::Map => add_entry(&item, depth, &mut text),
            _ => said(&item, depth + 1).map(|part| text += &part),
        })?,
        other => return Err(other.refusal("a reply", "a text or a chat")),
    }
    Ok(text)
}

/// A message of the assistant replaces `text`, and a part of a message adds to it.
fn add_entry<D: Datum>(entry: &D, depth: u8, text: &mut String) -> Result<(), RowError> {
    let [mut role, mut kind, mut content, mut part] = [const { None }; 4];
    entry.fields(|name, value| {
        let slot = match name {
            "role" => &mut role,
            "type" => &mut kind,
            "content" => &mut content,
            "text" => &mut part,
            _ => return Ok(()),
        };
        *slot = Some(value);
        Ok(())
    })?;
    let is_any_of = |value: &Option<D>, words: &[&str]| match value.as_ref().map(D::shape) {
        Some(Shape::Text(word)) => words.iter().any(|it| it.eq_ignore_ascii_case(&word)),
        _ => true,
    };
    let inner = |value: Option<D>| value.map_or(Ok(String::new()), |it| said(&it, depth + 1));
    if role.is_some() || content.is_some() && kind.is_none() {
        if is_any_of(&role, &["assistant", "model"]) {
            *text = inner(content)?;
        }
    } else if kind.is_none() && depth == 0 {
        return Err(Row::new(entry.clone())?.missing("content in the reply".into(), NAME_REPLY));
    } else if is_any_of(&kind, &["text", "output_text"]) {
        *text += &inner(part)?;
    }
    Ok(())
}
