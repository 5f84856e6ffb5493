//! What the figures come to, in sentences.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Fractions, digits};
use crate::odds::sweep::Sweep;
use crate::odds::{Basis, Figure, Length, MOST_REGRET, Method, Odds};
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
        _ if top_share.high().is_zero() => "Nobody wins.".to_owned(),
        _ if *sides == 1 => format!(
            "The {} {top} of games.",
            if seats.len() == 1 { "player wins" } else { "players win" }
        ),
        ([], Method::Exact) => {
            format!("The game is fair: every {} wins {top}.", noun.to_lowercase())
        }
        ([], Method::Bounded) => format!(
            "The game is fair to within the bound: every {} wins {top}.",
            noun.to_lowercase()
        ),
        ([], Method::Simulated) => {
            format!("No {} is clearly best in this many games.", noun.to_lowercase())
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

/// How choices were made, if there were any.
pub(super) fn choices(odds: &Odds) -> Option<String> {
    let Odds { random, sides, .. } = odds;
    let regret = odds.regret()?;
    let at_random: Vec<usize> = (0..random.len()).filter(|&seat| random[seat]).collect();
    let how = match &at_random[..] {
        all if all.len() == random.len() => return Some("Choices are made at random.".into()),
        [] => "Choices are best play".to_owned(),
        [seat] => format!("Seat {seat} chooses at random, and other choices are best play"),
        seats => format!(
            "Seats {} choose at random, and other choices are best play",
            listed(seats, "and")
        ),
    };
    let how = how + if *sides > 1 { ", with nothing hidden from the chooser." } else { "." };
    Some(match regret.value() {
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
    })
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

fn largest_error(odds: &Odds) -> f64 {
    odds.seats()
        .iter()
        .chain(odds.endings().map(|(_, chance)| chance))
        .map(Figure::error)
        .fold(0.0, f64::max)
}

pub(super) fn method(odds: &Odds) -> String {
    let from = match odds.basis {
        Basis::Positions(count) => counted(count, "position"),
        Basis::Race(count) => format!("one player's {} in a race", counted(count, "position")),
        Basis::Games { count, seed } => {
            return format!(
                "Simulated: {} from seed {seed}, with 99% intervals.",
                counted(count, "game")
            );
        }
    };
    match odds.method() {
        Method::Exact => format!("Exact, from {from}."),
        _ => {
            format!("Chances proven to within {}, from {from}.", digits::bound(largest_error(odds)))
        }
    }
}

pub(super) fn sweep_verdict(sweep: &Sweep) -> String {
    let Some((place, _, odds)) = sweep.fairest() else {
        return "The number of players varies, so no setting is named the fairest.".to_owned();
    };
    if odds.sides == 1 {
        return "There are no rivals, so every setting is as fair as the next.".to_owned();
    }
    let gap = digits::percent(&odds.gap(), odds.method());
    let mut verdict = format!(
        "The fairest is {}, with a gap of {gap} between the best and worst seats.",
        sweep.label(place)
    );
    let others: Vec<String> = sweep
        .contenders()
        .into_iter()
        .filter(|&other| other != place)
        .map(|other| sweep.label(other))
        .collect();
    if !others.is_empty() {
        let alike = if odds.method() == Method::Simulated {
            "Too close to tell from it"
        } else {
            "As fair"
        };
        verdict += &format!("\n{alike}: {}.", listed(others, "and"));
    }
    verdict
}

pub(super) fn sweep_method(sweep: &Sweep) -> String {
    let loosest = sweep
        .solved()
        .map(|(.., odds)| odds)
        .max_by(|a, b| largest_error(a).total_cmp(&largest_error(b)));
    match loosest.map(|odds| (odds, odds.method())) {
        Some((odds, Method::Simulated)) => method(odds),
        Some((odds, Method::Bounded)) => {
            format!("Chances proven to within {}.", digits::bound(largest_error(odds)))
        }
        _ => "Exact.".to_owned(),
    }
}
