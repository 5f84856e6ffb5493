//! What the figures come to, in sentences.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::digits;
use crate::collections::Set;
use crate::odds::{Figure, Length, Measure, Method, Odds, Record, Workload};
use crate::report::options::Fractions;
use crate::text::{counted, grouped, listed};

/// The seats that may be best, unless all may.
pub(super) fn best_seats(odds: &Odds) -> Vec<usize> {
    Some(odds.measure().best(odds.standings()))
        .filter(|best| best.len() < odds.seats().len())
        .unwrap_or_default()
}

/// What each side would get if all were alike.
pub(super) fn fair_share(odds: &Odds) -> Figure {
    if odds.measure() != Measure::Wins {
        let mut seen = Set::default();
        let is_first = |&seat: &usize| odds.teams().is_none_or(|teams| seen.insert(&teams[seat]));
        let sides: Vec<usize> = (0..odds.seats().len()).filter(is_first).collect();
        return Figure::mean(sides.into_iter().map(|seat| &odds.standings()[seat]));
    }
    let part = RBig::ONE / UBig::from(odds.sides);
    let endings = odds.endings().map(|(_, chance)| chance).chain(&odds.plain_end);
    endings.fold(Figure::exactly(part.clone()), |share, chance| share.plus(&-&part, chance))
}

/// There is none for a game that nobody can win and that has no points.
pub(super) fn verdict(odds: &Odds) -> Option<String> {
    if !odds.has_standings() {
        return Some("There are no mean points to rank the seats by.".to_owned());
    }
    let ranking = (odds.has_wins || odds.points().is_some()).then(|| ranking(odds))?;
    if !odds.is_one_of_several() {
        return Some(ranking);
    }
    let (first, rest) = ranking.split_at(1);
    let doubt = match odds.sides {
        1 => "Better ones may exist.",
        _ => "That need not come from the rules: others may favour any seat.",
    };
    Some(format!("With the strategies found, {}{rest} {doubt}", first.to_lowercase()))
}

fn ranking(odds: &Odds) -> String {
    let (Odds { seats, teams, sides, .. }, method, measure) = (odds, odds.method(), odds.measure());
    let top = digits::standing(&odds.standings()[odds.best_seat()], method, measure);
    let noun = if teams.is_some() { "Team" } else { "Seat" };
    let side =
        |seat: usize| teams.as_ref().map_or_else(|| seat.to_string(), |teams| teams[seat].clone());
    let mut best: Vec<String> = best_seats(odds).into_iter().map(side).collect();
    if teams.is_some() {
        best.sort();
        best.dedup();
    }
    let fair = fair_share(odds);
    let fair = digits::standing(
        &fair,
        if fair.exact().is_some() { Method::Exact } else { method },
        measure,
    );
    let (gets, against) = match odds.points().map(|points| points.tally()) {
        Some(tally) => (
            format!("averages {top} in \"{tally}\""),
            format!("{fair} over all {}s", noun.to_lowercase()),
        ),
        None => (format!("wins {top}"), format!("a fair share of {fair}")),
    };
    let (is_for_wins, mean) =
        (measure == Measure::Wins, if measure == Measure::Wins { "" } else { "a mean of " });
    match (&best[..], method) {
        _ if is_for_wins && odds.is_precise() && seats.iter().all(|share| share.is(0)) => {
            "Nobody wins.".to_owned()
        }
        _ if *sides == 1 && !is_for_wins => {
            format!("The {} {gets}.", if seats.len() == 1 { "player" } else { "team" })
        }
        _ if *sides == 1 => format!(
            "The {} {top} of games.",
            if seats.len() == 1 { "player wins" } else { "players win" }
        ),
        ([], Method::Simulated) => {
            format!("No {} is clearly best in this many games.", noun.to_lowercase())
        }
        ([], _) if !odds.is_precise() => {
            format!("No {} is proven to be best.", noun.to_lowercase())
        }
        ([], _) => {
            let within = if odds.largest_error() > 0.0 { " to within the bound" } else { "" };
            format!("The game is fair{within}: every {} {gets}.", noun.to_lowercase())
        }
        ([only], _) if top == fair => {
            format!(
                "{noun} {only} is best, but only just: its {} rounds to a fair {fair}.",
                if is_for_wins { "share" } else { "mean" }
            )
        }
        ([only], _) => format!("{noun} {only} is best: {mean}{top} against {against}."),
        (_, Method::Simulated) => {
            format!("{noun} {} is best, against {against}.", listed(best, "or"))
        }
        _ => format!("{noun}s {} are best: {mean}{top} against {against}.", listed(best, "and")),
    }
}

pub(super) fn mean_length(odds: &Odds, fractions: Fractions) -> String {
    let Some(mean) = odds.mean_turns() else {
        return "Play can go on for ever, so there are no means.".to_owned();
    };
    let turns = digits::mean(mean, odds.method());
    match (odds.fixed_turns, mean.exact()) {
        (Some(turns), _) => format!("A game lasts {}.", counted(turns, "turn")),
        (None, Some(exact)) if fractions == Fractions::All => {
            format!("A game lasts {turns} turns on average ({exact}).")
        }
        (None, _) => format!("A game lasts {turns} turns on average."),
    }
}

pub(super) fn percentiles(length: &Length) -> String {
    let marks = [("Half", length.median()), ("90%", length.p90()), ("99%", length.p99())];
    let games = if length.method() == Method::Simulated { "these games" } else { "all games" };
    let parts = marks.into_iter().enumerate().filter_map(|(place, (share, turns))| {
        Some(match place {
            0 => format!("{share} of {games} end within {}", counted(turns?, "turn")),
            _ => format!("{share} within {}", grouped(turns?)),
        })
    });
    Some(listed(parts, "and"))
        .filter(|parts| !parts.is_empty())
        .unwrap_or(format!("Fewer than half of {games} end"))
        + "."
}

/// How far the figures of a solved game can be trusted.
pub(super) fn precision(odds: &Odds) -> String {
    let records = odds.records().flat_map(|(_, records)| records.unwrap_or_default());
    let has_exact_distributions = records.flat_map(Record::figures).all(|it| it.exact().is_some())
        && odds.spread().is_none_or(|spread| spread.method() == Method::Exact);
    let figures = match (odds.measure(), odds.has_wins) {
        (Measure::Wins, _) => "Chances",
        (_, true) => "Points and chances",
        (_, false) => "Points",
    };
    let has_fractions = odds.standings().iter().all(|it| it.exact().is_some());
    match (odds.method(), odds.largest_error()) {
        (Method::Equilibrium, _) if has_fractions && odds.has_one_value => "Exact".to_owned(),
        (Method::Equilibrium, _)
            if !odds.has_one_value || (odds.after.is_some() && !has_fractions) =>
        {
            "The figures are those of the strategies found".to_owned()
        }
        (Method::Equilibrium, error) if odds.points().is_some() => {
            format!("Points proven to within {}", digits::bound(error))
        }
        // To rivals, a draw is as good as an even chance of winning.
        (Method::Equilibrium, error) if odds.sides == 2 && odds.has_endings() => {
            format!("The gap between the sides is proven to within {}", digits::bound(2.0 * error))
        }
        (Method::Exact, 0.0) if has_exact_distributions => "Exact".to_owned(),
        (Method::Exact, 0.0) => "Exact, with distributions proven to the digits shown".to_owned(),
        (Method::Exact, error) => {
            format!("Exact for the choices found, and within {} of best play", digits::bound(error))
        }
        (_, 0.0) if !odds.has_wins => "Proven to the digits shown".to_owned(),
        (_, 0.0) => format!("{figures} proven exactly"),
        (_, error) => format!("{figures} proven to within {}", digits::bound(error)),
    }
}

pub(super) fn method(odds: &Odds) -> String {
    let from = match odds.workload {
        // A script can stop in the last turn.
        Workload::Positions(0) => return precision(odds) + ".",
        Workload::Positions(count) => counted(count, "position"),
        Workload::Race(count) => format!("one player's {} in a race", counted(count, "position")),
        Workload::Histories { count, information_sets: 0 } => {
            format!("{} to play", counted(count, "way"))
        }
        Workload::Histories { count, information_sets } => {
            format!(
                "{} to play and {}",
                counted(count, "way"),
                counted(information_sets, "information set")
            )
        }
        Workload::Games { count, seed, .. } => {
            return format!(
                "Simulated: {} from seed {seed}, with 99% intervals.",
                counted(count, "game")
            );
        }
    };
    format!("{}, from {from}.", precision(odds))
}
