//! What a form needs that has boxes to paste into, and tables to edit.
//!
//! Only [`file`] takes bytes. So a program that uses the rest does without the large tables of the
//! encodings, and the code for workbooks.

mod cells;
mod file;
mod likeness;
mod people;
mod text;

pub use self::cells::{Edit, as_edited_text, edited, filled_rounds, given_cells, history};
pub use self::file::{FileText, as_text};
pub use self::likeness::{Likeness, has_filled_rounds, likeness};
pub use self::people::{Detail, People, people, with_detail, with_player, without_player};
pub use self::text::{headings, pasted, pasted_sheet};
#[cfg(feature = "xlsx")]
pub use super::input::sheet::xlsx::tabs;
