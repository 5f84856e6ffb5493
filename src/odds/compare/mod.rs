//! Styles of play against one another.
//!
//! A *pairing* is one player of one style among players of another, and a *seating* puts that
//! player in one seat. Each seating is an ordinary solve or simulation.

pub(crate) mod comparison;
mod plan;

use std::borrow::Cow;

use self::comparison::Comparison;
use self::plan::Plan;
use super::answer::Odds;
use super::budget::{Backoff, Effort};
use super::options::{Options, Precision};
use super::solve::simulate;
use super::solver::{Job, Local, Solver};
use crate::collections::{Map, Set};
use crate::error::{Cause, Error, ErrorKind, Mark, Result};
use crate::limits::{COMPARED_STYLES, Limit, SEATINGS};
use crate::random::Random;
use crate::rules::{Game, Play, Style};
use crate::work::{Control, Ledger, Reservation};

/// The steps of exploring within which a game counts as quick to solve. They take a few seconds.
const PATIENCE: u64 = 2_000_000_000;
/// Once a seating has proved too large, the others are likely to, and get this part of that.
const LESS_PATIENCE: u64 = 64;

/// Settings for [`compare`], which has an example.
#[derive(Clone, Debug, Default)]
pub struct CompareOptions {
    styles: Vec<Style>,
    games: Option<u64>,
    seed: u64,
    control: Control,
}

impl CompareOptions {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the styles to compare. By default they are `random`, each strategy that takes no
    /// numbers, and `best` if the game can be solved quickly, or else a search that fits the time.
    #[must_use]
    pub fn styles(mut self, styles: impl IntoIterator<Item = Style>) -> Self {
        self.styles = styles.into_iter().collect();
        self
    }

    /// Sets the games to play in each seating that cannot be solved. By default they all take about
    /// a minute together.
    #[must_use]
    pub fn games(mut self, games: u64) -> Self {
        self.games = Some(games);
        self
    }

    /// Sets the seed that those games follow from. By default it is 0.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets the memory limit, the threads and the means to cancel.
    #[must_use]
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }
}

/// Seats one player of each style among players of each style, in every seat in turn. It solves
/// where that is quick or a player plays their best, and simulates elsewhere.
///
/// ```
/// use evenhand::odds::{self, CompareOptions, Method, Style};
///
/// let game = evenhand::games::rules("pig")?.game(&[("goal", 20)])?;
/// let styles = [Style::strategy("hold_at", [4]), Style::strategy("hold_at", [20])];
/// let options = CompareOptions::new().styles(styles.clone());
/// let comparison = odds::compare(&game, &options.games(1_000).seed(7))?;
///
/// assert_eq!(comparison.styles(), styles);
/// assert!(comparison.result(1, 0).value() > 0.7);
/// assert_ne!(comparison.method(1, 0), Method::Simulated);
/// assert_eq!((comparison.best_style(), comparison.unbeaten()), (1, Some(1)));
/// assert!(comparison.skill().value() > comparison.seat_edge().value());
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve`](super::solve()) in any seating. Also if there are too many seatings, or if
/// points are at stake and play can go on for ever.
pub fn compare(game: &Game, options: &CompareOptions) -> Result<Comparison> {
    compare_with(&mut Local, game, options)
}

pub(crate) fn compare_with(
    solver: &mut dyn Solver,
    game: &Game,
    options: &CompareOptions,
) -> Result<Comparison> {
    options.styles.iter().try_for_each(|style| game.check_style(style))?;
    options.games.map(simulate::check_count).transpose()?;
    let memory = options.control.ledger();
    let mut contest = Contest {
        game,
        options,
        results: Map::default(),
        held: memory.estimate(),
        memory,
        patience: PATIENCE,
        backoff: Backoff::new(),
        seatings: 0,
    };
    let (styles, mut plan) = contest.styles(solver)?;
    let pairings = || styles.iter().flat_map(|one| styles.iter().map(move |rest| (one, rest)));
    let mut seen = Set::from_iter(contest.results.keys().cloned());
    let mut open = Vec::from_iter(pairings().flat_map(|(one, rest)| seatings(game, one, rest)));
    open.retain(|seating| seen.insert(seating.clone()));
    contest.seatings = seen.len();
    for (place, seating) in open.iter().enumerate() {
        solver.expect(&mut contest.forecast(&open[place..], &plan));
        contest.settle(solver, seating, &mut plan)?;
    }
    let tables = |(one, rest)| seatings(game, one, rest).map(|it| &contest.results[&it]).collect();
    Ok(Comparison::new(game, &styles, pairings().map(tables).collect(), options.seed))
}

/// One for each seat that the one player can have, or one in all if that makes no difference.
fn seatings(game: &Game, one: &Style, rest: &Style) -> impl Iterator<Item = Vec<Style>> {
    let seats = if one == rest || !game.has_choices() { 1 } else { game.players() };
    (0..seats).map(move |seat| match game.has_choices() {
        true => (0..game.players()).map(|at| if at == seat { one } else { rest }.clone()).collect(),
        false => vec![Play::Random.into(); game.players()],
    })
}

fn has_search(seating: &[Style]) -> bool {
    seating.iter().any(|style| style.playouts().is_some())
}

/// Whether it can be simulated without being solved.
fn may_give_up(seating: &[Style]) -> bool {
    !seating.iter().any(Style::needs_solving)
}

/// A comparison under way.
struct Contest<'a> {
    game: &'a Game,
    options: &'a CompareOptions,
    results: Map<Vec<Style>, Odds>,
    memory: Ledger,
    held: Reservation,
    patience: u64,
    backoff: Backoff,
    /// How many different ones there are, once that is known.
    seatings: usize,
}

impl Contest<'_> {
    /// The styles to compare, and how many games their seatings get.
    fn styles(&mut self, solver: &mut dyn Solver) -> Result<(Vec<Style>, Plan)> {
        let (game, CompareOptions { styles, games, control, .. }) = (self.game, self.options);
        let mut seen = Set::default();
        let mut styles: Vec<Style> = styles.iter().filter(|&it| seen.insert(it)).cloned().collect();
        let is_default = styles.is_empty();
        if is_default {
            let plain = game.strategies().filter(|(_, numbers)| numbers.is_empty());
            styles.push(Play::Random.into());
            styles.extend(plain.map(|(name, _)| Style::strategy(name, [])));
            styles.push(Play::Best.into());
        }
        let count = styles.len();
        if count > COMPARED_STYLES || count + count * (count - 1) * game.players() > SEATINGS {
            return Err(Limit::Seatings.into_error());
        }
        if is_default
            && game.has_choices()
            && !self.solve(solver, &vec![Play::Best.into(); game.players()], true)?
        {
            styles[count - 1] = plan::affordable_search(game, &styles[..count - 1], control)?;
        }
        let plan = Plan::new(game, &styles, *games);
        Ok((styles, plan))
    }

    fn settle(
        &mut self,
        solver: &mut dyn Solver,
        seating: &[Style],
        plan: &mut Plan,
    ) -> Result<()> {
        if !has_search(seating) && self.solve(solver, seating, may_give_up(seating))? {
            return Ok(());
        }
        let options = self.options_to_simulate(seating, self.results.len(), plan)?;
        let odds = solver.solve(self.game, &options);
        self.keep(seating.to_vec(), odds)
    }

    /// What settling these seatings will ask for, if they go like those so far.
    fn forecast(&self, seatings: &[Vec<Style>], plan: &Plan) -> impl Iterator<Item = Job> {
        let (mut plan, mut efforts) = (Cow::Borrowed(plan), self.backoff.forecast());
        let steps = move |(number, seating): (usize, &Vec<Style>)| {
            let (searches, may_give_up) = (has_search(seating), may_give_up(seating));
            let effort = if searches { None } else { efforts.next() };
            let solve = effort.map(|effort| self.options_to_solve(seating, may_give_up, effort));
            let simulate = (searches || (may_give_up && self.patience < PATIENCE))
                .then(|| self.options_to_simulate(seating, number, plan.to_mut()).ok());
            solve.into_iter().chain(simulate.flatten())
        };
        let job = |options| Job { setting: self.game.settings().to_vec(), options };
        (self.results.len()..).zip(seatings).flat_map(steps).map(job)
    }

    /// Gives whether it did.
    fn solve(
        &mut self,
        solver: &mut dyn Solver,
        seating: &[Style],
        may_give_up: bool,
    ) -> Result<bool> {
        let options = self.options_to_solve(seating, may_give_up, self.backoff.effort);
        match solver.solve(self.game, &options) {
            Err(error)
                if may_give_up
                    && (error.kind() == ErrorKind::Limit || error.is(Mark::Stalling)) =>
            {
                self.patience = PATIENCE / LESS_PATIENCE;
                Ok(false)
            }
            odds => self.keep(seating.to_vec(), odds).map(|()| true),
        }
    }

    fn options_to_solve(&self, seating: &[Style], may_give_up: bool, effort: Effort) -> Options {
        let patience = may_give_up.then_some(self.patience);
        Options { patience, precision: Precision::Auto(effort), ..self.options_for(seating) }
    }

    /// `number` counts the seatings before this one.
    fn options_to_simulate(
        &self,
        seating: &[Style],
        number: usize,
        plan: &mut Plan,
    ) -> Result<Options> {
        let options = self.options_for(seating);
        let games = plan.games(self.game, &options)?;
        // Each seating has games of its own, so that their errors are independent.
        Ok(options.simulate(games, Random::stream(self.options.seed, number as u64).next_u64()))
    }

    fn options_for(&self, seating: &[Style]) -> Options {
        let (control, number) =
            (self.options.control.under(&self.memory.coarse_snapshot()), self.results.len() + 1);
        let control =
            if self.seatings > 0 { control.for_setting(number, self.seatings) } else { control };
        Options { has_records: false, ..Options::new() }.styles(seating.to_vec()).control(control)
    }

    fn keep(&mut self, seating: Vec<Style>, odds: Result<Odds>) -> Result<()> {
        let locate = |error: Error| {
            let styles: Vec<String> = seating.iter().map(Style::to_string).collect();
            error.with_note(format!("with the styles {}", styles.join(",")))
        };
        let odds = odds.map_err(locate)?;
        if !odds.has_standings() {
            let message = "play can go on for ever, so there are no mean points to compare";
            return Err(locate(Error::new(ErrorKind::BadInput, message)));
        }
        self.backoff = self.backoff.after_wasting(odds.wasted_work);
        self.held.grow(size_of::<Odds>() + odds.bytes() + size_of_val(&seating[..]))?;
        self.results.insert(seating, odds);
        Ok(())
    }
}
