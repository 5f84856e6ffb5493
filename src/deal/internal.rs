//! What the command and the page need of deals, and other users do not.

pub use super::edit::{Edit, given_cells, with_edits};
pub use super::names::Role;
pub use super::sheet::file::is_workbook;
pub use super::sheet::list::from_file;
pub use super::sheet::pasted::{as_text, pasted, pasted_sheet, typed};
