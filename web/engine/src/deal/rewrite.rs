//! Changes to the text of the players that are made from outside its box.

use evenhand::internal::deal::{as_edited_text, with_detail, with_player, without_player};
use evenhand::{Control, Error};
use serde::Deserialize;

use super::form::DealForm;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) enum Rewrite {
    /// Sets a cell in the table of people.
    Detail { row: usize, heading: String, cell: String },
    /// Adds a row for the player with this name.
    Player(String),
    /// Takes out this row of the table of people.
    Without(usize),
    /// Writes the edits into the sheet, which gets at least so many rounds.
    Cells(usize),
}

impl Rewrite {
    /// The new text.
    pub(crate) fn applied_to(&self, form: &DealForm, control: Control) -> Result<String, Error> {
        match self {
            Self::Detail { row, heading, cell } => {
                with_detail(&form.players, &form.reading(), *row, heading, cell)
            }
            Self::Player(name) => with_player(&form.players, &form.reading(), name),
            Self::Without(row) => without_player(&form.players, &form.reading(), *row),
            Self::Cells(rounds) => {
                Ok(as_edited_text(&form.frame(&form.options(control)?, *rounds)?, &form.edits))
            }
        }
    }
}
