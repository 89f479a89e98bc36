//! Where results go. A file appears whole or not at all.

mod content;

use std::fmt::Display;
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use signal_hook::consts::TERM_SIGNALS;
use tempfile::{Builder, TempPath};

pub(crate) use content::Content;

const MOST_LINKS: usize = 40;

/// An open destination. It does not buffer, so write in large pieces. Errors name it.
pub(crate) struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    Stdout(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    Stream(File),
    /// A file without a name beside the destination, so no way of dying leaves anything behind.
    Draft {
        file: File,
        destination: PathBuf,
    },
}

impl Output {
    /// Opens `path`, or standard output for `None` and `-`.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            return Ok(Self { name: "standard output".into(), sink: Sink::Stdout(io::stdout()) });
        };
        let name = path.display().to_string();
        let sink = Sink::open(path).with_context(|| format!("cannot write {name}"))?;
        Ok(Self { name, sink })
    }

    /// Writes `text` as the end of the output. A closed pipe is no failure: the reader has all that
    /// it wanted, and the exit status must still tell the result.
    pub fn finish_with(mut self, text: impl Display) -> Result<()> {
        let mut buffered = BufWriter::with_capacity(64 << 10, &mut self);
        let written = write!(buffered, "{text}").and_then(|()| buffered.flush());
        // Dropping it would try a failed write again.
        drop(buffered.into_parts());
        match written {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.map_err(Into::into).and_then(|()| self.finish()),
        }
    }

    /// Whether finishing would replace a file that holds something.
    pub fn would_replace(&self) -> bool {
        matches!(&self.sink, Sink::Draft { destination, .. } if fs::metadata(destination).is_ok_and(|it| it.len() > 0))
    }

    /// Puts the file in place. Without this call the destination stays as it was.
    pub fn finish(mut self) -> Result<()> {
        self.flush()?;
        let Sink::Draft { file, destination } = self.sink else { return Ok(()) };
        publish(file, &destination).with_context(|| format!("cannot write {}", self.name))
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.sink, Sink::Stdout(_))
    }

    pub fn is_terminal(&self) -> bool {
        self.is_stdout() && io::stdout().is_terminal()
    }

    fn attempt<T>(&mut self, act: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.sink {
            Sink::Stdout(stdout) => act(stdout),
            Sink::Stream(file) | Sink::Draft { file, .. } => act(file),
        };
        result.map_err(|it| io::Error::new(it.kind(), format!("cannot write {}: {it}", self.name)))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

/// Prints a line on standard output. Unlike `println!`, it does not panic on a closed pipe.
pub fn print_line(line: impl Display) -> Result<()> {
    Ok(Output::create(None)?.write_all(format!("{line}\n").as_bytes())?)
}

/// A record as one line.
pub(crate) fn json_line(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("records have texts for keys") + "\n"
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        let append = |path: &Path| OpenOptions::new().append(true).open(path);
        let mut path = path.to_owned();
        // A link is followed, so that it stays a link. A loop of them fails in `append` below.
        for _ in 0..MOST_LINKS {
            let folder = folder_of(&path).canonicalize()?;
            // `/dev/stdout` leads here. It names an open stream, even if that goes to a file.
            if folder.ends_with("fd")
                && (folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
            {
                let is_stdout = path.ends_with("1");
                return if is_stdout {
                    Ok(Self::Stdout(io::stdout()))
                } else {
                    append(&path).map(Self::Stream)
                };
            }
            let Ok(target) = fs::read_link(&path) else { break };
            path = folder.join(target);
        }
        // Opening it now refuses a folder or a read-only file before any work is done.
        match append(&path) {
            Ok(file) if !file.metadata()?.is_file() => return Ok(Self::Stream(file)),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(error) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(error);
            }
            _ => {}
        }
        Ok(Self::Draft { file: tempfile::tempfile_in(folder_of(&path))?, destination: path })
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Gives the finished draft a name, and renames it over the destination.
fn publish(mut draft: File, destination: &Path) -> io::Result<()> {
    // From here on there is a name to clean up, and the work is all but done, so it is finished.
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::default())?;
    }
    let folder = folder_of(destination);
    let named = link(&draft, folder).or_else(|_| copy(&mut draft, folder))?;
    if let Ok(old) = fs::metadata(destination) {
        fs::set_permissions(&named, old.permissions())?;
    }
    Ok(named.persist(destination)?)
}

#[cfg(target_os = "linux")]
fn link(draft: &File, folder: &Path) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    let open = format!("/proc/self/fd/{}", draft.as_raw_fd());
    let link = |path: &Path| Ok(linkat(CWD, &open, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    Ok(Builder::new().make_in(folder, link)?.into_temp_path())
}

#[cfg(not(target_os = "linux"))]
fn link(_draft: &File, _folder: &Path) -> io::Result<TempPath> {
    Err(ErrorKind::Unsupported.into())
}

/// For systems that cannot give a name to an open file.
fn copy(draft: &mut File, folder: &Path) -> io::Result<TempPath> {
    let mut named = Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.rewind()?;
    io::copy(draft, named.as_file_mut())?;
    Ok(named.into_temp_path())
}
