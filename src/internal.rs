//! What only this project's own page and tools need. Nothing here is promised to last.

pub use crate::file::decode::decode;
pub use crate::rules::{disassemble, language_words};

/// Pasted text and edited cells, for the page's deal tab.
pub mod deal {
    pub use crate::deal::form::{as_text, given_cells, pasted, pasted_sheet, with_edits};
}

/// For comparing a fast path with its plain twin.
pub mod odds {
    use crate::odds::{Options, TemplateUse};

    /// Solves by layers and plays out on a template always, or never. The first fails where layers
    /// cannot answer. Either leaves out the records, which layers do not give.
    pub fn with_templates(mut options: Options, always: bool) -> Options {
        options.templates = if always { TemplateUse::Always } else { TemplateUse::Never };
        options.has_records = false;
        options
    }
}
