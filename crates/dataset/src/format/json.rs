//! Fields as JSON, written straight into a buffer: a table has a few microseconds for each row.

use frac_core::Frac;
use make24_expr::{Expr, Notation};

use super::{Fields, Value, write_count, write_list};

/// A JSON object that is being appended to a text.
#[derive(Debug)]
pub struct JsonObject<'a> {
    text: &'a mut String,
    is_empty: bool,
}

impl<'a> JsonObject<'a> {
    /// Appends `fields` to `text` as one object and a line end.
    #[inline]
    pub fn write_line(fields: &(impl Fields + ?Sized), text: &mut String) {
        Self::write(fields, text);
        text.push('\n');
    }

    #[inline]
    pub(crate) fn write(fields: &(impl Fields + ?Sized), text: &mut String) {
        let mut object = JsonObject::open(text);
        object.fields(fields);
        object.close();
    }

    #[inline]
    pub(crate) fn open(text: &'a mut String) -> Self {
        text.push('{');
        Self { text, is_empty: true }
    }

    #[inline]
    pub(crate) fn close(self) {
        self.text.push('}');
    }

    /// Adds all of `fields`.
    #[inline]
    pub fn fields(&mut self, fields: &(impl Fields + ?Sized)) {
        fields.fields(&mut |name, value| self.field(name, value));
    }

    /// Adds one field.
    #[inline]
    pub fn field(&mut self, name: &'static str, value: Value<'_>) {
        let text = self.key(name);
        match value {
            Value::Null => text.push_str("null"),
            Value::Bool(true) => text.push_str("true"),
            Value::Bool(false) => text.push_str("false"),
            Value::Count(count) => write_count(count, text),
            Value::Float(float) => text.push_str(&serde_json::Value::from(float).to_string()),
            Value::Number(number) => write_number(number, text),
            Value::Numbers(numbers) => write_array(numbers, text, write_number),
            Value::Text(string) => write_string(string, text),
            Value::Texts(strings) => write_array(strings, text, |it, text| write_string(it, text)),
            Value::Expr(expr, notation) => write_expr(expr, notation, text),
            Value::Exprs(exprs, notation) => {
                write_array(exprs, text, |expr, text| write_expr(expr, notation, text));
            }
            Value::Object(fields) => Self::write(fields, text),
        }
    }

    /// Begins a field, and lends the text for its value.
    #[inline]
    pub(crate) fn key(&mut self, name: &'static str) -> &mut String {
        if !std::mem::take(&mut self.is_empty) {
            self.text.push(',');
        }
        self.text.push('"');
        self.text.push_str(name);
        self.text.push_str("\":");
        self.text
    }
}

#[inline]
fn write_array<T>(items: &[T], text: &mut String, write: impl Fn(&T, &mut String)) {
    text.push('[');
    write_list(items, ",", text, write);
    text.push(']');
}

/// A number that JavaScript would round is a string.
#[inline]
fn write_number(number: &Frac, text: &mut String) {
    if number.to_safe_integer().is_some() {
        number.write_to(text);
    } else {
        text.push('"');
        number.write_to(text);
        text.push('"');
    }
}

#[inline]
fn write_expr(expr: &Expr, notation: Notation, text: &mut String) {
    // Only LaTeX has characters that need escaping.
    if notation == Notation::Latex {
        return write_string(&expr.render(notation), text);
    }
    text.push('"');
    expr.write_to(notation, text);
    text.push('"');
}

fn write_string(string: &str, text: &mut String) {
    // Without an early exit the test is vectorised.
    let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
    if string.bytes().fold(false, |any, byte| any | is_special(byte)) {
        return text.push_str(&serde_json::to_string(string).unwrap_or_default());
    }
    text.push('"');
    text.push_str(string);
    text.push('"');
}
