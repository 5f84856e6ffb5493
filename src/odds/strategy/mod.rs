//! Best play, kept after solving: asked for single choices, listed as a table, or played out.

mod interactive;
mod lookup;
mod mixed;
mod sample;
mod table;

use std::fmt;
use std::sync::OnceLock;

pub use self::interactive::{Pause, Seating};
use self::lookup::PositionIndex;
pub(crate) use self::sample::sample;
use super::answer::Odds;
use super::graph::positions::PositionId;
use super::model::Model;
use super::model::cursor::{BestPlay, Cursor};
use super::options::{Options, Precision};
use super::query::{MOST_IDLE_PASSES, Query, half_chosen};
use super::solve::equilibrium::{Equilibrium, Mix};
use super::solve::{check_answer_fits, solve_model, with_simulation_advice};
use crate::error::{Error, ErrorKind, Result};
use crate::rules::{Game, Machine, Stop};
use crate::story::{Guide, Script};
use crate::wording::{Term, message};
use crate::work::Control;

/// Solves the game, and keeps the choices that the figures describe.
///
/// That takes memory for every position, for as long as the strategy lives. So for a race, which has
/// no choices and whose positions [`solve`](super::solve()) never lists, use that instead.
///
/// ```
/// use evenhand::odds::{self, Options};
///
/// let game = evenhand::games::rules("pig")?.game(&[("goal", 50)])?;
/// let strategy = odds::strategy(&game, &Options::new())?;
/// assert!(strategy.odds().seats()[0].value() > 0.5);
///
/// // In a game that has gone like this so far:
/// assert_eq!(strategy.choice_after("2")?.unwrap().option(), "Roll");
/// assert_eq!(strategy.choice_after("2, Roll")?, None); // a roll is due
///
/// // Or in a position:
/// let position = [("total", 30), ("me.score", 0), ("next.score", 0)];
/// assert_eq!(strategy.choice_in(position, "")?.unwrap().option(), "Hold");
/// # Ok::<(), evenhand::Error>(())
/// ```
///
/// # Errors
///
/// Those of [`solve`](super::solve()), and [`BadInput`](ErrorKind::BadInput) if the options ask
/// for a simulation or a search.
pub fn strategy(game: &Game, options: &Options) -> Result<Strategy> {
    if let Precision::Simulate { .. } = options.precision {
        let error = Error::new(ErrorKind::BadInput, "a simulation finds no strategy");
        return Err(error.with_hint(message!["leave out ", Term::Simulate]));
    }
    let query = Query::new(game, options)?;
    query.styles.check_solvable(game)?;
    let advise = |error| with_simulation_advice(error, &query, options);
    check_answer_fits(&query).map_err(advise)?;
    let (solution, choices) = if query.needs_histories() {
        let found = Equilibrium::new(&query, options).map_err(advise)?;
        (found.solution(&query, options), Choices::BySight(Box::new(found), query.control.clone()))
    } else {
        let model = Model::new(&query, || ()).map_err(advise)?;
        (
            solve_model(&model, &query, options),
            Choices::ByPosition(Box::new(model), OnceLock::new()),
        )
    };
    Ok(Strategy {
        game: game.clone(),
        options: options.clone().control(Control::new().max_memory(u64::MAX)),
        choices,
        odds: Odds::new(&query, solution.map_err(advise)?, options),
    })
}

/// What best play chooses, in every position that any play can reach. [`strategy`] has an example.
pub struct Strategy {
    /// A query borrows its game, so each question makes it again from these two. That only repeats
    /// work that has been done within the limits, so these options have none.
    game: Game,
    options: Options,
    choices: Choices,
    odds: Odds,
}

enum Choices {
    /// The index is made by the first question about a position.
    ByPosition(Box<Model>, OnceLock<PositionIndex>),
    /// In a game with secrets.
    BySight(Box<Equilibrium>, Control),
}

/// What a [`Strategy`] does at one choice. [`strategy`] has an example.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// There is at least one.
    mix: Mix,
}

impl Decision {
    /// The option that it takes, as a script spells it. A player is a seat after
    /// [`choice_after`](Strategy::choice_after), but not after [`choice_in`](Strategy::choice_in).
    ///
    /// In a game with secrets it is the likeliest of the [`chances`](Self::chances).
    pub fn option(&self) -> &str {
        // Of equal ones, `max_by` gives the last.
        self.mix.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(option, _)| option)
    }

    /// Each option that it may take, and the chance that it does. Only secrets call for more than one.
    ///
    /// ```
    /// use evenhand::odds::{self, Options};
    ///
    /// let game = evenhand::games::rules("kuhn-poker")?.game(&[])?;
    /// let strategy = odds::strategy(&game, &Options::new())?;
    /// let holding_2 = strategy.choice_after("1, 2, Bet")?.unwrap();
    /// let (option, chance) = holding_2.chances().last().unwrap();
    /// assert!(option == "Call" && (chance - 1.0 / 3.0).abs() < 1e-4);
    /// assert_eq!(holding_2.option(), "Fold");
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    pub fn chances(&self) -> impl Iterator<Item = (&str, f64)> {
        self.mix.iter().map(|(option, chance)| (option.as_str(), *chance)).filter(|it| it.1 > 0.0)
    }
}

impl Strategy {
    /// The figures that these choices give.
    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    /// Sets the threads, the progress and the means to cancel for later questions and listings.
    /// Until then they are those of the solve. The memory limit stays.
    ///
    /// ```
    /// use evenhand::odds::{self, Options};
    /// use evenhand::{Control, Error};
    ///
    /// let (game, control) = (evenhand::games::rules("pig")?.game(&[("goal", 9)])?, Control::new());
    /// let mut strategy = odds::strategy(&game, &Options::new().control(control.clone()))?;
    /// control.cancel();
    /// assert!(strategy.for_each_row(|_| Ok::<(), Error>(())).is_err());
    /// strategy.set_control(&Control::new());
    /// strategy.for_each_row(|_| Ok::<(), Error>(()))?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn set_control(&mut self, control: &Control) {
        match &mut self.choices {
            Choices::ByPosition(model, _) => model.control = control.under(&model.memory),
            Choices::BySight(_, own) => *own = control.clone(),
        }
    }

    /// The choice that is due after these rolls, cards and choices, which need not have been best.
    /// They go on from those of [`Options::after`], if that was set.
    ///
    /// `None` if chance is to decide next, the chooser does not play their best, or the game is
    /// over. A choice with only one option is passed over.
    ///
    /// # Errors
    ///
    /// If an entry of the script does not fit, or is an option that its chooser's strategy in the
    /// rules never takes.
    pub fn choice_after(&self, script: &str) -> Result<Option<Decision>> {
        let query = &self.restate()?;
        match &self.choices {
            Choices::ByPosition(model, _) => decide(
                &BestPlay::new(model, query),
                PositionId::ORIGIN,
                query.origin.clone(),
                script,
            ),
            Choices::BySight(found, _) => {
                Ok(found.follower().mix_after(query, script)?.map(|mix| Decision { mix }))
            }
        }
    }

    /// The same, for a script that starts at the top of the `turn` block in this position.
    ///
    /// A position has a value for each variable, under the names that head the
    /// [table](Self::for_each_row): `pot` for the table's, `me.score` for the player to move,
    /// `next.score` and `next2.score` for those who follow. It also has each player's `team` if
    /// there are teams, `plays` if their styles differ, and `seated` if players can leave.
    ///
    /// A position does not know the seats. So here, in the script and in the answer, a player is a
    /// number of steps from the one to move: 0 is `me`, and 1 is `next`.
    ///
    /// # Errors
    ///
    /// If a name is unknown or missing, no play reaches the position, or an entry of the script
    /// does not fit. Also in a game with secrets, where a position does not say what players know.
    pub fn choice_in(
        &self,
        position: impl IntoIterator<Item = (impl AsRef<str>, impl fmt::Display)>,
        script: &str,
    ) -> Result<Option<Decision>> {
        let Choices::ByPosition(model, index) = &self.choices else {
            let cause = "with secrets, a choice depends on what the player has seen, and not on the position";
            return Err(Error::new(ErrorKind::BadInput, cause)
                .with_hint("ask with a script of the game so far"));
        };
        let query = &self.restate()?;
        let index = match index.get() {
            Some(index) => index,
            None => PositionIndex::new(model, query).map(|made| index.get_or_init(|| made))?,
        };
        let spelled = position.into_iter().map(|(name, it)| (name.as_ref().into(), it.to_string()));
        let position = index.find(model, query, spelled.collect())?;
        let mut machine = query.origin.clone();
        machine.unpack(model.graph.positions.get(position));
        decide(&BestPlay::new(model, query), position, machine, script)
    }

    /// Gives `take` the headings of a table, and then a row for each choice that is left to best
    /// play: the position, what has happened so far in the turn, the option, and its worth. In a game
    /// for points, that is the points still to come.
    /// What has happened is in words, so `roll 4, draw Red` is the script `4,Red`.
    ///
    /// With secrets there is a row for each information set and option instead: the seat, what it
    /// has seen, the option, the chance of taking it as a number and in words, and the chance that
    /// play gets there.
    ///
    /// ```
    /// use evenhand::odds::{self, Options};
    ///
    /// let game = evenhand::games::rules("pig")?.game(&[("goal", 3)])?;
    /// let mut rows = Vec::new();
    /// odds::strategy(&game, &Options::new())?.for_each_row(|row| {
    ///     rows.push(row.join("|"));
    ///     Ok::<(), evenhand::Error>(())
    /// })?;
    /// assert_eq!(rows[0], "total|me.score|next.score|so far this turn|option|worth");
    /// assert_eq!(rows[1], "2|0|0||Roll|0.860465");
    /// # Ok::<(), evenhand::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of `take`, and a limit, since the worths are worked out anew.
    pub fn for_each_row<E: From<Error>>(
        &self,
        take: impl FnMut(&[String]) -> Result<(), E>,
    ) -> Result<(), E> {
        match &self.choices {
            Choices::ByPosition(model, _) => table::write(model, &self.restate()?, take),
            Choices::BySight(found, control) => {
                mixed::write(found, &self.restate()?, control, take)
            }
        }
    }

    fn restate(&self) -> Result<Query<'_>> {
        Query::new(&self.game, &self.options)
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("odds", &self.odds).finish_non_exhaustive()
    }
}

/// Runs the machine and its cursor through the script, to the fork at which that runs out.
fn decide(
    best_play: &BestPlay<'_>,
    position: PositionId,
    mut machine: Machine<'_>,
    script: &str,
) -> Result<Option<Decision>> {
    let mut cursor = Cursor::new(best_play, position)?;
    let (mut script, mut idle_passes) = (Script::new(script), 0);
    // With best play, every game ends. Without, one may go on for ever, and no choice is to come.
    while best_play.model.has_best_play() || idle_passes <= MOST_IDLE_PASSES {
        match machine.run(&mut ())? {
            Stop::Fork => {
                let Some(branch) = script.pick(&machine)? else {
                    if script.is_mid_choice() {
                        return Err(half_chosen());
                    }
                    let spelled =
                        |branch| Decision { mix: vec![(machine.entries(branch).join(","), 1.0)] };
                    return Ok(cursor.best_branch().map(spelled));
                };
                cursor.take(&branch, &machine)?;
                machine.follow(&branch);
            }
            Stop::Passed { .. } => {
                idle_passes += 1;
                machine.begin_turn();
                cursor.begin_turn()?;
            }
            Stop::Won | Stop::Ended(_) => return script.finish().map(|()| None),
        }
    }
    Ok(None)
}
