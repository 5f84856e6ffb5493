//! What a comparison comes to.

use dashu_int::UBig;
use dashu_ratio::RBig;

use crate::collections::Set;
use crate::odds::answer::Odds;
use crate::odds::figure::{Figure, Measure, Method};
use crate::rules::{Caption, Game, Style};

/// One player of one style, among players of another.
#[derive(Clone, Debug)]
pub(crate) struct Pairing {
    pub(crate) result: Figure,
    pub(crate) method: Method,
    /// How many games were simulated for it.
    pub(crate) games: u64,
}

impl Pairing {
    /// `tables` has the odds with that player in each seat, or once if those are all the same.
    fn new(tables: &[&Odds]) -> Self {
        let (first, seats) = (tables[0], tables[0].seats().len());
        let figures = || (0..seats).map(|seat| &tables[seat % tables.len()].standings()[seat]);
        let counts = || tables.iter().map(|odds| odds.games_and_seed().map(|(games, _)| games));
        let games = counts().flatten().sum();
        let is_all = |method| tables.iter().all(|odds| odds.method() == method);
        let total = || figures().map(Figure::value).sum::<f64>();
        let result = match first.measure() {
            _ if !is_all(Method::Simulated) => Figure::mean(figures()),
            // Games of their own in each seat make one larger sample.
            Measure::Wins if tables.len() == seats => {
                Figure::proportion(total() / seats as f64 * games as f64, games)
            }
            _ if tables.len() == seats => {
                let squares: f64 = figures().map(|it| it.error() * it.error()).sum();
                Figure::near(total() / seats as f64, squares.sqrt() / seats as f64)
            }
            // Like players share whatever is won, so only how often anyone wins is in doubt.
            Measure::Wins if first.teams().is_none() => {
                let anyone = Figure::proportion((total() * games as f64).round(), games);
                Figure::sure(0.0).plus(&(RBig::ONE / UBig::from(seats)), &anyone)
            }
            _ => Figure::mean(figures()),
        };
        let method = match games {
            0 if is_all(Method::Exact) => Method::Exact,
            0 if tables.iter().any(|odds| odds.method() == Method::Equilibrium) => {
                Method::Equilibrium
            }
            0 => Method::Bounded,
            _ => Method::Simulated,
        };
        Self { result, method, games }
    }
}

/// Each style's results against each. [`compare`](super::compare()) has an example.
///
/// Styles are given by their places in [`styles`](Self::styles), and a method that is given any
/// other number panics, as a slice does.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) caption: Caption,
    pub(crate) measure: Measure,
    /// The label of the points, if they are at stake.
    pub(crate) points: Option<String>,
    pub(crate) players: usize,
    pub(crate) has_choices: bool,
    pub(crate) has_several_sides: bool,
    /// Whether some table has secrets, and other equilibria than the one found.
    pub(crate) has_other_equilibria: bool,
    /// How many searches could only start from the true secrets.
    pub(crate) true_starts: u64,
    pub(crate) seed: u64,
    styles: Vec<Style>,
    pub(crate) pairings: Vec<Vec<Pairing>>,
    /// For each style, each seat's figure at a table of it alone.
    seats: Vec<Vec<Figure>>,
}

impl Comparison {
    /// `tables` has the seatings of each pairing, row by row.
    pub(super) fn new(game: &Game, styles: &[Style], tables: Vec<Vec<&Odds>>, seed: u64) -> Self {
        let (first, count) = (tables[0][0], styles.len());
        let mut seen = Set::default();
        let distinct = tables.iter().flatten().filter(|it| seen.insert(&it.styles));
        let row = |row: &[Vec<&Odds>]| row.iter().map(|tables| Pairing::new(tables)).collect();
        Self {
            caption: game.caption().clone(),
            measure: first.measure(),
            points: first.points().map(|points| points.tally().to_owned()),
            players: game.players(),
            has_choices: game.has_choices(),
            has_several_sides: first.sides > 1,
            has_other_equilibria: tables.iter().flatten().any(|it| it.is_one_of_several()),
            true_starts: distinct.filter_map(|it| it.secrecy).map(|it| it.true_starts).sum(),
            seed,
            styles: styles.to_vec(),
            pairings: tables.chunks(count).map(row).collect(),
            seats: tables.iter().step_by(count + 1).map(|it| it[0].standings().to_vec()).collect(),
        }
    }

    /// The styles that were compared, once each.
    pub fn styles(&self) -> &[Style] {
        &self.styles
    }

    /// What one player of a style gets among players of another, averaged over the seats: their
    /// side's share of the wins, or in a game for points its points.
    pub fn result(&self, one: usize, among: usize) -> &Figure {
        &self.pairings[one][among].result
    }

    /// How that was found.
    pub fn method(&self, one: usize, among: usize) -> Method {
        self.pairings[one][among].method
    }

    /// Each style's mean result over all the tables.
    pub(crate) fn averages(&self) -> Vec<Figure> {
        let average = |row: &Vec<Pairing>| {
            let mean = Figure::mean(row.iter().map(|pairing| &pairing.result));
            // Samples are independent, so their errors add in squares. A lone player has only one.
            let squares: f64 = row.iter().map(|it| it.result.error() * it.result.error()).sum();
            match self.players > 1 && row.iter().all(|it| it.method == Method::Simulated) {
                true => Figure::near(mean.value(), squares.sqrt() / row.len() as f64),
                false => mean,
            }
        };
        self.pairings.iter().map(average).collect()
    }

    /// The styles from the best mean result to the worst. Equal ones keep their order.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let merits: Vec<_> =
            self.averages().iter().map(|it| self.measure.merit(it).middle()).collect();
        let mut places = Vec::from_iter(0..merits.len());
        places.sort_by(|&a, &b| merits[b].cmp(&merits[a]));
        places
    }

    /// The style with the best mean result over all the tables. In a sample that may be by luck.
    pub fn best_style(&self) -> usize {
        self.ranking()[0]
    }

    /// How much better one player of a style does among others than one of their own would.
    pub(crate) fn gain(&self, one: usize, among: usize) -> Figure {
        let [new, old] = [one, among].map(|style| self.measure.merit(self.result(style, among)));
        if one == among { Figure::exactly(0) } else { new.plus(&RBig::NEG_ONE, &old) }
    }

    /// The style that is shown to beat every other, if one is. To beat a style is to do better
    /// among its players than they do.
    pub fn unbeaten(&self) -> Option<usize> {
        let beats = |one, other| one == other || self.gain(one, other).low() > RBig::ZERO;
        let mut ranking = self.ranking().into_iter().filter(|_| self.styles.len() > 1);
        ranking.find(|&one| (0..self.styles.len()).all(|other| beats(one, other)))
    }

    /// The worst style and the best.
    pub(crate) fn extremes(&self) -> (usize, usize) {
        let ranking = self.ranking();
        (ranking[ranking.len() - 1], ranking[0])
    }

    /// What skill is worth: how much a player among the worst style gains by playing the best.
    pub fn skill(&self) -> Figure {
        let (worst, best) = self.extremes();
        self.gain(best, worst)
    }

    /// The best style whose own table is not known far less well than another's.
    pub(crate) fn seat_style(&self) -> usize {
        /// A sample this close is close enough, as a part of the figure.
        const CLOSE: f64 = 0.1;
        let error = |style: usize| self.seats[style].iter().map(Figure::error).fold(0.0, f64::max);
        let least = (0..self.styles.len()).map(error).fold(f64::MAX, f64::min);
        let is_known = |&style: &usize| {
            self.method(style, style) != Method::Simulated
                || error(style)
                    <= (2.0 * least).max(CLOSE * self.result(style, style).value().abs())
        };
        self.ranking().into_iter().find(is_known).unwrap_or_default()
    }

    /// What the seat is worth: how much the best seat gains over the mean, at a table of the best
    /// style. If that was sampled too thinly to tell, it is the table of the next best.
    pub fn seat_edge(&self) -> Figure {
        let style = self.seat_style();
        let merits: Vec<_> = self.seats[style].iter().map(|it| self.measure.merit(it)).collect();
        let Some(best) =
            merits.iter().max_by_key(|it| it.middle()).filter(|_| self.has_several_sides)
        else {
            return Figure::exactly(0);
        };
        // Any seat might be the best, so its figure is as uncertain as the least certain.
        let best = best.widened_to(merits.iter().map(Figure::error).fold(0.0, f64::max));
        best.plus(&RBig::NEG_ONE, &self.measure.merit(self.result(style, style)))
    }
}
