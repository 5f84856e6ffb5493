//! A file for each player, with only their own draw in it.

use crate::collections::Set;
use crate::deal::{Deal, Problem};

/// Leaves room for a number and an ending within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 100;

/// Each player's file's name. They are safe on every system, and differ in any letter case.
pub fn reveal_names(problem: &Problem) -> impl Iterator<Item = String> {
    let mut taken = Set::default();
    (1..).zip(problem.players()).map(move |(number, player)| {
        let mut stem = safe_stem(player);
        while !taken.insert(stem.to_uppercase().to_lowercase()) {
            stem += &format!(" ({number})");
        }
        stem + ".txt"
    })
}

/// Each player's file's text.
pub fn reveals(deal: &Deal) -> impl Iterator<Item = String> {
    let problem = deal.problem();
    deal.by_player().map(|(player, items)| {
        let rounds = problem.headings().zip(items).skip(problem.history());
        let lines: String = rounds.map(|(round, item)| format!("{round}: {item}\n")).collect();
        format!("{player}\n\n{lines}")
    })
}

/// Whether a file under this player's name holds nothing but an earlier draw.
pub fn is_a_reveal(bytes: &[u8], player: &str, problem: &Problem) -> bool {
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
