//! Games with secrets, solved for an equilibrium.
//!
//! Merging forks and packing positions would erase what each player knows, so this shares the
//! machine with the other solvers, and not their graph:
//!
//! 1. A [`walk`] lists every history, and gives the game in [`sequence_form`].
//! 2. A lone decider gets a best response. Several get a [`profile`] of mixed strategies from a
//!    [`search`], and then sound play [`off_path`].
//! 3. Best responses to it, in fractions or in ball arithmetic, prove how much anyone could gain.
//! 4. The [`figures`] are those of that profile, over all histories or over those [`given`] by a script.

mod cfr;
mod figures;
mod follower;
mod given;
mod leaves;
mod off_path;
mod profile;
mod search;
mod sequence_form;
mod size;
mod treeplex;
mod walk;

use dashu_ratio::RBig;

use self::figures::Outcomes;
pub(crate) use self::follower::{Follower, Mix};
use self::leaves::Leaves;
use self::profile::Profile;
pub(crate) use self::profile::WHOLE;
use self::search::{Aim, Interests};
use self::sequence_form::{Payoffs, SequenceForm};
pub(crate) use self::treeplex::Treeplex;
use crate::error::{Cause, Result};
use crate::limits::Limit;
use crate::odds::answer::{Secrecy, Solution, Workload};
use crate::odds::figure::{Figure, Method};
use crate::odds::forward::ball::{Ball, Ordered, Scalar};
use crate::odds::model::columns::Columns;
use crate::odds::options::{Options, Precision};
use crate::odds::query::Query;
use crate::odds::turn::exit::Exit;
use crate::work::{Control, Ledger, Reservation};

/// The error that is aimed at, unless another is asked for.
const USUAL_ERROR: f64 = 1e-6;
/// The part of the error that the search may use up. The rest is left for rounding.
const SEARCH_PART: f64 = 0.99;
/// A gap that doubles cannot tell from none.
const NO_GAP: f64 = 1e-13;
/// Fractions are used if they take no more steps than this: some seconds.
const FRACTION_STEPS: u64 = 10_000_000_000;

/// A strategy for each player who thinks, and a proof of how good they are.
#[derive(Debug)]
pub(crate) struct Equilibrium {
    form: SequenceForm,
    profile: Profile,
    /// The most that any player could gain by choosing otherwise.
    pub(crate) regret: Figure,
    pub(crate) has_one_value: bool,
    pub(crate) has_ties: bool,
    /// It holds the game and the sequence form.
    pub(crate) memory: Ledger,
    _held: Reservation,
}

impl Equilibrium {
    pub(crate) fn new(query: &Query<'_>, options: &Options) -> Result<Self> {
        let memory = query.control.ledger();
        let form = SequenceForm::new(query, memory.reservation())?;
        let payoff_bytes = form.leaves.cells.len() * form.players.len() * size_of::<RBig>();
        let _working = memory.reserve(payoff_bytes + form.sequences() * cfr::BYTES_A_SEQUENCE)?;
        let mut found = Self {
            profile: Profile::first(&form),
            regret: Figure::exactly(0),
            has_one_value: form.has_one_value(query),
            has_ties: false,
            _held: memory.reserve(form.sequences() * size_of::<i64>())?,
            form,
            memory,
        };
        let has_fractions = affords_fractions(&found.form.leaves, options.precision);
        match found.form.deciders()[..] {
            [] => {}
            [player] if has_fractions => found.respond::<RBig>(player, query)?,
            [player] => found.respond::<Ball>(player, query)?,
            _ => found.balance(query, options, has_fractions)?,
        }
        Ok(found)
    }

    fn respond<A: Ordered>(&mut self, player: usize, query: &Query<'_>) -> Result<()> {
        let payoffs = Payoffs::<A>::new(&self.form, query)?;
        self.has_ties = self.profile.respond(player, &payoffs);
        self.regret = proven_regret(&self.profile, &payoffs);
        Ok(())
    }

    fn balance(&mut self, query: &Query<'_>, options: &Options, has_fractions: bool) -> Result<()> {
        let Self { form, has_one_value, .. } = &*self;
        let gap = SEARCH_PART * options.within.unwrap_or(USUAL_ERROR);
        let interests = match query.sides.at_start() {
            _ if *has_one_value => Interests::Opposed,
            1 => Interests::Shared,
            _ => Interests::Mixed,
        };
        let aim = Aim { gap, is_required: options.within.is_some(), interests };
        let (profile, may_be_exact) = {
            let (payoffs, control) = (Payoffs::new(form, query)?, &query.control);
            let found = search::search(&payoffs, aim, control)?;
            let may_be_exact = found.profile.is_pure() && found.gap < NO_GAP;
            let most_gap = if may_be_exact { NO_GAP } else { gap.max(found.gap) };
            let chances = Payoffs::of_chances(form, control)?;
            (off_path::refine(found, most_gap, [&payoffs, &chances], control)?, may_be_exact)
        };
        let mut regret = proven_regret(&profile, &Payoffs::<Ball>::new(form, query)?);
        if has_fractions && may_be_exact {
            let exact = proven_regret(&profile, &Payoffs::<RBig>::new(form, query)?);
            regret = if exact.exact().is_some() { exact } else { regret };
        }
        if options.precision == Precision::Exact && regret.exact().is_none() {
            return Err(Limit::Mixed.into_error());
        }
        (self.profile, self.regret) = (profile, regret);
        Ok(())
    }

    pub(crate) fn follower(&self) -> Follower<'_> {
        Follower::new(&self.form, &self.profile)
    }

    /// Each thinking player's sets, and the weight of each sequence.
    pub(crate) fn strategies(&self) -> impl Iterator<Item = (&Treeplex, &[i64])> {
        self.form.players.iter().zip(self.profile.0.iter().map(Vec::as_slice))
    }

    /// For each of those players and sets, the chance that play gets there.
    pub(crate) fn reaches(&self, control: &Control) -> Result<Vec<Vec<f64>>> {
        Ok(self.profile.reaches(&Payoffs::of_chances(&self.form, control)?))
    }

    /// How many players have a decision to make.
    pub(crate) fn deciders(&self) -> usize {
        self.form.deciders().len()
    }

    /// The figures that the query asks for.
    pub(crate) fn solution(&self, query: &Query<'_>, options: &Options) -> Result<Solution> {
        let mut solution = match query.prefix.is_empty() && query.viewpoint.is_none() {
            true => self.measure(query, options, &self.form.leaves, Some(&self.profile))?,
            false => self.measure_after_script(query, options)?,
        };
        if self.has_one_value && self.regret.exact().is_none() {
            let Solution { roots, columns, .. } = &mut solution;
            for row in roots.iter_mut() {
                for column in columns.stakes() {
                    let wider = row[column]
                        .widened_to((row[column].error() + self.regret.value()).next_up());
                    row[column] =
                        if query.sides.goal.is_some() { wider } else { wider.within_0_and_1() };
                }
            }
            let error = columns.stakes().map(|it| roots[0][it].error()).fold(0.0, f64::max);
            if options.within.is_some_and(|within| error > within) {
                return Err(Limit::NotWithin(error).into_error());
            }
        }
        Ok(solution)
    }

    fn measure_after_script(&self, query: &Query<'_>, options: &Options) -> Result<Solution> {
        let mut held = self.memory.reservation();
        let mut leaves_of = |root| given::leaves(query, &self.form, &self.profile, root, &mut held);
        let (leaves, is_off_path) = leaves_of(&query.roots[0])?;
        let mut solution = self.measure(query, options, &leaves, None)?;
        solution.secrecy.is_off_path = is_off_path;
        drop(leaves);
        for root in &query.roots[1..] {
            let (leaves, _) = leaves_of(root)?;
            solution.roots.push(match self.has_fractions(&leaves, true, options) {
                true => Outcomes::<RBig>::new(query, &leaves, &[]).row(&solution.columns),
                false => Outcomes::<Ball>::new(query, &leaves, &[]).row(&solution.columns),
            });
        }
        solution.mix = self.follower().mix_after(query, "")?.unwrap_or_default();
        Ok(solution)
    }

    /// A script can lead off the path, where even a pure equilibrium may mix.
    fn has_fractions(&self, leaves: &Leaves, is_after_script: bool, options: &Options) -> bool {
        (!is_after_script || self.deciders() < 2)
            && self.regret.exact().is_some()
            && affords_fractions(leaves, options.precision)
    }

    /// There is no profile if the leaves' chances hold the players' too.
    fn measure(
        &self,
        query: &Query<'_>,
        options: &Options,
        leaves: &Leaves,
        profile: Option<&Profile>,
    ) -> Result<Solution> {
        match self.has_fractions(leaves, profile.is_none(), options) {
            true => self.measure_in::<RBig>(query, options, leaves, profile),
            false => self.measure_in::<Ball>(query, options, leaves, profile),
        }
    }

    fn measure_in<A: Scalar>(
        &self,
        query: &Query<'_>,
        options: &Options,
        leaves: &Leaves,
        profile: Option<&Profile>,
    ) -> Result<Solution> {
        let plans = profile.map(|it| it.plans::<A>(&self.form)).unwrap_or_default();
        let outcomes = Outcomes::new(query, leaves, &plans);
        let columns = Columns::new(query, query.game.players(), false);
        let mut reached = vec![false; columns.labels.len()];
        for outcome in &leaves.outcomes.all {
            if let Exit::End(label) = outcome.exit {
                reached[label as usize] = true;
            }
        }
        let workload = Workload::Histories {
            count: leaves.all.len().max(self.form.leaves.all.len()) as u64,
            information_sets: self.form.players.iter().map(|it| it.sets.len() as u64).sum(),
        };
        let roots = vec![outcomes.row(&columns)];
        Ok(Solution {
            regret: Some(self.regret.clone()),
            has_ties: self.has_ties,
            has_one_value: self.has_one_value,
            secrecy: Secrecy { deciders: self.deciders(), ..Secrecy::default() },
            fixed_turns: outcomes.fixed_turns(),
            length: options.length.then(|| outcomes.length()).transpose()?,
            records: outcomes.records()?,
            spread: query.spread.map(|label| outcomes.spread(label)).transpose()?,
            ..Solution::new(Method::Equilibrium, workload, columns, roots, reached)
        })
    }
}

/// Exactly 0, or else an upper bound.
fn proven_regret<A: Ordered>(profile: &Profile, payoffs: &Payoffs<'_, A>) -> Figure {
    let regrets: Vec<Figure> = profile.regrets(payoffs).iter().map(|it| it.figure(0.0)).collect();
    let most = regrets.iter().map(Figure::high).max().unwrap_or_default();
    if most.is_zero() && regrets.iter().all(|it| it.exact().is_some()) {
        return Figure::exactly(0);
    }
    let bound = most.to_f64().value().next_up();
    Figure::near(bound, bound)
}

fn affords_fractions(leaves: &Leaves, precision: Precision) -> bool {
    // One sum of fractions takes about this many steps, times the square of their words.
    const STEPS_A_SUM: u64 = 400;
    let words = (FRACTION_STEPS / STEPS_A_SUM / leaves.all.len().max(1) as u64).isqrt();
    match precision {
        Precision::Auto(_) | Precision::Simulate { .. } => {
            leaves.has_denominator_within(words as usize)
        }
        Precision::Exact => true,
        Precision::Decimal => false,
    }
}
