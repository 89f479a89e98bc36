//! Rows in JSON. Numbers are read from their text, as a float would round them.

use std::borrow::Cow;
use std::fmt;

use make24_expr::{Faces, read_card, read_number};
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::RowError;
use super::number::with_exponent;
use super::row::{Hand, Id, Key, RawRow};

/// If the `first` line of a batch begins a JSON array of rows, the length of what opens it.
pub(super) fn array_opening(first: &[u8]) -> Option<usize> {
    let first = first.trim_ascii_end();
    if first == b"{" {
        return Some(0);
    }
    if first.starts_with(b"{\"format\":") && first.ends_with(b"\"hands\":[") {
        return Some(first.len());
    }
    // `[3, 3, 8, 8]` and `["A", "K"]` are one hand, but `["3 3 8 8"]` is an array of hands.
    let is_array = match first.strip_prefix(b"[")?.trim_ascii_start() {
        [] | [b'{' | b'[' | b']', ..] => true,
        [b'"', rest @ ..] => rest.iter().take_while(|&&it| it != b'"').any(|it| b" ,".contains(it)),
        _ => false,
    };
    is_array.then_some(1)
}

/// Reads an item of an array. It is `false` for the summary that follows the rows of a table.
pub(super) fn read_item<'a>(
    item: &'a str,
    faces: Faces,
    row: &mut RawRow<'a>,
) -> Result<bool, RowError> {
    match item.as_bytes() {
        b"}" => return Ok(false),
        _ if item.starts_with("\"summary\":") => return Ok(false),
        [b'{', ..] => read_object(item, faces, row)?,
        [b'[' | b'"', ..] => row.hand = read_hand(parse(item)?, faces)?,
        _ => return Err(RowError::NoCards),
    }
    Ok(true)
}

#[inline]
pub(super) fn read_object<'a>(
    object: &'a str,
    faces: Faces,
    row: &mut RawRow<'a>,
) -> Result<(), RowError> {
    let Object(fields) = parse(object)?;
    let field = |key: Key| fields[key as usize].map(|(_, value)| value);
    let filled = |key| field(key).filter(|it| !matches!(it.get(), "null" | "\"\""));
    row.id = field(Key::Id).map(|id| Id::Json(id.get()));
    row.hand = read_hand(filled(Key::Cards).ok_or(RowError::NoCards)?, faces)?;
    if let Some(target) = filled(Key::Target) {
        row.hand.target = Some(with_exponent(&text(target)?, read_number)?);
    }
    row.answer = field(Key::Answer).map(read_answer).transpose()?;
    Ok(())
}

#[inline]
fn read_hand(value: &RawValue, faces: Faces) -> Result<Hand, RowError> {
    let list = value.get().strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let Some(list) = list else { return Hand::read(&text(value)?, faces) };
    let mut hand = Hand::default();
    if list.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b',' | b' ')) {
        // The parser has checked the syntax, so plain integers need no second pass by it.
        for card in list.split_terminator(',') {
            hand.push(read_card(card.trim_ascii(), faces)?)?;
        }
    } else {
        for card in parse::<Vec<&RawValue>>(value.get())? {
            hand.push(with_exponent(&text(card)?, |it| read_card(it, faces))?)?;
        }
    }
    Ok(hand)
}

/// An answer is a text, or a chat whose last message holds it.
#[inline]
fn read_answer(value: &RawValue) -> Result<Cow<'_, str>, RowError> {
    #[derive(Deserialize)]
    struct Message<'a> {
        #[serde(borrow)]
        content: Option<&'a RawValue>,
    }
    let content = match value.get().as_bytes() {
        b"null" => None,
        [b'[', ..] => parse::<Vec<Message>>(value.get())?.pop().and_then(|it| it.content),
        [b'{', ..] => parse::<Message>(value.get())?.content,
        _ => Some(value),
    };
    content.map_or(Ok("".into()), text)
}

/// What a string says, or any other value as it is written.
#[inline]
fn text(value: &RawValue) -> Result<Cow<'_, str>, RowError> {
    match value.get().strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
        Some(escaped) if escaped.contains('\\') => {
            let mut parser = serde_json::Deserializer::from_str(value.get());
            Ok(parser.deserialize_bytes(LossyText).map_err(explain)?.into())
        }
        inner => Ok(inner.unwrap_or(value.get()).into()),
    }
}

#[inline]
fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, RowError> {
    serde_json::from_str(json).map_err(explain)
}

fn explain(error: serde_json::Error) -> RowError {
    // The parser counts lines from the start of the row, which would only mislead.
    RowError::Json(error.to_string().replace(" at line 1 column", " at column"))
}

/// For each [`Key`], the rank of its name and its value.
struct Object<'a>([Option<(usize, &'a RawValue)>; Key::COUNT]);

impl<'a> Deserialize<'a> for Object<'a> {
    #[inline]
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object([None; Key::COUNT]))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an object")
    }

    #[inline]
    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        #[derive(Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

        while let Some(Name(name)) = map.next_key()? {
            let Some((key, rank)) = Key::named(name.trim_ascii()) else {
                map.next_value::<IgnoredAny>()?;
                continue;
            };
            let (slot, value) = (&mut self.0[key as usize], map.next_value::<&RawValue>()?);
            // Any value beats null, as merged data sets pad their rows with it.
            let rank = if value.get() == "null" { usize::MAX } else { rank };
            if slot.is_none_or(|(best, _)| rank <= best) {
                *slot = Some((rank, value));
            }
        }
        Ok(self)
    }
}

/// Reads a string as bytes, since a model's reply may hold half of a surrogate pair.
struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
