//! Deals.

use serde_json::{Value, json};

use super::table::{csv, inert, lined_up};
use super::{Format, pretty};
use crate::deal::{Count, Deal, Draw, Fairness, Problem};
use crate::text::counted;

/// One drawn deal: as text or CSV, a row for each player and a column for each round.
pub fn deal_draw(draw: &Draw, format: Format) -> String {
    let deal = draw.deal();
    match format {
        Format::Text => {
            let mut rows = vec![headings("Player", deal.problem())];
            rows.extend(player_rows(deal, str::to_owned));
            let fairness = match draw.fairness() {
                Fairness::Uniform => "uniform: every valid deal is exactly as likely",
                Fairness::Mixed => "mixed: it comes from a Markov chain, and is not proven uniform",
            };
            format!("{}\nSeed: {}. The draw is {fairness}.\n", lined_up(&rows, &[]), draw.seed())
        }
        Format::Json => pretty(&deal_json(deal, Some(draw))),
        Format::Csv => {
            csv([headings("name", deal.problem())].into_iter().chain(player_rows(deal, inert)))
        }
    }
}

/// What stands before the first [`deal_line`].
pub fn deal_lines_heading(problem: &Problem, format: Format) -> String {
    match format {
        Format::Text | Format::Json => String::new(),
        Format::Csv => csv([[vec!["deal".to_owned()], headings("name", problem)].concat()]),
    }
}

/// One of a stream of deals: a line of JSON, or CSV rows that start with its `number`.
pub fn deal_line(number: u64, deal: &Deal, draw: Option<&Draw>, format: Format) -> String {
    match format {
        Format::Text | Format::Json => format!("{}\n", deal_json(deal, draw)),
        Format::Csv => {
            csv(player_rows(deal, inert).map(|row| [vec![number.to_string()], row].concat()))
        }
    }
}

/// How many deals there are.
pub fn deal_count(Count(count): &Count, format: Format) -> String {
    match format {
        Format::Text => format!("Exactly {}.\n", counted(count, "deal")),
        Format::Json => pretty(&json!({ "method": "exact", "count": count.to_string() })),
        Format::Csv => csv([["method", "count"], ["exact", &count.to_string()]]),
    }
}

fn headings(first: &str, problem: &Problem) -> Vec<String> {
    let rounds = (1..=problem.rounds()).map(|round| format!("Round {round}"));
    [first.to_owned()].into_iter().chain(rounds).collect()
}

fn player_rows(deal: &Deal, cell: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
    deal.by_player()
        .map(move |(player, items)| [player].into_iter().chain(items).map(cell).collect())
}

fn deal_json(deal: &Deal, draw: Option<&Draw>) -> Value {
    let mut object = json!({});
    if let Some(draw) = draw {
        object["seed"] = draw.seed().to_string().into();
        object["draw"] = match draw.fairness() {
            Fairness::Uniform => "uniform".into(),
            Fairness::Mixed => "mixed".into(),
        };
    }
    object["players"] = deal.problem().players().into();
    object["rounds"] = deal.by_round().collect();
    object
}
