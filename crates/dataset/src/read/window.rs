//! The part of the input that has been read but not yet cut into rows.

use std::io::{self, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const LEAST_READ: usize = 64 << 10;

/// Unlike a `BufReader`, it can look ahead as far as a row may reach without giving anything up.
pub(super) struct Window<'a> {
    reader: DecodeReaderBytes<Box<dyn Read + Send + 'a>, Vec<u8>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Whether the input has ended.
    pub at_end: bool,
    /// The line that the window starts in, counted from 1.
    pub line: u64,
    /// Whether the window starts within a JSON array.
    pub in_array: bool,
    /// Whether the last row of the input has no line end.
    pub is_unfinished: bool,
    after_return: bool,
}

impl<'a> Window<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>) -> Self {
        let reader =
            DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(input);
        let buffer = Vec::new();
        Self {
            reader,
            buffer,
            start: 0,
            end: 0,
            at_end: false,
            line: 1,
            in_array: false,
            is_unfinished: false,
            after_return: false,
        }
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// All the input that has not been passed over.
    #[cfg(feature = "parquet")]
    pub fn into_rest(self) -> impl Read {
        io::Cursor::new(self.bytes().to_vec()).chain(self.reader)
    }

    /// Waits for more input, or for its end.
    pub fn fill(&mut self) -> io::Result<()> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() < self.end + LEAST_READ {
            self.buffer.resize(2 * self.end + LEAST_READ, 0);
        }
        match self.reader.read(&mut self.buffer[self.end..]) {
            Ok(count) => (self.end, self.at_end) = (self.end + count, count == 0),
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Passes over `count` bytes. A line ends with `\n`, `\r\n` or `\r`.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        for &byte in &self.buffer[self.start..self.start + count] {
            self.line += u64::from(byte == b'\r' || byte == b'\n' && !self.after_return);
            self.after_return = byte == b'\r';
        }
        self.start += count;
    }

    /// Passes over `count` bytes that are known to hold no line end.
    #[inline]
    pub fn skip_in_line(&mut self, count: usize) {
        self.after_return &= count == 0;
        self.start += count;
    }
}
