//! Envelopes: a text file for each player, with only their own draw in it.

use crate::collections::Set;
use crate::deal::{Deal, Problem};

/// Leaves room for a number and an ending within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 100;

/// A file name for each of the [`envelopes`]. They are safe on every system, and differ in any
/// letter case.
pub fn envelope_names(problem: &Problem) -> impl Iterator<Item = String> {
    let mut taken = Set::default();
    (1..).zip(problem.players()).map(move |(number, player)| {
        let mut stem = safe_stem(player);
        while !taken.insert(stem.to_uppercase().to_lowercase()) {
            stem += &format!(" ({number})");
        }
        stem + ".txt"
    })
}

/// For each player, a text that tells only what they get. It leaves out history.
///
/// ```
/// use evenhand::deal::{self, Options, Problem};
/// use evenhand::report::deal::{envelope_names, envelopes, is_an_envelope};
///
/// let problem = Problem::from_options(&Options::new().players(["Ann", "Bo/B"]).each_other(true))?;
/// assert_eq!(Vec::from_iter(envelope_names(&problem)), ["Ann.txt", "Bo_B.txt"]);
///
/// let texts = Vec::from_iter(envelopes(deal::draw(&problem, 7)?.deal()));
/// assert!(texts[0].starts_with("Ann") && texts[0].contains("Bo/B"));
/// assert!(is_an_envelope(texts[0].as_bytes(), "Ann", &problem));
/// assert!(!is_an_envelope(b"Ann's wish list", "Ann", &problem));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn envelopes(deal: &Deal) -> impl Iterator<Item = String> {
    let problem = deal.problem();
    deal.by_player().map(|(player, items)| {
        let rounds = problem.headings().zip(items).skip(problem.history());
        let lines: String = rounds.map(|(round, item)| format!("{round}: {item}\n")).collect();
        format!("{player}\n\n{lines}")
    })
}

/// Whether a file is empty, or is this player's envelope from some earlier draw, so that replacing
/// it loses nothing else. [`envelopes`] has an example.
pub fn is_an_envelope(bytes: &[u8], player: &str, problem: &Problem) -> bool {
    let names_a_round =
        |line: &str| line.match_indices(": ").any(|(at, _)| problem.may_head_a_round(&line[..at]));
    let is_theirs = |name: &str| safe_stem(name).to_lowercase() == safe_stem(player).to_lowercase();
    let parts = str::from_utf8(bytes).ok().and_then(|text| text.split_once("\n\n"));
    bytes.is_empty()
        || parts.is_some_and(|(name, rest)| is_theirs(name) && rest.lines().all(names_a_round))
}

fn safe_stem(name: &str) -> String {
    let safe = |(at, c): (usize, char)| {
        if c.is_alphanumeric() || (at > 0 && " -".contains(c)) { c } else { '_' }
    };
    let stem: String =
        name.char_indices().take_while(|&(at, _)| at < LONGEST_STEM).map(safe).collect();
    let word = stem.trim_end_matches(char::is_numeric).to_lowercase();
    let is_device_on_windows = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&word.as_str());
    if is_device_on_windows { stem + "_" } else { stem }
}
