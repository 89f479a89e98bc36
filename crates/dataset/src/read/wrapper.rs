//! A JSON object that holds its rows in one field, as a table does. The rows stream, so the fields
//! around them are cut out here and handed to the parser apart.

use std::io;

use make24_game::plumbing::known_field;

use super::frames::Value;
use super::window::Window;
use super::{MOST_BYTES, ReadError};

/// The fields beside the rows.
pub(super) struct Wrapper {
    /// Those that have been passed, each as `"name":value`.
    fields: Vec<String>,
    /// The number of objects that the rows lie in.
    depth: usize,
}

/// A place in the window, which moves on without giving anything up.
struct Cursor<'w, 'a> {
    window: &'w mut Window<'a>,
    place: usize,
    /// It waits for more input while it holds less than this.
    patience: usize,
}

impl Wrapper {
    /// Goes to the first row under `path`. Without one it tries `hands`, and else leaves the window.
    pub fn open(
        window: &mut Window<'_>,
        path: Option<&str>,
        may_wait: bool,
    ) -> Result<Option<Self>, ReadError> {
        let patience = path.map_or(usize::from(may_wait) * MOST_BYTES, |_| usize::MAX);
        let (mut cursor, mut wrapper) =
            (Cursor { window, place: 1, patience }, Self { fields: Vec::new(), depth: 1 });
        let (mut wanted, mut names) = (path.unwrap_or("hands").trim(), Vec::new());
        while let Some((name, opening)) = cursor.name()? {
            let rest =
                wanted.split_at_checked(name.len()).filter(|it| it.0.eq_ignore_ascii_case(&name));
            match (rest.map(|it| it.1), opening) {
                (Some(""), b'[') => {
                    cursor.window.skip(cursor.place + 1);
                    cursor.window.in_array = true;
                    return Ok(Some(wrapper));
                }
                (Some(rest), b'{') if rest.starts_with('.') => {
                    (wanted, wrapper.depth, cursor.place) =
                        (&rest[1..], wrapper.depth + 1, cursor.place + 1);
                    names.clear();
                    continue;
                }
                _ if path.is_none() && known_field(&name) == Some(true) => break,
                _ if !wrapper.keep(&name, &mut cursor)? => break,
                _ => names.push(name),
            }
        }
        path.map_or(Ok(None), |path| {
            Err(ReadError::NoRows { path: path.into(), names: names.join(", ") })
        })
    }

    /// Takes the fields after the last row, up to the end of the input.
    pub fn close(&mut self, window: &mut Window<'_>) -> Result<(), ReadError> {
        let mut cursor = Cursor { window, place: 0, patience: usize::MAX };
        for _ in 0..self.depth {
            while let Some((name, _)) = cursor.name()? {
                self.keep(&name, &mut cursor)?;
            }
            if cursor.peek()? != Some(b'}') {
                return Err(ReadError::CutOff(cursor.window.line));
            }
            cursor.place += 1;
        }
        cursor.peek()?.map_or(Ok(()), |_| Err(ReadError::Trailing))
    }

    /// The fields that have been passed, as one object.
    pub fn json(&self) -> String {
        format!("{{{}}}", self.fields.join(","))
    }

    /// Passes over a value, and says if it was whole.
    fn keep(&mut self, name: &str, cursor: &mut Cursor<'_, '_>) -> io::Result<bool> {
        let Some(value) = cursor.value()? else { return Ok(false) };
        self.fields.push(format!(
            "{}:{}",
            serde_json::Value::from(name),
            String::from_utf8_lossy(value)
        ));
        Ok(true)
    }
}

impl Cursor<'_, '_> {
    /// The name of the next field, and the first byte of its value.
    fn name(&mut self) -> io::Result<Option<(String, u8)>> {
        if self.peek()? != Some(b'"') {
            return Ok(None);
        }
        let name: Option<String> = self.value()?.and_then(|it| serde_json::from_slice(it).ok());
        Ok(name.zip(self.peek()?))
    }

    /// Goes to the next name, value or bracket.
    fn peek(&mut self) -> io::Result<Option<u8>> {
        loop {
            match self.window.bytes().get(self.place).copied() {
                Some(b',' | b':' | b' ' | b'\t' | b'\r' | b'\n') => self.place += 1,
                Some(byte) => return Ok(Some(byte)),
                None if self.fill()? => {}
                None => return Ok(None),
            }
        }
    }

    fn value(&mut self) -> io::Result<Option<&[u8]>> {
        let (start, mut value) = (self.place, Value::default());
        loop {
            let found = value.end(&self.window.bytes()[self.place..]);
            self.place = found.map_or(self.window.bytes().len(), |len| self.place + len);
            if found.is_some() {
                return Ok(Some(&self.window.bytes()[start..self.place]));
            } else if !self.fill()? {
                return Ok(None);
            }
        }
    }

    fn fill(&mut self) -> io::Result<bool> {
        let may_wait = !self.window.at_end && self.window.bytes().len() < self.patience;
        if may_wait { self.window.fill().map(|()| true) } else { Ok(false) }
    }
}
