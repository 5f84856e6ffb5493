//! What the figures come to, in sentences.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::digits;
use crate::odds::{Figure, Length, MOST_REGRET, Method, Odds, Play, Workload};
use crate::report::options::Fractions;
use crate::text::{counted, grouped, listed};

/// The seats that may be best, unless all may.
pub(super) fn best_seats(odds: &Odds) -> Vec<usize> {
    Some(Figure::highest(odds.seats()))
        .filter(|best| best.len() < odds.seats().len())
        .unwrap_or_default()
}

/// What each side would win if all were alike.
pub(super) fn fair_share(odds: &Odds) -> Figure {
    let part = RBig::ONE / UBig::from(odds.sides);
    odds.endings()
        .fold(Figure::exactly(part.clone()), |share, (_, chance)| share.plus(&-&part, chance))
}

pub(super) fn verdict(odds: &Odds) -> String {
    let (Odds { seats, teams, sides, .. }, method) = (odds, odds.method());
    let top_share = &seats[odds.best_seat()];
    let (top, noun) =
        (digits::percent(top_share, method), if teams.is_some() { "Team" } else { "Seat" });
    let side =
        |seat: usize| teams.as_ref().map_or_else(|| seat.to_string(), |teams| teams[seat].clone());
    let mut best: Vec<String> = best_seats(odds).into_iter().map(side).collect();
    if teams.is_some() {
        best.sort();
        best.dedup();
    }
    let fair = fair_share(odds);
    let fair = digits::percent(&fair, if fair.exact().is_some() { Method::Exact } else { method });
    match (&best[..], method) {
        _ if odds.is_precise() && seats.iter().all(|share| share.is(0)) => {
            "Nobody wins.".to_owned()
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
            format!("The game is fair{within}: every {} wins {top}.", noun.to_lowercase())
        }
        ([only], _) if top == fair => {
            format!("{noun} {only} is best, but only just: its share rounds to a fair {fair}.")
        }
        ([only], _) => format!("{noun} {only} is best: {top} against a fair share of {fair}."),
        (_, Method::Simulated) => {
            format!("{noun} {} is best, against a fair share of {fair}.", listed(best, "or"))
        }
        _ => format!(
            "{noun}s {} are best: {top} against a fair share of {fair}.",
            listed(best, "and")
        ),
    }
}

/// How choices were made in one game or many, if there were any, and what that leaves open.
pub(super) fn choices<'a>(games: impl IntoIterator<Item = &'a Odds>) -> Option<String> {
    let games: Vec<&Odds> = games.into_iter().filter(|odds| odds.regret().is_some()).collect();
    let regret = |odds: &Odds| odds.regret().map_or(0.0, Figure::value);
    let least_sure = games.iter().max_by(|a, b| regret(a).total_cmp(&regret(b)))?;
    let mut lines = vec![manner(least_sure, regret(least_sure))];
    if games
        .iter()
        .any(|odds| odds.sides > 2 && odds.styles.iter().any(|style| style.needs_solving()))
    {
        lines.push(
            "With three or more sides there can be several stable strategies, each with its own shares."
                .to_owned(),
        );
    }
    let tied: Vec<&&Odds> = games.iter().filter(|odds| odds.has_ties()).collect();
    if !tied.is_empty() {
        // To a rival, an ending is as good as an even chance of winning.
        let moves_wins =
            |odds: &&&Odds| odds.sides > 2 || (odds.sides == 2 && odds.endings().next().is_some());
        let wins = if tied.iter().any(moves_wins) { "wins, " } else { "" };
        lines.push(format!(
            "Some options tie, and the first listed is taken. Others can give other {wins}tallies, endings and lengths."
        ));
    }
    Some(lines.join("\n"))
}

/// Who chooses how, and how much other choices could gain.
fn manner(odds: &Odds, regret: f64) -> String {
    let Odds { styles, sides, .. } = odds;
    let is_at_random = |&seat: &usize| match styles[seat] {
        Play::Random => true,
        Play::Best => false,
    };
    let at_random: Vec<usize> = (0..styles.len()).filter(is_at_random).collect();
    let how = match &at_random[..] {
        all if all.len() == styles.len() => return "Choices are made at random.".to_owned(),
        [] => "Choices are best play".to_owned(),
        [seat] => format!("Seat {seat} chooses at random, and other choices are best play"),
        seats => format!(
            "Seats {} choose at random, and other choices are best play",
            listed(seats, "and")
        ),
    };
    let how = how + ", with nothing hidden from the chooser.";
    match regret {
        0.0 => how,
        gain @ ..1e-6 => format!("{how} Other choices gain at most {}.", digits::bound(gain)),
        MOST_REGRET => format!("{how}\nHow much other choices might gain could not be proven."),
        gain => {
            let lead = if *sides > 2 { "No stable strategy was found: other" } else { "Other" };
            format!(
                "{how}\n{lead} choices may gain a side up to {:.4}%.",
                (gain * 1e6).ceil() / 1e4
            )
        }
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

/// How far the chances of a solved game can be trusted.
pub(super) fn precision(odds: &Odds) -> String {
    match (odds.method(), odds.largest_error()) {
        (Method::Exact, 0.0) => "Exact".to_owned(),
        (Method::Exact, error) => {
            format!("Exact for the choices found, and within {} of best play", digits::bound(error))
        }
        (_, 0.0) => "Chances proven exactly".to_owned(),
        (_, error) => format!("Chances proven to within {}", digits::bound(error)),
    }
}

pub(super) fn method(odds: &Odds) -> String {
    let from = match odds.workload {
        Workload::Positions(count) => counted(count, "position"),
        Workload::Race(count) => format!("one player's {} in a race", counted(count, "position")),
        Workload::Games { count, seed } => {
            return format!(
                "Simulated: {} from seed {seed}, with 99% intervals.",
                counted(count, "game")
            );
        }
    };
    format!("{}, from {from}.", precision(odds))
}
