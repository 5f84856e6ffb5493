//! What a result says of the game that it is about.

use std::sync::Arc;

use crate::collections::heap_bytes;
use crate::wire::wire;

/// The words that all games of one rules file share.
#[derive(Debug)]
pub(super) struct Names {
    pub(super) title: String,
    /// `players` first, then the others as declared.
    pub(super) params: Vec<String>,
}

wire!(struct Names { title, params });

/// A game's title and parameters. A sweep keeps thousands, so only the values are its own.
#[derive(Clone, Debug)]
pub(crate) struct Caption {
    pub(super) names: Arc<Names>,
    pub(super) values: Vec<i64>,
}

wire!(struct Caption { names, values });

impl Caption {
    pub(crate) fn title(&self) -> &str {
        &self.names.title
    }

    pub(crate) fn params(&self) -> impl Iterator<Item = (&str, i64)> + Clone {
        self.names.params.iter().map(String::as_str).zip(self.values.iter().copied())
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.values)
    }
}
