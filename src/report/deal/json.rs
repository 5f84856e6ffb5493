//! A deal as JSON.

use serde::Serialize;

use crate::deal::{Deal, Draw, Fairness, Problem};
use crate::report::json::Items;

/// What stands before each field, after its name, before each round, and before the last brace.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spacing {
    field: &'static str,
    colon: &'static str,
    round: &'static str,
    end: &'static str,
}

impl Spacing {
    pub(super) const ONE_LINE: Self = Self { field: "", colon: ":", round: "", end: "" };
    /// A line for each field and each round.
    pub(super) const INDENTED: Self =
        Self { field: "\n  ", colon: ": ", round: "\n    ", end: "\n" };
}

/// Writes the shape of `DealJson` by hand, so that each name is escaped once and not for each of
/// millions of cells. A test keeps the two alike.
#[derive(Clone, Debug)]
pub(super) struct JsonWriter<'p> {
    problem: &'p Problem,
    spacing: Spacing,
    players: String,
    items: Vec<String>,
}

impl<'p> JsonWriter<'p> {
    pub(super) fn new(problem: &'p Problem, spacing: Spacing) -> Self {
        let items = problem.items().iter().map(to_json).collect();
        Self { problem, spacing, players: to_json(problem.players()), items }
    }

    /// `draw` is the one that gave the deal, if any did.
    pub(super) fn text(&self, deal: &Deal, draw: Option<&Draw>) -> String {
        let (problem, Spacing { field, colon, round, end }) = (deal.problem(), self.spacing);
        if !problem.is(self.problem) {
            return JsonWriter::new(problem, self.spacing).text(deal, draw);
        }
        let mut text = "{".to_owned();
        let mut push_field = |name: &str, value: &str| {
            text.extend([field, "\"", name, "\"", colon, value, ","]);
        };
        if let Some(draw) = draw {
            push_field("seed", &to_json(draw.seed().to_string()));
            push_field("draw", &to_json(fairness(draw)));
        }
        if let Some(headings) = reordered_headings(problem) {
            push_field("headings", &to_json(headings));
        }
        push_field("players", &self.players);
        text.extend([field, "\"rounds\"", colon, "["]);
        for at in 0..problem.rounds() {
            text.extend([if at > 0 { "," } else { "" }, round]);
            for player in 0..problem.players().len() {
                text.push(if player > 0 { ',' } else { '[' });
                match deal.item_index(at, player) {
                    Some(item) => text += &self.items[item],
                    None => text += &to_json(deal.item(at, player)),
                }
            }
            text.push(']');
        }
        text.extend([field, "]", end, "}\n"]);
        text
    }
}

/// For each round and player, an item or `null`.
pub(super) fn rounds(deal: &Deal) -> impl Serialize + Send + Sync {
    let (rounds, players) = (deal.problem().rounds(), deal.problem().players().len());
    let round = move |at| Items(move || (0..players).map(move |it| deal.item(at, it)));
    Items(move || (0..rounds).map(round))
}

fn to_json(names: impl Serialize) -> String {
    serde_json::to_string(&names).expect("text and lists of text are always JSON")
}

fn fairness(draw: &Draw) -> &'static str {
    if draw.fairness() == Fairness::Uniform { "uniform" } else { "mixed" }
}

/// A reader needs the headings only if the rounds are not in the order of the sheet.
fn reordered_headings(problem: &Problem) -> Option<Vec<&str>> {
    problem.is_reordered().then(|| problem.headings().collect())
}

#[cfg(feature = "serde")]
mod serialize {
    use serde::Serialize;

    use super::{fairness, reordered_headings, rounds};
    use crate::deal::{Deal, Draw};
    use crate::report::json::{AsString, serialize_as};

    #[derive(Serialize)]
    struct DealJson<'a, R> {
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<AsString<u64>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        draw: Option<&'static str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        headings: Option<Vec<&'a str>>,
        players: &'a [String],
        rounds: R,
    }

    fn of_deal(deal: &Deal) -> DealJson<'_, impl Serialize> {
        let (problem, players, rounds) = (deal.problem(), deal.problem().players(), rounds(deal));
        DealJson { seed: None, draw: None, headings: reordered_headings(problem), players, rounds }
    }

    fn of_draw(draw: &Draw) -> impl Serialize {
        let (seed, fairness) = (AsString(draw.seed()), fairness(draw));
        DealJson { seed: Some(seed), draw: Some(fairness), ..of_deal(draw.deal()) }
    }

    serialize_as!(Deal => of_deal, Draw => of_draw);
}
