//! Bytes as editors save them, to clean text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Cause, Result};
use crate::limits::{FILE_BYTES, Limit};
use crate::text::printable;
use crate::wording::Message;

/// The bytes from which an encoding is guessed.
const SAMPLE: usize = 1 << 16;
/// The detector takes a hint in the form of a country's domain. Without a Western one, it reads
/// some short lists of Western names as Central European.
const WESTERN: &[u8] = b"fr";

#[derive(Debug, thiserror::Error)]
enum DecodeError {
    #[error("`{0}` is not a plain text file")]
    NotText(String),
    #[error("`{file}` is not text in {encoding}")]
    OtherEncoding { file: String, encoding: &'static str },
    #[error("no encoding is called `{0}`")]
    UnknownEncoding(String),
}

impl Cause for DecodeError {
    fn hint(&self) -> Option<impl Into<Message>> {
        let hint = match self {
            Self::NotText(_) | Self::OtherEncoding { .. } => "save it as plain text, in UTF-8",
            Self::UnknownEncoding(_) => {
                "give a name that browsers know, such as utf-8, windows-1250, shift_jis or macintosh"
            }
        };
        Some(hint.to_owned())
    }
}

pub(crate) struct Decoded<'b> {
    pub(crate) text: Cow<'b, str>,
    /// The encoding's name, if nothing but the letters told it.
    pub(crate) guess: Option<&'static str>,
}

/// The text of a rules file.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String> {
    decode_up_to(file, bytes, FILE_BYTES, None).map(|decoded| decoded.text.into_owned())
}

/// The same for rules that are text already. A program that needs only this does without the
/// encodings' tables.
pub(crate) fn normalised(file: &str, text: &str) -> Result<String> {
    require_within(file, text.as_bytes(), FILE_BYTES)?;
    cleaned(file, text.into()).map(Cow::into_owned)
}

/// A byte-order mark settles the encoding, and otherwise the `label` does, if there is one.
pub(crate) fn decode_up_to<'b>(
    file: &str,
    bytes: &'b [u8],
    limit: usize,
    label: Option<&str>,
) -> Result<Decoded<'b>> {
    require_within(file, bytes, limit)?;
    let named = |label: &str| {
        Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| DecodeError::UnknownEncoding(printable(label)).into_error())
    };
    let named = label.map(named).transpose()?;
    let known = Encoding::for_bom(bytes).map(|(marked, _)| marked).or(named);
    let known = known.or_else(|| unmarked_unicode(bytes));
    let (text, encoding, is_malformed) = known.unwrap_or_else(|| guess(bytes)).decode(bytes);
    if is_malformed {
        let file = file.to_owned();
        return Err(match named {
            Some(_) => DecodeError::OtherEncoding { file, encoding: encoding.name() },
            None => DecodeError::NotText(file),
        }
        .into_error());
    }
    Ok(Decoded { text: cleaned(file, text)?, guess: known.is_none().then(|| encoding.name()) })
}

pub(crate) fn require_within(file: &str, bytes: &[u8], limit: usize) -> Result<()> {
    if bytes.len() > limit {
        return Err(Limit::FileBytes(file.to_owned(), limit).into_error());
    }
    Ok(())
}

/// With `\n` line ends and composed accents. Text that is clean already is not copied.
pub(crate) fn cleaned<'t>(file: &str, mut text: Cow<'t, str>) -> Result<Cow<'t, str>> {
    if text.contains('\0') {
        return Err(DecodeError::NotText(file.to_owned()).into_error());
    }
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

/// The detector never answers UTF-16, which shows by the zero byte in every ASCII character.
fn unmarked_unicode(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = &bytes[..bytes.len().min(SAMPLE)];
    let zeros_from = |first| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let utf16 = [(1, UTF_16LE), (0, UTF_16BE)].into_iter();
    let mut utf16 = utf16.filter(|&(first, _)| zeros_from(first) > start.len() / 4);
    utf16.next().map(|(_, encoding)| encoding).or(str::from_utf8(bytes).is_ok().then_some(UTF_8))
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // A price such as `20 €` with a no-break space passes for DOS Cyrillic, which is far rarer.
    Some(detector.guess(Some(WESTERN), Utf8Detection::Deny))
        .filter(|&it| it != IBM866)
        .unwrap_or(WINDOWS_1252)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};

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
    fn short_lists_of_names_are_read_in_their_own_encoding() {
        let western = "Zoë José Søren Åsa Ægir Þór Guðrún François Jürgen Weiß Iñaki João Niccolò \
                       Chloé Noël Päivi Œuvre Šime Íñigo Óscar Ève O’Neil £20 €5 café–bar Ångström \
                       Müller Conceição Loïc Bjørn Räikkönen Siân “Bo” Renée 1º ½ Éowyn Çelik 20\u{a0}€";
        let western = western.split(' ').map(|name| (name, WINDOWS_1252));
        let others = [("Аня\nБорис\nВера", WINDOWS_1251), ("田中\n鈴木\n佐藤", SHIFT_JIS)];
        let misread = |&(names, encoding): &(&str, &'static Encoding)| {
            let text = format!("name\n{names}\nAnn\n");
            let bytes = encoding.encode(&text).0;
            let read = decode_up_to("names", &bytes, FILE_BYTES, None).unwrap();
            (&*read.text, read.guess) != (&*text, Some(encoding.name()))
        };
        assert_eq!(Vec::from_iter(western.chain(others).filter(misread)), []);
    }

    #[test]
    fn a_named_encoding_is_no_guess_and_yields_to_a_mark() {
        let read = |bytes: &[u8], label| {
            decode_up_to("names", bytes, FILE_BYTES, Some(label))
                .map(|read| (read.text.into_owned(), read.guess))
                .map_err(|error| error.to_string())
        };
        let right = Ok(("Jiří".to_owned(), None));
        assert_eq!(read(&WINDOWS_1250.encode("Jiří").0, "cp1250"), right);
        assert_eq!(read("\u{feff}Jiří".as_bytes(), "cp1250"), right);
        assert_eq!(read(b"Zo\xeb", "utf-8"), Err("`names` is not text in UTF-8".into()));
        assert_eq!(read(b"Bo", "morse"), Err("no encoding is called `morse`".into()));
    }

    #[test]
    fn binary_files_are_refused() {
        let error = decode("a.docx", b"PK\x03\x04\x14\x00\x06\x00\x08\x08\x21\x37").unwrap_err();
        assert_eq!(error.message(), "`a.docx` is not a plain text file");
    }
}
