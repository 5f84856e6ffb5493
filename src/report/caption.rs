//! How a report names its game.

use serde::{Serialize, Serializer};

use super::json::WholeNumber;
use crate::rules::Caption;
use crate::text::counted;

/// `Ball gift: 4 players, green=1`.
pub(super) fn heading(caption: &Caption) -> String {
    let spelled = |(name, value)| match name {
        "players" => counted(value, "player"),
        _ => format!("{name}={value}"),
    };
    format!("{}: {}", caption.title(), Vec::from_iter(caption.params().map(spelled)).join(", "))
}

/// Parameters as a JSON object, in their order.
pub(super) struct ParamsJson<'a>(pub(super) Vec<(&'a str, i64)>);

impl Serialize for ParamsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|&(name, value)| (name, WholeNumber(value))))
    }
}
