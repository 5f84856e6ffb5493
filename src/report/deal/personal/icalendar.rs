//! The text of an iCalendar file (RFC 5545), with events that last a day.
//!
//! It is written here since the crates for it read the clock and the system's randomness, or fold lines
//! to 76 bytes.

use jiff::Timestamp;
use jiff::civil::Date;

/// The start of every file, by which a later run knows its own.
pub(super) const OPENING: &str =
    "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//evenhand//deal//EN\r\n";
const LONGEST_LINE: usize = 75;

pub(super) struct Event {
    /// What makes it the same event in a later file.
    pub(super) identity: String,
    pub(super) date: Date,
    pub(super) summary: String,
    pub(super) description: String,
    pub(super) is_cancelled: bool,
}

/// An event replaces one of an earlier file that has a lower `sequence`.
pub(super) fn write(events: &[Event], stamp: Timestamp, sequence: i64) -> String {
    let (mut text, stamp) = (OPENING.to_owned(), stamp.strftime("%Y%m%dT%H%M%SZ"));
    for Event { identity, date, summary, description, is_cancelled } in events {
        let [start, end] =
            [*date, date.tomorrow().unwrap_or(*date)].map(|it| it.strftime("%Y%m%d").to_string());
        let lines = [
            "BEGIN:VEVENT".to_owned(),
            format!("UID:{start}-{:032x}@evenhand", fnv_1a(identity)),
            format!("DTSTAMP:{stamp}"),
            format!("SEQUENCE:{sequence}"),
            format!("DTSTART;VALUE=DATE:{start}"),
            format!("DTEND;VALUE=DATE:{end}"),
            format!("SUMMARY:{}", escaped(summary)),
            format!("DESCRIPTION:{}", escaped(description)),
            format!("STATUS:{}", if *is_cancelled { "CANCELLED" } else { "CONFIRMED" }),
            "TRANSP:TRANSPARENT".to_owned(),
            "END:VEVENT".to_owned(),
        ];
        lines.iter().for_each(|line| push_folded(&mut text, line));
    }
    if events.is_empty() {
        // A calendar must have some component, and this one shows nowhere.
        text += "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n";
        text += "TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n";
    }
    text + "END:VCALENDAR\r\n"
}

/// A hash that no release may change, since users' calendars hold it.
fn fnv_1a(text: &str) -> u128 {
    const BASIS: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = (1 << 88) + 0x13b;
    text.bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}

fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            '\\' | ';' | ',' => escaped.extend(['\\', c]),
            '\n' => escaped += "\\n",
            _ if c.is_control() => {}
            _ => escaped.push(c),
        }
    }
    escaped
}

fn push_folded(text: &mut String, mut line: &str) {
    let mut room = LONGEST_LINE;
    while line.len() > room {
        let (part, rest) = line.split_at(line.floor_char_boundary(room));
        text.extend([part, "\r\n "]);
        (line, room) = (rest, LONGEST_LINE - 1);
    }
    text.extend([line, "\r\n"]);
}
