//! Tells the format of a batch from its first lines, and reads a row in that format.

use std::borrow::Cow;
use std::io::Read;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use make24_expr::{Faces, read_cards, read_number};

use super::row::{Hand, Id, Key, RawRow};
use super::window::Window;
use super::{BatchError, RowError, json};

const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// A header is looked for in this many lines, as a title may stand above it.
const MOST_LINES_TO_HEADER: usize = 30;
/// A longer first line is no header.
const MOST_BYTES_IN_HEADER: usize = 32 << 10;

pub(super) enum Layout {
    /// A line is a JSON object or plain cards, whichever it looks like.
    Lines,
    /// The items of a JSON array, or JSON objects that each span lines.
    Array,
    /// CSV or TSV with a header.
    Columns(Columns),
}

pub(super) struct Columns {
    pub delimiter: u8,
    count: usize,
    /// For each [`Key`], the column that holds it.
    places: [Option<usize>; Key::COUNT],
}

/// One thread's memory for the cells of a record.
pub(super) struct Scratch {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl Layout {
    /// Leaves `window` at the first row. It never waits for a second line, since a program may be
    /// waiting for the answer to the first.
    pub fn detect<R: Read>(window: &mut Window<R>) -> Result<Self, BatchError> {
        loop {
            let start = window.bytes().trim_ascii_start();
            let has_line = start.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
            if has_line || window.at_end || window.bytes().len() > MOST_BYTES_IN_HEADER {
                break;
            }
            window.fill().map_err(BatchError::Read)?;
        }
        let bytes = window.bytes();
        let blank = bytes.len() - bytes.trim_ascii_start().len();
        let first = lines(&bytes[blank..]).next().unwrap_or_default();
        if first.contains(&0) {
            return Err(BatchError::NotText);
        }
        if let Some(opening) = json::array_opening(first) {
            window.skip(blank + opening);
            return Ok(Self::Array);
        }
        let Some((end, header)) = find_header(bytes) else { return Ok(Self::Lines) };
        window.skip(end);
        match header.places[Key::Cards as usize] {
            None => Err(BatchError::NoCardsColumn(window.line)),
            // Under a lone heading, cards may be separated by commas without quotes.
            Some(_) if header.count == 1 => Ok(Self::Lines),
            Some(_) => Ok(Self::Columns(header)),
        }
    }

    pub fn scratch(&self) -> Option<Scratch> {
        if let Self::Columns(columns) = self { Some(Scratch::new(columns.delimiter)) } else { None }
    }

    /// Reads a row into `row`. It is `false` for a blank row or a comment.
    #[inline]
    pub fn read<'a>(
        &self,
        frame: &'a [u8],
        faces: Faces,
        scratch: &'a mut Option<Scratch>,
        row: &mut RawRow<'a>,
    ) -> Result<bool, RowError> {
        if frame.iter().all(|byte| b" \t,;|\"".contains(byte)) {
            return Ok(false);
        }
        if let (Self::Columns(columns), Some(scratch)) = (self, scratch) {
            return columns.read(frame, faces, scratch, row);
        }
        // Files that were joined end to end may have a byte-order mark on any line.
        let line = text(frame)?.trim_start_matches('\u{feff}').trim();
        if line.starts_with('#') || line.is_empty() {
            return Ok(false);
        }
        match self {
            Self::Array => return json::read_item(line, faces, row),
            _ if line.starts_with('{') => json::read_object(line, faces, row)?,
            _ => row.hand = Hand::read(line, faces)?,
        }
        Ok(true)
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|byte| matches!(byte, b'\n' | b'\r'))
}

/// The header among the lines above the first hand, and where it ends.
fn find_header(bytes: &[u8]) -> Option<(usize, Columns)> {
    let (mut end, mut best) = (0, None::<(usize, Columns)>);
    let spans = lines(bytes).map(|line| {
        end += line.len() + 1;
        (end - 1, line)
    });
    for (end, line) in spans.filter(|(_, line)| !line.is_empty()).take(MOST_LINES_TO_HEADER) {
        let words = String::from_utf8_lossy(line);
        let cards = read_cards(&words, Faces::Ranked).take(3).take_while(Result::is_ok).count();
        if cards > 2 || words.trim_start().starts_with('{') || line.len() > MOST_BYTES_IN_HEADER {
            break;
        }
        // A title may be one of the names too, but a header has more of them, or comes later.
        for columns in DELIMITERS.into_iter().filter_map(|it| Columns::of_header(line, it)) {
            let is_better = |(at, best): &(usize, Columns)| {
                columns.merit() > best.merit() || *at < end && columns.merit() == best.merit()
            };
            if best.as_ref().is_none_or(is_better) {
                best = Some((end, columns));
            }
        }
        if best.as_ref().is_some_and(|(_, best)| best.merit().1 > 1 && best.merit().0) {
            break;
        }
    }
    best
}

impl Columns {
    /// The columns that `line` names, if it names any that we know.
    fn of_header(line: &[u8], delimiter: u8) -> Option<Self> {
        let mut scratch = Scratch::new(delimiter);
        let count = scratch.split(line);
        let mut found = [None::<(usize, usize)>; Key::COUNT];
        for place in 0..count {
            let name = String::from_utf8_lossy(scratch.cell(place));
            if let Some((key, rank)) = Key::named(name.trim().trim_matches('"')) {
                let slot = &mut found[key as usize];
                *slot = Some(slot.map_or((rank, place), |it| it.min((rank, place))));
            }
        }
        let places = found.map(|it| it.map(|(_, place)| place));
        let is_header = places[Key::Cards as usize].is_some()
            || count > 1 && places.iter().any(Option::is_some);
        is_header.then_some(Self { delimiter, count, places })
    }

    fn merit(&self) -> (bool, usize, usize) {
        let known = self.places.iter().flatten().count();
        (self.places[Key::Cards as usize].is_some(), known, self.count)
    }

    fn read<'a>(
        &self,
        frame: &[u8],
        faces: Faces,
        scratch: &'a mut Scratch,
        row: &mut RawRow<'a>,
    ) -> Result<bool, RowError> {
        let count = scratch.split(frame);
        let scratch = &*scratch;
        let cell = |key: Key| {
            let place = self.places[key as usize].filter(|&place| place < count);
            place.map(|place| text(scratch.cell(place))).transpose()
        };
        let filled = |key| cell(key).map(|it| it.map(str::trim).filter(|it| !it.is_empty()));
        if count == 1 && frame.starts_with(b"#") {
            return Ok(false);
        }
        row.id = filled(Key::Id)?.map(Id::Text);
        if (self.count..count).any(|place| !scratch.cell(place).trim_ascii().is_empty()) {
            return Err(RowError::TooManyCells { cells: count, columns: self.count });
        }
        row.hand = Hand::read(filled(Key::Cards)?.ok_or(RowError::NoCards)?, faces)?;
        if let Some(target) = filled(Key::Target)? {
            row.hand.target = Some(read_number(target)?);
        }
        let has_answer = self.places[Key::Answer as usize].is_some();
        row.answer = cell(Key::Answer)?.or(has_answer.then_some("")).map(Cow::Borrowed);
        Ok(true)
    }
}

impl Scratch {
    fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, bytes: Vec::new(), ends: Vec::new() }
    }

    /// Splits one record, and returns the number of its cells.
    fn split(&mut self, record: &[u8]) -> usize {
        if self.bytes.len() <= record.len() {
            self.bytes.resize(record.len() + 1, 0);
            self.ends.resize(record.len() + 2, 0);
        }
        self.reader.reset();
        let (result, _, written, cells) =
            self.reader.read_record(record, &mut self.bytes, &mut self.ends);
        if result == ReadRecordResult::Record {
            return cells;
        }
        // Empty input tells the parser that the last cell is complete.
        cells + self.reader.read_record(&[], &mut self.bytes[written..], &mut self.ends[cells..]).3
    }

    fn cell(&self, place: usize) -> &[u8] {
        &self.bytes[place.checked_sub(1).map_or(0, |it| self.ends[it])..self.ends[place]]
    }
}

#[inline]
fn text(bytes: &[u8]) -> Result<&str, RowError> {
    str::from_utf8(bytes).or(Err(RowError::NotUtf8))
}
