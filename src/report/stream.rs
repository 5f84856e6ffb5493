//! Reports that are written a piece at a time, and never held whole.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;

use super::table::csv;

/// Rows that are turned into CSV together.
const ROWS_A_PIECE: usize = 32;

type Writer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a;

/// A report that has passed every limit, so that only writing it can fail. It is put together as
/// it is written, so a long one takes little memory.
///
/// ```
/// use evenhand::report::{self, Format};
///
/// let report = report::game_list(&report::Options::new().format(Format::Csv))?;
/// let mut file = Vec::new();
/// report.write_to(&mut file)?;
/// assert_eq!(file, report.to_string().as_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Report<'a>(Box<Writer<'a>>);

impl<'a> Report<'a> {
    /// `write` gives UTF-8, and fails only where its writer does.
    pub(super) fn new(write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a) -> Self {
        Self(Box::new(write))
    }

    pub(super) fn of_text(text: String) -> Self {
        Self::new(move |out| out.write_all(text.as_bytes()))
    }

    /// Indented JSON, and a line's end.
    pub(super) fn of_json(value: impl Serialize + Send + Sync + 'a) -> Self {
        Self::new(move |out| {
            serde_json::to_writer_pretty(&mut *out, &value)?;
            writeln!(out)
        })
    }

    /// Writes it as UTF-8 in many small pieces, so `out` should have a buffer.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_to(&self, mut out: impl Write) -> io::Result<()> {
        self.0(&mut out)
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).map_err(|_| fmt::Error)?;
        f.write_str(str::from_utf8(&bytes).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").finish_non_exhaustive()
    }
}

pub(super) fn write_csv(
    out: &mut dyn Write,
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut rows = rows.into_iter().peekable();
    while rows.peek().is_some() {
        out.write_all(csv(rows.by_ref().take(ROWS_A_PIECE)).as_bytes())?;
    }
    Ok(())
}
