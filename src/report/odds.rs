//! A solved game.

use dashu_base::Abs;
use dashu_int::IBig;
use dashu_ratio::RBig;
use serde_json::{Map, Value, json};

use super::table::{Align, csv, inert, lined_up};
use super::{Format, heading, params_json, pretty};
use crate::odds::{Figure, Odds};
use crate::rules::Game;
use crate::text::{counted, listed};

const LONGEST_READABLE_FRACTION: usize = 25;
const BAR_CELLS: usize = 20;

/// Which fractions a text report shows. JSON and CSV always have them all.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Fractions {
    /// However long they are.
    All,
    /// Only if they are short enough to read.
    Readable,
}

/// The report on a solved game.
pub fn odds(game: &Game, odds: &Odds, format: Format, fractions: Fractions) -> String {
    match format {
        Format::Text => Text::new(odds, fractions).report(game),
        Format::Json => pretty(&odds_json(game, odds)),
        Format::Csv => odds_csv(odds),
    }
}

fn figure_json(figure: &Figure) -> Value {
    json!({ "value": figure.value(), "error": 0, "exact": figure.0.to_string() })
}

fn odds_json(game: &Game, odds: &Odds) -> Value {
    let all = |figures: &[Figure]| figures.iter().map(figure_json).collect::<Value>();
    let endings: Map<_, _> =
        odds.endings().map(|(label, f)| (label.into(), figure_json(f))).collect();
    let tallies: Map<_, _> =
        odds.tallies.iter().map(|(label, f)| (label.clone(), all(f))).collect();
    let mut report = json!({
        "game": game.title(),
        "params": params_json(game),
        "method": "exact",
        "positions": odds.positions(),
        "seats": all(odds.seats()),
        "endings": endings,
        "tallies": tallies,
        "best_seat": odds.best_seat(),
        "mean_turns": odds.mean_turns().map(figure_json),
    });
    if let Some(regret) = odds.regret() {
        report["regret"] = figure_json(regret);
    }
    report
}

fn odds_csv(odds: &Odds) -> String {
    let row = |name: &str, label: &str, seat: Option<usize>, figure: &Figure| {
        let seat = seat.map(|seat| seat.to_string()).unwrap_or_default();
        let [value, error] = [figure.value(), figure.error()].map(|number| number.to_string());
        [name.to_owned(), inert(label), seat, value, error, figure.0.to_string()]
    };
    let mut rows = vec![["figure", "label", "seat", "value", "error", "exact"].map(String::from)];
    rows.extend(odds.seats.iter().enumerate().map(|(seat, f)| row("wins", "", Some(seat), f)));
    rows.extend(odds.endings().map(|(label, chance)| row("ending", label, None, chance)));
    for (label, means) in &odds.tallies {
        rows.extend(means.iter().enumerate().map(|(seat, f)| row("tally", label, Some(seat), f)));
    }
    rows.extend(odds.mean_turns().map(|mean| row("mean_turns", "", None, mean)));
    rows.extend(odds.regret().map(|regret| row("regret", "", None, regret)));
    csv(rows)
}

fn exact(figure: &Figure) -> &RBig {
    &figure.0.0
}

/// Rounded from the fraction itself, so that no digit is a double's doing.
fn two_places(number: &RBig) -> String {
    let hundredths = (number * IBig::from(100)).round();
    let sign = if hundredths < IBig::ZERO { "-" } else { "" };
    let digits = format!("{:03}", hundredths.abs());
    let (whole, places) = digits.split_at(digits.len() - 2);
    format!("{sign}{whole}.{places}")
}

/// Only what is impossible shows as 0%, and only what is certain as 100%.
fn percent(chance: &RBig) -> String {
    match two_places(&(chance * IBig::from(100))).as_str() {
        "0.00" if !chance.is_zero() => "<0.01%".to_owned(),
        "100.00" if !chance.is_one() => ">99.99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

fn bar(share: &RBig, longest: &RBig) -> String {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    if longest.is_zero() {
        return String::new();
    }
    let eighths = (share / longest * IBig::from(8 * BAR_CELLS)).round();
    let eighths = usize::try_from(eighths).unwrap_or(0);
    "█".repeat(eighths / 8) + PARTS[eighths % 8]
}

struct Text<'a> {
    odds: &'a Odds,
    fractions: Fractions,
    top_share: &'a RBig,
    is_even: bool,
}

impl<'a> Text<'a> {
    fn new(odds: &'a Odds, fractions: Fractions) -> Self {
        let top_share = exact(&odds.seats[odds.best_seat()]);
        let is_even = odds.seats.iter().all(|share| exact(share) == top_share);
        Self { odds, fractions, top_share, is_even }
    }

    fn report(&self, game: &Game) -> String {
        let summary = [Some(self.verdict()), self.choices(), Some(self.length())];
        let summary: String = summary.into_iter().flatten().map(|line| line + "\n").collect();
        let mut parts = vec![heading(game) + "\n", self.seats()];
        parts.extend(self.endings());
        parts.extend(self.odds.tallies.iter().map(|(label, means)| self.tally(label, means)));
        parts.push(summary);
        parts.join("\n")
    }

    /// A column of fractions, which is blank if any is too long to read.
    fn fraction_column(&self, figures: impl Iterator<Item = &'a Figure>) -> Vec<String> {
        let mut column: Vec<String> = figures.map(|figure| figure.0.to_string()).collect();
        if self.fractions == Fractions::Readable
            && column.iter().any(|fraction| fraction.len() > LONGEST_READABLE_FRACTION)
        {
            column.fill(String::new());
        }
        column
    }

    fn is_best(&self, seat: usize) -> bool {
        !self.is_even && exact(&self.odds.seats[seat]) == self.top_share
    }

    fn seats(&self) -> String {
        let Odds { seats, teams, .. } = self.odds;
        let team_heading = if teams.is_some() { "Team" } else { "" };
        let mut rows = vec![["Seat", team_heading, "Wins"].map(String::from).to_vec()];
        for (seat, fraction) in self.fraction_column(seats.iter()).into_iter().enumerate() {
            let share = exact(&seats[seat]);
            rows.push(vec![
                seat.to_string(),
                teams.as_ref().map(|teams| teams[seat].clone()).unwrap_or_default(),
                percent(share),
                fraction,
                if self.odds.sides > 1 { bar(share, self.top_share) } else { String::new() },
                if self.is_best(seat) { "best" } else { "" }.to_owned(),
            ]);
        }
        lined_up(&rows, &[Align::Right; 3])
    }

    fn endings(&self) -> Option<String> {
        let fractions = self.fraction_column(self.odds.endings().map(|(_, chance)| chance));
        let mut rows = vec![vec!["No winner".to_owned(), "Chance".to_owned()]];
        for ((label, chance), fraction) in self.odds.endings().zip(fractions) {
            rows.push(vec![label.to_owned(), percent(exact(chance)), fraction]);
        }
        (rows.len() > 1).then(|| lined_up(&rows, &[Align::Left, Align::Right]))
    }

    fn tally(&self, label: &str, means: &'a [Figure]) -> String {
        let mut rows = vec![vec!["Seat".to_owned(), format!("Mean {label}")]];
        for (seat, fraction) in self.fraction_column(means.iter()).into_iter().enumerate() {
            rows.push(vec![seat.to_string(), two_places(exact(&means[seat])), fraction]);
        }
        lined_up(&rows, &[Align::Right; 2])
    }

    fn verdict(&self) -> String {
        let Odds { seats, teams, sides, endings, .. } = self.odds;
        let (top, noun) = (percent(self.top_share), if teams.is_some() { "Team" } else { "Seat" });
        if self.top_share.is_zero() {
            return "Nobody wins.".to_owned();
        } else if *sides == 1 {
            let who = if seats.len() == 1 { "player wins" } else { "players win" };
            return format!("The {who} {top} of games.");
        } else if self.is_even {
            return format!("The game is fair: every {} wins {top}.", noun.to_lowercase());
        }
        let side =
            |seat: usize| teams.as_ref().map_or_else(|| seat.to_string(), |t| t[seat].clone());
        let mut best: Vec<String> =
            (0..seats.len()).filter(|&s| self.is_best(s)).map(side).collect();
        if teams.is_some() {
            best.sort();
            best.dedup();
        }
        let who = match &best[..] {
            [only] => format!("{noun} {only} is"),
            several => format!("{noun}s {} are", listed(several, "and")),
        };
        let decided = endings.iter().fold(RBig::ONE, |rest, (_, chance)| rest - exact(chance));
        format!(
            "{who} best: {top} against a fair share of {}.",
            percent(&(decided / IBig::from(*sides)))
        )
    }

    fn choices(&self) -> Option<String> {
        let Odds { random, sides, regret, .. } = self.odds;
        regret.as_ref()?;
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
        Some(how + if *sides > 1 { ", with nothing hidden from the chooser." } else { "." })
    }

    fn length(&self) -> String {
        let Odds { mean_turns, fixed_turns, positions, .. } = self.odds;
        let turns = match (fixed_turns, self.fractions) {
            (Some(turns), _) => counted(turns, "turn"),
            (None, Fractions::Readable) => {
                format!("{} turns on average", two_places(exact(mean_turns)))
            }
            (None, Fractions::All) => {
                format!("{} turns on average ({})", two_places(exact(mean_turns)), mean_turns.0)
            }
        };
        format!("A game lasts {turns}. Exact, from {}.", counted(positions, "position"))
    }
}
