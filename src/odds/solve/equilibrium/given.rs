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
enum Stage {
    Before,
    AtChoice,
    After,
}

struct Given<'a> {
    query: &'a Query<'a>,
    form: &'a SequenceForm,
    profile: &'a Profile,
    /// The place among the ranked options of the one that is taken, unless that is left to the chooser.
    option: Option<usize>,
    /// Whether the players may have slipped, in the choices that the viewer has to explain.
    trembles: bool,
    buffer: (Vec<u8>, Vec<i64>),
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
    let mut given =
        Given { query, form, profile, option, trembles: false, buffer: Default::default() };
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

    fn stage(&self, history: &History<'_>) -> Stage {
        match self.compared(&history.views) {
            Some((seen, goal)) if seen.len() < goal.len() => Stage::Before,
            Some((seen, goal)) if seen.len() == goal.len() => Stage::AtChoice,
            None if history.branches.len() < self.query.prefix.len() => Stage::Before,
            _ => Stage::After,
        }
    }

    /// Each option of a decision, with its sequence and its weight.
    fn options(&mut self, history: &History<'_>) -> Option<Vec<(u64, u32, i64)>> {
        let place = history.decider()?;
        let view = &history.views.all[place];
        history.recalls[place].write_key(view, &mut self.buffer.0);
        let player = self.form.players.binary_search_by_key(&view.seat, |it| it.seat).ok()?;
        let sequences = self.form.players[player].find(&self.buffer.0)?.options();
        let option = |(&option, it): (&u64, usize)| (option, it as u32, self.profile.0[player][it]);
        Some(history.views.options.iter().zip(sequences).map(option).collect())
    }

    /// The one way on that the script allows, if it says. That can be none.
    fn only_way(&mut self, history: &History<'_>, stage: Stage) -> Option<Option<(Branch, RBig)>> {
        let History { machine, views, branches, .. } = history;
        match (stage, &self.query.viewpoint) {
            (Stage::Before, None) => {
                Some(Some((self.query.prefix[branches.len()].clone(), RBig::ONE)))
            }
            (Stage::Before, Some(it)) if machine.is_seen_by(it.view.seat) => {
                let rest = &it.view.words[self.compared(views)?.0.len()..];
                let seen = machine.branch_seen_as(rest, &mut self.buffer.1);
                Some(seen.map(|(branch, ways)| {
                    (branch, RBig::from_parts(ways.into(), machine.all_ways()))
                }))
            }
            (Stage::AtChoice, _) => {
                self.option.map(|it| Some((Branch::Number(views.options[it]), RBig::ONE)))
            }
            _ => None,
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
        let stage = self.stage(history);
        let (only, options) = (self.only_way(history, stage), self.options(history));
        let Some(options) = options else {
            let way = |(branch, chance)| Way { branch, chance, sequence: None };
            return only.map(|only| ways.extend(only.map(way))).is_some();
        };
        // What is known to have been chosen, by the script or by the viewer, needs no explaining.
        let viewer = self.query.viewpoint.as_ref().map(|it| it.view.seat);
        let is_known = only.is_some() && viewer.is_none_or(|seat| seat == history.machine.actor());
        for (option, sequence, weight) in options {
            let branch = Branch::Number(option);
            let weight = match &only {
                Some(only) if only.as_ref().is_none_or(|(only, _)| *only != branch) => 0,
                _ if is_known => WHOLE,
                _ => weight.max((self.trembles && stage == Stage::Before).into()),
            };
            let chance = RBig::from_parts(weight.into(), WHOLE.unsigned_abs().into());
            ways.extend((weight > 0).then_some(Way { branch, chance, sequence: Some(sequence) }));
        }
        true
    }
}
