//! One game at many settings of its parameters.

pub(crate) mod grid;

use self::grid::Grid;
use super::answer::Odds;
use super::budget::Backoff;
use super::options::{Options, Precision};
use super::solve::simulate;
use super::solve::solve;
use super::solver::{Job, Local, Solver};
use crate::collections::string_bytes;
use crate::error::{Error, ErrorKind, Mark, Result};
use crate::rules::{Game, Rules, params};
use crate::work::{Ledger, Reservation, Stage};

/// Solves the game at every setting of the grid, and finds the fairest.
///
/// Unless the options say which, a setting may get decimals where [`solve`](super::solve()) would find
/// fractions: a sweep tries less hard for them once they have proved too long at other settings.
///
/// ```
/// use evenhand::odds::{self, Grid, Options};
///
/// let grid = Grid::new().vary("goal", [10]).vary("head_start", 0..=9);
/// let sweep = odds::sweep(&evenhand::games::rules("pig")?, &grid, &Options::new())?;
///
/// let gaps: Vec<f64> = sweep.runs().map(|run| run.odds().unwrap().gap().value()).collect();
/// let fairest = sweep.fairest().unwrap();
/// assert!(gaps.iter().all(|&gap| gap >= gaps[fairest.place()]));
/// assert_eq!(fairest.setting(), [("goal", 10), ("head_start", 8)]);
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`Rules::game`] and [`solve`](super::solve()) at any setting. A setting that a
/// `require` turns down is only noted, unless all are.
pub fn sweep(rules: &Rules, grid: &Grid, options: &Options) -> Result<Sweep> {
    sweep_with(&mut Local, rules, grid, options)
}

pub(crate) fn sweep_with(
    solver: &mut dyn Solver,
    rules: &Rules,
    grid: &Grid,
    options: &Options,
) -> Result<Sweep> {
    let settings = grid.settings()?;
    check(rules, grid, options)?;
    let (mut results, mut bytes, mut backoff) = (Vec::new(), 0, Backoff::new());
    let memory = options.control.ledger();
    let options_at = |place: usize, effort| Options {
        precision: options.precision.with_effort(effort),
        control: options
            .control
            .for_setting(place + 1, grid.len())
            .under(&memory.coarse_snapshot()),
        ..options.clone()
    };
    let job = |(place, effort)| Job {
        setting: params::typed(&grid.setting(place)),
        options: options_at(place, effort),
    };
    let mut results_held = memory.estimate();
    for (place, setting) in settings.enumerate() {
        solver.expect(&mut (place..grid.len()).zip(backoff.forecast()).map(job));
        let is_crowded = memory.is_mostly_held();
        let advise = |error: Error| match is_crowded && error.is(Mark::OutOfMemory) {
            true => error
                .with_note("the results so far take most of it, so sweep fewer settings at once"),
            false => error,
        };
        let options = options_at(place, backoff.effort);
        let result = solve_setting(solver, rules, &setting, &options).map_err(advise)?;
        backoff = backoff.after_wasting(result.odds().map_or(0, |odds| odds.wasted_work));
        bytes += result.bytes();
        results_held.resize(bytes).map_err(advise)?;
        results.push(result);
    }
    let (contenders, fairest) = contest(&results);
    let first_solved = || results.iter().position(|result| result.odds().is_some());
    let featured = rules.game(&grid.setting(fairest.or_else(first_solved).unwrap_or(0)))?;
    let (swept, grid) = (grid.swept(), grid.clone());
    Ok(Sweep { swept, grid, results, contenders, fairest, featured, bytes })
}

/// Finds a setting that makes no sense before any time goes into the others.
fn check(rules: &Rules, grid: &Grid, options: &Options) -> Result<()> {
    let count = grid.len();
    if let Some(name) = grid.without_values() {
        return Err(Error::new(ErrorKind::BadInput, format!("`{name}` has no values to sweep")));
    } else if let Precision::Simulate { games, .. } = options.precision {
        simulate::check_count(games)?;
    }
    let (mut first_refusal, mut is_any_accepted) = (None, false);
    // The last is tried early, as it is the likeliest to be past a limit.
    for (done, place) in (0..).zip([0, count - 1].into_iter().chain(1..count - 1)) {
        options.control.report(Stage::Compiling, done, count as u64);
        options.control.check_cancelled()?;
        match rules.game(&grid.setting(place)) {
            Ok(_) => is_any_accepted = true,
            Err(error) if error.is_refusal() => _ = first_refusal.get_or_insert(error),
            Err(error) => return Err(error),
        }
    }
    first_refusal.filter(|_| !is_any_accepted).map_or(Ok(()), Err)
}

fn solve_setting(
    solver: &mut dyn Solver,
    rules: &Rules,
    setting: &[(&str, i64)],
    options: &Options,
) -> Result<RunResult> {
    let game = match rules.clone().within(options.control.ledger()).game(setting) {
        Err(refusal) if refusal.is_refusal() => {
            return Ok(RunResult::Refused(refusal.message().to_owned()));
        }
        game => game?,
    };
    let locate = |error: Error| error.with_note(format!("with {}", spelled(setting)));
    Ok(RunResult::Solved(Box::new(solver.solve(&game, options).map_err(locate)?)))
}

/// What is kept of one setting. The game itself is too large to keep.
#[derive(Clone, Debug)]
enum RunResult {
    Solved(Box<Odds>),
    /// With the message of the `require`.
    Refused(String),
}

impl RunResult {
    fn odds(&self) -> Option<&Odds> {
        match self {
            Self::Solved(odds) => Some(odds),
            Self::Refused(_) => None,
        }
    }

    fn bytes(&self) -> usize {
        /// A result lies among the blocks that its solver freed, and leaves gaps too small to
        /// reuse.
        const GAPS: usize = 320;
        let on_heap = match self {
            Self::Solved(odds) => size_of::<Odds>() + odds.bytes(),
            Self::Refused(message) => string_bytes(message),
        };
        size_of::<Self>() + GAPS + on_heap
    }
}

/// A game solved at every setting of a [`Grid`]. [`sweep`] has an example.
#[derive(Clone, Debug)]
pub struct Sweep {
    grid: Grid,
    /// At least one is solved.
    results: Vec<RunResult>,
    /// The names of the parameters that vary.
    pub(crate) swept: Vec<String>,
    contenders: Vec<usize>,
    fairest: Option<usize>,
    featured: Game,
    bytes: usize,
}

impl Sweep {
    /// Each setting, in the order of the grid.
    pub fn runs(&self) -> impl ExactSizeIterator<Item = Run<'_>> + Clone {
        (0..self.results.len()).map(|place| Run { sweep: self, place })
    }

    /// The run with the least [gap](Odds::gap); of equal ones, the first. There is none if the
    /// number of players varies, since gaps then do not compare, or if points are at stake and no
    /// setting has a mean of them.
    pub fn fairest(&self) -> Option<Run<'_>> {
        self.fairest.map(|place| Run { sweep: self, place })
    }

    /// The runs whose gap is not provably wider than another's, the fairest among them. Where there
    /// are several, they are equally fair, or the figures are too rough to tell them apart.
    ///
    /// ```
    /// use evenhand::odds::{self, Grid, Options};
    ///
    /// let rules = evenhand::Rules::parse("coin", "players 2\nparam n = 1\nturn { win }")?;
    /// let sweep = odds::sweep(&rules, &Grid::new().vary("n", 1..=3), &Options::new())?;
    /// assert_eq!(sweep.contenders().count(), 3);
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn contenders(&self) -> impl Iterator<Item = Run<'_>> {
        self.contenders.iter().map(|&place| Run { sweep: self, place })
    }

    /// Solves the setting that a [page](crate::report::html::sweep) dwells on once more, perhaps
    /// with other options. That is the fairest, or else the first that was solved.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](super::solve()). This sweep counts against the memory limit.
    pub fn solve_featured(&self, options: &Options) -> Result<Odds> {
        let memory = options.control.ledger();
        let _held = self.enter_in(&memory);
        solve(&self.featured, &options.clone().control(options.control.under(&memory)))
    }

    /// Counts this sweep against the limit of work that goes on beside it.
    pub(crate) fn enter_in(&self, memory: &Ledger) -> Reservation {
        let mut held = memory.estimate();
        held.record(self.bytes);
        held
    }

    /// The figures of each run that was solved.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (usize, &Odds)> + Clone {
        solved(&self.results)
    }

    pub(crate) fn featured(&self) -> &Game {
        &self.featured
    }

    /// Whether the contenders' gaps are known so well that those left are as good as equal.
    pub(crate) fn is_precise(&self) -> bool {
        self.contenders().filter_map(|run| run.odds()).all(Odds::is_precise)
    }

    /// Whether no setting is fairer than another, for want of rivals or since all gaps are equal.
    pub(crate) fn is_level(&self) -> bool {
        let solved = self.solved().count();
        self.contenders.len() == solved
            && (self.solved().all(|(_, odds)| odds.sides == 1) || solved > 1 && self.is_precise())
    }

    /// The run that a report marks as the fairest, unless none stands out.
    pub(crate) fn marked(&self) -> Option<usize> {
        self.fairest.filter(|_| !self.is_level())
    }
}

/// One setting of a [`Sweep`], which was either solved or turned down by the rules.
///
/// ```
/// use evenhand::odds::{self, Grid, Options};
///
/// let text = "players 2\nparam n = 1\nrequire n > 0, \"no turns\"\nturn { win }";
/// let rules = evenhand::Rules::parse("first", text)?;
/// let sweep = odds::sweep(&rules, &Grid::new().vary("n", [0, 1]), &Options::new())?;
/// let refusals: Vec<_> = sweep.runs().map(|run| run.refusal()).collect();
/// assert_eq!(refusals, [Some("no turns"), None]);
/// # Ok::<(), evenhand::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Run<'s> {
    sweep: &'s Sweep,
    place: usize,
}

impl<'s> Run<'s> {
    /// Its place among the [runs](Sweep::runs), from 0.
    pub fn place(&self) -> usize {
        self.place
    }

    /// The value of each parameter of the grid. [`Odds::params`] has the others too.
    pub fn setting(&self) -> Vec<(&'s str, i64)> {
        self.sweep.grid.setting(self.place)
    }

    /// The figures, unless the setting was turned down.
    pub fn odds(&self) -> Option<&'s Odds> {
        self.sweep.results[self.place].odds()
    }

    /// The message of the `require` that turned it down, if one did.
    pub fn refusal(&self) -> Option<&'s str> {
        match &self.sweep.results[self.place] {
            RunResult::Solved(_) => None,
            RunResult::Refused(message) => Some(message),
        }
    }

    /// The part of the setting that varies.
    pub(crate) fn swept(&self) -> Vec<(&'s str, i64)> {
        let mut setting = self.setting();
        setting.retain(|(name, _)| self.sweep.swept.iter().any(|swept| swept == name));
        setting
    }

    /// The same, as in `goal=20 players=3`.
    pub(crate) fn label(&self) -> String {
        let swept = self.swept();
        if swept.is_empty() { "the default setting".to_owned() } else { spelled(&swept) }
    }
}

impl std::fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Run").field(&self.setting()).field(&self.sweep.results[self.place]).finish()
    }
}

fn solved(results: &[RunResult]) -> impl Iterator<Item = (usize, &Odds)> + Clone {
    results.iter().enumerate().filter_map(|(place, result)| Some((place, result.odds()?)))
}

/// The places of the contenders, and of the fairest of them.
fn contest(results: &[RunResult]) -> (Vec<usize>, Option<usize>) {
    let players = solved(results).map(|(_, odds)| odds.seats().len());
    if players.clone().min() != players.max() {
        return (Vec::new(), None);
    }
    let ranked = || solved(results).filter(|(_, odds)| odds.has_standings());
    let least = ranked().map(|(_, odds)| odds.gap().high()).min().unwrap_or_default();
    let contenders: Vec<_> = ranked().filter(|(_, odds)| odds.gap().low() <= least).collect();
    let fairest = if contenders.iter().all(|(_, odds)| odds.is_precise()) {
        contenders.first()
    } else {
        contenders.iter().min_by(|a, b| a.1.gap().value().total_cmp(&b.1.gap().value()))
    };
    (contenders.iter().map(|&(place, _)| place).collect(), fairest.map(|&(place, _)| place))
}

fn spelled(setting: &[(&str, i64)]) -> String {
    params::typed(setting).join(" ")
}
