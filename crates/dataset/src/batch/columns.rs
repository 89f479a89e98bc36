//! CSV and TSV: the header, and the rows under it.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use make24_expr::{Faces, read_cards};

use super::layout::{is_comment, lines, text};
use super::row::{Hand, Id, Key, RawRow};
use super::{RowError, number};

const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// A header is looked for in this many lines, as a title may stand above it.
const MOST_LINES_TO_HEADER: usize = 30;
/// A longer first line is no header.
pub(super) const MOST_BYTES_IN_HEADER: usize = 32 << 10;

pub(super) struct Columns {
    pub delimiter: u8,
    pub count: usize,
    /// For each [`Key`], the column that holds it.
    pub places: [Option<usize>; Key::COUNT],
}

/// One thread's memory for the cells of a record.
pub(super) struct Scratch {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

/// The header among the lines above the first hand, and where it ends.
pub(super) fn find_header(bytes: &[u8]) -> Option<(usize, Columns)> {
    let mut best = None::<(usize, Columns)>;
    for (end, line) in lines(bytes).take(MOST_LINES_TO_HEADER) {
        let words = String::from_utf8_lossy(line);
        let cards = read_cards(&words, Faces::Ranked).take(3).take_while(Result::is_ok).count();
        if cards > 2 || words.starts_with('{') || line.len() > MOST_BYTES_IN_HEADER {
            break;
        }
        // A title may be one of the names too, but a header has more of them, or comes later.
        let readings = DELIMITERS.into_iter().filter_map(|it| Columns::of_header(line, it));
        let Some(header) = readings.max_by_key(Columns::merit) else { continue };
        if let (true, 2.., _) = header.merit() {
            return Some((end, header));
        }
        if best.as_ref().is_none_or(|(_, best)| header.merit() >= best.merit()) {
            best = Some((end, header));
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
            if let Some((key, rank)) = Key::named(name.trim().trim_matches(['"', '#', ' '])) {
                let slot = &mut found[key as usize];
                *slot = Some(slot.map_or((rank, place), |it| it.min((rank, place))));
            }
        }
        let places = found.map(|it| it.map(|(_, place)| place));
        let is_header = places[Key::Cards as usize].is_some()
            || count > 1 && places.iter().any(Option::is_some) && !is_comment(line);
        is_header.then_some(Self { delimiter, count, places })
    }

    /// The columns of a `first` line of words, above a `second` with as many cells. Read as plain
    /// lines, every cell of such a file would count as a card.
    pub fn of_unknown_header(first: &[u8], second: &[u8]) -> Option<Self> {
        let words = str::from_utf8(first).ok().filter(|it| it.len() <= MOST_BYTES_IN_HEADER)?;
        if read_cards(words, Faces::Ranked).any(|card| card.is_ok()) {
            return None;
        }
        DELIMITERS.into_iter().find_map(|delimiter| {
            let [count, below] = [first, second].map(|line| Scratch::new(delimiter).split(line));
            (count > 1 && count == below).then_some(Self { delimiter, count, places: [None; _] })
        })
    }

    /// Whether it names the cards, how many fields it names, and how many columns it has.
    fn merit(&self) -> (bool, usize, usize) {
        let known = self.places.iter().flatten().count();
        (self.places[Key::Cards as usize].is_some(), known, self.count)
    }

    pub fn read<'a>(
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
        if count == 1 && is_comment(frame) {
            return Ok(false);
        }
        row.id = filled(Key::Id)?.map(Id::Text);
        if (self.count..count).any(|place| !scratch.cell(place).trim_ascii().is_empty()) {
            return Err(RowError::TooManyCells { cells: count, columns: self.count });
        }
        let cards = filled(Key::Cards)?.ok_or(RowError::NoCards)?;
        if self.delimiter == b';' {
            number::check_semicolon_cards(cards)?;
        }
        row.hand = Hand::read(cards, faces)?;
        if let Some(target) = filled(Key::Target)? {
            row.hand.target = Some(number::read_cell(target, self.delimiter)?);
        }
        let has_answer = self.places[Key::Answer as usize].is_some();
        row.answer = cell(Key::Answer)?.or(has_answer.then_some("")).map(Cow::Borrowed);
        Ok(true)
    }
}

impl Scratch {
    pub fn new(delimiter: u8) -> Self {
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
