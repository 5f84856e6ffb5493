//! The figures for programs and spreadsheets.

use serde_json::{Map, Value, json};

use crate::odds::sweep::{Run, Sweep};
use crate::odds::{Basis, Figure, Length, Method, Odds};
use crate::report::table::{csv, inert};
use crate::report::{params_json, whole_number};
use crate::rules::Game;

const HEADINGS: [&str; 6] = ["figure", "label", "seat", "value", "error", "exact"];

fn method_name(method: Method) -> &'static str {
    match method {
        Method::Exact => "exact",
        Method::Bounded => "bounded",
        Method::Simulated => "simulated",
    }
}

fn figure_json(figure: &Figure) -> Value {
    match figure.exact() {
        Some(exact) => json!({ "value": figure.value(), "error": 0, "exact": exact.to_string() }),
        None => json!({ "value": figure.value(), "error": figure.error() }),
    }
}

fn length_json(length: &Length) -> Value {
    let entry = |(turns, chance)| json!({ "turns": turns, "chance": figure_json(chance) });
    json!({
        "method": method_name(length.method()),
        "median": length.median(),
        "p90": length.p90(),
        "p99": length.p99(),
        "distribution": length.chances().map(entry).collect::<Value>(),
        "longer": figure_json(length.longer()),
    })
}

pub(super) fn odds_json(game: &Game, odds: &Odds) -> Value {
    let all = |figures: &[Figure]| figures.iter().map(figure_json).collect::<Value>();
    let endings: Map<_, _> =
        odds.endings().map(|(label, f)| (label.into(), figure_json(f))).collect();
    let tallies: Map<_, _> =
        odds.tallies().map(|(label, means)| (label.into(), means.map(all).into())).collect();
    let mut report = json!({
        "game": game.title(),
        "params": params_json(game),
        "method": method_name(odds.method()),
        "positions": (odds.method() != Method::Simulated).then(|| odds.positions()),
        "seats": all(odds.seats()),
        "endings": endings,
        "tallies": tallies,
        "best_seat": odds.best_seat(),
        "mean_turns": odds.mean_turns().map(figure_json),
    });
    match odds.basis {
        Basis::Positions(_) => {}
        Basis::Race(_) => report["race"] = true.into(),
        Basis::Games { count, seed } => {
            (report["games"], report["seed"]) = (count.into(), seed.to_string().into());
        }
    }
    if let Some(regret) = odds.regret() {
        report["regret"] = figure_json(regret);
    }
    if let Some(choice) = odds.choice() {
        let option = |(name, worth)| json!({ "option": name, "worth": figure_json(worth) });
        let options: Value = choice.options().map(option).collect();
        report["choice"] =
            json!({ "seat": choice.seat(), "options": options, "best": choice.best() });
    }
    if let Some(length) = odds.length() {
        report["length"] = length_json(length);
    }
    report
}

pub(super) fn sweep_json(sweep: &Sweep) -> Value {
    let run = |Run { setting, result }: &Run| match result {
        Ok((game, odds)) => odds_json(game, odds),
        Err(refusal) => {
            let params: Map<_, _> =
                setting.iter().map(|(name, value)| (name.clone(), whole_number(*value))).collect();
            json!({ "params": params, "refused": refusal.message() })
        }
    };
    json!({ "runs": sweep.runs.iter().map(run).collect::<Value>(), "fairest": sweep.fairest().map(|(place, ..)| place) })
}

/// A row that has no figure, or whose figure is a plain count.
fn plain_row(name: &str, label: &str, value: Option<u64>) -> Vec<String> {
    let value = value.map(|value| value.to_string()).unwrap_or_default();
    vec![name.to_owned(), inert(label), String::new(), value, String::new(), String::new()]
}

fn rows(odds: &Odds) -> Vec<Vec<String>> {
    let row = |name: &str, label: &str, seat: Option<usize>, figure: &Figure| {
        let seat = seat.map(|seat| seat.to_string()).unwrap_or_default();
        let error =
            if figure.error() == 0.0 { "0".to_owned() } else { format!("{:e}", figure.error()) };
        let exact = figure.exact().map(ToString::to_string).unwrap_or_default();
        vec![name.to_owned(), inert(label), seat, figure.value().to_string(), error, exact]
    };
    let mut rows: Vec<_> =
        odds.seats.iter().enumerate().map(|(seat, f)| row("wins", "", Some(seat), f)).collect();
    rows.extend(odds.endings().map(|(label, chance)| row("ending", label, None, chance)));
    for (label, means) in odds.tallies() {
        rows.extend(
            means
                .into_iter()
                .flatten()
                .enumerate()
                .map(|(seat, f)| row("tally", label, Some(seat), f)),
        );
    }
    rows.extend(odds.mean_turns().map(|mean| row("mean_turns", "", None, mean)));
    rows.extend(odds.regret().map(|regret| row("regret", "", None, regret)));
    if let Some(choice) = odds.choice() {
        rows.extend(
            choice.options().map(|(name, worth)| row("option", name, Some(choice.seat()), worth)),
        );
    }
    if let Some(length) = odds.length() {
        let percentiles =
            [("median", length.median()), ("p90", length.p90()), ("p99", length.p99())];
        rows.extend(percentiles.map(|(name, turns)| plain_row(name, "", turns)));
        rows.extend(
            length.chances().map(|(turns, chance)| row("length", &turns.to_string(), None, chance)),
        );
        rows.push(row("length", "longer", None, length.longer()));
    }
    if let Basis::Games { count, seed } = odds.basis {
        // As a label, since a spreadsheet would round a long seed in a column of numbers.
        rows.push(plain_row("games", &format!("seed {seed}"), Some(count)));
    }
    rows
}

pub(super) fn odds_csv(odds: &Odds) -> String {
    csv([HEADINGS.map(String::from).to_vec()].into_iter().chain(rows(odds)))
}

pub(super) fn sweep_csv(sweep: &Sweep) -> String {
    let mut table = vec![[&sweep.swept[..], &HEADINGS.map(String::from)].concat()];
    let fairest = sweep.fairest().map(|(place, ..)| place);
    for (place, Run { result, .. }) in sweep.runs.iter().enumerate() {
        let mut rows = match result {
            Ok((_, odds)) => rows(odds),
            Err(refusal) => vec![plain_row("refused", refusal.message(), None)],
        };
        rows.extend((fairest == Some(place)).then(|| plain_row("fairest", "", None)));
        table.extend(rows.into_iter().map(|row| [sweep.values(place), row].concat()));
    }
    csv(table)
}
