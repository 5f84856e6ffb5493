//! Figures worked out elsewhere. `tests/data/README.md` gives the sources.

use evenhand::deal::{self, Problem};
use serde_json::Value;

use crate::support::json;

/// The value with each figure replaced by its fraction.
fn fractions(value: &Value) -> Value {
    match value {
        Value::Object(figure) if figure.contains_key("exact") => figure["exact"].clone(),
        Value::Object(map) => map.iter().map(|(key, inner)| (key, fractions(inner))).collect(),
        Value::Array(items) => items.iter().map(fractions).collect(),
        other => other.clone(),
    }
}

#[test]
fn odds_match_as_exact_fractions() {
    for line in include_str!("../data/odds.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let words = [&row["game"]].into_iter().chain(row["args"].as_array().unwrap());
        let args = words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(" ");
        let found = fractions(&json(&format!("odds {args}")));
        assert_eq!(found["method"], "exact");
        for field in ["seats", "endings", "tallies", "mean_turns", "positions"] {
            assert_eq!(found[field], row[field], "{field} of {args}");
        }
    }
}

#[test]
fn deal_counts_match() {
    for line in include_str!("../data/deal-counts.csv").lines().skip(1) {
        let fields: Vec<&str> = line.split(',').collect();
        let [players, items, rounds] = [0, 1, 2].map(|field| fields[field].parse().unwrap());
        let count = deal::count(&Problem::numbered(players, items, rounds).unwrap()).unwrap();
        assert_eq!(count.exact().unwrap().to_string(), fields[3], "{line}");
    }
}
