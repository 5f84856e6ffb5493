//! File names for the players, which are safe on every system.

use crate::collections::Set;
use crate::deal::Problem;

/// Leaves room for a number and an ending within the 255 bytes that file systems allow.
const LONGEST_STEM: usize = 100;

/// They differ in any letter case.
pub(super) fn file_names(problem: &Problem, ending: &'static str) -> impl Iterator<Item = String> {
    let mut taken = Set::default();
    (1..).zip(problem.players()).map(move |(number, player)| {
        let mut stem = safe_stem(player);
        while !taken.insert(stem.to_uppercase().to_lowercase()) {
            stem += &format!(" ({number})");
        }
        stem + "." + ending
    })
}

pub(super) fn safe_stem(name: &str) -> String {
    let safe = |(at, c): (usize, char)| {
        if c.is_alphanumeric() || (at > 0 && " -".contains(c)) { c } else { '_' }
    };
    let stem: String =
        name.char_indices().take_while(|&(at, _)| at < LONGEST_STEM).map(safe).collect();
    let word = stem.trim_end_matches(char::is_numeric).to_lowercase();
    let is_device_on_windows = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&word.as_str());
    if is_device_on_windows { stem + "_" } else { stem }
}
