//! One game at many settings of its parameters.

use super::answer::{Method, Odds};
use super::figure::Figure;
use super::options::Options;
use crate::error::{Cause, Error, Mark, Result};
use crate::limits::{Limit, SWEEP_RUNS};
use crate::rules::{Game, Rules};

/// A figure, with room for a fraction of a few words.
const BYTES_A_FIGURE: usize = 160;

/// One setting, solved or refused by a `require`.
#[derive(Debug)]
pub(crate) struct Run {
    /// The parameters that the user set, in the user's order.
    pub(crate) setting: Vec<(String, i64)>,
    pub(crate) result: Result<(Game, Odds)>,
}

/// A game solved at every combination of some values.
#[derive(Debug)]
pub struct Sweep {
    /// The last parameter changes fastest. At least one run is solved.
    pub(crate) runs: Vec<Run>,
    /// The names of the parameters that vary.
    pub(crate) swept: Vec<String>,
}

impl Sweep {
    /// Solves the game at each setting.
    ///
    /// # Errors
    ///
    /// The first error other than a `require`'s, or the first `require`'s if all are refused.
    pub fn new(rules: &Rules, params: &[(String, Vec<i64>)], options: &Options) -> Result<Self> {
        let count =
            params.iter().fold(1usize, |count, (_, values)| count.saturating_mul(values.len()));
        if count > SWEEP_RUNS {
            return Err(Limit::SweepRuns.into_error());
        }
        let setting = |mut number: usize| {
            let mut setting = Vec::new();
            for (name, values) in params.iter().rev() {
                setting.insert(0, (name.clone(), values[number % values.len()]));
                number /= values.len();
            }
            setting
        };
        let game = |setting: &[(String, i64)]| {
            rules.game(
                &setting.iter().map(|(name, value)| (name.as_str(), *value)).collect::<Vec<_>>(),
            )
        };
        // A setting that makes no sense is found before any time goes into the others.
        let mut errors =
            (0..count).filter_map(|number| game(&setting(number)).err()).collect::<Vec<Error>>();
        if let Some(first) = errors
            .iter()
            .position(|error| !error.is(Mark::Refusal))
            .or((errors.len() == count).then_some(0))
        {
            return Err(errors.swap_remove(first));
        }
        let mut bytes_held = 0;
        let run = |number| {
            let setting = setting(number);
            let result = match game(&setting) {
                Ok(game) => {
                    let odds = super::solve(&game, options)
                        .map_err(|error| error.with_note(format!("with {}", spelled(&setting))))?;
                    bytes_held += game.bytes() + odds.figure_count() * BYTES_A_FIGURE;
                    options.control.check(bytes_held)?;
                    Ok((game, odds))
                }
                Err(refusal) => Err(refusal),
            };
            Ok(Run { setting, result })
        };
        let varies = |(_, values): &&(String, Vec<i64>)| values.len() > 1;
        let mut swept: Vec<String> =
            params.iter().filter(varies).map(|(name, _)| name.clone()).collect();
        if swept.is_empty() {
            swept.extend(params.iter().map(|(name, _)| name.clone()));
        }
        Ok(Self { runs: (0..count).map(run).collect::<Result<_>>()?, swept })
    }

    /// About how many figures it has.
    pub(crate) fn figure_count(&self) -> usize {
        self.solved().map(|(.., odds)| odds.figure_count()).sum()
    }

    /// Each run that was solved, with its place.
    pub(crate) fn solved(&self) -> impl Iterator<Item = (usize, &Game, &Odds)> {
        self.runs.iter().enumerate().filter_map(|(place, run)| {
            run.result.as_ref().ok().map(|(game, odds)| (place, game, odds))
        })
    }

    /// The places of the runs whose gap is not provably wider than another's. None if the number
    /// of players varies, since gaps then do not compare.
    pub(crate) fn contenders(&self) -> Vec<usize> {
        let players: Vec<usize> = self.solved().map(|(_, game, _)| game.players()).collect();
        if players.iter().any(|&count| count != players[0]) {
            return Vec::new();
        }
        let gaps: Vec<(usize, Figure)> =
            self.solved().map(|(place, _, odds)| (place, odds.gap())).collect();
        let least = gaps.iter().map(|(_, gap)| gap.high()).min().unwrap_or_default();
        gaps.iter().filter(|(_, gap)| gap.low() <= least).map(|&(place, _)| place).collect()
    }

    /// The run with the least gap between its best and worst seat; of equal ones, the first.
    pub(crate) fn fairest(&self) -> Option<(usize, &Game, &Odds)> {
        let contenders = self.contenders();
        let mut runs = self.solved().filter(|(place, ..)| contenders.contains(place)).peekable();
        match runs.peek()?.2.method() {
            Method::Simulated => {
                runs.min_by(|a, b| a.2.gap().value().total_cmp(&b.2.gap().value()))
            }
            _ => runs.next(),
        }
    }

    /// The game that a report dwells on: the fairest, or else the first.
    pub fn featured(&self) -> &Game {
        self.fairest().or_else(|| self.solved().next()).expect("a sweep has a solved run").1
    }

    /// The values of a run's swept parameters.
    pub(crate) fn values(&self, place: usize) -> Vec<String> {
        let swept = self.runs[place].setting.iter().filter(|(name, _)| self.swept.contains(name));
        swept.map(|(_, value)| value.to_string()).collect()
    }

    /// The swept parameters of a run, as in `goal=20 players=3`.
    pub(crate) fn label(&self, place: usize) -> String {
        spelled(self.runs[place].setting.iter().filter(|(name, _)| self.swept.contains(name)))
    }
}

fn spelled<'a>(setting: impl IntoIterator<Item = &'a (String, i64)>) -> String {
    setting.into_iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
}
