//! Standard output, whose reader may leave early, as `head` does.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use evenhand::Control;
use evenhand::report::{self, Format, Report};

use crate::command::failure::Failure;
use crate::command::wording::as_typed;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(crate) enum FormatArg {
    /// For reading
    #[default]
    Text,
    /// For programs
    Json,
    /// For spreadsheets
    Csv,
}

impl From<FormatArg> for Format {
    fn from(format: FormatArg) -> Self {
        match format {
            FormatArg::Text => Self::Text,
            FormatArg::Json => Self::Json,
            FormatArg::Csv => Self::Csv,
        }
    }
}

/// Where results go, in what form, and how many threads may work on them.
///
/// Once the reader has left, writes are dropped. The command then still comes to its verdict, so
/// that the exit code does not depend on the reader.
pub(crate) struct Output<'a> {
    pub(crate) format: Format,
    threads: Option<NonZeroUsize>,
    /// `None` once the pipe is closed.
    writer: Option<&'a mut (dyn Write + 'a)>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(
        format: Format,
        threads: Option<NonZeroUsize>,
        writer: &'a mut dyn Write,
    ) -> Self {
        Self { format, threads, writer: Some(writer) }
    }

    /// A handle for work with the threads that are allowed.
    pub(crate) fn control(&self) -> Control {
        self.threads.into_iter().fold(Control::new(), Control::threads)
    }

    pub(crate) fn options(&self) -> report::Options {
        report::Options::new().format(self.format).wording(as_typed)
    }

    pub(crate) fn report(&mut self, report: &Report<'_>) -> Result<(), Failure> {
        Ok(report.write_to(self)?)
    }

    /// Writes a long answer whose verdict is yes, and ends it if nobody reads on.
    pub(crate) fn stream_report(&mut self, report: &Report<'_>) -> Result<(), Failure> {
        self.unless_closed(|writer| report.write_to(writer))?;
        if self.writer.is_some() { Ok(()) } else { Err(Failure::Unread) }
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<(), Failure> {
        Ok(self.write_all(text.as_bytes())?)
    }

    /// Writes a piece of a long answer whose verdict is yes, and ends it if nobody reads on.
    pub(crate) fn stream(&mut self, text: &str) -> Result<(), Failure> {
        self.write(text)?;
        if self.writer.is_some() { Ok(()) } else { Err(Failure::Unread) }
    }

    fn unless_closed(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        match self.writer.as_mut().map_or(Ok(()), |writer| write(writer)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.writer = None;
                Ok(())
            }
            written => written,
        }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unless_closed(|writer| writer.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.unless_closed(|writer| writer.flush())
    }
}
