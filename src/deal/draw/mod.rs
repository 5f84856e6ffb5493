//! Draws one solution at random.
//!
//! A [`DrawPlan`] is made once for a problem, with no regard to the seed. Mostly it is a
//! [`Sampler`], which draws from all solutions as evenly as is affordable. Where repeats are allowed
//! and cannot be avoided, [`repeats`] spreads them instead.
//!
//! A released seed must keep its deal. So nothing under this folder may change which method is
//! chosen, the steps that are charged, or the order or the bounds of the calls to [`Random`].

mod chain;
mod latin;
mod rejection;
mod repeats;
mod sampler;

use std::sync::Arc;

use self::sampler::Sampler;
use super::input::roster::Roster;
use super::model::Instance;
use super::solve;
use crate::error::{ErrorKind, Result};
use crate::random::Random;
use crate::work::Control;

/// What can be said of a draw's distribution.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum DrawKind {
    Uniform,
    /// From a Markov chain, which only tends to the uniform distribution.
    Chain,
    /// Only among the deals whose extra turns off go to those with the fewest in history.
    Levelled,
    /// Chosen to spread repeats.
    Spread,
    /// Chosen to vary partners.
    Partners,
    /// From a design or a local search, under rules that no chain keeps to.
    Searched,
}

/// How a problem is drawn.
#[derive(Debug)]
pub(super) enum DrawPlan {
    Sample(Sampler),
    /// Of the [levelled](Instance::levelled) instance.
    SampleLevelled(Sampler),
    SpreadRepeats(Arc<Instance>),
}

impl DrawPlan {
    /// Refuses at once a job that is far too large.
    pub(super) fn require_within_limits(instance: &Instance) -> Result<()> {
        let will_spread = instance.constraints.repeat && repeats::are_certain(instance);
        if will_spread { repeats::require_within_limits(instance) } else { Ok(()) }
    }

    /// The given cells must break no rule. Fails if there is no deal, unless repeats are allowed: then
    /// only a draw can tell.
    pub(super) fn new(
        roster: &Roster,
        instance: &Arc<Instance>,
        control: &Control,
    ) -> Result<Self> {
        let may_repeat = instance.constraints.repeat;
        let spread = || Ok(Self::SpreadRepeats(Arc::clone(instance)));
        if may_repeat && repeats::has_given_repeats(instance) {
            return spread();
        }
        // A Latin rectangle with enough items always exists, and its samplers need no witness.
        let is_evident = instance.is_latin_rectangle()
            && instance.players.max(instance.rounds) <= instance.items();
        let decision =
            if is_evident { Ok(Ok(Vec::new())) } else { solve::decide(instance, control) };
        let witness = match decision {
            Ok(Ok(witness)) => witness,
            Ok(Err(_)) if may_repeat => return spread(),
            Ok(Err(certificate)) => {
                return Err(solve::explain(&certificate, roster, instance, control));
            }
            Err(error) if may_repeat && error.kind() == ErrorKind::Limit => return spread(),
            Err(error) => return Err(error),
        };
        if let Some(levelled) = instance.levelled(&roster.offs_in_history()).map(Arc::new)
            && levelled.keeps_quotas()
            && let Ok(Ok(witness)) = solve::decide(&levelled, control)
        {
            return Sampler::new(&levelled, witness, control).map(Self::SampleLevelled);
        }
        Sampler::new(instance, witness, control).map(Self::Sample)
    }

    pub(super) fn kind(&self) -> DrawKind {
        match self {
            Self::Sample(sampler) if sampler.is_exact() => DrawKind::Uniform,
            Self::Sample(_) => DrawKind::Chain,
            Self::SampleLevelled(_) => DrawKind::Levelled,
            Self::SpreadRepeats(_) => DrawKind::Spread,
        }
    }

    /// The cells of one deal.
    pub(super) fn draw(
        &self,
        roster: &Roster,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<u32>> {
        match self {
            Self::Sample(sampler) | Self::SampleLevelled(sampler) => sampler.draw(random, control),
            Self::SpreadRepeats(instance) => repeats::draw(roster, instance, random, control),
        }
    }
}
