//! A Parquet file as JSON Lines, so that it is read like any other.

use std::io::{self, Cursor, Read};

use parquet::file::serialized_reader::SerializedFileReader;
use parquet::record::reader::RowIter;

use crate::format::write_line;

/// The rows, a few at a time.
pub(super) struct Lines {
    rows: RowIter<'static>,
    ready: Cursor<Vec<u8>>,
}

impl Lines {
    /// Parquet is read from its end, so `input`, which may be a pipe, is first copied to a file.
    pub fn new(mut input: impl Read) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut input, &mut file)?;
        let rows = RowIter::from_file_into(Box::new(SerializedFileReader::new(file)?));
        Ok(Self { rows, ready: Cursor::default() })
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            self.ready.set_position(0);
            let text = self.ready.get_mut();
            text.clear();
            while text.len() < buffer.len()
                && let Some(row) = self.rows.next()
            {
                write_line(&row?.to_json_value(), text);
            }
        }
        self.ready.read(buffer)
    }
}
