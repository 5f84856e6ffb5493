//! Reports that are written a piece at a time, and never held whole.

use std::fmt;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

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

    pub(super) fn of_stream(
        write: impl Fn(&mut Json<'_>) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self::new(move |out| {
            write(&mut Json::new(out))?;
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

/// Writes JSON as it is given, laid out as `serde_json` prints a whole value.
pub(super) struct Json<'w> {
    out: &'w mut dyn Write,
    /// The closing bracket of each array and object that is open.
    closers: Vec<u8>,
    last: Last,
}

/// What was written last.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Opener,
    /// A value follows on the same line, as it does at the very start.
    Key,
    Value,
}

impl<'w> Json<'w> {
    fn new(out: &'w mut dyn Write) -> Self {
        Self { out, closers: Vec::new(), last: Last::Key }
    }

    pub(super) fn open_array(&mut self) -> io::Result<()> {
        self.open(*b"[]")
    }

    pub(super) fn open_object(&mut self) -> io::Result<()> {
        self.open(*b"{}")
    }

    /// Closes the innermost array or object.
    pub(super) fn close(&mut self) -> io::Result<()> {
        let closer = self.closers.pop();
        if std::mem::replace(&mut self.last, Last::Value) != Last::Opener {
            self.new_line()?;
        }
        self.out.write_all(closer.as_slice())
    }

    pub(super) fn key(&mut self, key: &str) -> io::Result<&mut Self> {
        self.begin(Last::Key)?;
        serde_json::to_writer(&mut self.out, key)?;
        self.out.write_all(b": ").map(|()| self)
    }

    pub(super) fn field(&mut self, key: &str, value: impl Into<Value>) -> io::Result<()> {
        self.key(key)?.value(&value.into())
    }

    pub(super) fn value(&mut self, value: &Value) -> io::Result<()> {
        match value {
            Value::Array(items) => self.array(items, Self::value),
            Value::Object(fields) => {
                self.object(fields.iter().map(|(k, v)| (&**k, v)), Self::value)
            }
            scalar => {
                self.begin(Last::Value)?;
                Ok(serde_json::to_writer(&mut self.out, scalar)?)
            }
        }
    }

    /// A string, which is written as it is formatted.
    pub(super) fn string(&mut self, text: impl fmt::Display) -> io::Result<()> {
        self.begin(Last::Value)?;
        Ok(serde_json::to_writer(&mut self.out, &format_args!("{text}"))?)
    }

    pub(super) fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.open_array()?;
        items.into_iter().try_for_each(|item| write(self, item))?;
        self.close()
    }

    pub(super) fn object<'k, T>(
        &mut self,
        fields: impl IntoIterator<Item = (&'k str, T)>,
        mut write: impl FnMut(&mut Self, T) -> io::Result<()>,
    ) -> io::Result<()> {
        self.open_object()?;
        fields.into_iter().try_for_each(|(key, item)| write(self.key(key)?, item))?;
        self.close()
    }

    fn open(&mut self, [opener, closer]: [u8; 2]) -> io::Result<()> {
        self.begin(Last::Opener)?;
        self.closers.push(closer);
        self.out.write_all(&[opener])
    }

    /// Parts what comes next from what came last.
    fn begin(&mut self, next: Last) -> io::Result<()> {
        match std::mem::replace(&mut self.last, next) {
            Last::Key => Ok(()),
            Last::Opener => self.new_line(),
            Last::Value => self.out.write_all(b",").and_then(|()| self.new_line()),
        }
    }

    fn new_line(&mut self) -> io::Result<()> {
        self.out.write_all(b"\n")?;
        self.closers.iter().try_for_each(|_| self.out.write_all(b"  "))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn streamed_json_is_laid_out_like_a_whole_value() {
        let values = [
            json!(1e-7),
            json!([]),
            json!({ "a\"\n": {}, "b": [[], [{}], [1, null, { "c": ["é\\"] }]], "d": 0.5 }),
        ];
        for value in values {
            assert_eq!(
                Report::of_stream(|json| json.value(&value)).to_string(),
                format!("{value:#}\n")
            );
        }
    }
}
