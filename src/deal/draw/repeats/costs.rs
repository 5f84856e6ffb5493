//! What it costs a player to have an item in a round, given all their other rounds.
//!
//! Three costs are added up. Each is on a much larger scale than the next, which so only breaks
//! its ties: uneven turns off, repeats, and the nearness of repeats.

use crate::deal::input::roster::{Entry, Roster};
use crate::deal::model::{AWAY, Cell, Instance, OPEN};

/// For each turn off that the player has, and each time that they have the item.
const AN_OFF: i64 = 1 << 34;
const A_REPEAT: i64 = 1 << 26;
/// For having it in two rounds running. A longer gap costs this over its length.
const IN_A_ROW: u32 = 1 << 20;

/// The cells as they are dealt so far, indexed for their costs.
pub(super) struct CostTable<'a> {
    instance: &'a Instance,
    history: u32,
    pub(super) cells: Vec<u32>,
    /// For each player and choice, the rounds in which they have it, in order. These rounds are
    /// counted from the start of history.
    rounds_with: Vec<Vec<u32>>,
    attendance: Vec<Attendance>,
}

/// In how many rounds a player is present, and how many of those are dealt.
#[derive(Clone, Copy)]
struct Attendance {
    present: u32,
    dealt: u32,
}

impl<'a> CostTable<'a> {
    pub(super) fn new(roster: &Roster, instance: &'a Instance, cells: Vec<u32>) -> Self {
        let choices = instance.choices() as usize;
        let mut rounds_with = vec![Vec::new(); instance.players as usize * choices];
        let mut attendance = Vec::new();
        for (player, row) in cells.chunks(instance.rounds as usize).enumerate() {
            let history = roster.row(player)[..roster.history].iter().map(|entry| match *entry {
                Entry::Item(item) => item,
                Entry::Off => instance.off(),
                _ => AWAY,
            });
            let theirs = &mut rounds_with[player * choices..][..choices];
            for (round, item) in (0..).zip(history.chain(row.iter().copied())) {
                if let Some(rounds) = theirs.get_mut(item as usize) {
                    rounds.push(round);
                }
            }
            attendance.push(Attendance {
                present: row.iter().filter(|&&item| item != AWAY).count() as u32,
                dealt: row.iter().filter(|&&item| item < AWAY).count() as u32,
            });
        }
        Self { instance, history: roster.history as u32, cells, rounds_with, attendance }
    }

    pub(super) fn get(&self, cell: Cell) -> u32 {
        self.cells[self.instance.index(cell)]
    }

    /// Sets the cells that the instance has open in the round, each to an item or to [`OPEN`].
    pub(super) fn set_round(&mut self, round: u32, items: &[u32]) {
        let (choices, when) = (self.instance.choices() as usize, self.history + round);
        for (cell, &item) in self.instance.open_in(round).zip(items) {
            let old = std::mem::replace(&mut self.cells[self.instance.index(cell)], item);
            let dealt = &mut self.attendance[cell.player as usize].dealt;
            *dealt = *dealt + u32::from(item != OPEN) - u32::from(old != OPEN);
            let theirs = &mut self.rounds_with[cell.player as usize * choices..][..choices];
            if let Some(rounds) = theirs.get_mut(old as usize) {
                rounds.remove(rounds.partition_point(|&other| other < when));
            }
            if let Some(rounds) = theirs.get_mut(item as usize) {
                rounds.insert(rounds.partition_point(|&other| other < when), when);
            }
        }
    }

    /// What putting the item in the open cell adds to the cost of the deal.
    pub(super) fn cost(&self, cell: Cell, item: u32) -> i64 {
        let choices = self.instance.choices() as usize;
        let rounds = &self.rounds_with[cell.player as usize * choices + item as usize];
        let for_offs = if item == self.instance.off() {
            let offs = rounds.len() - rounds.partition_point(|&other| other < self.history);
            offs as i64 * AN_OFF - (self.offs_due(cell.player) * AN_OFF as f64) as i64
        } else {
            0
        };
        for_offs + rounds.len() as i64 * A_REPEAT + nearness(rounds, self.history + cell.round)
    }

    /// Where duties go pro rata: how many turns off are due to the player once one more of their
    /// rounds is dealt. Keeping pace with that spreads their duties over the whole deal.
    fn offs_due(&self, player: u32) -> f64 {
        let ideal = self.instance.quotas.as_ref().and_then(|it| it.ideal.get(player as usize));
        let Attendance { present, dealt } = self.attendance[player as usize];
        ideal.map_or(0.0, |ideal| ideal * f64::from(dealt + 1) / f64::from(present))
    }
}

/// The cost of the gaps that `round` makes among the `rounds`, less that of the gap that it splits.
#[inline]
fn nearness(rounds: &[u32], round: u32) -> i64 {
    let of_gap = |gap: u32| i64::from(IN_A_ROW / gap.max(1));
    let (before, after) = rounds.split_at(rounds.partition_point(|&other| other < round));
    let (since, until) =
        (before.last().map(|last| round - last), after.first().map(|next| next - round));
    let split = since.zip(until).map_or(0, |(since, until)| of_gap(since + until));
    since.map_or(0, of_gap) + until.map_or(0, of_gap) - split
}
