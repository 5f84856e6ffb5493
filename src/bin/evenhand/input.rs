//! Typed numbers, files, and the seed when none is given.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU64;
use std::path::Path;

use evenhand::{Error, Integer};

use crate::failure::bad_input;

pub(crate) fn unsigned(text: &str) -> Result<u64, String> {
    let number: Integer = text.parse().map_err(|error: Error| error.to_string())?;
    number.to_u64().ok_or_else(|| format!("it must be from 0 to {}", u64::MAX))
}

pub(crate) fn positive(text: &str) -> Result<NonZeroU64, String> {
    NonZeroU64::new(unsigned(text)?).ok_or_else(|| "it must be at least 1".to_owned())
}

/// `500M`, `1.5GB` or `2GiB`. The units are powers of 1,024 however they are spelled.
pub(crate) fn size(text: &str) -> Result<u64, String> {
    let lower = text.trim().to_lowercase();
    let number = lower.trim_end_matches(char::is_alphabetic);
    let shift = match &lower[number.len()..] {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err("sizes look like 500MB or 2GB".to_owned()),
    };
    let count = unsigned(number).map(|count| count as f64).ok().or(number.trim().parse().ok());
    match count {
        Some(count) if count > 0.0 => Ok((count * (1u64 << shift) as f64) as u64),
        _ => Err("sizes look like 500MB or 2GB".to_owned()),
    }
}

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
        bad_input(format!("the system gives no randomness: {error}"), Some("give a --seed"))
    })
}
