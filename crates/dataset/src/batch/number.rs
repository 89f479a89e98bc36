//! Numbers as spreadsheets and JSON writers spell them.

use std::borrow::Cow;

use frac_core::{BigInt, Frac};
use make24_expr::{CardError, read_number};
use make24_solver::{MAX_DIGITS, PuzzleError};

use super::RowError;

/// Reads `text` with `read`, or else as an exact number with an exponent, such as `2.4e1`.
#[inline]
pub(super) fn with_exponent(
    text: &str,
    read: impl FnOnce(&str) -> Result<Frac, CardError>,
) -> Result<Frac, RowError> {
    read(text).or_else(|error| {
        let (mantissa, exponent) = split_exponent(text).ok_or(error)?;
        if exponent.unsigned_abs() as usize > 2 * MAX_DIGITS {
            return Err(PuzzleError::TooManyDigits.into());
        }
        let power = |exponent: i32| Frac::from(BigInt::from(10).pow(exponent.max(0) as u32));
        let scaled = &read_number(mantissa)? * &power(exponent);
        Ok(scaled.checked_div(&power(-exponent)).unwrap_or_default())
    })
}

fn split_exponent(text: &str) -> Option<(&str, i32)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).filter(|_| !text.contains('/'))?;
    Some((mantissa, exponent.parse().ok()?))
}

/// Reads the target cell of a CSV file. A spelling that has two meanings is refused.
#[inline]
pub(super) fn read_cell(cell: &str, delimiter: u8) -> Result<Frac, RowError> {
    if is_digits(cell) {
        return Ok(read_number(cell)?);
    }
    let inner = cell.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    if inner.is_some_and(|it| !it.contains(['-', '/'])) {
        return Err(ambiguous(
            cell,
            "brackets may mean a negative number; write a minus sign or none",
        ));
    }
    if is_grouped(cell, |mark| mark == ',' || mark == '.' && delimiter == b';') {
        return Err(ambiguous(cell, GROUPS_OR_DECIMALS));
    }
    let places = |mantissa: &str| mantissa.split_once(['.', ',']).map_or(0, |it| it.1.len() as i32);
    if split_exponent(cell).is_some_and(|(mantissa, exponent)| exponent > places(mantissa)) {
        return Err(ambiguous(cell, "a spreadsheet may have rounded it; write all its digits"));
    }
    let mut plain = Cow::from(cell);
    if cell.matches([',', '.']).count() == 1 {
        plain = plain.replace(',', ".").into();
    }
    if is_grouped(plain.split('.').next().unwrap_or_default(), char::is_whitespace) {
        plain = plain.replace(char::is_whitespace, "").into();
    }
    with_exponent(&plain, read_number)
}

/// Refuses cards that may be written the way of the countries whose CSV has semicolons.
pub(super) fn check_semicolon_cards(cell: &str) -> Result<(), RowError> {
    let words = cell.split_whitespace().map(|word| word.trim_matches([',', '[', ']']));
    for word in words.clone() {
        if is_grouped(word, |mark| mark == '.') {
            return Err(ambiguous(word, GROUPS_OR_DECIMALS));
        }
        if word.matches(',').count() == 1 && words.clone().nth(1).is_some() {
            return Err(ambiguous(word, "it may be one card or two; write a point or a space"));
        }
    }
    Ok(())
}

const GROUPS_OR_DECIMALS: &str =
    "the mark may group thousands or begin decimals; write digits alone, or a fraction";

fn ambiguous(text: &str, advice: &'static str) -> RowError {
    RowError::Ambiguous { text: text.chars().take(40).collect(), advice }
}

/// Whether `text` is digits in groups of three, such as `14,000`.
fn is_grouped(text: &str, is_mark: impl Fn(char) -> bool) -> bool {
    let size = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
    size.split_once(&is_mark).is_some_and(|(first, rest)| {
        let is_first = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
        is_first && rest.split(&is_mark).all(|group| is_digits(group) && group.len() == 3)
    })
}

#[inline]
fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
