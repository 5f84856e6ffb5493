//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use evenhand::Error;
use evenhand::internal::bad_input;

/// A file in the making. Until it is finished, whatever stands at its path is left alone.
#[derive(Debug)]
pub(crate) struct Draft {
    path: PathBuf,
    /// Where it is written first, and the file that it then replaces. A device or pipe has none.
    staging: Option<(PathBuf, PathBuf)>,
    writer: BufWriter<File>,
}

impl Draft {
    /// Fails now if the file could not be written later.
    pub(crate) fn check(path: &Path) -> Result<(), Error> {
        if is_stream(path) { Ok(()) } else { Self::new(path).map(drop) }
    }

    pub(crate) fn new(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(|error| cannot_write(path, &error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.is_dir() {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let staging = (!is_stream(path)).then(|| {
            // A link is followed, not replaced.
            let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            (
                target.with_file_name(format!(
                    ".evenhand-{}-{:x}.part",
                    std::process::id(),
                    getrandom::u32().unwrap_or(0)
                )),
                target,
            )
        });
        let file = match &staging {
            Some((temporary, _)) => File::create_new(temporary)?,
            None => File::create(path)?,
        };
        let draft = Self { path: path.to_owned(), staging, writer: BufWriter::new(file) };
        if let Some(old) = fs::metadata(path).ok().filter(|old| old.is_file()) {
            draft.writer.get_ref().set_permissions(old.permissions())?;
        }
        Ok(draft)
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.writer.write_all(bytes).map_err(|error| cannot_write(&self.path, &error))
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        let moved = self
            .writer
            .flush()
            .and_then(|()| self.staging.as_ref().map_or(Ok(()), |(from, to)| fs::rename(from, to)));
        moved.map_err(|error| cannot_write(&self.path, &error))
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some((temporary, _)) = &self.staging {
            // After `finish` it is gone already.
            let _ = fs::remove_file(temporary);
        }
    }
}

pub(crate) fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let mut draft = Draft::new(path)?;
    draft.write(bytes)?;
    draft.finish()
}

/// Whether both paths lead to one file, or would.
pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || fs::canonicalize(a).is_ok_and(|a| fs::canonicalize(b).is_ok_and(|b| a == b))
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    bad_input(format!("cannot write `{}`: {cause}", path.display()), None)
}
