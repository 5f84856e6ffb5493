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
    let secrecies = || games.iter().filter_map(|it| Some((it.secrecy?, it.has_one_value)));
    if secrecies().any(|(secrecy, has_one_value)| secrecy.deciders > 1 && has_one_value) {
        let others = match (least_sure.points(), least_sure.after.is_some()) {
            (_, true) => "figures after a script",
            (Some(_), _) if least_sure.has_wins => "wins, endings and lengths",
            _ if least_sure.points().is_none() && least_sure.endings().next().is_some() => {
                "wins, endings and lengths"
            }
            _ => "tallies and lengths",
        };
        lines.push(format!("Strategies that are just as good can give other {others}."));
    }
    if secrecies().any(|(secrecy, _)| secrecy.is_off_path) {
        lines.push(
            "Best play never leads here, so the figures take the fewest slips that explain it."
                .to_owned(),
        );
    }
    if let starts @ 1.. = secrecies().map(|(secrecy, _)| secrecy.true_starts).sum() {
        lines.push(format!(
            "What a player saw was {} too hard to explain without starting from the true secrets, so they may have known too much.",
            counted(starts, "time")
        ));
    }
    let tied: Vec<&&Odds> = games.iter().filter(|odds| odds.has_ties()).collect();
    if !tied.is_empty() {
        // To a rival, an ending is as good as an even chance of winning.
        let moves_wins = |odds: &&&Odds| match odds.points() {
            Some(_) => odds.has_wins,
            None => {
                odds.sides > 2
                    || (odds.sides == 2
                        && (odds.endings().next().is_some() || odds.plain_end.is_some()))
            }
        };
        let wins = if tied.iter().any(moves_wins) { "wins, " } else { "" };
        lines.push(format!(
            "Some options tie, and the first listed is taken. Others can give other {wins}tallies, endings and lengths."
        ));
    }
    Some(lines.join("\n"))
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
