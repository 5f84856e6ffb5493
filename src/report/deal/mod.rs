//! Deals.

mod reveal;

use serde_json::{Value, json};

pub use self::reveal::{is_a_reveal, reveal_names, reveals};
use super::table::{csv, inert, lined_up};
use super::{Format, pretty};
use crate::deal::{Count, Deal, Draw, Fairness, Fault, Manner, Problem};
use crate::text::{counted, grouped, listed, printable};

/// An estimate with more digits than this is written with an exponent, even for a program.
const MOST_DIGITS_IN_FULL: i64 = 4_000;

/// One drawn deal: as text or CSV, a row for each player and a column for each round.
pub fn deal_draw(draw: &Draw, format: Format) -> String {
    let deal = draw.deal();
    match format {
        Format::Text => {
            let mut rows = vec![headings("Player", deal.problem(), str::to_owned)];
            rows.extend(player_rows(deal, str::to_owned));
            format!("{}\n{}", lined_up(&rows, &[]), deal_summary(draw, false))
        }
        Format::Json => {
            DealLines::new(deal.problem(), format).json(deal, Some(draw), ["\n  ", "\n    ", "\n"])
        }
        Format::Csv => deal.to_sheet().into_plain_csv(),
    }
}

/// How the sheet was read and how the deal was drawn. If it `is_secret`, that gives nothing away.
pub fn deal_summary(draw: &Draw, is_secret: bool) -> String {
    let (problem, seed) = (draw.deal().problem(), draw.seed());
    let manner = match draw.manner {
        _ if problem.open_cells() == 0 => {
            return notes(problem)
                + "No cell was empty. --next deals a new round, and --rounds adds more.\n";
        }
        Manner::Uniform if draw.may_outnumber_seeds() => {
            "uniform: the method favours no valid deal, though seeds can reach at most 2^64 of them"
        }
        Manner::Uniform => "uniform: the method favours no valid deal",
        Manner::Chain => "mixed: it comes from a Markov chain, and is not proven uniform",
        Manner::Levelled => "mixed: extra turns off go to those who have had the fewest",
        Manner::Spread => "mixed: repeats are spread as evenly and as far apart as could be found",
    };
    let (read, unclaimed) = (notes(problem), unclaimed(draw.deal(), is_secret));
    let unnamed = match listed(draw.deal().unnamed().map(printable), "and") {
        names if names.is_empty() => names,
        _ if is_secret => {
            "Some players are in no cell of the sheet, so give --players next time too.\n"
                .to_owned()
        }
        names => format!("No cell of the sheet names {names}, so give --players next time too.\n"),
    };
    format!("{read}{unclaimed}{unnamed}Seed: {seed}. The draw is {manner}.\n")
}

/// The items that nobody gets, such as chores that would go undone.
fn unclaimed(deal: &Deal, is_secret: bool) -> String {
    const MOST_ROUNDS: usize = 53;
    let line = |(round, items): (&str, Vec<&str>)| {
        let items = match is_secret {
            true => counted(items.len(), "item"),
            false => listed(items.into_iter().map(printable), "and"),
        };
        format!("Left over in {}: {items}.\n", printable(round))
    };
    let mut rounds = deal.unclaimed();
    let lines: String = rounds.by_ref().take(MOST_ROUNDS).map(line).collect();
    lines + rounds.next().map_or("", |_| "Items are left over in later rounds too.\n")
}

/// What had to be guessed in reading the file, for a format that has no summary.
pub fn sheet_guesses(problem: &Problem) -> &[String] {
    problem.guesses()
}

/// What a check has to warn of, besides the problem's own warnings.
pub fn check_warnings(problem: &Problem) -> Vec<String> {
    problem.check_warnings()
}

/// What the workbook that was read has, and one that is written from it lacks.
pub fn workbook_losses(problem: &Problem) -> Option<String> {
    Some(problem.losses().join("; ")).filter(|losses| !losses.is_empty())
}

fn notes(problem: &Problem) -> String {
    problem.notes().iter().map(|note| format!("{note}\n")).collect()
}

/// A stream of one problem's deals.
#[derive(Debug)]
pub struct DealLines<'p> {
    problem: &'p Problem,
    format: Format,
    /// The names as JSON, which is worked out once.
    players: String,
    items: Vec<String>,
}

impl<'p> DealLines<'p> {
    /// Lines of JSON, unless the format is CSV.
    pub fn new(problem: &'p Problem, format: Format) -> Self {
        let items = problem.items().iter().map(|item| json!(item).to_string()).collect();
        Self { problem, format, players: json!(problem.players()).to_string(), items }
    }

    /// What stands before the first line.
    pub fn heading(&self) -> String {
        match self.format {
            Format::Text | Format::Json => String::new(),
            Format::Csv => {
                csv([[vec!["deal".to_owned()], headings("name", self.problem, inert)].concat()])
            }
        }
    }

    /// A line of JSON, or CSV rows that start with the deal's `number`.
    pub fn line(&self, number: u64, deal: &Deal, draw: Option<&Draw>) -> String {
        match self.format {
            Format::Text | Format::Json => self.json(deal, draw, [""; 3]),
            Format::Csv => {
                csv(player_rows(deal, inert).map(|row| [vec![number.to_string()], row].concat()))
            }
        }
    }

    /// Written by hand, since a deal can have millions of cells. The breaks go before each field,
    /// each round and the end.
    fn json(&self, deal: &Deal, draw: Option<&Draw>, [field, round, end]: [&str; 3]) -> String {
        let (mut text, colon) = ("{".to_owned(), if field.is_empty() { ":" } else { ": " });
        if let Some(draw) = draw {
            let fairness = if draw.fairness() == Fairness::Uniform { "uniform" } else { "mixed" };
            text += &format!(
                "{field}\"seed\"{colon}\"{}\",{field}\"draw\"{colon}\"{fairness}\",",
                draw.seed()
            );
        }
        if self.problem.is_reordered() {
            let headings = json!(Vec::from_iter(self.problem.headings()));
            text += &format!("{field}\"headings\"{colon}{headings},");
        }
        text.extend([
            field,
            "\"players\"",
            colon,
            &self.players,
            ",",
            field,
            "\"rounds\"",
            colon,
            "[",
        ]);
        for at in 0..self.problem.rounds() {
            text.extend([if at > 0 { "," } else { "" }, round]);
            for player in 0..self.problem.players().len() {
                text.push(if player > 0 { ',' } else { '[' });
                match deal.item_number(at, player) {
                    Some(item) => text += &self.items[item],
                    None => text += &json!(deal.item(at, player)).to_string(),
                }
            }
            text.push(']');
        }
        text.extend([field, "]", end, "}\n"]);
        text
    }
}

fn headings(first: &str, problem: &Problem, cell: fn(&str) -> String) -> Vec<String> {
    [first].into_iter().chain(problem.headings()).map(cell).collect()
}

fn player_rows(deal: &Deal, cell: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
    deal.by_player()
        .map(move |(player, items)| [player].into_iter().chain(items).map(cell).collect())
}

/// How many deals there are.
pub fn deal_count(problem: &Problem, count: &Count, format: Format) -> String {
    if let Some(exact) = count.exact() {
        let text = exact_count(&exact.to_string(), format);
        return if format == Format::Text { notes(problem) + &text } else { text };
    }
    let (low, high) = count.log10_interval();
    let numbers =
        [(count.log10(), f64::round as fn(f64) -> f64), (low, f64::floor), (high, f64::ceil)];
    let [guess, low, high] = numbers.map(|(log, round)| rounded(log, round, format));
    match format {
        Format::Text => format!(
            "{}An estimated {guess} deals, with a 99% interval from {low} to {high}.\n",
            notes(problem)
        ),
        Format::Json => {
            pretty(&json!({ "method": "estimated", "count": guess, "low": low, "high": high }))
        }
        Format::Csv => {
            csv([["method", "count", "low", "high"], ["estimated", &guess, &low, &high]])
        }
    }
}

/// The count of a problem that is impossible.
pub fn no_deals(format: Format) -> String {
    exact_count("0", format)
}

fn exact_count(count: &str, format: Format) -> String {
    match format {
        Format::Text => format!("Exactly {}.\n", counted(count, "deal")),
        Format::Json => pretty(&json!({ "method": "exact", "count": count })),
        Format::Csv => csv([["method", "count"], ["exact", count]]),
    }
}

/// Ten to the power of `log`, to three digits.
fn rounded(log: f64, round: fn(f64) -> f64, format: Format) -> String {
    let zeros = (log.floor() - 2.0).max(0.0);
    let digits = round(10f64.powf(log - zeros)).to_string();
    let exponent = zeros as i64 + digits.len() as i64 - 1;
    let in_full = || digits.clone() + &"0".repeat(zeros as usize);
    match format {
        Format::Text if exponent < 12 => grouped(in_full()),
        Format::Json | Format::Csv if exponent < MOST_DIGITS_IN_FULL => in_full(),
        _ => format!("{}.{}e{exponent}", &digits[..1], &digits[1..3]),
    }
}

/// Every broken rule.
pub fn deal_faults(problem: &Problem, faults: &[Fault], format: Format) -> String {
    const FIELDS: [&str; 6] = ["row", "column", "round", "player", "rule", "message"];
    let empty = problem.open_cells();
    match format {
        Format::Text => {
            let lines: String = faults.iter().map(|fault| format!("{fault}\n")).collect();
            let verdict = match faults.len() {
                0 => "No rule is broken".to_owned(),
                count => format!("Found {}", counted(count, "broken rule")),
            };
            let rest = if empty > 0 {
                format!(", with {} still empty", counted(empty, "cell"))
            } else {
                String::new()
            };
            format!("{}{lines}{verdict}{rest}.\n", notes(problem))
        }
        Format::Json => {
            let object = |fault: &Fault| -> Value {
                let values = [
                    json!(fault.row()),
                    json!(fault.column()),
                    json!(fault.heading),
                    json!(fault.player),
                    json!(fault.rule()),
                    json!(fault.message),
                ];
                FIELDS.into_iter().zip(values).collect()
            };
            pretty(
                &json!({ "valid": faults.is_empty(), "empty": empty, "faults": Vec::from_iter(faults.iter().map(object)) }),
            )
        }
        Format::Csv => {
            let row = |fault: &Fault| {
                let [row, column] = [fault.row(), fault.column()].map(|number| number.to_string());
                [&row, &column, &fault.heading, &fault.player, fault.rule(), &fault.message]
                    .map(inert)
            };
            csv([FIELDS.map(str::to_owned)].into_iter().chain(faults.iter().map(row)))
        }
    }
}
