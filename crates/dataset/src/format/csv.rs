//! Fields as CSV cells that a spreadsheet shows as they are.

use frac_core::Frac;

use super::{Fields, Value, write_count, write_list};

/// It stands between the texts of a list. Unlike `;`, no spreadsheet takes it for a new column.
const SEPARATOR: &str = " | ";
/// Spreadsheets round integers with more digits than this.
const MOST_DIGITS: usize = 15;

/// Appends a line. A column whose field the row lacks is left empty.
#[inline]
pub(super) fn write_row(row: &(impl Fields + ?Sized), columns: &[&str], text: &mut String) {
    let (mut next, mut commas) = (0, 0);
    let mut cell = |is_column: &dyn Fn(&str) -> bool, value: Value<'_>| {
        let Some(skipped) = columns[next..].iter().position(|it| is_column(it)) else { return };
        next += skipped + 1;
        (commas..next - 1).for_each(|_| text.push(','));
        commas = next - 1;
        write_cell(value, text);
    };
    row.fields(&mut |name, value| match value {
        Value::Object(parts) => parts.fields(&mut |part, value| {
            let is_column = |column: &str| {
                column.strip_prefix(name).and_then(|it| it.strip_prefix('_')) == Some(part)
            };
            cell(&is_column, value);
        }),
        _ => cell(&|column| column == name, value),
    });
    (commas + 1..columns.len()).for_each(|_| text.push(','));
    text.push('\n');
}

#[inline]
pub(super) fn write_cell(value: Value<'_>, text: &mut String) {
    let start = text.len();
    match value {
        Value::Null | Value::Object(_) => return,
        Value::Bool(flag) => return text.push_str(if flag { "true" } else { "false" }),
        Value::Count(count) => return write_count(count, text),
        Value::Float(float) => return text.push_str(&float.to_string()),
        Value::Number(number) => number.write_to(text),
        Value::Numbers(numbers) => write_list(numbers, " ", text, Frac::write_to),
        Value::Expr(expr, notation) => expr.write_to(notation, text),
        Value::Exprs(exprs, notation) => {
            write_list(exprs, SEPARATOR, text, |expr, text| expr.write_to(notation, text));
        }
        Value::Text(string) => text.push_str(string),
        Value::Texts(strings) => write_list(strings, SEPARATOR, text, |it, text| text.push_str(it)),
    }
    // A leading space keeps a cell text, and programs that read numbers pass over it.
    if is_misread(&text[start..]) {
        text.insert(start, ' ');
    }
    let is_free_text = matches!(value, Value::Text(_) | Value::Texts(_));
    if is_free_text && text[start..].contains([',', ';', '\t', '"', '\r', '\n']) {
        let cell = text.split_off(start).replace('"', "\"\"");
        text.extend(["\"", &cell, "\""]);
    }
}

/// Whether a spreadsheet would take the cell for a formula, a date or a number that it must round.
#[inline]
fn is_misread(cell: &str) -> bool {
    let size = cell.strip_prefix('-').unwrap_or(cell);
    if !size.is_empty() && size.bytes().all(|byte| byte.is_ascii_digit()) {
        return size.len() > MOST_DIGITS;
    }
    let is_date_like = |byte: u8| matches!(byte, b'0'..=b'9' | b' ' | b'/' | b'-');
    let marks = || cell.bytes().filter(|byte| matches!(byte, b'/' | b'-')).count();
    cell.starts_with(['=', '+', '-', '@', '\t', '\r'])
        || cell.bytes().all(is_date_like) && matches!(marks(), 1 | 2)
}
