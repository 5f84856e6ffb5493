//! The histories that fit a script, each with its chance under the strategies found.
//!
//! A script that stops at a choice stands for every history that looks the same to the chooser. Any
//! other stands for itself.

use dashu_ratio::RBig;

use super::leaves::Leaves;
use super::profile::{Profile, WHOLE};
use super::sequence_form::SequenceForm;
use super::walk::{Course, History, Way, walk};
use crate::error::Result;
use crate::odds::query::{Query, Root};
use crate::rules::{Branch, Views};
use crate::work::Reservation;

/// Where a history is, against the end of the script.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Phase {
    Before,
    AtChoice,
    After,
}

/// What the script says of a fork.
enum Allowed {
    Any,
    /// With its chance, were it left to chance.
    Only(Branch, RBig),
    Nothing,
}

struct Given<'a> {
    query: &'a Query<'a>,
    form: &'a SequenceForm,
    profile: &'a Profile,
    /// The place among the ranked options of the one that is taken, unless that is left to the chooser.
    option: Option<usize>,
    /// Whether the players may have slipped, in the choices that the viewer has to explain.
    trembles: bool,
    key: Vec<u8>,
}

/// The leaves, whose chances add up to 1, and whether best play never leads to the script's end.
pub(super) fn leaves(
    query: &Query<'_>,
    form: &SequenceForm,
    profile: &Profile,
    root: &Root,
    held: &mut Reservation,
) -> Result<(Leaves, bool)> {
    let mut seats = query.styles.thinking_seats();
    seats.extend(query.viewpoint.iter().map(|it| it.view.seat));
    seats.sort_unstable();
    seats.dedup();
    let option = query.viewpoint.as_ref().and_then(|it| it.rank_of(root));
    let mut given = Given { query, form, profile, option, trembles: false, key: Vec::new() };
    let mut leaves = walk(query, &seats, &mut given, &query.origin, held)?;
    if leaves.all.is_empty() {
        given.trembles = true;
        leaves = walk(query, &seats, &mut given, &query.origin, held)?;
    }
    leaves.normalise();
    Ok((leaves, given.trembles))
}

impl Given<'_> {
    /// The viewer's words in this history, and at the end of the script.
    fn compared<'v>(&'v self, views: &'v Views) -> Option<(&'v [i64], &'v [i64])> {
        let goal = &self.query.viewpoint.as_ref()?.view;
        Some((&views.all[views.place_of(goal.seat)?].words, &goal.words))
    }

    fn phase(&self, history: &History<'_>) -> Phase {
        match self.compared(&history.views) {
            Some((seen, goal)) if seen.len() < goal.len() => Phase::Before,
            Some((seen, goal)) if seen.len() == goal.len() => Phase::AtChoice,
            None if history.branches.len() < self.query.prefix.len() => Phase::Before,
            _ => Phase::After,
        }
    }

    /// Each option of a decision, with its sequence and its weight.
    fn options(&mut self, history: &History<'_>) -> Option<Vec<(u64, u32, i64)>> {
        let place = history.decider()?;
        let (view, recall) = (&history.views.all[place], history.recalls[place]);
        let (player, sequences) = self.form.find(view, recall, &mut self.key)?;
        let option = |(&option, it): (&u64, usize)| (option, it as u32, self.profile.0[player][it]);
        Some(history.views.options.iter().zip(sequences).map(option).collect())
    }

    fn allowed(&self, history: &History<'_>, phase: Phase) -> Allowed {
        let (History { machine, views, branches, .. }, Query { viewpoint, prefix, .. }) =
            (history, self.query);
        let is_seen = viewpoint.as_ref().is_some_and(|it| machine.is_seen_by(it.view.seat));
        match (phase, self.compared(views), self.option) {
            (Phase::Before, None, _) => Allowed::Only(prefix[branches.len()].clone(), RBig::ONE),
            (Phase::Before, Some((seen, goal)), _) if is_seen => {
                let found = machine.branch_seen_as(&goal[seen.len()..], &mut Vec::new());
                found.map_or(Allowed::Nothing, |(branch, ways)| {
                    Allowed::Only(branch, RBig::from_parts(ways.into(), machine.all_ways()))
                })
            }
            (Phase::AtChoice, _, Some(rank)) => {
                Allowed::Only(Branch::Number(views.options[rank]), RBig::ONE)
            }
            _ => Allowed::Any,
        }
    }
}

impl Course for Given<'_> {
    fn admits(&mut self, views: &Views, is_over: bool) -> bool {
        self.compared(views).is_none_or(|(seen, goal)| match is_over || seen.len() >= goal.len() {
            true => seen.starts_with(goal),
            false => goal.starts_with(seen),
        })
    }

    fn list(&mut self, history: &History<'_>, ways: &mut Vec<Way>) -> bool {
        let phase = self.phase(history);
        let (only, options) = match (self.allowed(history, phase), self.options(history)) {
            (Allowed::Any, None) => return false,
            (Allowed::Nothing, _) => return true,
            (Allowed::Only(branch, chance), None) => {
                ways.push(Way { branch, chance, sequence: None });
                return true;
            }
            (Allowed::Only(branch, _), Some(options)) => (Some(branch), options),
            (Allowed::Any, Some(options)) => (None, options),
        };
        // What is known to have been chosen, by the script or by the viewer, needs no explaining.
        let viewer = self.query.viewpoint.as_ref().map(|it| it.view.seat);
        let is_known = only.is_some() && viewer.is_none_or(|seat| seat == history.machine.actor());
        for (option, sequence, weight) in options {
            let branch = Branch::Number(option);
            let weight = match &only {
                Some(only) if *only != branch => 0,
                _ if is_known => WHOLE,
                _ => weight.max((self.trembles && phase == Phase::Before).into()),
            };
            let chance = RBig::from_parts(weight.into(), WHOLE.unsigned_abs().into());
            ways.extend((weight > 0).then_some(Way { branch, chance, sequence: Some(sequence) }));
        }
        true
    }
}
