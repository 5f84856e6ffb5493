//! Rules as editors save them.

use crate::support::run_with;

const CLEAN: &str = "game \"Zoë's gift\"\nplayers 3\n# A comment.\ntable n = 2\nturn {\n  n -= 1\n  if d2 == 1 { win }\n  if n <= 0 { end \"time's up\" }\n}\n";

fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let mut opens = false;
    let curl = |c| match c {
        '"' => {
            opens ^= true;
            if opens { '“' } else { '”' }
        }
        '\'' => '’',
        other => other,
    };
    let curly: String = text.chars().map(curl).collect();
    let marked = format!("\u{feff}{windows}");
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        encoding_rs::WINDOWS_1252.encode(&curly).0.into_owned(),
        curly.into(),
        marked.into(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace(' ', "\t").into(),
        text.replace(' ', "\u{a0}").into(),
        text.replace('ë', "e\u{308}").into(),
        text.replace("<=", "≤").into(),
        text.trim_end().into(),
    ]
}

#[test]
fn every_form_gives_the_same_odds() {
    let clean = run_with(&["odds", "-"], CLEAN.as_bytes());
    assert!(clean.out.starts_with("Zoë's gift"), "{}", clean.err);
    for bytes in saved_forms(CLEAN) {
        assert_eq!(run_with(&["odds", "-"], &bytes).out, clean.out, "{bytes:?}");
    }
}

#[test]
fn every_form_gives_an_error_the_same_place() {
    for bytes in saved_forms(&CLEAN.replace("d2", "oops")) {
        assert!(run_with(&["odds", "-"], &bytes).err.contains("-:7:6"), "{bytes:?}");
    }
}
