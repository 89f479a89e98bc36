//! Tells the format of a file from its first lines, and reads a row in that format.

use make24_game::{FieldOptions, Json};

use super::cell::Cell;
use super::columns::{Columns, MOST_BYTES_IN_HEADER, Scratch, find_header};
use super::window::Window;
use super::wrapper::Wrapper;
use super::{LineError, ReadError};

pub(super) enum Layout {
    /// A line is a JSON object or plain cards, whichever it looks like.
    Lines,
    /// The items of a JSON array, or JSON objects that each span lines.
    Array {
        /// Whether the array is a field of an object.
        is_wrapped: bool,
    },
    /// CSV or TSV with a header.
    Columns(Columns),
}

impl Layout {
    /// Leaves `window` at the first row. It never waits for a second line, since a program may be
    /// waiting for the answer to the first.
    pub fn detect(
        window: &mut Window<'_>,
        fields: &FieldOptions,
    ) -> Result<(Self, Option<Wrapper>), ReadError> {
        loop {
            let start = window.bytes().trim_ascii_start();
            let has_line = start.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
            if has_line || window.at_end || window.bytes().len() > MOST_BYTES_IN_HEADER {
                break;
            }
            window.fill()?;
        }
        let bytes = window.bytes();
        if bytes.starts_with(b"PAR1") {
            return Err(ReadError::Parquet);
        }
        let filled =
            |nth| lines(bytes).filter(|(_, it)| !is_comment(it.trim_ascii_start())).nth(nth);
        let Some((end, first)) = filled(0) else { return Ok((Self::Lines, None)) };
        if first.contains(&0) {
            return Err(ReadError::NotText);
        }
        let (start, opening) = (end - first.trim_ascii_start().len(), first.trim_ascii());
        if opening.starts_with(b"{") || fields.rows_field.is_some() {
            let spans_lines = opening == b"{";
            window.skip(start);
            let wrapper = Wrapper::open(window, fields.rows_field.as_deref(), spans_lines)?;
            let is_wrapped = wrapper.is_some();
            return Ok((
                if is_wrapped || spans_lines { Self::Array { is_wrapped } } else { Self::Lines },
                wrapper,
            ));
        }
        if opens_array(opening) {
            window.skip(start + 1);
            window.in_array = true;
            return Ok((Self::Array { is_wrapped: false }, None));
        }
        let unknown = || Some((end, Columns::of_unknown_header(first, filled(1)?.1, fields)?));
        let Some((end, header)) = find_header(bytes, fields).or_else(unknown) else {
            return Ok((Self::Lines, None));
        };
        window.skip(end);
        if !header.has_cards()
            && !header.names.iter().any(|it| it == "ground_truth" || it == "reward_model")
        {
            return Err(ReadError::NoCardsColumn {
                line: window.line,
                names: header.names.join(", "),
            });
        }
        // Under a lone heading, cards may be separated by commas without quotes.
        let is_lone =
            header.names.len() == 1 && header.has_cards() && fields.cards_field.is_empty();
        Ok((if is_lone { Self::Lines } else { Self::Columns(header) }, None))
    }

    pub fn scratch(&self) -> Option<Scratch> {
        if let Self::Columns(columns) = self { Some(Scratch::new(columns.delimiter)) } else { None }
    }

    /// The row in `frame`, unless it is blank or a comment.
    #[inline]
    pub fn read<'a>(
        &'a self,
        frame: &'a [u8],
        scratch: &'a mut Option<Scratch>,
    ) -> Result<Option<Cell<'a>>, LineError> {
        if frame.iter().all(|byte| b" \t,;|\"".contains(byte)) {
            return Ok(None);
        }
        if let (Self::Columns(columns), Some(scratch)) = (self, scratch) {
            return Ok(columns.read(frame, scratch)?.map(Cell::Row));
        }
        // Files that were joined end to end may have a byte-order mark on any line.
        let line = text(frame)?.trim_start_matches('\u{feff}').trim();
        let is_json = matches!(self, Self::Array { .. }) || line.starts_with('{');
        let row = if is_json { Cell::Json(Json(line)) } else { Cell::Line(line) };
        Ok((!is_comment(line.as_bytes()) && !line.is_empty()).then_some(row))
    }
}

/// `[3, 3, 8, 8]` and `["A", "K"]` are one hand, but `["3 3 8 8"]` is an array of hands.
fn opens_array(line: &[u8]) -> bool {
    match line.strip_prefix(b"[").map(<[u8]>::trim_ascii_start) {
        Some([] | [b'{' | b'[' | b']', ..]) => true,
        Some([b'"', rest @ ..]) => {
            rest.iter().take_while(|&&it| it != b'"').any(|it| b" ,".contains(it))
        }
        _ => false,
    }
}

/// Whether a line is a comment, or the fence of a Markdown block that the rows were pasted in.
#[inline]
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..])
}

/// Each line that is not blank, and where it ends.
pub(super) fn lines(bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let spans = bytes.split(|byte| matches!(byte, b'\n' | b'\r')).scan(0, |start, line| {
        *start += line.len() + 1;
        Some((*start - 1, line))
    });
    spans.filter(|(_, line)| !line.trim_ascii().is_empty())
}

#[inline]
fn text(bytes: &[u8]) -> Result<&str, LineError> {
    str::from_utf8(bytes).or(Err(LineError::NotUtf8))
}
