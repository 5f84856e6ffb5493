//! What is typed into a form's fields.

use evenhand::{Error, ErrorKind, Integer};

/// The number in a field, unless the field is empty.
pub(crate) fn number(field: &str, text: &str) -> Result<Option<u64>, Error> {
    let read = || {
        text.parse::<Integer>().ok().and_then(|number| number.to_u64()).ok_or_else(|| {
            let hint = "it is a whole number from 0 up, such as `12` or `1e6`";
            bad_input(format!("{field} cannot be `{text}`"), Some(hint))
        })
    };
    (!text.trim().is_empty()).then(read).transpose()
}

pub(crate) fn bad_input(message: String, hint: Option<&str>) -> Error {
    hint.into_iter().fold(Error::new(ErrorKind::BadInput, message), Error::with_hint)
}
