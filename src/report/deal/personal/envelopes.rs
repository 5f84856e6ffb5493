//! Envelopes: a text file for each player, with only their own draw in it.

use super::file_names::{file_names, safe_stem};
use super::parts::{Part, Parts};
use crate::deal::{Deal, Problem};

/// What stands before each line of a wish list.
const WISH: &str = "  Wish list: ";

/// A file name for each of the [`envelopes`]. They are safe on every system, and differ in any
/// letter case.
pub fn envelope_names(problem: &Problem) -> impl Iterator<Item = String> {
    file_names(problem, "txt")
}

/// For each player, a text that tells only what they get, and the wish list of anyone whom they draw.
/// It leaves out history.
///
/// ```
/// use evenhand::deal::{self, Options, Problem};
/// use evenhand::report::deal::{envelope_names, envelopes, is_an_envelope};
///
/// let problem = Problem::from_options(&Options::new().players(["Ann", "Bo/B"]).each_other(true))?;
/// assert_eq!(Vec::from_iter(envelope_names(&problem)), ["Ann.txt", "Bo_B.txt"]);
///
/// let texts = Vec::from_iter(envelopes(deal::draw(&problem, 7)?.deal()));
/// assert_eq!(texts[0], "Ann\n\nRound 1: You give to Bo/B\n");
/// assert!(is_an_envelope(texts[0].as_bytes(), "Ann", &problem));
/// assert!(!is_an_envelope(b"Ann's wish list", "Ann", &problem));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn envelopes(deal: &Deal) -> impl Iterator<Item = String> {
    let (problem, parts) = (deal.problem(), Parts::new(deal));
    (0..problem.players().len()).map(move |player| {
        let mut text = format!("{}\n\n", parts.name(player));
        for (round, heading) in problem.headings().enumerate().skip(problem.history()) {
            text += &format!("{heading}: {}\n", parts.sentence(round, player));
            if let Some(Part::Gift(other)) = parts.of(round, player) {
                let lines = problem.wishes(other).into_iter().flat_map(str::lines).map(str::trim);
                let lines = lines.filter(|line| !line.is_empty());
                text.extend(
                    lines.map(|line| format!("{WISH}{}\n", line.replace(char::is_control, " "))),
                );
            }
        }
        text
    })
}

/// Whether a file is empty, or is this player's envelope from some earlier draw, so that replacing
/// it loses nothing else. [`envelopes`] has an example.
pub fn is_an_envelope(bytes: &[u8], player: &str, problem: &Problem) -> bool {
    let names_a_round =
        |line: &str| line.match_indices(": ").any(|(at, _)| problem.may_head_a_round(&line[..at]));
    let is_ours = |line: &str| line.starts_with(WISH) || names_a_round(line);
    let is_theirs = |name: &str| safe_stem(name).to_lowercase() == safe_stem(player).to_lowercase();
    let parts = str::from_utf8(bytes).ok().and_then(|text| text.split_once("\n\n"));
    bytes.is_empty()
        || parts.is_some_and(|(name, rest)| is_theirs(name) && rest.lines().all(is_ours))
}
