//! Bytes as editors save them, to clean text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Cause, Result};
use crate::limits::{FILE_BYTES, Limit};

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a plain text file")]
struct NotText(String);

impl Cause for NotText {
    fn hint(&self) -> Option<String> {
        Some("save it as plain text, in UTF-8".to_owned())
    }
}

/// The text of the file `name`, with `\n` line ends and composed accents.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    decode_up_to(name, bytes, FILE_BYTES).map(Cow::into_owned)
}

/// The same with another limit. A large file that is clean already is not copied.
pub(crate) fn decode_up_to<'b>(name: &str, bytes: &'b [u8], limit: usize) -> Result<Cow<'b, str>> {
    if bytes.len() > limit {
        return Err(Limit::FileBytes(name.to_owned(), limit).into_error());
    }
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let mut text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark_length..])
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| NotText(name.to_owned()).into_error())?;
    // DOS editors end a file with Ctrl-Z, and joining files leaves marks in the middle.
    if text.contains('\r') || text.ends_with('\x1a') {
        text = text.trim_end_matches('\x1a').replace("\r\n", "\n").into();
    }
    if !text.is_ascii() || text.contains('\r') {
        let visible = text.chars().filter(|&c| !matches!(c, '\u{feff}' | '\u{200b}'));
        text = visible.map(|c| if c == '\r' { '\n' } else { c }).nfc().collect();
    }
    Ok(text)
}

/// The encoding of bytes without a mark. In UTF-16, every ASCII character has a zero byte.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(1 << 16)];
    let zeros_from = |first| start.iter().skip(first).step_by(2).filter(|&&b| b == 0).count();
    if zeros_from(1) > start.len() / 4 {
        UTF_16LE
    } else if zeros_from(0) > start.len() / 4 {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let clean = "Zoë\nBo\n";
        let little: Vec<u8> = "Zoë\r\nBo\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = clean.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let saved: [&[u8]; 7] = [
            &[b"\xff\xfe", &little[..]].concat(),
            &[b"\xfe\xff", &big[..]].concat(),
            &little,
            &big,
            b"Zo\xeb\rBo\r\x1a",
            "\u{feff}Zoë\nBo\n".as_bytes(),
            "Zoe\u{308}\nBo\n".as_bytes(),
        ];
        for bytes in saved {
            assert_eq!(decode("names", bytes).unwrap(), clean);
        }
    }

    #[test]
    fn binary_files_are_refused() {
        let error = decode("a.docx", b"PK\x03\x04\x14\x00\x06\x00\x08\x08\x21\x37").unwrap_err();
        assert_eq!(error.message(), "`a.docx` is not a plain text file");
    }
}
