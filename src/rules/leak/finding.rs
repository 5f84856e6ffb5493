//! The leaks that are looked for.

use crate::error::Cause;
use crate::wording::Message;

#[derive(Debug, thiserror::Error)]
pub(super) enum Leak {
    #[error("a strategy can read only what its player sees, and `{0}` may be hidden from them")]
    Cheat(String),
    #[error("the chooser sees the options, and these give away something of `{0}`")]
    Options(String),
    #[error("everyone has seen this roll or draw, so it is no secret in `{0}`")]
    SeenChance(String),
    #[error("everyone has seen this choice, so it is no secret in `{0}`")]
    SeenChoice(String),
    #[error(
        "a secret choice goes into an open variable here, which everyone sees before they choose"
    )]
    OpenStore,
}

impl Cause for Leak {
    fn hint(&self) -> Option<impl Into<Message>> {
        Some(match self {
            Self::Cheat(_) => {
                "a line applies at every choice where its names are known; read the chooser's own \
                 secrets as `me.name`, and to let them see a local, `show` it to them before the choice"
            }
            Self::Options(_) => {
                "to pick a card blind, `draw` it; if the chooser may look, `show` it to them first"
            }
            Self::SeenChance(_) => {
                "roll straight into the secret or with `secret let`, and draw from a `secret deck`; \
                 if it is meant to be seen, `show` it first"
            }
            Self::SeenChoice(_) => {
                "write `secretly choose`, or `p secretly chooses`; \
                 if it is meant to be seen, `show` it first"
            }
            Self::OpenStore => "declare the variable as `secret`, or keep the choice in a local",
        })
    }
}
