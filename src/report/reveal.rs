//! A file for each player, with only their own draw in it.

use crate::collections::Set;
use crate::deal::Deal;

/// Leaves room for a number and an ending within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 100;

/// Each file's name and text. The names are safe on every system, and differ in any letter case.
pub fn reveals(deal: &Deal) -> impl Iterator<Item = (String, String)> {
    let (problem, mut taken) = (deal.problem(), Set::default());
    (1..).zip(deal.by_player()).map(move |(number, (player, items))| {
        let mut stem = safe_stem(player);
        while !taken.insert(stem.to_uppercase().to_lowercase()) {
            stem += &format!(" ({number})");
        }
        let rounds = problem.headings().zip(items).skip(problem.history());
        let lines: String = rounds.map(|(round, item)| format!("{round}: {item}\n")).collect();
        (format!("{stem}.txt"), format!("{player}\n\n{lines}"))
    })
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
