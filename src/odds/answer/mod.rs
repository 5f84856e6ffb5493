//! The answer, and how it is put together from what any solver finds.

pub(crate) mod choice;
pub(crate) mod length;
pub(crate) mod points;
pub(crate) mod record;
mod solution;
pub(crate) mod spread;

use dashu_ratio::RBig;

use self::choice::Choice;
use self::length::Length;
use self::points::Points;
use self::record::Record;
pub(crate) use self::solution::{Secrecy, Solution, Workload};
use self::spread::{Distribution, Spread};
use super::figure::{Figure, Measure, Method};
use super::model::columns::Columns;
use super::options::Options;
use super::query::{Account, Query};
use crate::collections::{heap_bytes, spare_bytes, string_bytes};
use crate::rules::{Caption, Style};
use crate::wire::wire;

/// A solved game. See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) caption: Caption,
    method: Method,
    pub(crate) workload: Workload,
    pub(crate) seats: Vec<Figure>,
    pub(crate) endings: Vec<(String, Figure)>,
    /// The chance of `end` with no label, if play can reach one.
    pub(crate) plain_end: Option<Figure>,
    tallies: Vec<(String, Option<Vec<Figure>>)>,
    points: Option<Points>,
    record_labels: Vec<String>,
    records: Vec<Record>,
    spread: Option<Spread>,
    mean_turns: Option<Figure>,
    regret: Option<Figure>,
    has_ties: bool,
    length: Option<Length>,
    choice: Option<Choice>,
    /// The number of turns, if every game takes the same.
    pub(crate) fixed_turns: Option<u64>,
    /// Each seat's team, if there are teams.
    pub(crate) teams: Option<Vec<String>>,
    pub(crate) sides: usize,
    pub(crate) has_one_value: bool,
    /// Only if the rules have secrets.
    pub(crate) secrecy: Option<Secrecy>,
    /// The seat whose view the figures are given for, if they are.
    pub(crate) viewer: Option<u32>,
    /// Whether the rules have a `win`, and a `choose`.
    pub(crate) has_wins: bool,
    pub(crate) has_choices: bool,
    /// How each seat chooses.
    pub(crate) styles: Vec<Style>,
    /// The script that the figures start after.
    pub(crate) after: Option<String>,
    /// The steps that went into fractions which then proved too long.
    pub(crate) wasted_work: u64,
}

wire!(struct Odds {
    caption, method, workload, seats, endings, plain_end, tallies, points, record_labels, records,
    spread, mean_turns, regret, has_ties, length, choice, fixed_turns, teams, sides, has_one_value,
    secrecy, viewer, has_wins, has_choices, styles, after, wasted_work,
});

impl Odds {
    /// Every figure that it holds.
    fn figures(&self) -> impl Iterator<Item = &Figure> {
        let lengths = self.length.iter().flat_map(Length::chances).map(|(_, chance)| chance);
        (self.seats.iter().chain(&self.mean_turns))
            .chain(self.endings().map(|(_, chance)| chance))
            .chain(self.tallies().flat_map(|(_, means)| means.unwrap_or_default()))
            .chain(self.choice.iter().flat_map(|choice| &choice.worths))
            .chain(lengths)
            .chain(self.points.iter().flat_map(|points| points.seats().unwrap_or_default()))
            .chain(self.records.iter().flat_map(Record::figures))
            .chain(self.spread.iter().flat_map(Spread::seats).flat_map(Distribution::figures))
    }

    /// About the memory that it holds on the heap.
    pub(crate) fn bytes(&self) -> usize {
        let names = (self.endings().map(|(label, _)| label))
            .chain(self.tallies().map(|(label, _)| label))
            .chain(self.choice.iter().flat_map(|choice| &choice.names).map(String::as_str))
            .chain(self.records.iter().map(Record::value))
            .chain(self.teams.iter().flatten().chain(&self.after).map(String::as_str));
        let figures = self.figures().map(|figure| figure.bytes() + size_of::<u64>());
        let lists = spare_bytes(&self.endings)
            + spare_bytes(&self.tallies)
            + heap_bytes(&self.styles)
            + self.caption.bytes();
        figures.chain(names.map(string_bytes)).sum::<usize>() + lists
    }

    pub(crate) fn new(query: &Query<'_>, solution: Solution, options: &Options) -> Self {
        let Solution { method, workload, columns, mut roots, reached, .. } = solution;
        let Solution {
            regret, has_ties, fixed_turns, has_one_value, length, records, spread, ..
        } = solution;
        let Query { game, origin, sides, turns_so_far, .. } = query;
        let turns = (*turns_so_far > 0).then_some((Columns::TURNS, *turns_so_far as i128));
        let tallies =
            query.tallies_so_far.iter().map(|(&account, &amount)| (columns.tally(account), amount));
        for (column, amount) in tallies.chain(turns) {
            for row in &mut roots {
                row[column] = row[column].plus(&RBig::ONE, &Figure::exactly(amount));
            }
        }
        let row = roots.remove(0);

        let (seats, has_means) = (0..game.players() as u32, columns.never.is_none());
        let plain_end = game.plain_end().map(|label| label as usize);
        let stakes =
            || seats.clone().map(|seat| row[columns.stake(sides.of(seat, origin))].clone());
        let has_worths = !roots.is_empty() && (has_means || sides.goal.is_none());
        let ending =
            |(label, text): (usize, &String)| (text.clone(), row[columns.ending(label)].clone());
        let means = |label| {
            seats
                .clone()
                .map(|player| row[columns.tally(Account { player, label })].clone())
                .collect()
        };
        Self {
            caption: game.caption().clone(),
            method,
            workload,
            seats: seats
                .clone()
                .map(|seat| row[columns.side(sides.of(seat, origin))].clone())
                .collect(),
            endings: columns
                .labels
                .iter()
                .enumerate()
                .filter(|&(label, _)| reached[label] && Some(label) != plain_end)
                .map(ending)
                .collect(),
            tallies: (0..)
                .zip(game.tallies())
                .map(|(label, text)| (text.clone(), has_means.then(|| means(label))))
                .collect(),
            plain_end: plain_end
                .filter(|&it| reached[it])
                .map(|it| row[columns.ending(it)].clone()),
            points: sides.goal.map(|goal| Points {
                tally: game.tallies()[goal.label as usize].clone(),
                measure: Measure::of(sides.goal),
                seats: has_means.then(|| stakes().collect()),
            }),
            record_labels: game.records().to_vec(),
            records,
            spread,
            mean_turns: has_means.then(|| row[Columns::TURNS].clone()),
            regret,
            has_ties,
            length,
            choice: has_worths.then(|| Choice::new(query, &columns, &roots, &solution.mix)),
            fixed_turns: fixed_turns.map(|turns| turns + *turns_so_far as u64),
            teams: seats.map(|seat| origin.team_name(seat)).collect(),
            sides: sides.at_start(),
            has_one_value,
            secrecy: game.has_secrets().then_some(solution.secrecy),
            viewer: query.viewpoint.as_ref().map(|it| it.view.seat),
            has_wins: game.has_wins(),
            has_choices: game.has_choices(),
            styles: query.styles.seats().to_vec(),
            after: options.after.clone(),
            wasted_work: query.waste.total(),
        }
    }

    /// The title of the game that was solved.
    ///
    /// ```
    /// use evenhand::odds::{self, Options};
    ///
    /// let game = evenhand::games::rules("pig")?.game(&[("goal", 10)])?;
    /// let odds = odds::solve(&game, &Options::new())?;
    /// assert_eq!(odds.title(), "Pig");
    /// assert!(odds.params().eq(game.params()));
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn title(&self) -> &str {
        self.caption.title()
    }

    /// Its parameters, as [`Game::params`](crate::Game::params) gives them.
    pub fn params(&self) -> impl Iterator<Item = (&str, i64)> {
        self.caption.params()
    }

    /// How the figures were found.
    pub fn method(&self) -> Method {
        self.method
    }

    /// How many different positions a turn can start from, as the current player sees them. A race
    /// that is solved player by player counts one player's, and a simulation or an equilibrium none.
    pub fn positions(&self) -> u64 {
        match self.workload {
            Workload::Positions(count) | Workload::Race(count) => count,
            Workload::Games { .. } | Workload::Histories { .. } => 0,
        }
    }

    /// In an [equilibrium](Method::Equilibrium), how many decisions the players can tell apart.
    /// [`Options::within`] has an example.
    pub fn information_sets(&self) -> Option<u64> {
        match self.workload {
            Workload::Histories { information_sets, .. } => Some(information_sets),
            Workload::Positions(_) | Workload::Race(_) | Workload::Games { .. } => None,
        }
    }

    /// How many games a simulation played, and from which seed.
    ///
    /// ```
    /// use evenhand::odds::{self, Options};
    ///
    /// let game = evenhand::games::rules("craps")?.game(&[])?;
    /// let odds = odds::solve(&game, &Options::new().simulate(1_000, 7))?;
    /// assert_eq!(odds.games_and_seed(), Some((1_000, 7)));
    /// assert_eq!(odds::solve(&game, &Options::new())?.games_and_seed(), None);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn games_and_seed(&self) -> Option<(u64, u64)> {
        match self.workload {
            Workload::Games { count, seed, .. } => Some((count, seed)),
            Workload::Positions(_) | Workload::Race(_) | Workload::Histories { .. } => None,
        }
    }

    /// Each seat's share of the wins, or with teams its team's share.
    pub fn seats(&self) -> &[Figure] {
        &self.seats
    }

    /// Each seat's team as the rules spell it, if they have teams.
    ///
    /// ```
    /// use evenhand::{Rules, odds};
    ///
    /// let text = "players 4\nteam seat % 2\nturn { if d2 == 1 { win } }";
    /// let odds = odds::solve(&Rules::parse("partners", text)?.game(&[])?, &odds::Options::new())?;
    /// assert_eq!(odds.teams().unwrap(), ["0", "1", "0", "1"]);
    /// assert_eq!(odds.seats()[2].exact().unwrap().to_string(), "2/3");
    /// assert_eq!(odds.gap().exact().unwrap().to_string(), "1/3");
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn teams(&self) -> Option<&[String]> {
        self.teams.as_deref()
    }

    /// The lowest seat that is not provably worse than another: in its [points](Self::points) if
    /// the game has them, and otherwise in its wins.
    pub fn best_seat(&self) -> usize {
        self.measure().best(self.standings())[0]
    }

    /// The points, if the game is played for them. [`Points`] has an example.
    pub fn points(&self) -> Option<&Points> {
        self.points.as_ref()
    }

    /// Whether the figures are those of one equilibrium, and others may have quite different ones.
    pub(crate) fn is_one_of_several(&self) -> bool {
        !self.has_one_value && self.secrecy.is_some_and(|it| it.deciders > 1)
    }

    /// Whether play can end with no winner, under a label or not.
    pub(crate) fn has_endings(&self) -> bool {
        !self.endings.is_empty() || self.plain_end.is_some()
    }

    /// False only in a game for points that has no means.
    pub(crate) fn has_standings(&self) -> bool {
        self.points.as_ref().is_none_or(|points| points.seats.is_some())
    }

    /// What the seats are ranked by, and each one's figure.
    pub(crate) fn measure(&self) -> Measure {
        self.points.as_ref().filter(|_| self.has_standings()).map_or(Measure::Wins, |it| it.measure)
    }

    pub(crate) fn standings(&self) -> &[Figure] {
        self.points.as_ref().and_then(Points::seats).unwrap_or(&self.seats)
    }

    /// For each label of `record`, its values in order. Their means are undefined if play can go on
    /// for ever. [`Record`] has an example.
    pub fn records(&self) -> impl Iterator<Item = (&str, Option<&[Record]>)> {
        let start = |label: u32| self.records.partition_point(|record| record.label < label);
        (0..).zip(&self.record_labels).map(move |(label, text)| {
            let values = &self.records[start(label)..start(label + 1)];
            (text.as_str(), self.mean_turns.as_ref().map(|_| values))
        })
    }

    /// The distribution of a tally, if [`Options::spread`](super::Options::spread) asked for it.
    /// [`Spread`] has an example.
    pub fn spread(&self) -> Option<&Spread> {
        self.spread.as_ref()
    }

    /// The chance of each ending without a winner that play could reach, `never ends` among them.
    /// An `end` with no label is left to [`plain_end`](Self::plain_end).
    pub fn endings(&self) -> impl Iterator<Item = (&str, &Figure)> {
        self.endings.iter().map(|(label, chance)| (label.as_str(), chance))
    }

    /// The chance of an `end` with no label, if play can reach one.
    ///
    /// ```
    /// use evenhand::{Rules, odds};
    ///
    /// let game = Rules::parse("once", "players 1\nturn { if d3 == 1 { win }; end }")?.game(&[])?;
    /// let odds = odds::solve(&game, &odds::Options::new())?;
    /// assert_eq!(odds.plain_end().unwrap().exact().unwrap().to_string(), "2/3");
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn plain_end(&self) -> Option<&Figure> {
        self.plain_end.as_ref()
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
    /// otherwise, in wins or in points. Unless it is exactly 0, its value is a proven upper bound.
    /// With secrets, it is the most that one player could gain.
    pub fn regret(&self) -> Option<&Figure> {
        self.regret.as_ref()
    }

    /// Whether best play meets equal options in a position that it reaches. The first listed is
    /// taken, and another could give other tallies, endings and lengths.
    ///
    /// ```
    /// use evenhand::{Rules, odds};
    ///
    /// let text = r#"players 1
    ///               turn { choose { Tea => tally "tea", Coffee => tally "coffee" }; win }"#;
    /// let game = Rules::parse("drinks.game", text)?.game(&[])?;
    /// assert!(odds::solve(&game, &odds::Options::new())?.has_ties());
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn has_ties(&self) -> bool {
        self.has_ties
    }

    /// How long games last, if [`Options::length`](super::Options::length) asked for it.
    pub fn length(&self) -> Option<&Length> {
        self.length.as_ref()
    }

    /// The same figures as if the length had not been asked for, which makes a shorter report.
    ///
    /// ```
    /// use evenhand::odds::{self, Options};
    ///
    /// let game = evenhand::games::rules("craps")?.game(&[])?;
    /// let odds = odds::solve(&game, &Options::new().length(true))?;
    /// assert!(odds.without_length().length().is_none());
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    #[must_use]
    pub fn without_length(self) -> Self {
        Self { length: None, ..self }
    }

    /// The choice that is due, if [`Options::after`](super::Options::after) stopped at one.
    /// There is none if its options are worth points that have no mean.
    pub fn choice(&self) -> Option<&Choice> {
        self.choice.as_ref()
    }

    /// The chance of an ending that is not listed: none, unless a sample only missed it.
    pub(crate) fn unlisted_ending(&self) -> Figure {
        match self.workload {
            Workload::Games { count, .. } => Figure::proportion(0.0, count),
            Workload::Positions(_) | Workload::Race(_) | Workload::Histories { .. } => {
                Figure::exactly(0)
            }
        }
    }

    /// The largest error of a share, an ending or a seat's points.
    pub(crate) fn largest_error(&self) -> f64 {
        let endings = self.endings().map(|(_, chance)| chance);
        self.seats
            .iter()
            .chain(endings)
            .chain(self.standings())
            .map(Figure::error)
            .fold(0.0, f64::max)
    }

    /// Whether those are proven so closely that those which cannot be told apart are equal
    /// for any player's purposes.
    pub(crate) fn is_precise(&self) -> bool {
        let size = self.standings().iter().map(|it| it.value().abs()).fold(1.0, f64::max);
        self.method != Method::Simulated && self.largest_error() < 1e-6 * size
    }

    /// How far apart the best seat and the worst are, in [points](Self::points) or else in wins.
    /// It is 0 in a fair game.
    pub fn gap(&self) -> Figure {
        let seats = self.standings();
        let range = |best: fn(&Figure) -> RBig, worst: fn(&Figure) -> RBig| {
            let ends = seats.iter().map(best).max().zip(seats.iter().map(worst).min());
            ends.map_or(RBig::ZERO, |(best, worst)| best - worst)
        };
        // Team-mates have one share between them, so its error opens no gap.
        if self.sides == 1 {
            return Figure::exactly(0);
        } else if seats.iter().all(|share| share.error() == 0.0) {
            return Figure::exactly(range(Figure::middle, Figure::middle));
        }
        let low = range(Figure::low, Figure::high).max(RBig::ZERO);
        let [low, high] = [low, range(Figure::high, Figure::low)].map(|end| end.to_f64().value());
        let values = seats.iter().map(Figure::value);
        let value = values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min);
        let gap =
            Figure::near(value, f64::max(high - value, value - low) + f64::EPSILON * high.max(1.0));
        if self.measure() == Measure::Wins { gap.within_0_and_1() } else { gap }
    }
}
