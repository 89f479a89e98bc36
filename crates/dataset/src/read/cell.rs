//! A row of a file or a part of one, and numbers as spreadsheets spell them.

use std::borrow::Cow;

use make24_game::{Datum, Faces, Frac, Json, Reading, RowError, Shape};

use super::columns::Cells;

#[derive(Clone, Copy)]
pub(crate) enum Cell<'a> {
    Json(Json<'a>),
    /// A plain line.
    Line(&'a str),
    /// A row of CSV.
    Row(Cells<'a>),
    /// The cells under a wide heading at this place, which hold a card each.
    Span(Cells<'a>, u32),
    /// One cell, with the delimiter of its file.
    Text(&'a str, u8),
    /// A cell that is no text. It spoils its row only if it is needed.
    NotUtf8,
}

impl Datum for Cell<'_> {
    #[inline]
    fn shape(&self) -> Shape<'_> {
        match self {
            Self::Json(json) => json.shape(),
            Self::Line(text) | Self::Text(text, _) => Shape::Text((*text).into()),
            Self::Row(_) => Shape::Map,
            Self::Span(..) => Shape::List,
            Self::NotUtf8 => Shape::Other("text in another encoding than UTF-8".into()),
        }
    }

    #[inline]
    fn items(&self, mut each: impl FnMut(Self) -> Reading) -> Reading {
        match *self {
            Self::Json(json) => json.items(|item| each(Self::Json(item))),
            Self::Span(cells, place) => {
                cells.span(place).filter(|it| !it.is_empty()).try_for_each(each)
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn fields(&self, mut each: impl FnMut(&str, Self) -> Reading) -> Reading {
        match self {
            Self::Json(json) => json.fields(|name, value| each(name, Self::Json(value))),
            Self::Row(cells) => cells.fields().try_for_each(|(name, value)| each(name, value)),
            _ => Ok(()),
        }
    }

    #[inline]
    fn is_blank(&self) -> bool {
        match self {
            Self::Json(json) => json.is_blank(),
            Self::Line(text) | Self::Text(text, _) => text.is_blank(),
            _ => false,
        }
    }

    #[inline(always)]
    fn small_integer(&self) -> Option<i32> {
        match self {
            Self::Json(Json(text)) | Self::Text(text, _) => text.parse().ok(),
            _ => None,
        }
    }

    fn number(&self, faces: Option<Faces>) -> Result<Frac, RowError> {
        match self {
            Self::Text(text, delimiter) => read_cell(text.trim(), *delimiter, faces),
            other => other.shape().into_number(faces),
        }
    }

    #[inline]
    fn vet_cards(&self) -> Reading {
        match *self {
            Self::Text(text, delimiter) if delimiter != b',' => vet_decimals(text),
            Self::Line(line) if !line.bytes().all(|it| it.is_ascii_digit() || it == b' ') => {
                vet_cells(line)
            }
            _ => Ok(()),
        }
    }
}

impl Cell<'_> {
    /// Whether it is a cell of CSV with nothing in it.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Text(text, _) if text.trim().is_empty())
    }
}

/// Reads a cell of a CSV file that holds one number. A spelling that has two meanings is refused.
fn read_cell(cell: &str, delimiter: u8, faces: Option<Faces>) -> Result<Frac, RowError> {
    let inner = cell.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    if inner.is_some_and(|it| !it.contains(['-', '/'])) {
        return Err(RowError::ambiguous(
            cell,
            "brackets may mean a negative number; write a minus sign or none",
        ));
    }
    if is_grouped(cell, |mark| mark == ',' || mark == '.' && delimiter != b',') {
        return Err(RowError::ambiguous(cell, GROUPS_OR_DECIMALS));
    }
    let places = |mantissa: &str| mantissa.split_once(['.', ',']).map_or(0, |it| it.1.len() as i32);
    let is_rounded =
        |(mantissa, it): (&str, &str)| it.parse().is_ok_and(|it: i32| it > places(mantissa));
    if cell.split_once(['e', 'E']).is_some_and(is_rounded) {
        return Err(RowError::ambiguous(
            cell,
            "a spreadsheet may have rounded it; write all its digits",
        ));
    }
    let mut plain = Cow::from(cell);
    if cell.matches([',', '.']).count() == 1 {
        plain = plain.replace(',', ".").into();
    }
    if is_grouped(plain.split('.').next().unwrap_or_default(), char::is_whitespace) {
        plain = plain.replace(char::is_whitespace, "").into();
    }
    plain.as_ref().number(faces)
}

/// Refuses cards that may be written the way of the countries whose CSV has no commas between cells.
fn vet_decimals(cell: &str) -> Result<(), RowError> {
    let words = cell.split_whitespace().map(|word| word.trim_matches([',', '[', ']']));
    for word in words.clone() {
        if is_grouped(word, |mark| mark == '.') {
            return Err(RowError::ambiguous(word, GROUPS_OR_DECIMALS));
        }
        if word.matches(',').count() == 1 && words.clone().nth(1).is_some() {
            return Err(RowError::ambiguous(
                word,
                "it may be one card or two; write a point or a space",
            ));
        }
    }
    Ok(())
}

/// Refuses a line such as `3 3 8 8;24` or `7,"3,3,8,8"`, whose cells are more than cards.
fn vet_cells(line: &str) -> Result<(), RowError> {
    let cards = line.split(['=', '＝', ':', '：']).next().unwrap_or(line);
    let count = |cell: &str| {
        cell.split(|it: char| it.is_whitespace() || ",;[]()\"".contains(it))
            .filter(|it| !it.is_empty() && !it.ends_with('.'))
            .count()
    };
    let has_cells = |marks: &[char]| {
        let counts = || cards.split(marks).map(count);
        cards.contains(marks) && counts().any(|it| it >= 3) && counts().any(|it| it == 1)
    };
    let marks: [&[char]; 5] = [&['\t'], &[';'], &[','], &['"'], &['[', ']']];
    if marks.into_iter().any(has_cells) {
        let advice = "a number stands apart from the cards; add a header that names the columns, or write a target as = 24";
        return Err(RowError::ambiguous(line, advice));
    }
    Ok(())
}

const GROUPS_OR_DECIMALS: &str =
    "the mark may group thousands or begin decimals; write digits alone, or a fraction";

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
