//! Files' bytes to text, and rows of text to CSV.

pub(crate) mod decode;
pub(crate) mod delimited;
