//! A comparison of styles as a table, and what it comes to.

use std::io::{self, Write};

use dashu_ratio::RBig;

use super::tables::{Cells, mark};
use super::{csv, digits};
use crate::odds::{Comparison, Figure, Measure, Method};
use crate::report::caption::heading;
use crate::report::stream::write_csv;
use crate::report::table::{Align, inert, lined_up};
use crate::text::{counted, grouped, listed};

pub(super) fn text(comparison: &Comparison) -> String {
    let rows = rows(comparison);
    let aligns = [&[Align::Left], &vec![Align::Right; rows[0].len() - 1][..]].concat();
    let summary = [verdict(comparison), vec![method(comparison)]].concat().join("\n");
    let (title, table) = (heading(&comparison.caption), lined_up(&rows, &aligns));
    format!("{title}\n\n{}\n{table}\n{summary}\n", caption(comparison))
}

pub(super) fn caption(comparison: &Comparison) -> String {
    let figure =
        comparison.points.as_ref().map_or("The wins".to_owned(), |it| format!("The mean \"{it}\""));
    let whose = match comparison.players {
        1 => "each style",
        _ => "one player of each style among others, averaged over the seats",
    };
    let order = mark(" (lower is better)", comparison.measure == Measure::LowestPoints);
    format!("{figure} of {whose}{order}:")
}

pub(super) fn rows(comparison: &Comparison) -> Cells {
    let (styles, best) = (comparison.styles(), contenders(comparison));
    let mut headings = vec!["Style".to_owned()];
    match comparison.players {
        1 => headings.push(comparison.points.clone().unwrap_or("Wins".to_owned())),
        _ => headings.extend(styles.iter().map(|style| format!("Among {style}"))),
    }
    let row = |(one, pairings): (usize, &Vec<_>)| {
        let cell = |among| {
            digits::standing(
                comparison.result(one, among),
                comparison.method(one, among),
                comparison.measure,
            )
        };
        let cells = (0..pairings.len().min(headings.len() - 1)).map(cell);
        let is_best = best.len() < styles.len() && best.contains(&one);
        [styles[one].to_string()].into_iter().chain(cells).chain([mark("best", is_best)]).collect()
    };
    [headings.clone()].into_iter().chain(comparison.pairings.iter().enumerate().map(row)).collect()
}

/// The styles that may be best on average.
fn contenders(comparison: &Comparison) -> Vec<usize> {
    comparison.measure.best(&comparison.averages())
}

/// In a sentence, `best` and `random` would read as plain words.
fn quoted(comparison: &Comparison, style: usize) -> String {
    format!("\"{}\"", comparison.styles()[style])
}

fn is_sampled(comparison: &Comparison) -> bool {
    comparison.pairings.iter().flatten().any(|pairing| pairing.games > 0)
}

pub(super) fn verdict(comparison: &Comparison) -> Vec<String> {
    if !comparison.has_choices {
        return vec![
            "The game has no choices, so every style does the same: it is all luck.".to_owned(),
        ];
    } else if comparison.styles().len() == 1 {
        return vec!["There is only one style, so there is nothing to compare it with.".to_owned()];
    }
    let name = |style: usize| quoted(comparison, style);
    let (best, is_sampled) = (comparison.best_style(), is_sampled(comparison));
    let close: Vec<usize> = contenders(comparison).into_iter().filter(|&it| it != best).collect();
    let others = listed(close.iter().copied().map(name), "and");
    let mut lines = vec![match &close[..] {
        [] => format!("The best style on average is {}.", name(best)),
        _ if is_sampled => format!(
            "The best style on average seems to be {}, but it is too close to tell from {others}.",
            name(best)
        ),
        _ => format!("The best style on average is {}, level with {others}.", name(best)),
    }];
    if comparison.players > 1 {
        lines.push(match comparison.unbeaten() {
            // At its own table another style may still do better, as a free rider does.
            Some(one) if comparison.players > 2 => format!(
                "One style beats all the others: {}. Among their players, it does better than they do.",
                name(one)
            ),
            Some(one) => format!("One style beats all the others: {}.", name(one)),
            None if is_sampled => {
                "No style is shown to beat all the others in this many games.".to_owned()
            }
            None => "No style beats all the others.".to_owned(),
        });
    }
    lines.extend(skill_and_seat(comparison));
    lines.extend(comparison.has_other_equilibria.then(|| {
        "Best play here is one of several stable strategies. Another may give other figures, and favour any seat.".to_owned()
    }));
    lines.extend(super::choices::true_starts(comparison.true_starts));
    lines
}

fn skill_and_seat(comparison: &Comparison) -> Vec<String> {
    let ((worst, best), table) = (comparison.extremes(), comparison.seat_style());
    let name = |style: usize| quoted(comparison, style);
    let (skill, edge) = (comparison.skill(), comparison.seat_edge());
    let amount = |figure: &Figure, methods: [Method; 2]| {
        let method =
            if methods.contains(&Method::Simulated) { Method::Simulated } else { Method::Bounded };
        let unit = if comparison.measure == Measure::Wins { "of the wins" } else { "points" };
        format!("{} {unit}", digits::difference(figure, method, comparison.measure))
    };
    let gain = amount(&skill, [best, worst].map(|one| comparison.method(one, worst)));
    let mut lines = vec![format!(
        "Skill is worth {gain}: the gain from playing {} in place of {}.",
        name(best),
        name(worst)
    )];
    if comparison.has_several_sides {
        let gain = amount(&edge, [comparison.method(table, table); 2]);
        let lead = skill.plus(&RBig::NEG_ONE, &edge);
        let which = match (lead.low() > RBig::ZERO, lead.high() < RBig::ZERO) {
            _ if comparison.has_other_equilibria => "",
            (true, _) => " So skill matters more than the seat.",
            (_, true) => " So the seat matters more than skill.",
            _ => "",
        };
        lines.push(format!("The best seat is worth {gain} when all play {}.{which}", name(table)));
    }
    lines
}

pub(super) fn method(comparison: &Comparison) -> String {
    let pairings = || comparison.pairings.iter().flatten();
    let games = || pairings().map(|pairing| pairing.games).filter(|&games| games > 0);
    let Some((fewest, most)) = games().min().zip(games().max()) else {
        return match pairings().map(|pairing| pairing.result.error()).fold(0.0, f64::max) {
            0.0 => "Solved exactly.".to_owned(),
            error => format!("Solved, and proven to within {}.", digits::bound(error)),
        };
    };
    let from = if fewest < most { format!("{} to ", grouped(fewest)) } else { String::new() };
    let lead = if games().count() < pairings().count() {
        "Solved where no margin is shown. Otherwise simulated"
    } else {
        "Simulated"
    };
    format!(
        "{lead}: {from}{} a figure from seed {}, with 99% intervals.",
        counted(most, "game"),
        comparison.seed
    )
}

pub(super) fn write(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let headings =
        ["style", "among", "value", "error", "exact", "games"].map(String::from).to_vec();
    let names = || comparison.styles().iter().map(|style| inert(&style.to_string()));
    let rows = names().zip(&comparison.pairings).flat_map(|(one, row)| {
        names().zip(row).map(move |(among, pairing)| {
            let games = mark(&pairing.games.to_string(), pairing.games > 0);
            [one.clone(), among]
                .into_iter()
                .chain(csv::figure_cells(&pairing.result))
                .chain([games])
                .collect()
        })
    });
    write_csv(out, [headings].into_iter().chain(rows))
}
