//! How a report is to be written.

use std::sync::Arc;

use crate::wording::{Mention, Wording};
use crate::work::{Callback, Control};

/// Who a report is for.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Format {
    /// For reading. Its words and layout may change between releases.
    #[default]
    Text,
    /// For programs. Later releases may add fields.
    Json,
    /// For spreadsheets.
    Csv,
}

/// Which fractions text shows.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Fractions {
    /// However long they are.
    All,
    /// Only if they are short enough to read.
    Readable,
}

/// Settings for a report. By default it is text. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Options {
    pub(super) format: Format,
    pub(super) fractions: Fractions,
    wording: Callback<dyn Fn(&Mention) -> String + Send + Sync>,
    pub(super) control: Control,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            format: Format::Text,
            fractions: Fractions::Readable,
            wording: Callback::new(Arc::new(Mention::to_string)),
            control: Control::new(),
        }
    }

    /// Sets who the report is for.
    #[must_use]
    pub fn format(mut self, format: Format) -> Self {
        self.format = format;
        self
    }

    /// Sets whether text shows fractions that are too long to read. JSON and CSV always have them.
    #[must_use]
    pub fn long_fractions(mut self, shown: bool) -> Self {
        self.fractions = if shown { Fractions::All } else { Fractions::Readable };
        self
    }

    /// Sets the [words](crate::wording) for the options that a report mentions.
    #[must_use]
    pub fn wording(mut self, wording: impl Fn(&Mention) -> String + Send + Sync + 'static) -> Self {
        self.wording = Callback::new(Arc::new(wording));
        self
    }

    /// Sets the memory limit, since text and pages are laid out in memory.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }

    pub(super) fn words(&self) -> Wording<'_> {
        &*self.wording
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}
