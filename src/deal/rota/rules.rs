//! An instance under every rule, with what its history means for those.

use std::sync::Arc;

use crate::deal::input::roster::{Entry, Roster};
use crate::deal::model::{AWAY, Instance, OPEN};
use crate::error::{Cause, Result};
use crate::limits::{Limit, REPEAT_PAIRS};

/// A duty that is no item now, in history or in a sheet that is being repaired.
pub(super) const FORMER: u32 = AWAY - 1;

#[derive(Debug)]
pub(crate) struct Rules {
    /// If repeats are allowed, its bans leave out history.
    pub(super) instance: Arc<Instance>,
    /// How many rounds are history, and player by player their cells.
    pub(super) history: usize,
    pub(super) past: Vec<u32>,
    /// In a repair, what each cell had, or [`OPEN`] if changing it costs nothing. Empty otherwise.
    pub(super) before: Vec<u32>,
    /// Where the deal is balanced, how often each item follows each other.
    pub(super) successions: u32,
}

impl Rules {
    pub(crate) fn new(roster: &Roster, instance: &Instance) -> Result<Self> {
        let side = if instance.constraints.balanced { instance.items() } else { 0 };
        if u64::from(instance.players.max(side)) * u64::from(instance.choices()) > REPEAT_PAIRS {
            return Err(Limit::Rota.into_error());
        }
        let mut instance = instance.clone();
        if instance.constraints.repeat {
            instance.bans = Arc::new(roster.bans_without_history());
        }
        let past =
            roster.rows().flat_map(|row| &row[..roster.history]).map(|&it| cell_for(it, &instance));
        let (all, ways) = instance.successions();
        Ok(Self {
            history: roster.history,
            past: past.collect(),
            before: Vec::new(),
            successions: (all / ways.max(1)) as u32,
            instance: Arc::new(instance),
        })
    }

    /// The same with every cell open to change, but that players who are pinned have their item.
    pub(crate) fn to_repair(roster: &Roster, instance: &Instance) -> Result<Self> {
        let (mut cleared, mut before) = (instance.clone(), Vec::new());
        let rows = cleared.cells.chunks_mut(instance.rounds as usize);
        for (player, (cells, row)) in rows.zip(roster.rows()).enumerate() {
            for (cell, &entry) in cells.iter_mut().zip(&row[roster.history..]) {
                let given = if *cell == AWAY { Some(AWAY) } else { roster.pins[player] };
                let is_free = given.is_some() || player >= roster.in_sheet;
                before.push(if is_free { OPEN } else { cell_for(entry, instance) });
                *cell = given.unwrap_or(OPEN);
            }
        }
        Ok(Self { before, ..Self::new(roster, &cleared)? })
    }

    pub(crate) fn instance(&self) -> &Instance {
        &self.instance
    }

    /// Whether some solutions are better than others, apart from their changes.
    pub(super) fn has_preferences(&self) -> bool {
        self.instance.constraints.repeat || self.instance.constraints.mix
    }

    #[inline]
    pub(super) fn is_a_change(&self, index: usize, item: u32) -> bool {
        self.before.get(index).is_some_and(|&before| before != OPEN && before != item)
    }
}

fn cell_for(entry: Entry, instance: &Instance) -> u32 {
    match entry {
        Entry::Item(item) => item,
        Entry::Off => instance.off(),
        Entry::Former(_) => FORMER,
        Entry::Away => AWAY,
        Entry::Blank => OPEN,
    }
}
