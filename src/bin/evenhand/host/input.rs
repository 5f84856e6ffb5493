//! Files that are read, and the seed when none is given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use evenhand::{Control, Error, Rules, games};

use super::error::bad_input;

/// The bytes of a file, or of standard input for `-`.
///
/// It reads one byte past the limit and no further, so that the library can refuse an endless file.
pub(crate) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let read_all = || {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    };
    read_all().map_err(|error| {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file".to_owned(),
            io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
            _ => error.to_string(),
        };
        bad_input(format!("cannot read `{}`: {cause}", path.display()), None)
    })
}

pub(crate) fn seed_or_fresh(seed: Option<u64>) -> Result<u64, Error> {
    seed.map_or_else(getrandom::u64, Ok).map_err(|error| {
        bad_input(format!("the system gives no randomness: {error}"), Some("give a seed"))
    })
}

/// The rules that a user has named.
pub(crate) enum NamedRules {
    /// It has a warning if a file here has that name too.
    Bundled {
        warning: Option<String>,
    },
    File(Vec<u8>),
}

impl NamedRules {
    /// A bundled game wins over a file, and a plain word that is neither is taken for a mistyped game.
    pub(crate) fn find(path: &Path) -> Result<Self, Error> {
        let name = path.to_string_lossy();
        let is_a_path = || name == "-" || name.contains(['.', '/', '\\']) || path.exists();
        match games::source(&name) {
            Err(_) if is_a_path() => read(path, Rules::MAX_BYTES).map(Self::File),
            Err(unknown) => Err(unknown),
            Ok(_) => {
                let warning =
                    || format!("this is the bundled `{name}`; for the file here, write `./{name}`");
                Ok(Self::Bundled { warning: path.is_file().then(warning) })
            }
        }
    }

    /// `name` is the one that they were found by.
    pub(crate) fn parse(&self, name: &str, control: &Control) -> Result<Rules, Error> {
        match self {
            Self::Bundled { .. } => games::rules(name),
            Self::File(bytes) => Rules::parse_with(name, bytes, control),
        }
    }
}
