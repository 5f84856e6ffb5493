//! One game at many settings of its parameters.

use super::answer::Odds;
use super::exact::SPARE_WORK;
use super::options::{Options, Precision};
use super::params::Settings;
use super::simulate;
use crate::collections::{heap_bytes, string_bytes};
use crate::error::{Cause, Error, Mark, Result};
use crate::limits::{Limit, SWEEP_RUNS};
use crate::rules::{Game, Rules};
use crate::work::{Control, Stage};

/// One setting.
#[derive(Debug)]
pub(crate) enum Run {
    /// With the value of each of the game's parameters. The game itself is too large to keep.
    Solved(Vec<i64>, Box<Odds>),
    /// With the message of the `require`.
    Refused(String),
}

impl Run {
    fn odds(&self) -> Option<&Odds> {
        match self {
            Self::Solved(_, odds) => Some(odds),
            Self::Refused(_) => None,
        }
    }

    fn bytes(&self) -> usize {
        /// A result lies among the blocks that its solver freed, and leaves gaps too small to reuse.
        const GAPS: usize = 320;
        size_of::<Self>()
            + GAPS
            + match self {
                Self::Solved(params, odds) => heap_bytes(params) + size_of::<Odds>() + odds.bytes(),
                Self::Refused(message) => string_bytes(message),
            }
    }
}

/// Every combination of some values, numbered so that the last parameter changes fastest.
#[derive(Debug)]
struct Grid(Settings);

impl Grid {
    fn len(&self) -> usize {
        self.0.iter().fold(1, |count, (_, values)| values.len().saturating_mul(count))
    }

    fn setting(&self, mut place: usize) -> Vec<(&str, i64)> {
        let mut setting = Vec::new();
        for (name, values) in self.0.iter().rev() {
            setting.insert(0, (name.as_str(), values[place % values.len()]));
            place /= values.len();
        }
        setting
    }

    /// The names of the parameters that vary, or all if none does.
    fn swept(&self) -> Vec<String> {
        let is_swept = |values: &[i64]| values.len() > 1 || self.len() == 1;
        self.0.iter().filter(|(_, values)| is_swept(values)).map(|(name, _)| name.clone()).collect()
    }

    /// Finds a setting that makes no sense before any time goes into the others.
    fn check(&self, rules: &Rules, control: &Control) -> Result<()> {
        let count = self.len();
        let (mut first_refusal, mut is_any_accepted) = (None, false);
        // The last is tried early, as it is the likeliest to be past a limit.
        for (done, place) in (0..).zip([0, count - 1].into_iter().chain(1..count - 1)) {
            control.report(Stage::Compiling, done, count as u64);
            control.check(0)?;
            match rules.game(&self.setting(place)) {
                Ok(_) => is_any_accepted = true,
                Err(error) if error.is(Mark::Refusal) => _ = first_refusal.get_or_insert(error),
                Err(error) => return Err(error),
            }
        }
        first_refusal.filter(|_| !is_any_accepted).map_or(Ok(()), Err)
    }
}

/// A game solved at every combination of some values.
#[derive(Debug)]
pub struct Sweep {
    grid: Grid,
    /// At least one is solved.
    pub(crate) runs: Vec<Run>,
    /// The names of the parameters that vary.
    pub(crate) swept: Vec<String>,
    /// The places of the runs whose gap is not provably wider than another's. None if the number
    /// of players varies, since gaps then do not compare.
    pub(crate) contenders: Vec<usize>,
    /// The contender with the least gap between its best and worst seat; of equal ones, the first.
    pub(crate) fairest: Option<usize>,
    featured: Game,
    bytes: usize,
}

impl Sweep {
    /// Solves the game at each setting.
    ///
    /// # Errors
    ///
    /// An error other than a `require`'s, or the first `require`'s if all are refused.
    pub fn new(rules: &Rules, params: Settings, options: &Options) -> Result<Self> {
        let (grid, control) = (Grid(params), &options.control);
        if grid.len() > SWEEP_RUNS {
            return Err(Limit::SweepRuns.into_error());
        } else if let Precision::Simulate { games, .. } = options.precision {
            simulate::check_count(games)?;
        }
        grid.check(rules, control)?;
        let (mut runs, mut bytes) = (Vec::new(), 0);
        let (mut options, mut wasted_work) = (options.clone(), 0);
        for place in 0..grid.len() {
            options.control = control.for_setting(place + 1, grid.len());
            let is_crowded = control.room.holding(bytes).is_mostly_held();
            let advise = |error: Error| match is_crowded && error.is(Mark::OutOfMemory) {
                true => error.with_note(
                    "the results so far take most of it, so sweep fewer settings at once",
                ),
                false => error,
            };
            let run = run(rules, &grid.setting(place), &options, bytes).map_err(advise)?;
            // Fractions that proved too long at some settings are likely to at the rest.
            let wasted_now = run.odds().map_or(0, |odds| odds.wasted_work);
            wasted_work += wasted_now;
            if let Precision::Auto(effort) = &mut options.precision
                && wasted_now > 0
                && wasted_work >= SPARE_WORK
            {
                *effort = effort.slighter();
            }
            bytes += run.bytes();
            control.room.hold(bytes).map_err(advise)?;
            runs.push(run);
        }

        let (contenders, fairest) = contest(&runs);
        let first_solved = || runs.iter().position(|run| run.odds().is_some());
        let featured = rules.game(&grid.setting(fairest.or_else(first_solved).unwrap_or(0)))?;
        Ok(Self { swept: grid.swept(), grid, runs, contenders, fairest, featured, bytes })
    }

    /// The handle for work that goes on while this sweep is held.
    pub fn beside(&self, control: &Control) -> Control {
        control.holding(self.bytes)
    }

    /// Each run that was solved, with its place.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (usize, &Odds)> + Clone {
        solved(&self.runs)
    }

    /// The game that a report dwells on: the fairest, or else the first.
    pub fn featured(&self) -> &Game {
        &self.featured
    }

    /// The parameters of a run: all if it was solved, and otherwise those that the user set.
    pub(crate) fn params(&self, place: usize) -> Vec<(&str, i64)> {
        match &self.runs[place] {
            Run::Solved(values, _) => self
                .featured
                .params()
                .zip(values)
                .map(|((name, _), &value)| (name, value))
                .collect(),
            Run::Refused(_) => self.grid.setting(place),
        }
    }

    fn swept_params(&self, place: usize) -> impl Iterator<Item = (&str, i64)> {
        let is_swept = |(name, _): &(&str, i64)| self.swept.iter().any(|swept| swept == name);
        self.grid.setting(place).into_iter().filter(is_swept)
    }

    /// The values of a run's swept parameters.
    pub(crate) fn values(&self, place: usize) -> Vec<String> {
        self.swept_params(place).map(|(_, value)| value.to_string()).collect()
    }

    /// The swept parameters of a run, as in `goal=20 players=3`.
    pub(crate) fn label(&self, place: usize) -> String {
        spelled(self.swept_params(place))
    }

    /// Whether the contenders' gaps are known so well that those left are as good as equal.
    pub(crate) fn is_precise(&self) -> bool {
        self.contenders.iter().filter_map(|&place| self.runs[place].odds()).all(Odds::is_precise)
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

/// `bytes_held` is what the earlier runs take.
fn run(
    rules: &Rules,
    setting: &[(&str, i64)],
    options: &Options,
    bytes_held: usize,
) -> Result<Run> {
    let game = match rules.clone().within(options.control.room.holding(bytes_held)).game(setting) {
        Err(refusal) if refusal.is(Mark::Refusal) => {
            return Ok(Run::Refused(refusal.message().to_owned()));
        }
        game => game?,
    };
    let options = options.clone().control(options.control.holding(bytes_held));
    let locate = |error: Error| error.with_note(format!("with {}", spelled(setting.to_vec())));
    let odds = super::solve(&game, &options).map_err(locate)?;
    Ok(Run::Solved(game.params().map(|(_, value)| value).collect(), Box::new(odds)))
}

fn solved(runs: &[Run]) -> impl Iterator<Item = (usize, &Odds)> + Clone {
    runs.iter().enumerate().filter_map(|(place, run)| Some((place, run.odds()?)))
}

/// The contenders, and the fairest of them.
fn contest(runs: &[Run]) -> (Vec<usize>, Option<usize>) {
    let players = solved(runs).map(|(_, odds)| odds.seats().len());
    if players.clone().min() != players.max() {
        return (Vec::new(), None);
    }
    let least = solved(runs).map(|(_, odds)| odds.gap().high()).min().unwrap_or_default();
    let contenders: Vec<_> = solved(runs).filter(|(_, odds)| odds.gap().low() <= least).collect();
    let fairest = if contenders.iter().all(|(_, odds)| odds.is_precise()) {
        contenders.first()
    } else {
        contenders.iter().min_by(|a, b| a.1.gap().value().total_cmp(&b.1.gap().value()))
    };
    (contenders.iter().map(|&(place, _)| place).collect(), fairest.map(|&(place, _)| place))
}

fn spelled<'a>(setting: impl IntoIterator<Item = (&'a str, i64)>) -> String {
    setting.into_iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}
