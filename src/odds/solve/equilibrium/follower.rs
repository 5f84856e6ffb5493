//! Follows a game through a solved one, to read off the mixed strategy at each decision.

use std::ops::Range;

use super::profile::{Profile, WHOLE};
use super::sequence_form::SequenceForm;
use super::treeplex::Recall;
use crate::error::Result;
use crate::odds::query::{Query, half_chosen, never_taken};
use crate::rules::{Branch, Fork, Machine, Stop, Views};
use crate::story::{Guide, Script};

/// Each option of a decision as a script spells it, and the chance that it is taken.
pub(crate) type Mix = Vec<(String, f64)>;

/// It goes with the views of all the players who think, and is told each branch that is taken.
#[derive(Debug)]
pub(crate) struct Follower<'e> {
    form: &'e SequenceForm,
    profile: &'e Profile,
    recalls: Vec<Recall>,
    key: Vec<u8>,
}

impl<'e> Follower<'e> {
    pub(super) fn new(form: &'e SequenceForm, profile: &'e Profile) -> Self {
        Self {
            form,
            profile,
            recalls: vec![Recall::default(); form.players.len()],
            key: Vec::new(),
        }
    }

    pub(crate) fn begin_game(&mut self) {
        self.recalls.fill(Recall::default());
    }

    /// If the fork is a decision, its player and its sequences.
    fn find(&mut self, machine: &Machine<'_>, views: &Views) -> Option<(usize, Range<usize>)> {
        let player = views.place_of(machine.actor()).filter(|_| machine.fork() == Fork::Choice)?;
        self.form.find(&views.all[player], self.recalls[player], &mut self.key)
    }

    /// If the fork is a decision, the weight of each ranked option.
    pub(crate) fn weights(&mut self, machine: &Machine<'_>, views: &Views) -> Option<&'e [i64]> {
        self.find(machine, views).map(|(player, options)| &self.profile.0[player][options])
    }

    pub(crate) fn take(&mut self, machine: &Machine<'_>, views: &Views, branch: &Branch) {
        if let Some((player, options)) = self.find(machine, views)
            && let Some(rank) = views.options.iter().position(|&it| Branch::Number(it) == *branch)
        {
            let seen = views.all[player].words.len();
            self.recalls[player] = Recall { sequence: (options.start + rank) as u32, seen };
        }
    }

    /// The decision that is due after the query's script and then this one, if one is.
    pub(crate) fn mix_after(mut self, query: &Query<'_>, script: &str) -> Result<Option<Mix>> {
        if self.form.players.is_empty() {
            return Ok(None);
        }
        let (mut machine, mut script) = (query.start(), Script::new(script));
        let mut views = Views::new(self.form.players.iter().map(|it| it.seat), &machine)?;
        let mut prefix = query.prefix.iter().cloned();
        loop {
            match views.run(&mut machine, &mut ())? {
                Stop::Fork => {
                    let next =
                        prefix.next().map_or_else(|| script.pick(&machine), |it| Ok(Some(it)))?;
                    let Some(branch) = next else { break };
                    if machine.ways_of(&branch).is_zero() {
                        return Err(never_taken(&machine, &branch));
                    }
                    self.take(&machine, &views, &branch);
                    views.follow(&mut machine, &branch);
                }
                Stop::Passed { .. } => machine.begin_turn(),
                Stop::Won | Stop::Ended(_) => return script.finish().map(|()| None),
            }
        }
        if script.is_mid_choice() {
            return Err(half_chosen());
        }
        let option = |(&branch, &weight): (&u64, &i64)| {
            (machine.entries(branch).join(","), weight as f64 / WHOLE as f64)
        };
        Ok(self
            .weights(&machine, &views)
            .map(|weights| views.options.iter().zip(weights).map(option).collect()))
    }
}
