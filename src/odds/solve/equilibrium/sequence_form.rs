//! A game in sequence form (von Stengel, 1996): each thinking player's [`Treeplex`], and a sparse
//! matrix of payoffs with an axis for each.

use std::ops::Range;

use dashu_ratio::RBig;

use super::leaves::{Leaves, Outcome};
use super::treeplex::{Recall, Treeplex};
use super::walk::{Course, History, Way, walk};
use crate::error::Result;
use crate::odds::forward::ball::Scalar;
use crate::odds::query::Query;
use crate::rules::{Branch, View};
use crate::work::{Control, Reservation};

#[derive(Debug)]
pub(super) struct SequenceForm {
    /// Those whose style is not fixed, in order of seat.
    pub(super) players: Vec<Treeplex>,
    pub(super) leaves: Leaves,
    _held: Reservation,
}

/// Follows every option of each decision, and numbers the sets.
struct Gatherer {
    players: Vec<Treeplex>,
    key: Vec<u8>,
}

impl Course for Gatherer {
    fn list(&mut self, history: &History<'_>, ways: &mut Vec<Way>) -> bool {
        let Some(player) = history.decider() else { return false };
        let (recall, views) = (history.recalls[player], &history.views);
        recall.write_key(&views.all[player], &mut self.key);
        let set = self.players[player].enter(&self.key, recall.sequence, views.options.len());
        ways.extend(views.options.iter().zip(set.options()).map(|(&option, sequence)| Way {
            branch: Branch::Number(option),
            chance: RBig::ONE,
            sequence: Some(sequence as u32),
        }));
        true
    }

    fn bytes(&self) -> usize {
        self.players.iter().map(Treeplex::bytes).sum()
    }
}

impl SequenceForm {
    /// With no player who thinks, there is nothing to list.
    pub(super) fn new(query: &Query<'_>, mut held: Reservation) -> Result<Self> {
        let seats = query.styles.thinking_seats();
        let players = seats.iter().map(|&seat| Treeplex::new(seat)).collect();
        let mut gatherer = Gatherer { players, key: Vec::new() };
        let leaves = match seats.is_empty() {
            true => Leaves::default(),
            false => walk(query, &seats, &mut gatherer, &query.start(), &mut held)?,
        };
        Ok(Self { players: gatherer.players, leaves, _held: held })
    }

    /// The players who ever have a decision to make.
    pub(super) fn deciders(&self) -> Vec<usize> {
        (0..self.players.len()).filter(|&player| !self.players[player].sets.is_empty()).collect()
    }

    /// The player whose view ends at a choice, and the sequences of that set, if it is a decision.
    pub(super) fn find(
        &self,
        view: &View,
        recall: Recall,
        key: &mut Vec<u8>,
    ) -> Option<(usize, Range<usize>)> {
        let player = self.players.binary_search_by_key(&view.seat, |it| it.seat).ok()?;
        recall.write_key(view, key);
        Some((player, self.players[player].find(key)?.options()))
    }

    pub(super) fn sequences(&self) -> usize {
        self.players.iter().map(Treeplex::sequences).sum()
    }

    /// Whether the game has one true value: one player decides, or two rivals whose gains have a
    /// fixed sum.
    pub(super) fn has_one_value(&self, query: &Query<'_>) -> bool {
        let seats = Vec::from_iter(self.deciders().iter().map(|&it| self.players[it].seat));
        let &[one, other] = &seats[..] else { return seats.len() < 2 };
        let outcomes = self.leaves.outcomes.all.iter();
        let mut sums = outcomes.map(|it| it.utility(one, query) + it.utility(other, query));
        let (first, side) = (sums.next(), |seat| query.sides.of(seat, &query.origin));
        query.sides.at_start() == 2 && side(one) != side(other) && sums.all(|it| Some(it) == first)
    }
}

/// For each player and each cell, the sum over its histories of chance times utility.
pub(super) struct Payoffs<'f, A> {
    pub(super) form: &'f SequenceForm,
    each: Vec<Vec<A>>,
}

impl<'f, A: Scalar> Payoffs<'f, A> {
    pub(super) fn new(form: &'f SequenceForm, query: &Query<'_>) -> Result<Self> {
        Self::with(form, &query.control, |outcome, seat| A::fraction(&outcome.utility(seat, query)))
    }

    /// With a utility of 1 everywhere, so that a gain is a chance.
    pub(super) fn of_chances(form: &'f SequenceForm, control: &Control) -> Result<Self> {
        Self::with(form, control, |_, _| A::whole(1))
    }

    fn with(
        form: &'f SequenceForm,
        control: &Control,
        utility: impl Fn(&Outcome, u32) -> A,
    ) -> Result<Self> {
        let (leaves, chances) = (&form.leaves, form.leaves.chances_in::<A>());
        let of_player = |player: &Treeplex| {
            let utilities =
                Vec::from_iter(leaves.outcomes.all.iter().map(|it| utility(it, player.seat)));
            let mut payoffs = vec![A::default(); leaves.cells.len()];
            for some in leaves.all.chunks(1 << 16) {
                control.check_cancelled()?;
                for leaf in some {
                    let (chance, utility) =
                        (&chances[leaf.chance as usize], &utilities[leaf.outcome as usize]);
                    payoffs[leaf.cell as usize].add(&chance.times(utility));
                }
            }
            Ok(payoffs)
        };
        Ok(Self { form, each: form.players.iter().map(of_player).collect::<Result<_>>()? })
    }

    /// For each of the player's sequences, what the histories that end after it are worth, if the
    /// player heads for it and the others follow their plans.
    pub(super) fn write_gains(&self, player: usize, plans: &[Vec<A>], gains: &mut Vec<A>) {
        gains.clear();
        gains.resize(self.form.players[player].sequences(), A::default());
        let (cells, payoffs) = (self.form.leaves.cells.values(), &self.each[player]);
        if plans.len() == 2 {
            let (own, other) = (player % 2, (player + 1) % 2);
            let plan = &plans[other][..];
            for (cell, payoff) in cells.as_chunks::<2>().0.iter().zip(payoffs) {
                gains[cell[own] as usize].add(&payoff.times(&plan[cell[other] as usize]));
            }
            return;
        }
        for (cell, payoff) in cells.chunks_exact(plans.len()).zip(payoffs) {
            let others = plans.iter().zip(cell).enumerate().filter(|&(other, _)| other != player);
            let gain = others
                .fold(payoff.clone(), |gain, (_, (plan, &it))| gain.times(&plan[it as usize]));
            gains[cell[player] as usize].add(&gain);
        }
    }
}
