//! What only this project's own page, Python package and tools need. Nothing here is promised to last.

pub use crate::file::decode::decode;
pub use crate::rules::{disassemble, language_words};

/// The styles in the head of a report's page, for showing its fragment in a notebook.
pub const REPORT_STYLE: &str = crate::report::html::STYLE;

/// Pasted text and edited cells, for the page's deal tab.
pub mod deal {
    pub use crate::deal::form::*;
}

/// A game that a person plays on the page.
pub mod play {
    pub use crate::odds::strategy::{Pause, Seating};
}

/// A simulation that the page's workers share.
pub mod share {
    use std::sync::Arc;

    use crate::work::Control;
    pub use crate::work::Share;

    /// The same handle, for a run that has this share of the job.
    pub fn with_share(control: Control, share: &Arc<Share>) -> Control {
        control.sharing(Some(Arc::clone(share)))
    }
}

/// Work that is spread over a Python executor.
pub mod cluster {
    pub use crate::odds::cluster::{Cluster, Executor, perform};
}

/// For the page's offer of a simulation, and for comparing a fast path with its plain twin.
pub mod odds {
    pub use crate::odds::solve::simulate::Suggestion;
    pub use crate::odds::solve::suggest_simulation;
    use crate::odds::{Options, TemplateUse};

    /// Solves by layers and plays out on a template always, or never. The first fails where layers
    /// cannot answer. Either leaves out the records, which layers do not give.
    pub fn with_templates(mut options: Options, always: bool) -> Options {
        options.templates = if always { TemplateUse::Always } else { TemplateUse::Never };
        options.has_records = false;
        options
    }
}
