//! The sentences that say how a sheet was read, and how its deal was drawn.

use crate::deal::{Deal, Draw, DrawKind, Problem};
use crate::report::options::Options;
use crate::text::{counted, listed, printable};
use crate::wording::{Mention, Term, Wording};

/// Rounds whose leftover items are listed: a year of weeks.
const MOST_ROUNDS: usize = 53;

#[derive(Clone, Copy, PartialEq)]
enum Secrecy {
    Open,
    Secret,
}

/// How the sheet was read, which items are left over, the seed, and how evenly the deal was drawn.
/// It is text in any format, with a sentence on each line.
///
/// ```
/// use evenhand::deal::{self, Problem};
/// use evenhand::report::{self, Options};
///
/// let draw = deal::draw(&Problem::new(["Ann"], ["gold", "tin"], 1)?, 7)?;
/// let summary = report::deal::summary(&draw, &Options::new());
/// assert!(summary.contains("gold") || summary.contains("tin"));
/// assert!(summary.contains("Seed: 7. The draw is uniform"));
///
/// let summary = report::deal::secret_summary(&draw, &Options::new());
/// assert!(summary.starts_with("Left over in Round 1: 1 item.\n"));
/// # Ok::<(), evenhand::Error>(())
/// ```
pub fn summary(draw: &Draw, options: &Options) -> String {
    sentences(draw, Secrecy::Open, options.words())
}

/// A [`summary`] that names no item or player by what was drawn. It still has the seed, with which
/// the deal can be drawn again.
pub fn secret_summary(draw: &Draw, options: &Options) -> String {
    sentences(draw, Secrecy::Secret, options.words())
}

/// How the sheet was read.
pub(super) fn reading(problem: &Problem, wording: Wording<'_>) -> String {
    problem.notes().iter().map(|note| format!("{}\n", note.worded(wording))).collect()
}

fn sentences(draw: &Draw, secrecy: Secrecy, wording: Wording<'_>) -> String {
    let deal = draw.deal();
    let reading = reading(deal.problem(), wording);
    if deal.problem().empty_cells() == 0 {
        let [next, rounds] = [Term::NextRound, Term::Rounds].map(|term| wording(&bare(term)));
        let next = capitalised(&next);
        return format!(
            "{reading}No cell was empty. {next} deals a new round, and {rounds} adds more.\n"
        );
    }
    let (left_over, unnamed) = (left_over(deal, secrecy), unnamed(deal, secrecy, wording));
    let partners =
        if secrecy == Secrecy::Open { fixed_partners(deal, wording) } else { String::new() };
    format!(
        "{reading}{left_over}{unnamed}{partners}Seed: {}. The draw is {}.\n",
        draw.seed(),
        fairness(draw)
    )
}

fn bare(term: Term) -> Mention {
    term.with::<&str>([])
}

/// A program's words for an option may begin with a letter, and here they begin a sentence.
fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn fairness(draw: &Draw) -> &'static str {
    match draw.kind {
        DrawKind::Uniform if draw.may_outnumber_seeds() => {
            "uniform: the method favours no valid deal, though seeds can reach at most 2^64 of them"
        }
        DrawKind::Uniform => "uniform: the method favours no valid deal",
        DrawKind::Chain => "mixed: it comes from a Markov chain, and is not proven uniform",
        DrawKind::Levelled => "mixed: extra turns off go to those who have had the fewest",
        DrawKind::Searched => {
            "mixed: it comes from a design or a search, and is not proven uniform"
        }
        DrawKind::Partners => "mixed: partners and items vary as much as could be found",
        DrawKind::Spread => {
            "mixed: repeats are spread as evenly and as far apart as could be found"
        }
    }
}

/// How many items nobody gets, for a summary that may be of a secret deal.
pub(super) fn count_left_over(deal: &Deal) -> String {
    left_over(deal, Secrecy::Secret)
}

/// The items that nobody gets, such as chores that would go undone.
fn left_over(deal: &Deal, secrecy: Secrecy) -> String {
    let line = |(round, items): (&str, Vec<&str>)| {
        let items = match secrecy {
            Secrecy::Secret => counted(items.len(), "item"),
            Secrecy::Open => listed(items.into_iter().map(printable), "and"),
        };
        format!("Left over in {}: {items}.\n", printable(round))
    };
    let mut rounds = deal.unclaimed();
    let lines: String = rounds.by_ref().take(MOST_ROUNDS).map(line).collect();
    lines + rounds.next().map_or("", |_| "Items are left over in later rounds too.\n")
}

/// The players whom the written sheet loses.
fn unnamed(deal: &Deal, secrecy: Secrecy, wording: Wording<'_>) -> String {
    let loss = match listed(deal.unnamed().map(printable), "and") {
        names if names.is_empty() => return names,
        _ if secrecy == Secrecy::Secret => "Some players are in no cell of the sheet".to_owned(),
        names => format!("No cell of the sheet names {names}"),
    };
    format!("{loss}, so give {} next time too.\n", wording(&bare(Term::Players)))
}

/// Says so if two players have the same item in nearly every round, and need not.
fn fixed_partners(deal: &Deal, wording: Wording<'_>) -> String {
    const MOST_PLAYERS: usize = 200;
    const FEWEST_ROUNDS: usize = 4;
    let (problem, rules) = (deal.problem(), deal.problem().constraints());
    let (players, rounds) = (problem.players(), problem.history()..problem.rounds());
    if !rules.repeat || rules.mix || players.len() > MOST_PLAYERS || rounds.len() < FEWEST_ROUNDS {
        return String::new();
    }
    let shared = |a: usize, b: usize| {
        let is_shared = |&round: &usize| {
            deal.item_index(round, a).is_some_and(|it| Some(it) == deal.item_index(round, b))
        };
        rounds.clone().filter(is_shared).count()
    };
    let pairs = (0..players.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let counts = Vec::from_iter(pairs.map(|(a, b)| (shared(a, b), a, b)));
    let all: usize = counts.iter().map(|it| it.0).sum();
    let is_notable = |&&(count, ..): &&(usize, usize, usize)| {
        4 * count >= 3 * rounds.len() && count * counts.len() >= 2 * all
    };
    let line = |&(count, a, b): &(usize, usize, usize)| {
        let ([a, b], mix) = ([a, b].map(|it| printable(&players[it])), wording(&bare(Term::Mix)));
        format!(
            "{a} and {b} share an item in {count} of {} rounds; {mix} varies partners.\n",
            rounds.len()
        )
    };
    counts.iter().find(is_notable).map(line).unwrap_or_default()
}
