//! The figures for programs and spreadsheets.

use std::io::{self, Write};

use serde_json::{Value, json};

use crate::odds::sweep::{Run, Sweep};
use crate::odds::{Basis, Choice, Figure, Length, Method, Odds};
use crate::report::setting_json;
use crate::report::stream::{Json, write_csv};
use crate::report::table::inert;

const HEADINGS: [&str; 6] = ["figure", "label", "seat", "value", "error", "exact"];

fn method_name(method: Method) -> &'static str {
    match method {
        Method::Exact => "exact",
        Method::Bounded => "bounded",
        Method::Simulated => "simulated",
    }
}

fn figure_json(figure: &Figure) -> Value {
    let (value, error) = (figure.value(), figure.error());
    match figure.exact() {
        Some(exact) if error == 0.0 => {
            json!({ "value": value, "error": 0, "exact": exact.to_string() })
        }
        Some(exact) => json!({ "value": value, "error": error, "exact": exact.to_string() }),
        None => json!({ "value": value, "error": error }),
    }
}

fn write_figure(json: &mut Json<'_>, figure: &Figure) -> io::Result<()> {
    json.value(&figure_json(figure))
}

fn write_choice(json: &mut Json<'_>, choice: &Choice) -> io::Result<()> {
    json.open_object()?;
    json.field("seat", choice.seat())?;
    json.key("options")?.array(choice.options(), |json, (name, worth)| {
        json.value(&json!({ "option": name, "worth": figure_json(worth) }))
    })?;
    json.field("best", choice.best())?;
    json.close()
}

fn write_length(json: &mut Json<'_>, length: &Length) -> io::Result<()> {
    json.open_object()?;
    json.field("method", method_name(length.method()))?;
    json.field("median", length.median())?;
    json.field("p90", length.p90())?;
    json.field("p99", length.p99())?;
    json.key("distribution")?.array(length.chances(), |json, (turns, chance)| {
        json.open_object()?;
        json.field("turns", turns)?;
        json.field("chance", figure_json(chance))?;
        json.close()
    })?;
    json.field("longer", figure_json(length.longer()))?;
    json.close()
}

pub(super) fn write_odds_json<'a>(
    json: &mut Json<'_>,
    title: &str,
    params: impl IntoIterator<Item = (&'a str, i64)>,
    odds: &Odds,
) -> io::Result<()> {
    json.open_object()?;
    json.field("game", title)?;
    json.field("params", setting_json(params))?;
    json.field("method", method_name(odds.method()))?;
    json.field("positions", (odds.method() != Method::Simulated).then(|| odds.positions()))?;
    json.key("seats")?.array(odds.seats(), write_figure)?;
    json.key("endings")?.object(odds.endings(), write_figure)?;
    json.key("tallies")?.object(odds.tallies(), |json, means| match means {
        Some(means) => json.array(means, write_figure),
        None => json.value(&Value::Null),
    })?;
    json.field("best_seat", odds.best_seat())?;
    json.field("mean_turns", odds.mean_turns().map(figure_json))?;
    match odds.basis {
        Basis::Positions(_) => {}
        Basis::Race(_) => json.field("race", true)?,
        Basis::Games { count, seed } => {
            json.field("games", count)?;
            json.field("seed", seed.to_string())?;
        }
    }
    if let Some(regret) = odds.regret() {
        json.field("regret", figure_json(regret))?;
    }
    if odds.has_ties() {
        json.field("ties", true)?;
    }
    if let Some(choice) = odds.choice() {
        write_choice(json.key("choice")?, choice)?;
    }
    if let Some(length) = odds.length() {
        write_length(json.key("length")?, length)?;
    }
    json.close()
}

pub(super) fn write_sweep_json(json: &mut Json<'_>, sweep: &Sweep) -> io::Result<()> {
    json.open_object()?;
    json.key("runs")?.array(sweep.runs.iter().enumerate(), |json, (place, run)| {
        let (title, params) = (sweep.featured().title(), sweep.params(place));
        match run {
            Run::Solved(_, odds) => write_odds_json(json, title, params, odds),
            Run::Refused(message) => {
                json.value(&json!({ "params": setting_json(params), "refused": message }))
            }
        }
    })?;
    json.field("fairest", sweep.fairest)?;
    json.close()
}

/// A row that has no figure, or whose figure is a plain count.
fn plain_row(name: &str, label: &str, value: Option<u64>) -> Vec<String> {
    let value = value.map(|value| value.to_string()).unwrap_or_default();
    vec![name.to_owned(), inert(label), String::new(), value, String::new(), String::new()]
}

fn row(name: &str, label: &str, seat: Option<usize>, figure: &Figure) -> Vec<String> {
    let seat = seat.map(|seat| seat.to_string()).unwrap_or_default();
    let error =
        if figure.error() == 0.0 { "0".to_owned() } else { format!("{:e}", figure.error()) };
    let exact = figure.exact().map(ToString::to_string).unwrap_or_default();
    vec![name.to_owned(), inert(label), seat, figure.value().to_string(), error, exact]
}

fn seat_rows(name: &str, label: &str, figures: &[Figure]) -> impl Iterator<Item = Vec<String>> {
    figures.iter().enumerate().map(move |(seat, figure)| row(name, label, Some(seat), figure))
}

fn option_rows(choice: &Choice) -> impl Iterator<Item = Vec<String>> {
    choice.options().map(|(name, worth)| row("option", name, Some(choice.seat()), worth))
}

fn length_rows(length: &Length) -> impl Iterator<Item = Vec<String>> {
    let percentiles = [("median", length.median()), ("p90", length.p90()), ("p99", length.p99())];
    (percentiles.into_iter().map(|(name, turns)| plain_row(name, "", turns)))
        .chain(
            length.chances().map(|(turns, chance)| row("length", &turns.to_string(), None, chance)),
        )
        .chain([row("length", "longer", None, length.longer())])
}

fn rows(odds: &Odds) -> impl Iterator<Item = Vec<String>> {
    let tally_rows =
        |(label, means): (_, Option<_>)| seat_rows("tally", label, means.unwrap_or_default());
    let games = match odds.basis {
        // As a label, since a spreadsheet would round a long seed in a column of numbers.
        Basis::Games { count, seed } => {
            Some(plain_row("games", &format!("seed {seed}"), Some(count)))
        }
        Basis::Positions(_) | Basis::Race(_) => None,
    };
    seat_rows("wins", "", odds.seats())
        .chain(odds.endings().map(|(label, chance)| row("ending", label, None, chance)))
        .chain(odds.tallies().flat_map(tally_rows))
        .chain(odds.mean_turns().map(|mean| row("mean_turns", "", None, mean)))
        .chain(odds.regret().map(|regret| row("regret", "", None, regret)))
        .chain(odds.choice().into_iter().flat_map(option_rows))
        .chain(odds.length().into_iter().flat_map(length_rows))
        .chain(games)
}

pub(super) fn write_odds_csv(out: &mut dyn Write, odds: &Odds) -> io::Result<()> {
    write_csv(out, [HEADINGS.map(String::from).to_vec()].into_iter().chain(rows(odds)))
}

pub(super) fn write_sweep_csv(out: &mut dyn Write, sweep: &Sweep) -> io::Result<()> {
    write_csv(out, [[&sweep.swept[..], &HEADINGS.map(String::from)].concat()])?;
    let fairest = sweep.marked();
    sweep.runs.iter().enumerate().try_for_each(|(place, run)| {
        let values = sweep.values(place);
        let with_values = |row: Vec<String>| values.iter().cloned().chain(row).collect();
        match run {
            Run::Solved(_, odds) => {
                let mark = (fairest == Some(place)).then(|| plain_row("fairest", "", None));
                write_csv(out, rows(odds).chain(mark).map(with_values))
            }
            Run::Refused(message) => {
                write_csv(out, [with_values(plain_row("refused", message, None))])
            }
        }
    })
}
