//! How the choices behind the figures were made, in sentences.

use std::collections::BTreeMap;

use super::digits;
use crate::odds::{Figure, MOST_REGRET, Manner, Measure, Method, Odds, Style};
use crate::text::{counted, listed};

/// Mixed strategies are only ever found approximately, and with less regret than this count as stable.
const NEARLY_STABLE: f64 = 1e-3;

/// For one game or many, if there were any choices, with what that leaves open.
pub(super) fn manner<'a>(games: impl IntoIterator<Item = &'a Odds>) -> Option<String> {
    let has_choices = |odds: &&Odds| match odds.method() {
        // Where best play had met a choice, the game would have been solved.
        Method::Simulated if !odds.styles.iter().any(Style::needs_solving) => odds.has_choices,
        _ => odds.regret().is_some(),
    };
    let games: Vec<&Odds> = games.into_iter().filter(has_choices).collect();
    let regret = |odds: &Odds| odds.regret().map_or(0.0, Figure::value);
    let least_sure = games.iter().max_by(|a, b| regret(a).total_cmp(&regret(b)))?;
    let mut lines = vec![who_chooses_how(least_sure, regret(least_sure))];
    if let Some(odds) =
        games.iter().find(|it| !it.has_one_value && it.styles.iter().any(Style::needs_solving))
    {
        let sides = if odds.sides > 2 {
            "With three or more sides"
        } else if odds.secrecy.is_some() && odds.teams().is_some() {
            "With partners who cannot see each other's secrets"
        } else {
            "The sides' points have no fixed sum, so"
        };
        let figures = if odds.points().is_some() { "points" } else { "shares" };
        lines.push(format!(
            "{sides} there can be several stable strategies, each with its own {figures}."
        ));
    }
    lines.extend(doubts_from_secrets(&games));
    let tied: Vec<&&Odds> = games.iter().filter(|odds| odds.has_ties()).collect();
    if !tied.is_empty() {
        let wins = if tied.iter().any(|odds| ties_move_wins(odds)) { "wins, " } else { "" };
        lines.push(format!(
            "Some options tie, and the first listed is taken. Others can give other {wins}tallies, endings and lengths."
        ));
    }
    Some(lines.join("\n"))
}

/// Whether options that are worth the same can differ in their wins. To a rival, an ending is as
/// good as an even chance of winning.
fn ties_move_wins(odds: &Odds) -> bool {
    match odds.points() {
        Some(_) => odds.has_wins,
        None => odds.sides > 2 || (odds.sides == 2 && odds.has_endings()),
    }
}

fn doubts_from_secrets(games: &[&Odds]) -> Vec<String> {
    let secrecies = || games.iter().filter_map(|odds| odds.secrecy);
    let has_rivals =
        |odds: &&&Odds| odds.has_one_value && odds.secrecy.is_some_and(|it| it.deciders > 1);
    let others = games.iter().find(has_rivals).map(|odds| match odds.after {
        Some(_) => "figures after a script",
        None if ties_move_wins(odds) => "wins, tallies, endings and lengths",
        None => "tallies, endings and lengths",
    });
    let is_imagined =
        games.iter().any(|it| it.viewer.is_some() && it.method() == Method::Simulated);
    let lines = [
        others.map(|others| format!("Strategies that are just as good can give other {others}.")),
        secrecies().any(|it| it.is_off_path).then(|| {
            "Best play never leads here, so the figures take the fewest slips that explain it.".to_owned()
        }),
        is_imagined.then(|| {
            "The secrets are imagined by a Markov chain, and the intervals do not allow for its bias.".to_owned()
        }),
        true_starts(secrecies().map(|it| it.true_starts).sum()),
    ];
    lines.into_iter().flatten().collect()
}

pub(super) fn true_starts(count: u64) -> Option<String> {
    (count > 0).then(|| {
        format!(
            "At {}, the secrets could only be imagined by starting from the true ones, so the player may have known too much.",
            counted(count, "choice")
        )
    })
}

/// As in "choices are made *at random*". Best play has sentences of its own.
fn way(style: &Style) -> Option<String> {
    match style.0 {
        Manner::Best => None,
        Manner::Random => Some("at random".to_owned()),
        Manner::Search { playouts } => {
            Some(format!("by a search of {}", counted(playouts, "playout")))
        }
        Manner::Strategy { .. } => Some(format!("by the strategy {style}")),
    }
}

/// With how much other choices could gain.
fn who_chooses_how(odds: &Odds, regret: f64) -> String {
    let mut groups = BTreeMap::<String, Vec<usize>>::new();
    for (seat, way) in odds.styles.iter().map(way).enumerate() {
        way.into_iter().for_each(|way| groups.entry(way).or_default().push(seat));
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, seats)| seats[0]);
    let clauses = groups.iter().enumerate().map(|(place, (way, seats))| {
        let (seat, verb) = (
            if place == 0 { "Seat" } else { "seat" },
            if seats.len() == 1 { "chooses" } else { "choose" },
        );
        format!(
            "{seat}{} {} {verb} {way}",
            if seats.len() == 1 { "" } else { "s" },
            listed(seats, "and")
        )
    });
    let how = match &groups[..] {
        [(way, all)] if all.len() == odds.styles.len() => {
            return format!("Choices are made {way}.");
        }
        _ if !odds.styles.iter().any(Style::needs_solving) => return listed(clauses, "and") + ".",
        [] => "Choices are best play".to_owned(),
        _ => Vec::from_iter(clauses).join(", ") + ", and other choices are best play",
    };
    let (knowledge, gainer) = match odds.secrecy {
        Some(_) => ("by what each player has seen", "player"),
        None => ("with nothing hidden from the chooser", "side"),
    };
    let how = format!("{how}, {knowledge}.");
    let is_for_wins = odds.measure() == Measure::Wins;
    match regret {
        0.0 => how,
        gain @ ..1e-6 => format!("{how} Other choices gain at most {}.", digits::bound(gain)),
        MOST_REGRET if is_for_wins => {
            format!("{how}\nHow much other choices might gain could not be proven.")
        }
        gain => {
            let is_close = odds.secrecy.is_some() && gain < NEARLY_STABLE;
            let lead = if odds.has_one_value || is_close {
                "Other"
            } else {
                "No stable strategy was found: other"
            };
            let gain = match is_for_wins {
                true => format!("{:.4}%", (gain * 1e6).ceil() / 1e4),
                false => format!("{:.6} points", (gain * 1e6).ceil() / 1e6),
            };
            format!("{how}\n{lead} choices may gain a {gainer} up to {gain}.")
        }
    }
}
