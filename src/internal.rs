//! What only this project's own page and tools need. Nothing here is promised to last.

pub use crate::file::decode::decode;
pub use crate::rules::{disassemble, language_words};

/// Pasted text and edited cells, for the page's deal tab.
pub mod deal {
    pub use crate::deal::form::{as_text, given_cells, pasted, pasted_sheet, with_edits};
}
