//! Errors that the library cannot know of.

use evenhand::{Error, ErrorKind};

pub(crate) fn bad_input(message: String, hint: Option<&str>) -> Error {
    hint.into_iter().fold(Error::new(ErrorKind::BadInput, message), Error::with_hint)
}
