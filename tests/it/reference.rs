//! Figures worked out elsewhere. `tests/data/README.md` gives the sources.

use dashu_ratio::RBig;
use evenhand::deal::{self, Problem};
use serde_json::Value;

use crate::support::json;

/// A string is a fraction, and a number is good to about ten digits.
#[track_caller]
fn assert_matches(found: &Value, expected: &Value, context: &str) {
    match expected {
        Value::String(_) if found["exact"].is_string() => {
            assert_eq!(&found["exact"], expected, "{context}");
        }
        Value::String(_) | Value::Number(_) => {
            let truth = expected.as_f64().unwrap_or_else(|| {
                expected.as_str().unwrap().parse::<RBig>().unwrap().to_f64().value()
            });
            let (value, error) =
                (found["value"].as_f64().unwrap(), found["error"].as_f64().unwrap());
            let slack = if expected.is_string() { 0.0 } else { 1e-9 * truth.max(1.0) };
            assert!((value - truth).abs() <= error + slack, "{context}: {found} against {truth}");
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().unwrap().len(), items.len(), "{context}");
            (0..items.len()).for_each(|at| assert_matches(&found[at], &items[at], context));
        }
        Value::Object(map) => {
            assert_eq!(found.as_object().unwrap().len(), map.len(), "{context}");
            map.iter().for_each(|(key, inner)| assert_matches(&found[key], inner, context));
        }
        Value::Null | Value::Bool(_) => assert_eq!(found, expected, "{context}"),
    }
}

fn arguments(row: &Value) -> String {
    let words = [&row["game"]].into_iter().chain(row["args"].as_array().unwrap());
    words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn odds_match_in_fractions_and_in_decimals() {
    for line in include_str!("../data/odds.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let args = arguments(&row);
        let (usual, decimal) =
            (json(&format!("odds {args}")), json(&format!("odds {args} --decimal")));
        assert!(usual["method"] == "exact" || !row["seats"][0].is_string(), "{args}");
        assert_eq!(decimal["method"], "bounded");
        for field in ["seats", "endings", "tallies", "mean_turns"] {
            for found in [&usual, &decimal] {
                assert_matches(&found[field], &row[field], &format!("{field} of {args}"));
            }
        }
    }
}

#[test]
fn records_match_in_fractions_and_in_decimals() {
    for line in include_str!("../data/records.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        for args in [arguments(&row), arguments(&row) + " --decimal"] {
            let found = json(&format!("odds {args}"));
            for (label, expected) in row["records"].as_object().unwrap() {
                let records = found["records"][label].as_array().unwrap();
                assert_eq!(records.len(), expected.as_object().unwrap().len(), "{args}");
                for record in records {
                    let expected = &expected[record["value"].as_str().unwrap()];
                    assert_matches(&record["seats"], &expected["seats"], &args);
                    assert_matches(&record["wins"], &expected["wins"], &args);
                }
            }
        }
    }
}

#[test]
fn games_with_secrets_match_in_value_and_in_information_sets() {
    let liars_dice =
        r#"{"game": "liars-dice", "args": ["--within=1e-4"], "value": 0.486434108527}"#;
    for line in include_str!("../data/secrets.jsonl").lines().chain([liars_dice]) {
        let row: Value = serde_json::from_str(line).unwrap();
        let found = json(&format!("odds {}", arguments(&row)));
        let value = found["goal"]["tally"]
            .as_str()
            .map_or(&found["seats"][0], |it| &found["tallies"][it][0]);
        let miss = (value["value"].as_f64().unwrap() - row["value"].as_f64().unwrap()).abs();
        let error = value["error"].as_f64().unwrap();
        assert!(
            miss <= error + 1e-8
                && error <= if line == liars_dice { 1e-4 } else { 1e-6 }
                && found["method"] == "equilibrium",
            "{line}: {value}"
        );
        assert!(
            row["information_sets"].is_null()
                || found["information_sets"] == row["information_sets"],
            "{line}"
        );
    }
}

#[test]
fn blackjack_matches_a_program_written_for_it() {
    let found = json("odds blackjack");
    assert_matches(&found["tallies"]["winnings"][0], &(-1.086_742_274_5).into(), "blackjack");
}

#[test]
fn farkle_matches_a_program_written_for_it() {
    let found = json("odds farkle goal=1000");
    assert_matches(&found["seats"][0], &0.602_389_681_682.into(), "farkle");
}

#[test]
fn connect_four_is_a_draw_on_a_small_board() {
    assert_eq!(json("odds connect-four")["endings"]["draw"]["exact"], "1");
}

#[test]
#[ignore = "it takes twenty seconds; .ci/run runs it"]
fn larger_games_match_programs_written_for_them() {
    let cases: [(&str, &[f64], f64); 6] = [
        ("pig", &[0.530_592_725_27], 1e-11),
        ("pig --play best,hold_at:20", &[0.587368], 5e-7),
        ("pig --play hold_at:20,best", &[1.0 - 0.522382], 5e-7),
        ("pig head_start=4", &[0.501_594_743_05], 1e-11),
        (
            "left-center-right players=6",
            &[0.162118, 0.160989, 0.164404, 0.1694, 0.172619, 0.17047],
            5e-7,
        ),
        ("chutes-and-ladders players=3", &[0.342989, 0.333231, 0.323781], 5e-7),
    ];
    for (args, seats, rounding) in cases {
        let found = json(&format!("odds {args}"));
        for (figure, expected) in found["seats"].as_array().unwrap().iter().zip(seats) {
            let (value, error) =
                (figure["value"].as_f64().unwrap(), figure["error"].as_f64().unwrap());
            assert!(
                error <= 1e-9 && (value - expected).abs() <= error + rounding,
                "{args}: {figure}"
            );
        }
    }
}

#[test]
fn deal_counts_match() {
    for line in include_str!("../data/deal-counts.csv").lines().skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        let [players, items, rounds] = [0, 1, 2].map(|field| fields[field].parse().unwrap());
        // The benchmark checks those that take seconds.
        let (short, long) = (usize::min(players, rounds), usize::max(players, rounds));
        if (short >= 4 && long >= 10) || (short >= 5 && long >= 8) {
            continue;
        }
        let count = deal::count(&Problem::numbered(players, items, rounds).unwrap()).unwrap();
        assert_eq!(count.exact().unwrap().to_string(), fields[3], "{line}");
    }
}
