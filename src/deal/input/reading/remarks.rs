//! What there is to tell the user besides the deal.

use crate::wording::Message;

/// More warnings than this would not be read.
pub(super) const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub(super) struct Remarks {
    /// How the sheet was read, in sentences.
    pub(super) notes: Vec<Message>,
    /// What may be a slip.
    pub(super) warnings: Vec<Message>,
}

impl Remarks {
    pub(super) fn note(&mut self, note: impl Into<Message>) {
        self.notes.push(note.into());
    }

    pub(super) fn warn(&mut self, warnings: impl IntoIterator<Item = impl Into<Message>>) {
        self.warnings.extend(warnings.into_iter().map(Into::into));
    }
}
