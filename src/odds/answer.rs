//! The answer, and how it is put together from what any solver finds.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::columns::Columns;
use super::figure::Figure;
use super::length::Length;
use super::outline::Account;
use super::setting::Setting;

/// How far the figures can be trusted.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// The figures have their exact fractions.
    Exact,
    /// The truth is proven to lie within each figure's error, rounding included. For a chance that
    /// is 1e-9 or less.
    Bounded,
    /// Each figure's value and error cover a 99% interval.
    Simulated,
}

/// What the figures were worked out from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Basis {
    Positions(u64),
    /// The positions of one player in a race.
    Race(u64),
    Games {
        count: u64,
        seed: u64,
    },
}

/// A solver's figures.
pub(super) struct Solution {
    pub(super) method: Method,
    pub(super) basis: Basis,
    pub(super) columns: Columns,
    /// For each root, column by column, what is still to come.
    pub(super) roots: Vec<Vec<Figure>>,
    /// For each of the columns' labels, whether play can reach it.
    pub(super) reached: Vec<bool>,
    pub(super) regret: Option<Figure>,
    pub(super) fixed_turns: Option<u64>,
    pub(super) length: Option<Length>,
}

/// A solved game. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Odds {
    method: Method,
    pub(crate) basis: Basis,
    pub(crate) seats: Vec<Figure>,
    pub(crate) endings: Vec<(String, Figure)>,
    tallies: Vec<(String, Option<Vec<Figure>>)>,
    mean_turns: Option<Figure>,
    regret: Option<Figure>,
    pub(crate) length: Option<Length>,
    choice: Option<Choice>,
    /// The number of turns, if every game takes the same.
    pub(crate) fixed_turns: Option<u64>,
    /// Each seat's team, if there are teams.
    pub(crate) teams: Option<Vec<String>>,
    pub(crate) sides: usize,
    /// For each seat, whether it chooses at random.
    pub(crate) random: Vec<bool>,
    /// The script that the figures start after.
    pub(crate) after: Option<String>,
}

/// The choice at which a script given to [`Options::after`](super::Options::after) stops.
///
/// ```
/// use evenhand::odds::{self, Options};
///
/// let game = evenhand::games::rules("pig")?.game(&[("goal", 20)])?;
/// let odds = odds::solve(&game, &Options::new().after("6"))?;
/// let choice = odds.choice().unwrap();
/// let names: Vec<&str> = choice.options().map(|(name, _worth)| name).collect();
/// assert_eq!((choice.seat(), names, choice.best()), (0, vec!["Roll", "Hold"], 0));
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Choice {
    seat: usize,
    names: Vec<String>,
    pub(crate) worths: Vec<Figure>,
}

impl Choice {
    /// Who is to choose.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// Each option as a script spells it, and its worth: the share of the chooser's side, and
    /// between rivals an equal part of each ending without a winner.
    pub fn options(&self) -> impl Iterator<Item = (&str, &Figure)> {
        self.names.iter().map(String::as_str).zip(&self.worths)
    }

    /// The place of the first option that is not provably worse than another.
    pub fn best(&self) -> usize {
        Figure::highest(&self.worths)[0]
    }

    /// `rows` holds the figures after each option.
    fn new(setting: &Setting<'_>, columns: &Columns, rows: &[Vec<Figure>]) -> Self {
        let Setting { origin, sides, .. } = setting;
        let seat = origin.ring().me();
        let shared = if sides.at_start() > 1 { columns.endings() } else { 0..0 };
        let part = RBig::ONE / UBig::from(sides.at_start());
        let worth = |row: &Vec<Figure>| {
            let share = row[columns.side(sides.of(seat, origin))].clone();
            row[shared.clone()].iter().fold(share, |worth, ending| worth.plus(&part, ending))
        };
        Self {
            seat: seat as usize,
            names: (0..rows.len() as u64).map(|branch| origin.entries(branch).join(",")).collect(),
            worths: rows.iter().map(worth).collect(),
        }
    }
}

impl Odds {
    /// About how many figures it has.
    pub(crate) fn figure_count(&self) -> usize {
        let lengths = self.length().map_or(0, |length| length.chances().count());
        let options = self.choice().map_or(0, |choice| choice.options().count());
        self.seats().len() * (1 + self.tallies().count())
            + self.endings().count()
            + lengths
            + options
    }

    pub(super) fn new(setting: &Setting<'_>, solution: Solution, after: Option<String>) -> Self {
        let Solution { method, basis, columns, mut roots, reached, regret, fixed_turns, length } =
            solution;
        let Setting { game, origin, sides, turns_so_far, .. } = setting;
        let mut row = roots.remove(0);
        let turns = (*turns_so_far > 0).then_some((Columns::TURNS, *turns_so_far as i64));
        let tallies = setting
            .tallies_so_far
            .iter()
            .map(|&(account, amount)| (columns.tally(account), amount));
        for (column, amount) in tallies.chain(turns) {
            row[column] = row[column].plus(&RBig::ONE, &Figure::exactly(amount));
        }

        let (seats, has_means) = (0..game.players() as u32, columns.never.is_none());
        let ending =
            |(label, text): (usize, &String)| (text.clone(), row[columns.ending(label)].clone());
        let means = |label| {
            seats
                .clone()
                .map(|player| row[columns.tally(Account { player, label })].clone())
                .collect()
        };
        Self {
            method,
            basis,
            seats: seats
                .clone()
                .map(|seat| row[columns.side(sides.of(seat, origin))].clone())
                .collect(),
            endings: columns
                .labels
                .iter()
                .enumerate()
                .filter(|&(label, _)| reached[label])
                .map(ending)
                .collect(),
            tallies: (0..)
                .zip(game.tallies())
                .map(|(label, text)| (text.clone(), has_means.then(|| means(label))))
                .collect(),
            mean_turns: has_means.then(|| row[Columns::TURNS].clone()),
            regret,
            length,
            choice: (!roots.is_empty()).then(|| Choice::new(setting, &columns, &roots)),
            fixed_turns: fixed_turns.map(|turns| turns + *turns_so_far as u64),
            teams: seats.map(|seat| origin.team_name(seat)).collect(),
            sides: sides.at_start(),
            random: setting.random.clone(),
            after,
        }
    }

    /// How the figures were found.
    pub fn method(&self) -> Method {
        self.method
    }

    /// How many different positions a turn can start from, as the current player sees them. A race
    /// that is solved player by player counts one player's, and a simulation none.
    pub fn positions(&self) -> u64 {
        match self.basis {
            Basis::Positions(count) | Basis::Race(count) => count,
            Basis::Games { .. } => 0,
        }
    }

    /// Each seat's share of the wins, or with teams its team's share.
    pub fn seats(&self) -> &[Figure] {
        &self.seats
    }

    /// The lowest seat that is not provably worse than another.
    pub fn best_seat(&self) -> usize {
        Figure::highest(&self.seats)[0]
    }

    /// The chance of each ending without a winner that play could reach, `never ends` among them.
    pub fn endings(&self) -> impl Iterator<Item = (&str, &Figure)> {
        self.endings.iter().map(|(label, chance)| (label.as_str(), chance))
    }

    /// For each tally, each seat's mean. A mean is undefined if play can go on for ever.
    pub fn tallies(&self) -> impl Iterator<Item = (&str, Option<&[Figure]>)> {
        self.tallies.iter().map(|(label, means)| (label.as_str(), means.as_deref()))
    }

    /// The mean number of turns begun, which is undefined if play can go on for ever.
    pub fn mean_turns(&self) -> Option<&Figure> {
        self.mean_turns.as_ref()
    }

    /// In a game with choices, the most that a side could gain if its best-playing seats chose
    /// otherwise. Unless it is exactly 0, its value is a proven upper bound.
    pub fn regret(&self) -> Option<&Figure> {
        self.regret.as_ref()
    }

    /// How long games last, if [`Options::length`](super::Options::length) asked for it.
    pub fn length(&self) -> Option<&Length> {
        self.length.as_ref()
    }

    /// The choice that is due, if [`Options::after`](super::Options::after) stopped at one.
    pub fn choice(&self) -> Option<&Choice> {
        self.choice.as_ref()
    }

    /// How far the best seat is above the worst.
    pub(crate) fn gap(&self) -> Figure {
        let low =
            self.seats.iter().map(Figure::low).max().zip(self.seats.iter().map(Figure::high).min());
        let high =
            self.seats.iter().map(Figure::high).max().zip(self.seats.iter().map(Figure::low).min());
        let [low, high] =
            [low, high].map(|ends| ends.map_or(RBig::ZERO, |(best, worst)| best - worst));
        if self.method == Method::Exact {
            return Figure::exactly(high);
        }
        let [low, high] = [low.max(RBig::ZERO), high].map(|end| end.to_f64().value());
        let values = self.seats.iter().map(Figure::value);
        let value = values.clone().fold(0.0, f64::max) - values.fold(1.0, f64::min);
        Figure::near(value, f64::max(high - value, value - low) + f64::EPSILON)
    }
}
