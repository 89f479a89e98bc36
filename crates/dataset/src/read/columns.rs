//! CSV and TSV: the header, and the rows under it.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use make24_expr::{read_card, read_cards};
use make24_game::plumbing::known_field;
use make24_game::{Faces, FieldOptions};

use super::LineError;
use super::cell::Cell;
use super::layout::{is_comment, lines};

const DELIMITERS: [u8; 4] = [b'\t', b',', b';', b'|'];
/// A header is looked for in this many lines, as a title may stand above it.
const MOST_LINES_TO_HEADER: usize = 30;
/// A longer first line is no header.
pub(super) const MOST_BYTES_IN_HEADER: usize = 32 << 10;

pub(super) struct Columns {
    pub delimiter: u8,
    pub names: Vec<String>,
    /// For each column, where its field ends: the cards may go on under headings that are empty.
    ends: Vec<usize>,
    /// The first column of the cards, and the other columns without a heading, which may hold more.
    cards: Option<usize>,
    strays: Vec<usize>,
    known: usize,
}

/// One thread's memory for the cells of a record.
pub(crate) struct Scratch {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The number of cells.
    count: usize,
}

/// The cells of a row under their header.
#[derive(Clone, Copy)]
pub(crate) struct Cells<'a> {
    columns: &'a Columns,
    scratch: &'a Scratch,
}

/// The header among the lines above the first hand, and where it ends.
pub(super) fn find_header(bytes: &[u8], fields: &FieldOptions) -> Option<(usize, Columns)> {
    let mut best = None::<(usize, Columns)>;
    for (end, line) in lines(bytes).take(MOST_LINES_TO_HEADER) {
        let words = String::from_utf8_lossy(line);
        let cards = read_cards(&words, Faces::Ranked).take(3).take_while(Result::is_ok).count();
        let is_hand = cards > 2 && fields.cards_field.is_empty();
        if is_hand || words.starts_with('{') || line.len() > MOST_BYTES_IN_HEADER {
            break;
        }
        let readings = DELIMITERS.into_iter().map(|it| Columns::new(line, it, fields));
        let is_header = |it: &Columns| {
            it.has_cards() || it.names.len() > 1 && it.known > 0 && !is_comment(line)
        };
        let Some(header) = readings.filter(is_header).max_by_key(Columns::merit) else { continue };
        // A title may be one of the names too, but a header has more of them, or comes later.
        if header.has_cards() && header.known >= 2 {
            return Some((end, header));
        }
        if best.as_ref().is_none_or(|(_, best)| header.merit() >= best.merit()) {
            best = Some((end, header));
        }
    }
    best
}

impl Columns {
    fn new(line: &[u8], delimiter: u8, fields: &FieldOptions) -> Self {
        let mut scratch = Scratch::new(delimiter);
        let name = |cell: &[u8]| {
            String::from_utf8_lossy(cell).trim().trim_matches(['"', '#', ' ']).to_owned()
        };
        let names: Vec<String> =
            (0..scratch.split(line)).map(|it| name(scratch.cell(it))).collect();
        let is_any = |name: &str, paths: &[String]| {
            paths.iter().any(|it| it.trim().eq_ignore_ascii_case(name))
        };
        let holds_cards = |name: &str| match &fields.cards_field[..] {
            [] => known_field(name) == Some(true),
            paths => is_any(name, paths),
        };
        let is_known = |name: &&String| {
            let named = [
                fields.target_field.as_slice(),
                fields.answer_field.as_slice(),
                &fields.cards_field,
            ];
            known_field(name).is_some() || named.iter().any(|paths| is_any(name, paths))
        };
        // A heading over several columns is saved in the first, or in each.
        let end = |(place, name): (usize, &String)| {
            let goes_on = |next: &&String| {
                let is_again = next.split('.').next() == Some(name);
                holds_cards(name) && (is_blank(next) || is_again)
            };
            place + 1 + names[place + 1..].iter().take_while(goes_on).count()
        };
        let ends: Vec<usize> = names.iter().enumerate().map(end).collect();
        let cards = names.iter().position(|name| holds_cards(name));
        let span = cards.map_or(0..0, |first| first..ends[first]);
        // A first column, or what once was one, is the index of a data frame.
        let is_stray = |place: &usize| {
            let name = &names[*place];
            is_blank(name) && !name.starts_with("Unnamed: 0") && !span.contains(place)
        };
        let gathers_columns = fields.cards_field.len() > 1;
        let strays = (1..names.len()).filter(|place| !gathers_columns && is_stray(place)).collect();
        let known = names.iter().filter(is_known).count();
        Self { delimiter, names, ends, cards, strays, known }
    }

    pub fn has_cards(&self) -> bool {
        self.cards.is_some()
    }

    /// The columns of a `first` line that is no hand, above a `second` with as many cells. Read as
    /// plain lines, every cell of such a file would count as a card.
    pub fn of_unknown_header(first: &[u8], second: &[u8], fields: &FieldOptions) -> Option<Self> {
        let words = str::from_utf8(first).ok().filter(|it| it.len() <= MOST_BYTES_IN_HEADER)?;
        let has_cards = read_cards(words, Faces::Ranked).any(|card| card.is_ok());
        let is_header = |it: &Self| {
            // This is how pandas heads an index and columns that have no names.
            let is_numbered = it.names[0].is_empty()
                && (0..).zip(&it.names[1..]).all(|(n, it)| it.parse() == Ok(n));
            it.names.len() == Scratch::new(it.delimiter).split(second)
                && (!has_cards || is_numbered)
        };
        let readings = DELIMITERS.into_iter().map(|it| Self::new(first, it, fields));
        readings.filter(|it| it.names.len() > 1).find(is_header)
    }

    fn merit(&self) -> (bool, usize, usize) {
        (self.has_cards(), self.known, self.names.len())
    }

    /// The cells of a row, unless it is a comment.
    pub fn read<'a>(
        &'a self,
        frame: &[u8],
        scratch: &'a mut Scratch,
    ) -> Result<Option<Cells<'a>>, LineError> {
        let count = scratch.split(frame);
        if count == 1 && is_comment(frame) {
            return Ok(None);
        }
        if (self.names.len()..count).any(|place| !scratch.cell(place).trim_ascii().is_empty()) {
            return Err(LineError::TooManyCells { cells: count, columns: self.names.len() });
        }
        let cells = Cells { columns: self, scratch };
        if let Some(cards) = self.cards
            && let Some(stray) = self.strays.iter().find(|&&place| cells.is_one_card(place))
            && cells.is_one_card(cards)
        {
            return Err(LineError::NoHeading {
                column: stray + 1,
                name: self.names[cards].clone(),
            });
        }
        Ok(Some(cells))
    }
}

impl<'a> Cells<'a> {
    /// Whether the row ends before the header does.
    pub fn is_short(self) -> bool {
        self.scratch.count < self.columns.names.len()
    }

    pub fn cell(self, place: usize) -> Cell<'a> {
        let bytes = if place < self.scratch.count { self.scratch.cell(place) } else { &[] };
        str::from_utf8(bytes).map_or(Cell::NotUtf8, |text| Cell::Text(text, self.columns.delimiter))
    }

    fn is_one_card(self, place: usize) -> bool {
        matches!(self.cell(place), Cell::Text(text, _) if read_card(text.trim(), Faces::Ranked).is_ok())
    }

    /// The cells of the field that begins at `place`.
    pub fn span(self, place: u32) -> impl Iterator<Item = Cell<'a>> {
        (place as usize..self.columns.ends[place as usize]).map(move |it| self.cell(it))
    }

    pub fn fields(self) -> impl Iterator<Item = (&'a str, Cell<'a>)> {
        let Columns { names, ends, .. } = self.columns;
        std::iter::successors(Some(0), |&place| Some(ends[place]).filter(|&it| it < ends.len()))
            .map(move |place| {
                let is_one = self.span(place as u32).skip(1).all(|it| it.is_empty());
                (
                    &names[place][..],
                    if is_one { self.cell(place) } else { Cell::Span(self, place as u32) },
                )
            })
    }
}

/// Whether a heading is empty, as a spreadsheet or pandas saves that.
fn is_blank(name: &str) -> bool {
    name.is_empty() || name.starts_with("Unnamed: ")
}

impl Scratch {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, bytes: Vec::new(), ends: Vec::new(), count: 0 }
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
        self.count = cells;
        if result != ReadRecordResult::Record {
            // Empty input tells the parser that the last cell is complete.
            let (bytes, ends) = (&mut self.bytes[written..], &mut self.ends[cells..]);
            self.count += self.reader.read_record(&[], bytes, ends).3;
        }
        self.count
    }

    fn cell(&self, place: usize) -> &[u8] {
        &self.bytes[place.checked_sub(1).map_or(0, |it| self.ends[it])..self.ends[place]]
    }
}
