//! What simulated games add up to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::estimate::{self, Shares, Sums};
use super::playout::{Playout, Terminal};
use crate::collections::Map;
use crate::error::{Cause, Result};
use crate::limits::{Limit, RECORDED_VALUES, SPREAD_TOTALS};
use crate::odds::answer::record::Record;
use crate::odds::answer::spread::{Distribution, Spread};
use crate::odds::figure::{Figure, Method};
use crate::odds::model::columns::Columns;
use crate::odds::query::{Account, Query};
use crate::rules::Recorded;

/// The memory of an entry of a tree, besides its value.
const BYTES_AN_ENTRY: usize = 48;

/// One recorded value, over many games.
#[derive(Clone, Debug, Deserialize, Serialize)]
struct Occurrences {
    seats: Vec<Sums>,
    /// For all seats together.
    shares: Shares,
}

#[derive(Debug, Deserialize, Serialize)]
pub(crate) struct Totals {
    pub(crate) sums: Vec<Sums>,
    /// How many games ended after each number of turns.
    pub(crate) lengths: Map<u64, u64>,
    pub(crate) met_endless: bool,
    /// Those of all searches.
    pub(crate) playouts: u64,
    pub(crate) true_starts: u64,
    records: BTreeMap<Recorded, Occurrences>,
    /// For each seat, how many games ended with each total of the tally that is spread.
    spread: Vec<BTreeMap<i64, u64>>,
    /// The memory of the last two.
    pub(crate) distribution_bytes: usize,
}

impl Totals {
    pub(crate) fn new(columns: &Columns) -> Self {
        Self {
            sums: vec![Sums::default(); columns.len()],
            lengths: Map::default(),
            met_endless: false,
            playouts: 0,
            true_starts: 0,
            records: BTreeMap::new(),
            spread: Vec::new(),
            distribution_bytes: 0,
        }
    }

    /// The memory of the sums.
    pub(crate) fn bytes(columns: &Columns) -> usize {
        columns.len() * size_of::<Sums>()
    }

    /// Adds the means of a game, and clears its tallies.
    pub(crate) fn note(
        &mut self,
        ending: &Terminal,
        turns: u64,
        playout: &mut Playout<'_>,
        query: &Query<'_>,
    ) {
        let columns = playout.columns;
        match ending {
            Terminal::End(label) => self.sums[columns.ending(*label as usize)].note(1.0),
            Terminal::Win(sides) => {
                let share = 1.0 / sides.len() as f64;
                sides.iter().for_each(|&side| self.sums[columns.side(side)].note(share));
            }
            Terminal::Never => {
                self.met_endless = true;
                columns.never.inspect(|&never| self.sums[columns.ending(never)].note(1.0));
            }
        }
        self.sums[Columns::TURNS].note(turns as f64);
        if let Some(goal) = query.sides.goal.filter(|_| query.sides.teams() > 0) {
            for own in
                (0..query.game.players() as u32).map(|player| Account { player, label: goal.label })
            {
                let (points, team) =
                    (*playout.amount(own), own.of_team(&query.sides, &query.origin));
                team.inspect(|&team| *playout.amount(team) += points);
            }
        }
        for (sums, amount) in
            self.sums[columns.chances().end..].iter_mut().zip(&mut playout.amounts)
        {
            sums.note(std::mem::take(amount) as f64);
        }
    }

    /// Adds a game's records and the totals for its spread, with those of the script.
    pub(crate) fn note_distributions(
        &mut self,
        ending: &Terminal,
        playout: &mut Playout<'_>,
        query: &Query<'_>,
    ) -> Result<()> {
        let seats = query.game.players();
        if let Some(label) = query.spread.filter(|_| !matches!(ending, Terminal::Never)) {
            for account in (0..seats as u32).map(|player| Account { player, label }) {
                let total =
                    *playout.amount(account) + query.tallies_so_far.get(&account).unwrap_or(&0);
                let total = total.try_into().map_err(|_| Limit::SpreadTotals.into_error())?;
                self.count_total(account.player as usize, total, 1)?;
            }
        }
        for (&key, times) in &query.records_so_far {
            *playout.records.entry(key).or_default() += times;
        }
        let mut records: Vec<_> = playout.records.drain().collect();
        records.sort_unstable();
        for of_one_value in records.chunk_by(|a, b| a.0.0 == b.0.0) {
            let occurrences = self.occurrences(of_one_value[0].0.0, seats)?;
            let mut wins = 0.0;
            for &((_, seat), times) in of_one_value {
                occurrences.seats[seat as usize].note(times as f64);
                if let Terminal::Win(sides) = ending
                    && sides.binary_search(&query.sides.of(seat, &query.origin)).is_ok()
                {
                    wins += times as f64 / sides.len() as f64;
                }
            }
            occurrences.shares.note(of_one_value.iter().map(|&(_, it)| it as f64).sum(), wins);
        }
        Ok(())
    }

    fn occurrences(&mut self, recorded: Recorded, seats: usize) -> Result<&mut Occurrences> {
        if self.records.len() == RECORDED_VALUES && !self.records.contains_key(&recorded) {
            return Err(Limit::RecordedValues.into_error());
        }
        Ok(self.records.entry(recorded).or_insert_with(|| {
            self.distribution_bytes +=
                BYTES_AN_ENTRY + size_of::<Occurrences>() + seats * size_of::<Sums>();
            Occurrences { seats: vec![Sums::default(); seats], shares: Shares::default() }
        }))
    }

    fn count_total(&mut self, seat: usize, total: i64, games: u64) -> Result<()> {
        self.spread.resize_with(self.spread.len().max(seat + 1), BTreeMap::new);
        let count = self.spread[seat].entry(total).or_default();
        self.distribution_bytes += if *count == 0 { BYTES_AN_ENTRY } else { 0 };
        *count += games;
        if self.spread[seat].len() > SPREAD_TOTALS {
            Err(Limit::SpreadTotals.into_error())
        } else {
            Ok(())
        }
    }

    pub(crate) fn merge(&mut self, other: &Self) -> Result<()> {
        self.sums.iter_mut().zip(&other.sums).for_each(|(sums, more)| sums.merge(more));
        for (&turns, count) in &other.lengths {
            *self.lengths.entry(turns).or_default() += count;
        }
        self.met_endless |= other.met_endless;
        self.playouts += other.playouts;
        self.true_starts += other.true_starts;
        for (&recorded, more) in &other.records {
            let Occurrences { seats, shares } = self.occurrences(recorded, more.seats.len())?;
            seats.iter_mut().zip(&more.seats).for_each(|(sums, more)| sums.merge(more));
            shares.merge(&more.shares);
        }
        for (seat, counts) in other.spread.iter().enumerate() {
            counts.iter().try_for_each(|(&total, &games)| self.count_total(seat, total, games))?;
        }
        Ok(())
    }

    pub(crate) fn records(&self, query: &Query<'_>, games: u64) -> Vec<Record> {
        let record = |(&recorded, Occurrences { seats, shares }): (_, &Occurrences)| {
            let seats = seats.iter().map(|sums| estimate::times(sums, games)).collect();
            let wins = match query.game.has_wins() {
                true => shares.mean(),
                false => Figure::sure(0.0),
            };
            Record::new(recorded, query.game, seats, wins)
        };
        self.records.iter().map(record).collect()
    }

    pub(crate) fn spread(&self, query: &Query<'_>, games: u64) -> Option<Spread> {
        let (label, none) = (query.game.tallies()[query.spread? as usize].clone(), BTreeMap::new());
        let of_seat = |seat| Distribution::of_sample(self.spread.get(seat).unwrap_or(&none), games);
        Some(Spread::new(
            label,
            Method::Simulated,
            (0..query.game.players()).map(of_seat).collect(),
        ))
    }
}
