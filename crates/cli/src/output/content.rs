//! What an output holds, and the names of files that may hold it.

use std::path::Path;

use anyhow::{Result, bail};
use make24_dataset::Format;

/// A kind of output: what it is called, and the extensions that name it, the usual one first.
#[derive(Clone, Copy)]
pub(crate) struct Content(&'static str, &'static [&'static str]);

/// Formats that no command writes, but that a user may hope for.
const OTHERS: &str = "7z arrow avro bz2 db doc docx feather gif gz jpeg jpg npy npz ods odt orc pdf \
    pickle pkl png pptx rtf sqlite tar toml tsv webp xls xlsx xml xz yaml yml zip zst";

impl Content {
    pub const TEXT: Self = Self("text", &["txt", "md", "tex"]);
    /// One line of JSON is valid as either.
    pub const RECORD: Self = Self("JSON", &["json", "jsonl", "ndjson"]);
    pub const LINES: Self = Self::of(Format::Jsonl);
    pub const HTML: Self =
        Self("a web page, which a browser can print or save as PDF", &["html", "htm"]);
    pub const SVG: Self = Self("an SVG picture", &["svg"]);
    pub const DOT: Self = Self("a Graphviz graph", &["dot", "gv"]);

    pub const fn of(format: Format) -> Self {
        let (name, extensions) = format.description();
        Self(name, extensions)
    }

    pub fn is_named_by(self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|extension| self.1.iter().any(|it| extension.eq_ignore_ascii_case(it)))
    }

    /// Refuses a path whose extension names another format.
    pub fn fits(self, path: &Path) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let tables = Format::ALL.iter().map(|&it| Self::of(it));
        let mut formats = tables
            .chain([Self::HTML, Self::SVG, Self::DOT])
            .flat_map(|it| it.1)
            .copied()
            .chain(OTHERS.split(' '))
            .chain(["md", "tex"]);
        if !self.is_named_by(path) && formats.any(|it| it == extension) {
            bail!(
                "the name {} says {extension}, but the output is {}: name it {}, or choose another format",
                path.display(),
                self.0,
                path.with_extension(self.1[0]).display()
            );
        }
        Ok(())
    }
}
