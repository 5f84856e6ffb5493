//! What a path leads to.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Component, Path, PathBuf};

use same_file::Handle;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Clone)]
pub(super) enum Target {
    /// A regular file, which need not exist, by a path with no link in it.
    File(PathBuf),
    /// A device, a pipe, or a file that the shell has opened, such as `/dev/stdout`.
    Stream,
}

impl Target {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let present = fs::metadata(path).ok();
        let ends_in_a_slash = path.to_string_lossy().ends_with(std::path::is_separator);
        if present.as_ref().is_some_and(fs::Metadata::is_dir) || ends_in_a_slash {
            return Err(ErrorKind::IsADirectory.into());
        } else if present.as_ref().is_some_and(|present| !present.is_file()) {
            return Ok(Self::Stream);
        }
        // A link is followed and never replaced, even if it leads to nothing yet.
        let mut file = path.to_owned();
        for _ in 0..MOST_LINKS {
            let name = file.file_name().ok_or(ErrorKind::IsADirectory)?;
            let folder = resolved(file.parent().unwrap_or(&file))?;
            if folder == Path::new("/dev/fd")
                || (folder.starts_with("/proc") && folder.ends_with("fd"))
            {
                return Ok(Self::Stream);
            }
            file = folder.join(name);
            match fs::read_link(&file) {
                Ok(link) => file = folder.join(link),
                // Renaming asks nothing of the old file, so its owner's wishes are checked here.
                Err(_) if present.as_ref().is_some_and(|it| it.permissions().readonly()) => {
                    return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
                }
                Err(_) if present.is_some() => {
                    return File::options().append(true).open(&file).map(|_| Self::File(file));
                }
                Err(_) => return Ok(Self::File(file)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Adds to a stream. Standard output is not opened anew, or what follows would overwrite this.
pub(super) fn append(path: &Path, bytes: &mut impl Read) -> io::Result<()> {
    let present = handle(path);
    let is = |stream: io::Result<Handle>| present.is_some() && stream.ok() == present;
    let mut stream: Box<dyn Write> = match () {
        () if is(Handle::stdout()) => Box::new(io::stdout()),
        () if is(Handle::stderr()) => Box::new(io::stderr()),
        () => Box::new(File::options().append(true).open(path)?),
    };
    io::copy(bytes, &mut stream).and_then(|_| stream.flush())
}

pub(crate) fn is_regular(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| found.is_file())
}

/// What tells a regular file from all others, whatever it is called.
pub(super) fn handle(path: &Path) -> Option<Handle> {
    is_regular(path).then(|| Handle::from_path(path).ok())?
}

/// The folder's path with no link or `..` in it. Its last parts need not exist.
pub(super) fn resolved(folder: &Path) -> io::Result<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    match (fs::canonicalize(folder), folder.parent(), folder.components().next_back()) {
        (Err(error), Some(parent), Some(Component::Normal(name)))
            if error.kind() == ErrorKind::NotFound =>
        {
            let parent = resolved(parent)?;
            fs::read_link(folder)
                .map_or_else(|_| Ok(parent.join(name)), |it| resolved(&parent.join(it)))
        }
        (found, ..) => found,
    }
}
