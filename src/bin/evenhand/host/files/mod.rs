//! The files of one command or call, which are written whole and together, or not at all.
//!
//! Each is first [claimed](Outputs::claim), before any long work, so that a slip costs nothing. It
//! is then written under a hidden name beside its own, and [`Outputs::commit`] renames them all.

mod staging;
mod target;

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use evenhand::Error;
use same_file::Handle;
use tempfile::SpooledTempFile;

use self::staging::Staging;
pub(crate) use self::target::is_regular;
use self::target::{Target, resolved};
use super::error::bad_input;

/// What is meant for a stream waits in memory up to this size, and then in a nameless file.
const SPOOLED_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(crate) struct Outputs {
    /// The files that must not be replaced, and why.
    spared: Vec<(Handle, &'static str)>,
    claimed: HashSet<PathBuf>,
    /// A folder for some of the files, which may not exist yet.
    folder: Option<PathBuf>,
    staging: Staging,
    /// What cannot be taken back is held until all else is staged.
    streams: Vec<(Claim, SpooledTempFile)>,
}

/// A path that has been found fit to write to.
#[derive(Clone)]
pub(crate) struct Claim {
    /// As the user gave it.
    path: PathBuf,
    target: Target,
}

/// A file in the making.
pub(crate) struct Draft {
    claim: Claim,
    writer: BufWriter<Sink>,
}

enum Sink {
    Staged(File),
    Spooled(SpooledTempFile),
}

impl Outputs {
    /// These also leave the standard streams' files alone, and clean up after a signal.
    pub(crate) fn for_a_command() -> Self {
        let mut outputs = Self { staging: Staging::answering_signals(), ..Self::default() };
        for stream in [Handle::stdout(), Handle::stderr()].into_iter().flatten() {
            outputs.spared.push((stream, "is where this command prints"));
        }
        outputs
    }

    /// Keeps an input from being replaced, under any name. `-` is standard input.
    pub(crate) fn spare(&mut self, input: &Path, why: &'static str) {
        // Opening a named pipe would wait for another writer.
        let handle = if input == "-" { Handle::stdin().ok() } else { target::handle(input) };
        self.spared.extend(handle.map(|handle| (handle, why)));
    }

    /// Lets files be claimed in this folder, which is made when the first is written.
    pub(crate) fn claim_folder(&mut self, path: &Path) -> Result<(), Error> {
        let folder = resolved(path).and_then(|folder| {
            let existing = folder.ancestors().find(|it| it.exists()).unwrap_or(&folder);
            self.staging.probe(existing).map(|()| folder)
        });
        let cannot = |error| format!("cannot make the folder `{}`: {error}", path.display());
        let folder = folder.map_err(|error| bad_input(cannot(error), None))?;
        self.claimed.extend(folder.ancestors().map(Path::to_owned));
        self.folder = Some(folder);
        Ok(())
    }

    /// Fails if the file could not be written, or if something would be lost.
    pub(crate) fn claim(&mut self, path: &Path) -> Result<Claim, Error> {
        let refuse =
            |why: &str, hint| Err(bad_input(format!("`{}` {why}", path.display()), Some(hint)));
        let target = Target::of(path).map_err(|error| cannot_write(path, &error))?;
        if let Target::File(file) = &target {
            let present = target::handle(file);
            if let Some((_, why)) = self.spared.iter().find(|it| Some(&it.0) == present.as_ref()) {
                return refuse(why, "write to a new file");
            } else if !self.claimed.insert(file.clone()) {
                return refuse(
                    "is named twice, and would be overwritten",
                    "give each output a file of its own",
                );
            }
            let folder = file.parent().unwrap_or(file);
            if self.folder.as_deref() != Some(folder) {
                self.staging.probe(folder).map_err(|error| cannot_write(path, &error))?;
            }
        }
        Ok(Claim { path: path.to_owned(), target })
    }

    pub(crate) fn draft(&mut self, claim: &Claim) -> Result<Draft, Error> {
        let sink = match &claim.target {
            Target::File(file) => self.staging.create(file).map(Sink::Staged),
            _ => Ok(Sink::Spooled(SpooledTempFile::new(SPOOLED_BYTES))),
        };
        let sink = sink.map_err(|error| cannot_write(&claim.path, &error))?;
        Ok(Draft { claim: claim.clone(), writer: BufWriter::new(sink) })
    }

    /// Every draft must come back here before the commit.
    pub(crate) fn finish(&mut self, Draft { claim, writer }: Draft) -> Result<(), Error> {
        match writer.into_inner().map_err(|error| cannot_write(&claim.path, error.error()))? {
            Sink::Staged(_) => {}
            Sink::Spooled(held) => self.streams.push((claim, held)),
        }
        Ok(())
    }

    pub(crate) fn stage(&mut self, claim: &Claim, bytes: &[u8]) -> Result<(), Error> {
        let mut draft = self.draft(claim)?;
        draft.write(bytes)?;
        self.finish(draft)
    }

    /// If it fails, or is never called, every file is as it was.
    pub(crate) fn commit(self) -> Result<(), Error> {
        for (claim, mut held) in self.streams {
            let sent = held.rewind().and_then(|()| target::append(&claim.path, &mut held));
            // A reader that leaves early has had all that it wanted.
            let failure = sent.err().filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
            failure.map_or(Ok(()), |error| Err(cannot_write(&claim.path, &error)))?;
        }
        self.staging.commit().map_err(|(path, error)| cannot_write(&path, &error))
    }
}

impl Draft {
    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.writer.write_all(bytes).map_err(|error| cannot_write(&self.claim.path, &error))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Staged(file) => file.write(bytes),
            Self::Spooled(held) => held.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "its folder does not exist".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string(),
    };
    bad_input(format!("cannot write `{}`: {cause}", path.display()), None)
}
