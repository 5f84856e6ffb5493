//! Bytes as editors save them, to clean text.

use std::borrow::Cow;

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
    let mut text = characters(bytes)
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

/// Without a mark, UTF-16 is told by the zero byte in every ASCII character. A general library would
/// add its large East Asian tables to the browser page's download.
fn characters(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, []) = bytes.as_chunks() else { return None };
        char::decode_utf16(units.iter().copied().map(unit))
            .collect::<Result<String, _>>()
            .ok()
            .map(Cow::Owned)
    };
    let start = &bytes[..bytes.len().min(1 << 16)];
    let is_zero_from =
        |first| start.iter().skip(first).step_by(2).filter(|&&b| b == 0).count() > start.len() / 4;
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => str::from_utf8(rest).ok().map(Cow::Borrowed),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ if is_zero_from(1) => utf16(bytes, u16::from_le_bytes),
        _ if is_zero_from(0) => utf16(bytes, u16::from_be_bytes),
        _ => Some(
            str::from_utf8(bytes)
                .map_or_else(|_| bytes.iter().map(windows_1252).collect(), Cow::Borrowed),
        ),
    }
}

/// It is Latin-1, but for 32 characters.
fn windows_1252(byte: &u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(128).and_then(|at| FROM_128.chars().nth(at.into()));
    special.unwrap_or(char::from(*byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_1252_agrees_with_the_encoding_standard() {
        let bytes: Vec<u8> = (1..=255).collect();
        assert_eq!(characters(&bytes), Some(encoding_rs::WINDOWS_1252.decode(&bytes).0));
    }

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
