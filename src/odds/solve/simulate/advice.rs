//! The simulation to suggest for a game that is too large to solve.

use super::cost::{Cost, PLAYOUT_COUNTS};
use crate::odds::query::Query;
use crate::rules::{Play, Style};
use crate::wording::{Message, Term, message};

/// The steps of a suggested simulation: some seconds, or with a search about a minute.
const STEPS: u64 = 2_000_000_000;
const STEPS_WITH_SEARCH: u64 = 30_000_000_000;
/// Numbers of games, how each is typed, and a margin that covers its widest interval.
const SIZES: [(u64, &str, &str); 6] = [
    (1_000_000, "1e6", "0.2%"),
    (100_000, "1e5", "0.5%"),
    (10_000, "1e4", "2%"),
    (1_000, "1000", "5%"),
    (100, "100", "14%"),
    (30, "30", "28%"),
];

/// Tells the user that exploring will take long, and what would be quicker, unless it will soon
/// give up by itself.
pub(crate) fn note_large_game(query: &Query<'_>) {
    if query.patience.is_some() {
        return;
    }
    let advice = advice(query).unwrap_or_else(|| "try smaller parameters".into());
    query.control.note(message!["this game is large, and may take long; ", advice]);
}

/// A simulation that would answer soon.
#[derive(Debug)]
pub struct Suggestion {
    /// As it is typed.
    pub games: &'static str,
    /// The seats' styles as they are typed, if any must change.
    pub styles: Option<String>,
    margin: &'static str,
    /// What becomes of best play, as the end of a sentence.
    caveat: &'static str,
}

/// One that takes a `divisor`-th of the usual time. `None` if a trial shows that a simulation would
/// not answer either.
pub(crate) fn suggestion(query: &Query<'_>, divisor: u64) -> Option<Suggestion> {
    let cost = Cost::of(query)?;
    let size = |steps: u64, playouts| {
        SIZES.into_iter().find(|size| size.0 <= steps / divisor / cost.steps(playouts))
    };
    let (_, games, margin) = size(STEPS, 0).unwrap_or(SIZES[SIZES.len() - 2]);
    if !cost.has_decisions() {
        return Some(Suggestion { games, styles: None, margin, caveat: "" });
    }
    // A weaker search in enough games says more than a stronger one in a few.
    let searches = PLAYOUT_COUNTS.map(|it| size(STEPS_WITH_SEARCH, it).map(|size| (it, size)));
    let mut searches = searches.into_iter().flatten();
    let search = searches.clone().find(|(_, size)| size.0 >= 100).or_else(|| searches.next_back());
    let (style, games, margin, caveat) = match search {
        Some((playouts, (_, games, margin))) => {
            (Style::search(playouts), games, margin, ", for players who search")
        }
        None => (Play::Random.into(), games, margin, ", though for random choices"),
    };
    Some(Suggestion { games, styles: Some(in_place_of_best(query, &style)), margin, caveat })
}

/// The simulation to ask for, and what it would give.
pub(crate) fn advice(query: &Query<'_>) -> Option<Message> {
    let Suggestion { games, styles, margin, caveat } = suggestion(query, 1)?;
    let simulation = Term::Simulate.with([games].into_iter().chain(styles.as_deref()));
    Some(message![simulation, " would answer to within ", in_shares(query, margin), caveat])
}

/// Nothing bounds points, so their margin is not known beforehand.
fn in_shares(query: &Query<'_>, margin: &str) -> String {
    match query.sides.goal {
        Some(_) => "a margin that it states, in next to no memory".to_owned(),
        None => format!("{margin} in next to no memory"),
    }
}

/// The seats' styles as they are typed, with this one for each that is not fixed.
fn in_place_of_best(query: &Query<'_>, instead: &Style) -> String {
    let style = |own: &Style| if own.is_fixed() { own } else { instead }.to_string();
    let styles: Vec<String> = query.styles.seats().iter().map(style).collect();
    if styles.iter().all(|it| *it == styles[0]) { styles[0].clone() } else { styles.join(",") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::odds::figure::Figure;

    #[test]
    fn each_margin_covers_the_widest_interval() {
        for (games, _, margin) in SIZES {
            let margin: f64 = margin.trim_end_matches('%').parse().unwrap();
            let errors =
                (0..=50).map(|part| Figure::proportion((games * part / 100) as f64, games).error());
            assert!(100.0 * errors.fold(0.0, f64::max) <= margin, "{games}");
        }
    }
}
